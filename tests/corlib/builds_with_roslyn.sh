#!/usr/bin/env bash
# Roslyn compiles corlib without a warning, and the same engine accepts the result.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"
# shellcheck source=tests/corlib/other_compilers.bash
source "$here/other_compilers.bash"
need_dotnet

compilers=("$dotnet_root"/sdk/*/Roslyn/bincore/csc.dll)
check_corlib_from dotnet "${compilers[-1]}" -nologo

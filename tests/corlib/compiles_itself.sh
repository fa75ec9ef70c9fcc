#!/usr/bin/env bash
# Mono's compiler runs on the engine, with the collector under stress, and compiles a corlib that works.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"
# shellcheck source=tests/corlib/other_compilers.bash
source "$here/other_compilers.bash"

compiler=$(dirname "$(command -v mcs)")/../lib/mono/4.5/mcs.exe
[[ -f $compiler ]] || skip "mcs.exe is not installed"
check_corlib_from clrrun --gc-stress=256K "$compiler"

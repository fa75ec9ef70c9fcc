#!/usr/bin/env bash
# Seeded numbers, decimals and dates print and parse as they do on .NET.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"
need_dotnet
export TZ=America/New_York

mcs -out:formats.exe "$here/peers/formats.cs"
write_runtimeconfig formats.exe
dotnet formats.exe >expected
clrrun formats.exe >actual
(($(wc -l <expected) > 50000)) || fail "too few values were compared"
diff expected actual >difference || fail "$(head -n 20 difference)"

#!/usr/bin/env bash
# Seeded numbers, decimals, dates and regular expressions give the same results as on .NET.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"
need_dotnet
export TZ=America/New_York

write_runtimeconfig program.exe
for name in formats patterns; do
    mcs -out:program.exe "$here/peers/$name.cs"
    dotnet program.exe >expected
    clrrun program.exe >actual
    (($(wc -l <expected) >= 5000)) || fail "$name compared too few values"
    diff expected actual >difference || fail "$name: $(head -n 20 difference)"
done

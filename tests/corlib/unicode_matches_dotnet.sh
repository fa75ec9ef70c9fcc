#!/usr/bin/env bash
# Characters have .NET's categories, cases, values, text elements and normalised forms.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"
need_dotnet

roslyn -unsafe -out:unicode.exe "$here/peers/unicode.cs"
write_runtimeconfig unicode.exe
clrrun unicode.exe list >assigned
(($(wc -l <assigned) > 30000)) || fail "only $(wc -l <assigned) characters are assigned"

# compare SUBJECT IS-INVARIANT
compare() {
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=$2 dotnet unicode.exe "$1" assigned >expected
    clrrun unicode.exe "$1" assigned >actual
    diff expected actual >difference || fail "$1: $(head -n 40 difference)"
}
compare properties 1

# .NET normalises only with ICU.
compare forms 0

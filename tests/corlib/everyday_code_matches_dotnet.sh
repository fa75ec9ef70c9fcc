#!/usr/bin/env bash
# Code as people write it today prints what it does on .NET, also when it is untrusted.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"
need_dotnet
export TZ=UTC

roslyn -warn:0 -out:everyday.exe "$here"/everyday/*.cs \
    "-analyzer:$dotnet_references/../../analyzers/dotnet/cs/System.Text.RegularExpressions.Generator.dll"
write_runtimeconfig everyday.exe
dotnet everyday.exe trusted >expected
clrrun everyday.exe trusted | diff expected -

# The checks that need trust come last.
clrrun --untrusted everyday.exe >confined
(($(wc -l <confined) > 180)) || fail "only $(wc -l <confined) checks ran"
head -n "$(wc -l <confined)" expected | diff - confined

# It has just run, so nothing that it needs is missing.
clrrun --missing everyday.exe

#!/usr/bin/env bash
# The members of the basic types return what they do on .NET, and throw where they do.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"
need_dotnet
export TZ=UTC LC_ALL=C

roslyn -out:members.exe "$here/peers/members.cs"
write_runtimeconfig members.exe
comm -12 <(clrrun members.exe) <(dotnet members.exe) >shared
(($(wc -l <shared) > 3000)) || fail "only $(wc -l <shared) members are in both"
dotnet members.exe shared >expected
clrrun members.exe shared >actual
diff expected actual >difference || fail "$(head -n 20 difference)"

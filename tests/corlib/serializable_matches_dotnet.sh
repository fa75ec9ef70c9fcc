#!/usr/bin/env bash
# corlib's types are [Serializable] where .NET's are. Libraries choose how to copy an object by it.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"
need_dotnet

roslyn -warn:0 -out:program.exe "$here/peers/Serializable.cs"
write_runtimeconfig program.exe
clrrun program.exe >ours
dotnet program.exe ours >theirs
expect_text theirs "System.DateTime True" "System.Collections.Generic.Stack\`1 True"
comm -13 <(sort ours) <(sort theirs) >differing
[[ ! -s differing ]] || fail ".NET says otherwise: $(cat differing)"

#!/usr/bin/env bash
# Reflection's objects, exceptions, attributes and thread primitives describe themselves as on .NET.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"
need_dotnet
export LC_ALL=C

roslyn -warn:0 -out:inspection.exe "$here/peers/inspection.cs"
write_runtimeconfig inspection.exe
clrrun inspection.exe >types
dotnet inspection.exe types | sort -u >expected
clrrun inspection.exe types | sort -u >actual
join -t $'\t' expected actual >both
(($(wc -l <both) > 4800)) || fail "only $(wc -l <both) questions were asked of both"
expect_equal "$(awk -F '\t' '$2 != $3' both)" ""

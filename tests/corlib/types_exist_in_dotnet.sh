#!/usr/bin/env bash
# corlib invents no public type: a program that named one, even as a base class, would not run on .NET.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"
need_dotnet
export LC_ALL=C

cat >types.cs <<'END'
foreach (System.Type type in typeof(object).Assembly.GetExportedTypes())
    System.Console.WriteLine(type.FullName.Replace('+', '.'));
END
roslyn -out:types.exe types.cs
clrrun types.exe | sort >ours
(($(wc -l <ours) > 500)) || fail "only $(wc -l <ours) types are listed"

# The reference assemblies come with a description of each of their types.
grep -ohP 'name="T:\K[^"]+' "$dotnet_references"/*.xml | sort -u >theirs

# This one belongs to the domains of .NET Framework, which corlib has and .NET does not.
expect_equal "$(comm -23 ours theirs)" System.CrossAppDomainDelegate

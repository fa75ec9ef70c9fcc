#!/usr/bin/env bash
# Chains of LINQ operators give .NET's answers, and call their selectors with the same items in the same order.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"
need_dotnet

roslyn -out:selectors.exe "$here/peers/selectors.cs"
write_runtimeconfig selectors.exe
dotnet selectors.exe >expected
clrrun selectors.exe >actual

# .NET 10 throws when it copies an empty list that was skipped past, and lets some operators' Contains use the
# comparer of a set behind them. What TryGetNonEnumeratedCount knows of these sequences is not promised.
unlike='^empty\.Skip\.\w+ ToArray|^set.*(Default|Distinct).* Contains|^(queue|set|empty|\w+\.Take0).* Known'
diff <(cut -f 1,2 expected | grep -Ev "$unlike") <(cut -f 1,2 actual | grep -Ev "$unlike") >difference ||
    fail "answers: $(head -n 20 difference)"

# In these, one side has a shortcut that the other lacks.
unlike+='|Take0\.Concat|Distinct|Default Contains|^(queue|set|iterator|empty)\.(Append|Prepend|Default)\.'
(($(grep -Ecv "$unlike" expected) > 30000)) || fail "too few chains were compared"
diff <(grep -Ev "$unlike" expected) <(grep -Ev "$unlike" actual) >difference ||
    fail "calls: $(head -n 20 difference)"

# shellcheck shell=bash
# Types that compilers and runtimes know by name become one, with the types that they use.
source "$CLRKIT_SOURCE/tests/clrlink/support/merging.sh"

# library NAME LAST-KIND [MEMBER]: built for a framework that lacks these types, at some version.
library() {
    modern "in/$1.dll" <<EOF
using System.Diagnostics.CodeAnalysis;
namespace System.Runtime.CompilerServices {
    static class IsExternalInit { }
    sealed class CallerArgumentExpressionAttribute : Attribute { public CallerArgumentExpressionAttribute(string name) { } ${3:-} }
}
namespace System.Diagnostics.CodeAnalysis {
    enum Kinds { None, $2 = ${#2} }
    sealed class KeepsAttribute : Attribute { public Kinds Kinds; public KeepsAttribute(Kinds kinds) { Kinds = kinds; } }
}
namespace System { static class SR { internal static string Name = "-$2"; } }
[Keeps(Kinds.$2)] public class $1 {
    public int Size { get; init; }
    public static string Quote(int value, [CallerArgumentExpression("value")] string text = "") => text;
    public static string Mark() => ((KeepsAttribute)Attribute.GetCustomAttribute(typeof($1), typeof(KeepsAttribute))).Kinds + SR.Name;
}
EOF
}
library One Fields
library Two Methods 'public string Extra => "";'
mkdir both
warns 4227 /OUT:both/One.dll in/One.dll in/Two.dll /CLRIMAGETYPE:PURE
expect_equal "$(grep -c LNK4227 stderr)" 1
expect_text stderr 'type System.SR'
modern both/user.exe -r:both/One.dll <<<'
Console.WriteLine($"{new One { Size = 1 }.Size + new Two { Size = 2 }.Size} {Two.Quote(1 + 2)} {One.Mark()} {Two.Mark()}");'
runs both/user.exe '3 1 + 2 Fields-Fields Methods-Methods'

# An enum whose names have other values is another type, and so is the attribute that takes it.
for name in Low High; do
    cs in/$name.dll <<EOF
[CompilerGenerated] enum Level { Top = ${#name} }
[CompilerGenerated] class MarkAttribute : Attribute { public Level Level; public MarkAttribute(Level level) { Level = level; } }
[Mark(Level.Top)] public class $name {
    public static object Get() => ((MarkAttribute)typeof($name).GetCustomAttributes(false)[0]).Level; }
EOF
done
cs in/app.exe -r:in/Low.dll,in/High.dll <<<'
class App { static void Main() => Console.WriteLine($"{Low.Get():D} {High.Get():D} {High.Get()}"); }'
merges app.exe in/Low.dll in/High.dll
printed '3 4 Top'
links /OUT:Twin.dll in/Low.dll
links /OUT:out/twins.dll in/Low.dll Twin.dll /INTERNALIZE /IGNORE:4227
describe out/twins.dll >seen
expect_equal "$(grep -cE 'type .*(Level|MarkAttribute) ' seen)" 2

# The runtime finds this attribute by name, on whichever library had it.
cs in/Vault.dll <<<'public class Vault { public static string Open() => "open"; }'
for pair in A:Other B:Vault; do
    cs "in/${pair%:*}.dll" -r:in/Vault.dll <<EOF
[assembly: IgnoresAccessChecksTo("${pair#*:}")]
namespace System.Runtime.CompilerServices {
    class IgnoresAccessChecksToAttribute : Attribute { public IgnoresAccessChecksToAttribute(string name) { } } }
public class ${pair%:*} { public static string Get() => Vault.Open(); }
EOF
done
cs in/caller.exe -r:in/B.dll <<<'class App { static void Main() => Console.WriteLine(B.Get()); }'
cs in/Vault.dll <<<'public class Vault { static string Open() => "open"; }'
links /OUT:in/whole.exe in/caller.exe in/A.dll in/B.dll /CLRIMAGETYPE:PURE
runs in/whole.exe open

# A friend was compiled against a build of Vault that had a polyfill, and this build has none.
cs in/Vault.dll <<<'[assembly: InternalsVisibleTo("friend")] class PureAttribute : Attribute { }'
cs in/friend.exe -r:in/Vault.dll <<<'class App { [Pure] static int n; static void Main() => Console.WriteLine("ran"); }'
cs friend.dll -r:in/Vault.dll <<<'class User { [Pure] object made = new PureAttribute(); }'
cs in/Vault.dll <<<'public class Vault { }'
merges friend.exe in/Vault.dll
expect_text said 'the attribute PureAttribute is dropped, since the assembly Vault does not define it'
refuses 2020 /OUT:out/both.dll friend.dll in/Vault.dll

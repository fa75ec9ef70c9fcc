# shellcheck shell=bash
# What else an assembly says of all its code, after a merge.
source "$CLRKIT_SOURCE/tests/clrlink/support/merging.sh"
need sn

# ilasm does not ask for exceptions to be wrapped, and C# does.
il in/Strange.dll <<'EOF'
.assembly Strange { }
.class public Strange extends [mscorlib]System.Object {
    .method public static void Throw() { ldstr "text" throw }
    .method public static string Catch() {
        .locals init (string result)
        .try { call void Strange::Throw() leave done }
        catch [mscorlib]System.Object { callvirt instance string [mscorlib]System.Object::ToString() stloc.0 leave done }
        done: ldloc.0 ret }
}
EOF
cs in/calm.exe -r:in/Strange.dll <<<'class App { static void Main() => Console.WriteLine(Strange.Catch()); }'
merges calm.exe in/Strange.dll
printed text
cs in/catcher.exe -r:in/Strange.dll <<<'class App { static void Main() {
    try { Strange.Throw(); } catch (Exception error) { Console.WriteLine(error.GetType().Name); } } }'
refuses 2040 /OUT:out/merged.exe in/catcher.exe in/Strange.dll
expect_text stderr WrapNonExceptionThrows 'App::Main()' 'Strange::Catch()'
# Handlers on both sides do not clash while nothing throws such an object, as with F# and C#.
sed -i 's/ldstr "text" throw/newobj instance void [mscorlib]System.Exception::.ctor() throw/' in/Strange.dll.il
ilasm /quiet /dll /output:in/Strange.dll in/Strange.dll.il
merges catcher.exe in/Strange.dll
printed Exception

# A compiler has already acted on the first two, so a library's are not said of the output.
modern in/Quick.dll -optimize- <<'EOF'
[module: SkipLocalsInit, DefaultCharSet(CharSet.Unicode)]
[assembly: ComVisible(false), BestFitMapping(false), System.Diagnostics.CodeAnalysis.Experimental("TRIAL")]
public class Quick { public static int Zero() { int zero = 0; return zero; } public struct Text { public char first; } }
EOF
cs in/app.exe -optimize <<<'using System.Reflection;
    [assembly: AssemblyMetadata("IsTrimmable", "True"), AssemblyMetadata("Colour", "red")]
    public class App { static void Main() { } }'
links /OUT:out/merged.exe in/app.exe in/Quick.dll
expect_no_text out/merged.exe SkipLocalsInit DefaultCharSet IsTrimmable
expect_text out/merged.exe Colour
dump /METADATA out/merged.exe
for class in ComVisible Experimental; do
    grep -qE "Parent=0x02.* \{Quick\} .*${class}Attribute" dump || fail "$class did not move onto Quick"
done
grep -qE 'Parent=0x02.*Text\} .*BestFitMapping' dump
expect_equal "$(grep -cE 'Parent=0x02.* \{App\}' dump || true)" 0
grep -qE 'ImplFlags=0x48 .*Name="Zero"' dump # A Debug build is still neither optimised nor inlined.
grep -qE 'ImplFlags=0x0 .*Name="Main"' dump

cs Reference.dll <<<'[assembly: ReferenceAssembly] public class Stub { public void Run() { throw null; } }'
refuses 1107 /OUT:out/merged.exe in/app.exe Reference.dll
expect_text stderr 'reference assembly'

contract='using System.Runtime.Serialization;'
cs Mapped.dll -r:System.Runtime.Serialization <<<"$contract"'[assembly: ContractNamespace("urn:a", ClrNamespace = "Data")]'
cs Unmapped.dll -r:System.Runtime.Serialization <<<"$contract namespace Data { [DataContract] class Order { } }"
refuses 2040 /OUT:out/data.dll Mapped.dll Unmapped.dll
expect_text stderr ContractNamespace Data.Order

# An assembly that is not merged still lets a merged friend see its internals.
cs in/Host.dll <<<'[assembly: InternalsVisibleTo("Friend")] class Secret { internal static string Word => "secret"; }'
cs in/Friend.dll -r:in/Host.dll <<<'public class Friend { public static string Tell() => Secret.Word; }'
cs in/teller.exe -r:in/Friend.dll <<<'class App { static void Main() => Console.WriteLine(Friend.Tell()); }'
links /OUT:in/told.exe in/teller.exe in/Friend.dll /CLRIMAGETYPE:PURE
runs in/told.exe secret
warns 4305 /OUT:out/merged.exe in/teller.exe in/Host.dll
expect_text stderr 'Friend.dll: warning' 'it uses Host, which was merged away'

# A signed assembly may not have a friend without a key.
sn -q -k key.snk
warns 4227 /OUT:out/Host.dll in/Host.dll /KEYFILE:key.snk
expect_text stderr 'its friend Friend has no public key'
expect_no_text out/Host.dll InternalsVisibleTo

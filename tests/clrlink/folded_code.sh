# shellcheck shell=bash
# Attribute classes of one name fold only if that leaves each assembly the code that it had.
source "$CLRKIT_SOURCE/tests/clrlink/support/merging.sh"

# apart MEMBERS APP-TEXT LIB-TEXT: WHO in the members stands for the assembly's name.
apart() {
    local source="namespace System.Runtime.CompilerServices { class NoteAttribute : Attribute { $1 } }
        static class Helper { internal static string Name() => \"WHO\"; }"
    cs in/Lib.dll <<<"${source//WHO/lib} public class Lib { public static object Who() => new NoteAttribute().Who; }"
    cs in/app.exe -r:in/Lib.dll <<<"${source//WHO/app}
        class App { static void Main() => Console.WriteLine(new NoteAttribute().Who + \" \" + Lib.Who()); }"
    merges app.exe in/Lib.dll
    printed "$2 $3"
}
apart 'public string Who => "WHO";' app lib
apart 'public string Who = "WHO";' app lib
apart 'static readonly string name = "WHO"; public string Who => name;' app lib
apart 'public string Who => Helper.Name();' app lib
apart 'static readonly int[] count = new int[1]; public int Who => ++count[0];' 1 1

# A debug build and an optimised one of the same attribute still fold.
for pair in One:+ Two:-; do
    modern "in/${pair%:*}.dll" "-optimize${pair#*:}" <<<'namespace System.Diagnostics.CodeAnalysis {
        class WhenAttribute : Attribute { public WhenAttribute(bool value) { Value = value; } public bool Value { get; } } }'
done
links /OUT:out/both.dll in/One.dll in/Two.dll /CLRIMAGETYPE:PURE

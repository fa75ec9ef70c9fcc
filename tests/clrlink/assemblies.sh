# shellcheck shell=bash
# A program and its libraries become one file, and nothing is lost.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

mkdir in out
echo hello >greeting.txt
cs in/Core.dll -resource:greeting.txt <<'EOF'
namespace Core {
    public enum Level { Low, High }
    public class Moved { public override string ToString() => "moved"; }
    public class TagAttribute : Attribute {
        public TagAttribute(Type type, object level) { Type = type; Level = level; }
        public Type Type;
        public object Level;
    }
    public class Cell<T> where T : IComparable<T> {
        public event Action<T> Changed;
        public T Value { set { Changed(value); } }
        public class Inner { }
    }
    public static class Data {
        public static object Anonymous() => new { Name = "anonymous" };
        public static int Sum() { int sum = 0; foreach (int n in new[] { 1, 2, 3, 4, 5 }) sum += n; return sum; }
        public static string Help() => Helper.Who;
    }
}
static class Helper { internal static string Who => "core's helper"; }
EOF
cs in/Facade.dll <<<'namespace Core { public class Moved { } }'
cs user.netmodule -r:in/Facade.dll <<<'public class Old { public static object Make() => new Core.Moved(); }'
links /DLL /OUT:in/Old.dll user.netmodule
cs in/Facade.dll -r:in/Core.dll <<<'[assembly: TypeForwardedTo(typeof(Core.Moved)), TypeForwardedTo(typeof(Uri))]'
cs in/app.exe -r:in/Core.dll,in/Old.dll <<'EOF'
using Core;
static class Helper { internal static string Who => "app's helper"; }
[Tag(typeof(System.Collections.Generic.List<Cell<int>.Inner[]>), Level.High)]
class App {
    static void Main() {
        var cell = new Cell<string>();
        cell.Changed += Console.WriteLine;
        cell.Value = "event";
        Console.WriteLine($"{new { Age = 1 }} {Data.Anonymous()} {Data.Sum() + new[] { 5, 4, 3, 2, 1 }[0]}");
        Console.WriteLine($"{Helper.Who}, {Data.Help()}, {Old.Make()}");
        var tag = (TagAttribute)typeof(App).GetCustomAttributes(false)[0];
        Console.WriteLine($"{tag.Type} {tag.Level}");
        var greeting = typeof(Data).Assembly.GetManifestResourceStream("greeting.txt");
        Console.Write(new System.IO.StreamReader(greeting).ReadToEnd());
    }
}
EOF
mono in/app.exe >expected
mapfile -t lines <expected
expect_equal "${#lines[@]}" 5

warns 4227 /OUT:out/one.exe in/app.exe in/Core.dll in/Old.dll in/Facade.dll
expect_text stderr 'also has a type Helper'
prints out/one.exe "${lines[@]}"
peverify out/one.exe
describe out/one.exe >seen
expect_text seen 'exported System.Uri System,' 'type Core.Data 100181'
expect_no_text seen '[Core]' '[Old]' '[Facade]' 'exported Core.Moved'

links /OUT:out/one.exe in/Facade.dll in/Old.dll in/Core.dll in/app.exe /INTERNALIZE /IGNORE:4227
prints out/one.exe "${lines[@]}"
describe out/one.exe >seen
expect_text seen 'type Core.Data 100180'

# An assembly that is not an input stays a reference.
links /OUT:out/part.exe in/app.exe in/Old.dll in/Facade.dll
expect_status 1 mono out/part.exe
cp in/Core.dll out
prints out/part.exe "${lines[@]}"

cs Rival.dll <<<'namespace Core { public class Moved { } }'
refuses 2022 /OUT:both.dll in/Core.dll Rival.dll
expect_text stderr 'public type Core.Moved' /INTERNALIZE

cs loader.exe -debug <<<'class Loader { static void Main() { Console.WriteLine("Core.Moved, Core"); } }'
warns 4300 /OUT:out/loader.exe loader.exe in/Core.dll
expect_text stderr '"Core.Moved, Core"' 'Loader::Main()' 'LNK4099' loader.exe.mdb

# A library that has lost a member since the program was compiled.
cs in/Old.dll <<<'public class Old { public static object Make(int size) => null; }'
refuses 2028 /OUT:out/one.exe in/app.exe in/Old.dll
expect_text stderr 'Old::Make()' 'referenced by App::Main()' 'did you mean Old::Make(int)'
refuses 1149 /OUT:in/app.exe in/app.exe

# shellcheck shell=bash
# A type or an assembly that a string names is found after the merge, and other strings stay as they are.
source "$CLRKIT_SOURCE/tests/clrlink/support/merging.sh"

modern in/lib.dll <<'EOF'
using System.ComponentModel;
[TypeConverter("Converter, lib"), Description("Converter, lib")] public class Thing { }
[TypeConverter("Shared.Util+Converter")] public class Other { }
public class Converter : TypeConverter { }
public class PluginAttribute(string name) : Attribute { public string Name = name; }
class Hidden { static string Word() => "hidden"; }
public static class Lib {
    public static Type Own() => Type.GetType("Shared.Util");
    public static Type Find(string name) => Type.GetType(name);
    public static Type InAssembly(string name) => typeof(Lib).Assembly.GetType(name);
}
namespace Shared {
    class Util { public override string ToString() => "library's"; public class Converter : TypeConverter { } }
}
EOF
modern in/app.exe -r:in/lib.dll <<'EOF'
using System.ComponentModel; using System.Reflection;
namespace Shared { class Util { public override string ToString() => "program's"; } }
[Plugin("Shared.Util, lib")] class App {
    static readonly string Stored = "System.Collections.Generic.List`1[[Shared.Util, lib]]";
    [UnsafeAccessor(UnsafeAccessorKind.StaticMethod)] static extern string Word([UnsafeAccessorType("Hidden, lib")] object none);
    static void Show(Type type) => Console.WriteLine(type == null ? "none" : Activator.CreateInstance(type));
    static Type ConverterOf<T>() => TypeDescriptor.GetConverter(typeof(T)).GetType();
    static void Main(string[] arguments) {
        Console.WriteLine(ConverterOf<Thing>().Name + " " + ConverterOf<Other>().IsNested);
        Console.WriteLine(typeof(Thing).GetCustomAttribute<DescriptionAttribute>().Description + " " + Word(null));
        Show(Lib.Own());
        Show(Type.GetType("Shared.Util"));
        Show(Type.GetType("Shared.Util, lib, Version=0.0.0.0, Culture=neutral, PublicKeyToken=null", true));
        Show(Type.GetType("Absent, lib"));
        string name = "Shared.Util, LIB";
        Console.WriteLine(name);
        Show(Type.GetType(name));
        Show(Type.GetType(typeof(App).GetCustomAttribute<PluginAttribute>().Name));
        Show(Type.GetType(string.Join(", ", "Shared.Util", "LIB".ToLower())));
        Show(Type.GetType(Stored).GetGenericArguments()[0]);
        Show(Lib.Find("Shared.Util"));
        Show(Lib.Find("Shared.Util, app"));
        Show(Lib.InAssembly("Shared.Util"));
        Show(Assembly.Load("lib").GetType("Shared.Util"));
        Show(Assembly.Load(new AssemblyName(arguments.Length == 0 ? "LIB" : "")).GetType("Thing"));
        Console.WriteLine(Activator.CreateInstance("lib", "Shared.Util").Unwrap());
    }
}
EOF
LIB=$dotnet_runtime merges app.exe in/lib.dll
printed 'Converter True' 'Converter, lib hidden' "library's" "program's" "library's" none 'Shared.Util, LIB' \
    "library's" "library's" "library's" "library's" "library's" "program's" "library's" "library's" Thing "library's"
expect_no_text said '<clrlink>'

# The same through an object.
expect_status 0 clrlink /RELOCATABLE in/app.exe in/lib.dll
expect_status 0 clrlink /OUT:out/merged.exe app.obj /CLRIMAGETYPE:PURE
dotnet out/merged.exe | diff -u expected -

# What clrlink cannot follow, it points out.
cs in/loader.exe <<<'class Loader { static void Main() { System.Reflection.Assembly.LoadFrom("lib.dll"); } }'
warns 4300 /OUT:out/loader.exe in/loader.exe in/lib.dll /CLRIMAGETYPE:PURE
expect_text stderr '"lib.dll"' 'Loader::Main()'

# A .resources file names its values' types, and so does the data of BinaryFormatter within it.
cs in/Shapes.dll <<<'[Serializable] public class Point { public int X = 7; public override string ToString() => "point " + X; }'
cs in/writer.exe -r:in/Shapes.dll <<<'class Writer { static void Main() {
    using (var file = new System.Resources.ResourceWriter("Values.resources")) {
        file.AddResource("a", "text"); file.AddResource("point", new Point()); file.AddResource("z", 5); } } }'
mono in/writer.exe
cs in/reader.exe -r:in/Shapes.dll -resource:Values.resources <<<'class Reader { static void Main() {
    var values = new System.Resources.ResourceManager("Values", typeof(Reader).Assembly);
    foreach (string key in new[] { "a", "point", "z" }) Console.WriteLine(values.GetObject(key));
    Console.WriteLine(Activator.CreateInstance(Type.GetType(string.Join(",", "Point", "SHAPES ".Trim())))); } }'
links /OUT:out/reader.exe in/reader.exe in/Shapes.dll /CLRIMAGETYPE:SAFE
prints out/reader.exe text 'point 7' 5 'point 7'

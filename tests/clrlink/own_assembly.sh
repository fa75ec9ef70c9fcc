# shellcheck shell=bash
# Code that asks its own assembly for a resource, a type or an attribute gets what it got before.
source "$CLRKIT_SOURCE/tests/clrlink/support/merging.sh"

echo -n "library's" >lib.txt
echo -n "program's" >app.txt
resources lib.Words.resources word=hello
modern in/lib.dll -resource:lib.txt,lib.data.txt -resource:lib.Words.resources <<'EOF'
using System.IO; using System.Linq; using System.Reflection;
[assembly: AssemblyInformationalVersion("7.7"), AssemblyMetadata("Commit", "abc"), Tag("lib")]
[AttributeUsage(AttributeTargets.Assembly, AllowMultiple = true)] public class Tag(string text) : Attribute { public string Text = text; }
namespace Shared { class Util { public override string ToString() => "library's"; } }
public class Plug { }
public static class Lib {
    static readonly Assembly Own = typeof(Lib).Assembly;
    static void Show(Type type) => Console.WriteLine(Activator.CreateInstance(type));
    static T Read<T>() where T : Attribute => Own.GetCustomAttribute<T>();
    public static void Run(string name) {
        Console.WriteLine(new StreamReader(Own.GetManifestResourceStream(Own.GetName().Name + ".data.txt")).ReadToEnd());
        Console.WriteLine(new System.Resources.ResourceManager(Own.GetName().Name + ".Words", Own).GetString("word"));
        Console.WriteLine(Own.GetManifestResourceNames().Length);
        Show(Own.GetType("Shared." + name));
        Show(typeof(Lib).Module.GetType("Shared.Util"));
        Show(Type.GetType("shared.util", true, true));
        Show(Own.GetType("shared.util", true, true));
        Console.WriteLine(Type.GetType("shared.util", false, false) == null && Type.GetType("OnlyApp") == null);
        Console.WriteLine(Read<AssemblyInformationalVersionAttribute>().InformationalVersion + Read<Tag>().Text);
        Console.WriteLine(Own.GetCustomAttributes<AssemblyMetadataAttribute>().Single().Value);
        Console.WriteLine(((Tag[])Own.GetCustomAttributes(typeof(Tag), false)).Single().Text + Attribute.IsDefined(Own, typeof(AssemblyTitleAttribute)));
    }
}
EOF
modern in/app.exe -r:in/lib.dll -resource:app.txt,app.data.txt <<'EOF'
using System.IO; using System.Linq; using System.Reflection;
[assembly: AssemblyInformationalVersion("1.0"), AssemblyTitle("App"), Tag("app")]
Lib.Run("Util");
var own = Assembly.GetExecutingAssembly();
string lib = "LIB".ToLower();
Console.WriteLine(new StreamReader(own.GetManifestResourceStream(own.GetName().Name + ".data.txt")).ReadToEnd());
Console.WriteLine(own.GetCustomAttribute<Tag>().Text);
Console.WriteLine(Assembly.LoadWithPartialName(lib).GetType("Plug"));
Console.WriteLine(AppDomain.CurrentDomain.Load(lib).GetType("Plug"));
Console.WriteLine(System.Runtime.Loader.AssemblyLoadContext.Default.LoadFromAssemblyName(new(lib)).GetType("Plug"));
Console.WriteLine(Type.GetType("Plug, lib", null, null));
Console.WriteLine(new[] { "Plug, lib" }.Select(Type.GetType).First());
Console.WriteLine(Activator.CreateInstance(lib, "Shared.Util").Unwrap());
var pair = Type.GetType($"System.Tuple`2[[Plug[], {lib}],[Shared.Util, {lib}, Version=0.0.0.0]]").GetGenericArguments();
Console.WriteLine(pair[0] + " " + Activator.CreateInstance(pair[1]));
class OnlyApp { }
namespace Shared { class Util { } }
EOF
merges app.exe in/lib.dll
printed "library's" hello 2 "library's" "library's" "library's" "library's" True 7.7lib abc libFalse \
    "program's" app Plug Plug Plug Plug Plug "library's" "Plug[] library's"

# What cannot be followed is refused.
cs in/vague.dll <<<'namespace Shared { class Util { } } public class Vague {
    public static object Data(System.Reflection.Assembly a) => a.GetManifestResourceStream(a.GetName().Name + ".data.txt");
    public static object Find(System.Reflection.Assembly a, string name) => a.GetType("Shared." + name);
    public static Func<string, Type> Finder() => typeof(Vague).Assembly.GetType; }'
refuses 2022 /OUT:out/no.exe in/app.exe in/lib.dll in/vague.dll
expect_text stderr Vague::Data Vague::Find Vague::Finder

# An object no longer says whose a resource was, so only a name that has one meaning is followed.
cs in/Reader.dll -resource:lib.txt,Reader.data.txt <<<'public class Reader { public static long Size() {
    var own = typeof(Reader).Assembly; return own.GetManifestResourceStream(own.GetName().Name + ".data.txt").Length; } }'
cs in/size.exe -r:in/Reader.dll <<<'class Size { static void Main() { Console.WriteLine(Reader.Size()); } }'
expect_status 0 clrlink /RELOCATABLE in/size.exe in/Reader.dll
expect_status 0 clrlink /OUT:out/size.exe size.obj
runs out/size.exe 9

# A resolver must not come to govern another input's P/Invokes, nor be set twice.
cs in/native.dll <<<'public class Native { [DllImport("c")] public static extern int abs(int value); }'
modern in/hook.exe -r:in/native.dll <<<'NativeLibrary.SetDllImportResolver(typeof(Program).Assembly, (_, _, _) => 0);
    NativeLibrary.SetDllImportResolver(typeof(Native).Assembly, (_, _, _) => 0);'
refuses 2040 /OUT:out/no.exe in/hook.exe in/native.dll
expect_text stderr 'would also govern' 'Native::abs(int)' 'only one'

# shellcheck shell=bash
# DisableRuntimeMarshalling and DefaultDllImportSearchPaths go on governing their own code alone.
source "$CLRKIT_SOURCE/tests/clrlink/support/merging.sh"
need cc

cc -shared -fPIC -x c -o libnative.so - <<'EOF'
typedef struct { _Bool a, b; unsigned short c; } flags;
int sum(flags f) { return f.a + 2 * f.b + 4 * f.c; }
int echo(int value) { return value; }
int call(int (*function)(int)) { return function(0x100) & 0xFF; }
int length(const char *text) { return text[0] == 0 ? 0 : 1 + length(text + 1); }
EOF
export LD_LIBRARY_PATH=$PWD
disabled='[assembly: DisableRuntimeMarshalling]
    namespace System.Runtime.CompilerServices { class DisableRuntimeMarshallingAttribute : Attribute { } }'

cs in/Raw.dll <<EOF
$disabled
public class Raw {
    delegate int Test(bool value);
    [DllImport("native", EntryPoint = "echo")] static extern char Character(char value);
    [DllImport("native", EntryPoint = "echo")] static extern bool LowByte(int value);
    [DllImport("native")] static extern int call(IntPtr function);
    static Test test = value => value ? 1 : 0;
    public static string Run() =>
        \$"{(int)Character('\u20ac')} {LowByte(0x100)} {call(Marshal.GetFunctionPointerForDelegate(test))}";
}
EOF
cs in/Packed.dll <<EOF
$disabled
public class Packed {
    struct Flags { public bool a, b; public char c; }
    [DllImport("native")] static extern int sum(Flags flags);
    public static int Run() => sum(new Flags { a = true, b = true, c = (char)1000 });
}
EOF
cs in/Usual.dll <<'EOF'
public class Usual {
    [DllImport("native")] static extern int length(string text);
    [DllImport("native", EntryPoint = "echo")] static extern bool Whole(int value);
    public static string Run() => $"{length("four")} {Whole(0x100)}";
}
EOF

# A bool or a char says on its parameter what the assembly said.
cs in/app.exe -r:in/Raw.dll,in/Usual.dll <<<'
class App { static void Main() => Console.WriteLine(Raw.Run() + " " + Usual.Run()); }'
merges app.exe in/Raw.dll in/Usual.dll
printed '8364 False 0 4 True'
said_only
cs in/bare.exe -r:in/Usual.dll <<<"$disabled class App { static void Main() => Console.WriteLine(Usual.Run()); }"
merges bare.exe in/Usual.dll
printed '4 True'

# A struct needs the setting itself, which the output takes unless other code needs it off.
cs in/summer.exe -r:in/Packed.dll <<<'class App { static void Main() => Console.WriteLine(Packed.Run()); }'
merges summer.exe in/Packed.dll
printed 4003
refuses 2040 /OUT:out/merged.exe in/summer.exe in/Packed.dll in/Usual.dll
expect_text stderr DisableRuntimeMarshalling 'Packed::sum(' 'Usual::length(string)' 'fix: '

# A resolver is told where each P/Invoke would look.
probe() {
    echo "public class $1 { [DllImport(\"native\")] public static extern int echo(int value); }"
}
strict='[assembly: DefaultDllImportSearchPaths(DllImportSearchPath.System32)]'
cs in/Strict.dll <<<"$strict $(probe Strict)"
cs in/Loose.dll <<<"$(probe Loose)"
modern in/search.exe -r:in/Strict.dll,in/Loose.dll <<EOF
using System.Linq;
[assembly: DefaultDllImportSearchPaths(DllImportSearchPath.SafeDirectories)]
foreach (var assembly in new[] { typeof(App), typeof(Strict), typeof(Loose) }.Select(type => type.Assembly).Distinct())
    NativeLibrary.SetDllImportResolver(assembly, (_, _, path) => { Console.WriteLine(\$"[{path}]"); return 0; });
Loose.echo(Strict.echo(App.echo(1)));
$(probe App)
EOF
merges search.exe in/Strict.dll in/Loose.dll
printed '[SafeDirectories]' '[System32]' '[]'

# NativeLibrary reads the attribute from the assembly, and gives an assembly one resolver.
modern in/Loader.dll <<<"$strict"'public class Loader {
    public static bool Run() => NativeLibrary.TryLoad("beside", typeof(Loader).Assembly, null, out _);
    public static void Hook() => NativeLibrary.SetDllImportResolver(typeof(Loader).Assembly, (_, _, _) => 0); }'
refuses 2040 /OUT:out/one.dll in/Loader.dll in/Loose.dll
expect_text stderr DefaultDllImportSearchPaths 'Loader::Run()' 'Loose::echo(int)'
links /OUT:Second.dll in/Loader.dll
refuses 2040 /OUT:out/one.dll in/Loader.dll Second.dll /INTERNALIZE
expect_text stderr DllImportResolver 'Loader::Hook()'

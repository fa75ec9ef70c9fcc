# shellcheck shell=bash
# A mixed DLL loads on Microsoft's own runtime, under Wine, and calls go both ways.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
source "$CLRKIT_SOURCE/tests/support/wine.sh"
[[ -f ${CLRKIT_WINDOWS_DOTNET:-}/dotnet.exe ]] || skip "CLRKIT_WINDOWS_DOTNET does not name .NET 8 for Windows"
need_wine

cs mixed.netmodule <<'EOF'
namespace System.Runtime.InteropServices {
    class UnmanagedCallersOnlyAttribute : Attribute { public string EntryPoint; }
}
public class Mixed {
    [MethodImpl(MethodImplOptions.ForwardRef)] static extern double scale(int n, double factor);
    [MethodImpl(MethodImplOptions.ForwardRef)] static extern int call_back(int n);
    [MethodImpl(MethodImplOptions.ForwardRef)] static extern int read_total();
    [MethodImpl(MethodImplOptions.ForwardRef)] static extern int abs(int n);
    [MethodImpl(MethodImplOptions.ForwardRef)]
    public static extern int second([MarshalAs(UnmanagedType.LPWStr)] string text);
    [UnmanagedCallersOnly(EntryPoint = "from_cs")] static int Callback(int n) => n + 1;
    public static string Run() =>
        $"{read_total()} {scale(3, 1.5)} {abs(-8)} {call_back(4)} {read_total()} {second("AB")}";
}
EOF
il glue.netmodule <<'EOF'
.field assembly static int32 total
.method assembly static int32 read_total() { ldsfld int32 total ret }
.method assembly static int32 CDECL from_il(int32) { ldarg.0 dup mul ret }
EOF
native code.obj x64 -x c++ -fno-builtin -fno-exceptions <<'EOF'
extern "C" {
__declspec(dllimport) int atoi(const char *);
int from_il(int), from_cs(int);
int total = atoi("100");
int second(const wchar_t *text) { return text[1]; }
double scale(int n, double factor) { return n * factor; }
int call_back(int n)
{
    volatile char large[20000];
    int *number = new int(from_cs(from_il(n)));
    large[n] = 1;
    total += *number + large[n];
    delete number;
    return total;
}
}
EOF
import_library c.lib x64 msvcrt.dll abs atoi
links /DLL /NOENTRY mixed.netmodule glue.netmodule code.obj c.lib

cs loader.exe <<'EOF'
class Loader {
    static void Main() {
        Type mixed = System.Reflection.Assembly.LoadFrom("mixed.dll").GetType("Mixed");
        Console.Write(mixed.GetMethod("Run").Invoke(null, null));
    }
}
EOF
echo '{"runtimeOptions":{"framework":{"name":"Microsoft.NETCore.App","version":"8.0.0"}}}' >loader.runtimeconfig.json
expect_status 0 wine "$CLRKIT_WINDOWS_DOTNET/dotnet.exe" loader.exe
expect_equal "$(cat stdout)" '100 4.5 8 118 118 66'

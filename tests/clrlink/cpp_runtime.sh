# shellcheck shell=bash
# C++ in MSVC's ABI links with no library, and gives the right results on Microsoft's runtime.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
source "$CLRKIT_SOURCE/tests/support/wine.sh"
[[ -f ${CLRKIT_WINDOWS_DOTNET:-}/dotnet.exe ]] || skip "CLRKIT_WINDOWS_DOTNET does not name .NET 8 for Windows"
need_wine

cs mixed.netmodule <<'EOF'
public class Mixed {
    [MethodImpl(MethodImplOptions.ForwardRef)] public static extern int probe(int which);
}
EOF
native code.obj x64 -x c++ -fcxx-exceptions -fexceptions -fno-builtin -fstack-protector-all \
    -Xclang --dependent-lib=msvcrt -Xclang --dependent-lib=msvcprt <<'EOF'
extern "C" {
double floor(double);
int puts(const char *);
void _sleep(unsigned long);
extern unsigned long long __security_cookie;
}
namespace std { void _Xlength_error(const char *); }

volatile int forty = 40;
int destroyed, attempts, thread_ends;
struct Counted { Counted() { if (++attempts == 3) throw 7; } ~Counted() { destroyed++; } };
struct Base { virtual ~Base() { } };
struct Derived : Base { int value = 5; };
struct Slow { int value; Slow() { _sleep(50); value = ++attempts; } };
struct Local { int *value = new int(forty); ~Local() { delete value; thread_ends++; } };
thread_local Local local;
alignas(16) thread_local int plain = 9;
Base *volatile object = new Derived;
struct Last { ~Last() { puts("end"); } } last;

__attribute__((noinline)) static void retried() { static Counted once; }

extern "C" int probe(int which)
{
    switch (which) {
    case 0: try { Counted several[4]; } catch (int thrown) { return thrown * 10 + destroyed; } return 0;
    case 1: return dynamic_cast<Derived *>(object)->value + (int)floor(forty / 3.0);
    case 2: try { std::_Xlength_error("long"); } catch (...) { return 1; } return 0;
    case 3: attempts = 2; try { retried(); } catch (int) { retried(); retried(); } return attempts;
    case 4: { static Slow slow; return slow.value; }
    case 5: return ++*local.value + plain++;
    case 6: return thread_ends;
    default: return __security_cookie != 0x2B992DDFA232;
    }
}
EOF
links /DLL /NOENTRY mixed.netmodule code.obj

cs user.exe -r:mixed.dll <<'EOF'
class User {
    static void Show(int which) { Console.Write(Mixed.probe(which) + " "); }
    static void Main() {
        for (int which = 0; which < 4; which++) Show(which);
        var rival = new System.Threading.Thread(() => Show(4));
        rival.Start();
        Show(4);
        rival.Join();
        Show(5);
        Show(5);
        var other = new System.Threading.Thread(() => Show(5));
        other.Start();
        other.Join();
        // Join returns before the system has finished with the thread.
        for (int i = 0; i < 1000 && Mixed.probe(6) < 2; i++) System.Threading.Thread.Sleep(10);
        Console.Write((Mixed.probe(6) >= 2) + " ");
        Show(7);
    }
}
EOF
echo '{"runtimeOptions":{"framework":{"name":"Microsoft.NETCore.App","version":"8.0.0"}}}' >user.runtimeconfig.json
expect_status 0 wine "$CLRKIT_WINDOWS_DOTNET/dotnet.exe" user.exe
expect_equal "$(tr -d '\r' <stdout)" '72 18 1 4 5 5 50 52 50 True 1 end'

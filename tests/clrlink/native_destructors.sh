# shellcheck shell=bash
# Destructor tables and atexit's functions run at exit, in the C runtimes' order, with a private Main.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
need_engine

cs app.netmodule <<'EOF'
namespace System.Runtime.InteropServices {
    class UnmanagedCallersOnlyAttribute : Attribute { public string EntryPoint; }
}
class App {
    [UnmanagedCallersOnly(EntryPoint = "say")] static void Say(int n) { Console.Write(n); }
    [MethodImpl(MethodImplOptions.ForwardRef)] static extern void work();
    static void Main() { work(); }
}
EOF
native steps.obj x64 <<'EOF'
void say(int);
int atexit(void (*)(void));
#define STEP(n) static void step##n(void) { say(n); }
#define ENTRY(table, n) __attribute__((used, section(table))) void (*const entry##n)(void) = step##n;
STEP(3) STEP(4) STEP(5) STEP(6) STEP(7)
static void step1(void) { say(1); atexit(step5); }
void work(void) { say(2); atexit(step3); }
ENTRY(".CRT$XTU", 7) ENTRY(".CRT$XPU", 6) ENTRY(".dtors", 4) ENTRY(".CRT$XCU", 1)
EOF
links app.netmodule steps.obj
expect_status 0 clrrun app.exe
expect_equal "$(cat stdout)" 1234567

# shellcheck shell=bash
# Which method a program starts with, and on what kind of thread.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

cs two.netmodule <<'EOF'
namespace Game {
    class First { static void Main() { Console.WriteLine("first"); } }
    class Second {
        static int Main(string[] words) { Console.WriteLine("second"); return words.Length; }
        class Inner { [STAThread] static void Go() { Console.WriteLine("inner"); } }
        static string Odd(int number) => "";
    }
}
EOF
refuses 1561 two.netmodule
expect_text stderr 'Game.First::Main()' 'Game.Second::Main(string[])' /ENTRY
links two.netmodule /ENTRY:Game.Second.Main
prints two.exe second
expect_status 2 mono two.exe a b
for name in Game.Second.Inner.Go Game.Second+Inner.Go Game.Second/Inner::Go; do
    links two.netmodule "/ENTRY:$name"
    prints two.exe inner
done
refuses 1561 two.netmodule /ENTRY:Game.Frist.Main
expect_text stderr 'did you mean Game.First.Main?'
refuses 1287 two.netmodule /ENTRY:Game.Second.Odd
refuses 1306 two.netmodule /DLL /ENTRY:Game.First.Main

cs none.netmodule <<<'class Nothing { }'
refuses 1561 none.netmodule
expect_text stderr /DLL

for apartment in STA MTA; do
    links two.netmodule /ENTRY:Game.First.Main /CLRTHREADATTRIBUTE:$apartment
    describe two.exe | grep -A 1 'First::Main() 91' >seen
    expect_text seen "${apartment}ThreadAttribute"
done
warns 4247 two.netmodule /ENTRY:Game.Second.Inner.Go /CLRTHREADATTRIBUTE:MTA
describe two.exe >seen
expect_no_text seen MTAThread

# C's main gets its arguments from generated start-up code.
il c.netmodule <<'EOF'
.method assembly static int32 main(int32 argc, int8** argv) {
    ldarg.1 sizeof [mscorlib]System.IntPtr add ldind.i
    call string [mscorlib]System.Runtime.InteropServices.Marshal::PtrToStringAnsi(native int)
    PRINT(string) ldarg.0 ret
}
EOF
links c.netmodule
expect_status 3 mono c.exe 'one word' other
expect_equal "$(cat stdout)" 'one word'

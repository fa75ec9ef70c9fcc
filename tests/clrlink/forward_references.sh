# shellcheck shell=bash
# A static ForwardRef method is an undefined symbol, which another input's global defines.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

cs app.netmodule <<'EOF'
class App {
    [MethodImpl(MethodImplOptions.ForwardRef)] static extern int twice(int n);
    [MethodImpl(MethodImplOptions.ForwardRef)] static extern int never_called(int n);
    static void Main() { Console.WriteLine(twice(21)); }
}
EOF
il twice.netmodule <<'EOF'
.method assembly static int32 sum(int32, int32) forwardref { }
.method assembly static int32 CDECL twice(int32) { ldarg.0 dup call int32 sum(int32, int32) ret }
EOF
il sum.netmodule <<<'.method assembly static int32 sum(int32, int32) { ldarg.0 ldarg.1 add ret }'
il wide.netmodule <<<'.method assembly static int64 sum(int64, int64) { ldarg.0 ldarg.1 add ret }'
for name in app twice sum; do
    links /RELOCATABLE $name.netmodule
done
links app.netmodule twice.netmodule sum.netmodule
prints app.exe 42
links /OUT:app.exe sum.obj twice.obj app.obj
prints app.exe 42

cp app.exe before.exe
refuses 2028 app.obj twice.obj wide.netmodule
expect_text stderr 'twice.obj: error' 'sum(int, int)' 'referenced by twice(int)' \
    'did you mean sum(long, long), in wide.netmodule?'
cmp app.exe before.exe

cp sum.netmodule again.netmodule
refuses 2005 app.obj twice.obj sum.obj again.netmodule
expect_text stderr 'again.netmodule: error' 'sum(int, int) is already defined in sum.obj'

# A C# method can define one, however private it is, and a generic type can declare one.
cs named.netmodule <<'EOF'
namespace System.Runtime.InteropServices {
    class UnmanagedCallersOnlyAttribute : Attribute { public string EntryPoint; }
}
class Outer { class Inner { [UnmanagedCallersOnly(EntryPoint = "sum")] static int Add(int a, int b) => a + b + 1; } }
EOF
cs generic.netmodule <<'EOF'
class App<T> {
    [MethodImpl(MethodImplOptions.ForwardRef)] static extern int twice(int n);
    internal static int Run() => twice(4);
}
class App { static void Main() { Console.WriteLine(App<string>.Run()); } }
EOF
links /RELOCATABLE /OUT:part.obj twice.obj named.netmodule
links generic.netmodule part.obj
prints generic.exe 9

# /OPT:REF drops globals that nothing reaches, and what they lack is then no error.
il spare.netmodule <<'EOF'
.method assembly static void absent() forwardref { }
.method assembly static void spare() { ldstr "unused text" pop call void absent() ret }
EOF
refuses 2028 app.obj twice.obj sum.obj spare.netmodule
links app.obj twice.obj sum.obj spare.netmodule /OPT:REF
prints app.exe 42
dump /METADATA app.exe
expect_no_text dump spare absent
refuses 2028 app.obj twice.obj sum.obj spare.netmodule /OPT:REF /INCLUDE:spare

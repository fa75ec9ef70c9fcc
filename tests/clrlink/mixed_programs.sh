# shellcheck shell=bash
# Mixed programs from MinGW and Roslyn, and by way of an object, run on the engine.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
need_engine
need x86_64-w64-mingw32-gcc

# Native initialisers run once in the process, and .CRTMA once in each domain.
cpp tables.obj <<'EOF'
//! machine x64
//! mixed
//! initialiser .CRTMA$XCU of_domain
//! initialiser .CRTMP$XCU of_process
.method assembly static void of_domain() { ldstr "domain" PRINT(string) ret }
.method assembly static void of_process() { ldstr "process" PRINT(string) ret }
EOF
cs app.netmodule <<'EOF'
class App {
    [MethodImpl(MethodImplOptions.ForwardRef)] static extern int count();
    static void Show() { Console.WriteLine(count()); }
    static void Main() { Show(); AppDomain.CreateDomain("other").DoCallBack(Show); }
}
EOF
cat >code.c <<'EOF'
#include <string.h>
static const char *volatile text = "four";
static int counter;
__attribute__((constructor(200))) static void second(void) { counter *= 10; }
__attribute__((constructor(101))) static void first(void) { counter += (int)strlen(text); }
int count(void) { return ++counter; }
EOF
x86_64-w64-mingw32-gcc -O1 -g -c code.c
runtime=$(x86_64-w64-mingw32-gcc -print-file-name=libmsvcrt.a)
links /RELOCATABLE /OUT:all.obj app.netmodule tables.obj code.o
for inputs in 'app.netmodule tables.obj code.o' all.obj; do
    read -ra files <<<"$inputs"
    links /OUT:app.exe "${files[@]}" "$runtime"
    expect_equal "$(clrrun app.exe | xargs)" 'process domain 41 domain 42'
done

# A native main, with a variable that only IL defines.
native main.obj x64 -g -gcodeview \
    <<<'extern int level; void show(void); int main(int n, char **words) { level = n; show(); return 7; }'
il show.netmodule <<'EOF'
.field assembly static int32 level
.method assembly static void show() { ldsfld int32 level PRINT(int32) ret }
EOF
links main.obj show.netmodule
expect_status 7 clrrun main.exe a b
expect_equal "$(cat stdout)" 3

need_dotnet
roslyn -target:module -unsafe -nowarn:626 -out:modern.netmodule - <<'EOF'
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
unsafe class App {
    [MethodImpl(MethodImplOptions.ForwardRef)] static extern double apply(double x);
    [UnmanagedCallersOnly(EntryPoint = "halve")] static double Halve(double x) => x / 2;
    static void Main() => System.Console.WriteLine(apply(((delegate* unmanaged<double, double>)&Halve)(10)));
}
EOF
native apply.obj x64 <<<'double halve(double); double apply(double x) { return halve(x) + 1; }'
links modern.netmodule apply.obj
expect_equal "$(clrrun modern.exe)" 3.5

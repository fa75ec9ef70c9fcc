# shellcheck shell=bash
# What clrlink supplies in place of Microsoft's C runtime.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

say() {
    echo ".method assembly static void $1() { ldstr \"$1\" PRINT(string) ret }"
}
shared() {
    cat <<'EOF'
//! appdomain counter ?counter@@$$Q3HA
//! initialiser .CRTMA$XCU count counter
//! function count ??__Ecounter@@$$FYMXXZ any
.field assembly static int32 counter
.method assembly static void count() { ldsfld int32 counter ldc.i4.1 add stsfld int32 counter ret }
EOF
}
{ shared && say late && say of_process && say goodbye && say farewell && cat; } <<'EOF' | cpp main.obj
//! initialiser .CRTMA$XCU late
//! initialiser .CRTMP$XCU of_process
//! function main ?main@@$$HYMHXZ
//! extern new ??2@$$FYAPAXI@Z
//! extern delete ??3@$$FYAXPAX@Z
//! extern atexit ?atexit@@$$J0YMHP6MXXZ@Z
.method assembly static void* CDECL 'new'(uint32) forwardref { }
.method assembly static void CDECL 'delete'(void*) forwardref { }
.method assembly static int32 atexit(native int) forwardref { }
.method assembly static int32 main() {
    ldftn void goodbye() call int32 atexit(native int) pop
    ldftn void farewell() call int32 atexit(native int) pop
    ldc.i4.4 call void* CDECL 'new'(uint32)
    dup ldsfld int32 counter stind.i4
    dup ldind.i4 PRINT(int32)
    call void CDECL 'delete'(void*)
    ldc.i4.0 ret
}
EOF
{ shared && say early && say vtables && cat; } <<'EOF' | cpp other.obj
//! initialiser .CRTMA$XCC early
//! initialiser .CRTVT$XCU vtables
//! directive /INCLUDE:__fltused
EOF
links main.obj other.obj
prints main.exe vtables of_process early late 1 farewell goodbye

# A library's module constructor takes the place of the generated one.
cpp runtime.obj <<'EOF'
//! function .cctor ?.cctor@@$$FYMXXZ
.method assembly static specialname rtspecialname void .cctor() { ldstr "library" PRINT(string) ret }
EOF
need llvm-lib
llvm-lib /OUT:runtime.lib runtime.obj
links main.obj other.obj runtime.lib
prints main.exe library 0 farewell goodbye

# Each merged module's own constructor still runs.
for name in one two; do
    il $name.netmodule \
        <<<".method private static specialname rtspecialname void .cctor() { ldstr \"$name\" PRINT(string) ret }"
done
cs app.netmodule <<<'class App { static void Main() { Console.WriteLine("main"); } }'
links app.netmodule one.netmodule two.netmodule
prints app.exe one two main

# WinMain gets the command line as one string, and makes a windowed program.
il windowed.netmodule <<'EOF'
.method assembly static void WinMain(native int, native int, native int, int32) {
    ldarg.2 call string [mscorlib]System.Runtime.InteropServices.Marshal::PtrToStringAnsi(native int) PRINT(string)
    ldarg.3 PRINT(int32)
    ldc.i4.7 call void [mscorlib]System.Environment::set_ExitCode(int32) ret
}
EOF
links windowed.netmodule
expect_status 7 mono windowed.exe one two
expect_equal "$(cat stdout)" $'one two\n10'
links windowed.netmodule /MACHINE:X64 /CLRIMAGETYPE:IJW /MAP
dump /HEADERS windowed.exe
expect_text dump '(WINDOWS)'
expect_text windowed.map '<crt>instance'

# Variables of each domain, and their initialisers, survive /RELOCATABLE.
links /RELOCATABLE /OUT:again.obj main.obj
dump /SYMBOLS again.obj
expect_text dump '(per-appdomain)'
links again.obj other.obj
prints again.exe vtables of_process early late 1 farewell goodbye

# shellcheck shell=bash
# The C runtime's functions are bound to the DLL that the objects ask for, and a DLL can be an input.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
need lld-link

cs app.netmodule <<<'class App { static void Main() { } }'
native code.obj x64 -fno-builtin <<'EOF'
double floor(double);
void *memcpy(void *, const void *, unsigned long long);
double work(double *to) { memcpy(to, to + 1, 8); return floor(*to); }
EOF
imports() {
    links app.netmodule code.obj "$@"
    dump /IMPORTS app.exe
}
imports /DEFAULTLIB:MSVCRT
expect_text dump ucrtbase.dll vcruntime140.dll floor memcpy
imports /DEFAULTLIB:MSVCRTD
expect_text dump ucrtbased.dll vcruntime140d.dll
imports /DEFAULTLIB:MSVCRT /FAILIFMISMATCH:_MSC_VER=1600
expect_text dump msvcr100.dll
refuses 2019 app.netmodule code.obj
refuses 2019 app.netmodule code.obj /DEFAULTLIB:MSVCRT /NODEFAULTLIB

native misspelt.obj x64 <<<'double flooor(double); double work(double x) { return flooor(x); }'
refuses 2019 app.netmodule misspelt.obj /DEFAULTLIB:MSVCRT
expect_text stderr 'did you mean floor?'

for machine in x64 x86; do
    native own.obj $machine -fno-builtin <<'EOF'
int _fltused;
__declspec(dllexport) int total = 1;
__declspec(dllexport) double floor(double x) { return x; }
EOF
    lld-link /dll /noentry /out:own-$machine.dll own.obj
done
native data.obj x64 <<<'__declspec(dllimport) extern int total; int get(void) { return total; }'
imports /DEFAULTLIB:MSVCRT own-x64.dll data.obj
expect_text dump own-x64.dll total floor
if grep -q ucrtbase dump; then fail "the C runtime came before a DLL that was named"; fi

# A variable must never be bound to a jump.
native data.obj x64 <<<'extern int total; int get(void) { return total; }'
refuses 2019 app.netmodule data.obj own-x64.dll
refuses 1107 app.netmodule own-x86.dll
expect_text stderr 'link its import library'

for machine in x64 x86; do
    native old.obj $machine -fno-builtin <<<'char *strdup(const char *); char *copy(void) { return strdup("a"); }'
    refuses 2019 app.netmodule old.obj /DEFAULTLIB:MSVCRT
    links app.netmodule old.obj /DEFAULTLIB:MSVCRT /DEFAULTLIB:OLDNAMES
    dump /IMPORTS app.exe
    expect_text dump _strdup
done

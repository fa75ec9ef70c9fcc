#!/usr/bin/env bash
# The engine's side of a mixed image: Microsoft's convention, imports, exceptions and refusals.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"
need clrlink clang llvm-dlltool
[[ $(uname -m) == x86_64 ]] || skip "mixed images need x86-64"

cat >native.c <<'END'
typedef struct { float x, y; } pair;
typedef struct { double a, b, c; } triple;
__declspec(dllimport) int printf(const char *, ...);
__declspec(dllimport) double pow(double, double);
__declspec(dllimport) int MessageBeep(unsigned);
int _fltused;
triple managed_spread(pair p, double by);
int managed_throw(void);

triple mix(int i, float f, pair p, triple t, double fifth)
{
    triple made = managed_spread(p, pow(fifth, 2));
    made.c += i + f + t.c;
    return made;
}
void report(void) { printf("%ld %I64d %.1f %s\n", -1L, 1LL << 40, 2.5, "end"); }
int beep(void) { return MessageBeep(0); }
void survive(void) { printf("native code goes on with %d\n", managed_throw()); }
END
cat >App.cs <<'END'
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
namespace System.Runtime.InteropServices {
    class UnmanagedCallersOnlyAttribute : Attribute { public string EntryPoint; }
}
struct Pair { public float X, Y; }
struct Triple { public double A, B, C; }
class App
{
    [MethodImpl(MethodImplOptions.ForwardRef)] static extern Triple mix(int i, float f, Pair p, Triple t, double fifth);
    [MethodImpl(MethodImplOptions.ForwardRef)] static extern void report();
    [MethodImpl(MethodImplOptions.ForwardRef)] static extern int beep();
    [MethodImpl(MethodImplOptions.ForwardRef)] static extern void survive();
    [UnmanagedCallersOnly(EntryPoint = "managed_spread")]
    static Triple Spread(Pair p, double by) => new Triple { A = p.X * by, B = p.Y * by };
    [UnmanagedCallersOnly(EntryPoint = "managed_throw")]
    static int Throw() => throw new FormatException("from a callback");

    static void Main()
    {
        Triple made = mix(1, 0.5f, new Pair { X = 1, Y = 2 }, new Triple { C = 100 }, 3);
        Console.WriteLine($"{made.A} {made.B} {made.C}");
        report();
        try { survive(); } catch (FormatException error) { Console.WriteLine(error.Message); }
        try { Console.WriteLine("beep " + beep()); }
        catch (EntryPointNotFoundException error) { Console.WriteLine(error.Message); }
    }
}
END
printf 'LIBRARY msvcrt.dll\nEXPORTS\nprintf\npow\n' >crt.def
printf 'LIBRARY user32.dll\nEXPORTS\nMessageBeep\n' >user.def
llvm-dlltool -m i386:x86-64 -d crt.def -l crt.lib
llvm-dlltool -m i386:x86-64 -d user.def -l user.lib
clang --target=x86_64-pc-windows-msvc -O1 -fno-builtin -c native.c -o native.obj
mcs -warn:0 -target:module App.cs
clrlink /OUT:app.exe App.netmodule native.obj crt.lib user.lib

cat >expected <<'END'
9 18 101.5
-1 1099511627776 2.5 end
native code goes on with 0
from a callback
Native code called 'MessageBeep' of 'user32.dll', which this host does not supply.
END
clrrun app.exe | diff -u expected -
clrrun --interpret app.exe | diff -u expected -
clrngen install app.exe -o app.exe.ni.so --cflag=-O0
clrrun app.exe | diff -u expected -

expect_status 1 clrrun --untrusted app.exe
expect_text stderr app.exe IJW

cat >host.c <<'END'
#include <clrkit/clrkit.h>
#include <string.h>
__attribute__((ms_abi)) static int beep(unsigned kind) { return 77 + (int)kind; }
static void *find(void *context, const char *dll, const char *name)
{
    return strcmp(dll, "user32.dll") == 0 && strcmp(name, "MessageBeep") == 0 ? (void *)beep : NULL;
}
int main(void)
{
    clr_domain *domain; clr_thread *thread; clr_assembly *assembly; int32_t status = 1;
    if (clr_domain_create(0, NULL, &domain, NULL) != CLR_OK) return 1;
    clr_domain_on_import(domain, find, NULL);
    return clr_enter(domain, &thread, NULL) || clr_load_file(thread, "app.exe", &assembly, NULL) ||
           clr_run(thread, assembly, NULL, 0, &status, NULL) || status;
}
END
cc -o host host.c -I"$CLRKIT_SOURCE"/{engine,lib/base,lib/types}/include \
    -L"$CLRKIT_BUILD/lib" -lclrkit-engine "-Wl,-rpath,$CLRKIT_BUILD/lib"
expect_equal "$(./host | tail -n 1)" 'beep 77'

echo 'int main(void) { return 0; }' | clang --target=i686-pc-windows-msvc -c -x c - -o narrow.obj
echo 'class Empty { }' >Empty.cs
mcs -target:module Empty.cs
clrlink /OUT:narrow.exe narrow.obj Empty.netmodule
expect_status 1 clrrun narrow.exe
expect_text stderr narrow.exe '32-bit x86'

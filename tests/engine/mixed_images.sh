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
__declspec(dllimport) int sprintf(char *, const char *, ...);
__declspec(dllimport) int snprintf(char *, unsigned long long, const char *, ...);
__declspec(dllimport) void *__acrt_iob_func(unsigned);
__declspec(dllimport) int __stdio_common_vfprintf(long long, void *, const char *, void *, void *);
__declspec(dllimport) int __stdio_common_vsprintf(long long, char *, long long, const char *, void *, void *);
__declspec(dllimport) float fminf(float, float);
__declspec(dllimport) int toupper(int);
__declspec(dllimport) double pow(double, double);
__declspec(dllimport) int MessageBeep(unsigned);
int _fltused;
triple managed_spread(pair p, double by);
int managed_throw(void);
int managed_answer(void);
__declspec(dllimport) int RunElsewhere(int (*)(void));

triple mix(int i, float f, pair p, triple t, double fifth)
{
    triple made = managed_spread(p, pow(fifth, 2));
    made.c += i + f + t.c;
    return made;
}
void report(void)
{
    char a[20], b[20], c[20];
    const char *list[] = {a, b, c};
    long long number = 7;

    printf("%ld %I64d %.1f %s\n", -1L, 1LL << 40, 2.5, "end");
    sprintf(a, "%Iu%c", 1ULL << 32, toupper('k'));
    snprintf(b, 4, "%.3f", fminf(1.25f, 2));
    __stdio_common_vsprintf(0, c, sizeof c, "%03I32d", 0, &number);
    __stdio_common_vfprintf(0, __acrt_iob_func(1), "%s %s %s\n", 0, list);
}
int elsewhere(void) { return RunElsewhere(managed_answer); }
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
    [MethodImpl(MethodImplOptions.ForwardRef)] static extern int elsewhere();
    static int answer = 41;
    [UnmanagedCallersOnly(EntryPoint = "managed_answer")]
    static int Answer() => answer;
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
        try { answer++; Console.WriteLine("beep " + beep() + " " + elsewhere()); }
        catch (EntryPointNotFoundException error) { Console.WriteLine(error.Message); }
    }
}
END
printf '%s\n' 'LIBRARY msvcrt.dll' EXPORTS {,s,sn}printf pow fminf toupper __acrt_iob_func \
    __stdio_common_v{f,s}printf >crt.def
printf 'LIBRARY user32.dll\nEXPORTS\nMessageBeep\nRunElsewhere\n' >user.def
llvm-dlltool -m i386:x86-64 -d crt.def -l crt.lib
llvm-dlltool -m i386:x86-64 -d user.def -l user.lib
clang --target=x86_64-pc-windows-msvc -O1 -fno-builtin -c native.c -o native.obj
mcs -warn:0 -target:module App.cs
clrlink /OUT:app.exe App.netmodule native.obj crt.lib user.lib

cat >expected <<'END'
9 18 101.5
-1 1099511627776 2.5 end
4294967296K 1.2 007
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
#include <pthread.h>
#include <string.h>
__attribute__((ms_abi)) static int beep(unsigned kind) { return 77 + (int)kind; }
typedef __attribute__((ms_abi)) int (*question)(void);
static void *ask(void *callback) { return (void *)(intptr_t)((question)callback)(); }

/* The engine has never seen this thread. */
__attribute__((ms_abi)) static int run_elsewhere(question callback)
{
    pthread_t other; void *answer = NULL;
    return pthread_create(&other, NULL, ask, callback) || pthread_join(other, &answer) ? -1 : (int)(intptr_t)answer;
}
static void *find(void *context, const char *dll, const char *name)
{
    if (strcmp(dll, "user32.dll") != 0) return NULL;
    return strcmp(name, "MessageBeep") == 0 ? (void *)beep : (void *)run_elsewhere;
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
expect_equal "$(./host | tail -n 1)" 'beep 77 42'

echo 'int main(void) { return 0; }' | clang --target=i686-pc-windows-msvc -c -x c - -o narrow.obj
echo 'class Empty { }' >Empty.cs
mcs -target:module Empty.cs
clrlink /OUT:narrow.exe narrow.obj Empty.netmodule
expect_status 1 clrrun narrow.exe
expect_text stderr narrow.exe '32-bit x86'

# shellcheck shell=bash
# /DELAYLOAD loads a DLL at the first call into it: on Microsoft's runtime, and for x86 under qemu.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
source "$CLRKIT_SOURCE/tests/support/wine.sh"
[[ -f ${CLRKIT_WINDOWS_DOTNET:-}/dotnet.exe ]] || skip "CLRKIT_WINDOWS_DOTNET does not name .NET 8 for Windows"
need lld-link llvm-readobj qemu-i386 ld.lld
need_wine

native late.obj x64 <<'EOF'
int _fltused, total;
double scale(int n, double factor) { return n * factor; }
int sum(int a, int b, int c, int d, int e) { return a + 10 * b + 100 * c + 1000 * d + 10000 * e; }
EOF
lld-link /dll /noentry /out:late.dll late.obj /export:scale /export:sum,@7,NONAME /export:total,DATA
import_library absent.lib x64 absent.dll absent
cs mixed.netmodule <<'EOF'
public class Mixed {
    [MethodImpl(MethodImplOptions.ForwardRef)] public static extern double scale(int n, double factor);
    [MethodImpl(MethodImplOptions.ForwardRef)] public static extern int add();
    [MethodImpl(MethodImplOptions.ForwardRef)] public static extern int failure();
}
EOF
native code.obj x64 -fms-extensions <<'EOF'
__declspec(dllimport) int sum(int, int, int, int, int);
void absent(void);
int add(void) { return sum(1, 2, 3, 4, 5); }
int failure(void) { int code = 0; __try { absent(); } __except (code = _exception_code(), 1) { } return code; }
EOF
link=(/DLL /NOENTRY mixed.netmodule code.obj late.lib absent.lib delayimp.lib /DEFAULTLIB:MSVCRT /DELAYLOAD:absent.dll)
native data.obj x64 <<<'__declspec(dllimport) extern int total; int get(void) { return total; }'
refuses 1194 "${link[@]}" data.obj /DELAYLOAD:late.dll
native hook.obj x64 <<<'void *__pfnDliNotifyHook2 = 0;'
refuses 1194 "${link[@]}" hook.obj
warns 4199 "${link[@]}" /DELAYLOAD:other.dll
links "${link[@]}" /DELAYLOAD:LATE.dll
llvm-readobj --coff-imports mixed.dll >imports
expect_equal "$(grep -c '^DelayImport' imports)" 2

cs user.exe -r:mixed.dll <<'EOF'
class User {
    static void Main() { Console.Write($"{Mixed.scale(3, 1.5)} {Mixed.add()} {Mixed.add()} {Mixed.failure():X}"); }
}
EOF
echo '{"runtimeOptions":{"framework":{"name":"Microsoft.NETCore.App","version":"8.0.0"}}}' >user.runtimeconfig.json
expect_status 0 wine "$CLRKIT_WINDOWS_DOTNET/dotnet.exe" user.exe
expect_equal "$(cat stdout)" '4.5 54321 54321 C06D007E'

cs anchor.netmodule <<<'class Anchor { }'
import_library late.lib x86 late.dll twice
native run.obj x86 <<'EOF'
extern char __ImageBase[];
int twice(int);
static int searches;
static int own(int n) { return 2 * n; }
static int __stdcall load(const char *name) { return name[0] == 'l' ? 5 : 0; }
static void *__stdcall find(int dll, const char *name) { searches++; return dll == 5 && name[0] == 't' ? own : 0; }
__declspec(dllexport) int run(void)
{
    /* The imports are in order of name: GetProcAddress, LoadLibraryA, RaiseException. */
    void *volatile *slots = (void *)(__ImageBase + *(int *)(__ImageBase + *(int *)(__ImageBase + 0x3C) + 216));
    slots[0] = find;
    slots[1] = load;
    const int sum = twice(twice(10));
    return sum + 2 * searches;
}
EOF
links /DLL /NOENTRY anchor.netmodule run.obj late.lib /DELAYLOAD:late.dll
clang --target=i386-linux-gnu -x c -ffreestanding -nostdlib -static -fuse-ld=lld \
    '-DIMAGE="anchor.dll"' "$support/run_export.c.in" -o runner
expect_status 42 timeout 60 qemu-i386 ./runner

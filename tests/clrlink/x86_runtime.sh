# shellcheck shell=bash
# The x86 helpers give the right results under qemu, where the test plays the part of Windows.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
need qemu-i386 ld.lld

cs anchor.netmodule <<<'class Anchor { }'
native windows.obj x86 -fno-builtin <<'EOF'
extern char __ImageBase[];
#define AT(rva) (__ImageBase + (rva))
#define DIRECTORY(n) ((unsigned *)AT(*(unsigned *)AT(*(unsigned *)AT(0x3C) + 120 + 8 * (n))))
int check_arithmetic(void), use_thread_locals(void);
extern int destroyed;

static char heap[256], block[256];
static int used, freed;
static void *__stdcall allocate(int flags, int size) { return heap + (used += size); }
static void __stdcall release(void *place) { freed++; }

static void tell(int reason)
{
    for (void(__stdcall **next)(void *, int, void *) = (void *)DIRECTORY(9)[3]; *next; next++) {
        (*next)(0, reason, 0);
    }
}

static void start_thread(void)
{
    static void *teb[12], *blocks[1] = {block};
    static unsigned segment[4] = {-1, (unsigned)teb, 0xFFFFF, 0x51};
    int call = 243; /* set_thread_area */

    teb[11] = blocks;
    __asm__ volatile("int $0x80" : "+a"(call) : "b"(segment) : "memory");
    __asm__ volatile("mov %w0, %%fs" : : "r"(segment[0] * 8 + 3) : "memory");
    for (unsigned i = 0; i < DIRECTORY(9)[1] - DIRECTORY(9)[0]; i++) {
        block[i] = ((char *)DIRECTORY(9)[0])[i];
    }
    tell(2);
}

__declspec(dllexport) int run(void)
{
    /* The imports are in order of name: LocalAlloc, LocalFree, Sleep. */
    ((void **)DIRECTORY(12))[0] = allocate;
    ((void **)DIRECTORY(12))[1] = release;
    if (!check_arithmetic()) return 1;
    start_thread();
    if (use_thread_locals() != 151 || use_thread_locals() != 152) return 2;
    tell(3);
    if (destroyed != 1 || freed != 2) return 3;
    start_thread();
    return use_thread_locals() == 151 ? 42 : 4;
}
EOF
native locals.obj x86 -x c++ -fno-exceptions -fstack-protector-all <<'EOF'
extern "C" { int destroyed; }
volatile int forty = 40, hundred = 100;
struct Local { int *volatile value = new int(forty); ~Local() { delete value; destroyed++; } };
thread_local Local local;
thread_local int plain = 10;
extern "C" int use_thread_locals()
{
    static int once = hundred++;
    volatile char large[20000];
    large[0] = 1;
    return once + *local.value + plain++ + large[0];
}
EOF
# clang calls the helpers for division, and does the rest itself, which gives a second opinion.
native arithmetic.obj x86 <<'EOF'
typedef unsigned long long u64;
typedef long long i64;
u64 __stdcall multiply(u64, u64) __asm__("__allmul");
#define SHIFT(name, value, count) \
    ({ u64 v = value; int c = count; __asm__("call " name : "+A"(v), "+c"(c) : : "cc"); v; })
#define CHECK(condition) if (!(condition)) return 0
static u64 state = 1;
static u64 next(void) { state = state * 6364136223846793005 + 1442695040888963407; return state; }
static u64 size(i64 n) { return n < 0 ? -(u64)n : n; }

int check_arithmetic(void)
{
    for (int i = 0; i < 4096; i++) {
        volatile u64 a = (i64)next() >> i % 64, b = (i64)next() >> i / 64 | 1;
        CHECK(a % b < b && a / b <= a && a / b * b + a % b == a);
        volatile i64 quotient = (i64)a / (i64)b, rest = (i64)a % (i64)b;
        CHECK(size(quotient) == size(a) / size(b) && size(rest) < size(b) && quotient * b + rest == a);
        CHECK(multiply(a, b) == a * b && SHIFT("__allshl", b, i % 64) == b << i % 64);
        CHECK(SHIFT("__aullshr", b, i % 64) == b >> i % 64 && SHIFT("__allshr", b, i % 64) == (i64)b >> i % 64);
    }
    i64 whole;
    __asm__("call __ftol2" : "=A"(whole) : "t"(-5000000000.9) : "st");
    return whole == -5000000000;
}
EOF
links /DLL /NOENTRY /OUT:mixed.dll anchor.netmodule windows.obj locals.obj arithmetic.obj
clang --target=i386-linux-gnu -x c -ffreestanding -nostdlib -static -fuse-ld=lld \
    '-DIMAGE="mixed.dll"' "$support/run_export.c.in" -o runner
expect_status 42 timeout 60 qemu-i386 ./runner

native throws.obj x86 -x c++ -fcxx-exceptions -fexceptions -fno-builtin <<'EOF'
extern "C" double floor(double);
int work(double x) { try { throw floor(x); } catch (double y) { return y; } }
EOF
links /DLL /NOENTRY anchor.netmodule throws.obj /DEFAULTLIB:MSVCRT
dump /IMPORTS anchor.dll
expect_text dump vcruntime140.dll _CxxThrowException __CxxFrameHandler3 ucrtbase.dll floor

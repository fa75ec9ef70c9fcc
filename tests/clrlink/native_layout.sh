# shellcheck shell=bash
# Native code from clang and MinGW is laid out so that it runs, on x86 and x64, at any address.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
need clang ld.lld llvm-readobj qemu-i386 qemu-x86_64

cs anchor.netmodule <<<'public class Anchor { }'
cat >check.c <<'EOF'
#define IN(name) __attribute__((section(name), used))
IN(".tab$z") const int last[1] = {0};
IN(".tab$a") const int first[1] = {0};
IN(".tab$m") const int own_entry[1] = {20};
__attribute__((selectany)) int chosen = 5;
int common[2];
extern int (*const operations[])(int);
extern char __ImageBase[];
__attribute__((weak)) int replaced(void) { return 1; }
__attribute__((weak)) int kept(void) { return 2; }
int *address_of_chosen(void);
_Alignas(64) static volatile char zeros[5000];

/* Returns 42, or the number of the check that failed. */
__declspec(dllexport) int check(void)
{
    const int *volatile entry = first, *volatile end = last;
    volatile __UINTPTR_TYPE__ aligned = (__UINTPTR_TYPE__)zeros;
    int sum = 0;

    while (entry != end) sum += *entry++;
    if (sum != 23) return 1;
    if (address_of_chosen() != &chosen || chosen != 5) return 2;
    if (operations[0](7) != 7 || operations[1](7) != 49 || common[1] != 7) return 3;
    if (replaced() != 10 || kept() != 2) return 4;
    if (aligned % 64 != 0 || zeros[4999] != 0) return 5;
    return (char *)check > __ImageBase && (char *)check < __ImageBase + 0x10000 ? 42 : 6;
}
EOF
cat >other.c <<'EOF'
__attribute__((section(".tab$m"), used)) const int other_entry[1] = {3};
__attribute__((selectany)) int chosen = 5;
int common[1000];
int *address_of_chosen(void) { return &chosen; }
int replaced(void) { return 10; }
static int remember(int n) { return common[1] = common[999] = n; }
static int square(int n) { return n * n; }
int (*const operations[])(int) = {remember, square};
int absent(void);
int never_called(void) { return absent() + 1; }
EOF

# runs x86|x64 OBJECT...
runs() {
    local -A processors=([x86]=i386 [x64]=x86_64)
    links /DLL /NOENTRY /OUT:mixed.dll anchor.netmodule "${@:2}"
    expect_type mixed.dll IJW
    clang "--target=${processors[$1]}-linux-gnu" -x c -ffreestanding -nostdlib -static -fuse-ld=lld \
        '-DIMAGE="mixed.dll"' "$support/run_export.c.in" -o runner
    expect_status 42 timeout 60 "qemu-${processors[$1]}" ./runner
}
for machine in x86 x64; do
    for name in check other; do
        native $name.obj $machine -fcommon -ffunction-sections <$name.c
    done
    runs $machine check.obj other.obj
    runs $machine other.obj check.obj /MERGE:.tab=.rdata
    refuses 2019 /DLL anchor.netmodule check.obj other.obj /OPT:NOREF
    expect_text stderr absent never_called
done

# Windows finds unwind data by bisection.
links /DLL /NOENTRY anchor.netmodule other.obj check.obj
llvm-readobj --unwind anchor.dll | grep StartAddress >starts
sort --check starts

native small.obj x64 -x assembler <<<$'.section .rdata,"dr",largest,table\n.globl table\ntable: .long 1'
native large.obj x64 -x assembler <<<$'.section .rdata,"dr",largest,table\n.globl table\ntable: .long 42, 2'
native read.obj x64 <<<'extern const int table; __declspec(dllexport) int check(void) { return table; }'
runs x64 read.obj small.obj large.obj
runs x64 read.obj large.obj small.obj
native alias.obj x64 <<<'const int spare = 42;'
runs x64 read.obj alias.obj /ALTERNATENAME:table=spare
while read -r selection first second outcome; do
    for value in "$first" "$second"; do
        native "$value.obj" x64 -x assembler \
            <<<".section .rdata,\"dr\",$selection,table; .globl table; table: .long $value"
    done
    if [[ $outcome == links ]]; then
        runs x64 read.obj "$first.obj" "$second.obj"
    else
        refuses 2005 /DLL anchor.netmodule read.obj "$first.obj" "$second.obj"
    fi
done <<'EOF'
discard 42 1,2 links
one_only 42 0x2a fails
same_size 42 1 links
same_size 42 1,2 fails
same_contents 42 0x2a links
same_contents 42 1 fails
EOF

need x86_64-w64-mingw32-gcc
sed -i '/never_called/d; /weak/d; /replaced() !=/d' check.c other.c
x86_64-w64-mingw32-gcc -O1 -fcommon -c check.c other.c
runs x64 check.o other.o

# Every section of directives counts.
cs plain.netmodule <<<'class Plain { }'
native directives.obj x64 -x assembler <<'EOF'
.section .drectve,"yn"
.ascii "/EXPORT:first"
.section .drectve$2,"yn"
.ascii "\357\273\277/EXPORT:second"
.text
.globl first, second
first: second: ret
EOF
links /DLL /GUARD:NO plain.netmodule directives.obj
dump /EXPORTS plain.dll
expect_text dump first second
expect_status 2 clrlink /DLL /GUARD:CF plain.netmodule directives.obj
expect_text stderr '/GUARD:NO'

# /DUMP shows the members of a thin archive.
need llvm-ar
mkdir thin
llvm-ar rcT thin/thin.a directives.obj
dump /DIRECTIVES thin/thin.a
expect_text dump /EXPORT:first /EXPORT:second

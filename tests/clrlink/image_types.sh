# shellcheck shell=bash
# The output takes the lowest image type, which /CLRIMAGETYPE may lower and not raise.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

cs safe.netmodule <<<'class App { static void Main() { } }'
cs pinvoke.netmodule <<<'class Sound { [DllImport("winmm")] static extern int Play(); }'
cs pointer.netmodule -unsafe <<<'unsafe class Raw { static int Read(int* at) => *at; }'
il localloc.netmodule <<<'.method static void scratch() { ldc.i4.8 localloc pop ret }'
native code.obj x64 <<<'int twice(int n) { return 2 * n; }'
native empty.obj x64 <<<''

links safe.netmodule empty.obj
expect_type safe.exe SAFE
[[ ! -e safe.exe.manifest ]] || fail "a SAFE image got a manifest"
expect_no_text safe.exe SkipVerification

while read -r input reason; do
    links /OUT:pure.exe /VERBOSE safe.netmodule "$input"
    expect_text stdout "Image type PURE, set by $input" "$reason"
    expect_type pure.exe PURE
    expect_text pure.exe SkipVerification
    expect_text pure.exe.manifest asInvoker
    links /RELOCATABLE /OUT:kept.obj "$input"
    refuses 1309 /OUT:not.exe /CLRIMAGETYPE:SAFE safe.netmodule kept.obj
    expect_text stderr 'kept.obj: error' "$reason"
done <<'EOF'
pinvoke.netmodule Sound::Play() is a P/Invoke
pointer.netmodule Raw::Read(int*) has a pointer
localloc.netmodule scratch() uses localloc
EOF

links /OUT:mixed.exe safe.netmodule pinvoke.netmodule code.obj
expect_type mixed.exe IJW
expect_no_text dump ILONLY
refuses 1309 /OUT:not.exe /CLRIMAGETYPE:PURE safe.netmodule code.obj
expect_text stderr 'code.obj: error' 'native code'
refuses 1107 /OUT:not.exe mixed.exe
expect_text stderr 'link its objects instead'
[[ ! -e not.exe ]] || fail "a failed link left an output"

while read -r type machine flags; do
    links safe.netmodule "/CLRIMAGETYPE:$type" "/MACHINE:$machine"
    expect_type safe.exe "${type%32*}"
    expect_text dump "$flags"
done <<'EOF'
SAFE X86 0x00000001
SAFE32BITPREFERRED X86 0x00020003
PURE X86 0x00000003
PURE X64 0x00000001
PURE ARM64 0x00000001
IJW X86 0x00000002
IJW X64 0x00000000
EOF
refuses 1112 safe.netmodule code.obj /MACHINE:X86

# shellcheck shell=bash
# The rarer forms that native objects take, linked directly and through /RELOCATABLE.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
need llvm-readobj llvm-objdump

cs app.netmodule <<<'class App { static void Main() { } }'
native forms.obj x64 -x assembler <<'EOF'
.section .text,"xr",discard,inline
.globl inline
inline: call *__imp_local(%rip); call by_number; call maybe; ret
.section .tied,"dr",associative,inline
.ascii "tied"
.text
.globl local
local: ret
.weak maybe
.section .marks,"dr"
.long 0x11111111
mark: .secrel32 mark
.secidx mark
.section .many,"dw"
.rept 70000
.quad local
.endr
.data
.globl _tls_used
_tls_used: .fill 40
.byte 1
.comm aligned, 4
.quad aligned
EOF
native maybe.obj x64 <<<'void maybe(void) { }'
import_library numbers.lib x64 numbers.dll 'by_number @7 NONAME'
links /RELOCATABLE /OUT:joined.obj app.netmodule forms.obj
llvm-readobj --symbols joined.obj >listing
expect_text listing 'StorageClass: WeakExternal' 'Selection: Associative'

for inputs in 'app.netmodule forms.obj' joined.obj; do
    read -ra words <<<"$inputs maybe.obj numbers.lib /OUT:app.exe /MAP /ALIGNCOMM:aligned,12"
    links "${words[@]}"
    expect_no_text app.map .tied
    links "${words[@]}" /INCLUDE:inline
    expect_text app.map .tied __imp_local
    grep -qE '^[0-9a-f]{5}000 0+ aligned ' app.map
    dump /HEADERS /IMPORTS app.exe
    expect_text dump 'ordinal 7'
    grep -qE 'thread storage .*, 40 bytes' dump
    number=$(awk '/ \.marks:/ { print $1 }' dump)
    llvm-objdump -s -j .marks app.exe >listing
    expect_text listing "11111111 04000000 0${number}00"
    (($(llvm-readobj --coff-basereloc app.exe | grep -c DIR64) > 70000)) || fail "relocations were lost"
done

# What repeats of one export say adds up, and a private one stays out of the import library.
links /DLL app.netmodule maybe.obj /EXPORT:maybe /EXPORT:maybe,@1 /EXPORT:hidden=maybe,PRIVATE
dump /EXPORTS app.dll
grep -qE '^ +1 0x\w+ maybe' dump
grep -qE '^ +2 0x\w+ hidden' dump
dump app.lib
expect_text dump 'Import maybe'
expect_no_text dump hidden

# A P/Invoke names an ordinal as "#7".
il caller.netmodule <<<'.method static void by_number() forwardref { }
    .method static void Main() { call void by_number() ret }'
links caller.netmodule numbers.lib
dump /METADATA caller.exe
expect_text dump 'ImportName="#7"'

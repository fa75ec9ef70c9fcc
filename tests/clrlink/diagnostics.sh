# shellcheck shell=bash
# The diagnostics that no other test meets, each with its number and wording; and that none of
# docs/diagnostics.md is without a test.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

cs app.netmodule <<<'class App { static void Main() { } }'
il lib.dll <<<'.assembly lib { }'
cp lib.dll copy.dll
il misfit.netmodule <<<'.method static void Main(int32) { ret }'
il declared.netmodule <<<'.class public Absent { .method public static void F() forwardref { } }'
native code.obj x64 <<<'void f(void) { } int g(void) { return 1; }'
native bitcode.obj x64 -flto <<<'int x;'
native handlers.obj x86 -x assembler <<<'ret'
native short.obj x64 -x assembler <<<$'.data\nhere: .long here'
native huge.obj x64 -x assembler <<<$'.comm one, 0x7F000000\n.comm two, 0x7F000000\n.data\n.quad one, two'
native sections.obj x64 -x assembler < <(seq -f $'.section .s%.0f,"dr"\n.byte 1' 93)
native later.obj x64 -x assembler <<<$'.set "@clrlink", 2'
printf 'LIBRARY app\nSECTIONS\n' >bad.def
seq -f '/EXPORT:e%.0f=f' 65536 >exports.rsp

# Each row is the number, the message and the arguments.
while IFS='|' read -r number text arguments; do
    read -ra words <<<"$arguments"
    refuses "$number" "${words[@]}"
    expect_text stderr "$text"
done <<'EOF'
1104|the output needs a name|app.netmodule /OUT:./
1107|compile it without -flto|app.netmodule bitcode.obj
1107|a later clrlink wrote it, in format 2|app.netmodule later.obj
1112|an IJW image can be for x86 or x64|app.netmodule /MACHINE:ARM64 /CLRIMAGETYPE:IJW
1112|SAFE32BITPREFERRED is for programs|app.netmodule /DLL /CLRIMAGETYPE:SAFE32BITPREFERRED
1117|does not have the form file[,[name][,PRIVATE]]|app.netmodule /ASSEMBLYRESOURCE:bad.def,name,PUBLIC
1118|bad.def:2: error|app.netmodule /DEF:bad.def
1119|f and g both have the ordinal 3|app.netmodule code.obj /EXPORT:f,@3 /EXPORT:g,@3
1149|two outputs have this name|app.netmodule /MAP:app.exe
1189|more than 65535 exports|app.netmodule code.obj @exports.rsp
1248|larger than 2 GB|app.netmodule huge.obj
1248|too many sections|app.netmodule sections.obj
1249|too high for a 32-bit image|app.netmodule /BASE:0x100000000
1276|does not have the form symbol,power|app.netmodule code.obj /ALIGNCOMM:f,14
1287|Main(int) cannot be the entry point|misfit.netmodule
1295|with /DYNAMICBASE|app.netmodule /FIXED /DYNAMICBASE
1295|for an IL-only DLL|app.netmodule /FIXED /DLL
1312|and this is an assembly|app.netmodule /ASSEMBLYMODULE:lib.dll
2005|f is exported as both|app.netmodule code.obj /EXPORT:f /EXPORT:f=g
2005|the assembly lib is already among the inputs, as lib.dll|app.netmodule lib.dll copy.dll
2020|unresolved method Absent::F()|declared.netmodule /DLL
2017|/LARGEADDRESSAWARE:NO|app.netmodule short.obj
2026|handlers.obj: error|app.netmodule handlers.obj /SAFESEH
EOF
links app.netmodule short.obj /LARGEADDRESSAWARE:NO
warns 4068 app.netmodule /CLRIMAGETYPE:IJW
warns 4042 app.netmodule app.netmodule
warns 4075 app.netmodule /DLL /CLRTHREADATTRIBUTE:STA

# The type of the object's one relocation becomes IMAGE_REL_AMD64_PAIR.
offset=$(LC_ALL=C grep -obUaP '\x00{4}[\x01-\x0F]\x00{3}\x02\x00\.text' short.obj | cut -d : -f 1)
printf '\17' | dd of=short.obj bs=1 seek=$((offset + 8)) conv=notrunc status=none
refuses 1190 app.netmodule short.obj
expect_text stderr 'in section .data has the type 0xf, which is not supported'

# The one TypeRef without a namespace loses its scope, as C++ writes a type that is only declared.
il opaque.netmodule <<<'.assembly extern other { } .class public C { .field public class [other]Opaque x }'
offset=$(LC_ALL=C grep -obUaP '\x00{4}\x06\x00[\x10-\x7F]\x00{3}' opaque.netmodule | cut -d : -f 1)
printf '\0' | dd of=opaque.netmodule bs=1 seek=$((offset + 4)) conv=notrunc status=none
refuses 2033 /DLL opaque.netmodule
warns 4248 /DLL opaque.netmodule /CLRIMAGETYPE:PURE

cat "$here"/*.sh "$here"/../{limits,memory}/*.sh >all_tests
for number in $(grep -oE '^\| [0-9]{4}(, [0-9]{4})? ' "$CLRKIT_SOURCE/docs/diagnostics.md" | grep -oE '[0-9]{4}'); do
    grep -qE "(refuses |warns |LNK|^)$number\b" all_tests || echo "no test meets LNK$number"
done >untested
expect_equal "$(cat untested)" ""

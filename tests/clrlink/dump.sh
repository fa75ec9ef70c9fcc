# shellcheck shell=bash
# /DUMP shows images, objects and libraries.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

cs app.netmodule <<'EOF'
class App {
    static void Main() { try { Console.WriteLine("a\n\"b\""); } catch (FormatException) { } }
}
EOF
links /RELOCATABLE app.netmodule /DEFAULTLIB:user32
links app.obj /MACHINE:X64

for file in app.obj app.exe; do
    dump /IL $file
    expect_text dump 'App::Main()' 'ldstr "a\u000a\"b\""' 'call System.Console::WriteLine(string)' \
        System.FormatException
    expect_no_text dump TypeDef
    dump -metadata $file
    expect_text dump 'TypeDef (2)' 'Name="App"'
    expect_type $file SAFE
done
dump /HEADERS /IMPORTS app.exe
expect_text dump '0x8664 (x64)' PE32+ .text mscoree.dll _CorExeMain
dump /HEADERS /SYMBOLS /DIRECTIVES app.obj
expect_text dump .cormeta @feat.00 06000002 /DEFAULTLIB:user32

import_library user32.lib x86 USER32.dll MessageBeep@4
dump user32.lib
expect_text dump 'Import _MessageBeep@4 from USER32.dll as MessageBeep'

refuses 1107 /DUMP app.netmodule.cs app.exe
expect_text stdout 'File app.exe'
expect_status 2 clrlink /DUMP
expect_status 2 clrlink /DUMP /NOTHING app.exe

# Metadata that is refused half way, here for a table that the standard lacks, is not listed.
il later.dll <<<'.assembly later { }'
root=$(grep -obUa BSJB later.dll | cut -d: -f1)
first_stream=$((root + 20 + $(od -An -tu4 -j $((root + 12)) -N4 later.dll)))
tables=$((root + $(od -An -tu4 -j $first_stream -N4 later.dll)))
printf '\x80' | dd of=later.dll bs=1 seek=$((tables + 15)) conv=notrunc status=none
expect_status 1 clrlink /DUMP /METADATA later.dll
expect_text stderr 'table 0x3f, which ECMA-335 does not define'

il operands.netmodule <<'EOF'
.method static void F(int32[2...4, 5]) {
    ldc.i4.0 switch (one, two)
    one: ldc.r8 1.5 ldc.r4 0.25 ldnull calli void(float64, float32)
    two: ret
}
EOF
dump /IL operands.netmodule
expect_text dump 'F(int[,])' 'switch (IL_000e, IL_0022)' 'ldc.r8 1.5' 'ldc.r4 0.25' \
    'calli delegate*<double, float, void>'

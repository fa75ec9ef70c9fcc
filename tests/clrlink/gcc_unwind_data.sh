# shellcheck shell=bash
# GCC ties a COMDAT function's unwind data to it by name alone.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
need x86_64-w64-mingw32-gcc

cs app.netmodule <<<'class App { static void Main() { } }'
for name in one two; do
    x86_64-w64-mingw32-gcc -c -x assembler -o $name.obj - <<'EOF'
.section .text$shared,"x"
.linkonce discard
.globl shared
.seh_proc shared
shared: push %rbx
.seh_pushreg %rbx
.seh_endprologue
pop %rbx
ret
.seh_endproc
EOF
done
links app.netmodule one.obj two.obj /INCLUDE:shared
dump /HEADERS app.exe
grep -qE 'exceptions .*, 12 bytes' dump

# strip removes the symbol that says how the unwind data is selected.
x86_64-w64-mingw32-strip --strip-unneeded two.obj
links app.netmodule one.obj two.obj /INCLUDE:shared
dump /HEADERS app.exe
grep -qE 'exceptions .*, 12 bytes' dump

# The table is found in whichever section holds it.
links app.netmodule two.obj one.obj /INCLUDE:shared /MERGE:.pdata=.rdata
dump /HEADERS app.exe
grep -qE 'exceptions .*, 12 bytes' dump

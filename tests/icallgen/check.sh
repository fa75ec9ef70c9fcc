# shellcheck shell=bash
# --check reads ELF and COFF objects and archives, and speaks C#.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"
need clang llvm-ar

player 'ICALL void Jump(float a); ICALL void Walk(); ICALL int Score(); ICALL void Old(string[] names);'
cp Game.dll Before.dll
player 'ICALL void Jump(float a, bool b); ICALL void Wake(); ICALL long Score(); ICALL void Brand(int a);'

while read -r abi triple; do
    for names in --header=before.h --name=Game; do
        rm -f natives.c natives.a
        icallgen Before.dll --abi "$abi" "$names" --stubs natives.c >/dev/null
        clang --target="$triple" -ffreestanding -c natives.c -o natives.o
        llvm-ar rc natives.a natives.o
        for file in natives.o natives.a; do
            expect_status 0 icallgen Before.dll --abi "$abi" --check $file
            [[ ! -s stdout && ! -s stderr ]] || fail "a clean check is not silent"
            expect_status 1 icallgen Game.dll --abi "$abi" --check $file
            expect_text stderr 'Jump(float) is now Jump(float, bool)' 'Walk() is now Wake()' \
                "'void Game.Player::Brand(int)' is missing" \
                'Game.Player::Old(string[]) is implemented, but no longer declared'
            [[ $names == --name=* ]] || expect_text stderr "Score()' is implemented, but was compiled for another"
        done
    done
done <<'END'
x86-64 x86_64-linux-gnu
mipsel mips-linux-gnu
win32 i686-pc-windows-msvc
win64 x86_64-pc-windows-msvc
END

player 'ICALL static void A(); ICALL static void B();'
echo 'void internalCall_Game_Player_A(void) { }' | c -c -x c -o a.o -
echo 'void internalCall_Game_Player_B(void) { }' >b.c
c -shared -o b.so b.c
expect_status 0 icallgen Game.dll --check a.o --check b.so
cxx -c -x c++ -o b.o b.c
expect_status 1 icallgen Game.dll --check a.o --check b.o
expect_text stderr 'b.o: error ICG3003' 'C++ linkage'

icallgen Game.dll --name Old --header old.h --stubs old.c >/dev/null
c -c old.c
expect_status 0 icallgen Game.dll --name Old --header old.h --check old.o
expect_status 1 icallgen Game.dll --header new.h --check old.o
expect_text stderr 'old.o: error ICG3003' 'for another --name'

head -c 100 a.o >cut.o
: >empty.o
for file in cut.o empty.o b.c absent.o; do
    expect_status 1 icallgen Game.dll --check $file
    expect_text stderr "$file: error ICG1001"
done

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

# Intermediate code has no symbols of its own, but an archive's index has them.
echo 'void internalCall_Game_Player_A(void) { }' | cat - b.c >both.c
gcc -flto -c both.c -o gcc_lto.o
clang -flto -c both.c -o llvm_lto.o
for file in gcc_lto.o llvm_lto.o; do
    expect_status 1 icallgen Game.dll --check $file
    expect_text stderr 'no symbol table' 'check an archive of it'
done
llvm-ar rc lto.a llvm_lto.o
icallgen Game.dll --check lto.a

# With no index, the members are read; a thin archive does not hold them.
c -c both.c
llvm-ar rcS plain.a both.o
icallgen Game.dll --check plain.a
llvm-ar rcST thin.a both.o
expect_status 1 icallgen Game.dll --check thin.a
expect_text stderr 'run ranlib'

# More sections than an ELF header can count.
{ c -S -o - both.c && seq -f '.section .part%.0f' 66000; } | as -o many.o
icallgen Game.dll --check many.o

printf 'int internalCall_Game_%s;\n' Old_taking_Int32_array2 Odd_0Z >left.c
c -c left.c
expect_status 1 icallgen Game.dll --check both.o --check left.o
expect_text stderr 'Game::Old(int[,]) is implemented' 'internalCall_Game_Odd_0Z is implemented'

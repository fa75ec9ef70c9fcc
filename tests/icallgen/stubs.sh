# shellcheck shell=bash
# Stubs compile and throw; a second run appends only what is lacking, and alters nothing.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"

write_main
for header in --header=include/game.h --name=Game; do
    rm -rf natives.c include
    mkdir include
    player 'ICALL int Jump(float height);'
    icallgen Game.dll "$header" -o game.c --stubs natives.c
    cp natives.c first.c
    icallgen Game.dll "$header" -o game.c --stubs natives.c
    cmp natives.c first.c

    printf '// internalCall_Game_Player_Where(void) { } is only mentioned.\n/* no line end */' >>natives.c
    cp natives.c edited.c
    player 'public struct V { int x; } ICALL int Jump(float height); ICALL static V Where();'
    icallgen Game.dll "$header" -o game.c --stubs natives.c
    cmp -n "$(wc -c <edited.c)" natives.c edited.c
    compiles_everywhere natives.c
    cat game.c - >run.c <<'END'
int run(void) { Game_Player_nested_V v; Game_icalls.methods[1].invoker(Game_icalls.function_of_slot(1), 0, 0, &v); return 0; }
END
    c -o program main.c run.c natives.c
    expect_equal "$(./program)" 'not implemented: Game.Player.V Game.Player::Where()'
done

printf '\xef\xbb\xbf// Windows\r\n' >windows.c
icallgen Game.dll -o game.c --stubs windows.c
expect_equal "$(grep -vc $'\r$' windows.c)" 0
c -fsyntax-only windows.c

# With --check, what other files implement gets no stub.
echo 'int internalCall_Game_Player_Where(void) { return 0; }' | c -c -x c -o other.o -
icallgen Game.dll --check other.o --stubs rest.c
expect_text rest.c Player_Jump
expect_no_text rest.c Player_Where

# A use or a declaration is no definition, and a struct that the file has is not defined again.
player 'public struct V { int x; } ICALL static V Where();'
icallgen Game.dll -o game.c --stubs uses.c
cat >>uses.c <<'END'
void internalCall_Game_Player_Go_taking_Game_Player_nested_V(clr_thread *(thread), Game_Player_nested_V v);
void (*go)(clr_thread *, Game_Player_nested_V) = internalCall_Game_Player_Go_taking_Game_Player_nested_V;
END
player 'public struct V { int x; } ICALL static V Where(); ICALL static void Go(V v);'
icallgen Game.dll -o game.c --stubs uses.c
c -o program main.c game.c uses.c
expect_equal "$(grep -c '^struct Game_Player_nested_V' uses.c)" 1

# The header is included by its path from the stubs, even if its name is the end of another's.
mkdir -p source/deep
echo '// See my_game.h.' >source/deep/natives.c
icallgen Game.dll -o game.c --header include/game.h --stubs source/deep/natives.c
expect_text source/deep/natives.c '#include "../../include/game.h"'
c -fsyntax-only source/deep/natives.c

expect_status 1 icallgen Game.dll --header 'a"b.h' --stubs quoted.c
expect_text stderr 'C cannot include'
iconv -f UTF-8 -t UTF-16 windows.c >wide.c
expect_status 1 icallgen Game.dll --stubs wide.c
expect_text stderr 'save it as UTF-8'

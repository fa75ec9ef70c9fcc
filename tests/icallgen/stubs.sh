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

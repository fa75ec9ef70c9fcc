# shellcheck shell=bash
# Wherever icallgen runs out of memory, it says so and writes nothing.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"
source "$here/support/starve.sh"

player 'public struct V { float x; Mode m; } public enum Mode { Run }
    ICALL void Jump(V v); ICALL static int Sides(); ICALL void Absent();
    public struct W { string s; } ICALL static void Keep(W a, ref W b); virtual public void Run(V v) { }'
printf '%s\n' 'include "host.h"' 'type Game.Player.V = vec { x, m }' 'method Game.Player::Sides = sides' >bindings
echo Game.Player::Absent >port.txt
echo Game.Player::Run >calls.txt
c -c -x c -o none.o - <<<'int none;'

survives_starving icallgen Game.dll --bindings bindings --exclude port.txt -L "$CLRKIT_BUILD/share/clrkit" \
    --calls calls.txt --check none.o \
    -o out/game.c --header out/game.h --stubs out/natives.c --depfile out/game.d
survives_starving icallgen Game.dll --target mono --calls calls.txt -o out/game.c

# shellcheck shell=bash
# Wherever icallgen runs out of memory, it says so and writes nothing.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"
source "$here/support/starve.sh"

player 'public struct V { float x; Mode m; } public enum Mode { Run }
    ICALL void Jump(V v); ICALL static int Sides(); ICALL void Absent();'
printf '%s\n' 'include "host.h"' 'type Game.Player.V = vec { x, m }' 'method Game.Player::Sides = sides' >bindings
echo Game.Player::Absent >port.txt
c -c -x c -o none.o - <<<'int none;'

survives_starving icallgen Game.dll --bindings bindings --exclude port.txt --check none.o \
    -o out/game.c --header out/game.h --stubs out/natives.c --depfile out/game.d
survives_starving icallgen Game.dll --target mono -o out/game.c

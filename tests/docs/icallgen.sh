# shellcheck shell=bash
# The examples of icallgen's page and --help work.
source "$CLRKIT_SOURCE/tests/docs/support/page.sh"

# game JUMP-PARAMETERS [MORE]
game() {
    sed 's/ICALL/[MethodImpl(MethodImplOptions.InternalCall)] extern/g' <<END | compile Game.dll
namespace Game { class Player { ICALL void Jump($1); ICALL void Duck(); ICALL void Run(); } ${2:-} }
END
}

game 'float height' 'struct Vec3 { float X, Y, Z; }
    class Maths { ICALL static float Dot(Vec3 a, Vec3 b); }
    class Log { ICALL static void Write(string text); }
    namespace Editor { class Window { ICALL static void Open(); } }'

runs '--stubs natives.c'
is_output '#include "icalls.h"' <(sed -n '1,2p; /Jump(float height)/,/^}/p' natives.c)

block '# one overload' >port.txt
icallgen Game.dll --exclude port.txt --list --format json >list.json
expect_equal "$(grep -c '"excluded"' list.json)" 4

# "with thread" is for the engine, and "raw" for Mono.
mkdir engine
cat >engine/maths.h <<'END'
namespace engine { struct vec3 { float x, y, z; }; float dot(vec3, vec3); }
#ifdef CLR_ICALL_TYPES_1
void game_log(clr_thread *, clr_string *);
#endif
END
block 'type Game.Vec3' >engine.bindings
block 'raw Game.Maths' >mono.bindings
icallgen Game.dll --bindings engine.bindings -o engine.cpp
icallgen Game.dll --bindings mono.bindings --target mono -o mono.cpp
need g++
g++ -fsyntax-only engine.cpp mono.cpp
expect_text engine.cpp 'engine::dot' game_log
expect_text mono.cpp 'mono_dangerous_add_raw_internal_call(calls'

mv natives.o player.o
ar rc libnatives.a player.o
rm natives.c
cp Game.dll corlib.dll
runs_help icallgen

game 'float height, bool twice'
replays '$ icallgen Game.dll --check' 1

sed 's/float height/double height/' "$CLRKIT_SOURCE/tests/icallgen/support/Drift.cs" | compile Game.dll
expect_status 1 "$CLRKIT_BUILD/tests/icallgen/icallgen_check_table" Game.dll
is_output 'when this program was built' stderr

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
block 'direct Game.Log' >mono.bindings
icallgen Game.dll --bindings engine.bindings -o engine.cpp
icallgen Game.dll --bindings mono.bindings --target mono -o mono.cpp
need g++
g++ -fsyntax-only engine.cpp mono.cpp
expect_text engine.cpp 'engine::dot' game_log
expect_text mono.cpp 'mono_dangerous_add_raw_internal_call(calls'

block 'script_glue.cpp' >glue.bindings
printf 'struct vec { float X, Y, Z; };\nnamespace engine { static double Dot(vec, const vec &) { return 0; } }\n' >script_glue.cpp
echo 'type Game.Vec3 = vec' >>glue.bindings
icallgen Game.dll --bindings glue.bindings -o glue.cpp
expect_status 1 g++ -fsyntax-only glue.cpp
is_output 'static assertion failed' stderr

icallgen Game.dll --target mono -o mono.c
expect_text mono.c '{"Game.Vec3::X", "float as field 1"' '%.100s: %.250s was %.250s when this program was built, and is now'
block 'as field 1' >/dev/null # icallgen/mono_drift runs a host that says this.

mkdir calls
(
    cd calls
    compile Game.dll <<<'namespace Game { class Rules { static int Score(int a, float b) { return a; } } class Enemy { } }'
    block 'Game.Enemy.*' >calls.txt
    icallgen Game.dll --calls calls.txt --header game.h -o game.c
    {
        echo 'int score(clr_thread *thread, clr_assembly *assembly) { clr_error error; clr_status status = CLR_OK; int points = 0;'
        block 'Game_calls calls'
        echo 'return status == CLR_OK ? points : -1; }'
    } >score.c
    gcc -fsyntax-only -Wall -Werror -include game.h "-I$CLRKIT_SOURCE"/{engine,lib/base,lib/types}/include score.c game.c
)
echo 'Game.Player::.ctor' >calls.txt

mv natives.o player.o
ar rc libnatives.a player.o
rm natives.c
cp Game.dll corlib.dll
runs_help icallgen

game 'float height, bool twice'
replays '$ icallgen Game.dll --check' 1

sed 's/float height/double height/' "$CLRKIT_SOURCE/tests/icallgen/support/Drift.cs" | compile Game.dll
expect_status 1 "$CLRKIT_BUILD/tests/icallgen/icallgen_check_table" Game.dll
is_output "internal call 'void" stderr

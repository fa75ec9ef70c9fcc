# shellcheck shell=bash
# The host's own types and functions are used, and checked.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"
need clang

assembly Game.dll <<'END'
namespace Game {
    public struct Vec3 { public float X, Y, Z; }
    public class Maths { ICALL static float Dot(Vec3 a, ref Vec3 b, bool twice); ICALL static Vec3 Up(); }
}
END
cat >game.bindings <<'END'
include "host.h"
type Game.Vec3 = engine::vec3 { x, y, z }  # The host's names for the fields.
method Game.Maths::Dot = engine::dot
method Game.Maths::Up() = engine::up with thread
END
# host VEC3-MEMBERS DOT-RESULT
host() {
    cat >host.h <<END
#pragma once
namespace engine {
struct vec3 { $1 };
inline $2 dot(vec3 a, const vec3 *b, bool twice) { return (twice ? 2 : 1) * (a.x * b->x + a.z * b->z); }
inline int dot(int overload) { return overload; }
inline vec3 up(clr_thread *) { return vec3(); }
}
END
}
cat >run.cpp <<'END'
#include "game.h"
extern "C" int run()
{
    engine::vec3 v = {1, 2, 3};
    auto dot = (float (*)(clr_thread *, engine::vec3, engine::vec3 *, uint8_t))Game_icalls.function_of_slot(0);
    return dot(nullptr, v, &v, 1) != 20;
}
END
icallgen Game.dll --bindings game.bindings --header game.h -o game.cpp
host 'float x, y, z;' float
write_main
c -c main.c
cxx -o program main.o game.cpp run.cpp
./program
clang -std=c++17 "${strict[@]}" -fsyntax-only game.cpp
expect_status 1 gcc -fsyntax-only -x c game.cpp
expect_text stderr 'must be compiled as C++'

while IFS='|' read -r members result message; do
    host "$members" "$result"
    expect_status 1 g++ -fsyntax-only game.cpp
    expect_text stderr "$message"
    expect_equal "$(grep -c error: stderr)" 1
done <<'END'
float x, y, z, w;|float|takes 12 bytes
float x, z, y;|float|Game.Vec3::Y is at offset 4
float x; int y; float z;|float|Game.Vec3::Y is floating-point
float x, y, z; ~vec3() { }|float|trivially copyable
float x, y, z;|double|its result must be float
END

printf 'include "host.h"\r\ntype Game.Vec3 = vec3\r\nmethod Game.Maths::Up = up\r\n' >c.bindings
icallgen Game.dll --bindings c.bindings -o game.c
echo 'typedef struct { float X, Y, Z; } vec3; vec3 up(void);' >host.h
compiles_everywhere game.c
echo 'typedef struct { float X, Y, Z; } vec3; vec3 up(int);' >host.h
expect_status 1 c -fsyntax-only game.c
expect_text stderr 'up does not have the signature of Game.Vec3 Game.Maths::Up()'

while IFS='|' read -r line message; do
    echo "$line" >bad.bindings
    expect_status 1 icallgen Game.dll --bindings bad.bindings
    expect_text stderr 'bad.bindings:1: error ICG1005' "$message"
done <<'END'
type Game.Vec4 = vec3|did you mean 'Game.Vec3'
type Game.Vec3 = vec3 { x, y }|has 3 fields
type Game.Vec3 = int; evil|the name of a C or C++ type
method Game.Maths::Dit = dot|did you mean 'Game.Maths::Dot'
method Game.Maths::Dot = dot()|the name of a C or C++ function
include host.h|a header's name
raw Game.Maths::Dot|--target mono
bind it|starts with include
type Game.Vec3|of the form
type Game.Vec3 = vec3 { x, y, z|ends with '}'
type Game.Vec3 = vec3 { x, y, z() }|the name of a member
method Game.Maths::Dot|of the form
method Game.Maths::Dot = dot without|'with thread'
END

printf '%s\n' 'type Game.Vec3 = a' 'type Game.Vec3 = b' 'method Game.Maths::Up = up' 'method Game.Maths::* = all' \
    'method Game.Maths::Dot = dot with thread' >bad.bindings
expect_status 1 icallgen Game.dll --bindings bad.bindings --target mono
expect_text stderr ':2: error ICG1005: Game.Vec3 is already bound to a' ':4: error ICG1005' 'already bound to up' \
    ':5: error ICG1005' 'passes no thread'

# A method can be bound with no type, and a header named as on Windows.
player 'ICALL static int Sides();'
mkdir sub
echo 'int sides(void);' >sub/dice.h
printf '%s\n' 'include "sub\dice.h"' 'method Game.Player::Sides = sides' >c.bindings
icallgen Game.dll --bindings c.bindings -o game.c
c -fsyntax-only game.c

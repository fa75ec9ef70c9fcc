# shellcheck shell=bash
# References, exclusions and bindings reach icallgen, and a change to any of them is followed.
source "$CLRKIT_SOURCE/tests/cmake/support/package.sh"
install_and_move

for generator in Ninja 'Unix Makefiles'; do
    rm -rf source 'my build'
    game_project 'enable_language(CXX)' 'find_package(ClrKit 0.1 REQUIRED COMPONENTS icallgen)' \
        'clrkit_add_csharp(Maths SOURCES "my maths.cs" OUTPUT libs/Maths.dll)' \
        'clrkit_add_csharp(Game SOURCES Game.cs Body.cs REFERENCES Maths DEFINES FAST WARNINGS_AS_ERRORS)' \
        'add_executable(game natives.c main.c)' \
        'clrkit_add_internal_calls(game ASSEMBLY Game EXCLUDE port.txt BINDINGS game.bindings)'
    echo 'public struct Vec { public float x, y; }' >'source/my maths.cs'
    cat >source/Body.cs <<'END'
using System.Runtime.CompilerServices;
class Body {
#if FAST
    [MethodImpl(MethodImplOptions.InternalCall)] static extern float Length(Vec v);
#endif
    [MethodImpl(MethodImplOptions.InternalCall)] static extern void Absent();
}
END
    printf '#pragma once\ntypedef struct { float x, y; } vec;\nstatic inline float length(vec v) { return v.x; }\n' \
        >source/vec.h
    printf 'include "vec.h"\ntype Vec = vec\nmethod Body::Length = length\n' >source/game.bindings
    echo Body::Absent >source/port.txt
    configure source 'my build' -G "$generator"
    builds 'my build'

    : >source/port.txt
    breaks 'my build' internalCall_Body_Absent
    echo Body::Absent >source/port.txt
    builds 'my build'
    echo 'public struct Vec { public float y, x; }' >'source/my maths.cs'
    breaks 'my build' 'Vec::y is at offset 0'
done

game_project 'find_package(ClrKit REQUIRED)' 'clrkit_add_csharp(Game Game.cs)'
expect_status 1 cmake -S source -B wrong "-DCMAKE_PREFIX_PATH=$prefix"
expect_text stderr 'unknown arguments: Game.cs'

need_dotnet
game_project 'find_package(ClrKit REQUIRED)' 'clrkit_add_csharp(Game SOURCES Game.cs)' \
    'add_executable(game natives.c main.c)' 'clrkit_add_internal_calls(game ASSEMBLY Game)'
compilers=("$dotnet_root"/sdk/*/Roslyn/bincore/csc.dll)
configure source roslyn -G Ninja "-DCLRKIT_CSHARP_COMPILER=${compilers[-1]}"
builds roslyn
expect_text roslyn/Game.dll System.Runtime

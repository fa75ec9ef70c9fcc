# shellcheck shell=bash
# What the tests of the CMake package share.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"
need ninja make
PATH=${PATH#"$CLRKIT_BUILD/bin:"} # The package has to find its own programs.

# Installs clrkit, and then moves it to $prefix.
install_and_move() {
    cmake --install "$CLRKIT_BUILD" --prefix "$PWD/installed" >install.log
    prefix="$PWD/moved prefix"
    mv installed "$prefix"
}

# configure SOURCE BUILD [OPTION]...
configure() {
    expect_status 0 cmake -S "$1" -B "$2" "-DCMAKE_PREFIX_PATH=${prefix:-}" "${@:3}"
}

# builds BUILD [OPTION]...
builds() {
    expect_status 0 cmake --build "$@"
}

# breaks BUILD TEXT...: the build fails and says each text, and does so again when it is repeated.
breaks() {
    for _ in 1 2; do
        ! cmake --build "$1" >log 2>&1 || fail "$1 was built: $(cat log)"
        expect_text log "${@:2}"
    done
}

# game_project LINE...: writes a project into ./source, with Game.cs, natives.c and main.c.
game_project() {
    mkdir -p source
    printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(Game C)' "$@" >source/CMakeLists.txt
    cat >source/Game.cs <<'END'
using System.Runtime.CompilerServices;
class Player {
    [MethodImpl(MethodImplOptions.InternalCall)] static extern void Jump(System.IntPtr a, ref System.Guid b);
}
END
    cat >source/natives.c <<'END'
#include "Game_icalls.h"
void internalCall_Player_Jump_taking_IntPtr_and_System_Guid_ref(clr_thread *t, intptr_t a, System_Guid *b) { }
END
    echo 'int main(void) { return 0; }' >source/main.c
}

# Gives source/Game.cs an internal call that nothing implements.
declare_another_call() {
    sed -i '$s/}/[MethodImpl(MethodImplOptions.InternalCall)] static extern void Forgotten(); }/' source/Game.cs
}

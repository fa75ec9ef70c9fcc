# shellcheck shell=bash
# What the tests of the CMake package share.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"
need ninja make git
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

# configure_for_mips SOURCE BUILD: a cross build that needs nothing but Clang.
configure_for_mips() {
    configure "$1" "$2" -G Ninja -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=mips \
        -DCMAKE_C_COMPILER=clang -DCMAKE_C_COMPILER_TARGET=mipsel-linux-gnu -DCMAKE_C_FLAGS=-ffreestanding \
        -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY
}

# builds BUILD [OPTION]...
builds() {
    expect_status 0 cmake --build "$@"
}

# [target=NAME] breaks BUILD TEXT...: the build fails and says each text, and does so again.
breaks() {
    for _ in 1 2; do
        ! cmake --build "$1" --target "${target:-all}" >log 2>&1 || fail "$1 was built: $(cat log)"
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

# Skips the test unless every product is built, and the examples have their tools.
need_everything() {
    [[ -e $CLRKIT_BUILD/bin/clrrun && -e $CLRKIT_BUILD/bin/clrlink ]] || skip "a product is not built"
    need clang ilasm
    need_libmono
}

# examples_project SOURCE EXAMPLES [LINE]...: writes a project of the lines and of every CMake example.
examples_project() {
    local example
    cp -r "$2" "$1"
    printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(Examples C)' "${@:3}" >"$1/CMakeLists.txt"
    for example in "$1"/*/CMakeLists.txt; do
        echo "add_subdirectory($(basename "$(dirname "$example")"))"
    done >>"$1/CMakeLists.txt"
}

# examples_run BUILD BIN: each example in the build folder works, with the programs in BIN.
examples_run() {
    expect_equal "$(echo | "$1/game_host/game" "$1/game_host/Rules.dll")" 'frame 1: walking, at 1'
    expect_equal "$("$1/mono_host/host" "$1/mono_host/Game.exe")" 'height: 80'
    expect_equal "$("$1/list_methods/list_methods" "$1/game_host/Rules.dll" Rules | head -n 1)" 'Rules::Update(float)'
    expect_equal "$("$2/clrrun" "$1/squares/Squares.exe" | tail -n 1)" '5 squared is 25'
    expect_equal "$("$2/clrrun" "$1/mixed/Mixed.exe" | tail -n 1)" 'The shared total is 1213'
}

# fetch_content: commits clrkit's sources to ./repository, and prints the manual's lines that fetch it.
fetch_content() {
    mkdir repository
    cp -r "$CLRKIT_SOURCE"/{CMakeLists.txt,clrlink,cmake,corlib,engine,icallgen,lib,manifest} repository
    git -C repository init -q -b main
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@example.invalid commit -q -m Sources
    sed -n "/^include(FetchContent)/,/^\`/ { s|<url>|\"file://$PWD/repository\"|; s/<commit>/main/; /^\`/!p }" \
        "$CLRKIT_SOURCE/docs/cmake.md"
}

# completes PROGRAM WORD: prints what the first argument may become.
completes() {
    COMP_CWORD=1 _clrkit_complete "$prefix/bin/$1" "$2"
    echo "${COMPREPLY[*]}"
}

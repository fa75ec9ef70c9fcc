# shellcheck shell=bash
# A cross build runs the build machine's icallgen, for the target's ABI.
source "$CLRKIT_SOURCE/tests/cmake/support/package.sh"
need clang llvm-ar
install_and_move

game_project 'find_package(ClrKit REQUIRED)' 'clrkit_add_csharp(Game SOURCES Game.cs)' \
    'add_library(natives STATIC natives.c)' 'clrkit_add_internal_calls(natives ASSEMBLY Game)'
configure_for_mips source mips
builds mips
expect_text mips/natives.icalls/Game_icalls.h '--abi mipsel'
declare_another_call
breaks mips Player::Forgotten

need x86_64-w64-mingw32-gcc
game_project 'find_package(ClrKit REQUIRED)' 'clrkit_add_csharp(Game SOURCES Game.cs)' \
    'add_library(natives SHARED natives.c)' 'clrkit_add_internal_calls(natives ASSEMBLY Game)'
configure source windows -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc
builds windows
expect_text windows/natives.icalls/Game_icalls.h '--abi win64'
declare_another_call
breaks windows internalCall_Player_Forgotten

# shellcheck shell=bash
# A cross build that fetches clrkit needs only a C compiler: it builds the icallgen that it runs.
source "$CLRKIT_SOURCE/tests/cmake/support/package.sh"
need clang llvm-ar

game_project "$(fetch_content)" 'find_package(ClrKit REQUIRED)' 'clrkit_add_csharp(Game SOURCES Game.cs)' \
    'add_library(natives STATIC natives.c)' 'clrkit_add_internal_calls(natives ASSEMBLY Game)'

export PKG_CONFIG_LIBDIR=$PWD/nothing # No library is installed, as far as the build can tell.
configure source native -G Ninja "-DCMAKE_FIND_ROOT_PATH=$PWD/nothing" -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY
expect_text stdout 'CLRKIT_BUILD_LINKER is off' 'CLRKIT_BUILD_ENGINE is off' libutf8proc

configure_for_mips source mips
builds mips
expect_text mips/natives.icalls/Game_icalls.h '--abi mipsel'
declare_another_call
breaks mips Player::Forgotten

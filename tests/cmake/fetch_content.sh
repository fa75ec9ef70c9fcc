# shellcheck shell=bash
# FetchContent from a git URL needs only a C compiler, in a cross build too; gnulib's getopt works.
source "$CLRKIT_SOURCE/tests/cmake/support/package.sh"
need git

mkdir repository
cp -r "$CLRKIT_SOURCE"/{CMakeLists.txt,cmake,icallgen,lib} repository
git -C repository init -q -b main
git -C repository add .
git -C repository -c user.name=test -c user.email=test@example.invalid commit -q -m Sources

game_project 'include(FetchContent)' \
    "FetchContent_Declare(ClrKit GIT_REPOSITORY \"file://$PWD/repository\" GIT_TAG main OVERRIDE_FIND_PACKAGE)" \
    'find_package(ClrKit REQUIRED)' 'clrkit_add_csharp(Game SOURCES Game.cs)' \
    'add_executable(game natives.c main.c)' 'clrkit_add_internal_calls(game ASSEMBLY Game)'

export PKG_CONFIG_LIBDIR=$PWD/nothing # No library is installed, as far as the build can tell.
gnulib=/usr/share/gnulib
[[ -d $gnulib ]] || gnulib=
configure source build -G Ninja "-DCLRKIT_GNULIB_DIR=$gnulib"
expect_text stdout 'CLRKIT_BUILD_LINKER is off' 'CLRKIT_BUILD_ENGINE is off'
builds build
build/game

[[ -n $gnulib ]] || skip "gnulib is not installed"
icallgen=build/_deps/clrkit-build/bin/icallgen
expect_text <(nm $icallgen) 'T rpl_getopt_long'
expect_status 2 $icallgen build/Game.dll --heder=x
expect_equal "$(wc -l <stderr)" 2

need x86_64-w64-mingw32-gcc
configure source windows -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc
builds windows
declare_another_call
breaks windows internalCall_Player_Forgotten
breaks build internalCall_Player_Forgotten

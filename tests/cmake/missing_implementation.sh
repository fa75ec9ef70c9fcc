# shellcheck shell=bash
# Every kind of target breaks on a missing implementation, even where a plain link would not.
source "$CLRKIT_SOURCE/tests/cmake/support/package.sh"
install_and_move

# lto_object holds the compiler's own format, which only the link of lto_user can check.
declare -ra targets=(program shared static object_Game_check lto_user)
for generator in Ninja 'Unix Makefiles'; do
    rm -rf source build
    game_project 'find_package(ClrKit REQUIRED)' 'clrkit_add_csharp(Game SOURCES Game.cs)' \
        'add_compile_options(-ffunction-sections -fdata-sections)' 'add_link_options(-Wl,--gc-sections)' \
        'add_executable(program natives.c main.c)' 'add_library(shared SHARED natives.c)' \
        'add_library(static STATIC natives.c)' 'add_library(object OBJECT natives.c)' \
        'set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE ON)' 'add_library(lto_object OBJECT natives.c)' \
        'add_executable(lto_user main.c)' 'target_link_libraries(lto_user lto_object)' \
        'foreach(target program shared static object lto_object)' \
        '    clrkit_add_internal_calls(${target} ASSEMBLY Game)' 'endforeach()'
    configure source build -G "$generator" -DCMAKE_BUILD_TYPE=Release
    builds build
    builds build
    expect_no_text stdout Generating Building Linking
    declare_another_call
    for target in "${targets[@]}"; do
        breaks build internalCall_Player_Forgotten
    done
done

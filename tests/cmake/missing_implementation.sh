# shellcheck shell=bash
# Every kind of target breaks on a missing implementation, even where a plain link would not.
source "$CLRKIT_SOURCE/tests/cmake/support/package.sh"
install_and_move

for generator in Ninja 'Unix Makefiles'; do
    while read -r target; do
        rm -rf source build
        game_project 'find_package(ClrKit REQUIRED)' 'clrkit_add_csharp(Game SOURCES Game.cs)' \
            'add_compile_options(-ffunction-sections -fdata-sections)' 'add_link_options(-Wl,--gc-sections)' \
            "$target" 'clrkit_add_internal_calls(natives ASSEMBLY Game)'
        configure source build -G "$generator"
        builds build
        builds build
        expect_no_text stdout Generating Building Linking
        declare_another_call
        breaks build internalCall_Player_Forgotten
    done <<'END'
add_executable(natives natives.c main.c)
add_library(natives SHARED natives.c)
add_library(natives STATIC natives.c)
add_library(natives OBJECT natives.c)
END
done

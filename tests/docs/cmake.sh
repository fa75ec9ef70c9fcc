# shellcheck shell=bash
# The page's projects build, and its synopses have the keywords that the functions take.
source "$CLRKIT_SOURCE/tests/docs/support/page.sh"

for name in add_csharp link add_internal_calls add_audit add_native_image; do
    # The capitals that follow the "(" stand for the first argument.
    block "clrkit_$name($([[ $name == add_[ain]* ]] && echo TARGET || echo NAME) " |
        sed -E 's/\([A-Z]+//; s/ [A-Z]+(\|[A-Z]+)+//g' | grep -oE '\b[A-Z_]{2,}\b' | sort >shown
    sed -n "/^function(clrkit_$name /,/_clrkit_reject/p" "$CLRKIT_SOURCE"/cmake/functions/*.cmake |
        grep -oE '"[A-Z_;]+"' | grep -oE '[A-Z_]+' | sort | diff shown -
done

need_programs clrrun
need mcs make
cp "$CLRKIT_SOURCE"/examples/game_host/{GameApi.cs,Rules.cs,calls.txt,game.c} .
cmake_project "$(block 'find_package(ClrKit')"
expect_status 2 build/game

ln -s prefix/share/doc/clrkit/examples .
PATH=$PWD/prefix/bin:${PATH#"$CLRKIT_BUILD/bin:"}
runs 'cmake --build'
expect_text stdout 'frame 1: walking, at 1'

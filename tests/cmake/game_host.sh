# shellcheck shell=bash
# From an installed prefix, the game example reloads a changed script and survives a broken one.
source "$CLRKIT_SOURCE/tests/cmake/support/package.sh"
need_engine
install_and_move

cp -r "$CLRKIT_SOURCE/examples/game_host" source
cat >>source/CMakeLists.txt <<'END'
clrkit_add_csharp(Apart SOURCES Apart.cs REFERENCES GameApi OUTPUT apart/Apart.dll)
add_executable(static_game game.c)
target_link_libraries(static_game PRIVATE ClrKit::engine_static)
clrkit_add_internal_calls(static_game ASSEMBLY GameApi)
clrkit_add_internal_calls(static_game ASSEMBLY Rules CALLS calls.txt)
clrkit_add_native_image(static_game ASSEMBLY Apart NAME apart_image)
END
echo 'public static class Apart { public static void Hail() => Game.World.Say(null); }' >source/Apart.cs
configure source build -G Ninja
builds build
expect_text build/static_game.apart_image.c Hail # It is left out if GameApi.dll is not found.

coproc game { build/game build/Rules.dll; }
# frame TEXT: the next frame's first line holds the text.
frame() {
    local line
    echo >&"${game[1]}"
    read -r -t 60 line <&"${game[0]}"
    [[ $line == *"$1"* ]] || fail "got '$line', expected '$1'"
}
frame 'frame 1: walking, at 1'
frame 'frame 2: walking, at 2'
sed -i 's/walking/running/; s/4 \*/40 */' source/Rules.cs
builds build
frame 'frame 1: running, at 12'
echo 'not an assembly' >build/Rules.dll
frame 'not loaded: build/Rules.dll'
read -r -t 60 line <&"${game[0]}"
expect_equal "$line" 'frame 2: running, at 22'
input=${game[1]}
exec {input}>&-
wait

library=$(find "$prefix" -name libclrkit-engine.a)
nm -g --defined-only -j "$library" >names
nm -D --defined-only -j "${library%.a}.so" >>names
expect_text names clr_domain_create
expect_equal "$(grep -v '^clr_\|^$\|:$' names || true)" ""

# shellcheck shell=bash
# List arguments take generator expressions, with one configuration and with several.
source "$CLRKIT_SOURCE/tests/cmake/support/package.sh"
need mono
install_and_move

# shellcheck disable=SC2016 # These are CMake's expressions.
game_project 'find_package(ClrKit REQUIRED)' 'set(debug $<CONFIG:Debug>)' \
    'clrkit_add_csharp(Tools SOURCES "my, tools.cs")' \
    'clrkit_add_csharp(Show TYPE EXE SOURCES Show.cs $<IF:${debug},Debug.cs,Release.cs> "$<${debug}:One.cs;Two.cs>"
        DEFINES ALWAYS $<${debug}:DEBUG;TRACE> $<$<NOT:${debug}>:OFF> $<TARGET_PROPERTY:game,COMPILE_DEFINITIONS>
        REFERENCES $<${debug}:Tools> RESOURCES $<${debug}:notes.txt> OPTIONS $<${debug}:-checked+;-debug>)' \
    'clrkit_add_csharp(Game SOURCES Game.cs)' \
    'add_executable(game natives.c main.c)' 'target_compile_definitions(game PRIVATE FAST SMALL)' \
    'clrkit_add_internal_calls(game ASSEMBLY Game REFERENCES $<${debug}:Tools> SEARCH $<${debug}:libs>
        EXCLUDE $<IF:${debug},debug.txt,release.txt> BINDINGS $<${debug}:sub/game.bindings> LANGUAGE C)'
declare_another_call
mkdir source/sub
printf '%s\n' 'include "host.h"' 'method Player::Forgotten = forgotten' >source/sub/game.bindings
echo 'static inline void forgotten(void) { }' >source/sub/host.h
echo Player::Forgotten >source/release.txt
touch source/{debug.txt,notes.txt}
echo 'public class Tools { public static string Name = "tools"; }' >'source/my, tools.cs'
echo 'class One { }' >source/One.cs
echo 'class Two : One { }' >source/Two.cs
echo 'class Part : Two { public static string Name = Tools.Name; }' >source/Debug.cs
echo 'class Part { public static string Name = "plain"; }' >source/Release.cs
cat >source/Show.cs <<'END'
class Show { static void Main() {
    System.Console.Write(Part.Name + " " + typeof(Show).Assembly.GetManifestResourceNames().Length);
#if ALWAYS && FAST && SMALL && DEBUG && TRACE && !OFF
    System.Console.WriteLine(" debug");
#elif ALWAYS && FAST && SMALL && !DEBUG && !TRACE && OFF
    System.Console.WriteLine(" release");
#endif
} }
END
declare -rA shown=([Debug]='tools 1 debug' [Release]='plain 0 release')

configure source debug -G 'Unix Makefiles' -DCMAKE_BUILD_TYPE=Debug
configure source release -G Ninja -DCMAKE_BUILD_TYPE=Release
configure source both -G 'Ninja Multi-Config'
for config in Debug Release; do
    builds "${config,}"
    expect_equal "$(mono "${config,}/Show.exe")" "${shown[$config]}"
done
for config in Debug Release Debug; do
    builds both --config $config
    expect_equal "$(mono both/Show.exe)" "${shown[$config]}"
done

# An expression in OUTPUT keeps the configurations apart.
# shellcheck disable=SC2016
game_project 'find_package(ClrKit REQUIRED)' \
    'clrkit_add_csharp(Game SOURCES Game.cs OUTPUT $<CONFIG>/Game.dll DEFINES $<$<CONFIG:Debug>:DEBUG>)' \
    'add_executable(game natives.c main.c)' 'clrkit_add_internal_calls(game ASSEMBLY Game)'
for config in Debug Release; do
    builds both --config $config
    [[ -f both/$config/Game.dll ]] || fail "$config has no Game.dll"
done

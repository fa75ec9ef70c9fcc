# shellcheck shell=bash
# The examples of clrverify's page and --help work.
source "$CLRKIT_SOURCE/tests/docs/support/page.sh"

mkdir libs
compile libs/Physics.dll <<<'public class Physics { }'
compile Game.exe <<<'class Game { static void Main() { } }'
[[ -f $CLRKIT_BUILD/share/clrkit/corlib.dll ]] || ln -s /usr/lib/mono/4.5/mscorlib.dll .
runs_help clrverify

assemble Game.exe <<<'.assembly Game { } .class public Game.Player extends [mscorlib]System.Object {
    .method public static string Name() { ldc.i4.0 ret } }'
replays '$ clrverify' 1

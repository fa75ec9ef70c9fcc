# shellcheck shell=bash
# Wherever clrverify runs out of memory, it says so and blames no input.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
source "$here/support/starve.sh"

cs lib.dll <<<'public class Lib { public class Inner { public static int Zero(int a) { return 0; } } }'
cs app.exe -r:lib.dll <<<'class App { static int Main() { return Lib.Inner.Zero(1); } }'

survives_starving clrverify app.exe -L "$LIB"

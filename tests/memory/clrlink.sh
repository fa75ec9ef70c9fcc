# shellcheck shell=bash
# Wherever clrlink runs out of memory, it says so and writes nothing.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
source "$here/support/starve.sh"

cs lib.dll <<<'public class Lib { public class Inner { public static int Zero(int a) { return 0; } } }'
cs app.netmodule -r:lib.dll <<<'class App { static int Main() { return Lib.Inner.Zero(1); } }'

survives_starving clrlink app.netmodule lib.dll /CLRIMAGETYPE:SAFE /WX /OUT:out/one.exe

# shellcheck shell=bash
# Wherever clrlink runs out of memory, it says so and writes nothing.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
source "$here/support/starve.sh"

cs lib.dll <<<'public class Lib { public class Inner { public static int Zero(int a) { return 0; } } }'
cs app.netmodule -r:lib.dll <<<'class App { static int Main() { return Lib.Inner.Zero(1); } }'

survives_starving clrlink app.netmodule lib.dll /CLRIMAGETYPE:SAFE /WX /OUT:out/one.exe

cs lines.dll -debug <<<'class Helper { static object Find(string name) { int unused = 0; return Type.GetType(name); } }'
cs other.dll <<<'class Helper { }'
survives_starving clrlink other.dll lines.dll /DEBUG:EMBEDDED /IGNORE:4227 /CLRIMAGETYPE:PURE /MANIFEST:NO /OUT:out/one.dll

# shellcheck shell=bash
# SAFE is proved: the verifier checks the output, against /REFERENCE and /LIBPATH.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

cs app.netmodule -debug <<<'class App { static void Main() { Console.WriteLine("ran"); } }'
il forger.netmodule <<'EOF'
.class public Forger extends [mscorlib]System.Object {
    .method public static string Cast(object) { ldarg.0 ret }
}
EOF
links /RELOCATABLE forger.netmodule
expect_type forger.obj SAFE

refuses 1309 app.netmodule forger.obj /CLRIMAGETYPE:SAFE
expect_text stderr 'forger.obj: error' 'Forger::Cast(object)' IL_0001
[[ ! -e app.exe ]] || fail "an unverifiable SAFE image was written"

warns 4302 app.netmodule forger.obj /VERBOSE
expect_text stderr 'forger.obj: warning' 'Forger::Cast(object)'
expect_equal "$(grep -c LNK4099 stderr) $(grep -c '^Input forger.obj' stdout)" '1 1'
expect_text stdout 'Image type PURE, set by forger.obj'
prints app.exe ran
mkdir fallen
mv app.exe app.exe.manifest fallen
refuses 1218 app.netmodule forger.obj /WX /IGNORE:4099
links app.netmodule forger.obj /CLRIMAGETYPE:PURE /IGNORE:4099
cmp app.exe fallen/app.exe
cmp app.exe.manifest fallen/app.exe.manifest

# A reference that is missing, or is not SAFE, is a warning and leaves the type alone.
mkdir libraries
cs libraries/Physics.dll <<<'public class Body { public static int Mass() => 1; }'
cs game.netmodule -r:libraries/Physics.dll <<<'class Game { static int Main() => Body.Mass(); }'
warns 4303 game.netmodule /CLRIMAGETYPE:SAFE
expect_text stderr Physics /REFERENCE
expect_type game.exe SAFE
links game.netmodule /REFERENCE:libraries/Physics.dll
links game.netmodule /LIBPATH:LIBRARIES
warns 4303 game.netmodule /LIBPATH:libraries /REFERENCE:Absent.dll
refuses 1107 game.netmodule /REFERENCE:game.netmodule.cs

cs libraries/Physics.dll -unsafe <<<'public unsafe class Body { public static int Mass() => *(int*)0; }'
warns 4304 game.netmodule /LIBPATH:libraries /CLRIMAGETYPE:SAFE
expect_text stderr 'Body::Mass()' Physics.dll
expect_type game.exe SAFE
il libraries/Physics.dll <<'EOF'
.assembly Physics { }
.class public Body extends [mscorlib]System.Object { .method public static int32 Mass() { ldnull ret } }
EOF
warns 4304 game.netmodule /LIBPATH:libraries

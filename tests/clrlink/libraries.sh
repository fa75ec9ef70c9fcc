# shellcheck shell=bash
# Static libraries give the members that are needed, from wherever link.exe would look.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
need llvm-lib llvm-ar

cs maths.netmodule <<'EOF'
class Maths {
    [MethodImpl(MethodImplOptions.ForwardRef)] static extern int seven();
    internal static int Answer() => 6 * seven();
}
EOF
cs app.netmodule -addmodule:maths.netmodule <<<'class App { static void Main() { Console.WriteLine(Maths.Answer()); } }'
il seven.netmodule <<<'.method assembly static int32 seven() { ldc.i4.7 ret }'
il unused.netmodule <<<'.method assembly static void unwanted() { ret }'
native code.obj x64 <<<'int twice(int n) { return 2 * n; }'
for name in maths seven unused; do
    links /RELOCATABLE /MACHINE:X64 $name.netmodule
done
mkdir 'my libs'
llvm-lib '/OUT:my libs/Maths.lib' seven.obj unused.obj code.obj maths.obj
llvm-ar rcS unindexed.a seven.obj maths.obj
llvm-ar rcT thin.a seven.obj maths.obj

works() {
    links app.netmodule "$@"
    prints app.exe 42
    expect_type app.exe SAFE
    expect_no_text app.exe unwanted
}
works 'my libs/Maths.lib' /VERBOSE
works '/LIBPATH:my libs' MATHS.LIB
LIB="absent;my libs;$LIB" works /DEFAULTLIB:maths
works unindexed.a
works thin.a

links /RELOCATABLE app.netmodule /DEFAULTLIB:maths
links app.obj '/LIBPATH:my libs'
refuses 1104 app.obj
expect_text stderr 'app.obj: error' maths.lib /LIBPATH
refuses 2027 app.obj '/LIBPATH:my libs' /NODEFAULTLIB:Maths.lib
refuses 2027 app.obj '/LIBPATH:my libs' /NODEFAULTLIB

links app.obj '/LIBPATH:my libs' /INCLUDE:twice
expect_type app.exe IJW
links app.obj '/LIBPATH:my libs' /INCLUDE:unwanted
expect_text app.exe unwanted
llvm-ar rc libextra.a unused.obj
cp libextra.a more.lib
for switches in /WHOLEARCHIVE:more.lib /WHOLEARCHIVE:more 'more.lib /WHOLEARCHIVE:MORE.LIB' \
    '/DEFAULTLIB:more /WHOLEARCHIVE:more' /WHOLEARCHIVE:extra.lib 'extra.lib /WHOLEARCHIVE:extra.lib'; do
    read -ra words <<<"$switches"
    links app.netmodule thin.a "${words[@]}"
    expect_text app.exe unwanted
done
refuses 1104 app.netmodule thin.a /WHOLEARCHIVE:absent.lib
expect_text stderr 'absent.lib: error' /WHOLEARCHIVE
links app.obj 'my libs/Maths.lib' /WHOLEARCHIVE /NODEFAULTLIB
expect_text app.exe unwanted
refuses 2001 app.obj '/LIBPATH:my libs' /INCLUDE:twise
expect_text stderr 'did you mean twice?'

works thin.a kernel32.lib /DEFAULTLIB:MSVCURT /DEFAULTLIB:OLDNAMES
refuses 1181 app.netmodule thin.a absent.lib
refuses 4098 app.netmodule thin.a /DEFAULTLIB:libcmt
expect_text stderr 'static C runtime'
works thin.a /DEFAULTLIB:libcmt /NODEFAULTLIB:LIBCMT

# x86 spells C names with a "_", so an x64 library seems merely to lack them.
native caller.obj x86 <<<'int twice(int); int four(void) { return twice(2); }'
import_library twice.lib x64 twice.dll twice
refuses 2019 seven.netmodule caller.obj twice.lib /DLL /EXPORT:four
expect_text stderr 'note: twice.lib is for x64, but caller.obj makes the link x86'

# shellcheck shell=bash
# The examples of clrlink's page and --help work.
source "$CLRKIT_SOURCE/tests/docs/support/page.sh"
need_programs clrlink
need llvm-dlltool

compile lib.dll <<<'public class Lib { public static int Answer() => 42; }'
compile app.exe -r:lib.dll <<<'class App { static void Main() => Console.WriteLine(Lib.Answer()); }'
assemble game.netmodule <<<'.method assembly static void beep() forwardref { }
    .method assembly static int32 main() { call void beep() ldc.i4.0 ret }'
assemble sound.netmodule <<<'.method assembly static int32 MessageBeep(int32) forwardref { }
    .method assembly static void beep() { ldc.i4.0 call int32 MessageBeep(int32) pop ret }'
clrlink /RELOCATABLE sound.netmodule
printf '%s\n' 'LIBRARY USER32.dll' EXPORTS MessageBeep >user32.def
llvm-dlltool -m i386:x86-64 -d user32.def -l user32.lib

runs_help clrlink
runs /INTERNALIZE
expect_text stdout "PURE: MessageBeep(int) is a P/Invoke"
rm lib.dll
expect_equal "$(mono one.exe)" 42

need resgen
mkdir de
echo word=ja >words.txt
resgen words.txt Text.de.resources
runs /TEMPLATE
expect_text de/app.resources.dll Text.de.resources

# The test clrlink/msbuild builds a project that imports this file.
imported=$(block ClrLink.targets | sed 's|.*"/usr/local\(.*\)".*|\1|')
expect_text "$CLRKIT_BUILD$imported" '<Target Name="ClrLink"'

# shellcheck shell=bash
# The primary assembly's header flags and versions are the output's, unless a switch says otherwise.
source "$CLRKIT_SOURCE/tests/clrlink/support/merging.sh"
need llvm-readobj

flags() {
    llvm-readobj --file-headers "$1" | grep -E 'IMAGE_(DLL|FILE|SUBSYSTEM)_|(Subsystem|Image)Version'
}

cs in/lib.dll <<<'public class Lib { }'
modern in/app.exe -highentropyva+ -subsystemversion:6.02 -target:appcontainerexe <<<'class App { static void Main() { } }'
cs in/old.exe -platform:x86 <<<'class App { static void Main() { } }'
cs in/wide.exe -platform:x64 <<<'class App { static void Main() { } }'
for name in app old wide; do
    links /OUT:one.exe in/lib.dll in/$name.exe
    diff -u <(flags in/$name.exe) <(flags one.exe)
done
links /OUT:one.exe in/app.exe in/lib.dll /HIGHENTROPYVA:NO /APPCONTAINER:NO /SUBSYSTEM:CONSOLE,5.1
flags one.exe >seen
expect_no_text seen HIGH_ENTROPY APPCONTAINER
expect_text seen 'MajorSubsystemVersion: 5' NX_COMPAT

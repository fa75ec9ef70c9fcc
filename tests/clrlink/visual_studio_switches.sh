# shellcheck shell=bash
# The switches of Visual Studio's link lines that change headers and sections, or force a link.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
need llvm-readobj

cs app.netmodule <<<'class App { static void Main() { Console.WriteLine(1); } }'
native one.obj x64 <<<'__attribute__((section(".common"))) int value = 0x11111111;'
native two.obj x64 <<<'int value = 0x22222222; int *const place = &value;'
native user.obj x64 <<<'void absent(void); void use(void) { absent(); }'

links app.netmodule /FILEALIGN:4096 /CETCOMPAT /WINMD:NO
prints app.exe 1
llvm-readobj --file-headers --coff-debug-directory app.exe >facts
expect_text facts 'FileAlignment: 4096' CET_COMPAT
warns 4075 app.netmodule /DEPENDENTLOADFLAG:0x800
for wrong in /FILEALIGN:1000 /WINMD /SECTION:.text /SECTION:.text,X '/SECTION:.text,R!' /FORCE:ALL; do
    expect_status 2 clrlink app.netmodule "$wrong"
done

# section_flags OPTION: the characteristics of .common.
section_flags() {
    links app.netmodule one.obj "$1"
    llvm-readobj --sections app.exe | sed -n '/Name: .common/,/}/s/.*Characteristics \[ (\(.*\))/\1/p'
}
expect_equal "$(section_flags /SECTION:.common,RWS)" 0xD0000040
expect_equal "$(section_flags /SECTION:.common,r)" 0x40000040
expect_equal "$(section_flags '/SECTION:.common,!K!W')" 0x44000040
warns 4039 app.netmodule one.obj /SECTION:.other,R

links app.netmodule one.obj /DEPENDENTLOADFLAG:0x800 /FIXED /PROFILE
llvm-readobj --file-headers --coff-load-config app.exe >facts
grep -qE '(DependentLoadFlags|Reserved1): 0x800' facts
if grep -q RELOCS_STRIPPED facts; then fail "/PROFILE did not keep the relocations"; fi

refuses 2005 app.netmodule one.obj two.obj /FORCE:UNRESOLVED
warns 4006 app.netmodule one.obj two.obj /FORCE:MULTIPLE
refuses 2019 app.netmodule user.obj /FORCE:MULTIPLE
warns 4088 app.netmodule one.obj two.obj user.obj /FORCE

# Windows refuses a dependency for another processor.
dependency="/MANIFESTDEPENDENCY:type='win32' name='A' version='1.0.0.0' processorArchitecture="
links app.netmodule one.obj "$dependency'amd64'"
links app.netmodule "$dependency'x86'"
expect_status 1 clrlink app.netmodule one.obj "$dependency'x86'"
expect_text stderr 'has the architecture x86'

# shellcheck shell=bash
# Link lines as Visual Studio, CMake and people write them.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

mkdir -p Debug 'Größe 2'
cs Debug/Main.netmodule <<<'class App { static void Main() { Console.WriteLine("ran"); } }'
links /RELOCATABLE /OUT:Debug/Main.obj Debug/Main.netmodule
cp Debug/Main.obj 'Debug/.NETFramework,Version=v4.7.2.obj'
echo data >Debug/Form.resources

standard='kernel32.lib user32.lib gdi32.lib winspool.lib comdlg32.lib advapi32.lib shell32.lib ole32.lib
oleaut32.lib uuid.lib odbc32.lib odbccp32.lib'
cat >studio.txt <<EOF
/ERRORREPORT:PROMPT /OUT:"Größe 2\\App.exe" /INCREMENTAL /ILK:"Debug\\App.ilk" /NOLOGO $standard
/ASSEMBLYRESOURCE:DEBUG\\FORM.RESOURCES /MANIFEST /MANIFESTUAC:"level='asInvoker' uiAccess='false'"
/manifest:embed /DEBUG:FULL /PDB:"Debug\\App.pdb" /ASSEMBLYDEBUG /SUBSYSTEM:CONSOLE /TLBID:1 /DYNAMICBASE
/FIXED:NO /NXCOMPAT /IMPLIB:"Debug\\App.lib" /MACHINE:X64 /OPT:REF /OPT:ICF /LTCG:incremental
/LTCGOUT:"Debug\\App.iobj" "DEBUG\\.NETFRAMEWORK,VERSION=V4.7.2.OBJ"
EOF
warns 4075 @studio.txt
expect_equal "$(wc -l <stderr)" 1
prints 'Größe 2/App.exe' ran
mv 'Größe 2/App.exe' expected.exe
for encoding in UTF-8 UTF-16LE UTF-16BE; do
    { printf '\xEF\xBB\xBF' && sed 's/$/\r/' studio.txt; } | iconv -f UTF-8 -t $encoding >saved.rsp
    warns 4075 @saved.rsp
    cmp 'Größe 2/App.exe' expected.exe
done

# shellcheck disable=SC2086 # The libraries are separate arguments.
warns 4075 /nologo "$PWD/Debug/Main.obj" "/out:$PWD/cmake.exe" /implib:cmake.lib /pdb:cmake.pdb /version:0.0 \
    /machine:x64 /debug /INCREMENTAL /subsystem:console $standard /MANIFEST /MANIFESTFILE:intermediate.manifest
prints cmake.exe ran
refuses 1218 Debug/Main.obj /DEBUG /WX
links Debug/Main.obj /DEBUG /WX /IGNORE:4075

LINK=/OUT:first.exe _LINK_=-subsystem:Windows,6.01 links -Out:last.exe Debug/Main.obj /SUBSYSTEM:CONSOLE \
    /STACK:0x200000,8192 /BASE:0x500000 /VERSION:3.4 /NXCOMPAT:NO /MAP
need llvm-readobj
llvm-readobj --file-headers last.exe >seen
expect_text seen WINDOWS_GUI 'MinorSubsystemVersion: 1' 'SizeOfStackReserve: 2097152' 'SizeOfStackCommit: 8192' \
    'ImageBase: 0x500000' 'MajorImageVersion: 3'
expect_no_text seen NX_COMPAT
expect_text last.map '06000001 App::.ctor()  Debug/Main.obj'

for switch in /OUTT:a.exe /OUT /MACHINE:VAX /CLRIMAGETYPE:FAST /BASE:3 /DLL:YES --dump-after=nothing; do
    expect_status 2 clrlink Debug/Main.obj "$switch"
    expect_text stderr LNK1117
done
expect_status 2 clrlink Debug/Main.obj /RELOCATABLE /KEYFILE:key.snk
expect_status 2 clrlink
expect_status 2 clrlink /IL Debug/Main.obj
expect_text stderr '/IL needs /DUMP'
expect_status 2 clrlink Debug/Main.obj -o app.exe
expect_text stderr "unknown option '-o'"
expect_no_text stderr 'did you mean'
refuses 1104 @absent.rsp
refuses 1104 Debug/Main.obj /OUT:absent/app.exe
links --dump-after=mark Debug/Main.obj
expect_text stdout 'kept      App::Main()'
links --version
expect_text stdout 'clrlink 0.'

# The manual has every switch.
links --help
expect_text stdout Examples: /CLRIMAGETYPE
while read -r name; do
    expect_text "$CLRKIT_SOURCE/docs/clrlink.md" "/$name"
done < <(sed -n 's/^\(SWITCH\|NO_EFFECT\)("\([^"]*\)".*/\2/p' "$CLRKIT_SOURCE/clrlink/options/switches.def")

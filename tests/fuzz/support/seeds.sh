# shellcheck shell=bash
# Builds each target's seeds into ./seeds/TARGET, with the tools of the linker's tests.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
need resgen cc ar llvm-rc llvm-cvtres llvm-lib llvm-readobj

# seed TARGET FILE...: each file is a seed.
seed() {
    mkdir -p "seeds/$1"
    cp "${@:2}" "seeds/$1"
}

# joined TARGET NAME FILE...: one seed, whose pieces the target sees as files 0, 1, ...
joined() {
    local file
    mkdir -p "seeds/$1"
    cp "$3" "seeds/$1/$2"
    for file in "${@:4}"; do
        printf '<next file>' | cat - "$file" >>"seeds/$1/$2"
    done
}

# link_seed NAME 'SWITCHES' FILE...: a link that succeeds, whose files are numbered from 1.
link_seed() {
    local -a files=("${@:3}")
    local -i i
    for i in "${!files[@]}"; do
        cp "${files[i]}" "$((i + 1)).${files[i]##*.}"
    done
    echo "$2" >0.rsp
    expect_status 0 clrlink @0.rsp
    joined link "$1" 0.rsp "${files[@]}"
    joined response "$1" 0.rsp
}

cs app.netmodule <<'EOF'
[assembly: System.Reflection.AssemblyVersion("1.2.3.4")]
interface IShape<out T> { T Area { get; } event Action Changed; }
enum Kind : short { Round = 1 }
[Serializable] struct Box<T> : IShape<T> where T : struct {
    T side;
    T IShape<T>.Area => side;
    public event Action Changed;
}
[Obsolete("old", false), System.ComponentModel.DefaultValue(new object[] { Kind.Round, typeof(int), "" })]
class App {
    static readonly int[] table = { 1, 2, 3, 4 };
    class Inner { public const string Name = "inner"; }
    static T First<T>(T[,] items, ref int count) { count++; return items[0, 0]; }
    static int Main() {
        int count = 0;
        try { return First(new int[1, 1], ref count) + ((IShape<int>)new Box<int>()).Area; }
        catch (Exception e) when (e != null) { switch (count) { case 0: case 1: case 2: return table[1]; } throw; }
        finally { Action done = () => Console.WriteLine(Inner.Name); done(); }
    }
}
EOF
cpp mixed.obj <<'EOF'
//! machine x64
//! mixed
//! directive /FAILIFMISMATCH:_MSC_VER=1900 /EXPORT:callback
//! initialiser .CRTMA$XCU start
//! function shared shared_function any
//! thunk callback callback
//! data total total 7
.field assembly static int32 total
.method assembly static void start() { ldsfld int32 total PRINT(int32) ret }
.method assembly static void shared() { ldstr "shared" PRINT(string) ret }
.method assembly static int32 CDECL callback() { call void shared() ldc.i4.1 ret }
EOF
cpp pure.obj <<'EOF'
//! bigobj
//! swap OfB OfA
.class public A extends [mscorlib]System.Object { .method public static int32 OfB() { ldc.i4.2 ret } }
.class public B extends [mscorlib]System.Object { .method public static int32 OfA() { ldc.i4.1 ret } }
EOF
cat >native.c <<'EOF'
__declspec(dllimport) int MessageBeep(int);
int common_count;
const char *greeting = "hello";
__attribute__((weak)) int fallback(void) { return 1; }
int twice(int value) { return MessageBeep(2 * value) + common_count + fallback(); }
EOF
native native.obj x64 -fcommon -ffunction-sections <native.c
native native32.obj x86 <native.c
import_library user32.lib x64 user32.dll MessageBeep 'Hidden @7 NONAME' 'Value DATA'
llvm-lib /OUT:native.lib native.obj
cc -O1 -fPIC '-D__declspec(x)=' -c native.c
cc -shared -nostdlib -Wl,-z,noseparate-code,-z,norelro -o native.so native.o
clang --target=mips-linux-gnu '-D__declspec(x)=' -c native.c -o big_endian.o
cp native.o a_member_with_a_long_name.o
ar rcD native.a a_member_with_a_long_name.o
ar rcDT thin.a native.o

printf '%s\n' 'NAMED RCDATA { "text" }' '7 CUSTOM { 1, 2 }' 'STRINGTABLE { 1 "one" }' >app.rc
llvm-rc /no-preprocess app.rc
llvm-cvtres /MACHINE:X64 /OUT:resources.obj app.res
printf '%s\n' 'LIBRARY mixed BASE=0x20000000' 'STACKSIZE 4096,4096' 'VERSION 1.2' EXPORTS '  double=twice @3' >mixed.def
cat >app.manifest <<'EOF'
<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0" xmlns:v3="urn:schemas-microsoft-com:asm.v3">
  <assemblyIdentity type="win32" name="App" version="1.0.0.0" processorArchitecture="amd64"/>
  <description>An &amp; app</description>
  <file name="a.dll"><comClass clsid="{00000000-0000-0000-0000-000000000001}" threadingModel="Both"/></file>
  <dependency><dependentAssembly>
    <assemblyIdentity type="win32" name="B" version="2.0.0.0" publicKeyToken="0123456789abcdef"/>
  </dependentAssembly></dependency>
  <v3:application><v3:windowsSettings>
    <dpiAware xmlns="http://schemas.microsoft.com/SMI/2005/WindowsSettings">true</dpiAware>
  </v3:windowsSettings></v3:application>
</assembly>
EOF

link_seed safe '/OUT:safe.exe /MAP 1.netmodule' app.netmodule
link_seed relocatable '/RELOCATABLE /OUT:app.obj 1.netmodule' app.netmodule
link_seed pure '/OUT:pure.exe /CLRIMAGETYPE:PURE /MANIFESTINPUT:3.manifest 1.obj 2.obj' app.obj pure.obj app.manifest
link_seed merged '/OUT:merged.dll /DLL /INTERNALIZE /ASSEMBLYRESOURCE:2.rc,text 1.exe' safe.exe app.rc
link_seed mixed '/OUT:mixed.dll /DLL /OPT:REF /MANIFEST:EMBED,ID=2 /DEF:5.def 1.obj 2.lib 3.lib 4.res' \
    mixed.obj native.lib user32.lib app.res mixed.def
llvm-readobj --hex-dump=.rsrc mixed.dll | grep ^0x | cut -d " " -f 2- | cut -c -35 | tr -d " " | tr a-f A-F |
    basenc --base16 --decode >section.rsrc

seed pe safe.exe pure.exe mixed.dll
seed coff app.obj mixed.obj pure.obj native.obj native32.obj resources.obj
seed archive user32.lib native.lib native.a thin.a
seed resources app.res section.rsrc
seed elf native.o native.so big_endian.o native.a
seed metadata app.netmodule app.obj mixed.obj mixed.dll user32.lib

printf '%s\n' '; comment' '"/OUT:a b.exe" @1.rsp /BASE:0x400000 /SUBSYSTEM:CONSOLE,6.1 /EXPORT:a=b,@2,DATA' |
    iconv -t UTF-16 >wide.rsp
joined response nested wide.rsp 0.rsp
seed response mixed.def
seed manifest app.manifest
joined manifest two app.manifest pure.exe.manifest

seed verifier safe.exe
for name in calls definitions generics malformed memory regions stack; do
    expect_status 0 ilasm /dll "/output:seeds/verifier/$name.dll" "$CLRKIT_SOURCE/tests/verify/$name.il"
done
expect_status 0 ilasm /output:seeds/verifier/stackalloc.dll \
    "$CLRKIT_SOURCE/tests/engine/programs/untrusted_stackalloc_misuse.il"

cs lines.exe -debug <<<'class Lines { static int Main() { for (int i = 0; i < 2; i++) { int j = i; } return 0; } }'
links /OUT:portable.exe lines.exe /DEBUG
links /OUT:embedded.exe lines.exe /DEBUG:EMBEDDED
joined symbols mono lines.exe lines.exe.mdb
joined symbols portable portable.exe portable.pdb
joined symbols embedded embedded.exe /dev/null
seed metadata embedded.exe

# Two libraries with a type and a resource of one name each, which they look up.
for name in one two; do
    echo "word=$name" >$name.txt
    resgen $name.txt $name.resources >/dev/null
    cs $name.dll -resource:$name.resources,Text.resources <<EOF
[assembly: System.Resources.NeutralResourcesLanguage("de"), DefaultDllImportSearchPaths(0), ComVisible(false)]
namespace System.Runtime.CompilerServices { class IsExternalInit { } }
class Helper { [DllImport("$name")] static extern bool Native(char letter); }
[System.ComponentModel.TypeConverter("Helper, $name")] public class Of$name {
    public static object Find(string name) => Type.GetType(name) ?? Type.GetType("Helper") ??
        (object)new System.Resources.ResourceManager("Text", typeof(Helper).Assembly);
}
EOF
done
echo '^Of(?!one)' >keep.txt
link_seed libraries '/OUT:whole.exe /DEBUG /INTERNALIZE:4.txt 1.exe 2.dll 3.dll' embedded.exe one.dll two.dll keep.txt

cs Game.dll -unsafe <<'EOF'
namespace Game {
    enum Kind : byte { A }
    struct Vec { public float x, y; }
    struct Pair<T> { public T first; public Kind kind; }
    [StructLayout(LayoutKind.Explicit, Pack = 2)]
    unsafe struct Union { [FieldOffset(0)] public long whole; [FieldOffset(4)] public fixed byte part[4]; }
    unsafe class Player {
        [MethodImpl(MethodImplOptions.InternalCall)] extern void Jump(string name, ref Pair<Vec> to, int[] steps);
        [MethodImpl(MethodImplOptions.InternalCall)] static extern Kind Müx(Union* all, out Guid id);
        [MethodImpl(MethodImplOptions.InternalCall)] static extern float Dot(Vec a, Vec b);
        [MethodImpl(MethodImplOptions.InternalCall)] static extern void Duck(float depth);
    }
}
EOF
echo 'Game.Player::Duck(float) # unused' >exclusions.txt
printf '%s\n' 'include "maths.h"' 'type Game.Vec = vec { x, y }' 'method Game.Player::Dot = dot' >bindings.txt
echo 'Game.*' >calls.txt
expect_status 0 icallgen Game.dll -L "$LIB" --exclude exclusions.txt --bindings bindings.txt --calls calls.txt
joined icallgen bound Game.dll exclusions.txt bindings.txt calls.txt
joined icallgen plain Game.dll /dev/null /dev/null /dev/null

# shellcheck shell=bash
# Resources, modules by reference and attributes that switches add.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

cs part.netmodule <<<'public class Part { public static string Name => "part"; }'
cs app.netmodule -addmodule:part.netmodule <<'EOF'
class App {
    static void Main() {
        var assembly = typeof(App).Assembly;
        Console.WriteLine($"{Part.Name} {typeof(Part).Module.Name}");
        foreach (string name in assembly.GetManifestResourceNames())
            Console.WriteLine($"{name}=" +
                              new System.IO.StreamReader(assembly.GetManifestResourceStream(name)).ReadLine());
    }
}
EOF
echo one >a.txt
echo two >'b é.txt'
links app.netmodule /ASSEMBLYMODULE:part.netmodule /ASSEMBLYRESOURCE:a.txt '/ASSEMBLYRESOURCE:b é.txt,Other,private' \
    /ASSEMBLYDEBUG
prints app.exe 'part part.netmodule' a.txt=one Other=two
describe app.exe >seen
expect_text seen 'resource a.txt Public' 'resource Other Private' 'exported Part' \
    'DebuggableAttribute::.ctor(System.Boolean,System.Boolean) 01-00-01-01'

links /RELOCATABLE app.netmodule /ASSEMBLYRESOURCE:a.txt
links app.obj part.netmodule '/ASSEMBLYLINKRESOURCE:b é.txt' /ASSEMBLYDEBUG:DISABLE
LC_ALL=C.UTF-8 prints app.exe 'part app.exe' a.txt=one 'b é.txt=two'
describe app.exe >seen
expect_text seen 'System.Boolean) 01-00-00-00'

refuses 2027 app.netmodule
expect_text stderr 'unresolved type Part' /ASSEMBLYMODULE
refuses 1312 app.netmodule /ASSEMBLYMODULE:a.txt
refuses 2022 app.obj part.netmodule '/ASSEMBLYRESOURCE:b é.txt,a.txt'

cs wild.netmodule <<<'[assembly: System.Reflection.AssemblyVersion("2.1.*")]'
links /DLL wild.netmodule
describe wild.dll >seen
expect_text seen Version=2.1.0.0
SOURCE_DATE_EPOCH=$((946684800 + 3 * 86400 + 10)) links /DLL wild.netmodule
describe wild.dll >seen
expect_text seen Version=2.1.3.5

need llvm-rc llvm-cvtres llvm-readobj
echo 'TEXT_ITEM RCDATA { "native resource" }' >app.rc
llvm-rc /no-preprocess app.rc
llvm-cvtres /machine:x64 /out:resources.obj app.res >/dev/null
mkdir out
for input in app.res resources.obj; do
    links app.obj part.netmodule $input
    links app.exe /OUT:out/app.exe
    expect_type out/app.exe SAFE
    llvm-readobj --coff-resources out/app.exe >seen
    expect_text seen TEXT_ITEM '|native resource|'
done
refuses 1241 app.obj part.netmodule app.res resources.obj

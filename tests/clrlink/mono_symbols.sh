# shellcheck shell=bash
# mcs writes only .mdb files. Their lines and locals reach the PDB, where Mono and Cecil find them.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
libraries=(/usr/lib/mono/gac/Mono.Cecil/0.11*/Mono.Cecil.dll)
[[ -f ${libraries[0]} ]] || skip "Mono.Cecil 0.11 is not installed"

mkdir in out
cs in/lib.dll -debug <<EOF
public class Lib {
    public static System.Collections.Generic.IEnumerable<int> Count(int limit) {
        for (int i = 0; i < limit; i++) yield return Check(i);
    }
    static int Check(int value) {
        int outer = value;
        { string inner = "text"; outer += inner.Length; }
        outer += $(printf 'Math.Max(value, 1) + %.0s' {1..40}) $(printf 'value * %.0s' {1..200}) 1;
$(printf '\n%.0s' {1..490} && echo if) (value == 1) outer = int.Parse("not a number");
#line hidden
        outer++;
#line default
        return outer;
    }
}
EOF
cs in/app.exe -debug -r:in/lib.dll <<<'class App { static void Main() {
    try { foreach (int each in Lib.Count(2)) { } } catch (Exception error) { Console.WriteLine(error.StackTrace); } } }'
mono --debug in/app.exe >expected
expect_text expected lib.dll.cs:500 lib.dll.cs:4 app.exe.cs:3

links /OUT:out/one.exe in/app.exe in/lib.dll /DEBUG
mono --debug out/one.exe | diff -u expected -

# Mono's own library reads the .mdb, and Cecil the PDB.
cs lines.exe -r:Mono.CompilerServices.SymbolWriter <<'EOF'
using Mono.CompilerServices.SymbolWriter;
class Lines { static void Main(string[] paths) {
    foreach (string path in paths) {
        var file = MonoSymbolFile.ReadSymbolFile(path);
        foreach (MethodEntry method in file.Methods) {
            foreach (var line in method.GetLineNumberTable().LineNumbers)
                if (!line.IsHidden) Console.WriteLine($"{line.Offset} {file.GetSourceFile(line.File).FileName}:{line.Row}:{line.Column}");
            foreach (var local in method.GetLocals()) {
                var block = local.BlockIndex == 0 ? null : method.GetCodeBlocks()[local.BlockIndex - 1];
                Console.WriteLine($"{local.Name} {local.Index} {block?.StartOffset ?? 0}");
            } } } } }
EOF
cs points.exe "-r:${libraries[0]}" <<'EOF'
using System.Linq; using Mono.Cecil;
class Points { static void Main(string[] paths) {
    var module = ModuleDefinition.ReadModule(paths[0], new ReaderParameters { ReadSymbols = true });
    foreach (var method in module.GetTypes().SelectMany(type => type.Methods)) {
        foreach (var point in method.DebugInformation.SequencePoints.Where(point => !point.IsHidden))
            Console.WriteLine($"{point.Offset} {point.Document.Url}:{point.StartLine}:{point.StartColumn}");
        foreach (var scope in method.DebugInformation.GetScopes())
            foreach (var local in scope.Variables) Console.WriteLine($"{local.Name} {local.Index} {scope.Start.Offset}");
    } } }
EOF
mono lines.exe in/app.exe.mdb in/lib.dll.mdb | sort >apart
expect_text apart 'inner 1 ' 'outer 0 0'
mono points.exe out/one.exe | sort | diff -u apart -
links /OUT:out/embedded.exe in/app.exe in/lib.dll /DEBUG:EMBEDDED
mono points.exe out/embedded.exe | sort | diff -u apart -
dump /IL in/lib.dll
expect_text dump lib.dll.cs:500

cp in/app.exe.mdb in/lib.dll.mdb
warns 4099 /OUT:out/one.exe in/app.exe in/lib.dll /DEBUG
expect_text stderr 'in/lib.dll.mdb: it is stale'
dump /IL in/lib.dll
expect_text dump 'no lines: in/lib.dll.mdb: it is stale'
truncate -s 150 in/app.exe.mdb
warns 4099 /OUT:out/one.exe in/app.exe in/lib.dll /DEBUG
expect_text stderr in/app.exe.mdb

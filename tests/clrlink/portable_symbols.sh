# shellcheck shell=bash
# /DEBUG writes one PDB that says all that the inputs' did, as System.Reflection.Metadata reads them.
source "$CLRKIT_SOURCE/tests/clrlink/support/merging.sh"
need jq llvm-readobj
export _LINK_=/CLRIMAGETYPE:PURE

roslyn -out:symbols.dll "$support/symbols.cs"
write_runtimeconfig symbols.dll
# symbols IMAGE...: all but Source Link, in an order that does not depend on tokens.
symbols() {
    dotnet symbols.dll "$@" >all
    grep -v '^source link' all | sort
}

echo '{"documents":{"/_/*":"https://library.example/*"}}' >library.json
echo '{"documents":{"/_/*":"https://program.example/*?raw"}}' >program.json
touch in/generated.tt
modern in/Lib.dll -debug:embedded -embed:in/Lib.dll.cs "-pathmap:$PWD=/_" -sourcelink:library.json <<'EOF'
using System.Threading.Tasks; using static System.Math; using Text = System.Text.StringBuilder;
public enum Mode { Slow, Fast }
public class Lib {
    public static async Task<int> Fail(int count) {
        const DayOfWeek day = DayOfWeek.Friday; const decimal price = 1.5m; const Uri none = null;
        for (int i = 0; i < count; i++) { (int left, int right) pair = (i, i); await Task.Yield(); count -= pair.left; }
#line 70000 "generated.tt"
        count++;
#line hidden
        count++;
#line default
        throw new InvalidOperationException();
    }
}
EOF
echo 'interface IEmpty { }' >Empty.cs
modern in/app.exe -debug:portable "-pathmap:$PWD=/_" -sourcelink:program.json -r:in/Lib.dll Empty.cs <<'EOF'
using Shortcut = Lib;
class App { static void Main() {
    const Mode mode = Mode.Fast;
    try { (int count, string name) job = (2, ""); Lib.Fail(job.count).GetAwaiter().GetResult(); }
    catch (Exception error) { Console.WriteLine(error.StackTrace); } } }
EOF
symbols in/app.exe in/Lib.dll >apart
expect_text apart 'day:DayOfWeek=5' 'mode:Mode=1' 'using Shortcut=Lib' 'using =Math' ' awaits ' 'from Lib::Fail' ' 70000:' 'type IEmpty'

merges app.exe in/Lib.dll /DEBUG
said_only
expect_text expected 'Lib.dll.cs:line 13' 'app.exe.cs:line 5'
symbols out/merged.exe | diff -u apart -
expect_equal "$(sed -n 's/^source link //p' all | jq -r '.documents | .["/_/in/Lib.dll.cs"], .["/_/in/app.exe.cs"]')" \
    $'https://library.example/in/Lib.dll.cs\nhttps://program.example/in/app.exe.cs?raw'
cp out/merged.pdb first.pdb
links /OUT:out/merged.exe in/app.exe in/Lib.dll /DEBUG
cmp first.pdb out/merged.pdb
expect_no_text out/merged.exe "$PWD"
dump /IL out/merged.exe
grep -A 1 -F '// /_/in/Lib.dll.cs:13:9' dump | grep -q 'IL_.*newobj'

merges app.exe in/Lib.dll /DEBUG:EMBEDDED
[[ ! -e out/merged.pdb ]] || fail "an embedded PDB was also written to a file"
symbols out/merged.exe | diff -u apart -

# An object keeps symbols for the link that takes it.
links /RELOCATABLE in/Lib.dll
dump /IL Lib.obj
expect_text dump generated.tt:70000:9
links /RELOCATABLE /DEBUG /OUT:both.obj in/app.exe Lib.obj
links /OUT:out/merged.exe both.obj /DEBUG
symbols out/merged.exe | diff -u apart -
warns 4099 /OUT:out/merged.exe both.obj
expect_text stderr /DEBUG:NONE
links /RELOCATABLE in/Lib.dll /DEBUG:NONE
expect_no_text Lib.obj generated.tt

mkdir symbols
links /OUT:out/merged.exe both.obj /DEBUG /PDB:symbols/named.pdb
cp symbols/named.pdb out
symbols out/merged.exe | diff -u apart -
links /OUT:out/merged.exe both.obj /DEBUG '/PDBALTPATH:C:\store\%_EXT%\%_PDB%'
llvm-readobj --coff-debug-directory out/merged.exe >seen
expect_text seen 'PDBFileName: C:\store\exe\merged.pdb'
warns 4075 /OUT:out/merged.exe in/app.exe /PDB:unused.pdb

# Symbols that cannot be used are named, and the others' are kept.
left_out() {
    warns 4099 /OUT:out/merged.exe in/app.exe in/Lib.dll /DEBUG
    expect_text stderr in/app.pdb "$1"
    symbols out/merged.exe >seen
    expect_text seen generated.tt
    expect_no_text seen app.exe.cs
}
truncate -s 300 in/app.pdb
left_out 'runs past'
cp first.pdb in/app.pdb
left_out stale
echo 'Microsoft C/C++ MSF 7.00' >in/app.pdb
left_out 'Windows PDB'

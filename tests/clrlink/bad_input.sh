# shellcheck shell=bash
# A file that cannot be linked gets one line that names it and the cause, and nothing is written.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

cs app.netmodule <<'EOF'
[Serializable] class App<T> { public event Action Done; public int Size { get; } = new[] { 1, 2, 3, 4 }.Length; }
class Start { static void Main() { try { Console.WriteLine("x" + new App<int>().Size); } catch (Exception) { } } }
EOF
links /RELOCATABLE app.netmodule
native code.obj x64 <<<'extern int base; int start(void) { return base; } int base = 1;'
need lld-link llvm-lib
lld-link /nologo /entry:start /subsystem:console /out:native.exe code.obj
llvm-lib /OUT:code.lib code.obj
: >empty.obj
echo 'int main() {}' >text.obj
head -c 700 app.netmodule >cut.netmodule
head -c 300 app.obj >cut.obj
head -c 150 code.lib >cut.lib
cc -c -x c text.obj -o elf.obj
mkdir folder.obj out

while read -r file cause; do
    expect_status 1 clrlink /OUT:out/app.exe "$file"
    expect_text stderr "$file: error LNK" "$cause"
    expect_equal "$(grep -vc '^  fix: ' stderr)" 1
done <<'EOF'
empty.obj empty
text.obj not a COFF object
cut.netmodule cut.netmodule
cut.obj cut.obj
cut.lib cut.lib
elf.obj ELF
native.exe native
code.obj no metadata
folder.obj directory
absent.obj No such file
EOF
expect_equal "$(ls -A out)" ""

# Seeded damage to each kind of input ends in an output or an error, never in a crash.
cs damage.exe <<'EOF'
class Damage {
    static void Main(string[] paths) {
        var random = new Random(1);
        foreach (string path in paths)
            for (int i = 0; i < 100; i++) {
                byte[] bytes = System.IO.File.ReadAllBytes(path);
                for (int count = random.Next(1, 4); count > 0; count--)
                    bytes[random.Next(bytes.Length)] = (byte)(random.Next(2) == 0 ? random.Next(4) : random.Next(256));
                System.IO.File.WriteAllBytes($"damaged/{i}-{path}", bytes);
            }
    }
}
EOF
mkdir damaged
mono damage.exe app.netmodule app.obj code.obj code.lib
for file in damaged/*; do
    others=()
    [[ $file != *code* ]] || others=(app.obj /INCLUDE:start)
    clrlink /OUT:out/app.exe "$file" "${others[@]}" 2>stderr || (($? == 1)) || fail "$file: $(cat stderr)"
done
clrlink /DUMP /ALL damaged/* >dump 2>stderr || (($? == 1)) || fail "/DUMP: $(tail stderr)"

# shellcheck shell=bash
# Modules and objects that call each other become one assembly, by whatever route.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

cs shapes.netmodule <<'EOF'
[assembly: System.Reflection.AssemblyVersion("1.2.3.4"), System.Reflection.AssemblyTitle("Shapes")]
public class Box<T> { public T Value; public override string ToString() => $"box of {Value}"; }
static class Tables { internal static readonly int[] Primes = { 2, 3, 5, 7, 11 }; }
EOF
cs app.netmodule -addmodule:shapes.netmodule <<'EOF'
static class App {
    static readonly int[] Squares = { 1, 4, 9, 16, 25 };
    static void Main() {
        try { throw new FormatException(new Box<int> { Value = Tables.Primes[4] + Squares[4] }.ToString()); }
        catch (FormatException problem) { Console.WriteLine(problem.Message); }
        Console.WriteLine(typeof(Box<>).Assembly.GetName().Version);
    }
}
EOF
links /RELOCATABLE shapes.netmodule
links /RELOCATABLE app.netmodule
links /RELOCATABLE /OUT:both.obj app.obj shapes.obj
links /NOASSEMBLY /OUT:both.netmodule app.obj shapes.netmodule
for inputs in 'app.netmodule shapes.netmodule' 'app.obj shapes.obj' 'shapes.obj app.netmodule' \
    both.obj both.netmodule; do
    mkdir run
    read -ra files <<<"$inputs"
    links /OUT:run/one.exe "${files[@]}"
    prints run/one.exe 'box of 36' 1.2.3.4
    expect_equal "$(ls run)" one.exe
    peverify run/one.exe
    describe run/one.exe >seen
    expect_text seen AssemblyTitleAttribute
    expect_no_text seen AssemblyVersionAttribute AssemblyAttributes
    rm -r run
done

# The first input names the output, whose bytes depend on neither the folder nor the locale.
links app.obj shapes.obj
mkdir 'else where'
(cd 'else where' && LC_ALL=C.UTF-8 TZ=Asia/Tokyo clrlink ../app.obj "$PWD/../shapes.obj")
cmp app.exe 'else where/app.exe'

links /DLL shapes.obj
cs user.exe -r:shapes.dll \
    <<<'class User { static void Main() { Console.WriteLine(new Box<char> { Value = (char)65 }); } }'
prints user.exe 'box of A'

need llvm-readobj
llvm-readobj --sections --symbols --relocations app.obj >seen
expect_text seen .cormeta CLRToken 06000001

# shellcheck shell=bash
# What Roslyn and .NET make goes in, and what comes out runs on .NET.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
need_dotnet
LIB=$dotnet_runtime

mkdir in out
cat >library.cs <<'EOF'
#nullable enable
using System;
using System.Collections.Generic;
using System.Threading.Tasks;
namespace Library;
public record Person(string Name, int? Age);
public interface IZero<T> { static abstract T Zero { get; } }
public struct Metres : IZero<Metres> { public static Metres Zero => default; }
public static class Work {
    public static ReadOnlySpan<long> Numbers => [1, 2, 39];
    public static async Task<T> Later<T>() where T : IZero<T> { await Task.Yield(); return T.Zero; }
    public static IReadOnlyList<string> Words(string word) => [word, "b"];
}
EOF
cat >app.cs <<'EOF'
#nullable enable
using System;
using System.Collections.Generic;
using Library;
static long Sum() { ReadOnlySpan<long> own = [7, 8, 9]; return own[2] + Work.Numbers[2]; }
IReadOnlyList<string> words = [.. Work.Words("a"), "c"];
Console.WriteLine($"{new Person("Ada", 36)} {Sum()} {await Work.Later<Metres>()} {string.Join('+', words)}");
Console.WriteLine(System.Collections.Immutable.ImmutableList.Create(3, 1, 2).Sort()[0]);
EOF
roslyn -target:library -out:in/Library.dll library.cs
roslyn -out:in/app.dll -r:in/Library.dll app.cs
write_runtimeconfig in/app.dll
dotnet in/app.dll >expected

links /OUT:out/one.dll in/app.dll in/Library.dll
expect_equal "$(dotnet out/one.dll)" "$(cat expected)"
links /OUT:out/one.dll in/app.dll in/Library.dll /CLRIMAGETYPE:PURE /MACHINE:X64
expect_equal "$(dotnet out/one.dll)" "$(cat expected)"

# A ReadyToRun assembly is linked as its IL.
expect_status 0 clrlink /OUT:out/one.dll in/app.dll in/Library.dll /INTERNALIZE \
    "$dotnet_runtime/System.Collections.Immutable.dll"
expect_equal "$(dotnet out/one.dll)" "$(cat expected)"
dump /METADATA out/one.dll
expect_equal "$(grep -c '^  0x23.*Immutable' dump || true)" 0

# Roslyn compiles against an object.
roslyn -target:module -out:library.netmodule library.cs
links /RELOCATABLE library.netmodule
roslyn -target:module -out:app.netmodule -addmodule:library.obj - <<<'
class App { static void Main() { System.Console.WriteLine(new Library.Person("Bo", null).Name); } }'
links app.netmodule library.obj
write_runtimeconfig app.exe
expect_equal "$(dotnet app.exe)" Bo

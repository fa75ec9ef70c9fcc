# shellcheck shell=bash
# Structs of other assemblies are found beside the input, by -r or by -L, and a miss says so.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"

mkdir maths
echo 'public struct Vec { public float x, y; } public class Body { }' | assembly maths/Maths.dll
echo 'class C { ICALL static void F(Body body); }' | assembly Classes.dll -r:maths/Maths.dll
echo 'class C { ICALL static void F(Vec v); }' | assembly Game.dll -r:maths/Maths.dll

expect_status 0 icallgen Classes.dll
expect_status 0 icallgen Game.dll --list
expect_status 1 icallgen Game.dll -o out.c
expect_text stderr 'Game.dll: error ICG1004' 'C::F(Vec)' Maths '-r FILE'
[[ ! -e out.c ]] || fail "a failed run left its output"
icallgen Game.dll -r maths/Maths.dll >by_name.c
expect_text by_name.c 'float y;'
icallgen Game.dll -L maths | cmp - by_name.c
cp maths/Maths.dll MATHS.DLL
icallgen Game.dll | cmp - by_name.c

player 'ICALL static void F<T>(T item); ICALL static T G<T>(); ICALL static void H(int a, __arglist);'
expect_status 1 icallgen Game.dll
expect_text stderr "takes T by value" "'ref T'" "returns T by value" "'out T'" "vararg" "params object[]"

need_dotnet
cat >Modern.cs <<'END'
using System.Runtime.CompilerServices;
[InlineArray(4)] struct Four { short item; }
unsafe class C {
    [MethodImpl(MethodImplOptions.InternalCall)]
    static extern void F(in System.Numerics.Vector3 v, Four four, delegate* unmanaged<int, void> f,
                         System.Span<byte> bytes, (int, double) pair, System.Guid id);
}
END
roslyn -target:library -unsafe -nowarn:169 Modern.cs
icallgen Modern.dll -r "$dotnet_runtime/System.Private.CoreLib.dll" -L "$dotnet_runtime" >modern.c
compiles_everywhere modern.c
expect_text modern.c 'int16_t item[4];' 'float Z;' 'in System.Numerics.Vector3 v' 'sizeof(System_Guid) == 16'
expect_status 1 icallgen Modern.dll --target mono -L "$dotnet_references"
expect_text stderr 'a reference assembly hides the fields'

# shellcheck shell=bash
# What Mono would bind wrongly or corrupt is refused.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"

# refused CODE TEXT < C#
refused() {
    assembly Bad.dll
    expect_status 1 icallgen Bad.dll --target mono -L "$framework"
    expect_text stderr "Bad.dll: error $1" "${@:2}"
    expect_status 0 icallgen Bad.dll -L "$framework"
}
refused ICG2001 'I/J::F()' A.O B.P <<'END'
namespace A { class O { class I { class J { ICALL static void F(); } } } }
namespace B { class P { class I { class J { ICALL static void F(); } } } }
END
refused ICG2001 'C::op_Explicit(C)' <<'END'
class C { ICALL static explicit operator int(C c); ICALL static explicit operator long(C c); }
END
refused ICG2002 'S::a' "'ref'" <<<'struct S { bool a, b, c; } struct T { S s; } class C { ICALL static void F(T t); }'
refused ICG2002 'returns S' <<<'struct S { char a, b, c, d, e; } class C { ICALL static S F(); }'
refused ICG2002 'S::o, of type object' <<<'struct S { object o; int id; } class C { ICALL static void F(S s); }'
refused ICG2002 'declare Size = 1 on E' <<'END'
[StructLayout(LayoutKind.Auto)] struct E { } struct S { E e; int a; } class C { ICALL static void F(ref S s); }
END
refused ICG2002 misaligned <<'END'
[StructLayout(LayoutKind.Sequential, Pack = 1)] struct S { byte a; int b; } class C { ICALL static void F(S s); }
END
refused ICG2002 'fill the gaps' <<'END'
[StructLayout(LayoutKind.Explicit)] struct S { [FieldOffset(0)] float a; [FieldOffset(12)] float b; }
class C { ICALL static void F(S s); }
END
refused ICG2002 'declare Size = 8' <<'END'
[StructLayout(LayoutKind.Sequential, Size = 6)] struct S { int a; } class C { ICALL static void F(ref S s); }
END
refused ICG2001 'longer than 2040' <<<"class C { ICALL static void F($(seq -s, -f 'decimal d%.0f' 140)); }"

# The exact rule is known only for x86-64; elsewhere any resized struct is refused.
echo 'struct S { bool b; } class C { ICALL static void F(S s); }' | assembly Small.dll
expect_status 0 icallgen Small.dll --target mono --abi x86-64
expect_status 1 icallgen Small.dll --target mono --abi arm

# A string's constructor gets a placeholder for "this". An excluded method needs no C form.
need ilasm
cat >mscorlib.il <<'END'
.assembly mscorlib { }
.class public System.Object { }
.class public System.String extends System.Object {
    .method public specialname rtspecialname instance void .ctor(char c) internalcall { }
    .method public static !!0 Make<T>() internalcall { }
}
END
ilasm /quiet /dll mscorlib.il >/dev/null
echo System.String::Make >port.txt
icallgen mscorlib.dll --target mono --exclude port.txt -o strings.c
expect_text strings.c 'MonoString *internalCall_System_String_ctor_taking_Char(MonoString *self, uint16_t c);'
c -fsyntax-only strings.c
rm mscorlib.dll

# shellcheck shell=bash
# What Mono would bind wrongly or corrupt is refused, and its keys are the ones that it looks up.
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
refused ICG2002 'S::b' "'ref'" <<<'struct S { bool b; } struct T { S s; } class C { ICALL static void F(T t); }'
refused ICG2002 'returns S' <<<'struct S { char c; } class C { ICALL static S F(); }'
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

need_libmono
cat >lookup.c <<'END'
#include <mono/jit/jit.h>
#include <mono/metadata/assembly.h>
#include <mono/metadata/debug-helpers.h>
#include <mono/metadata/loader.h>
#include <stdio.h>
/* Registers each key under its token, and has Mono look each method up. */
int main(int argc, char **argv)
{
    MonoImage *image = mono_assembly_get_image(mono_domain_assembly_open(mono_jit_init("keys"), argv[argc - 1]));
    static char key[4096];
    unsigned token = 0, count = 0;

    for (; scanf("%x %4095[^\n]", &token, key) == 2; count++) {
        mono_add_internal_call(key, (void *)(uintptr_t)token);
        if (mono_lookup_internal_call(mono_get_method(image, token, NULL)) != (void *)(uintptr_t)token) {
            printf("missed %s\n", key);
        }
    }
    printf("%u\n", count);
}
END
need jq
c "${mono_cflags[@]}" -o lookup lookup.c "${mono_libs[@]}"
assembly Keys.dll <<'END'
using System.Collections.Generic;
public struct V { int x; }
public unsafe class Ünï<T> : IDisposable {
    [MethodImpl(MethodImplOptions.InternalCall)] extern void IDisposable.Dispose();
    ICALL virtual void F(in V a, ref int[] b, int[][,] c, byte** d, decimal e, object f, UIntPtr g, short h);
    ICALL void G<U>(ref T a, U[] b, Dictionary<string, List<U>>.KeyCollection c, TypedReference d, uint e);
}
END
cat >Modifiers.il <<'END'
.assembly extern mscorlib { }
.assembly Modifiers { }
.class public C extends [mscorlib]System.Object {
    .method static void F(int32 modopt([mscorlib]System.Runtime.CompilerServices.IsLong) a,
        int32& modreq([mscorlib]System.Runtime.InteropServices.InAttribute) b) internalcall { }
}
END
ilasm /quiet /dll Modifiers.il >/dev/null
for input in Modifiers.dll Keys.dll "$framework/System.dll"; do
    icallgen "$input" --target mono --list --format json | jq -r '.[] | .token + " " + .key' >keys
    expect_equal "$(./lookup "$input" <keys)" "$(icallgen "$input" --list | wc -l)"
done

# shellcheck shell=bash
# The keys are the ones that Mono looks up.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"
need ilasm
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

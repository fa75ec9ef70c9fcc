# shellcheck shell=bash
# Every size and offset is asserted, holds for each ABI's compiler, and is what Mono itself uses.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"
need clang mono

assembly Layouts.dll <"$here/support/Layouts.cs"
while read -r abi triple mixed int_long; do
    icallgen Layouts.dll -L "$framework" --abi "$abi" --header "$abi.h" -o "$abi.c" --stubs "$abi-stubs.c"
    expect_text "$abi.h" "sizeof(L_Mixed) == $mixed," "sizeof(L_IntLong) == $int_long,"
    for language in "c -std=c11" "c++ -std=c++17"; do
        # shellcheck disable=SC2086
        clang --target="$triple" -ffreestanding "${strict[@]}" -fsyntax-only -x $language "$abi.c" "$abi-stubs.c"
    done
done <<'END'
x86-64 x86_64-linux-gnu 24 16
aarch64 aarch64-linux-gnu 24 16
i386 i386-linux-gnu 16 12
arm armv7-linux-gnueabihf 16 16
mipsel mipsel-linux-gnu 16 16
win32 i686-pc-windows-msvc 16 16
win64 x86_64-pc-windows-msvc 24 16
END
for language in "/TC /std:c11" "/TP /std:c++17"; do
    # shellcheck disable=SC2086
    clang --driver-mode=cl --target=x86_64-pc-windows-msvc /W4 /WX /Zs $language win64.c win64-stubs.c
done
expect_status 1 clang --target=i386-linux-gnu -ffreestanding -fsyntax-only arm.c
expect_text stderr 'takes 16 bytes for --abi arm'

icallgen Layouts.dll -L "$framework" --header own.h >own.c
cat >use.c <<'END'
#include "own.h"
CLR_ICALL_ASSERT(L_Small_Last == 255 && sizeof(L_Small) == 1, "");
CLR_ICALL_ASSERT(L_Wide_Low == INT64_MIN && L_Wide_High == INT64_MAX && L_Wide_One == 1, "");
CLR_ICALL_ASSERT(L_Bits_Top == 0x80000000u && System_DayOfWeek_Friday == 5, "");
CLR_ICALL_ASSERT(sizeof(((L_Buffers *)0)->m) == 12 && sizeof(((L_Buffers *)0)->name[0]) == 2, "");
CLR_ICALL_ASSERT(offsetof(L_Overlap, high) == 4 && offsetof(L_Keywords, P) == 28, "");
END
compiles_everywhere own.c use.c

# Mono's own figures, from IL's sizeof and ldflda, in the words of the header's assertions.
assembly Measure.exe -r:Layouts.dll <<'END'
using System.Reflection;
using System.Reflection.Emit;
class Measure {
    static int Run(Action<ILGenerator> emit) {
        var method = new DynamicMethod("", typeof(int), null, typeof(Measure), true);
        emit(method.GetILGenerator());
        method.GetILGenerator().Emit(OpCodes.Ret);
        return (int)method.Invoke(null, null);
    }
    static void Main() {
        foreach (Type type in typeof(L.Calls).Assembly.GetTypes()) {
            if (!type.IsValueType || type.IsEnum || type.IsGenericType || type.IsNested) continue;
            Console.WriteLine("\"{0} takes {1} bytes", type, Run(il => il.Emit(OpCodes.Sizeof, type)));
            foreach (FieldInfo field in type.GetFields()) {
                if (field.Name == "größe") continue;
                Console.WriteLine("\"{0}::{1} is at offset {2}\"", type, field.Name, Run(il => {
                    il.Emit(OpCodes.Ldloca, il.DeclareLocal(type));
                    il.Emit(OpCodes.Ldflda, field);
                    il.Emit(OpCodes.Ldloca_S, (byte)0);
                    il.Emit(OpCodes.Sub);
                    il.Emit(OpCodes.Conv_I4);
                }));
            }
        }
    }
}
END
icallgen Layouts.dll -L "$framework" --target mono >mono.c
mono Measure.exe >measured
mapfile -t facts <measured
((${#facts[@]} > 50)) || fail "Mono measured too little"
expect_text mono.c "${facts[@]}"

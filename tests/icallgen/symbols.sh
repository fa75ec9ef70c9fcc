# shellcheck shell=bash
# Symbols are fixed for good, so each form is spelled out here; and awkward names stay text.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"

assembly Names.dll <<'END'
using System.Collections.Generic;
namespace A_B { public class C { ICALL static void F(); } }
namespace A { public class B_C { ICALL static void F(); } public struct V { int x; } }
namespace A.B { public class C { ICALL static void F(); } }
namespace Z { public struct V { int x; } }
public class Int32 { }
public unsafe class T {
    ICALL T(int x);
    ICALL static void F(int a, string b);
    ICALL static void F(global::Int32 a);
    ICALL static void F(A.V v);
    ICALL static void F(Z.V v);
    ICALL static void F(ref int a, int[] b, int[,] c, void** d);
    ICALL static void F(Dictionary<string, List<int>> a, int b);
    ICALL static void F<U>(ref U a);
    ICALL static void F_taking_Int32();
    ICALL static void taking();
    ICALL static void Größe(int größe, int @int, int @class, int thread, int errno, int _X);
    ICALL static explicit operator int(T t);
    ICALL static explicit operator long(T t);
    public extern int P { [MethodImpl(MethodImplOptions.InternalCall)] get; }
    public class In<U> { ICALL void F(U[] a); }
}
END
icallgen Names.dll --list | cut -f 2 | sed 's/^internalCall_//' | LC_ALL=C sort >actual
diff - actual <<'END'
A_1B_C_F
A_B_1C_F
A_B_C_F
T_2taking
T_F_1taking_1Int32
T_F_of1_taking_methodarg0_ref
T_F_taking_2Int32
T_F_taking_A_V
T_F_taking_Int32_and_String
T_F_taking_Int32_ref_and_Int32_array_and_Int32_array2_and_Void_ptr_ptr
T_F_taking_System_Collections_Generic_Dictionary_of_String_and_System_Collections_Generic_List_of_Int32_end_end_and_Int32
T_F_taking_Z_V
T_Gr_0C3_0B6_0C3_09Fe_taking_Int32_and_Int32_and_Int32_and_Int32_and_Int32_and_Int32
T_ctor_taking_Int32
T_get_P
T_nested_In_of1_F_taking_typearg0_array
T_op_Explicit_taking_T_returning_Int32
T_op_Explicit_taking_T_returning_Int64
END
icallgen Names.dll --header names.h --stubs stubs.c >names.c
compiles_everywhere names.c stubs.c
expect_text names.h '/* static extern void T.F(int a, string b) */' \
    '(clr_thread *thread, int32_t a, clr_string *b);' '(clr_thread *thread, void *a);'

# Type arguments of every kind get a C name, open ones share theirs, and a crowded name gets a number.
assembly Open.dll <<'END'
public struct Box<T> { T[] items; }
public class C {
    ICALL static void F<T>(ref Box<T> a, Box<int[]> b);
    ICALL static void G<T>(ref Box<T> a, int thread, int thread_, int thread_2);
}
END
icallgen Open.dll --stubs open_stubs.c >open.c
compiles_everywhere open.c open_stubs.c
expect_text open.c 'Box_of_Int32_array b' 'int32_t thread_, int32_t thread__, int32_t thread_2'
expect_equal "$(grep -c '^struct Box_of_T' open.c)" 1

need ilasm
cat >Odd.il <<'END'
.assembly extern mscorlib { }
.assembly Odd { }
.method static void Global(int32 modopt([mscorlib]System.Runtime.CompilerServices.IsLong) a) internalcall { }
.class sequential sealed 'a*/b"??/' extends [mscorlib]System.ValueType { .field int32 '*/ #x' .field int32 '1' }
.class C {
    .method static int32 Twin() internalcall { }
    .method static int64 Twin() internalcall { }
    .method static void 'x\ny*/\\'(valuetype 'a*/b"??/' '"') internalcall { }
    .method static void Call(method unmanaged cdecl int32 *(int8) f) internalcall { }
}
END
ilasm /quiet /dll Odd.il >/dev/null
icallgen Odd.dll --header odd.h --stubs odd_stubs.c >odd.c
compiles_everywhere odd.c odd_stubs.c
icallgen Odd.dll --list >list
expect_equal "$(wc -l <list)" 5
expect_text list internalCall_C_Twin_returning_Int32 internalCall_C_Twin_returning_Int64 \
    internalCall_Global_taking_Int32_modopt_System_Runtime_CompilerServices_IsLong \
    internalCall_C_Call_taking_function1_taking_SByte_returning_Int32

sed 's/int64 Twin/int32 Twim/' Odd.il >Same.il
ilasm /quiet /dll Same.il >/dev/null
LC_ALL=C sed -i 's/Twim/Twin/' Same.dll
expect_status 1 icallgen Same.dll
expect_text stderr "error ICG1002" "are both 'int C::Twin()'"

need jq
icallgen Odd.dll --list --format json >list.json
expect_equal "$(jq -r '.[] | .token + "\t" + .symbol' list.json)" "$(cut -f 1,2 list)"
expect_text <(jq -r '.[].signature' list.json) 'a*/b"??/'

# shellcheck shell=bash
# In a real libmono host, in its default thread mode, every kind of value crosses both ways.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"
need_libmono

assembly Game.exe <<'END'
using System.Collections.Generic;
namespace N {
    public enum Mode : short { Off, On = -2 }
    public struct Vec { public float x, y, z; ICALL float Grow(float by); }
    public struct Big { public long a, b, c; public double d; }
    public struct Flags { [MarshalAs(UnmanagedType.U1)] public bool on; public int n; }
    public struct Raw { public bool on; public char c; }
    public class Box<T> { ICALL static int Count(T[] items); public class In { ICALL static int Id(); } }
    public class C {
        public int field;
        ICALL C(int start);
        ICALL static int F();
        ICALL static int F(int a);
        ICALL static int F(sbyte a, ushort b, ulong c, float d, double e, char f, bool g, IntPtr h);
        ICALL static string F(string a);
        ICALL static int F(Dictionary<string, int> a, int[,] b, List<int>.Enumerator[] c);
        ICALL static Mode F(Mode a);
        ICALL static Vec F(Vec a, Big b, Flags c, int? d);
        ICALL static Big F(ref Raw a, out string b);
        ICALL static void Zero<T>(ref T a);
        ICALL static int Fast(int a);
        ICALL static Big Absent(string a, Raw b);
        ICALL static Vec Stubbed();
        public class I1 { public class I2 { ICALL static int F(I2 a); } }

        static void Throws(Action action) {
            try { action(); } catch (NotImplementedException thrown) { Console.WriteLine(thrown.Message); }
        }
        static void Main() {
            var v = new Vec { x = 1, y = 2, z = 3 };
            var raw = new Raw { c = '€' };
            int number = 5;
            string text;
            Console.WriteLine($"{F()} {F(1)} {F(-1, 65535, 1UL << 40, 0.5f, 0.25, '€', true, (IntPtr)7)}");
            Console.WriteLine($"{F("abc")} {F(null, new int[2, 3], null)} {F(Mode.Off)} {new C(9).field}");
            Console.WriteLine($"{v.Grow(2)} {v.x} {F(v, new Big { c = 10, d = 20 }, new Flags { on = true, n = 30 }, 40).z}");
            Console.WriteLine($"{F(ref raw, out text).d} {raw.on} {text}");
            Zero(ref number);
            Console.WriteLine($"{number} {Box<string>.Count(new string[4])} {Box<int>.In.Id()} {I1.I2.F(null)} {Fast(1)}");
            Throws(() => Absent("", raw));
            Throws(() => Stubbed());
        }
    }
}
END
cat >natives.c <<END
#include <mono/metadata/appdomain.h>
#include "game.h"
#pragma GCC diagnostic ignored "-Wunused-parameter"
float internalCall_N_Vec_Grow_taking_Single(N_Vec *self, float by) { self->x *= by; return self->z; }
int32_t internalCall_N_Box_of1_Count_taking_typearg0_array(MonoArray *items) { return (int32_t)mono_array_length(items); }
int32_t internalCall_N_Box_of1_nested_In_Id(void) { return 11; }
int32_t internalCall_N_C_nested_I1_nested_I2_F_taking_N_C_nested_I1_nested_I2(MonoObject *a) { return a ? 0 : 12; }
void internalCall_N_C_ctor_taking_Int32(MonoObject *self, int32_t start)
{
    mono_field_set_value(self, mono_class_get_field_from_name(mono_object_get_class(self), "field"), &start);
}
int32_t internalCall_N_C_F(void) { return 1; }
int32_t internalCall_N_C_F_taking_Int32(int32_t a) { return a + 1; }
int32_t internalCall_N_C_F_taking_SByte_and_UInt16_and_UInt64_and_Single_and_Double_and_Char_and_Boolean_and_IntPtr(
    int8_t a, uint16_t b, uint64_t c, float d, double e, uint16_t f, uint8_t g, intptr_t h)
{
    return a == -1 && b == 65535 && c == UINT64_C(1) << 40 && d == 0.5f && e == 0.25 && f == 0x20AC && g == 1 && h == 7;
}
MonoString *internalCall_N_C_F_taking_String(MonoString *a)
{
    return mono_string_new_utf16(mono_domain_get(), mono_string_chars(a) + 1, 2);
}
int32_t internalCall_N_C_F_taking_System_Collections_Generic_Dictionary_of_String_and_Int32_end_and_Int32_array2\
_and_System_Collections_Generic_List_of1_nested_Enumerator_with_Int32_end_array(
    MonoObject *a, MonoArray *b, MonoArray *c)
{
    return (int32_t)mono_array_length(b);
}
N_Mode internalCall_N_C_F_taking_N_Mode(N_Mode a) { return a == N_Mode_Off ? N_Mode_On : N_Mode_Off; }
N_Vec internalCall_N_C_F_taking_N_Vec_and_N_Big_and_N_Flags_and_System_Nullable_of_Int32(N_Vec a, N_Big b,
    N_Flags c, System_Nullable_of_Int32 d)
{
    return (N_Vec){0, 0, a.z + (float)b.c + (float)b.d + (float)(c.on * c.n + d.hasValue * d.value)};
}
N_Big internalCall_N_C_F_taking_N_Raw_ref_and_String_ref(N_Raw *a, MonoString **b)
{
    a->on = a->c == 0x20AC;
    *b = mono_string_new(mono_domain_get(), "out");
    return (N_Big){.d = 8};
}
void internalCall_N_C_Zero_of1_taking_methodarg0_ref(void *a) { *(int32_t *)a = 0; }
int32_t internalCall_N_C_Fast_taking_Int32(int32_t a) { return a + 12; }
END
echo 'raw N.C::Fast' >game.bindings
echo 'N.C::Absent' >absent.txt
icallgen Game.exe --target mono -L "$framework" --bindings game.bindings --exclude absent.txt \
    --header game.h -o game.c --stubs natives.c
expect_equal "$(grep -c 'mono_dangerous_add_raw_internal_call(calls' game.c)" 1
compiles_everywhere game.c
compiles_everywhere "${mono_cflags[@]}" -include mono/jit/jit.h game.c
mono_host Game game.c natives.c
./host Game.exe >output
diff - output <<'END'
1 2 1
bc 6 On 9
3 2 103
8 True out
0 4 11 12 13
N.Big N.C::Absent(string, N.Raw)
N.Vec N.C::Stubbed()
END

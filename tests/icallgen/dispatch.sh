# shellcheck shell=bash
# The table leads from rows to functions, and its invokers pass every kind of value.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"

{
    echo 'public struct V { public float x, y, z; } public class C {'
    echo 'ICALL static V Scale(V v, double by, bool negate, char c, ref long count);'
    for i in $(seq 1100); do
        echo "ICALL static int F$i(int a); $(seq -f "void M${i}_%.0f() { }" $((i % 40)))"
    done
    echo 'ICALL static void Absent(); }'
} | assembly Many.dll
echo 'C::Absent' >absent.txt
icallgen Many.dll --exclude absent.txt --name many --header many.h -o many.c
expect_equal "$(grep -c '^static void many_invoke_' many.c)" 2

{
    echo '#include "many.h"'
    for i in $(seq 1100); do
        echo "int32_t internalCall_C_F${i}_taking_Int32(clr_thread *t, int32_t a) { (void)t; return a + $i; }"
    done
    cat <<'END'
#include <assert.h>
#include <stdio.h>
V internalCall_C_Scale_taking_V_and_Double_and_Boolean_and_Char_and_Int64_ref(clr_thread *thread, V v,
    double by, uint8_t negate, uint16_t c, int64_t *count)
{
    assert(thread == (clr_thread *)8 && negate == 1 && c == 0x20AC);
    ++*count;
    return (V){v.z, v.y, v.x * (float)by};
}
int run(void)
{
    V v = {1, 2, 3};
    double by = 5;
    uint8_t negate = 1;
    uint16_t c = 0x20AC;
    int64_t count = 0, *place = &count;
    void *arguments[] = {&v, &by, &negate, &c, &place};

    many_icalls.methods[0].invoker(many_icalls.function_of_slot(0), (clr_thread *)8, arguments, &v);
    assert(v.x == 3 && v.z == 5 && count == 1);
    for (int32_t slot = 1, base = 1000, result; slot <= 1100; slot++) {
        many_icalls.methods[slot].invoker(many_icalls.function_of_slot(slot), 0, (void *[]){&base}, &result);
        assert(result == 1000 + slot);
    }
    assert(!many_icalls.function_of_slot(1101) && !many_icalls.methods[1101].invoker);
    assert(!many_icalls.function_of_slot(-1) && many_icalls.slot_of_row(UINT32_MAX) == -1);
    for (uint32_t row = 0; row < 30000; row++) {
        if (many_icalls.slot_of_row(row) >= 0) {
            printf("06%06x\t%s\n", row, many_icalls.methods[many_icalls.slot_of_row(row)].description);
        }
    }
    return 0;
}
END
} >natives.c
write_main
c -O2 -o program main.c many.c natives.c
./program >rows
icallgen Many.dll --list | cut -f 1,3 | diff - rows

# Two tables may share a program, a struct and even a method's name.
for name in One Two; do
    echo 'public class D { ICALL static void F(V v); }' | assembly $name.dll -r:Many.dll
    icallgen $name.dll --header $name.h -o $name.c --stubs ${name}_stubs.c
done
c -o both main.c One.c Two.c One_stubs.c Two_stubs.c
printf '#include "One.h"\n#include "many.h"\n#include <clrkit/icall.h>\n' >headers.c
compiles_everywhere -I"$CLRKIT_SOURCE/lib/types/include" headers.c

echo 'class C { }' | assembly None.dll
icallgen None.dll --header none.h >none.c
compiles_everywhere none.c

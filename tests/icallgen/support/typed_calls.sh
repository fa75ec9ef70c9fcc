# shellcheck shell=bash
# What the tests of typed calls share. A test writes host.h, with start(), CALL, threw() and
# new_actor(), and defines link_host.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"

# called EDIT: makes Called.dll.
called() {
    sed "$1" "$here/support/Called.cs" | assembly Called.dll
}

# try_typed_calls OPTION...
try_typed_calls() {
    printf '%s\n' 'N.Rules::*' 'N.Actor.*' 'N.IShape::Sides' 'float N.Vec::Grow(float)' >calls.txt
    cat >main.c <<'END'
#include <stdio.h>
#include "host.h"
int main(void)
{
    N_Vec v = {1, 2, 3};
    int32_t numbers[2] = {0};
    string *name = NULL;
    start();
    printf("%d", CALL(N_Rules_Add_taking_Int32_and_Int32_returning_Int32, 1, 1));
    printf(" %g", CALL(N_Rules_Add_taking_SByte_and_UInt64_and_Single_and_Double_and_Char_and_Boolean_returning_Double, -1, 2, 0.5f, 0.25, 100, 1));
    N_Flags flags = CALL(N_Rules_Flip_taking_N_Flags_and_N_Mode_returning_N_Flags, (N_Flags){0, 300, NULL}, N_Mode_On);
    printf(" %d %d", flags.on, flags.mark);
    printf(" %d", CALL(N_Rules_Name_taking_String_ref_and_N_Vec_ref_and_Int32_ptr_returning_Int32_ptr, &name, &v, numbers) == numbers + 1);
    printf(" %d %g", CALL(N_Rules_Length_taking_String_returning_Int32, name), v.y);
    printf(" %g", CALL(N_Vec_Grow_taking_Single_returning_Single, &v, 4));
    printf(" %g\n", v.x);
    object *actor = new_actor();
    CALL(N_Actor_ctor_taking_Int32, actor, 9);
    printf("%d", CALL(N_Actor_get_Health_returning_Int32, actor));
    printf(" %g", CALL(N_Actor_Act_taking_Int32_returning_N_Vec, actor, 3).x);
    printf(" %g", CALL(N_Actor_Act_taking_Int32_returning_N_Vec, CALL0(N_Rules_MakeHero_returning_N_Actor), 3).x);
    printf(" %d", CALL(N_IShape_Sides_returning_Int32, CALL0(N_Rules_MakeShape_returning_N_IShape)));
    printf(" %d", threw());
    CALL0(N_Rules_Fail_returning_N_Vec);
    printf(" %d", threw());
    CALL(N_Actor_get_Health_returning_Int32, NULL);
    printf(" %d", threw());
    CALL(N_Actor_Act_taking_Int32_returning_N_Vec, NULL, 1);
    printf(" %d\n", threw());
}
END
    called ''
    icallgen Called.dll --calls calls.txt --header called.h -o called.c "$@"
    expect_no_text called.h Same cctor
    link_host
    runs_right

    # Rows may move and constants may be added. Anything else is refused by name.
    called 's/Off, On = -2/&, Auto/; s/int health;/& void Early() { }/'
    runs_right
    local edit message
    while IFS='|' read -r edit message; do
        called "$edit"
        expect_status 1 ./host
        expect_text stderr "$message" 'run icallgen on this assembly again'
    done <<'END'
s/int Length/int Size/|N.Rules::Length
s/int Length/long Length/|N.Rules::Length
s/float x, y, z/float y, x, z/|N.Vec::x
s/object held;/& int more;/|N.Flags::more
s/On = -2/On = 2/|N.Mode::On
END

    # Once icallgen has run again, the host does not build.
    mv main.o old.o
    for edit in 's/int Length/int Size/' 's/int Length/long Length/' 's/Length(string text) { return text/Length(char[] text) { return text/'; do
        called "$edit"
        icallgen Called.dll --calls calls.txt --header called.h -o called.c "$@"
        expect_status 1 link_host
        expect_text stderr managedCall_N_Rules_Length_taking_String_returning_Int32
    done
    expect_status 1 link_host old.o
    expect_text stderr Called_bind_calls_abi
}

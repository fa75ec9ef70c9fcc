# shellcheck shell=bash
# A host of the engine calls managed methods through typed functions, on each back end.
source "$CLRKIT_SOURCE/tests/icallgen/support/typed_calls.sh"
need_engine
need clang
declare -ra includes=("-I$CLRKIT_SOURCE"/{engine,lib/base,lib/types}/include)

cat >host.h <<'END'
#include <stdlib.h>
#include "called.h"
typedef clr_object object;
typedef clr_string string;
static Called_calls calls;
static clr_thread *thread;
static clr_assembly *assembly;
static clr_error error;
#define CALL(name, ...) managedCall_##name(&calls, thread, __VA_ARGS__)
#define CALL0(name) managedCall_##name(&calls, thread)
static void start(void)
{
    clr_domain *domain = NULL;
    if (clr_domain_create(getenv("INTERPRET") ? CLR_DOMAIN_INTERPRET : 0, NULL, &domain, &error) ||
        clr_domain_add_internal_calls(domain, &Called_icalls, &error) || clr_enter(domain, &thread, &error) ||
        clr_load_file(thread, "Called.dll", &assembly, &error) || Called_bind_calls(thread, assembly, &calls, &error)) {
        fputs(error.message, stderr);
        exit(1);
    }
}
static int threw(void) { return clr_check(thread, NULL) == CLR_EXCEPTION; }
static object *new_actor(void)
{
    clr_type *type = NULL;
    object *actor = NULL;
    clr_find_type(thread, assembly, "N.Actor", &type, NULL);
    clr_object_new(thread, type, &actor, NULL);
    return actor;
}
END
# shellcheck disable=SC2120 # try_typed_calls passes an older object.
link_host() {
    [[ $# != 0 ]] || c "${includes[@]}" -c main.c || return
    c "${includes[@]}" -o host "${1:-main.o}" called.c "-L$CLRKIT_BUILD/lib" "-Wl,-rpath,$CLRKIT_BUILD/lib" -lclrkit-engine
}
runs_right() {
    expect_equal "$(./host)" $'42 102.75 1 302 1 4 5 3 4\n9 3 6 3 0 1 1 1'
    expect_equal "$(INTERPRET=1 ./host)" "$(./host)"
}
try_typed_calls
compiles_everywhere "${includes[@]}" called.c

# A call that needs no dispatch compiles to the same code as one through a function pointer.
cat >cost.c <<'END'
#include "called.h"
#ifdef TYPED
#define ADD(calls, thread) managedCall_N_Rules_Add_taking_Int32_and_Int32_returning_Int32(calls, thread, 1, 2)
#else
#define ADD(calls, thread) ((int32_t (*)(clr_thread *, int32_t, int32_t))calls->slots[0].function)(thread, 1, 2)
#endif
int32_t add(const Called_calls *calls, clr_thread *thread) { return ADD(calls, thread); }
END
echo 'N.Rules::Add(int, int)' >calls.txt
icallgen Called.dll --calls calls.txt --header called.h -o called.c
for form in TYPED PLAIN; do
    c "${includes[@]}" -O2 -D$form -S -o $form.s cost.c
done
cmp TYPED.s PLAIN.s

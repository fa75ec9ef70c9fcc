# shellcheck shell=bash
# A host of Mono calls managed methods through typed functions.
source "$CLRKIT_SOURCE/tests/icallgen/support/typed_calls.sh"
need_libmono
need clang

cat >host.h <<'END'
#include <mono/jit/jit.h>
#include <mono/metadata/assembly.h>
#include <stdlib.h>
#include "called.h"
typedef MonoObject object;
typedef MonoString string;
static Called_calls calls;
static MonoImage *image;
static MonoObject *thrown;
#define CALL(name, ...) managedCall_##name(&calls, __VA_ARGS__, &thrown)
#define CALL0(name) managedCall_##name(&calls, &thrown)
static void start(void)
{
    image = mono_assembly_get_image(mono_domain_assembly_open(mono_jit_init("host"), "Called.dll"));
    const char *refusal = Called_bind_calls(image, &calls);
    if (refusal != NULL) {
        fputs(refusal, stderr);
        exit(1);
    }
}
static int threw(void) { return thrown != NULL; }
static object *new_actor(void) { return mono_object_new(mono_domain_get(), mono_class_from_name(image, "N", "Actor")); }
END
# shellcheck disable=SC2120 # try_typed_calls passes an older object.
link_host() {
    [[ $# != 0 ]] || c "${mono_cflags[@]}" -c main.c || return
    c "${mono_cflags[@]}" -o host "${1:-main.o}" called.c "${mono_libs[@]}"
}
runs_right() {
    expect_equal "$(./host)" $'42 102.75 1 302 1 4 5 3 4\n9 3 6 3 0 1 1 1'
}
try_typed_calls --target mono
compiles_everywhere called.c
compiles_everywhere "${mono_cflags[@]}" -include mono/jit/jit.h called.c

player 'public static void Maybe(int? a) { } public static T Same<T>(T a) { return a; }'
while IFS='|' read -r line message; do
    echo "$line" >calls.txt
    expect_status 1 icallgen Game.dll --target mono -L "$framework" --calls calls.txt
    expect_text stderr "$message"
done <<'END'
Game.Player::Maybe|takes or returns a Nullable
Game.Player::Same|calls.txt:1: error ICG1003: C cannot call
Game.Player::Mayb|did you mean 'Game.Player::Maybe'
END

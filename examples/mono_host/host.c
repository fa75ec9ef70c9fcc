/* host Game.exe: runs the program on Mono, with its internal calls, and calls one of its methods.
 */
#include <mono/jit/jit.h>
#include <mono/metadata/assembly.h>
#include <mono/metadata/mono-config.h>
#include <stdio.h>

#include "Game_icalls.h"

Game_Vec3 internalCall_Game_Physics_Step_taking_Game_Vec3_and_Single(Game_Vec3 position,
                                                                     float seconds)
{
    position.Y -= 5 * seconds * seconds;
    return position;
}

int main(int argc, char **argv)
{
    mono_config_parse(NULL);

    MonoDomain *domain = mono_jit_init("host");
    Game_register_icalls();

    MonoAssembly *assembly = argc > 1 ? mono_domain_assembly_open(domain, argv[1]) : NULL;
    if (assembly == NULL) {
        fputs("usage: host Game.exe\n", stderr);
        return 2;
    }

    Game_calls calls;
    const char *refusal = Game_bind_calls(mono_assembly_get_image(assembly), &calls);
    if (refusal != NULL) {
        fprintf(stderr, "%s\n", refusal);
        return 1;
    }

    MonoObject *exception = NULL;
    managedCall_Game_Physics_Place_taking_Game_Vec3(&calls, (Game_Vec3){.Y = 100}, &exception);
    if (exception != NULL) {
        mono_print_unhandled_exception(exception);
        return 1;
    }
    return mono_jit_exec(domain, assembly, argc - 1, argv + 1);
}

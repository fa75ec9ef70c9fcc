/* The verifier and the type system under it: through clrverify, and then as the engine uses it. */
#include "fuzz.h"

#include "verify/verify.h"

static clr_status verify_as_engine(type_system *system)
{
    const verify_options options = {.is_on_demand = true, .proves_stack_spans = true};
    cli_module *assembly = NULL;
    verifier *checker = NULL;
    clr_error error;

    TRY(allocated(VECTOR_PUSH(&system->memory, &system->folders, FUZZ_FRAMEWORK), &error));
    TRY(type_system_load(system, "0.dll", &assembly, &error));
    TRY(verify_load_core(assembly, &error));
    TRY(verifier_create(system, options, &checker, &error));
    return verify_module(checker, assembly, &error);
}

void fuzz_target(arena *memory, byte_span input)
{
    char *arguments[] = {"clrverify", "-L", FUZZ_FRAMEWORK, "0.dll", NULL};
    type_system system;

    (void)memory;
    (void)input;
    fuzz_require(program_main((int)COUNT_OF(arguments) - 1, arguments) <= 1,
                 "the input is blamed, not the call");

    type_system_init(&system, target_abi_of_host());
    verify_as_engine(&system);
    type_system_destroy(&system);
}

/* Static fields and type initialisers. The rule on locks is that of runtime/class.h. */
#ifndef RUNTIME_STATICS_H
#define RUNTIME_STATICS_H

#include "runtime/class.h"

/* cli_field.runtime, for a static field. */
typedef struct {
    uint8_t *address; /* NULL for a thread static. */
    uint32_t thread_offset;
} static_storage;

bool field_is_thread_static(const cli_field *field);
clr_status static_storage_of(cli_field *field, const static_storage **out, clr_error *error);

/* Returns the calling thread's block of the type's thread statics. */
uint8_t *thread_static_block(clr_thread *thread, type_state *state);

/* Initialises the field's type, and returns where the field is for this thread. */
void *static_field_address(clr_thread *thread, cli_field *field);

/* Runs the type's initialiser unless it has run, or this thread is running it (II.10.5.3.3). */
bool type_state_initialise(clr_thread *thread, type_state *state);
bool type_initialise(clr_thread *thread, cli_type *type);

/* In the child of a fork, lets the initialisers that other threads were running start again: they
 * would otherwise be waited for, and never end. Needs the domain's lock. */
void initialisers_forget_threads(clr_domain *domain, const clr_thread *survivor);

/* Runs the module's constructor in the same way. module may be NULL. */
bool module_initialise(clr_thread *thread, cli_module *module);

static inline bool type_is_initialised(const cli_type *type)
{
    const type_state *state = type->runtime;

    return state != NULL && state->initialisation == INITIALISATION_DONE;
}

/* Returns a type's .cctor, or NULL. */
cli_method *type_initialiser(cli_type *type);

/* Returns the module's global type if that has an initialiser, the module constructor. */
cli_type *module_initialised_type(cli_module *module);

/* Says whether entering method runs its type's initialiser first (II.10.5.3.1). */
bool method_triggers_initialiser(cli_method *method);

#endif

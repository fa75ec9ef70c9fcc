/* <clrkit/clrkit.h>: what the typed calls that icallgen generates need of the engine. */
#include <clrkit/clrkit.h>

#include "api/entry.h"
#include "runtime/class.h"
#include "runtime/domain.h"
#include "runtime/exception.h"
#include "runtime/method.h"
#include "types/icall_binding.h"
#include "types/icall_shapes.h"
#include "types/member.h"
#include "types/resolve.h"

typedef struct {
    cli_module *module;
    arena scratch;
    icall_shapes shapes;
    hash_map rows_by_name; /* The last MethodDef of each name. */
    uint32_t *earlier;     /* By row: the one before it with the same name, or 0. */
    clr_error *error;
} binder;

static clr_status index_methods(binder *state)
{
    const metadata *md = state->module->md;
    const uint32_t count = md_row_count(md, TABLE_METHOD_DEF);

    state->earlier = ARENA_ARRAY(&state->scratch, uint32_t, (size_t)count + 1);
    TRY(allocated(state->earlier != NULL, state->error));
    for (uint32_t row = 1; row <= count; row++) {
        map_entry *entry = map_insert(&state->scratch, &state->rows_by_name,
                                      span_of_text(md_string(md, COL_METHOD_DEF_Name, row)), NULL);

        TRY(allocated(entry != NULL, state->error));
        state->earlier[row] = (uint32_t)entry->number;
        entry->number = row;
    }
    return CLR_OK;
}

/* Says whether two descriptions, such as "void Rules::Update(float)", are of one type and name. */
static bool are_overloads(const char *a, const char *b)
{
    const size_t a_end = (size_t)(strrchr(a, '(') != NULL ? strrchr(a, '(') - a : 0);
    const size_t b_end = (size_t)(strrchr(b, '(') != NULL ? strrchr(b, '(') - b : 0);

    for (size_t i = 1; i <= a_end && i <= b_end && a[a_end - i] == b[b_end - i]; i++) {
        if (a[a_end - i] == ' ') {
            return true;
        }
    }
    return false;
}

static bool needs_dispatch(const cli_method *method)
{
    return method_is_virtual(method) && (method->flags & METHOD_ATTR_FINAL) == 0 &&
           (method->parent->flags & TYPE_ATTR_SEALED) == 0;
}

static clr_status adopt_method(binder *state, const clr_call_target *target, md_token token,
                               const signature *decoded, cli_method **out)
{
    icall_signature shape;

    TRY(resolve_method(state->module, token, NULL, out, state->error));
    TRY(method_load_signature(*out, state->error));
    if (needs_dispatch(*out) && !target->is_virtual) {
        return clr_fail(state->error, CLR_BAD_INPUT,
                        "%s: '%s' has become virtual since this program was built" DRIFT_FIX,
                        state->module->file->path, target->description);
    }
    return icall_shape_method(&state->shapes, state->module, token, decoded, &shape, state->error);
}

static clr_status find_target(binder *state, const clr_call_target *target, cli_method **out)
{
    const cli_module *module = state->module;
    const map_entry *last = map_find(&state->rows_by_name, span_of_text(target->name));
    const char *now = "gone";

    for (uint32_t row = last != NULL ? (uint32_t)last->number : 0; row != 0;
         row = state->earlier[row]) {
        const md_token token = make_token(TABLE_METHOD_DEF, row);
        buffer text = buffer_create(&state->scratch);
        signature decoded;

        TRY(module_blame(module->file,
                         signature_decode_method(&state->scratch, md_signature(module->md, token),
                                                 &decoded, state->error),
                         state->error));
        if (icall_identity(module->md, token, &decoded) == target->identity) {
            return adopt_method(state, target, token, &decoded, out);
        }
        icall_describe(&text, module->md, token, &decoded);
        if (strcmp(buffer_text(&text), target->description) == 0) {
            now = "changed between static and instance, or in one of its types between class and "
                  "struct";
        } else if (are_overloads(buffer_text(&text), target->description)) {
            now = buffer_text(&text);
        }
    }
    return clr_fail(state->error, CLR_BAD_INPUT,
                    "%s: this program was built to call '%s', which is now %s" DRIFT_FIX,
                    module->file->path, target->description, now);
}

static clr_status find_targets(binder *state, const clr_call_target *targets,
                               const clr_icall_fact *facts, clr_call_slot *slots)
{
    TRY(index_methods(state));
    for (size_t i = 0; targets[i].name != NULL; i++) {
        TRY(find_target(state, &targets[i], &slots[i].method));
    }

    icall_assumptions assumed = {.items = facts, .when = "this program was built"};
    while (facts[assumed.count].subject != NULL) {
        assumed.count++;
    }
    return icall_check_facts(&assumed, &state->shapes, state->module, state->error);
}

clr_status clr_bind_calls(clr_thread *thread, clr_assembly *assembly,
                          const clr_call_target *targets, const clr_icall_fact *facts,
                          clr_call_slot *slots, clr_error *error)
{
    binder state = {.module = assembly, .error = error};
    size_t count = 0;

    TRY(thread_resume(thread, error));
    while (targets[count].name != NULL) {
        count++;
    }

    /* The caller's slots may serve an older copy of the assembly, and stay so after a failure. */
    clr_call_slot *found = ARENA_ARRAY(&state.scratch, clr_call_slot, count);
    state.shapes.memory = &state.scratch;
    domain_lock(thread->domain);
    clr_status status =
        found != NULL ? find_targets(&state, targets, facts, found) : clr_no_memory(error);
    domain_unlock(thread->domain);
    for (size_t i = 0; status == CLR_OK && i < count; i++) {
        found[i].function = targets[i].is_virtual ? NULL : host_entry_for(thread, found[i].method);
        status = clr_check(thread, error);
    }
    if (status == CLR_OK) {
        memcpy(slots, found, count * sizeof *slots);
    }
    arena_destroy(&state.scratch);
    return status;
}

clr_icall_function clr_dispatch(clr_thread *thread, clr_method *method, clr_object **self)
{
    if (!thread_resume_or_throw(thread)) {
        return NULL;
    }
    if (*self == NULL) {
        exception_throw(thread, NULL);
        return NULL;
    }
    if (!object_is_instance(thread, *self, method->parent)) {
        if (thread->exception == NULL) {
            throw_message(thread, FAULT_INVALID_CAST, "%s needs an object of type %s.",
                          method->name, method->parent->name);
        }
        return NULL;
    }

    cli_method *override =
        method_is_virtual(method) ? method_override_for(thread, *self, method) : method;
    if (override != NULL && override->parent->is_value) {
        *self = object_data(*self);
    }
    return override != NULL ? host_entry_for(thread, override) : NULL;
}

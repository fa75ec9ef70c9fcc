#include "runtime/class.h"

#include "runtime/domain.h"
#include "runtime/exception.h"
#include "runtime/method.h"
#include "runtime/reference_map.h"
#include "runtime/roots.h"
#include "runtime/statics.h"
#include "types/describe.h"
#include "types/dispatch.h"
#include "types/hierarchy.h"
#include "types/layout.h"
#include "types/member.h"

static const class_cache_entry end_of_chain;

clr_status type_state_of(cli_type *type, type_state **out, clr_error *error)
{
    assert(domain_is_locked());
    if (type->runtime == NULL) {
        type_state *state = ARENA_NEW(&type->system->memory, type_state);

        TRY(allocated(state != NULL, error));
        state->type = type;
        state->initialiser = type_initialiser(type);
        state->initialisation =
            state->initialiser != NULL ? INITIALISATION_PENDING : INITIALISATION_DONE;
        atomic_thread_fence(memory_order_release);
        type->runtime = state;
    }
    *out = type->runtime;
    return CLR_OK;
}

static int32_t depth_of(const cli_type *type)
{
    int32_t depth = 0;

    for (const cli_type *base = type->base; base != NULL; base = base->base) {
        depth++;
    }
    return depth;
}

int32_t type_display_depth(const cli_type *type)
{
    const bool is_plain_class = (type->kind == ELEMENT_CLASS || type->kind == ELEMENT_OBJECT) &&
                                !type_is_interface(type) &&
                                !(type->arguments.count != 0 && type_is_delegate(type));

    return is_plain_class && depth_of(type) < CLASS_DISPLAY_SIZE ? depth_of(type) : -1;
}

static clr_status measure_array(runtime_class *class, clr_error *error)
{
    cli_type *type = class->type;
    type_layout element = {0};

    TRY(type_value_layout(type->element, &element, error));
    if (element.is_by_ref_like || element.size == 0) {
        type->system->missing = MISSING_TYPE;
        return clr_fail(error, CLR_UNRESOLVED, "an array cannot hold %s",
                        type_description(type->element));
    }
    class->size =
        (uint32_t)(offsetof(clr_array, data) +
                   (type->kind == ELEMENT_ARRAY ? type->number * sizeof(array_bound) : 0));
    class->element_size = element.size;
    class->has_references = element.has_references;
    class->layout.kind = element.has_references ? LAYOUT_ARRAY : LAYOUT_FIELDS;
    class->layout.first_element = class->size;
    class->layout.element_size = element.size;
    TRY(reference_map_of_value(type->element, &class->layout.references, error));
    return type_is_reference(type->element) ? class_load(type->element, &class->element, error)
                                            : CLR_OK;
}

static clr_status measure(runtime_class *class, clr_error *error)
{
    cli_type *type = class->type;
    type_layout layout = {0};

    if (type_is_array(type)) {
        return measure_array(class, error);
    }
    if (type->kind == ELEMENT_STRING) {
        class->size = offsetof(clr_string, chars);
        class->element_size = sizeof(uint16_t);
        return CLR_OK;
    }
    if (!type_is_reference(type)) {
        TRY(type_value_layout(type, &layout, error));
    } else if (!type_is_interface(type)) {
        TRY(type_load_layout(type, error));
        layout = type->layout;
    }
    class->size = (uint32_t)sizeof(clr_object) + layout.size;
    class->has_references = layout.has_references;
    return layout.has_references ? reference_map_of_object(type, &class->layout.references, error)
                                 : CLR_OK;
}

static clr_status fill_slots(runtime_class *class, uint32_t count, clr_error *error)
{
    cli_type *object = type_simple(class->type->system, ELEMENT_OBJECT);
    cli_method *method = NULL;
    uint32_t slot = 0;

    for (uint32_t i = 0; i < count; i++) {
        TRY(type_slot_method(class->type, i, &method, error));
        TRY(method_for_object(method, &class->slots[i], error));
    }
    TRY(type_find_method(object, "Finalize", 0, &method, error));
    TRY(method_slot(method, &slot, error));
    if (slot < count && class->slots[slot]->method->parent != object && !class->type->is_value) {
        class->finalizer = class->slots[slot];
        class->layout.is_critical =
            class->display[1] != NULL &&
            type_is_core(class->display[1], "System.Runtime.ConstrainedExecution",
                         "CriticalFinalizerObject");
    }
    return CLR_OK;
}

static clr_status build_class(cli_type *type, runtime_class **out, clr_error *error)
{
    uint32_t slot_count = 0;

    if (type->is_open) {
        return clr_fail(error, CLR_BAD_INPUT, "%s lacks its generic arguments",
                        type_description(type));
    }
    TRY(domain_of(type)->driver->admit_type(type, error));
    TRY(type_load_base(type, error));
    if (type->base != NULL || type->kind == ELEMENT_OBJECT) {
        TRY(type_slot_count(type, &slot_count, error));
    }

    runtime_class *class =
        arena_alloc(&type->system->memory, sizeof *class + slot_count * sizeof(runtime_method *));
    TRY(allocated(class != NULL, error));
    class->type = type;
    class->domain = domain_of(type);
    class->layout.owner = &class->domain->heap;
    class->unboxed = type->is_enum ? type_simple(type->system, type->storage) : type;
    for (size_t i = 0; i < CLASS_BUCKET_COUNT; i++) {
        atomic_init(&class->buckets[i], &end_of_chain);
    }

    int32_t depth = depth_of(type);
    for (const cli_type *ancestor = type; ancestor != NULL; ancestor = ancestor->base, depth--) {
        if (depth < CLASS_DISPLAY_SIZE) {
            class->display[depth] = ancestor;
        }
    }
    *out = class;
    TRY(measure(class, error));
    return fill_slots(class, slot_count, error);
}

clr_status class_load(cli_type *type, runtime_class **out, clr_error *error)
{
    type_state *state = NULL;

    TRY(type_state_of(type, &state, error));
    *out = state->class;
    if (*out == NULL) {
        TRY(build_class(type, out, error));
        state->class = *out;
    }
    return CLR_OK;
}

runtime_class *class_of(clr_thread *thread, cli_type *type)
{
    const type_state *state = type->runtime;
    runtime_class *class = state != NULL ? state->class : NULL;
    clr_error error;

    if (class != NULL) {
        return class;
    }
    domain_lock(thread->domain);
    return unlock_or_throw(thread, class_load(type, &class, &error), &error) ? class : NULL;
}

static clr_status assign_selector(clr_domain *domain, selector_subject subject, uint32_t *selector,
                                  clr_error *error)
{
    if (*selector == 0) {
        TRY(allocated(VECTOR_PUSH(&domain->types.memory, &domain->selectors, subject), error));
        *selector = (uint32_t)domain->selectors.count;
    }
    return CLR_OK;
}

clr_status type_selector(cli_type *type, uint32_t *out, clr_error *error)
{
    type_state *state = NULL;

    TRY(type_state_of(type, &state, error));
    TRY(assign_selector(domain_of(type), (selector_subject){.type = type}, &state->selector,
                        error));
    *out = state->selector;
    return CLR_OK;
}

clr_status method_selector(cli_method *method, uint32_t *out, clr_error *error)
{
    runtime_method *body = NULL;

    TRY(method_in_role(method, ROLE_BODY, 0, &body, error));
    TRY(assign_selector(domain_of(method->parent), (selector_subject){.method = method},
                        &body->selector, error));
    *out = body->selector;
    return CLR_OK;
}

/* A vector's generic interfaces are implemented by static methods that take it first. */
static clr_status find_vector_method(cli_method *declared, cli_method **out, clr_error *error)
{
    cli_type *holder = NULL;

    TRY(type_find_core(declared->parent->system, "System", "VectorInterfaces`1", &holder, error));
    TRY(type_instantiate(holder, declared->parent->arguments, &holder, error));
    return type_find_method(holder, declared->name, -1, out, error);
}

clr_status type_find_implementation(cli_type *type, cli_method *declared, cli_method **out,
                                    clr_error *error)
{
    return type->kind == ELEMENT_SZARRAY && type_is_interface(declared->parent) &&
                   declared->parent->arguments.count != 0
               ? find_vector_method(declared, out, error)
               : method_dispatch(type, declared, out, error);
}

clr_status type_find_override(cli_type *type, cli_method *declared, runtime_method **out,
                              clr_error *error)
{
    cli_method *method = NULL;

    TRY(type_find_implementation(type, declared, &method, error));
    return method_for_object(method, out, error);
}

static clr_status work_out(runtime_class *class, uint32_t selector, void **out, clr_error *error)
{
    const selector_subject subject = class->domain->selectors.items[selector - 1];
    runtime_method *method = NULL;
    bool is_assignable = false;

    if (subject.method != NULL) {
        TRY(type_find_override(class->type, subject.method, &method, error));
        *out = method;
    } else {
        TRY(type_is_assignable(class->type, subject.type, &is_assignable, error));
        *out = is_assignable ? class : NULL;
    }

    class_cache_entry *answer = ARENA_NEW(&class->domain->types.memory, class_cache_entry);
    TRY(allocated(answer != NULL, error));
    *answer = (class_cache_entry){selector, *out, class->buckets[selector % CLASS_BUCKET_COUNT]};
    class->buckets[selector % CLASS_BUCKET_COUNT] = answer;
    return CLR_OK;
}

void *class_lookup(clr_thread *thread, runtime_class *class, uint32_t selector)
{
    const class_cache_entry *answer = class_find_cached(class, selector);
    void *value = NULL;
    clr_error error;

    if (answer != NULL) {
        return answer->value;
    }
    domain_lock(thread->domain);
    return unlock_or_throw(thread, work_out(class, selector, &value, &error), &error) ? value
                                                                                      : NULL;
}

clr_status type_object_load(cli_type *type, type_object **out, clr_error *error)
{
    type_state *state = NULL;
    void *memory = NULL;

    TRY(type_state_of(type, &state, error));
    if (state->object == NULL) {
        TRY(domain_new_lasting(domain_of(type), "System", "RuntimeType", &memory, error));
        ((type_object *)memory)->type = type;
        state->object = memory;
    }
    *out = state->object;
    return CLR_OK;
}

clr_object *type_object_of(clr_thread *thread, cli_type *type)
{
    const type_state *state = type->runtime;
    type_object *object = state != NULL ? state->object : NULL;
    clr_error error;

    if (object == NULL) {
        domain_lock(thread->domain);
        if (!unlock_or_throw(thread, type_object_load(type, &object, &error), &error)) {
            return NULL;
        }
    }
    return &object->header;
}

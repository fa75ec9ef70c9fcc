/* Calls of methods that trust a length or an index, where safe code makes them with constants. */
#include "types/layout.h"
#include "verify/code/simulation.h"
#include "verify/unchecked.h"

static clr_status require_at_most(simulation *run, cli_method *method, const stack_value *value,
                                  int64_t largest)
{
    if (value->origin != ORIGIN_CONSTANT) {
        return FAULT(run, BOUNDS,
                     "found a variable passed to %s, expected a constant from 0 to %lld",
                     method_description(method), (long long)largest);
    }
    if (value->constant < 0 || value->constant > largest) {
        return FAULT(run, BOUNDS, "found %lld passed to %s, expected a constant from 0 to %lld",
                     (long long)value->constant, method_description(method), (long long)largest);
    }
    return CLR_OK;
}

static clr_status check_helper_call(simulation *run, cli_method *method,
                                    const inline_array_helper *helper, const stack_value *arguments)
{
    cli_type *array = method->arguments.items[0];
    const cli_type *element = method->arguments.items[1];
    uint32_t length = 0;

    TRY(inline_array_length(run->checker, array, element, &length));
    if (length == 0) {
        return FAULT(run, BOUNDS, "found %s passed to %s, expected an inline array of %s",
                     type_description(array), method->name, type_description(element));
    }
    return helper->bound == BOUND_NONE
               ? CLR_OK
               : require_at_most(run, method, &arguments[1],
                                 (int64_t)length - (helper->bound == BOUND_INDEX));
}

static bool makes_span_of_data(const simulation *run, const cli_method *method,
                               const stack_value *arguments)
{
    const type_list parameters = method->signature->parameters;

    return parameters.count == 2 && parameters.items[0]->kind == ELEMENT_PTR &&
           parameters.items[1]->kind == ELEMENT_I4 && arguments[0].origin == ORIGIN_DATA &&
           method_is_constructor(method) && run->owner->module != method->parent->module &&
           type_is_framework(method->parent, "System", "ReadOnlySpan`1") &&
           method->parent->arguments.count == 1;
}

/* Roslyn writes "text"u8 and constant byte arrays as a span over a field that lies in the image. */
static clr_status check_span_of_data(simulation *run, cli_method *method,
                                     const stack_value *arguments)
{
    cli_type *element = method->parent->arguments.items[0];
    type_layout data;
    type_layout item;

    if (!element->is_value || element->storage == ELEMENT_VALUETYPE) {
        return FAULT(run, BOUNDS, "found a span of %s over constant data, expected one of numbers",
                     type_description(element));
    }
    TRY(type_value_layout(arguments[0].data->type, &data, run->error));
    TRY(type_value_layout(element, &item, run->error));
    return require_at_most(run, method, &arguments[1], data.size / item.size);
}

clr_status check_trusting_call(simulation *run, cli_method *method, const stack_value *arguments,
                               uint32_t *proved)
{
    const inline_array_helper *helper = inline_array_helper_of(method);
    const bool is_core = method->parent->module == run->checker->system->core;

    if (helper != NULL) {
        TRY(check_helper_call(run, method, helper, arguments));
    } else if (makes_span_of_data(run, method, arguments)) {
        TRY(check_span_of_data(run, method, arguments));
        *proved = 1;
    } else if (method_is_create_span(method) && method->parent->module != run->module) {
        TRY(require_at_most(run, method, &arguments[1], 1));
    } else {
        return check_untracked_use(run, method);
    }
    return is_core ? CLR_OK : check_permission(run->checker, run->owner, method);
}

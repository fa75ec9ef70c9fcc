/* Makes delegates. */
#include "runtime/class.h"
#include "runtime/domain.h"
#include "runtime/exception.h"
#include "runtime/method.h"
#include "types/describe.h"
#include "types/member.h"

clr_status delegate_entry(cli_method *invoke, runtime_method *callee, runtime_method **out,
                          clr_error *error)
{
    cli_method *method = callee->method;

    TRY(method_load_signature(invoke, error));
    TRY(method_load_signature(method, error));

    const uint32_t given = invoke->signature->fixed_count;
    const uint32_t needed = method->signature->has_this + method->signature->fixed_count;
    if (needed == given) {
        return method_in_role(method, ROLE_OPEN, 0, out, error);
    }
    if (needed != given + 1) {
        return clr_fail(error, CLR_BAD_INPUT, "%s does not suit a delegate of type %s",
                        method_description(method), type_description(invoke->parent));
    }

    return method_for_object(method, out, error);
}

/* With no callee, the entry is that of a multicast delegate. */
static clr_status find_entry(cli_type *type, runtime_method *callee, runtime_method **out,
                             clr_error *error)
{
    cli_method *invoke = NULL;

    TRY(type_find_method(type, "Invoke", -1, &invoke, error));
    return callee != NULL ? delegate_entry(invoke, callee, out, error)
                          : method_in_role(invoke, ROLE_MULTICAST, 0, out, error);
}

clr_object *delegate_new(clr_thread *thread, runtime_class *class, clr_object *target,
                         runtime_method *callee)
{
    runtime_method *entry = NULL;
    clr_error error;

    domain_lock(thread->domain);
    if (!unlock_or_throw(thread, find_entry(class->type, callee, &entry, &error), &error)) {
        return NULL;
    }

    delegate_object *made = (delegate_object *)object_new(thread, class);
    if (made != NULL) {
        made->target = target;
        made->entry = entry;
        made->method = callee != NULL ? callee->method : NULL;
    }
    return (clr_object *)made;
}

clr_object *delegate_new_multicast(clr_thread *thread, runtime_class *class, clr_array *delegates)
{
    return delegate_new(thread, class, &delegates->header, NULL);
}

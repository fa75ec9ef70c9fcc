/* Binds the IR's symbols to the addresses that they have in a domain. */
#include "ir/ir.h"
#include "runtime/domain.h"
#include "runtime/statics.h"

static clr_status bind_string(cli_module *module, md_token token, clr_string **out,
                              clr_error *error)
{
    byte_span text;

    TRY(module_blame(module->file, md_user_string(module->md, token, &text, error), error));
    return string_literal(module->system->owner, text, out, error);
}

clr_status ir_bind_symbol(const ir_value *symbol, uintptr_t *out, clr_error *error)
{
    runtime_class *class = NULL;
    type_state *state = NULL;
    type_object *object = NULL;
    const static_storage *storage = NULL;
    clr_string *string = NULL;
    uint32_t selector = 0;

    switch ((ir_symbol_kind)symbol->symbol) {
    case SYMBOL_CLASS:
        TRY(class_load(symbol->subject, &class, error));
        *out = (uintptr_t)(class);
        break;
    case SYMBOL_TYPE_STATE:
        TRY(type_state_of(symbol->subject, &state, error));
        *out = (uintptr_t)state;
        break;
    case SYMBOL_TYPE_OBJECT:
        TRY(type_object_load(symbol->subject, &object, error));
        *out = (uintptr_t)object;
        break;
    case SYMBOL_TYPE_SELECTOR:
        TRY(type_selector(symbol->subject, &selector, error));
        *out = selector;
        break;
    case SYMBOL_METHOD_SELECTOR:
        TRY(method_selector(symbol->subject, &selector, error));
        *out = selector;
        break;
    case SYMBOL_STATIC:
        TRY(static_storage_of(symbol->subject, &storage, error));
        *out = (uintptr_t)storage->address;
        break;
    case SYMBOL_STRING:
        TRY(bind_string(symbol->subject, symbol->number, &string, error));
        *out = (uintptr_t)string;
        break;
    default:
        *out = (uintptr_t)symbol->subject;
        break;
    }
    return CLR_OK;
}

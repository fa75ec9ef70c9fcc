/* Writes --list, as text or as JSON. */
#include "icallgen/emit/emit.h"
#include "icallgen/model/c_text.h"

static void put_property(buffer *output, const char *name, const char *value)
{
    buffer_format(output, ", \"%s\": ", name);
    json_put_string(output, value);
}

static void emit_json(buffer *output, const job *run)
{
    static const char role_names[][sizeof "required"] = {[ROLE_REQUIRED] = "required",
                                                         [ROLE_BOUND] = "bound",
                                                         [ROLE_EXCLUDED] = "excluded",
                                                         [ROLE_COM] = "com"};

    buffer_put_char(output, '[');
    for (size_t i = 0; i < run->calls.count; i++) {
        const internal_call *call = &run->calls.items[i];

        buffer_format(output, "%s\n  {\"token\": \"%08x\"", i == 0 ? "" : ",", call->token);
        put_property(output, "symbol", call->symbol);
        put_property(output, "signature", call->description);
        put_property(output, "status", role_names[call->role]);
        if (call->mono_key != NULL) {
            put_property(output, "key", call->mono_key);
        }
        buffer_put_char(output, '}');
    }
    buffer_put_text(output, run->calls.count == 0 ? "]\n" : "\n]\n");
}

void emit_list(buffer *output, const job *run)
{
    if (run->options.list == LIST_JSON) {
        emit_json(output, run);
        return;
    }
    for (size_t i = 0; i < run->calls.count; i++) {
        buffer_format(output, "%08x\t%s\t", run->calls.items[i].token, run->calls.items[i].symbol);
        put_printable(output, run->calls.items[i].description);
        buffer_put_char(output, '\n');
    }
}

/* Writes --list, as text or as JSON. */
#include "icallgen/emit/emit.h"
#include "icallgen/model/c_text.h"

static void put_property(buffer *output, const char *name, const char *value)
{
    buffer_format(output, ", \"%s\": ", name);
    json_put_string(output, value);
}

/* The typed calls come after the internal calls. */
static size_t listed_count(const job *run)
{
    return run->calls.count + run->typed_calls.count;
}

static const job_method *listed_at(const job *run, size_t index)
{
    return index < run->calls.count ? &run->calls.items[index]
                                    : &run->typed_calls.items[index - run->calls.count];
}

static void emit_json(buffer *output, const job *run)
{
    static const char role_names[][sizeof "required"] = {[ROLE_REQUIRED] = "required",
                                                         [ROLE_BOUND] = "bound",
                                                         [ROLE_EXCLUDED] = "excluded",
                                                         [ROLE_COM] = "com"};

    buffer_put_char(output, '[');
    for (size_t i = 0; i < listed_count(run); i++) {
        const job_method *call = listed_at(run, i);

        buffer_format(output, "%s\n  {\"token\": \"%08x\"", i == 0 ? "" : ",", call->token);
        put_property(output, "symbol", call->symbol);
        put_property(output, "signature", call->description);
        put_property(output, "status", i < run->calls.count ? role_names[call->role] : "typed");
        if (call->mono_key != NULL) {
            put_property(output, "key", call->mono_key);
        }
        buffer_put_char(output, '}');
    }
    buffer_put_text(output, listed_count(run) == 0 ? "]\n" : "\n]\n");
}

void emit_list(buffer *output, const job *run)
{
    if (run->options.list == LIST_JSON) {
        emit_json(output, run);
        return;
    }
    for (size_t i = 0; i < listed_count(run); i++) {
        buffer_format(output, "%08x\t%s\t", listed_at(run, i)->token, listed_at(run, i)->symbol);
        put_printable(output, listed_at(run, i)->description);
        buffer_put_char(output, '\n');
    }
}

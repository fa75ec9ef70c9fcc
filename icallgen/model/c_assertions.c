/* Writes the static assertions that hold a C type, ours or the host's, to its managed layout. */
#include "icallgen/model/c_text.h"
#include "icallgen/model/c_types.h"

/* Appends an assertion whose message is "subject claim". */
static void put_assertion(job *run, buffer *output, const char *condition, const char *subject,
                          const char *claim)
{
    buffer_format(output, "CLR_ICALL_ASSERT(%s, ", condition);
    c_put_string(output, job_format(run, "%s %s", subject, claim));
    buffer_put_text(output, ");\n");
}

static const char *size_claim(job *run, const c_type *type)
{
    return job_format(run, "takes %u bytes for --abi %s", type->layout->type->layout.size,
                      abi_name(run->options.abi));
}

static void put_assertions(job *run, const c_type *type, buffer *output)
{
    const icall_layout *layout = type->layout;

    put_assertion(run, output,
                  job_format(run, "sizeof(%s) == %u", type->name, layout->type->layout.size),
                  layout->name, size_claim(run, type));
    for (size_t i = 0; !layout->type->is_enum && i < layout->members.count; i++) {
        const cli_field *field = layout->members.items[i].field;

        PUT_TEXTS(output, "CLR_ICALL_ASSERT(offsetof(", type->name, ", ", type->member_names[i],
                  ") == ");
        buffer_put_number(output, field->offset, 10, 0);
        buffer_put_text(output, ", ");
        PUT_TEXTS(&run->scratch, layout->name, "::", field->name, " is at offset ");
        buffer_put_number(&run->scratch, field->offset, 10, 0);
        c_put_string(output, job_borrow(run));
        buffer_put_text(output, ");\n");
    }
}

/* Assertions about a type of the host's. One wrong field would break many, so each is made only if
 * those before it hold. */
typedef struct {
    job *run;
    const c_type *type;
    buffer *output;
    uint32_t count;
} assertion_chain;

static void put_link(assertion_chain *chain, const char *condition, const char *subject,
                     const char *claim)
{
    job *run = chain->run;
    const char *before =
        chain->count == 0 ? "1"
                          : job_format(run, "clr_%s_holds%u != 0", chain->type->name, chain->count);
    const char *now = job_format(run, "clr_%s_holds%u", chain->type->name, ++chain->count);

    buffer_format(chain->output, "enum { %s = %s && %s };\n", now, before, condition);
    put_assertion(
        run, chain->output, job_format(run, "!(%s) || %s != 0", before, now),
        job_format(run, "%s does not match: %s", chain->type->binding->host_name, subject), claim);
}

/* A host's member must hold the same kind of number, since that decides its register. */
static void put_host_member_assertions(assertion_chain *chain, size_t index)
{
    job *run = chain->run;
    const c_type *type = chain->type;
    const icall_member *member = &type->layout->members.items[index];
    const icall_value value = member->value;
    const bool is_float =
        value.indirection == 0 && (value.element == ELEMENT_R4 || value.element == ELEMENT_R8);
    const char *key = job_format(run, "clr_%s_member%zu", type->name, index);
    const char *subject = job_format(run, "%s::%s", type->layout->name, member->field->name);

    buffer_format(chain->output, "CLR_ICALL_MEMBER(%s, %s, %s, %s);\n", key, type->name,
                  type->binding->members.count != 0 ? type->binding->members.items[index]
                                                    : type->member_names[index],
                  member->count != 0 && icall_value_struct(value) == NULL ? "[0]" : "");
    put_link(chain, job_format(run, "%s_offset == %u", key, member->field->offset), subject,
             job_format(run, "is at offset %u", member->field->offset));
    put_link(chain, job_format(run, "%s_size == %u", key, member->size), subject,
             job_format(run, "takes %u bytes", member->size));
    if (icall_value_struct(value) == NULL) {
        put_link(chain, job_format(run, "%s_is_float == %d", key, is_float), subject,
                 is_float ? "is floating-point" : "is not floating-point");
    }
}

static void put_host_assertions(job *run, const c_type *type, buffer *output)
{
    const icall_layout *layout = type->layout;
    const type_layout room = layout->type->layout;
    assertion_chain chain = {.run = run, .type = type, .output = output};

    put_link(&chain, job_format(run, "CLR_ICALL_PLAIN(%s)", type->name), "it",
             "must be trivially copyable, with a standard layout");
    for (size_t i = 0; !layout->type->is_enum && i < layout->members.count; i++) {
        put_host_member_assertions(&chain, i);
    }
    put_link(&chain, job_format(run, "sizeof(%s) == %u", type->name, room.size), layout->name,
             size_claim(run, type));
    put_link(&chain, job_format(run, "CLR_ICALL_ALIGNOF(%s) <= %u", type->name, room.alignment),
             layout->name, job_format(run, "is aligned to only %u bytes", room.alignment));
}

void c_put_assertions(job *run, const c_type *type, buffer *output)
{
    if (type->binding != NULL) {
        put_host_assertions(run, type, output);
    } else {
        put_assertions(run, type, output);
    }
}

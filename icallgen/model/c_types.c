/* Chooses C names for types and their members, and hashes layouts. */
#include "icallgen/model/c_types.h"

#include <inttypes.h>

#include "base/hash.h"
#include "icallgen/input/selection.h"
#include "icallgen/model/c_text.h"
#include "icallgen/model/symbol.h"

enum {
    /* Pair<T, T> doubles a name at each level; past this, a name is cut and numbered. */
    TYPE_NAME_LIMIT = 512,
    CROWD = 16, /* So many uses of one name that counting through them would be slow. */
};

const char *c_base_type_name(const job *run, icall_value value)
{
    static const char primitives[][sizeof "uintptr_t"] = {
        [ELEMENT_VOID] = "void",   [ELEMENT_BOOLEAN] = "uint8_t", [ELEMENT_CHAR] = "uint16_t",
        [ELEMENT_I1] = "int8_t",   [ELEMENT_U1] = "uint8_t",      [ELEMENT_I2] = "int16_t",
        [ELEMENT_U2] = "uint16_t", [ELEMENT_I4] = "int32_t",      [ELEMENT_U4] = "uint32_t",
        [ELEMENT_I8] = "int64_t",  [ELEMENT_U8] = "uint64_t",     [ELEMENT_R4] = "float",
        [ELEMENT_R8] = "double",   [ELEMENT_I] = "intptr_t",      [ELEMENT_U] = "uintptr_t",
    };

    switch (value.element) {
    case ELEMENT_VALUETYPE:
        return job_type(run, value.layout)->name;
    case ELEMENT_STRING:
        return job_is_for_mono(run) ? "MonoString" : "clr_string";
    case ELEMENT_SZARRAY:
        return job_is_for_mono(run) ? "MonoArray" : "clr_array";
    case ELEMENT_OBJECT:
        return job_is_for_mono(run) ? "MonoObject" : "clr_object";
    default:
        return primitives[value.element];
    }
}

static uint32_t star_count(icall_value value)
{
    return value.indirection + (value.element == ELEMENT_STRING ||
                                value.element == ELEMENT_SZARRAY ||
                                value.element == ELEMENT_OBJECT);
}

void c_put_bare_type(buffer *output, const job *run, icall_value value)
{
    buffer_put_text(output, c_base_type_name(run, value));
    for (uint32_t i = 0; i < star_count(value); i++) {
        buffer_put_text(output, i == 0 ? " *" : "*");
    }
}

void c_put_type(buffer *output, const job *run, icall_value value)
{
    c_put_bare_type(output, run, value);
    buffer_put_text(output, star_count(value) == 0 ? " " : "");
}

bool c_name_is_taken(const job *run, const char *name)
{
    return c_is_limit_macro(name) || map_find(&run->global_names, span_of_text(name)) != NULL;
}

const char *c_claim_name(job *run, arena *memory, hash_map *scope, buffer *wanted)
{
    const size_t length = wanted->size;
    uint64_t tried = 0;

    /* The variants are "name_", and then "name_" with a number, which a crowded scope starts high.
     */
    while (!wanted->failed &&
           (c_name_is_taken(run, buffer_text(wanted)) ||
            (scope != &run->global_names && map_find(scope, buffer_span(wanted)) != NULL))) {
        wanted->size = length;
        buffer_put_char(wanted, '_');
        if (tried++ != 0) {
            buffer_format(wanted, "%" PRIu64, tried);
        }
        tried += tried == CROWD ? scope->entries.count -
                                      (scope == &run->global_names ? c_reserved_word_count : 0)
                                : 0;
    }

    const char *name = job_keep(run, wanted);
    run->is_out_of_memory |= map_insert(memory, scope, span_of_text(name), NULL) == NULL;
    return name;
}

/* Spells a type as symbols do, so that "Game.Pair<int, float>" is Game_Pair_of_Int32_and_Single. */
static void put_type_words(buffer *output, const cli_type *type, bool is_last)
{
    if (output->size > TYPE_NAME_LIMIT || output->failed) {
        return;
    }
    if (type->element != NULL) {
        put_type_words(output, type->element, false);
        buffer_put_text(output, type_is_array(type) ? "_array" : "_ptr");
    } else if (element_is_simple(type->kind) || type_is_parameter(type)) {
        buffer_put_char(output, '_');
        c_put_identifier_part(output, type->name);
    } else if (type->kind == ELEMENT_FNPTR) {
        buffer_put_text(output, "_function");
    } else {
        icall_put_type_words(output, type->module->md, type->token, type->arguments.count);
        for (uint32_t i = 0; i < type->arguments.count; i++) {
            buffer_put_text(output, i == 0 ? "" : "_and");
            put_type_words(output, type->arguments.items[i],
                           is_last && i + 1 == type->arguments.count);
        }
        buffer_put_text(output, type->arguments.count == 0 || is_last ? "" : "_end");
    }
}

static clr_status hash_layout(job *run, c_type *type)
{
    const size_t first = run->facts.count;

    TRY(icall_layout_facts(&run->memory, type->layout, &run->facts, &run->error));
    type->hash = hash_bytes(run->options.runtime, span_of_text(type->name));
    if (type->binding != NULL) {
        type->hash = hash_bytes(type->hash, span_of_text(type->binding->host_name));
    }
    for (size_t i = first; i < run->facts.count; i++) {
        type->hash = hash_bytes(type->hash, span_of_text(run->facts.items[i].text.subject));
        type->hash = hash_bytes(type->hash, span_of_text(run->facts.items[i].text.value));
    }
    type->guard = job_format(run, "CLR_ICALL_%s_%016" PRIx64, type->name, type->hash);
    return CLR_OK;
}

static clr_status name_type(job *run, const icall_layout *layout, buffer *words, buffer *text)
{
    words->size = 0;
    put_type_words(words, layout->type, true);
    TRY(buffer_status(words, &run->error));
    c_put_identifier(text, buffer_text(words) + 1);

    /* Each generic method has its own T, but one C type serves them all. */
    c_type *twin = map_find_pointer(&run->global_names, buffer_span(text));
    if (twin != NULL && twin->layout->type->definition == layout->type->definition &&
        layout->type->is_open && strcmp(twin->layout->name, layout->name) == 0) {
        run->types[layout->index] = twin;
        text->size = 0;
        return CLR_OK;
    }

    c_type *type = ARENA_NEW(&run->memory, c_type);
    type_binding *binding = run->type_bindings.count == 0
                                ? NULL
                                : map_find_pointer(&run->type_bindings_by_name,
                                                   span_of_text(canonical_name(run, layout->name)));
    TRY(allocated(type != NULL, &run->error));
    *type = (c_type){.layout = layout,
                     .name = c_claim_name(run, &run->memory, &run->global_names, text),
                     .binding = binding};
    TRY(allocated(!run->is_out_of_memory, &run->error));
    map_find(&run->global_names, span_of_text(type->name))->pointer = type;
    if (binding != NULL) {
        binding->is_used = true;
    }
    run->types[layout->index] = type;
    return hash_layout(run, type);
}

static clr_status name_members(job *run, c_type *type, buffer *text)
{
    const icall_layout *layout = type->layout;
    hash_map fields = {0};

    type->member_names = ARENA_ARRAY(&run->memory, const char *, layout->members.count);
    TRY(allocated(type->member_names != NULL, &run->error));
    for (size_t i = 0; i < layout->members.count; i++) {
        const char *name = layout->members.items[i].field->name;

        if (layout->type->is_enum) {
            buffer_put_text(text, type->name);
            buffer_put_char(text, '_');
            c_put_identifier_part(text, name);
        } else {
            c_put_identifier(text, name);
        }
        type->member_names[i] = c_claim_name(
            run, &run->memory, layout->type->is_enum ? &run->global_names : &fields, text);
    }
    return CLR_OK;
}

clr_status c_name_types(job *run)
{
    const size_t count = run->shapes.layouts.count;
    buffer words = buffer_create(&run->memory);
    buffer text = buffer_create(&run->memory);

    run->types = ARENA_ARRAY(&run->memory, c_type *, count);
    TRY(allocated(run->types != NULL, &run->error));
    for (size_t i = 0; i < c_reserved_word_count; i++) {
        TRY(allocated(map_insert(&run->memory, &run->global_names,
                                 span_of_text(c_reserved_words[i]), NULL) != NULL,
                      &run->error));
    }
    for (size_t i = 0; i < count; i++) {
        TRY(name_type(run, run->shapes.layouts.items[i], &words, &text));
        run->internal_fact_count =
            i < run->internal_layout_count ? run->facts.count : run->internal_fact_count;
    }
    for (size_t i = 0; i < count; i++) {
        if (run->types[i]->member_names == NULL) {
            TRY(name_members(run, run->types[i], &text));
        }
    }
    return CLR_OK;
}

uint64_t c_reach_hash(job *run, c_type *type)
{
    const uint32_t visit = type->layout->index + 1;
    arena scratch = {0};
    VECTOR(c_type *) reached = {0};

    if (type->reach_hash != 0) {
        return type->reach_hash;
    }
    type->visit = visit;
    run->is_out_of_memory |= !VECTOR_PUSH(&scratch, &reached, type);
    for (size_t i = 0; i < reached.count; i++) {
        const icall_layout *layout = reached.items[i]->layout;

        type->reach_hash = hash_mix(type->reach_hash, reached.items[i]->hash);
        for (size_t j = 0; j < layout->members.count; j++) {
            const icall_layout *inner = layout->members.items[j].value.layout;

            if (inner != NULL && job_type(run, inner)->visit != visit) {
                job_type(run, inner)->visit = visit;
                run->is_out_of_memory |= !VECTOR_PUSH(&scratch, &reached, job_type(run, inner));
            }
        }
    }
    arena_destroy(&scratch);
    return type->reach_hash;
}

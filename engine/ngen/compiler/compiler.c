/* Works through the wanted methods, cuts the C into pieces, and writes the image's index. */
#include "ngen/compiler/compiler.h"

#include <inttypes.h>
#include <stdlib.h>

#include "ir/passes.h"
#include "runtime/domain.h"

enum {
    PIECE_SIZE = 400 * 1024,
    NUMBERS_PER_LINE = 16,
};

typedef struct {
    uint64_t key;
    uint32_t number;
} keyed_method;

static void finish_piece(image_compiler *c)
{
    const hash_map *functions = &c->piece.functions;
    buffer text = buffer_create(c->memory);
    bool is_new = false;

    for (size_t i = 0; i < functions->entries.count; i++) {
        const uint32_t *prototype =
            &c->methods.items[load_u32(functions->entries.items[i].key)].prototype;

        intern(c, &c->piece.prototypes, prototype, sizeof *prototype, &is_new);
    }
    put_preamble(&text, c->options->name);
    put_prototypes(c, &text);
    for (size_t i = 0; i < functions->entries.count; i++) {
        const uint32_t number = load_u32(functions->entries.items[i].key);

        buffer_format(&text, "HIDDEN f%u %s;\n", c->methods.items[number].prototype,
                      function_name(c, c->memory, number));
    }
    buffer_put_span(&text, buffer_span(&c->piece.text));
    c->has_failed |= !VECTOR_PUSH(c->memory, &c->pieces, buffer_text(&text)) || text.failed ||
                     c->piece.text.failed;
    c->piece = (c_piece){.text = c->piece.text};
    c->piece.text.size = 0;
}

static void compile_method(image_compiler *c, uint32_t number)
{
    arena scratch = {0};
    ir_function function;
    clr_status status =
        ir_import(&scratch, c->methods.items[number].method, false, &function, NULL);

    if (status == CLR_OK) {
        status = ir_optimise(&function, NULL);
    }
    c->has_failed |= status == CLR_NO_MEMORY;
    if (status == CLR_OK) {
        const bool is_compiled = write_function(c, &function, number);

        c->methods.items[number].is_compiled = is_compiled;
        want_what_is_used(c, &function);
    }
    arena_destroy(&scratch);
}

static void put_words(buffer *output, const u32_vector *words)
{
    buffer_put_text(output, "static const uint32_t words[] = {");
    for (size_t i = 0; i < words->count; i++) {
        buffer_format(output, "%s%u,", i % NUMBERS_PER_LINE == 0 ? "\n    " : " ", words->items[i]);
    }
    buffer_put_text(output, "\n};\n");
}

static void put_string(buffer *output, const char *text)
{
    buffer_put_char(output, '"');
    for (; *text != '\0'; text++) {
        buffer_format(output, "\\%03o", (uint8_t)*text);
    }
    buffer_put_char(output, '"');
}

static void put_inputs(const image_compiler *c, buffer *output)
{
    buffer_put_text(output, "static const image_input inputs[] = {\n");
    for (size_t i = 0; i < c->inputs.count; i++) {
        const image_input input = image_input_for(c->inputs.items[i]);

        buffer_format(output, "    {0x%" PRIx64 "u, {", input.content_hash);
        for (size_t j = 0; j < sizeof input.version_id; j++) {
            buffer_format(output, "%u,", input.version_id[j]);
        }
        buffer_put_text(output, "}, ");
        put_string(output, input.assembly);
        buffer_put_text(output, ", ");
        put_string(output, input.module);
        buffer_put_text(output, "},\n");
    }
    buffer_put_text(output, "};\n");
}

static int compare_methods(const void *a, const void *b)
{
    const keyed_method *first = a;
    const keyed_method *second = b;

    return first->key != second->key
               ? (first->key > second->key) - (first->key < second->key)
               : (first->number > second->number) - (first->number < second->number);
}

/* Returns how many there are. Each array ends with a spare item, since C has no empty ones. */
static uint32_t put_functions(image_compiler *c, buffer *output)
{
    keyed_method *order = ARENA_ARRAY(c->memory, keyed_method, c->methods.count);
    uint32_t count = 0;
    bool is_new = false;

    if (order == NULL) {
        c->has_failed = true;
        return 0;
    }
    for (uint32_t i = 0; i < c->methods.count; i++) {
        if (c->methods.items[i].is_compiled) {
            order[count++] = (keyed_method){image_key(c->methods.items[i].method), i};
        }
    }
    qsort(order, count, sizeof *order, compare_methods);
    buffer_put_text(output, "static const image_function functions[] = {\n");
    for (uint32_t i = 0; i < count; i++) {
        const wanted_method *wanted = &c->methods.items[order[i].number];

        intern(c, &c->piece.functions, &order[i].number, sizeof(uint32_t), &is_new);
        buffer_format(output, "    {0x%" PRIx64 "u, %u, %u, (void (*)(void))%s},\n", order[i].key,
                      wanted->entity, wanted->prototype,
                      function_name(c, c->memory, order[i].number));
    }
    buffer_put_text(output, "    {0, 0, 0, NULL}\n};\n");
    return count;
}

static void put_invokers(image_compiler *c, buffer *output)
{
    bool is_new = false;

    for (uint32_t i = 0; i < c->prototypes.count; i++) {
        intern(c, &c->piece.prototypes, &i, sizeof i, &is_new);
        put_invoker(output, &c->prototypes.items[i], i);
    }
    buffer_put_text(output, "static void (*const invokers[])(void (*)(void), clr_thread *, void "
                            "*const *, void *) = {\n");
    for (uint32_t i = 0; i < c->prototypes.count; i++) {
        buffer_format(output, "    invoke_%u,\n", i);
    }
    buffer_put_text(output, "    NULL\n};\n");
}

static uint32_t write_index(image_compiler *c)
{
    const uint32_t host_calls = add_symbol_list(c, c->host_calls.items, c->host_calls.count);
    buffer *output = &c->piece.text;
    const uint32_t count = put_functions(c, output);

    put_invokers(c, output);
    put_inputs(c, output);
    put_words(output, &c->words);
    buffer_format(
        output,
        "image_links LINKS;\n__attribute__((visibility(\"default\"))) const struct "
        "clr_native_image %s = {\n"
        "    \"%s\", %d, %zu, %u, %zu, %u, %u, inputs, functions, words, invokers, &LINKS\n};\n",
        c->options->name, engine_build(), c->domain->options.is_interruptible, c->inputs.count,
        count, c->words.count, c->table_size, host_calls);
    return count;
}

/* Layouts and inlined code come from any module that was loaded, named in the image or not. */
static void list_inputs(image_compiler *c, cli_module *own, bool is_complete)
{
    const type_system *types = own->system;

    input_number(c, types->core);
    input_number(c, own);
    for (size_t i = 0; is_complete && i < types->modules.count; i++) {
        input_number(c, types->modules.items[i]);
    }
}

clr_status compile_image(arena *memory, cli_module *module, const image_options *options,
                         image_source *out, clr_error *error)
{
    image_compiler c = {.memory = memory,
                        .options = options,
                        .domain = module->system->owner,
                        .piece = {.text = buffer_create(memory)}};

    if (sizeof(void *) != sizeof(uint64_t) || module == module->system->core ||
        md_row_count(module->md, TABLE_ASSEMBLY) == 0) {
        return clr_fail(error, CLR_UNSUPPORTED,
                        "%s: an image needs a 64-bit engine, and an assembly other than corlib",
                        module->file->path);
    }
    list_inputs(&c, module, false);
    want_assembly(&c, module);
    for (uint32_t i = 0; i < c.methods.count && !c.has_failed; i++) {
        compile_method(&c, i);
        if (!options->is_one_piece && c.piece.text.size > PIECE_SIZE) {
            finish_piece(&c);
        }
        if (options->progress != NULL) {
            options->progress("translating", i + 1, c.methods.count);
        }
    }
    for (uint32_t i = 0; i < c.methods.count && !c.has_failed; i++) {
        if (c.methods.items[i].is_called && !c.methods.items[i].is_compiled) {
            write_forwarder(&c, i);
        }
    }
    list_inputs(&c, module, true);
    out->method_count = write_index(&c);
    out->omitted_count = (uint32_t)c.methods.count - out->method_count;
    finish_piece(&c);
    out->pieces = c.pieces;
    return allocated(!c.has_failed, error);
}

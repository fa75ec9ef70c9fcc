/* The frame of a C function: its variables, its entry checks and its exit with an exception. */
#include <inttypes.h>

#include "ngen/compiler/writer.h"

enum {
    UNCHECKED_FRAME_LIMIT = 1024,
    FRAME_SIZE_LIMIT = 32 * 1024, /* C makes the frame before any check can run. */
    VALUE_LIMIT = 20000,          /* A C compiler takes too long over a larger function. */
};

const char *c_format(c_writer *w, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);

    const char *text = arena_vformat(w->function->memory, format, arguments);
    va_end(arguments);
    w->compiler->has_failed |= text == NULL;
    return text != NULL ? text : "";
}

const char *c_symbol(c_writer *w, uint32_t kind, void *subject, uint32_t number)
{
    image_symbol symbol;
    uint32_t words[sizeof symbol / sizeof(uint32_t)];

    if (!name_symbol(w->compiler, kind, subject, number, &symbol)) {
        w->is_refused = true;
        return "";
    }
    memcpy(words, &symbol, sizeof words);
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        w->compiler->has_failed |= !VECTOR_PUSH(w->function->memory, &w->symbols, words[i]);
    }
    return c_format(w, "S[%u]", symbol.place);
}

static const char *constant_text(c_writer *w, const ir_value *value)
{
    const char *bits = value->type == IR_I32 || value->type == IR_F32
                           ? c_format(w, "(I32)%" PRId32, value->constant.I32)
                           : c_format(w, "(I64)0x%" PRIx64 "u", (uint64_t)value->constant.I64);

    return ir_type_is_float(value->type)
               ? c_format(w, "F%d_OF_BITS(%s)", value->type == IR_F32 ? 32 : 64, bits)
               : bits;
}

static const char *value_text(c_writer *w, ir_ref ref)
{
    const ir_value *value = ir_value_at(w->function, ref);

    switch ((ir_value_kind)value->kind) {
    case IR_REGISTER:
        return c_format(w, "v%u", ref);
    case IR_CONSTANT:
        return constant_text(w, value);
    case IR_SLOT:
        return c_format(w, "PLUS(AT(s%u), %" PRId64 ")", value->number, value->constant.I64);
    case IR_SYMBOL:
        return c_symbol(w, value->symbol, value->subject, value->number);
    case IR_THREAD:
        return "AT(t)";
    default:
        return "0";
    }
}

const char *c_value(c_writer *w, ir_ref ref)
{
    if (w->texts[ref] == NULL) {
        w->texts[ref] = value_text(w, ref);
    }
    if (ir_is(w->function, ref, IR_SYMBOL) && w->block->loop_depth != 0 && !w->block->is_cold &&
        !w->is_preloaded[ref]) {
        buffer_format(&w->preloads, "    const I64 v%u = %s;\n", ref, w->texts[ref]);
        w->is_preloaded[ref] = true;
        w->texts[ref] = c_format(w, "v%u", ref);
    }
    return w->texts[ref];
}

const char *c_unwind(c_writer *w)
{
    w->can_unwind |= w->block->handler == NULL;
    return w->block->handler != NULL ? c_format(w, "goto b%u;", w->block->handler->index)
                                     : "goto unwind;";
}

const char *function_name(const image_compiler *c, arena *memory, uint32_t number)
{
    const char *name = arena_format(memory, "%s_%u", c->options->name, number);

    return name != NULL ? name : "";
}

/* The method's name is for people, so whatever could end the comment is left out. */
static void put_heading(image_compiler *c, arena *scratch, uint32_t number)
{
    const wanted_method *wanted = &c->methods.items[number];
    buffer *output = &c->piece.text;
    buffer name = buffer_create(scratch);
    bool is_new = false;

    intern(c, &c->piece.functions, &number, sizeof number, &is_new);
    describe_runtime_method(&name, wanted->method);
    buffer_put_text(output, "\n/* ");
    for (size_t i = 0; i < name.size; i++) {
        const uint8_t letter = name.bytes[i];

        buffer_put_u8(output, letter >= ' ' && letter < 0x7F && strchr("*/?\\", letter) == NULL
                                  ? letter
                                  : '_');
    }
    buffer_put_text(output, " */\n");
    if ((wanted->method->method->impl_flags & METHOD_IMPL_NO_INLINING) != 0 ||
        wanted->must_keep_frame) {
        buffer_put_text(output, "__attribute__((noinline)) ");
    }
    put_declaration(output, &c->prototypes.items[wanted->prototype],
                    function_name(c, scratch, number), "");
    buffer_put_text(output, "\n{\n");
}

static const char *empty_return(const c_prototype *prototype, arena *scratch)
{
    buffer text = buffer_create(scratch);

    if (prototype->codes[0] == IR_VOID) {
        return "return;";
    }
    buffer_put_text(&text, "return (");
    put_c_type(&text, prototype->codes[0]);
    buffer_put_text(&text, "){0};");
    return buffer_text(&text);
}

static void put_binding(image_compiler *c, const uint32_t *symbols, size_t word_count,
                        const char *leave)
{
    const uint32_t list = add_symbol_list(c, symbols, word_count);

    buffer_format(&c->piece.text,
                  "    const I64 *const S = TABLE;\n    if (UNLIKELY(!ACQUIRE(I64, AT(&S[%u]))) && "
                  "bind(t, %u)) %s\n",
                  c->table_size - 1, list, leave);
}

static uint64_t frame_size(const ir_function *function)
{
    uint64_t size = 0;

    for (size_t i = 0; i < function->slots.count; i++) {
        size += function->slots.items[i].is_used ? function->slots.items[i].size : 0;
    }
    return size;
}

static void put_variables(c_writer *w, buffer *output)
{
    const ir_function *function = w->function;

    for (ir_ref ref = 1; ref < function->values.count; ref++) {
        if (w->texts[ref] != NULL && ir_is(function, ref, IR_REGISTER)) {
            buffer_put_text(output, "    ");
            put_c_type(output, ir_machine_type_of(function, ref));
            buffer_format(output, " v%u = 0;\n", ref);
        }
    }
    for (uint32_t i = 0; i < function->slots.count; i++) {
        const ir_slot *slot = &function->slots.items[i];

        if (slot->is_used) {
            buffer_format(output, "    _Alignas(8) uint8_t s%u[%" PRIu64 "];\n", i,
                          align_up(MAX_OF(slot->size, 1U), 8));
        }
        if (slot->is_used && slot->is_fixed) {
            buffer_format(output, "    KEEP(AT(s%u));\n", i);
        }
    }
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const ir_argument *parameter = &function->parameters.items[i];
        const uint32_t slot = ir_value_at(function, parameter->value)->number;

        if (parameter->shape == NULL && w->texts[parameter->value] != NULL) {
            buffer_format(output, "    v%u = p%u;\n", parameter->value, i);
        } else if (parameter->shape != NULL && function->slots.items[slot].is_used) {
            buffer_format(output, "    memcpy(s%u, &p%u, %u);\n", slot, i, parameter->shape->size);
        }
    }
}

static void put_function(c_writer *w, uint32_t number)
{
    image_compiler *c = w->compiler;
    const wanted_method *wanted = &c->methods.items[number];
    const char *leave = empty_return(&c->prototypes.items[wanted->prototype], w->function->memory);
    const uint64_t size = frame_size(w->function);
    buffer *output = &c->piece.text;

    put_heading(c, w->function->memory, number);
    if (w->calls_managed_code || size > UNCHECKED_FRAME_LIMIT) {
        buffer_format(output, "    while (UNLIKELY(STACK_LACKS(0))) if (extend_stack(t)) %s\n",
                      leave);
    }
    if (w->symbols.count != 0) {
        put_binding(c, w->symbols.items, w->symbols.count, leave);
    }
    buffer_put_span(output, buffer_span(&w->preloads));
    put_variables(w, output);
    buffer_put_span(output, buffer_span(&w->body));
    if (w->can_unwind) {
        buffer_format(output, "unwind:\n    note_frame(t, %u);\n    %s\n", wanted->entity, leave);
    }
    buffer_put_text(output, "}\n");
}

bool write_function(image_compiler *c, ir_function *function, uint32_t number)
{
    c_writer w = {.compiler = c,
                  .function = function,
                  .body = buffer_create(function->memory),
                  .preloads = buffer_create(function->memory),
                  .texts = IR_ARRAY(function, const char *, function->values.count),
                  .is_preloaded = IR_ARRAY(function, bool, function->values.count)};
    const uint32_t prototype =
        prototype_for(c, function, function->result_type, function->result_shape,
                      function->parameters.items, function->parameters.count);

    if (function->has_failed || function->is_partial || prototype == NO_ENTITY ||
        frame_size(function) > FRAME_SIZE_LIMIT || function->values.count > VALUE_LIMIT) {
        return false;
    }
    for (w.block = function->entry; w.block != NULL && !w.is_refused; w.block = w.block->next) {
        buffer_format(&w.body, "b%u:;\n", w.block->index);
        for (size_t i = 0; i < w.block->code.count; i++) {
            write_instruction(&w, &w.block->code.items[i]);
        }
    }
    c->has_failed |= w.body.failed || w.preloads.failed;
    if (w.is_refused || c->has_failed) {
        return false;
    }
    c->methods.items[number].prototype = prototype;
    c->methods.items[number].must_keep_frame = function->seeks_caller;
    put_function(&w, number);
    return true;
}

void write_forwarder(image_compiler *c, uint32_t number)
{
    const wanted_method *wanted = &c->methods.items[number];
    const c_prototype *prototype = &c->prototypes.items[wanted->prototype];
    image_symbol own = {0};
    arena scratch = {0};

    name_symbol(c, SYMBOL_CODE, wanted->method, 0, &own);
    put_heading(c, &scratch, number);
    put_binding(c, (const uint32_t[]){own.place, own.kind, own.entity, own.number}, 4,
                empty_return(prototype, &scratch));
    buffer_format(&c->piece.text, "    %scall_%u(t, S[%u]",
                  prototype->codes[0] != IR_VOID ? "return " : "", wanted->prototype, own.place);
    for (uint32_t i = 1; i < prototype->count; i++) {
        buffer_format(&c->piece.text, ", p%u", i - 1);
    }
    buffer_put_text(&c->piece.text, ");\n}\n");
    arena_destroy(&scratch);
}

/* C types for the IR's signatures, and the bridges between C and the other back ends. A struct gets
 * a type that the x86-64 convention classifies as the JIT does. */
#include "ngen/compiler/compiler.h"

#include "interop/struct_passing.h"

enum {
    WORD_SIZE = 8,
    REGISTER_STRUCT_LIMIT = 16,
};

static uint32_t code_for(ir_type type, const value_shape *shape)
{
    if (shape == NULL) {
        return ir_machine_type(type);
    }

    const bool is_small = shape->size <= REGISTER_STRUCT_LIMIT;
    const bool first = is_small && system_v_word_is_float(&shape->classes, 0);
    const bool second = is_small && system_v_word_is_float(&shape->classes, 1);
    return STRUCT_CODE | (first ? FIRST_WORD_IS_FLOAT : 0) | (second ? SECOND_WORD_IS_FLOAT : 0) |
           shape->size;
}

static bool can_be_declared(const value_shape *shape)
{
    return shape == NULL || !system_v_is_unaligned(&shape->classes) ||
           shape->size > REGISTER_STRUCT_LIMIT;
}

uint32_t prototype_for(image_compiler *c, const ir_function *function, ir_type result,
                       const value_shape *result_shape, const ir_argument *arguments, size_t count)
{
    uint32_t *codes = ARENA_ARRAY(function->memory, uint32_t, count + 1);
    bool is_declarable = can_be_declared(result_shape);
    bool is_new = false;

    if (codes == NULL) {
        c->has_failed = true;
        return NO_ENTITY;
    }
    codes[0] = code_for(result, result_shape);
    for (size_t i = 0; i < count; i++) {
        codes[i + 1] = code_for(ir_type_of(function, arguments[i].value), arguments[i].shape);
        is_declarable &= can_be_declared(arguments[i].shape);
    }

    map_entry *entry = is_declarable ? intern(c, &c->prototype_numbers, codes,
                                              (count + 1) * sizeof *codes, &is_new)
                                     : NULL;
    if (is_new) {
        entry->number = c->prototypes.count;
        c->has_failed |=
            !VECTOR_PUSH(c->memory, &c->prototypes,
                         (c_prototype){(uint32_t)count + 1, (const uint32_t *)entry->key});
    }
    if (entry == NULL || c->has_failed) {
        return NO_ENTITY;
    }

    const uint32_t number = (uint32_t)entry->number;
    intern(c, &c->piece.prototypes, &number, sizeof number, &is_new);
    return number;
}

const char *c_scalar_name(ir_type type)
{
    return type == IR_VOID ? "void" : memory_types[memory_for_value(ir_machine_type(type))].name;
}

void put_c_type(buffer *output, uint32_t code)
{
    if (code < STRUCT_CODE) {
        buffer_put_text(output, c_scalar_name((ir_type)code));
    } else {
        buffer_format(output, "struct s%x", code);
    }
}

void put_declaration(buffer *output, const c_prototype *prototype, const char *name,
                     const char *extra)
{
    put_c_type(output, prototype->codes[0]);
    buffer_format(output, " %s(clr_thread *t%s", name, extra);
    for (uint32_t i = 1; i < prototype->count; i++) {
        buffer_put_text(output, ", ");
        put_c_type(output, prototype->codes[i]);
        buffer_format(output, " p%u", i - 1);
    }
    buffer_put_char(output, ')');
}

static void put_struct(buffer *output, uint32_t code)
{
    const uint32_t words = ((code & STRUCT_SIZE_MASK) + WORD_SIZE - 1) / WORD_SIZE;

    buffer_format(output, "struct s%x { %s first", code,
                  (code & FIRST_WORD_IS_FLOAT) != 0 ? "F64" : "I64");
    if (words > 1) {
        buffer_format(output, "; %s rest[%u]", (code & SECOND_WORD_IS_FLOAT) != 0 ? "F64" : "I64",
                      words - 1);
    }
    buffer_put_text(output, "; };\n");
}

static void put_arguments(buffer *output, const c_prototype *prototype)
{
    for (uint32_t i = 1; i < prototype->count; i++) {
        buffer_format(output, ", p%u", i - 1);
    }
    buffer_put_text(output, ");\n");
}

/* The interpreter takes a cell for each argument, and leaves a scalar result in the first. */
static void put_slow_call(buffer *output, const c_prototype *prototype, uint32_t number)
{
    const uint32_t result = prototype->codes[0];

    buffer_format(output, "\n{\n    I64 cells[%u] = {0};\n    ", prototype->count);
    put_c_type(output, result != IR_VOID ? result : IR_I32);
    buffer_format(output, " r = {0};\n    f%u *code = (f%u *)(uintptr_t)HELP(%d, m, 0, 0);\n",
                  number, number, HELPER_PREPARE);
    buffer_put_text(output, result != IR_VOID ? "    if (code != NULL) r = code(t"
                                              : "    if (code != NULL) code(t");
    put_arguments(output, prototype);
    buffer_put_text(output, "    else if (!THROWN) {\n");
    for (uint32_t i = 1; i < prototype->count; i++) {
        buffer_format(output,
                      prototype->codes[i] < STRUCT_CODE
                          ? "        memcpy(&cells[%u], &p%u, sizeof p%u);\n"
                          : "        cells[%u] = AT(&p%u); (void)p%u;\n",
                      i - 1, i - 1, i - 1);
    }
    buffer_format(output, "        HELP(%d, m, AT(cells), AT(&r));\n", HELPER_INTERPRET);
    buffer_put_text(output, result != IR_VOID && result < STRUCT_CODE
                                ? "        memcpy(&r, cells, sizeof r);\n    }\n"
                                : "    }\n");
    buffer_put_text(output, result != IR_VOID ? "    return r;\n}\n" : "}\n");
}

static void put_bridge(buffer *output, const c_prototype *prototype, uint32_t number)
{
    const char *give = prototype->codes[0] != IR_VOID ? "return " : "";
    arena *memory = output->memory;

    buffer_put_text(output, "typedef ");
    put_declaration(output, prototype, arena_format(memory, "f%u", number), "");
    buffer_put_text(output, ";\nstatic RARE ");
    put_declaration(output, prototype, arena_format(memory, "slow_%u", number), ", I64 m");
    put_slow_call(output, prototype, number);
    buffer_put_text(output, "static INLINE ");
    put_declaration(output, prototype, arena_format(memory, "call_%u", number), ", I64 m");
    buffer_format(
        output,
        "\n{\n    f%u *code = (f%u *)READY_CODE(m);\n    if (LIKELY(code != NULL)) %scode(t",
        number, number, give);
    put_arguments(output, prototype);
    buffer_format(output, "    else %sslow_%u(t, m", give, number);
    put_arguments(output, prototype);
    buffer_put_text(output, "}\n");
}

void put_prototypes(image_compiler *c, buffer *output)
{
    hash_map structs = {0};
    bool is_new = false;

    for (size_t i = 0; i < c->piece.prototypes.entries.count; i++) {
        const uint32_t number = load_u32(c->piece.prototypes.entries.items[i].key);
        const c_prototype *prototype = &c->prototypes.items[number];

        for (uint32_t j = 0; j < prototype->count; j++) {
            intern(c, &structs, &prototype->codes[j], sizeof(uint32_t), &is_new);
            if (is_new && prototype->codes[j] >= STRUCT_CODE) {
                put_struct(output, prototype->codes[j]);
            }
        }
        put_bridge(output, prototype, number);
    }
}

/* It has the form of an internal call's invoker, which is how the interpreter calls C. */
void put_invoker(buffer *output, const c_prototype *prototype, uint32_t number)
{
    const uint32_t result = prototype->codes[0];

    buffer_format(output,
                  "static void invoke_%u(void (*code)(void), clr_thread *t, void *const *a, void "
                  "*result)\n{\n",
                  number);
    for (uint32_t i = 1; i < prototype->count; i++) {
        const uint32_t code = prototype->codes[i];

        buffer_put_text(output, "    ");
        put_c_type(output, code);
        buffer_format(output, " p%u = {0}; memcpy(&p%u, a[%u], %u);\n", i - 1, i - 1, i - 1,
                      code >= STRUCT_CODE ? code & STRUCT_SIZE_MASK
                                          : memory_size(memory_for_value((ir_type)code)));
    }
    buffer_put_text(output, "    (void)a; (void)result;\n    ");
    if (result != IR_VOID) {
        put_c_type(output, result);
        buffer_put_text(output, " r = ");
    }
    buffer_format(output, "((f%u *)code)(t", number);
    put_arguments(output, prototype);
    if (result != IR_VOID) {
        buffer_format(output, "    memcpy(result, &r, %u);\n",
                      result >= STRUCT_CODE ? result & STRUCT_SIZE_MASK
                                            : memory_size(memory_for_value((ir_type)result)));
    }
    buffer_put_text(output, "}\n");
}

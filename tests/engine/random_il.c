/* Usage: random_il SEED METHOD-COUNT
 * Writes a random, valid IL program that ends and prints a hash of each method's variables. It has
 * more variables than registers, and mixes calls, structs, arrays, loops and exception clauses. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/common.h"

typedef enum {
    INT32,
    INT64,
    FLOAT32,
    FLOAT64,
    SCALAR_COUNT
} scalar;

typedef struct {
    const char *name;
    scalar on_stack;
    const char *suffix; /* Of the instructions that load it. */
} primitive;

static const primitive primitives[] = {
    {"int32", INT32, "i4"},     {"int64", INT64, "i8"},  {"float32", FLOAT32, "r4"},
    {"float64", FLOAT64, "r8"}, {"int8", INT32, "i1"},   {"uint8", INT32, "u1"},
    {"int16", INT32, "i2"},     {"uint16", INT32, "u2"},
};

enum {
    PRIMITIVE_COUNT = COUNT_OF(primitives),
    STRUCT_COUNT = 8,
    TYPE_COUNT = PRIMITIVE_COUNT + STRUCT_COUNT,
    FIELD_LIMIT = 11,
    PARAMETER_LIMIT = 14,
    VARIABLE_LIMIT = 64,
    METHOD_LIMIT = 1000,
    NESTING_LIMIT = 3,
    ARRAY_LENGTH = 8,
    LEAF_COUNT = 12, /* Only the first methods are called, so that the work stays bounded. */
};

typedef struct {
    uint32_t count;
    uint32_t types[VARIABLE_LIMIT];
} type_row;

typedef struct {
    uint64_t state;
    type_row structs[STRUCT_COUNT];
    type_row parameters[LEAF_COUNT];
    uint32_t results[LEAF_COUNT];
    uint32_t callable_count;
    type_row variables; /* The parameters, and then the locals. */
    uint32_t parameter_count;
    uint32_t label_count;
} writer;

static uint32_t below(writer *w, size_t limit)
{
    w->state = w->state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((w->state >> 33) % limit);
}

#define ANY_OF(w, ...) \
    ((const char *const[]){__VA_ARGS__})[below(w, COUNT_OF(((const char *const[]){__VA_ARGS__})))]

static const char *type_name(uint32_t type)
{
    static const char *const structs[STRUCT_COUNT] = {
        "valuetype S0", "valuetype S1", "valuetype S2", "valuetype S3",
        "valuetype S4", "valuetype S5", "valuetype S6", "valuetype S7"};

    return type < PRIMITIVE_COUNT ? primitives[type].name : structs[type - PRIMITIVE_COUNT];
}

static void write_signature(uint32_t result, uint32_t number, const type_row *parameters)
{
    printf("%s M%u(", type_name(result), number);
    for (uint32_t i = 0; i < parameters->count; i++) {
        printf("%s%s", i != 0 ? ", " : "", type_name(parameters->types[i]));
    }
    puts(")");
}

/* action is "ld" or "st"; ending is "a" for the address. */
static void access_variable(const writer *w, const char *action, const char *ending, uint32_t index)
{
    const bool is_parameter = index < w->parameter_count;

    printf("%s%s%s %u\n", action, is_parameter ? "arg" : "loc", ending,
           is_parameter ? index : index - w->parameter_count);
}

/* Every method has a variable of each type. */
static uint32_t variable_of(writer *w, uint32_t type)
{
    uint32_t index = below(w, w->variables.count);

    while (w->variables.types[index] != type) {
        index = (index + 1) % w->variables.count;
    }
    return index;
}

static void write_constant(writer *w, scalar type)
{
    static const int64_t edges[] = {
        0,    1,     -1,         2,         3,         5,          7,         8,        9,
        10,   31,    32,         63,        64,        127,        128,       255,      -128,
        1000, 65535, 1000000007, INT32_MAX, INT32_MIN, UINT32_MAX, INT64_MAX, INT64_MIN};
    const int64_t value =
        below(w, 4) != 0 ? edges[below(w, COUNT_OF(edges))] : (int64_t)w->state >> below(w, 64);

    if (type == INT32) {
        printf("ldc.i4 %" PRId32 "\n", (int32_t)value);
    } else if (type == INT64) {
        printf("ldc.i8 0x%" PRIX64 "\n", (uint64_t)value);
    } else {
        printf("ldc.%s %.3f\n", primitives[type].suffix, (double)(value % 100000) / 8);
    }
}

static void convert(scalar from, scalar to)
{
    if (from != to) {
        printf("conv.%s\n", primitives[to].suffix);
    }
}

static void write_value(writer *w, uint32_t type, uint32_t depth);

static void write_call(writer *w, uint32_t callee, uint32_t depth)
{
    for (uint32_t i = 0; i < w->parameters[callee].count; i++) {
        write_value(w, w->parameters[callee].types[i], depth / 2);
    }
    printf("call ");
    write_signature(w->results[callee], callee, &w->parameters[callee]);
}

static void write_element(writer *w, uint32_t type, uint32_t depth)
{
    printf("ldsfld %s[] G::a%u\n", type_name(type), type);
    write_value(w, INT32, depth);
    printf("ldc.i4 %d\n%s\n", below(w, 30) == 0 ? ARRAY_LENGTH + 1 : ARRAY_LENGTH, "rem.un");
}

static void write_branch(writer *w, uint32_t label, uint32_t depth)
{
    const scalar type = below(w, SCALAR_COUNT);

    write_value(w, type, depth);
    write_value(w, type, depth);
    printf("%s L%u\n",
           ANY_OF(w, "beq", "bne.un", "blt", "ble", "bgt", "bge", "blt.un", "ble.un", "bgt.un",
                  "bge.un"),
           label);
}

static void write_integer_operation(writer *w, scalar type, uint32_t depth)
{
    const uint32_t kind = below(w, 40);

    write_value(w, type, depth);
    if (kind < 6) {
        write_value(w, INT32, depth);
        printf("ldc.i4 %d\nand\n%s\n", type == INT32 ? 31 : 63, ANY_OF(w, "shl", "shr", "shr.un"));
    } else if (kind < 9) {
        puts(ANY_OF(w, "neg", "not"));
    } else if (kind < 15) {
        write_value(w, type, below(w, 2) * depth);
        if (below(w, 8) != 0) {
            printf("ldc.%s 2\nor\n", primitives[type].suffix);
        }
        puts(ANY_OF(w, "div", "rem", "div.un", "rem.un"));
    } else {
        write_value(w, type, depth);
        puts(kind == 15 ? ANY_OF(w, "add.ovf", "sub.ovf", "mul.ovf", "add.ovf.un", "sub.ovf.un",
                                 "mul.ovf.un")
                        : ANY_OF(w, "add", "add", "sub", "mul", "and", "or", "xor"));
    }
}

static void write_conversion(writer *w, scalar type, uint32_t depth)
{
    const scalar from = below(w, SCALAR_COUNT);

    write_value(w, from, depth);
    if (type == INT32 && below(w, 3) == 0) {
        write_value(w, from, depth);
        puts(ANY_OF(w, "ceq", "clt", "cgt", "clt.un", "cgt.un"));
    } else if (type <= INT64 && below(w, 12) == 0) {
        printf("conv.ovf.%s%s\n",
               type == INT64 ? ANY_OF(w, "i8", "u8") : ANY_OF(w, "i2", "u2", "i4", "u4"),
               ANY_OF(w, "", ".un"));
    } else if (type == INT32) {
        puts(from <= INT64 ? ANY_OF(w, "conv.i1", "conv.u1", "conv.i2", "conv.u2", "conv.i4")
                           : ANY_OF(w, "conv.i4", "conv.u4"));
    } else if (type == INT64) {
        puts(ANY_OF(w, "conv.i8", "conv.u8"));
    } else if (type == FLOAT64 && from <= INT64 && below(w, 3) == 0) {
        puts("conv.r.un\nconv.r8");
    } else {
        convert(from, type);
    }
}

static void write_load(writer *w, scalar type, uint32_t depth)
{
    const uint32_t source = below(w, PRIMITIVE_COUNT);
    const uint32_t holder = below(w, STRUCT_COUNT);
    const uint32_t field = below(w, w->structs[holder].count);
    const uint32_t field_type = w->structs[holder].types[field];

    if (below(w, 2) == 0) {
        write_element(w, source, depth);
        printf("ldelem.%s\n", primitives[source].suffix);
        convert(primitives[source].on_stack, type);
    } else {
        write_value(w, PRIMITIVE_COUNT + holder, depth);
        printf("ldfld %s S%u::f%u\n", type_name(field_type), holder, field);
        convert(primitives[field_type].on_stack, type);
    }
}

static void write_scalar(writer *w, scalar type, uint32_t depth)
{
    const uint32_t kind = below(w, 10);

    if (kind < 2) {
        write_conversion(w, type, depth);
    } else if (kind < 4) {
        write_load(w, type, depth);
    } else if (type <= INT64) {
        write_integer_operation(w, type, depth);
    } else {
        write_value(w, type, depth);
        write_value(w, type, depth);
        puts(ANY_OF(w, "add", "sub", "mul", "div", "rem", "neg\nadd"));
    }
}

static void write_value(writer *w, uint32_t type, uint32_t depth)
{
    const uint32_t callee = w->callable_count != 0 ? below(w, w->callable_count) : 0;
    const uint32_t kind = depth == 0 ? 0 : below(w, 12);

    if (kind == 1) {
        const uint32_t other = w->label_count;

        w->label_count += 2;
        write_branch(w, other, depth - 1);
        write_value(w, type, depth - 1);
        printf("br L%u\nL%u:\n", other + 1, other);
        write_value(w, type, depth - 1);
        printf("L%u:\n", other + 1);
    } else if (kind > 1 && w->callable_count != 0 && w->results[callee] == type) {
        write_call(w, callee, depth);
    } else if (kind > 1 && type < PRIMITIVE_COUNT) {
        write_scalar(w, primitives[type].on_stack, depth - 1);
    } else if (kind > 8) {
        write_element(w, type, depth - 1);
        printf("ldelem %s\n", type_name(type));
    } else if (type < PRIMITIVE_COUNT && below(w, 3) == 0) {
        write_constant(w, primitives[type].on_stack);
    } else {
        access_variable(w, "ld", "", variable_of(w, type));
    }
}

static void write_assignment(writer *w)
{
    const uint32_t index = below(w, w->variables.count);
    const uint32_t type = w->variables.types[index];
    const uint32_t kind = below(w, 16);
    const uint32_t depth = below(w, 4);

    if (kind < 2) {
        write_element(w, type, 1);
        write_value(w, type, depth);
        printf("stelem %s\n", type_name(type));
    } else if (kind == 2) {
        access_variable(w, "ld", "a", index);
        write_value(w, type, depth);
        printf("stobj %s\n", type_name(type));
    } else if (kind < 13 && type >= PRIMITIVE_COUNT) {
        const type_row *fields = &w->structs[type - PRIMITIVE_COUNT];
        const uint32_t field = below(w, fields->count);

        access_variable(w, "ld", "a", index);
        write_value(w, fields->types[field], depth);
        printf("stfld %s S%u::f%u\n", type_name(fields->types[field]), type - PRIMITIVE_COUNT,
               field);
    } else {
        write_value(w, type, depth);
        access_variable(w, "st", "", index);
    }
}

static void write_statements(writer *w, uint32_t nesting);

static void write_protected(writer *w, uint32_t label, uint32_t nesting)
{
    const uint32_t kind = below(w, 5);

    puts(".try {");
    write_statements(w, nesting);
    printf("leave L%u\n}\n", label);
    if (kind == 0) {
        puts("filter {\npop");
        access_variable(w, "ld", "", variable_of(w, INT32));
        puts("ldc.i4.1\nand\nendfilter\n} {\npop");
    } else {
        puts(kind == 1 ? ANY_OF(w, "finally {", "fault {")
                       : "catch [mscorlib]System.Exception {\npop");
    }
    write_statements(w, nesting);
    printf(kind == 1 ? "endfinally\n}\n" : "leave L%u\n}\n", label);
    printf("L%u: nop\n", label);
}

static void write_statement(writer *w, uint32_t nesting)
{
    const uint32_t kind = nesting < NESTING_LIMIT ? below(w, 14) : UINT32_MAX;
    const uint32_t label = w->label_count;

    w->label_count += 3;
    if (kind == 0) {
        write_branch(w, label, 1);
        write_statements(w, nesting + 1);
        printf("L%u: nop\n", label);
    } else if (kind == 1) {
        printf("ldc.i4.0\nstloc c%u\nL%u:\n", nesting, label);
        write_statements(w, nesting + 1);
        printf("ldloc c%u\nldc.i4.1\nadd\ndup\nstloc c%u\nldc.i4.2\nblt L%u\n", nesting, nesting,
               label);
    } else if (kind == 2) {
        write_value(w, INT32, 1);
        printf("ldc.i4.4\nrem\nswitch (L%u, L%u, L%u)\n", label + 1, label, label + 2);
        for (uint32_t i = 0; i < 3; i++) {
            write_assignment(w);
            printf("L%u: nop\n", label + i);
        }
    } else if (kind < 5) {
        write_protected(w, label, nesting + 1);
    } else if (kind == 5 && w->callable_count != 0) {
        const uint32_t callee = below(w, w->callable_count);

        write_call(w, callee, 2);
        access_variable(w, "st", "", variable_of(w, w->results[callee]));
    } else {
        write_assignment(w);
    }
}

static void write_statements(writer *w, uint32_t nesting)
{
    for (uint32_t count = 1 + below(w, 4); count > 0; count--) {
        write_statement(w, nesting);
    }
}

static void write_note(uint32_t type)
{
    const bool is_float = primitives[type].on_stack >= FLOAT32;

    printf("conv.%s\ncall void G::Note(%s)\n", is_float ? "r8" : "i8",
           is_float ? "float64" : "int64");
}

static void write_notes(writer *w)
{
    for (uint32_t i = 0; i < w->variables.count; i++) {
        const uint32_t type = w->variables.types[i];
        const uint32_t holder = type - PRIMITIVE_COUNT;

        if (below(w, 3) == 0) {
            continue;
        }
        access_variable(w, "ld", "", i);
        if (type < PRIMITIVE_COUNT) {
            write_note(type);
            continue;
        }

        const uint32_t field = below(w, w->structs[holder].count);
        printf("ldfld %s S%u::f%u\n", type_name(w->structs[holder].types[field]), holder, field);
        write_note(w->structs[holder].types[field]);
    }
}

static uint32_t any_type(writer *w)
{
    return below(w, below(w, 2) == 0 ? SCALAR_COUNT : TYPE_COUNT);
}

static void write_locals(writer *w)
{
    printf(".maxstack 200\n.locals init (");
    for (uint32_t i = 0, count = TYPE_COUNT + below(w, 24); i < count; i++) {
        const uint32_t type = i < TYPE_COUNT ? i : any_type(w);

        w->variables.types[w->variables.count++] = type;
        printf("%s v%u, ", type_name(type), i);
    }
    puts("int32 c0, int32 c1, int32 c2)");
}

static void write_method(writer *w, uint32_t number)
{
    const bool is_leaf = number < LEAF_COUNT;
    const bool is_tiny = is_leaf && below(w, 3) == 0;
    const uint32_t result = is_leaf ? any_type(w) : INT32;

    w->callable_count = is_leaf ? MIN_OF(number / 4 * 2, 4U) : LEAF_COUNT;
    w->parameter_count = w->variables.count = is_leaf ? below(w, PARAMETER_LIMIT) : 0;
    for (uint32_t i = 0; i < w->parameter_count; i++) {
        w->variables.types[i] = any_type(w);
    }
    if (is_leaf) {
        w->parameters[number] = w->variables;
        w->results[number] = result;
    }
    printf(".method static ");
    write_signature(result, number, &w->variables);
    puts("{");
    write_locals(w);
    for (uint32_t i = 0; !is_leaf && i < w->variables.count; i++) {
        if (w->variables.types[i] < PRIMITIVE_COUNT) {
            write_constant(w, primitives[w->variables.types[i]].on_stack);
            puts("call void G::Tick()");
            access_variable(w, "st", "", i);
        }
    }
    for (uint32_t i = 0, count = is_tiny ? 0 : is_leaf ? 1 : 4; i < count; i++) {
        const uint32_t label = w->label_count++;

        puts(is_leaf ? "" : ".try {");
        write_statements(w, is_leaf ? 2 : 0);
        if (!is_leaf) {
            printf("leave L%u\n} catch [mscorlib]System.Exception {\ncall void "
                   "G::Note(object)\nleave L%u\n}\n",
                   label, label);
        }
        printf("L%u: nop\n", label);
    }
    if (!is_tiny) {
        write_notes(w);
    }
    write_value(w, result, is_leaf ? 2 : 0);
    puts("ret\n}");
}

static void write_types(writer *w)
{
    for (uint32_t i = 0; i < STRUCT_COUNT; i++) {
        printf(".class sequential sealed S%u extends [mscorlib]System.ValueType {\n", i);
        w->structs[i].count = 1 + below(w, i < STRUCT_COUNT - 2 ? 4 : FIELD_LIMIT);
        for (uint32_t j = 0; j < w->structs[i].count; j++) {
            w->structs[i].types[j] = below(w, PRIMITIVE_COUNT);
            printf(".field public %s f%u\n", type_name(w->structs[i].types[j]), j);
        }
        puts("}");
    }
    puts(".class G extends [mscorlib]System.Object {\n.field public static int64 hash");
    for (uint32_t i = 0; i < TYPE_COUNT; i++) {
        printf(".field public static %s[] a%u\n", type_name(i), i);
    }
    puts(".method public static void Note(int64) {\n"
         "ldsfld int64 G::hash\nldc.i8 1099511628211\nmul\nldarg.0\nadd\nstsfld int64 "
         "G::hash\nret\n}\n"
         ".method public static void Note(float64) {\nldarg.0\nldarg.0\nbeq N\nret\n"
         "N: ldarg.0\ncall int64 [mscorlib]System.BitConverter::DoubleToInt64Bits(float64)\n"
         "call void G::Note(int64)\nret\n}\n"
         ".method public static void Note(object) {\nldarg.0\nisinst "
         "[mscorlib]System.OverflowException\n"
         "ldnull\ncgt.un\nconv.i8\ncall void G::Note(int64)\nret\n}\n"
         ".method public static void Tick() noinlining {\nret\n}\n}");
}

static void write_main(uint32_t method_count)
{
    puts(".method static void Main() {\n.entrypoint");
    for (uint32_t i = 0; i < TYPE_COUNT; i++) {
        printf("ldc.i4 %d\nnewarr %s\nstsfld %s[] G::a%u\n", ARRAY_LENGTH, type_name(i),
               type_name(i), i);
    }
    for (uint32_t i = LEAF_COUNT; i < method_count; i++) {
        printf("call int32 M%u()\nconv.i8\ncall void G::Note(int64)\n"
               "ldsfld int64 G::hash\ncall void [mscorlib]System.Console::WriteLine(int64)\n",
               i);
    }
    puts("ret\n}");
}

int main(int argc, char **argv)
{
    static writer w;

    if (argc != 3) {
        fputs("usage: random_il SEED METHOD-COUNT\n", stderr);
        return 2;
    }

    const uint32_t method_count = LEAF_COUNT + (uint32_t)strtoul(argv[2], NULL, 10) % METHOD_LIMIT;
    w.state = strtoull(argv[1], NULL, 10);
    puts(".assembly extern mscorlib {}\n.assembly random {}");
    write_types(&w);
    for (uint32_t i = 0; i < method_count; i++) {
        write_method(&w, i);
    }
    write_main(method_count);
    return 0;
}

/* Usage: random_signatures SEED cs|c
 * Writes one side of a program that passes random structs and scalars between C# and C, by
 * P/Invoke, by callback and by internal call. The C compiler's convention is the reference.
 *
 * Each type T<n> has Make<n>, which fills one from a number, and Hash<n>. Every function hashes its
 * arguments and makes its result from that, and has the same body on both sides. The program prints
 * each call whose result differs from that of the managed function, and then "done". */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/common.h"

static const struct {
    const char *keyword;
    const char *name; /* In System. */
    const char *c_name;
    uint32_t size;
} scalars[] = {
    {"float", "Single", "float", 4},  {"double", "Double", "double", 8},
    {"sbyte", "SByte", "int8_t", 1},  {"byte", "Byte", "uint8_t", 1},
    {"short", "Int16", "int16_t", 2}, {"ushort", "UInt16", "uint16_t", 2},
    {"int", "Int32", "int32_t", 4},   {"long", "Int64", "int64_t", 8},
};

enum {
    FLOAT_COUNT = 2,
    SCALAR_COUNT = COUNT_OF(scalars),
    TYPE_COUNT = SCALAR_COUNT + 60,
    FIELD_LIMIT = 4,
    PARAMETER_LIMIT = 13,
    FUNCTION_COUNT = 120,
    LEAF_LIMIT = 9,
};

typedef struct {
    uint32_t type;
    uint32_t length; /* Of a fixed buffer, or 0. */
    uint32_t offset;
} field;

typedef struct {
    bool is_union;
    bool is_explicit; /* C# states the offsets that C works out. */
    uint32_t packing;
    uint32_t size;
    uint32_t alignment;
    uint32_t leaf_count;
    uint32_t count;
    field fields[FIELD_LIMIT];
} structure;

typedef struct {
    uint32_t result;
    uint32_t count;
    uint32_t parameters[PARAMETER_LIMIT];
} function;

static uint64_t state;
static bool is_c;
static structure types[TYPE_COUNT];

/* Knuth's MMIX generator. */
static uint32_t below(uint32_t limit)
{
    state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(state >> 33) % limit;
}

/* Half are floats, since those decide the conventions' hardest cases. */
static uint32_t choose_scalar(void)
{
    return below(below(2) == 0 ? FLOAT_COUNT : SCALAR_COUNT);
}

static void choose_struct(uint32_t index)
{
    structure *type = &types[index];
    const uint32_t wanted = 1 + below(FIELD_LIMIT);

    type->is_union = below(6) == 0;
    type->is_explicit = type->is_union || below(5) == 0;
    type->packing = !type->is_explicit && below(6) == 0 ? 1U << below(3) : 0;
    while (type->count < wanted && type->leaf_count < LEAF_LIMIT) {
        field *next = &type->fields[type->count++];

        next->type = below(4) == 0 ? below(index) : choose_scalar();
        next->length = next->type < SCALAR_COUNT && below(6) == 0 ? 1 + below(5) : 0;
        type->leaf_count += MAX_OF(types[next->type].leaf_count, 1U);

        const structure *part = &types[next->type];
        const uint32_t alignment = MIN_OF(part->alignment, type->packing != 0 ? type->packing : 8);
        next->offset = type->is_union ? 0 : (uint32_t)align_up(type->size, alignment);
        type->size = MAX_OF(type->size, next->offset + part->size * MAX_OF(next->length, 1U));
        type->alignment = MAX_OF(type->alignment, alignment);
    }
    type->size = (uint32_t)align_up(type->size, type->alignment);
}

static void declare_struct(uint32_t index)
{
    const structure *type = &types[index];

    if (is_c) {
        printf("typedef struct T%u Declared%u;\n#define T%u Own%u\n", index, index, index, index);
        printf("#pragma pack(%u)\ntypedef %s {", type->packing,
               type->is_union ? "union" : "struct");
    } else {
        printf("[StructLayout(LayoutKind.%s, Pack = %u)] unsafe struct T%u {",
               type->is_explicit ? "Explicit" : "Sequential", type->packing, index);
    }
    for (uint32_t i = 0; i < type->count; i++) {
        const field *part = &type->fields[i];

        if (!is_c && type->is_explicit) {
            printf(" [FieldOffset(%u)]", part->offset);
        }
        printf(is_c ? " " : " public ");
        if (part->length == 0) {
            printf("T%u f%u;", part->type, i);
        } else if (is_c) {
            printf("T%u f%u[%u];", part->type, i, part->length);
        } else {
            printf("fixed %s f%u[%u];", scalars[part->type].keyword, i, part->length);
        }
    }
    printf(is_c ? " } T%u;\n#pragma pack()\n" : " } // %u\n", index);
}

/* Of a union, only the first field is used. */
static void write_leaves(uint32_t index, bool is_making)
{
    const structure *type = &types[index];

    for (uint32_t i = 0; i < (type->is_union ? 1 : type->count); i++) {
        const field *part = &type->fields[i];

        for (uint32_t j = 0; j < MAX_OF(part->length, 1U); j++) {
            char place[sizeof "v.f4294967295[4294967295]"];

            snprintf(place, sizeof place, part->length != 0 ? "v.f%u[%u]" : "v.f%u", i, j);
            if (is_making) {
                printf(" %s = Make%u(n * 7 + %u);", place, part->type, i * 5 + j);
            } else {
                printf(" n = n * 31 + Hash%u(%s);", part->type, place);
            }
        }
    }
}

static void define_helpers(uint32_t i)
{
    if (i < FLOAT_COUNT) {
        printf("static T%u Make%u(long n) { return (T%u)(n %% 99991) / 4; }\n", i, i, i);
        printf("static long Hash%u(T%u v) { return (long)(v * 4); }\n", i, i);
    } else if (i < SCALAR_COUNT) {
        printf("static T%u Make%u(long n) { return (T%u)(n * 0x123456789ABCDEF); }\n", i, i, i);
        printf("static long Hash%u(T%u v) { return v; }\n", i, i);
    } else {
        printf("static T%u Make%u(long n) { T%u v = ", i, i, i);
        printf(is_c ? "(T%u){0};" : "new T%u();", i);
        write_leaves(i, true);
        printf(" return v; }\nstatic long Hash%u(T%u v) { long n = 0;", i, i);
        write_leaves(i, false);
        printf(" return n; }\n");
    }
}

static void write_parameters(const function *f)
{
    for (uint32_t i = 0; i < f->count; i++) {
        printf("%sT%u a%u", i == 0 ? "" : ", ", f->parameters[i], i);
    }
}

static void write_call(const function *f, const char *name, uint32_t index)
{
    printf("Hash%u(%s%u(", f->result, name, index);
    for (uint32_t i = 0; i < f->count; i++) {
        printf("%sMake%u(%u)", i == 0 ? "" : ", ", f->parameters[i], 1000 * index + i + 1);
    }
    printf("))");
}

static void write_header(const char *before, const function *f, const char *name, uint32_t index)
{
    printf("%sT%u %s%u(", before, f->result, name, index);
    write_parameters(f);
    printf(")");
}

static void define_function(const char *before, const function *f, const char *name, uint32_t index)
{
    write_header(before, f, name, index);
    printf(" { long n = 0;");
    for (uint32_t i = 0; i < f->count; i++) {
        printf(" n = n * 31 + Hash%u(a%u);", f->parameters[i], i);
    }
    printf(" return Make%u(n); }\n", f->result);
}

static void write_managed(const function *f, uint32_t index)
{
    define_function("static ", f, "Managed", index);
    write_header("[DllImport(\"__Internal\")] static extern ", f, "native", index);
    write_header(";\n[MethodImpl(MethodImplOptions.InternalCall)] static extern ", f, "Inner",
                 index);
    write_header(";\ndelegate ", f, "Callback", index);
    printf(";\n[DllImport(\"__Internal\")] static extern long call%u(Callback%u f);\n", index,
           index);
    printf("static void Check%u() { long wanted = ", index);
    write_call(f, "Managed", index);
    printf(";\nif (wanted != ");
    write_call(f, "native", index);
    printf(") Console.WriteLine(\"native%u\");\nif (wanted != ", index);
    write_call(f, "Inner", index);
    printf(") Console.WriteLine(\"Inner%u\");\n", index);
    printf("if (wanted != call%u(Managed%u)) Console.WriteLine(\"call%u\"); }\n", index, index,
           index);
}

/* icallgen declares a struct of its own for each of ours. */
static void write_declared_type(uint32_t type)
{
    printf(type < SCALAR_COUNT ? "T%u" : "Declared%u", type);
}

static void write_native(const function *f, uint32_t index)
{
    define_function("", f, "native", index);
    printf("long call%u(T%u (*f%u)(", index, f->result, index);
    write_parameters(f);
    printf(")) { return ");
    write_call(f, "f", index);
    printf("; }\n");
    write_declared_type(f->result);
    printf(" internalCall_Calls_Inner%u", index);
    for (uint32_t i = 0; i < f->count; i++) {
        const uint32_t type = f->parameters[i];

        printf(i == 0 ? "_taking_" : "_and_");
        if (type < SCALAR_COUNT) {
            printf("%s", scalars[type].name);
        } else {
            printf("T%u", type);
        }
    }
    printf("(clr_thread *thread");
    for (uint32_t i = 0; i < f->count; i++) {
        printf(", ");
        write_declared_type(f->parameters[i]);
        printf(" a%u", i);
    }
    printf(") { T%u result = native%u(", f->result, index);
    for (uint32_t i = 0; i < f->count; i++) {
        printf("%s*(T%u *)&a%u", i == 0 ? "" : ", ", f->parameters[i], i);
    }
    printf("); return *(");
    write_declared_type(f->result);
    printf(" *)&result; }\n");
}

static void write_function(uint32_t index)
{
    function f = {.result = below(3) == 0 ? choose_scalar() : below(TYPE_COUNT)};

    f.count = 1 + below(PARAMETER_LIMIT);
    for (uint32_t i = 0; i < f.count; i++) {
        f.parameters[i] = below(2) == 0 ? choose_scalar() : below(TYPE_COUNT);
    }
    (is_c ? write_native : write_managed)(&f, index);
}

static void write_types(void)
{
    for (uint32_t i = 0; i < SCALAR_COUNT; i++) {
        types[i] = (structure){.size = scalars[i].size, .alignment = scalars[i].size};
        if (is_c) {
            printf("typedef %s T%u;\n", scalars[i].c_name, i);
        } else {
            printf("using T%u = System.%s;\n", i, scalars[i].name);
        }
    }
    for (uint32_t i = SCALAR_COUNT; i < TYPE_COUNT; i++) {
        choose_struct(i);
        declare_struct(i);
    }
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: random_signatures SEED cs|c\n", stderr);
        return 2;
    }
    state = strtoull(argv[1], NULL, 10);
    is_c = strcmp(argv[2], "c") == 0;
    puts(is_c ? "#include \"calls_icalls.h\""
              : "using System;\nusing System.Runtime.CompilerServices;\n"
                "using System.Runtime.InteropServices;");
    write_types();
    puts(is_c ? "" : "static unsafe class Calls {");
    for (uint32_t i = 0; i < TYPE_COUNT; i++) {
        define_helpers(i);
    }
    for (uint32_t i = 0; i < FUNCTION_COUNT; i++) {
        write_function(i);
    }
    if (!is_c) {
        puts("static void Main() {");
        for (uint32_t i = 0; i < FUNCTION_COUNT; i++) {
            printf("Check%u();\n", i);
        }
        puts("Console.WriteLine(\"done\"); } }");
    }
    return 0;
}

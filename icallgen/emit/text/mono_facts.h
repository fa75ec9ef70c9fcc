/* Describes the methods and types of an assembly in words, from its metadata alone.
 *
 * icallgen compiles this file, and copies it from its guard on into the C that it writes for Mono.
 * So the words that a host was built with and those of the assembly that it loads come from the
 * same code. A declaration is described, and not its layout, because Mono would have to load other
 * assemblies to lay a type out, and a host may not be ready for that.
 *
 * Whoever includes it first defines clr_mono_image, clr_mono_rows, clr_mono_cell, clr_mono_string
 * and clr_mono_blob. Tables and columns are numbered as in ECMA-335 II.22. */
#ifndef CLR_MONO_FACTS_1
#define CLR_MONO_FACTS_1

#include <stdio.h>
#include <string.h>

enum {
    CLR_MONO_TYPE_REF = 0x01,
    CLR_MONO_TYPE_DEF = 0x02,
    CLR_MONO_FIELD = 0x04,
    CLR_MONO_METHOD_DEF = 0x06,
    CLR_MONO_CONSTANT = 0x0B,
    CLR_MONO_FIELD_MARSHAL = 0x0D,
    CLR_MONO_CLASS_LAYOUT = 0x0F,
    CLR_MONO_FIELD_LAYOUT = 0x10,
    CLR_MONO_NESTED_CLASS = 0x29,
    CLR_MONO_DEPTH_LIMIT = 128
};

typedef struct {
    size_t size;
    char bytes[4000]; /* A longer text is cut, so that it fits one string literal. */
} clr_mono_text;

typedef struct {
    clr_mono_image *image;
    const uint8_t *next;
    uint32_t left;
    clr_mono_text *text;
} clr_mono_reader;

/* is_optional marks a fact that may be new without harm, as an enum's constant may. */
typedef void (*clr_mono_visitor)(void *context, const char *subject, const char *value,
                                 int is_optional);

static void clr_mono_put(clr_mono_text *text, const char *part)
{
    for (; *part != '\0' && text->size + 1 < sizeof text->bytes; part++) {
        text->bytes[text->size++] = *part;
    }
    text->bytes[text->size] = '\0';
}

static void clr_mono_put_number(clr_mono_text *text, const char *before, unsigned long long number)
{
    char digits[24];

    snprintf(digits, sizeof digits, "%llu", number);
    clr_mono_put(text, before);
    clr_mono_put(text, digits);
}

/* Returns the row of a sorted table whose column holds value, or 0. */
static uint32_t clr_mono_find(clr_mono_image *image, int table, uint32_t column, uint32_t value)
{
    uint32_t low = 1;
    uint32_t high = clr_mono_rows(image, table) + 1;

    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const uint32_t found = clr_mono_cell(image, table, middle, column);

        if (found == value) {
            return middle;
        }
        low = found < value ? middle + 1 : low;
        high = found < value ? high : middle;
    }
    return 0;
}

/* Returns the row after a type's last field or method. */
static uint32_t clr_mono_list_end(clr_mono_image *image, uint32_t type, int table)
{
    const uint32_t end = clr_mono_rows(image, table) + 1;
    const uint32_t next =
        clr_mono_cell(image, CLR_MONO_TYPE_DEF, type + 1, table == CLR_MONO_FIELD ? 4 : 5);

    return next != 0 && next < end ? next : end;
}

/* Appends the name of a TypeDef or TypeRef, within at most depth of the types around it. */
static void clr_mono_put_name(clr_mono_image *image, int table, uint32_t row, int depth,
                              clr_mono_text *text)
{
    const char *name_space = clr_mono_string(image, clr_mono_cell(image, table, row, 2));
    const uint32_t scope = clr_mono_cell(image, table, row, 0);
    uint32_t outer = (scope & 3) == 3 ? scope >> 2 : 0;

    if (table == CLR_MONO_TYPE_DEF) {
        outer = clr_mono_cell(image, CLR_MONO_NESTED_CLASS,
                              clr_mono_find(image, CLR_MONO_NESTED_CLASS, 0, row), 1);
    }
    if (outer != 0 && depth > 0) {
        clr_mono_put_name(image, table, outer, depth - 1, text);
        clr_mono_put(text, "/");
    }
    clr_mono_put(text, name_space);
    clr_mono_put(text, name_space[0] != '\0' ? "." : "");
    clr_mono_put(text, clr_mono_string(image, clr_mono_cell(image, table, row, 1)));
}

static clr_mono_reader clr_mono_open(clr_mono_image *image, int table, uint32_t row,
                                     uint32_t column, clr_mono_text *text)
{
    clr_mono_reader reader = {image, NULL, 0, text};

    reader.next = clr_mono_blob(image, clr_mono_cell(image, table, row, column), &reader.left);
    return reader;
}

static uint32_t clr_mono_byte(clr_mono_reader *reader)
{
    if (reader->left == 0) {
        return 0;
    }
    reader->left--;
    return *reader->next++;
}

/* II.23.2. */
static uint32_t clr_mono_compressed(clr_mono_reader *reader)
{
    const uint32_t first = clr_mono_byte(reader);
    uint32_t number = first < 0x80 ? first : first & 0x3F;

    for (int more = first < 0x80 ? 0 : first < 0xC0 ? 1 : 3; more > 0; more--) {
        number = number << 8 | clr_mono_byte(reader);
    }
    return number;
}

static void clr_mono_put_type(clr_mono_reader *reader, int depth);

static void clr_mono_put_types(clr_mono_reader *reader, uint32_t count, int depth)
{
    for (uint32_t i = 0; i < count && reader->left != 0; i++) {
        clr_mono_put(reader->text, i == 0 ? "" : ", ");
        clr_mono_put_type(reader, depth + 1);
    }
}

/* Appends "float(int, bool)", and returns the signature's first byte. */
static uint32_t clr_mono_put_signature(clr_mono_reader *reader, int depth)
{
    const uint32_t convention = clr_mono_byte(reader);
    const uint32_t generic_count = (convention & 0x10) != 0 ? clr_mono_compressed(reader) : 0;
    const uint32_t count = clr_mono_compressed(reader);

    clr_mono_put_type(reader, depth + 1);
    clr_mono_put(reader->text, "(");
    clr_mono_put_types(reader, count, depth);
    clr_mono_put(reader->text, ")");
    if (generic_count != 0) {
        clr_mono_put_number(reader->text, ", type parameters: ", generic_count);
    }
    return convention;
}

/* The type behind "fixed float data[4]" has a name that may change with each build. */
static void clr_mono_put_named_type(clr_mono_reader *reader, int depth)
{
    clr_mono_image *image = reader->image;
    const uint32_t coded = clr_mono_compressed(reader);
    const int table = (coded & 3) == 0 ? CLR_MONO_TYPE_DEF : CLR_MONO_TYPE_REF;
    const uint32_t row = (coded & 3) < 2 ? coded >> 2 : 0;

    if (table == CLR_MONO_TYPE_DEF &&
        strstr(clr_mono_string(image, clr_mono_cell(image, table, row, 1)), "__FixedBuffer") !=
            NULL) {
        clr_mono_reader item = clr_mono_open(image, CLR_MONO_FIELD,
                                             clr_mono_cell(image, table, row, 4), 2, reader->text);
        const uint32_t layout = clr_mono_find(image, CLR_MONO_CLASS_LAYOUT, 2, row);

        clr_mono_put_number(reader->text, "",
                            clr_mono_cell(image, CLR_MONO_CLASS_LAYOUT, layout, 1));
        clr_mono_put(reader->text, " bytes of ");
        clr_mono_byte(&item);
        item.left = item.left != 0; /* A number's type is one byte. */
        clr_mono_put_type(&item, depth + 1);
    } else {
        clr_mono_put_name(image, table, row, CLR_MONO_DEPTH_LIMIT, reader->text);
    }
}

static void clr_mono_put_array_shape(clr_mono_reader *reader)
{
    clr_mono_put_number(reader->text, "[rank ", clr_mono_compressed(reader));
    clr_mono_put(reader->text, "]");
    for (int list = 0; list < 2; list++) {
        for (uint32_t count = clr_mono_compressed(reader); count > 0 && reader->left != 0;
             count--) {
            clr_mono_compressed(reader);
        }
    }
}

/* II.23.1.16 has the element types. */
static void clr_mono_put_type(clr_mono_reader *reader, int depth)
{
    static const char *const simple[] = {"?",    "void",  "bool",   "char",   "sbyte",
                                         "byte", "short", "ushort", "int",    "uint",
                                         "long", "ulong", "float",  "double", "string"};
    const uint32_t element = clr_mono_byte(reader);
    clr_mono_text *text = reader->text;

    switch (depth < CLR_MONO_DEPTH_LIMIT ? element : 0) {
    case 0x0F:
    case 0x1D:
        clr_mono_put_type(reader, depth + 1);
        clr_mono_put(text, element == 0x0F ? "*" : "[]");
        break;
    case 0x10:
        clr_mono_put(text, "ref ");
        clr_mono_put_type(reader, depth + 1);
        break;
    case 0x11:
    case 0x12:
        clr_mono_put(text, element == 0x12 ? "class " : "");
        clr_mono_put_named_type(reader, depth);
        break;
    case 0x13:
    case 0x1E:
        clr_mono_put_number(text, element == 0x13 ? "!" : "!!", clr_mono_compressed(reader));
        break;
    case 0x14:
        clr_mono_put_type(reader, depth + 1);
        clr_mono_put_array_shape(reader);
        break;
    case 0x15:
        clr_mono_put_type(reader, depth + 1);
        clr_mono_put(text, "<");
        clr_mono_put_types(reader, clr_mono_compressed(reader), depth);
        clr_mono_put(text, ">");
        break;
    case 0x16:
    case 0x1C:
        clr_mono_put(text, element == 0x16 ? "TypedReference" : "object");
        break;
    case 0x18:
    case 0x19:
        clr_mono_put(text, element == 0x18 ? "nint" : "nuint");
        break;
    case 0x1B:
        clr_mono_put(text, "method ");
        clr_mono_put_signature(reader, depth);
        break;
    case 0x1F:
    case 0x20:
        clr_mono_put(text, "[");
        clr_mono_put_named_type(reader, depth);
        clr_mono_put(text, "] ");
        clr_mono_put_type(reader, depth + 1);
        break;
    default:
        clr_mono_put(text, simple[element < sizeof simple / sizeof simple[0] ? element : 0]);
        break;
    }
}

static void clr_mono_name_member(clr_mono_image *image, uint32_t type, uint32_t name, int depth,
                                 clr_mono_text *text)
{
    text->size = 0;
    clr_mono_put_name(image, CLR_MONO_TYPE_DEF, type, depth, text);
    clr_mono_put(text, "::");
    clr_mono_put(text, clr_mono_string(image, name));
}

static void clr_mono_describe_method(clr_mono_image *image, uint32_t type, uint32_t method,
                                     clr_mono_visitor visit, void *context)
{
    clr_mono_text subject;
    clr_mono_text value;
    clr_mono_reader reader = clr_mono_open(image, CLR_MONO_METHOD_DEF, method, 4, &value);

    clr_mono_name_member(image, type, clr_mono_cell(image, CLR_MONO_METHOD_DEF, method, 3),
                         CLR_MONO_DEPTH_LIMIT, &subject);
    value.size = 0;
    clr_mono_put(&value, (clr_mono_cell(image, CLR_MONO_METHOD_DEF, method, 2) & 0x10) != 0
                             ? "static "
                             : "");
    clr_mono_put_signature(&reader, 0);
    visit(context, subject.bytes, value.bytes, 0);
}

/* position counts the instance fields, from 1. */
static void clr_mono_put_field(clr_mono_image *image, uint32_t field, uint32_t position,
                               clr_mono_text *value)
{
    const uint32_t layout = clr_mono_find(image, CLR_MONO_FIELD_LAYOUT, 1, field);
    clr_mono_reader type = clr_mono_open(image, CLR_MONO_FIELD, field, 2, value);
    clr_mono_reader marshal =
        clr_mono_open(image, CLR_MONO_FIELD_MARSHAL,
                      clr_mono_find(image, CLR_MONO_FIELD_MARSHAL, 0, field << 1), 1, value);

    clr_mono_byte(&type);
    clr_mono_put_type(&type, 0);
    clr_mono_put_number(value, layout != 0 ? " at offset " : " as field ",
                        layout != 0 ? clr_mono_cell(image, CLR_MONO_FIELD_LAYOUT, layout, 0)
                                    : position);
    for (const char *before = " with MarshalAs "; marshal.left != 0; before = " ") {
        clr_mono_put_number(value, before, clr_mono_byte(&marshal));
    }
}

static void clr_mono_put_constant(clr_mono_image *image, uint32_t row, clr_mono_text *value)
{
    const clr_mono_reader bytes = clr_mono_open(image, CLR_MONO_CONSTANT, row, 3, value);
    const uint32_t element = clr_mono_cell(image, CLR_MONO_CONSTANT, row, 0) & 0xFF;
    const int is_negative =
        element >= 4 && element % 2 == 0 && bytes.left != 0 && bytes.next[bytes.left - 1] > 0x7F;
    unsigned long long bits = is_negative ? ~0ULL : 0;

    for (uint32_t i = bytes.left; i > 0; i--) {
        bits = bits << 8 | bytes.next[i - 1];
    }
    clr_mono_put_number(value, is_negative ? "-" : "", is_negative ? 0 - bits : bits);
}

/* Visits all that decides the layout of a struct or class, or the values of an enum. */
static void clr_mono_describe_type(clr_mono_image *image, uint32_t type, clr_mono_visitor visit,
                                   void *context)
{
    const uint32_t end = clr_mono_list_end(image, type, CLR_MONO_FIELD);
    const uint32_t layout = clr_mono_find(image, CLR_MONO_CLASS_LAYOUT, 2, type);
    uint32_t position = 0;
    int is_enum = 0;
    clr_mono_text subject;
    clr_mono_text value;

    for (uint32_t field = clr_mono_cell(image, CLR_MONO_TYPE_DEF, type, 4); field < end; field++) {
        const uint32_t flags = clr_mono_cell(image, CLR_MONO_FIELD, field, 0);

        clr_mono_name_member(image, type, clr_mono_cell(image, CLR_MONO_FIELD, field, 1),
                             CLR_MONO_DEPTH_LIMIT, &subject);
        value.size = 0;
        if ((flags & 0x10) == 0) {
            is_enum = (flags & 0x400) != 0; /* Only value__ has a special name. */
            clr_mono_put_field(image, field, ++position, &value);
            visit(context, subject.bytes, value.bytes, 0);
        } else if (is_enum) {
            clr_mono_put_constant(image, clr_mono_find(image, CLR_MONO_CONSTANT, 2, field << 2),
                                  &value);
            visit(context, subject.bytes, value.bytes, 1);
        }
    }
    subject.size = 0;
    value.size = 0;
    clr_mono_put_name(image, CLR_MONO_TYPE_DEF, type, CLR_MONO_DEPTH_LIMIT, &subject);
    clr_mono_put_number(
        &value, "a type with Pack = ", clr_mono_cell(image, CLR_MONO_CLASS_LAYOUT, layout, 0));
    clr_mono_put_number(&value,
                        " and Size = ", clr_mono_cell(image, CLR_MONO_CLASS_LAYOUT, layout, 1));
    clr_mono_put(&value, (clr_mono_cell(image, CLR_MONO_TYPE_DEF, type, 0) & 0x30000) == 0x10000
                             ? ", in Unicode"
                             : "");
    visit(context, subject.bytes, value.bytes, 0);
}

#endif

/* Spells a method as a C identifier. */
#include "icallgen/model/symbol.h"

#include <stdlib.h>

#define CLOSING_WORD "_end"

/* Methods of properties, events and operators keep the "_" after these. */
static const char *const accessor_words[] = {"get", "set", "add", "remove", "op"};
static const char *const head_words[] = {"taking", "returning", "instance", "nested",
                                         "of",     "ctor",      "cctor",    "vararg"};
static const char *const signature_words[] = {
    "taking",  "returning", "instance", "nested", "of",     "with",     "and",
    "end",     "ref",       "ptr",      "array",  "modopt", "function", "modreq",
    "typearg", "methodarg", "vararg",   "spec",   "pinned",
};

static void put_type(buffer *output, const metadata *md, const sig_type *type);

static bool is_digit(uint8_t byte)
{
    return byte >= '0' && byte <= '9';
}

static bool is_letter(uint8_t byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

static bool is_among(byte_span word, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (span_equal(word, span_of_text(words[i]))) {
            return true;
        }
    }
    return false;
}

bool icall_is_keyword(byte_span word, symbol_place place)
{
    const size_t mark_size = strlen(ICALL_HASH_MARK) - 1;

    if (word.size == 0 || word.bytes[0] < 'a') {
        return false;
    }
    if (word.size == mark_size + ICALL_HASH_DIGITS &&
        memcmp(word.bytes, &ICALL_HASH_MARK[1], mark_size) == 0) {
        return true;
    }
    if (place == PLACE_DECLARING_TYPE && is_among(word, accessor_words, COUNT_OF(accessor_words))) {
        return true;
    }
    while (is_digit(word.bytes[word.size - 1])) {
        word.size--; /* Some words carry a number. */
    }
    return place == PLACE_SIGNATURE ? is_among(word, signature_words, COUNT_OF(signature_words))
                                    : is_among(word, head_words, COUNT_OF(head_words));
}

element_type icall_word_element(byte_span word)
{
    for (element_type element = ELEMENT_VOID; element <= ELEMENT_OBJECT; element++) {
        if (element_is_simple(element) &&
            span_equal(word, span_of_text(element_type_name(element)))) {
            return element;
        }
    }
    return ELEMENT_END;
}

static void put_word(buffer *output, byte_span name, bool is_quoted)
{
    size_t written = 0;

    buffer_put_char(output, '_');
    if (is_quoted || name.size == 0 || !is_letter(name.bytes[0])) {
        buffer_put_char(output, ESCAPE_QUOTE);
    }
    for (size_t i = 0; i < name.size; i++) {
        const uint8_t byte = name.bytes[i];

        if (is_letter(byte) || is_digit(byte)) {
            continue;
        }
        buffer_put(output, name.bytes + written, i - written);
        written = i + 1;
        buffer_put_char(output, '_');
        if (byte == '_' || byte == '.') {
            buffer_put_char(output, byte == '_' ? ESCAPE_UNDERSCORE : ESCAPE_DOT);
        } else {
            buffer_format(output, "%c%02X", ESCAPE_BYTE, byte);
        }
    }
    buffer_put(output, name.bytes + written, name.size - written);
}

static void put_name(buffer *output, byte_span name, symbol_place place)
{
    put_word(output, name, icall_is_keyword(name, place));
}

/* Takes "`2" off the end of name, and returns the number; 0 if it has none. */
static uint32_t take_arity(byte_span *name)
{
    enum {
        ARITY_DIGITS = 5
    };
    const char *tick = strrchr((const char *)name->bytes, '`');
    const size_t digits = tick == NULL ? 0 : strspn(tick + 1, "0123456789");

    if (digits == 0 || digits > ARITY_DIGITS || tick[1] == '0' || tick[digits + 1] != '\0') {
        return 0;
    }
    name->size -= digits + 1;
    return (uint32_t)strtoul(tick + 1, NULL, 10);
}

static void put_arity(buffer *output, uint32_t arity)
{
    if (arity != 0) {
        buffer_format(output, "_of%u", arity);
    }
}

/* Writes a type's names from the outermost in, and returns its own arity, which is not written. */
static uint32_t put_path(buffer *output, const metadata *md, md_token type, symbol_place place,
                         uint32_t depth)
{
    const type_name names = md_type_name(md, type);
    const md_token outer = depth < TYPE_NESTING_LIMIT ? md_enclosing_type(md, type) : 0;
    byte_span name = span_of_text(names.name);
    const uint32_t arity = take_arity(&name);

    if (outer != 0) {
        put_arity(output, put_path(output, md, outer, place, depth + 1));
        buffer_put_text(output, "_nested");
    }
    for (const char *part = names.name_space; names.name_space[0] != '\0'; part++) {
        const size_t length = strcspn(part, ".");

        put_name(output, span_of(part, length), place);
        part += length;
        if (*part == '\0') {
            break;
        }
    }

    const bool reads_as_simple = place == PLACE_SIGNATURE && outer == 0 &&
                                 names.name_space[0] == '\0' &&
                                 icall_word_element(name) != ELEMENT_END;
    put_word(output, name, reads_as_simple || icall_is_keyword(name, place));
    return arity;
}

void icall_put_type_words(buffer *output, const metadata *md, md_token type,
                          uint32_t argument_count)
{
    if (token_table(type) == TABLE_TYPE_SPEC) {
        buffer_format(output, "_spec%u", token_row(type)); /* No compiler writes this. */
        return;
    }

    const uint32_t arity = put_path(output, md, type, PLACE_SIGNATURE, 0);
    if (argument_count != 0 && arity == argument_count) {
        buffer_put_text(output, "_of");
    } else {
        put_arity(output, arity);
        buffer_put_text(output, argument_count != 0 ? "_with" : "");
    }
}

static void put_types(buffer *output, const metadata *md, const sig_type *types, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        buffer_put_text(output, i == 0 ? "" : "_and");
        put_type(output, md, &types[i]);
    }
}

static void put_parameters(buffer *output, const metadata *md, const signature *method)
{
    buffer_put_text(output, method->count == 0 ? "" : "_taking");
    put_types(output, md, method->items, method->count);
}

static void put_function_pointer(buffer *output, const metadata *md, const signature *method)
{
    buffer_put_text(output, "_function");
    if (method->convention != CONVENTION_DEFAULT) {
        buffer_format(output, "%d", method->convention);
    }
    put_parameters(output, md, method);
    buffer_put_text(output, "_returning");
    put_type(output, md, &method->result);
    buffer_put_text(output, method->has_this ? "_instance" CLOSING_WORD : CLOSING_WORD);
}

/* Writes the word that follows the type which another one wraps. */
static void put_suffix(buffer *output, const metadata *md, const sig_type *type)
{
    switch (type->element) {
    case ELEMENT_ARRAY:
        buffer_format(output, "_array%u", type->shape->rank);
        break;
    case ELEMENT_CMOD_OPT:
    case ELEMENT_CMOD_REQD:
        buffer_put_text(output, type->element == ELEMENT_CMOD_OPT ? "_modopt" : "_modreq");
        icall_put_type_words(output, md, type->token, 0);
        buffer_put_text(output, CLOSING_WORD);
        break;
    case ELEMENT_SZARRAY:
        buffer_put_text(output, "_array");
        break;
    case ELEMENT_PINNED:
        buffer_put_text(output, "_pinned");
        break;
    default:
        buffer_put_text(output, type->element == ELEMENT_PTR ? "_ptr" : "_ref");
        break;
    }
}

static void put_type(buffer *output, const metadata *md, const sig_type *type)
{
    if (element_is_simple(type->element)) {
        buffer_put_char(output, '_');
        buffer_put_text(output, element_type_name(type->element));
    } else if (type->element == ELEMENT_CLASS || type->element == ELEMENT_VALUETYPE) {
        icall_put_type_words(output, md, type->token, 0);
    } else if (type->element == ELEMENT_VAR || type->element == ELEMENT_MVAR) {
        buffer_format(output, "_%sarg%u", type->element == ELEMENT_VAR ? "type" : "method",
                      type->number);
    } else if (type->element == ELEMENT_GENERICINST) {
        icall_put_type_words(output, md, type->inner->token, type->argument_count);
        put_types(output, md, type->arguments, type->argument_count);
        buffer_put_text(output, CLOSING_WORD);
    } else if (type->element == ELEMENT_FNPTR) {
        put_function_pointer(output, md, type->method);
    } else {
        put_type(output, md, type->inner);
        put_suffix(output, md, type);
    }
}

static void put_method_name(buffer *output, const char *name)
{
    const byte_span prefix = span_of(name, strcspn(name, "_"));

    if (strcmp(name, ".ctor") == 0 || strcmp(name, ".cctor") == 0) {
        put_word(output, span_of_text(name + 1), false);
        return;
    }
    if (name[prefix.size] == '_' && is_among(prefix, accessor_words, COUNT_OF(accessor_words))) {
        put_word(output, prefix, false);
        name += prefix.size + 1;
    }
    put_name(output, span_of_text(name), PLACE_METHOD);
}

static bool is_conversion(const char *name)
{
    return strcmp(name, "op_Implicit") == 0 || strcmp(name, "op_Explicit") == 0 ||
           strcmp(name, "op_CheckedExplicit") == 0;
}

/* The end of the symbol closes whatever is open, so closing words there say nothing. */
static void drop_closing_words(buffer *output, size_t start)
{
    const size_t size = strlen(CLOSING_WORD);

    while (output->size >= start + size &&
           memcmp(output->bytes + output->size - size, CLOSING_WORD, size) == 0) {
        output->size -= size;
    }
}

void icall_put_symbol(buffer *output, const metadata *md, md_token method, const signature *decoded,
                      symbol_form form)
{
    const md_token type = md_parent(md, method);
    const char *name = md_name(md, method);

    buffer_put_text(output,
                    form == SYMBOL_TYPED_CALL ? TYPED_CALL_SYMBOL_PREFIX : ICALL_SYMBOL_PREFIX);
    if (type != GLOBAL_TYPE_TOKEN) {
        put_arity(output, put_path(output, md, type, PLACE_DECLARING_TYPE, 0));
    }
    put_method_name(output, name);
    put_arity(output, decoded->generic_count);

    const size_t signature_start = output->size;
    put_parameters(output, md, decoded);
    buffer_put_text(output, decoded->convention == CONVENTION_VARARG ? "_vararg" : "");
    if (form == SYMBOL_FULL || is_conversion(name) ||
        (form == SYMBOL_TYPED_CALL && sig_unmodified(&decoded->result)->element != ELEMENT_VOID)) {
        buffer_put_text(output, "_returning");
        put_type(output, md, &decoded->result);
    }
    buffer_put_text(output, form == SYMBOL_FULL && decoded->has_this ? "_instance" : "");
    drop_closing_words(output, signature_start);
}

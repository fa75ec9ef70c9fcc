/* A recursive-descent parser. Spaces may come before any punctuation. */
#include "metadata/reflection_name.h"

typedef struct {
    arena *memory;
    const uint8_t *next;
    const uint8_t *end;
    clr_error *error;
} name_parser;

static clr_status parse_type(name_parser *parser, bool may_be_qualified, uint32_t depth,
                             reflection_name *out);

/* Returns zero past the end. */
static char peek(const name_parser *parser, size_t ahead)
{
    return (char)(ahead < (size_t)(parser->end - parser->next) ? parser->next[ahead] : 0);
}

/* The end of the text counts as one of any set. */
static bool is_one_of(char character, const char *set)
{
    return strchr(set, character) != NULL;
}

static bool take_if(name_parser *parser, char expected)
{
    while (peek(parser, 0) == ' ') {
        parser->next++;
    }
    if (peek(parser, 0) != expected) {
        return false;
    }
    parser->next++;
    return true;
}

static clr_status expect_closing_bracket(name_parser *parser)
{
    return take_if(parser, ']')
               ? CLR_OK
               : clr_fail(parser->error, CLR_BAD_INPUT, "a type's name lacks a ']'");
}

static bool is_escape(const name_parser *parser)
{
    return peek(parser, 0) == '\\' && peek(parser, 1) != '\0';
}

/* Word = ("\" character | any character but the stops)... */
static clr_status parse_word(name_parser *parser, const char *stops, const char **out)
{
    static const char blanks[] = " \t\r\n";
    name_parser copier = *parser;
    size_t length = 0;

    while (!is_one_of(peek(parser, 0), stops)) {
        parser->next += is_escape(parser) ? 2 : 1;
    }

    char *word = arena_alloc(parser->memory, (size_t)(parser->next - copier.next) + 1);
    TRY(allocated(word != NULL, parser->error));
    while (copier.next != parser->next) {
        copier.next += is_escape(&copier);
        word[length++] = (char)*copier.next++;
    }
    while (length != 0 && is_one_of(word[length - 1], blanks)) {
        word[--length] = '\0';
    }
    *out = word + strspn(word, blanks);
    return CLR_OK;
}

/* Path = Word, ("+", Word)... */
static clr_status parse_path(name_parser *parser, const char *stops, reflection_name *out)
{
    do {
        const uint8_t *start = parser->next;
        const char *word = NULL;

        TRY(parse_word(parser, stops, &word));
        if (out->path.count == 0) {
            out->written_outermost = span_of(start, (size_t)(parser->next - start));
        }
        TRY(allocated(VECTOR_PUSH(parser->memory, &out->path, word), parser->error));
    } while (take_if(parser, '+'));
    return CLR_OK;
}

/* Arguments = "[", Argument, (",", Argument)..., "]"
 * Argument  = Type | "[", Type, [",", assembly], "]" */
static clr_status parse_arguments(name_parser *parser, uint32_t depth, reflection_name *out)
{
    if (peek(parser, 0) != '[' || is_one_of(peek(parser, 1), ",*]")) {
        return CLR_OK; /* Any bracket that is here starts an array's suffix. */
    }
    if (depth == NAME_DEPTH_LIMIT) {
        return clr_fail(parser->error, CLR_OVER_LIMIT,
                        "a type's name nests type arguments more than %d deep", NAME_DEPTH_LIMIT);
    }
    parser->next++;
    do {
        const bool is_bracketed = take_if(parser, '[');
        reflection_name argument;

        TRY(parse_type(parser, is_bracketed, depth + 1, &argument));
        TRY(is_bracketed ? expect_closing_bracket(parser) : CLR_OK);
        TRY(allocated(VECTOR_PUSH(parser->memory, &out->arguments, argument), parser->error));
    } while (take_if(parser, ','));
    return expect_closing_bracket(parser);
}

/* Suffix = "*" | "&" | "[", ["*"], ","..., "]" */
static clr_status parse_suffixes(name_parser *parser, reflection_name *out)
{
    for (;;) {
        name_suffix suffix = {.rank = 1};

        if (take_if(parser, '*')) {
            suffix.element = ELEMENT_PTR;
        } else if (take_if(parser, '&')) {
            suffix.element = ELEMENT_BYREF;
        } else if (take_if(parser, '[')) {
            suffix.element = take_if(parser, '*') ? ELEMENT_ARRAY : ELEMENT_SZARRAY;
            while (take_if(parser, ',')) {
                suffix.element = ELEMENT_ARRAY;
                suffix.rank++;
            }
            TRY(expect_closing_bracket(parser));
        } else {
            return CLR_OK;
        }
        TRY(allocated(VECTOR_PUSH(parser->memory, &out->suffixes, suffix), parser->error));
    }
}

/* Type = Path, [Arguments], Suffix... */
static clr_status parse_type(name_parser *parser, bool may_be_qualified, uint32_t depth,
                             reflection_name *out)
{
    *out = (reflection_name){.may_be_qualified = may_be_qualified};
    TRY(parse_path(parser, "+,[]*&", out));
    TRY(parse_arguments(parser, depth, out));
    TRY(parse_suffixes(parser, out));

    const uint8_t *comma = parser->next;
    if (may_be_qualified && take_if(parser, ',')) {
        TRY(parse_word(parser, "]", &out->assembly));
    }
    out->written_assembly = span_of(comma, (size_t)(parser->next - comma));
    return CLR_OK;
}

clr_status reflection_name_parse(arena *memory, byte_span text, reflection_name *out,
                                 clr_error *error)
{
    const uint8_t *start = text.size != 0 ? text.bytes : (const uint8_t *)"";
    name_parser parser = {memory, start, start + text.size, error};

    TRY(parse_type(&parser, true, 0, out));
    return parser.next == parser.end
               ? CLR_OK
               : clr_fail(error, CLR_BAD_INPUT, "a type's name is malformed at byte %zu",
                          (size_t)(parser.next - start));
}

clr_status reflection_name_parse_path(arena *memory, const char *text, reflection_name *out,
                                      clr_error *error)
{
    const uint8_t *start = (const uint8_t *)text;
    name_parser parser = {memory, start, start + strlen(text), error};

    *out = (reflection_name){0};
    return parse_path(&parser, "+", out);
}

clr_status reflection_name_outermost(arena *memory, const reflection_name *name, type_name *out,
                                     clr_error *error)
{
    const char *full = name->path.items[0];
    const char *dot = strrchr(full, '.');

    *out = dot == NULL ? (type_name){"", full}
                       : (type_name){arena_copy(memory, full, (size_t)(dot - full)), dot + 1};
    return allocated(out->name_space != NULL, error);
}

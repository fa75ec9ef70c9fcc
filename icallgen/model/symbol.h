/* The C symbols of internal calls. Released symbols never change; docs/icallgen.md has the grammar.
 *
 * A symbol is words joined by "_". A "_" before a digit is an escape instead, and a name that
 * reads as one of the grammar's own words is quoted, so a symbol can be read back in one way. */
#ifndef ICALLGEN_SYMBOL_H
#define ICALLGEN_SYMBOL_H

#include "base/buffer.h"
#include "metadata/query.h"
#include "metadata/signature.h"

#define ICALL_SYMBOL_PREFIX "internalCall"
#define TYPED_CALL_SYMBOL_PREFIX "managedCall"

/* A link name is a symbol, this, and ICALL_HASH_DIGITS hexadecimal digits. */
#define ICALL_HASH_MARK "_abi"

enum {
    ICALL_HASH_DIGITS = 16,
    ICALL_HASH_NAME_DIGITS = 4, /* The last ones, which depend only on the name of the table. */
};

/* The digit after "_". */
enum {
    ESCAPE_BYTE = '0', /* Two hexadecimal digits follow. */
    ESCAPE_UNDERSCORE = '1',
    ESCAPE_QUOTE = '2', /* Starts a word that is a name, whatever it looks like. */
    ESCAPE_DOT = '3',
};

/* Where a name stands, which decides the words that it must not be taken for. */
typedef enum {
    PLACE_DECLARING_TYPE,
    PLACE_METHOD,
    PLACE_SIGNATURE,
} symbol_place;

typedef enum {
    SYMBOL_USUAL, /* Only a conversion operator's says what it returns. */
    SYMBOL_FULL,  /* With the result and "this": for overloads that IL allows and C# does not. */
    SYMBOL_TYPED_CALL, /* With any result, since C would convert a changed one silently. */
} symbol_form;

/* Appends the symbol of a MethodDef, whose decoded signature is given. */
void icall_put_symbol(buffer *output, const metadata *md, md_token method, const signature *decoded,
                      symbol_form form);

/* Appends "_" and the words for a TypeDef or TypeRef as a signature has them. argument_count is
 * the number of type arguments that the caller will write; the word that opens them is included. */
void icall_put_type_words(buffer *output, const metadata *md, md_token type,
                          uint32_t argument_count);

/* Says whether word, in that place, belongs to the grammar. */
bool icall_is_keyword(byte_span word, symbol_place place);

/* Returns the simple type that a word such as "Int32" stands for, or ELEMENT_END. */
element_type icall_word_element(byte_span word);

#endif

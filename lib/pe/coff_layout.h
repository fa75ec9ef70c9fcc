/* The record sizes and signatures that the COFF reader and writer share. Private to lib/pe. */
#ifndef PE_COFF_LAYOUT_H
#define PE_COFF_LAYOUT_H

enum {
    COFF_SYMBOL_SIZE = 18,
    COFF_RELOCATION_SIZE = 10,
    COFF_SMALL_SECTION_LIMIT = 0xFEFF, /* The numbers above are reserved. */
    BIGOBJ_HEADER_SIZE = 56,
    BIGOBJ_SYMBOL_SIZE = 20,
    BIGOBJ_VERSION = 2,
    CLASS_ID_OFFSET = 12,
    CLASS_ID_SIZE = 16,
};

/* Starts a bigobj, a /GL object and an import; a version and a class tell them apart. */
#define ANONYMOUS_SIGNATURE "\0\0\xFF\xFF"
#define BIGOBJ_CLASS_ID "\xC7\xA1\xBA\xD1\xEE\xBA\xA9\x4B\xAF\x20\xFA\xF6\x6A\xA4\xDC\xB8"

/* The digits of a section name's string offset when it does not fit seven decimal ones. */
#define SECTION_NAME_BASE64 "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

#endif

/* What the parts of the .mdb reader share. Private to symbols/. */
#ifndef SYMBOLS_MDB_H
#define SYMBOLS_MDB_H

#include "symbols/writer.h"

/* The bits of a method's flags. */
enum {
    MDB_HAS_COLUMNS = 0x2,
    MDB_HAS_ENDS = 0x4,
};

typedef struct {
    cursor input;     /* The whole file. */
    size_t run_start; /* Where the last jump led. */
    uint64_t spent;   /* The bytes that were read before it. */
    arena scratch;
    symbol_writer writer;
    md_token *documents; /* By the number of the source file, from 1. */
    uint32_t source_count;
    int32_t line_base; /* These three define the special opcodes of a line program. */
    uint32_t line_range;
    uint32_t opcode_base;
    VECTOR(sequence_point) points; /* Of the current method. */
} mdb_reader;

/* Reads a number of up to 32 bits that is stored seven bits to a byte, the lowest first. */
clr_status mdb_read_number(mdb_reader *reader, uint32_t *out);

/* Runs the line program at the reader's place, and leaves its valid points in reader->points. */
clr_status mdb_read_points(mdb_reader *reader, uint32_t flags);

#endif

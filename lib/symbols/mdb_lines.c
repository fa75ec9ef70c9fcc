/* A method's lines in an .mdb: a program in the manner of DWARF's, then a column for each row that
 * it made, then an end for each. */
#include "symbols/mdb.h"

#define WHAT "a line program"

enum {
    OPCODE_EXTENDED = 0,
    OPCODE_COPY = 1,
    OPCODE_ADVANCE_OFFSET = 2,
    OPCODE_ADVANCE_LINE = 3,
    OPCODE_SET_FILE = 4,
    OPCODE_ADVANCE_FAR = 8,
    EXTENDED_END = 1,
    EXTENDED_TOGGLE_HIDDEN = 0x40,
    NO_END = 0xFFFFFF,
    HIDDEN_LINE = 0xFEEFEE,
    NUMBER_BITS = 32,
};

typedef struct {
    uint32_t offset;
    uint32_t line;
    uint32_t file;
    bool is_hidden;
    bool has_changed; /* Since the last row. */
    bool has_ended;
} line_machine;

clr_status mdb_read_number(mdb_reader *reader, uint32_t *out)
{
    *out = 0;
    for (uint32_t shift = 0; shift < NUMBER_BITS; shift += 7) {
        uint8_t byte = 0;

        TRY(cursor_u8(&reader->input, "a number", &byte));
        *out |= (uint32_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return CLR_OK;
        }
    }
    return clr_fail(reader->input.error, CLR_BAD_IMAGE, "the number before 0x%zx has no end",
                    reader->input.offset);
}

static clr_status add_row(mdb_reader *reader, line_machine *machine)
{
    const bool is_visible =
        !machine->is_hidden && machine->line != HIDDEN_LINE && machine->line < SOURCE_LINE_LIMIT;

    if (machine->file - 1 >= reader->source_count || machine->offset >= IL_OFFSET_LIMIT) {
        return clr_fail(reader->input.error, CLR_BAD_IMAGE,
                        "the line before 0x%zx has an impossible file or offset",
                        reader->input.offset);
    }
    machine->has_changed = false;
    return allocated(VECTOR_PUSH(&reader->scratch, &reader->points,
                                 (sequence_point){.offset = machine->offset,
                                                  .document = reader->documents[machine->file],
                                                  .line = is_visible ? machine->line : 0}),
                     reader->input.error);
}

static clr_status run_extended(mdb_reader *reader, line_machine *machine)
{
    uint8_t size = 0;
    byte_span operation = {0};

    TRY(cursor_u8(&reader->input, WHAT, &size));
    TRY(cursor_span(&reader->input, MAX_OF(size, 1), WHAT, &operation));
    if (operation.bytes[0] == EXTENDED_TOGGLE_HIDDEN) {
        machine->is_hidden = !machine->is_hidden;
        machine->has_changed = true;
    }
    machine->has_ended = operation.bytes[0] == EXTENDED_END;
    return machine->has_ended && machine->has_changed ? add_row(reader, machine) : CLR_OK;
}

static clr_status run_standard(mdb_reader *reader, line_machine *machine, uint8_t opcode)
{
    uint32_t operand = 0;

    machine->has_changed = true;
    switch (opcode) {
    case OPCODE_COPY:
        return add_row(reader, machine);
    case OPCODE_ADVANCE_OFFSET:
        TRY(mdb_read_number(reader, &operand));
        machine->offset += operand;
        return CLR_OK;
    case OPCODE_ADVANCE_LINE:
        TRY(mdb_read_number(reader, &operand));
        machine->line += operand; /* A step back wraps round. */
        return CLR_OK;
    case OPCODE_SET_FILE:
        return mdb_read_number(reader, &machine->file);
    case OPCODE_ADVANCE_FAR:
        machine->offset += (UINT8_MAX - reader->opcode_base) / reader->line_range;
        return CLR_OK;
    default:
        return clr_fail(reader->input.error, CLR_BAD_IMAGE,
                        "a line program has the unknown opcode %u", opcode);
    }
}

static clr_status run_program(mdb_reader *reader)
{
    line_machine machine = {.line = 1, .file = 1};

    while (!machine.has_ended) {
        uint8_t opcode = 0;

        TRY(cursor_u8(&reader->input, WHAT, &opcode));
        if (opcode == OPCODE_EXTENDED) {
            TRY(run_extended(reader, &machine));
        } else if (opcode < reader->opcode_base) {
            TRY(run_standard(reader, &machine, opcode));
        } else {
            machine.offset += (opcode - reader->opcode_base) / reader->line_range;
            machine.line +=
                (uint32_t)reader->line_base + (opcode - reader->opcode_base) % reader->line_range;
            TRY(add_row(reader, &machine));
        }
    }
    return CLR_OK;
}

static clr_status read_column(mdb_reader *reader, uint16_t *out)
{
    uint32_t column = 0;

    TRY(mdb_read_number(reader, &column));
    *out = column < UINT16_MAX ? (uint16_t)column : 0;
    return CLR_OK;
}

static clr_status read_end(mdb_reader *reader, sequence_point *point)
{
    uint32_t lines = 0;

    TRY(mdb_read_number(reader, &lines));
    point->end_line = lines == NO_END ? 0 : point->line + lines;
    return lines == NO_END ? CLR_OK : read_column(reader, &point->end_column);
}

/* A PDB has one point for an offset, and a visible one covers some text. mcs gives no ends. */
static void tidy_points(mdb_reader *reader)
{
    size_t count = 0;

    for (size_t i = 0; i < reader->points.count; i++) {
        sequence_point point = reader->points.items[i];

        if (point_is_hidden(&point)) {
            point = (sequence_point){.offset = point.offset, .document = point.document};
        } else if (point.end_line < point.line || point.end_line >= SOURCE_LINE_LIMIT ||
                   (point.end_line == point.line && point.end_column <= point.column)) {
            point.end_line = point.line;
            point.end_column = (uint16_t)(point.column + 1);
        }
        while (count != 0 && reader->points.items[count - 1].offset >= point.offset) {
            count--;
        }
        reader->points.items[count++] = point;
    }
    reader->points.count = count;
}

clr_status mdb_read_points(mdb_reader *reader, uint32_t flags)
{
    reader->points.count = 0;
    TRY(run_program(reader));
    for (size_t i = 0; (flags & MDB_HAS_COLUMNS) != 0 && i < reader->points.count; i++) {
        TRY(read_column(reader, &reader->points.items[i].column));
    }
    for (size_t i = 0; (flags & MDB_HAS_ENDS) != 0 && i < reader->points.count; i++) {
        TRY(read_end(reader, &reader->points.items[i]));
    }
    tidy_points(reader);
    return CLR_OK;
}

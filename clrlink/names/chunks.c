/* The chunks that the linker makes, and the meaning of each machine's relocations. */
#include "names/symbols.h"

link_symbol *make_symbol(linker *link, chunk *piece, uint32_t offset)
{
    link_symbol *symbol = LINK_NEW(link, link_symbol);

    *symbol = (link_symbol){.kind = SYMBOL_IN_CHUNK, .chunk = piece, .value = offset};
    return symbol;
}

link_symbol *make_chunk(linker *link, const char *section, uint32_t characteristics,
                        uint32_t alignment, byte_span data, size_t size)
{
    chunk *piece = LINK_NEW(link, chunk);

    *piece = (chunk){.section = section,
                     .data = data,
                     .size = (uint32_t)MIN_OF(size, UINT32_MAX),
                     .characteristics = characteristics | coff_alignment_flags(alignment)};
    LINK_PUSH(link, &link->made_chunks, piece);
    return make_symbol(link, piece, 0);
}

/* The array doubles whenever its count reaches a power of two. */
static void append_relocation(linker *link, chunk *piece, relocation fix)
{
    const size_t size = piece->relocation_count * sizeof fix;

    if (size == 0 || is_power_of_two(piece->relocation_count)) {
        piece->relocations = link_checked(
            link, arena_grow(link->memory, piece->relocations, size, MAX_OF(2 * size, sizeof fix)));
    }
    piece->relocations[piece->relocation_count++] = fix;
}

void add_fix(linker *link, chunk *piece, uint32_t offset, fix_kind kind, link_symbol *target)
{
    append_relocation(link, piece,
                      (relocation){.offset = offset, .type = (uint16_t)kind, .symbol = target});
}

void add_token_fix(linker *link, chunk *piece, uint32_t offset, md_token token)
{
    append_relocation(link, piece,
                      (relocation){.offset = offset, .is_token = true, .token = token});
}

link_symbol *make_jump(linker *link, pe_machine machine, link_symbol *slot)
{
    static const uint8_t jump[] = {0xFF, 0x25, 0, 0, 0, 0};
    link_symbol *code =
        make_chunk(link, ".text$thunks", CHUNK_CODE, 2, span_of(jump, sizeof jump), sizeof jump);

    code->is_function = true;
    add_fix(link, code->chunk, 2, machine == MACHINE_X86 ? FIX_ADDRESS_32 : FIX_RELATIVE, slot);
    return code;
}

fix_kind relocation_kind(const chunk *piece, const relocation *fix)
{
    static const fix_kind x86[] = {
        [0x00] = FIX_NOTHING,        [0x06] = FIX_ADDRESS_32,     [0x07] = FIX_RVA,
        [0x0A] = FIX_SECTION_NUMBER, [0x0B] = FIX_SECTION_OFFSET, [0x14] = FIX_RELATIVE,
    };
    static const fix_kind x64[] = {
        FIX_NOTHING,  FIX_ADDRESS_64, FIX_ADDRESS_32,     FIX_RVA,
        FIX_RELATIVE, FIX_RELATIVE,   FIX_RELATIVE,       FIX_RELATIVE,
        FIX_RELATIVE, FIX_RELATIVE,   FIX_SECTION_NUMBER, FIX_SECTION_OFFSET,
    };

    if (piece->input == NULL) {
        return (fix_kind)fix->type;
    }
    if (piece->input->machine == MACHINE_X86 && fix->type < COUNT_OF(x86)) {
        return x86[fix->type];
    }
    if (piece->input->machine == MACHINE_X64 && fix->type < COUNT_OF(x64)) {
        return x64[fix->type];
    }
    return FIX_UNSUPPORTED;
}

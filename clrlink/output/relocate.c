/* Applies relocations, and lists those that the loader must apply again. */
#include "mark/mark.h"
#include "names/symbols.h"
#include "output/output.h"

enum {
    X64_RELATIVE = 4 /* The five types after it have that many more bytes of instruction. */
};

static uint32_t fix_width(fix_kind kind)
{
    return kind == FIX_ADDRESS_64 ? 8 : kind == FIX_SECTION_NUMBER ? 2 : 4;
}

static void refuse(linker *link, const chunk *piece, const relocation *fix, uint32_t code,
                   const char *fault)
{
    const reference_site site = {.piece = piece, .offset = fix->offset};

    link_error(link, site_origin(link, site), code, "the relocation to %s in %s %s",
               fix->symbol->name != NULL ? fix->symbol->name : "a table", describe_site(link, site),
               fault);
}

/* Returns the section's number, counted from 1, and gives the offset within it. */
static uint32_t find_section(const linker *link, uint32_t rva, uint32_t *offset)
{
    uint32_t number = link->layout.headers.section_count;

    while (number > 1 && link->layout.headers.sections[number - 1].virtual_address > rva) {
        number--;
    }
    *offset = rva - link->layout.headers.sections[number - 1].virtual_address;
    return number;
}

static void apply(linker *link, const chunk *piece, const relocation *fix, uint8_t *site)
{
    const fix_kind kind = relocation_kind(piece, fix);
    const link_symbol *target = symbol_target(fix->symbol);
    const uint64_t base = link->layout.headers.image_base;
    const uint64_t address =
        target->kind == SYMBOL_ABSOLUTE ? target->value : base + symbol_rva(fix->symbol);
    const bool has_tail = piece->input != NULL && piece->input->machine == MACHINE_X64;
    uint32_t value = (uint32_t)(address - base);

    switch (kind) {
    case FIX_ADDRESS_64:
        store_u64(site, load_u64(site) + address);
        return;
    case FIX_SECTION_NUMBER:
        store_u16(site, (uint16_t)(load_u16(site) + find_section(link, value, &value)));
        return;
    case FIX_SECTION_OFFSET:
        find_section(link, value, &value);
        break;
    case FIX_ADDRESS_32:
        if (address > UINT32_MAX) {
            refuse(link, piece, fix, LNK_NARROW_ADDRESS,
                   "holds only 32 bits\n  fix: link with /LARGEADDRESSAWARE:NO");
        }
        value = (uint32_t)address;
        break;
    case FIX_RELATIVE:
        value -= piece->rva + fix->offset + 4 + (has_tail ? fix->type - (uint32_t)X64_RELATIVE : 0);
        break;
    case FIX_RVA:
    case FIX_NOTHING:
    case FIX_UNSUPPORTED:
        break;
    }
    store_u32(site, load_u32(site) + value);
}

void relocate_chunk(linker *link, const chunk *piece, uint8_t *out)
{
    for (uint32_t i = 0; i < piece->relocation_count; i++) {
        const relocation *fix = &piece->relocations[i];

        if (fix->is_token) {
            store_u32(out + fix->offset, token_map_get(&link->tokens, fix->token));
            continue;
        }

        const fix_kind kind = relocation_kind(piece, fix);
        const chunk *target = symbol_chunk(fix->symbol);
        if (kind == FIX_NOTHING) {
            continue;
        }
        if (kind == FIX_UNSUPPORTED || (uint64_t)fix->offset + fix_width(kind) > piece->size) {
            refuse(link, piece, fix, LNK_BAD_RELOCATION,
                   link_format(link, "has the type 0x%x, which %s", fix->type,
                               kind == FIX_UNSUPPORTED ? "is not supported"
                                                       : "runs past its section"));
        } else if (target != NULL && target->is_per_domain) {
            refuse(link, piece, fix, LNK_BAD_RELOCATION,
                   "needs the address of a per-appdomain variable, which has none");
        } else if (link->type != IMAGE_IJW && piece->input != NULL && kind != FIX_RVA) {
            refuse(link, piece, fix, LNK_BAD_RELOCATION,
                   "needs the loader, which does not relocate an IL-only image\n"
                   "  fix: link with /CLRIMAGETYPE:IJW");
        } else {
            apply(link, piece, fix, out + fix->offset);
        }
    }
}

byte_span make_base_relocations(linker *link)
{
    VECTOR(base_relocation) places = {0};
    buffer content = buffer_create(link->memory);

    for (size_t i = 0; i < link->layout.groups.count; i++) {
        const chunk_list *chunks = &link->layout.groups.items[i].chunks;

        for (size_t j = 0; j < chunks->count; j++) {
            const chunk *piece = chunks->items[j];
            const bool is_lifted = piece->input != NULL &&
                                   piece->input->kind >= INPUT_MODULE; /* It has only tokens. */

            for (uint32_t k = 0; k < piece->relocation_count && !is_lifted; k++) {
                const relocation *fix = &piece->relocations[k];
                const fix_kind kind = fix->is_token ? FIX_NOTHING : relocation_kind(piece, fix);

                if ((kind == FIX_ADDRESS_32 || kind == FIX_ADDRESS_64) &&
                    symbol_chunk(fix->symbol) != NULL) {
                    LINK_PUSH(link, &places,
                              (base_relocation){piece->rva + fix->offset, kind == FIX_ADDRESS_64});
                }
            }
        }
    }
    pe_write_base_relocations(places.items, places.count, &content);
    return link_bytes(link, &content);
}

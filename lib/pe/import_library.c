/* The two forms of an import library's members. */
#include "pe/import_library.h"

#include "base/cursor.h"
#include "pe/coff.h"
#include "pe/coff_layout.h"

enum {
    SHORT_HEADER_SIZE = 20,
    LONG_SECTION_LIMIT = 16, /* dlltool writes seven sections; a larger object is something else. */
};

static clr_status read_short_name(arena *memory, cursor *input, unsigned kind, dll_import *out)
{
    const char *bare = out->symbol + (out->symbol[0] != '\0' && strchr("?@_", out->symbol[0]));

    switch (kind) {
    case NAME_ORDINAL:
        return CLR_OK;
    case NAME_AS_SYMBOL:
        out->name = out->symbol;
        return CLR_OK;
    case NAME_WITHOUT_PREFIX:
        out->name = bare;
        return CLR_OK;
    case NAME_UNDECORATED:
        out->name = arena_copy(memory, bare, strcspn(bare, "@"));
        return allocated(out->name != NULL, input->error);
    case NAME_GIVEN:
        return cursor_text(input, "an import's exported name", &out->name);
    default:
        return clr_fail(input->error, CLR_BAD_IMAGE, "the import of %s has unknown name type %u",
                        out->symbol, kind);
    }
}

static clr_status read_short(arena *memory, byte_span member, dll_import *out, clr_error *error)
{
    cursor input = cursor_create(member, error);
    const uint8_t *header = NULL;

    TRY(cursor_take(&input, SHORT_HEADER_SIZE, "an import's header", &header));
    TRY(cursor_text(&input, "an import's symbol", &out->symbol));
    TRY(cursor_text(&input, "an import's DLL name", &out->dll));
    out->machine = load_u16(header + 6);
    out->ordinal = load_u16(header + 16);
    out->is_data = (header[18] & 0x3) != 0;
    return read_short_name(memory, &input, header[18] >> 2 & 0x7U, out);
}

/* Opens the member that defines the undefined symbol to which a section of object refers. */
static clr_status follow(arena *memory, const archive *library, const char *section_name,
                         coff_object *object, clr_error *error)
{
    const coff_section *section = coff_find_section(object, section_name);

    for (uint32_t i = 0; section != NULL && i < section->relocation_count; i++) {
        const coff_symbol *symbol = &object->symbols[section->relocations[i].symbol];
        const archive_member *member = archive_find(library, symbol->name);

        if (symbol->section == COFF_UNDEFINED && member != NULL) {
            return coff_read(memory, member->data, object, error);
        }
    }
    return clr_fail(error, CLR_BAD_IMAGE, "an import's %s does not lead to the name of its DLL",
                    section_name);
}

static clr_status read_section_text(const coff_section *section, size_t offset, const char *what,
                                    const char **out, clr_error *error)
{
    cursor input = cursor_create(section == NULL ? span_of("", 0) : section->data, error);

    TRY(cursor_seek(&input, offset, what));
    return cursor_text(&input, what, out);
}

/* Sets the symbol and the kind, and says whether object defines an "__imp_" symbol in slot. */
static bool find_long_symbol(const coff_object *object, const coff_section *slot, dll_import *out)
{
    static const char prefix[] = "__imp_";

    out->is_data = true;
    for (uint32_t i = 0; i < object->symbol_count; i++) {
        const coff_symbol *symbol = &object->symbols[i];

        if (symbol->storage_class != COFF_CLASS_EXTERNAL || symbol->section <= 0) {
            continue;
        }

        const coff_section *section = &object->sections[symbol->section - 1];
        if (section == slot && text_starts_with(symbol->name, prefix)) {
            out->symbol = symbol->name + strlen(prefix);
        } else if ((section->characteristics & SECTION_CODE) != 0) {
            out->is_data = false;
        }
    }
    return out->symbol != NULL;
}

/* The member holds its address slot (.idata$5) and name (.idata$6). Its .idata$7 refers to the
 * library's head member, whose .idata$2 refers to the tail, whose .idata$7 is the DLL's name. */
static clr_status read_long(arena *memory, const archive *library, byte_span member,
                            dll_import *out, clr_error *error)
{
    coff_object object;

    TRY(coff_read(memory, member, &object, error));

    const coff_section *slot = coff_find_section(&object, ".idata$5");
    if (slot == NULL || slot->data.size < 4 || !find_long_symbol(&object, slot, out)) {
        return CLR_NOT_FOUND;
    }
    out->machine = object.machine;
    if (slot->relocation_count == 0) {
        out->ordinal = load_u16(slot->data.bytes);
    } else {
        TRY(read_section_text(coff_find_section(&object, ".idata$6"), 2, "an import's name",
                              &out->name, error));
    }
    TRY(follow(memory, library, ".idata$7", &object, error));
    TRY(follow(memory, library, ".idata$2", &object, error));
    return read_section_text(coff_find_section(&object, ".idata$7"), 0, "an import's DLL name",
                             &out->dll, error);
}

clr_status import_library_read(arena *memory, const archive *library, byte_span member,
                               dll_import *out, clr_error *error)
{
    *out = (dll_import){0};
    if (member.size >= 6 && memcmp(member.bytes, ANONYMOUS_SIGNATURE "\0\0", 6) == 0) {
        return read_short(memory, member, out, error);
    }
    if (coff_is_object(member) && load_u16(member.bytes + 2) <= LONG_SECTION_LIMIT) {
        return read_long(memory, library, member, out, error);
    }
    return CLR_NOT_FOUND;
}

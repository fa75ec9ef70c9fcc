/* Reads symbol tables. ELF comes in both classes and both byte orders, whatever the host's are. */
#include "icallgen/input/objects.h"

#include <elf.h>

#include "base/file.h"
#include "pe/archive.h"
#include "pe/coff.h"

#define LTO_FIX \
    "\n  fix: check an archive of it, or compile with -ffat-lto-objects or without -flto"

typedef struct {
    arena *memory;
    const char *file;
    const char *part;
    symbol_vector *symbols;
    clr_error *error;
} symbol_reader;

typedef struct {
    byte_span content;
    bool is_64_bit;
    bool is_big_endian;
} elf_file;

/* The size of an ELF record in this file's class, and one of the record's fields. */
#define ELF_SIZE(elf, record) ((elf)->is_64_bit ? sizeof(Elf64_##record) : sizeof(Elf32_##record))
#define ELF_PLACE(type, field) offsetof(type, field), sizeof((type){0}.field)
#define ELF_FIELD(elf, bytes, record, field)                                     \
    ((elf)->is_64_bit ? elf_number(elf, bytes, ELF_PLACE(Elf64_##record, field)) \
                      : elf_number(elf, bytes, ELF_PLACE(Elf32_##record, field)))

static uint64_t elf_number(const elf_file *elf, const uint8_t *record, size_t offset, size_t size)
{
    uint64_t value = 0;

    for (size_t i = 0; i < size; i++) {
        value = value << 8 | record[offset + (elf->is_big_endian ? i : size - 1 - i)];
    }
    return value;
}

static clr_status add_symbol(symbol_reader *state, const char *name)
{
    TRY(allocated(name != NULL && state->file != NULL, state->error));
    return allocated(
        strstr(name, state->part) == NULL ||
            VECTOR_PUSH(state->memory, state->symbols, (native_symbol){name, state->file}),
        state->error);
}

static clr_status elf_slice(symbol_reader *state, const elf_file *elf, uint64_t offset,
                            uint64_t size, const char *what, byte_span *out)
{
    if (!span_slice(elf->content, offset, size, out)) {
        return clr_fail(state->error, CLR_BAD_IMAGE,
                        "the ELF file is truncated or damaged: %s is past its end", what);
    }
    return CLR_OK;
}

static clr_status elf_section_data(symbol_reader *state, const elf_file *elf,
                                   const uint8_t *section, const char *what, byte_span *out)
{
    return elf_slice(state, elf, ELF_FIELD(elf, section, Shdr, sh_offset),
                     ELF_FIELD(elf, section, Shdr, sh_size), what, out);
}

static clr_status read_elf_symbols(symbol_reader *state, const elf_file *elf, byte_span sections,
                                   const uint8_t *table)
{
    const uint64_t link = ELF_FIELD(elf, table, Shdr, sh_link) * ELF_SIZE(elf, Shdr);
    byte_span symbols = {0};
    byte_span names = {0};

    TRY(elf_section_data(state, elf, table, "the symbol table", &symbols));
    if (link < sections.size) {
        TRY(elf_section_data(state, elf, sections.bytes + link, "the string table", &names));
    }
    for (size_t at = 0; symbols.size - at >= ELF_SIZE(elf, Sym); at += ELF_SIZE(elf, Sym)) {
        const uint8_t *symbol = symbols.bytes + at;
        const uint64_t offset = ELF_FIELD(elf, symbol, Sym, st_name);

        if (ELF_FIELD(elf, symbol, Sym, st_shndx) == SHN_UNDEF ||
            ELF64_ST_BIND(ELF_FIELD(elf, symbol, Sym, st_info)) == STB_LOCAL) {
            continue;
        }
        if (offset >= names.size || names.bytes[names.size - 1] != '\0') {
            return clr_fail(state->error, CLR_BAD_IMAGE,
                            "the ELF file is damaged: a symbol's name is outside the string table");
        }
        if (strcmp((const char *)names.bytes + offset, "__gnu_lto_slim") == 0) {
            return clr_fail(state->error, CLR_UNSUPPORTED,
                            "it holds GCC's intermediate code and no symbol table" LTO_FIX);
        }
        TRY(add_symbol(state, (const char *)names.bytes + offset));
    }
    return CLR_OK;
}

static clr_status read_elf(symbol_reader *state, byte_span content)
{
    const elf_file elf = {
        .content = content,
        .is_64_bit = content.size > EI_DATA && content.bytes[EI_CLASS] == ELFCLASS64,
        .is_big_endian = content.size > EI_DATA && content.bytes[EI_DATA] == ELFDATA2MSB};
    const size_t section_size = ELF_SIZE(&elf, Shdr);
    byte_span header = {0};
    byte_span sections = {0};

    TRY(elf_slice(state, &elf, 0, ELF_SIZE(&elf, Ehdr), "the header", &header));

    const uint64_t start = ELF_FIELD(&elf, header.bytes, Ehdr, e_shoff);
    uint64_t count = ELF_FIELD(&elf, header.bytes, Ehdr, e_shnum);
    if (count == 0 && start != 0) {
        /* A count too large for the header is in the first section's size. */
        TRY(elf_slice(state, &elf, start, section_size, "the section table", &sections));
        count = MIN_OF(ELF_FIELD(&elf, sections.bytes, Shdr, sh_size), UINT32_MAX);
    }
    TRY(elf_slice(state, &elf, start, count * section_size, "the section table", &sections));

    /* Others can link only against the dynamic symbols of a shared object. */
    const uint64_t wanted =
        ELF_FIELD(&elf, header.bytes, Ehdr, e_type) == ET_REL ? SHT_SYMTAB : SHT_DYNSYM;
    for (size_t at = 0; at < sections.size; at += section_size) {
        if (ELF_FIELD(&elf, sections.bytes + at, Shdr, sh_type) == wanted) {
            return read_elf_symbols(state, &elf, sections, sections.bytes + at);
        }
    }
    return CLR_OK;
}

static clr_status read_coff(symbol_reader *state, byte_span content)
{
    coff_object object;

    TRY(coff_read(state->memory, content, &object, state->error));
    for (uint32_t i = 0; i < object.symbol_count; i++) {
        const coff_symbol *symbol = &object.symbols[i];

        if (symbol->name != NULL &&
            ((symbol->storage_class == COFF_CLASS_EXTERNAL && symbol->section > 0) ||
             symbol->storage_class == COFF_CLASS_WEAK_EXTERNAL)) {
            TRY(add_symbol(state, symbol->name));
        }
    }
    return CLR_OK;
}

static clr_status read_object(symbol_reader *state, byte_span content)
{
    if (span_starts_with(content, ELFMAG)) {
        return read_elf(state, content);
    }
    if (coff_is_object(content)) {
        return read_coff(state, content);
    }
    if (span_starts_with(content, "BC\xC0\xDE")) {
        return clr_fail(state->error, CLR_UNSUPPORTED,
                        "it holds LLVM bitcode and no symbol table" LTO_FIX);
    }
    return clr_fail(state->error, CLR_BAD_IMAGE, "%s",
                    content.size == 0 ? "the file is empty"
                                      : "it is not an ELF or COFF object, nor an archive");
}

/* The index is what a linker goes by, and it covers thin archives and intermediate code too. */
static clr_status read_archive(symbol_reader *state, byte_span content)
{
    const char *path = state->file;
    archive library;

    TRY(archive_read(state->memory, content, &library, state->error));
    for (size_t i = 0; i < library.symbols.entries.count; i++) {
        const map_entry *entry = &library.symbols.entries.items[i];

        if (memmem(entry->key, entry->key_size, state->part, strlen(state->part)) != NULL) {
            state->file = arena_format(state->memory, "%s(%s)", path,
                                       library.members.items[entry->number].name);
            TRY(add_symbol(state, arena_copy(state->memory, entry->key, entry->key_size)));
        }
    }
    for (size_t i = 0; !library.has_index && i < library.members.count; i++) {
        state->file = arena_format(state->memory, "%s(%s)", path, library.members.items[i].name);
        TRY(library.is_thin ? clr_fail(state->error, CLR_UNSUPPORTED,
                                       "the thin archive has no index\n  fix: run ranlib on it")
                            : read_object(state, library.members.items[i].data));
    }
    return CLR_OK;
}

clr_status objects_read_symbols(arena *memory, const char *path, const char *part,
                                symbol_vector *symbols, clr_error *error)
{
    symbol_reader state = {memory, path, part, symbols, error};
    byte_span content = {0};

    TRY(file_load(memory, path, FILE_SIZE_LIMIT, &content, error));

    const clr_status status =
        archive_is_archive(content) ? read_archive(&state, content) : read_object(&state, content);
    if (status != CLR_OK) {
        error_prefix(error, "%s", state.file != NULL ? state.file : path);
    }
    return status;
}

/* The builder's rows and heaps. A heap's hash table holds indexes, because the bytes move. */
#include "metadata/builder.h"

#include "base/hash.h"
#include "metadata/reader.h"

enum {
    FIRST_SLOT_COUNT = 256,
    /* What an entry takes of each heap in real assemblies, roughly. */
    USUAL_ENTRY_SIZE = 20,
    USUAL_LITERAL_SIZE = 64,
    HEAP_SIZE_LIMIT = 0x1FFFFFFF, /* What a compressed length can hold. */
};

typedef enum {
    ENTRY_TERMINATED,
    ENTRY_COUNTED,
    ENTRY_LITERAL, /* Counted, with a flag byte after the characters. */
} entry_form;

void builder_init(md_builder *builder, arena *memory)
{
    builder_heap *heaps[] = {&builder->strings, &builder->blobs, &builder->user_strings};

    *builder =
        (md_builder){.memory = memory, .version = "v4.0.30319", .guids = buffer_create(memory)};
    for (size_t i = 0; i < COUNT_OF(heaps); i++) {
        heaps[i]->bytes = buffer_create(memory);
        buffer_put_u8(&heaps[i]->bytes, 0);
    }
    for (table_id table = 0; table < TABLE_COUNT; table++) {
        const column_id first = table_first_column(table);

        builder->tables[table].first_column = (uint8_t)first;
        builder->tables[table].column_count =
            (uint8_t)(table_first_column((table_id)(table + 1)) - first);
    }
}

clr_status builder_status(const md_builder *builder, clr_error *error)
{
    if (builder->overflowed != NULL) {
        return clr_fail(error, CLR_OVER_LIMIT, "the output's %s outgrows what ECMA-335 can index",
                        builder->overflowed);
    }
    return allocated(!builder->is_out_of_memory && !builder->strings.bytes.failed &&
                         !builder->blobs.bytes.failed && !builder->user_strings.bytes.failed &&
                         !builder->guids.failed,
                     error);
}

static bool grow_slots(md_builder *builder, builder_heap *heap, uint32_t count)
{
    heap_slot *slots = ARENA_ARRAY(builder->memory, heap_slot, count);

    if (slots == NULL) {
        builder->is_out_of_memory = true;
        return false;
    }
    for (uint32_t i = 0; i < heap->slot_count; i++) {
        uint32_t place = heap->slots[i].hash & (count - 1);

        while (heap->slots[i].index != 0 && slots[place].index != 0) {
            place = (place + 1) & (count - 1);
        }
        if (heap->slots[i].index != 0) {
            slots[place] = heap->slots[i];
        }
    }
    heap->slots = slots;
    heap->slot_count = count;
    return true;
}

void builder_reserve_heap(md_builder *builder, builder_heap *heap, size_t size)
{
    uint32_t count = FIRST_SLOT_COUNT;

    size = MIN_OF(size, HEAP_SIZE_LIMIT);
    while (count <
           size / (heap == &builder->user_strings ? USUAL_LITERAL_SIZE : USUAL_ENTRY_SIZE)) {
        count *= 2;
    }
    buffer_reserve(&heap->bytes, size);
    if (count > heap->slot_count) {
        grow_slots(builder, heap, count);
    }
}

void builder_reserve_rows(md_builder *builder, table_id table, size_t count)
{
    builder_table *rows = &builder->tables[table];

    if (!VECTOR_RESERVE(builder->memory, &rows->cells,
                        MIN_OF(count, ROW_LIMIT) * (rows->column_count + 1U))) {
        builder->is_out_of_memory = true;
    }
}

/* Entries are short, so this reads their ends with overlapping loads and not byte by byte. Unlike
 * hash_bytes it may change, as no file holds its values. */
static uint32_t hash_entry(byte_span entry)
{
    if (entry.size == 0) {
        return 0;
    }
    const uint8_t *end = entry.bytes + entry.size;
    uint64_t hash = entry.size;

    if (entry.size >= sizeof(uint64_t)) {
        for (const uint8_t *next = entry.bytes; next + sizeof(uint64_t) < end;
             next += sizeof(uint64_t)) {
            hash = hash_mix(hash, load_u64(next));
        }
        return (uint32_t)hash_mix(hash, load_u64(end - sizeof(uint64_t)));
    }
    if (entry.size >= sizeof(uint32_t)) {
        return (uint32_t)hash_mix(hash, (uint64_t)load_u32(entry.bytes) << 32 |
                                            load_u32(end - sizeof(uint32_t)));
    }
    return (uint32_t)hash_mix(hash, (uint64_t)entry.bytes[0] << 24 |
                                        (uint64_t)entry.bytes[entry.size / 2] << 16 |
                                        (uint64_t)end[-1] << 8);
}

static byte_span stored_entry(const builder_heap *heap, entry_form form, uint32_t index)
{
    byte_span entry = {0};

    if (form == ENTRY_TERMINATED) {
        return span_of_text((const char *)heap->bytes.bytes + index);
    }
    heap_entry(buffer_span(&heap->bytes), index, &entry);
    entry.size -= form == ENTRY_LITERAL;
    return entry;
}

/* II.24.2.4: says whether a literal needs more than 8-bit handling. */
static bool has_special_character(byte_span utf16)
{
    for (size_t i = 0; i + 1 < utf16.size; i += 2) {
        const uint16_t unit = load_u16(utf16.bytes + i);

        if (unit >= 0x7F || (unit >= 0x1 && unit <= 0x8) || (unit >= 0xE && unit <= 0x1F) ||
            unit == '\'' || unit == '-') {
            return true;
        }
    }
    return false;
}

static void append_entry(buffer *bytes, entry_form form, byte_span entry)
{
    if (form != ENTRY_TERMINATED) {
        buffer_put_compressed(bytes, (uint32_t)entry.size + (form == ENTRY_LITERAL));
    }
    buffer_put(bytes, entry.bytes, entry.size);
    if (form != ENTRY_COUNTED) {
        buffer_put_u8(bytes, form == ENTRY_LITERAL && has_special_character(entry));
    }
}

static uint32_t intern(md_builder *builder, builder_heap *heap, entry_form form, byte_span entry)
{
    if (heap->bytes.size + entry.size >= HEAP_SIZE_LIMIT) {
        builder->overflowed = "heap of names or blobs";
        return 0;
    }
    if (heap->bytes.failed ||
        (heap->entry_count >= heap->slot_count / 4 * 3 &&
         !grow_slots(builder, heap, MAX_OF(heap->slot_count * 4, FIRST_SLOT_COUNT)))) {
        return 0;
    }

    const uint32_t hash = hash_entry(entry);
    uint32_t place = hash & (heap->slot_count - 1);
    for (; heap->slots[place].index != 0; place = (place + 1) & (heap->slot_count - 1)) {
        const heap_slot slot = heap->slots[place];

        if (slot.hash == hash && span_equal(stored_entry(heap, form, slot.index), entry)) {
            return slot.index;
        }
    }

    const uint32_t index = (uint32_t)heap->bytes.size;
    append_entry(&heap->bytes, form, entry);
    heap->slots[place] = (heap_slot){.hash = hash, .index = index};
    heap->entry_count++;
    return heap->bytes.failed ? 0 : index;
}

uint32_t builder_add_string(md_builder *builder, const char *text)
{
    return text[0] == '\0'
               ? 0
               : intern(builder, &builder->strings, ENTRY_TERMINATED, span_of_text(text));
}

uint32_t builder_add_blob(md_builder *builder, byte_span bytes)
{
    return bytes.size == 0 ? 0 : intern(builder, &builder->blobs, ENTRY_COUNTED, bytes);
}

uint32_t builder_add_guid(md_builder *builder, const uint8_t guid[GUID_SIZE])
{
    buffer_put(&builder->guids, guid, GUID_SIZE);
    return (uint32_t)(builder->guids.size / GUID_SIZE);
}

md_token builder_add_user_string(md_builder *builder, byte_span utf16)
{
    const uint32_t index = intern(builder, &builder->user_strings, ENTRY_LITERAL, utf16);

    if (index > ROW_LIMIT) {
        builder->overflowed = "heap of string literals (16 MiB)";
        return 0;
    }
    return make_token(TABLE_USER_STRING, index);
}

const char *builder_string(const md_builder *builder, uint32_t index)
{
    const buffer *heap = &builder->strings.bytes;

    return index < heap->size && !heap->failed ? (const char *)heap->bytes + index : "";
}

byte_span builder_blob(const md_builder *builder, uint32_t index)
{
    byte_span blob;

    heap_entry(buffer_span(&builder->blobs.bytes), index, &blob);
    return blob;
}

md_token builder_add_row(md_builder *builder, table_id table, md_token owner, const uint32_t *cells)
{
    builder_table *rows = &builder->tables[table];

    if (rows->row_count == ROW_LIMIT) {
        builder->overflowed = "number of rows";
        return 0;
    }
    if (!VECTOR_RESERVE(builder->memory, &rows->cells, rows->column_count + 1U)) {
        builder->is_out_of_memory = true;
        return 0;
    }
    const size_t count = rows->column_count;
    uint32_t *row = rows->cells.items + rows->cells.count;

    for (size_t i = 0; i < count; i++) {
        row[i] = cells[i];
    }
    row[count] = owner;
    rows->cells.count += count + 1;
    return make_token(table, ++rows->row_count);
}

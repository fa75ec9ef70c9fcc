/* Every body gets a fat header (ECMA-335 II.25.4.3). */
#include "crt/emit.h"

#include "base/cursor.h"
#include "il/body.h"
#include "metadata/rewrite.h"
#include "names/symbols.h"

enum {
    FAT_HEADER_WITH_ZEROED_LOCALS = 0x3013,
    CODE_SIZE_OFFSET = 4,
    HAS_MORE_SECTIONS = 0x8,
    FAT_CLAUSE_SECTION = 0x41, /* II.25.4.5 and II.25.4.6. */
    ONE_CLAUSE_SECTION_SIZE = 28,
    FAULT_CLAUSE_FLAG = 0x4,
};

il_writer emit_begin(linker *link, md_token method, uint32_t locals, uint32_t max_stack)
{
    il_writer writer = {
        .link = link,
        .method = method,
        .start = make_chunk(link, ".text", CHUNK_CODE, 4, (byte_span){0}, 0),
        .body = buffer_create(link->memory),
    };

    buffer_put_u16(&writer.body, FAT_HEADER_WITH_ZEROED_LOCALS);
    buffer_put_u16(&writer.body, (uint16_t)MIN_OF(max_stack, UINT16_MAX));
    buffer_put_u64(&writer.body, 0);
    if (locals != 0) {
        add_token_fix(link, writer.start->chunk, IL_LOCALS_TOKEN_OFFSET,
                      shared_row(link, TABLE_STAND_ALONE_SIG, CELLS(locals)));
    }
    return writer;
}

void emit(il_writer *writer, il_opcode opcode)
{
    if (opcode > UINT8_MAX) {
        buffer_put_u8(&writer->body, IL_TWO_BYTE_PREFIX);
    }
    buffer_put_u8(&writer->body, (uint8_t)opcode);
}

void emit_with(il_writer *writer, il_opcode opcode, uint32_t operand)
{
    const il_operand kind = (il_operand)il_opcodes[opcode].operand;

    emit(writer, opcode);
    if (il_operand_is_token(kind)) {
        add_token_fix(writer->link, writer->start->chunk, (uint32_t)writer->body.size, operand);
        buffer_put_u32(&writer->body, 0);
    } else if (kind == OPERAND_INDEX16) {
        buffer_put_u16(&writer->body, (uint16_t)operand);
    } else {
        buffer_put_u32(&writer->body, operand);
    }
}

void emit_core_call(il_writer *writer, const char *name_space, const char *type, const char *name,
                    const char *shape)
{
    linker *link = writer->link;
    const md_token parent = core_type(link, name_space, type);

    emit_with(writer, IL_CALL, core_member(link, parent, name, make_signature(link, shape)));
}

size_t emit_branch(il_writer *writer, il_opcode opcode)
{
    emit_with(writer, opcode, 0);
    return writer->body.size;
}

void emit_land(il_writer *writer, size_t branch)
{
    buffer_patch_u32(&writer->body, branch - sizeof(uint32_t),
                     (uint32_t)(writer->body.size - branch));
}

void emit_branch_back(il_writer *writer, il_opcode opcode, size_t place)
{
    emit_with(writer, opcode, (uint32_t)(place - (writer->body.size + 1 + sizeof(uint32_t))));
}

void emit_end(il_writer *writer)
{
    chunk *piece = writer->start->chunk;
    merged_row *info = row_info(writer->link, writer->method);

    emit(writer, IL_RET);
    buffer_patch_u32(&writer->body, CODE_SIZE_OFFSET,
                     (uint32_t)writer->body.size - IL_FAT_HEADER_SIZE);
    piece->data = link_bytes(writer->link, &writer->body);
    piece->size = (uint32_t)piece->data.size;
    piece->holds_members = true;
    writer->start->is_function = true;
    info->definition = writer->start;
    info->is_unresolved = false;
    builder_set(&writer->link->md, COL_METHOD_DEF_ImplFlags, writer->method, METHOD_IMPL_IL);
}

void emit_end_after_fault(il_writer *writer, size_t handler)
{
    buffer *body = &writer->body;
    chunk *piece = writer->start->chunk;
    const uint32_t protected_size = (uint32_t)handler - IL_FAT_HEADER_SIZE;
    const uint32_t handler_size = (uint32_t)(body->size - handler);

    emit_end(writer);
    body->bytes[0] |= HAS_MORE_SECTIONS;
    for (size_t size = body->size; size % 4 != 0; size++) {
        buffer_put_u8(body, 0);
    }
    buffer_put_u32(body, FAT_CLAUSE_SECTION | ONE_CLAUSE_SECTION_SIZE << 8);
    buffer_put_u32(body, FAULT_CLAUSE_FLAG);
    buffer_put_u32(body, 0);
    buffer_put_u32(body, protected_size);
    buffer_put_u32(body, protected_size);
    buffer_put_u32(body, handler_size);
    buffer_put_u32(body, 0); /* A fault handler has no class. */
    piece->data = link_bytes(writer->link, body);
    piece->size = (uint32_t)piece->data.size;
}

void emit_forwarder(linker *link, md_token method, md_token target)
{
    const uint32_t count = decode_signature(link, method).count;
    il_writer writer = emit_begin(link, method, 0, count + 1);

    for (uint32_t i = 0; i < count; i++) {
        emit_with(&writer, IL_LDARG, i);
    }
    emit_with(&writer, IL_CALL, target);
    emit_end(&writer);
}

uint32_t signature_with_convention(linker *link, uint32_t signature_blob, const char *convention)
{
    const md_token modifier = core_type(link, COMPILER_SERVICES, convention);
    const byte_span old = builder_blob(&link->md, signature_blob);
    cursor header = cursor_create(old, NULL);
    buffer blob = buffer_create(link->memory);
    uint32_t count = 0;

    if (cursor_skip(&header, 1, "") != CLR_OK || cursor_compressed(&header, "", &count) != CLR_OK) {
        return signature_blob;
    }
    buffer_put(&blob, old.bytes, header.offset);
    buffer_put_u8(&blob, ELEMENT_CMOD_OPT);
    signature_put_token(&blob, modifier);
    buffer_put(&blob, old.bytes + header.offset, cursor_remaining(&header));
    return builder_add_blob(&link->md, link_bytes(link, &blob));
}

uint32_t declared_convention(linker *link, const signature *method)
{
    static const struct {
        const char *name;
        uint32_t flags;
    } conventions[] = {
        {"CallConvCdecl", PINVOKE_CDECL},
        {"CallConvStdcall", PINVOKE_STDCALL},
        {"CallConvThiscall", PINVOKE_THISCALL},
        {"CallConvFastcall", PINVOKE_FASTCALL},
    };

    for (const sig_type *type = &method->result; type != sig_unmodified(type); type = type->inner) {
        const char *name =
            builder_string(&link->md, cell(link, COL_TYPE_REF_Name, type->token) |
                                          cell(link, COL_TYPE_DEF_Name, type->token));

        for (size_t i = 0; i < COUNT_OF(conventions); i++) {
            if (strcmp(name, conventions[i].name) == 0) {
                return conventions[i].flags;
            }
        }
    }
    return 0;
}

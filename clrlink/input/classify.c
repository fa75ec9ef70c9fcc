/* Decides whether a module or an assembly is SAFE or only PURE. It looks for what can never be
 * verified, and keeps the first finding as the reason; it does not verify. */
#include "input/input.h"
#include "metadata/attribute.h"
#include "metadata/describe.h"
#include "metadata/rewrite.h"

void input_note_unverifiable(arena *memory, link_input *input, md_token member, const char *deed)
{
    if (input->type != IMAGE_SAFE) {
        return;
    }

    const char *subject = member == 0 ? "it" : token_description(memory, input->md, member);
    const char *reason = arena_format(memory, "%s %s", subject, deed);
    input->type = IMAGE_PURE;
    input->type_reason = reason != NULL ? reason : deed;
}

static bool has_true_property(const attribute_arguments *permission, const char *name)
{
    for (uint32_t i = 0; i < permission->named_count; i++) {
        const attribute_named_value *property = &permission->named[i];

        if (span_equal(property->name, span_of_text(name)) &&
            property->value.type.kind == VALUE_NUMBER && property->value.bits != 0) {
            return true;
        }
    }
    return false;
}

bool permission_set_skips_verification(byte_span blob)
{
    static const char in_utf16[] = "S\0k\0i\0p\0V\0e\0r\0i\0f\0i\0c\0a\0t\0i\0o\0n";
    arena scratch = {0};
    permission_set set = {0};
    bool skips = false;

    if (!permission_set_is_binary(blob)) {
        return blob.size != 0 && memmem(blob.bytes, blob.size, in_utf16, sizeof in_utf16) != NULL;
    }
    if (permission_set_decode(&scratch, blob, NULL, &set, NULL) == CLR_OK) {
        for (uint32_t i = 0; i < set.count; i++) {
            skips = skips || has_true_property(&set.attributes[i], "SkipVerification");
        }
    }
    arena_destroy(&scratch);
    return skips;
}

/* Returns the method whose locals are a StandAloneSig, or the signature itself. */
static md_token signature_user(const link_input *input, md_token locals)
{
    for (uint32_t i = 0; i < input->symbol_count; i++) {
        const chunk *piece = input->symbols[i].chunk;

        if (piece->relocation_count != 0 && piece->relocations[0].token == locals) {
            return input->symbols[i].token;
        }
    }
    return locals;
}

static clr_status find_pointers(arena *memory, link_input *input, column_id column,
                                const char *deed, clr_error *error)
{
    const table_id table = (table_id)column_schemas[column].table;

    for (uint32_t row = 1; input->type == IMAGE_SAFE && row <= md_row_count(input->md, table);
         row++) {
        const md_token token = make_token(table, row);
        signature_rewriter walker = {0};

        TRY(signature_rewrite(&walker, (blob_format)column_schemas[column].target,
                              md_blob(input->md, column, row), error));
        if (walker.saw_pointer) {
            input_note_unverifiable(
                memory, input,
                table == TABLE_STAND_ALONE_SIG ? signature_user(input, token) : token, deed);
        }
    }
    return CLR_OK;
}

static void find_marks(arena *memory, link_input *input)
{
    const metadata *md = input->md;
    row_search requests = md_search(md, COL_DECL_SECURITY_Parent, make_token(TABLE_ASSEMBLY, 1));

    if (input_row_has(input, make_token(TABLE_MODULE, 1), ROLE_UNVERIFIABLE_CODE)) {
        input_note_unverifiable(memory, input, 0, "is marked as unverifiable code (-unsafe)");
    }
    for (md_token row = md_search_next(&requests); row != 0; row = md_search_next(&requests)) {
        if (md_value(md, COL_DECL_SECURITY_Action, row) == SECURITY_REQUEST_MINIMUM &&
            permission_set_skips_verification(md_blob(md, COL_DECL_SECURITY_PermissionSet, row))) {
            input_note_unverifiable(memory, input, 0, "requests SkipVerification");
        }
    }
}

clr_status input_classify_image(arena *memory, link_input *input, clr_error *error)
{
    static const struct {
        column_id column;
        const char *deed;
    } signatures[] = {
        {COL_METHOD_DEF_Signature, "has a pointer in its signature"},
        {COL_FIELD_Signature, "is a pointer"},
        {COL_STAND_ALONE_SIG_Signature, "has a pointer or a pinned variable among its locals"},
        {COL_MEMBER_REF_Signature, "is used, and has a pointer in its signature"},
        {COL_TYPE_SPEC_Signature, "is used, and is a pointer type"},
    };

    if (md_row_count(input->md, TABLE_IMPL_MAP) != 0) {
        input_note_unverifiable(memory, input,
                                md_reference(input->md, COL_IMPL_MAP_MemberForwarded, 1),
                                "is a P/Invoke");
    }
    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
        TRY(find_pointers(memory, input, signatures[i].column, signatures[i].deed, error));
    }
    find_marks(memory, input);
    return CLR_OK;
}

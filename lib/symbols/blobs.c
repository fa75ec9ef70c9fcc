/* The formats of constants, imports and the kinds of custom information that hold tokens. */
#include "symbols/blobs.h"

#include "metadata/rewrite.h"
#include "metadata/signature.h"

/* An import is its kind and then some of these, in this order. */
typedef struct {
    bool has_alias;
    bool has_assembly;
    bool has_namespace;
    bool has_type;
    uint8_t without_assembly; /* The kind that says the same of the module's own assembly, or 0. */
} import_form;

static const import_form import_forms[] = {
    [1] = {.has_namespace = true},
    [2] = {.has_assembly = true, .has_namespace = true, .without_assembly = 1},
    [3] = {.has_type = true},
    [4] = {.has_alias = true, .has_namespace = true}, /* Visual Basic's, for XML. */
    [5] = {.has_alias = true},
    [6] = {.has_alias = true, .has_assembly = true},
    [7] = {.has_alias = true, .has_namespace = true},
    [8] = {.has_alias = true, .has_assembly = true, .has_namespace = true, .without_assembly = 7},
    [9] = {.has_alias = true, .has_type = true},
};

static cursor start_blob(blob_copier *copier, column_id column, md_token row)
{
    const byte_span blob = md_blob(&copier->file->md, column, row);

    copier->output.size = 0;
    copier->lacks_row = false;
    copier->spent += blob.size;
    return cursor_create(blob, copier->error);
}

static clr_status copy_bytes(blob_copier *copier, cursor *input, size_t count)
{
    byte_span bytes = {0};

    TRY(cursor_span(input, count, "a blob of symbols", &bytes));
    buffer_put_span(&copier->output, bytes);
    return buffer_status(&copier->output, copier->error);
}

static md_token translate(blob_copier *copier, md_token token)
{
    const md_token result = copier->translator.translate(copier->translator.context, token);

    copier->lacks_row |= result == 0;
    return result;
}

static clr_status read_row(cursor *input, table_id table, md_token *out)
{
    uint32_t row = 0;

    TRY(cursor_compressed(input, "a row's number", &row));
    *out = make_token(table, MIN_OF(row, ROW_LIMIT));
    return CLR_OK;
}

static clr_status copy_row_number(blob_copier *copier, cursor *input, table_id table)
{
    md_token token = 0;

    TRY(read_row(input, table, &token));
    buffer_put_compressed(&copier->output, token_row(translate(copier, token)));
    return CLR_OK;
}

static clr_status copy_type(blob_copier *copier, cursor *input)
{
    uint32_t coded = 0;

    TRY(cursor_compressed(input, "a type's token", &coded));
    signature_put_token(&copier->output,
                        translate(copier, coded_decode(CODED_TYPE_DEF_OR_REF, coded)));
    return CLR_OK;
}

/* Constant = (modifier, type)..., (number's code, value, [enum type]
 *                                  | (CLASS | VALUETYPE), type, [value] | other code, [value]) */
clr_status copy_constant_blob(blob_copier *copier, md_token row)
{
    cursor input = start_blob(copier, COL_LOCAL_CONSTANT_Signature, row);
    uint8_t code = 0;
    bool is_modifier = true;

    while (is_modifier) {
        TRY(cursor_u8(&input, "a constant's type", &code));
        buffer_put_u8(&copier->output, code);
        is_modifier = code == ELEMENT_CMOD_OPT || code == ELEMENT_CMOD_REQD;
        if (is_modifier || code == ELEMENT_CLASS || code == ELEMENT_VALUETYPE) {
            TRY(copy_type(copier, &input));
        }
    }
    if (code >= ELEMENT_BOOLEAN && code <= ELEMENT_U8) {
        TRY(copy_bytes(copier, &input, element_number_size((element_type)code)));
        TRY(cursor_remaining(&input) == 0 ? CLR_OK : copy_type(copier, &input));
    }
    return copy_bytes(copier, &input, cursor_remaining(&input));
}

static clr_status read_text(blob_copier *copier, cursor *input, uint32_t *index)
{
    byte_span text = {0};

    TRY(cursor_compressed(input, "a name in an import", index));
    if (!heap_entry(copier->file->md.blobs, *index, &text)) {
        return clr_fail(copier->error, CLR_BAD_IMAGE,
                        "a name in an import is outside the #Blob heap");
    }
    copier->spent += text.size;
    *index = copier->heaps == NULL ? 0 : builder_add_blob(copier->heaps, text);
    return CLR_OK;
}

/* An assembly that is gone has been merged, so its namespaces are now the module's own. */
static clr_status copy_import(blob_copier *copier, cursor *input, uint32_t kind)
{
    const import_form *form = &import_forms[kind];
    uint32_t alias = 0;
    uint32_t name_space = 0;
    md_token assembly = 0;

    TRY(form->has_alias ? read_text(copier, input, &alias) : CLR_OK);
    if (form->has_assembly) {
        TRY(read_row(input, TABLE_ASSEMBLY_REF, &assembly));
        assembly = translate(copier, assembly);
        kind = assembly != 0 ? kind : form->without_assembly;
        copier->lacks_row = kind == 0;
    }
    TRY(form->has_namespace ? read_text(copier, input, &name_space) : CLR_OK);
    buffer_put_compressed(&copier->output, kind);
    if (form->has_alias) {
        buffer_put_compressed(&copier->output, alias);
    }
    if (assembly != 0) {
        buffer_put_compressed(&copier->output, token_row(assembly));
    }
    if (form->has_namespace) {
        buffer_put_compressed(&copier->output, name_space);
    }
    return form->has_type ? copy_type(copier, input) : CLR_OK;
}

clr_status copy_imports_blob(blob_copier *copier, md_token row)
{
    cursor input = start_blob(copier, COL_IMPORT_SCOPE_Imports, row);

    while (cursor_remaining(&input) != 0 && copier->spent <= copier->budget) {
        const size_t start = copier->output.size;
        uint32_t kind = 0;

        TRY(cursor_compressed(&input, "an import", &kind));
        if (kind == 0 || kind >= COUNT_OF(import_forms)) {
            return clr_fail(copier->error, CLR_BAD_IMAGE, "an import has the unknown kind %u",
                            kind);
        }
        TRY(copy_import(copier, &input, kind));
        if (copier->lacks_row) {
            copier->output.size = start; /* The others are still of use. */
            copier->lacks_row = false;
        }
    }
    return buffer_status(&copier->output, copier->error);
}

clr_status copy_custom_blob(blob_copier *copier, md_token row)
{
    const custom_kind kind = symbols_custom_kind(copier->file, row);
    cursor input = start_blob(copier, COL_CUSTOM_DEBUG_Value, row);

    if (kind == CUSTOM_AWAITS) {
        TRY(copy_bytes(copier, &input, sizeof(uint32_t)));
        while (cursor_remaining(&input) != 0) {
            TRY(copy_bytes(copier, &input, 2 * sizeof(uint32_t)));
            TRY(copy_row_number(copier, &input, TABLE_METHOD_DEF));
        }
    }
    while (kind == CUSTOM_TYPE_DOCUMENTS && cursor_remaining(&input) != 0) {
        TRY(copy_row_number(copier, &input, TABLE_DOCUMENT));
    }
    return copy_bytes(copier, &input, cursor_remaining(&input));
}

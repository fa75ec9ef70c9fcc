/* Checks a type's fields: none lets a by-ref reach the heap, and none lets raw bytes stand for a
 * reference, whether by overlapping another field or by lying in the image. */
#include <stdlib.h>

#include "types/layout.h"
#include "verify/verifier.h"

typedef struct {
    cli_field *field;
    uint64_t end;
} extent;

static clr_status find_guarded_field(verifier *checker, cli_type *type, const cli_type **out)
{
    for (uint32_t i = 0; *out == NULL && i < type_field_count(type); i++) {
        cli_field *field = NULL;

        TRY(type_field_at(type, i, &field, &checker->error));
        if (field_is_static(field)) {
            continue;
        }
        TRY(field_load_type(field, &checker->error));

        /* A struct that hides an address, as the runtime's handles do, trusts it. */
        const bool is_address =
            field->type->storage == ELEMENT_I || field->type->storage == ELEMENT_U;
        if (is_address && (field->flags & ACCESS_MASK) != ACCESS_PUBLIC) {
            *out = type;
        } else {
            TRY(find_guarded(checker, field->type, out));
        }
    }
    return CLR_OK;
}

clr_status find_guarded(verifier *checker, cli_type *type, const cli_type **out)
{
    if (type_is_reference(type) || type_is_parameter(type) || type->kind == ELEMENT_BYREF ||
        type_is_by_ref_like(checker, type)) {
        *out = type;
        return CLR_OK;
    }

    type_facts *known = &facts_in(checker, &type->facts)->type;
    if (type->storage != ELEMENT_VALUETYPE || known->is_plain) {
        return CLR_OK;
    }
    TRY(type_system_enter(checker->system, &checker->error));
    TRY(type_system_leave(checker->system, find_guarded_field(checker, type, out)));
    known->is_plain = *out == NULL;
    return CLR_OK;
}

static clr_status require_plain(verifier *checker, cli_field *field, const char *place,
                                const char *other)
{
    const cli_type *guarded = NULL;

    TRY(find_guarded(checker, field->type, &guarded));
    if (guarded != NULL) {
        return REFUSE(checker, OVERLAP,
                      "found %s in field %s, which %s%s, expected no reference or handle there",
                      type_description(guarded), field->name, place, other);
    }
    return CLR_OK;
}

static int compare_extents(const void *left, const void *right)
{
    const cli_field *a = ((const extent *)left)->field;
    const cli_field *b = ((const extent *)right)->field;

    if (a->offset != b->offset) {
        return a->offset < b->offset ? -1 : 1;
    }
    return a->token < b->token ? -1 : a->token > b->token;
}

static clr_status check_overlaps(verifier *checker, cli_type *type, arena *scratch)
{
    extent *extents = ARENA_ARRAY(scratch, extent, type_field_count(type));
    size_t count = 0;

    TRY(allocated(extents != NULL, &checker->error));
    TRY(type_load_layout(type, &checker->error));
    for (uint32_t i = 0; i < type_field_count(type); i++) {
        cli_field *field = NULL;
        type_layout room;

        TRY(type_field_at(type, i, &field, &checker->error));
        if (!field_is_static(field)) {
            TRY(field_load_type(field, &checker->error));
            TRY(type_value_layout(field->type, &room, &checker->error));
            extents[count++] = (extent){field, (uint64_t)field->offset + room.size};
        }
    }
    qsort(extents, count, sizeof *extents, compare_extents);

    /* A field that overlaps any other overlaps the one that reaches furthest, or is that one. */
    const extent *furthest = extents;
    for (size_t i = 1; i < count; i++) {
        cli_field *field = extents[i].field;

        if (field->offset < furthest->end) {
            TRY(require_plain(checker, field, "overlaps ", furthest->field->name));
            TRY(require_plain(checker, furthest->field, "overlaps ", field->name));
        }
        furthest = extents[i].end > furthest->end ? &extents[i] : furthest;
    }
    return CLR_OK;
}

/* Layout believes a signature that calls a type a class, so the signature must be right. */
static bool is_called_a_class(const cli_field *field)
{
    arena scratch = {0};
    signature decoded;
    bool is_class = false;

    if (signature_decode(&scratch, md_signature(field->parent->module->md, field->token), &decoded,
                         NULL) == CLR_OK) {
        const sig_type *type = sig_unmodified(&decoded.result);

        is_class =
            (type->element == ELEMENT_GENERICINST ? type->inner : type)->element == ELEMENT_CLASS;
    }
    arena_destroy(&scratch);
    return is_class;
}

static clr_status check_stack_only(verifier *checker, const cli_field *field)
{
    const cli_type *type = field->type;

    if (type->kind == ELEMENT_BYREF && type_is_by_ref_like(checker, type->element)) {
        return REFUSE(checker, BY_REF_LIKE,
                      "found %s as field %s, expected a by-ref to a type that is not by-ref-like",
                      type_description(type), field->name);
    }
    if ((type->kind == ELEMENT_BYREF || type_is_by_ref_like(checker, type)) &&
        (field_is_static(field) || !type_is_by_ref_like(checker, field->parent))) {
        return REFUSE(checker, BY_REF_LIKE,
                      "found %s as field %s, expected it only in an instance field of a ref struct",
                      type_description(type), field->name);
    }
    return CLR_OK;
}

static clr_status check_mapped(verifier *checker, cli_field *field)
{
    const module_file *file = field->parent->module->file;
    const md_token row = md_find(&file->md, COL_FIELD_RVA_Field, field->token);
    const uint32_t rva = md_value(&file->md, COL_FIELD_RVA_RVA, row);
    type_layout room;

    TRY(require_plain(checker, field, "lies in the image", ""));
    TRY(type_value_layout(field->type, &room, &checker->error));
    for (uint32_t i = 0; field_is_static(field) && i < file->image.section_count; i++) {
        const section_header section = pe_section(&file->image, i);

        if (rva >= section.virtual_address &&
            (uint64_t)rva + room.size <= (uint64_t)section.virtual_address + section.virtual_size) {
            return CLR_OK;
        }
    }
    return REFUSE(checker, OVERLAP,
                  "found field %s with %u bytes at 0x%x, expected static data within one section",
                  field->name, room.size, rva);
}

static clr_status check_field(verifier *checker, cli_field *field)
{
    const cli_type *parent = field->parent;

    if (!field_is_static(field) && (type_is_interface(parent) || type_is_delegate(parent) ||
                                    parent->token == GLOBAL_TYPE_TOKEN)) {
        return REFUSE(checker, DEFINITION, "found instance field %s, expected only static ones",
                      field->name);
    }
    TRY(field_load_type(field, &checker->error));
    if (!type_is_reference(field->type) && is_called_a_class(field)) {
        return REFUSE(checker, DEFINITION,
                      "found 'class' before %s in field %s, expected "
                      "'valuetype'",
                      type_description(field->type), field->name);
    }
    TRY(check_type_form(checker, field->type));
    TRY(check_stack_only(checker, field));
    return (field->flags & FIELD_ATTR_HAS_RVA) != 0 ? check_mapped(checker, field) : CLR_OK;
}

static clr_status check_finite(verifier *checker, cli_type *type);

static clr_status check_finite_fields(verifier *checker, cli_type *type)
{
    for (uint32_t i = 0; i < type_field_count(type); i++) {
        cli_field *field = NULL;

        TRY(type_field_at(type, i, &field, &checker->error));
        if (field_is_static(field)) {
            continue;
        }

        const clr_status status = field_load_type(field, &checker->error);
        if (status != CLR_UNRESOLVED) {
            TRY(status);
            TRY(field->type->is_open ? check_finite(checker, field->type) : CLR_OK);
        }
    }
    return CLR_OK;
}

/* A generic struct has no layout to show that it contains itself, or ever larger instances. */
static clr_status check_finite(verifier *checker, cli_type *type)
{
    if (type->storage != ELEMENT_VALUETYPE) {
        return CLR_OK;
    }

    type_facts *known = &facts_in(checker, &type->facts)->type;
    if (!known->is_finite) {
        TRY(type_system_enter(checker->system, &checker->error));
        TRY(type_system_leave(checker->system, check_finite_fields(checker, type)));
        known->is_finite = true;
    }
    return CLR_OK;
}

clr_status check_fields(verifier *checker, cli_type *type)
{
    const uint32_t count = type_field_count(type);

    for (uint32_t i = 0; i < count; i++) {
        cli_field *field = NULL;

        TRY(type_field_at(type, i, &field, &checker->error));
        TRY(unless_unresolved(checker, check_field(checker, field)));
    }
    if ((type->flags & TYPE_ATTR_LAYOUT_MASK) != TYPE_ATTR_EXPLICIT_LAYOUT) {
        return type->storage == ELEMENT_VALUETYPE && !type->is_open
                   ? type_load_layout(type, &checker->error)
                   : check_finite(checker, type);
    }
    if (type->is_open) {
        return REFUSE(checker, OVERLAP,
                      "found explicit layout, expected a type that is not generic");
    }

    arena scratch = {0};
    const clr_status status = check_overlaps(checker, type, &scratch);
    arena_destroy(&scratch);
    return status;
}

/* Copies the library's trees into the public ones, whose layouts do not change. */
#include <clrkit/metadata_decode.h>

#include <stdlib.h>

#include "il/body.h"
#include "metadata_api/handle.h"

/* What the caller gets is the start of this, and the arena holds the rest of the tree. */
typedef struct {
    union {
        clr_signature signature;
        clr_method_body body;
        clr_attribute attribute;
    };
    arena memory;
} tree;

typedef struct {
    const clr_metadata *md;
    clr_token token;
    clr_resolver *resolver;
} tree_source;

static void free_tree(void *root)
{
    if (root != NULL) {
        arena_destroy(&((tree *)root)->memory);
        free(root);
    }
}

/* Returns the tree that fill makes, or NULL; *status says why. */
static void *make_tree(clr_status (*fill)(tree *root, tree_source source, clr_error *error),
                       tree_source source, clr_status *status, clr_error *error)
{
    tree *root = calloc(1, sizeof *root);

    *status = root == NULL ? clr_no_memory(error) : fill(root, source, error);
    if (*status != CLR_OK) {
        free_tree(root);
        return NULL;
    }
    return root;
}

static clr_status blame_row(tree_source source, clr_status status, clr_error *error)
{
    if (status != CLR_OK) {
        error_prefix(error, "%s: row 0x%08x", source.md->file.path, source.token);
    }
    return status;
}

static bool copy_signature(arena *memory, const signature *from, clr_signature *to);
static bool copy_type(arena *memory, const sig_type *from, clr_signature_type *to);

/* Returns NULL if memory ran out. */
static clr_signature_type *copy_types(arena *memory, const sig_type *from, uint32_t count)
{
    clr_signature_type *copies = ARENA_ARRAY(memory, clr_signature_type, count);

    for (uint32_t i = 0; copies != NULL && i < count; i++) {
        if (!copy_type(memory, &from[i], &copies[i])) {
            return NULL;
        }
    }
    return copies;
}

static bool copy_type(arena *memory, const sig_type *from, clr_signature_type *to)
{
    clr_signature *method = NULL;

    to->element = (clr_element)from->element;
    if (from->inner != NULL && (to->inner = copy_types(memory, from->inner, 1)) == NULL) {
        return false;
    }
    switch (from->element) {
    case ELEMENT_CLASS:
    case ELEMENT_VALUETYPE:
    case ELEMENT_CMOD_REQD:
    case ELEMENT_CMOD_OPT:
        to->token = from->token;
        return true;
    case ELEMENT_VAR:
    case ELEMENT_MVAR:
        to->number = from->number;
        return true;
    case ELEMENT_ARRAY:
        to->number = from->shape->rank;
        to->size_count = from->shape->size_count;
        to->sizes = from->shape->sizes;
        to->lower_bound_count = from->shape->bound_count;
        to->lower_bounds = from->shape->lower_bounds;
        return true;
    case ELEMENT_GENERICINST:
        to->argument_count = from->argument_count;
        to->arguments = copy_types(memory, from->arguments, from->argument_count);
        return to->arguments != NULL;
    case ELEMENT_FNPTR:
        to->method = method = ARENA_NEW(memory, clr_signature);
        return method != NULL && copy_signature(memory, from->method, method);
    default:
        return true;
    }
}

static bool copy_signature(arena *memory, const signature *from, clr_signature *to)
{
    const bool has_type =
        from->convention != CONVENTION_LOCALS && from->convention != CONVENTION_INSTANTIATION;

    *to = (clr_signature){.header = from->convention | (from->has_this ? SIGNATURE_HAS_THIS : 0U) |
                                    (from->has_explicit_this ? SIGNATURE_EXPLICIT_THIS : 0U) |
                                    (from->generic_count != 0 ? SIGNATURE_GENERIC : 0U),
                          .generic_count = from->generic_count,
                          .count = from->count,
                          .fixed_count = from->fixed_count,
                          .items = copy_types(memory, from->items, from->count)};
    return to->items != NULL && (!has_type || copy_type(memory, &from->result, &to->type));
}

static clr_status fill_signature(tree *root, tree_source source, clr_error *error)
{
    const byte_span blob = md_signature(&source.md->file.md, source.token);
    signature decoded = {0};

    TRY(expect_token(source.md, source.token,
                     TABLE_BIT(FIELD) | TABLE_BIT(METHOD_DEF) | TABLE_BIT(MEMBER_REF) |
                         TABLE_BIT(PROPERTY) | TABLE_BIT(STAND_ALONE_SIG) | TABLE_BIT(TYPE_SPEC) |
                         TABLE_BIT(METHOD_SPEC),
                     "row with a signature", error));
    TRY(blame_row(source,
                  token_table(source.token) == TABLE_TYPE_SPEC
                      ? signature_decode_type(&root->memory, blob, &decoded.result, error)
                      : signature_decode(&root->memory, blob, &decoded, error),
                  error));
    return allocated(copy_signature(&root->memory, &decoded, &root->signature), error);
}

clr_status clr_signature_decode(const clr_metadata *md, clr_token token, clr_signature **out,
                                clr_error *error)
{
    clr_status status = CLR_OK;

    *out = make_tree(fill_signature, (tree_source){md, token, NULL}, &status, error);
    return status;
}

void clr_signature_free(clr_signature *decoded)
{
    free_tree(decoded);
}

uint32_t clr_signature_native_convention(const clr_metadata *md, const clr_signature *method)
{
    static const struct {
        calling_convention convention;
        char modifier[sizeof "CallConvThiscall"];
        uint32_t flag;
    } conventions[] = {
        {CONVENTION_C, "CallConvCdecl", PINVOKE_CDECL},
        {CONVENTION_STDCALL, "CallConvStdcall", PINVOKE_STDCALL},
        {CONVENTION_THISCALL, "CallConvThiscall", PINVOKE_THISCALL},
        {CONVENTION_FASTCALL, "CallConvFastcall", PINVOKE_FASTCALL},
    };

    for (size_t i = 0; i < COUNT_OF(conventions); i++) {
        bool is_named = (method->header & SIGNATURE_CONVENTION_MASK) == conventions[i].convention;

        for (const clr_signature_type *type = &method->type;
             type->element == CLR_ELEMENT_CMOD_OPT || type->element == CLR_ELEMENT_CMOD_REQD;
             type = type->inner) {
            is_named |=
                md_type_is(&md->file.md, type->token, COMPILER_SERVICES, conventions[i].modifier);
        }
        if (is_named) {
            return conventions[i].flag;
        }
    }
    return PINVOKE_WINAPI;
}

static clr_status fill_body(tree *root, tree_source source, clr_error *error)
{
    const module_file *file = &source.md->file;
    il_body body;

    TRY(expect_token(source.md, source.token, TABLE_BIT(METHOD_DEF), "MethodDef", error));
    if (file->is_object) {
        return clr_fail(error, CLR_UNSUPPORTED, "%s: an object's method bodies need linking",
                        file->path);
    }
    if (!il_method_has_body(&file->md, source.token)) {
        return clr_fail(error, CLR_NOT_FOUND, "%s: %s has no IL", file->path,
                        md_name(&file->md, source.token));
    }
    TRY(il_method_body(&root->memory, file, source.token, &body, error));

    clr_clause *clauses = ARENA_ARRAY(&root->memory, clr_clause, body.clause_count);
    TRY(allocated(clauses != NULL, error));
    for (uint32_t i = 0; i < body.clause_count; i++) {
        const il_clause *from = &body.clauses[i];

        clauses[i] =
            (clr_clause){.kind = (clr_clause_kind)from->kind,
                         .try_start = from->try_start,
                         .try_end = from->try_end,
                         .handler_start = from->handler_start,
                         .handler_end = from->handler_end,
                         .filter_start = from->kind == CLAUSE_FILTER ? from->filter_start : 0,
                         .catch_type = from->kind == CLAUSE_CATCH ? from->catch_type : 0};
    }
    root->body = (clr_method_body){.code = public_bytes(body.code),
                                   .locals = body.locals,
                                   .max_stack = body.max_stack,
                                   .init_locals = body.init_locals,
                                   .clause_count = body.clause_count,
                                   .clauses = clauses};
    return CLR_OK;
}

clr_status clr_method_body_decode(const clr_metadata *md, clr_token method, clr_method_body **out,
                                  clr_error *error)
{
    clr_status status = CLR_OK;

    *out = make_tree(fill_body, (tree_source){md, method, NULL}, &status, error);
    return status;
}

void clr_method_body_free(clr_method_body *body)
{
    free_tree(body);
}

static bool copy_value(arena *memory, const attribute_value *from, clr_attribute_value *to);

/* Returns NULL if memory ran out. */
static clr_attribute_value *copy_values(arena *memory, const attribute_value *from, uint32_t count)
{
    clr_attribute_value *copies = ARENA_ARRAY(memory, clr_attribute_value, count);

    for (uint32_t i = 0; copies != NULL && i < count; i++) {
        if (!copy_value(memory, &from[i], &copies[i])) {
            return NULL;
        }
    }
    return copies;
}

static bool copy_value(arena *memory, const attribute_value *from, clr_attribute_value *to)
{
    const attribute_value_kind kind = from->type.kind;

    *to = (clr_attribute_value){.element = kind == VALUE_STRING   ? CLR_ELEMENT_STRING
                                           : kind == VALUE_TYPE   ? CLR_ELEMENT_TYPE
                                           : kind == VALUE_OBJECT ? CLR_ELEMENT_BOXED
                                                                  : (clr_element)from->type.element,
                                .is_array = from->type.is_array,
                                .is_boxed = from->is_boxed,
                                .is_null = from->is_null};
    if (kind == VALUE_ENUM) {
        to->enum_token = from->type.enum_type.token;
        to->enum_name = public_bytes(from->type.enum_type.name);
    }
    if (from->is_null) {
        return true;
    }
    if (from->type.is_array) {
        to->count = from->count;
        to->items = copy_values(memory, from->items, from->count);
        return to->items != NULL;
    }
    if (kind == VALUE_STRING || kind == VALUE_TYPE) {
        to->text = public_bytes(from->text);
    } else {
        to->bits = from->bits;
    }
    return true;
}

static clr_status resolve_enum(void *context, attribute_enum type, element_type *out,
                               clr_error *error)
{
    const tree_source *source = context;

    return resolver_find_enum(source->resolver, source->md, type, out, error);
}

static clr_status fill_attribute(tree *root, tree_source source, clr_error *error)
{
    const enum_resolver enums = {resolve_enum, &source};
    attribute_arguments decoded;

    TRY(expect_token(source.md, source.token, TABLE_BIT(CUSTOM_ATTRIBUTE), "CustomAttribute",
                     error));

    /* Each wrong guess at an enum's width leaves a message, which the caller must not see. */
    clr_error trial;
    const clr_status status =
        attribute_decode(&root->memory, &source.md->file.md, source.token,
                         source.resolver != NULL ? &enums : NULL, &decoded, &trial);
    if (status != CLR_OK) {
        return blame_row(source, clr_fail(error, status, "%s", trial.message), error);
    }

    clr_attribute_value *named =
        ARENA_ARRAY(&root->memory, clr_attribute_value, decoded.named_count);
    root->attribute =
        (clr_attribute){.fixed_count = decoded.fixed_count,
                        .named_count = decoded.named_count,
                        .fixed = copy_values(&root->memory, decoded.fixed, decoded.fixed_count),
                        .named = named};
    TRY(allocated(named != NULL && root->attribute.fixed != NULL, error));
    for (uint32_t i = 0; i < decoded.named_count; i++) {
        TRY(allocated(copy_value(&root->memory, &decoded.named[i].value, &named[i]), error));
        named[i].name = public_bytes(decoded.named[i].name);
        named[i].is_property = decoded.named[i].is_property;
    }
    return CLR_OK;
}

clr_status clr_attribute_decode(const clr_metadata *md, clr_token attribute, clr_resolver *resolver,
                                clr_attribute **out, clr_error *error)
{
    clr_status status = CLR_OK;

    *out = make_tree(fill_attribute, (tree_source){md, attribute, resolver}, &status, error);
    return status;
}

void clr_attribute_free(clr_attribute *decoded)
{
    free_tree(decoded);
}

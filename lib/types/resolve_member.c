/* Resolves field and method tokens, finding the target of a MemberRef by name and signature. */
#include "metadata/describe.h"
#include "types/hierarchy.h"
#include "types/match.h"
#include "types/member.h"
#include "types/name_index.h"
#include "types/resolve.h"

bool token_is_field(const metadata *md, md_token token)
{
    const byte_span blob = md_signature(md, token);

    return token_table(token) == TABLE_FIELD ||
           (token_table(token) == TABLE_MEMBER_REF && blob.size != 0 &&
            (blob.bytes[0] & SIGNATURE_CONVENTION_MASK) == CONVENTION_FIELD);
}

static clr_status fail_bad_token(const cli_module *module, md_token token, const char *noun,
                                 clr_error *error)
{
    return clr_fail(error, CLR_BAD_IMAGE, "%s: token 0x%08x names no %s", module->file->path, token,
                    noun);
}

static clr_status fail_missing(cli_module *module, md_token token, missing_kind kind,
                               clr_error *error)
{
    module->system->missing = kind;
    return clr_fail(error, CLR_UNRESOLVED, "%s: %s %s cannot be found", module->file->path,
                    kind == MISSING_FIELD ? "field" : "method",
                    token_description(&module->system->memory, module->md, token));
}

/* Gives the type that defines a Field or MethodDef, and the member's index within it. */
static clr_status locate(cli_module *module, column_id list, md_token token, cli_type **type,
                         uint32_t *index, clr_error *error)
{
    const md_token parent = md_list_owner(module->md, list, token);
    const row_list members = md_list(module->md, list, parent);

    *index = md_list_index(module->md, members, token);
    if (*index >= members.count) {
        return fail_bad_token(module, token, "member of a type", error);
    }
    return type_define(module, parent, type, error);
}

static clr_status resolve_parent(cli_module *module, md_token member,
                                 const generic_context *context, cli_type **out, clr_error *error)
{
    const md_token parent = md_parent(module->md, member);
    cli_module *home = NULL;

    if (token_table(parent) == TABLE_MODULE_REF) {
        TRY(type_system_find_module(module, md_name(module->md, parent), &home, error));
        return type_define(home, GLOBAL_TYPE_TOKEN, out, error);
    }
    TRY(resolve_type(module, parent, context, out, error));
    return type_load_base(*out, error);
}

/* Says whether the member that reference names could be candidate, a member of holder. Within the
 * type that the reference names, !n means the same on both sides; a base type's are substituted. */
static bool is_target(cli_module *module, md_token reference, const cli_type *named,
                      const cli_type *holder, md_token candidate, match_rule rule)
{
    const bool is_inherited = holder != named;
    const signature_source wanted = {module, md_signature(module->md, reference),
                                     is_inherited ? named->arguments : (type_list){0}};
    const signature_source offered = {holder->module, md_signature(holder->module->md, candidate),
                                      is_inherited ? holder->arguments : (type_list){0}};

    return signatures_match(&wanted, &offered, rule);
}

/* The compiler that builds the core library cannot write every modifier that .NET's has. */
static match_rule loosest_rule(const cli_type *holder)
{
    return holder->module == holder->system->core && holder->system->core_is_framework
               ? MATCH_IGNORING_MODIFIERS
               : MATCH_EXACTLY;
}

static clr_status find_field(cli_module *module, md_token token, cli_type *named, cli_field **out,
                             clr_error *error)
{
    const char *name = md_name(module->md, token);

    for (cli_type *holder = named; holder != NULL; holder = holder->base) {
        for (uint32_t i = type_next_named(holder, NAMES_OF_FIELDS, name, 0); i != UINT32_MAX;
             i = type_next_named(holder, NAMES_OF_FIELDS, name, i + 1)) {
            TRY(type_field_at(holder, i, out, error));
            if (is_target(module, token, named, holder, (*out)->token, loosest_rule(holder))) {
                return CLR_OK;
            }
        }
    }
    return fail_missing(module, token, MISSING_FIELD, error);
}

/* Remembers what a MemberRef means, unless that depends on the generic context. */
static void remember(cli_module *module, md_token token, void *member)
{
    if (token_table(md_parent(module->md, token)) != TABLE_TYPE_SPEC) {
        module->member_refs[token_row(token)] = member;
    }
}

clr_status resolve_field(cli_module *module, md_token token, const generic_context *context,
                         cli_field **out, clr_error *error)
{
    cli_type *type = NULL;
    uint32_t index = 0;

    if (!md_has_row(module->md, token) || !token_is_field(module->md, token)) {
        return fail_bad_token(module, token, "field", error);
    }
    if (token_table(token) == TABLE_FIELD) {
        TRY(locate(module, COL_TYPE_DEF_FieldList, token, &type, &index, error));
        return type_field_at(type, index, out, error);
    }
    *out = module->member_refs[token_row(token)];
    if (*out == NULL) {
        TRY(resolve_parent(module, token, context, &type, error));
        TRY(find_field(module, token, type, out, error));
        remember(module, token, *out);
    }
    return CLR_OK;
}

/* Returns the index in holder of the method that token names, or the method count. */
static uint32_t find_declared_method(cli_module *module, md_token token, const cli_type *named,
                                     const cli_type *holder, match_rule rule)
{
    const char *name = md_name(module->md, token);
    const uint32_t count = type_method_count(holder);
    uint32_t i = type_next_method_named(holder, name, 0);

    for (; i < count; i = type_next_method_named(holder, name, i + 1)) {
        const metadata *md = holder->module->md;
        const md_token candidate =
            md_list_at(md, md_list(md, COL_TYPE_DEF_MethodList, holder->token), i);

        if (is_target(module, token, named, holder, candidate, rule)) {
            break;
        }
    }
    return i;
}

static array_method array_method_named(const char *name)
{
    return strcmp(name, ".ctor") == 0     ? ARRAY_METHOD_CONSTRUCTOR
           : strcmp(name, "Get") == 0     ? ARRAY_METHOD_GET
           : strcmp(name, "Set") == 0     ? ARRAY_METHOD_SET
           : strcmp(name, "Address") == 0 ? ARRAY_METHOD_ADDRESS
                                          : ARRAY_METHOD_NONE;
}

static clr_status find_method(cli_module *module, md_token token, cli_type *named, cli_method **out,
                              clr_error *error)
{
    const char *name = md_name(module->md, token);
    const byte_span blob = md_signature(module->md, token);

    if (type_is_array(named) && array_method_named(name) != ARRAY_METHOD_NONE && blob.size > 1) {
        /* No array method takes enough parameters for its count to need a second byte. */
        return type_array_method(named, array_method_named(name), blob.bytes[1], out, error);
    }
    for (cli_type *holder = named; holder != NULL; holder = holder->base) {
        for (match_rule rule = MATCH_EXACTLY; rule <= loosest_rule(holder); rule++) {
            const uint32_t index = find_declared_method(module, token, named, holder, rule);

            if (index < type_method_count(holder)) {
                return type_method_at(holder, index, out, error);
            }
        }
        if (strcmp(name, ".ctor") == 0) {
            break; /* Constructors are not inherited. */
        }
    }
    return fail_missing(module, token, MISSING_METHOD, error);
}

static clr_status resolve_method_ref(cli_module *module, md_token token,
                                     const generic_context *context, cli_method **out,
                                     clr_error *error)
{
    const md_token parent = md_parent(module->md, token);
    cli_type *type = NULL;

    if (token_is_field(module->md, token)) {
        return fail_bad_token(module, token, "method", error);
    }
    if (token_table(parent) == TABLE_METHOD_DEF) {
        return resolve_method(module, parent, context, out, error);
    }
    *out = module->member_refs[token_row(token)];
    if (*out == NULL) {
        TRY(resolve_parent(module, token, context, &type, error));
        TRY(find_method(module, token, type, out, error));
        remember(module, token, *out);
    }
    return CLR_OK;
}

static clr_status resolve_method_spec(arena *scratch, cli_module *module, md_token token,
                                      const generic_context *context, cli_method **out,
                                      clr_error *error)
{
    cli_method *generic = NULL;
    cli_signature instantiation;

    TRY(resolve_method(module, md_reference(module->md, COL_METHOD_SPEC_Method, token), context,
                       &generic, error));
    TRY(resolve_signature(scratch, module, md_signature(module->md, token), context, &instantiation,
                          error));
    if (instantiation.convention != CONVENTION_INSTANTIATION) {
        return fail_bad_token(module, token, "method instantiation", error);
    }
    return module_blame(module->file,
                        method_instantiate(generic, instantiation.parameters, out, error), error);
}

clr_status resolve_method(cli_module *module, md_token token, const generic_context *context,
                          cli_method **out, clr_error *error)
{
    cli_type *type = NULL;
    uint32_t index = 0;
    arena scratch = {0};
    clr_status status = CLR_OK;

    switch (md_has_row(module->md, token) ? token_table(token) : TABLE_NONE) {
    case TABLE_METHOD_DEF:
        TRY(locate(module, COL_TYPE_DEF_MethodList, token, &type, &index, error));
        return type_method_at(type, index, out, error);
    case TABLE_MEMBER_REF:
        return resolve_method_ref(module, token, context, out, error);
    case TABLE_METHOD_SPEC:
        status = resolve_method_spec(&scratch, module, token, context, out, error);
        arena_destroy(&scratch);
        return status;
    default:
        return fail_bad_token(module, token, "method", error);
    }
}

/* Resolves an instruction's token, and checks that what it names is well formed and closed: every
 * generic parameter in it is the method's or its type's own. */
#include "verify/code/simulation.h"
#include "verify/unchecked.h"

clr_status admit_type(simulation *run, cli_type *type)
{
    TRY(check_type_form(run->checker, type));
    return check_definitions_within(run->checker, type);
}

static clr_status refuse_generic(simulation *run, const char *name)
{
    return FAULT(run, OPERAND, "found %s without type arguments, expected an instance of it", name);
}

/* Only a TypeSpec can give a generic type its arguments. */
static clr_status require_instance(simulation *run, md_token token, const cli_type *type)
{
    return type->arguments.count == 0 || token_table(token) == TABLE_TYPE_SPEC
               ? CLR_OK
               : refuse_generic(run, type_description(type));
}

static clr_status require_instance_member(simulation *run, md_token member, const cli_type *parent)
{
    const metadata *md = run->module->md;

    if (parent->arguments.count == 0 || (token_table(member) == TABLE_MEMBER_REF &&
                                         token_table(md_parent(md, member)) == TABLE_TYPE_SPEC)) {
        return CLR_OK;
    }

    /* A class that is not generic may inherit the member from an instance. */
    const md_token token = md_parent(md, member);
    cli_type *named = NULL;
    if (token_table(member) != TABLE_MEMBER_REF || token_table(token) == TABLE_METHOD_DEF) {
        return refuse_generic(run, type_description(parent));
    }
    TRY(resolve_type(run->module, token, NULL, &named, run->error));
    return require_instance(run, token, named);
}

clr_status type_operand(simulation *run, md_token token, cli_type **out)
{
    TRY(resolve_type(run->module, token, &run->context, out, run->error));
    if ((*out)->kind == ELEMENT_BYREF || (*out)->kind == ELEMENT_VOID) {
        return FAULT(run, OPERAND, "%s found the type %s, expected a class or a value type",
                     opcode_name(run), type_description(*out));
    }
    TRY(require_instance(run, token, *out));
    TRY(admit_type(run, *out));
    return check_type_access(run->checker, run->owner, *out);
}

static clr_status admit_field(simulation *run, cli_field **out)
{
    const md_token token = run->instruction.token;

    TRY(resolve_field(run->module, token, &run->context, out, run->error));
    TRY(require_instance_member(run, token, (*out)->parent));
    TRY(admit_type(run, (*out)->parent));
    TRY(field_load_type(*out, run->error));
    if (((*out)->flags & FIELD_ATTR_LITERAL) != 0) {
        return FAULT(run, OPERAND, "found the constant %s, expected a field with storage",
                     (*out)->name);
    }
    return CLR_OK;
}

static clr_status admit_method(simulation *run, cli_method **out)
{
    md_token token = run->instruction.token;

    TRY(resolve_method(run->module, token, &run->context, out, run->error));

    cli_method *method = *out;
    if (token_table(token) == TABLE_METHOD_SPEC) {
        token = md_reference(run->module->md, COL_METHOD_SPEC_Method, token);
    } else if (method->arguments.count != 0) {
        return refuse_generic(run, method_description(method));
    }
    TRY(require_instance_member(run, token, method->parent));
    TRY(check_method_form(run->checker, method));
    TRY(check_definitions_within(run->checker, method->parent));
    TRY(method_load_signature(method, run->error));
    if (method->signature->convention != CONVENTION_DEFAULT &&
        method->signature->convention != CONVENTION_VARARG) {
        return FAULT(run, CALL, "found %s with an unmanaged convention, expected a managed one",
                     method_description(method));
    }
    if (method->name[0] == '.' && strcmp(method->name, ".cctor") == 0) {
        return FAULT(run, CALL, "found %s, expected only the runtime to call an initialiser",
                     method_description(method));
    }
    return CLR_OK;
}

/* Returns where the member that the instruction names is remembered, or NULL. On demand, nothing
 * is: a member's type has to be checked again after another module is loaded. */
static void **memo_for(simulation *run, bool is_field)
{
    const metadata *md = run->module->md;
    const md_token token = run->instruction.token;
    const table_id table = token_table(token);
    arena *memory = &run->checker->system->memory;

    if (run->checker->options.is_on_demand || !md_has_row(md, token) ||
        (table == TABLE_MEMBER_REF ? token_is_field(md, token) : table == TABLE_FIELD) !=
            is_field) {
        return NULL;
    }

    module_facts *known = &facts_in(run->checker, &run->module->facts)->module;
    if (known->operands == NULL) {
        known->operands = ARENA_ARRAY(memory, void **, TABLE_COUNT);
    }
    if (known->operands != NULL && known->operands[table] == NULL) {
        known->operands[table] = ARENA_ARRAY(memory, void *, md_row_count(md, table) + 1);
    }
    return known->operands != NULL && known->operands[table] != NULL
               ? &known->operands[table][token_row(token)]
               : NULL;
}

clr_status field_operand(simulation *run, cli_field **out)
{
    void **memo = memo_for(run, true);

    if (memo != NULL && *memo != NULL) {
        *out = *memo;
        return CLR_OK;
    }
    TRY(admit_field(run, out));
    if (memo != NULL && !(*out)->parent->is_open) {
        *memo = *out;
    }
    return CLR_OK;
}

clr_status method_operand(simulation *run, cli_method **out)
{
    void **memo = memo_for(run, false);

    if (memo != NULL && *memo != NULL) {
        *out = *memo;
        return CLR_OK;
    }
    TRY(admit_method(run, out));

    bool is_open = (*out)->parent->is_open;
    for (uint32_t i = 0; i < (*out)->arguments.count; i++) {
        is_open |= (*out)->arguments.items[i]->is_open;
    }
    if (memo != NULL && !is_open) {
        *memo = *out;
    }
    return CLR_OK;
}

clr_status check_untracked_use(simulation *run, cli_method *method)
{
    if (inline_array_helper_of(method) != NULL ||
        (method_is_unchecked(method) && method->parent->module != run->module)) {
        return FAULT(run, UNCHECKED,
                     "found %s, which trusts its caller, expected a method that is type-safe",
                     method_description(method));
    }
    return check_permission(run->checker, run->owner, method);
}

/* A handle may name a generic definition, so there is less to check than for a use. */
static clr_status check_handle(simulation *run, md_token token, const char **handle)
{
    const table_id table = token_table(token);
    cli_type *type = NULL;
    cli_field *field = NULL;
    cli_method *method = NULL;

    if (table == TABLE_TYPE_DEF || table == TABLE_TYPE_REF || table == TABLE_TYPE_SPEC) {
        *handle = "RuntimeTypeHandle";
        TRY(resolve_type(run->module, token, &run->context, &type, run->error));
        TRY(admit_type(run, type));
        return check_type_access(run->checker, run->owner, type);
    }
    if (token_is_field(run->module->md, token)) {
        *handle = "RuntimeFieldHandle";
        TRY(resolve_field(run->module, token, &run->context, &field, run->error));
        TRY(admit_type(run, field->parent));
        return check_field_access(run->checker, run->owner, field, NULL);
    }
    *handle = "RuntimeMethodHandle";
    TRY(resolve_method(run->module, token, &run->context, &method, run->error));
    TRY(check_method_form(run->checker, method));
    TRY(check_method_access(run->checker, run->owner, method, NULL));
    return check_untracked_use(run, method);
}

clr_status load_token(simulation *run)
{
    const char *name = NULL;
    cli_type *handle = NULL;

    TRY(check_handle(run, run->instruction.token, &name));
    TRY(type_find_core(run->checker->system, "System", name, &handle, run->error));
    return push_type(run, handle);
}

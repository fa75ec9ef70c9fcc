/* Reads a method's contract from its signature and its attributes. */
#include "verify/contract.h"

#include "verify/unchecked.h"

static const char code_analysis[] = "System.Diagnostics.CodeAnalysis";

bool type_is_framework(const cli_type *type, const char *name_space, const char *name)
{
    const cli_module *module = type->module;

    if (token_table(type->token) != TABLE_TYPE_DEF) {
        return false;
    }

    const md_token token =
        type->name_space[0] == '\0' ? md_enclosing_type(module->md, type->token) : type->token;
    return md_type_is(module->md, token, name_space, name) &&
           (module == type->system->core || assembly_name_is_framework(module->name));
}

/* Looks for what Span(ref T) and CreateSpan have in common: a first parameter that is a by-ref to a
 * type parameter. */
static bool names_capturing_method(const metadata *md)
{
    for (uint32_t row = 1; row <= md_row_count(md, TABLE_MEMBER_REF); row++) {
        const char *name = md_string(md, COL_MEMBER_REF_Name, row);
        const byte_span blob = md_blob(md, COL_MEMBER_REF_Signature, row);
        const uint8_t by_ref_to_parameter[] = {ELEMENT_BYREF, ELEMENT_VAR};

        if (strcmp(name, "CreateSpan") == 0 || strcmp(name, "CreateReadOnlySpan") == 0 ||
            (strcmp(name, ".ctor") == 0 && blob.size != 0 &&
             memmem(blob.bytes, blob.size, by_ref_to_parameter, sizeof by_ref_to_parameter))) {
            return true;
        }
    }
    return false;
}

static bool has_ref_field(const metadata *md)
{
    for (uint32_t row = 1; row <= md_row_count(md, TABLE_FIELD); row++) {
        const byte_span blob = md_blob(md, COL_FIELD_Signature, row);

        if (blob.size > 1 && blob.bytes[1] == ELEMENT_BYREF) {
            return true;
        }
    }
    return false;
}

const module_facts *module_facts_of(verifier *checker, const cli_module *module)
{
    module_facts *known = &facts_in(checker, &module->facts)->module;

    if (!known->is_known) {
        known->is_known = true;
        known->has_modern_references =
            has_mark(module, make_token(TABLE_MODULE, 1), "RefSafetyRulesAttribute");

        /* Before C# 11 a span could not be made from a by-ref, and callers counted on that. */
        known->captures_references =
            known->has_modern_references || module == checker->system->core ||
            assembly_name_is_framework(module->name) || names_capturing_method(module->md) ||
            has_ref_field(module->md);
    }
    return known;
}

/* Says whether the result's required modifiers include the type of that name. */
static bool result_requires(const cli_method *method, const char *name_space, const char *name)
{
    const metadata *md = method->parent->module->md;
    arena scratch = {0};
    signature decoded;
    bool requires = false;

    if (signature_decode(&scratch, md_signature(md, method->token), &decoded, NULL) == CLR_OK) {
        for (const sig_type *type = &decoded.result; type != sig_unmodified(&decoded.result);
             type = type->inner) {
            requires |=
                type->element == ELEMENT_CMOD_REQD && md_type_is(md, type->token, name_space, name);
        }
    }
    arena_destroy(&scratch);
    return requires;
}

static bool is_unscoped(const metadata *md, md_token token)
{
    return token != 0 && md_find_attribute(md, token, code_analysis, "UnscopedRefAttribute") != 0;
}

/* The attribute may stand on the property of which method is an accessor. */
static bool has_unscoped_this(const cli_method *method)
{
    const metadata *md = method->parent->module->md;
    const row_list properties = (method->flags & METHOD_ATTR_SPECIAL_NAME) != 0
                                    ? md_properties(md, method->parent->token)
                                    : (row_list){0};

    for (uint32_t i = 0; i < properties.count; i++) {
        const md_token property = md_list_at(md, properties, i);

        if (is_unscoped(md, property)) {
            row_search search = md_search(md, COL_METHOD_SEMANTICS_Association, property);

            for (md_token row = md_search_next(&search); row != 0; row = md_search_next(&search)) {
                if (md_reference(md, COL_METHOD_SEMANTICS_Method, row) == method->token) {
                    return true;
                }
            }
        }
    }
    return is_unscoped(md, method->token);
}

static bool is_span(const cli_type *type)
{
    return type->name_space[0] != '\0' && (type_is_framework(type, "System", "Span`1") ||
                                           type_is_framework(type, "System", "ReadOnlySpan`1"));
}

static contract_term this_term(verifier *checker, const cli_method *method, const contract *whole)
{
    const cli_type *type = method->parent;
    contract_term term = {.address = LIFE_FRAME};

    if (method_is_static(method) || (!type->is_value && !type_is_interface(type))) {
        return term;
    }
    if (!whole->initialises && whole->returns_references && has_unscoped_this(method)) {
        term.address = LIFE_RETURN;
    }
    term.is_by_ref = type->is_value;
    term.has_content = type_is_by_ref_like(checker, type);
    term.content = method_is_constructor(method) ? LIFE_RETURN : LIFE_CALLER;
    term.is_read_only =
        type->is_value && !whole->initialises &&
        (is_span(type) || has_mark(type->module, type->token, "IsReadOnlyAttribute") ||
         has_mark(type->module, method->token, "IsReadOnlyAttribute"));
    return term;
}

/* mcs cannot mark a by-ref as read-only, so these members of the framework are known by name. */
static bool only_reads(const cli_method *method, uint32_t index)
{
    const cli_type *type = method->parent;

    return index == 0 && type->module == type->system->core && type->system->core_is_framework &&
           ((method_is_constructor(method) && method->signature->parameters.count == 1 &&
             type_is_core(type, "System", "ReadOnlySpan`1")) ||
            (strcmp(method->name, "Read") == 0 &&
             strcmp(type->name_space, "System.Threading") == 0) ||
            strcmp(method->name, "CreateReadOnlySpan") == 0 ||
            strcmp(method->name, "GetValueRefOrDefaultRef") == 0);
}

static bool returns_read_only(const cli_method *method)
{
    const cli_type *type = method->parent;
    const cli_module *module = type->module;

    return result_requires(method, "System.Runtime.InteropServices", "InAttribute") ||
           has_mark(module, md_parameter(module->md, method->token, 0), "IsReadOnlyAttribute") ||
           type_is_framework(type, "System", "ReadOnlySpan`1") ||
           (type_is_framework(type, "System", "String") &&
            (method->flags & ACCESS_MASK) == ACCESS_PUBLIC) ||
           type_is_framework(type, "System", "Nullable");
}

static contract_term parameter_term(verifier *checker, const cli_method *method, uint32_t index)
{
    const cli_type *type = method->signature->parameters.items[index];
    const cli_module *module = method->parent->module;
    contract_term term = {.is_by_ref = type->kind == ELEMENT_BYREF, .address = LIFE_FRAME};

    term.has_content = type_is_by_ref_like(checker, term.is_by_ref ? type->element : type);
    if (!term.is_by_ref && !term.has_content) {
        return term;
    }

    const md_token row = md_parameter(module->md, method->token, index + 1);
    const bool is_scoped = has_mark(module, row, "ScopedRefAttribute");
    if (!term.is_by_ref) {
        term.content = is_scoped ? LIFE_FRAME : LIFE_CALLER;
        return term;
    }

    const uint32_t direction =
        md_value(module->md, COL_PARAM_Flags, row) & (PARAM_ATTR_IN | PARAM_ATTR_OUT);
    const bool is_out = direction == PARAM_ATTR_OUT;
    if (is_unscoped(module->md, row)) {
        term.address = is_out ? LIFE_RETURN : LIFE_CALLER;
    } else if (!is_out && !is_scoped &&
               (method->signature->result->kind == ELEMENT_BYREF ||
                method->signature->result->kind == ELEMENT_TYPEDBYREF ||
                module_facts_of(checker, module)->captures_references)) {
        term.address = LIFE_RETURN;
    }
    term.content = is_out ? LIFE_RETURN : LIFE_CALLER;
    term.is_read_only = has_mark(module, row, "IsReadOnlyAttribute") ||
                        has_mark(module, row, "RequiresLocationAttribute") ||
                        only_reads(method, index);
    return term;
}

static void note_outlet(contract *whole, contract_term term)
{
    if (term.is_by_ref && term.has_content && !term.is_read_only) {
        whole->stores_references = true;
        whole->returns_references |= term.content == LIFE_RETURN;
    }
}

static void read_terms(verifier *checker, cli_method *method, contract *whole, contract_term *terms)
{
    const cli_type *result = method->signature->result;

    whole->returns_read_only = result->kind == ELEMENT_BYREF && returns_read_only(method);
    for (uint32_t i = 1; i < whole->count; i++) {
        terms[i] = parameter_term(checker, method, i - 1);
        note_outlet(whole, terms[i]);
    }
    terms[0] = this_term(checker, method, whole);
    note_outlet(whole, terms[0]);

    /* These return their first parameter, whatever their attributes say. */
    const inline_array_helper *helper = inline_array_helper_of(method);
    if (helper != NULL) {
        terms[1].is_read_only = helper->is_read_only;
        whole->returns_read_only = helper->is_read_only;
    }
    if (helper != NULL || method_is_create_span(method)) {
        terms[1].address = LIFE_RETURN;
    }
}

static bool holds_references(verifier *checker, const cli_type *type)
{
    return type->kind == ELEMENT_BYREF || type_is_by_ref_like(checker, type);
}

static clr_status make_contract(verifier *checker, cli_method *method, const contract **out)
{
    static const contract_term plain_this = {.address = LIFE_FRAME};
    static const contract plain[] = {{.count = 1, .terms = &plain_this},
                                     {.count = 1, .terms = &plain_this, .initialises = true}};
    const type_list parameters = method->signature->parameters;
    contract made = {.count = parameters.count + 1,
                     .returns_references = holds_references(checker, method->signature->result),
                     .initialises = method_is_constructor(method) ||
                                    ((method->flags & METHOD_ATTR_SPECIAL_NAME) != 0 &&
                                     method->signature->result->kind == ELEMENT_VOID &&
                                     result_requires(method, COMPILER_SERVICES, "IsExternalInit"))};
    bool is_plain = !made.returns_references && !method->parent->is_value;

    for (uint32_t i = 0; is_plain && i < parameters.count; i++) {
        is_plain = !holds_references(checker, parameters.items[i]);
    }
    if (is_plain || method->array_operation != ARRAY_METHOD_NONE) {
        *out = &plain[made.initialises];
        return CLR_OK;
    }

    contract_term *terms = ARENA_ARRAY(&checker->system->memory, contract_term, made.count);
    TRY(allocated(terms != NULL, &checker->error));
    made.terms = terms;
    read_terms(checker, method, &made, terms);
    *out = arena_copy(&checker->system->memory, &made, sizeof made);
    return allocated(*out != NULL, &checker->error);
}

clr_status contract_of(verifier *checker, cli_method *method, const contract **out)
{
    method_facts *known = &facts_in(checker, &method->facts)->method;

    if (known->terms == NULL) {
        TRY(method_load_signature(method, &checker->error));
        TRY(make_contract(checker, method, &known->terms));
    }
    *out = known->terms;
    return CLR_OK;
}

/* A reference gets only as far as the method has somewhere to put it. */
static lifetime reach(const contract *whole, lifetime life)
{
    if (life == LIFE_CALLER && !whole->stores_references) {
        life = LIFE_RETURN;
    }
    return life == LIFE_RETURN && !whole->returns_references ? LIFE_FRAME : life;
}

const char *contract_find_breach(const contract *body, uint32_t body_start,
                                 const contract *promised, uint32_t promised_start)
{
    if (body->returns_read_only && !promised->returns_read_only) {
        return "a result that may be written through";
    }
    for (uint32_t i = 0; body_start + i < body->count; i++) {
        const contract_term taken = body->terms[body_start + i];
        const contract_term given = contract_term_at(promised, promised_start + i);

        if (given.is_read_only && !taken.is_read_only) {
            return "a read-only by-ref to stay read-only";
        }
        if ((taken.is_by_ref && reach(body, taken.address) < given.address) ||
            (taken.has_content && reach(body, taken.content) < given.content)) {
            return "a scoped parameter to stay scoped";
        }
        if (taken.is_by_ref && taken.has_content && !taken.is_read_only &&
            taken.content != given.content) {
            return "ref and out to be kept apart for a by-ref-like type";
        }
    }
    return NULL;
}

#include "sandbox/sandbox.h"

#include "runtime/method.h"
#include "sandbox/allow_list.h"
#include "types/describe.h"
#include "verify/unchecked.h"
#include "verify/verify.h"

struct sandbox {
    verifier *checker;
    allow_list allowed;
    bool was_forbidden; /* The latest finding. */
};

static void note_finding(void *context, const verify_finding *finding)
{
    ((struct sandbox *)context)->was_forbidden = finding->rule == RULE_FORBIDDEN;
}

static bool is_in_core(const cli_type *type)
{
    return type->module != NULL && type->module == type->system->core;
}

static bool may_call(void *context, cli_method *method)
{
    return !is_in_core(method->parent) ||
           allow_list_has_method(&((struct sandbox *)context)->allowed, method);
}

static bool may_access(void *context, cli_field *field)
{
    return !is_in_core(field->parent) ||
           allow_list_has_field(&((struct sandbox *)context)->allowed, field);
}

clr_status sandbox_create(clr_domain *domain, clr_error *error)
{
    struct sandbox *box = ARENA_NEW(&domain->types.memory, struct sandbox);

    TRY(allocated(box != NULL, error));
    TRY(allow_list_open(domain->types.core, &box->allowed, error));
    TRY(verifier_create(&domain->types,
                        (verify_options){.report = note_finding,
                                         .may_call = may_call,
                                         .may_access = may_access,
                                         .context = box,
                                         .is_on_demand = true,
                                         .proves_stack_spans = true},
                        &box->checker, error));
    domain->sandbox = box;
    return CLR_OK;
}

/* A permission set is binary, or XML in UTF-16. */
static bool mentions_skipping(byte_span permissions)
{
    static const char narrow[] = "SkipVerification";
    static const uint16_t wide[] = u"SkipVerification";

    return permissions.size != 0 &&
           (memmem(permissions.bytes, permissions.size, narrow, sizeof narrow - 1) != NULL ||
            memmem(permissions.bytes, permissions.size, wide, sizeof wide - sizeof *wide) != NULL);
}

clr_status sandbox_admit_image(const module_file *file, clr_error *error)
{
    row_search requests =
        md_search(&file->md, COL_DECL_SECURITY_Parent, make_token(TABLE_ASSEMBLY, 1));

    if (cli_is_mixed(&file->cli) || file->cli.vtable_fixups.size != 0) {
        return clr_fail(error, CLR_BAD_IMAGE,
                        "%s: it is a mixed-mode (IJW) image, so it cannot run untrusted",
                        file->path);
    }
    for (md_token row = md_search_next(&requests); row != 0; row = md_search_next(&requests)) {
        if (mentions_skipping(md_blob(&file->md, COL_DECL_SECURITY_PermissionSet, row))) {
            return clr_fail(error, CLR_BAD_IMAGE,
                            "%s: it requests SkipVerification, as a PURE image does, so it cannot "
                            "run untrusted\n"
                            "  fix: compile it without -unsafe, or link it with /CLRIMAGETYPE:SAFE",
                            file->path);
        }
    }
    return CLR_OK;
}

clr_status sandbox_admit_method(cli_method *method, fault_kind *fault, clr_error *error)
{
    const clr_domain *domain = domain_of(method->parent);

    if (domain->sandbox == NULL || method->parent->module == NULL || is_in_core(method->parent)) {
        return CLR_OK;
    }
    *fault = FAULT_SECURITY;
    if (method_is_native(method)) {
        return clr_fail(error, CLR_BAD_INPUT,
                        "%s: %s is a P/Invoke, which untrusted code may not use",
                        method->parent->module->file->path, method_description(method));
    }

    const clr_status status = verify_method(domain->sandbox->checker, method, error);
    if (status != CLR_BAD_INPUT) {
        *fault = fault_for_status(domain, status);
    } else if (!domain->sandbox->was_forbidden) {
        *fault = FAULT_VERIFICATION;
    }
    return status;
}

clr_status sandbox_admit_type(cli_type *type, clr_error *error)
{
    const struct sandbox *box = domain_of(type)->sandbox;

    return box == NULL || type->module == NULL || is_in_core(type)
               ? CLR_OK
               : verify_type(box->checker, type, error);
}

bool sandbox_checks_first_argument(cli_method *method)
{
    return domain_of(method->parent)->sandbox != NULL && inline_array_helper_of(method) != NULL;
}

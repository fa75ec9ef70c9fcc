/* Compares a module with a generated table, and looks methods up in it. */
#include "types/icall_binding.h"

#include "base/hash.h"
#include "metadata/describe.h"

typedef struct {
    const clr_icall_table *table;
    cli_module *module;
    arena scratch;
    icall_shapes shapes;
    bool *is_declared; /* By slot. */
    md_token newcomer; /* The first internal call that has no slot, or 0. */
    clr_error *error;
} comparison;

static uint64_t hash_signature(uint64_t hash, const metadata *md, const signature *method);

static uint64_t hash_type_name(uint64_t hash, const metadata *md, md_token type)
{
    for (uint32_t depth = 0; type != 0 && depth < TYPE_NESTING_LIMIT; depth++) {
        const type_name name = md_type_name(md, type);

        hash = hash_bytes(hash_bytes(hash, span_of_text(name.name)), span_of_text(name.name_space));
        type = md_enclosing_type(md, type);
    }
    return hash;
}

static uint64_t hash_type(uint64_t hash, const metadata *md, const sig_type *type)
{
    hash = hash_mix(hash, type->element);
    switch (type->element) {
    case ELEMENT_CLASS:
    case ELEMENT_VALUETYPE:
    case ELEMENT_CMOD_OPT:
    case ELEMENT_CMOD_REQD:
        hash = hash_type_name(hash, md, type->token);
        break;
    case ELEMENT_VAR:
    case ELEMENT_MVAR:
        return hash_mix(hash, type->number);
    case ELEMENT_FNPTR:
        return hash_signature(hash, md, type->method);
    case ELEMENT_ARRAY:
        hash = hash_mix(hash, type->shape->rank);
        break;
    case ELEMENT_GENERICINST:
        for (uint32_t i = 0; i < type->argument_count; i++) {
            hash = hash_type(hash, md, &type->arguments[i]);
        }
        break;
    default:
        break;
    }
    return type->inner != NULL ? hash_type(hash, md, type->inner) : hash;
}

static uint64_t hash_signature(uint64_t hash, const metadata *md, const signature *method)
{
    hash = hash_mix(hash, (uint64_t)method->convention << 1 | method->has_this);
    hash = hash_mix(hash, (uint64_t)method->generic_count << 32 | method->count);
    for (uint32_t i = 0; i < method->count; i++) {
        hash = hash_type(hash, md, &method->items[i]);
    }
    return hash_type(hash, md, &method->result);
}

uint64_t icall_identity(const metadata *md, md_token method, const signature *decoded)
{
    const uint64_t hash = hash_bytes(0, span_of_text(md_name(md, method)));

    return hash_signature(hash_type_name(hash, md, md_parent(md, method)), md, decoded);
}

bool icall_needs_implementation(const metadata *md, md_token method)
{
    return (md_value(md, COL_METHOD_DEF_Flags, method) & METHOD_ATTR_ABSTRACT) == 0 &&
           (md_value(md, COL_TYPE_DEF_Flags, md_parent(md, method)) & TYPE_ATTR_IMPORT) == 0;
}

void icall_describe(buffer *output, const metadata *md, md_token method, const signature *decoded)
{
    describe_sig_type(output, md, &decoded->result, method);
    buffer_put_char(output, ' ');
    describe_token(output, md, method);
}

/* Returns the method's slot, or -1. Its row tells at once, unless the rows have moved. */
static int32_t find_slot(const clr_icall_table *table, const metadata *md, md_token method,
                         const signature *decoded)
{
    const uint64_t identity = icall_identity(md, method, decoded);
    const int32_t expected = table->slot_of_row(token_row(method));
    uint32_t low = 0;
    uint32_t high = table->method_count;

    if (expected >= 0 && table->methods[expected].identity == identity) {
        return expected;
    }
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const uint32_t slot = table->slots_by_identity[middle];

        if (table->methods[slot].identity == identity) {
            return (int32_t)slot;
        }
        if (table->methods[slot].identity < identity) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return -1;
}

static clr_status decode(arena *memory, const cli_module *module, md_token method, signature *out,
                         clr_error *error)
{
    return module_blame(
        module->file, signature_decode_method(memory, md_signature(module->md, method), out, error),
        error);
}

clr_status icall_table_find(const clr_icall_table *table, const cli_method *method,
                            icall_target *out, clr_error *error)
{
    const cli_module *module = method->parent->module;
    arena scratch = {0};
    signature decoded;
    clr_status status = decode(&scratch, module, method->token, &decoded, error);
    const int32_t slot =
        status == CLR_OK ? find_slot(table, module->md, method->token, &decoded) : -1;

    if (slot >= 0) {
        *out = (icall_target){.function = table->function_of_slot(slot),
                              .invoker = table->methods[slot].invoker,
                              .description = table->methods[slot].description};
    } else if (status == CLR_OK) {
        module->system->missing = MISSING_METHOD;
        status =
            clr_fail(error, CLR_UNRESOLVED, "%s: internal call %s has no implementation",
                     module->file->path, token_description(&scratch, module->md, method->token));
    }
    arena_destroy(&scratch);
    return status;
}

static clr_status match_method(comparison *state, md_token method)
{
    signature decoded;
    icall_signature shape;

    TRY(decode(&state->scratch, state->module, method, &decoded, state->error));

    const int32_t slot = find_slot(state->table, state->module->md, method, &decoded);
    if (slot < 0) {
        state->newcomer = state->newcomer != 0 ? state->newcomer : method;
        return CLR_OK;
    }
    state->is_declared[slot] = true;
    if (state->table->methods[slot].invoker == NULL) {
        return CLR_OK;
    }
    return icall_shape_method(&state->shapes, state->module, method, &decoded, &shape,
                              state->error);
}

/* Returns the description of a method that only the table has and that contains part, or NULL. */
static const char *find_departed(const comparison *state, const char *part)
{
    for (uint32_t slot = 0; slot < state->table->method_count; slot++) {
        const char *description = state->table->methods[slot].description;

        if (!state->is_declared[slot] && strstr(description, part) != NULL) {
            return description;
        }
    }
    return NULL;
}

static clr_status report_newcomer(comparison *state)
{
    const metadata *md = state->module->md;
    const char *path = state->module->file->path;
    const char *named = token_description(&state->scratch, md, state->newcomer);
    const char *head = arena_copy(&state->scratch, named, strcspn(named, "(") + 1);
    const char *before = head != NULL ? find_departed(state, head) : NULL;
    buffer now = buffer_create(&state->scratch);
    signature decoded;

    TRY(decode(&state->scratch, state->module, state->newcomer, &decoded, state->error));
    icall_describe(&now, md, state->newcomer, &decoded);
    if (before == NULL) {
        return clr_fail(state->error, CLR_BAD_INPUT,
                        "%s: internal call '%s' is new since this program was built" DRIFT_FIX,
                        path, buffer_text(&now));
    }
    if (strcmp(before, buffer_text(&now)) == 0) {
        return clr_fail(
            state->error, CLR_BAD_INPUT,
            "%s: internal call '%s' has changed since this program was built: between "
            "static and instance, or one of its types between class and struct" DRIFT_FIX,
            path, before);
    }
    return clr_fail(state->error, CLR_BAD_INPUT,
                    "%s: internal call '%s' was '%s' when this program was built" DRIFT_FIX, path,
                    buffer_text(&now), before);
}

static clr_status compare_methods(comparison *state)
{
    const metadata *md = state->module->md;
    const uint32_t count = md_row_count(md, TABLE_METHOD_DEF);

    state->is_declared = ARENA_ARRAY(&state->scratch, bool, state->table->method_count);
    TRY(allocated(state->is_declared != NULL, state->error));
    for (uint32_t row = 1; row <= count; row++) {
        const md_token method = make_token(TABLE_METHOD_DEF, row);

        if (icall_is_flagged(md, method) && icall_needs_implementation(md, method)) {
            TRY(match_method(state, method));
        }
    }
    if (state->newcomer != 0) {
        return report_newcomer(state);
    }

    const char *departed = find_departed(state, "");
    if (departed != NULL) {
        return clr_fail(state->error, CLR_BAD_INPUT,
                        "%s: it no longer declares internal call '%s', which this program was "
                        "built for" DRIFT_FIX,
                        state->module->file->path, departed);
    }
    return CLR_OK;
}

static bool is_same_fact(clr_icall_fact a, clr_icall_fact b)
{
    return strcmp(a.subject, b.subject) == 0 && strcmp(a.value, b.value) == 0;
}

/* Fails for the first assumed fact that the module's do not include. */
static clr_status find_broken_fact(const icall_assumptions *all, const icall_fact_vector *facts,
                                   const char *path, clr_error *error)
{
    size_t next = 0; /* Both lists are mostly in one order, so a search resumes here. */

    for (size_t i = 0; i < all->count; i++) {
        const clr_icall_fact assumed = all->items[i];
        const char *now = "gone";
        bool holds = false;

        for (size_t tried = 0; tried < facts->count && !holds; tried++) {
            const clr_icall_fact actual = facts->items[next++ % facts->count].text;

            holds = is_same_fact(assumed, actual);
            now = strcmp(assumed.subject, actual.subject) == 0 ? actual.value : now;
        }
        if (!holds && all->abi != NULL) {
            return clr_fail(error, CLR_BAD_INPUT,
                            "%s: %s was %s when %s (for %s), and is now %s" DRIFT_FIX, path,
                            assumed.subject, assumed.value, all->when, all->abi, now);
        }
        if (!holds) {
            return clr_fail(error, CLR_BAD_INPUT, "%s: %s was %s when %s, and is now %s" DRIFT_FIX,
                            path, assumed.subject, assumed.value, all->when, now);
        }
    }
    return CLR_OK;
}

static clr_status find_new_field(const icall_assumptions *all, const icall_fact_vector *facts,
                                 const char *path, clr_error *error)
{
    size_t next = 0;

    for (size_t i = 0; i < facts->count; i++) {
        const clr_icall_fact actual = facts->items[i].text;
        bool is_known = facts->items[i].is_constant;

        for (size_t tried = 0; tried < all->count && !is_known; tried++) {
            is_known = strcmp(all->items[next++ % all->count].subject, actual.subject) == 0;
        }
        if (!is_known) {
            return clr_fail(error, CLR_BAD_INPUT, "%s: %s (%s) is new since %s" DRIFT_FIX, path,
                            actual.subject, actual.value, all->when);
        }
    }
    return CLR_OK;
}

clr_status icall_check_facts(const icall_assumptions *assumed, const icall_shapes *shapes,
                             const cli_module *module, clr_error *error)
{
    icall_fact_vector facts = {0};

    for (size_t i = 0; i < shapes->layouts.count; i++) {
        TRY(icall_layout_facts(shapes->memory, shapes->layouts.items[i], &facts, error));
    }
    TRY(find_new_field(assumed, &facts, module->file->path, error));
    return find_broken_fact(assumed, &facts, module->file->path, error);
}

static clr_status compare(comparison *state)
{
    if (state->table->version != ICALL_TABLE_VERSION) {
        return clr_fail(state->error, CLR_UNSUPPORTED,
                        "%s: its table of internal calls has version %u, and this engine reads %d",
                        state->module->file->path, state->table->version, ICALL_TABLE_VERSION);
    }
    TRY(compare_methods(state));

    const icall_assumptions assumed = {state->table->facts, state->table->fact_count,
                                       "this program's internal calls were built",
                                       state->table->abi};
    return icall_check_facts(&assumed, &state->shapes, state->module, state->error);
}

clr_status icall_table_check(const clr_icall_table *table, cli_module *module, clr_error *error)
{
    comparison state = {.table = table, .module = module, .error = error};

    state.shapes.memory = &state.scratch;

    const clr_status status = compare(&state);
    arena_destroy(&state.scratch);
    return status;
}

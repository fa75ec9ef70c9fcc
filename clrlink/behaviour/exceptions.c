/* RuntimeCompatibility(WrapNonExceptionThrows = true) has an assembly's handlers see a thrown
 * object that is no Exception as a RuntimeWrappedException. C# and Visual Basic set it; F#, C++/CLI
 * and ilasm do not. It cannot be put on a method.
 *
 * Nearly every assembly has a handler that would notice, and nearly none ever throws such an
 * object. So inputs that disagree are refused only if one of them shows that such objects are
 * about. */
#include "behaviour/behaviour.h"
#include "behaviour/bodies.h"
#include "merge/merge.h"
#include "types/type.h"

#define SETTING COMPILER_SERVICES ".RuntimeCompatibilityAttribute"

/* What is known of the inputs that have one value of the setting. */
typedef struct {
    input_row general_handler;  /* It catches any Exception, or has a filter. */
    input_row specific_handler; /* It is written for objects that are not exceptions. */
} handler_survey;

typedef struct {
    linker *link;
    handler_survey wrapping;
    handler_survey plain;
    bool has_strange_throws;
} wrapping_survey;

static bool wraps(const linker *link, const assembly_attribute *attribute)
{
    static const char setting[] = "WrapNonExceptionThrows\1";
    const byte_span blob = builder_blob(&link->md, attribute == NULL ? 0 : attribute->value);

    return blob.size != 0 && memmem(blob.bytes, blob.size, setting, strlen(setting)) != NULL;
}

/* ilasm writes System.Object and System.String as TypeSpecs, where it needs a token. */
static const char *outside_name(const linker *link, md_token type)
{
    const byte_span blob = builder_blob(&link->md, cell(link, COL_TYPE_SPEC_Signature, type));

    if (blob.size == 1 && element_is_simple((element_type)blob.bytes[0])) {
        return element_type_name((element_type)blob.bytes[0]);
    }
    return text_starts_with(cell_text(link, COL_TYPE_REF_Namespace, type), "System")
               ? cell_text(link, COL_TYPE_REF_Name, type)
               : NULL;
}

static bool is_outside_type(const linker *link, md_token type, const char *name)
{
    return outside_name(link, type) != NULL && strcmp(outside_name(link, type), name) == 0;
}

/* The framework's exceptions say so in their names. Another assembly's class may well be one. */
static bool is_no_exception(const linker *link, md_token type)
{
    for (uint32_t depth = 0; local_definition(link, type) != 0 && depth < TYPE_DEPTH_LIMIT;
         depth++) {
        type = cell(link, COL_TYPE_DEF_Extends, local_definition(link, type));
    }
    return outside_name(link, type) != NULL &&
           strstr(outside_name(link, type), "Exception") == NULL;
}

static bool is_strange(const linker *link, const sig_type *type)
{
    type = sig_unmodified(type);
    return type->element == ELEMENT_OBJECT || type->element == ELEMENT_STRING ||
           (type->element == ELEMENT_CLASS && is_no_exception(link, type->token));
}

/* A local of type object is left out: compilers keep what they have caught in one, to throw again.
 */
static bool gives_strange_object(method_code *code, il_instruction source)
{
    linker *link = code->link;
    const md_token row = operand_row(code, &source);

    il_generalise(&source);
    if (source.opcode == IL_NEWOBJ) {
        return is_no_exception(link, token_table(row) == TABLE_METHOD_DEF
                                         ? builder_owner(&link->md, row)
                                         : cell(link, COL_MEMBER_REF_Class, row));
    }
    if (source.opcode == IL_LDARG) {
        const signature method =
            decode_signature(link, merge_token(link, code->input, code->method));
        const uint64_t place = (uint64_t)source.integer - method.has_this;

        return place < method.count && is_strange(link, &method.items[place]);
    }

    return source.opcode == IL_LDSTR || (source.opcode == IL_BOX && is_no_exception(link, row));
}

static void note(input_row *first, const method_code *code)
{
    if (first->input == NULL) {
        *first = (input_row){code->input, code->method};
    }
}

static void survey_clause(method_code *code, const il_clause *clause, handler_survey *handlers)
{
    const linker *link = code->link;
    const relocation *fix =
        clause->kind == CLAUSE_CATCH ? code_fix_at(code, clause->token_offset) : NULL;
    const md_token type = fix == NULL ? 0 : fix->token;

    if (is_outside_type(link, type, "Object")) {
        if (clause->handler_start < code->body.code.size &&
            code->body.code.bytes[clause->handler_start] != IL_POP) {
            note(&handlers->general_handler, code);
        }
    } else if (clause->kind == CLAUSE_FILTER || is_outside_type(link, type, "Exception")) {
        note(&handlers->general_handler, code);
    } else if (is_outside_type(link, type, "RuntimeWrappedException") ||
               is_no_exception(link, type)) {
        note(&handlers->specific_handler, code);
    }
}

static void survey_input(wrapping_survey *survey, link_input *input, handler_survey *handlers)
{
    for (method_code code = {.link = survey->link, .input = input}; next_method_code(&code);) {
        il_instruction previous = {0};

        for (uint32_t i = 0; i < code.body.clause_count; i++) {
            survey_clause(&code, &code.body.clauses[i], handlers);
        }
        if (memchr(code.body.code.bytes, IL_THROW, code.body.code.size) == NULL) {
            continue;
        }
        for (il_instruction instruction = {0}; next_instruction(&code, &instruction);
             previous = instruction) {
            survey->has_strange_throws |=
                instruction.opcode == IL_THROW && gives_strange_object(&code, previous);
        }
    }
}

static input_row telling_handler(const wrapping_survey *survey, const handler_survey *handlers)
{
    return handlers->specific_handler.input != NULL || !survey->has_strange_throws
               ? handlers->specific_handler
               : handlers->general_handler;
}

static bool choose_wrapping(const wrapping_survey *survey, bool by_default)
{
    const bool wrapping_tells = telling_handler(survey, &survey->wrapping).input != NULL;
    const bool wrapping_cares = survey->wrapping.general_handler.input != NULL;

    if (wrapping_tells || telling_handler(survey, &survey->plain).input != NULL) {
        return wrapping_tells;
    }
    return wrapping_cares != (survey->plain.general_handler.input != NULL) ? wrapping_cares
                                                                           : by_default;
}

void settle_exception_wrapping(linker *link)
{
    const assembly_attribute *own = find_assembly_attribute(link, 0, SETTING);
    const assembly_attribute *wrapper = wraps(link, own) ? own : NULL;
    wrapping_survey survey = {.link = link};
    bool is_unanimous = true;

    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        const assembly_attribute *value =
            find_assembly_attribute(link, link->managed_inputs.items[i]->unit, SETTING);

        is_unanimous = is_unanimous && wraps(link, value) == wraps(link, own);
        wrapper = wrapper == NULL && wraps(link, value) ? value : wrapper;
        /* Nobody switches it off in so many words without a reason. */
        survey.has_strange_throws |= value != NULL && !wraps(link, value);
    }
    if (is_unanimous) {
        return;
    }
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        link_input *input = link->managed_inputs.items[i];

        survey_input(&survey, input,
                     wraps(link, find_assembly_attribute(link, input->unit, SETTING))
                         ? &survey.wrapping
                         : &survey.plain);
    }
    const input_row with = telling_handler(&survey, &survey.wrapping);
    const input_row without = telling_handler(&survey, &survey.plain);

    if (with.input != NULL && without.input != NULL) {
        report_settings_clash(link, "RuntimeCompatibility(WrapNonExceptionThrows)", with, without);
    } else if (choose_wrapping(&survey, wraps(link, own))) {
        choose_assembly_attribute(link, SETTING, wrapper);
    } else {
        choose_assembly_attribute(link, SETTING, wraps(link, own) ? NULL : own);
    }
}

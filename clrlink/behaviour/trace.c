/* At a branch the stack is kept for the target, where values that differ between paths are lost. */
#include "behaviour/trace.h"

#include "base/cursor.h"
#include "merge/merge.h"

#define REFLECTION "System.Reflection"

enum {
    STACK_LIMIT = 16,  /* Deeper values are forgotten. */
    LOCAL_LIMIT = 256, /* Later locals are not followed. */
};

typedef struct {
    traced_value values[STACK_LIMIT];
    uint32_t count;
} traced_stack;

typedef struct {
    method_code *code;
    const trace_listener *listener;
    traced_stack stack;
    traced_stack **at_target; /* By offset. */
    traced_value locals[LOCAL_LIMIT];
    uint8_t writes[LOCAL_LIMIT]; /* How many places may assign each local: 0, 1, or 2 for more. */
} tracer;

static void push(traced_stack *stack, traced_value value)
{
    if (stack->count == STACK_LIMIT) {
        memmove(stack->values, stack->values + 1, --stack->count * sizeof value);
    }
    stack->values[stack->count++] = value;
}

static traced_value pop(traced_stack *stack)
{
    return stack->count == 0 ? (traced_value){0} : stack->values[--stack->count];
}

static traced_value shared(traced_value value)
{
    value.is_shared = true;
    return value;
}

static void join(traced_stack *into, const traced_stack *other)
{
    for (uint32_t depth = 1; depth <= into->count; depth++) {
        traced_value *ours = &into->values[into->count - depth];
        const traced_value theirs =
            depth <= other->count ? other->values[other->count - depth] : (traced_value){0};
        const bool is_same = ours->kind == theirs.kind && ours->literal == theirs.literal &&
                             ours->home == theirs.home && ours->type == theirs.type;

        *ours = is_same ? shared(*ours) : (traced_value){0};
    }
}

static void branch_to(tracer *state, uint32_t target)
{
    traced_stack **kept = &state->at_target[target];

    for (uint32_t i = 0; i < state->stack.count; i++) {
        state->stack.values[i].is_shared = true;
    }
    if (*kept != NULL) {
        join(*kept, &state->stack);
    } else if (state->stack.count != 0) {
        *kept = link_checked(state->code->link,
                             arena_copy(&state->code->scratch, &state->stack, sizeof state->stack));
    }
}

static traced_value type_value(const method_code *code, md_token type)
{
    const md_token definition = local_definition(code->link, type);
    const merged_row *info = row_info(code->link, definition);

    if (token_table(type) != TABLE_TYPE_REF && definition == 0) {
        return (traced_value){0};
    }
    /* Each user of a folded type means its own copy. */
    return (traced_value){.kind = TRACED_TYPE,
                          .home = info->is_folded ? code->input : info->input,
                          .type = definition};
}

static traced_value assembly_value(link_input *home)
{
    return (traced_value){.kind = TRACED_ASSEMBLY, .home = home};
}

static traced_value loaded_assembly(const method_code *code, traced_value name)
{
    linker *link = code->link;
    const char *text = name.literal == NULL ? NULL : literal_text(link, code->input, name.literal);

    return text == NULL ? (traced_value){0} : assembly_value(input_for_assembly(link, text));
}

static traced_value call_result(const method_code *code, md_token callee, traced_value first)
{
    linker *link = code->link;
    const bool is_of_assembly = is_outside_member(link, callee, REFLECTION, "Assembly", NULL);
    const char *name = cell_text(link, COL_MEMBER_REF_Name, callee);

    if (first.kind == TRACED_TYPE &&
        (strcmp(name, "GetTypeFromHandle") == 0 || strcmp(name, "GetTypeInfo") == 0)) {
        return first;
    }
    if (first.kind == TRACED_TYPE && (strcmp(name, "get_Assembly") == 0 ||
                                      (is_of_assembly && strcmp(name, "GetAssembly") == 0))) {
        return assembly_value(first.home);
    }
    if (first.kind == TRACED_TYPE && strcmp(name, "get_Module") == 0) {
        return assembly_value(first.home);
    }
    if (first.kind == TRACED_ASSEMBLY &&
        (is_outside_member(link, callee, REFLECTION, "Assembly", "get_ManifestModule") ||
         is_outside_member(link, callee, REFLECTION, "Module", "get_Assembly"))) {
        return first;
    }
    if (first.kind == TRACED_THIS &&
        is_outside_member(link, callee, "System", "Object", "GetType")) {
        const md_token type =
            code->input
                ->merged[TABLE_TYPE_DEF][token_row(md_parent(code->input->md, code->method))];

        return (cell(link, COL_TYPE_DEF_Flags, type) & TYPE_ATTR_SEALED) != 0
                   ? type_value(code, type)
                   : (traced_value){0};
    }
    if (first.kind == TRACED_LITERAL &&
        is_outside_member(link, callee, REFLECTION, "AssemblyName", ".ctor")) {
        first.kind = TRACED_ASSEMBLY_NAME;
        return first;
    }
    if (is_of_assembly && strcmp(name, "GetExecutingAssembly") == 0) {
        return assembly_value(code->input);
    }
    if (is_of_assembly && strcmp(name, "GetEntryAssembly") == 0 && link->kind == OUTPUT_PROGRAM &&
        link->primary != NULL) {
        return assembly_value(link->primary);
    }
    return is_of_assembly && (strcmp(name, "Load") == 0 || strcmp(name, "LoadWithPartialName") == 0)
               ? loaded_assembly(code, first)
               : (traced_value){0};
}

static void produce(tracer *state, traced_value value)
{
    if (value.kind == TRACED_TYPE || value.kind == TRACED_ASSEMBLY) {
        state->listener->see_value(state->listener->context, state->code, value);
    }
    push(&state->stack, value);
}

static void trace_call(tracer *state, const il_instruction *instruction)
{
    method_code *code = state->code;
    linker *link = code->link;
    const md_token row = operand_row(code, instruction);
    const md_token callee =
        token_table(row) == TABLE_METHOD_SPEC ? cell(link, COL_METHOD_SPEC_Method, row) : row;
    traced_call call = {.input = code->input,
                        .method = code->method,
                        .piece = code->piece,
                        .callee = operand_fix(code, instruction),
                        .opcode = instruction->opcode};
    signature called;

    if (!link_worked(
            link, signature_decode_method(&code->scratch,
                                          builder_blob(&link->md, member_signature(link, callee)),
                                          &called, NULL))) {
        state->stack.count = 0;
        return;
    }
    for (uint32_t i = called.count + (called.has_this && instruction->opcode != IL_NEWOBJ);
         i-- > 0;) {
        const traced_value value = pop(&state->stack);

        if (i < TRACED_ARGUMENT_LIMIT) {
            call.arguments[i] = value;
        }
    }
    state->listener->see_call(state->listener->context, &call);
    if (instruction->opcode == IL_NEWOBJ ||
        sig_unmodified(&called.result)->element != ELEMENT_VOID) {
        produce(state, call_result(code, callee, call.arguments[0]));
    }
}

/* A delegate calls its method later, with arguments that are unknown but for the target. */
static void trace_delegate(tracer *state, const il_instruction *instruction)
{
    method_code *code = state->code;
    const md_token callee = operand_row(code, instruction);
    traced_call call = {.input = code->input,
                        .method = code->method,
                        .piece = code->piece,
                        .callee = operand_fix(code, instruction),
                        .opcode = IL_LDVIRTFTN};

    if (instruction->opcode == IL_LDVIRTFTN) {
        call.arguments[0] = pop(&state->stack);
    }
    if (token_table(callee) == TABLE_MEMBER_REF) {
        call.opcode = decode_signature(code->link, callee).has_this ? IL_LDVIRTFTN : IL_CALL;
        state->listener->see_call(state->listener->context, &call);
    }
    push(&state->stack, (traced_value){0});
}

/* A field that is given different values in different places is unknown. */
static void store_field(tracer *state, md_token field, traced_value value)
{
    linker *link = state->code->link;

    if (token_table(field) != TABLE_FIELD ||
        (cell(link, COL_FIELD_Flags, field) & FIELD_ATTR_INIT_ONLY) == 0) {
        return;
    }
    map_entry *entry = link_entry(link, state->listener->fields, span_of(&field, sizeof field));
    traced_value *known = entry->pointer;

    if (known == NULL) {
        known = LINK_NEW(link, traced_value);
        entry->pointer = known;
        if (value.kind == TRACED_TYPE || value.kind == TRACED_ASSEMBLY) {
            *known = value;
        }
    } else if (known->kind != value.kind || known->home != value.home ||
               known->type != value.type) {
        *known = (traced_value){0};
    }
}

static void load_field(tracer *state, md_token field)
{
    const traced_value *known =
        map_find_pointer(state->listener->fields, span_of(&field, sizeof field));

    produce(state, known == NULL ? (traced_value){0} : *known);
}

static void trace_other(tracer *state, const il_instruction *instruction)
{
    const il_opcode_info *info = &il_opcodes[instruction->opcode];

    if (info->pops == STACK_VARIES || info->pushes == STACK_VARIES) {
        state->stack.count = 0;
        return;
    }
    for (int8_t i = 0; i < info->pops; i++) {
        pop(&state->stack);
    }
    for (int8_t i = 0; i < info->pushes; i++) {
        push(&state->stack, (traced_value){0});
    }
    if (il_operand_is_branch((il_operand)info->operand)) {
        branch_to(state, instruction->target);
    }
    for (uint32_t i = 0; instruction->opcode == IL_SWITCH && i < instruction->case_count; i++) {
        branch_to(state, il_switch_target(state->code->body.code, instruction, i));
    }
}

static void trace_instruction(tracer *state, const il_instruction *instruction)
{
    method_code *code = state->code;
    const bool is_followed =
        (uint64_t)instruction->integer < LOCAL_LIMIT && state->writes[instruction->integer] == 1;
    const bool has_this =
        (md_value(code->input->md, COL_METHOD_DEF_Flags, code->method) & METHOD_ATTR_STATIC) == 0;
    relocation *fix = operand_fix(code, instruction);
    traced_value top = {0};

    switch (instruction->opcode) {
    case IL_LDSTR:
        push(&state->stack,
             fix == NULL ? top : (traced_value){.kind = TRACED_LITERAL, .literal = fix});
        break;
    case IL_LDTOKEN:
        produce(state, type_value(code, operand_row(code, instruction)));
        break;
    case IL_LDARG:
        push(&state->stack,
             (traced_value){.kind = has_this && instruction->integer == 0 ? TRACED_THIS
                                                                          : TRACED_UNKNOWN});
        break;
    case IL_DUP:
        top = shared(pop(&state->stack));
        push(&state->stack, top);
        push(&state->stack, top);
        break;
    case IL_STLOC:
        top = shared(pop(&state->stack));
        if (is_followed) {
            state->locals[instruction->integer] = top;
        }
        break;
    case IL_LDLOC:
        push(&state->stack, is_followed ? state->locals[instruction->integer] : top);
        break;
    case IL_STSFLD:
        store_field(state, operand_row(code, instruction), pop(&state->stack));
        break;
    case IL_LDSFLD:
        load_field(state, operand_row(code, instruction));
        break;
    case IL_LDFTN:
    case IL_LDVIRTFTN:
        trace_delegate(state, instruction);
        break;
    case IL_CALL:
    case IL_CALLVIRT:
    case IL_NEWOBJ:
        trace_call(state, instruction);
        break;
    default:
        trace_other(state, instruction);
        break;
    }
}

static void count_writes(tracer *state)
{
    for (il_instruction instruction = {0}; next_instruction(state->code, &instruction);) {
        il_generalise(&instruction);
        if ((instruction.opcode == IL_STLOC || instruction.opcode == IL_LDLOCA) &&
            (uint64_t)instruction.integer < LOCAL_LIMIT) {
            uint8_t *writes = &state->writes[instruction.integer];

            *writes = *writes == 0 && instruction.opcode == IL_STLOC ? 1 : 2;
        }
    }
}

void trace_method(method_code *code, const trace_listener *listener)
{
    tracer state = {.code = code, .listener = listener};
    bool is_reached = true; /* From the instruction before. */

    state.at_target = link_checked(
        code->link, ARENA_ARRAY(&code->scratch, traced_stack *, code->body.code.size + 1));
    count_writes(&state);
    for (il_instruction instruction = {0}; next_instruction(code, &instruction);) {
        const traced_stack *kept = state.at_target[instruction.offset];

        if (!is_reached) {
            state.stack = kept != NULL ? *kept : (traced_stack){0};
        } else if (kept != NULL) {
            join(&state.stack, kept);
        }
        il_generalise(&instruction);
        trace_instruction(&state, &instruction);
        is_reached = il_falls_through(instruction.opcode);
    }
}

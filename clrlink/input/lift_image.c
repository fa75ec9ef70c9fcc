/* Lifts a netmodule or an IL-only assembly into the input model. */
#include <assert.h>
#include <stdlib.h>

#include "il/body.h"
#include "il/opcode.h"
#include "input/input.h"
#include "metadata/describe.h"

enum {
    DATA_ALIGNMENT = 16,    /* No type of an RVA field needs more. */
    LARGEST_TINY_BODY = 64, /* Compilers let equal tiny bodies share an address. */
    ENTRY_STUB_RELOCATION_SIZE = 12,
    READY_TO_RUN_FLAGS_OFFSET = 8,
    READY_TO_RUN_PLATFORM_NEUTRAL = 0x1,
};

/* What the search for tokens needs to know of an instruction, from its first byte. */
typedef struct {
    uint8_t size; /* 0 if it must be decoded in full. */
    uint8_t has_token;
    uint32_t distance_mask; /* The bits of a branch's operand, and its sign; 0 for any other. */
    uint32_t distance_sign;
} opcode_step;

typedef struct {
    arena *memory;
    arena scratch;
    opcode_step steps[UINT8_MAX + 1];
    uint32_t row_limits[UINT8_MAX + 1]; /* By the first byte of a token. */
    link_input *input;
    const module_file *module;
    u32_vector places;    /* Of the tokens in the current body. */
    uint64_t byte_budget; /* Bounds the cost of bodies and fields that overlap. */
    clr_error *error;
} lifter;

typedef struct {
    uint32_t rva;
    md_token field;
} placed_field;

static bool is_ready_to_run(const module_file *module)
{
    return (module->cli.flags & CLI_IL_LIBRARY) != 0 && module->cli.native_header.rva != 0;
}

bool image_is_mixed(const module_file *module)
{
    return !is_ready_to_run(module) &&
           ((module->cli.flags & (CLI_IL_ONLY | CLI_NATIVE_ENTRY_POINT)) != CLI_IL_ONLY ||
            module->cli.vtable_fixups.size != 0);
}

/* ReadyToRun folds the operating system into the machine number. */
static pe_machine ready_to_run_machine(const module_file *module)
{
    static const uint16_t systems[] = {0, 0x7B79, 0x4644, 0xADC4, 0x1993, 0x1992};
    static const pe_machine machines[] = {MACHINE_X86, MACHINE_X64, MACHINE_ARM64, MACHINE_ARM};
    byte_span header = {0};

    if (pe_data(&module->image, module->cli.native_header, "", &header, NULL) == CLR_OK &&
        header.size > READY_TO_RUN_FLAGS_OFFSET &&
        (header.bytes[READY_TO_RUN_FLAGS_OFFSET] & READY_TO_RUN_PLATFORM_NEUTRAL) != 0) {
        return MACHINE_UNKNOWN;
    }
    for (size_t i = 0; i < COUNT_OF(systems) * COUNT_OF(machines); i++) {
        const pe_machine machine = machines[i % COUNT_OF(machines)];

        if ((module->image.machine ^ systems[i / COUNT_OF(machines)]) == machine) {
            return machine;
        }
    }
    return (pe_machine)module->image.machine;
}

static pe_machine image_machine(const module_file *module)
{
    const uint32_t bitness = module->cli.flags & (CLI_32BIT_REQUIRED | CLI_32BIT_PREFERRED);

    if (is_ready_to_run(module)) {
        return ready_to_run_machine(module);
    }
    return module->image.machine == MACHINE_X86 && bitness != CLI_32BIT_REQUIRED
               ? MACHINE_UNKNOWN
               : (pe_machine)module->image.machine;
}

static clr_status add_chunk(lifter *state, chunk piece, chunk **out)
{
    if (piece.size > state->byte_budget) {
        return clr_fail(state->error, CLR_BAD_IMAGE,
                        "its method bodies and field data overlap or run past the file");
    }
    state->byte_budget -= piece.size;
    piece.input = state->input;
    piece.holds_members = true;
    *out = &state->input->chunks[state->input->chunk_count++];
    **out = piece;
    return CLR_OK;
}

static void define(link_input *input, md_token member, chunk *piece, uint32_t offset)
{
    link_symbol *symbol = &input->symbols[input->symbol_count++];
    const char *link_name = input_facts(input, member)->link_name;

    *symbol = (link_symbol){.name = link_name,
                            .is_external = link_name != NULL,
                            .input = input,
                            .kind = SYMBOL_IN_CHUNK,
                            .chunk = piece,
                            .value = offset,
                            .token = member,
                            .is_function = token_table(member) == TABLE_METHOD_DEF};
    input->facts[token_table(member)][token_row(member)].definition = symbol;
}

static void add_place(lifter *state, uint32_t offset)
{
    assert(state->places.count < state->places.capacity);
    state->places.items[state->places.count++] = offset;
}

/* ECMA-335 III.1.8 allows none of these in verifiable code. */
static const char *unverifiable_deed(il_opcode opcode)
{
    switch (opcode) {
    case IL_LOCALLOC:
        return "uses localloc";
    case IL_CPBLK:
        return "uses cpblk";
    case IL_INITBLK:
        return "uses initblk";
    case IL_CALLI:
        return "uses calli";
    case IL_JMP:
        return "uses jmp";
    case IL_NO:
        return "uses the no. prefix";
    default:
        return NULL;
    }
}

static void describe_opcodes(opcode_step steps[UINT8_MAX + 1])
{

    for (uint32_t number = 0; number <= UINT8_MAX; number++) {
        const il_operand operand = (il_operand)il_opcodes[number].operand;
        const uint8_t code[2 + sizeof(uint64_t)] = {(uint8_t)number};
        il_instruction sample = {0};
        const bool is_plain = number != IL_TWO_BYTE_PREFIX && operand != OPERAND_SWITCH &&
                              unverifiable_deed((il_opcode)number) == NULL &&
                              il_decode(span_of(code, sizeof code), 0, &sample, NULL) == CLR_OK;

        steps[number] = (opcode_step){
            .size = is_plain ? (uint8_t)sample.next : 0,
            .has_token = il_operand_is_token(operand),
            .distance_mask = operand == OPERAND_BRANCH8    ? UINT8_MAX
                             : operand == OPERAND_BRANCH32 ? UINT32_MAX
                                                           : 0,
        };
        steps[number].distance_sign = steps[number].distance_mask - steps[number].distance_mask / 2;
    }
}

/* Passes over plain instructions from *offset, and appends where each token is to out, which has
 * room. It stops before one that needs il_decode, or that il_decode would refuse.
 *
 * This loop sees every instruction of every input, in an order that no processor can predict. So it
 * has no branch that depends on the kind of instruction: each one writes its place, which only a
 * token makes count. */
static uint32_t *scan_plain(const opcode_step *steps, byte_span code, uint32_t code_offset,
                            uint32_t *offset, uint32_t *out)
{
    size_t next = *offset;

    while (next + 1 + sizeof(md_token) < code.size) {
        const opcode_step *step = &steps[code.bytes[next]];
        const uint32_t bits = load_u32(code.bytes + next + 1) & step->distance_mask;
        const uint32_t end = (uint32_t)next + step->size;

        if (end + ((bits ^ step->distance_sign) - step->distance_sign) >= code.size ||
            step->size == 0) {
            break;
        }
        *out = code_offset + (uint32_t)next + 1;
        out += step->has_token;
        next = end;
    }
    *offset = (uint32_t)next;
    return out;
}

static clr_status make_relocations(const lifter *state, chunk *piece)
{
    const size_t count = state->places.count;
    relocation *fixes = count == 0 ? NULL : ARENA_ARRAY(state->memory, relocation, count);

    TRY(allocated(count == 0 || fixes != NULL, state->error));
    for (size_t i = 0; i < count; i++) {
        const uint32_t offset = state->places.items[i];
        const md_token token = load_u32(piece->data.bytes + offset);

        if (token_row(token) - 1 >= state->row_limits[token_table(token)] &&
            token != make_token(TABLE_USER_STRING, 0)) {
            return clr_fail(state->error, CLR_BAD_IMAGE,
                            "its body holds 0x%08x, which names no row", token);
        }
        fixes[i] = (relocation){.offset = offset, .is_token = true, .token = token};
    }
    piece->relocations = fixes;
    piece->relocation_count = (uint32_t)count;
    return CLR_OK;
}

static clr_status find_tokens(lifter *state, md_token method, const il_body *body)
{
    const uint32_t code_offset = (uint32_t)(body->code.bytes - body->whole.bytes);
    il_instruction instruction = {0};

    /* A token takes five bytes of code. The locals have one, and scan_plain writes one ahead. */
    state->places.count = 0;
    TRY(allocated(VECTOR_RESERVE(&state->scratch, &state->places,
                                 body->code.size / 5 + body->clause_count + 2),
                  state->error));
    if (token_row(body->locals) != 0) {
        add_place(state, IL_LOCALS_TOKEN_OFFSET);
    }
    while (instruction.next < body->code.size) {
        uint32_t *first = state->places.items;

        state->places.count = (size_t)(scan_plain(state->steps, body->code, code_offset,
                                                  &instruction.next, first + state->places.count) -
                                       first);
        TRY(il_decode(body->code, instruction.next, &instruction, state->error));
        if (il_operand_is_token((il_operand)il_opcodes[instruction.opcode].operand)) {
            add_place(state, code_offset + instruction.next - 4);
        }
        if (unverifiable_deed(instruction.opcode) != NULL) {
            input_note_unverifiable(state->memory, state->input, method,
                                    unverifiable_deed(instruction.opcode));
        }
    }
    for (uint32_t i = 0; i < body->clause_count; i++) {
        if (body->clauses[i].kind == CLAUSE_CATCH) {
            add_place(state, body->clauses[i].token_offset);
        }
    }
    return CLR_OK;
}

static clr_status lift_body(lifter *state, md_token method)
{
    const metadata *md = state->input->md;
    byte_span bytes = {0};
    chunk *piece = NULL;
    il_body body;

    if (!il_method_has_body(md, method)) {
        return clr_fail(state->error, CLR_UNSUPPORTED, "its body is not IL");
    }
    TRY(pe_data_from(&state->module->image, md_value(md, COL_METHOD_DEF_RVA, method), "its body",
                     &bytes, state->error));
    TRY(il_body_decode(&state->scratch, bytes, &body, state->error));
    TRY(add_chunk(
        state,
        (chunk){.section = ".text",
                .data = body.whole,
                .size = (uint32_t)body.whole.size,
                .characteristics = CHUNK_CODE | coff_alignment_flags(body.is_fat ? 4 : 1)},
        &piece));
    TRY(find_tokens(state, method, &body));
    TRY(make_relocations(state, piece));
    define(state->input, method, piece, 0);
    return CLR_OK;
}

/* A ForwardRef method is a declaration, although ilasm gives it a body. */
static clr_status lift_bodies(lifter *state)
{
    const metadata *md = state->input->md;

    describe_opcodes(state->steps);
    memcpy(state->row_limits, md->row_counts, sizeof md->row_counts);
    state->row_limits[TABLE_USER_STRING] = ROW_LIMIT;

    for (uint32_t row = 1; row <= md_row_count(md, TABLE_METHOD_DEF); row++) {
        const md_token method = make_token(TABLE_METHOD_DEF, row);
        const uint32_t code =
            md_value(md, COL_METHOD_DEF_ImplFlags, row) & METHOD_IMPL_CODE_TYPE_MASK;

        if (md_value(md, COL_METHOD_DEF_RVA, row) == 0 || code == METHOD_IMPL_RUNTIME ||
            method_is_forward_reference(md, method)) {
            continue;
        }

        const clr_status status = lift_body(state, method);
        if (status != CLR_OK) {
            error_prefix(state->error, "%s", token_description(state->memory, md, method));
            return status;
        }
    }
    return CLR_OK;
}

/* Returns 0 if only a full layout of the type could tell. */
static uint32_t field_size(lifter *state, md_token field)
{
    const metadata *md = state->input->md;
    signature decoded;

    if (signature_decode_as(&state->scratch, md_signature(md, field), CONVENTION_FIELD, &decoded,
                            NULL) != CLR_OK) {
        return 0;
    }

    const sig_type *type = sig_unmodified(&decoded.result);
    if (type->element == ELEMENT_VALUETYPE &&
        md_list(md, COL_TYPE_DEF_FieldList, type->token).count == 0) {
        return md_value(md, COL_CLASS_LAYOUT_ClassSize,
                        md_find(md, COL_CLASS_LAYOUT_Parent, type->token));
    }
    return element_number_size(type->element);
}

static clr_status find_section(const lifter *state, uint32_t rva, section_header *out)
{
    for (uint32_t i = 0; i < state->module->image.section_count; i++) {
        *out = pe_section(&state->module->image, i);
        out->virtual_size = out->virtual_size == 0 ? out->raw_size : out->virtual_size;
        if (rva - out->virtual_address < out->virtual_size) {
            return CLR_OK;
        }
    }
    return clr_fail(state->error, CLR_BAD_IMAGE,
                    "a field's data at address 0x%x lies in no section", rva);
}

/* Lifts the data of fields[0], and sets *taken to the number of fields that lie in it. Code may
 * reach writable data by arithmetic on a neighbour's address, so that stays in one piece. */
static clr_status lift_data(lifter *state, const placed_field *fields, size_t count, size_t *taken)
{
    const uint32_t rva = fields[0].rva;
    section_header section;
    chunk *piece = NULL;
    byte_span bytes = {0};
    size_t same = 0;
    uint32_t size = 0;
    bool is_size_known = true;

    TRY(find_section(state, rva, &section));
    for (; same < count && fields[same].rva == rva; same++) {
        const uint32_t own_size = field_size(state, fields[same].field);

        is_size_known = is_size_known && own_size != 0;
        size = MAX_OF(size, own_size);
    }

    const uint32_t rest = section.virtual_size - (rva - section.virtual_address);
    const bool is_writable =
        (section.characteristics & SECTION_WRITE) != 0 && !is_ready_to_run(state->module);
    if (is_writable || !is_size_known) {
        size = is_writable || same == count ? rest : MAX_OF(size, fields[same].rva - rva);
    }
    size = MIN_OF(size, rest);
    if (pe_data_from(&state->module->image, rva, "", &bytes, NULL) == CLR_OK) {
        bytes.size = MIN_OF(bytes.size, size);
    }

    const uint32_t alignment = UINT32_C(1) << __builtin_ctz(rva | DATA_ALIGNMENT);
    TRY(add_chunk(state,
                  (chunk){.section = is_writable ? ".data" : ".rdata",
                          .data = bytes,
                          .size = (uint32_t)bytes.size,
                          .characteristics = (is_writable ? CHUNK_VARIABLE : CHUNK_CONSTANT) |
                                             coff_alignment_flags(alignment)},
                  &piece));
    piece->size = size;
    for (*taken = 0; *taken < (is_writable ? count : same) && fields[*taken].rva - rva < size;
         ++*taken) {
        define(state->input, fields[*taken].field, piece, fields[*taken].rva - rva);
    }
    return CLR_OK;
}

static int compare_fields(const void *first, const void *second)
{
    const placed_field *a = first;
    const placed_field *b = second;

    if (a->rva != b->rva) {
        return a->rva < b->rva ? -1 : 1;
    }
    return (a->field > b->field) - (a->field < b->field);
}

static clr_status lift_fields(lifter *state)
{
    const metadata *md = state->input->md;
    placed_field *fields =
        ARENA_ARRAY(&state->scratch, placed_field, md_row_count(md, TABLE_FIELD_RVA));
    size_t count = 0;
    size_t taken = 0;

    TRY(allocated(fields != NULL, state->error));
    for (uint32_t row = 1; row <= md_row_count(md, TABLE_FIELD_RVA); row++) {
        fields[count] = (placed_field){md_value(md, COL_FIELD_RVA_RVA, row),
                                       md_reference(md, COL_FIELD_RVA_Field, row)};
        count += fields[count].field != 0;
    }
    qsort(fields, count, sizeof *fields, compare_fields);
    for (size_t i = 0; i < count; i += taken) {
        TRY(lift_data(state, fields + i, count - i, &taken));
    }
    return CLR_OK;
}

/* Tokens and addresses inside data cannot be found again once their relocations are gone. */
static bool has_linked_data(const module_file *module)
{
    const metadata *md = &module->md;
    const row_list globals = md_list(md, COL_TYPE_DEF_FieldList, GLOBAL_TYPE_TOKEN);

    for (uint32_t i = 0; i < globals.count; i++) {
        const md_token field = md_list_at(md, globals, i);
        const char *name = md_name(md, field);

        if ((md_value(md, COL_FIELD_Flags, field) & FIELD_ATTR_HAS_RVA) != 0 &&
            (strstr(name, "$initializer$") != NULL || strstr(name, "__unep@") != NULL)) {
            return true;
        }
    }
    return !is_ready_to_run(module) && md_row_count(md, TABLE_FIELD_RVA) != 0 &&
           module->image.directories[DIRECTORY_BASE_RELOCATION].size > ENTRY_STUB_RELOCATION_SIZE;
}

static clr_status open_image(lifter *state, byte_span content)
{
    link_input *input = state->input;
    module_file *module = ARENA_NEW(state->memory, module_file);
    byte_span root = {0};

    TRY(allocated(module != NULL, state->error));
    *module = (module_file){.path = input->name, .content = content};
    state->module = input->module = module;
    TRY(pe_read(content, &module->image, state->error));
    TRY(pe_read_cli_header(&module->image, &module->cli, state->error));
    TRY(pe_data(&module->image, module->cli.metadata, "the metadata", &root, state->error));
    TRY(metadata_read(state->memory, root, &module->md, state->error));
    if (image_is_mixed(module) || has_linked_data(module)) {
        return clr_fail(state->error, CLR_UNSUPPORTED,
                        "a linked %s image, which has lost the relocations that a link needs\n"
                        "  fix: link its objects instead",
                        image_is_mixed(module) ? "mixed" : "C++/CLI");
    }
    return input_index_metadata(state->memory, input, state->error);
}

static clr_status lift(lifter *state, byte_span content)
{
    link_input *input = state->input;

    TRY(open_image(state, content));

    const module_file *module = state->module;
    const size_t method_count = md_row_count(input->md, TABLE_METHOD_DEF);
    const size_t capacity = method_count + md_row_count(input->md, TABLE_FIELD_RVA);
    input->kind = md_row_count(input->md, TABLE_ASSEMBLY) != 0 ? INPUT_ASSEMBLY : INPUT_MODULE;
    input->machine = image_machine(module);
    input->type = IMAGE_SAFE;
    input->entry_point = module->cli.entry_point;
    input->chunks = ARENA_ARRAY(state->memory, chunk, capacity);
    input->symbols = ARENA_ARRAY(state->memory, link_symbol, capacity);
    TRY(allocated(input->chunks != NULL && input->symbols != NULL &&
                      (input->kind == INPUT_MODULE ||
                       VECTOR_PUSH(state->memory, &input->assembly_names,
                                   md_string(input->md, COL_ASSEMBLY_Name, 1))),
                  state->error));
    state->byte_budget = 4 * (uint64_t)content.size + method_count * LARGEST_TINY_BODY;
    TRY(lift_bodies(state));
    TRY(lift_fields(state));
    TRY(pe_data(&module->image, module->cli.resources, "the managed resources", &input->resources,
                state->error));
    TRY(resources_read_image(state->memory, &module->image, input->name, &input->win32_resources,
                             state->error));
    return input_classify_image(state->memory, input, state->error);
}

clr_status input_lift_image(arena *memory, byte_span content, link_input *input, clr_error *error)
{
    lifter state = {.memory = memory, .input = input, .error = error};
    const clr_status status = lift(&state, content);

    arena_destroy(&state.scratch);
    return status;
}

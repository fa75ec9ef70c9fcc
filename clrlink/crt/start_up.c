/* The entry point that stands between the runtime and a C program's main. */
#include "crt/crt.h"
#include "crt/transitions.h"
#include "names/symbols.h"

enum {
    WIN_MAIN_PARAMETER_COUNT = 4,
    SHOW_DEFAULT = 10, /* SW_SHOWDEFAULT. */
};

static bool has_entry_result(const signature *method)
{
    const element_type result = sig_unmodified(&method->result)->element;

    return result == ELEMENT_VOID || result == ELEMENT_I4 || result == ELEMENT_U4;
}

bool is_valid_entry_point(linker *link, md_token method)
{
    const signature decoded = decode_signature(link, method);
    const sig_type *parameter = decoded.count == 1 ? sig_unmodified(&decoded.items[0]) : NULL;

    return !decoded.has_this && decoded.generic_count == 0 && has_entry_result(&decoded) &&
           (decoded.count == 0 || (parameter != NULL && parameter->element == ELEMENT_SZARRAY &&
                                   sig_unmodified(parameter->inner)->element == ELEMENT_STRING));
}

bool is_c_main(linker *link, md_token method)
{
    const char *name = cell_text(link, COL_METHOD_DEF_Name, method);
    const bool is_windowed = strcmp(name + (name[0] == 'w'), "WinMain") == 0;

    if (builder_owner(&link->md, method) != GLOBAL_TYPE_TOKEN ||
        (!is_windowed && strcmp(name + (name[0] == 'w'), "main") != 0)) {
        return false;
    }

    const signature decoded = decode_signature(link, method);
    if (is_windowed) {
        return has_entry_result(&decoded) && decoded.count == WIN_MAIN_PARAMETER_COUNT;
    }
    return has_entry_result(&decoded) && decoded.count >= 1 && decoded.count <= 3 &&
           sig_unmodified(&decoded.items[0])->element == ELEMENT_I4;
}

static void emit_to_c_string(il_writer *writer, bool is_wide)
{
    emit_core_call(writer, INTEROP_SERVICES, "Marshal",
                   is_wide ? "StringToHGlobalUni" : "StringToHGlobalAnsi", "sns");
}

/* Turns the count on the stack to the size of that many pointers. */
static void emit_pointer_sizes(il_writer *writer)
{
    emit_with(writer, IL_SIZEOF, core_type(writer->link, "System", "IntPtr"));
    emit(writer, IL_MUL);
    emit(writer, IL_CONV_I);
}

/* Pushes the address of argv[i]. */
static void emit_slot(il_writer *writer)
{
    emit(writer, IL_LDLOC_1);
    emit(writer, IL_LDLOC_2);
    emit_pointer_sizes(writer);
    emit(writer, IL_ADD);
}

static void emit_argument_count(il_writer *writer)
{
    emit(writer, IL_LDLOC_0);
    emit(writer, IL_LDLEN);
    emit(writer, IL_CONV_I4);
}

/* The locals are string[] words, char **argv and int i. envp is argv's closing null: empty. */
static void emit_main_arguments(il_writer *writer, uint32_t count, bool is_wide)
{
    emit_core_call(writer, "System", "Environment", "GetCommandLineArgs", "s[s");
    emit(writer, IL_STLOC_0);
    emit_argument_count(writer);
    emit(writer, IL_LDC_I4_1);
    emit(writer, IL_ADD);
    emit_pointer_sizes(writer);
    emit_core_call(writer, INTEROP_SERVICES, "Marshal", "AllocHGlobal", "snn");
    emit(writer, IL_STLOC_1);

    const size_t loop = writer->body.size;
    emit(writer, IL_LDLOC_2);
    emit_argument_count(writer);

    const size_t finished = emit_branch(writer, IL_BGE);
    emit_slot(writer);
    emit(writer, IL_LDLOC_0);
    emit(writer, IL_LDLOC_2);
    emit(writer, IL_LDELEM_REF);
    emit_to_c_string(writer, is_wide);
    emit(writer, IL_STIND_I);
    emit(writer, IL_LDLOC_2);
    emit(writer, IL_LDC_I4_1);
    emit(writer, IL_ADD);
    emit(writer, IL_STLOC_2);
    emit_branch_back(writer, IL_BR, loop);
    emit_land(writer, finished);
    emit_slot(writer);
    emit(writer, IL_LDC_I4_0);
    emit(writer, IL_CONV_I);
    emit(writer, IL_STIND_I);
    emit_argument_count(writer);
    if (count >= 2) {
        emit(writer, IL_LDLOC_1);
    }
    if (count == 3) {
        emit_slot(writer);
    }
}

/* Only a mixed image can hold its own address. Windows takes null for the program's instance. */
static void emit_instance(il_writer *writer)
{
    linker *link = writer->link;

    if (link->type != IMAGE_IJW) {
        emit(writer, IL_LDC_I4_0);
        emit(writer, IL_CONV_I);
        return;
    }

    const md_token field = add_global_field(link, "<crt>instance", make_signature(link, "fn"));
    bind_to_data(link, field, make_pointer(link, image_base_symbol(link)));
    emit_with(writer, IL_LDSFLD, field);
}

static void emit_win_main_arguments(il_writer *writer, bool is_wide)
{
    emit_instance(writer);
    emit(writer, IL_LDC_I4_0);
    emit(writer, IL_CONV_I);
    emit_with(writer, IL_LDSTR, builder_add_user_string(&writer->link->md, span_of(" ", 2)));
    emit(writer, IL_LDARG_0);
    emit_core_call(writer, "System", "String", "Join", "sss[s");
    emit_to_c_string(writer, is_wide);
    emit_with(writer, IL_LDC_I4, SHOW_DEFAULT);
}

md_token make_start_up(linker *link, md_token function)
{
    const signature called = decode_signature(link, function);
    const bool is_wide = cell_text(link, COL_METHOD_DEF_Name, function)[0] == 'w';
    const md_token method = add_global_method(link, "<crt>start_up", make_signature(link, "s4[s"));
    il_writer writer = emit_begin(link, method, make_signature(link, "l[sn4"), 6);

    if (called.count == WIN_MAIN_PARAMETER_COUNT) {
        emit_win_main_arguments(&writer, is_wide);
    } else if (!is_valid_entry_point(link, function)) {
        emit_main_arguments(&writer, called.count, is_wide);
    } else if (called.count == 1) {
        emit(&writer, IL_LDARG_0);
    }
    open_method_to_assembly(link, function);
    emit_with(&writer, IL_CALL, function);
    if (sig_unmodified(&called.result)->element == ELEMENT_VOID) {
        emit_core_call(&writer, "System", "Environment", "get_ExitCode", "s4");
    }
    if (link->crt.exit_runner != 0) {
        emit(&writer, IL_LDNULL);
        emit(&writer, IL_LDNULL);
        emit_with(&writer, IL_CALL, link->crt.exit_runner);
    }
    emit_end(&writer);
    return method;
}

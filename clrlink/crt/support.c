/* Allocation, atexit, and the symbols that compilers expect of a C runtime. */
#include "crt/crt.h"
#include "crt/parts.h"
#include "crt/transitions.h"
#include "input/decorated.h"
#include "names/symbols.h"

typedef enum {
    SUPPORT_NONE,
    SUPPORT_NEW,
    SUPPORT_DELETE,
    SUPPORT_AT_EXIT,
} support_kind;

/* The list of exit functions is a chain of object[3]. */
enum {
    NODE_NEXT,
    NODE_FUNCTION,
    NODE_IS_NATIVE, /* Null for a managed function. */
    NODE_LENGTH,
};

static support_kind managed_kind(const char *link_name)
{
    static const struct {
        const char *prefix;
        support_kind kind;
    } known[] = {
        {"??2@$$F", SUPPORT_NEW},
        {"??_U@$$F", SUPPORT_NEW},
        {"??3@$$F", SUPPORT_DELETE},
        {"??_V@$$F", SUPPORT_DELETE},
        {"?atexit@@", SUPPORT_AT_EXIT},
        {"?_atexit_m@@", SUPPORT_AT_EXIT},
        {"?_atexit_m_appdomain@@", SUPPORT_AT_EXIT},
    };

    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (text_starts_with(link_name, known[i].prefix)) {
            return known[i].kind;
        }
    }
    return strcmp(link_name, "atexit") == 0 ? SUPPORT_AT_EXIT : SUPPORT_NONE;
}

static bool is_size(const sig_type *type)
{
    const element_type element = sig_unmodified(type)->element;

    return element == ELEMENT_U4 || element == ELEMENT_U8 || element == ELEMENT_U;
}

static bool is_address(const sig_type *type)
{
    const element_type element = sig_unmodified(type)->element;

    return element == ELEMENT_PTR || element == ELEMENT_FNPTR || element == ELEMENT_I;
}

bool can_supply_function(linker *link, const char *link_name, md_token declaration)
{
    const support_kind kind = managed_kind(link_name);

    if (kind == SUPPORT_NONE) {
        return can_supply_unwinder(link, link_name, declaration);
    }
    if (member_is_field(link, declaration)) {
        return false;
    }

    const signature method = decode_signature(link, declaration);
    const element_type result = sig_unmodified(&method.result)->element;
    if (kind == SUPPORT_NEW) {
        return method.count == 1 && is_size(&method.items[0]) && is_address(&method.result);
    }
    if (kind == SUPPORT_DELETE) {
        return (method.count == 1 || (method.count == 2 && is_size(&method.items[1]))) &&
               is_address(&method.items[0]) && result == ELEMENT_VOID;
    }
    return method.count == 1 && is_address(&method.items[0]) && result == ELEMENT_I4;
}

static void emit_node_item(il_writer *writer, uint32_t index)
{
    emit(writer, IL_LDLOC_0);
    emit_with(writer, IL_LDC_I4, index);
    emit(writer, IL_LDELEM_REF);
}

static void emit_exit_call(il_writer *writer, const char *shape, size_t loop)
{
    linker *link = writer->link;

    emit_node_item(writer, NODE_FUNCTION);
    emit_with(writer, IL_UNBOX_ANY, core_type(link, "System", "IntPtr"));
    emit_with(writer, IL_CALLI,
              shared_row(link, TABLE_STAND_ALONE_SIG, CELLS(make_signature(link, shape))));
    emit_branch_back(writer, IL_BR, loop);
}

/* The runner has the form of an EventHandler. It unlinks each function before calling it, so a
 * function may register another, and a second run finds nothing to do. */
static void add_exit_runner(linker *link)
{
    const md_token event_arguments = core_type(link, "System", "EventArgs");

    link->crt.exit_list =
        add_global_field(link, "<crt>exit_functions", make_signature(link, "f[o"));
    link->crt.exit_runner = add_global_method(link, "<crt>run_exit_functions",
                                              make_signature(link, "svoC", event_arguments));

    static const uint8_t object_array[] = {ELEMENT_SZARRAY, ELEMENT_OBJECT};
    const uint32_t node_type =
        builder_add_blob(&link->md, span_of(object_array, sizeof object_array));
    il_writer writer = emit_begin(link, link->crt.exit_runner, make_signature(link, "l[o"), 2);
    const size_t loop = writer.body.size;

    emit_with(&writer, IL_LDSFLD, link->crt.exit_list);
    emit(&writer, IL_DUP);
    emit(&writer, IL_STLOC_0);

    const size_t finished = emit_branch(&writer, IL_BRFALSE);
    emit_node_item(&writer, NODE_NEXT);
    emit_with(&writer, IL_CASTCLASS, shared_row(link, TABLE_TYPE_SPEC, CELLS(node_type)));
    emit_with(&writer, IL_STSFLD, link->crt.exit_list);
    emit_node_item(&writer, NODE_IS_NATIVE);

    const size_t native = emit_branch(&writer, IL_BRTRUE);
    emit_exit_call(&writer, "sv", loop);
    emit_land(&writer, native);
    emit_exit_call(&writer, "cv", loop);
    emit_land(&writer, finished);
    emit_end(&writer);
}

static void emit_subscription(il_writer *writer, const char *event)
{
    linker *link = writer->link;
    const md_token domain = core_type(link, "System", "AppDomain");
    const md_token handler = core_type(link, "System", "EventHandler");

    emit_with(writer, IL_CALL,
              core_member(link, domain, "get_CurrentDomain", make_signature(link, "sC", domain)));
    emit(writer, IL_LDNULL);
    emit_with(writer, IL_LDFTN, link->crt.exit_runner);
    emit_with(writer, IL_NEWOBJ, core_member(link, handler, ".ctor", make_signature(link, "ivon")));
    emit_with(writer, IL_CALLVIRT,
              core_member(link, domain, event, make_signature(link, "ivC", handler)));
}

static void add_unload_watcher(linker *link)
{
    const md_token method =
        add_global_method(link, "<crt>watch_unload", make_signature(link, "sv"));
    il_writer writer = emit_begin(link, method, 0, 3);

    emit_subscription(&writer, "add_DomainUnload");
    emit_end(&writer);
    builder_set(&link->md, COL_METHOD_DEF_ImplFlags, method, METHOD_IMPL_NO_INLINING);
    link->crt.unload_watcher = method;
}

/* The default domain is never unloaded, and a runtime that has no other may lack the event. Such a
 * runtime never compiles the method that names it. */
static void emit_unload_subscription(il_writer *writer)
{
    linker *link = writer->link;
    const md_token domain = core_type(link, "System", "AppDomain");

    emit_with(writer, IL_CALL,
              core_member(link, domain, "get_CurrentDomain", make_signature(link, "sC", domain)));
    emit_with(writer, IL_CALLVIRT,
              core_member(link, domain, "IsDefaultAppDomain", make_signature(link, "ib")));

    const size_t is_default = emit_branch(writer, IL_BRTRUE);
    emit_with(writer, IL_CALL, link->crt.unload_watcher);
    emit_land(writer, is_default);
}

static void emit_node_start(il_writer *writer, uint32_t index)
{
    emit(writer, IL_DUP);
    emit_with(writer, IL_LDC_I4, index);
}

static void emit_at_exit(il_writer *writer, bool is_native)
{
    linker *link = writer->link;

    if (link->crt.exit_runner == 0) {
        add_exit_runner(link);
        add_unload_watcher(link);
    }
    emit_with(writer, IL_LDSFLD, link->crt.exit_list);

    const size_t subscribed = emit_branch(writer, IL_BRTRUE);
    emit_subscription(writer, "add_ProcessExit");
    emit_unload_subscription(writer);
    emit_land(writer, subscribed);
    emit_with(writer, IL_LDC_I4, NODE_LENGTH);
    emit_with(writer, IL_NEWARR, core_type(link, "System", "Object"));
    emit_node_start(writer, NODE_NEXT);
    emit_with(writer, IL_LDSFLD, link->crt.exit_list);
    emit(writer, IL_STELEM_REF);
    for (uint32_t index = NODE_FUNCTION; index <= (is_native ? NODE_IS_NATIVE : NODE_FUNCTION);
         index++) {
        emit_node_start(writer, index);
        emit(writer, IL_LDARG_0);
        emit_with(writer, IL_BOX, core_type(link, "System", "IntPtr"));
        emit(writer, IL_STELEM_REF);
    }
    emit_with(writer, IL_STSFLD, link->crt.exit_list);
    emit(writer, IL_LDC_I4_0);
}

static void emit_support(linker *link, support_kind kind, md_token method, bool is_for_native_code)
{
    il_writer writer = emit_begin(link, method, 0, 4);

    if (kind == SUPPORT_AT_EXIT) {
        const sig_type *function = sig_unmodified(&decode_signature(link, method).items[0]);

        emit_at_exit(&writer,
                     is_for_native_code || (function->element == ELEMENT_FNPTR &&
                                            function->method->convention != CONVENTION_DEFAULT));
    } else {
        emit(&writer, IL_LDARG_0);
        emit(&writer, IL_CONV_U);
        emit_core_call(&writer, INTEROP_SERVICES, "Marshal",
                       kind == SUPPORT_NEW ? "AllocHGlobal" : "FreeHGlobal",
                       kind == SUPPORT_NEW ? "snn" : "svn");
    }
    emit_end(&writer);
}

void emit_call_at_exit(il_writer *writer, md_token function)
{
    linker *link = writer->link;
    const char *name =
        link_format(link, "%s_at_exit", cell_text(link, COL_METHOD_DEF_Name, function));
    const md_token at_exit = add_global_method(link, name, make_signature(link, "s4n"));

    emit_support(link, SUPPORT_AT_EXIT, at_exit, false);
    emit_with(writer, IL_LDFTN, function);
    emit_with(writer, IL_CALL, at_exit);
    emit(writer, IL_POP);
}

void supply_function(linker *link, const char *link_name, md_token method)
{
    if (!supply_unwinder(link, link_name, method)) {
        emit_support(link, managed_kind(link_name), method, false);
    }
}

/* The constructors and destructors of thread-local variables run before the runtime has met the
 * thread and after it has let go of it, when a call to managed code is fatal. So new and delete
 * must then go straight to the functions that AllocHGlobal and FreeHGlobal call on Windows. */
static bool runs_at_thread_edges(const linker *link)
{
    return find_global(link, link->machine == MACHINE_X86 ? "___tlregdtor" : "__tlregdtor") !=
               NULL ||
           link->crt.thread_constructors != NULL;
}

/* Native code gets the managed functions, so both sides share one heap and one list. */
static link_symbol *supply_native_function(linker *link, const char *name, const char *plain)
{
    static const struct {
        const char *names; /* MSVC's for x86 and x64, and GCC's. */
        support_kind kind;
        const char *shape;
    } functions[] = {
        {" ??2@YAPAXI@Z ??2@YAPEAX_K@Z _Znwj _Znwy ", SUPPORT_NEW, "snu"},
        {" ??_U@YAPAXI@Z ??_U@YAPEAX_K@Z _Znaj _Znay ", SUPPORT_NEW, "snu"},
        {" ??3@YAXPAX@Z ??3@YAXPEAX@Z _ZdlPv ", SUPPORT_DELETE, "svn"},
        {" ??_V@YAXPAX@Z ??_V@YAXPEAX@Z _ZdaPv ", SUPPORT_DELETE, "svn"},
        {" ??3@YAXPAXI@Z ??3@YAXPEAX_K@Z _ZdlPvj _ZdlPvy ", SUPPORT_DELETE, "svnu"},
        {" ??_V@YAXPAXI@Z ??_V@YAXPEAX_K@Z _ZdaPvj _ZdaPvy ", SUPPORT_DELETE, "svnu"},
        {" atexit ", SUPPORT_AT_EXIT, "s4n"},
    };
    const char *word = link_format(link, " %s ", plain);

    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (strchr(plain, ' ') == NULL && strstr(functions[i].names, word) != NULL) {
            if (functions[i].kind != SUPPORT_AT_EXIT && runs_at_thread_edges(link)) {
                return supply_part(link, functions[i].kind == SUPPORT_NEW ? "<crt>allocate"
                                                                          : "<crt>release");
            }

            const md_token method = add_global_method(link, link_format(link, "<crt>%s", plain),
                                                      make_signature(link, functions[i].shape));

            emit_support(link, functions[i].kind, method, true);
            return make_native_entry(link, method, name);
        }
    }
    return NULL;
}

link_symbol *image_base_symbol(linker *link)
{
    return make_chunk(link, "", 0, 1, (byte_span){0}, 0);
}

link_symbol *supply_symbol(linker *link, const char *name)
{
    static const uint8_t return_at_once[] = {0xC3};
    /* Touches each page of the rax bytes below the stack, and keeps every register. */
    static const uint8_t probe_stack[] = {
        0x51,                                     /* push rcx */
        0x31, 0xC9,                               /* xor ecx, ecx */
        0x48, 0x81, 0xE9, 0x00, 0x10, 0x00, 0x00, /* next: sub rcx, 0x1000 */
        0x48, 0x85, 0x4C, 0x0C, 0x10,             /* test [rsp + rcx + 16], rcx */
        0x48, 0x01, 0xC1,                         /* add rcx, rax */
        0x7E, 0x05,                               /* jle done */
        0x48, 0x29, 0xC1,                         /* sub rcx, rax */
        0xEB, 0xEA,                               /* jmp next */
        0x59,                                     /* done: pop rcx */
        0xC3,                                     /* ret */
    };
    const byte_span bare = plain_c_name(name, link->machine);
    const char *plain = link_format(link, "%.*s", (int)bare.size, (const char *)bare.bytes);

    /* Objects ask for these only to bring in start-up code; the second is Visual C++ 2003's. */
    if (strcmp(plain, "_fltused") == 0 ||
        strcmp(plain, "_check_commonlanguageruntime_version") == 0) {
        return make_chunk(link, ".data", CHUNK_VARIABLE, 4, (byte_span){0}, 4);
    }
    if (strcmp(plain, "__ImageBase") == 0) {
        return image_base_symbol(link);
    }
    /* GCC's main calls this to run the initialisers, which the module constructor has done. */
    if (strcmp(plain, "__main") == 0) {
        return make_chunk(link, ".text", CHUNK_CODE, 1, span_of(return_at_once, 1), 1);
    }
    if (link->machine == MACHINE_X64 &&
        (strcmp(name, "__chkstk") == 0 || strcmp(name, "___chkstk_ms") == 0)) {
        return make_chunk(link, ".text", CHUNK_CODE, 16, span_of(probe_stack, sizeof probe_stack),
                          sizeof probe_stack);
    }
    if (link->type != IMAGE_IJW) {
        return NULL;
    }

    /* The offset in a thread's TEB of its array of TLS blocks. */
    if (link->machine == MACHINE_X86 && strcmp(name, "__tls_array") == 0) {
        link_symbol *offset = LINK_NEW(link, link_symbol);

        *offset = (link_symbol){.kind = SYMBOL_ABSOLUTE, .value = 0x2C};
        return offset;
    }

    link_symbol *part = supply_part(link, name);
    return part != NULL ? part : supply_native_function(link, name, plain);
}

/* The entry pass: chooses the function that a program starts with. */
#include "base/suggest.h"
#include "crt/crt.h"
#include "names/symbols.h"
#include "passes/bind.h"
#include "passes/passes.h"

typedef VECTOR(md_token) method_list;

/* Returns "Namespace.Outer.Inner.Method", or a global function's name. */
static const char *dotted_name(linker *link, md_token method)
{
    const merged_row *info = row_info(link, method);
    const metadata *md = info->input->md;
    const char *name = md_name(md, info->token);
    md_token type = md_parent(md, info->token);

    while (type > GLOBAL_TYPE_TOKEN) {
        const type_name own = md_type_name(md, type);

        name = link_format(link, "%s%s%s.%s", own.name_space, own.name_space[0] == '\0' ? "" : ".",
                           own.name, name);
        type = info->input->enclosing_types[token_row(type)];
    }
    return name;
}

static bool is_defined_by_input(const linker *link, md_token method)
{
    const merged_row *info = row_info(link, method);

    return info->input != NULL && info->definition != NULL &&
           info->definition->input == info->input;
}

static void choose_among(linker *link, const method_list *methods)
{
    buffer list = buffer_create(link->memory);

    link->entry_point = methods->items[0];
    for (size_t i = 0; methods->count > 1 && i < methods->count; i++) {
        buffer_format(&list, "\n  %s in %s", describe_row(link, methods->items[i]),
                      row_origin(link, methods->items[i]));
    }
    if (methods->count > 1) {
        link_error(link, NULL, LNK_NO_ENTRY_POINT,
                   "more than one method could be the entry point:%s\n"
                   "  fix: choose one with /ENTRY:Type.Method",
                   buffer_text(&list));
    }
}

static void report_bad_form(linker *link, md_token method)
{
    link_error(link, row_origin(link, method), LNK_BAD_ENTRY_POINT,
               "%s cannot be the entry point: it must be static, return void or int, and take "
               "nothing or string[]",
               describe_row(link, method));
}

/* A native function needs a method to stand for it. One with fewer parameters ignores the rest. */
static bool choose_native(linker *link, const char *name, const char *shape)
{
    const global_name *global = link->type == IMAGE_IJW ? find_c_symbol(link, name) : NULL;

    if (global == NULL || global->import != NULL || symbol_chunk(global->definition) == NULL) {
        return false;
    }
    if (link->kind == OUTPUT_LIBRARY) {
        link->native_entry_point = global->definition;
        LINK_PUSH(link, &link->roots, (link_root){global->definition, "/ENTRY", NULL});
    } else {
        link->entry_point = add_global_method(link, name, make_signature(link, shape));
        bind_to_code(link, link->entry_point, global->definition, global->name);
    }
    return true;
}

static bool choose_native_main(linker *link)
{
    return choose_native(link, "main", "s44nn") || choose_native(link, "wmain", "s44nn") ||
           choose_native(link, "WinMain", "s4nnn4") || choose_native(link, "wWinMain", "s4nnn4");
}

static bool choose_library_start_up(linker *link)
{
    static const char *const names[] = {"mainCRTStartup", "wmainCRTStartup", "WinMainCRTStartup",
                                        "wWinMainCRTStartup"};

    for (size_t i = 0; i < link->globals.entries.count; i++) {
        const global_name *global = link->globals.entries.items[i].pointer;

        if (global->definition != NULL && token_table(global->member) == TABLE_METHOD_DEF &&
            text_starts_with(global->name, "?mainCRTStartup")) {
            link->entry_point = global->member;
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (choose_native(link, names[i], "s4")) {
            return true;
        }
    }
    return false;
}

/* An assembly that is merged into a program loses its own entry point. */
static bool choose_declared(linker *link)
{
    method_list methods = {0};

    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        const link_input *input = link->managed_inputs.items[i];
        const md_token token = input->entry_point;

        if (token_table(token) == TABLE_METHOD_DEF && md_has_row(input->md, token) &&
            input->unit == 0 && input->merged[TABLE_METHOD_DEF][token_row(token)] != 0) {
            LINK_PUSH(link, &methods, input->merged[TABLE_METHOD_DEF][token_row(token)]);
        }
    }
    if (methods.count != 0) {
        choose_among(link, &methods);
    }
    return methods.count != 0;
}

static void choose_default(linker *link)
{
    method_list methods = {0};
    md_token misfit = 0;

    if (choose_declared(link) || choose_library_start_up(link)) {
        return;
    }
    for (uint32_t row = 1; row <= builder_row_count(&link->md, TABLE_METHOD_DEF); row++) {
        const md_token method = make_token(TABLE_METHOD_DEF, row);
        const char *name = cell_text(link, COL_METHOD_DEF_Name, method);
        const bool is_main =
            strcmp(name, "Main") == 0 || strcmp(name, "main") == 0 || strcmp(name, "wmain") == 0;

        if (!is_defined_by_input(link, method)) {
            continue;
        }
        if ((is_main && is_valid_entry_point(link, method)) || is_c_main(link, method)) {
            LINK_PUSH(link, &methods, method);
        } else if (is_main) {
            misfit = method;
        }
    }
    if (methods.count != 0) {
        choose_among(link, &methods);
    } else if (choose_native_main(link)) {
        return;
    } else if (misfit != 0) {
        report_bad_form(link, misfit);
    } else {
        link_error(link, link->output_path, LNK_NO_ENTRY_POINT,
                   "there is no entry point: no input has a static Main or a main\n"
                   "  fix: name one with /ENTRY:Type.Method, or link a library with /DLL");
    }
}

/* People write Type::Method as IL does, and nested types with "+" or "/". */
static const char *with_dots(linker *link, const char *name)
{
    buffer text = buffer_create(link->memory);

    for (; *name != '\0'; name++) {
        if (name[0] != ':' || name[1] != ':') {
            buffer_put(&text, strchr(":+/", *name) != NULL ? "." : name, 1);
        }
    }
    return buffer_text(&text);
}

static void report_missing(linker *link, const char *name)
{
    suggestion nearest = suggestion_start(name);
    const char *namesake = NULL;
    const char *own_name = strrchr(name, '.') != NULL ? strrchr(name, '.') + 1 : name;

    for (uint32_t row = 1; row <= builder_row_count(&link->md, TABLE_METHOD_DEF); row++) {
        const md_token method = make_token(TABLE_METHOD_DEF, row);

        if (is_defined_by_input(link, method)) {
            const char *candidate = dotted_name(link, method);

            suggestion_offer(&nearest, candidate);
            if (strcmp(cell_text(link, COL_METHOD_DEF_Name, method), own_name) == 0) {
                namesake = candidate;
            }
        }
    }
    namesake = nearest.best != NULL ? nearest.best : namesake;
    link_error(link, link->output_path, LNK_NO_ENTRY_POINT, "the entry point %s is not defined%s",
               link->options.entry,
               namesake == NULL ? "" : link_format(link, "\n  did you mean %s?", namesake));
}

/* As for link.exe, a name with no type also finds a class's method, if no function has it. */
static void find_class_methods(linker *link, const char *name, method_list *methods)
{
    if (link->kind != OUTPUT_PROGRAM || find_c_symbol(link, name) != NULL) {
        return;
    }
    for (uint32_t row = 1; row <= builder_row_count(&link->md, TABLE_METHOD_DEF); row++) {
        const md_token method = make_token(TABLE_METHOD_DEF, row);

        if (is_defined_by_input(link, method) &&
            strcmp(cell_text(link, COL_METHOD_DEF_Name, method), name) == 0 &&
            is_valid_entry_point(link, method)) {
            LINK_PUSH(link, methods, method);
        }
    }
}

static void choose_named(linker *link)
{
    const char *name = with_dots(link, link->options.entry);
    const global_name *global = find_global(link, link->options.entry);
    method_list methods = {0};
    md_token misfit = 0;

    for (uint32_t row = 1; row <= builder_row_count(&link->md, TABLE_METHOD_DEF); row++) {
        const md_token method = make_token(TABLE_METHOD_DEF, row);

        if (!is_defined_by_input(link, method) ||
            ((global == NULL || global->member != method) &&
             (strstr(name, cell_text(link, COL_METHOD_DEF_Name, method)) == NULL ||
              strcmp(dotted_name(link, method), name) != 0))) {
            continue;
        }
        if (is_valid_entry_point(link, method)) {
            LINK_PUSH(link, &methods, method);
        } else {
            misfit = method;
        }
    }
    if (methods.count == 0 && misfit == 0) {
        find_class_methods(link, name, &methods);
    }
    if (link->kind == OUTPUT_LIBRARY && (methods.count != 0 || misfit != 0)) {
        link_error(link, link->output_path, LNK_MANAGED_DLL_ENTRY,
                   "the entry point of a DLL cannot be managed, as %s is\n"
                   "  fix: leave out /ENTRY, or compile that function as native code",
                   name);
    } else if (methods.count != 0) {
        choose_among(link, &methods);
    } else if (misfit != 0) {
        report_bad_form(link, misfit);
    } else if (!choose_native(link, link->options.entry, "s4")) {
        if (link->kind == OUTPUT_PROGRAM && strstr(name, "ainCRTStartup") != NULL) {
            choose_default(link);
        } else {
            report_missing(link, name);
        }
    }
}

static uint16_t choose_subsystem(const linker *link)
{
    const link_input *source =
        link->primary != NULL ? link->primary : row_info(link, link->entry_point)->input;

    if (link->options.subsystem != 0) {
        return link->options.subsystem;
    }
    if (strstr(cell_text(link, COL_METHOD_DEF_Name, link->entry_point), "WinMain") != NULL) {
        return SUBSYSTEM_WINDOWS;
    }
    return source != NULL && source->module->image.subsystem != 0 ? source->module->image.subsystem
                                                                  : SUBSYSTEM_CONSOLE;
}

void choose_entry_point(linker *link)
{
    if (link->options.entry != NULL && link->kind != OUTPUT_OBJECT) {
        choose_named(link);
    } else if (link->kind == OUTPUT_PROGRAM) {
        choose_default(link);
    } else if (link->kind != OUTPUT_LIBRARY) {
        choose_declared(link);
    } else if (!link->options.has_no_entry && !choose_native(link, "_DllMainCRTStartup", "")) {
        choose_native(link, "DllMain", "");
    }
    if (link->entry_point != 0) {
        row_info(link, link->entry_point)->is_root = true;
        link_explain(link, "Entry point %s", describe_row(link, link->entry_point));
    }
    link->subsystem = choose_subsystem(link);
}

/* The start-up pass: once the mark pass has shown what is used, adds the module constructor and the
 * code around the entry point. */
#include "crt/crt.h"
#include "mark/mark.h"
#include "passes/passes.h"

static apartment declared_apartment(const linker *link, md_token method)
{
    const merged_row *info = row_info(link, method);

    if (info->input == NULL) {
        return APARTMENT_NONE;
    }
    if (md_find_attribute(info->input->md, info->token, "System", "STAThreadAttribute") != 0) {
        return APARTMENT_STA;
    }
    return md_find_attribute(info->input->md, info->token, "System", "MTAThreadAttribute") != 0
               ? APARTMENT_MTA
               : APARTMENT_NONE;
}

static void finish_entry_point(linker *link)
{
    const md_token function = link->entry_point;
    const apartment declared = declared_apartment(link, function);
    const apartment requested = MAX_OF(link->options.thread, APARTMENT_NONE);
    const apartment chosen = declared != APARTMENT_NONE ? declared : requested;

    if (!is_marked(link, link->crt.exit_runner)) {
        link->crt.exit_runner = 0;
    }
    if (link->crt.exit_runner != 0 || !is_valid_entry_point(link, function) ||
        (member_flags(link, function) & METHOD_ATTR_PINVOKE) != 0) {
        link->entry_point = make_start_up(link, function);
        row_info(link, link->entry_point)->is_root = true;
    }
    if (requested != APARTMENT_NONE && chosen != requested) {
        link_warning(link, row_origin(link, function), LNK_THREAD_ATTRIBUTE_IGNORED,
                     "the entry point %s already has a thread attribute, so /CLRTHREADATTRIBUTE is "
                     "ignored",
                     describe_row(link, function));
    }
    if (chosen != APARTMENT_NONE && (declared == APARTMENT_NONE || link->entry_point != function)) {
        add_marker_attribute(link, link->entry_point, "System",
                             chosen == APARTMENT_STA ? "STAThreadAttribute" : "MTAThreadAttribute");
    }
}

void add_start_up(linker *link)
{
    add_module_constructor(link);
    mark_added_rows(link); /* The constructor may be the only user of atexit. */
    if (link->kind == OUTPUT_PROGRAM && link->entry_point != 0) {
        finish_entry_point(link);
    } else if (link->kind != OUTPUT_OBJECT && link->kind != OUTPUT_PROGRAM &&
               link->options.thread > APARTMENT_NONE) {
        link_warning(link, link->output_path, LNK_SWITCH_IGNORED,
                     "/CLRTHREADATTRIBUTE is ignored, since only a program has an entry thread");
    }
    mark_added_rows(link);
}

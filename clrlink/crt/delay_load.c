/* /DELAYLOAD. The slot of a delayed import starts as the address of code that loads the DLL, fills
 * the slot and goes on to the function. That code is made before the mark pass, so that it and the
 * helper are in the output only if the import is used; output/imports.c then writes the tables. */
#include <strings.h>

#include "crt/crt.h"
#include "crt/parts.h"

static link_symbol *make_first_call(linker *link, const link_import *import)
{
    static const char x64[] = "\x48\x8D\x05\0\0\0\0" /* lea rax, [slot] */
                              "\x4C\x8D\x1D\0\0\0\0" /* lea r11, [descriptor] */
                              "\xE9\0\0\0\0";        /* jmp crt_enter_delayed */
    static const char x86[] = "\x51\x52"             /* push ecx; push edx */
                              "\x68\0\0\0\0"         /* push slot */
                              "\x68\0\0\0\0"         /* push descriptor */
                              "\xE9\0\0\0\0";        /* jmp crt_enter_delayed */
    const bool is_x86 = link->machine == MACHINE_X86;
    const byte_span bytes = is_x86 ? span_of(x86, sizeof x86 - 1) : span_of(x64, sizeof x64 - 1);
    const fix_kind kind = is_x86 ? FIX_ADDRESS_32 : FIX_RELATIVE;
    const uint32_t size = (uint32_t)bytes.size;
    link_symbol *code = make_chunk(link, ".text$thunks", CHUNK_CODE, 1, bytes, size);

    add_fix(link, code->chunk, 3, kind, import->slot);
    add_fix(link, code->chunk, size - 9, kind, import->delay_descriptor);
    add_fix(link, code->chunk, size - 4, FIX_RELATIVE, find_or_supply(link, "<crt>enter_delayed"));
    return code;
}

static bool is_from_input(linker *link, const char *name)
{
    const global_name *global = find_c_symbol(link, name);

    return global != NULL && global->definition->input != NULL;
}

static void refuse_hooks(linker *link)
{
    static const char *const hooks[] = {"__pfnDliNotifyHook2", "__pfnDliFailureHook2"};

    for (size_t i = 0; i < COUNT_OF(hooks); i++) {
        if (is_from_input(link, hooks[i]) && !is_from_input(link, "__delayLoadHelper2")) {
            link_error(link, NULL, LNK_CANNOT_DELAY,
                       "clrlink's delay-load helper would not call %s\n"
                       "  fix: link a helper that does, with /WHOLEARCHIVE:delayimp.lib",
                       hooks[i]);
        }
    }
}

static void delay_dll(linker *link, const char *dll)
{
    link_symbol *descriptor = make_chunk(link, DELAY_DESCRIPTOR_SECTION, CHUNK_CONSTANT, 4,
                                         (byte_span){0}, DELAY_DESCRIPTOR_SIZE);
    bool has_imports = false;

    for (size_t i = 0; i < link->imports.count; i++) {
        link_import *import = link->imports.items[i];

        if (strcasecmp(import->entry.dll, dll) != 0) {
            continue;
        }
        has_imports = true;
        if (import->entry.is_data) {
            link_error(link, import->library, LNK_CANNOT_DELAY,
                       "%s cannot be loaded late, because the variable %s is imported from it\n"
                       "  fix: leave out /DELAYLOAD:%s",
                       dll, import->entry.symbol, dll);
        } else if (import->delay_descriptor == NULL) {
            import->delay_descriptor = descriptor;
            import->first_call = make_first_call(link, import);
            add_fix(link, import->slot->chunk, 0, FIX_NOTHING, import->first_call);
        }
    }
    if (!has_imports) {
        link_warning(link, NULL, LNK_NOTHING_DELAYED,
                     "/DELAYLOAD:%s is ignored, since nothing is imported from it", dll);
    }
}

void delay_imports(linker *link)
{
    const sourced_list *dlls = &link->options.delayed_dlls;

    /* An IL-only image imports through P/Invokes, which load their DLL at the first call anyway. */
    if (dlls->count == 0 || !has_parts(link)) {
        return;
    }
    refuse_hooks(link);
    for (size_t i = 0; i < dlls->count; i++) {
        if (strcasecmp(dlls->items[i].text, "kernel32.dll") == 0) {
            link_error(link, NULL, LNK_CANNOT_DELAY,
                       "kernel32.dll cannot be loaded late, because it is what loads DLLs");
        } else {
            delay_dll(link, dlls->items[i].text);
        }
    }
}

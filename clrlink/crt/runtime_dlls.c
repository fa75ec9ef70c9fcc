/* Stands in for the import libraries of Microsoft's C and C++ runtimes. */
#include <strings.h>

#include "crt/crt.h"
#include "input/decorated.h"

enum {
    R80 = 1 << 0, /* msvcr80.dll, and so on. */
    R90 = 1 << 1,
    R100 = 1 << 2,
    R110 = 1 << 3,
    R120 = 1 << 4,
    MSVCR = R80 | R90 | R100 | R110 | R120,
    VC140 = 1 << 5,
    VC140_1 = 1 << 6,
    UCRT = 1 << 7,
    P140 = 1 << 8,
    DATA = 1 << 9,
    DEBUG_ONLY = 1 << 10,
};

/* The names share one array of characters, since a pointer to each would have to be relocated at
 * every start of the program. Each ends with a zero byte. */
#pragma GCC diagnostic ignored "-Woverlength-strings"
#define EXPORT(symbol, flags) symbol "\0"
static const char x86_symbols[] =
#include "crt/runtime_exports_x86.def"
    ;
static const char x64_symbols[] =
#include "crt/runtime_exports_x64.def"
    ;
#undef EXPORT

#define EXPORT(symbol, flags) flags,
static const uint16_t x86_flags[] = {
#include "crt/runtime_exports_x86.def"
};
static const uint16_t x64_flags[] = {
#include "crt/runtime_exports_x64.def"
};
#undef EXPORT

/* Of two DLLs that have a name, the first is used, as in Microsoft's libraries. */
static const struct {
    uint16_t flag;
    const char *release;
    const char *debug;
} dlls[] = {
    {R80, "msvcr80.dll", "msvcr80d.dll"},
    {R90, "msvcr90.dll", "msvcr90d.dll"},
    {R100, "msvcr100.dll", "msvcr100d.dll"},
    {R110, "msvcr110.dll", "msvcr110d.dll"},
    {R120, "msvcr120.dll", "msvcr120d.dll"},
    {VC140, "vcruntime140.dll", "vcruntime140d.dll"},
    {VC140_1, "vcruntime140_1.dll", "vcruntime140_1d.dll"},
    {UCRT, "ucrtbase.dll", "ucrtbased.dll"},
    {P140, "msvcp140.dll", NULL},
};

static bool is_missing(const linker *link, const char *library)
{
    for (size_t i = 0; i < link->load.missing_libraries.count; i++) {
        if (strcasecmp(link->load.missing_libraries.items[i], library) == 0) {
            return true;
        }
    }
    return false;
}

static bool mentions(const sourced_list *list, const char *text)
{
    for (size_t i = 0; i < list->count; i++) {
        if (strstr(list->items[i].text, text) != NULL) {
            return true;
        }
    }
    return false;
}

/* Visual C++ 2005 and 2008 name their runtime in a manifest dependency, and later ones write their
 * version for /FAILIFMISMATCH. An object that does neither gets today's runtime.
 *
 * The C++ library frees what the program's operator new gave it. That is sound only where its heap
 * is the process's, as ours is, which holds for the release build of msvcp140.dll alone. */
static uint32_t wanted_dlls(const linker *link, bool is_debug)
{
    static const struct {
        const char *sign;
        uint16_t flag;
    } versions[] = {
        {"Microsoft.VC80.", R80}, {"Microsoft.VC90.", R90}, {"_MSC_VER=1600", R100},
        {"_MSC_VER=1700", R110},  {"_MSC_VER=1800", R120},
    };

    for (size_t i = 0; i < COUNT_OF(versions); i++) {
        if (mentions(&link->options.manifest_dependencies, versions[i].sign) ||
            mentions(&link->options.matched_values, versions[i].sign)) {
            return versions[i].flag;
        }
    }
    return VC140 | VC140_1 | UCRT | (!is_debug && is_missing(link, "msvcprt.lib") ? P140 : 0);
}

/* OLDNAMES gives a function such as _strdup the name that POSIX and older compilers had for it. */
static bool has_old_name(linker *link, const char *name)
{
    static const char old_names[] =
        " access chdir chmod chsize close creat dup dup2 ecvt eof execl execle execlp execlpe "
        "execv execve execvp execvpe fcloseall fcvt fdopen fgetchar filelength fileno flushall "
        "fputchar gcvt getch getche getcwd getpid getw isatty itoa j0 j1 jn kbhit lfind locking "
        "lsearch lseek ltoa memccpy memicmp mkdir mktemp open putch putenv putw read rmdir "
        "rmtmp setmode sopen spawnl spawnle spawnlp spawnlpe spawnv spawnve spawnvp spawnvpe "
        "strdup stricmp strlwr strnicmp strnset strrev strset strupr swab tell tempnam tzset "
        "ultoa umask ungetch unlink wcsdup wcsicmp wcsicoll wcslwr wcsnicmp wcsnset wcsrev "
        "wcsset wcsupr write y0 y1 yn ";

    return name[0] == '_' && strstr(old_names, link_format(link, " %s ", name + 1)) != NULL;
}

import_list runtime_imports(linker *link)
{
    const bool is_debug = is_missing(link, "msvcrtd.lib");
    import_list imports = {0};
    const bool is_x86 = link->machine == MACHINE_X86;
    const char *symbol = is_x86 ? x86_symbols : x64_symbols;

    if ((!is_x86 && link->machine != MACHINE_X64) ||
        (!is_debug && !is_missing(link, "msvcrt.lib"))) {
        return imports;
    }

    const uint32_t wanted = wanted_dlls(link, is_debug);
    const bool wants_old_names = is_missing(link, "oldnames.lib");
    for (size_t i = 0; *symbol != '\0'; i++, symbol += strlen(symbol) + 1) {
        const uint32_t flags = is_x86 ? x86_flags[i] : x64_flags[i];
        size_t dll = 0;

        if ((flags & wanted) == 0 || ((flags & DEBUG_ONLY) != 0 && !is_debug)) {
            continue;
        }
        while ((dlls[dll].flag & flags & wanted) == 0) {
            dll++;
        }
        LINK_PUSH(link, &imports,
                  (dll_import){.dll = is_debug ? dlls[dll].debug : dlls[dll].release,
                               .name = link_text(link, plain_c_name(symbol, link->machine)),
                               .symbol = symbol,
                               .machine = (uint16_t)link->machine,
                               .is_data = (flags & DATA) != 0});

        dll_import alias = imports.items[imports.count - 1];
        if (wants_old_names && has_old_name(link, alias.name)) {
            alias.symbol++;
            LINK_PUSH(link, &imports, alias);
        }
    }
    return imports;
}

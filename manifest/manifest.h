/* Builds a Win32 side-by-side manifest: create one, add to it, validate it, write it.
 *
 * Everything that is added is merged: equal entries fold, and a conflict is an error that names
 * both sources. Every function reports its findings to the sink and fails if one was an error; the
 * caller has nothing more to print, and may go on adding in order to find further errors.
 *
 * An origin names the source in messages, such as an object file or "/MANIFESTUAC". It must last as
 * long as the arena. */
#ifndef MANIFEST_MANIFEST_H
#define MANIFEST_MANIFEST_H

#include "base/diagnostic.h"
#include "pe/resources.h"

enum {
    MANIFEST_SIZE_LIMIT = 16 * 1024 * 1024, /* Of one input, and of its expanded entities. */
    MANIFEST_DEPTH_LIMIT = 64,
    MANIFEST_ATTRIBUTE_LIMIT = 1024, /* On one element. */
    MANIFEST_NAMESPACE_LIMIT = 256,  /* Bytes in a namespace's URI. */
};

/* The usual resource IDs. */
enum {
    MANIFEST_ID_PROGRAM = 1, /* Also that of a DLL which is a private assembly. */
    MANIFEST_ID_DLL = 2,
};

typedef struct manifest manifest;

/* Returns an empty manifest, which is valid and lives in the arena, or NULL if memory ran out. */
manifest *manifest_create(arena *memory, diagnostic_sink *sink);

/* What to say about an input's own repeats, order and namespaces, which merging puts right. */
typedef enum {
    INPUT_CHECK_NONE,
    INPUT_CHECK_AS_WINDOWS, /* Refuse the repeats that Windows would. */
    INPUT_CHECK_NO_REPEATS, /* Refuse every repeat. */
} input_check;

/* Applies to the inputs that are merged from now on. */
void manifest_check_inputs(manifest *target, input_check check);

/* Merge a manifest in any encoding that XML allows: a file, as /MANIFESTINPUT does; bytes; or
 * resource id of the image at path. */
clr_status manifest_merge_file(manifest *target, const char *path);
clr_status manifest_merge_bytes(manifest *target, byte_span xml, const char *origin);
clr_status manifest_merge_resource(manifest *target, const char *path, uint16_t id);

/* Adds the dependency that /MANIFESTDEPENDENCY's text describes: "type='win32' name='A' ...".
 * Values are text, not XML. manifest_validate checks them. */
clr_status manifest_add_dependency(manifest *target, const char *text, const char *origin);

/* Says whether a DLL, such as "MSVCR80.dll", is part of a side-by-side C runtime. */
bool manifest_is_crt_dll(const char *dll_name);

/* Adds the C runtime assembly that holds the DLL, unless there is none or the manifest already
 * depends on some version of it. So call it after adding the other dependencies and inputs. */
clr_status manifest_add_crt_dependency(manifest *target, const char *dll_name, pe_machine machine,
                                       const char *origin);

/* Adds /MANIFESTUAC's fragment, "level='...' uiAccess='...'", either part of which may be left
 * out. NULL asks for asInvoker unless the manifest already has a level, so call it after merging
 * the inputs. */
clr_status manifest_add_uac(manifest *target, const char *fragment, const char *origin);

/* Sets the identity's name and the attributes in text, "Name, version=1.0.0.0, ...". */
clr_status manifest_set_identity(manifest *target, const char *text, const char *origin);

/* Reports an error for what Windows refuses, and a warning for what is merely suspect. */
clr_status manifest_validate(manifest *target);

/* Report each dependency that is for another processor than the image which holds the manifest.
 * Any suits MACHINE_UNKNOWN. The second passes over a file that is not an image, which whoever
 * reads or writes its resources reports. */
clr_status manifest_check_machine(manifest *source, pe_machine machine, const char *image);
clr_status manifest_check_image(manifest *source, const char *path);

/* Warns if there is no identity. The documentation demands one, but Windows does not and link.exe
 * writes none, so manifest_validate leaves this out. */
void manifest_expect_identity(manifest *source);

typedef enum {
    MANIFEST_INDENTED,
    MANIFEST_CANONICAL, /* Canonical XML 1.0. */
} manifest_form;

/* Gives the UTF-8 text of a manifest that has passed manifest_validate. It lives in the arena. */
clr_status manifest_write(manifest *source, manifest_form form, byte_span *out);

/* Returns written text as an entry for a resource list. */
static inline win32_resource manifest_resource(byte_span text, uint16_t id, const char *origin)
{
    return (win32_resource){
        .type.number = RESOURCE_TYPE_MANIFEST,
        .name.number = id,
        .language = RESOURCE_LANGUAGE_ENGLISH_US,
        .data = text,
        .origin = origin,
    };
}

/* Adds the identity and COM classes of the managed assembly at path, and perhaps a dependency for
 * each assembly that it refers to. */
clr_status manifest_add_assembly(manifest *target, const char *path, bool with_dependencies);

/* Set, or check, the hash of each listed file, which is looked for in folder. holders are the
 * paths of the files that have, or will have, this manifest in them. No file can hold its own hash,
 * so the first leaves those without one, and the second does not ask for one. */
clr_status manifest_update_hashes(manifest *target, const char *folder, text_vector holders);
clr_status manifest_check_hashes(manifest *source, const char *folder, text_vector holders);

/* Looks for each dependency, and theirs, as Windows would for a program in folder. The manifest
 * must have passed manifest_validate. */
clr_status manifest_resolve(manifest *source, const char *folder);

#endif

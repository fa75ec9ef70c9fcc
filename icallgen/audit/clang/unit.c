/* Small helpers over libclang. */
#include "icallgen/audit/clang/unit.h"

#include "base/path.h"

const char *unit_keep(source_unit *unit, CXString text)
{
    const char *content = clang_getCString(text);
    const char *copy =
        audit_need(arena_copy_text(&unit->run->memory, content != NULL ? content : ""));

    clang_disposeString(text);
    return copy;
}

bool unit_text_is(CXString text, const char *expected)
{
    const char *content = clang_getCString(text);
    const bool is_same = content != NULL && strcmp(content, expected) == 0;

    clang_disposeString(text);
    return is_same;
}

map_entry *unit_entry(source_unit *unit, hash_map *map, const void *address)
{
    return audit_need(
        map_insert_copy(&unit->scratch, map, span_of(&address, sizeof address), NULL));
}

const char *unit_path(source_unit *unit, CXFile file)
{
    map_entry *entry = unit_entry(unit, &unit->paths, file);

    if (entry->pointer == NULL) {
        const char *name = unit_keep(unit, clang_getFileName(file));

        entry->pointer =
            audit_need(path_join(&unit->run->memory, unit->folder != NULL ? unit->folder : ".",
                                 strncmp(name, "./", 2) == 0 ? name + 2 : name));
    }
    return entry->pointer;
}

/* What a macro makes is placed where the macro is used. */
source_place unit_place(source_unit *unit, CXSourceLocation location)
{
    CXFile file = NULL;
    unsigned line = 0;

    clang_getExpansionLocation(location, &file, &line, NULL, NULL);
    return (source_place){file != NULL ? unit_path(unit, file) : NULL, line};
}

bool unit_is_of_system(source_unit *unit, CXCursor declaration)
{
    const CXSourceLocation location = clang_getCursorLocation(declaration);
    CXFile file = NULL;

    if (clang_Location_isInSystemHeader(location) == 0) {
        return false;
    }
    clang_getExpansionLocation(location, &file, NULL, NULL, NULL);

    map_entry *entry = unit_entry(unit, &unit->wrapping_files, file);
    if (entry->number == 0) {
        size_t size = 0;
        const char *text =
            file != NULL
                ? clang_getFileContents(clang_Cursor_getTranslationUnit(declaration), file, &size)
                : NULL;

        entry->number =
            text != NULL && memmem(text, size, "internal_call", strlen("internal_call")) != NULL
                ? 1
                : 2;
    }
    return entry->number == 2;
}

typedef struct {
    source_unit *unit;
    cursor_vector children;
} child_list;

static enum CXChildVisitResult add_child(CXCursor child, CXCursor parent, CXClientData context)
{
    child_list *list = context;

    (void)parent;
    audit_need_true(VECTOR_PUSH(&list->unit->scratch, &list->children, child));
    return CXChildVisit_Continue;
}

cursor_vector unit_children(source_unit *unit, CXCursor parent)
{
    child_list list = {.unit = unit};

    clang_visitChildren(parent, add_child, &list);
    return list.children;
}

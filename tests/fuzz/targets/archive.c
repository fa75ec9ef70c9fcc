/* Archives, and the imports that their members describe. */
#include "pe/archive.h"
#include "fuzz.h"
#include "pe/import_library.h"

void fuzz_target(arena *memory, byte_span input)
{
    clr_error error = {0};
    archive library;

    if (!archive_is_archive(input) || archive_read(memory, input, &library, &error) != CLR_OK) {
        return;
    }
    archive_find(&library, "twice");
    for (size_t i = 0; i < library.members.count; i++) {
        const archive_member *member = &library.members.items[i];
        dll_import import;

        fuzz_touch(span_of_text(member->name));
        fuzz_touch(member->data);
        import_library_read(memory, &library, member->data, &import, &error);
    }
}

/* Stands in for lib/base/file.c. A mutated directive or response file may name any path, so no
 * file is ever written, and the only real one that is read is the core library. */
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "fuzz.h"

static byte_span pieces[10];
static size_t piece_count;

void fuzz_set_files(byte_span input)
{
    static const char mark[] = "<next file>";
    const size_t mark_size = sizeof mark - 1;

    for (piece_count = 0; piece_count < COUNT_OF(pieces);) {
        const uint8_t *end = memmem(input.bytes, input.size, mark, mark_size);

        if (end == NULL) {
            pieces[piece_count++] = input;
            return;
        }
        const size_t size = (size_t)(end - input.bytes);
        pieces[piece_count++] = (byte_span){input.bytes, size};
        input = (byte_span){end + mark_size, input.size - size - mark_size};
    }
}

static const byte_span *core_library(void)
{
    static byte_span content;

    if (content.bytes == NULL) {
        const int descriptor = open(FUZZ_FRAMEWORK "/mscorlib.dll", O_RDONLY);
        struct stat facts = {0};

        fuzz_require(descriptor >= 0 && fstat(descriptor, &facts) == 0, "Mono is installed");
        content.size = (size_t)facts.st_size;
        content.bytes = mmap(NULL, content.size, PROT_READ, MAP_PRIVATE, descriptor, 0);
        fuzz_require(content.bytes != MAP_FAILED, "mscorlib.dll can be mapped");
        close(descriptor);
    }
    return &content;
}

static const byte_span *find_piece(const char *path)
{
    const char *name = path_name(path);
    const size_t number = (size_t)(name[0] - '0');

    return number < piece_count && (name[1] == '\0' || name[1] == '.') ? &pieces[number] : NULL;
}

static bool is_core_library(const char *path)
{
    return strcmp(path, FUZZ_FRAMEWORK "/mscorlib.dll") == 0;
}

bool file_exists(const char *path)
{
    return find_piece(path) != NULL || is_core_library(path);
}

clr_status file_load(arena *memory, const char *path, size_t size_limit, byte_span *out,
                     clr_error *error)
{
    const byte_span *piece = find_piece(path);

    if (is_core_library(path)) {
        *out = *core_library();
        return CLR_OK;
    }
    if (piece == NULL || piece->size > size_limit) {
        return clr_fail(error, CLR_IO_ERROR, "%s: cannot open the file", path);
    }

    /* A copy, so that a read past this piece does not land unseen in the next. */
    *out = (byte_span){arena_copy(memory, piece->bytes, piece->size), piece->size};
    return allocated(out->bytes != NULL, error);
}

bool file_is_same(const char *first, const char *second)
{
    return find_piece(first) != NULL && find_piece(first) == find_piece(second);
}

clr_status file_make_folder(const char *path, clr_error *error)
{
    (void)error;
    fuzz_touch(span_of_text(path));
    return CLR_OK;
}

bool file_has_content(const char *path, byte_span content)
{
    const byte_span *piece = find_piece(path);

    return piece != NULL && span_equal(*piece, content);
}

clr_status file_replace_all(const file_output *outputs, size_t count, size_t *culprit,
                            clr_error *error)
{
    (void)error;
    for (size_t i = 0; i < count; i++) {
        if (outputs[i].path != NULL) {
            fuzz_touch(span_of_text(outputs[i].path));
            fuzz_touch(outputs[i].content);
        }
    }
    if (culprit != NULL) {
        *culprit = 0;
    }
    return CLR_OK;
}

clr_status file_write_stdout(byte_span content, clr_error *error)
{
    (void)error;
    fuzz_touch(content);
    return CLR_OK;
}

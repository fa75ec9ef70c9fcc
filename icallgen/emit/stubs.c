/* Adds stubs to a C or C++ file that belongs to the user. Its existing bytes are never changed. */
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "icallgen/emit/emit.h"
#include "icallgen/model/c_text.h"
#include "icallgen/model/c_types.h"

static const char *skip_past(const char *text, const char *closing)
{
    const char *found = strstr(text, closing);

    return found == NULL ? text + strlen(text) : found + strlen(closing);
}

static const char *skip_blanks_and_comments(const char *text)
{
    for (text += strspn(text, " \t\r\n\f\v"); text[0] == '/' && (text[1] == '/' || text[1] == '*');
         text += strspn(text, " \t\r\n\f\v")) {
        text = skip_past(text + 2, text[1] == '/' ? "\n" : "*/");
    }
    return text;
}

/* Reads one token of C: a word, a literal, or any other single byte. It is empty at the end. */
static byte_span next_token(const char **text)
{
    const char *start = skip_blanks_and_comments(*text);
    const char *end = start + (*start != '\0');

    if (*start == '"' || *start == '\'') {
        while (*end != '\0' && *end != '\n' && *end != *start) {
            end += end[0] == '\\' && end[1] != '\0' ? 2 : 1;
        }
        end += *end == *start;
    }
    while (c_is_identifier_byte((uint8_t)*start) && c_is_identifier_byte((uint8_t)*end)) {
        end++;
    }
    *text = end;
    return span_of(start, (size_t)(end - start));
}

static bool is_punctuation(byte_span token, char mark)
{
    return token.size == 1 && token.bytes[0] == (uint8_t)mark;
}

/* Reads what follows a name, and says whether it is parameters, any specifiers, and a body. */
static bool read_definition(const char **text)
{
    const char *start = *text;
    uint32_t depth = 1;

    if (!is_punctuation(next_token(text), '(')) {
        *text = start;
        return false;
    }
    for (byte_span token = next_token(text); token.size != 0; token = next_token(text)) {
        if (is_punctuation(token, '(')) {
            depth++;
        } else if (depth > 0) {
            depth -= is_punctuation(token, ')');
        } else if (!c_is_identifier(token)) {
            return is_punctuation(token, '{');
        }
    }
    return false;
}

static void find_definitions(job *run, const char *text)
{
    for (byte_span token = next_token(&text); token.size != 0; token = next_token(&text)) {
        job_method *call = map_find_pointer(&run->calls_by_symbol, token);

        if (call != NULL && read_definition(&text)) {
            call->is_found = true;
        }
    }
}

/* Returns the absolute form of path's folder, with a slash after it. */
static const char *real_folder(job *run, const char *path)
{
    const char *folder = job_check(run, path_folder(&run->memory, path));
    const char *real = job_check(run, path_canonical(&run->memory, folder));

    return job_check(run, path_join(&run->memory, real, ""));
}

/* Includes the header by its path from the stub file, which then compiles with no options. */
static clr_status emit_header_include(buffer *output, job *run)
{
    const char *from = real_folder(run, run->options.stubs);
    const char *to = real_folder(run, run->options.header);
    buffer path = buffer_create(&run->memory);
    size_t shared = 0;

    for (size_t i = 0; from[i] != '\0' && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    for (const char *rest = from + shared; *rest != '\0'; rest++) {
        buffer_put_text(&path, *rest == '/' ? "../" : "");
    }
    buffer_put_text(&path, to + shared);
    buffer_put_text(&path, path_name(run->options.header));

    const char *text = job_keep(run, &path);
    if (strpbrk(text, "\"\r\n") != NULL) {
        return clr_fail(&run->error, CLR_BAD_INPUT,
                        "%s: C cannot include a file with a quote or a line end in its path",
                        run->options.header);
    }
    buffer_format(output, "#include \"%s\"\n\n", text);
    return CLR_OK;
}

static bool includes_header(job *run, const char *existing)
{
    const char *name = path_name(run->options.header);

    for (const char *found = strstr(existing, name); found != NULL && name[0] != '\0';
         found = strstr(found + 1, name)) {
        if (found != existing && strchr("\"</\\", found[-1]) != NULL &&
            (found[strlen(name)] == '"' || found[strlen(name)] == '>')) {
            return true;
        }
    }
    return false;
}

static void emit_stub(buffer *output, job *run, const job_method *call)
{
    const char *prototype = c_prototype(run, call);

    c_put_declaration_comment(output, run, call);
    if (run->options.header == NULL) {
        buffer_format(output, "\n#ifdef __cplusplus\nextern \"C\"\n#endif\n%s;", prototype);
    }
    buffer_format(output, "\n%s\n{\n", prototype);
    for (uint32_t i = 0; i < call->shape.count; i++) {
        buffer_format(output, "    (void)%s;\n", call->parameter_names[i]);
    }
    emit_throwing_body(output, run, call);
    buffer_put_text(output, "}\n\n");
}

static clr_status emit_additions(buffer *output, job *run, const char *existing, bool is_new)
{
    bool lacks_any = is_new;

    for (size_t i = 0; i < run->calls.count; i++) {
        lacks_any |= run->calls.items[i].role == ROLE_REQUIRED && !run->calls.items[i].is_found;
    }
    if (!lacks_any) {
        return CLR_OK;
    }
    if (run->options.header == NULL) {
        emit_types(output, run, existing);
    } else if (!includes_header(run, existing)) {
        TRY(emit_header_include(output, run));
    }
    if (job_is_for_mono(run) && strstr(existing, "<mono/metadata/exception.h>") == NULL) {
        emit_mono_imports(output);
    }
    for (size_t i = 0; i < run->calls.count; i++) {
        if (run->calls.items[i].role == ROLE_REQUIRED && !run->calls.items[i].is_found) {
            emit_stub(output, run, &run->calls.items[i]);
        }
    }
    TRY(buffer_status(output, &run->error));
    output->size--; /* The empty line at the end. */
    return CLR_OK;
}

clr_status emit_stubs(buffer *output, job *run)
{
    const char *path = run->options.stubs;
    const bool is_new = !file_exists(path);
    byte_span content = span_of_text("");
    buffer additions = buffer_create(&run->memory);

    if (!is_new) {
        TRY(file_load(&run->memory, path, TEXT_SIZE_LIMIT, &content, &run->error));
    }

    const char *existing = arena_copy(&run->memory, content.bytes, content.size);
    TRY(allocated(existing != NULL, &run->error));
    if (strlen(existing) != content.size) {
        return clr_fail(&run->error, CLR_BAD_INPUT,
                        "%s: it has zero bytes, so it is UTF-16 or no source file\n"
                        "  fix: save it as UTF-8",
                        path);
    }
    find_definitions(run, existing);
    TRY(emit_additions(&additions, run, existing, is_new));

    const char *line_end = strstr(existing, "\r\n") != NULL ? "\r\n" : "\n";
    buffer_put_span(output, content);
    if (additions.size != 0 && content.size != 0) {
        buffer_put_text(output, existing[content.size - 1] == '\n' ? "" : line_end);
        buffer_put_text(output, line_end);
    }
    for (const char *line = buffer_text(&additions); *line != '\0';) {
        const size_t length = strcspn(line, "\n");

        buffer_put(output, line, length);
        buffer_put_text(output, line_end);
        line += length + (line[length] == '\n');
    }
    return CLR_OK;
}

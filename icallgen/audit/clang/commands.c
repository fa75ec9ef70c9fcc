/* Turns a build's own commands, which may be GCC's, into ones that only parse. */
#include "icallgen/audit/clang/commands.h"

#include <clang-c/CXCompilationDatabase.h>

#include "base/file.h"
#include "base/path.h"
#include "icallgen/audit/clang/unit.h"

static bool is_one_of(const char *word, const char *list)
{
    const size_t length = strlen(word);

    for (const char *found = strstr(list, word); length != 0 && found != NULL;
         found = strstr(found + 1, word)) {
        if (found != list && found[-1] == ' ' && found[length] == ' ') {
            return true;
        }
    }
    return false;
}

bool path_is_cxx(const char *path)
{
    return is_one_of(path_extension(path),
                     " .cc .cpp .cxx .c++ .C .CPP .mm .hh .hpp .hxx .h++ .inl .ipp ");
}

static bool is_compiled_as_c(const char *path)
{
    return path_is_cxx(path) || is_one_of(path_extension(path), " .c .m ");
}

/* Returns how many words, from the first on, ask for a file to be written or to be precompiled. */
static size_t count_dropped(const char *const *words, size_t count)
{
    if (is_one_of(words[0],
                  " -o -MF -MT -MQ -MJ -include-pch --serialize-diagnostics -dependency-file ")) {
        return MIN_OF(count, 2);
    }
    if (count >= 4 && strcmp(words[0], "-Xclang") == 0 && strcmp(words[1], "-include-pch") == 0) {
        return 4;
    }
    return is_one_of(words[0],
                     " -c -S -E -M -MM -MD -MMD -MP -MG -- -save-temps -ftime-trace --coverage ") ||
           strncmp(words[0], "-MF", 3) == 0 || strncmp(words[0], "-Wp,-M", 6) == 0 ||
           strncmp(words[0], "-save-temps=", 12) == 0;
}

static void add_flags(audit *run, compile_command *command, text_vector flags)
{
    for (size_t i = 0; i < flags.count;) {
        const size_t dropped = count_dropped(flags.items + i, flags.count - i);

        /* Clang's driver would swap a forced header for the one that GCC precompiled beside it. */
        if (strcmp(flags.items[i], "-include") == 0 && i + 1 < flags.count &&
            (i == 0 || strcmp(flags.items[i - 1], "-Xclang") != 0)) {
            AUDIT_PUSH(run, &command->words, "-Xclang");
            AUDIT_PUSH(run, &command->words, flags.items[i++]);
            AUDIT_PUSH(run, &command->words, "-Xclang");
        }
        if (dropped == 0) {
            AUDIT_PUSH(run, &command->words, flags.items[i]);
        }
        i += MAX_OF(dropped, 1);
    }
}

static const char *absolute(audit *run, const char *folder, const char *path)
{
    return audit_need(
        path_canonical(&run->memory, audit_need(path_join(&run->memory, folder, path))));
}

/* The caller's own flags are relative to the current folder, and the command runs in another. */
static text_vector anchored_flags(audit *run)
{
    const text_vector flags = run->options.compiler_flags;
    text_vector anchored = {0};

    for (size_t i = 0; i < flags.count; i++) {
        const char *flag = flags.items[i];
        const char *before = i != 0 ? flags.items[i - 1] : "";

        if (is_one_of(before, " -I -isystem -iquote -idirafter --sysroot ") ||
            (strcmp(before, "-include") == 0 && file_exists(flag))) {
            flag = absolute(run, ".", flag);
        } else if (strncmp(flag, "-I", 2) == 0 && flag[2] != '\0') {
            flag = audit_format(run, "-I%s", absolute(run, ".", flag + 2));
        }
        AUDIT_PUSH(run, &anchored, flag);
    }
    return anchored;
}

static compile_command read_command(audit *run, CXCompileCommand entry)
{
    source_unit keeper = {.run = run};
    const char *file = unit_keep(&keeper, clang_CompileCommand_getFilename(entry));
    compile_command command = {.folder =
                                   unit_keep(&keeper, clang_CompileCommand_getDirectory(entry))};
    text_vector flags = {0};

    command.source = absolute(run, command.folder, file);
    for (unsigned i = 0; i < clang_CompileCommand_getNumArgs(entry); i++) {
        const char *word = unit_keep(&keeper, clang_CompileCommand_getArg(entry, i));

        if (i == 0) {
            AUDIT_PUSH(run, &command.words, word);
        } else if (word[0] == '-' || strcmp(path_name(word), path_name(file)) != 0 ||
                   strcmp(absolute(run, command.folder, word), command.source) != 0) {
            AUDIT_PUSH(run, &flags, word);
        }
    }
    if (command.words.count != 0) {
        add_flags(run, &command, flags);
        add_flags(run, &command, anchored_flags(run));
    }
    return command;
}

/* libclang gives a file that the build does not list, such as a header, the flags of a near one. */
static clr_status find_commands(audit *run, CXCompilationDatabase database, const char *path,
                                command_vector *commands)
{
    CXCompileCommands all = clang_CompilationDatabase_getAllCompileCommands(database);
    command_vector listed = {0};
    hash_map by_source = {0};

    for (unsigned i = 0; i < clang_CompileCommands_getSize(all); i++) {
        const compile_command command = read_command(run, clang_CompileCommands_getCommand(all, i));
        map_entry *entry = audit_entry(run, &by_source, span_of_text(command.source));

        /* An entry with an empty command says nothing, and libclang does not refuse it. */
        if (command.words.count != 0 && entry->number == 0 && is_compiled_as_c(command.source)) {
            AUDIT_PUSH(run, &listed, command);
            entry->number = listed.count;
        }
    }
    clang_CompileCommands_dispose(all);
    if (listed.count == 0) {
        return clr_fail(&run->error, CLR_BAD_INPUT, "%s: it has no command for a C or C++ file",
                        path);
    }
    *commands = run->options.sources.count == 0 ? listed : *commands;
    for (size_t i = 0; i < run->options.sources.count; i++) {
        const char *source = absolute(run, ".", run->options.sources.items[i]);
        const map_entry *entry = map_find(&by_source, span_of_text(source));

        if (entry != NULL && entry->number != 0) {
            AUDIT_PUSH(run, commands, listed.items[entry->number - 1]);
            continue;
        }

        CXCompileCommands near = clang_CompilationDatabase_getCompileCommands(database, source);
        compile_command command = clang_CompileCommands_getSize(near) != 0
                                      ? read_command(run, clang_CompileCommands_getCommand(near, 0))
                                      : listed.items[0];
        clang_CompileCommands_dispose(near);
        command = command.words.count != 0 ? command : listed.items[0];
        command.source = source;
        AUDIT_PUSH(run, commands, command);
    }
    return CLR_OK;
}

static clr_status read_database(audit *run, command_vector *commands)
{
    const char *given = run->options.build_folder;
    const char *folder = file_exists(given) ? audit_need(path_folder(&run->memory, given)) : given;
    const char *path = audit_need(path_join(&run->memory, folder, "compile_commands.json"));
    CXCompilationDatabase_Error fault = CXCompilationDatabase_NoError;

    if (!file_exists(path)) {
        return clr_fail(&run->error, CLR_IO_ERROR,
                        "%s: it does not exist\n  fix: configure with "
                        "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON, or give the flags after --",
                        path);
    }
    AUDIT_PUSH(run, &run->inputs, path);

    CXCompilationDatabase database = clang_CompilationDatabase_fromDirectory(folder, &fault);
    const clr_status status =
        fault == CXCompilationDatabase_NoError
            ? find_commands(run, database, path, commands)
            : clr_fail(&run->error, CLR_BAD_INPUT, "%s: it is no list of compile commands", path);
    clang_CompilationDatabase_dispose(database);
    return status;
}

clr_status list_commands(audit *run, command_vector *commands)
{
    for (size_t i = 0; i < run->options.sources.count; i++) {
        byte_span content;

        TRY(file_load(&run->memory, run->options.sources.items[i], FILE_SIZE_LIMIT, &content,
                      &run->error));
    }
    if (run->options.build_folder != NULL) {
        return read_database(run, commands);
    }
    for (size_t i = 0; i < run->options.sources.count; i++) {
        compile_command command = {.source = run->options.sources.items[i]};

        AUDIT_PUSH(run, &command.words, "clang");
        add_flags(run, &command, run->options.compiler_flags);
        AUDIT_PUSH(run, commands, command);
    }
    return CLR_OK;
}

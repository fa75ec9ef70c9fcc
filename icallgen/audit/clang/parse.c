/* Has clang parse each source for the chosen ABI. A file with errors stops the audit, because
 * clang takes a type that it cannot find for int, and findings would then be false. */
#include <errno.h>
#include <fcntl.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "icallgen/audit/clang/commands.h"
#include "icallgen/audit/clang/unit.h"

enum {
    SHOWN_ERROR_LIMIT = 5
};

static const char *const triples[ABI_COUNT] = {
    [ABI_X86_64] = "x86_64-linux-gnu",      [ABI_AARCH64] = "aarch64-linux-gnu",
    [ABI_I386] = "i686-linux-gnu",          [ABI_ARM] = "armv7-linux-gnueabihf",
    [ABI_MIPSEL] = "mipsel-linux-gnu",      [ABI_WIN32] = "i686-w64-windows-gnu",
    [ABI_WIN64] = "x86_64-w64-windows-gnu",
};

/* The ways in which a file is tried, where its command leaves them open. */
enum {
    TRY_AS_CXX = 1,       /* A ".h" may be C++. */
    TRY_FREESTANDING = 2, /* Without the target's C library, clang's own <stdint.h> may do. */
    TRY_MICROSOFT = 4,    /* Its compiler takes a function for the "const void *" of Mono's API. */
    TRY_LIMIT = 8,
};

static bool has_flag(const compile_command *command, const char *start)
{
    for (size_t i = 1; i < command->words.count; i++) {
        if (strncmp(command->words.items[i], start, strlen(start)) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_foreign(const audit *run)
{
    abi_id host = ABI_COUNT;

    return run->options.has_abi &&
           (abi_find(NULL, &host, NULL) != CLR_OK || host != run->options.abi);
}

static bool is_worth_trying(const source_unit *unit, const compile_command *command, uint32_t way)
{
    const bool may_be_either =
        strcmp(path_extension(command->source), ".h") == 0 && !has_flag(command, "-x");

    return ((way & TRY_AS_CXX) == 0 || may_be_either) &&
           ((way & TRY_FREESTANDING) == 0 || is_foreign(unit->run)) &&
           ((way & TRY_MICROSOFT) == 0 || unit->needs_microsoft);
}

/* What is added comes first, so that the command's own flags win. */
static text_vector words_for(audit *run, const compile_command *command, uint32_t way)
{
    const bool is_cxx = (way & TRY_AS_CXX) != 0 || path_is_cxx(command->source);
    text_vector words = {0};

    AUDIT_PUSH(run, &words, command->words.items[0]);
    if (file_exists(CLANG_RESOURCE_FOLDER "/include/stddef.h")) {
        AUDIT_PUSH(run, &words, "-resource-dir=" CLANG_RESOURCE_FOLDER);
    }
    if (is_foreign(run)) {
        AUDIT_PUSH(run, &words, audit_format(run, "--target=%s", triples[run->options.abi]));
        AUDIT_PUSH(run, &words, "-idirafter/usr/include"); /* For libraries' portable headers. */
    }
    if ((way & TRY_FREESTANDING) != 0) {
        AUDIT_PUSH(run, &words, "-ffreestanding");
    }
    /* The driver's own option would also undefine __GNUC__, without which the system's headers
     * fail. */
    static const char *const microsoft[] = {"-Xclang", "-fms-compatibility", "-Xclang",
                                            "-fms-compatibility-version=19.30", "-D__STDC__"};
    for (size_t i = 0; (way & TRY_MICROSOFT) != 0 && i < COUNT_OF(microsoft); i++) {
        AUDIT_PUSH(run, &words, microsoft[i]);
    }
    if (is_cxx && !has_flag(command, "-x")) {
        AUDIT_PUSH(run, &words, "-xc++");
        AUDIT_PUSH(run, &words, "-std=gnu++17");
    }
    for (size_t i = 1; i < command->words.count; i++) {
        const char *word = command->words.items[i];

        /* One run may read C and C++, and a standard is for only one of them. */
        if (strncmp(word, "-std=", strlen("-std=")) != 0 || has_flag(command, "-x") ||
            (strstr(word, "++") != NULL) == is_cxx) {
            AUDIT_PUSH(run, &words, word);
        }
    }
    AUDIT_PUSH(run, &words, "-w");
    AUDIT_PUSH(run, &words, "-ferror-limit=0");
    AUDIT_PUSH(run, &words, "-Wno-c++11-narrowing"); /* GCC takes these, as errors are in clang. */
    AUDIT_PUSH(run, &words, "-Wno-register");
    AUDIT_PUSH(run, &words,
               command->source[0] == '-' ? audit_format(run, "./%s", command->source)
                                         : command->source);
    return words;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Clang does not know all of GCC's flags. */
static bool is_about_flags(CXDiagnostic found, const char *message)
{
    return clang_equalLocations(clang_getDiagnosticLocation(found), clang_getNullLocation()) != 0 &&
           (starts_with(message, "unknown argument") || starts_with(message, "unsupported "));
}

/* A header's "#error" for an unknown platform, or a library's assertion about a template's
 * argument, changes no type. So code that was written for another compiler can be audited. */
static bool leaves_types_alone(CXDiagnostic found, const char *message)
{
    const bool is_in_template = clang_getNumDiagnosticsInSet(clang_getChildDiagnostics(found)) != 0;

    return clang_Location_isFromMainFile(clang_getDiagnosticLocation(found)) == 0 &&
           (unit_text_is(clang_getDiagnosticCategoryText(found), "User-Defined Issue") ||
            ((starts_with(message, "static_assert failed") ||
              starts_with(message, "static assertion failed")) &&
             is_in_template));
}

static bool mentions_void_pointer(source_unit *unit, CXDiagnostic found)
{
    CXDiagnosticSet notes = clang_getChildDiagnostics(found);
    bool mentions = strstr(unit_keep(unit, clang_getDiagnosticSpelling(found)), "void *'") != NULL;

    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(notes); i++) {
        mentions |=
            strstr(unit_keep(unit, clang_getDiagnosticSpelling(clang_getDiagnosticInSet(notes, i))),
                   "void *'") != NULL;
    }
    return mentions;
}

static void note_passed_error(source_unit *unit, source_place place, const char *message)
{
    audit *run = unit->run;

    if (audit_entry(run, &run->read_headers,
                    span_of_text(audit_format(run, "%s\n%u", place.file, place.line)))
            ->number++ == 0) {
        AUDIT_PUSH(
            run, &run->findings,
            (finding){.code = CODE_PASSED_ERROR,
                      .place = place,
                      .method = path_name(place.file),
                      .cause = audit_format(run, "the audit went on after this error: %s", message),
                      .fix = "check that the flags are the build's"});
    }
}

/* Returns the count of errors, and reports the first few if is_final is set. */
static uint32_t count_errors(source_unit *unit, CXTranslationUnit parsed, const char *source,
                             bool is_final)
{
    audit *run = unit->run;
    uint32_t count = 0;

    for (unsigned i = 0; i < clang_getNumDiagnostics(parsed); i++) {
        CXDiagnostic found = clang_getDiagnostic(parsed, i);
        const char *message = unit_keep(unit, clang_getDiagnosticSpelling(found));
        const bool is_error = clang_getDiagnosticSeverity(found) >= CXDiagnostic_Error &&
                              !is_about_flags(found, message);
        source_place place = unit_place(unit, clang_getDiagnosticLocation(found));

        place = place.file != NULL ? place : (source_place){.file = source};
        unit->needs_microsoft |= is_error && mentions_void_pointer(unit, found);
        if (is_error && leaves_types_alone(found, message)) {
            if (is_final) {
                note_passed_error(unit, place, message);
            }
        } else if (is_error && count++ < SHOWN_ERROR_LIMIT && is_final) {
            const char *fix =
                is_foreign(run)
                    ? "\n  fix: install the headers for that ABI or give --sysroot, and give the "
                      "build's flags with -p or after --"
                    : "\n  fix: give the build's flags, with -p BUILD-FOLDER or after --";

            audit_fail(run, place, CODE_SOURCE, "%s%s", message, count == 1 ? fix : "");
        }
        clang_disposeDiagnostic(found);
    }
    return count;
}

static CXTranslationUnit parse(audit *run, CXIndex index, const compile_command *command,
                               uint32_t way)
{
    const text_vector words = words_for(run, command, way);
    const clock_t start = clock();
    CXTranslationUnit parsed = NULL;

    clang_parseTranslationUnit2FullArgv(index, NULL, words.items, (int)words.count, NULL, 0,
                                        CXTranslationUnit_None, &parsed);
    run->parsing_seconds += (double)(clock() - start) / CLOCKS_PER_SEC;
    return parsed;
}

/* Returns the first way that gives no error, or else the one that gives the fewest. */
static CXTranslationUnit parse_best(source_unit *unit, CXIndex index,
                                    const compile_command *command)
{
    CXTranslationUnit best = NULL;
    uint32_t fewest = UINT32_MAX;

    for (uint32_t way = 0; way < TRY_LIMIT && fewest != 0; way++) {
        CXTranslationUnit parsed =
            is_worth_trying(unit, command, way) ? parse(unit->run, index, command, way) : NULL;
        const uint32_t count =
            parsed != NULL ? count_errors(unit, parsed, command->source, false) : UINT32_MAX;

        clang_disposeTranslationUnit(count < fewest ? best : parsed);
        best = count < fewest ? parsed : best;
        fewest = MIN_OF(count, fewest);
    }
    return best;
}

static abi_id abi_of_triple(const char *triple, int pointer_bits)
{
    const bool is_x86 = triple[0] == 'x' || triple[0] == 'i';

    if (strstr(triple, "windows") != NULL) {
        return pointer_bits == 64 ? ABI_WIN64 : ABI_WIN32;
    }
    if (pointer_bits == 64) {
        return is_x86 ? ABI_X86_64 : ABI_AARCH64;
    }
    return triple[0] == 'i'                               ? ABI_I386
           : strncmp(triple, "mips", strlen("mips")) == 0 ? ABI_MIPSEL
                                                          : ABI_ARM;
}

/* The first source chooses the ABI, unless --abi has. */
static clr_status settle_abi(source_unit *unit, CXTranslationUnit parsed, const char *source,
                             bool is_first)
{
    audit *run = unit->run;
    CXTargetInfo target = clang_getTranslationUnitTargetInfo(parsed);
    const char *triple = unit_keep(unit, clang_TargetInfo_getTriple(target));
    const abi_id abi = abi_of_triple(triple, clang_TargetInfo_getPointerWidth(target));

    clang_TargetInfo_dispose(target);
    if (is_first) {
        run->abi = run->options.has_abi ? run->options.abi : abi;
        run->system.abi = abi_layout(run->abi);
        run->has_microsoft_cxx = abi_is_windows(abi) && (strstr(triple, "msvc") != NULL ||
                                                         run->options.build_folder == NULL);
    }
    if (abi != run->abi) {
        return clr_fail(&run->error, CLR_BAD_INPUT,
                        "%s: its flags are for %s, but the ABI is %s\n  fix: drop one of the two, "
                        "or audit each target by itself",
                        source, triple, abi_name(run->abi));
    }
    return CLR_OK;
}

static void note_input(CXFile file, CXSourceLocation *includers, unsigned depth,
                       CXClientData context)
{
    source_unit *unit = context;
    const char *path = unit_path(unit, file);

    (void)includers;
    (void)depth;
    if (audit_entry(unit->run, &unit->run->read_headers, span_of_text(path))->number++ == 0) {
        AUDIT_PUSH(unit->run, &unit->run->inputs, path);
    }
}

static clr_status read_source(audit *run, CXIndex index, const compile_command *command,
                              bool is_first)
{
    source_unit unit = {.run = run, .folder = command->folder};
    CXTranslationUnit parsed = parse_best(&unit, index, command);
    clr_status status = CLR_OK;

    if (parsed == NULL) {
        audit_fail(run, (source_place){.file = command->source}, CODE_SOURCE,
                   "clang cannot read it\n  fix: check that it is C or C++, and the flags; -x c or "
                   "-x c++ names its language");
    } else if (count_errors(&unit, parsed, command->source, true) == 0) {
        status = settle_abi(&unit, parsed, command->source, is_first);
        unit_scan(&unit, clang_getTranslationUnitCursor(parsed));
        clang_getInclusions(parsed, note_input, &unit);
    }
    clang_disposeTranslationUnit(parsed);
    arena_destroy(&unit.scratch);
    return status;
}

/* Clang's own option for the folder of a command changes that of the process too. */
static clr_status read_in_folder(audit *run, CXIndex index, const compile_command *command,
                                 bool is_first, int home)
{
    if (command->folder != NULL && chdir(command->folder) != 0) {
        return clr_fail(&run->error, CLR_IO_ERROR,
                        "%s: the folder of its command, %s, cannot be entered: %s", command->source,
                        command->folder, strerror(errno));
    }

    const clr_status status = read_source(run, index, command, is_first);
    if (command->folder != NULL && fchdir(home) != 0) {
        return clr_fail(&run->error, CLR_IO_ERROR, "the current folder cannot be entered again: %s",
                        strerror(errno));
    }
    return status;
}

clr_status read_sources(audit *run)
{
    command_vector commands = {0};

    TRY(list_commands(run, &commands));

    const int home = open(".", O_RDONLY | O_CLOEXEC);
    CXIndex index = clang_createIndex(0, 0);
    clr_status status = CLR_OK;
    for (size_t i = 0; status == CLR_OK && run->sink.error_count == 0 && i < commands.count; i++) {
        status = read_in_folder(run, index, &commands.items[i], i == 0, home);
    }
    complete_records(run);
    clang_disposeIndex(index);
    if (home >= 0) {
        close(home);
    }
    return status;
}

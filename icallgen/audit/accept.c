/* Reads --accept files. A line is a code and then a method, named as in icallgen's exclusions:
 *
 *     AUD2005 Game.Input::IsKeyDown(Game.KeyCode)
 *     AUD3002 Game.Native.* */
#include <stdlib.h>
#include <strings.h>

#include "icallgen/audit/audit.h"

enum {
    CODE_DIGITS = 4
};

static const char *key_for(audit *run, long code, const char *name)
{
    return audit_format(run, "%ld %s", code,
                        (const char *)audit_need(list_canonical_name(&run->memory, name)));
}

static bool take(hash_map *accepted, byte_span key)
{
    map_entry *entry = map_find(accepted, key);

    if (entry != NULL) {
        entry->number = 1;
    }
    return entry != NULL;
}

/* Tries the method with its parameters, without them, and each type and namespace around it. */
static bool is_accepted(audit *run, hash_map *accepted, const finding *found)
{
    const char *key = key_for(run, found->code, found->method);
    const size_t bare = strcspn(key, "(");
    bool is_named = take(accepted, span_of_text(key));

    is_named |= take(accepted, span_of(key, bare));
    for (size_t i = 0; i < bare; i++) {
        if (key[i] == '.' || key[i] == ' ') {
            is_named |= take(accepted, span_of_text(audit_format(run, "%.*s*", (int)i + 1, key)));
        }
    }
    return is_named;
}

clr_status accept_findings(audit *run)
{
    line_vector lines = {0};
    text_vector keys = {0};
    hash_map accepted = {0};

    TRY(read_list_files(&run->memory, run->options.accepted, &lines, &run->error));
    for (size_t i = 0; i < lines.count; i++) {
        const char *text = lines.items[i].text;
        const size_t end = strlen("AUD") + CODE_DIGITS;

        if (strncasecmp(text, "AUD", strlen("AUD")) != 0 ||
            strspn(text + strlen("AUD"), "0123456789") != CODE_DIGITS ||
            (text[end] != ' ' && text[end] != '\t')) {
            audit_fail(run, lines.items[i].place, CODE_ACCEPT_LINE,
                       "'%s' is not a code and a method, such as 'AUD2005 Game.Player::Jump'\n  "
                       "fix: copy the lines that --format accept prints",
                       text);
            continue;
        }
        AUDIT_PUSH(run, &keys, key_for(run, strtol(text + strlen("AUD"), NULL, 10), text + end));
        audit_entry(run, &accepted, span_of_text(keys.items[keys.count - 1]));
    }
    if (run->sink.error_count != 0) {
        return CLR_OK;
    }
    for (size_t i = 0; keys.count != 0 && i < run->findings.count; i++) {
        run->findings.items[i].is_accepted = is_accepted(run, &accepted, &run->findings.items[i]);
    }
    for (size_t i = 0; i < keys.count; i++) {
        if (map_find(&accepted, span_of_text(keys.items[i]))->number == 0) {
            AUDIT_PUSH(run, &run->findings,
                       (finding){.code = CODE_STALE_ACCEPTANCE,
                                 .place = lines.items[i].place,
                                 .method = lines.items[i].text,
                                 .cause = "there is no such finding",
                                 .fix = "remove the line"});
        }
    }
    return CLR_OK;
}

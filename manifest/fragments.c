/* Turns the text of command-line options into entries: dependencies, UAC and the identity. */
#include <strings.h>

#include "manifest/merge.h"

static const char blanks[] = " \t\r\n";

static bool set_once(manifest *work, xml_element *node, const char *name, const char *value)
{
    if (element_get(node, name) != NULL || node->attributes.count == MANIFEST_ATTRIBUTE_LIMIT) {
        report(work, SEVERITY_ERROR, CODE_UNREADABLE, node->where,
               "'%s' is given twice, or is past the limit of %d attributes\n  fix: remove it", name,
               MANIFEST_ATTRIBUTE_LIMIT);
        return false;
    }
    element_set(work, node, name, value);
    return true;
}

/* Takes a value in either kind of quotes, or in none, as when the command line has used them up.
 * A quote closes only before a blank or the end, so that 'O'Brien' is one value. Returns the rest
 * of text, or NULL if the quote is never closed. */
static const char *take_value(manifest *work, const char *text, const char **value)
{
    const char quote = *text;

    if (quote != '\'' && quote != '"') {
        *value = trimmed_text(work, text, strcspn(text, blanks));
        return text + strcspn(text, blanks);
    }
    for (const char *end = strchr(text + 1, quote); end != NULL; end = strchr(end + 1, quote)) {
        if (end[1] == '\0' || strchr(blanks, end[1]) != NULL) {
            *value = make_text(work, "%.*s", (int)(end - text - 1), text + 1);
            return end + 1;
        }
    }
    return NULL;
}

/* A Unix shell or a build tool may pass on the double quotes that Windows would have removed. */
static const char *without_outer_quotes(manifest *work, const char *text)
{
    const size_t length = strlen(text);
    const bool quoted = length >= 2 && text[0] == '"' && text[length - 1] == '"';

    return quoted ? trimmed_text(work, text + 1, length - 2) : trimmed_text(work, text, length);
}

/* attributes = { name "=" value } */
static bool parse_attributes(manifest *work, xml_element *node, const char *text)
{
    for (const char *next = without_outer_quotes(work, text); node != NULL && *next != '\0';) {
        const size_t length = strcspn(next, "= \t\r\n'\"");
        const char *sign = next + length + strspn(next + length, blanks);
        const char *value = NULL;
        const char *rest = length != 0 && *sign == '='
                               ? take_value(work, sign + 1 + strspn(sign + 1, blanks), &value)
                               : NULL;

        if (rest == NULL) {
            report(work, SEVERITY_ERROR, CODE_UNREADABLE, node->where,
                   "expected name='value' at \"%s\"\n"
                   "  fix: separate the attributes with spaces, and close each quote",
                   next);
            return false;
        }
        if (!set_once(work, node, trimmed_text(work, next, length), value)) {
            return false;
        }
        next = rest + strspn(rest, blanks);
    }
    return node != NULL;
}

clr_status manifest_add_dependency(manifest *target, const char *text, const char *origin)
{
    const uint32_t start = step_start(target);
    xml_element *root = fragment_create(target, origin);

    if (parse_attributes(target, element_add_reference(target, root), text)) {
        merge_tree(target, root);
    }
    return step_status(target, start);
}

clr_status manifest_add_uac(manifest *target, const char *fragment, const char *origin)
{
    static const element_kind path[] = {TAG_TRUST_INFO, TAG_SECURITY, TAG_PRIVILEGES,
                                        TAG_EXECUTION_LEVEL};
    static const char *const defaults[][2] = {{"level", "asInvoker"}, {"uiAccess", "false"}};
    const uint32_t start = step_start(target);
    xml_element *root = fragment_create(target, origin);
    xml_element *level = root;
    const xml_element *present = target->root;

    for (size_t i = 0; i < COUNT_OF(path); i++) {
        level = element_add(target, level, path[i]);
        present = element_child(present, path[i]);
    }
    if (parse_attributes(target, level, fragment == NULL ? "" : fragment)) {
        for (size_t i = 0; i < COUNT_OF(defaults); i++) {
            if (element_get(level, defaults[i][0]) == NULL &&
                element_get(present, defaults[i][0]) == NULL) {
                element_set(target, level, defaults[i][0], defaults[i][1]);
            }
        }
        merge_tree(target, root);
    }
    return step_status(target, start);
}

/* Takes the name as the schema spells it, so that .NET's "Version=1.0.0.0" will do. */
static const char *identity_attribute_name(const char *typed)
{
    if (strcasecmp(typed, "culture") == 0) {
        return "language";
    }
    for (const attribute_rule *rule = element_rules[TAG_IDENTITY].attributes; rule->name != NULL;
         rule++) {
        if (strcasecmp(rule->name, typed) == 0) {
            return rule->name;
        }
    }
    return typed;
}

static bool parse_identity_part(manifest *work, xml_element *node, const char *part, bool is_first)
{
    const char *sign = strchr(part, '=');

    if (sign == NULL) {
        if (!is_first) {
            report(work, SEVERITY_ERROR, CODE_UNREADABLE, node->where,
                   "expected key=value at \"%s\"\n"
                   "  fix: write \"Name, type=win32, version=1.0.0.0\"",
                   part);
        }
        return is_first && set_once(work, node, "name", part);
    }

    const char *name = identity_attribute_name(trimmed_text(work, part, (size_t)(sign - part)));
    const char *value = trimmed_text(work, sign + 1, strlen(sign + 1));
    const char *unquoted = NULL;
    const char *rest = take_value(work, value, &unquoted);

    /* How .NET's display names say that there is none. */
    if ((strcmp(name, "publicKeyToken") == 0 && strcasecmp(value, "null") == 0) ||
        (strcmp(name, "language") == 0 && strcasecmp(value, "neutral") == 0)) {
        return true;
    }
    return set_once(work, node, name, rest != NULL && *rest == '\0' ? unquoted : value);
}

/* identity = name { "," key "=" value } */
static bool parse_identity(manifest *work, xml_element *node, const char *text)
{
    for (const char *next = text; node != NULL; next++) {
        const size_t length = strcspn(next, ",");

        if (!parse_identity_part(work, node, trimmed_text(work, next, length), next == text)) {
            return false;
        }
        next += length;
        if (*next == '\0') {
            return true;
        }
    }
    return false;
}

clr_status manifest_set_identity(manifest *target, const char *text, const char *origin)
{
    const uint32_t start = step_start(target);
    xml_element *root = fragment_create(target, origin);
    xml_element *identity = element_add(target, root, TAG_IDENTITY);
    const xml_element *present = element_child(target->root, TAG_IDENTITY);

    if (parse_identity(target, identity, without_outer_quotes(target, text))) {
        for (size_t i = 0; i < identity->attributes.count; i++) {
            attribute *old = element_attribute(present, "", identity->attributes.items[i].name);

            if (old != NULL) {
                *old = identity->attributes.items[i];
            }
        }
        merge_tree(target, root);
    }
    return step_status(target, start);
}

/* Checks a manifest against the schema. asm.v1 is closed: Windows refuses what it does not know
 * there. Other namespaces keep growing, so an unknown name in them is only a warning. */
#include <strings.h>

#include "base/suggest.h"
#include "manifest/repeats.h"
#include "manifest/values.h"
#include "manifest/xml.h"

static bool is_closed(const char *space)
{
    return strcmp(space, SPACE_ASM_V1) == 0;
}

static void report_unknown(manifest *work, bool refused, location where, const char *cause,
                           const char *fix)
{
    report(work, refused ? SEVERITY_ERROR : SEVERITY_WARNING,
           refused ? CODE_REFUSED : CODE_UNKNOWN_ELEMENT, where, "%s\n  fix: %s", cause, fix);
}

static const char *with_suggestion(manifest *work, const char *cause, const suggestion *search)
{
    return search->best == NULL ? cause
                                : make_text(work, "%s; did you mean '%s'?", cause, search->best);
}

static const char *spelling_fix(const suggestion *search)
{
    return search->best == NULL ? "remove it, unless it is meant for a later Windows"
                                : "correct the name; letter case counts";
}

/* Returns the kind with this name, preferring one that belongs in parent. */
static element_kind find_namesake(element_kind parent, const char *name)
{
    element_kind found = TAG_UNKNOWN;

    for (element_kind kind = 0; kind < TAG_KIND_COUNT; kind++) {
        if (strcmp(element_rules[kind].name, name) == 0 &&
            (found == TAG_UNKNOWN || schema_allows(parent, kind))) {
            found = kind;
        }
    }
    return found;
}

static const setting_rule *find_setting(const char *name)
{
    for (const setting_rule *rule = setting_rules; rule->space != NULL; rule++) {
        if (strcmp(rule->text.name, name) == 0) {
            return rule;
        }
    }
    return NULL;
}

static void report_unknown_element(manifest *work, const xml_element *parent,
                                   const xml_element *node)
{
    const element_kind namesake = find_namesake(parent->kind, node->name);
    const element_kind home =
        find_setting(node->name) != NULL ? TAG_SETTINGS : element_rules[namesake].parent;
    suggestion search = suggestion_start(node->name);
    const char *cause = NULL;
    const char *fix = NULL;

    if (schema_allows(parent->kind, namesake)) {
        cause = make_text(work, "<%s> is in the wrong namespace, '%s'", node->name, node->space);
        fix = make_text(work, "give it xmlns=\"%s\"", element_rules[namesake].space);
    } else if (home != TAG_UNKNOWN) {
        cause = make_text(work, "<%s> does not belong in <%s>", node->name, parent->name);
        fix = make_text(work, "move it into <%s>", element_rules[home].name);
    } else {
        for (element_kind kind = 0; kind < TAG_KIND_COUNT; kind++) {
            if (schema_allows(parent->kind, kind)) {
                suggestion_offer(&search, element_rules[kind].name);
            }
        }
        cause = make_text(work, "unknown element <%s> in <%s>", node->name, parent->name);
        fix = spelling_fix(&search);
    }
    report_unknown(work, is_closed(node->space), node->where, with_suggestion(work, cause, &search),
                   fix);
}

/* Windows refuses a setting that is not registered. One that is nothing like ours may be new. */
static void check_setting(manifest *work, const xml_element *node)
{
    const setting_rule *rule = find_setting(node->name);
    suggestion search = suggestion_start(node->name);
    const char *near_space = NULL;

    if (rule != NULL && strcmp(rule->space, node->space) == 0) {
        check_value(work, &rule->text, node->text, node->where);
        return;
    }
    if (rule != NULL) {
        report(work, SEVERITY_ERROR, "SXS14106", node->where,
               "the setting <%s> is in the wrong namespace, '%s'\n  fix: give it xmlns=\"%s\"",
               node->name, node->space, rule->space);
        return;
    }
    for (rule = setting_rules; rule->space != NULL; rule++) {
        near_space = suggestion_offer(&search, rule->text.name) ? rule->space : near_space;
    }
    if (near_space != NULL) {
        report(work, SEVERITY_ERROR, "SXS14106", node->where,
               "unknown setting <%s>; did you mean '%s'?\n  fix: write <%s xmlns=\"%s\">",
               node->name, search.best, search.best, near_space);
    } else {
        report_unknown(work, is_closed(node->space), node->where,
                       make_text(work, "unknown setting <%s>", node->name), spelling_fix(&search));
    }
}

static const attribute_rule *find_attribute_rule(const xml_element *node, const char *name,
                                                 suggestion *search)
{
    for (const attribute_rule *rule = element_rules[node->kind].attributes;
         rule != NULL && rule->name != NULL; rule++) {
        if (strcmp(rule->name, name) == 0) {
            return rule;
        }
        suggestion_offer(search, rule->name);
    }
    return NULL;
}

static void check_attribute(manifest *work, const xml_element *node, const attribute *item)
{
    suggestion search = suggestion_start(item->name);
    const attribute_rule *rule = find_attribute_rule(node, item->name, &search);

    if (!xml_can_hold(item->value)) {
        report(work, SEVERITY_ERROR, CODE_REFUSED, item->where,
               "the value of '%s' has a control character or is not UTF-8\n"
               "  fix: use UTF-8 text that XML can hold",
               item->name);
    } else if (item->prefix == NULL && rule != NULL) {
        check_value(work, rule, item->value, item->where);
    } else if (item->prefix == NULL || (rule == NULL && is_closed(item->space))) {
        const char *cause = make_text(work, "<%s> has no attribute '%s'", node->name, item->name);

        report_unknown(work, is_closed(node->space) || node->kind == TAG_EXECUTION_LEVEL,
                       item->where, with_suggestion(work, cause, &search), spelling_fix(&search));
    } else if (rule != NULL && (is_closed(item->space) || element_get(node, item->name) == NULL)) {
        report(work, SEVERITY_ERROR, CODE_REFUSED, item->where,
               "Windows does not recognise '%s:%s' on <%s>\n  fix: write '%s' with no prefix",
               item->prefix, item->name, node->name, item->name);
    }
}

static void require_attribute(manifest *work, const xml_element *node, const char *name)
{
    for (size_t i = 0; i < node->attributes.count; i++) {
        /* One with a prefix has been reported as that. */
        if (strcmp(node->attributes.items[i].name, name) == 0) {
            return;
        }
    }
    report(work, SEVERITY_ERROR, CODE_REFUSED, node->where,
           "<%s> lacks '%s'\n  fix: add %s=\"...\"", node->name, name, name);
}

static void check_attributes(manifest *work, const xml_element *node)
{
    for (size_t i = 0; i < node->attributes.count; i++) {
        check_attribute(work, node, &node->attributes.items[i]);
    }
    for (const attribute_rule *rule = element_rules[node->kind].attributes;
         rule != NULL && rule->name != NULL; rule++) {
        if (rule->required) {
            require_attribute(work, node, rule->name);
        }
    }
}

static void check_redirect(manifest *work, const xml_element *node)
{
    uint64_t low = 0;
    uint64_t high = 0;
    uint64_t target = 0;

    if (parse_version_range(element_get(node, "oldVersion"), &low, &high) &&
        parse_version(element_get(node, "newVersion"), &target) &&
        !(same_major_minor(low, target) && same_major_minor(high, target))) {
        report(work, SEVERITY_WARNING, NULL, node->where,
               "the redirect changes the major or minor version, which policy may not do\n"
               "  fix: keep the first two numbers the same in oldVersion and newVersion");
    }
}

static void check_dependent_assembly(manifest *work, const xml_element *node)
{
    const xml_element *identity = element_child(node, TAG_REFERENCE);

    if (identity == NULL) {
        report(work, SEVERITY_ERROR, CODE_REFUSED, node->where,
               "<dependentAssembly> names no assembly\n  fix: add an <assemblyIdentity>");
    } else if (element_child(node, TAG_BINDING_REDIRECT) == NULL) {
        require_attribute(work, identity, "version");
    }
    /* Merging keeps a dependency whole, so repeats inside one are still there. */
    check_siblings(work, node, INPUT_CHECK_AS_WINDOWS);
}

static void check_policy(manifest *work, const xml_element *identity)
{
    static const char prefix[] = "policy.";
    const char *type = element_get(identity, "type");
    const char *name = element_get(identity, "name");
    const xml_element *file = element_child(work->root, TAG_FILE);

    if (type == NULL || name == NULL || strcasecmp(type, "win32-policy") != 0) {
        return;
    }
    if (strncasecmp(name, prefix, strlen(prefix)) != 0) {
        report(work, SEVERITY_WARNING, NULL, identity->where,
               "Windows will not look for a publisher policy named '%s'\n"
               "  fix: name it policy.MAJOR.MINOR.ASSEMBLY",
               name);
    }
    if (file != NULL) {
        report(work, SEVERITY_ERROR, CODE_REFUSED, file->where,
               "a publisher policy cannot list files\n  fix: remove the <file>");
    }
}

/* The rules that the tables cannot express. */
static void check_particulars(manifest *work, const xml_element *node)
{
    if (node->kind == TAG_IDENTITY) {
        require_attribute(work, node, "version");
        check_policy(work, node);
    } else if (node->kind == TAG_DEPENDENT_ASSEMBLY) {
        check_dependent_assembly(work, node);
    } else if (node->kind == TAG_BINDING_REDIRECT) {
        check_redirect(work, node);
    } else if (node->kind == TAG_DEPENDENCY && node->children.count == 0) {
        report(work, SEVERITY_WARNING, NULL, node->where,
               "<dependency> is empty\n  fix: remove it, or add a <dependentAssembly>");
    }
}

static void check_element(manifest *work, const xml_element *node)
{
    const element_rule *rule = &element_rules[node->kind];

    check_attributes(work, node);
    check_particulars(work, node);
    if (!rule->has_text && node->text[0] != '\0') {
        report_unknown(work, is_closed(node->space), node->where,
                       make_text(work, "<%s> holds stray text: \"%s\"", node->name, node->text),
                       "remove it, or make it a comment");
    }
    for (size_t i = 0; i < node->children.count; i++) {
        const xml_element *child = node->children.items[i];

        if (child->kind == TAG_UNKNOWN) {
            report_unknown_element(work, node, child);
        } else if (child->kind == TAG_SETTING) {
            check_setting(work, child);
        } else if (!element_rules[child->kind].is_opaque) {
            check_element(work, child);
        }
    }
}

/* A program's manifest needs no identity, and link.exe writes none; a component's does. */
static void check_component_identity(manifest *work)
{
    const xml_element *entry = element_child(work->root, TAG_CLR_CLASS);

    if (entry != NULL && element_child(work->root, TAG_IDENTITY) == NULL) {
        report(work, SEVERITY_WARNING, NULL, entry->where,
               "the manifest has a <clrClass>, but no identity to say which assembly holds it\n"
               "  fix: add an <assemblyIdentity> with the assembly's name and version");
    }
}

clr_status manifest_validate(manifest *target)
{
    const uint32_t start = step_start(target);

    check_element(target, target->root);
    check_component_identity(target);
    check_unique_names(target, target->root);
    return step_status(target, start);
}

void manifest_expect_identity(manifest *source)
{
    if (element_child(source->root, TAG_IDENTITY) == NULL) {
        report(source, SEVERITY_WARNING, NULL, source->root->where,
               "the manifest has no <assemblyIdentity>, which only a program can do without\n"
               "  fix: add one, or give -identity");
    }
}

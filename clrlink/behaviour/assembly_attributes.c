/* Decides the assembly attributes that no other file does. docs/linking.md lists them all.
 *
 * One that is not in the table below is the assembly pass's: the framework's describe the identity
 * of the library that they were on, and go with it; anyone else's are kept. */
#include "behaviour/behaviour.h"
#include "merge/input_types.h"
#include "merge/merge.h"
#include "metadata/describe.h"

#define INTEROP "System.Runtime.InteropServices."
#define VERSIONING "System.Runtime.Versioning."
#define DEBUGGABLE "System.Diagnostics.DebuggableAttribute"
#define CONTRACT_NAMESPACE "System.Runtime.Serialization.ContractNamespaceAttribute"

typedef enum {
    POLICY_KEEP,             /* It speaks of things that it names, so every input's is kept. */
    POLICY_KEEP_IF_OUTSIDE,  /* The same, unless it names an assembly that is now the output. */
    POLICY_ON_TYPES,         /* A library's moves onto its types. The primary assembly's stays. */
    POLICY_ALL_ON_TYPES,     /* The primary assembly's moves too, if it would govern a library's. */
    POLICY_ON_TYPES_OR_TRUE, /* Or else the library's types are given the default, which is true. */
    POLICY_UNANIMOUS,        /* A promise, which the output makes only if every input did. */
    POLICY_REFUSE,
} attribute_policy;

typedef enum {
    REACH_NONE,
    REACH_PUBLIC_TYPES,
    REACH_MARSHALLED_TYPES,
} attribute_reach;

typedef struct {
    const char *class_name;
    attribute_policy policy;
    attribute_reach reach;
} attribute_rule;

static const attribute_rule rules[] = {
    {COMPILER_SERVICES ".ExtensionAttribute", POLICY_KEEP, REACH_NONE},
    {"System.Reflection.Metadata.MetadataUpdateHandlerAttribute", POLICY_KEEP, REACH_NONE},
    {INTEROP "TypeMapAttribute`1", POLICY_KEEP, REACH_NONE},
    {INTEROP "TypeMapAssociationAttribute`1", POLICY_KEEP, REACH_NONE},
    {CONTRACT_NAMESPACE, POLICY_KEEP, REACH_NONE},
    {"System.Diagnostics.DebuggerDisplayAttribute", POLICY_KEEP, REACH_NONE},
    {"System.Diagnostics.DebuggerTypeProxyAttribute", POLICY_KEEP, REACH_NONE},
    {"System.Diagnostics.DebuggerVisualizerAttribute", POLICY_KEEP, REACH_NONE},
    {"System.Windows.Markup.XmlnsDefinitionAttribute", POLICY_KEEP, REACH_NONE},
    {"System.Windows.Markup.XmlnsPrefixAttribute", POLICY_KEEP, REACH_NONE},
    {COMPILER_SERVICES ".InternalsVisibleToAttribute", POLICY_KEEP_IF_OUTSIDE, REACH_NONE},
    {COMPILER_SERVICES ".IgnoresAccessChecksToAttribute", POLICY_KEEP_IF_OUTSIDE, REACH_NONE},
    {INTEROP "TypeMapAssemblyTargetAttribute`1", POLICY_KEEP_IF_OUTSIDE, REACH_NONE},
    {"Microsoft.AspNetCore.Mvc.ApplicationParts.ApplicationPartAttribute", POLICY_KEEP_IF_OUTSIDE,
     REACH_NONE},
    {"Microsoft.AspNetCore.Mvc.ApplicationParts.RelatedAssemblyAttribute", POLICY_KEEP_IF_OUTSIDE,
     REACH_NONE},
    {INTEROP "BestFitMappingAttribute", POLICY_ON_TYPES_OR_TRUE, REACH_MARSHALLED_TYPES},
    {INTEROP "ComVisibleAttribute", POLICY_ON_TYPES_OR_TRUE, REACH_PUBLIC_TYPES},
    {INTEROP "ClassInterfaceAttribute", POLICY_ALL_ON_TYPES, REACH_PUBLIC_TYPES},
    {"System.Diagnostics.CodeAnalysis.ExperimentalAttribute", POLICY_ALL_ON_TYPES,
     REACH_PUBLIC_TYPES},
    {VERSIONING "RequiresPreviewFeaturesAttribute", POLICY_ALL_ON_TYPES, REACH_PUBLIC_TYPES},
    {VERSIONING "SupportedOSPlatformAttribute", POLICY_ON_TYPES, REACH_PUBLIC_TYPES},
    {VERSIONING "UnsupportedOSPlatformAttribute", POLICY_ON_TYPES, REACH_PUBLIC_TYPES},
    {VERSIONING "ObsoletedOSPlatformAttribute", POLICY_ON_TYPES, REACH_PUBLIC_TYPES},
    {"System.Reflection.AssemblyMetadataAttribute", POLICY_UNANIMOUS, REACH_NONE},
    {COMPILER_SERVICES ".ReferenceAssemblyAttribute", POLICY_REFUSE, REACH_NONE},
};

void report_settings_clash(linker *link, const char *setting, input_row with, input_row without)
{
    link_error(link, with.input->name, LNK_SETTINGS_CLASH,
               "%s depends on its assembly's %s, and %s in %s on not having that; one assembly "
               "cannot do both\n"
               "  fix: build the two with the same setting, or leave one out of the link and ship "
               "it beside the output",
               token_description(link->memory, with.input->md, with.token), setting,
               token_description(link->memory, without.input->md, without.token),
               without.input->name);
}

static bool unit_has_equal(const linker *link, uint32_t unit, const assembly_attribute *attribute)
{
    for (size_t i = 0; i < link->merge.assembly_attributes.count; i++) {
        const assembly_attribute *other = &link->merge.assembly_attributes.items[i];

        if (other->value == attribute->value && other->origin.input->unit == unit &&
            strcmp(other->class_name, attribute->class_name) == 0) {
            return true;
        }
    }
    return false;
}

static bool every_unit_has_equal(const linker *link, const assembly_attribute *attribute)
{
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        if (!unit_has_equal(link, link->managed_inputs.items[i]->unit, attribute)) {
            return false;
        }
    }
    return true;
}

static bool is_reached(const linker *link, const link_input *input, md_token type,
                       attribute_reach reach)
{
    const metadata *md = input->md;
    const uint32_t flags = md_value(md, COL_TYPE_DEF_Flags, type);
    const row_list methods = md_list(md, COL_TYPE_DEF_MethodList, type);

    if (reach == REACH_PUBLIC_TYPES) {
        const md_token outermost =
            input->merged[TABLE_TYPE_DEF][token_row(input_outermost_type(input, type))];
        const uint32_t visibility = flags & TYPE_ATTR_VISIBILITY_MASK;

        return (visibility == TYPE_ATTR_PUBLIC || visibility == TYPE_ATTR_NESTED_PUBLIC) &&
               (cell(link, COL_TYPE_DEF_Flags, outermost) & TYPE_ATTR_VISIBILITY_MASK) ==
                   TYPE_ATTR_PUBLIC;
    }
    for (uint32_t i = 0; i < methods.count; i++) {
        if ((md_value(md, COL_METHOD_DEF_Flags, md_list_at(md, methods, i)) &
             METHOD_ATTR_PINVOKE) != 0) {
            return true;
        }
    }
    return ((flags & TYPE_ATTR_LAYOUT_MASK) != TYPE_ATTR_AUTO_LAYOUT &&
            !input_type_is_generated(input, type)) ||
           md_type_is(md, md_reference(md, COL_TYPE_DEF_Extends, type), "System",
                      "MulticastDelegate");
}

/* Gives an attribute to each type of a unit that it reaches and that has none of its class. If
 * value is 0, it only looks. Says whether there is such a type. */
static bool put_on_types(linker *link, uint32_t unit, const attribute_rule *rule,
                         md_token constructor, uint32_t value)
{
    const char *name = strrchr(rule->class_name, '.') + 1;
    const char *name_space =
        link_format(link, "%.*s", (int)(name - 1 - rule->class_name), rule->class_name);
    bool has_any = false;

    for (uint32_t row = 2; row <= builder_row_count(&link->md, TABLE_TYPE_DEF); row++) {
        const md_token type = make_token(TABLE_TYPE_DEF, row);
        const merged_row info = *row_info(link, type);

        if (info.input == NULL || info.input->unit != unit || info.is_folded ||
            !is_reached(link, info.input, info.token, rule->reach) ||
            md_find_attribute(info.input->md, info.token, name_space, name) != 0) {
            continue;
        }
        has_any = true;
        if (value != 0) {
            shared_row(link, TABLE_CUSTOM_ATTRIBUTE, CELLS(type, constructor, value));
        }
    }
    return has_any;
}

/* Keeps the primary assembly's attribute from governing the libraries that did not have it. */
static void confine(linker *link, assembly_attribute *attribute, const attribute_rule *rule)
{
    static const uint8_t true_argument[] = {1, 0, 1, 0, 0};
    const uint32_t by_default =
        builder_add_blob(&link->md, span_of(true_argument, sizeof true_argument));
    const bool has_default = rule->policy == POLICY_ON_TYPES_OR_TRUE;
    bool governs_others = false;

    for (size_t i = 0;
         i < link->managed_inputs.count && !(has_default && attribute->value == by_default); i++) {
        const uint32_t unit = link->managed_inputs.items[i]->unit;

        if (find_assembly_attribute(link, unit, rule->class_name) == NULL) {
            governs_others |= put_on_types(link, unit, rule, attribute->constructor,
                                           has_default ? by_default : 0);
        }
    }
    if (governs_others && !has_default) {
        attribute->fate = ATTRIBUTE_DROPPED;
        put_on_types(link, 0, rule, attribute->constructor, attribute->value);
    }
}

static void move_onto_types(linker *link, assembly_attribute *attribute, const attribute_rule *rule)
{
    const uint32_t unit = attribute->origin.input->unit;

    if (every_unit_has_equal(link, attribute)) {
        return;
    }
    if (unit == 0 && rule->policy != POLICY_ON_TYPES) {
        confine(link, attribute, rule);
    } else if (unit != 0 &&
               (rule->policy == POLICY_ALL_ON_TYPES || !unit_has_equal(link, 0, attribute))) {
        put_on_types(link, unit, rule, attribute->constructor, attribute->value);
    }
}

static bool is_promise(linker *link, const assembly_attribute *attribute)
{
    const char *key = assembly_attribute_text(link, attribute);

    return strcmp(key, "IsTrimmable") == 0 || strcmp(key, "IsAotCompatible") == 0;
}

static void apply_rule(linker *link, assembly_attribute *attribute, const attribute_rule *rule)
{
    switch (rule->policy) {
    case POLICY_KEEP:
        attribute->fate = ATTRIBUTE_KEPT;
        break;
    case POLICY_KEEP_IF_OUTSIDE:
        attribute->fate = input_for_assembly(link, assembly_attribute_text(link, attribute)) != NULL
                              ? ATTRIBUTE_DROPPED
                              : ATTRIBUTE_KEPT;
        break;
    case POLICY_UNANIMOUS:
        if (is_promise(link, attribute) && !every_unit_has_equal(link, attribute)) {
            attribute->fate = ATTRIBUTE_DROPPED;
        }
        break;
    case POLICY_REFUSE:
        if (!every_unit_has_equal(link, attribute)) {
            link_error(link, attribute->origin.input->name, LNK_BAD_INPUT,
                       "it is a reference assembly, whose methods have no code\n"
                       "  fix: link the assembly that it stands for, which a package keeps in lib/ "
                       "and not in ref/");
        }
        break;
    case POLICY_ON_TYPES:
    case POLICY_ALL_ON_TYPES:
    case POLICY_ON_TYPES_OR_TRUE:
        move_onto_types(link, attribute, rule);
        break;
    }
}

/* It gives a namespace for XML to all of the assembly's data contracts in one namespace. */
static void check_contract_namespace(linker *link, const assembly_attribute *attribute)
{
    const byte_span blob = builder_blob(&link->md, attribute->value);
    const char *marker =
        blob.size == 0 ? NULL
                       : memmem(blob.bytes, blob.size, "ClrNamespace", strlen("ClrNamespace"));
    const size_t start = marker == NULL ? blob.size
                                        : (size_t)((const uint8_t *)marker - blob.bytes) +
                                              strlen("ClrNamespace") + 1;
    const char *name_space =
        start < blob.size ? link_text(link, span_of(blob.bytes + start, blob.size - start)) : "";

    for (uint32_t row = 2; row <= builder_row_count(&link->md, TABLE_TYPE_DEF); row++) {
        const merged_row info = *row_info(link, make_token(TABLE_TYPE_DEF, row));

        if (info.input != NULL &&
            strcmp(md_type_name(info.input->md, input_outermost_type(info.input, info.token))
                       .name_space,
                   name_space) == 0 &&
            md_find_attribute(info.input->md, info.token, "System.Runtime.Serialization",
                              "DataContractAttribute") != 0 &&
            !unit_has_equal(link, info.input->unit, attribute)) {
            link_error(link, attribute->origin.input->name, LNK_SETTINGS_CLASH,
                       "its ContractNamespace would also govern %s in %s, and change how that is "
                       "serialised\n"
                       "  fix: give the contracts their own Namespace, or leave one assembly out "
                       "of the link",
                       token_description(link->memory, info.input->md, info.token),
                       info.input->name);
            return;
        }
    }
}

/* Both constructors give two bytes that mean "track" and "do not optimise", and both must be set.
 */
static bool forbids_optimising(const linker *link, uint32_t unit)
{
    const assembly_attribute *attribute = find_assembly_attribute(link, unit, DEBUGGABLE);
    const byte_span blob = builder_blob(&link->md, attribute == NULL ? 0 : attribute->value);

    return blob.size >= ATTRIBUTE_PROLOG_SIZE + 2 && (blob.bytes[ATTRIBUTE_PROLOG_SIZE] & 1) != 0 &&
           blob.bytes[ATTRIBUTE_PROLOG_SIZE + 1] != 0;
}

/* A Debug build of a library keeps its stack frames and its locals in an optimised program. */
static void keep_unoptimised(linker *link, link_input *input)
{
    const uint32_t eager = METHOD_IMPL_AGGRESSIVE_INLINING | METHOD_IMPL_AGGRESSIVE_OPTIMIZATION;

    for (uint32_t row = 1; row <= md_row_count(input->md, TABLE_METHOD_DEF); row++) {
        const md_token method = make_token(TABLE_METHOD_DEF, row);
        const md_token merged = input->merged[TABLE_METHOD_DEF][row];

        if (input_facts(input, method)->definition != NULL && is_origin(link, input, method)) {
            builder_set(&link->md, COL_METHOD_DEF_ImplFlags, merged,
                        (cell(link, COL_METHOD_DEF_ImplFlags, merged) & ~eager) |
                            METHOD_IMPL_NO_INLINING | METHOD_IMPL_NO_OPTIMIZATION);
        }
    }
}

void settle_assembly_attributes(linker *link)
{
    const bool is_optimised =
        link->options.assembly_debug == CHOICE_DEFAULT && !forbids_optimising(link, 0);

    for (size_t i = 0; i < link->merge.assembly_attributes.count; i++) {
        assembly_attribute *attribute = &link->merge.assembly_attributes.items[i];

        for (size_t j = 0; j < COUNT_OF(rules); j++) {
            if (strcmp(attribute->class_name, rules[j].class_name) == 0) {
                apply_rule(link, attribute, &rules[j]);
            }
        }
        if (strcmp(attribute->class_name, CONTRACT_NAMESPACE) == 0) {
            check_contract_namespace(link, attribute);
        }
    }
    for (size_t i = 0; i < link->managed_inputs.count && is_optimised; i++) {
        if (forbids_optimising(link, link->managed_inputs.items[i]->unit)) {
            keep_unoptimised(link, link->managed_inputs.items[i]);
        }
    }
}

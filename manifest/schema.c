/* The manifest schema, from Microsoft's side-by-side documentation and from manifests in use. */
#include "manifest/schema.h"

#include <string.h>

#define SPACE_COMPATIBILITY "urn:schemas-microsoft-com:compatibility.v1"
#define SPACE_MSIX "urn:schemas-microsoft-com:msix.v1"
#define SPACE_WINRT "urn:schemas-microsoft-com:winrt.v1"
#define SPACE_SETTINGS(year) "http://schemas.microsoft.com/SMI/" #year "/WindowsSettings"

#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define ATTRIBUTES(...) ((const attribute_rule[]){__VA_ARGS__, {0}})

static const char *const booleans[] = {"true", "false", NULL};
static const char *const yes_or_no[] = {"yes", "no", NULL};
static const char *const threading_models[] = {"Apartment", "Free",   "Both",
                                               "Neutral",   "Single", NULL};
static const char *const architectures[] = {"x86",  "amd64", "arm", "arm64",   "ia64",
                                            "msil", "wow64", "*",   "neutral", NULL};

/* Windows 10 and 11, 8.1, 8, 7, and Vista. */
static const char *const systems[] = {
    "{8e0f7a12-bfb3-4fe8-b9a5-48fd50a15a9a}", "{1f676c76-80e1-4239-95bb-83d0f6d0da78}",
    "{4a2f28e3-53b9-4441-ba9c-d69d4a4a6e38}", "{35138b9a-5d96-4fbd-8e2d-a2440225f93a}",
    "{e2011457-1546-43c5-a5fe-008deee3d3f0}", NULL};

/* The version is required except in a policy, which the validator sees to. */
static const attribute_rule identity_attributes[] = {
    {"name", FORM_NAME, .required = true},
    {"type", .form = FORM_TYPE},
    {"version", .form = FORM_VERSION},
    {"processorArchitecture", FORM_CHOICE, .choices = architectures},
    {"publicKeyToken", .form = FORM_TOKEN},
    {"language", .form = FORM_TEXT},
    {"culture", .form = FORM_TEXT},
    {"buildType", .form = FORM_TEXT},
    {"versionScope", .form = FORM_TEXT},
    {0},
};

static const attribute_rule file_attributes[] = {
    {"name", FORM_NAME, .required = true},
    {"hashalg", FORM_OPEN_CHOICE, .choices = CHOICES("SHA1", "SHA256", "SHA", "MD5", "MD4", "MD2")},
    {"hash", .form = FORM_TEXT},
    {"size", .form = FORM_TEXT},
    {"loadFrom", .form = FORM_TEXT},
    {0},
};

static const attribute_rule com_class_attributes[] = {
    {"clsid", FORM_GUID, .required = true},
    {"threadingModel", FORM_CHOICE, .choices = threading_models},
    {"progid", .form = FORM_TEXT},
    {"tlbid", .form = FORM_GUID},
    {"description", .form = FORM_TEXT},
    {"miscStatus", .form = FORM_TEXT},
    {"miscStatusIcon", .form = FORM_TEXT},
    {"miscStatusContent", .form = FORM_TEXT},
    {"miscStatusDocPrint", .form = FORM_TEXT},
    {"miscStatusThumbnail", .form = FORM_TEXT},
    {0},
};

static const attribute_rule typelib_attributes[] = {
    {"tlbid", FORM_GUID, .required = true},
    {"version", FORM_NAME, .required = true},
    {"helpdir", FORM_TEXT, .required = true},
    {"resourceid", .form = FORM_TEXT},
    {"flags", .form = FORM_TEXT},
    {0},
};

static const attribute_rule proxy_stub_attributes[] = {
    {"iid", FORM_GUID, .required = true},
    {"name", .form = FORM_TEXT},
    {"tlbid", .form = FORM_GUID},
    {"baseInterface", .form = FORM_GUID},
    {"numMethods", .form = FORM_TEXT},
    {"proxyStubClsid32", .form = FORM_GUID},
    {"threadingModel", FORM_CHOICE, .choices = threading_models},
    {0},
};

static const attribute_rule clr_class_attributes[] = {
    {"clsid", FORM_GUID, .required = true},
    {"name", FORM_NAME, .required = true},
    {"progid", .form = FORM_TEXT},
    {"tlbid", .form = FORM_GUID},
    {"description", .form = FORM_TEXT},
    {"threadingModel", FORM_CHOICE, .choices = threading_models},
    {"runtimeVersion", .form = FORM_TEXT},
    {0},
};

static const attribute_rule clr_surrogate_attributes[] = {
    {"clsid", FORM_GUID, .required = true},
    {"name", FORM_NAME, .required = true},
    {"runtimeVersion", .form = FORM_TEXT},
    {0},
};

static const attribute_rule execution_level_attributes[] = {
    {"level", FORM_CHOICE, .required = true,
     .choices = CHOICES("asInvoker", "highestAvailable", "requireAdministrator")},
    {"uiAccess", FORM_CHOICE, .choices = booleans},
    {0},
};

/* clang-format off */
const element_rule element_rules[TAG_KIND_COUNT] = {
    [TAG_UNKNOWN] = {"", "", .may_repeat = true, .is_opaque = true},
    [TAG_ASSEMBLY] = {"assembly", SPACE_ASM_V1, .occurs = OCCURS_ONCE,
        .attributes = ATTRIBUTES({"manifestVersion", FORM_CHOICE, true, CHOICES("1.0")},
                                 {"copyright", .form = FORM_TEXT})},
    [TAG_NO_INHERIT] = {"noInherit", SPACE_ASM_V1, TAG_ASSEMBLY,
        .also = ALSO_ANY_ASM, .occurs = OCCURS_ONCE},
    [TAG_NO_INHERITABLE] = {"noInheritable", SPACE_ASM_V1, TAG_ASSEMBLY,
        .also = ALSO_ANY_ASM, .occurs = OCCURS_ONCE},
    [TAG_IDENTITY] = {"assemblyIdentity", SPACE_ASM_V1, TAG_ASSEMBLY,
        .also = ALSO_ANY_ASM, .occurs = OCCURS_ONCE, .attributes = identity_attributes},
    [TAG_DESCRIPTION] = {"description", SPACE_ASM_V1, TAG_ASSEMBLY,
        .also = ALSO_ANY_ASM, .occurs = OCCURS_ONCE, .may_repeat = true, .has_text = true},

    [TAG_DEPENDENCY] = {"dependency", SPACE_ASM_V1, TAG_ASSEMBLY,
        .also = ALSO_ANY_ASM, .may_repeat = true,
        .attributes = ATTRIBUTES({"optional", FORM_CHOICE, .choices = yes_or_no})},
    [TAG_DEPENDENT_ASSEMBLY] = {"dependentAssembly", SPACE_ASM_V1, TAG_DEPENDENCY,
        .also = ALSO_ANY_ASM, .may_repeat = true},
    [TAG_REFERENCE] = {"assemblyIdentity", SPACE_ASM_V1, TAG_DEPENDENT_ASSEMBLY,
        .also = ALSO_ANY_ASM, .occurs = OCCURS_ONCE, .attributes = identity_attributes},
    [TAG_BINDING_REDIRECT] = {"bindingRedirect", SPACE_ASM_V1, TAG_DEPENDENT_ASSEMBLY,
        .also = ALSO_ANY_ASM, .may_repeat = true,
        .attributes = ATTRIBUTES({"oldVersion", FORM_VERSION_RANGE, .required = true},
                                 {"newVersion", FORM_VERSION, .required = true})},

    [TAG_FILE] = {"file", SPACE_ASM_V1, TAG_ASSEMBLY,
        .also = ALSO_ANY_ASM, .occurs = OCCURS_BY_KEY, .attributes = file_attributes},
    [TAG_FILE_HASH] = {"hash", SPACE_ASM_V2, TAG_FILE, TAG_DEPENDENT_ASSEMBLY,
        .may_repeat = true, .is_opaque = true},
    [TAG_COM_CLASS] = {"comClass", SPACE_ASM_V1, TAG_FILE,
        .also = ALSO_ANY_ASM, .occurs = OCCURS_BY_KEY, .attributes = com_class_attributes},
    [TAG_PROGID] = {"progid", SPACE_ASM_V1, TAG_COM_CLASS, TAG_CLR_CLASS,
        .also = ALSO_ANY_ASM, .has_text = true},
    [TAG_TYPELIB] = {"typelib", SPACE_ASM_V1, TAG_FILE,
        .also = ALSO_ANY_ASM, .occurs = OCCURS_BY_KEY, .attributes = typelib_attributes},
    [TAG_PROXY_STUB] = {"comInterfaceProxyStub", SPACE_ASM_V1, TAG_FILE,
        .also = ALSO_ANY_ASM, .occurs = OCCURS_BY_KEY, .attributes = proxy_stub_attributes},
    [TAG_EXTERNAL_PROXY_STUB] = {"comInterfaceExternalProxyStub", SPACE_ASM_V1,
        TAG_ASSEMBLY,
        .also = ALSO_ANY_ASM, .occurs = OCCURS_BY_KEY, .attributes = proxy_stub_attributes},
    [TAG_WINDOW_CLASS] = {"windowClass", SPACE_ASM_V1, TAG_FILE,
        .also = ALSO_ANY_ASM, .has_text = true,
        .attributes = ATTRIBUTES({"versioned", FORM_CHOICE, .choices = yes_or_no})},
    [TAG_ACTIVATABLE_CLASS] = {"activatableClass", SPACE_WINRT, TAG_FILE,
        .occurs = OCCURS_BY_KEY,
        .attributes = ATTRIBUTES({"name", FORM_NAME, .required = true},
                                 {"threadingModel", FORM_OPEN_CHOICE,
                                  .choices = CHOICES("both", "sta", "mta")})},
    [TAG_CLR_CLASS] = {"clrClass", SPACE_ASM_V1, TAG_ASSEMBLY,
        .also = ALSO_ANY_ASM, .occurs = OCCURS_BY_KEY, .attributes = clr_class_attributes},
    [TAG_CLR_SURROGATE] = {"clrSurrogate", SPACE_ASM_V1, TAG_ASSEMBLY,
        .also = ALSO_ANY_ASM, .occurs = OCCURS_BY_KEY, .attributes = clr_surrogate_attributes},

    [TAG_TRUST_INFO] = {"trustInfo", SPACE_ASM_V3, TAG_ASSEMBLY,
        .also = ALSO_FROM_V1, .occurs = OCCURS_ONCE},
    [TAG_SECURITY] = {"security", SPACE_ASM_V3, TAG_TRUST_INFO,
        .also = ALSO_FROM_V1, .occurs = OCCURS_ONCE},
    [TAG_REQUEST_MINIMUM] = {"applicationRequestMinimum", SPACE_ASM_V2, TAG_SECURITY,
        .also = ALSO_ANY_ASM, .occurs = OCCURS_ONCE, .is_opaque = true},
    [TAG_PRIVILEGES] = {"requestedPrivileges", SPACE_ASM_V3, TAG_SECURITY,
        .also = ALSO_FROM_V1, .occurs = OCCURS_ONCE},
    [TAG_EXECUTION_LEVEL] = {"requestedExecutionLevel", SPACE_ASM_V3, TAG_PRIVILEGES,
        .also = ALSO_FROM_V1, .occurs = OCCURS_ONCE, .attributes = execution_level_attributes},

    [TAG_APPLICATION] = {"application", SPACE_ASM_V3, TAG_ASSEMBLY,
        .occurs = OCCURS_ONCE, .may_repeat = true},
    [TAG_SETTINGS] = {"windowsSettings", SPACE_ASM_V3, TAG_APPLICATION,
        .also = ALSO_MOVED, .occurs = OCCURS_ONCE, .may_repeat = true},
    [TAG_SETTING] = {"", "", .occurs = OCCURS_ONCE, .is_opaque = true},

    [TAG_COMPATIBILITY] = {"compatibility", SPACE_COMPATIBILITY, TAG_ASSEMBLY,
        .occurs = OCCURS_ONCE, .may_repeat = true},
    [TAG_COMPATIBLE_APPLICATION] = {"application", SPACE_COMPATIBILITY, TAG_COMPATIBILITY,
        .also = ALSO_MOVED, .occurs = OCCURS_ONCE, .may_repeat = true},
    [TAG_SUPPORTED_OS] = {"supportedOS", SPACE_COMPATIBILITY, TAG_COMPATIBLE_APPLICATION,
        .also = ALSO_MOVED, .may_repeat = true,
        .attributes = ATTRIBUTES({"Id", FORM_GUID, .required = true, .choices = systems})},
    [TAG_MAX_VERSION_TESTED] = {"maxversiontested", SPACE_COMPATIBILITY,
        TAG_COMPATIBLE_APPLICATION, .also = ALSO_MOVED, .may_repeat = true,
        .attributes = ATTRIBUTES({"Id", FORM_NAME, .required = true})},
    [TAG_MSIX] = {"msix", SPACE_MSIX, TAG_ASSEMBLY,
        .occurs = OCCURS_ONCE, .is_opaque = true},
};
/* clang-format on */

const setting_rule setting_rules[] = {
    {{"dpiAware", FORM_OPEN_CHOICE, .choices = CHOICES("true", "false", "true/pm", "per monitor")},
     SPACE_SETTINGS(2005)},
    {{"autoElevate", FORM_OPEN_CHOICE, .choices = booleans}, SPACE_SETTINGS(2005)},
    {{"disableTheming", FORM_OPEN_CHOICE, .choices = booleans}, SPACE_SETTINGS(2005)},
    {{"disableWindowFiltering", FORM_OPEN_CHOICE, .choices = booleans}, SPACE_SETTINGS(2011)},
    {{"printerDriverIsolation", FORM_OPEN_CHOICE, .choices = booleans}, SPACE_SETTINGS(2011)},
    {{"highResolutionScrollingAware", FORM_OPEN_CHOICE, .choices = booleans}, SPACE_SETTINGS(2013)},
    {{"ultraHighResolutionScrollingAware", FORM_OPEN_CHOICE, .choices = booleans},
     SPACE_SETTINGS(2013)},
    {{"dpiAwareness", FORM_OPEN_LIST,
      .choices = CHOICES("unaware", "system", "PerMonitor", "PerMonitorV2")},
     SPACE_SETTINGS(2016)},
    {{"longPathAware", FORM_OPEN_CHOICE, .choices = booleans}, SPACE_SETTINGS(2016)},
    {{"gdiScaling", FORM_OPEN_CHOICE, .choices = booleans}, SPACE_SETTINGS(2017)},
    /* Any locale's name will also do, so only a near miss of these is reported. */
    {{"activeCodePage", FORM_TEXT, .choices = CHOICES("UTF-8", "Legacy")}, SPACE_SETTINGS(2019)},
    {{"heapType", FORM_OPEN_CHOICE, .choices = CHOICES("SegmentHeap")}, SPACE_SETTINGS(2020)},
    {{"supportedArchitectures", FORM_OPEN_LIST, .choices = CHOICES("amd64", "arm64")},
     SPACE_SETTINGS(2024)},
    {{"consoleAllocationPolicy", FORM_OPEN_CHOICE, .choices = CHOICES("detached")},
     SPACE_SETTINGS(2024)},
    {{0}, NULL},
};

bool schema_allows(element_kind parent, element_kind kind)
{
    return parent != TAG_UNKNOWN &&
           (element_rules[kind].parent == parent || element_rules[kind].other_parent == parent);
}

element_kind schema_classify(element_kind parent, const char *space, const char *name)
{
    const bool in_asm = strcmp(space, SPACE_ASM_V1) == 0 || strcmp(space, SPACE_ASM_V2) == 0 ||
                        strcmp(space, SPACE_ASM_V3) == 0;

    if (parent == TAG_SETTINGS) {
        return TAG_SETTING;
    }
    for (element_kind kind = 0; kind < TAG_KIND_COUNT; kind++) {
        const element_rule *rule = &element_rules[kind];

        if (schema_allows(parent, kind) && strcmp(rule->name, name) == 0 &&
            (strcmp(rule->space, space) == 0 || (in_asm && rule->also != ALSO_NOWHERE))) {
            return kind;
        }
    }
    return TAG_UNKNOWN;
}

const char *schema_proper_space(element_kind kind, const char *space)
{
    const element_rule *rule = &element_rules[kind];
    const bool moves = rule->also == ALSO_MOVED ||
                       (rule->also == ALSO_FROM_V1 && strcmp(space, SPACE_ASM_V1) == 0);

    return moves ? rule->space : space;
}

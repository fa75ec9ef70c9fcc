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
    {"name", VALUE_NAME, .required = true},
    {"type", .value = VALUE_TYPE},
    {"version", .value = VALUE_VERSION},
    {"processorArchitecture", VALUE_CHOICE, .choices = architectures},
    {"publicKeyToken", .value = VALUE_TOKEN},
    {"language", .value = VALUE_TEXT},
    {"culture", .value = VALUE_TEXT},
    {"buildType", .value = VALUE_TEXT},
    {"versionScope", .value = VALUE_TEXT},
    {0},
};

static const attribute_rule file_attributes[] = {
    {"name", VALUE_NAME, .required = true},
    {"hashalg", VALUE_OPEN_CHOICE,
     .choices = CHOICES("SHA1", "SHA256", "SHA", "MD5", "MD4", "MD2")},
    {"hash", .value = VALUE_TEXT},
    {"size", .value = VALUE_TEXT},
    {"loadFrom", .value = VALUE_TEXT},
    {0},
};

static const attribute_rule com_class_attributes[] = {
    {"clsid", VALUE_GUID, .required = true},
    {"threadingModel", VALUE_CHOICE, .choices = threading_models},
    {"progid", .value = VALUE_TEXT},
    {"tlbid", .value = VALUE_GUID},
    {"description", .value = VALUE_TEXT},
    {"miscStatus", .value = VALUE_TEXT},
    {"miscStatusIcon", .value = VALUE_TEXT},
    {"miscStatusContent", .value = VALUE_TEXT},
    {"miscStatusDocPrint", .value = VALUE_TEXT},
    {"miscStatusThumbnail", .value = VALUE_TEXT},
    {0},
};

static const attribute_rule typelib_attributes[] = {
    {"tlbid", VALUE_GUID, .required = true},
    {"version", VALUE_NAME, .required = true},
    {"helpdir", VALUE_TEXT, .required = true},
    {"resourceid", .value = VALUE_TEXT},
    {"flags", .value = VALUE_TEXT},
    {0},
};

static const attribute_rule proxy_stub_attributes[] = {
    {"iid", VALUE_GUID, .required = true},
    {"name", .value = VALUE_TEXT},
    {"tlbid", .value = VALUE_GUID},
    {"baseInterface", .value = VALUE_GUID},
    {"numMethods", .value = VALUE_TEXT},
    {"proxyStubClsid32", .value = VALUE_GUID},
    {"threadingModel", VALUE_CHOICE, .choices = threading_models},
    {0},
};

static const attribute_rule clr_class_attributes[] = {
    {"clsid", VALUE_GUID, .required = true},
    {"name", VALUE_NAME, .required = true},
    {"progid", .value = VALUE_TEXT},
    {"tlbid", .value = VALUE_GUID},
    {"description", .value = VALUE_TEXT},
    {"threadingModel", VALUE_CHOICE, .choices = threading_models},
    {"runtimeVersion", .value = VALUE_TEXT},
    {0},
};

static const attribute_rule clr_surrogate_attributes[] = {
    {"clsid", VALUE_GUID, .required = true},
    {"name", VALUE_NAME, .required = true},
    {"runtimeVersion", .value = VALUE_TEXT},
    {0},
};

static const attribute_rule execution_level_attributes[] = {
    {"level", VALUE_CHOICE, .required = true,
     .choices = CHOICES("asInvoker", "highestAvailable", "requireAdministrator")},
    {"uiAccess", VALUE_CHOICE, .choices = booleans},
    {0},
};

/* clang-format off */
const element_rule element_rules[ELEMENT_KIND_COUNT] = {
    [ELEMENT_UNKNOWN] = {"", "", .may_repeat = true, .is_opaque = true},
    [ELEMENT_ASSEMBLY] = {"assembly", SPACE_ASM_V1, .occurs = OCCURS_ONCE,
        .attributes = ATTRIBUTES({"manifestVersion", VALUE_CHOICE, true, CHOICES("1.0")},
                                 {"copyright", .value = VALUE_TEXT})},
    [ELEMENT_NO_INHERIT] = {"noInherit", SPACE_ASM_V1, ELEMENT_ASSEMBLY,
        .also = ALSO_ANY_ASM, .occurs = OCCURS_ONCE},
    [ELEMENT_NO_INHERITABLE] = {"noInheritable", SPACE_ASM_V1, ELEMENT_ASSEMBLY,
        .also = ALSO_ANY_ASM, .occurs = OCCURS_ONCE},
    [ELEMENT_IDENTITY] = {"assemblyIdentity", SPACE_ASM_V1, ELEMENT_ASSEMBLY,
        .also = ALSO_ANY_ASM, .occurs = OCCURS_ONCE, .attributes = identity_attributes},
    [ELEMENT_DESCRIPTION] = {"description", SPACE_ASM_V1, ELEMENT_ASSEMBLY,
        .also = ALSO_ANY_ASM, .occurs = OCCURS_ONCE, .may_repeat = true, .has_text = true},

    [ELEMENT_DEPENDENCY] = {"dependency", SPACE_ASM_V1, ELEMENT_ASSEMBLY,
        .also = ALSO_ANY_ASM, .may_repeat = true,
        .attributes = ATTRIBUTES({"optional", VALUE_CHOICE, .choices = yes_or_no})},
    [ELEMENT_DEPENDENT_ASSEMBLY] = {"dependentAssembly", SPACE_ASM_V1, ELEMENT_DEPENDENCY,
        .also = ALSO_ANY_ASM, .may_repeat = true},
    [ELEMENT_REFERENCE] = {"assemblyIdentity", SPACE_ASM_V1, ELEMENT_DEPENDENT_ASSEMBLY,
        .also = ALSO_ANY_ASM, .occurs = OCCURS_ONCE, .attributes = identity_attributes},
    [ELEMENT_BINDING_REDIRECT] = {"bindingRedirect", SPACE_ASM_V1, ELEMENT_DEPENDENT_ASSEMBLY,
        .also = ALSO_ANY_ASM, .may_repeat = true,
        .attributes = ATTRIBUTES({"oldVersion", VALUE_VERSION_RANGE, .required = true},
                                 {"newVersion", VALUE_VERSION, .required = true})},

    [ELEMENT_FILE] = {"file", SPACE_ASM_V1, ELEMENT_ASSEMBLY,
        .also = ALSO_ANY_ASM, .occurs = OCCURS_BY_KEY, .attributes = file_attributes},
    [ELEMENT_FILE_HASH] = {"hash", SPACE_ASM_V2, ELEMENT_FILE, ELEMENT_DEPENDENT_ASSEMBLY,
        .may_repeat = true, .is_opaque = true},
    [ELEMENT_COM_CLASS] = {"comClass", SPACE_ASM_V1, ELEMENT_FILE,
        .also = ALSO_ANY_ASM, .occurs = OCCURS_BY_KEY, .attributes = com_class_attributes},
    [ELEMENT_PROGID] = {"progid", SPACE_ASM_V1, ELEMENT_COM_CLASS, ELEMENT_CLR_CLASS,
        .also = ALSO_ANY_ASM, .has_text = true},
    [ELEMENT_TYPELIB] = {"typelib", SPACE_ASM_V1, ELEMENT_FILE,
        .also = ALSO_ANY_ASM, .occurs = OCCURS_BY_KEY, .attributes = typelib_attributes},
    [ELEMENT_PROXY_STUB] = {"comInterfaceProxyStub", SPACE_ASM_V1, ELEMENT_FILE,
        .also = ALSO_ANY_ASM, .occurs = OCCURS_BY_KEY, .attributes = proxy_stub_attributes},
    [ELEMENT_EXTERNAL_PROXY_STUB] = {"comInterfaceExternalProxyStub", SPACE_ASM_V1,
        ELEMENT_ASSEMBLY,
        .also = ALSO_ANY_ASM, .occurs = OCCURS_BY_KEY, .attributes = proxy_stub_attributes},
    [ELEMENT_WINDOW_CLASS] = {"windowClass", SPACE_ASM_V1, ELEMENT_FILE,
        .also = ALSO_ANY_ASM, .has_text = true,
        .attributes = ATTRIBUTES({"versioned", VALUE_CHOICE, .choices = yes_or_no})},
    [ELEMENT_ACTIVATABLE_CLASS] = {"activatableClass", SPACE_WINRT, ELEMENT_FILE,
        .occurs = OCCURS_BY_KEY,
        .attributes = ATTRIBUTES({"name", VALUE_NAME, .required = true},
                                 {"threadingModel", VALUE_OPEN_CHOICE,
                                  .choices = CHOICES("both", "sta", "mta")})},
    [ELEMENT_CLR_CLASS] = {"clrClass", SPACE_ASM_V1, ELEMENT_ASSEMBLY,
        .also = ALSO_ANY_ASM, .occurs = OCCURS_BY_KEY, .attributes = clr_class_attributes},
    [ELEMENT_CLR_SURROGATE] = {"clrSurrogate", SPACE_ASM_V1, ELEMENT_ASSEMBLY,
        .also = ALSO_ANY_ASM, .occurs = OCCURS_BY_KEY, .attributes = clr_surrogate_attributes},

    [ELEMENT_TRUST_INFO] = {"trustInfo", SPACE_ASM_V3, ELEMENT_ASSEMBLY,
        .also = ALSO_FROM_V1, .occurs = OCCURS_ONCE},
    [ELEMENT_SECURITY] = {"security", SPACE_ASM_V3, ELEMENT_TRUST_INFO,
        .also = ALSO_FROM_V1, .occurs = OCCURS_ONCE},
    [ELEMENT_REQUEST_MINIMUM] = {"applicationRequestMinimum", SPACE_ASM_V2, ELEMENT_SECURITY,
        .also = ALSO_ANY_ASM, .occurs = OCCURS_ONCE, .is_opaque = true},
    [ELEMENT_PRIVILEGES] = {"requestedPrivileges", SPACE_ASM_V3, ELEMENT_SECURITY,
        .also = ALSO_FROM_V1, .occurs = OCCURS_ONCE},
    [ELEMENT_EXECUTION_LEVEL] = {"requestedExecutionLevel", SPACE_ASM_V3, ELEMENT_PRIVILEGES,
        .also = ALSO_FROM_V1, .occurs = OCCURS_ONCE, .attributes = execution_level_attributes},

    [ELEMENT_APPLICATION] = {"application", SPACE_ASM_V3, ELEMENT_ASSEMBLY,
        .occurs = OCCURS_ONCE, .may_repeat = true},
    [ELEMENT_SETTINGS] = {"windowsSettings", SPACE_ASM_V3, ELEMENT_APPLICATION,
        .also = ALSO_FROM_V1, .occurs = OCCURS_ONCE, .may_repeat = true},
    [ELEMENT_SETTING] = {"", "", .occurs = OCCURS_ONCE, .is_opaque = true},

    [ELEMENT_COMPATIBILITY] = {"compatibility", SPACE_COMPATIBILITY, ELEMENT_ASSEMBLY,
        .occurs = OCCURS_ONCE, .may_repeat = true},
    [ELEMENT_COMPATIBLE_APPLICATION] = {"application", SPACE_COMPATIBILITY, ELEMENT_COMPATIBILITY,
        .also = ALSO_FROM_V1, .occurs = OCCURS_ONCE, .may_repeat = true},
    [ELEMENT_SUPPORTED_OS] = {"supportedOS", SPACE_COMPATIBILITY, ELEMENT_COMPATIBLE_APPLICATION,
        .also = ALSO_FROM_V1, .may_repeat = true,
        .attributes = ATTRIBUTES({"Id", VALUE_GUID, .required = true, .choices = systems})},
    [ELEMENT_MAX_VERSION_TESTED] = {"maxversiontested", SPACE_COMPATIBILITY,
        ELEMENT_COMPATIBLE_APPLICATION, .also = ALSO_FROM_V1, .may_repeat = true,
        .attributes = ATTRIBUTES({"Id", VALUE_NAME, .required = true})},
    [ELEMENT_MSIX] = {"msix", SPACE_MSIX, ELEMENT_ASSEMBLY,
        .occurs = OCCURS_ONCE, .is_opaque = true},
};
/* clang-format on */

const setting_rule setting_rules[] = {
    {{"dpiAware", VALUE_OPEN_CHOICE, .choices = CHOICES("true", "false", "true/pm", "per monitor")},
     SPACE_SETTINGS(2005)},
    {{"autoElevate", VALUE_OPEN_CHOICE, .choices = booleans}, SPACE_SETTINGS(2005)},
    {{"disableTheming", VALUE_OPEN_CHOICE, .choices = booleans}, SPACE_SETTINGS(2005)},
    {{"disableWindowFiltering", VALUE_OPEN_CHOICE, .choices = booleans}, SPACE_SETTINGS(2011)},
    {{"printerDriverIsolation", VALUE_OPEN_CHOICE, .choices = booleans}, SPACE_SETTINGS(2011)},
    {{"highResolutionScrollingAware", VALUE_OPEN_CHOICE, .choices = booleans},
     SPACE_SETTINGS(2013)},
    {{"ultraHighResolutionScrollingAware", VALUE_OPEN_CHOICE, .choices = booleans},
     SPACE_SETTINGS(2013)},
    {{"dpiAwareness", VALUE_OPEN_LIST,
      .choices = CHOICES("unaware", "system", "PerMonitor", "PerMonitorV2")},
     SPACE_SETTINGS(2016)},
    {{"longPathAware", VALUE_OPEN_CHOICE, .choices = booleans}, SPACE_SETTINGS(2016)},
    {{"gdiScaling", VALUE_OPEN_CHOICE, .choices = booleans}, SPACE_SETTINGS(2017)},
    /* Any locale's name will also do, so only a near miss of these is reported. */
    {{"activeCodePage", VALUE_TEXT, .choices = CHOICES("UTF-8", "Legacy")}, SPACE_SETTINGS(2019)},
    {{"heapType", VALUE_OPEN_CHOICE, .choices = CHOICES("SegmentHeap")}, SPACE_SETTINGS(2020)},
    {{"supportedArchitectures", VALUE_OPEN_LIST, .choices = CHOICES("amd64", "arm64")},
     SPACE_SETTINGS(2024)},
    {{"consoleAllocationPolicy", VALUE_OPEN_CHOICE, .choices = CHOICES("detached")},
     SPACE_SETTINGS(2024)},
    {{0}, NULL},
};

bool schema_allows(element_kind parent, element_kind kind)
{
    return parent != ELEMENT_UNKNOWN &&
           (element_rules[kind].parent == parent || element_rules[kind].other_parent == parent);
}

element_kind schema_classify(element_kind parent, const char *space, const char *name)
{
    const bool in_asm = strcmp(space, SPACE_ASM_V1) == 0 || strcmp(space, SPACE_ASM_V2) == 0 ||
                        strcmp(space, SPACE_ASM_V3) == 0;

    if (parent == ELEMENT_SETTINGS) {
        return ELEMENT_SETTING;
    }
    for (element_kind kind = 0; kind < ELEMENT_KIND_COUNT; kind++) {
        const element_rule *rule = &element_rules[kind];

        if (schema_allows(parent, kind) && strcmp(rule->name, name) == 0 &&
            (strcmp(rule->space, space) == 0 || (in_asm && rule->also != ALSO_NOWHERE))) {
            return kind;
        }
    }
    return ELEMENT_UNKNOWN;
}

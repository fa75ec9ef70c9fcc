/* A "protected internal" method is overridden as "protected" from another assembly, but the runtime
 * refuses that within one. So such an override takes its base's access once the two are merged. */
#include "merge/merge.h"

/* All that a method shares with its override when a generic base class lies between them. */
typedef struct {
    md_token owner;
    uint32_t name;
    uint32_t parameter_count;
} method_outline;

static bool is_virtual_with(const linker *link, md_token method, uint32_t access)
{
    return (cell(link, COL_METHOD_DEF_Flags, method) & (METHOD_ATTR_VIRTUAL | ACCESS_MASK)) ==
           (METHOD_ATTR_VIRTUAL | access);
}

static bool has_new_slot(const linker *link, md_token method)
{
    return (cell(link, COL_METHOD_DEF_Flags, method) & METHOD_ATTR_NEW_SLOT) != 0;
}

static method_outline outline_method(linker *link, md_token method)
{
    return (method_outline){builder_owner(&link->md, method), member_name(link, method),
                            decode_signature(link, method).count};
}

/* Past a generic base class this may say yes for an overload too, which does no harm. */
static bool overrides_wider_method(linker *link, const hash_map *wider, md_token method)
{
    method_outline wanted = outline_method(link, method);
    bool is_past_generic = false;

    for (;;) {
        const md_token base = cell(link, COL_TYPE_DEF_Extends, wanted.owner);

        wanted.owner = local_definition(link, base);
        if (wanted.owner == 0) {
            return false;
        }
        is_past_generic = is_past_generic || wanted.owner != base;

        const md_token same = is_past_generic ? 0
                                              : find_member(link, wanted.owner, wanted.name,
                                                            member_signature(link, method));
        if (is_past_generic ? map_find(wider, span_of(&wanted, sizeof wanted)) != NULL
                            : is_virtual_with(link, same, ACCESS_FAMILY_OR_ASSEMBLY)) {
            return true;
        }
        if (is_virtual_with(link, same, ACCESS_FAMILY) && has_new_slot(link, same)) {
            return false;
        }
    }
}

void widen_overrides(linker *link)
{
    const uint32_t count = builder_row_count(&link->md, TABLE_METHOD_DEF);
    hash_map wider = {0};

    for (uint32_t row = 1; row <= count; row++) {
        const md_token method = make_token(TABLE_METHOD_DEF, row);

        if (is_virtual_with(link, method, ACCESS_FAMILY_OR_ASSEMBLY)) {
            const method_outline outline = outline_method(link, method);

            link_entry(link, &wider, span_of(&outline, sizeof outline));
        }
    }
    for (uint32_t row = 1; row <= count; row++) {
        const md_token method = make_token(TABLE_METHOD_DEF, row);

        if (is_virtual_with(link, method, ACCESS_FAMILY) && !has_new_slot(link, method) &&
            overrides_wider_method(link, &wider, method)) {
            builder_set(&link->md, COL_METHOD_DEF_Flags, method,
                        (cell(link, COL_METHOD_DEF_Flags, method) & ~(uint32_t)ACCESS_MASK) |
                            ACCESS_FAMILY_OR_ASSEMBLY);
        }
    }
}

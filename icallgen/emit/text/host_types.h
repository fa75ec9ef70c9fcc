/* What the assertions about a host's own structs are made with. icallgen copies this from its guard
 * on.
 *
 * A member may be private. C++ checks no access in an explicit instantiation, so one of those
 * measures the member, and defines a function from which the assertions read the figures. */
#ifndef CLR_ICALL_HOST_TYPES_1
#define CLR_ICALL_HOST_TYPES_1
// clang-format off
#ifdef __cplusplus
#include <type_traits>
template <class T> struct clr_icall_measure { char before; T value; };
struct clr_icall_figures { size_t offset; size_t size; bool is_float; };
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wnon-template-friend"
#endif
namespace {
template <class Key, size_t offset, class Member> struct clr_icall_member {
    friend constexpr clr_icall_figures clr_icall_figures_of(Key) {
        return {offset, sizeof(Member), std::is_floating_point<typename std::remove_all_extents<
                                            typename std::remove_reference<Member>::type>::type>::value};
    }
};
}
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif
#define CLR_ICALL_MEMBER(key, T, member, item) \
    namespace { \
    struct key##_key { }; \
    constexpr clr_icall_figures clr_icall_figures_of(key##_key); \
    template struct clr_icall_member<key##_key, offsetof(T, member), decltype(((T *)0)->member)>; \
    } \
    enum { key##_offset = clr_icall_figures_of(key##_key()).offset, \
           key##_size = clr_icall_figures_of(key##_key()).size, \
           key##_is_float = clr_icall_figures_of(key##_key()).is_float }
#define CLR_ICALL_PLAIN(T) (__is_trivially_copyable(T) && __is_standard_layout(T))
#define CLR_ICALL_ALIGNOF(T) (sizeof(clr_icall_measure<T>) - sizeof(T))
#else
#define CLR_ICALL_MEMBER(key, T, member, item) \
    enum { key##_offset = offsetof(T, member), key##_size = sizeof(((T *)0)->member), \
           key##_is_float = _Generic(((T *)0)->member item, float: 1, double: 1, default: 0) }
#define CLR_ICALL_PLAIN(T) 1
#define CLR_ICALL_ALIGNOF(T) _Alignof(T)
#endif
// clang-format on
#endif

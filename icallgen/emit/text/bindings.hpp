/* Lets a host's own C++ function implement an internal call, in whichever form means the same.
 *
 * Each managed value has a tag here, which says what C++ types fit it. A type that fits has the
 * same bits, so converting is copying. icallgen copies this from its guard on. It is C++11. */
#ifndef CLR_ICALL_BINDINGS_1
#define CLR_ICALL_BINDINGS_1
#ifdef __cplusplus

#include <string.h>
#include <type_traits>

namespace clr_icall
{

struct nothing;                                      // void
template <class Number> struct number;               // a number or an enum
struct boolean;                                      // bool
struct address;                                      // IntPtr
template <class Struct> struct value;                // a struct
template <class Tag> struct pointer;                 // ref, out, in or a pointer
template <class Own, class Base, class Special> struct object; // a reference

template <bool condition> using truth = std::integral_constant<bool, condition>;
template <class T> using plain = typename std::remove_cv<T>::type;

// Braces refuse a conversion that loses anything, so they tell what kind of number T holds.
template <class T, class From> auto takes(From *from) -> decltype((void)T{*from}, truth<true>());
template <class T, class From> truth<false> takes(...);
template <class T, class From> using holds = decltype(takes<T, From>(nullptr));

template <class T, class Number, bool = std::is_integral<Number>::value>
struct holds_kind : holds<T, Number> {
    using other = holds<T, typename std::conditional<sizeof(Number) == 4, int32_t, int64_t>::type>;
};
template <class T, class Number>
struct holds_kind<T, Number, true>
    : truth<holds<T, typename std::make_signed<Number>::type>::value || holds<T, typename std::make_unsigned<Number>::type>::value> {
    using other = holds<T, float>;
};

// A class with private fields may show neither kind; then its size has to do.
template <class T, class Number, bool may_point>
struct wraps : truth<__is_trivially_copyable(T) &&
                     (holds_kind<T, Number>::value || (may_point && holds<T, decltype(nullptr)>::value) ||
                      (!__is_aggregate(T) && !holds_kind<T, Number>::other::value))> {
};

template <class T, class Number>
struct is_scalar_like : truth<std::is_floating_point<Number>::value ? std::is_floating_point<T>::value : std::is_integral<T>::value || std::is_enum<T>::value> {
};

template <class T, class Number, bool may_point, class = void> struct is_like : truth<false> {
};
template <class T, class Number, bool may_point>
struct is_like<T, Number, may_point, typename std::enable_if<sizeof(T) == sizeof(Number)>::type>
    : std::conditional<std::is_class<T>::value, wraps<T, Number, may_point>, is_scalar_like<T, Number>>::type {
};

// Says whether a variable of type T can hold the value. Where it cannot, nothing is converted.
template <class Tag, class T> struct stores : truth<false> {
};
template <> struct stores<nothing, void> : truth<true> {
};
template <class Number, class T>
struct stores<number<Number>, T> : truth<is_like<T, Number, false>::value && !std::is_same<T, bool>::value> {
};
template <class T> struct stores<boolean, T> : is_like<T, uint8_t, false> {
};
template <class T>
struct stores<address, T> : truth<std::is_pointer<T>::value || is_like<T, intptr_t, true>::value> {
};
template <class Struct> struct stores<value<Struct>, Struct> : truth<true> {
};
template <class Tag, class T>
struct stores<pointer<Tag>, T *> : truth<std::is_same<Tag, nothing>::value || std::is_void<T>::value || stores<Tag, plain<T>>::value> {
};
template <class Own, class Base, class Special, class T>
struct stores<object<Own, Base, Special>, T *>
    : truth<std::is_same<plain<T>, Own>::value || std::is_same<plain<T>, Base>::value || std::is_same<plain<T>, Special>::value> {
};

template <class To, class From> To copy_as(const From &from)
{
    union storage {
        char none;
        To value;
        storage() : none() {}
        ~storage() {}
    } to;

    memcpy(static_cast<void *>(&to), static_cast<const void *>(&from), sizeof(To));
    return to.value;
}

// Says whether a parameter or result of type T fits, and converts an argument to it.
template <class Tag, class T> struct parameter : stores<Tag, plain<T>> {
    template <class From> static plain<T> from(const From &given) { return copy_as<plain<T>>(given); }
};
template <class Tag, class T> struct parameter<Tag, const T &> : parameter<Tag, T> {
};
template <class Tag, class T> struct referent : stores<pointer<Tag>, T *> {
    static T &from(void *given) { return *static_cast<T *>(given); }
};
template <class Tag, class T> struct parameter<pointer<Tag>, T &> : referent<Tag, T> {
};
template <class Tag, class T> struct parameter<pointer<Tag>, const T &> : referent<Tag, const T> {
};

template <class Tag, class T> struct result {
    template <class To> static To to(const T &given) { return copy_as<To>(given); }
};
template <class Tag, class T> struct result<pointer<Tag>, T &> {
    template <class To> static To to(T &given) { return copy_as<To>(__builtin_addressof(given)); }
};

enum {
    all_fit = 0, // A positive number is that of the first parameter that does not fit.
    wrong_count = -1,
    wrong_result = -2
};

constexpr int first_misfit(int)
{
    return all_fit;
}

template <class... Rest> constexpr int first_misfit(int position, bool fits, Rest... rest)
{
    return fits ? first_misfit(position + 1, rest...) : position;
}

template <class ResultTag, class... Tags> struct method {
    template <class Function, class = void> struct misfit : std::integral_constant<int, wrong_count> {
    };
    template <class Returned, class... Parameters>
    struct misfit<Returned (*)(Parameters...), typename std::enable_if<sizeof...(Parameters) == sizeof...(Tags)>::type>
        : std::integral_constant<int, first_misfit(1, parameter<Tags, Parameters>::value...) != all_fit
                                          ? first_misfit(1, parameter<Tags, Parameters>::value...)
                                      : parameter<ResultTag, Returned>::value ? int(all_fit) : int(wrong_result)> {
    };

    // The size of its result is the misfit and 3. After an error in its argument, such as a function
    // that is not declared, compilers say nothing more about such an expression.
    template <class Function> static char (&judge(Function))[misfit<Function>::value + 3];

    // A function that does not fit has had its one message, so this adds none.
    template <class To, class Function, class... Given>
    static typename std::enable_if<misfit<Function>::value != all_fit, To>::type call(Function, const Given &...);

    template <class To, class... Parameters, class... Given>
    static typename std::enable_if<misfit<void (*)(Parameters...)>::value == all_fit, To>::type
    call(void (*function)(Parameters...), const Given &...given)
    {
        function(parameter<Tags, Parameters>::from(given)...);
    }

    template <class To, class Returned, class... Parameters, class... Given>
    static typename std::enable_if<misfit<Returned (*)(Parameters...)>::value == all_fit && !std::is_void<Returned>::value, To>::type
    call(Returned (*function)(Parameters...), const Given &...given)
    {
        return result<ResultTag, Returned>::template to<To>(function(parameter<Tags, Parameters>::from(given)...));
    }
};

} // namespace clr_icall

#endif
#endif

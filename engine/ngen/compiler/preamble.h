/* What the functions of a native image are written in terms of. An image must compile with only the
 * C library's headers, so the build puts the text of the project's files in the place of the lines
 * that include them. clrngen defines LINKS, the HELPER_ numbers and the engine's offsets first.
 *
 * Every pointer is an I64. The arithmetic must be IEEE 754's, and each function must stay in one
 * piece so that a stack walk can name it. */
#ifdef __clang__
#pragma clang fp contract(off) reassociate(off)
#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
#error "managed code would compute wrongly: compile this file with -fno-fast-math"
#endif
#else
#pragma GCC optimize("no-fast-math", "no-finite-math-only", "signed-zeros",                       \
                     "no-unsafe-math-optimizations", "no-associative-math", "no-reciprocal-math", \
                     "fp-contract=off", "no-math-errno", "no-reorder-blocks-and-partition",       \
                     "no-partial-inlining")
#endif
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-label"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"

#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "heap/mutator.h"
#include "ngen/image_types.h"

_Static_assert(sizeof(void *) == 8, "the image is for 64-bit pointers");

#ifdef __OPTIMIZE__
#define INLINE inline __attribute__((always_inline))
#else
#define INLINE inline
#endif
#define RARE __attribute__((noinline, cold))
#define HIDDEN __attribute__((visibility("hidden")))
#define LIKELY(x) __builtin_expect(!!(x), 1)
#define UNLIKELY(x) __builtin_expect(!!(x), 0)

typedef int32_t I32;
typedef int64_t I64;
typedef float F32;
typedef double F64;
typedef I64 WORD;

typedef union {
    I32 I32;
    I64 I64;
    F32 F32;
    F64 F64;
} ir_cell;

extern HIDDEN image_links LINKS;

#define AT(pointer) ((I64)(uintptr_t)(pointer))
#define TO(address) ((void *)(uintptr_t)(address))
#define PLUS(address, distance) ((I64)((uint64_t)(address) + (uint64_t)(distance)))
#define KEEP(value) __asm__ volatile("" : : "r"(value) : "memory")
#define ACQUIRE(type, address) __atomic_load_n((const type *)TO(address), __ATOMIC_ACQUIRE)

/* A load and a store for each memory type. */
#define MEMORY(name, type, value_type, held, extension)      \
    static INLINE held load_##name(I64 address)              \
    {                                                        \
        type value;                                          \
        memcpy(&value, TO(address), sizeof value);           \
        return value;                                        \
    }                                                        \
    static INLINE void store_##name(I64 address, held whole) \
    {                                                        \
        const type value = (type)whole;                      \
        memcpy(TO(address), &value, sizeof value);           \
    }
#include "ir/memory.def"

static INLINE uint64_t multiply_high(uint64_t a, uint64_t b)
{
    return (uint64_t)(__extension__(unsigned __int128) a * b >> 64);
}

/* A function for each arithmetic operation. A checked one says whether it overflowed. */
#define UNARY(name, family, result, a_type, properties, expression) \
    static INLINE result name(a_type a)                             \
    {                                                               \
        return expression;                                          \
    }
#define BINARY(name, family, result, a_type, b_type, properties, expression) \
    static INLINE result name(a_type a, b_type b)                            \
    {                                                                        \
        return expression;                                                   \
    }
#define CHECKED(name, family, type, properties, exact, builtin)    \
    static INLINE int name(type a, type b, type *result)           \
    {                                                              \
        exact value;                                               \
        const int overflows = builtin((exact)a, (exact)b, &value); \
        *result = (type)value;                                     \
        return overflows;                                          \
    }
#include "ir/operations.def"

/* A function for each condition and type. */
#define TEST(name, type, expression)                \
    static INLINE int name##_##type(type a, type b) \
    {                                               \
        return expression;                          \
    }
#define CONDITION(name, operator, is_unsigned, for_floats, ...)                      \
    TEST(name, I32, (is_unsigned) ? (uint32_t)a operator(uint32_t) b : a operator b) \
    TEST(name, I64, (is_unsigned) ? (uint64_t)a operator(uint64_t) b : a operator b) \
    TEST(name, F32, for_floats)                                                      \
    TEST(name, F64, for_floats)
#include "ir/conditions.def"

/* Each function calls its thread t. */
#define HELP(number, a, b, c) AT(LINKS.helpers[number](t, TO(a), TO(b), TO(c)))
#define THROWN (load_I64(AT(t) + THREAD_EXCEPTION) != 0)
#define MUTATOR ((heap_mutator *)TO(AT(t) + THREAD_MUTATOR))
#define STACK_LIMIT __atomic_load_n((uintptr_t *)TO(AT(t) + THREAD_STACK_LIMIT), __ATOMIC_RELAXED)
#define STACK_LACKS(size) ((uintptr_t)__builtin_frame_address(0) - (size) < STACK_LIMIT)
#define TABLE \
    ((const I64 *)TO(load_I64(load_I64(AT(t) + THREAD_DOMAIN) + DOMAIN_TABLES + 8 * LINKS.slot)))
#define READY_CODE(method) ACQUIRE(uintptr_t, (method) + METHOD_READY_CODE)
#define LENGTH(array) load_I32(PLUS(array, ARRAY_LENGTH))

static RARE void raise_fault(clr_thread *t, I32 kind)
{
    HELP(HELPER_FAULT, kind, 0, 0);
}

static RARE void poll(clr_thread *t)
{
    HELP(HELPER_POLL, 0, 0, 0);
}

static RARE void note_frame(clr_thread *t, I32 entity)
{
    HELP(HELPER_NOTE_FRAME, LINKS.slot, entity, 0);
}

/* These three say whether they threw. */
static RARE int extend_stack(clr_thread *t)
{
    HELP(HELPER_EXTEND_STACK, 0, 0, 0);
    return THROWN;
}

static RARE int bind(clr_thread *t, I32 list)
{
    HELP(HELPER_BIND, LINKS.slot, list, 0);
    return THROWN;
}

static RARE int initialise(clr_thread *t, I64 state)
{
    HELP(HELPER_INITIALISE, state, 0, 0);
    return THROWN;
}

static RARE void flush_log(clr_thread *t)
{
    HELP(HELPER_FLUSH_LOG, 0, 0, 0);
}

static INLINE void barrier(clr_thread *t, I64 address, I64 object)
{
    if (UNLIKELY(MUTATOR->log_next == MUTATOR->log_end)) {
        flush_log(t);
    }
    heap_log_slot(MUTATOR, TO(address), TO(object));
}

static INLINE void store_reference(clr_thread *t, I64 address, I64 object)
{
    barrier(t, address, object);
    heap_publish(TO(address), TO(object));
}

static INLINE void store_member(clr_thread *t, I64 holder, I64 address, I64 object)
{
    if (heap_is_old(MUTATOR, TO(holder), TO(object))) {
        barrier(t, address, object);
    }
    heap_publish(TO(address), TO(object));
}

static RARE I64 new_slowly(clr_thread *t, I64 type)
{
    return HELP(HELPER_NEW_OBJECT, type, 0, 0);
}

static INLINE I64 new_object(clr_thread *t, I64 type, uint64_t size)
{
    const I64 made = AT(heap_take_cell(MUTATOR, size, TO(type)));

    return LIKELY(made != 0) ? made : new_slowly(t, type);
}

static I64 new_vector(clr_thread *t, I64 type, I64 length, uint64_t empty_size,
                      uint64_t element_size)
{
    const uint64_t size = empty_size + (uint64_t)length * element_size;
    const I64 made =
        (uint64_t)length <= HEAP_SMALL_LIMIT ? AT(heap_take_cell(MUTATOR, size, TO(type))) : 0;

    if (UNLIKELY(made == 0)) {
        return HELP(HELPER_NEW_VECTOR, type, length, 0);
    }
    store_I32(made + ARRAY_LENGTH, (I32)length);
    return made;
}

/* Tries the first entry of the selector's bucket in a class's cache. */
static INLINE int find_cached(I64 type, I64 selector, I64 *out)
{
    const I64 entry = ACQUIRE(I64, type + CLASS_BUCKETS + selector % BUCKET_COUNT * 8);

    *out = load_I64(entry + CACHE_ENTRY_VALUE);
    return load_I32(entry) == (I32)selector;
}

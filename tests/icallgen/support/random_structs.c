/* random_structs SEED COUNT: writes Structs.cs, with that many random structs and internal calls
 * that take and return each by value, and structs.inc, from which try_structs.c.in implements
 * those.
 */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum {
    STRUCT_LIMIT = 100000,
    FIELD_LIMIT = 5,
    NESTED_SIZE_LIMIT = 16,
};

typedef struct {
    const char *declaration; /* Up to the field's name. */
    const char *after_name;
    uint32_t size;
    bool is_reference;
} field_kind;

static const field_kind kinds[] = {
    {"public byte", "", 1, false},
    {"public short", "", 2, false},
    {"public int", "", 4, false},
    {"public long", "", 8, false},
    {"public float", "", 4, false},
    {"public float", "", 4, false},
    {"public double", "", 8, false},
    {"public IntPtr", "", 8, false},
    {"public int*", "", 8, false},
    {"public Small", "", 2, false},
    {"public bool", "", 1, false},
    {"public bool", "", 1, false},
    {"public char", "", 2, false},
    {"public char", "", 2, false},
    {"[MarshalAs(UnmanagedType.U1)] public bool", "", 1, false},
    {"[MarshalAs(UnmanagedType.VariantBool)] public bool", "", 1, false},
    {"[MarshalAs(UnmanagedType.U2)] public char", "", 2, false},
    {"public fixed byte", "[3]", 3, false},
    {"public fixed float", "[2]", 8, false},
    {"public fixed char", "[3]", 6, false},
    {"public fixed bool", "[2]", 2, false},
    {"public Pair<byte>", "", 2, false},
    {"public Pair<float>", "", 8, false},
    {"public string", "", 8, true},
    {"public object", "", 8, true},
    {"public int[]", "", 8, true},
    {"public int[,]", "", 8, true},
    {"public Action", "", 8, true},
    {"public Func<int>", "", 8, true},
    {"public IDisposable", "", 8, true},
    {"public Type", "", 8, true},
    {"public SafeHandle", "", 8, true},
    {"public Bare", "", 8, true},
    {"public Word", "", 8, true},
    {"public Derived", "", 8, true},
    {"public Laid", "", 8, true},
    {"public Node", "", 8, true},
    {"public Box<int>", "", 8, true},
    {"public Pair<string>", "", 16, true},
    {"[MarshalAs(UnmanagedType.IUnknown)] public object", "", 8, true},
    {"[MarshalAs(UnmanagedType.LPWStr)] public string", "", 8, true},
    {"[MarshalAs(UnmanagedType.ByValTStr, SizeConst = 3)] public string", "", 8, true},
    {"[MarshalAs(UnmanagedType.ByValTStr, SizeConst = 8)] public string", "", 8, true},
    {"[MarshalAs(UnmanagedType.ByValTStr, SizeConst = 32)] public string", "", 8, true},
    {"[MarshalAs(UnmanagedType.ByValArray, SizeConst = 2)] public float[]", "", 8, true},
    {"[MarshalAs(UnmanagedType.ByValArray, SizeConst = 5)] public short[]", "", 8, true},
};

static const char prelude[] =
    "using System; using System.Runtime.CompilerServices; using System.Runtime.InteropServices;\n"
    "public enum Small : short { }\n"
    "public struct Pair<T> { public T a, b; }\n"
    "public class Bare { }\n"
    "public class Word { public long a; }\n"
    "public class Derived : Word { public int b; }\n"
    "public class Node { public Node next; public int a; }\n"
    "public class Box<T> { public T a; }\n"
    "[StructLayout(LayoutKind.Sequential)] public class Laid { public double x, y, z; }\n";

static uint64_t state;
static field_kind made[STRUCT_LIMIT]; /* Only the size, roughly, and whether it has references. */

static uint32_t below(size_t limit)
{
    state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((state >> 33) % limit);
}

/* Returns whether the layout is explicit. */
static bool write_layout(FILE *csharp, uint32_t field_count)
{
    static const char *const layouts[] = {"Sequential, Pack = 1",
                                          "Sequential, Pack = 2",
                                          "Sequential, Pack = 4",
                                          "Sequential",
                                          "Sequential, CharSet = CharSet.Unicode",
                                          "Auto",
                                          "Explicit",
                                          "Explicit",
                                          "Explicit"};
    const uint32_t choice = below(COUNT_OF(layouts) * 2);

    if (choice >= COUNT_OF(layouts)) {
        return false;
    }

    /* A Size that the fields exceed is refused for another reason. */
    const bool is_sized = field_count == 1 && below(2) == 0;
    fprintf(csharp, "[StructLayout(LayoutKind.%s%s)] ", layouts[choice],
            is_sized && layouts[choice][0] != 'A' ? ", Size = 16" : "");
    return layouts[choice][0] == 'E';
}

static void write_struct(FILE *csharp, FILE *c, uint32_t number)
{
    const uint32_t count = below(40) == 0 ? 0 : 1 + below(1 + below(FIELD_LIMIT));
    const bool is_explicit = count != 0 && write_layout(csharp, count);
    const bool allows_references = !is_explicit && below(2) == 0;

    fprintf(csharp, "public unsafe struct S%u {", number);
    fprintf(c, "STRUCT(S%u, 1", number);
    for (uint32_t i = 0; i < count;) {
        const uint32_t earlier = number != 0 && count > 1 && below(4) == 0 ? below(number) : number;
        const field_kind *kind =
            earlier != number ? &made[earlier] : &kinds[below(COUNT_OF(kinds))];

        if ((kind->is_reference && !allows_references) || kind->size > NESTED_SIZE_LIMIT) {
            continue;
        }
        if (is_explicit) {
            fprintf(csharp, " [FieldOffset(%u)]", below(8) == 0 ? below(12) : below(4) * 4);
        }
        if (earlier != number) {
            fprintf(csharp, " public S%u f%u;", earlier, i);
            fprintf(c, " && SAME_STRUCT(S%u, f%u, S%u)", number, i, earlier);
        } else {
            fprintf(csharp, " %s f%u%s;", kind->declaration, i, kind->after_name);
            fprintf(c, " && SAME(S%u, f%u)", number, i);
        }
        made[number].size += kind->size;
        made[number].is_reference |= kind->is_reference;
        i++;
    }
    fputs(" }\n", csharp);
    fputs(")\n", c);
}

/* Crowd leaves no register for the struct. Follow's last argument is on the stack only for C, so it
 * does not lie behind the struct by chance. */
static void write_calls(FILE *csharp, uint32_t number)
{
    static const char icall[] = "[MethodImpl(MethodImplOptions.InternalCall)] static extern";

    fprintf(csharp, "public static class TryS%u {\n", number);
    fprintf(csharp, "  %s void Fill(out S%u s);\n", icall, number);
    fprintf(csharp, "  %s void Check(ref S%u s);\n", icall, number);
    fprintf(csharp, "  %s void Pass(S%u s, long a, double b);\n", icall, number);
    fprintf(
        csharp,
        "  %s void Crowd(long a, long b, long c, long d, long e, long f, double g, double h, "
        "double i, double j, double k, double l, double m, double n, S%u s, long o, double p);\n",
        icall, number);
    fprintf(csharp,
            "  %s void Follow(double g, double h, double i, double j, double k, double l, double "
            "m, double n, S%u s, Pair<float> o);\n",
            icall, number);
    fprintf(csharp, "  %s S%u Give(long a);\n", icall, number);
    fprintf(csharp,
            "  static void Takes() { S%u s; Fill(out s); Pass(s, 77, 0.5); Fill(out s); "
            "Crowd(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, s, 78, 1.5); "
            "Fill(out s); Follow(0, 0, 0, 0, 0, 0, 0, 0, s, new Pair<float> { a = 2.5f, b = 3.5f "
            "}); }\n"
            "  static void Returns() { S%u s = Give(77); Check(ref s); s = Give(77); Check(ref s); "
            "}\n}\n",
            number, number);
}

int main(int argc, char **argv)
{
    const unsigned long count = argc == 3 ? strtoul(argv[2], NULL, 10) : 0;

    if (count == 0 || count > STRUCT_LIMIT) {
        fputs("usage: random_structs SEED COUNT\n", stderr);
        return 2;
    }

    FILE *csharp = fopen("Structs.cs", "w");
    FILE *c = fopen("structs.inc", "w");
    if (csharp == NULL || c == NULL) {
        perror("random_structs");
        exit(1);
    }
    state = strtoul(argv[1], NULL, 10);
    fputs(prelude, csharp);
    for (uint32_t i = 0; i < count; i++) {
        write_struct(csharp, c, i);
        write_calls(csharp, i);
    }
    return (fclose(csharp) | fclose(c)) != 0;
}

/* The native side of marshalling.cs. */
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    float x, y, z;
} vector;

typedef struct {
    int32_t is_set;
    char tag[4];
    const char *name;
    int16_t marks[3];
    double weight;
} record;

vector scale(vector value, float factor)
{
    return (vector){value.x * factor, value.y * factor, value.z * factor};
}

double weigh(record given)
{
    return given.is_set * given.weight + (double)(strlen(given.name) + strlen(given.tag)) +
           given.marks[2];
}

void revise(record *given)
{
    given->is_set = 0;
    memcpy(given->tag, "new", sizeof given->tag);
    given->marks[0] = 9;
}

char *join(const char *const *words, int32_t count)
{
    char *joined = calloc(64, 1);
    char *end = joined;

    for (int32_t i = 0; i < count; i++) {
        end = stpcpy(end, words[i]);
    }
    return joined;
}

int32_t wide_length(const uint16_t *text)
{
    int32_t length = 0;

    while (text[length] != 0) {
        length++;
    }
    return length;
}

int64_t add_all(int8_t a, uint16_t b, int32_t c, int64_t d, float e, double f, int32_t g, int32_t h,
                int32_t i)
{
    return a + b + c + d + (int64_t)e + (int64_t)f + g + h + i;
}

int32_t fail_with(int32_t code)
{
    errno = code;
    return -1;
}

int32_t call_back(int32_t (*visit)(const char *text, const int32_t *items, int32_t count,
                                   int32_t *total))
{
    const int32_t items[] = {4, 5, 6};
    int32_t total = 100;
    const int32_t result = visit("caf\xC3\xA9", items, 3, &total);

    return result + total;
}

vector (*find_scale(void))(vector, float)
{
    return scale;
}

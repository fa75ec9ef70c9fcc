/* The native half of marshalling_ownership.cs. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int64_t first;
    int32_t flag;
    int32_t padding;
    int32_t added;
} derived;

const void *constant_id(void)
{
    static const uint32_t id[4] = {0x1234};

    return id;
}

char *new_text(void)
{
    return strdup("caf\xC3\xA9");
}

void double_text(char **text)
{
    const size_t length = strlen(*text);
    char *twice = calloc(2 * length + 1, 1);

    if (twice != NULL) {
        memcpy(twice, *text, length);
        memcpy(twice + length, *text, length);
    }
    free(*text);
    *text = twice;
}

intptr_t same_word(intptr_t word)
{
    return word;
}

double halve(double value)
{
    return value / 2;
}

void give_negative_length(int32_t **items, int8_t *count)
{
    *items = calloc(1, sizeof **items);
    *count = -1;
}

int32_t bump_added(derived *object)
{
    return object->added++;
}

void call_with_one(void (*callback)(intptr_t))
{
    callback(1);
}

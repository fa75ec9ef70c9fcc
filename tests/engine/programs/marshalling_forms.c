/* The native side of marshalling_forms.cs. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int64_t wide;
    int32_t narrow;
} padded;

typedef struct {
    int32_t number;
    char *name;
} named;

typedef struct {
    int32_t flags[3];
    double when;
    int64_t price;
} mixture;

void fill_padded(padded *value);
int32_t divide(int32_t top, int32_t bottom, int32_t *result);
int32_t give_status(int32_t status);
double next_day(double date);
int64_t add_cent(int64_t amount);
uint32_t counted_size(const uint32_t *text);
uint32_t first_word(const uint32_t *words);
void replace_named(named **value);
void make_squares(int32_t **items, int32_t *count);
char *shout(const char *text);
void advance(mixture *value);
void overwrite(char *text);
intptr_t same(intptr_t value);
int32_t ask_for_text(void (*fill)(char *text));

void fill_padded(padded *value)
{
    *value = (padded){1234, 7};
}

int32_t divide(int32_t top, int32_t bottom, int32_t *result)
{
    *result = bottom != 0 ? top / bottom : 0;
    return bottom != 0 ? 1 : (int32_t)0x80070057;
}

int32_t give_status(int32_t status)
{
    return status;
}

double next_day(double date)
{
    return date + 1.25;
}

int64_t add_cent(int64_t amount)
{
    return amount + 100;
}

uint32_t counted_size(const uint32_t *text)
{
    return text[-1];
}

uint32_t first_word(const uint32_t *words)
{
    return words[0];
}

void replace_named(named **value)
{
    named *made = malloc(sizeof *made);

    *made = (named){(*value)->number + 1, shout((*value)->name)};
    free((*value)->name);
    free(*value);
    *value = made;
}

void make_squares(int32_t **items, int32_t *count)
{
    *count = 4;
    *items = realloc(*items, 4 * sizeof **items);
    for (int32_t i = 0; i < *count; i++) {
        (*items)[i] = i * i;
    }
}

char *shout(const char *text)
{
    const size_t size = strlen(text) + sizeof "!";
    char *loud = malloc(size);

    snprintf(loud, size, "%s!", text);
    return loud;
}

void advance(mixture *value)
{
    value->flags[2] = value->flags[1];
    value->when += 1;
    value->price *= 2;
}

void overwrite(char *text)
{
    text[0] = 'X';
}

intptr_t same(intptr_t value)
{
    return value;
}

int32_t ask_for_text(void (*fill)(char *text))
{
    char text[32] = "ab";

    fill(text);
    return (int32_t)strlen(text);
}

/* The native side of marshalling_objects.cs. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int32_t number;
    char *text;
} label;

typedef struct {
    int32_t kind;
    label inner;
    char letter;
    uint16_t wide_letter;
    char cut[4];
    int32_t flags[2];
} record;

uint16_t *wide_copy(const uint16_t *text, int32_t length)
{
    return memcpy(calloc((size_t)length + 1, sizeof *text), text, (size_t)length * sizeof *text);
}

int32_t change_record(record *subject)
{
    const int32_t seen = subject->kind + subject->inner.number + subject->flags[1] +
                         (int32_t)(strlen(subject->inner.text) + strlen(subject->cut));

    subject->inner.number = (unsigned char)subject->letter;
    subject->inner.text[0] = 'N';
    subject->letter = 'z';
    subject->wide_letter++;
    subject->flags[0] = 5;
    return seen;
}

label *new_label(void)
{
    label *made = malloc(sizeof *made);

    *made = (label){7, strdup("seven")};
    return made;
}

intptr_t same_handle(intptr_t handle)
{
    return handle;
}

void give_handle(intptr_t *out)
{
    *out = 44;
}

int32_t ask_for_truth(void (*callback)(const uint16_t *, const label *, int32_t *))
{
    int32_t truth = 0;

    callback(u"wide", &(label){3, "three"}, &truth);
    return truth;
}

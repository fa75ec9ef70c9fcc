/* Optimal string alignment distance, computed in a band about the diagonal. */
#include "base/suggest.h"

#include <assert.h>
#include <string.h>

enum {
    /* Cell k of row i is column i + k - BAND_CENTRE. The first and last cells are always far. */
    BAND_CENTRE = EDIT_DISTANCE_LIMIT + 1,
    BAND_WIDTH = 2 * BAND_CENTRE + 1,
    KEPT_ROWS = 3, /* A swap looks two rows back. */
    LETTERS_PER_SLIP = 3,
};

static bool same_letter(char a, char b)
{
    const int folded = a | ('a' - 'A');

    return a == b || (folded >= 'a' && folded <= 'z' && folded == (b | ('a' - 'A')));
}

/* Returns the distance between the first i bytes of a and the first j of b, which is in cell k. */
static uint32_t cell_distance(uint32_t rows[KEPT_ROWS][BAND_WIDTH], const char *a, size_t i,
                              const char *b, size_t j, size_t k)
{
    if (i == 0 || j == 0) {
        return (uint32_t)(i + j);
    }

    const uint32_t *above = rows[(i - 1) % KEPT_ROWS];
    const uint32_t by_gap = MIN_OF(above[k + 1], rows[i % KEPT_ROWS][k - 1]) + 1;
    const uint32_t by_change = above[k] + !same_letter(a[i - 1], b[j - 1]);
    const uint32_t distance = MIN_OF(by_gap, by_change);

    if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1])) {
        return MIN_OF(distance, rows[(i - 2) % KEPT_ROWS][k] + 1);
    }
    return distance;
}

uint32_t edit_distance(const char *a, const char *b, uint32_t limit)
{
    const size_t a_length = strlen(a);
    const size_t b_length = strlen(b);
    const uint32_t far = limit + 1;
    uint32_t rows[KEPT_ROWS][BAND_WIDTH] = {{0}};

    assert(limit <= EDIT_DISTANCE_LIMIT);
    if (a_length > b_length + limit || b_length > a_length + limit) {
        return far;
    }
    for (size_t i = 0; i <= a_length; i++) {
        uint32_t *row = rows[i % KEPT_ROWS];
        uint32_t nearest = far;

        for (size_t k = 0; k < BAND_WIDTH; k++) {
            row[k] = far;
        }
        for (size_t j = i > limit ? i - limit : 0; j <= MIN_OF(i + limit, b_length); j++) {
            const size_t k = BAND_CENTRE + j - i;

            row[k] = cell_distance(rows, a, i, b, j, k);
            nearest = MIN_OF(nearest, row[k]);
        }
        if (nearest == far) {
            return far;
        }
    }
    return MIN_OF(rows[a_length % KEPT_ROWS][BAND_CENTRE + b_length - a_length], far);
}

suggestion suggestion_start(const char *typed)
{
    const size_t slips = MAX_OF(strlen(typed) / LETTERS_PER_SLIP, 1);

    return (suggestion){.typed = typed, .bound = (uint32_t)MIN_OF(slips, EDIT_DISTANCE_LIMIT) + 1};
}

bool suggestion_offer(suggestion *search, const char *candidate)
{
    if (search->bound == 0) {
        return false;
    }

    const uint32_t distance = edit_distance(search->typed, candidate, search->bound - 1);
    if (distance == search->bound) {
        return false;
    }
    search->best = candidate;
    search->bound = distance;
    return true;
}

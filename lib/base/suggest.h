/* Finds the name that someone probably meant, for "did you mean". */
#ifndef BASE_SUGGEST_H
#define BASE_SUGGEST_H

#include "base/common.h"

/* The largest distance that edit_distance measures. */
enum {
    EDIT_DISTANCE_LIMIT = 8
};

/* Counts the insertions, deletions, changes and swaps of neighbours that turn a into b, ignoring
 * the case of ASCII letters. Past limit (at most EDIT_DISTANCE_LIMIT) it gives limit + 1, so the
 * time is linear in the length. */
uint32_t edit_distance(const char *a, const char *b, uint32_t limit);

/* A search: start it, offer each candidate, then read best. */
typedef struct {
    const char *typed;
    const char *best; /* Borrowed; NULL while no candidate is near enough to be a likely slip. */
    uint32_t bound;   /* A better candidate is nearer than this. */
} suggestion;

suggestion suggestion_start(const char *typed);

/* Says whether candidate became the best. Of equally near ones, the first stays. */
bool suggestion_offer(suggestion *search, const char *candidate);

#endif

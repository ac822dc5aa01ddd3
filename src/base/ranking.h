/* Results that are found in any order and reported in a fixed one.
 *
 * A ranking keeps the first `capacity` items of its order in the caller's buffer, with no other
 * memory, and counts the rest. */
#ifndef GRAZE_SRC_RANKING_H
#define GRAZE_SRC_RANKING_H

#include <graze/base.h>

typedef struct ranking {
    void *items;
    size_t item_size; /* a multiple of 4 */
    int32_t capacity;
    bool (*before)(const void *a, const void *b);
    int32_t total;
} ranking;

void grzi_ranking_add(ranking *list, const void *item);

/* Puts the buffer in order and returns the total. */
int32_t grzi_ranking_finish(ranking *list);

#endif

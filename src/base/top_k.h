/* Results that are found in any order and reported in a fixed one.
 *
 * A ranking keeps the first `capacity` items of its order in the caller's buffer, with no other
 * memory, and counts the rest. */
#ifndef GRAZE_SRC_BASE_TOP_K_H
#define GRAZE_SRC_BASE_TOP_K_H

#include <graze/base.h>

typedef struct top_k {
    void *items;
    size_t item_size; /* a multiple of 4 */
    int32_t capacity;
    bool (*before)(const void *a, const void *b);
    int32_t total;
} top_k;

void grzi_top_k_add(top_k *list, const void *item);

/* Puts the buffer in order and returns the total. */
int32_t grzi_top_k_finish(top_k *list);

#endif

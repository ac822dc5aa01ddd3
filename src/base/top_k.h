/* A top-k heap, for results that are found in any order and reported in a fixed one.
 *
 * It keeps the first `capacity` items of the order in the caller's buffer, with no other memory,
 * and counts the rest. The buffer is a binary max-heap, so the item to drop for a better one is
 * always on top. Heapsort then puts the buffer in order. */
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

/* Sorts the buffer and returns the total. */
int32_t grzi_top_k_finish(top_k *list);

#endif

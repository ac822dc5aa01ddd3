/* Memory that the caller lends to something that grows. */
#ifndef GRAZE_ALLOCATOR_H
#define GRAZE_ALLOCATOR_H

#include "base.h"

typedef struct grz_allocator {
    /* Returns memory of any alignment, or NULL if there is none. */
    void *(*allocate)(void *user, size_t bytes);
    /* Takes back what `allocate` gave. An arena may leave it NULL. */
    void (*release)(void *user, void *memory, size_t bytes);
    void *user;
} grz_allocator;

#if __STDC_HOSTED__
#include <stdlib.h>

static inline void *grzi_heap_allocate(void *user, size_t bytes) {
    (void)user;
    return malloc(bytes);
}

static inline void grzi_heap_release(void *user, void *memory, size_t bytes) {
    (void)user;
    (void)bytes;
    free(memory);
}

/* The allocator that calls malloc and free. It is compiled into the caller, so the core itself
 * links no C library. */
static inline grz_allocator grz_heap(void) {
    const grz_allocator heap = {grzi_heap_allocate, grzi_heap_release, NULL};
    return heap;
}
#endif

#endif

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

/* The allocator that calls malloc and free. The library's copy is for other languages. C and C++
 * get one that is compiled into the caller, so the core can be built with no C library. */
GRZ_API grz_allocator grz_heap(void);

/* Private from here on. */

#define grz_heap grzi_heap

static inline void *grzi_heap_allocate(void *user, size_t bytes) {
    (void)user;
    return malloc(bytes);
}

static inline void grzi_heap_release(void *user, void *memory, size_t bytes) {
    (void)user;
    (void)bytes;
    free(memory);
}

static inline grz_allocator grzi_heap(void) {
    const grz_allocator heap = {grzi_heap_allocate, grzi_heap_release, NULL};
    return heap;
}
#endif

#endif

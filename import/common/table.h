/* A hash table from 64-bit keys to numbers. A zeroed one is empty. */
#ifndef GRAZE_IMPORT_TABLE_H
#define GRAZE_IMPORT_TABLE_H

#include "common/job.h"

typedef struct table_slot {
    uint64_t key;
    uint32_t value; /* 0 in a free slot */
} table_slot;

typedef struct table {
    table_slot *slots;
    uint32_t count, capacity;
} table;

/* The number at a key, or 0. */
uint32_t grzi_look_up(const table *t, uint64_t key);

/* Sets a key to a number that is not 0. */
void grzi_enter(job *j, table *t, uint64_t key, uint32_t value);

static inline uint64_t pair_key(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}

/* Stirs a number into a hash. */
static inline uint64_t stir(uint64_t hash, uint64_t number) {
    hash = (hash ^ number) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

#endif

/* A hash table from 64-bit keys to numbers, by open addressing with linear probing. Its capacity is
 * a power of two, and doubles when it is half full. Nothing is removed. A zeroed one is empty. */
#ifndef GRAZE_IMPORT_HASH_TABLE_H
#define GRAZE_IMPORT_HASH_TABLE_H

#include "common/context.h"

typedef struct hash_slot {
    uint64_t key;
    uint32_t value; /* 0 in a free slot */
} hash_slot;

typedef struct hash_table {
    hash_slot *slots;
    uint32_t count, capacity;
} hash_table;

/* The number at a key, or 0. */
uint32_t grzi_hash_get(const hash_table *t, uint64_t key);

/* Sets a key to a number that is not 0. */
void grzi_hash_put(import_context *ctx, hash_table *t, uint64_t key, uint32_t value);

static inline uint64_t pair_key(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}

/* Mixes a number into a hash: Fibonacci hashing, with the high half folded into the low. */
static inline uint64_t hash_mix(uint64_t hash, uint64_t number) {
    hash = (hash ^ number) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

#endif

/* Random batches with extras, in every format and width, and their items as grz_place makes them.
 */
#ifndef TESTS_BATCH_POOL_H
#define TESTS_BATCH_POOL_H

#include "support/testing.h"

enum { POOL_ITEMS = 700, POOL_SHAPES = 12, POOL_COLUMNS = 12, POOL_MASK_SIDE = 9 };

typedef struct pool {
    grz_batch batch;
    grz_batch_extras extras;
    grz_shape shapes[POOL_SHAPES];
    grz_mask mask;
    uint8_t mask_memory[GRZ_MASK_BYTES(POOL_MASK_SIDE, POOL_MASK_SIDE)];
    void *blocks[POOL_COLUMNS + 1]; /* none has room to spare */
    int32_t block_count;

    /* What the items must be. One that is dead or bad is GRZ_NOTHING. */
    grz_shape items[POOL_ITEMS];
    grz_vec moves[POOL_ITEMS];
    double grazes[POOL_ITEMS];
    bool is_bad[POOL_ITEMS];
} pool;

/* Up to `most` items, within `spread` px of `centre`. */
void pool_make(pool *p, rng *r, int32_t most, grz_vec centre, int32_t spread);
void pool_free(pool *p);

/* A shape of any kind, of about `size` px. A mask is the pool's. */
grz_shape pool_any_shape(const pool *p, rng *r, grz_vec at, int32_t size);

#endif

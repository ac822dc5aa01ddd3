/* Random batches in every layout and format, and their items as constructors would make them. */
#ifndef TESTS_BATCH_SCENE_H
#define TESTS_BATCH_SCENE_H

#include "support/testing.h"

enum { MAX_ITEMS = 9000 };

typedef enum field { X, Y, WIDTH, HEIGHT, MOVE_X, MOVE_Y, ANGLE, LAYERS, FIELDS } field;

typedef struct scene {
    grz_batch batch;
    grz_shape rotated;
    grz_shape shape; /* what the batch is tested against */
    grz_mask mask;
    uint8_t mask_memory[GRZ_MASK_BYTES(40, 24)];
    grz_query query;
    grz_vec by; /* the shape's move */

    void *blocks[FIELDS + 1]; /* an array for each field, then structs; none has room to spare */
    double values[MAX_ITEMS][FIELDS]; /* just as the columns hold them */
} scene;

void scene_make(scene *s, rng *r);
void scene_free(scene *s);

/* False if the item is dead, bad or on a layer that the query leaves out. */
bool scene_item(const scene *s, int32_t index, grz_shape *out);

/* False if the item's move is bad. */
bool scene_move(const scene *s, int32_t index, grz_vec *out);

/* What grz_batch_hits and grz_batch_sweep must give. The sweep's total is -1 if a move or a radius
 * is more than grz_sweep takes, and only a round shape may have a graze. */
int32_t slow_hits(const scene *s, grz_hit *hits);
int32_t slow_sweep(const scene *s, grz_timed_hit *hits);

/* Writes a value as nearly as its column can hold it, and returns what that was. */
double scene_store(uint8_t *to, double value, grz_format format, size_t size);

/* grz_shift without its limits. */
void scene_shift(grz_shape *shape, double dx, double dy);

static inline double rounded(double pixels) {
    return grz_to_pixels(grz_to_fixed(pixels));
}

#endif

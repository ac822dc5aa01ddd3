/* Shapes to test with. */
#ifndef TESTS_GEOMETRY_SAMPLES_H
#define TESTS_GEOMETRY_SAMPLES_H

#include "reference.h"
#include "support/testing.h"

#define UNIT_PX (1.0 / 256)

/* A shape whose numbers are up to `steps` whole multiples of `grain` pixels. With few steps, exact
 * contact is common. */
grz_shape random_convex(rng *r, int32_t steps, double grain);

typedef struct test_mask {
    grz_mask mask;
    uint8_t memory[GRZ_MASK_BYTES(160, 96)];
} test_mask;

/* A mask from rows of '#' and '.', with a '/' between rows, placed at (x, y). */
grz_shape mask_from_text(test_mask *store, const char *rows, double x, double y);

/* A mask of up to the given size, perhaps flipped, with `percent` of its pixels solid. */
grz_shape random_mask(rng *r, test_mask *store, int32_t width, int32_t height, int32_t percent);

#endif

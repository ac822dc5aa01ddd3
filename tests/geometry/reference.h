/* Slow and obvious geometry that shares nothing with the library, and random shapes to ask it of.
 */
#ifndef TESTS_GEOMETRY_REFERENCE_H
#define TESTS_GEOMETRY_REFERENCE_H

#include "support/testing.h"

#define UNIT_PX (1.0 / 256)

enum { REFERENCE_OVERLAP = -1, TIME_STEPS = 65536 };

/* Whether two shapes come within `margin` units or, with REFERENCE_OVERLAP, overlap. */
bool reference_meet(const grz_shape *a, const grz_shape *b, int32_t margin);

/* Whether a mover overlaps an obstacle at any time up to `steps` / TIME_STEPS. The shapes and the
 * move must lie within 100 px of each other. */
bool reference_swept(const grz_shape *mover, grz_fixed_vec by, int32_t steps,
                     const grz_shape *obstacle);

/* Whether two shapes do more than touch. */
bool reference_penetrates(const grz_shape *a, const grz_shape *b);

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

/* The box of pixel (x, y) as a mask shape shows it; false if that pixel is clear. */
bool solid_pixel_box(grz_shape *box, const grz_shape *mask, int32_t x, int32_t y);

#endif

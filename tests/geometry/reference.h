/* Slow and obvious geometry that shares nothing with the library. */
#ifndef TESTS_GEOMETRY_REFERENCE_H
#define TESTS_GEOMETRY_REFERENCE_H

#include <graze/graze.h>

enum { REFERENCE_OVERLAP = -1, TIME_STEPS = 65536, FINE_STEPS = 1 << 30 };

/* Whether two shapes come within `margin` units or, with REFERENCE_OVERLAP, overlap. */
bool reference_overlap(const grz_shape *a, const grz_shape *b, int32_t margin);

/* Whether a mover overlaps an obstacle at any time up to `steps` / TIME_STEPS. */
bool reference_swept(const grz_shape *mover, grz_fixed_vec by, int32_t steps,
                     const grz_shape *obstacle);

/* The same with the `margin` of reference_overlap, at any time up to `steps` / FINE_STEPS. */
bool reference_swept_within(const grz_shape *mover, grz_fixed_vec by, int32_t steps,
                            const grz_shape *obstacle, int32_t margin);

/* Whether two shapes do more than touch. */
bool reference_penetrates(const grz_shape *a, const grz_shape *b);

/* The box of pixel (x, y) as a mask shape shows it; false if that pixel is clear. */
bool solid_pixel_box(grz_shape *box, const grz_shape *mask, int32_t x, int32_t y);

#endif

/* Two shapes at rest: whether they overlap, how deeply, and how far apart they are.
 *
 * Overlap is exact. Flat-sided shapes (box, polygon, mask) must share area; a round shape (circle,
 * capsule) also hits what it only touches. A NULL or malformed shape overlaps nothing. */
#ifndef GRAZE_OVERLAP_H
#define GRAZE_OVERLAP_H

#include "shape.h"

/* What a mask shares with another shape. */
typedef struct grz_shared {
    int32_t pixels; /* how many of the mask's solid pixels the other shape overlaps */
    grz_vec at;     /* the top-left corner of the first of them, in reading order */
    int32_t x, y;   /* that pixel within the mask, as grz_mask_get counts */
    GRZ_RESERVED;
} grz_shared;

/* How two convex shapes lie to each other. */
typedef struct grz_contact {
    bool hit;        /* the answer of grz_overlap */
    double distance; /* the gap between them, or minus the depth of their overlap */
    grz_vec normal;  /* of length 1, from the second shape toward the first */
    grz_vec push;    /* the shortest move of the first that ends the overlap; zero on a miss */
    grz_vec on_a;    /* each shape's point that is closest to the other, or deepest in it */
    grz_vec on_b;
    GRZ_RESERVED;
} grz_contact;

/* Whether two shapes of any kind overlap. */
GRZ_API bool grz_overlap(const grz_shape *a, const grz_shape *b);

/* Whether two shapes of any kind come within `distance` of each other, exactly: the graze test.
 * A distance that is negative, NaN or past GRZ_MAX_RADIUS finds nothing. */
GRZ_API bool grz_within(const grz_shape *a, const grz_shape *b, double distance);

/* The pixels of a mask shape that another shape overlaps. For two masks a whole number of pixels
 * apart, their count is the shared area. */
GRZ_API grz_status grz_shared_pixels(const grz_shape *mask, const grz_shape *other,
                                     grz_shared *shared);

/* The normal, the push apart, the distance and the closest points of two convex shapes. A box with
 * no area has none of these, and is GRZ_ERROR_SHAPE. */
GRZ_API grz_status grz_measure(const grz_shape *a, const grz_shape *b, grz_contact *contact);

#endif

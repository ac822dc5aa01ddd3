/* Bounding shapes: a small box, circle, capsule or polygon around a sprite's solid pixels. */
#ifndef CLI_BOUNDING_H
#define CLI_BOUNDING_H

#include "outline.h"

/* The convex hull of the solid pixels of some frames. With none, its count is 0. */
typedef struct hull {
    grz_vec *points; /* the caller frees them */
    int32_t count;
} hull;

hull hull_of(const grz_frame *frames, int32_t count);

typedef struct fit_request {
    grz_shape_kind kind;
    int32_t corners; /* a polygon's most */
    double shrink;   /* scales the shape about its centre */
} fit_request;

/* The shape around a hull, shrunk and then rounded to numbers that read well. */
grz_status fit_shape(grz_shape *out, const hull *around, fit_request request);

#endif

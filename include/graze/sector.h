/* Sectors of a circle: cones of sight, and the arcs of swords.
 *
 * A sector is round, so it also hits what it only touches. Its two outer corners are rounded to
 * 1/256 px, as those of a rotated shape are. */
#ifndef GRAZE_SECTOR_H
#define GRAZE_SECTOR_H

#include "batch.h"

typedef struct grz_sector {
    double x, y, radius; /* of its circle */
    double angle;        /* the direction of its middle */
    double spread; /* from one edge to the other: 0 is a segment, and 360 or more the circle */
    GRZ_RESERVED;
} grz_sector;

/* Returns how many of some shapes, of any kind, overlap a sector, and lists their indices in rising
 * order. For one shape, pass a count of 1 and a capacity of 0. */
GRZ_API int32_t grz_sector_hits(const grz_sector *sector, const grz_shape *shapes, int32_t count,
                                int32_t *indices, int32_t capacity);

/* As grz_batch_hits, for a sector. */
GRZ_API int32_t grz_sector_batch_hits(const grz_sector *sector, const grz_batch *batch,
                                      const grz_query *query, grz_hit *hits, int32_t capacity);

#endif

/* Swept shots: what each of many fast shots hits first, among a grid's items and a map's tiles. */
#ifndef GRAZE_SHOTS_H
#define GRAZE_SHOTS_H

#include "grid.h"
#include "tilemap.h"

typedef struct grz_shot_hit {
    int32_t shot;     /* its index in the batch */
    int32_t item;     /* the index of the grid's item that it hit, or -1 for a tile */
    double time;      /* from 0 to 1, as grz_sweep gives it */
    grz_vec position; /* the shot's x and y at that time, with the origin added */
    grz_cell cell;    /* the tile, or zero for an item */
    GRZ_RESERVED;
} grz_shot_hit;

/* Sweeps each shot from x, y by its velocity, or from its previous position to x, y. Returns how
 * many hit something, and lists the first hit of each, by rising shot. In a tie a tile comes first,
 * and then the lowest item. Either the grid or the map may be NULL.
 *
 * A query's `layers` choose among the grid's items, and every living shot is swept. With its
 * `graze`, to come that close is a hit. A shot that starts past the limits hits nothing. */
GRZ_API int32_t grz_sweep_shots(const grz_batch *shots, const grz_grid *grid,
                                const grz_tilemap *map, const grz_query *query, grz_shot_hit *hits,
                                int32_t capacity);

#endif

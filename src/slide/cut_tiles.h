/* A fast path: a circle's short slide, seen from above, by a diagonal wall.
 *
 * Such a wall is a run of tiles that one line cuts. If all that is near the circle lies behind that
 * line, the line is all that it can hit, and the engine's steps need no pieces. */
#ifndef GRAZE_SRC_SLIDE_CUT_TILES_H
#define GRAZE_SRC_SLIDE_CUT_TILES_H

#include "geometry/angle.h"
#include "slide/whole_tiles.h"

/* What is solid of a tile: a box, less all that is in front of one slanted edge. */
typedef struct cut_tile {
    uint32_t value; /* of its cells */
    bool is_cut;    /* if not, it is some other kind of tile, which only the engine knows */
    aabb box;       /* from the tile's top-left corner, as is `start` */
    vec start, span;
    unit_vec normal;
    grz_fixed radius; /* of the last circle that came by */
    int64_t reach;    /* that radius times the edge's length, rounded up, as in a slide_piece */
} cut_tile;

enum { REMEMBERED_CUTS = 16 };

typedef struct cut_tiles {
    const whole_tiles *whole;
    const tile_view *view;
    uint32_t known; /* a bit for each entry of `cuts` that is filled */
    cut_tile cuts[REMEMBERED_CUTS];
} cut_tiles;

static inline void cut_tiles_open(cut_tiles *out, const whole_tiles *whole, const tile_view *view) {
    out->whole = whole;
    out->view = view;
    out->known = 0;
}

/* Moves a circle as the engine would, or returns false if it cannot be sure to. */
bool grzi_slide_on_cut_tiles(cut_tiles *tiles, tile_slide *slide);

#endif

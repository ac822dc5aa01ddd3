/* A sweep against an obstacle made of many convex pieces: the runs of a mask, the tiles of a map,
 * the links of a laser. The pieces act as one surface, with no seams for a mover to catch on. */
#ifndef GRAZE_SRC_GEOMETRY_COMPOUND_H
#define GRAZE_SRC_GEOMETRY_COMPOUND_H

#include "geometry/motion.h"

typedef struct piece_visit piece_visit;

typedef struct piece_source {
    /* Calls grzi_visit_piece once for each piece that touches `region`, edges included, in a fixed
     * order. It may give others too. A piece has the same shape in every visit of one sweep. */
    void (*visit)(const void *data, aabb region, piece_visit *visit);
    const void *data;
    /* The path is searched in stretches of about this length, so that the cost follows the path
     * and not its bounds. 0 searches it all at once. */
    grz_fixed stride;
} piece_source;

/* `id` is the source's own name for the piece. */
void grzi_visit_piece(piece_visit *visit, const grz_shape *piece, int64_t id);

/* The bounds of the whole move. A source may cut its pieces off outside them. */
aabb grzi_visit_reach(const piece_visit *visit);

/* On a hit, writes `out` and the id of the piece. The mover is convex. */
bool grzi_sweep_pieces(const motion *move, const piece_source *source, impact *out, int64_t *id);

/* The answer of grzi_sweep_pieces and its time alone. */
bool grzi_sweep_pieces_time(const motion *move, const piece_source *source, int32_t *time);

/* Shortens a hit's travel, if need be, until it penetrates none of a source's pieces either. */
void grzi_stop_before_pieces(const motion *move, const piece_source *source, impact *hit);

#endif

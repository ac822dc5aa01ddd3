/* Sweeps whose mover may be a mask. A mask moves as its runs of solid pixels, each of them a box.
 */
#ifndef GRAZE_SRC_WORLD_RUNS_H
#define GRAZE_SRC_WORLD_RUNS_H

#include "pair/pair.h"
#include "tiles/map.h"

/* grzi_sweep, for a mover of any kind. */
bool grzi_sweep_any(const motion *move, const grz_shape *obstacle, impact *out);

/* grzi_map_sweep, for a mover of any kind. */
bool grzi_sweep_any_map(const motion *move, tile_view *view, impact *out, grz_cell *cell);

/* grzi_stop_before_pieces, for a mover of any kind. */
void grzi_stop_any_before(const motion *move, const piece_source *source, impact *hit);

#endif

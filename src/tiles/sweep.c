#include "tiles/sweep.h"

#include "pair/sweep.h"
#include "tiles/ray.h"

static NEVER_INLINE bool sweep_any_mover(tile_view *view, const motion *move, impact *out,
                                         grz_cell *cell) {
    const compound map = grzi_map_compound(view);
    child_id id;
    if (!grzi_sweep_compound(move, &map, out, &id)) {
        return false;
    }
    *cell = id.index == FROM_OUTSIDE ? grzi_outside_report(view, id.point)
                                     : grzi_cell_report(view, id.cell);
    return true;
}

bool grzi_map_sweep(tile_view *view, const motion *move, impact *out, grz_cell *cell) {
    const bool is_ray = move->mover->count == 1 && (move->mover->radius | move->margin) == 0;
    const quick_cast quick = is_ray ? grzi_walk_ray(view, move, out, cell) : QUICK_UNSURE;
    return quick == QUICK_UNSURE ? sweep_any_mover(view, move, out, cell) : quick == QUICK_HIT;
}

grz_status grz_tilemap_sweep(const grz_tilemap *map, const grz_shape *mover, double dx, double dy,
                             const grz_sweep_options *options, grz_impact *result, grz_cell *cell) {
    grz_cell unwanted;
    cell = cell ? cell : &unwanted;
    *cell = (grz_cell){0};
    motion move;
    tile_view view;
    const grz_status status = first_error(grzi_motion_read(&move, mover, dx, dy, options, result),
                                          grzi_tile_view_read(&view, map));
    if (status != GRZ_OK) {
        return status;
    }
    impact hit;
    grz_cell hit_cell;
    if (grzi_map_sweep(&view, &move, &hit, &hit_cell) && view.status == GRZ_OK) {
        if (mover->kind == GRZ_MASK) {
            const compound tiles = grzi_map_compound(&view);
            grzi_settle_mask(&move, &tiles, &hit);
        }
        grzi_impact_report(result, &move, &hit, 0);
        *cell = hit_cell;
    }
    return view.status;
}

grz_status grz_tilemap_ray(const grz_tilemap *map, double x, double y, double dx, double dy,
                           grz_impact *result, grz_cell *cell) {
    /* A refused start makes the shape nothing, which still writes the miss. */
    grz_shape start;
    const grz_status status = read_position(&start.points[0], x, y);
    set_kind(&start, status == GRZ_OK ? GRZ_POINT : GRZ_NOTHING, status == GRZ_OK, 0);
    return first_error(status, grz_tilemap_sweep(map, &start, dx, dy, NULL, result, cell));
}

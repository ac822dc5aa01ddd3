#include "tiles/sweep.h"

#include "pair/sweep.h"
#include "tiles/traverse.h"

enum { MAP_SEGMENT = 4 }; /* in tiles */

static bool visit_blocking(traversal *path, const level_collider *collider) {
    const grz_cell cell = collider->cell;
    if (kind_is_solid(cell.kind) || cell.kind == GRZ_TILE_ONE_WAY) {
        grz_shape shape;
        grzi_collider_shape(&shape, collider);
        const child_id id = {.index = collider->source, .cell = {cell.column, cell.row}};
        visit_child(path->context, &(convex_child){&shape, id, cell.kind == GRZ_TILE_ONE_WAY});
    }
    return true;
}

static void find_in_map(const void *view, const child_query *query) {
    const motion *move = query->move;
    child_query context = *query;
    traversal path = grzi_shape_traversal(move->mover, move->by, move->margin + PATH_SLACK,
                                          visit_blocking, &context);
    path.reach = query->region;
    grzi_traverse_map((tile_view *)view, &path);
}

compound grzi_map_compound(tile_view *view) {
    return (compound){find_in_map, view, MAP_SEGMENT * min32(view->tile.x, view->tile.y)};
}

bool grzi_map_sweep(tile_view *view, const motion *move, impact *out, grz_cell *cell) {
    const compound map = grzi_map_compound(view);
    child_id id;
    if (!grzi_sweep_compound(move, &map, out, &id)) {
        return false;
    }
    *cell = id.index == FROM_OUTSIDE ? grzi_outside_report(view, id.point)
                                     : grzi_cell_report(view, id.cell);
    return true;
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
        const compound tiles = grzi_map_compound(&view);
        grzi_settle_mask(&move, &tiles, &hit);
        grzi_impact_report(result, &move, &hit, 0);
        *cell = hit_cell;
    }
    return view.status;
}

grz_status grz_tilemap_ray(const grz_tilemap *map, double x, double y, double dx, double dy,
                           grz_impact *result, grz_cell *cell) {
    /* A refused start leaves the shape as nothing, which still writes the miss. */
    grz_shape start = {0};
    const grz_status status = grz_point(&start, x, y);
    return first_error(status, grz_tilemap_sweep(map, &start, dx, dy, NULL, result, cell));
}

/* A convex shape in motion against a map, whose parts act as one surface. */
#include "geometry/cast.h"
#include "geometry/compound.h"
#include "tiles/query.h"
#include "tiles/traverse.h"

enum {
    SWEEP_STRIDE = 4, /* in tiles */
    SWEEP_SLACK = 4,  /* in units, for the rounding of a stop */
    OUTSIDE_ID = -1
};

typedef struct map_sweep {
    tile_view *view;
    const motion *move;
    piece_visit *visit;
} map_sweep;

/* Whether the mover comes down onto a one-way part from above. */
static bool comes_down_on(const motion *move, const grz_shape *collider) {
    const bool began_below =
        collider->kind == GRZ_BOX && shape_bounds(move->mover).max.y > collider->points[0].y;
    convex_cast c;
    return move->by.y > 0 && !began_below && grzi_cast(&c, move, collider) == CAST_HIT &&
           c.depth == 0 && grzi_cast_contact(&c, move, collider).normal.y < 0;
}

static bool offer_part(traversal *path, const level_collider *collider) {
    const map_sweep *sweep = path->context;
    const grz_cell cell = collider->cell;
    grz_shape shape;
    grzi_collider_shape(&shape, collider);
    if (kind_is_solid(cell.kind) ||
        (cell.kind == GRZ_TILE_ONE_WAY && comes_down_on(sweep->move, &shape))) {
        const int64_t index = (int64_t)cell.row * sweep->view->map->columns + cell.column;
        grzi_visit_piece(sweep->visit, &shape, collider->source == FROM_TILE ? index : OUTSIDE_ID);
    }
    return true;
}

static void visit_map(const void *data, aabb region, piece_visit *visit) {
    map_sweep sweep = *(const map_sweep *)data;
    const motion *move = sweep.move;
    sweep.visit = visit;
    traversal path =
        grzi_shape_traversal(move->mover, move->by, move->margin + SWEEP_SLACK, offer_part, &sweep);
    path.reach = region;
    grzi_traverse_map(sweep.view, &path);
}

bool grzi_map_sweep(tile_view *view, const motion *move, impact *out, grz_cell *cell) {
    const map_sweep sweep = {view, move, NULL};
    const piece_source source = {visit_map, &sweep,
                                 SWEEP_STRIDE * min32(view->tile.x, view->tile.y)};
    int64_t id;
    if (!grzi_sweep_pieces(move, &source, out, &id)) {
        return false;
    }
    const int32_t columns = view->map->columns;
    *cell = id == OUTSIDE_ID
                ? grzi_outside_report(view, out->point)
                : grzi_cell_report(view, (vec){(int32_t)(id % columns), (int32_t)(id / columns)});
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
    grz_cell met;
    if (grzi_map_sweep(&view, &move, &hit, &met) && view.status == GRZ_OK) {
        *result = grzi_impact_report(&move, &hit, 0);
        *cell = met;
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

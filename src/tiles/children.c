#include "tiles/children.h"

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

static void find_in_map_cell(const void *data, const child_query *query) {
    const map_cell *alone = data;
    child_query context = *query;
    grzi_visit_tile(alone->view, &(traversal){.visit = visit_blocking, .context = &context},
                    alone->cell);
}

compound grzi_cell_compound(const map_cell *alone) {
    return (compound){find_in_map_cell, alone, 0};
}

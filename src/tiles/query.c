#include "tiles/query.h"

#include "batch/query.h"
#include "batch/view.h"
#include "tiles/traverse.h"

static bool shape_overlaps_collider(const tile_view *view, const grz_shape *shape,
                                    const level_collider *collider, grz_fixed margin) {
    if (shape->kind == GRZ_BOX && !collider->shape && margin == NO_MARGIN) {
        return collider_overlaps(collider, shape_box(shape));
    }
    grz_shape other;
    grzi_collider_shape(&other, collider);
    if (margin != NO_MARGIN) {
        return grzi_within(shape, &other, margin);
    }
    /* A point lies in one tile alone, even where a slope or a shape reaches that tile's edge. */
    const vec cell = {collider->cell.column, collider->cell.row};
    return (shape->kind != GRZ_POINT || other.kind == GRZ_BOX ||
            vec_equal(cell_at(view, shape->points[0]), cell)) &&
           grzi_overlap(shape, &other);
}

typedef struct overlap_context {
    const tile_view *view;
    const grz_shape *shape;
    grz_fixed margin;
} overlap_context;

static bool stop_at_solid(traversal *path, const level_collider *collider) {
    const overlap_context *context = path->context;
    return !kind_is_solid(collider->cell.kind) ||
           !shape_overlaps_collider(context->view, context->shape, collider, context->margin);
}

bool grzi_map_overlap(tile_view *view, const grz_shape *shape, grz_fixed margin) {
    if (shape_is_empty(shape)) {
        return false;
    }
    overlap_context context = {view, shape, margin};
    traversal path =
        grzi_shape_traversal(shape, (vec){0, 0}, max32(margin, 0), stop_at_solid, &context);
    return !grzi_traverse_map(view, &path);
}

bool grz_tilemap_overlap(const grz_tilemap *map, const grz_shape *shape) {
    tile_view view;
    return grzi_tile_view_read(&view, map) == GRZ_OK && grzi_shape_check_limits(shape) == GRZ_OK &&
           grzi_map_overlap(&view, shape, NO_MARGIN);
}

typedef struct cells_context {
    const tile_view *view;
    const grz_shape *shape;
    grz_cell *cells;
    int32_t capacity, total;
    vec last; /* the cell that was listed last, whose other colliders come next */
} cells_context;

static bool list_cell(traversal *path, const level_collider *collider) {
    cells_context *context = path->context;
    const vec cell = {collider->cell.column, collider->cell.row};
    if (collider->source == FROM_TILE && !vec_equal(cell, context->last) &&
        shape_overlaps_collider(context->view, context->shape, collider, NO_MARGIN)) {
        if (context->total < context->capacity) {
            context->cells[context->total] = collider->cell;
        }
        context->total++;
        context->last = cell;
    }
    return context->total < INT32_MAX;
}

int32_t grzi_map_cells(tile_view *view, const grz_shape *shape, grz_cell *cells, int32_t capacity) {
    if (shape_is_empty(shape)) {
        return 0;
    }
    cells_context context = {view, shape, cells, capacity, 0, {-1, -1}};
    traversal path = grzi_shape_traversal(shape, (vec){0, 0}, 0, list_cell, &context);
    grzi_traverse_map(view, &path);
    return view->status == GRZ_OK ? context.total : view->status;
}

int32_t grz_tilemap_cells(const grz_tilemap *map, const grz_shape *shape, grz_cell *cells,
                          int32_t capacity) {
    tile_view view;
    grz_status status =
        first_error(grzi_tile_view_read(&view, map), grzi_shape_check_limits(shape));
    status = first_error(status, check_buffer(cells, capacity));
    return status == GRZ_OK ? grzi_map_cells(&view, shape, cells, capacity) : status;
}

bool grzi_map_corners_clear(const tile_view *view, aabb box) {
    const vec first = cell_at(view, vec_sub(box.min, (vec){1, 1}));
    const vec last = cell_at(view, box.max);
    const grz_tilemap *map = view->map;
    if (!map->cells || !cell_in_map(view, first) || !cell_in_map(view, last) ||
        last.x - first.x > 1 || last.y - first.y > 1) {
        return false;
    }
    bool clear = true;
    for (int32_t corner = 0; corner < 4; corner++) {
        const size_t column = (size_t)(corner & 1 ? last.x : first.x);
        const size_t row = (size_t)(corner & 2 ? last.y : first.y);
        const uint32_t value =
            cell_value(map->cells, view->bytes, row * (size_t)map->columns + column);
        clear &= value_kind(map, value) == GRZ_TILE_EMPTY;
    }
    return clear;
}

static bool item_overlaps_map(tile_view *view, const batch_view *items, int32_t index,
                              const batch_item *item, const batch_query *query,
                              grz_hit_kind *kind) {
    if (!(item->layers & query->layers) ||
        grzi_map_corners_clear(view, aabb_grow(item_bounds(items->kind, item), query->graze))) {
        return false;
    }
    count_candidates(query, 1);
    grz_shape shape;
    const grz_fixed graze = graze_with(query, view_shape(&shape, items, index, item));
    *kind = grzi_map_overlap(view, &shape, NO_MARGIN) ? GRZ_HIT : GRZ_GRAZE;
    return *kind == GRZ_HIT || (graze > 0 && grzi_map_overlap(view, &shape, graze));
}

int32_t grz_tilemap_hits(const grz_tilemap *map, const grz_batch *batch, const grz_query *query,
                         grz_hit *hits, int32_t capacity) {
    tile_view view;
    batch_view items;
    batch_query asked;
    grz_status status = first_error(grzi_tile_view_read(&view, map), grzi_view_open(&items, batch));
    status = first_error(status, check_buffer(hits, capacity));
    status = status == GRZ_OK ? read_query(&asked, query, items.count) : status;
    if (status != GRZ_OK) {
        return status;
    }
    int32_t total = 0;
    for (int32_t first = asked.first, count = 0; first < asked.end; first += count) {
        item_block block;
        count = min32(BLOCK_ITEMS, asked.end - first);
        grzi_view_block(&items, first, count, &block);
        for (int32_t i = 0; i < count; i++) {
            const batch_item item = {{block.x[i], block.y[i]},
                                     {block.width[i], block.height[i]},
                                     block.layers[i],
                                     items.kind == GRZ_SHAPES ? block.angle[i] : 0};
            grz_hit_kind kind;
            if (!item_overlaps_map(&view, &items, first + i, &item, &asked, &kind)) {
                continue;
            }
            if (total < capacity) {
                hits[total] = (grz_hit){first + i, kind};
            }
            total++;
        }
    }
    return view.status == GRZ_OK ? total : view.status;
}

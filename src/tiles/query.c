#include "tiles/query.h"

#include "batch/query.h"
#include "batch/view.h"
#include "tiles/scan.h"

static bool shape_meets_part(const tile_view *view, const grz_shape *shape, const level_part *part,
                             grz_fixed margin) {
    if (shape->kind == GRZ_BOX && !part->shape && margin == 0) {
        return part_overlaps(part, shape_box(shape));
    }
    grz_shape other;
    grzi_part_shape(&other, part);
    if (margin > 0) {
        return grzi_within(shape, &other, margin);
    }
    /* A point lies in one tile alone, even where a slope or a shape reaches that tile's edge. */
    const vec cell = {part->cell.column, part->cell.row};
    return (shape->kind != GRZ_POINT || other.kind == GRZ_BOX ||
            vec_equal(cell_at(view, shape->points[0]), cell)) &&
           grzi_overlap(shape, &other);
}

typedef struct meet_job {
    const tile_view *view;
    const grz_shape *shape;
    grz_fixed margin;
} meet_job;

static bool stop_at_solid(tile_scan *scan, const level_part *part) {
    const meet_job *job = scan->job;
    return !kind_is_solid(part->cell.kind) ||
           !shape_meets_part(job->view, job->shape, part, job->margin);
}

bool grzi_map_meets(tile_view *view, const grz_shape *shape, grz_fixed margin) {
    if (shape_is_empty(shape)) {
        return false;
    }
    meet_job job = {view, shape, margin};
    tile_scan scan = grzi_scan_of_shape(shape, (vec){0, 0}, margin, stop_at_solid, &job);
    return !grzi_scan_map(view, &scan);
}

bool grz_tilemap_overlap(const grz_tilemap *map, const grz_shape *shape) {
    tile_view view;
    return grzi_tile_view_read(&view, map) == GRZ_OK && grzi_shape_usable(shape) == GRZ_OK &&
           grzi_map_meets(&view, shape, 0);
}

typedef struct cells_job {
    const tile_view *view;
    const grz_shape *shape;
    grz_cell *cells;
    int32_t capacity, total;
    vec last; /* the cell that was listed last, whose other parts come next */
} cells_job;

static bool list_cell(tile_scan *scan, const level_part *part) {
    cells_job *job = scan->job;
    const vec cell = {part->cell.column, part->cell.row};
    if (part->source == PART_OF_TILE && !vec_equal(cell, job->last) &&
        shape_meets_part(job->view, job->shape, part, 0)) {
        if (job->total < job->capacity) {
            job->cells[job->total] = part->cell;
        }
        job->total++;
        job->last = cell;
    }
    return job->total < INT32_MAX;
}

int32_t grzi_map_cells(tile_view *view, const grz_shape *shape, grz_cell *cells, int32_t capacity) {
    if (shape_is_empty(shape)) {
        return 0;
    }
    cells_job job = {view, shape, cells, capacity, 0, {-1, -1}};
    tile_scan scan = grzi_scan_of_shape(shape, (vec){0, 0}, 0, list_cell, &job);
    grzi_scan_map(view, &scan);
    return view->status == GRZ_OK ? job.total : view->status;
}

int32_t grz_tilemap_cells(const grz_tilemap *map, const grz_shape *shape, grz_cell *cells,
                          int32_t capacity) {
    tile_view view;
    grz_status status = first_error(grzi_tile_view_read(&view, map), grzi_shape_usable(shape));
    status = first_error(status, check_buffer(cells, capacity));
    return status == GRZ_OK ? grzi_map_cells(&view, shape, cells, capacity) : status;
}

/* Whether the corners of a small box show that nothing solid touches it. Most bullets are in the
 * open, and this spares them the scan. */
static bool plainly_clear(const tile_view *view, aabb box) {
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

static bool item_meets_map(tile_view *view, const batch_view *items, const batch_item *item,
                           const batch_query *query, grz_hit_kind *kind) {
    if (!(item->layers & query->layers) ||
        plainly_clear(view, aabb_grow(item_bounds(items->kind, item), query->graze))) {
        return false;
    }
    count_candidates(query, 1);
    grz_shape shape;
    grzi_item_shape(&shape, items->kind, items->batch->shape, item);
    *kind = grzi_map_meets(view, &shape, 0) ? GRZ_HIT : GRZ_GRAZE;
    return *kind == GRZ_HIT || (query->graze > 0 && grzi_map_meets(view, &shape, query->graze));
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
        item_run run;
        count = min32(RUN_LENGTH, asked.end - first);
        grzi_view_run(&items, first, count, &run);
        for (int32_t i = 0; i < count; i++) {
            const batch_item item = {{run.x[i], run.y[i]},
                                     {run.width[i], run.height[i]},
                                     run.layers[i],
                                     items.kind == GRZ_SHAPES ? run.angle[i] : 0};
            grz_hit_kind kind;
            if (item_meets_map(&view, &items, &item, &asked, &kind) && total++ < capacity) {
                hits[total - 1] = (grz_hit){first + i, kind};
            }
        }
    }
    return view.status == GRZ_OK ? total : view.status;
}

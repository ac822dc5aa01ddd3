/* Scan conversion by clipping. A convex outline is clipped to each column that it reaches, and that
 * strip to each of its rows. So each cell gets its exact piece, and is not just marked as hit. */
#include "level/rasterise.h"

#include <math.h>

#include "level/tile_merge.h"
#include "shapes/convex.h"
#include "shapes/decompose.h"
#include "shapes/outline.h"

static double tolerance_of(const tile_table *table, const raster_request *request) {
    return request->snap_to_edges ? fmin(0.5, fmin(table->tile_size.x, table->tile_size.y) / 32)
                                  : 0;
}

static void merge_pieces(tile_table *table, sparse_grid *grid, const raster_request *request,
                         shape_list *pieces, int32_t column, int32_t row) {
    if (pieces->count > 0) {
        tile_entry made = request->entry;
        made.tile = grzi_simplest_tile(made.tile.kind, *pieces, table->tile_size);
        grzi_merge_cell(table, grid, column, row, grzi_intern_tile(table, made));
    }
    grzi_drop_shapes(table->ctx, pieces);
}

/* The cells that an interval reaches into by more than the tolerance, and at least one. They narrow
 * the range from `first` to `end`. */
static void cells_along(double from, double length, double tile, double tolerance, int32_t *first,
                        int32_t *end) {
    const double start = floor((from + fmin(tolerance, length / 2)) / tile);
    const double stop = fmax(ceil((from + length - tolerance) / tile), start + 1);
    *first = max_int(*first, (int32_t)start);
    *end = min_int(*end, (int32_t)stop);
}

static double snap_to_edge(double place, double tile, double tolerance) {
    const double edge = round(place / tile) * tile;
    return fabs(place - edge) <= tolerance ? edge : place;
}

/* Moves corners onto the grid lines that they come near. Only a triangle or a quadrilateral that is
 * too thick to collapse is changed. */
static void snap_corners(convex_polygon *outline, grz_vec tile, double tolerance) {
    const grz_rect b = grzi_bounds_of(outline->corners, outline->count);
    if (outline->count <= 4 && fmin(b.width, b.height) > 2 * tolerance) {
        for (int32_t i = 0; i < outline->count; i++) {
            grz_vec *const c = &outline->corners[i];
            *c = (grz_vec){snap_to_edge(c->x, tile.x, tolerance),
                           snap_to_edge(c->y, tile.y, tolerance)};
        }
    }
}

static convex_polygon outline_on_grid(const tile_table *table, const raster_request *request,
                                      const grz_shape *shape) {
    convex_polygon outline = grzi_corners_of(shape);
    for (int32_t i = 0; i < outline.count; i++) {
        outline.corners[i].x -= request->origin.x;
        outline.corners[i].y -= request->origin.y;
    }
    snap_corners(&outline, table->tile_size, tolerance_of(table, request));
    return outline;
}

static cell_range columns_of(const tile_table *table, const raster_request *request,
                             const convex_polygon *outline) {
    const grz_rect bounds = grzi_bounds_of(outline->corners, outline->count);
    cell_range r = request->within;
    cells_along(bounds.x, bounds.width, table->tile_size.x, tolerance_of(table, request), &r.left,
                &r.right);
    return r;
}

/* The part of an outline in one column. `r` gets the rows that it reaches. */
static convex_polygon strip_of(const tile_table *table, const raster_request *request,
                               const convex_polygon *outline, int32_t column, cell_range *r) {
    const convex_polygon strip =
        grzi_clip(outline, false, column * table->tile_size.x, (column + 1) * table->tile_size.x);
    const grz_rect reach = grzi_bounds_of(strip.corners, strip.count);
    r->top = request->within.top;
    r->bottom = request->within.bottom;
    cells_along(reach.y, reach.height, table->tile_size.y, tolerance_of(table, request), &r->top,
                &r->bottom);
    return strip;
}

static void rasterise_outline(tile_table *table, sparse_grid *grid, const raster_request *request,
                              const convex_polygon *outline) {
    const grz_vec size = table->tile_size;
    cell_range r = columns_of(table, request, outline);
    for (int32_t column = r.left; column < r.right; column++) {
        const convex_polygon strip = strip_of(table, request, outline, column, &r);
        for (int32_t row = r.top; row < r.bottom; row++) {
            const convex_polygon piece = grzi_clip(&strip, true, row * size.y, (row + 1) * size.y);
            const affine to_cell = translation(-column * size.x, -row * size.y);
            shape_list pieces = {0};
            if (outline->count > 2) {
                grzi_add_polygon(table->ctx, &pieces, piece.corners, piece.count, to_cell);
            } else if (piece.count == outline->count) {
                grzi_add_polyline(table->ctx, &pieces, piece.corners, piece.count, to_cell);
            }
            merge_pieces(table, grid, request, &pieces, column, row);
        }
    }
}

/* A round shape stays round only if it lies in one cell. */
static bool try_keep_round(tile_table *table, sparse_grid *grid, const raster_request *request,
                           grz_shape shape) {
    const grz_rect b = grz_bounds(&shape);
    const double column = floor((b.x - request->origin.x) / table->tile_size.x);
    const double row = floor((b.y - request->origin.y) / table->tile_size.y);
    const grz_vec corner = {request->origin.x + column * table->tile_size.x,
                            request->origin.y + row * table->tile_size.y};
    if (b.x + b.width > corner.x + table->tile_size.x ||
        b.y + b.height > corner.y + table->tile_size.y) {
        grzi_warn(
            table->ctx,
            "a round shape lies in several cells, so the map holds it as a polygon of 16 corners");
        return false;
    }
    shape_list pieces = {0};
    for (int32_t i = 0; i < shape.count; i++) {
        shape.points[i].x -= grz_to_fixed(corner.x);
        shape.points[i].y -= grz_to_fixed(corner.y);
    }
    if (range_holds(request->within, (int32_t)column, (int32_t)row)) {
        grzi_add_shape(table->ctx, &pieces, &shape);
    }
    merge_pieces(table, grid, request, &pieces, (int32_t)column, (int32_t)row);
    return true;
}

/* Counts the cells ahead of the work, so that too many are refused at once. */
static void charge_steps(const tile_table *table, const raster_request *request) {
    for (int32_t i = 0; i < request->shapes.count; i++) {
        const convex_polygon outline = outline_on_grid(table, request, &request->shapes.shapes[i]);
        cell_range r = columns_of(table, request, &outline);
        for (int32_t column = r.left; column < r.right; column++) {
            strip_of(table, request, &outline, column, &r);
            grzi_spend(table->ctx, BUDGET_STEPS, 128 * ((int64_t)max_int(r.bottom - r.top, 0) + 1));
        }
    }
}

void grzi_rasterise(tile_table *table, sparse_grid *grid, const raster_request *request) {
    charge_steps(table, request);
    for (int32_t i = 0; i < request->shapes.count; i++) {
        const grz_shape *const shape = &request->shapes.shapes[i];
        if (shape->radius == 0 || !try_keep_round(table, grid, request, *shape)) {
            const convex_polygon outline = outline_on_grid(table, request, shape);
            rasterise_outline(table, grid, request, &outline);
        }
    }
}

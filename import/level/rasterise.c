/* Scan conversion by clipping. A convex outline is clipped to each column that it reaches, and that
 * strip to each of its rows. So each cell gets its exact piece, and not just a covered or clear. */
#include "level/rasterise.h"

#include <math.h>

#include "level/tile_merge.h"
#include "shapes/convex.h"
#include "shapes/decompose.h"
#include "shapes/outline.h"

static double slack_of(const palette *p, const stamp *s) {
    return s->forgiving ? fmin(0.5, fmin(p->tile_size.x, p->tile_size.y) / 32) : 0;
}

static void lay_pieces(palette *p, canvas *c, const stamp *s, shape_list *pieces, int32_t column,
                       int32_t row) {
    if (pieces->count > 0) {
        swatch made = s->like;
        made.tile = grzi_tile_of(made.tile.kind, *pieces, p->tile_size);
        grzi_lay(p, c, column, row, grzi_value_of(p, made));
    }
    grzi_drop_shapes(p->job, pieces);
}

/* The cells that a stretch reaches into by more than the slack, and at least one. */
static void cells_along(double from, double length, double tile, double slack, int32_t *first,
                        int32_t *end) {
    const double start = floor((from + fmin(slack, length / 2)) / tile);
    const double stop = fmax(ceil((from + length - slack) / tile), start + 1);
    *first = most(*first, (int32_t)start);
    *end = least(*end, (int32_t)stop);
}

static double to_edge(double place, double tile, double slack) {
    const double edge = round(place / tile) * tile;
    return fabs(place - edge) <= slack ? edge : place;
}

/* A triangle or a quadrilateral that is thick enough to survive it meets the edges it comes near.
 */
static void forgive(convex_polygon *outline, grz_vec tile, double slack) {
    const grz_rect b = grzi_bounds_of(outline->corners, outline->count);
    if (outline->count <= 4 && fmin(b.width, b.height) > 2 * slack) {
        for (int32_t i = 0; i < outline->count; i++) {
            grz_vec *const c = &outline->corners[i];
            *c = (grz_vec){to_edge(c->x, tile.x, slack), to_edge(c->y, tile.y, slack)};
        }
    }
}

static convex_polygon outline_on_grid(const palette *p, const stamp *s, const grz_shape *shape) {
    convex_polygon outline = grzi_corners_of(shape);
    for (int32_t i = 0; i < outline.count; i++) {
        outline.corners[i].x -= s->origin.x;
        outline.corners[i].y -= s->origin.y;
    }
    forgive(&outline, p->tile_size, slack_of(p, s));
    return outline;
}

static cell_range columns_of(const palette *p, const stamp *s, const convex_polygon *outline) {
    const grz_rect bounds = grzi_bounds_of(outline->corners, outline->count);
    cell_range r = s->within;
    cells_along(bounds.x, bounds.width, p->tile_size.x, slack_of(p, s), &r.left, &r.right);
    return r;
}

/* The part of an outline in one column. `r` gets the rows that it reaches. */
static convex_polygon strip_of(const palette *p, const stamp *s, const convex_polygon *outline,
                               int32_t column, cell_range *r) {
    const convex_polygon strip =
        grzi_clip(outline, false, column * p->tile_size.x, (column + 1) * p->tile_size.x);
    const grz_rect reach = grzi_bounds_of(strip.corners, strip.count);
    r->top = s->within.top;
    r->bottom = s->within.bottom;
    cells_along(reach.y, reach.height, p->tile_size.y, slack_of(p, s), &r->top, &r->bottom);
    return strip;
}

static void stamp_outline(palette *p, canvas *c, const stamp *s, const convex_polygon *outline) {
    const grz_vec size = p->tile_size;
    cell_range r = columns_of(p, s, outline);
    for (int32_t column = r.left; column < r.right; column++) {
        const convex_polygon strip = strip_of(p, s, outline, column, &r);
        for (int32_t row = r.top; row < r.bottom; row++) {
            const convex_polygon piece = grzi_clip(&strip, true, row * size.y, (row + 1) * size.y);
            const affine home = translation(-column * size.x, -row * size.y);
            shape_list pieces = {0};
            if (outline->count > 2) {
                grzi_add_polygon(p->job, &pieces, piece.corners, piece.count, home);
            } else if (piece.count == outline->count) {
                grzi_add_polyline(p->job, &pieces, piece.corners, piece.count, home);
            }
            lay_pieces(p, c, s, &pieces, column, row);
        }
    }
}

/* A round shape stays round only if it lies in one cell. */
static bool stamp_round(palette *p, canvas *c, const stamp *s, grz_shape shape) {
    const grz_rect b = grz_bounds(&shape);
    const double column = floor((b.x - s->origin.x) / p->tile_size.x);
    const double row = floor((b.y - s->origin.y) / p->tile_size.y);
    const grz_vec corner = {s->origin.x + column * p->tile_size.x,
                            s->origin.y + row * p->tile_size.y};
    if (b.x + b.width > corner.x + p->tile_size.x || b.y + b.height > corner.y + p->tile_size.y) {
        grzi_warn(
            p->job,
            "a round shape lies in several cells, so the map holds it as a polygon of 16 corners");
        return false;
    }
    shape_list pieces = {0};
    for (int32_t i = 0; i < shape.count; i++) {
        shape.points[i].x -= grz_to_fixed(corner.x);
        shape.points[i].y -= grz_to_fixed(corner.y);
    }
    if (range_holds(s->within, (int32_t)column, (int32_t)row)) {
        grzi_add_shape(p->job, &pieces, &shape);
    }
    lay_pieces(p, c, s, &pieces, (int32_t)column, (int32_t)row);
    return true;
}

/* Counts the cells ahead of the work, so that too many are refused at once. */
static void plan(const palette *p, const stamp *s) {
    for (int32_t i = 0; i < s->shapes.count; i++) {
        const convex_polygon outline = outline_on_grid(p, s, &s->shapes.shapes[i]);
        cell_range r = columns_of(p, s, &outline);
        for (int32_t column = r.left; column < r.right; column++) {
            strip_of(p, s, &outline, column, &r);
            grzi_spend(p->job, BUDGET_STEPS, 128 * ((int64_t)most(r.bottom - r.top, 0) + 1));
        }
    }
}

void grzi_stamp(palette *p, canvas *c, const stamp *s) {
    plan(p, s);
    for (int32_t i = 0; i < s->shapes.count; i++) {
        const grz_shape *const shape = &s->shapes.shapes[i];
        if (shape->radius == 0 || !stamp_round(p, c, s, *shape)) {
            const convex_polygon outline = outline_on_grid(p, s, shape);
            stamp_outline(p, c, s, &outline);
        }
    }
}

/* Cutting shapes along the lines of a grid, since a tile's shapes must lie inside its cell. */
#include "level/palette.h"

#include <math.h>

static bool near(double a, double b, double slack) {
    return fabs(a - b) <= slack;
}

/* The thickness at one side of a cell of a polygon that rests on the cell's bottom or top. */
static bool side_thickness(const convex *c, double x, grz_vec size, bool ceiling, double slack,
                           double *out) {
    double lowest = size.y;
    double highest = 0;
    for (int32_t i = 0; i < c->count; i++) {
        const double height = ceiling ? c->corners[i].y : size.y - c->corners[i].y;
        if (near(c->corners[i].x, x, slack)) {
            lowest = fmin(lowest, height);
            highest = fmax(highest, height);
        }
    }
    *out = highest <= slack ? 0 : near(highest, size.y, slack) ? size.y : highest;
    return lowest <= slack;
}

static bool as_slope(const grz_shape *polygon, grz_vec size, double slack, grz_tile *out) {
    const convex c = grzi_corners_of(polygon);
    for (int32_t i = 0; i < c.count; i++) {
        if (!near(c.corners[i].x, 0, slack) && !near(c.corners[i].x, size.x, slack)) {
            const bool on_edge =
                near(c.corners[i].y, 0, slack) || near(c.corners[i].y, size.y, slack);
            /* Clipping leaves such a corner where the drawn line strays over the edge. */
            if (!on_edge || fmin(c.corners[i].x, size.x - c.corners[i].x) > 4 * slack) {
                return false;
            }
        }
    }
    for (int32_t ceiling = 0; ceiling < 2; ceiling++) {
        grz_tile slope = {.kind = ceiling ? GRZ_TILE_CEILING : GRZ_TILE_FLOOR};
        if (side_thickness(&c, 0, size, ceiling, slack, &slope.left) &&
            side_thickness(&c, size.x, size, ceiling, slack, &slope.right) &&
            slope.left + slope.right > 0) {
            const bool full = slope.left == size.y && slope.right == size.y;
            *out = full ? (grz_tile){.kind = GRZ_TILE_SOLID} : slope;
            return true;
        }
    }
    return false;
}

grz_tile grzi_tile_of(grz_tile_kind kind, shape_list list, grz_vec size, double slack) {
    grz_tile tile = {.kind = kind, .shapes = list.shapes, .shape_count = list.count};
    if (list.count == 1 && list.shapes[0].kind == GRZ_BOX) {
        const grz_rect b = grz_bounds(&list.shapes[0]);
        tile.shape_count = b.width == size.x && b.height == size.y ? 0 : 1;
    } else if (list.count == 1 && list.shapes[0].kind == GRZ_POLYGON && kind == GRZ_TILE_SOLID) {
        as_slope(&list.shapes[0], size, slack, &tile);
    }
    return tile;
}

static double slack_of(const palette *p, const stamp *s) {
    return s->forgiving ? fmin(0.5, fmin(p->tile.x, p->tile.y) / 32) : 0;
}

static void lay_pieces(palette *p, canvas *c, const stamp *s, shape_list *pieces, int32_t column,
                       int32_t row) {
    if (pieces->count > 0) {
        swatch made = s->like;
        made.tile = grzi_tile_of(made.tile.kind, *pieces, p->tile, slack_of(p, s));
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

static void stamp_outline(palette *p, canvas *c, const stamp *s, const convex *outline) {
    const grz_vec size = p->tile;
    const double slack = slack_of(p, s);
    const grz_rect bounds = grzi_bounds_of(outline->corners, outline->count);
    cell_range r = s->within;
    cells_along(bounds.x, bounds.width, size.x, slack, &r.left, &r.right);
    for (int32_t column = r.left; column < r.right; column++) {
        const convex strip = grzi_clip(outline, false, column * size.x, (column + 1) * size.x);
        const grz_rect reach = grzi_bounds_of(strip.corners, strip.count);
        r = (cell_range){r.left, s->within.top, r.right, s->within.bottom};
        cells_along(reach.y, reach.height, size.y, slack, &r.top, &r.bottom);
        grzi_spend(p->job, BUDGET_STEPS, 64 * ((int64_t)most(r.bottom - r.top, 0) + 1));
        for (int32_t row = r.top; row < r.bottom; row++) {
            const convex piece = grzi_clip(&strip, true, row * size.y, (row + 1) * size.y);
            const affine home = shifting(-column * size.x, -row * size.y);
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
    const double column = floor((b.x - s->origin.x) / p->tile.x);
    const double row = floor((b.y - s->origin.y) / p->tile.y);
    const grz_vec corner = {s->origin.x + column * p->tile.x, s->origin.y + row * p->tile.y};
    if (b.x + b.width > corner.x + p->tile.x || b.y + b.height > corner.y + p->tile.y) {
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

void grzi_stamp(palette *p, canvas *c, const stamp *s) {
    for (int32_t i = 0; i < s->shapes.count; i++) {
        const grz_shape *const shape = &s->shapes.shapes[i];
        if (shape->radius == 0 || !stamp_round(p, c, s, *shape)) {
            convex outline = grzi_corners_of(shape);
            for (int32_t k = 0; k < outline.count; k++) {
                outline.corners[k].x -= s->origin.x;
                outline.corners[k].y -= s->origin.y;
            }
            stamp_outline(p, c, s, &outline);
        }
    }
}

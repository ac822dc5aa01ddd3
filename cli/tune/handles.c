#include "handles.h"

#include <math.h>

/* Eight places round a rectangle, as shares of its size. The first four are on its sides. */
static const grz_vec box_handles[8] = {{1, 0.5}, {0.5, 1}, {0, 0.5}, {0.5, 0},
                                       {0, 0},   {1, 0},   {1, 1},   {0, 1}};

static grz_vec place_in(grz_rect rect, grz_vec share) {
    return (grz_vec){rect.x + rect.width * share.x, rect.y + rect.height * share.y};
}

static grz_vec capsule_side(const outline *capsule) {
    grz_vec a = capsule->points[0];
    grz_vec b = capsule->points[1];
    grz_vec along = grz_direction(grz_angle(b.x - a.x, b.y - a.y));
    grz_vec middle = lerp(a, b, 0.5);
    return (grz_vec){middle.x + along.y * capsule->radius, middle.y - along.x * capsule->radius};
}

handles handles_of(const grz_shape *shape) {
    outline of = outline_of(shape);
    handles made = {.count = of.kind == GRZ_BOX ? 8 : of.kind == GRZ_CIRCLE ? 4 : 0};
    for (int32_t i = 0; i < made.count; i++) {
        made.at[i] = place_in(outline_bounds(&of), box_handles[i]);
    }
    if (of.kind == GRZ_CAPSULE) {
        return (handles){{of.points[0], of.points[1], capsule_side(&of)}, 3};
    }
    /* A polygon's corners; then the middles of its sides, which pull out into new corners. */
    for (int32_t i = 0; of.kind == GRZ_POLYGON && i < of.count; i++) {
        made.at[i] = of.points[i];
        made.at[of.count + i] = lerp(of.points[i], of.points[(i + 1) % of.count], 0.5);
        made.count = of.count < GRZ_MAX_CORNERS ? 2 * of.count : of.count;
    }
    return made;
}

static double snap(double length, double grid) {
    return round(length / grid) * grid;
}

grz_vec snapped(grz_vec place, double grid) {
    return (grz_vec){snap(place.x, grid), snap(place.y, grid)};
}

static bool to_usable_shape(grz_shape *out, const outline *made) {
    grz_rect bounds = outline_bounds(made);
    return bounds.width > 0 && bounds.height > 0 && outline_to_shape(out, made) == GRZ_OK;
}

/* Round shapes snap to half the grid, so that they can be centred on a pixel. */
bool drag_handle(grz_shape *out, const grz_shape *shape, int32_t handle, grz_vec to, double grid) {
    outline made = outline_of(shape);
    if (made.kind == GRZ_BOX) {
        grz_vec side = box_handles[handle];
        if (side.x != 0.5) {
            made.points[side.x > 0 ? 1 : 0].x = snap(to.x, grid);
        }
        if (side.y != 0.5) {
            made.points[side.y > 0 ? 1 : 0].y = snap(to.y, grid);
        }
    } else if (made.kind == GRZ_POLYGON) {
        /* The middle of a side adds a point, which the convex hull then puts in its place. */
        int32_t corner = handle < made.count ? handle : made.count++;
        made.points[corner] = snapped(to, grid);
    } else if (made.kind == GRZ_CAPSULE && handle < 2) {
        made.points[handle] = snapped(to, grid / 2);
    } else {
        made.radius = snap(signed_distance(&made, to) + made.radius, grid / 2);
    }
    return to_usable_shape(out, &made);
}

bool drag_out_shape(grz_shape *out, grz_shape_kind kind, grz_vec from, grz_vec to, double grid) {
    static const grz_vec hexagon[6] = {{0.25, 0}, {0.75, 0}, {1, 0.5},
                                       {0.75, 1}, {0.25, 1}, {0, 0.5}};
    double step = kind == GRZ_CIRCLE || kind == GRZ_CAPSULE ? grid / 2 : grid;
    outline made = {kind, 2, 0, {snapped(from, step), snapped(to, step)}};
    double length = distance_between(made.points[0], made.points[1]);
    grz_rect bounds = outline_bounds(&made);
    if (kind == GRZ_CIRCLE) {
        made.count = 1;
        made.radius = snap(length, step);
    } else if (kind == GRZ_CAPSULE) {
        made.radius = fmax(step, snap(length / 4, step));
    } else if (kind == GRZ_POLYGON) {
        for (made.count = 0; made.count < 6; made.count++) {
            made.points[made.count] = snapped(place_in(bounds, hexagon[made.count]), step);
        }
    }
    return to_usable_shape(out, &made);
}

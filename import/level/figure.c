#include "level/figure.h"

#include <math.h>
#include <string.h>

static grz_vec linear(affine a, grz_vec p) {
    return (grz_vec){p.x * a.across.x + p.y * a.down.x, p.x * a.across.y + p.y * a.down.y};
}

static grz_vec moved(affine a, grz_vec p) {
    const grz_vec v = linear(a, p);
    return (grz_vec){v.x + a.shift.x, v.y + a.shift.y};
}

affine grzi_turning(double degrees) {
    const grz_vec d = grz_direction(fmod(degrees, 360));
    return (affine){d, {-d.y, d.x}, {0, 0}};
}

affine grzi_then(affine first, affine second) {
    return (affine){linear(second, first.across), linear(second, first.down),
                    moved(second, first.shift)};
}

static grz_vec placed(job *j, affine place, grz_vec point) {
    const grz_vec p = moved(place, point);
    grz_shape shape;
    require_ok(j, grz_point(&shape, p.x, p.y));
    return grz_position(&shape);
}

void grzi_add_shape(job *j, shape_list *list, const grz_shape *shape) {
    grzi_spend(j, BUDGET_SHAPES, 1);
    grz_shape *const copy = APPEND(j, SCRATCH, list->shapes, list->count);
    copy->kind = shape->kind;
    copy->count = shape->count;
    copy->radius = shape->radius;
    memcpy(copy->points, shape->points, (size_t)shape->count * sizeof *shape->points);
}

void grzi_drop_shapes(job *j, shape_list *list) {
    grzi_spend(j, BUDGET_SHAPES, -list->count);
    grzi_release(j, list->shapes);
    *list = (shape_list){0};
}

grz_rect grzi_bounds_of(const grz_vec *points, int32_t count) {
    grz_vec low = count > 0 ? points[0] : (grz_vec){0, 0};
    grz_vec high = low;
    for (int32_t i = 1; i < count; i++) {
        low = (grz_vec){fmin(low.x, points[i].x), fmin(low.y, points[i].y)};
        high = (grz_vec){fmax(high.x, points[i].x), fmax(high.y, points[i].y)};
    }
    return (grz_rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

/* Keeps the side of a line where `sign` times the coordinate is at most `sign` times `limit`. */
static convex clip_side(const convex *whole, bool along_y, double limit, double sign) {
    convex part = {.count = 0};
    const bool closed = whole->count > 2;
    for (int32_t i = 0; i < whole->count && part.count < LENGTH_OF(part.corners) - 1; i++) {
        const grz_vec a = whole->corners[i];
        const grz_vec b = i + 1 < whole->count ? whole->corners[i + 1]
                          : closed             ? whole->corners[0]
                                               : a;
        const double from = sign * ((along_y ? a.y : a.x) - limit);
        const double to = sign * ((along_y ? b.y : b.x) - limit);
        if (from <= 0) {
            part.corners[part.count++] = a;
        }
        if ((from < 0 && to > 0) || (from > 0 && to < 0)) {
            part.corners[part.count++] =
                along_y ? (grz_vec){a.x + (b.x - a.x) * from / (from - to), limit}
                        : (grz_vec){limit, a.y + (b.y - a.y) * from / (from - to)};
        }
    }
    return part;
}

convex grzi_clip(const convex *whole, bool along_y, double low, double high) {
    const convex half = clip_side(whole, along_y, low, -1);
    return clip_side(&half, along_y, high, 1);
}

static bool is_upright_box(const grz_shape *polygon) {
    bool upright = polygon->count == 4;
    for (int32_t i = 0; upright && i < 4; i++) {
        const grz_fixed_vec a = polygon->points[i];
        const grz_fixed_vec b = polygon->points[(i + 1) % 4];
        upright = a.x == b.x || a.y == b.y;
    }
    return upright;
}

/* Each half is rounded on its own, which may dent it, so it goes the way of any polygon. */
static void add_halves(job *j, shape_list *list, const grz_vec *corners, int32_t count,
                       grz_rect bounds) {
    convex whole = {.count = count};
    memcpy(whole.corners, corners, (size_t)count * sizeof *corners);
    const bool along_y = bounds.height > bounds.width;
    const double middle =
        floor(along_y ? bounds.y + bounds.height / 2 : bounds.x + bounds.width / 2);
    for (int32_t sign = 1; sign >= -1; sign -= 2) {
        const convex half = clip_side(&whole, along_y, middle, sign);
        grzi_add_polygon(j, list, half.corners, half.count, shifting(0, 0));
    }
}

bool grzi_add_convex(job *j, shape_list *list, const grz_vec *corners, int32_t count) {
    const grz_rect b = grzi_bounds_of(corners, count);
    if (b.width > GRZ_MAX_EXTENT || b.height > GRZ_MAX_EXTENT) {
        /* Clipping keeps the even-odd inside of any outline, but has room only for a small one. */
        if (count <= 4) {
            add_halves(j, list, corners, count, b);
        }
        return count <= 4;
    }
    grz_shape shape;
    const grz_status status = grz_polygon(&shape, corners, count);
    if (status == GRZ_OK) {
        if (is_upright_box(&shape)) {
            const grz_rect r = grz_bounds(&shape);
            require_ok(j, grz_box(&shape, r.x, r.y, r.width, r.height));
        }
        grzi_add_shape(j, list, &shape);
    }
    return status == GRZ_OK || status == GRZ_ERROR_DEGENERATE;
}

void grzi_add_polygon(job *j, shape_list *list, const grz_vec *corners, int32_t count,
                      affine place) {
    grz_vec *const points = grzi_allocate(j, SCRATCH, count, sizeof *points);
    for (int32_t i = 0; i < count; i++) {
        points[i] = placed(j, place, corners[i]);
    }
    if (!grzi_add_convex(j, list, points, count)) {
        grzi_split_polygon(j, list, points, count);
    }
    grzi_release(j, points);
}

void grzi_add_box(job *j, shape_list *list, grz_vec size, affine place) {
    const grz_vec corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    grzi_add_polygon(j, list, corners, 4, place);
}

void grzi_add_polyline(job *j, shape_list *list, const grz_vec *points, int32_t count,
                       affine place) {
    grz_shape shape;
    if (count == 1) {
        const grz_vec p = placed(j, place, points[0]);
        require_ok(j, grz_point(&shape, p.x, p.y));
        grzi_add_shape(j, list, &shape);
    }
    for (int32_t i = 1; i < count; i++) {
        const grz_vec a = placed(j, place, points[i - 1]);
        const grz_vec b = placed(j, place, points[i]);
        const grz_vec d = {b.x - a.x, b.y - a.y};
        const int32_t parts = 1 + (int32_t)(fmax(fabs(d.x), fabs(d.y)) / (GRZ_MAX_EXTENT - 1));
        for (int32_t k = 0; k < parts; k++) {
            require_ok(j, grz_capsule(&shape, a.x + d.x * k / parts, a.y + d.y * k / parts,
                                      a.x + d.x * (k + 1) / parts, a.y + d.y * (k + 1) / parts, 0));
            grzi_add_shape(j, list, &shape);
        }
    }
}

/* Sixteen corners on the outline of a capsule, or of a circle if its ends are one. */
static convex round_outline(grz_vec a, grz_vec b, double radius) {
    const bool circle = a.x == b.x && a.y == b.y;
    const double start = circle ? 0 : grz_angle(b.x - a.x, b.y - a.y) - 90;
    convex outline = {.count = GRZ_MAX_CORNERS};
    for (int32_t i = 0; i < GRZ_MAX_CORNERS; i++) {
        const grz_vec centre = i < 8 ? b : a;
        const grz_vec d =
            grz_direction(start + (i < 8 ? 0 : 180) + i % 8 * 180.0 / (circle ? 8 : 7));
        outline.corners[i] = (grz_vec){centre.x + d.x * radius, centre.y + d.y * radius};
    }
    return outline;
}

static double length(grz_vec v) {
    return sqrt(v.x * v.x + v.y * v.y);
}

/* Stretched more one way than the other, it is round no longer, and becomes a polygon. */
static void add_round(job *j, shape_list *list, grz_vec a, grz_vec b, double radius, affine place) {
    const double across = length(place.across);
    const double down = length(place.down);
    const double slant = place.across.x * place.down.x + place.across.y * place.down.y;
    const double unit = 0.5 / GRZ_ONE;
    if (fabs(across - down) * radius > unit || fabs(slant) * radius > unit * across) {
        const convex outline = round_outline(a, b, radius);
        grzi_add_polygon(j, list, outline.corners, outline.count, place);
        return;
    }
    const grz_vec from = placed(j, place, a);
    const grz_vec to = placed(j, place, b);
    grz_shape shape;
    require_ok(j, from.x == to.x && from.y == to.y
                      ? grz_circle(&shape, to.x, to.y, radius * across)
                      : grz_capsule(&shape, from.x, from.y, to.x, to.y, radius * across));
    grzi_add_shape(j, list, &shape);
}

void grzi_add_ellipse(job *j, shape_list *list, grz_vec size, affine place) {
    const grz_vec centre = {1, 1};
    add_round(j, list, centre, centre, 1, grzi_then(scaling(size.x / 2, size.y / 2), place));
}

void grzi_add_capsule(job *j, shape_list *list, grz_vec size, affine place) {
    const double r = fmin(size.x, size.y) / 2;
    add_round(j, list, (grz_vec){r, r}, (grz_vec){size.x - r, size.y - r}, r, place);
}

convex grzi_corners_of(const grz_shape *shape) {
    convex c = {.count = shape->count};
    for (int32_t i = 0; i < shape->count; i++) {
        c.corners[i] =
            (grz_vec){grz_to_pixels(shape->points[i].x), grz_to_pixels(shape->points[i].y)};
    }
    const grz_vec a = c.corners[0];
    const grz_vec b = c.corners[c.count - 1];
    if (shape->kind == GRZ_BOX) {
        return (convex){{a, {b.x, a.y}, b, {a.x, b.y}}, 4};
    }
    return shape->radius > 0 ? round_outline(a, b, grz_to_pixels(shape->radius)) : c;
}

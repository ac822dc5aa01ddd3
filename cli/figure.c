#include "figure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

figure figure_of(const grz_shape *shape) {
    figure made = {.kind = shape->kind, .count = shape->count};
    made.radius = grz_to_pixels(shape->radius);
    for (int32_t i = 0; i < shape->count; i++) {
        made.points[i].x = grz_to_pixels(shape->points[i].x);
        made.points[i].y = grz_to_pixels(shape->points[i].y);
    }
    return made;
}

figure figure_of_rect(grz_rect rect) {
    return (figure){GRZ_BOX, 2, 0, {{rect.x, rect.y}, {rect.x + rect.width, rect.y + rect.height}}};
}

grz_status figure_to_shape(grz_shape *out, const figure *from) {
    figure copy = *from;
    grz_vec *points = copy.points;
    grz_rect bounds = figure_bounds(from);
    switch (from->kind) {
    case GRZ_POINT:
        return grz_point(out, points[0].x, points[0].y);
    case GRZ_BOX:
        return grz_box(out, bounds.x, bounds.y, bounds.width, bounds.height);
    case GRZ_CIRCLE:
        return grz_circle(out, points[0].x, points[0].y, from->radius);
    case GRZ_CAPSULE:
        return grz_capsule(out, points[0].x, points[0].y, points[1].x, points[1].y, from->radius);
    case GRZ_POLYGON:
        return grz_polygon(out, points, convex_hull(points, from->count));
    default:
        return GRZ_ERROR_NEEDS_CONVEX;
    }
}

figure figure_placed(figure from, double scale, grz_vec offset) {
    from.radius *= scale;
    for (int32_t i = 0; i < from.count; i++) {
        from.points[i].x = from.points[i].x * scale + offset.x;
        from.points[i].y = from.points[i].y * scale + offset.y;
    }
    return from;
}

figure figure_outline(figure from) {
    if (from.kind != GRZ_BOX && from.kind != GRZ_MASK) {
        return from;
    }
    grz_vec low = from.points[0];
    grz_vec high = from.points[1];
    return (figure){GRZ_POLYGON, 4, 0, {low, {high.x, low.y}, high, {low.x, high.y}}};
}

grz_rect figure_bounds(const figure *of) {
    grz_vec low = of->points[0];
    grz_vec high = low;
    for (int32_t i = 1; i < of->count; i++) {
        low = (grz_vec){fmin(low.x, of->points[i].x), fmin(low.y, of->points[i].y)};
        high = (grz_vec){fmax(high.x, of->points[i].x), fmax(high.y, of->points[i].y)};
    }
    return (grz_rect){low.x - of->radius, low.y - of->radius, high.x - low.x + 2 * of->radius,
                      high.y - low.y + 2 * of->radius};
}

double turn_of(grz_vec a, grz_vec b, grz_vec c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

double distance_between(grz_vec a, grz_vec b) {
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

grz_vec point_between(grz_vec a, grz_vec b, double share) {
    return (grz_vec){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

grz_rect rect_union(grz_rect a, grz_rect b) {
    double x = fmin(a.x, b.x);
    double y = fmin(a.y, b.y);
    return (grz_rect){x, y, fmax(a.x + a.width, b.x + b.width) - x,
                      fmax(a.y + a.height, b.y + b.height) - y};
}

static double segment_distance(grz_vec a, grz_vec b, grz_vec point) {
    double along = (point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y);
    double whole = (b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y);
    double share = along <= 0 ? 0 : along >= whole ? 1 : along / whole;
    return distance_between(point, point_between(a, b, share));
}

double outline_distance(const figure *outline, grz_vec point) {
    double nearest = INFINITY;
    bool inside = outline->count > 2;
    for (int32_t i = 0; i < outline->count; i++) {
        grz_vec a = outline->points[i];
        grz_vec b = outline->points[(i + 1) % outline->count];
        nearest = fmin(nearest, segment_distance(a, b, point));
        inside = inside && turn_of(a, b, point) > 0;
    }
    return (inside ? -nearest : nearest) - outline->radius;
}

static int by_x_then_y(const void *first, const void *second) {
    const grz_vec *a = first;
    const grz_vec *b = second;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

/* Andrew's monotone chain: along the top from left to right, then back along the bottom. */
int32_t convex_hull(grz_vec *points, int32_t count) {
    if (count < 3) {
        return count;
    }
    qsort(points, (size_t)count, sizeof *points, by_x_then_y);
    grz_vec *hull = reallocate(NULL, 2 * (size_t)count, sizeof *hull);
    int32_t size = 0;
    for (int32_t side = 0; side < 2; side++) {
        int32_t start = size;
        for (int32_t i = 0; i < count; i++) {
            grz_vec next = points[side ? count - 1 - i : i];
            while (size >= start + 2 && turn_of(hull[size - 2], hull[size - 1], next) <= 0) {
                size--;
            }
            hull[size++] = next;
        }
        size--; /* the other side starts with this point */
    }
    size = size < count ? size : count;
    memcpy(points, hull, (size_t)size * sizeof *hull);
    free(hull);
    return size;
}

phrase shape_phrase(const grz_shape *shape) {
    figure of = figure_of(shape);
    phrase made = phrase_of("%s", grzi_shape_name(of.kind));
    if (of.kind == GRZ_BOX || of.kind == GRZ_MASK) {
        grz_rect box = figure_bounds(&of);
        return phrase_of("%s %.9gx%.9g at (%.9g, %.9g)", made.text, box.width, box.height, box.x,
                         box.y);
    }
    for (int32_t i = 0; i < of.count; i++) {
        made = phrase_of("%s (%.9g, %.9g)", made.text, of.points[i].x, of.points[i].y);
    }
    bool round = of.kind == GRZ_CIRCLE || of.kind == GRZ_CAPSULE;
    return round ? phrase_of("%s radius %.9g", made.text, of.radius) : made;
}

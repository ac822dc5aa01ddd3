#include "outline.h"

#include <math.h>

outline outline_of(const grz_shape *shape) {
    outline made = {.kind = shape->kind, .count = shape->count};
    made.radius = grz_to_pixels(shape->radius);
    for (int32_t i = 0; i < shape->count; i++) {
        made.points[i].x = grz_to_pixels(shape->points[i].x);
        made.points[i].y = grz_to_pixels(shape->points[i].y);
    }
    return made;
}

outline outline_of_rect(grz_rect rect) {
    return (outline){
        GRZ_BOX, 2, 0, {{rect.x, rect.y}, {rect.x + rect.width, rect.y + rect.height}}};
}

grz_status outline_to_shape(grz_shape *out, const outline *from) {
    outline copy = *from;
    grz_vec *points = copy.points;
    grz_rect bounds = outline_bounds(from);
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

outline outline_transformed(outline from, double scale, grz_vec offset) {
    from.radius *= scale;
    for (int32_t i = 0; i < from.count; i++) {
        from.points[i].x = from.points[i].x * scale + offset.x;
        from.points[i].y = from.points[i].y * scale + offset.y;
    }
    return from;
}

outline outline_with_corners(outline from) {
    if (from.kind != GRZ_BOX && from.kind != GRZ_MASK) {
        return from;
    }
    grz_vec low = from.points[0];
    grz_vec high = from.points[1];
    return (outline){GRZ_POLYGON, 4, 0, {low, {high.x, low.y}, high, {low.x, high.y}}};
}

grz_rect outline_bounds(const outline *of) {
    grz_vec low = of->points[0];
    grz_vec high = low;
    for (int32_t i = 1; i < of->count; i++) {
        low = (grz_vec){fmin(low.x, of->points[i].x), fmin(low.y, of->points[i].y)};
        high = (grz_vec){fmax(high.x, of->points[i].x), fmax(high.y, of->points[i].y)};
    }
    return (grz_rect){low.x - of->radius, low.y - of->radius, high.x - low.x + 2 * of->radius,
                      high.y - low.y + 2 * of->radius};
}

/* The distance to the nearest edge, less the radius. A point is inside a clockwise convex polygon
 * if it is on the right of every edge. */
double signed_distance(const outline *of, grz_vec point) {
    double nearest = INFINITY;
    bool inside = of->count > 2;
    for (int32_t i = 0; i < of->count; i++) {
        grz_vec a = of->points[i];
        grz_vec b = of->points[(i + 1) % of->count];
        nearest = fmin(nearest, segment_distance(a, b, point));
        inside = inside && orient2d(a, b, point) > 0;
    }
    return (inside ? -nearest : nearest) - of->radius;
}

phrase shape_phrase(const grz_shape *shape) {
    outline of = outline_of(shape);
    phrase made = phrase_of("%s", grzi_shape_name(of.kind));
    if (of.kind == GRZ_BOX || of.kind == GRZ_MASK) {
        grz_rect box = outline_bounds(&of);
        return phrase_of("%s %.9gx%.9g at (%.9g, %.9g)", made.text, box.width, box.height, box.x,
                         box.y);
    }
    for (int32_t i = 0; i < of.count; i++) {
        made = phrase_of("%s (%.9g, %.9g)", made.text, of.points[i].x, of.points[i].y);
    }
    bool round = of.kind == GRZ_CIRCLE || of.kind == GRZ_CAPSULE;
    return round ? phrase_of("%s radius %.9g", made.text, of.radius) : made;
}

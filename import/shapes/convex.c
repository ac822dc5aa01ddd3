#include "shapes/convex.h"

#include <math.h>

/* Half of the corners go round each end. A capsule has a corner at both tips of each half circle,
 * where the straight sides start; on a circle those would be doubled. */
convex_polygon grzi_round_outline(grz_vec a, grz_vec b, double radius) {
    enum { HALF = GRZ_MAX_CORNERS / 2 };
    const bool circle = a.x == b.x && a.y == b.y;
    const double start = circle ? 0 : grz_angle(b.x - a.x, b.y - a.y) - 90;
    const int32_t steps = circle ? HALF : HALF - 1;
    convex_polygon outline = {.count = GRZ_MAX_CORNERS};
    for (int32_t i = 0; i < GRZ_MAX_CORNERS; i++) {
        const grz_vec centre = i < HALF ? b : a;
        const grz_vec d = grz_direction(start + (i < HALF ? 0 : 180) + (i % HALF) * 180.0 / steps);
        outline.corners[i] = (grz_vec){centre.x + d.x * radius, centre.y + d.y * radius};
    }
    return outline;
}

convex_polygon grzi_corners_of(const grz_shape *shape) {
    convex_polygon c = {.count = shape->count};
    for (int32_t i = 0; i < shape->count; i++) {
        c.corners[i] =
            (grz_vec){grz_to_pixels(shape->points[i].x), grz_to_pixels(shape->points[i].y)};
    }
    const grz_vec a = c.corners[0];
    const grz_vec b = c.corners[c.count - 1];
    if (shape->kind == GRZ_BOX) {
        return (convex_polygon){{a, {b.x, a.y}, b, {a.x, b.y}}, 4};
    }
    return shape->radius > 0 ? grzi_round_outline(a, b, grz_to_pixels(shape->radius)) : c;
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

typedef enum clip_side { KEEP_LESSER, KEEP_GREATER } clip_side;

/* One pass of Sutherland-Hodgman clipping. It walks the edges, keeps each corner that is on the
 * wanted side, and adds a corner where an edge crosses the line. A segment has no edge back from
 * its last corner to its first. */
static convex_polygon clip_to_line(const convex_polygon *whole, bool along_y, double limit,
                                   clip_side side) {
    convex_polygon part = {.count = 0};
    const bool closed = whole->count > 2;
    const double sign = side == KEEP_LESSER ? 1 : -1;
    for (int32_t i = 0; i < whole->count && part.count < LENGTH_OF(part.corners) - 1; i++) {
        const grz_vec a = whole->corners[i];
        const grz_vec b =
            closed || i + 1 < whole->count ? whole->corners[(i + 1) % whole->count] : a;
        /* How far each end is past the line, on the side that is cut off. */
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

convex_polygon grzi_clip(const convex_polygon *whole, bool along_y, double low, double high) {
    const convex_polygon half = clip_to_line(whole, along_y, low, KEEP_GREATER);
    return clip_to_line(&half, along_y, high, KEEP_LESSER);
}

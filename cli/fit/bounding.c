#include "bounding.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Adds the corners of a row's first and last solid pixels. */
static void add_row(hull *to, const grz_mask *mask, int32_t y) {
    int32_t left = 0;
    int32_t right = mask->width;
    while (left < right && !grz_mask_get(mask, left, y)) {
        left++;
    }
    while (left < right && !grz_mask_get(mask, right - 1, y)) {
        right--;
    }
    for (int32_t corner = 0; corner < 4 && left < right; corner++) {
        to->points[to->count++] = (grz_vec){corner < 2 ? left : right, y + corner % 2};
    }
}

hull hull_of(const grz_frame *frames, int32_t count) {
    hull made = {0};
    for (const grz_frame *frame = frames; frame < frames + count; frame++) {
        size_t room = (size_t)made.count + 4 * (size_t)frame->mask.height;
        made.points = reallocate(made.points, room, sizeof(grz_vec));
        for (int32_t y = 0; y < frame->mask.height; y++) {
            add_row(&made, &frame->mask, y);
        }
        made.count = convex_hull(made.points, made.count);
    }
    return made;
}

static grz_rect bounds_of(const hull *around) {
    grz_rect bounds = {around->points[0].x, around->points[0].y, 0, 0};
    for (int32_t i = 1; i < around->count; i++) {
        bounds = rect_union(bounds, (grz_rect){around->points[i].x, around->points[i].y, 0, 0});
    }
    return bounds;
}

/* Grows a circle or a capsule until it holds the hull. */
static outline grown_to_hold(outline round, const hull *around) {
    outline core = round;
    core.radius = round.radius = 0;
    for (int32_t i = 0; i < around->count; i++) {
        round.radius = fmax(round.radius, signed_distance(&core, around->points[i]));
    }
    return round;
}

/* The circumcircle of three points. Its centre lies on the perpendicular bisector of a and b. If c
 * is the same as one of those, it is the circle that has them as its diameter. */
static outline circle_through(grz_vec a, grz_vec b, grz_vec c) {
    double along = (c.x - a.x) * (c.x - b.x) + (c.y - a.y) * (c.y - b.y);
    double out = along == 0 ? 0 : along / (2 * orient2d(a, b, c));
    grz_vec centre = {(a.x + b.x) / 2 - (b.y - a.y) * out, (a.y + b.y) / 2 + (b.x - a.x) * out};
    return (outline){GRZ_CIRCLE, 1, distance_between(centre, a), {centre}};
}

static bool holds(const outline *circle, grz_vec point) {
    return distance_between(circle->points[0], point) <= circle->radius + 1e-7;
}

/* The minimum enclosing circle, by the iterative form of Welzl's algorithm: a point outside the
 * circle so far must lie on the next one, which is found by starting again with that point fixed.
 * Without the usual shuffle its time is not linear, but a hull of pixels has few points. */
static outline circle_around(const hull *around) {
    const grz_vec *p = around->points;
    outline circle = circle_through(p[0], p[0], p[0]);
    for (int32_t i = 1; i < around->count; i++) {
        if (holds(&circle, p[i])) {
            continue;
        }
        circle = circle_through(p[i], p[i], p[i]);
        for (int32_t j = 0; j < i; j++) {
            if (holds(&circle, p[j])) {
                continue;
            }
            circle = circle_through(p[i], p[j], p[j]);
            for (int32_t k = 0; k < j; k++) {
                if (!holds(&circle, p[k])) {
                    circle = circle_through(p[i], p[j], p[k]);
                }
            }
        }
    }
    return circle;
}

/* The shortest capsule along an axis, `girth` times as thick as the hull is across it. The first
 * pass projects the hull across the axis, for the radius. The second finds how far in each end can
 * lie and still have every point inside its cap. */
static outline capsule_along(const hull *around, grz_vec axis, double girth) {
    double low = INFINITY;
    double high = -INFINITY;
    for (const grz_vec *p = around->points; p < around->points + around->count; p++) {
        low = fmin(low, p->y * axis.x - p->x * axis.y);
        high = fmax(high, p->y * axis.x - p->x * axis.y);
    }
    double middle = (low + high) / 2;
    double radius = (high - low) / 2 * girth;
    double start = INFINITY;
    double end = -INFINITY;
    for (const grz_vec *p = around->points; p < around->points + around->count; p++) {
        double off = p->y * axis.x - p->x * axis.y - middle;
        double reach = sqrt(fmax(0, radius * radius - off * off));
        start = fmin(start, p->x * axis.x + p->y * axis.y + reach);
        end = fmax(end, p->x * axis.x + p->y * axis.y - reach);
    }
    if (start > end) {
        start = end = (start + end) / 2;
    }
    return (outline){GRZ_CAPSULE,
                     2,
                     radius,
                     {{start * axis.x - middle * axis.y, start * axis.y + middle * axis.x},
                      {end * axis.x - middle * axis.y, end * axis.y + middle * axis.x}}};
}

/* A brute-force search, over an axis every 3 degrees and eight thicknesses, for the least area. */
static outline capsule_around(const hull *around) {
    outline best = circle_around(around);
    best = (outline){GRZ_CAPSULE, 2, best.radius, {best.points[0], best.points[0]}};
    double least_area = M_PI * best.radius * best.radius;
    for (int32_t degrees = 0; degrees < 180; degrees += 3) {
        for (int32_t step = 0; step < 8; step++) {
            outline tried = capsule_along(around, grz_direction(degrees), 1 + step * step / 100.0);
            double length = distance_between(tried.points[0], tried.points[1]);
            /* A slant must earn its place: upright art looks wrong in a leaning capsule. */
            double area =
                (M_PI * tried.radius + 2 * length) * tried.radius * (degrees % 90 ? 1.05 : 1);
            if (area < least_area) {
                least_area = area;
                best = tried;
            }
        }
    }
    return best;
}

/* Removing a side of a convex polygon, by extending its neighbours until they cross at `tip`. */
typedef struct edge_removal {
    int32_t side; /* -1 for a parallelogram, where they never cross */
    grz_vec tip;
    double cost; /* twice the area that is added */
} edge_removal;

static edge_removal cheapest_removal(const grz_vec *points, int32_t count) {
    edge_removal best = {.side = -1, .cost = INFINITY};
    for (int32_t i = 0; i < count; i++) {
        grz_vec a = points[(i + count - 1) % count];
        grz_vec b = points[i];
        grz_vec c = points[(i + 1) % count];
        grz_vec d = points[(i + 2) % count];
        /* Positive if the line from a through b comes nearer to the line through c and d. */
        double closing = orient2d(c, d, a) - orient2d(c, d, b);
        if (closing > 1e-9) {
            grz_vec tip = lerp(a, b, orient2d(c, d, a) / closing);
            double cost = orient2d(b, tip, c);
            if (cost < best.cost) {
                best = (edge_removal){i, tip, cost};
            }
        }
    }
    return best;
}

static void remove_edge(grz_vec *points, int32_t count, edge_removal made) {
    if (made.side < 0) { /* two of a parallelogram's sides, doubled, make a triangle around it */
        points[1] = lerp(points[0], points[1], 2);
        points[2] = lerp(points[0], points[3], 2);
        return;
    }
    points[(made.side + 1) % count] = made.tip;
    memmove(points + made.side, points + made.side + 1,
            (size_t)(count - made.side - 1) * sizeof *points);
}

/* Greedy edge removal: it removes the side that adds the least area, until few enough are left.
 *
 * In symmetric art, removals come in pairs of equal cost. To stop between the two would leave the
 * polygon lopsided, so it may end with one corner fewer than it could have. */
static outline polygon_around(const hull *around, int32_t corners) {
    grz_vec *points = reallocate(NULL, (size_t)around->count, sizeof *points);
    memcpy(points, around->points, (size_t)around->count * sizeof *points);
    outline polygon = {.kind = GRZ_POLYGON, .count = around->count};
    double unpaired = -1;
    while (polygon.count > 3) {
        edge_removal next = cheapest_removal(points, polygon.count);
        bool is_twin = fabs(next.cost - unpaired) < 1e-6;
        if (polygon.count <= corners && !is_twin) {
            break;
        }
        remove_edge(points, polygon.count--, next);
        unpaired = is_twin ? -1 : next.cost;
    }
    memcpy(polygon.points, points, (size_t)polygon.count * sizeof *points);
    free(points);
    return polygon;
}

/* The centroid. A polygon's is the mean of those of a fan of triangles, weighted by their areas. */
static grz_vec centroid_of(const outline *of) {
    const grz_vec *p = of->points;
    grz_vec centre = lerp(p[0], p[of->count - 1], 0.5);
    double area = 0;
    for (int32_t i = 2; i < of->count; i++) {
        double part = orient2d(p[0], p[i - 1], p[i]);
        area += part;
        grz_vec middle = lerp(p[0], lerp(p[i - 1], p[i], 0.5), 2.0 / 3);
        centre = area > 0 ? lerp(centre, middle, part / area) : centre;
    }
    return centre;
}

grz_status fit_shape(grz_shape *out, const hull *around, fit_request request) {
    grz_rect bounds = bounds_of(around);
    outline fitted = request.kind == GRZ_CIRCLE    ? circle_around(around)
                     : request.kind == GRZ_CAPSULE ? capsule_around(around)
                     : request.kind == GRZ_POLYGON ? polygon_around(around, request.corners)
                                                   : outline_of_rect(bounds);
    grz_vec centre = centroid_of(&fitted);
    double rest = 1 - request.shrink;
    fitted =
        outline_transformed(fitted, request.shrink, (grz_vec){centre.x * rest, centre.y * rest});

    /* Quarters of a pixel, unless the shape is too small to bear that. */
    double steps = fmin(bounds.width, bounds.height) * request.shrink >= 4 ? 4 : GRZ_ONE;
    for (grz_vec *p = fitted.points; p < fitted.points + fitted.count; p++) {
        *p = (grz_vec){round(p->x * steps) / steps, round(p->y * steps) / steps};
    }
    if (fitted.radius > 0 && request.shrink == 1) {
        fitted = grown_to_hold(fitted, around);
    }
    fitted.radius = ceil(fitted.radius * steps - 1e-6) / steps;
    return outline_to_shape(out, &fitted);
}

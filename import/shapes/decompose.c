#include "shapes/decompose.h"

#include <graze/decompose.h>

/* Whether the ends of the segment from c to d are not both on one side of that from a to b. */
static bool straddles(grz_vec a, grz_vec b, grz_vec c, grz_vec d) {
    const double side_of_c = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    const double side_of_d = (b.x - a.x) * (d.y - a.y) - (b.y - a.y) * (d.x - a.x);
    return side_of_c * side_of_d <= 0 && (side_of_c != 0 || side_of_d != 0);
}

static bool share_a_column(grz_vec a, grz_vec b, grz_vec c, grz_vec d) {
    const bool all_left = a.x < c.x && a.x < d.x && b.x < c.x && b.x < d.x;
    const bool all_right = a.x > c.x && a.x > d.x && b.x > c.x && b.x > d.x;
    return !all_left && !all_right;
}

/* The core makes a few passes over the outline for each trapezoid, in which the edges above and
 * below it cost most. They are counted ahead, so that a scribble is refused at once. Gives about
 * how many trapezoids there are. */
static int32_t charge_passes(import_context *ctx, const grz_vec *points, int32_t count) {
    enum { STEPS_TO_COMPARE = 8, TRAPEZOIDS_AT_A_CROSSING = 4 };
    int64_t neighbours = 0;
    int32_t trapezoids = count;
    for (int32_t i = 2; i < count; i++) {
        const grz_vec end = points[(i + 1) % count];
        for (int32_t k = 0; k + 1 < i; k++) {
            if (share_a_column(points[i], end, points[k], points[k + 1])) {
                const bool cross = straddles(points[i], end, points[k], points[k + 1]) &&
                                   straddles(points[k], points[k + 1], points[i], end);
                trapezoids += cross ? TRAPEZOIDS_AT_A_CROSSING : 0;
                neighbours += 2;
            }
        }
    }
    grzi_spend(ctx, BUDGET_STEPS, trapezoids * (count + STEPS_TO_COMPARE * neighbours / count));
    return trapezoids;
}

/* Trapezoids, once they are cut into cells, are boxes and slopes wherever the outline allows. */
static void add_pieces(import_context *ctx, shape_list *list, const grz_vec *points,
                       int32_t count) {
    static const grz_decompose_options options = {.trapezoids = true};
    /* Most small outlines are convex. */
    int32_t total = count > GRZ_MAX_CORNERS ? charge_passes(ctx, points, count) : 1;
    int32_t room = 0;
    grz_shape *pieces = NULL;
    while (total > room) {
        room = total;
        pieces = grzi_resize(ctx, SCRATCH, pieces, room, sizeof *pieces);
        total = grz_decompose(points, count, &options, pieces, room);
    }
    for (int32_t i = 0; i < total; i++) {
        grzi_add_shape(ctx, list, &pieces[i]);
    }
    grzi_release(ctx, pieces);
}

void grzi_add_polygon(import_context *ctx, shape_list *list, const grz_vec *corners, int32_t count,
                      affine transform) {
    grz_vec *const points = grzi_allocate(ctx, SCRATCH, count, sizeof *points);
    for (int32_t i = 0; i < count; i++) {
        points[i] = grzi_transform_point(ctx, transform, corners[i]);
    }
    add_pieces(ctx, list, points, count);
    grzi_release(ctx, points);
}

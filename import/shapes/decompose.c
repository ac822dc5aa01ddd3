#include "shapes/decompose.h"

#include <graze/decompose.h>

/* Whether the ends of the segment from c to d are not both on one side of that from a to b. */
static bool straddles(grz_vec a, grz_vec b, grz_vec c, grz_vec d) {
    const double side_of_c = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    const double side_of_d = (b.x - a.x) * (d.y - a.y) - (b.y - a.y) * (d.x - a.x);
    return side_of_c * side_of_d <= 0 && (side_of_c != 0 || side_of_d != 0);
}

/* The core makes a few passes over the outline for each corner, and for each place where it
 * crosses itself. They are counted ahead, so that a scribble is refused at once. */
static void charge_passes(import_context *ctx, const grz_vec *points, int32_t count) {
    grzi_spend(ctx, BUDGET_STEPS, (int64_t)count * count);
    for (int32_t i = 2; i < count; i++) {
        const grz_vec end = points[(i + 1) % count];
        for (int32_t k = 0; k + 1 < i; k++) {
            if (straddles(points[i], end, points[k], points[k + 1]) &&
                straddles(points[k], points[k + 1], points[i], end)) {
                grzi_spend(ctx, BUDGET_STEPS, 4 * (int64_t)count);
            }
        }
    }
}

/* Trapezoids, once they are cut into cells, are boxes and slopes wherever the outline allows. */
static void add_pieces(import_context *ctx, shape_list *list, const grz_vec *points,
                       int32_t count) {
    static const grz_decompose_options options = {.trapezoids = true};
    /* Most outlines are convex, and few have more pieces than corners. */
    int32_t total = count > GRZ_MAX_CORNERS ? count : 1;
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
    if (count > GRZ_MAX_CORNERS) {
        charge_passes(ctx, points, count);
    }
    add_pieces(ctx, list, points, count);
    grzi_release(ctx, points);
}

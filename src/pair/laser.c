/* A laser's children alternate: a point's circle, the link to the next, and that one's circle. */
#include "pair/pair.h"
#include "pair/sweep.h"

grz_status grzi_laser_child(grz_shape *out, const grz_laser *laser, int64_t child) {
    const grz_laser_point *from = &laser->points[child / 2];
    if (child % 2 == 0) {
        return grz_circle(out, from->x, from->y, from->radius);
    }
    const grz_laser_point *to = from + 1;
    return grz_capsule(out, from->x, from->y, to->x, to->y,
                       to->radius < from->radius ? to->radius : from->radius);
}

int64_t grzi_laser_child_count(const grz_laser *laser, grz_status *status) {
    *status = laser ? check_buffer(laser->points, laser->count) : GRZ_ERROR_NULL;
    const int64_t count = *status == GRZ_OK ? max64(2 * (int64_t)laser->count - 1, 0) : 0;
    for (int64_t i = 0; i < count && *status == GRZ_OK; i++) {
        grz_shape child;
        *status = grzi_laser_child(&child, laser, i);
    }
    return *status == GRZ_OK ? count : 0;
}

grz_status grz_laser_test(const grz_laser *laser, const grz_shape *shape, double graze,
                          grz_laser_touch *touch) {
    if (!touch) {
        return GRZ_ERROR_NULL;
    }
    *touch = (grz_laser_touch){.index = -1};
    grz_status status;
    grz_fixed margin;
    const int64_t count = grzi_laser_child_count(laser, &status);
    status = first_error(status, grzi_shape_check_limits(shape));
    status = first_error(status, read_size(&margin, graze, MAX_RADIUS));
    for (int64_t i = 0; status == GRZ_OK && i < count && !touch->hit; i++) {
        grz_shape child;
        grzi_laser_child(&child, laser, i);
        if (grzi_overlap(&child, shape)) {
            *touch = (grz_laser_touch){.hit = true, .index = (int32_t)(i / 2)};
        } else if (margin > 0 && !touch->grazed && grzi_within(&child, shape, margin)) {
            *touch = (grz_laser_touch){.grazed = true, .index = (int32_t)(i / 2)};
        }
    }
    return status;
}

static void find_in_laser(const void *data, const child_query *query) {
    const grz_laser *laser = data;
    for (int64_t i = 0; i < 2 * (int64_t)laser->count - 1; i++) {
        grz_shape child;
        if (grzi_laser_child(&child, laser, i) == GRZ_OK &&
            aabb_touch(query->region, shape_bounds(&child))) {
            visit_child(query, &(convex_child){.shape = &child, .id = {.index = (int32_t)(i / 2)}});
        }
    }
}

grz_status grz_laser_sweep(const grz_laser *laser, const grz_shape *mover, double dx, double dy,
                           const grz_sweep_options *options, grz_impact *result) {
    motion move;
    grz_status status;
    grzi_laser_child_count(laser, &status);
    status = first_error(grzi_motion_read(&move, mover, dx, dy, options, result), status);
    impact hit;
    child_id id;
    const compound children = {find_in_laser, laser, 0};
    if (status == GRZ_OK && grzi_sweep_compound(&move, &children, &hit, &id)) {
        grzi_settle_mask(&move, &children, &hit);
        grzi_impact_report(result, &move, &hit, id.index);
    }
    return status;
}

/* A convex mover against shapes of any kind. */
#include "base/top_k.h"
#include "mask/overlap.h"
#include "pair/pair.h"

enum { MASK_STRIDE = 16 * GRZ_ONE };

static void visit_convex(const void *shape, aabb region, piece_visit *visit) {
    (void)region;
    grzi_visit_piece(visit, shape, 0);
}

piece_source grzi_shape_pieces(const grz_shape *shape) {
    return shape->kind == GRZ_MASK ? (piece_source){grzi_visit_mask, shape, MASK_STRIDE}
                                   : (piece_source){visit_convex, shape, 0};
}

static bool path_nears(const motion *move, const grz_shape *obstacle) {
    if (shape_is_empty(move->mover) || shape_is_empty(obstacle)) {
        return false;
    }
    const aabb start = aabb_grow(shape_bounds(move->mover), move->margin);
    return aabb_touch(aabb_union(start, aabb_shift(start, move->by)), shape_bounds(obstacle));
}

bool grzi_sweep(const motion *move, const grz_shape *obstacle, impact *out) {
    const piece_source source = grzi_shape_pieces(obstacle);
    int64_t id;
    return path_nears(move, obstacle) && grzi_sweep_pieces(move, &source, out, &id);
}

bool grzi_sweep_time(const motion *move, const grz_shape *obstacle, int32_t *time) {
    const piece_source source = grzi_shape_pieces(obstacle);
    return path_nears(move, obstacle) && grzi_sweep_pieces_time(move, &source, time);
}

bool grzi_impact_before(const void *a, const void *b) {
    const grz_impact *first = a;
    const grz_impact *second = b;
    return first->time != second->time ? first->time < second->time : first->index < second->index;
}

typedef struct shape_list {
    const grz_shape *shapes;
    int32_t count;
} shape_list;

static void visit_shapes(const void *data, aabb region, piece_visit *visit) {
    const shape_list *list = data;
    for (int32_t i = 0; i < list->count; i++) {
        grzi_shape_pieces(&list->shapes[i]).visit(&list->shapes[i], region, visit);
    }
}

int32_t grz_sweep_all(const grz_shape *mover, double dx, double dy, const grz_shape *obstacles,
                      int32_t count, const grz_sweep_options *options, grz_impact *impacts,
                      int32_t capacity) {
    motion move;
    grz_impact miss;
    grz_status status = grzi_motion_read(&move, mover, dx, dy, options, &miss);
    status = first_error(status, check_buffer(obstacles, count));
    status = first_error(status, check_buffer(impacts, capacity));
    for (int32_t i = 0; status == GRZ_OK && i < count; i++) {
        status = grzi_shape_check_limits(&obstacles[i]);
    }
    if (impacts && capacity > 0) {
        impacts[0] = miss;
    }
    if (status != GRZ_OK) {
        return status;
    }

    top_k found = {impacts, sizeof *impacts, capacity, grzi_impact_before, 0};
    impact first = {.time = INT32_MAX};
    for (int32_t i = 0; i < count; i++) {
        impact hit;
        if (grzi_sweep(&move, &obstacles[i], &hit)) {
            const grz_impact report = grzi_impact_report(&move, &hit, i);
            grzi_top_k_add(&found, &report);
            first = hit.time < first.time ? hit : first;
        }
    }
    const int32_t total = grzi_top_k_finish(&found);
    if (total > 0 && capacity > 0 && count > 1) {
        /* The first stop is the one that a game takes, so it must be clear of every obstacle. */
        const shape_list list = {obstacles, count};
        grzi_stop_before_pieces(&move, &(piece_source){visit_shapes, &list, 0}, &first);
        impacts[0] = grzi_impact_report(&move, &first, impacts[0].index);
    }
    return total;
}

static grz_status status_of_count(int32_t total) {
    return total < 0 ? (grz_status)total : GRZ_OK;
}

grz_status grz_sweep(const grz_shape *mover, double dx, double dy, const grz_shape *obstacle,
                     const grz_sweep_options *options, grz_impact *result) {
    return status_of_count(grz_sweep_all(mover, dx, dy, obstacle, 1, options, result, 1));
}

int32_t grz_ray_all(double x, double y, double dx, double dy, const grz_shape *obstacles,
                    int32_t count, grz_impact *impacts, int32_t capacity) {
    /* A refused start leaves the shape as nothing, which still writes the miss. */
    grz_shape start = {0};
    const grz_status status = grz_point(&start, x, y);
    const int32_t total = grz_sweep_all(&start, dx, dy, obstacles, count, NULL, impacts, capacity);
    return status == GRZ_OK ? total : status;
}

grz_status grz_ray(double x, double y, double dx, double dy, const grz_shape *obstacles,
                   int32_t count, grz_impact *result) {
    return status_of_count(grz_ray_all(x, y, dx, dy, obstacles, count, result, 1));
}

/* The public sweeps and rays against an array of shapes. */
#include "geometry/pair_cast.h"
#include "pair/sweep.h"

static int32_t sweep_each_shape(const motion *move, const shape_array *obstacles,
                                grz_impact *impacts, int32_t capacity) {
    hit_list hits;
    start_hit_list(&hits, move, (top_k){impacts, sizeof *impacts, capacity, grzi_impact_before, 0},
                   0);
    for (int32_t i = 0; i < obstacles->count; i++) {
        impact hit;
        grz_impact result;
        if (grzi_sweep(move, &obstacles->shapes[i], &hit)) {
            grzi_hit_list_add(&hits, &hit, i, &result);
        }
    }
    const compound all = grzi_array_compound(obstacles);
    return grzi_hit_list_finish(&hits, &all, obstacles->count > 1);
}

static int32_t sweep_one_surface(const motion *move, const shape_array *obstacles,
                                 grz_impact *impacts, int32_t capacity) {
    const compound all = grzi_array_compound(obstacles);
    impact hit;
    child_id id;
    if (!grzi_sweep_compound(move, &all, &hit, &id)) {
        return 0;
    }
    if (capacity > 0) {
        grzi_settle_mask(move, &all, &hit);
        grzi_impact_report(impacts, move, &hit, id.index);
    }
    return 1;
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
    const shape_array array = {obstacles, count};
    return options && options->one_surface && count > 1
               ? sweep_one_surface(&move, &array, impacts, capacity)
               : sweep_each_shape(&move, &array, impacts, capacity);
}

static grz_status status_of_count(int32_t total) {
    return total < 0 ? (grz_status)total : GRZ_OK;
}

static inline bool are_valid_circles(const grz_shape *a, const grz_shape *b) {
    return a && b && a->kind == GRZ_CIRCLE && b->kind == GRZ_CIRCLE && circle_is_valid(a) &&
           circle_is_valid(b);
}

grz_status grz_sweep(const grz_shape *mover, double dx, double dy, const grz_shape *obstacle,
                     const grz_sweep_options *options, grz_impact *result) {
    motion move = {.mover = mover, .ignore_leaving = options && options->ignore_leaving};
    const bool circles = are_valid_circles(mover, obstacle);
    /* Errors and moving masks need what a list of hits has. */
    if (!result || read_move(&move.by, dx, dy) != GRZ_OK ||
        (!circles && (grzi_shape_check_limits(mover) != GRZ_OK ||
                      grzi_shape_check_limits(obstacle) != GRZ_OK || mover->kind == GRZ_MASK))) {
        return status_of_count(grz_sweep_all(mover, dx, dy, obstacle, 1, options, result, 1));
    }
    impact hit;
    if (circles ? grzi_cast_pair(&move, obstacle, &hit) : grzi_sweep(&move, obstacle, &hit)) {
        grzi_impact_report(result, &move, &hit, 0);
    } else {
        grzi_miss_report(result, mover, &move.by);
    }
    return GRZ_OK;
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

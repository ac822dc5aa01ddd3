/* Travel along a polyline, by arc length. */
#include <graze/shape.h>

#include "base/root.h"
#include "base/vec.h"

enum { DISTANCE_BITS = 40 + FIXED_BITS };

typedef struct path_leg {
    vec from, by;
    int64_t length; /* in whole units */
} path_leg;

/* The segment that starts at a point. The last point's is empty, unless the path is closed. */
static grz_status read_path_leg(path_leg *out, const grz_polyline *path, int32_t index) {
    const grz_vec from = path->points[index];
    const grz_vec to = path->points[index + 1 < path->count ? index + 1 : path->closed ? 0 : index];
    vec end;
    const grz_status status =
        first_error(read_position(&out->from, from.x, from.y), read_position(&end, to.x, to.y));
    out->by = status == GRZ_OK ? vec_sub(end, out->from) : (vec){0, 0};
    out->length = (int64_t)(fixed_sqrt(vec_dot(out->by, out->by), 1) + 1) / 2;
    return status;
}

/* Brings a distance onto one pass along the path. */
static int64_t wrap_distance(int64_t distance, int64_t length, bool closed) {
    const int64_t lap = max64(closed ? length : 2 * length, 1);
    const int64_t along = distance - floor_div(distance, lap) * lap;
    return along > length ? lap - along : along;
}

grz_status grz_polyline_follow(const grz_polyline *path, double distance, grz_vec *point) {
    if (!point) {
        return GRZ_ERROR_NULL;
    }
    *point = (grz_vec){0, 0};
    grz_status status = path ? check_buffer(path->points, path->count) : GRZ_ERROR_NULL;
    if (status != GRZ_OK || path->count == 0) {
        return first_error(status, GRZ_ERROR_SHAPE);
    }
    const int64_t units = scale_double(distance, FIXED_BITS, DISTANCE_BITS + 1);
    if (abs64(units) > INT64_C(1) << DISTANCE_BITS) {
        return is_nan(distance) ? GRZ_ERROR_NAN : GRZ_ERROR_OPTION;
    }
    path_leg leg;
    int64_t length = 0;
    for (int32_t i = 0; i < path->count; i++) {
        status = first_error(status, read_path_leg(&leg, path, i));
        length += leg.length;
    }
    if (status != GRZ_OK) {
        return status;
    }
    int64_t along = wrap_distance(units, length, path->closed);
    for (int32_t i = 0; read_path_leg(&leg, path, i) == GRZ_OK && along > leg.length; i++) {
        along -= leg.length;
    }
    const vec part = {(grz_fixed)round_div(leg.by.x * along, max64(leg.length, 1)),
                      (grz_fixed)round_div(leg.by.y * along, max64(leg.length, 1))};
    *point = vec_to_pixels(vec_add(leg.from, part));
    return GRZ_OK;
}

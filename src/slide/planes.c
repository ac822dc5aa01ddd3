/* Seidel's incremental method: if the best point so far breaks the next constraint, the new best
 * lies on that constraint's line, where the earlier ones leave an interval. */
#include "slide/planes.h"

#define FINE_FAR ((int64_t)MAX_EXTENT * FINE_ONE)

static int64_t fine_shortfall(half_plane plane, vec goal, int64_t slack, fine_point point) {
    const int64_t depth = drop_bits(plane_depth(plane, goal), UNIT_BITS - FINE_BITS) + slack;
    return max64(depth, -2 * FINE_FAR) -
           drop_bits(point.x * plane.normal.x + point.y * plane.normal.y, UNIT_BITS);
}

/* The answer is counted from the goal. Each plane is moved out by the fine length `slack`. */
static bool solve_planes(fine_point *best, vec goal, const half_plane *planes, int32_t count,
                         int64_t slack) {
    const fine_point origin = {0, 0};
    *best = origin;
    for (int32_t i = 0; i < count; i++) {
        if (fine_shortfall(planes[i], goal, slack, *best) <= 0) {
            continue;
        }
        const int64_t depth = fine_shortfall(planes[i], goal, slack, origin);
        if (abs64(depth) > FINE_FAR) {
            return false;
        }
        const fine_point foot = fine_ray(planes[i].normal, depth);
        const unit_vec line = quarter_right(planes[i].normal);
        int64_t low = -FINE_FAR;
        int64_t high = FINE_FAR;
        for (int32_t j = 0; j < i; j++) {
            const int64_t need = fine_shortfall(planes[j], goal, slack, foot);
            const int32_t gain = cosine_between(line, planes[j].normal);
            if (gain > 0) {
                low = max64(low, need * UNIT / gain);
            } else if (gain < 0) {
                high = min64(high, need * UNIT / gain);
            } else if (need > 1) {
                return false;
            }
        }
        if (low > high) {
            return false;
        }
        *best = fine_step(foot, line, max64(low, min64(0, high)));
    }
    return true;
}

static bool is_in_planes(vec point, const half_plane *planes, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (plane_depth(planes[i], point) > 0) {
            return false;
        }
    }
    return true;
}

/* The tip of a sharp wedge may have no whole point beside it. The second attempt moves each plane
 * out by more than rounding can move a point. */
bool grzi_closest_in_planes(vec *out, vec goal, const half_plane *planes, int32_t count) {
    for (int32_t attempt = 0; attempt < 2; attempt++) {
        fine_point ideal;
        if (!solve_planes(&ideal, goal, planes, count, attempt * 3 * FINE_ONE / 4)) {
            return false;
        }
        int64_t least = INT64_MAX;
        for (int32_t i = 0; i < 4; i++) {
            const vec whole = whole_around(ideal, i);
            const int64_t miss = fine_miss(ideal, whole);
            if (miss < least && is_in_planes(vec_add(goal, whole), planes, count)) {
                least = miss;
                *out = vec_add(goal, whole);
            }
        }
        if (least != INT64_MAX) {
            return true;
        }
    }
    return false;
}

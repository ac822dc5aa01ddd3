/* Sweeps at the edge of the library: from a caller's pixels, and back. */
#include "geometry/motion.h"

/* Every byte is written, and each only once: gcc would clear the whole with a slow string
 * instruction. */
static inline void write_impact(grz_impact *out, bool hit, int32_t index, const impact *at,
                                vec start) {
    fill_bytes(out, 0, offsetof(grz_impact, time));
    fill_bytes(out->reserved, 0, sizeof out->reserved);
    out->hit = hit;
    out->index = index;
    out->time = time_to_double(at->time);
    out->normal = unit_to_doubles(at->normal);
    out->point = vec_to_pixels(at->point);
    out->travel = vec_to_pixels(at->travel);
    out->stop = vec_to_pixels(vec_add(start, at->travel));
}

void grzi_miss_report(grz_impact *out, const grz_shape *mover, const vec *travel) {
    const vec none = {0, 0};
    const impact end = {TIME_END, {0, 0}, {0, 0}, travel ? *travel : none};
    const bool placed = (travel || grzi_shape_check_limits(mover) == GRZ_OK) && mover->count > 0;
    write_impact(out, false, -1, &end, placed ? mover->points[0] : none);
}

grz_status grzi_motion_read(motion *out, const grz_shape *mover, double dx, double dy,
                            const grz_sweep_options *options, grz_impact *result) {
    *out = (motion){.mover = mover, .ignore_leaving = options && options->ignore_leaving};
    if (!result) {
        return GRZ_ERROR_NULL;
    }
    const grz_status status =
        first_error(grzi_shape_check_limits(mover), read_move(&out->by, dx, dy));
    grzi_miss_report(result, mover, status == GRZ_OK ? &out->by : NULL);
    return status;
}

void grzi_impact_report(grz_impact *out, const motion *move, const impact *hit, int32_t index) {
    write_impact(out, true, index, hit, move->mover->points[0]);
}

grz_vec grz_bounce(double vx, double vy, grz_vec normal, double bounciness) {
    enum { BOUNCE_BITS = 16, FULL_BOUNCE = 1 << BOUNCE_BITS };
    const grz_vec unchanged = {vx, vy};
    int64_t x;
    int64_t y;
    vec velocity;
    if (read_position(&velocity, vx, vy) != GRZ_OK || is_nan(bounciness) ||
        !scale_direction(&x, &y, normal, UNIT_BITS)) {
        return unchanged;
    }
    const unit_vec away = grzi_normalize(x, y);
    const int64_t inward = -vec_dot(velocity, away);
    if (inward <= 0) {
        return unchanged;
    }
    const int64_t factor =
        FULL_BOUNCE + max64(0, scale_double(bounciness, BOUNCE_BITS, BOUNCE_BITS));
    const int64_t change = round_div(round_div(inward, UNIT >> 8) * factor, FULL_BOUNCE << 8);
    velocity = vec_add(velocity, unit_times(away, (grz_fixed)change));
    /* Rounding must not leave a slide pointing into the surface, or it would stick there. */
    while (vec_dot(velocity, away) < 0) {
        velocity = vec_add(velocity, unit_times(away, 1));
    }
    return vec_to_pixels(velocity);
}

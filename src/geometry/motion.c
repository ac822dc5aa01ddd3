/* Sweeps at the edge of the library: from a caller's pixels, and back. */
#include "geometry/motion.h"

/* In two halves, as clear_shape explains. The compiler drops the stores that are written over. */
static inline void clear_impact(grz_impact *out) {
    fill_bytes(out, 0, sizeof *out / 2);
    fill_bytes((uint8_t *)out + sizeof *out / 2, 0, sizeof *out / 2);
}

void grzi_miss_report(grz_impact *out, const grz_shape *mover, const vec *travel) {
    clear_impact(out);
    out->index = -1;
    out->time = 1;
    if (travel) {
        const vec start = mover->count > 0 ? mover->points[0] : (vec){0, 0};
        out->travel = vec_to_pixels(*travel);
        out->stop = vec_to_pixels(vec_add(start, *travel));
    } else {
        out->stop = grz_position(mover);
    }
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
    clear_impact(out);
    out->hit = true;
    out->index = index;
    out->time = time_to_double(hit->time);
    out->normal = unit_to_doubles(hit->normal);
    out->point = vec_to_pixels(hit->point);
    out->travel = vec_to_pixels(hit->travel);
    out->stop = vec_to_pixels(vec_add(move->mover->points[0], hit->travel));
}

grz_vec grz_bounce(double vx, double vy, grz_vec normal, double bounciness) {
    enum { BOUNCE_BITS = 16, FULL_BOUNCE = 1 << BOUNCE_BITS };
    const grz_vec unchanged = {vx, vy};
    const int64_t x = scale_double(normal.x, UNIT_BITS, 51);
    const int64_t y = scale_double(normal.y, UNIT_BITS, 51);
    vec velocity;
    if (read_position(&velocity, vx, vy) != GRZ_OK || is_nan(normal.x) || is_nan(normal.y) ||
        is_nan(bounciness) || (x == 0 && y == 0)) {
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

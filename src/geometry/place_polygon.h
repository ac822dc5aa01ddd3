/* The fast path of grz_place, for what a game does every tick to each polygon that rotates.
 *
 * It is a filter, as in Shewchuk's robust predicates. An estimate of the rotation rounds a corner
 * just as grzi_direction would, unless it puts the corner within its error of a tie. That case is
 * rare, and goes to the general routine. */
#ifndef GRAZE_SRC_GEOMETRY_PLACE_POLYGON_H
#define GRAZE_SRC_GEOMETRY_PLACE_POLYGON_H

#include "geometry/angle.h"
#include "geometry/polygon.h"

/* Each is less than ESTIMATE_ERROR from that of grzi_direction. */
typedef struct rotation_estimate {
    int64_t cosine, sine;
} rotation_estimate;

enum { ESTIMATE_ERROR = 8 };

/* The nearest of 64 spokes, rotated by what is left, which is small enough for a short series. */
static inline rotation_estimate estimate_rotation(uint16_t angle) {
    enum { SPOKES = 64, STEPS = 4 * QUARTER_TURN / SPOKES };
    static const int32_t sines[SPOKES] = {
        0,           105245103,   209476638,   311690799,   410903207,   506158392,   596538995,
        681174602,   759250125,   830013654,   892783698,   946955747,   992008094,   1027506862,
        1053110176,  1068571464,  1073741824,  1068571464,  1053110176,  1027506862,  992008094,
        946955747,   892783698,   830013654,   759250125,   681174602,   596538995,   506158392,
        410903207,   311690799,   209476638,   105245103,   0,           -105245103,  -209476638,
        -311690799,  -410903207,  -506158392,  -596538995,  -681174602,  -759250125,  -830013654,
        -892783698,  -946955747,  -992008094,  -1027506862, -1053110176, -1068571464, -1073741824,
        -1068571464, -1053110176, -1027506862, -992008094,  -946955747,  -892783698,  -830013654,
        -759250125,  -681174602,  -596538995,  -506158392,  -410903207,  -311690799,  -209476638,
        -105245103};
    const int64_t spoke = (angle + STEPS / 2) / STEPS;
    const int64_t x = (angle - spoke * STEPS) * HALF_PI >> QUARTER_BITS;
    const int64_t square = x * x >> UNIT_BITS;
    const int64_t sixth = square * (UNIT / 6) >> UNIT_BITS;
    const int64_t sine = x - (x * sixth >> UNIT_BITS);
    const int64_t cosine = UNIT - (square >> 1) + (square * sixth >> (UNIT_BITS + 2));
    const int64_t spoke_x = sines[(spoke + SPOKES / 4) % SPOKES];
    const int64_t spoke_y = sines[spoke % SPOKES];
    const rotation_estimate estimate = {(spoke_x * cosine - spoke_y * sine) >> UNIT_BITS,
                                        (spoke_x * sine + spoke_y * cosine) >> UNIT_BITS};
    DEBUG_ASSERT(abs64(estimate.cosine - grzi_direction(angle).x) < ESTIMATE_ERROR &&
                 abs64(estimate.sine - grzi_direction(angle).y) < ESTIMATE_ERROR);
    return estimate;
}

/* No less than any unchecked corner's distance from the pivot, on either axis. */
static inline uint32_t reach_from(const grz_shape *polygon, vec pivot) {
    const uint64_t from = both_axes(&pivot);
    /* The bits that differ from the one below. The highest bounds a magnitude of either sign. */
    uint64_t changes = 0;
    for (int32_t i = 0; i < polygon->count; i++) {
        const uint64_t arm = both_axes(&polygon->points[i]) - from;
        changes |= arm ^ arm << 1;
    }
    return (uint32_t)(changes | changes >> 32) | 3; /* one half may have borrowed from the other */
}

/* False if a corner is too near a tie. */
static inline bool pose_corners(vec *out, const grz_shape *polygon, vec pivot, uint32_t reach,
                                rotation_estimate by, vec at) {
    const int64_t error = (int64_t)(2 * ESTIMATE_ERROR) << bit_length(reach);
    const int64_t clear_of_ties = (UNIT - 1) & -(2 * error);
    const int64_t start = UNIT / 2 + error;
    const int64_t shift_x =
        (int64_t)at.x * UNIT + start - (pivot.x * by.cosine - pivot.y * by.sine);
    const int64_t shift_y =
        (int64_t)at.y * UNIT + start - (pivot.x * by.sine + pivot.y * by.cosine);
    const int32_t count = polygon->count;
    for (int32_t i = 0; i < count; i++) {
        const vec point = polygon->points[i];
        const int64_t x = point.x * by.cosine - point.y * by.sine + shift_x;
        const int64_t y = point.x * by.sine + point.y * by.cosine + shift_y;
        if (UNLIKELY(!(x & clear_of_ties)) || UNLIKELY(!(y & clear_of_ties))) {
            return false;
        }
        out[i] = (vec){(grz_fixed)(x >> UNIT_BITS), (grz_fixed)(y >> UNIT_BITS)};
    }
    return true;
}

/* For a pose with no scale. Where it can tell at the start that nothing will be refused, this
 * writes straight to `out`. Otherwise, or if rounding is in doubt or dents the polygon, it is
 * false. */
static inline bool place_polygon(grz_shape *out, const grz_shape *hitbox, const grz_pose *pose) {
    enum { MODEST = MAX_POSITION - MAX_EXTENT };
    const uint64_t largest = double_bits(GRZ_MAX_EXTENT);
    vec at;
    vec pivot;
    uint16_t angle;
    if (UNLIKELY(!round_degrees_quickly(&angle, pose->angle))) {
        return false;
    }
    const rotation_estimate rotation = estimate_rotation(angle);
    if (UNLIKELY(pose->flip_x || pose->flip_y || double_bits(pose->size.x) > largest ||
                 double_bits(pose->size.y) > largest || !has_polygon_fields(hitbox)) ||
        !round_within(&at.x, pose->x, -MODEST, MODEST) ||
        !round_within(&at.y, pose->y, -MODEST, MODEST) ||
        !round_within(&pivot.x, pose->pivot.x, -MODEST, MODEST) ||
        !round_within(&pivot.y, pose->pivot.y, -MODEST, MODEST)) {
        return false;
    }
    const uint32_t reach = reach_from(hitbox, pivot);
    if (UNLIKELY(reach >= MAX_EXTENT / 4)) {
        return false;
    }
    clear_shape(out);
    set_kind(out, GRZ_POLYGON, hitbox->count, 0);
    return pose_corners(out->points, hitbox, pivot, reach, rotation, at) && polygon_is_convex(out);
}

#endif

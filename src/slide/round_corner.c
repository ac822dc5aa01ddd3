#include "slide/round_corner.h"

#include "slide/deflect.h"

typedef enum corner_part {
    CORNER_MISSED,
    CORNER_UPRIGHT_SIDE,
    CORNER_LEVEL_SIDE,
    CORNER_DISC,
    CORNER_UNSURE
} corner_part;

/* How far a position is past the corner on each axis, toward the tile. */
static vec past_corner(const tile_corner *corner, vec at) {
    return (vec){(at.x - corner->at.x) * corner->side.x, (at.y - corner->at.y) * corner->side.y};
}

/* The part that a path from `from` to `to` hits, if it starts clear of the side across x. */
static corner_part cross_side(vec from, vec to, grz_fixed radius, corner_part side) {
    if (to.x <= -radius) {
        return CORNER_MISSED;
    }
    const vec by = vec_sub(to, from);
    const int64_t abreast = (int64_t)from.y * by.x + (int64_t)by.y * (-radius - from.x);
    /* The engine gives the side a sliver past its end. */
    return abreast >= 0 ? side : -abreast <= abs64(by.y) ? CORNER_UNSURE : CORNER_DISC;
}

static corner_part cast_at_corner(const tile_corner *corner, vec from, vec by, int32_t *time) {
    const vec start = past_corner(corner, from);
    const vec end = past_corner(corner, vec_add(from, by));
    const grz_fixed radius = corner->radius;
    if (max64(abs64(start.x), abs64(end.x)) > corner->room.x ||
        max64(abs64(start.y), abs64(end.y)) > corner->room.y) {
        return CORNER_UNSURE;
    }
    corner_part part = CORNER_DISC;
    if (start.x <= -radius) {
        part = cross_side(start, end, radius, CORNER_UPRIGHT_SIDE);
    }
    if (start.y <= -radius && part == CORNER_DISC) {
        part = cross_side((vec){start.y, start.x}, (vec){end.y, end.x}, radius, CORNER_LEVEL_SIDE);
    }
    return part != CORNER_DISC || grzi_cast_at_disc(vec_sub(corner->at, from), radius, by, time)
               ? part
               : CORNER_MISSED;
}

static bool slide_off_disc(const tile_corner *corner, vec move, int32_t time, vec *travel) {
    static const slide_rules from_above = {0};
    const unit_vec facet = disc_normal(corner->at, move, time);
    vec stops[4] = {{0, 0}};
    const bool goes = is_worth_going(move, time);
    const int32_t count = goes ? grzi_whole_travels(stops, move, time, facet) : 1;
    for (int32_t i = 0; i < count; i++) {
        const corner_part part = cast_at_corner(corner, (vec){0, 0}, stops[i], &time);
        if (part == CORNER_UNSURE) {
            break;
        }
        if (part == CORNER_MISSED) {
            const vec leg = grzi_deflect_along(&from_above, facet, vec_sub(move, stops[i]));
            *travel = vec_add(stops[i], leg);
            return cast_at_corner(corner, stops[i], leg, &time) == CORNER_MISSED &&
                   vec_dot(*travel, move) > 0;
        }
    }
    return false;
}

bool grzi_slide_round_corner(const tile_corner *corner, vec move, vec *travel, bool *hit) {
    const vec start = past_corner(corner, (vec){0, 0});
    const vec gap = {min32(start.x, 0), min32(start.y, 0)};
    if (vec_dot(gap, gap) < (int64_t)corner->radius * corner->radius) {
        return false;
    }
    int32_t time;
    const corner_part part = cast_at_corner(corner, (vec){0, 0}, move, &time);
    *hit = part != CORNER_MISSED;
    *travel = move;
    if (part == CORNER_UPRIGHT_SIDE) {
        travel->x = corner->at.x - corner->side.x * corner->radius;
    } else if (part == CORNER_LEVEL_SIDE) {
        travel->y = corner->at.y - corner->side.y * corner->radius;
    }
    return part == CORNER_DISC ? slide_off_disc(corner, move, time, travel) : part != CORNER_UNSURE;
}

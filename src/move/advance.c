#include "move/advance.h"

#include "move/touch.h"

void grzi_shift_body(box_mover *mover, vec by) {
    grzi_record_triggers(mover, by);
    mover->body = aabb_shift(mover->body, by);
}

/* The whole numbers on either side of length * time: the same one twice if it is whole. */
typedef struct rounded_both_ways {
    grz_fixed before, after;
} rounded_both_ways;

static rounded_both_ways round_both_ways(grz_fixed length, move_time time) {
    const grz_fixed before = grzi_length_at(length, time);
    const bool whole = compare_products(before, time.denominator, length, time.numerator) == 0;
    return (rounded_both_ways){before, whole ? before : before + sign64(length)};
}

/* Finds a free place among the four, or fewer, that lie around a point of a clear line. */
static bool round_to_free(box_mover *mover, vec by, move_time time, bool y_ahead, vec *travel) {
    const rounded_both_ways x = round_both_ways(by.x, time);
    const rounded_both_ways y = round_both_ways(by.y, time);
    const grz_fixed xs[] = {x.before, x.after};
    const grz_fixed ys[] = {y_ahead ? y.after : y.before, y_ahead ? y.before : y.after};
    const bool on_the_line = x.before == x.after && y.before == y.after;
    for (int32_t i = 0; i < 4; i++) {
        *travel = (vec){xs[i / 2], ys[i % 2]};
        if (on_the_line || grzi_mover_fits_after(mover, *travel)) {
            return true;
        }
    }
    return false;
}

/* The move to a contact, in whole units. Boxes lie on whole units, so among them any rounding is
 * free; next to a slope it takes the first that is. */
static vec round_to_contact(box_mover *mover, vec by, move_time time, bool y_ahead) {
    vec travel;
    if (round_to_free(mover, by, time, y_ahead, &travel)) {
        return travel;
    }
    /* In a steep valley all four can be inside one slope or the other. */
    const vec before = {grzi_length_at(by.x, time), grzi_length_at(by.y, time)};
    for (int32_t direction = -1; direction <= 1; direction += 2) {
        travel = before;
        travel.y += direction *
                    grzi_mover_depth(mover, aabb_shift(mover->body, before), (vec){0, direction});
        if (!mover_is_blocked(mover, mover->body, travel)) {
            return travel;
        }
    }
    /* The point of a wedge has room for the body, but at no whole y. Back off along the line, in
     * steps that grow so that a very sharp wedge costs little. */
    for (int64_t back = 1; back < abs64(before.x); back += 1 + back / 16) {
        const move_time earlier = {abs64(before.x) - back, abs64(by.x)};
        if (round_to_free(mover, by, earlier, y_ahead, &travel)) {
            return travel;
        }
    }
    return (vec){0, 0};
}

mover_stop grzi_advance(box_mover *mover, vec by, bool y_ahead) {
    const mover_stop stop = grzi_mover_cast(mover, mover->body, by);
    const bool clear = stop.contact.face == FACE_NONE;
    grzi_shift_body(mover, clear ? by : round_to_contact(mover, by, stop.contact.time, y_ahead));
    return stop;
}

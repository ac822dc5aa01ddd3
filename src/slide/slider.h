/* A body on its way through one call. */
#ifndef GRAZE_SRC_SLIDE_SLIDER_H
#define GRAZE_SRC_SLIDE_SLIDER_H

#include "slide/log.h"

typedef struct slider {
    vec at; /* counted from where the call found it */
    vec carried, velocity;
    uint32_t outcome; /* the bits of grz_move_and_slide_batch */
    bool wedged;
    surface_hit floor; /* with GRZ_ON_FLOOR */
    surface_hit wall;  /* with GRZ_ON_WALL */
    slide_log log;
    slide_scene scene;
} slider;

/* Whether it is on a floor is decided where it ends. */
static inline void slider_touch(slider *body, const surface_hit *hit, surface_kind kind) {
    if (kind == SURFACE_WALL) {
        body->outcome |= GRZ_ON_WALL;
        body->wall = *hit;
    } else if (kind == SURFACE_CEILING) {
        body->outcome |= GRZ_ON_CEILING;
    }
    grzi_log_touch(&body->log, &body->scene, hit);
}

static inline void slider_arrive(slider *body, vec at) {
    body->at = at;
    grzi_log_position(&body->log, &body->scene, at);
}

/* The fine part of a move along a direction. What rounding alone can give it counts as none, so
 * that gravity along a slanted `up` leads straight down. */
static inline int64_t part_along(vec move, unit_vec direction) {
    const int64_t part = fine_along(move, direction);
    return abs64(part) < 3 * FINE_ONE / 4 ? 0 : part;
}

static inline int64_t part_across(const slide_rules *rules, vec move) {
    return part_along(move, quarter_right(rules->up));
}

/* What is left of a walker's move across `up`. It never walks back to where a wall slid it from. */
static inline int64_t across_left(const slide_rules *rules, vec move, vec rest) {
    const int64_t across = part_across(rules, rest);
    return sign64(across) == sign64(part_across(rules, move)) ? across : 0;
}

#endif

#include "lasers.h"

enum { FADE_TICKS = 8, CURVE_SPEED = 4, CURVE_PERIOD = 72 };

void laser_fire(world *w, grz_fixed_vec from, laser model) {
    if (w->laser_count == MAX_LASERS) {
        return;
    }
    for (int32_t i = 0; i < LASER_POINTS; i++) {
        model.points[i] = from;
    }
    w->lasers[w->laser_count++] = model;
}

static void laser_remove(world *w, int32_t index) {
    w->lasers[index] = w->lasers[--w->laser_count];
}

void lasers_put_out(world *w, const grz_shape *area) {
    for (int32_t i = w->laser_count - 1; i >= 0; i--) {
        const grz_fixed_vec first = w->lasers[i].points[0];
        grz_shape source = {0};
        grz_point(&source, grz_to_pixels(first.x), grz_to_pixels(first.y));
        if (grz_overlap(&source, area)) {
            laser_remove(w, i);
        }
    }
}

/* The head weaves about its course, and each point follows the one before it. */
static void snake(laser *l) {
    for (int32_t i = LASER_POINTS - 1; i > 0; i--) {
        l->points[i] = l->points[i - 1];
    }
    const grz_fixed weave =
        polar(FIXED(l->turn < 0 ? -42 : 42), FIXED(360) * l->age / CURVE_PERIOD).x;
    l->angle += l->age < CURVE_PERIOD ? l->turn : 0;
    l->points[0] = plus(l->points[0], polar(FIXED(CURVE_SPEED), l->angle + weave));
}

void lasers_update(world *w) {
    for (int32_t i = w->laser_count - 1; i >= 0; i--) {
        laser *l = &w->lasers[i];
        if (l->kind == CURVED) {
            snake(l);
        } else if (l->age >= LASER_WARNING) {
            l->angle += l->turn;
        }
        l->age++;
        if (l->kind == CURVED ? !on_screen(l->points[LASER_POINTS - 1], 64) : l->age >= l->life) {
            laser_remove(w, i);
        }
    }
}

double laser_strength(const laser *l) {
    const int32_t left = clamp(l->life - l->age, 0, FADE_TICKS);
    return clamp(l->age - LASER_WARNING, 0, left) / (double)FADE_TICKS;
}

static grz_laser_point point_of(grz_fixed_vec at, double radius) {
    return (grz_laser_point){grz_to_pixels(at.x), grz_to_pixels(at.y), radius};
}

grz_laser laser_chain(const laser *l, grz_laser_point points[LASER_POINTS]) {
    if (l->kind == STRAIGHT) {
        const double radius = LASER_RADIUS * laser_strength(l);
        points[0] = point_of(l->points[0], radius);
        points[1] = point_of(plus(l->points[0], polar(FIXED(LASER_LENGTH), l->angle)), radius);
        return (grz_laser){.points = points, .count = radius > 0 ? 2 : 0};
    }
    /* It swells quickly behind the head, and tapers to the tail. */
    for (int32_t i = 0; i < LASER_POINTS; i++) {
        points[i] = point_of(l->points[i], (i < 4 ? 16 + 4 * i : LASER_POINTS + 4 - i) / 8.0);
    }
    return (grz_laser){.points = points, .count = LASER_POINTS};
}

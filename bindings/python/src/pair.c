/* Shapes against shapes, at rest and swept. */
#include "binding.h"

#include <math.h>

PyObject *py_overlap(overlap_args *a) {
    return PyBool_FromLong(grz_overlap(&a->a, &a->b));
}

PyObject *py_within(within_args *a) {
    /* grz_within only says no to a bad distance. A circle has the same limits, and says why. */
    if (!succeeded(grz_circle(&(grz_shape){0}, 0, 0, a->distance))) {
        return NULL;
    }
    return PyBool_FromLong(grz_within(&a->a, &a->b, a->distance));
}

PyObject *py_measure(measure_args *a) {
    grz_contact contact;
    if (!succeeded(grz_measure(&a->a, &a->b, &contact))) {
        return NULL;
    }
    return record_result(&contact_record, &contact, NULL);
}

/* A sweep or, with no mover, a ray from `start`. */
typedef struct cast {
    const grz_shape *mover;
    grz_vec start, by;
    const grz_sweep_options *options;
} cast;

static int32_t run(const cast *c, const array *obstacles, grz_impact *impacts, int32_t capacity) {
    if (c->mover) {
        return grz_sweep_all(c->mover, c->by.x, c->by.y, obstacles->items, obstacles->count,
                             c->options, impacts, capacity);
    }
    return grz_ray_all(c->start.x, c->start.y, c->by.x, c->by.y, obstacles->items, obstacles->count,
                       impacts, capacity);
}

static PyObject *cast_among(const cast *c, PyObject *shapes, bool all) {
    array obstacles;
    listing found;
    grz_impact impact;
    PyObject *result = NULL;
    const bool good =
        read_one_or_many(shapes, "an obstacle", shape_item, sizeof(grz_shape), &obstacles);
    if (good && all) {
        for (start_list(&found, sizeof impact, 0); list_is_short(&found);) {
            found.count = run(c, &obstacles, found.items, found.capacity);
        }
        result = finish_list(&found, impact_item, NULL);
    } else if (good) {
        result = first_impact(run(c, &obstacles, &impact, 1), &impact);
    }
    Py_XDECREF(obstacles.held);
    return result;
}

PyObject *py_sweep(sweep_args *a) {
    return cast_among(&(cast){&a->mover, {0, 0}, {a->dx, a->dy}, &a->options}, a->obstacles, false);
}

PyObject *py_sweep_all(sweep_all_args *a) {
    return cast_among(&(cast){&a->mover, {0, 0}, {a->dx, a->dy}, &a->options}, a->obstacles, true);
}

PyObject *py_ray(ray_args *a) {
    return cast_among(&(cast){NULL, {a->x, a->y}, {a->dx, a->dy}, NULL}, a->obstacles, false);
}

PyObject *py_ray_all(ray_all_args *a) {
    return cast_among(&(cast){NULL, {a->x, a->y}, {a->dx, a->dy}, NULL}, a->obstacles, true);
}

PyObject *py_swing_all(swing_all_args *a) {
    array obstacles;
    listing found;
    PyObject *result = NULL;
    if (read_one_or_many(a->obstacles, "an obstacle", shape_item, sizeof(grz_shape), &obstacles)) {
        for (start_list(&found, sizeof(grz_impact), 0); list_is_short(&found);) {
            found.count = grz_swing_all(&a->mover, &a->options, obstacles.items, obstacles.count,
                                        found.items, found.capacity);
        }
        result = finish_list(&found, impact_item, NULL);
    }
    Py_XDECREF(obstacles.held);
    return result;
}

static bool hitbox_item(PyObject *value, const char *name, void *out) {
    return read_shape(value, name, &((grz_hitbox *)out)->shape);
}

static PyObject *hitbox_pair_item(const void *item, world_object *Py_UNUSED(world)) {
    const grz_hitbox_pair *const pair = item;
    return Py_BuildValue("iiN", pair->a, pair->b, vec_result(pair->point));
}

PyObject *py_frame_pairs(frame_pairs_args *a) {
    array firsts;
    array seconds = {.held = NULL};
    listing found;
    PyObject *result = NULL;
    if (read_array(a->a, "a hitbox's shape", hitbox_item, sizeof(grz_hitbox), &firsts) &&
        read_array(a->b, "a hitbox's shape", hitbox_item, sizeof(grz_hitbox), &seconds)) {
        const grz_frame first = {.hitboxes = firsts.items, .hitbox_count = firsts.count};
        const grz_frame second = {.hitboxes = seconds.items, .hitbox_count = seconds.count};
        const grz_pose pose = {.x = 0};
        for (start_list(&found, sizeof(grz_hitbox_pair), 0); list_is_short(&found);) {
            found.count = grz_frame_pairs(&first, &pose, NULL, &second, &pose, NULL, found.items,
                                          found.capacity);
        }
        result = finish_list(&found, hitbox_pair_item, NULL);
    }
    Py_XDECREF(firsts.held);
    Py_XDECREF(seconds.held);
    return result;
}

/* The three calls below have no status in C, and would hide a NaN. */
static bool is_number(double value) {
    return succeeded(isnan(value) ? GRZ_ERROR_NAN : GRZ_OK);
}

PyObject *py_bounce(bounce_args *a) {
    if (!is_number(a->vx + a->vy + a->normal.x + a->normal.y)) {
        return NULL;
    }
    if (!(a->bounciness >= 0 && a->bounciness <= 1)) {
        return none_if(refuse("bounciness must be from 0 to 1"));
    }
    return vec_result(grz_bounce(a->vx, a->vy, a->normal, a->bounciness));
}

PyObject *py_direction(direction_args *a) {
    return is_number(a->degrees) ? vec_result(grz_direction(a->degrees)) : NULL;
}

PyObject *py_angle(angle_args *a) {
    return is_number(a->dx + a->dy) ? PyFloat_FromDouble(grz_angle(a->dx, a->dy)) : NULL;
}

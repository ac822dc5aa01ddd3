/* The query about a shape and a laser. */
#include "lists.h"

static bool read_laser(query *q, grz_laser *out) {
    const json_t *list = json_object_get(q->object, "laser");
    const size_t count = json_array_size(list);
    if (count == 0 || count > INT32_MAX) {
        return query_fail(q, "\"laser\" needs an array of points, [[x, y, r], ...]");
    }
    grz_laser_point *points = query_allocate(q, count, sizeof *points);
    for (size_t i = 0; points && i < count; i++) {
        double point[3];
        if (!query_numbers(q, json_array_get(list, i), "laser", "[[x, y, r], ...]", point, 3)) {
            return false;
        }
        points[i] = (grz_laser_point){point[0], point[1], point[2]};
    }
    *out = (grz_laser){.points = points, .count = (int32_t)count};
    return points && query_flag(q, "taper", &out->taper);
}

/* The shape is shown where it starts, and after its travel. */
static const grz_canvas *draw_laser(query *q, const grz_laser *laser, grz_shape shape,
                                    grz_vec travel, const char *caption) {
    grz_shape moved = shape;
    grz_shift(&moved, travel.x, travel.y);
    grz_rect view = rect_union(grz_bounds(&shape), grz_bounds(&moved));
    for (int32_t i = 0; i < laser->count; i++) {
        const grz_laser_point p = laser->points[i];
        view = rect_union(view,
                          (grz_rect){p.x - p.radius, p.y - p.radius, 2 * p.radius, 2 * p.radius});
    }
    const grz_canvas *panel = query_panel(q, view, caption);
    grz_draw_laser(panel, laser, QUERY_SECOND);
    grz_draw_shape(panel, &moved, QUERY_GHOST);
    grz_draw_shape(panel, &shape, QUERY_FIRST);
    return panel;
}

static bool answer_at_rest(query *q, const grz_laser *laser, const grz_shape *shape) {
    double graze = 0;
    grz_laser_touch touch;
    grz_laser_contact nearest;
    if (!query_number(q, "graze", &graze) ||
        !query_check(q, "laser", grz_laser_test(laser, shape, graze, &touch)) ||
        !query_check(q, "laser", grz_laser_measure(laser, shape, &nearest))) {
        return false;
    }
    const grz_canvas *panel = draw_laser(q, laser, *shape, (grz_vec){0, 0},
                                         touch.hit      ? "hit"
                                         : touch.grazed ? "graze"
                                                        : "miss");
    query_put_flag(q, "hit", touch.hit);
    query_put_flag(q, "grazed", touch.grazed);
    query_put_number(q, "index", touch.index);
    query_put_number(q, "nearest", nearest.index);
    if (nearest.index >= 0) {
        query_put_number(q, "distance", nearest.distance);
        query_put_vec(q, "normal", nearest.normal);
        query_put_vec(q, "point", nearest.point);
        grz_draw_contact(panel, nearest.point, nearest.normal, QUERY_CONTACT);
    }
    return true;
}

static bool answer_in_motion(query *q, const grz_laser *laser, const grz_shape *shape) {
    grz_vec by;
    grz_sweep_options options = {0};
    grz_impact impact;
    if (!query_vec(q, "by", &by) || !query_flag(q, "ignore_leaving", &options.ignore_leaving) ||
        !query_check(q, "laser", grz_laser_sweep(laser, shape, by.x, by.y, &options, &impact))) {
        return false;
    }
    query_put_impact(q, draw_laser(q, laser, *shape, impact.travel, impact.hit ? "hit" : "miss"),
                     &impact);
    return true;
}

static bool answer_laser(query *q) {
    const bool moves = json_object_get(q->object, "by");
    if (json_object_get(q->object, moves ? "graze" : "ignore_leaving")) {
        return query_fail(
            q, "\"laser\" takes \"graze\" without \"by\", and \"ignore_leaving\" with it");
    }
    grz_laser laser = {0};
    grz_shape shape;
    return read_laser(q, &laser) &&
           query_shape(q, json_object_get(q->object, "shape"), 0, &shape) &&
           (moves ? answer_in_motion : answer_at_rest)(q, &laser, &shape);
}

const query_kind laser_query = {{"laser", "shape", "taper", "graze", "by", "ignore_leaving"},
                                answer_laser};

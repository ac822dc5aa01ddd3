/* The queries about two shapes, and the sweep against several. */
#include <math.h>

#include "query.h"

/* The first shape is the one that moves. */
static const grz_canvas *draw_shapes(query *q, const grz_shape *shapes, int32_t count, grz_vec by,
                                     bool hit) {
    const grz_rect start = grz_bounds(&shapes[0]);
    grz_rect view = {start.x + by.x, start.y + by.y, start.width, start.height};
    for (int32_t i = 0; i < count; i++) {
        view = rect_union(view, grz_bounds(&shapes[i]));
    }
    const grz_canvas *panel = query_panel(q, view, hit ? "hit" : "miss");
    for (int32_t i = count - 1; i >= 0; i--) {
        grz_draw_shape(panel, &shapes[i], i > 0 ? QUERY_SECOND : QUERY_FIRST);
    }
    return panel;
}

static bool answer_overlap(query *q) {
    const json_t *within = json_object_get(q->object, "within");
    const double distance = json_number_value(within);
    grz_shape shapes[2];
    if (!query_shapes(q, "overlap", shapes)) {
        return false;
    }
    if (within && (!json_is_number(within) || distance < 0 || distance > GRZ_MAX_RADIUS)) {
        return query_fail(q, "\"within\" needs a distance from 0 to %d", GRZ_MAX_RADIUS);
    }
    const bool hit = grz_overlap(&shapes[0], &shapes[1]);
    query_put_flag(q, "hit", hit);
    if (within) {
        query_put_flag(q, "within", grz_within(&shapes[0], &shapes[1], distance));
    }
    draw_shapes(q, shapes, 2, (grz_vec){0, 0}, hit);
    return true;
}

static void draw_ghost(const grz_canvas *panel, grz_shape shape, grz_vec by) {
    const grz_vec from = grz_position(&shape);
    if (grz_shift(&shape, by.x, by.y) == GRZ_OK) {
        grz_draw_shape(panel, &shape, QUERY_GHOST);
    }
    grz_draw_line(panel, from.x, from.y, from.x + by.x, from.y + by.y, QUERY_GHOST);
}

/* Reads the mover and its obstacles. NULL after query_fail. */
static const grz_shape *read_sweep_shapes(query *q, int32_t *count) {
    const json_t *list = json_object_get(q->object, "sweep");
    const size_t size = json_array_size(list);
    if (size < 2 || size > INT32_MAX) {
        query_fail(q, "\"sweep\" needs two shapes or more, [mover, obstacle, ...]");
        return NULL;
    }
    grz_shape *shapes = query_allocate(q, size, sizeof *shapes);
    for (size_t i = 0; shapes && i < size; i++) {
        if (!query_shape(q, json_array_get(list, i), 0, &shapes[i])) {
            return NULL;
        }
    }
    *count = (int32_t)size;
    return shapes;
}

static bool answer_sweep(query *q) {
    int32_t count = 0;
    const grz_shape *shapes = read_sweep_shapes(q, &count);
    double by[2];
    grz_sweep_options options = {0};
    if (!shapes || !query_numbers(q, json_object_get(q->object, "by"), "by", "[dx, dy]", by, 2) ||
        !query_flag(q, "ignore_leaving", &options.ignore_leaving) ||
        !query_flag(q, "one_surface", &options.one_surface)) {
        return false;
    }
    grz_impact impact;
    const int32_t total =
        grz_sweep_all(shapes, by[0], by[1], shapes + 1, count - 1, &options, &impact, 1);
    if (total < 0) {
        return query_check(q, "sweep", (grz_status)total);
    }
    const grz_canvas *panel = draw_shapes(q, shapes, count, (grz_vec){by[0], by[1]}, impact.hit);
    draw_ghost(panel, shapes[0], impact.travel);
    query_put_flag(q, "hit", impact.hit);
    if (impact.hit) {
        query_put_number(q, "t", floor(impact.time * 1e8) / 1e8); /* still never late */
        query_put_vec(q, "normal", impact.normal);
        query_put_vec(q, "point", impact.point);
        query_put_vec(q, "stop", impact.stop);
        if (count > 2) {
            query_put_number(q, "index", impact.index);
        }
        grz_draw_contact(panel, impact.point, impact.normal, QUERY_CONTACT);
    }
    return true;
}

static bool answer_measure(query *q) {
    grz_shape shapes[2];
    grz_contact contact;
    if (!query_shapes(q, "measure", shapes) ||
        !query_check(q, "measure", grz_measure(&shapes[0], &shapes[1], &contact))) {
        return false;
    }
    query_put_flag(q, "hit", contact.hit);
    query_put_number(q, "distance", contact.distance);
    query_put_vec(q, "normal", contact.normal);
    query_put_vec(q, "push", contact.push);
    query_put_vec(q, "on_a", contact.on_a);
    query_put_vec(q, "on_b", contact.on_b);
    const grz_canvas *panel = draw_shapes(q, shapes, 2, contact.push, contact.hit);
    draw_ghost(panel, shapes[0], contact.push);
    grz_draw_contact(panel, contact.on_b, contact.normal, QUERY_CONTACT);
    return true;
}

const query_kind overlap_query = {{"overlap", "within"}, answer_overlap};
const query_kind sweep_query = {{"sweep", "by", "ignore_leaving", "one_surface"}, answer_sweep};
const query_kind measure_query = {{"measure"}, answer_measure};

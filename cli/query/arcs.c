/* The queries about a sector, and about a shape that swings. */
#include "lists.h"

static bool answer_sector(query *q) {
    double numbers[5];
    shape_list list;
    if (!query_numbers(q, json_object_get(q->object, "sector"), "sector",
                       "[x, y, r, angle, spread]", numbers, 5) ||
        !query_shape_list(q, "shapes", 1, &list)) {
        return false;
    }
    const grz_sector s = {.x = numbers[0],
                          .y = numbers[1],
                          .radius = numbers[2],
                          .angle = numbers[3],
                          .spread = numbers[4]};
    int32_t *indices = query_allocate(q, (size_t)list.count, sizeof *indices);
    const int32_t total = indices
                              ? grz_sector_hits(&s, list.shapes, list.count, indices, list.count)
                              : GRZ_ERROR_MEMORY;
    if (!query_count(q, "sector", total)) {
        return false;
    }
    const grz_rect circle = {s.x - s.radius, s.y - s.radius, 2 * s.radius, 2 * s.radius};
    const grz_canvas *panel =
        query_panel(q, view_with_shapes(circle, list), total ? "hit" : "miss");
    draw_shape_list(panel, list, QUERY_SECOND);
    grz_draw_sector(panel, &s, QUERY_FIRST);
    json_t *hits = json_array();
    for (int32_t i = 0; i < total; i++) {
        json_array_append_new(hits, json_integer(indices[i]));
        grz_draw_shape(panel, &list.shapes[indices[i]], QUERY_CONTACT);
    }
    query_put_flag(q, "hit", total > 0);
    return query_put_json(q, "hits", hits);
}

/* The first shape is the mover, which leaves a trail up to the time at which it stops. */
static const grz_canvas *draw_swing(query *q, shape_list list, const grz_swing *swing,
                                    const grz_impact *impact) {
    enum { TRAIL = 6 };
    grz_shape steps[TRAIL] = {{.kind = GRZ_NOTHING}};
    for (int32_t i = 0; i < TRAIL; i++) {
        const double time = impact->time * (i + 1) / TRAIL;
        grz_place(&steps[i], &list.shapes[0],
                  &(grz_pose){.x = swing->pivot.x + swing->dx * time,
                              .y = swing->pivot.y + swing->dy * time,
                              .pivot = swing->pivot,
                              .angle = swing->angle * time});
    }
    const shape_list trail = {steps, TRAIL};
    const grz_rect pivot = {swing->pivot.x, swing->pivot.y, 0, 0};
    const grz_canvas *panel = query_panel(q, view_with_shapes(view_with_shapes(pivot, list), trail),
                                          impact->hit ? "hit" : "miss");
    draw_shape_list(panel, trail, QUERY_GHOST);
    draw_shape_list(panel, list, QUERY_SECOND);
    grz_draw_shape(panel, &list.shapes[0], QUERY_FIRST);
    grz_draw_contact(panel, swing->pivot, (grz_vec){0, 0}, QUERY_FIRST);
    return panel;
}

static bool answer_swing(query *q) {
    const json_t *angle = json_object_get(q->object, "angle");
    grz_swing swing = {.angle = json_number_value(angle)};
    shape_list list;
    grz_vec by;
    if (!json_is_number(angle)) {
        return query_fail(q, "\"swing\" needs an \"angle\", in degrees");
    }
    if (!query_shape_list(q, "swing", 2, &list) || !query_vec(q, "pivot", &swing.pivot) ||
        !query_vec(q, "by", &by)) {
        return false;
    }
    swing.dx = by.x;
    swing.dy = by.y;
    grz_impact impact;
    if (!query_count(
            q, "swing",
            grz_swing_all(list.shapes, &swing, list.shapes + 1, list.count - 1, &impact, 1))) {
        return false;
    }
    query_put_impact(q, draw_swing(q, list, &swing, &impact), &impact);
    return true;
}

const query_kind sector_query = {{"sector", "shapes"}, answer_sector};
const query_kind swing_query = {{"swing", "angle", "pivot", "by"}, answer_swing};

/* The queries about what sprites have: a hitbox in a pose, two frames, and a mask that is painted.
 */
#include <shape_json.h>

#include "lists.h"

/* `object` may be NULL. */
static bool read_pose(query *q, json_t *object, grz_pose *out) {
    json_error_t problem;
    int flip_x = false;
    int flip_y = false;
    *out = (grz_pose){0};
    if (object &&
        json_unpack_ex(object, &problem, 0, "{s?[FF!], s?[FF!], s?[FF!], s?[FF!], s?F, s?b, s?b !}",
                       "at", &out->x, &out->y, "pivot", &out->pivot.x, &out->pivot.y, "size",
                       &out->size.x, &out->size.y, "scale", &out->scale.x, &out->scale.y, "angle",
                       &out->angle, "flip_x", &flip_x, "flip_y", &flip_y) != 0) {
        return query_fail(q,
                          "a pose takes \"at\", \"pivot\", \"size\" and \"scale\" as [x, y], "
                          "\"angle\", \"flip_x\" and \"flip_y\": %s",
                          problem.text);
    }
    out->flip_x = flip_x;
    out->flip_y = flip_y;
    return true;
}

static bool answer_place(query *q) {
    grz_shape hitbox;
    grz_shape placed;
    grz_pose pose;
    if (!query_shape(q, json_object_get(q->object, "place"), 0, &hitbox) ||
        !read_pose(q, json_object_get(q->object, "pose"), &pose) ||
        !query_check(q, "place", grz_place(&placed, &hitbox, &pose))) {
        return false;
    }
    const grz_canvas *panel =
        query_panel(q, rect_union(grz_bounds(&hitbox), grz_bounds(&placed)), "placed");
    grz_draw_shape(panel, &hitbox, QUERY_GHOST);
    grz_draw_shape(panel, &placed, QUERY_FIRST);
    return query_put_json(q, "shape", grzi_shape_to_json(&placed));
}

typedef struct posed_frame {
    grz_frame frame;
    grz_pose pose;
    const char *only; /* the name of the hitboxes that are asked about */
    shape_list placed;
} posed_frame;

/* The pivot and the size are taken as the frame's own, and so as grz_frame_pose takes them. */
static bool read_frame_pose(query *q, json_t *object, posed_frame *out) {
    grz_pose given;
    grz_shape extent;
    if (!read_pose(q, object, &given) ||
        !query_check(q, "size", grz_box(&extent, 0, 0, given.size.x, given.size.y))) {
        return false;
    }
    out->frame.pivot = given.pivot;
    out->frame.mask = (grz_mask){.width = (int32_t)given.size.x, .height = (int32_t)given.size.y};
    const grz_status status = grz_frame_pose(&out->pose, &out->frame, given.x, given.y);
    out->pose.flip_x = given.flip_x;
    out->pose.flip_y = given.flip_y;
    out->pose.scale = given.scale;
    out->pose.angle = given.angle;
    return query_check(q, "pose", status);
}

static bool read_frame(query *q, json_t *object, posed_frame *out) {
    json_t *list = NULL;
    json_t *pose = NULL;
    if (json_unpack(object, "{s:o, s?o, s?s !}", "hitboxes", &list, "pose", &pose, "only",
                    &out->only) != 0 ||
        json_array_size(list) == 0 || json_array_size(list) > INT32_MAX) {
        return query_fail(q, "a frame is {\"hitboxes\": [{\"name\": ..., \"box\": ...}, ...]}, and "
                             "takes \"pose\" and \"only\"");
    }
    const size_t count = json_array_size(list);
    grz_hitbox *hitboxes = query_allocate(q, count, sizeof *hitboxes);
    out->frame = (grz_frame){.hitboxes = hitboxes, .hitbox_count = (int32_t)count};
    out->placed = (shape_list){query_allocate(q, count, sizeof(grz_shape)), (int32_t)count};
    bool good = hitboxes && out->placed.shapes && read_frame_pose(q, pose, out);
    for (size_t i = 0; good && i < count; i++) {
        const json_t *entry = json_array_get(list, i);
        hitboxes[i].name = json_string_value(json_object_get(entry, "name"));
        good = (hitboxes[i].name || query_fail(q, "a hitbox needs a \"name\"")) &&
               query_shape(q, entry, 1, &hitboxes[i].shape);
        grz_place(&out->placed.shapes[i], &hitboxes[i].shape, &out->pose); /* for the picture */
    }
    return good;
}

static int32_t find_pairs(const posed_frame *a, const posed_frame *b, grz_hitbox_pair *pairs,
                          int32_t capacity) {
    return grz_frame_pairs(&a->frame, &a->pose, a->only, &b->frame, &b->pose, b->only, pairs,
                           capacity);
}

static bool answer_frames(query *q) {
    const json_t *frames = json_object_get(q->object, "frames");
    posed_frame a = {.only = NULL};
    posed_frame b = {.only = NULL};
    if (json_array_size(frames) != 2) {
        return query_fail(q, "\"frames\" needs two frames, [A, B]");
    }
    if (!read_frame(q, json_array_get(frames, 0), &a) ||
        !read_frame(q, json_array_get(frames, 1), &b)) {
        return false;
    }
    const int32_t total = find_pairs(&a, &b, NULL, 0);
    grz_hitbox_pair *pairs =
        query_count(q, "frames", total) ? query_allocate(q, (size_t)total, sizeof *pairs) : NULL;
    grz_vec *points = pairs ? query_allocate(q, (size_t)total, sizeof *points) : NULL;
    if (!points) {
        return false;
    }
    find_pairs(&a, &b, pairs, total);
    const grz_rect view =
        view_with_shapes(view_with_shapes(grz_bounds(a.placed.shapes), a.placed), b.placed);
    const grz_canvas *panel = query_panel(q, view, total ? "hit" : "miss");
    draw_shape_list(panel, b.placed, QUERY_SECOND);
    draw_shape_list(panel, a.placed, QUERY_FIRST);
    json_t *indices = json_array();
    for (int32_t i = 0; i < total; i++) {
        json_array_append_new(indices, json_pack("[ii]", pairs[i].a, pairs[i].b));
        points[i] = pairs[i].point;
        grz_draw_contact(panel, points[i], (grz_vec){0, 0}, QUERY_CONTACT);
    }
    query_put_flag(q, "hit", total > 0);
    const bool written = query_put_json(q, "pairs", indices);
    query_put_vecs(q, "points", points, total);
    return written;
}

static bool answer_paint(query *q) {
    grz_shape shapes[2];
    bool erase;
    if (!query_shapes(q, "paint", shapes) || !query_flag(q, "erase", &erase)) {
        return false;
    }
    if (shapes[0].kind != GRZ_MASK) {
        return query_fail(q, "\"paint\" needs a mask and a brush, [MASK, B]");
    }
    grz_mask mask = *shapes[0].mask; /* the same pixels */
    grz_shape brush = shapes[1];
    grz_rect bounds;
    const grz_vec at = grz_position(&shapes[0]);
    if (!query_check(q, "paint", grz_shift(&brush, -at.x, -at.y)) ||
        !query_check(q, "paint", grz_mask_paint(&mask, &brush, !erase)) ||
        !query_check(q, "paint", grz_mask_bounds(&mask, &bounds))) {
        return false;
    }
    const grz_canvas *panel =
        query_panel(q, rect_union(grz_bounds(&shapes[0]), grz_bounds(&shapes[1])),
                    erase ? "erased" : "painted");
    grz_draw_shape(panel, &shapes[0], QUERY_SECOND);
    grz_draw_shape(panel, &shapes[1], QUERY_GHOST);
    return query_put_json(q, "shape", grzi_shape_to_json(&shapes[0])) &&
           query_put_json(q, "bounds",
                          json_pack("[iiii]", (int)bounds.x, (int)bounds.y, (int)bounds.width,
                                    (int)bounds.height));
}

const query_kind place_query = {{"place", "pose"}, answer_place};
const query_kind frames_query = {{"frames"}, answer_frames};
const query_kind paint_query = {{"paint", "erase"}, answer_paint};

/* The query about a box that moves through tiles. */
#include <string.h>

#include "lists.h"
#include "tiles.h"

enum { MAX_SOLIDS = 64, MAX_TOUCHES = 24 };

static const struct side_name {
    grz_side side;
    const char *name;
} sides[] = {{GRZ_DOWN, "down"}, {GRZ_LEFT, "left"}, {GRZ_RIGHT, "right"}, {GRZ_UP, "up"}};

enum { SIDES = sizeof sides / sizeof sides[0] };

typedef struct move_scene {
    const grz_tilemap *map; /* NULL with solids alone */
    grz_solid solids[MAX_SOLIDS];
    grz_touch touches[MAX_TOUCHES];
    grz_move_options options;
} move_scene;

static bool read_solids(query *q, const json_t *list, move_scene *scene) {
    if (!json_is_array(list) || json_array_size(list) > MAX_SOLIDS) {
        return query_fail(q, "\"solids\" needs an array of at most %d", MAX_SOLIDS);
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        grz_solid *solid = &scene->solids[scene->options.solid_count++];
        grz_rect *box = &solid->box;
        int one_way = 0;
        if (json_unpack(json_array_get(list, i), "{s:[FFFF!], s?[FF!], s?b !}", "box", &box->x,
                        &box->y, &box->width, &box->height, "by", &solid->by.x, &solid->by.y,
                        "one_way", &one_way) != 0) {
            return query_fail(q, "a solid needs \"box\": [x, y, w, h], and takes \"by\": [dx, dy] "
                                 "and \"one_way\": true");
        }
        solid->one_way = one_way;
    }
    return true;
}

static bool read_nudge_sides(query *q, uint32_t *out) {
    const json_t *names = json_object_get(q->object, "nudge_sides");
    bool valid = !names || json_array_size(names) > 0;
    for (size_t i = 0; valid && i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        size_t side = 0;
        while (name && side < SIDES && strcmp(name, sides[side].name) != 0) {
            side++;
        }
        valid = name && side < SIDES;
        *out |= valid ? (uint32_t)sides[side].side : 0;
    }
    return valid || query_fail(q, "\"nudge_sides\" needs an array of one or more of \"left\", "
                                  "\"right\", \"up\" and \"down\"");
}

static bool read_scene(query *q, move_scene *scene) {
    const json_t *solids = json_object_get(q->object, "solids");
    grz_move_options *options = &scene->options;
    *options = (grz_move_options){
        .solids = scene->solids, .touches = scene->touches, .touch_capacity = MAX_TOUCHES};
    const bool needs_map = !solids || query_names_map(q);
    scene->map = needs_map ? query_map(q) : NULL;
    return (!needs_map || scene->map) && (!solids || read_solids(q, solids, scene)) &&
           query_flag(q, "drop_through", &options->drop_through) &&
           query_flag(q, "stay_grounded", &options->stay_grounded) &&
           query_number(q, "nudge", &options->nudge) &&
           read_nudge_sides(q, &options->nudge_sides) &&
           query_number(q, "step_up", &options->step_up);
}

static bool put_sides(query *q, uint32_t blocked) {
    json_t *names = json_array();
    for (size_t i = 0; i < SIDES; i++) {
        if (blocked & sides[i].side) {
            json_array_append_new(names, json_string(sides[i].name));
        }
    }
    return query_put_json(q, "blocked", names);
}

/* A tile is its column and row, and a solid is its index. */
static bool put_touches(query *q, const grz_touch *touches, int32_t listed, int32_t total) {
    json_t *list = json_array();
    for (const grz_touch *touch = touches; touch < touches + listed; touch++) {
        json_array_append_new(list, touch->solid >= 0 ? json_integer(touch->solid)
                                                      : cell_to_json(touch->cell));
    }
    const bool written = query_put_json(q, "touches", list);
    query_put_number(q, "touch_count", total);
    return written;
}

static grz_rect solid_start(const grz_solid *solid) {
    const grz_rect box = solid->box;
    return (grz_rect){box.x - solid->by.x, box.y - solid->by.y, box.width, box.height};
}

static const grz_canvas *draw_move(query *q, const move_scene *scene, grz_rect start, grz_vec by,
                                   grz_rect end, const char *caption) {
    grz_rect view = view_with_map(rect_union(start, end), scene->map);
    for (int32_t i = 0; i < scene->options.solid_count; i++) {
        view = rect_union(view, rect_union(solid_start(&scene->solids[i]), scene->solids[i].box));
    }
    const grz_canvas *panel = query_panel(q, view, caption);
    draw_map(panel, scene->map);
    for (int32_t i = 0; i < scene->options.solid_count; i++) {
        draw_rect(panel, solid_start(&scene->solids[i]), (QUERY_SECOND & ~0xffU) | 0x50);
        draw_rect(panel, scene->solids[i].box, QUERY_SECOND);
    }
    const grz_vec middle = {start.x + start.width / 2, start.y + start.height / 2};
    grz_draw_line(panel, middle.x, middle.y, middle.x + by.x, middle.y + by.y, QUERY_GHOST);
    draw_rect(panel, start, QUERY_GHOST);
    draw_rect(panel, end, QUERY_FIRST);
    return panel;
}

static bool answer_move(query *q) {
    const char *rule = json_object_get(q->object, "move") ? "move" : "step";
    move_scene scene = {.map = NULL};
    double box[4];
    double by[2];
    bool list_touches = false;
    if (!query_numbers(q, json_object_get(q->object, rule), rule, "[x, y, w, h]", box, 4) ||
        !query_numbers(q, json_object_get(q->object, "by"), "by", "[dx, dy]", by, 2) ||
        !query_flag(q, "touches", &list_touches) || !read_scene(q, &scene)) {
        return false;
    }
    const grz_rect start = {box[0], box[1], box[2], box[3]};
    grz_rect body = start;
    grz_moved moved;
    if (!query_check(q, rule,
                     strcmp(rule, "step") == 0
                         ? grz_step(&body, by[0], by[1], scene.map, &moved)
                         : grz_move(&body, by[0], by[1], scene.map, &scene.options, &moved))) {
        return false;
    }
    const int32_t listed = moved.touch_count < MAX_TOUCHES ? moved.touch_count : MAX_TOUCHES;
    query_put_vec(q, "at", (grz_vec){body.x, body.y});
    if (!put_sides(q, moved.blocked)) {
        return false;
    }
    query_put_flag(q, "stuck", moved.stuck);
    if (scene.options.solid_count > 0) {
        query_put_flag(q, "crushed", moved.crushed);
    }
    const char *caption = moved.stuck     ? "stuck"
                          : moved.crushed ? "crushed"
                          : moved.blocked ? "blocked"
                                          : "free";
    grz_draw_touches(draw_move(q, &scene, start, (grz_vec){by[0], by[1]}, body, caption),
                     scene.touches, listed, QUERY_CONTACT);
    return !list_touches || put_touches(q, scene.touches, listed, moved.touch_count);
}

const query_kind move_query = {{"move", "by", QUERY_MAP_KEYS, "solids", "drop_through",
                                "stay_grounded", "nudge", "nudge_sides", "step_up", "touches"},
                               answer_move};
const query_kind step_query = {{"step", "by", QUERY_MAP_KEYS}, answer_move};

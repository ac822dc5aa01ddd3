/* The query about a box that moves through tiles. */
#include <stdlib.h>
#include <string.h>

#include "tile_shapes.h"
#include "tiles.h"

enum { MAX_SOLIDS = 64, MAX_TOUCHES = 24 };

static const struct side_name {
    grz_side side;
    const char *name;
} sides[] = {{GRZ_DOWN, "down"}, {GRZ_LEFT, "left"}, {GRZ_RIGHT, "right"}, {GRZ_UP, "up"}};

enum { SIDES = sizeof sides / sizeof sides[0] };

typedef struct move_scene {
    query_map level;
    grz_solid solids[MAX_SOLIDS];
    grz_touch touches[MAX_TOUCHES];
    grz_move_options options;
    tile_shapes shaped;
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

static bool read_length(query *q, const char *key, double *out) {
    const json_t *length = json_object_get(q->object, key);
    *out = json_number_value(length);
    return !length || json_is_number(length) || query_fail(q, "\"%s\" needs a number", key);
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
    return (!needs_map || query_read_map(q, &scene->level)) &&
           (!solids || read_solids(q, solids, scene)) &&
           query_flag(q, "drop_through", &options->drop_through) &&
           query_flag(q, "stay_grounded", &options->stay_grounded) &&
           read_length(q, "nudge", &options->nudge) && read_nudge_sides(q, &options->nudge_sides) &&
           read_length(q, "step_up", &options->step_up) &&
           query_tile_shapes(q, &scene->level.map, scene->level.cells, &scene->shaped);
}

static void put_array(query *q, const char *key, json_t *array) {
    char *text = json_dumps(array, 0);
    query_put(q, key, text ? text : "null");
    free(text);
    json_decref(array);
}

static void put_sides(query *q, uint32_t blocked) {
    json_t *names = json_array();
    for (size_t i = 0; i < SIDES; i++) {
        if (blocked & sides[i].side) {
            json_array_append_new(names, json_string(sides[i].name));
        }
    }
    put_array(q, "blocked", names);
}

/* A tile is its column and row, and a solid is its index. */
static void put_touches(query *q, const grz_touch *touches, int32_t listed, int32_t total) {
    json_t *list = json_array();
    for (const grz_touch *touch = touches; touch < touches + listed; touch++) {
        json_array_append_new(list, touch->solid >= 0
                                        ? json_integer(touch->solid)
                                        : json_pack("[ii]", touch->cell.column, touch->cell.row));
    }
    put_array(q, "touches", list);
    query_put_number(q, "touch_count", total);
}

static void draw_rect(const grz_canvas *panel, grz_rect rect, grz_color color) {
    grz_shape box;
    if (grz_box(&box, rect.x, rect.y, rect.width, rect.height) == GRZ_OK) {
        grz_draw_shape(panel, &box, color);
    }
}

static grz_rect solid_start(const grz_solid *solid) {
    const grz_rect box = solid->box;
    return (grz_rect){box.x - solid->by.x, box.y - solid->by.y, box.width, box.height};
}

static const grz_canvas *draw_move(query *q, const move_scene *scene, grz_rect start, grz_vec by,
                                   grz_rect end, const char *caption) {
    const grz_tilemap *map = &scene->level.map;
    const grz_rect all_tiles = query_map_bounds(map);
    grz_rect view = rect_union(rect_union(start, end), scene->level.cells ? all_tiles : start);
    for (int32_t i = 0; i < scene->options.solid_count; i++) {
        view = rect_union(view, rect_union(solid_start(&scene->solids[i]), scene->solids[i].box));
    }
    const grz_canvas *panel = query_panel(q, view, caption);
    if (scene->level.cells && !map->open) {
        draw_rect(panel, all_tiles, (QUERY_SECOND & ~0xffU) | 0x40);
    }
    grz_draw_tilemap(panel, map, QUERY_SECOND);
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

static bool move_in_scene(query *q, const char *rule, move_scene *scene) {
    double box[4];
    double by[2];
    bool list_touches = false;
    if (!query_numbers(q, json_object_get(q->object, rule), rule, "[x, y, w, h]", box, 4) ||
        !query_numbers(q, json_object_get(q->object, "by"), "by", "[dx, dy]", by, 2) ||
        !query_flag(q, "touches", &list_touches) || !read_scene(q, scene)) {
        return false;
    }
    const grz_tilemap *map = scene->level.cells ? &scene->level.map : NULL;
    const grz_rect start = {box[0], box[1], box[2], box[3]};
    grz_rect body = start;
    grz_moved moved;
    if (!query_check(q, rule,
                     strcmp(rule, "step") == 0
                         ? grz_step(&body, by[0], by[1], map, &moved)
                         : grz_move(&body, by[0], by[1], map, &scene->options, &moved))) {
        return false;
    }
    const int32_t listed = moved.touch_count < MAX_TOUCHES ? moved.touch_count : MAX_TOUCHES;
    query_put_vec(q, "at", (grz_vec){body.x, body.y});
    put_sides(q, moved.blocked);
    query_put_flag(q, "stuck", moved.stuck);
    if (scene->options.solid_count > 0) {
        query_put_flag(q, "crushed", moved.crushed);
    }
    if (list_touches) {
        put_touches(q, scene->touches, listed, moved.touch_count);
    }
    const char *caption = moved.stuck     ? "stuck"
                          : moved.crushed ? "crushed"
                          : moved.blocked ? "blocked"
                                          : "free";
    grz_draw_touches(draw_move(q, scene, start, (grz_vec){by[0], by[1]}, body, caption),
                     scene->touches, listed, QUERY_CONTACT);
    return true;
}

static bool answer_move(query *q) {
    move_scene scene = {.level = {.cells = NULL}};
    const bool answered =
        move_in_scene(q, json_object_get(q->object, "move") ? "move" : "step", &scene);
    free(scene.level.cells);
    return answered;
}

const query_kind move_query = {{"move", "by", "tiles", "tile_size", "origin", "open", "solids",
                                "drop_through", "stay_grounded", "nudge", "nudge_sides", "step_up",
                                "tile_shapes", "touches"},
                               answer_move};
const query_kind step_query = {
    {"step", "by", "tiles", "tile_size", "origin", "open", "tile_shapes"}, answer_move};

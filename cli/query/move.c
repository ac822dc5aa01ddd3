/* The query about a box that moves through tiles. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "query.h"
#include "tile_shapes.h"

enum { MAX_SOLIDS = 64, MAX_TOUCHES = 24 };

/* A slope's thickness is in tiles. */
static const struct tile_letter {
    char letter;
    grz_tile_kind kind;
    double left, right;
} letters[] = {
    {'.', GRZ_TILE_EMPTY, 0, 0},     {'#', GRZ_TILE_SOLID, 0, 0},
    {'-', GRZ_TILE_ONE_WAY, 0, 0},   {'*', GRZ_TILE_TRIGGER, 0, 0},
    {'_', GRZ_TILE_FLOOR, 0.5, 0.5}, {'/', GRZ_TILE_FLOOR, 0, 1},
    {'\\', GRZ_TILE_FLOOR, 1, 0},    {'a', GRZ_TILE_FLOOR, 0, 0.5},
    {'b', GRZ_TILE_FLOOR, 0.5, 1},   {'c', GRZ_TILE_FLOOR, 1, 0.5},
    {'d', GRZ_TILE_FLOOR, 0.5, 0},   {'7', GRZ_TILE_CEILING, 0, 1},
    {'F', GRZ_TILE_CEILING, 1, 0},   {'A', GRZ_TILE_CEILING, 0, 0.5},
    {'B', GRZ_TILE_CEILING, 0.5, 1}, {'C', GRZ_TILE_CEILING, 1, 0.5},
    {'D', GRZ_TILE_CEILING, 0.5, 0},
};

static const struct side_name {
    grz_side side;
    const char *name;
} sides[] = {{GRZ_DOWN, "down"}, {GRZ_LEFT, "left"}, {GRZ_RIGHT, "right"}, {GRZ_UP, "up"}};

enum { LETTERS = sizeof letters / sizeof letters[0], SIDES = sizeof sides / sizeof sides[0] };

typedef struct move_scene {
    grz_tilemap map;
    uint8_t *cells; /* NULL if the query has no tiles */
    grz_tile tiles[LETTERS];
    grz_solid solids[MAX_SOLIDS];
    grz_touch touches[MAX_TOUCHES];
    grz_move_options options;
    tile_shapes shaped;
} move_scene;

static bool read_cells(query *q, const json_t *rows, move_scene *scene) {
    grz_tilemap *map = &scene->map;
    if (!query_rows(q, rows, "tiles", &map->columns, &map->rows)) {
        return false;
    }
    map->cells = scene->cells = malloc((size_t)map->columns * (size_t)map->rows + 1);
    if (!scene->cells) {
        return query_check(q, "tiles", GRZ_ERROR_MEMORY);
    }
    uint8_t *cell = scene->cells;
    for (int32_t row = 0; row < map->rows; row++) {
        const char *text = json_string_value(json_array_get(rows, (size_t)row));
        for (int32_t column = 0; column < map->columns; column++) {
            uint8_t value = 0;
            while (value < LETTERS && letters[value].letter != text[column]) {
                value++;
            }
            if (value == LETTERS) {
                return query_fail(q,
                                  "\"tiles\": row %" PRId32 ", column %" PRId32
                                  " is none of . # - * _ / \\ a b c d 7 F A B C D",
                                  row + 1, column + 1);
            }
            *cell++ = value;
        }
    }
    return true;
}

static bool read_map(query *q, const json_t *rows, move_scene *scene) {
    const json_t *tile_size = json_object_get(q->object, "tile_size");
    const json_t *corner = json_object_get(q->object, "origin");
    double size[2] = {json_number_value(tile_size), json_number_value(tile_size)};
    double origin[2] = {0, 0};
    grz_tilemap *map = &scene->map;
    if (!read_cells(q, rows, scene) || !query_flag(q, "open", &map->open) ||
        (corner && !query_numbers(q, corner, "origin", "[x, y]", origin, 2))) {
        return false;
    }
    if (!json_is_number(tile_size) && !query_numbers(q, tile_size, "tile_size", "", size, 2)) {
        return query_fail(q, "\"tile_size\" needs a number, or [width, height]");
    }
    for (int32_t i = 0; i < LETTERS; i++) {
        scene->tiles[i] = (grz_tile){.kind = letters[i].kind,
                                     .left = letters[i].left * size[1],
                                     .right = letters[i].right * size[1]};
    }
    map->tile_width = size[0];
    map->tile_height = size[1];
    map->origin = (grz_vec){origin[0], origin[1]};
    map->tiles = scene->tiles;
    map->tile_count = LETTERS;
    return query_check(q, "tiles", grz_tilemap_check(map));
}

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
    const json_t *rows = json_object_get(q->object, "tiles");
    const json_t *solids = json_object_get(q->object, "solids");
    grz_move_options *options = &scene->options;
    *options = (grz_move_options){
        .solids = scene->solids, .touches = scene->touches, .touch_capacity = MAX_TOUCHES};
    const bool needs_map = !solids || rows || json_object_get(q->object, "tile_size") ||
                           json_object_get(q->object, "origin") ||
                           json_object_get(q->object, "open");
    return (!needs_map || read_map(q, rows, scene)) && (!solids || read_solids(q, solids, scene)) &&
           query_flag(q, "drop_through", &options->drop_through) &&
           query_flag(q, "stay_grounded", &options->stay_grounded) &&
           read_length(q, "nudge", &options->nudge) && read_nudge_sides(q, &options->nudge_sides) &&
           read_length(q, "step_up", &options->step_up) &&
           query_tile_shapes(q, &scene->map, scene->cells, &scene->shaped);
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

static const grz_canvas *draw_move(query *q, const move_scene *scene, grz_rect start, grz_vec by,
                                   grz_rect end, const char *caption) {
    const grz_tilemap *map = &scene->map;
    const grz_rect all_tiles = {map->origin.x, map->origin.y, map->columns * map->tile_width,
                                map->rows * map->tile_height};
    grz_rect view = rect_union(rect_union(start, end), scene->cells ? all_tiles : start);
    for (int32_t i = 0; i < scene->options.solid_count; i++) {
        view = rect_union(view, scene->solids[i].box);
    }
    const grz_canvas *panel = query_panel(q, view, caption);
    if (scene->cells && !map->open) {
        draw_rect(panel, all_tiles, (QUERY_SECOND & ~0xffU) | 0x40);
    }
    grz_draw_tilemap(panel, map, QUERY_SECOND);
    for (int32_t i = 0; i < scene->options.solid_count; i++) {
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
    const grz_tilemap *map = scene->cells ? &scene->map : NULL;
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
    move_scene scene = {.cells = NULL};
    const bool answered =
        move_in_scene(q, json_object_get(q->object, "move") ? "move" : "step", &scene);
    free(scene.cells);
    return answered;
}

const query_kind move_query = {{"move", "by", "tiles", "tile_size", "origin", "open", "solids",
                                "drop_through", "stay_grounded", "nudge", "nudge_sides", "step_up",
                                "tile_shapes", "touches"},
                               answer_move};
const query_kind step_query = {
    {"step", "by", "tiles", "tile_size", "origin", "open", "tile_shapes"}, answer_move};

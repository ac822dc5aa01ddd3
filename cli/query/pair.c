/* The queries about two shapes, a sweep against several, and a shape against a map. */
#include "lists.h"
#include "tiles.h"

/* The first shape is the one that moves, and the rest or the map are its obstacles. */
typedef struct pair_scene {
    shape_list list;
    const grz_tilemap *map;
} pair_scene;

static const grz_canvas *draw_scene(query *q, const pair_scene *scene, grz_vec by, bool hit) {
    const grz_shape *mover = scene->list.shapes;
    const grz_rect start = grz_bounds(mover);
    const grz_rect end = {start.x + by.x, start.y + by.y, start.width, start.height};
    const grz_rect view = view_with_map(view_with_shapes(end, scene->list), scene->map);
    const grz_canvas *panel = query_panel(q, view, hit ? "hit" : "miss");
    draw_map(panel, scene->map);
    draw_shape_list(panel, (shape_list){scene->list.shapes + 1, scene->list.count - 1},
                    QUERY_SECOND);
    grz_draw_shape(panel, mover, QUERY_FIRST);
    return panel;
}

static void draw_ghost(const grz_canvas *panel, grz_shape shape, grz_vec by) {
    const grz_vec from = grz_position(&shape);
    if (grz_shift(&shape, by.x, by.y) == GRZ_OK) {
        grz_draw_shape(panel, &shape, QUERY_GHOST);
    }
    grz_draw_line(panel, from.x, from.y, from.x + by.x, from.y + by.y, QUERY_GHOST);
}

static bool read_shape_and_map(query *q, const char *key, pair_scene *out) {
    if (json_array_size(json_object_get(q->object, key)) != 1) {
        query_fail(q, "\"%s\" with \"tiles\" needs one shape, [A]", key);
        return false;
    }
    out->map = query_map(q);
    return out->map && query_shape_list(q, key, 1, &out->list);
}

static bool answer_map_overlap(query *q) {
    pair_scene scene = {.map = NULL};
    if (json_object_get(q->object, "within")) {
        return query_fail(q, "\"overlap\" takes \"within\" or \"tiles\", but not both");
    }
    if (!read_shape_and_map(q, "overlap", &scene)) {
        return false;
    }
    const int32_t total = grz_tilemap_cells(scene.map, scene.list.shapes, NULL, 0);
    grz_cell *cells =
        query_count(q, "overlap", total) ? query_allocate(q, (size_t)total, sizeof *cells) : NULL;
    if (!cells) {
        return false;
    }
    grz_tilemap_cells(scene.map, scene.list.shapes, cells, total);
    json_t *places = json_array();
    for (int32_t i = 0; i < total; i++) {
        json_array_append_new(places, cell_to_json(cells[i]));
    }
    const bool hit = grz_tilemap_overlap(scene.map, scene.list.shapes);
    draw_scene(q, &scene, (grz_vec){0, 0}, hit);
    query_put_flag(q, "hit", hit);
    return query_put_json(q, "cells", places);
}

static bool answer_overlap(query *q) {
    if (query_names_map(q)) {
        return answer_map_overlap(q);
    }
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
    draw_scene(q, &(pair_scene){{shapes, 2}, NULL}, (grz_vec){0, 0}, hit);
    return true;
}

static bool answer_sweep(query *q) {
    pair_scene scene = {.map = NULL};
    double by[2];
    grz_sweep_options options = {0};
    if (!(query_names_map(q) ? read_shape_and_map(q, "sweep", &scene)
                             : query_shape_list(q, "sweep", 2, &scene.list)) ||
        !query_numbers(q, json_object_get(q->object, "by"), "by", "[dx, dy]", by, 2) ||
        !query_flag(q, "ignore_leaving", &options.ignore_leaving) ||
        !query_flag(q, "one_surface", &options.one_surface)) {
        return false;
    }
    const grz_shape *mover = scene.list.shapes;
    const int32_t obstacles = scene.list.count - 1;
    grz_impact impact;
    grz_cell cell = {0};
    const int32_t outcome =
        scene.map ? grz_tilemap_sweep(scene.map, mover, by[0], by[1], &options, &impact, &cell)
                  : grz_sweep_all(mover, by[0], by[1], mover + 1, obstacles, &options, &impact, 1);
    if (!query_count(q, "sweep", outcome)) {
        return false;
    }
    const grz_canvas *panel = draw_scene(q, &scene, (grz_vec){by[0], by[1]}, impact.hit);
    draw_ghost(panel, *mover, impact.travel);
    impact.index = obstacles > 1 ? impact.index : -1;
    query_put_impact(q, panel, &impact);
    return !scene.map || !impact.hit || query_put_json(q, "cell", cell_to_json(cell));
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
    const grz_canvas *panel =
        draw_scene(q, &(pair_scene){{shapes, 2}, NULL}, contact.push, contact.hit);
    draw_ghost(panel, shapes[0], contact.push);
    grz_draw_contact(panel, contact.on_b, contact.normal, QUERY_CONTACT);
    return true;
}

const query_kind overlap_query = {{"overlap", "within", QUERY_MAP_KEYS}, answer_overlap};
const query_kind sweep_query = {{"sweep", "by", "ignore_leaving", "one_surface", QUERY_MAP_KEYS},
                                answer_sweep};
const query_kind measure_query = {{"measure"}, answer_measure};

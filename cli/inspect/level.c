#include "inspect.h"

#include "cells.h"
#include "outline.h"

#include <stdio.h>

typedef struct cell_counts {
    int64_t cells[TILE_KINDS];
} cell_counts;

static void count_cell(void *user, const grz_cell *cell, grz_rect rect) {
    (void)rect;
    ((cell_counts *)user)->cells[cell->kind]++;
}

static cell_counts count_cells(const grz_tilemap *map) {
    cell_counts counts = {{0}};
    visit_cells(map, count_cell, &counts);
    return counts;
}

/* Whether a value is the first of a tile that has properties. Its flips and pieces follow it. */
static bool starts_tile(const grz_level *level, int32_t value) {
    const grz_legend *entry = &level->legend[value];
    return entry->id && entry->properties &&
           (entry->id != entry[-1].id || entry->tileset != entry[-1].tileset);
}

static void print_layer(const grz_layer *layer) {
    printf("    layer %s: %s of %gx%g", quoted(layer->name).text,
           counted(layer->filled, "cell").text, layer->map.tile_width, layer->map.tile_height);
    if (layer->filled) {
        printf(", within %.9gx%.9g at (%.9g, %.9g)", layer->bounds.width, layer->bounds.height,
               layer->bounds.x, layer->bounds.y);
    }
    puts(layer->in_map ? "" : "; not in the map");
    print_properties(layer->properties, 6);
}

static void print_collision(const grz_level *level) {
    const grz_tilemap *map = &level->map;
    cell_counts counts = count_cells(map);
    printf("    collision:");
    for (grz_tile_kind kind = GRZ_TILE_SOLID; kind <= GRZ_TILE_CEILING; kind++) {
        if (counts.cells[kind] || kind == GRZ_TILE_SOLID) {
            printf(" %lld %s,", (long long)counts.cells[kind], tile_kind_name(kind));
        }
    }
    printf(" and the outside is %s\n", map->open ? "open" : "solid");
    printf("    solid: %s\n", level->solid_rule);
}

static void print_tile(const grz_legend *tile) {
    printf("    tile %u of %s", tile->index, quoted(tile->tileset).text);
    if (*tile->name) {
        printf(" of class %s", quoted(tile->name).text);
    }
    putchar('\n');
    print_properties(tile->properties, 6);
}

static void print_polyline(const grz_polyline *line) {
    printf("      %s through", line->closed ? "an outline" : "a path");
    for (int32_t i = 0; i < line->count; i++) {
        printf(" (%.9g, %.9g)", line->points[i].x, line->points[i].y);
    }
    putchar('\n');
}

static void print_object(const grz_object *object) {
    printf("    object %s", quoted(object->name).text);
    if (object->id) {
        printf(" (id %d)", object->id);
    }
    if (*object->class_name) {
        printf(" of class %s", quoted(object->class_name).text);
    }
    printf(" in %s at (%.9g, %.9g)", quoted(object->layer).text, object->position.x,
           object->position.y);
    if (object->kind != GRZ_TILE_EMPTY) {
        printf(", %s%s", tile_kind_name(object->kind), object->in_map ? ", cut into the map" : "");
    }
    for (int32_t i = 0; i < object->shape_count; i++) {
        printf("%s%s", object->shape_count > 1 ? "\n      " : ": ",
               shape_phrase(&object->shapes[i]).text);
    }
    putchar('\n');
    if (object->polyline) {
        print_polyline(object->polyline);
    }
    print_properties(object->properties, 6);
}

static void print_level(const grz_level *level) {
    const grz_tilemap *map = &level->map;
    printf("  level %s: %dx%d tiles of %gx%g", quoted(level->name).text, map->columns, map->rows,
           map->tile_width, map->tile_height);
    if (level->position.x != 0 || level->position.y != 0) {
        printf(", at (%.9g, %.9g)", level->position.x, level->position.y);
    }
    putchar('\n');
    print_properties(level->properties, 4);
    for (int32_t i = 0; i < level->layer_count; i++) {
        print_layer(&level->layers[i]);
    }
    print_collision(level);
    for (int32_t value = 1; value < map->tile_count; value++) {
        if (starts_tile(level, value)) {
            print_tile(&level->legend[value]);
        }
    }
    for (int32_t i = 0; i < level->object_count; i++) {
        print_object(&level->objects[i]);
    }
}

void print_levels(const grz_levels *levels) {
    puts(counted(levels->count, "level").text);
    for (int32_t i = 0; i < levels->count; i++) {
        print_level(&levels->levels[i]);
    }
}

static json_t *describe_layer(const grz_layer *layer) {
    json_t *object = json_pack("{so so si sb so}", "name", to_json_text(layer->name), "tile_size",
                               to_json_pair(layer->map.tile_width, layer->map.tile_height), "cells",
                               layer->filled, "in_map", layer->in_map, "properties",
                               grzi_group_to_json(layer->properties));
    if (layer->filled) {
        json_object_set_new(object, "bounds", to_json_rect(layer->bounds));
    }
    return object;
}

static json_t *describe_tile(const grz_legend *tile) {
    return json_pack("{sI so sI so so}", "id", (json_int_t)tile->id, "tileset",
                     to_json_text(tile->tileset), "index", (json_int_t)tile->index, "class",
                     to_json_text(tile->name), "properties", grzi_group_to_json(tile->properties));
}

static json_t *describe_polyline(const grz_polyline *line) {
    json_t *points = json_array();
    for (int32_t i = 0; i < line->count; i++) {
        json_array_append_new(points, to_json_pair(line->points[i].x, line->points[i].y));
    }
    return json_pack("{so sb}", "points", points, "closed", line->closed);
}

static json_t *describe_object(const grz_object *object) {
    json_t *shapes = json_array();
    for (int32_t i = 0; i < object->shape_count; i++) {
        json_array_append_new(shapes, grzi_shape_to_json(&object->shapes[i]));
    }
    return json_pack("{si so so so so so ss sb so* so}", "id", object->id, "name",
                     to_json_text(object->name), "class", to_json_text(object->class_name), "layer",
                     to_json_text(object->layer), "position",
                     to_json_pair(object->position.x, object->position.y), "shapes", shapes, "kind",
                     tile_kind_name(object->kind), "in_map", object->in_map, "polyline",
                     object->polyline ? describe_polyline(object->polyline) : NULL, "properties",
                     grzi_group_to_json(object->properties));
}

static json_t *describe_collision(const grz_level *level) {
    const grz_tilemap *map = &level->map;
    cell_counts counts = count_cells(map);
    json_t *cells = json_object();
    for (grz_tile_kind kind = GRZ_TILE_SOLID; kind <= GRZ_TILE_CEILING; kind++) {
        json_object_set_new(cells, tile_kind_name(kind), json_integer(counts.cells[kind]));
    }
    /* Release 1's scripts may read "not_walkable", though Move walks on everything. */
    return json_pack("{s[ii] so so sb so so s[]}", "size", map->columns, map->rows, "tile_size",
                     to_json_pair(map->tile_width, map->tile_height), "origin",
                     to_json_pair(map->origin.x, map->origin.y), "open", map->open, "cells", cells,
                     "rule", to_json_text(level->solid_rule), "not_walkable");
}

static json_t *describe_level(const grz_level *level) {
    json_t *layers = json_array();
    json_t *tiles = json_array();
    json_t *objects = json_array();
    for (int32_t i = 0; i < level->layer_count; i++) {
        json_array_append_new(layers, describe_layer(&level->layers[i]));
    }
    for (int32_t value = 1; value < level->map.tile_count; value++) {
        if (starts_tile(level, value)) {
            json_array_append_new(tiles, describe_tile(&level->legend[value]));
        }
    }
    for (int32_t i = 0; i < level->object_count; i++) {
        json_array_append_new(objects, describe_object(&level->objects[i]));
    }
    return json_pack("{so so so so so so so}", "name", to_json_text(level->name), "position",
                     to_json_pair(level->position.x, level->position.y), "properties",
                     grzi_group_to_json(level->properties), "layers", layers, "collision",
                     describe_collision(level), "tiles", tiles, "objects", objects);
}

void describe_levels(json_t *object, const grz_levels *levels) {
    json_t *list = json_array();
    for (int32_t i = 0; i < levels->count; i++) {
        json_array_append_new(list, describe_level(&levels->levels[i]));
    }
    json_object_set_new(object, "levels", list);
}

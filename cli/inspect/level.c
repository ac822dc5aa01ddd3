#include "inspect.h"

#include "cells.h"
#include "outline.h"

#include <stdio.h>
#include <stdlib.h>

/* The cells of one value whose shapes Move passes through, all or some. */
typedef struct unwalkable {
    int64_t cells;
    grz_vec first;
} unwalkable;

typedef struct cell_counts {
    const grz_tilemap *map;
    int64_t cells[TILE_KINDS];
    unwalkable *by_value; /* one for each entry of the map's table */
} cell_counts;

static void count_cell(void *user, const grz_cell *cell, grz_rect rect) {
    cell_counts *counts = user;
    const grz_tile *tile = tile_of(counts->map, cell->value);
    counts->cells[cell->kind]++;
    for (int32_t i = 0; i < tile->shape_count && cell->kind != GRZ_TILE_TRIGGER; i++) {
        if (!is_walkable(&tile->shapes[i])) {
            unwalkable *found = &counts->by_value[cell->value];
            if (found->cells++ == 0) {
                found->first = (grz_vec){rect.x, rect.y};
            }
            break;
        }
    }
}

static cell_counts count_cells(const grz_tilemap *map) {
    cell_counts counts = {.map = map};
    counts.by_value = reallocate(NULL, (size_t)map->tile_count, sizeof(unwalkable));
    for (int32_t value = 0; value < map->tile_count; value++) {
        counts.by_value[value] = (unwalkable){0};
    }
    visit_cells(map, count_cell, &counts);
    return counts;
}

static void print_layer(const grz_layer *layer) {
    printf("    layer %s: %s of %gx%g", quoted(layer->name).text,
           counted(layer->filled, "cell").text, layer->map.tile_width, layer->map.tile_height);
    if (layer->filled) {
        printf(", within %.9gx%.9g at (%.9g, %.9g)", layer->bounds.width, layer->bounds.height,
               layer->bounds.x, layer->bounds.y);
    }
    puts(layer->in_map ? "" : "; not in the map");
}

/* What a cell's value is called in the file. */
static phrase origin_of(const grz_legend *entry) {
    if (*entry->tileset) {
        return phrase_of("tile %u of %s", entry->index, quoted(entry->tileset).text);
    }
    return entry->id ? phrase_of("value %u", entry->id) : phrase_of("a wall object");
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
    for (int32_t value = 0; value < map->tile_count; value++) {
        const unwalkable *found = &counts.by_value[value];
        if (!found->cells) {
            continue;
        }
        printf("    Move cannot walk on these shapes of %s (%s, the first at %.9g, %.9g); they "
               "serve overlap and sweep:\n",
               origin_of(&level->legend[value]).text, counted(found->cells, "cell").text,
               found->first.x, found->first.y);
        const grz_tile *tile = &map->tiles[value];
        for (int32_t i = 0; i < tile->shape_count; i++) {
            if (!is_walkable(&tile->shapes[i])) {
                printf("      %s\n", shape_phrase(&tile->shapes[i]).text);
            }
        }
    }
    free(counts.by_value);
}

static void print_object(const grz_object *object) {
    printf("    object %s", quoted(object->name).text);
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
}

void print_levels(const grz_levels *levels) {
    puts(counted(levels->count, "level").text);
    for (int32_t l = 0; l < levels->count; l++) {
        const grz_level *level = &levels->levels[l];
        const grz_tilemap *map = &level->map;
        printf("  level %s: %dx%d tiles of %gx%g\n", quoted(level->name).text, map->columns,
               map->rows, map->tile_width, map->tile_height);
        for (int32_t i = 0; i < level->layer_count; i++) {
            print_layer(&level->layers[i]);
        }
        print_collision(level);
        bool loose = false;
        for (int32_t i = 0; i < level->object_count; i++) {
            print_object(&level->objects[i]);
            loose = loose || (level->objects[i].shape_count > 0 && !level->objects[i].in_map);
        }
        if (loose) {
            puts("    Move cannot walk on objects that are not cut into the map; they serve "
                 "overlap and sweep.");
        }
    }
}

static json_t *describe_layer(const grz_layer *layer) {
    json_t *object = json_pack("{so so si sb}", "name", to_json_text(layer->name), "tile_size",
                               to_json_pair(layer->map.tile_width, layer->map.tile_height), "cells",
                               layer->filled, "in_map", layer->in_map);
    if (layer->filled) {
        json_object_set_new(object, "bounds", to_json_rect(layer->bounds));
    }
    return object;
}

static json_t *describe_object(const grz_object *object) {
    json_t *shapes = json_array();
    for (int32_t i = 0; i < object->shape_count; i++) {
        json_array_append_new(shapes, grzi_shape_to_json(&object->shapes[i]));
    }
    return json_pack("{so so so so so ss sb}", "name", to_json_text(object->name), "class",
                     to_json_text(object->class_name), "layer", to_json_text(object->layer),
                     "position", to_json_pair(object->position.x, object->position.y), "shapes",
                     shapes, "kind", tile_kind_name(object->kind), "in_map", object->in_map);
}

static json_t *describe_unwalkable(const grz_level *level, int32_t value, const unwalkable *found) {
    const grz_tile *tile = &level->map.tiles[value];
    json_t *shapes = json_array();
    for (int32_t i = 0; i < tile->shape_count; i++) {
        if (!is_walkable(&tile->shapes[i])) {
            json_array_append_new(shapes, grzi_shape_to_json(&tile->shapes[i]));
        }
    }
    return json_pack("{so sI so so}", "of", to_json_text(origin_of(&level->legend[value]).text),
                     "cells", (json_int_t)found->cells, "first_at",
                     to_json_pair(found->first.x, found->first.y), "shapes", shapes);
}

static json_t *describe_collision(const grz_level *level) {
    const grz_tilemap *map = &level->map;
    cell_counts counts = count_cells(map);
    json_t *cells = json_object();
    json_t *unwalkables = json_array();
    for (grz_tile_kind kind = GRZ_TILE_SOLID; kind <= GRZ_TILE_CEILING; kind++) {
        json_object_set_new(cells, tile_kind_name(kind), json_integer(counts.cells[kind]));
    }
    for (int32_t value = 0; value < map->tile_count; value++) {
        if (counts.by_value[value].cells) {
            json_array_append_new(unwalkables,
                                  describe_unwalkable(level, value, &counts.by_value[value]));
        }
    }
    free(counts.by_value);
    return json_pack("{s[ii] so so sb so so}", "size", map->columns, map->rows, "tile_size",
                     to_json_pair(map->tile_width, map->tile_height), "origin",
                     to_json_pair(map->origin.x, map->origin.y), "open", map->open, "cells", cells,
                     "not_walkable", unwalkables);
}

static json_t *describe_level(const grz_level *level) {
    json_t *layers = json_array();
    json_t *objects = json_array();
    for (int32_t i = 0; i < level->layer_count; i++) {
        json_array_append_new(layers, describe_layer(&level->layers[i]));
    }
    for (int32_t i = 0; i < level->object_count; i++) {
        json_array_append_new(objects, describe_object(&level->objects[i]));
    }
    return json_pack("{so so so so so}", "name", to_json_text(level->name), "position",
                     to_json_pair(level->position.x, level->position.y), "layers", layers,
                     "collision", describe_collision(level), "objects", objects);
}

void describe_levels(json_t *object, const grz_levels *levels) {
    json_t *list = json_array();
    for (int32_t i = 0; i < levels->count; i++) {
        json_array_append_new(list, describe_level(&levels->levels[i]));
    }
    json_object_set_new(object, "levels", list);
}

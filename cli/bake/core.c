/* Each function defines the arrays that a value points to, then writes the value's fields. */
#include "bake.h"

#include "cells.h"

#define ENUMERATOR(name) [name] = #name

static const char *const shape_kinds[] = {
    ENUMERATOR(GRZ_NOTHING), ENUMERATOR(GRZ_POINT),   ENUMERATOR(GRZ_BOX), ENUMERATOR(GRZ_CIRCLE),
    ENUMERATOR(GRZ_CAPSULE), ENUMERATOR(GRZ_POLYGON), ENUMERATOR(GRZ_MASK)};
static const char *const tile_kinds[] = {
    ENUMERATOR(GRZ_TILE_EMPTY),   ENUMERATOR(GRZ_TILE_SOLID), ENUMERATOR(GRZ_TILE_ONE_WAY),
    ENUMERATOR(GRZ_TILE_TRIGGER), ENUMERATOR(GRZ_TILE_FLOOR), ENUMERATOR(GRZ_TILE_CEILING)};
static const char *const playbacks[] = {ENUMERATOR(GRZ_PLAY_FORWARD), ENUMERATOR(GRZ_PLAY_REVERSE),
                                        ENUMERATOR(GRZ_PLAY_PING_PONG),
                                        ENUMERATOR(GRZ_PLAY_PING_PONG_REVERSE)};
static const char *const clear_rules[] = {
    ENUMERATOR(GRZ_CLEAR_BY_ALPHA), ENUMERATOR(GRZ_CLEAR_BY_KEY), ENUMERATOR(GRZ_CLEAR_BY_INDEX)};
static const char *const property_types[] = {
    ENUMERATOR(GRZ_PROPERTY_NULL),  ENUMERATOR(GRZ_PROPERTY_BOOL),
    ENUMERATOR(GRZ_PROPERTY_INT),   ENUMERATOR(GRZ_PROPERTY_FLOAT),
    ENUMERATOR(GRZ_PROPERTY_TEXT),  ENUMERATOR(GRZ_PROPERTY_COLOR),
    ENUMERATOR(GRZ_PROPERTY_POINT), ENUMERATOR(GRZ_PROPERTY_REFERENCE),
    ENUMERATOR(GRZ_PROPERTY_GROUP), ENUMERATOR(GRZ_PROPERTY_LIST)};

static phrase vec_literal(grz_vec vec) {
    return phrase_of("{%s, %s}", double_literal(vec.x).text, double_literal(vec.y).text);
}

static const char *bool_literal(bool value) {
    return value ? "true" : "false";
}

static void open_named(text_buffer *to, const char *name) {
    put(to, "\n    {.name = ");
    put_string(to, name);
}

static phrase define_properties(source *baked, const grz_property *list, int32_t count) {
    text_buffer items = {0};
    for (int32_t i = 0; i < count; i++) {
        const grz_property *each = &list[i];
        open_named(&items, each->name);
        put(&items, ", .type = %s, .number = %s, .text = ", property_types[each->type],
            double_literal(each->number).text);
        put_string(&items, each->text);
        if (each->is_numeral) {
            put(&items, ", .is_numeral = true");
        }
        if (each->type == GRZ_PROPERTY_POINT) {
            put(&items, ", .point = %s", vec_literal(each->point).text);
        }
        if (each->member_count > 0) {
            put(&items, ", .members = %s, .member_count = %d",
                define_properties(baked, each->members, each->member_count).text,
                each->member_count);
        }
        put(&items, "},");
    }
    return define_array(baked, "grz_property", "properties", &items);
}

/* The last field of everything that has properties. */
static void close_with_properties(source *baked, text_buffer *to, const grz_property *group) {
    put(to, ", .properties = %s},", define_properties(baked, group, group ? 1 : 0).text);
}

static void put_mask(source *baked, text_buffer *to, const grz_mask *mask) {
    /* The last four of a mask's bytes are there to align the rest. */
    size_t count = GRZ_MASK_BYTES(mask->width, mask->height) / 4 - 1;
    text_buffer words = {0};
    for (size_t i = 0; i < count; i++) {
        put_number(&words, mask->words[i], i, 8);
    }
    put(to, "{.width = %d, .height = %d, .words = %s}", mask->width, mask->height,
        define_array(baked, "uint32_t", "words", &words).text);
}

static void put_shape(source *baked, text_buffer *to, const grz_shape *shape) {
    put(to, "{.kind = %s, .count = %d", shape_kinds[shape->kind], shape->count);
    if (shape->radius) {
        put(to, ", .radius = %d", shape->radius);
    }
    if (shape->kind == GRZ_MASK) {
        text_buffer mask = {0};
        put(&mask, "\n    ");
        put_mask(baked, &mask, shape->mask);
        put(to, ", .flip_x = %s, .flip_y = %s, .mask = %s", bool_literal(shape->flip_x),
            bool_literal(shape->flip_y), define_array(baked, "grz_mask", "mask", &mask).text);
    }
    for (int32_t i = 0; i < shape->count; i++) {
        put(to, "%s{%d, %d}", i ? ", " : ", .points = {", shape->points[i].x, shape->points[i].y);
    }
    put(to, shape->count ? "}}" : "}");
}

static void put_shapes(source *baked, text_buffer *to, const grz_shape *shapes, int32_t count) {
    text_buffer items = {0};
    for (int32_t i = 0; i < count; i++) {
        put(&items, "\n    ");
        put_shape(baked, &items, &shapes[i]);
        put(&items, ",");
    }
    if (count) {
        put(to, ", .shapes = %s, .shape_count = %d",
            define_array(baked, "grz_shape", "shapes", &items).text, count);
    }
}

static void put_frame(source *baked, text_buffer *to, const grz_frame *frame, bool with_art) {
    text_buffer hitboxes = {0};
    for (int32_t i = 0; i < frame->hitbox_count; i++) {
        open_named(&hitboxes, frame->hitboxes[i].name);
        put(&hitboxes, ", .shape = ");
        put_shape(baked, &hitboxes, &frame->hitboxes[i].shape);
        close_with_properties(baked, &hitboxes, frame->hitboxes[i].properties);
    }
    text_buffer art = {0};
    size_t bytes =
        with_art && frame->rgba ? (size_t)frame->mask.width * (size_t)frame->mask.height * 4 : 0;
    for (size_t i = 0; i < bytes; i++) {
        put_number(&art, frame->rgba[i], i, 20);
    }
    open_named(to, frame->name);
    put(to, ", .mask = ");
    put_mask(baked, to, &frame->mask);
    put(to, ",\n     .rgba = %s, .pivot = %s, .milliseconds = %d",
        define_array(baked, "uint8_t", "rgba", &art).text, vec_literal(frame->pivot).text,
        frame->milliseconds);
    put(to, ",\n     .hitboxes = %s, .hitbox_count = %d},",
        define_array(baked, "grz_hitbox", "hitboxes", &hitboxes).text, frame->hitbox_count);
}

static void put_sprite(source *baked, text_buffer *to, const grz_sprite *sprite, bool with_art) {
    text_buffer items = {0};
    for (int32_t i = 0; i < sprite->frame_count; i++) {
        put_frame(baked, &items, &sprite->frames[i], with_art);
    }
    put(to, "\n    .width = %d, .height = %d,\n    .frames = %s, .frame_count = %d,", sprite->width,
        sprite->height, define_array(baked, "grz_frame", "frames", &items).text,
        sprite->frame_count);
    for (int32_t i = 0; i < sprite->tag_count; i++) {
        const grz_tag *tag = &sprite->tags[i];
        open_named(&items, tag->name);
        put(&items, ", .first = %d, .last = %d, .playback = %s, .repeat = %d},", tag->first,
            tag->last, playbacks[tag->playback], tag->repeat);
    }
    put(to, "\n    .tags = %s, .tag_count = %d,",
        define_array(baked, "grz_tag", "tags", &items).text, sprite->tag_count);
    const grz_sheet *sheet = &sprite->sheet;
    put(to,
        "\n    .sheet = {.frame_width = %d, .frame_height = %d, .margin = %d, .spacing = %d,"
        "\n              .clear = %s, .key = 0x%06x, .clear_index = %d, .min_alpha = %d",
        sheet->frame_width, sheet->frame_height, sheet->margin, sheet->spacing,
        clear_rules[sheet->clear], sheet->key, sheet->clear_index, sheet->min_alpha);
    if (sheet->hitbox_layers) {
        put(to, ", .hitbox_layers = ");
        put_string(to, sheet->hitbox_layers);
    } else {
        put(to, ", .hitbox_layers = NULL");
    }
    put(to, "},");
}

static phrase define_cells(source *baked, const grz_tilemap *map, block of) {
    text_buffer cells = {0};
    size_t columns = (size_t)of.columns;
    for (size_t i = 0; i < columns * (size_t)of.rows; i++) {
        put_number(&cells, cell_value(map, of.cells, i), i, columns <= 128 ? columns : 32);
    }
    return define_array(baked,
                        phrase_of("uint%d_t", map->cell_bytes ? map->cell_bytes * 8 : 8).text,
                        "cells", &cells);
}

static void put_tiles(source *baked, text_buffer *to, const grz_tilemap *map) {
    text_buffer tiles = {0};
    for (int32_t i = 0; map->tiles && i < map->tile_count; i++) {
        const grz_tile *tile = &map->tiles[i];
        put(&tiles, "\n    {.kind = %s", tile_kinds[tile->kind]);
        if (tile->left != 0 || tile->right != 0) {
            put(&tiles, ", .left = %s, .right = %s", double_literal(tile->left).text,
                double_literal(tile->right).text);
        }
        put_shapes(baked, &tiles, tile->shapes, tile->shape_count);
        put(&tiles, "},");
    }
    if (map->tiles && map->tile_count == 0) { /* an empty table is not the same as none */
        put(&tiles, "\n    {.kind = GRZ_TILE_EMPTY},");
    }
    put(to, ".tiles = %s, .tile_count = %d", define_array(baked, "grz_tile", "tiles", &tiles).text,
        map->tile_count);
}

static void put_map(source *baked, text_buffer *to, const grz_tilemap *map) {
    static const char next[] = ",\n             ";
    put(to, ",\n     .map = {.cells = %s, .cell_bytes = %d, .columns = %d, .rows = %d%s",
        map->cells ? define_cells(baked, map, block_at(map, 0)).text : "0", map->cell_bytes,
        map->columns, map->rows, next);
    put(to, ".tile_width = %s, .tile_height = %s, .origin = %s%s",
        double_literal(map->tile_width).text, double_literal(map->tile_height).text,
        vec_literal(map->origin).text, next);
    put_tiles(baked, to, map);
    put(to, ", .open = %s", bool_literal(map->open));
    if (!map->cells) {
        text_buffer chunks = {0};
        for (int32_t i = 0; i < map->chunk_count; i++) {
            put(&chunks, "\n    {.column = %d, .row = %d, .cells = %s},", map->chunks[i].column,
                map->chunks[i].row, define_cells(baked, map, block_at(map, i)).text);
        }
        put(to, "%s.chunks = %s, .chunk_count = %d, .chunk_columns = %d, .chunk_rows = %d", next,
            define_array(baked, "grz_chunk", "chunks", &chunks).text, map->chunk_count,
            map->chunk_columns, map->chunk_rows);
    }
    put(to, "}");
}

static void put_layer(source *baked, text_buffer *to, const grz_layer *layer) {
    grz_rect bounds = layer->bounds;
    open_named(to, layer->name);
    put_map(baked, to, &layer->map);
    put(to, ",\n     .filled = %d, .bounds = {%s, %s, %s, %s}, .in_map = %s", layer->filled,
        double_literal(bounds.x).text, double_literal(bounds.y).text,
        double_literal(bounds.width).text, double_literal(bounds.height).text,
        bool_literal(layer->in_map));
    close_with_properties(baked, to, layer->properties);
}

static phrase define_polyline(source *baked, const grz_polyline *line) {
    text_buffer points = {0};
    text_buffer item = {0};
    for (int32_t i = 0; i < line->count; i++) {
        put(&points, "\n    %s,", vec_literal(line->points[i]).text);
    }
    put(&item, "\n    {.points = %s, .count = %d, .closed = %s},",
        define_array(baked, "grz_vec", "points", &points).text, line->count,
        bool_literal(line->closed));
    return define_array(baked, "grz_polyline", "polyline", &item);
}

static void put_object(source *baked, text_buffer *to, const grz_object *object) {
    open_named(to, object->name);
    put(to, ", .class_name = ");
    put_string(to, object->class_name);
    put(to, ", .layer = ");
    put_string(to, object->layer);
    put(to, ",\n     .position = %s, .kind = %s, .in_map = %s", vec_literal(object->position).text,
        tile_kinds[object->kind], bool_literal(object->in_map));
    put_shapes(baked, to, object->shapes, object->shape_count);
    put(to, ",\n     .id = %d", object->id);
    if (object->polyline) {
        put(to, ", .polyline = %s", define_polyline(baked, object->polyline).text);
    }
    close_with_properties(baked, to, object->properties);
}

static void put_legend(source *baked, text_buffer *to, const grz_legend *entry) {
    open_named(to, entry->name);
    put(to, ", .id = %u, .tileset = ", entry->id);
    put_string(to, entry->tileset);
    put(to, ", .index = %u%s%s%s", entry->index, entry->flip_x ? ", .flip_x = true" : "",
        entry->flip_y ? ", .flip_y = true" : "",
        entry->flip_diagonal ? ", .flip_diagonal = true" : "");
    close_with_properties(baked, to, entry->properties);
}

static void put_level(source *baked, text_buffer *to, const grz_level *level) {
    text_buffer items = {0};
    open_named(to, level->name);
    put_map(baked, to, &level->map);
    for (int32_t i = 0; level->legend && i < level->map.tile_count; i++) {
        put_legend(baked, &items, &level->legend[i]);
    }
    put(to, ",\n     .legend = %s, .position = %s",
        define_array(baked, "grz_legend", "legend", &items).text,
        vec_literal(level->position).text);
    for (int32_t i = 0; i < level->layer_count; i++) {
        put_layer(baked, &items, &level->layers[i]);
    }
    put(to, ",\n     .layers = %s, .layer_count = %d",
        define_array(baked, "grz_layer", "layers", &items).text, level->layer_count);
    for (int32_t i = 0; i < level->object_count; i++) {
        put_object(baked, &items, &level->objects[i]);
    }
    put(to, ",\n     .objects = %s, .object_count = %d,\n     .solid_rule = ",
        define_array(baked, "grz_object", "objects", &items).text, level->object_count);
    put_string(to, level->solid_rule);
    close_with_properties(baked, to, level->properties);
}

static void put_levels(source *baked, text_buffer *to, const grz_levels *levels) {
    text_buffer items = {0};
    for (int32_t i = 0; i < levels->count; i++) {
        put_level(baked, &items, &levels->levels[i]);
    }
    put(to, "\n    .levels = %s, .count = %d,",
        define_array(baked, "grz_level", "list", &items).text, levels->count);
}

void bake_for_core(source *baked, const asset *loaded, bool with_art) {
    text_buffer value = {0};
    if (loaded->levels) {
        put_levels(baked, &value, loaded->levels);
    } else {
        put_sprite(baked, &value, loaded->sprite, with_art);
    }
    define_public(
        baked, phrase_of("%s %s", loaded->levels ? "grz_levels" : "grz_sprite", baked->prefix.text),
        &value);
}

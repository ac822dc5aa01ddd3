/* The 16-bit forms: whole pixels, and rectangles, circles, points and plain tiles alone. */
#include "bake.h"

#include "cells.h"
#include "fit/bounding.h"
#include "outline.h"

#include <math.h>
#include <stdlib.h>

enum { BANK_BYTES = 32768, LARGEST = 32767 };

typedef struct snes_baker {
    source *baked;
    const char *path;
    json_t *warned; /* the warnings so far, since many frames may earn the same one */
    exit_status status;
} snes_baker;

static void warn_once(snes_baker *baker, phrase subject, phrase change) {
    phrase message = phrase_of("%s %s", subject.text, change.text);
    if (!json_object_get(baker->warned, message.text)) {
        json_object_set_new_nocheck(baker->warned, message.text, json_true());
        warn("%s: %s", baker->path, message.text);
    }
}

static void refuse(snes_baker *baker, phrase subject, phrase cause) {
    if (baker->status == EXIT_OK) {
        baker->status =
            bad_input("%s: %s has no 16-bit form: %s", baker->path, subject.text, cause.text);
    }
}

static int32_t to_whole_pixels(snes_baker *baker, phrase subject, double number) {
    double rounded = floor(number + 0.5);
    if (rounded != number) {
        warn_once(baker, subject, phrase_of("is rounded to whole pixels"));
    }
    if (fabs(rounded) > LARGEST) {
        refuse(baker, subject, phrase_of("%.0f is past %d", rounded, LARGEST));
    }
    return (int32_t)rounded;
}

static phrase point_of(snes_baker *baker, phrase subject, grz_vec point) {
    int32_t x = to_whole_pixels(baker, subject, point.x);
    return phrase_of("%d, %d", x, to_whole_pixels(baker, subject, point.y));
}

static const char *type_of(const grz_shape *shape) {
    return shape->kind == GRZ_POINT ? "Point" : shape->kind == GRZ_CIRCLE ? "Circle" : "Rect";
}

/* A shape's fields. There are none for a box with no area: as a Rect, it could hit something. */
static phrase fields_of(snes_baker *baker, phrase subject, const grz_shape *shape, grz_vec origin) {
    outline of = outline_transformed(outline_of(shape), 1, (grz_vec){-origin.x, -origin.y});
    if (of.kind == GRZ_POINT) {
        return point_of(baker, subject, of.points[0]);
    }
    if (of.kind == GRZ_CIRCLE) {
        phrase centre = point_of(baker, subject, of.points[0]);
        return phrase_of("%s, %d", centre.text, to_whole_pixels(baker, subject, of.radius));
    }
    grz_rect box = outline_bounds(&of);
    double edges[4] = {box.x, box.y, box.x + box.width, box.y + box.height};
    int32_t at[4];
    for (int32_t i = 0; i < 4; i++) {
        double outward = i < 2 ? floor(edges[i]) : ceil(edges[i]);
        at[i] = to_whole_pixels(baker, subject, of.kind == GRZ_BOX ? edges[i] : outward);
    }
    if (at[2] == at[0] || at[3] == at[1]) {
        warn_once(baker, subject, phrase_of("has no area in whole pixels, and is left out"));
        return (phrase){""};
    }
    if (of.kind != GRZ_BOX) {
        warn_once(baker, subject,
                  phrase_of("is a %s, and becomes the Rect around it", grzi_shape_name(of.kind)));
    }
    return phrase_of("%d, %d, %d, %d", at[0], at[1], at[2] - at[0], at[3] - at[1]);
}

static phrase name_for(snes_baker *baker, phrase ending) {
    return unique_identifier(baker->baked,
                             phrase_of("%s_%s", baker->baked->prefix.text, ending.text));
}

static void define_enumerator(snes_baker *baker, phrase ending, int32_t value) {
    put(&baker->baked->declarations, "enum { %s = %d };\n", name_for(baker, ending).text, value);
}

static void define_value(snes_baker *baker, const char *type, phrase name, phrase fields) {
    text_buffer value = {0};
    put(&value, "\n    %s", fields.text);
    define_public(baker->baked, phrase_of("%s %s", type, name.text), &value);
}

static void define_list(snes_baker *baker, const char *type, phrase ending, int32_t count,
                        text_buffer *items) {
    define_public(baker->baked, phrase_of("%s %s[%d]", type, name_for(baker, ending).text, count),
                  items);
}

/* Sorts hitboxes into tracks: one for each name and type, and more where a frame repeats those.
 * A track lists each frame's index of its hitbox, or null. */
static json_t *tracks_of(const grz_sprite *sprite) {
    json_t *tracks = json_object();
    for (int32_t f = 0; f < sprite->frame_count; f++) {
        for (int32_t i = 0; i < sprite->frames[f].hitbox_count; i++) {
            const grz_hitbox *hitbox = &sprite->frames[f].hitboxes[i];
            json_t *track = NULL;
            for (int32_t occurrence = 0; !track || json_array_size(track) > (size_t)f;
                 occurrence++) {
                phrase key =
                    phrase_of("%d %s %s", occurrence, type_of(&hitbox->shape), hitbox->name);
                if (!json_object_get(tracks, key.text)) {
                    json_object_set_new_nocheck(tracks, key.text, json_array());
                }
                track = json_object_get(tracks, key.text);
            }
            while (json_array_size(track) < (size_t)f) {
                json_array_append_new(track, json_null());
            }
            json_array_append_new(track, json_integer(i));
        }
    }
    return tracks;
}

static void define_track(snes_baker *baker, const grz_sprite *sprite, const json_t *track) {
    const grz_hitbox *hitbox = &(const grz_hitbox){.name = ""};
    text_buffer pointers = {0};
    for (int32_t f = 0; f < sprite->frame_count; f++) {
        const json_t *index = json_array_get(track, (size_t)f);
        text_buffer item = {0};
        if (json_is_integer(index)) {
            hitbox = &sprite->frames[f].hitboxes[json_integer_value(index)];
            phrase subject = phrase_of("the hitbox %s", quoted(hitbox->name).text);
            phrase fields = fields_of(baker, subject, &hitbox->shape, (grz_vec){0, 0});
            if (*fields.text) {
                put(&item, "\n    {%s}", fields.text);
            }
        }
        put(&pointers, "\n    %s,",
            define_array(baker->baked, type_of(&hitbox->shape), "shape", &item).text);
    }
    define_list(baker, phrase_of("%s *const", type_of(&hitbox->shape)).text,
                phrase_of("hitbox_%s", word_from(hitbox->name, "unnamed").text),
                sprite->frame_count, &pointers);
}

/* The 16-bit library has no masks. In their place is the Rect around each one's solid pixels. */
static void put_bounds(snes_baker *baker, text_buffer *to, const grz_frame *frame) {
    hull around = hull_of(frame, 1);
    grz_shape box;
    text_buffer item = {0};
    if (around.count &&
        fit_shape(&box, &around, (fit_request){.kind = GRZ_BOX, .shrink = 1}) == GRZ_OK) {
        put(&item, "\n    {%s}", fields_of(baker, phrase_of("a mask"), &box, (grz_vec){0, 0}).text);
    }
    put(to, "\n    %s,", define_array(baker->baked, "Rect", "shape", &item).text);
    free(around.points);
}

static void define_sprite(snes_baker *baker, const grz_sprite *sprite) {
    int32_t count = sprite->frame_count;
    if (count > BANK_BYTES / 8) {
        refuse(baker, phrase_of("the sprite"),
               phrase_of("its %d frames would not fit in a bank", count));
        return;
    }
    define_enumerator(baker, phrase_of("frame_count"), count);
    text_buffer bounds = {0};
    text_buffer pivots = {0};
    text_buffer times = {0};
    for (int32_t i = 0; i < count; i++) {
        const grz_frame *frame = &sprite->frames[i];
        put_bounds(baker, &bounds, frame);
        put(&pivots, "\n    {%s},", point_of(baker, phrase_of("the pivot"), frame->pivot).text);
        put_number(
            &times,
            (uint32_t)to_whole_pixels(baker, phrase_of("a frame's time"), frame->milliseconds),
            (size_t)i, 16);
    }
    define_list(baker, "Rect *const", phrase_of("bounds"), count, &bounds);
    define_list(baker, "Point", phrase_of("pivots"), count, &pivots);
    define_list(baker, "u16", phrase_of("milliseconds"), count, &times);

    json_t *tracks = tracks_of(sprite);
    for (void *each = json_object_iter(tracks); each; each = json_object_iter_next(tracks, each)) {
        define_track(baker, sprite, json_object_iter_value(each));
    }
    if (json_object_size(tracks) == 0) {
        warn_once(baker, phrase_of("the sprite"),
                  phrase_of("has no hitboxes, and a mask becomes the Rect around it"));
    }
    json_decref(tracks);
    for (int32_t i = 0; i < sprite->tag_count; i++) {
        phrase word = word_from(sprite->tags[i].name, "unnamed");
        define_enumerator(baker, phrase_of("tag_%s_first", word.text), sprite->tags[i].first);
        define_enumerator(baker, phrase_of("tag_%s_last", word.text), sprite->tags[i].last);
    }
}

typedef struct byte_map {
    const grz_tilemap *map;
    uint8_t bytes[BANK_BYTES];
    int32_t kinds[TILE_KINDS];
    int32_t shaped;
} byte_map;

static void flatten_cell(void *user, const grz_cell *cell, grz_rect rect) {
    (void)rect;
    byte_map *flat = user;
    if (cell->column >= 0 && cell->column < flat->map->columns && cell->row >= 0 &&
        cell->row < flat->map->rows) {
        bool free_to_enter = cell->kind == GRZ_TILE_TRIGGER;
        flat->bytes[cell->row * flat->map->columns + cell->column] =
            free_to_enter ? 0 : (uint8_t)cell->kind;
        flat->kinds[cell->kind]++;
        flat->shaped +=
            cell->kind == GRZ_TILE_SOLID && tile_of(flat->map, cell->value)->shape_count > 0;
    }
}

static void warn_of_tiles(snes_baker *baker, phrase subject, const byte_map *flat) {
    for (grz_tile_kind kind = GRZ_TILE_SOLID; kind <= GRZ_TILE_CEILING; kind++) {
        int32_t count = kind == GRZ_TILE_SOLID ? flat->shaped : flat->kinds[kind];
        phrase noun =
            phrase_of("%s tile", kind == GRZ_TILE_SOLID ? "partly filled" : tile_kind_name(kind));
        if (count) {
            warn_once(baker, subject,
                      phrase_of("has %s, baked as %s", counted(count, noun.text).text,
                                kind == GRZ_TILE_TRIGGER ? "free" : "wholly solid"));
        }
    }
    if (flat->map->open) {
        warn_once(baker, subject, phrase_of("is open, but the outside of a TileMap is solid"));
    }
    if (flat->map->origin.x != 0 || flat->map->origin.y != 0) {
        warn_once(baker, subject,
                  phrase_of("starts at (%.9g, %.9g), and is moved to (0, 0) with its objects",
                            flat->map->origin.x, flat->map->origin.y));
    }
}

static void define_map(snes_baker *baker, phrase subject, const grz_tilemap *map,
                       const char *part) {
    double size = map->tile_width;
    if (size != map->tile_height || (size != 8 && size != 16 && size != 32)) {
        refuse(baker, subject,
               phrase_of("its tiles are %gx%g, not squares of 8, 16 or 32 px", size,
                         map->tile_height));
        return;
    }
    int64_t count = (int64_t)map->columns * map->rows;
    if (count < 1 || count > BANK_BYTES || fmax(map->columns, map->rows) * size > LARGEST) {
        refuse(
            baker, subject,
            phrase_of("it has %dx%d tiles; a TileMap has from 1 to %d, and up to %d px on a side",
                      map->columns, map->rows, BANK_BYTES, LARGEST));
        return;
    }
    byte_map flat = {.map = map};
    visit_cells(map, flatten_cell, &flat);
    warn_of_tiles(baker, subject, &flat);
    text_buffer tiles = {0};
    for (size_t i = 0; i < (size_t)count; i++) {
        put_number(&tiles, flat.bytes[i], i, map->columns <= 128 ? (size_t)map->columns : 32);
    }
    phrase array = define_array(baker->baked, "u8", "tiles", &tiles);
    define_value(baker, "TileMap", name_for(baker, phrase_of("%smap", part)),
                 phrase_of("%s, %d, %d, %.0f", array.text, map->columns, map->rows, size));
}

static void define_object(snes_baker *baker, const grz_object *object, grz_vec origin,
                          const char *part) {
    const char *title = *object->name ? object->name : object->class_name;
    phrase subject = phrase_of("the object %s", quoted(title).text);
    phrase name = name_for(baker, phrase_of("%sobject_%s", part, word_from(title, "unnamed").text));
    grz_vec position = {object->position.x - origin.x, object->position.y - origin.y};
    define_value(baker, "Point", name, point_of(baker, subject, position));
    for (int32_t i = 0; i < object->shape_count; i++) {
        phrase fields = fields_of(baker, subject, &object->shapes[i], origin);
        if (*fields.text) {
            define_value(baker, type_of(&object->shapes[i]),
                         unique_identifier(baker->baked, phrase_of("%s_shape", name.text)), fields);
        }
    }
}

static void define_levels(snes_baker *baker, const grz_levels *levels) {
    for (int32_t l = 0; l < levels->count && baker->status == EXIT_OK; l++) {
        const grz_level *level = &levels->levels[l];
        phrase part = levels->count > 1 ? phrase_of("%s_", word_from(level->name, "level").text)
                                        : (phrase){""};
        define_map(baker, phrase_of("the level %s", quoted(level->name).text), &level->map,
                   part.text);
        for (int32_t i = 0; i < level->object_count && baker->status == EXIT_OK; i++) {
            define_object(baker, &level->objects[i], level->map.origin, part.text);
        }
    }
}

exit_status bake_for_snes(source *baked, const asset *loaded) {
    snes_baker baker = {.baked = baked, .path = loaded->path, .warned = json_object()};
    if (loaded->levels) {
        define_levels(&baker, loaded->levels);
    } else {
        define_sprite(&baker, loaded->sprite);
    }
    json_decref(baker.warned);
    return baker.status;
}

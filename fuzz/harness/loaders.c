#include "loaders.h"

#include <graze/import.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define CHECK(condition) check_invariant(condition, #condition)

static void check_invariant(bool holds, const char *what) {
    if (!holds) {
        (void)fprintf(stderr, "broken invariant: %s\n", what);
        abort();
    }
}

typedef struct input {
    const uint8_t *data;
    size_t size;
} input;

static bool read_fixture(const char *path, const void **data, size_t *size) {
    static const char *const names[] = {
        "ship.png",     "walk.png",          "sets/rock.tsx",       "sets/rock.tsj", "sets/lamp.tx",
        "sets/lamp.tj", "keep/Cellar.ldtkl", "vault.tiled-project", "sets/door.tx",  "cave.tmx"};
    static char contents[COUNT_OF(names)][8192];
    static size_t sizes[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(path, names[i]) == 0) {
            if (sizes[i] == 0) {
                char full[4096];
                (void)snprintf(full, sizeof full, SOURCE_DIR "/tests/import/fixtures/%s", names[i]);
                FILE *const file = fopen(full, "rb");
                CHECK(file != NULL);
                sizes[i] = fread(contents[i], 1, sizeof contents[i], file);
                (void)fclose(file);
            }
            *data = contents[i];
            *size = sizes[i];
            return true;
        }
    }
    return false;
}

static bool read_file(void *user, const char *path, const void **data, size_t *size) {
    const input *const in = user;
    if (strcmp(path, "input") == 0 || strcmp(path, "sets/input") == 0 ||
        strcmp(path, "ship.hitbox.json") == 0) {
        *data = in->data;
        *size = in->size;
        return true;
    }
    return read_fixture(path, data, size);
}

static void check_report(grz_status status, const void *result, const grz_report *report) {
    CHECK((status == GRZ_OK) == (result != NULL));
    CHECK((status == GRZ_OK) == (report->error[0] == '\0'));
    CHECK((report->warning_count == 0) == (strlen(report->warnings) == 0));
}

static void check_property(const grz_property *property) {
    if (property) {
        CHECK(property->name && property->text && property->number - property->number == 0);
        CHECK(property->member_count == 0 || property->type == GRZ_PROPERTY_GROUP ||
              property->type == GRZ_PROPERTY_LIST);
        for (int32_t i = 0; i < property->member_count; i++) {
            check_property(&property->members[i]);
        }
    }
}

static void check_frame(const grz_sprite *sprite, const grz_frame *frame) {
    CHECK(frame->name && frame->mask.width <= sprite->width &&
          frame->mask.height <= sprite->height);
    const int32_t x = frame->mask.width - 1;
    const int32_t y = frame->mask.height - 1;
    const uint8_t alpha = frame->rgba[(y * frame->mask.width + x) * 4 + 3];
    CHECK(grz_mask_get(&frame->mask, x, y) ==
          (alpha >= (sprite->sheet.min_alpha ? sprite->sheet.min_alpha : 128)));
    for (int32_t i = 0; i < frame->hitbox_count; i++) {
        CHECK(frame->hitboxes[i].name && grz_shape_check(&frame->hitboxes[i].shape) == GRZ_OK);
        check_property(frame->hitboxes[i].properties);
    }
}

static void load_sprite(const char *path, grz_sprite_options options, input in) {
    const grz_sprite *sprite = NULL;
    grz_report report;
    options.source = (grz_source){.read = read_file, .user = &in};
    const grz_status status = grz_sprite_load(&sprite, path, &options, &report);
    check_report(status, sprite, &report);
    for (int32_t i = 0; sprite && i < sprite->frame_count; i++) {
        check_frame(sprite, &sprite->frames[i]);
    }
    for (int32_t i = 0; sprite && i < sprite->tag_count; i++) {
        const grz_tag *const tag = &sprite->tags[i];
        CHECK(tag->name && tag->first >= 0 && tag->first <= tag->last &&
              tag->last < sprite->frame_count);
    }
    grz_sprite_free(sprite);
}

void fuzz_sprite(const uint8_t *data, size_t size) {
    static const grz_sprite_options choices[] = {
        {.min_alpha = 0},
        {.min_alpha = 1, .clear = GRZ_CLEAR_BY_KEY, .key = 0xff00ff},
        {.frame_width = 2, .frame_height = 1, .margin = 1, .spacing = 1},
        {.min_alpha = 255, .hitbox_layers = "body, hurtbox, attacks, map, mist"},
        {.clear = GRZ_CLEAR_BY_INDEX}};
    load_sprite("input", choices[size % COUNT_OF(choices)], (input){data, size});
}

void fuzz_hitbox_file(const uint8_t *data, size_t size) {
    load_sprite("ship.png", (grz_sprite_options){0}, (input){data, size});
}

/* Looks at the corners and the middle, which is enough to show cells that are not all there. */
static void check_map(const grz_level *level, const grz_tilemap *map) {
    CHECK(grz_tilemap_check(map) == GRZ_OK);
    for (int32_t i = 0; i < 3; i++) {
        const int32_t column = (map->columns - 1) * i / 2;
        const int32_t row = (map->rows - 1) * i / 2;
        grz_cell cell;
        CHECK(grz_tilemap_at(map, map->origin.x + column * map->tile_width,
                             map->origin.y + row * map->tile_height, &cell) == GRZ_OK);
        CHECK(cell.value < (uint32_t)level->map.tile_count);
        CHECK(level->legend[cell.value].name && level->legend[cell.value].tileset);
        check_property(level->legend[cell.value].properties);
    }
}

static void check_level(const grz_level *level) {
    CHECK(level->solid_rule && strlen(level->solid_rule) > 0);
    check_map(level, &level->map);
    check_property(level->properties);
    for (int32_t i = 0; i < level->layer_count; i++) {
        check_map(level, &level->layers[i].map);
        check_property(level->layers[i].properties);
    }
    for (int32_t i = 0; i < level->object_count; i++) {
        const grz_object *const object = &level->objects[i];
        CHECK(object->name && object->class_name && object->layer);
        CHECK(!object->polyline || object->polyline->count > 0);
        check_property(object->properties);
        for (int32_t k = 0; k < object->shape_count; k++) {
            CHECK(grz_shape_check(&object->shapes[k]) == GRZ_OK);
        }
    }
}

static const char with_classes[] =
    "<map class='Door' tilewidth='16' tileheight='16'><objectgroup name='Things'><object "
    "template='sets/door.tx'/></objectgroup><group name='World' class='Loot'/></map>";

/* `host` is a map that refers to the input, or NULL to load the input itself. */
static void load_levels(const char *host, input in, grz_report *report) {
    static const grz_level_options choices[] = {
        {.open = false},
        {.open = true},
        {.solid = "1-4", .one_way = "5", .slope = "6,7:0:4,8:4:2:ceiling", .trigger = "9"},
        {.open = true, .slope = "1-3", .tile_width = 0.5, .tile_height = 300},
        {.layers = "world,things"},
        {.shapes_only = true, .project = "vault.tiled-project"}};
    grz_level_options options = choices[in.size % COUNT_OF(choices)];
    options.project = host == with_classes ? "input" : options.project;
    options.source =
        (grz_source){.data = host, .size = host ? strlen(host) : 0, .read = read_file, .user = &in};
    const grz_levels *levels = NULL;
    const grz_status status = grz_levels_load(&levels, host ? "host" : "input", &options, report);
    check_report(status, levels, report);
    for (int32_t i = 0; levels && i < levels->count; i++) {
        check_level(&levels->levels[i]);
    }
    grz_levels_free(levels);
}

void fuzz_levels(const uint8_t *data, size_t size) {
    static const char with_tileset[] =
        "<map width='4' height='2' tilewidth='16' tileheight='16'><tileset source='sets/input'/>"
        "<layer name='World' width='4' height='2'><data>2,3,4,5,3758096390,7,8,536870917</data>"
        "</layer><objectgroup name='Things'><object gid='1073741831' width='40' height='24' "
        "rotation='30' type='solid'/></objectgroup></map>";
    static const char with_template[] =
        "<map width='4' height='2' tilewidth='16' tileheight='16'><group name='World'>"
        "<objectgroup name='Things' class='solid'><object template='sets/input' x='9' y='20'/>"
        "</objectgroup></group></map>";
    const input in = {data, size};
    grz_report report;
    load_levels(NULL, in, &report);
    if (strstr(report.error, "this is a Tiled project")) {
        load_levels(with_classes, in, &report);
    } else if (strstr(report.error, "this is a Tiled t")) {
        load_levels(strstr(report.error, "tileset") ? with_tileset : with_template, in, &report);
    }
}

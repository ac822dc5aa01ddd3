#include "loading.h"

grz_report report;
const grz_sprite *sprite;
const grz_levels *levels;
const grz_level *level;

static bool try_blob(const char *path, blob *out) {
    FILE *const file = fopen(path, "rb");
    if (file) {
        out->size = fread(out->data, 1, sizeof out->data - 1, file);
        out->data[out->size] = '\0';
        (void)fclose(file);
    }
    return file != NULL;
}

blob read_blob(const char *path) {
    blob content = {.size = 0};
    assert_true(try_blob(path, &content));
    return content;
}

const char *scratch(const char *name) {
    static char path[4096];
    (void)snprintf(path, sizeof path, SCRATCH_DIR "/%s", name);
    return path;
}

static struct { const char *name, *text; } offers[16];

void offer(const char *name, const char *text) {
    int32_t i = 0;
    while (offers[i].name && strcmp(offers[i].name, name) != 0) {
        i++;
    }
    offers[i].name = name;
    offers[i].text = text;
}

static bool read_offer(void *user, const char *path, const void **data, size_t *size) {
    static blob content;
    (void)user;
    for (int32_t i = 0; offers[i].name; i++) {
        if (offers[i].text && strcmp(offers[i].name, path) == 0) {
            *data = offers[i].text;
            *size = strlen(offers[i].text);
            return true;
        }
    }
    char full[4096];
    (void)snprintf(full, sizeof full, FIXTURES "%s", path);
    const bool found = try_blob(full, &content);
    *data = content.data;
    *size = content.size;
    return found;
}

grz_source from_memory(const void *data, size_t size) {
    return (grz_source){.data = data, .size = size, .read = read_offer};
}

grz_status load_sprite(const char *path, const grz_sprite_options *options) {
    grz_sprite_free(sprite);
    sprite = NULL;
    return grz_sprite_load(&sprite, path, options, &report);
}

grz_status load_levels(const char *path, const grz_level_options *options) {
    grz_levels_free(levels);
    levels = NULL;
    const grz_status status = grz_levels_load(&levels, path, options, &report);
    level = levels ? levels->levels : NULL;
    if (level) {
        assert_ok(grz_tilemap_check(&level->map));
    }
    return status;
}

grz_status sprite_from(const char *text) {
    return load_sprite("test", &(grz_sprite_options){.source = from_memory(text, strlen(text))});
}

grz_status levels_from(const char *text, const grz_level_options *options) {
    grz_level_options all = options ? *options : (grz_level_options){0};
    all.source = from_memory(text, strlen(text));
    return load_levels("test", &all);
}

static char written[4096];
#define WRITE(...)                                                                                 \
    (void)snprintf(written + strlen(written), sizeof written - strlen(written), __VA_ARGS__)

const char *mask_picture(const grz_mask *mask) {
    written[0] = '\0';
    for (int32_t i = 0; i < mask->width * mask->height; i++) {
        WRITE("%s%c", i > 0 && i % mask->width == 0 ? "|" : "",
              grz_mask_get(mask, i % mask->width, i / mask->width) ? '#' : '.');
    }
    return written;
}

uint32_t value_at(const grz_tilemap *map, int32_t column, int32_t row) {
    grz_cell cell;
    assert_ok(grz_tilemap_at(map, map->origin.x + column * map->tile_width,
                             map->origin.y + row * map->tile_height, &cell));
    return cell.value;
}

const grz_tile *tile_at(int32_t column, int32_t row) {
    return &level->map.tiles[value_at(&level->map, column, row)];
}

const char *map_picture(const grz_tilemap *map) {
    written[0] = '\0';
    for (int32_t i = 0; i < map->columns * map->rows; i++) {
        const grz_tile *const tile = &map->tiles[value_at(map, i % map->columns, i / map->columns)];
        const bool partial = tile->kind == GRZ_TILE_SOLID && tile->shape_count > 0;
        WRITE("%s%c", i > 0 && i % map->columns == 0 ? "|" : "",
              partial ? '+' : ".#-!fc"[tile->kind]);
    }
    return written;
}

const char *shapes_text(const grz_shape *shapes, int32_t count) {
    static const char *const kinds[] = {"nothing", "point",   "box", "circle",
                                        "capsule", "polygon", "mask"};
    written[0] = '\0';
    for (int32_t i = 0; i < count; i++) {
        const grz_shape *const s = &shapes[i];
        const grz_rect b = grz_bounds(s);
        WRITE("%s%s", i ? "; " : "", kinds[s->kind]);
        if (s->kind == GRZ_BOX || s->kind == GRZ_POLYGON || s->kind == GRZ_MASK) {
            WRITE(" %g %g %g %g", b.x, b.y, b.width, b.height);
            continue;
        }
        for (int32_t k = 0; k < s->count; k++) {
            WRITE(" %g %g", grz_to_pixels(s->points[k].x), grz_to_pixels(s->points[k].y));
        }
        if (s->kind != GRZ_POINT) {
            WRITE(" %g", grz_to_pixels(s->radius));
        }
    }
    return written;
}

const char *tile_text(int32_t column, int32_t row) {
    const grz_tile *const tile = tile_at(column, row);
    shapes_text(tile->shapes, tile->shape_count);
    if (tile->kind == GRZ_TILE_FLOOR || tile->kind == GRZ_TILE_CEILING) {
        WRITE("%s %g %g", tile->kind == GRZ_TILE_FLOOR ? "floor" : "ceiling", tile->left,
              tile->right);
    }
    return written[0] ? written : tile->kind == GRZ_TILE_EMPTY ? "empty" : "full";
}

void check_holds(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) {
        print_error("\"%s\" is not in \"%s\"\n", part, text);
        _fail(file, line);
    }
}

void check_outcome(grz_status status, grz_status expected, const char *part, const char *file,
                   int line) {
    if (status != expected) {
        print_error("the status is %d, not %d: %s\n", status, expected, report.error);
        _fail(file, line);
    }
    check_holds(report.error, part, file, line);
}

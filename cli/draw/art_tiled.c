/* Tiled's art: tile layers, whose cells the loader has read, tile objects and image layers. */
#include "art_reader.h"
#include "cells.h"

#include <common/hash_table.h>

#include <math.h>
#include <string.h>

typedef struct tileset {
    const json_t *json;
    const char *file;
    uint32_t first_id;
    hash_table tiles; /* by id: one more than the place in "tiles" */
} tileset;

typedef struct tileset_list {
    tileset *sets;
    int32_t count;
} tileset_list;

/* A tile's part of its image, and how its tileset places it. */
typedef struct tile_art {
    art_piece piece;
    const json_t *set; /* NULL if there is no such tile */
    grz_vec offset;
    bool fills_grid;
} tile_art;

/* A template, with the tileset that its tile is from. Each is read once. */
typedef struct object_template {
    json_t *object;
    tileset set;
} object_template;

typedef struct tiled_reader {
    art_reader *art;
    const grz_level *level;
    level_art *out;
    tileset_list tilesets;
    tile_art *by_value;       /* for each entry of the level's legend */
    json_t *template_numbers; /* by reference */
    object_template *templates;
    int32_t template_count, next_layer;
} tiled_reader;

/* What a group hands down to its layers. */
typedef struct placement {
    grz_vec offset;
    double opacity; /* 0 if it is hidden, or has parallax and so no one place */
} placement;

static tileset read_tileset(import_context *ctx, const json_t *use) {
    const char *holder = ctx->at.file;
    const char *source = grzi_get_text(ctx, use, "source", NULL);
    tileset set = {.first_id = (uint32_t)grzi_get_int(ctx, use, "firstgid", 0, INT32_MAX, 1)};
    set.json = source ? read_tree(ctx, grzi_resolve_path(ctx, source)) : use;
    set.file = ctx->at.file;
    const json_t *tiles = grzi_get(set.json, "tiles");
    for (int32_t i = 0; i < length_of(tiles); i++) {
        int32_t id = grzi_get_int(ctx, grzi_object_at(ctx, tiles, i), "id", 0, INT32_MAX, 0);
        grzi_hash_put(ctx, &set.tiles, (uint64_t)id, (uint32_t)i + 1);
    }
    grzi_at_file(ctx, holder);
    return set;
}

/* The image of a tileset, a tile or a layer that `file` holds; or NULL. */
static const art_image *image_of(art_reader *r, const char *file, const json_t *owner) {
    const char *reference = grzi_get_text(r->ctx, owner, "image", "");
    if (!*reference) {
        return NULL;
    }
    location before = r->ctx->at;
    grzi_at_file(r->ctx, file);
    const char *path = grzi_resolve_path(r->ctx, reference);
    const art_image *image =
        art_image_at(r, path, grzi_get_text(r->ctx, owner, "transparentcolor", NULL));
    r->ctx->at = before;
    return image;
}

static int32_t length_at(import_context *ctx, const json_t *owner, const char *key,
                         int32_t fallback) {
    return grzi_get_int(ctx, owner, key, 0, 1 << 24, fallback);
}

static art_piece part_of_sheet(import_context *ctx, const json_t *set, const art_image *image,
                               uint32_t index) {
    art_piece piece = {.image = image,
                       .width = length_at(ctx, set, "tilewidth", 0),
                       .height = length_at(ctx, set, "tileheight", 0)};
    int64_t margin = length_at(ctx, set, "margin", 0);
    int64_t spacing = length_at(ctx, set, "spacing", 0);
    int64_t columns = piece.width ? (image->width - margin + spacing) / (piece.width + spacing) : 0;
    int64_t y = columns > 0 ? margin + index / columns * (piece.height + spacing) : INT64_MAX;
    if (y >= image->height) {
        return (art_piece){0};
    }
    piece.x = (int32_t)(margin + index % columns * (piece.width + spacing));
    piece.y = (int32_t)y;
    return piece;
}

static tile_art find_tile(art_reader *r, tileset_list list, uint32_t id) {
    import_context *ctx = r->ctx;
    const tileset *set = NULL;
    for (int32_t i = 0; i < list.count; i++) {
        const tileset *each = &list.sets[i];
        set = each->first_id <= id && (!set || each->first_id > set->first_id) ? each : set;
    }
    if (!set || !set->json || id == 0) {
        return (tile_art){0};
    }
    tile_art found = {.set = set->json,
                      .offset = grzi_get_point(ctx, grzi_get(set->json, "tileoffset"), "x", "y"),
                      .fills_grid =
                          strcmp(grzi_get_text(ctx, set->json, "tilerendersize", ""), "grid") == 0};
    uint32_t number = grzi_hash_get(&set->tiles, id - set->first_id);
    const json_t *tile = number ? json_array_get(grzi_get(set->json, "tiles"), number - 1) : NULL;
    const art_image *own = image_of(r, set->file, tile);
    const art_image *sheet = own ? NULL : image_of(r, set->file, set->json);
    if (own) {
        found.piece = (art_piece){.image = own,
                                  .x = length_at(ctx, tile, "x", 0),
                                  .y = length_at(ctx, tile, "y", 0),
                                  .width = length_at(ctx, tile, "width", own->width),
                                  .height = length_at(ctx, tile, "height", own->height)};
    } else if (sheet) {
        found.piece = part_of_sheet(ctx, set->json, sheet, id - set->first_id);
    }
    return found;
}

/* A tile stands on its cell's bottom-left corner, whatever its size. */
static void add_cell(const tiled_reader *r, const grz_tilemap *map, uint32_t value, grz_vec cell,
                     double opacity) {
    const grz_legend *legend = &r->level->legend[value];
    const tile_art *tile = &r->by_value[value];
    art_piece piece = tile->piece;
    grz_vec size = tile->fills_grid        ? (grz_vec){map->tile_width, map->tile_height}
                   : legend->flip_diagonal ? (grz_vec){piece.height, piece.width}
                                           : (grz_vec){piece.width, piece.height};
    piece.corner =
        (grz_vec){cell.x + tile->offset.x, cell.y + map->tile_height - size.y + tile->offset.y};
    piece.across = (grz_vec){size.x, 0};
    piece.down = (grz_vec){0, size.y};
    piece.opacity = opacity;
    art_add(r->art, r->out, piece, (flips){legend->flip_x, legend->flip_y, legend->flip_diagonal});
}

static void read_tile_layer(const tiled_reader *r, const grz_tilemap *map, double opacity) {
    for (int32_t i = 0; i < block_count(map); i++) {
        block cells = block_at(map, i);
        grz_rect place = block_rect(map, cells);
        for (int32_t row = 0; row < cells.rows; row++) {
            for (int32_t column = 0; column < cells.columns; column++) {
                size_t index = (size_t)row * (size_t)cells.columns + (size_t)column;
                grz_vec cell = {place.x + column * map->tile_width,
                                place.y + row * map->tile_height};
                add_cell(r, map, cell_value(map, cells.cells, index), cell, opacity);
            }
        }
    }
}

/* The point of a tile object that its position names, as a share of its size. */
static grz_vec anchor_of(import_context *ctx, const json_t *set) {
    const char *word = grzi_get_text(ctx, set, "objectalignment", "unspecified");
    if (strcmp(word, "unspecified") == 0) {
        return (grz_vec){0, 1};
    }
    return (grz_vec){strstr(word, "left")    ? 0
                     : strstr(word, "right") ? 1
                                             : 0.5,
                     strstr(word, "top")      ? 0
                     : strstr(word, "bottom") ? 1
                                              : 0.5};
}

static void add_object(const tiled_reader *r, const json_t *object, tileset_list tilesets,
                       placement layer) {
    import_context *ctx = r->art->ctx;
    const json_t *gid = grzi_get(object, "gid");
    uint32_t code = gid ? (uint32_t)grzi_as_integer(ctx, gid, "gid", INT32_MIN, UINT32_MAX) : 0;
    tile_art tile = find_tile(r->art, tilesets, code & 0x0fffffff);
    if (!tile.piece.image || !grzi_get_flag(ctx, object, "visible", true)) {
        return;
    }
    art_piece piece = tile.piece;
    grz_vec at = grzi_get_point(ctx, object, "x", "y");
    grz_vec size = grzi_get_point(ctx, object, "width", "height");
    size = (grz_vec){size.x > 0 ? size.x : piece.width, size.y > 0 ? size.y : piece.height};
    double angle = grzi_get_number(ctx, object, "rotation", 0) * M_PI / 180;
    piece.across = (grz_vec){size.x * cos(angle), size.x * sin(angle)};
    piece.down = (grz_vec){-size.y * sin(angle), size.y * cos(angle)};
    grz_vec anchor = anchor_of(ctx, tile.set);
    grz_vec share = {tile.offset.x / max_int(piece.width, 1) - anchor.x,
                     tile.offset.y / max_int(piece.height, 1) - anchor.y};
    piece.corner =
        (grz_vec){layer.offset.x + at.x + share.x * piece.across.x + share.y * piece.down.x,
                  layer.offset.y + at.y + share.x * piece.across.y + share.y * piece.down.y};
    piece.opacity = layer.opacity;
    art_add(r->art, r->out, piece, (flips){.x = code >> 31 & 1, .y = code >> 30 & 1});
}

static const object_template *template_at(tiled_reader *r, const char *reference) {
    import_context *ctx = r->art->ctx;
    const json_t *known = grzi_get(r->template_numbers, reference);
    if (known) {
        return &r->templates[json_integer_value(known)];
    }
    const char *map = ctx->at.file;
    const json_t *root = read_tree(ctx, grzi_resolve_path(ctx, reference));
    object_template read = {grzi_get(root, "object"), read_tileset(ctx, grzi_get(root, "tileset"))};
    grzi_at_file(ctx, map);
    grzi_set(ctx, r->template_numbers, reference, json_integer(r->template_count));
    *APPEND(ctx, SCRATCH, r->templates, r->template_count) = read;
    return &r->templates[r->template_count - 1];
}

static void read_objects(tiled_reader *r, const json_t *objects, placement layer) {
    import_context *ctx = r->art->ctx;
    for (int32_t i = 0; i < length_of(objects); i++) {
        json_t *object = grzi_object_at(ctx, objects, i);
        const char *reference = grzi_get_text(ctx, object, "template", NULL);
        object_template base = reference ? *template_at(r, reference) : (object_template){0};
        bool has_own_tile = grzi_get(object, "gid") != NULL;
        require(ctx,
                !json_is_object(base.object) || !json_object_update_missing(object, base.object),
                GRZ_ERROR_MEMORY);
        add_object(r, object, has_own_tile ? r->tilesets : (tileset_list){&base.set, 1}, layer);
    }
}

static void read_image_layer(const tiled_reader *r, const json_t *json, placement layer) {
    const art_image *image = image_of(r->art, r->art->ctx->at.file, json);
    if (image) {
        art_piece piece = {.image = image,
                           .width = image->width,
                           .height = image->height,
                           .corner = layer.offset,
                           .across = {image->width, 0},
                           .down = {0, image->height},
                           .opacity = layer.opacity};
        art_add(r->art, r->out, piece, (flips){0});
    }
}

static placement placement_of(import_context *ctx, const json_t *json, placement group) {
    grz_vec offset = grzi_get_point(ctx, json, "offsetx", "offsety");
    bool shown = grzi_get_flag(ctx, json, "visible", true) &&
                 grzi_get_number(ctx, json, "parallaxx", 1) == 1 &&
                 grzi_get_number(ctx, json, "parallaxy", 1) == 1;
    return (placement){{group.offset.x + offset.x, group.offset.y + offset.y},
                       shown ? group.opacity * grzi_get_number(ctx, json, "opacity", 1) : 0};
}

/* The level has the tile layers in this same order. */
static void read_layers(tiled_reader *r, const json_t *parent, placement group) {
    import_context *ctx = r->art->ctx;
    const json_t *layers = grzi_get_list(ctx, parent, "layers");
    for (int32_t i = 0; i < length_of(layers); i++) {
        const json_t *json = grzi_object_at(ctx, layers, i);
        const char *type = grzi_get_text(ctx, json, "type", "tilelayer");
        placement layer = placement_of(ctx, json, group);
        int32_t index = strcmp(type, "tilelayer") == 0 ? r->next_layer++ : INT32_MAX;
        if (strcmp(type, "group") == 0) {
            read_layers(r, json, layer);
        } else if (layer.opacity <= 0) {
            continue;
        } else if (index < r->level->layer_count) {
            read_tile_layer(r, &r->level->layers[index].map, layer.opacity);
        } else if (strcmp(type, "imagelayer") == 0) {
            read_image_layer(r, json, layer);
        } else {
            read_objects(r, grzi_get_list(ctx, json, "objects"), layer);
        }
    }
}

void read_tiled_art(art_reader *r, const json_t *map, int32_t level) {
    import_context *ctx = r->ctx;
    tiled_reader reader = {.art = r,
                           .level = &r->levels->levels[level],
                           .out = &r->all[level],
                           .template_numbers = grzi_own(ctx, json_object())};
    const json_t *uses = grzi_get_list(ctx, map, "tilesets");
    for (int32_t i = 0; i < length_of(uses); i++) {
        tileset set = read_tileset(ctx, grzi_object_at(ctx, uses, i));
        *APPEND(ctx, SCRATCH, reader.tilesets.sets, reader.tilesets.count) = set;
    }
    int32_t values = reader.level->map.tile_count;
    reader.by_value = grzi_allocate(ctx, SCRATCH, values, sizeof *reader.by_value);
    for (int32_t i = 0; i < values; i++) {
        reader.by_value[i] = find_tile(r, reader.tilesets, reader.level->legend[i].id);
    }
    read_layers(&reader, map, (placement){.opacity = 1});
}

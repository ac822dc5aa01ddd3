/* LDtk's art: each level lists its tiles, those of auto-layers too, with their places. */
#include "art_reader.h"

enum { FLIP_X = 1, FLIP_Y = 2 };

typedef struct ldtk_reader {
    art_reader *art;
    const char *project; /* which the paths of images start from */
    bool is_level_file;
    const json_t *tilesets;
    int32_t level;
} ldtk_reader;

static const art_image *image_of(const ldtk_reader *r, const char *reference) {
    import_context *ctx = r->art->ctx;
    if (!reference) {
        return NULL;
    }
    grzi_at_file(ctx, r->project);
    return art_image_at(
        r->art, (r->is_level_file ? resolve_from_above : grzi_resolve_path)(ctx, reference), NULL);
}

static grz_vec pair_at(import_context *ctx, const json_t *object, const char *key) {
    double pair[2];
    grzi_as_numbers(ctx, grzi_get(object, key), key, pair, 2);
    return (grz_vec){pair[0], pair[1]};
}

static int32_t tile_size(const ldtk_reader *r, const json_t *layer) {
    import_context *ctx = r->art->ctx;
    int32_t size = grzi_get_int(ctx, layer, "__gridSize", 1, GRZ_MAX_EXTENT, 16);
    for (int32_t i = 0; i < length_of(r->tilesets); i++) {
        const json_t *set = grzi_object_at(ctx, r->tilesets, i);
        if (json_equal(grzi_get(set, "uid"), grzi_get(layer, "__tilesetDefUid"))) {
            size = grzi_get_int(ctx, set, "tileGridSize", 1, GRZ_MAX_EXTENT, size);
        }
    }
    return size;
}

static void read_tiles(const ldtk_reader *r, const json_t *layer, const char *key) {
    import_context *ctx = r->art->ctx;
    const json_t *tiles = grzi_get_list(ctx, layer, key);
    const art_image *image = image_of(r, grzi_get_text(ctx, layer, "__tilesetRelPath", NULL));
    grz_vec offset = grzi_get_point(ctx, layer, "__pxTotalOffsetX", "__pxTotalOffsetY");
    double opacity = grzi_get_number(ctx, layer, "__opacity", 1);
    int32_t size = tile_size(r, layer);
    for (int32_t i = 0; i < length_of(tiles) && image && image->rgba; i++) {
        const json_t *tile = grzi_object_at(ctx, tiles, i);
        const json_t *source = grzi_get_list(ctx, tile, "src");
        grz_vec at = pair_at(ctx, tile, "px");
        int32_t flipped = grzi_get_int(ctx, tile, "f", 0, FLIP_X | FLIP_Y, 0);
        art_piece piece = {
            .image = image,
            .x = (int32_t)grzi_as_integer(ctx, json_array_get(source, 0), "src", 0, INT32_MAX),
            .y = (int32_t)grzi_as_integer(ctx, json_array_get(source, 1), "src", 0, INT32_MAX),
            .width = size,
            .height = size,
            .corner = {at.x + offset.x, at.y + offset.y},
            .across = {size, 0},
            .down = {0, size},
            .opacity = opacity * grzi_get_number(ctx, tile, "a", 1)};
        art_add(r->art, &r->art->all[r->level], piece,
                (flips){.x = flipped & FLIP_X, .y = flipped & FLIP_Y});
    }
}

/* The file lists layers from the front. */
static void read_level(ldtk_reader *r, const json_t *level) {
    import_context *ctx = r->art->ctx;
    const char *elsewhere = grzi_get_text(ctx, level, "externalRelPath", NULL);
    if (elsewhere && !grzi_get(level, "layerInstances")) {
        grzi_at_file(ctx, r->project);
        level = read_tree(ctx, grzi_resolve_path(ctx, elsewhere));
    }
    const json_t *layers = grzi_get_list(ctx, level, "layerInstances");
    for (int32_t i = length_of(layers) - 1; i >= 0 && r->level < r->art->levels->count; i--) {
        const json_t *layer = grzi_object_at(ctx, layers, i);
        if (grzi_get_flag(ctx, layer, "visible", true)) {
            read_tiles(r, layer, "autoLayerTiles");
            read_tiles(r, layer, "gridTiles");
        }
    }
    r->level++;
}

static void read_levels(ldtk_reader *r, const json_t *world) {
    const json_t *levels = grzi_get_list(r->art->ctx, world, "levels");
    for (int32_t i = 0; i < length_of(levels); i++) {
        read_level(r, grzi_object_at(r->art->ctx, levels, i));
    }
}

void read_ldtk_art(art_reader *r, const json_t *root) {
    ldtk_reader reader = {.art = r,
                          .project = r->ctx->at.file,
                          .is_level_file = grzi_get(root, "layerInstances") != NULL,
                          .tilesets = grzi_get_list(r->ctx, grzi_get(root, "defs"), "tilesets")};
    if (reader.is_level_file) {
        read_level(&reader, root);
    }
    read_levels(&reader, root);
    const json_t *worlds = grzi_get_list(r->ctx, root, "worlds");
    for (int32_t i = 0; i < length_of(worlds); i++) {
        read_levels(&reader, grzi_object_at(r->ctx, worlds, i));
    }
}

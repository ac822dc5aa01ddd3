/* LDtk's tiles, whether placed by hand or by rules. They are art, unless an enum tag on a tile or
 * the name of its layer says what it is. */
#include "level/ldtk.h"

#include <math.h>
#include <string.h>

typedef struct tagged_tile {
    grz_property tags; /* each a true property, beside the tile's custom "data" */
    const grz_property *properties;
    matches matches;
} tagged_tile;

typedef struct tagged_set {
    const char *name; /* kept */
    double tile_size;
    tagged_tile *tiles; /* the first is for every tile with no tag */
    int32_t tile_count;
    hash_table by_id;
} tagged_set;

/* The tiles of one layer. Their codes are their ids plus 1. */
typedef struct tile_source {
    const tagged_set *set;
    int32_t span; /* the cells that one tile covers each way */
} tile_source;

static tagged_tile *add_tile(import_context *ctx, tagged_set *set, const json_t *id) {
    const uint64_t key = (uint64_t)grzi_as_integer(ctx, id, "tileId", 0, CODE_NUMBER - 1);
    if (grzi_hash_get(&set->by_id, key) == 0) {
        grzi_hash_put(ctx, &set->by_id, key, (uint32_t)set->tile_count);
        APPEND(ctx, SCRATCH, set->tiles, set->tile_count)->tags =
            property_of(GRZ_PROPERTY_GROUP, 0);
    }
    return &set->tiles[grzi_hash_get(&set->by_id, key)];
}

static const tagged_tile *find_tile(const tagged_set *set, uint32_t code) {
    return &set->tiles[grzi_hash_get(&set->by_id, (code & CODE_NUMBER) - 1)];
}

static void read_tag(const ldtk_reader *r, tagged_set *set, const json_t *json) {
    import_context *const ctx = r->ctx;
    const char *const name = grzi_get_text(ctx, json, "enumValueId", "");
    const json_t *const ids = grzi_get_list(ctx, json, "tileIds");
    matches found = {0};
    r->all->rules.second_choice = true; /* an IntGrid value of this name is what an option means */
    grzi_match_name(&r->all->rules, &found, name);
    r->all->rules.second_choice = false;
    /* Tagged art adds to an IntGrid layer "Collisions", and does not sort out its values. */
    if (found.signs[SIGN_SOLID]) {
        found.signs[SIGN_COLLISION] = name;
        found.signs[SIGN_SOLID] = NULL;
    }
    for (size_t i = 0; i < json_array_size(ids); i++) {
        tagged_tile *const tile = add_tile(ctx, set, json_array_get(ids, i));
        grzi_set_member(ctx, &tile->tags, name, property_of(GRZ_PROPERTY_BOOL, 1));
        tile->matches = grzi_join_matches(tile->matches, found);
    }
}

static void read_tileset(const ldtk_reader *r, tagged_set *set, const json_t *json) {
    import_context *const ctx = r->ctx;
    const json_t *const tags = grzi_get_list(ctx, json, "enumTags");
    const json_t *const notes = grzi_get_list(ctx, json, "customData");
    set->name = grzi_copy_text(ctx, KEPT, grzi_get_text(ctx, json, "identifier", ""));
    set->tile_size = grzi_get_int(ctx, json, "tileGridSize", 0, GRZ_MAX_EXTENT, 0);
    *APPEND(ctx, SCRATCH, set->tiles, set->tile_count) = (tagged_tile){0};
    for (int32_t i = 0; i < length_of(tags); i++) {
        read_tag(r, set, grzi_object_at(ctx, tags, i));
    }
    for (int32_t i = 0; i < length_of(notes); i++) {
        const json_t *const note = grzi_object_at(ctx, notes, i);
        grzi_set_member(ctx, &add_tile(ctx, set, grzi_get(note, "tileId"))->tags, "data",
                        grzi_property_from_json(ctx, KEPT, grzi_get(note, "data")));
    }
    for (int32_t i = 0; i < set->tile_count; i++) {
        set->tiles[i].properties = grzi_keep_group(ctx, set->tiles[i].tags);
    }
}

void grzi_ldtk_read_tilesets(ldtk_reader *r, const json_t *list) {
    import_context *const ctx = r->ctx;
    r->tilesets = grzi_allocate(ctx, SCRATCH, length_of(list) + 1, sizeof *r->tilesets);
    read_tileset(r, &r->tilesets[0], NULL);
    for (int32_t i = 0; i < length_of(list); i++) {
        grzi_at(ctx, "the definition of tileset %d", i);
        const json_t *const json = grzi_object_at(ctx, list, i);
        read_tileset(r, &r->tilesets[i + 1], json);
        grzi_hash_put(ctx, &r->tileset_by_uid,
                      (uint64_t)grzi_get_int(ctx, json, "uid", 0, INT32_MAX, 0), (uint32_t)i + 1);
    }
    grzi_at_file(ctx, ctx->at.file);
}

static void describe(void *reader, uint32_t code, tile_info *info) {
    const tile_source *const source = reader;
    const tagged_tile *const tile = find_tile(source->set, code);
    info->legend.tileset = source->set->name;
    info->legend.index = info->legend.id - 1;
    info->legend.properties = tile->properties;
    info->matches = tile->matches;
    if (source->span > 1) {
        info->cover = (cell_range){0, 0, source->span, source->span};
    }
}

static layer_builder *add_tile_layer(const ldtk_reader *r, level_builder *level, const json_t *json,
                                     layer_traits about, const tagged_set *set) {
    import_context *const ctx = r->ctx;
    layer_builder *const layer = grzi_add_layer(r->all, level, about);
    tile_source *const source = grzi_allocate(ctx, SCRATCH, 1, sizeof *source);
    layer->unlisted = true;
    layer->describe = describe;
    layer->reader = source;
    layer->tile.x = layer->tile.y = grzi_need_int(ctx, json, "__gridSize", 1, GRZ_MAX_EXTENT);
    layer->origin = grzi_get_point(ctx, json, "__pxTotalOffsetX", "__pxTotalOffsetY");
    *source = (tile_source){set, (int32_t)(set->tile_size / layer->tile.x + 0.5)};
    grzi_reserve_cells(ctx, layer, 0, 0, grzi_need_int(ctx, json, "__cWid", 0, INT32_MAX),
                       grzi_need_int(ctx, json, "__cHei", 0, INT32_MAX));
    return layer;
}

/* Rules may shift a tile off the grid, or stack several in a cell. A solid one then stays. */
static void put_tile(const ldtk_reader *r, layer_builder *layer, const json_t *json,
                     uint32_t code) {
    const tagged_set *const set = ((const tile_source *)layer->reader)->set;
    const uint32_t flips = (uint32_t)grzi_get_int(r->ctx, json, "f", 0, 3, 0);
    double at[2];
    grzi_as_numbers(r->ctx, grzi_get(json, "px"), "px", at, 2);
    const double column = floor(at[0] / layer->tile.x + 0.5);
    const double row = floor(at[1] / layer->tile.y + 0.5);
    if (column >= 0 && column < layer->range.right && row >= 0 && row < layer->range.bottom) {
        uint32_t *const cell =
            grzi_sparse_cell(r->ctx, &layer->cells, (int32_t)column, (int32_t)row);
        if (*cell == 0 || !find_tile(set, *cell)->matches.in[LIST_SOLID]) {
            *cell = code | (flips & 1 ? CODE_FLIP_X : 0) | (flips & 2 ? CODE_FLIP_Y : 0);
        }
    }
}

/* The name of an IntGrid layer is about its values, and not its art. That of an auto-layer is often
 * borrowed from one, so it needs an option unless the level has no IntGrid layer. */
static matches match_tile_layer(rules *r, const level_builder *level, const char *type,
                                const char *name) {
    const bool is_int_grid = strcmp(type, "IntGrid") == 0;
    matches by_name = {0};
    r->second_choice = !is_int_grid;
    grzi_match_layer(r, &by_name, name);
    r->second_choice = false;
    if (strcmp(type, "Tiles") == 0 || level->layer_count == 0 || level->layers[0].unlisted) {
        return by_name;
    }
    matches listed = {0};
    for (int32_t list = 0; list < LIST_COUNT; list++) {
        listed.in[list] =
            by_name.in[list] && r->given[list] && (!is_int_grid || list == LIST_LAYERS);
    }
    return listed;
}

void grzi_ldtk_read_tiles(const ldtk_reader *r, level_builder *level, const json_t *json,
                          layer_traits about) {
    import_context *const ctx = r->ctx;
    const char *const type = grzi_get_text(ctx, json, "__type", "");
    const int32_t uid = grzi_get_int(ctx, json, "__tilesetDefUid", -1, INT32_MAX, -1);
    const tagged_set *const set = &r->tilesets[grzi_hash_get(&r->tileset_by_uid, (uint64_t)uid)];
    const json_t *const tiles =
        grzi_get_list(ctx, json, strcmp(type, "Tiles") == 0 ? "gridTiles" : "autoLayerTiles");
    if (strcmp(type, "Entities") == 0) {
        return;
    }
    about.matches = match_tile_layer(&r->all->rules, level, type, about.name);
    layer_builder *layer = NULL;
    for (int32_t i = 0; i < length_of(tiles) && (set->tile_count > 1 || has_kind(about.matches));
         i++) {
        const json_t *const tile = grzi_object_at(ctx, tiles, i);
        const uint32_t code = (uint32_t)grzi_get_int(ctx, tile, "t", 0, CODE_NUMBER - 1, 0) + 1;
        if (has_kind(about.matches) || has_kind(find_tile(set, code)->matches)) {
            layer = layer ? layer : add_tile_layer(r, level, json, about, set);
            put_tile(r, layer, tile, code);
        }
    }
}

/* Levels while they are being built, in three stages:
 *
 * 1. A reader (tiled.c, ldtk.c, csv.c, text_map.c) fills these structs, in its file's own terms.
 * 2. resolve.c works out what tile each of the file's codes is.
 * 3. flatten.c joins the layers and the walls among the objects into the level's one map. */
#ifndef GRAZE_IMPORT_LEVEL_BUILDER_H
#define GRAZE_IMPORT_LEVEL_BUILDER_H

#include "common/json.h"
#include "level/rules.h"
#include "level/sparse_grid.h"
#include "level/tile_table.h"
#include "shapes/affine.h"
#include "shapes/shape_list.h"

/* A cell's code is 0 if it is empty. Otherwise it is a number with Tiled's flags above it. */
#define CODE_FLIP_X UINT32_C(0x80000000)
#define CODE_FLIP_Y UINT32_C(0x40000000)
#define CODE_FLIP_DIAGONAL UINT32_C(0x20000000)
#define CODE_NUMBER UINT32_C(0x0fffffff)

/* One of the outlines drawn on a tile, in pixels from its cell's corner. */
typedef struct tile_part {
    matches matches;
    shape_list shapes;
} tile_part;

/* What a file says of a code. The legend's strings are kept memory. */
typedef struct tile_info {
    grz_legend legend;
    matches matches;
    tile_part *parts;
    int32_t part_count;
    int32_t slope_direction; /* 1 for a slope drawn as '/', -1 for '\', and else 0 */
} tile_info;

typedef struct layer_builder {
    const char *name; /* kept */
    matches matches;
    bool has_parallax, infinite;
    grz_vec origin, tile;
    cell_range range; /* unless it is infinite */
    sparse_grid cells;
    /* Adds what the file says of a code to `info`, which holds its number and flips. */
    void (*describe)(void *reader, uint32_t code, tile_info *info);
    void *reader;
} layer_builder;

typedef struct object_builder {
    grz_object object; /* its strings are kept; flatten.c sets its shapes and its kind */
    matches matches, layer_matches;
    shape_list shapes;
} object_builder;

typedef struct level_builder {
    const char *name; /* kept */
    grz_vec position, tile;
    cell_range range; /* of a level with no layer to go by */
    bool infinite;
    bool top_first; /* the layers are listed from the top down */
    layer_builder *layers;
    int32_t layer_count;
    object_builder *objects;
    int32_t object_count;
} level_builder;

typedef struct levels_builder {
    import_context *ctx;
    const grz_level_options *options;
    rules rules;
    bool tiles_say_solid; /* so those that do not say so are not */
    level_builder *levels;
    int32_t count;
} levels_builder;

level_builder *grzi_add_level(levels_builder *all, const char *name);
layer_builder *grzi_add_layer(levels_builder *all, level_builder *level, const char *name,
                              matches inherited);

object_builder *grzi_add_object(levels_builder *all, level_builder *level, grz_vec position);

/* Fails unless a block of cells is within the limits. Call it before decoding them. */
void grzi_reserve_cells(import_context *ctx, layer_builder *layer, int32_t left, int32_t top,
                        int64_t columns, int64_t rows);

static inline void put_code(import_context *ctx, layer_builder *layer, int32_t column, int32_t row,
                            uint32_t code) {
    if (code & CODE_NUMBER) {
        *grzi_sparse_cell(ctx, &layer->cells, column, row) = code;
    }
}

/* Flips a tile of this size by a code's flags, and gives its size afterwards. */
affine grzi_flip_transform(uint32_t code, grz_vec *size);

/* Matches a property whose value is any JSON against the rules. */
void grzi_match_json(rules *r, matches *to, const char *name, const json_t *value);

void grzi_read_tiled(levels_builder *all, const json_t *root);
void grzi_read_ldtk(levels_builder *all, const json_t *root);

/* Replaces a layer's codes with values of the tile table. What its tiles' shapes put into other
 * cells goes to `overhang`. A tile that matches no rule is solid if `otherwise_solid`, or if it has
 * shapes. */
void grzi_resolve_layer(levels_builder *all, layer_builder *layer, bool otherwise_solid,
                        tile_table *table, sparse_grid *overhang);

/* Stages 2 and 3, for one level. */
grz_level grzi_build_level(levels_builder *all, level_builder *level);

#endif

/* Levels while they are being built, in four stages:
 *
 * 1. A reader (tiled.c, ldtk.c, csv.c, text_map.c) fills these structs, in its file's own terms.
 * 2. solid_rule.c tells from the names in use what the file means by solid.
 * 3. resolve.c works out what tile each of the file's codes is.
 * 4. flatten.c joins the layers and the walls among the objects into the level's one map.
 *
 * trial.c runs the last three, and export.c makes the result. */
#ifndef GRAZE_IMPORT_LEVEL_BUILDER_H
#define GRAZE_IMPORT_LEVEL_BUILDER_H

#include "common/property.h"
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
    uint32_t code;
    grz_legend legend;
    matches matches;
    tile_part *parts;
    int32_t part_count;
    int32_t slope_direction; /* 1 for a slope drawn as '/', -1 for '\', and else 0 */
    cell_range cover;        /* of a tile that is larger than its cell, counted from that cell */
} tile_info;

/* What layers of tiles and of objects have in common. */
typedef struct layer_traits {
    const char *name; /* kept */
    matches matches;
    const grz_property *properties;
    bool has_parallax;
} layer_traits;

typedef struct layer_builder {
    layer_traits about;
    bool infinite;
    bool unlisted; /* it adds to the map, but is none of the level's `layers`; these come last */
    grz_vec origin, tile;
    cell_range range;  /* unless it is infinite */
    sparse_grid cells; /* codes; then indices of `tiles`, plus 1; then values of the tile table */
    tile_info *tiles;  /* one for each different code */
    int32_t tile_count, filled;
    cell_range filled_range;
    cell_range extent; /* what it would fill if it had no gap */
    /* Adds what the file says of a code to `info`, which holds its number and flips. */
    void (*describe)(void *reader, uint32_t code, tile_info *info);
    void *reader;
} layer_builder;

typedef struct object_builder {
    grz_object object; /* its strings are kept; flatten.c sets its shapes and its kind */
    matches matches;
    int32_t layer;      /* of the level's `object_layers` */
    bool is_outline;    /* it has no art */
    bool of_solid_tile; /* its art is a tile that is called "solid" */
    shape_list shapes;
} object_builder;

typedef struct level_builder {
    const char *name; /* kept */
    const char *file;
    const grz_property *properties;
    grz_vec position, tile;
    cell_range range; /* of a level with no layer to go by */
    bool infinite;
    bool top_first; /* the layers are listed from the top down */
    layer_builder *layers;
    int32_t layer_count;
    layer_traits *object_layers;
    int32_t object_layer_count;
    object_builder *objects;
    int32_t object_count;
} level_builder;

typedef struct levels_builder {
    import_context *ctx;
    const grz_level_options *options;
    rules rules;
    bool is_project; /* a tile means the same in all the levels */
    level_builder *levels;
    int32_t count;
} levels_builder;

level_builder *grzi_add_level(levels_builder *all, const char *name);
layer_builder *grzi_add_layer(levels_builder *all, level_builder *level, layer_traits about);
void grzi_add_object_layer(levels_builder *all, level_builder *level, layer_traits about);

/* Adds an object to the last object layer. */
object_builder *grzi_add_object(levels_builder *all, level_builder *level, grz_vec position);

static inline bool has_body(const object_builder *object) {
    return object->shapes.count > 0 && object->shapes.shapes[0].kind != GRZ_POINT;
}

static inline bool is_chosen(const levels_builder *all, const layer_traits *layer) {
    return all->rules.given[LIST_LAYERS] ? layer->matches.in[LIST_LAYERS]
                                         : !layer->matches.not_solid || has_kind(layer->matches);
}

/* What scrolls with parallax is not where it seems, so it joins only if `layers` names it. */
static inline bool joins_map(const levels_builder *all, const layer_traits *layer) {
    return is_chosen(all, layer) && (!layer->has_parallax || layer->matches.in[LIST_LAYERS]);
}

/* An infinite map has no size but that of what is painted on it. A thin strip is a platform, which
 * has room around it. */
static inline cell_range painted_extent(cell_range r) {
    const bool thin = min_int(r.right - r.left, r.bottom - r.top) < 3;
    return thin ? (cell_range){r.left - 1, r.top - 1, r.right + 1, r.bottom + 1} : r;
}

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

/* The warnings and the budgets of a load, for work that may be done again in another way. */
typedef struct checkpoint {
    import_context ctx;
    grz_report report;
} checkpoint;

checkpoint grzi_checkpoint(const import_context *ctx);
void grzi_rewind(import_context *ctx, const checkpoint *to);

void grzi_read_tiled(levels_builder *all, const json_t *root);
void grzi_read_ldtk(levels_builder *all, const json_t *root);

/* Asks the reader about each different code of a layer, and numbers the cells by the answers. */
void grzi_describe_layer(import_context *ctx, layer_builder *layer);

#endif

/* Levels while they are being read. A reader fills these, in its file's own terms; the builder then
 * works out what each cell does, and joins the layers. */
#ifndef GRAZE_IMPORT_LEVEL_DRAFT_H
#define GRAZE_IMPORT_LEVEL_DRAFT_H

#include "common/json.h"
#include "level/canvas.h"
#include "level/rules.h"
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
    claims claims;
    shape_list shapes;
} tile_part;

/* What a file says of a code. The legend's strings are kept memory. */
typedef struct tile_facts {
    grz_legend legend;
    claims claims;
    tile_part *parts;
    int32_t part_count;
    int32_t lean; /* a slope drawn as '/' is 1, and one drawn as '\' is -1 */
} tile_facts;

typedef struct layer_draft {
    const char *name; /* kept */
    claims claims;
    bool has_parallax, infinite;
    grz_vec origin, tile;
    cell_range range; /* unless it is infinite */
    canvas cells;
    /* Adds to facts that hold the code's number and flips.  */
    void (*describe)(void *reader, uint32_t code, tile_facts *facts);
    void *reader;
} layer_draft;

typedef struct object_draft {
    grz_object object; /* its strings are kept; the builder sets its shapes and its kind */
    claims claims, layer_claims;
    shape_list shapes;
} object_draft;

typedef struct level_draft {
    const char *name; /* kept */
    grz_vec position, tile;
    cell_range range; /* of a level with no layer to go by */
    bool infinite;
    bool top_first; /* the layers are listed from the top down */
    layer_draft *layers;
    int32_t layer_count;
    object_draft *objects;
    int32_t object_count;
} level_draft;

typedef struct levels_draft {
    job *job;
    const grz_level_options *options;
    rules rules;
    bool tiles_say_solid; /* so those that do not say so are not */
    level_draft *levels;
    int32_t count;
} levels_draft;

level_draft *grzi_add_level(levels_draft *all, const char *name);
layer_draft *grzi_add_layer(levels_draft *all, level_draft *level, const char *name,
                            claims inherited);

object_draft *grzi_add_object(levels_draft *all, level_draft *level, grz_vec position);

/* Fails unless a block of cells is within the limits. Call it before decoding them. */
void grzi_plan_cells(job *j, layer_draft *layer, int32_t left, int32_t top, int64_t columns,
                     int64_t rows);

static inline void put_code(job *j, layer_draft *layer, int32_t column, int32_t row,
                            uint32_t code) {
    if (code & CODE_NUMBER) {
        *grzi_cell(j, &layer->cells, column, row) = code;
    }
}

/* Flips a tile of this size by a code's flags, and gives its size afterwards. */
affine grzi_flipping(uint32_t code, grz_vec *size);

/* Claims by a property whose value is any JSON. */
void grzi_claim_json(rules *r, claims *to, const char *name, const json_t *value);

void grzi_read_tiled(levels_draft *all, const json_t *root);
void grzi_read_ldtk(levels_draft *all, const json_t *root);

/* Turns a layer's codes into values of the palette. What its tiles' shapes put into other cells
 * goes to `overhang`. Unclaimed tiles are solid if `otherwise_solid`, or if they have shapes. */
void grzi_translate_layer(levels_draft *all, layer_draft *layer, bool otherwise_solid, palette *p,
                          canvas *overhang);

grz_level grzi_build_level(levels_draft *all, level_draft *level);

#endif

/* The last two stages of building a level. */
#ifndef GRAZE_IMPORT_FLATTEN_H
#define GRAZE_IMPORT_FLATTEN_H

#include "level/solid_rule.h"

typedef struct flattener {
    levels_builder *all;
    level_builder *level;
    const solid_rule *rule;
    tile_table table;
    grz_layer *layers;
    grz_object *objects;
    sparse_grid *overhangs; /* one for each layer */
    grz_vec origin;         /* of the flattened map's cell (0, 0) */
    const char *set_by;     /* the layer that gave the map its grid */
    cell_range range;       /* of the chosen layers */
    cell_range within;      /* where the map may have cells */
    sparse_grid cells;
} flattener;

/* Replaces a layer's cells with values of the tile table. What its tiles put into other cells goes
 * to `overhang`. */
void grzi_resolve_layer(levels_builder *all, layer_builder *layer, const solid_rule *rule,
                        tile_table *table, sparse_grid *overhang);

flattener grzi_flatten(levels_builder *all, level_builder *level, const solid_rule *rule);

/* Gives a level its legend and its map, and each of its layers theirs. */
void grzi_export_maps(flattener *f, grz_level *out);

/* `project` has the signs that the level shares with the others in its file. */
grz_level grzi_build_level(levels_builder *all, level_builder *level, const evidence *project);

#endif

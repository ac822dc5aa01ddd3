/* The last two stages of building a level. */
#ifndef GRAZE_IMPORT_FLATTEN_H
#define GRAZE_IMPORT_FLATTEN_H

#include "level/solid_rule.h"

/* Replaces a layer's cells with values of the tile table. What its tiles put into other cells goes
 * to `overhang`. */
void grzi_resolve_layer(levels_builder *all, layer_builder *layer, const solid_rule *rule,
                        tile_table *table, sparse_grid *overhang);

/* `project` has the signs that the level shares with the others in its file. */
grz_level grzi_build_level(levels_builder *all, level_builder *level, const evidence *project);

#endif

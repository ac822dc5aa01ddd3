/* LDtk's projects. ldtk.c reads their levels, with the help of the two files declared here. */
#ifndef GRAZE_IMPORT_LDTK_H
#define GRAZE_IMPORT_LDTK_H

#include "level/builder.h"

typedef struct ldtk_reader {
    import_context *ctx;
    levels_builder *all;
    struct definition *definitions; /* the first is for a layer that has none */
    hash_table by_uid;
    struct tagged_set *tilesets;
    hash_table tileset_by_uid;
    json_t *ids; /* from an entity's iid to its id */
    int32_t grid_size;
} ldtk_reader;

/* Where a layer's cells lie in its level. */
typedef struct ldtk_grid {
    grz_vec offset;
    double size;
} ldtk_grid;

/* The id of the entity with an iid. They count from 1 through the project, as they are met. */
int32_t grzi_ldtk_id(const ldtk_reader *r, const json_t *iid);

/* The fields of a level or an entity, and the same with its "iid" among them. */
const grz_property *grzi_ldtk_fields(const ldtk_reader *r, const json_t *owner, ldtk_grid grid);
const grz_property *grzi_ldtk_with_iid(const ldtk_reader *r, const json_t *owner,
                                       const grz_property *fields);

void grzi_ldtk_read_tilesets(ldtk_reader *r, const json_t *list);

/* Adds those tiles of a layer that are said to collide, if it has any, as an unlisted layer. */
void grzi_ldtk_read_tiles(const ldtk_reader *r, level_builder *level, const json_t *json,
                          layer_traits about);

#endif

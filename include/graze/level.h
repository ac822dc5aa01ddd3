/* Levels: a tile map to collide with, and the layers and objects that it came from.
 *
 * These are plain data. grz_levels_load fills them from a file, and `graze bake` writes them as
 * constants, so the same game code runs on either. */
#ifndef GRAZE_LEVEL_H
#define GRAZE_LEVEL_H

#include "tilemap.h"

/* A tile layer of Tiled, an IntGrid layer of LDtk, or the whole of a CSV or text file. */
typedef struct grz_layer {
    const char *name;
    grz_tilemap map;
    int32_t filled;  /* cells that are not empty in the file */
    grz_rect bounds; /* of those cells, in the level's pixels */
    GRZ_RESERVED;
} grz_layer;

/* An object of Tiled or an entity of LDtk: a spawn point, a door, a wall of any outline. */
typedef struct grz_object {
    const char *name, *class_name, *layer; /* "" if the file gives none */
    grz_vec position;
    const grz_shape *shapes; /* in the level's pixels; a concave outline is several */
    int32_t shape_count;
    GRZ_RESERVED;
} grz_object;

typedef struct grz_level {
    const char *name;
    grz_tilemap map; /* the chosen layers as one, ready for grz_move and for a world */
    const grz_layer *layers;
    int32_t layer_count;
    const grz_object *objects;
    int32_t object_count;
    GRZ_RESERVED;
} grz_level;

/* All the levels in one file. Only LDtk has more than one. */
typedef struct grz_levels {
    const grz_level *levels;
    int32_t count;
    GRZ_RESERVED;
} grz_levels;

/* A level's first object with that name or, failing that, of that class; or NULL. */
GRZ_API const grz_object *grz_level_object(const grz_level *level, const char *name);

#endif

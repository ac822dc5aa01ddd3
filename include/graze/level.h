/* Levels: a tile map to collide with, and the layers and objects that it came from.
 *
 * These are plain data. grz_levels_load fills them from a file, and `graze bake` writes them as
 * constants, so the same game code runs on either. */
#ifndef GRAZE_LEVEL_H
#define GRAZE_LEVEL_H

#include "property.h"
#include "tilemap.h"

/* What a cell's value stands for in the file. Values are numbered afresh on each load, since one
 * tile has several shapes when it is flipped, so ask `level->legend[cell.value]`. */
typedef struct grz_legend {
    /* Tiled's global tile id without its flags, an IntGrid value, an LDtk tile's number plus 1, a
     * number of a CSV file or the code of a character. 0 for an empty cell, and for one that an
     * object fills. */
    uint32_t id;
    bool flip_x, flip_y, flip_diagonal; /* the diagonal flip comes first */
    const char *name;    /* a tile's or an object's class, a value's name, a character; or "" */
    const char *tileset; /* the name of a tile's tileset, or "" */
    uint32_t index;      /* the tile's number in that tileset */
    GRZ_RESERVED_LESS(sizeof(void *));
    const grz_property *properties; /* of the tile, or of the object that fills the cell */
} grz_legend;

/* A tile layer of Tiled, an IntGrid layer of LDtk, or the whole of a CSV or text file. */
typedef struct grz_layer {
    const char *name;
    grz_tilemap map;
    int32_t filled;  /* cells that are not empty in the file */
    grz_rect bounds; /* of those cells, in the level's pixels */
    bool in_map;     /* it is part of the level's own map */
    GRZ_RESERVED_LESS(sizeof(void *));
    const grz_property *properties;
} grz_layer;

/* An object of Tiled or an entity of LDtk: a spawn point, a door, a wall of any outline. */
typedef struct grz_object {
    const char *name, *class_name, *layer; /* "" if the file gives none */
    grz_vec position;
    const grz_shape *shapes; /* in the level's pixels; a concave outline is several */
    int32_t shape_count;
    grz_tile_kind kind; /* solid, one-way, a trigger, or empty for a mere marker */
    bool in_map;        /* it is a wall, cut into the cells of the level's own map */
    GRZ_RESERVED_LESS(sizeof(int32_t) + 2 * sizeof(void *));
    int32_t id;                   /* what a reference to it holds; 0 if the file gives none */
    const grz_polyline *polyline; /* a polygon's or a polyline's points in the level, or NULL */
    const grz_property *properties;
} grz_object;

typedef struct grz_level {
    const char *name;
    grz_tilemap map; /* the chosen layers as one, ready for grz_move and for a world */
    const grz_layer *layers;
    int32_t layer_count;
    const grz_object *objects;
    int32_t object_count;
    const grz_legend *legend; /* map.tile_count entries, for the map and for every layer */
    grz_vec position;         /* in its world; the level's own pixels start at (0, 0) */
    GRZ_RESERVED_LESS(2 * sizeof(void *));
    const char *solid_rule; /* which cells are solid and why, in words for people; or NULL */
    const grz_property *properties;
} grz_level;

/* All the levels in one file. An LDtk project or a Tiled world may have several. */
typedef struct grz_levels {
    const grz_level *levels;
    int32_t count;
    GRZ_RESERVED;
} grz_levels;

/* A level's first object with that name or, failing that, of that class; or NULL. */
GRZ_API const grz_object *grz_level_object(const grz_level *level, const char *name);

/* A level's object with that id, or NULL: where a reference leads. */
GRZ_API const grz_object *grz_level_object_by_id(const grz_level *level, int32_t id);

#endif

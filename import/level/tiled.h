/* Tiled's maps. XML is first converted to the tree that the same map has as JSON, so there is one
 * reader for both. */
#ifndef GRAZE_IMPORT_TILED_H
#define GRAZE_IMPORT_TILED_H

#include "level/builder.h"

/* The key under which a node from XML has its line. No attribute can be called this. */
#define LINE_KEY "@line"

/* The key under which an object has its template's. */
#define TEMPLATE_KEY "@template"

/* What a thing's class and properties say. */
typedef struct tiled_traits {
    const grz_property *properties; /* with its class's defaults */
    matches matches;
} tiled_traits;

/* A tile that its tileset has something to say about. */
typedef struct tiled_tile {
    const json_t *json;
    const char *class_name;  /* kept */
    const grz_property *own; /* without any defaults */
    tiled_traits traits;     /* with those of its tileset */
} tiled_tile;

typedef struct tileset {
    const char *file;
    const char *name; /* kept */
    tiled_traits traits;
    grz_vec tile, offset;
    grz_vec anchor; /* of its tile objects, as a share of their size */
    bool fills_grid, keeps_aspect;
    tiled_tile *tiles;
    int32_t tile_count;
    hash_table by_id;
} tileset;

typedef struct tileset_use {
    uint32_t first_id;
    const tileset *set;
} tileset_use;

/* The tilesets that the tile ids of one file refer to, by rising first id. */
typedef struct tileset_list {
    tileset_use *uses;
    int32_t count;
} tileset_list;

/* A map, or a tileset or a template in a file of its own, which is read once. */
typedef struct linked_file {
    const char *path;
    bool reading;
    const tileset *set;
    json_t *object;
    tileset_list tilesets; /* for the object's tile id */
} linked_file;

/* What the maps of one load share. */
typedef struct tiled_project {
    const json_t *classes; /* by name; NULL without the `project` option */
    linked_file **files;
    int32_t file_count;
} tiled_project;

typedef struct tiled_reader {
    import_context *ctx;
    levels_builder *all;
    level_builder *level; /* until the next map of a world is added */
    grz_vec grid;
    tiled_project *project;
    tileset_list tilesets;
    bool warned_of_unknown_tile;
} tiled_reader;

/* A tile id, looked up. `set` and `tile` may be NULL. */
typedef struct found_tile {
    const tileset *set;
    const tiled_tile *tile;
    uint32_t index;
} found_tile;

json_t *grzi_tiled_from_xml(import_context *ctx, span text);

/* A file of either syntax. */
const json_t *grzi_tiled_parse(import_context *ctx, bytes content);

level_builder *grzi_tiled_read_map(levels_builder *all, tiled_project *project, const json_t *root);
json_t *grzi_tiled_read_classes(import_context *ctx, const char *path);

/* Names a node as the place of what follows: its line, if it has one, and what it is. */
void grzi_tiled_at(import_context *ctx, const json_t *node, const char *what);

/* Fails unless a file's root is a "map", a "tileset" or a "template", as wanted. */
void grzi_tiled_expect(import_context *ctx, const json_t *root, const char *wanted);

/* A list of properties, or the object of an old JSON file with its `types`. */
const grz_property *grzi_tiled_properties(const tiled_reader *r, json_t *properties,
                                          const json_t *types);

/* Those that a node and its template state. */
const grz_property *grzi_tiled_own_properties(const tiled_reader *r, const json_t *node);

/* Objects and tiles are `typed`. */
const char *grzi_tiled_class(const tiled_reader *r, const json_t *node, bool typed);
const grz_property *grzi_tiled_with_defaults(const tiled_reader *r, const char *class_name,
                                             const grz_property *own);
tiled_traits grzi_tiled_traits(const tiled_reader *r, const char *class_name,
                               const grz_property *own);
tiled_traits grzi_tiled_traits_of(const tiled_reader *r, const json_t *node, bool typed);

/* Notes that a file is being read, so that a reference back to it shows as a cycle. */
linked_file *grzi_tiled_start_file(tiled_reader *r, const char *path);

tileset_list grzi_tiled_tilesets(tiled_reader *r, const json_t *list);
found_tile grzi_tiled_find(tiled_reader *r, tileset_list list, uint32_t code);

/* An object with all that it takes from its template. `tilesets` changes if its tile does. */
json_t *grzi_tiled_instance(tiled_reader *r, json_t *object, tileset_list *tilesets);

/* The `describe` of a tile layer. */
void grzi_tiled_describe(void *reader, uint32_t code, tile_info *info);

void grzi_tiled_objects(tiled_reader *r, const json_t *layer, grz_vec offset, layer_traits about);

#endif

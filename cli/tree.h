/* The JSON of a file, for what the loaders pass over: its art and the files that it names. */
#ifndef CLI_TREE_H
#define CLI_TREE_H

#include <common/file.h>
#include <common/json.h>

/* A file of JSON, or of Tiled's XML as the same JSON; NULL for any other, or if it is not there.
 * Either way, references are resolved against `path` from here on. */
json_t *read_tree(import_context *ctx, const char *path);

/* The path of the map that gave a Tiled world one of its levels, or NULL. The world must be
 * the current file. */
const char *map_of_world(import_context *ctx, const json_t *world, const grz_levels *levels,
                         int32_t index);

/* The path of a reference in an LDtk level file, whose project lies in the folder above. */
const char *resolve_from_above(import_context *ctx, const char *reference);

#endif

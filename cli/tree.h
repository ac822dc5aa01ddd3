/* The JSON of a file, for what the loaders pass over: its art and the files that it names. */
#ifndef CLI_TREE_H
#define CLI_TREE_H

#include <common/file.h>
#include <common/json.h>

/* A file of JSON, or of Tiled's XML as the same JSON; NULL for any other, or if it is not there.
 * Either way, references are resolved against `path` from here on. */
json_t *read_tree(import_context *ctx, const char *path);

/* The paths that a Tiled world lists or finds by its patterns, in the loader's order; none for any
 * other level file. `root` is the current file's. Those that are maps are the world's levels. */
const json_t *files_of_world(import_context *ctx, const json_t *root);

/* The path of a reference in an LDtk level file, whose project lies in the folder above. */
const char *resolve_from_above(import_context *ctx, const char *reference);

#endif

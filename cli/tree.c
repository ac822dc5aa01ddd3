#include "tree.h"

#include <common/atlas_json.h>
#include <common/document.h>
#include <level/file_pattern.h>
#include <level/tiled.h>

static void parse(import_context *ctx, void *out) {
    span text = grzi_decode_text(ctx, grzi_read_referred(ctx, ctx->at.file));
    *(json_t **)out =
        grzi_is_xml(text) ? grzi_tiled_from_xml(ctx, text) : grzi_parse_exported_json(ctx, text);
}

json_t *read_tree(import_context *ctx, const char *path) {
    json_t *root = NULL;
    grzi_at_file(ctx, path);
    grzi_attempt(ctx, parse, &root, "it is passed over");
    return root;
}

static void add_path(import_context *ctx, json_t *paths, const char *reference) {
    const char *path = grzi_resolve_path(ctx, reference);
    grzi_push(ctx, paths, json_string_nocheck(path));
    grzi_release(ctx, path);
}

const json_t *files_of_world(import_context *ctx, const json_t *root) {
    json_t *paths = grzi_own(ctx, json_array());
    const json_t *world = grzi_get(root, "tilewidth") ? NULL : root;
    const json_t *maps = grzi_get_list(ctx, world, "maps");
    const json_t *patterns = grzi_get_list(ctx, world, "patterns");
    for (int32_t i = 0; i < length_of(maps); i++) {
        add_path(ctx, paths, grzi_get_text(ctx, grzi_object_at(ctx, maps, i), "fileName", ""));
    }
    for (int32_t i = 0; i < length_of(patterns); i++) {
        const char *pattern = grzi_get_text(ctx, grzi_object_at(ctx, patterns, i), "regexp", "");
        numbered_files found = grzi_find_numbered_files(ctx, pattern);
        for (int32_t k = 0; k < found.count; k++) {
            add_path(ctx, paths, found.files[k].name);
        }
    }
    return paths;
}

const char *resolve_from_above(import_context *ctx, const char *reference) {
    buffer joined = {0};
    grzi_add_text(ctx, &joined, grzi_is_absolute(reference) ? "" : "../");
    grzi_add_text(ctx, &joined, reference);
    const char *path = grzi_resolve_path(ctx, joined.text);
    grzi_release(ctx, joined.text);
    return path;
}

#include "tree.h"

#include <common/atlas_json.h>
#include <common/disk.h>
#include <common/document.h>
#include <level/tiled.h>

#include <string.h>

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

static const char *resolve_joined(import_context *ctx, const char *first, const char *second) {
    buffer joined = {0};
    grzi_add_text(ctx, &joined, first);
    grzi_add_text(ctx, &joined, second);
    const char *path = grzi_resolve_path(ctx, joined.text);
    grzi_release(ctx, joined.text);
    return path;
}

/* Levels are named after their maps, and maps in different folders may have one name. A map that is
 * not listed matched one of the world's patterns, and so lies beside it. */
const char *map_of_world(import_context *ctx, const json_t *world, const grz_levels *levels,
                         int32_t index) {
    const char *name = levels->levels[index].name;
    int32_t namesakes = 0;
    for (int32_t i = 0; i < index; i++) {
        namesakes += strcmp(levels->levels[i].name, name) == 0;
    }
    const json_t *maps = grzi_get(world, "maps");
    for (size_t i = 0; i < json_array_size(maps); i++) {
        const char *file = json_string_value(grzi_get(json_array_get(maps, i), "fileName"));
        const char *stem = file ? grzi_stem(ctx, SCRATCH, file) : NULL;
        bool found = stem && strcmp(stem, name) == 0;
        grzi_release(ctx, stem);
        if (found && namesakes-- == 0) {
            return grzi_resolve_path(ctx, file);
        }
    }
    static const char *const endings[] = {".tmx", ".tmj", ".json"};
    for (int32_t i = 0; i < LENGTH_OF(endings) && grzi_get(world, "patterns"); i++) {
        const char *path = resolve_joined(ctx, name, endings[i]);
        disk_entry entry;
        if (grzi_disk_stat(path, &entry)) {
            return path;
        }
    }
    return NULL;
}

const char *resolve_from_above(import_context *ctx, const char *reference) {
    return resolve_joined(ctx, grzi_is_absolute(reference) ? "" : "../", reference);
}

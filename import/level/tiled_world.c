/* Where reading Tiled's files starts: with one map, or with a world, whose maps are listed with
 * their positions or found by patterns in their names. */
#include "level/tiled.h"

#include "common/document.h"
#include "common/file.h"
#include "level/file_pattern.h"

/* Tiled keeps the entry of a map that was deleted, and opens the world without it. A loose pattern
 * also fits a picture of a map. */
static void read_placed_map(levels_builder *all, tiled_project *project, const char *reference,
                            grz_vec position) {
    import_context *const ctx = all->ctx;
    const location before = ctx->at;
    const char *const path = grzi_resolve_path(ctx, reference);
    bytes content;
    if (!grzi_read_optional(ctx, path, &content)) {
        grzi_warn(ctx, "there is no file \"%s\", so that map is passed over", path);
    } else if (grzi_is_png(content)) {
        grzi_warn(ctx, "this is an image, so it is no map of the world");
    } else {
        grzi_tiled_read_map(all, project, grzi_tiled_parse(ctx, content))->position = position;
    }
    ctx->at = before;
}

/* The two numbers in a name are the map's place, in steps of the multipliers. */
static void read_pattern(levels_builder *all, tiled_project *project, const json_t *json) {
    import_context *const ctx = all->ctx;
    grzi_need(ctx, json, "regexp");
    const char *const pattern = grzi_get_text(ctx, json, "regexp", "");
    const grz_vec step = {grzi_get_number(ctx, json, "multiplierX", 1),
                          grzi_get_number(ctx, json, "multiplierY", 1)};
    const grz_vec offset = grzi_get_point(ctx, json, "offsetX", "offsetY");
    const numbered_files found = grzi_find_numbered_files(ctx, pattern);
    if (found.count == 0) {
        grzi_warn(ctx, "no file beside the world has a name that fits \"%s\"", pattern);
    }
    for (int32_t i = 0; i < found.count; i++) {
        const grz_vec place = found.files[i].numbers;
        read_placed_map(all, project, found.files[i].name,
                        (grz_vec){place.x * step.x + offset.x, place.y * step.y + offset.y});
    }
}

static void read_world(levels_builder *all, tiled_project *project, const json_t *root) {
    import_context *const ctx = all->ctx;
    const json_t *const maps = grzi_get_list(ctx, root, "maps");
    const json_t *const patterns = grzi_get_list(ctx, root, "patterns");
    for (int32_t i = 0; i < length_of(maps); i++) {
        grzi_at(ctx, "map %d", i);
        const json_t *const map = grzi_object_at(ctx, maps, i);
        grzi_need(ctx, map, "fileName");
        const char *const name = grzi_get_text(ctx, map, "fileName", "");
        read_placed_map(all, project, name, grzi_get_point(ctx, map, "x", "y"));
    }
    for (int32_t i = 0; i < length_of(patterns); i++) {
        grzi_at(ctx, "pattern %d", i);
        read_pattern(all, project, grzi_object_at(ctx, patterns, i));
    }
    if (all->count == 0) {
        grzi_at_file(ctx, ctx->at.file);
        const char *const first = grzi_get_text(ctx, json_array_get(maps, 0), "fileName", NULL);
        if (first) {
            grzi_read_referred(ctx, grzi_resolve_path(ctx, first)); /* which says why it fails */
        }
        grzi_fail(ctx, GRZ_ERROR_FORMAT, "this Tiled world has no map%s",
                  length_of(patterns) > 0 ? ": no file beside it fits its patterns" : "");
    }
}

void grzi_read_tiled(levels_builder *all, const json_t *root) {
    tiled_project *const project = grzi_allocate(all->ctx, SCRATCH, 1, sizeof *project);
    if (all->options->project) {
        project->classes = grzi_tiled_read_classes(all->ctx, all->options->project);
    }
    if (!grzi_get(root, "tilewidth") && (grzi_get(root, "maps") || grzi_get(root, "patterns"))) {
        read_world(all, project, root);
    } else {
        grzi_tiled_read_map(all, project, root);
    }
}

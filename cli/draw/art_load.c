#include "art_reader.h"

static void read_art(import_context *ctx, void *user) {
    art_reader *r = user;
    r->ctx = ctx;
    r->all = grzi_allocate(ctx, KEPT, r->levels->count, sizeof *r->all);
    r->image_numbers = grzi_own(ctx, json_object());
    const json_t *root = read_tree(ctx, ctx->at.file);
    if (grzi_get(root, "tilewidth")) {
        read_tiled_art(r, root, 0);
    } else if (grzi_get(root, "maps") || grzi_get(root, "patterns")) {
        const json_t *paths = files_of_world(ctx, root);
        int32_t level = 0;
        for (size_t i = 0; i < json_array_size(paths) && level < r->levels->count; i++) {
            const json_t *map = read_tree(ctx, json_string_value(json_array_get(paths, i)));
            if (map) {
                read_tiled_art(r, map, level++);
            }
        }
    } else if (root) {
        read_ldtk_art(r, root);
    }
}

const level_art *art_load(const char *path, const grz_levels *levels, grz_rect region,
                          grz_report *report) {
    art_reader r = {.levels = levels, .region = region};
    return grzi_run(read_art, &r, path, NULL, report) == GRZ_OK ? r.all : NULL;
}

void art_free(const level_art *all) {
    grzi_free_result(all);
}

#include "art_reader.h"

static void read_art(import_context *ctx, void *user) {
    art_reader *r = user;
    const char *path = ctx->at.file;
    r->ctx = ctx;
    r->all = grzi_allocate(ctx, KEPT, r->levels->count, sizeof *r->all);
    r->image_numbers = grzi_own(ctx, json_object());
    const json_t *root = read_tree(ctx, path);
    if (grzi_get(root, "tilewidth")) {
        read_tiled_art(r, root, 0);
    } else if (grzi_get(root, "maps") || grzi_get(root, "patterns")) {
        for (int32_t i = 0; i < r->levels->count; i++) {
            grzi_at_file(ctx, path);
            const char *map = map_of_world(ctx, root, r->levels, i);
            read_tiled_art(r, map ? read_tree(ctx, map) : NULL, i);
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

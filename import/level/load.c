#include "common/document.h"
#include "level/flatten.h"
#include "level/text_level.h"
#include "level/tiled.h"

typedef struct levels_request {
    const grz_levels **out;
    grz_level_options options;
} levels_request;

static void read_document(levels_builder *all, const document *d) {
    import_context *const ctx = all->ctx;
    const bool is_text = d->format == FORMAT_TEXT;
    const line_list lines = is_text ? grzi_split_lines(ctx, d->text) : (line_list){0};
    const char separator = is_text ? grzi_csv_separator(ctx, lines) : '\0';
    if (!all->rules.ctx) {
        grzi_parse_rules(ctx, &all->rules, all->options, is_text && !separator);
    }
    if (separator) {
        grzi_read_csv(all, lines, separator);
    } else if (is_text) {
        grzi_read_text_map(all, lines);
    } else if (d->format == FORMAT_LDTK) {
        grzi_read_ldtk(all, d->json);
    } else {
        grzi_read_tiled(all, d->json ? d->json : grzi_tiled_from_xml(ctx, d->text));
    }
}

static void check_document(const levels_builder *all, const document *d) {
    import_context *const ctx = all->ctx;
    if (grzi_kind_of(d->format) != GRZ_FILE_MAP) {
        grzi_fail(ctx, GRZ_ERROR_FORMAT, "this is an image or a sprite, not a map");
    }
    if (d->format != FORMAT_TEXT &&
        (all->options->tile_width != 0 || all->options->tile_height != 0)) {
        grzi_warn(ctx, "the file has its own tile size, so the one given is not used");
    }
    if ((d->format == FORMAT_TEXT || d->format == FORMAT_LDTK) && all->options->project) {
        grzi_warn(ctx, "this is not a file of Tiled, so the project given is not used");
    }
}

static const grz_level *build_levels(levels_builder *all) {
    evidence project = {0};
    for (int32_t i = 0; i < all->count; i++) {
        level_builder *const level = &all->levels[i];
        grzi_at_file(all->ctx, level->file);
        for (int32_t k = 0; k < level->layer_count; k++) {
            grzi_describe_layer(all->ctx, &level->layers[k]);
        }
        if (all->is_project) {
            grzi_note_tiles(all, level, &project);
        }
    }
    grz_level *const levels = grzi_allocate(all->ctx, KEPT, all->count, sizeof *levels);
    for (int32_t i = 0; i < all->count; i++) {
        levels[i] = grzi_build_level(all, &all->levels[i], &project);
    }
    return levels;
}

static void load_levels(import_context *ctx, void *user) {
    const levels_request *const request = user;
    const char *const path = ctx->at.file;
    require(ctx, request->out, GRZ_ERROR_NULL);
    levels_builder all = {.ctx = ctx, .options = &request->options};
    const document d = grzi_open_document(ctx);
    check_document(&all, &d);
    const checkpoint start = grzi_checkpoint(ctx);
    read_document(&all, &d);
    if (grzi_loosen_names(&all.rules)) {
        grzi_rewind(ctx, &start);
        all = (levels_builder){.ctx = ctx, .options = all.options, .rules = all.rules};
        read_document(&all, &d);
    }
    grzi_at_file(ctx, path);
    grzi_check_names(&all.rules);

    const grz_level *const levels = build_levels(&all);
    grzi_at_file(ctx, path);
    grzi_check_values(&all.rules);
    grz_levels *const result = grzi_allocate(ctx, KEPT, 1, sizeof *result);
    *result = (grz_levels){.levels = levels, .count = all.count};
    *request->out = result;
}

grz_status grz_levels_load(const grz_levels **out, const char *path,
                           const grz_level_options *options, grz_report *report) {
    levels_request request = {.out = out};
    if (options) {
        request.options = *options;
    }
    return grzi_run(load_levels, &request, path, &request.options.source, report);
}

void grz_levels_free(const grz_levels *levels) {
    grzi_free_result(levels);
}

#include "level/text_level.h"

#include "common/file.h"

line_list grzi_split_lines(import_context *ctx, span text) {
    line_list list = {0};
    for (const char *c = text.start; c < text.end; c++) {
        const char *const start = c;
        while (c < text.end && *c != '\n' && *c != '\r') {
            c++;
        }
        *APPEND(ctx, SCRATCH, list.lines, list.count) = (span){start, c};
        if (c == text.end) {
            break;
        }
        if (*c == '\r' && c + 1 < text.end && c[1] == '\n') {
            c++;
        }
    }
    return list;
}

static double tile_side(import_context *ctx, double given) {
    const grz_fixed side = grz_to_fixed(given);
    if (given != 0 && (side <= 0 || side > GRZ_MAX_EXTENT * GRZ_ONE)) {
        require_ok(ctx, GRZ_ERROR_TILE_SIZE);
    }
    return given == 0 ? 16 : grz_to_pixels(side);
}

layer_builder *grzi_add_text_layer(levels_builder *all, int64_t columns, int64_t rows) {
    import_context *const ctx = all->ctx;
    grzi_at_file(ctx, ctx->at.file);
    if (columns == 0 || rows == 0) {
        grzi_fail(ctx, GRZ_ERROR_FORMAT, "the file holds no row of cells");
    }
    level_builder *const level = grzi_add_level(all, grzi_stem(ctx, SCRATCH, ctx->at.file));
    level->tile = (grz_vec){tile_side(ctx, all->options->tile_width),
                            tile_side(ctx, all->options->tile_height)};
    layer_builder *const layer = grzi_add_layer(all, level, (layer_traits){.name = "cells"});
    grzi_match_layer(&all->rules, &layer->about.matches, layer->about.name);
    grzi_reserve_cells(ctx, layer, 0, 0, columns, rows);
    level->range = layer->range;
    return layer;
}

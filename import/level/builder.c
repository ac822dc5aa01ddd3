#include "level/builder.h"

#include <math.h>

level_builder *grzi_add_level(levels_builder *all, const char *name) {
    level_builder *const level = APPEND(all->ctx, SCRATCH, all->levels, all->count);
    level->name = grzi_copy_text(all->ctx, KEPT, name);
    level->file = all->ctx->at.file;
    return level;
}

layer_builder *grzi_add_layer(levels_builder *all, level_builder *level, layer_traits about) {
    layer_builder *const layer = APPEND(all->ctx, SCRATCH, level->layers, level->layer_count);
    layer->about = about;
    layer->about.name = grzi_copy_text(all->ctx, KEPT, about.name);
    layer->tile = level->tile;
    layer->infinite = level->infinite;
    return layer;
}

void grzi_add_object_layer(levels_builder *all, level_builder *level, layer_traits about) {
    about.name = grzi_copy_text(all->ctx, KEPT, about.name);
    *APPEND(all->ctx, SCRATCH, level->object_layers, level->object_layer_count) = about;
}

object_builder *grzi_add_object(levels_builder *all, level_builder *level, grz_vec position) {
    grz_shape point;
    require_ok(all->ctx, grz_point(&point, position.x, position.y));
    object_builder *const object = APPEND(all->ctx, SCRATCH, level->objects, level->object_count);
    object->layer = level->object_layer_count - 1;
    object->object = (grz_object){.name = "",
                                  .layer = level->object_layers[object->layer].name,
                                  .position = grz_position(&point)};
    return object;
}

void grzi_reserve_cells(import_context *ctx, layer_builder *layer, int32_t left, int32_t top,
                        int64_t columns, int64_t rows) {
    grzi_spend(ctx, BUDGET_CELLS, columns * rows);
    const grz_rect r = {layer->origin.x + left * layer->tile.x,
                        layer->origin.y + top * layer->tile.y, (double)columns * layer->tile.x,
                        (double)rows * layer->tile.y};
    const double reach =
        fmax(fmax(fabs(r.x), fabs(r.x + r.width)), fmax(fabs(r.y), fabs(r.y + r.height)));
    if (reach > GRZ_MAX_POSITION) {
        grzi_fail(ctx, GRZ_ERROR_LIMIT,
                  "the cells reach %.0f px from the origin, past the limit of %d px", reach,
                  GRZ_MAX_POSITION);
    }
    layer->origin = (grz_vec){snapped(layer->origin.x), snapped(layer->origin.y)};
    layer->range = range_union(
        layer->range, (cell_range){left, top, left + (int32_t)columns, top + (int32_t)rows});
}

/* Tiled's order: the diagonal flip, which swaps x and y, and then the other two. */
affine grzi_flip_transform(uint32_t code, grz_vec *size) {
    affine flip = translation(0, 0);
    if (code & CODE_FLIP_DIAGONAL) {
        flip = (affine){{0, 1}, {1, 0}, {0, 0}};
        *size = (grz_vec){size->y, size->x};
    }
    if (code & CODE_FLIP_X) {
        flip = grzi_compose(flip, (affine){{-1, 0}, {0, 1}, {size->x, 0}});
    }
    if (code & CODE_FLIP_Y) {
        flip = grzi_compose(flip, (affine){{1, 0}, {0, -1}, {0, size->y}});
    }
    return flip;
}

static uint32_t describe_code(import_context *ctx, layer_builder *layer, uint32_t code) {
    tile_info info = {.code = code,
                      .legend = {.id = code & CODE_NUMBER,
                                 .flip_x = code & CODE_FLIP_X,
                                 .flip_y = code & CODE_FLIP_Y,
                                 .flip_diagonal = code & CODE_FLIP_DIAGONAL,
                                 .name = "",
                                 .tileset = ""}};
    grzi_at(ctx, "layer \"%s\"", layer->about.name);
    layer->describe(layer->reader, code, &info);
    *APPEND(ctx, SCRATCH, layer->tiles, layer->tile_count) = info;
    return (uint32_t)layer->tile_count;
}

void grzi_describe_layer(import_context *ctx, layer_builder *layer) {
    hash_table by_code = {0};
    uint32_t code = 0;
    uint32_t number = 0;
    for (grid_cursor v = {0}; next_cell(&layer->cells, &v);) {
        if (*v.cell != code) {
            code = *v.cell;
            number = grzi_hash_get(&by_code, code);
        }
        if (number == 0) {
            number = describe_code(ctx, layer, code);
            grzi_hash_put(ctx, &by_code, code, number);
        }
        *v.cell = number;
    }
    layer->filled_range = grzi_filled_range(&layer->cells, &layer->filled);
    layer->range = layer->infinite ? grzi_chunk_range(&layer->cells) : layer->range;
    layer->extent = layer->infinite ? painted_extent(layer->filled_range) : layer->range;
}

checkpoint grzi_checkpoint(const import_context *ctx) {
    return (checkpoint){*ctx, *ctx->report};
}

/* What was allocated since is still there, so it stays spent. */
void grzi_rewind(import_context *ctx, const checkpoint *to) {
    *ctx->report = to->report;
    ctx->warnings_full = to->ctx.warnings_full;
    ctx->at = to->ctx.at;
    for (int32_t what = 0; what < BUDGET_COUNT; what++) {
        ctx->spent[what] = what == BUDGET_MEMORY ? ctx->spent[what] : to->ctx.spent[what];
    }
}

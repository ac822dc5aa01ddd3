#include "level/builder.h"

#include <math.h>
#include <stdio.h>

level_builder *grzi_add_level(levels_builder *all, const char *name) {
    level_builder *const level = APPEND(all->ctx, SCRATCH, all->levels, all->count);
    level->name = grzi_copy_text(all->ctx, KEPT, name);
    return level;
}

layer_builder *grzi_add_layer(levels_builder *all, level_builder *level, const char *name,
                              matches inherited) {
    layer_builder *const layer = APPEND(all->ctx, SCRATCH, level->layers, level->layer_count);
    layer->name = grzi_copy_text(all->ctx, KEPT, name);
    layer->matches = inherited;
    layer->tile = level->tile;
    layer->infinite = level->infinite;
    return layer;
}

object_builder *grzi_add_object(levels_builder *all, level_builder *level, grz_vec position) {
    grz_shape point;
    require_ok(all->ctx, grz_point(&point, position.x, position.y));
    object_builder *const object = APPEND(all->ctx, SCRATCH, level->objects, level->object_count);
    object->object = (grz_object){.name = "", .position = grz_position(&point)};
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

void grzi_match_json(rules *r, matches *to, const char *name, const json_t *value) {
    char text[48] = "";
    if (json_is_number(value) && json_number_value(value) == floor(json_number_value(value))) {
        (void)snprintf(text, sizeof text, "%.0f", json_number_value(value));
    } else if (json_is_real(value) || json_is_boolean(value)) {
        json_dumpb(value, text, sizeof text - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    }
    grzi_match_property(r, to, name, json_is_string(value) ? json_string_value(value) : text);
}

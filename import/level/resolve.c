/* From a file's codes to values of the tile table. Each different code is resolved once. */
#include "level/flatten.h"
#include "level/rasterise.h"
#include "level/tile_merge.h"
#include "shapes/decompose.h"

enum { ANYWHERE = 1 << 29 };

/* A piece of a tile that lies in another cell. */
typedef struct overhang_cell {
    int32_t column, row; /* from the tile's own cell */
    uint32_t value;
} overhang_cell;

typedef struct resolved_code {
    uint32_t value;
    overhang_cell *overhangs;
    int32_t overhang_count;
    bool unshaped_slope; /* it is full until its neighbours show its direction */
    int32_t slope_direction;
} resolved_code;

typedef struct resolver {
    levels_builder *all;
    layer_builder *layer;
    tile_table *table;
    const solid_rule *rule;
    resolved_code *resolved; /* by the number in a cell; the value is 0 until it is resolved */
    sparse_grid slopes;      /* for each unshaped slope, the index of its resolved code */
} resolver;

/* The slope that an option gives takes the place of what is drawn on the tile. */
static void apply_slope_option(const resolver *r, tile_info *info) {
    import_context *const ctx = r->all->ctx;
    const slope_option form = *info->matches.slope;
    grz_vec size = r->layer->tile;
    if (form.left > size.y || form.right > size.y) {
        grzi_fail(ctx, GRZ_ERROR_OPTION, "the slope is thicker than the tile is high");
    }
    const grz_vec corners[] = {{0, 0}, {size.x, 0}, {size.x, form.right}, {0, form.left}};
    const affine upright = grzi_flip_transform(form.ceiling ? 0 : CODE_FLIP_Y, &size);
    info->parts = grzi_allocate(ctx, SCRATCH, 1, sizeof *info->parts);
    info->part_count = 1;
    grzi_add_polygon(ctx, &info->parts->shapes, corners, 4,
                     grzi_compose(upright, grzi_flip_transform(info->code, &size)));
}

static grz_tile_kind kind_of_part(const resolver *r, const tile_info *info, int32_t i) {
    return grzi_tile_kind(r->all, r->rule, grzi_join_matches(info->parts[i].matches, info->matches),
                          true);
}

static resolved_code resolve_shapes(const resolver *r, const tile_info *info) {
    import_context *const ctx = r->all->ctx;
    sparse_grid cells = {0};
    for (int32_t i = 0; i < info->part_count; i++) {
        const raster_request request = {.entry = {{.kind = kind_of_part(r, info, i)}, info->legend},
                                        .shapes = info->parts[i].shapes,
                                        .within = {-ANYWHERE, -ANYWHERE, ANYWHERE, ANYWHERE},
                                        .snap_to_edges = true};
        if (request.entry.tile.kind != GRZ_TILE_EMPTY) {
            grzi_rasterise(r->table, &cells, &request);
        }
    }
    resolved_code result = {.value = grzi_sparse_get(&cells, 0, 0)};
    for (grid_cursor v = {0}; next_cell(&cells, &v);) {
        if (v.column != 0 || v.row != 0) {
            *APPEND(ctx, SCRATCH, result.overhangs, result.overhang_count) =
                (overhang_cell){v.column, v.row, *v.cell};
        }
    }
    if (result.value == 0) {
        result.value = grzi_intern_tile(r->table, (tile_entry){.legend = info->legend});
    }
    const grz_tile *const tile = &r->table->entries[result.value].tile;
    if (info->matches.in[LIST_SLOPE] && !info->matches.slope && tile->kind == GRZ_TILE_SOLID) {
        grzi_warn(ctx,
                  "this slope's outline is not one straight line from side to side of its cell, "
                  "so it stays as drawn");
    }
    return result;
}

/* A large tile with no shapes fills the cells that it covers. Of a one-way tile, only the top is
 * there to land on. */
static resolved_code resolve_cover(const resolver *r, const tile_info *info, resolved_code whole) {
    import_context *const ctx = r->all->ctx;
    const uint32_t value = whole.value;
    cell_range cover = info->cover;
    if (r->table->entries[value].tile.kind == GRZ_TILE_ONE_WAY) {
        cover.bottom = cover.top + 1;
    }
    grzi_spend(ctx, BUDGET_STEPS, 128 * range_area(cover));
    for (int32_t row = cover.top; row < cover.bottom; row++) {
        for (int32_t column = cover.left; column < cover.right; column++) {
            *APPEND(ctx, SCRATCH, whole.overhangs, whole.overhang_count) =
                (overhang_cell){column, row, value};
        }
    }
    if (!range_holds(cover, 0, 0)) {
        whole.value = grzi_intern_tile(r->table, (tile_entry){.legend = info->legend});
    }
    return whole;
}

static resolved_code resolve_code(const resolver *r, tile_info info) {
    grzi_at(r->all->ctx, "layer \"%s\", tile %u", r->layer->about.name, info.legend.id);
    info.matches = grzi_join_matches(info.matches, grzi_layer_matches(r->rule, r->layer));
    if (info.matches.slope) {
        apply_slope_option(r, &info);
    }
    if (info.part_count > 0) {
        return resolve_shapes(r, &info);
    }
    const grz_tile_kind kind = grzi_tile_kind(r->all, r->rule, info.matches, false);
    const resolved_code whole = {
        .value = grzi_intern_tile(r->table, (tile_entry){{.kind = kind}, info.legend}),
        .unshaped_slope = kind == GRZ_TILE_SOLID && info.matches.in[LIST_SLOPE],
        .slope_direction = info.slope_direction};
    const bool spreads =
        kind != GRZ_TILE_EMPTY && !whole.unshaped_slope && !range_is_empty(info.cover);
    return spreads ? resolve_cover(r, &info, whole) : whole;
}

static bool is_wall(const resolver *r, int32_t column, int32_t row) {
    const uint32_t value = grzi_sparse_get(&r->layer->cells, column, row);
    return r->table->entries[value].tile.kind == GRZ_TILE_SOLID &&
           grzi_sparse_get(&r->slopes, column, row) == 0;
}

/* Makes `length` cells one straight slope, with a whole tile at one end and nothing at the other.
 * It `thickens` if the whole tile is on the right. */
static void make_ramp(const resolver *r, int32_t column, int32_t row, int32_t length, bool ceiling,
                      bool thickens) {
    const double height = r->layer->tile.y;
    for (int32_t i = 0; i < length; i++) {
        uint32_t *const cell = grzi_sparse_cell(r->all->ctx, &r->layer->cells, column + i, row);
        const grz_tile slope = {.kind = ceiling ? GRZ_TILE_CEILING : GRZ_TILE_FLOOR,
                                .left = snapped(height * (thickens ? i : length - i) / length),
                                .right =
                                    snapped(height * (thickens ? i + 1 : length - i - 1) / length)};
        *cell = grzi_intern_tile(r->table, (tile_entry){slope, r->table->entries[*cell].legend});
    }
}

/* A row of slope cells with no outline rises toward the wall at its end. With a wall at both ends
 * it is a valley, and with none a hill. It hangs from the ceiling if only that is there. */
static bool infer_ramp(const resolver *r, int32_t column, int32_t row, uint32_t index) {
    int32_t length = 1;
    while (grzi_sparse_get(&r->slopes, column + length, row) == index) {
        length++;
    }
    const bool ceiling = is_wall(r, column, row - 1) && !is_wall(r, column, row + 1);
    const bool left = is_wall(r, column - 1, row);
    const bool right = is_wall(r, column + length, row);
    const int32_t slope_direction = r->resolved[index].slope_direction;
    if (slope_direction != 0) {
        /* Toward the right, '/' makes a floor thicker and a ceiling thinner. */
        make_ramp(r, column, row, length, ceiling,
                  ceiling ? slope_direction < 0 : slope_direction > 0);
    } else if (left != right) {
        make_ramp(r, column, row, length, ceiling, right);
    } else if (length % 2 == 0) {
        make_ramp(r, column, row, length / 2, ceiling, !left);
        make_ramp(r, column + length / 2, row, length / 2, ceiling, left);
    } else {
        return false;
    }
    return true;
}

static void infer_slopes(const resolver *r) {
    bool warned = false;
    for (grid_cursor v = {0}; next_cell(&r->slopes, &v);) {
        const bool starts_run = grzi_sparse_get(&r->slopes, v.column - 1, v.row) != *v.cell;
        if (starts_run && !infer_ramp(r, v.column, v.row, *v.cell) && !warned) {
            grzi_at(r->all->ctx, "layer \"%s\", column %d, row %d", r->layer->about.name, v.column,
                    v.row);
            grzi_warn(r->all->ctx, "nothing shows which way this slope runs, so it and those like "
                                   "it are solid: give it as VALUE:LEFT:RIGHT");
            warned = true;
        }
    }
}

void grzi_resolve_layer(levels_builder *all, layer_builder *layer, const solid_rule *rule,
                        tile_table *table, sparse_grid *overhang) {
    import_context *const ctx = all->ctx;
    resolver r = {.all = all, .layer = layer, .table = table, .rule = rule};
    table->tile_size = layer->tile;
    r.resolved = grzi_allocate(ctx, SCRATCH, layer->tile_count + 1, sizeof *r.resolved);
    for (grid_cursor v = {0}; next_cell(&layer->cells, &v);) {
        const uint32_t index = *v.cell;
        if (r.resolved[index].value == 0) {
            r.resolved[index] = resolve_code(&r, layer->tiles[index - 1]);
        }
        const resolved_code *const result = &r.resolved[index];
        *v.cell = result->value;
        if (result->unshaped_slope) {
            *grzi_sparse_cell(ctx, &r.slopes, v.column, v.row) = index;
        }
        for (int32_t i = 0; i < result->overhang_count; i++) {
            grzi_spend(ctx, BUDGET_STEPS, 4);
            grzi_merge_cell(table, overhang, v.column + result->overhangs[i].column,
                            v.row + result->overhangs[i].row, result->overhangs[i].value);
        }
    }
    infer_slopes(&r);
}

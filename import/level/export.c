/* A flattened level's grids and table, as the tile maps that a game gets. */
#include "level/flatten.h"

#include <string.h>

static void mark_used(const sparse_grid *grid, uint32_t *used) {
    for (grid_cursor v = {0}; next_cell(grid, &v);) {
        used[*v.cell] = 1;
    }
}

static void export_map(import_context *ctx, sparse_grid *grid, cell_range range, bool sparse,
                       const uint32_t *renumber, grz_tilemap *map) {
    grzi_export_cells(ctx, grid, range, sparse, renumber, map);
    /* The table is the same in each of a level's maps, but fits only those of its own tile size. */
    grz_tilemap bare = *map;
    bare.tile_count = 0;
    require_ok(ctx, grz_tilemap_check(&bare));
}

static bool fits(const grz_tile *tile, grz_vec size) {
    bool inside = tile->left <= size.y && tile->right <= size.y;
    for (int32_t i = 0; inside && i < tile->shape_count; i++) {
        const grz_rect r = grz_bounds(&tile->shapes[i]);
        inside = r.x + r.width <= size.x && r.y + r.height <= size.y;
    }
    return inside;
}

/* A map with smaller tiles than another layer has none of that layer's slopes and shapes in its
 * cells, but must not have them in its table either. */
static void fit_table(import_context *ctx, grz_tilemap *map) {
    grz_tile *own = NULL;
    grzi_spend(ctx, BUDGET_STEPS, map->tile_count);
    for (int32_t i = 0; i < map->tile_count; i++) {
        if (!fits(&map->tiles[i], (grz_vec){map->tile_width, map->tile_height})) {
            if (!own) {
                own = grzi_allocate(ctx, KEPT, map->tile_count, sizeof *own);
                map->tiles = memcpy(own, map->tiles, (size_t)map->tile_count * sizeof *own);
            }
            own[i] = (grz_tile){0};
        }
    }
}

static void set_grid(import_context *ctx, grz_tilemap *map, grz_vec origin, grz_vec tile) {
    map->origin = origin;
    map->tile_width = tile.x;
    map->tile_height = tile.y;
    fit_table(ctx, map);
}

void grzi_export_maps(flattener *f, grz_level *out) {
    import_context *const ctx = f->all->ctx;
    uint32_t *const renumber = grzi_allocate(ctx, SCRATCH, f->table.count, sizeof *renumber);
    int64_t layer_cells = 0;
    mark_used(&f->cells, renumber);
    for (int32_t i = 0; i < out->layer_count; i++) {
        mark_used(&f->level->layers[i].cells, renumber);
    }
    grzi_export_tiles(&f->table, renumber, out);
    out->map.open = f->all->options->open;
    for (int32_t i = 0; i < out->layer_count; i++) {
        layer_builder *const layer = &f->level->layers[i];
        grz_tilemap *const map = &f->layers[i].map;
        grzi_at(ctx, "layer \"%s\"", layer->about.name);
        *map = out->map;
        set_grid(ctx, map, layer->origin, layer->tile);
        export_map(ctx, &layer->cells, layer->range, layer->infinite, renumber, map);
        layer_cells += layer->infinite ? 0 : (int64_t)map->columns * map->rows;
    }

    const bool infinite = f->level->infinite;
    const cell_range r = range_union(f->range, grzi_filled_range(&f->cells, &(int32_t){0}));
    grzi_at(ctx, "level \"%s\"", out->name);
    set_grid(ctx, &out->map, f->origin, f->table.tile_size);
    /* Layers or walls that lie far apart would make one block of cells mostly empty. */
    const bool sparse = infinite || range_area(r) > 2 * layer_cells + 0x10000;
    export_map(ctx, &f->cells, r, sparse, renumber, &out->map);
}

#include "move/early_out.h"

#include "simd/simd.h"

#define KERNEL_FILE "move/early_out_kernel.h"
#include "simd/each_cpu.h"

static cell_divider divider_of(grz_fixed low, grz_fixed high, grz_fixed tile) {
    cell_divider axis = {low, tile, high - low, lowest_bit((uint32_t)tile), 0};
    if (tile != 1 << axis.shift) {
        /* Offsets shrink to 16 bits. What that drops is under half a tile, and the reciprocal's
         * rounding loses under a quarter, so a guess is at most one short. */
        axis.shift = max32(0, bit_length((uint64_t)axis.length) - 16);
        axis.reciprocal = (int32_t)((INT64_C(1) << (axis.shift + RECIPROCAL_BITS)) / tile);
    }
    return axis;
}

void grzi_early_out_open(early_out_map *out, const tile_view *view) {
    const grz_tilemap *map = view->map;
    out->cells = map && max32(map->columns, map->rows) <= MAX_DIVIDED_CELLS ? map->cells : NULL;
    if (!out->cells) {
        return;
    }
    out->x = divider_of(view->bounds.min.x, view->bounds.max.x, view->tile.x);
    out->y = divider_of(view->bounds.min.y, view->bounds.max.y, view->tile.y);
    out->bytes = view->bytes;
    out->columns = map->columns;
    const int32_t wanted = view->bytes == 1 ? UINT8_MAX : map->tiles ? map->tile_count : 1;
    out->last_value = (uint32_t)min32(wanted, MAX_TABLED_VALUES - 1);
    for (uint32_t value = 0; value <= out->last_value; value++) {
        out->filled[value] = value_kind(map, value) != GRZ_TILE_EMPTY;
    }
    if (wanted >= MAX_TABLED_VALUES) {
        out->filled[out->last_value] = 1;
    }
}

/* Not 0 if a cell holds anything. Without a table, its value says so. */
ALWAYS_INLINE uint32_t cell_filling(const early_out_map *map, int32_t bytes, bool table,
                                    size_t index) {
    const uint32_t value = cell_value(map->cells, bytes, index);
    return !table ? value
                  : map->filled[bytes == 1 || value < map->last_value ? value : map->last_value];
}

/* Overwrites each body's `top` with what its cells hold. */
ALWAYS_INLINE void read_path_cells(const early_out_map *map, int32_t bytes, bool table,
                                   int32_t count, path_cells *RESTRICT cells) {
    const int32_t lanes = (count + MAX_LANES - 1) & -MAX_LANES;
    for (int32_t i = 0; i < lanes; i++) {
        const size_t top = cells->top[i];
        const size_t bottom = cells->bottom[i];
        const size_t across = cells->across[i];
        cells->top[i] = cell_filling(map, bytes, table, top) |
                        cell_filling(map, bytes, table, top + across) |
                        cell_filling(map, bytes, table, bottom) |
                        cell_filling(map, bytes, table, bottom + across);
    }
}

void grzi_early_out(const early_out_map *map, const move_setup *setup, body_block *block) {
    fill_bytes(block->pending, map->cells ? 0 : 0xff, sizeof block->pending);
    if (!map->cells) {
        return;
    }
    /* A flat move has no cells below it, where a slope to follow would lie. */
    BEST_KERNEL(find_path_cells)(map, setup->stay_grounded, block);
    for (int32_t i = 0; i < setup->solids.count; i++) {
        const solid_box solid = setup->solids.get(setup->solids.items, i);
        BEST_KERNEL(mark_near)(block, solid_reach(solid));
    }
    if (map->bytes == 1 && !setup->view.map->tiles) {
        read_path_cells(map, 1, false, block->count, &block->cells);
    } else if (map->bytes == 1) {
        read_path_cells(map, 1, true, block->count, &block->cells);
    } else if (map->bytes == 2) {
        read_path_cells(map, 2, true, block->count, &block->cells);
    } else {
        read_path_cells(map, 4, true, block->count, &block->cells);
    }
    BEST_KERNEL(mark_filled)(block);
}

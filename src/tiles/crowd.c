#include "tiles/crowd.h"

#include "simd/simd.h"
#include "tiles/scan.h"

#include "tiles/crowd_kernel.h"
#ifdef HAVE_AVX2
#include "simd/begin_avx2.h"

#include "tiles/crowd_kernel.h"

#include "simd/end_avx2.h"
#endif

static crowd_axis crowd_axis_of(grz_fixed low, grz_fixed high, grz_fixed tile) {
    crowd_axis axis = {low, tile, high - low, lowest_bit((uint32_t)tile), 0};
    if (tile != 1 << axis.shift) {
        /* Offsets shrink to 16 bits. What that drops is under half a tile, and the reciprocal's
         * rounding loses under a quarter, so a guess is at most one short. */
        axis.shift = max32(0, bit_length((uint64_t)axis.length) - 16);
        axis.reciprocal = (int32_t)((INT64_C(1) << (axis.shift + RECIPROCAL_BITS)) / tile);
    }
    return axis;
}

static int32_t class_of_value(const tile_view *view, uint32_t value) {
    const grz_tile_kind kind = value_kind(view->map, value);
    if (kind == GRZ_TILE_EMPTY) {
        return 0;
    }
    if (view->map->tiles && view->map->tiles[value].shape_count != 0) {
        return CELL_ODD;
    }
    return kind == GRZ_TILE_SOLID ? CELL_SOLID : kind == GRZ_TILE_TRIGGER ? 0 : CELL_ODD;
}

bool grzi_crowd_map(crowd_map *out, const tile_view *view) {
    const grz_tilemap *map = view->map;
    if (!map || !map->cells || max32(map->columns, map->rows) > MAX_CROWD_CELLS ||
        max32(view->tile.x, view->tile.y) > MAX_CROWD_TILE) {
        return false;
    }
    out->x = crowd_axis_of(view->bounds.min.x, view->bounds.max.x, view->tile.x);
    out->y = crowd_axis_of(view->bounds.min.y, view->bounds.max.y, view->tile.y);
    out->cells = map->cells;
    out->bytes = view->bytes;
    out->columns = map->columns;
    const int32_t wanted = view->bytes == 1 ? UINT8_MAX : map->tiles ? map->tile_count : 1;
    out->last_class = (uint32_t)min32(wanted, CELL_CLASSES - 1);
    for (uint32_t value = 0; value <= out->last_class; value++) {
        out->classes[value] = class_of_value(view, value);
    }
    if (wanted >= CELL_CLASSES) {
        out->classes[out->last_class] = CELL_ODD;
    }
    return true;
}

ALWAYS_INLINE int32_t class_at(const crowd_map *map, int32_t bytes, int32_t index) {
    const uint32_t value = cell_value(map->cells, bytes, (size_t)index);
    return map->classes[bytes == 1 || value < map->last_class ? value : map->last_class];
}

/* For bodies that sweep at most two cells by two. The second column is either the middle one or
 * the new one, and a body has only one of those, so it can stand for both. So can the second row.
 */
ALWAYS_INLINE void read_near_zones(const crowd_map *map, int32_t bytes, int32_t count,
                                   crowd_plan *restrict plan) {
    for (int32_t i = 0; i < count; i++) {
        const int32_t back = plan->back[i];
        const int32_t x = plan->x_step[i];
        const int32_t below = back + plan->y_step[i];
        const int32_t first =
            class_at(map, bytes, back) + class_at(map, bytes, back + x) * (ZONE_MB | ZONE_NB);
        const int32_t second =
            class_at(map, bytes, below) + class_at(map, bytes, below + x) * (ZONE_MB | ZONE_NB);
        plan->zones[i] = first + second * (ZONE_BM | ZONE_BN);
    }
}

/* The zones of one row of cells, placed as the back row. */
static int32_t row_zones(const crowd_map *map, int32_t index, int32_t step, int32_t beyond,
                         bool enters) {
    int32_t zones = class_at(map, map->bytes, index);
    for (int32_t i = 1; i <= beyond; i++) {
        zones |= class_at(map, map->bytes, index + i * step) << (enters && i == beyond ? 2 : 1);
    }
    return zones;
}

static void read_wide_zones(const crowd_map *map, int32_t count, crowd_plan *plan) {
    for (int32_t i = 0; i < count; i++) {
        const int32_t columns = plan->beyond[i] & ((1 << BEYOND_BITS) - 1);
        const int32_t rows = plan->beyond[i] >> BEYOND_BITS;
        if (max32(columns, rows) < 2) {
            continue;
        }
        plan->zones[i] = 0;
        for (int32_t row = 0; row <= rows; row++) {
            const int32_t zones = row_zones(map, plan->back[i] + row * plan->y_step[i],
                                            plan->x_step[i], columns, plan->had[i] & ZONE_NB);
            const bool is_new = row == rows && (plan->had[i] & ZONE_BN);
            plan->zones[i] |= zones * (row == 0 ? ZONE_BB : is_new ? ZONE_BN : ZONE_BM);
        }
    }
}

void grzi_crowd_move(const crowd_map *map, const move_setup *setup, int32_t count, crowd_run *run) {
    if (!map) {
        for (run->left_count = 0; run->left_count < count; run->left_count++) {
            run->left[run->left_count] = run->left_count;
        }
        return;
    }
    const int32_t padded = (count + MAX_LANES - 1) / MAX_LANES * MAX_LANES;
    crowd_plan plan;
    BEST_KERNEL(plan_run)(map, run, padded, &plan);
    if (map->bytes == 1) {
        read_near_zones(map, 1, padded, &plan);
    } else if (map->bytes == 2) {
        read_near_zones(map, 2, padded, &plan);
    } else {
        read_near_zones(map, 4, padded, &plan);
    }
    if (plan.wide) {
        read_wide_zones(map, count, &plan);
    }
    for (int32_t i = 0; i < setup->solids.count; i++) {
        const solid_box solid = setup->solids.get(setup->solids.items, i);
        BEST_KERNEL(leave_near)(run, aabb_swept(solid.box, vec_negate(solid.by)), padded, &plan);
    }
    /* A level move has no zones below it, where a slope to follow would lie. */
    for (int32_t i = 0; setup->stay_grounded && i < count; i++) {
        plan.had[i] = run->moves.y[i] == 0 ? 0 : plan.had[i];
    }
    BEST_KERNEL(settle_run)(&plan, setup->nudge > 0 ? (int32_t)setup->nudge_sides : 0, count, run);
}

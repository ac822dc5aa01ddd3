/* Which tiles each body touches in a step. */
#include "base/top_k.h"
#include "pair/sweep.h"
#include "tiles/query.h"
#include "tiles/sweep.h"
#include "world/parts.h"
#include "world/path.h"

void grzi_world_mark_on_map(grz_world *world, int32_t slot) {
    set_slot_bit(world->arrays.on_map, slot, body_is_on_map(world, &world->arrays.bodies[slot]));
}

grz_status grz_world_set_map(grz_world *world, const grz_tilemap *map, uint32_t layers) {
    const grz_status status = !world ? GRZ_ERROR_NULL : map ? grz_tilemap_check(map) : GRZ_OK;
    if (status != GRZ_OK) {
        return status;
    }
    const uint32_t old_layers = world->map_layers;
    world->map = map;
    world->map_layers = layers ? layers : 1;
    for (int32_t slot = 0; world->map_layers != old_layers && slot < world->slot_count; slot++) {
        grzi_world_mark_on_map(world, slot);
    }
    return GRZ_OK;
}

static bool tile_touch_before(const void *a, const void *b) {
    return cell_before(&((const tile_touch *)a)->cell, &((const tile_touch *)b)->cell);
}

/* Adds to `tile` what another entry says of the same cell. */
static void fold_tile_touch(tile_touch *tile, const tile_touch *more) {
    if (more->swept && (!tile->swept || more->hit.time < tile->hit.time)) {
        tile->hit = more->hit;
        tile->swept_parts = more->swept_parts;
    } else if (more->swept && more->hit.time == tile->hit.time) {
        /* The sort leaves a cell's entries in any order, so the lowest part gives the contact. */
        const bool is_lower =
            more->swept_parts && lowest_bit(more->swept_parts) < lowest_bit(tile->swept_parts);
        tile->hit = is_lower ? more->hit : tile->hit;
        tile->swept_parts |= more->swept_parts;
    }
    tile->at_end |= more->at_end;
    tile->swept |= more->swept;
    tile->at_start |= more->at_start;
    tile->end_parts |= more->end_parts;
}

typedef struct trigger_context {
    tile_touch blank; /* with the slot and the part */
    const motion *move;
    body_leg leg;
    top_k *found;
} trigger_context;

static bool sweep_trigger(traversal *path, const level_collider *collider) {
    const trigger_context *context = path->context;
    if (collider->cell.kind == GRZ_TILE_TRIGGER) {
        grz_shape trigger;
        tile_touch tile = context->blank;
        tile.cell = collider->cell;
        grzi_collider_shape(&trigger, collider);
        if (grzi_sweep(context->move, &trigger, &tile.hit)) {
            tile.at_start = grzi_overlap(context->move->mover, &trigger);
            tile.hit.time = time_on_leg(context->leg, tile.hit.time);
            if (!tile.at_start || context->leg.start == 0) { /* or an earlier leg has listed it */
                grzi_top_k_add(context->found, &tile);
            }
        }
    }
    return true;
}

/* Lists the triggers that a fast body passes on a leg, and returns the first tile that blocks it.
 */
static tile_touch sweep_leg(top_k *found, const grz_world *world, tile_view *view, int32_t slot,
                            body_leg leg) {
    tile_touch first = {.swept = false};
    part_cursor part;
    for (start_parts(&part, world, slot, leg.from); grzi_next_part(&part);) {
        if (!(part.layer_mask & world->map_layers) || shape_is_empty(&part.shape)) {
            continue;
        }
        motion move = {.mover = &part.shape, .by = leg.by};
        tile_touch tile = {.slot = slot, .swept = true, .swept_parts = part.bit};
        trigger_context context = {tile, &move, leg, found};
        traversal path = grzi_shape_traversal(&part.shape, move.by, 0, sweep_trigger, &context);
        grzi_traverse_map(view, &path);

        /* The floor that a ball rolls on must not hide the wall ahead. */
        move.ignore_leaving = true;
        if (!grzi_map_sweep(view, &move, &tile.hit, &tile.cell)) {
            continue;
        }
        tile.hit.time = time_on_leg(leg, tile.hit.time);
        tile.at_start = tile.hit.time == 0 && grzi_map_overlap(view, &part.shape, NO_MARGIN);
        if (!first.swept || tile.hit.time < first.hit.time) {
            first = tile;
        } else if (same_cell(&tile.cell, &first.cell)) {
            fold_tile_touch(&first, &tile);
        }
    }
    return first;
}

/* Lists the triggers that a fast body passes, and the first tile that would block it. */
static void sweep_tiles(top_k *found, const grz_world *world, tile_view *view, int32_t slot) {
    bool blocked = false;
    for (body_leg leg = {.end = 0}; leg.end < TIME_END;) {
        leg = leg_of_path(world, slot, leg.end, TIME_END);
        const tile_touch first = sweep_leg(found, world, view, slot, leg);
        if (first.swept && !blocked) {
            grzi_top_k_add(found, &first);
            blocked = true;
        }
    }
}

/* Folds together the sorted entries of each cell, and returns how many are left. */
static int32_t merge_tile_touches(tile_touch *tiles, int32_t count) {
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        const tile_touch next = tiles[i];
        if (kept == 0 || cell_before(&tiles[kept - 1].cell, &next.cell)) {
            tiles[kept++] = next;
        } else {
            fold_tile_touch(&tiles[kept - 1], &next);
        }
    }
    return kept;
}

/* Lists one body's tiles in reading order. Returns how many, which may be more than `capacity`. */
static int32_t list_body_tiles(const grz_world *world, tile_view *view, int32_t slot,
                               tile_touch *tiles, int32_t capacity) {
    const world_body *body = &world->arrays.bodies[slot];
    if (!body->fast && grzi_map_corners_clear(view, world->arrays.bounds[slot])) {
        return 0;
    }
    grz_cell *cells = world->arrays.cells;
    top_k found = {tiles, sizeof *tiles, capacity, tile_touch_before, 0};
    part_cursor part;
    for (start_parts(&part, world, slot, body->at); grzi_next_part(&part);) {
        const int32_t count = part.layer_mask & world->map_layers
                                  ? grzi_map_cells(view, &part.shape, cells, capacity)
                                  : 0;
        if (count < 0 || count > capacity) {
            return count;
        }
        for (int32_t i = 0; i < count; i++) {
            const tile_touch tile = {
                .slot = slot, .cell = cells[i], .at_end = true, .end_parts = part.bit};
            grzi_top_k_add(&found, &tile);
        }
    }
    if (body->fast) {
        sweep_tiles(&found, world, view, slot);
    }
    const int32_t total = grzi_top_k_finish(&found);
    return total > capacity ? total : merge_tile_touches(tiles, total);
}

int32_t grzi_world_find_tiles(grz_world *world, int32_t capacity) {
    const world_arrays *arrays = &world->arrays;
    tile_view view;
    const grz_status status = grzi_tile_view_read(&view, world->map);
    if (status != GRZ_OK) {
        return status;
    }
    int32_t count = 0;
    for (int32_t first = 0; first < world->slot_count; first += 32) {
        uint32_t bits = arrays->on_map[first / 32];
        for (; bits && view.status == GRZ_OK; bits &= bits - 1) {
            const int32_t slot = first + lowest_bit(bits);
            const int32_t used = min32(count, capacity);
            const int32_t found =
                list_body_tiles(world, &view, slot, arrays->tiles + used, capacity - used);
            count = (int32_t)min64((int64_t)count + found, GRZ_MAX_PAIRS + 1);
        }
    }
    return view.status == GRZ_OK ? count : view.status;
}

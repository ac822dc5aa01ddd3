/* Which tiles each body touches in a step. */
#include "base/top_k.h"
#include "pair/sweep.h"
#include "tiles/query.h"
#include "tiles/sweep.h"
#include "world/state.h"

grz_status grz_world_set_map(grz_world *world, const grz_tilemap *map, uint32_t layers) {
    const grz_status status = !world ? GRZ_ERROR_NULL : map ? grz_tilemap_check(map) : GRZ_OK;
    if (status == GRZ_OK) {
        world->map = map;
        world->map_layers = layers ? layers : 1;
    }
    return status;
}

static bool tile_touch_before(const void *a, const void *b) {
    return cell_before(&((const tile_touch *)a)->cell, &((const tile_touch *)b)->cell);
}

typedef struct trigger_context {
    int32_t slot;
    const motion *move;
    top_k *found;
} trigger_context;

static bool sweep_trigger(traversal *path, const level_collider *collider) {
    const trigger_context *context = path->context;
    if (collider->cell.kind == GRZ_TILE_TRIGGER) {
        grz_shape trigger;
        tile_touch tile = {.slot = context->slot, .cell = collider->cell, .swept = true};
        grzi_collider_shape(&trigger, collider);
        if (grzi_sweep(context->move, &trigger, &tile.hit)) {
            tile.at_start = grzi_overlap(context->move->mover, &trigger);
            grzi_top_k_add(context->found, &tile);
        }
    }
    return true;
}

static void sweep_tiles(top_k *found, const grz_world *world, tile_view *view, int32_t slot) {
    grz_shape start;
    grzi_world_shape(&start, world, slot, body_start(world, slot));
    if (shape_is_empty(&start)) {
        return;
    }
    motion move = {.mover = &start, .by = world->arrays.travels[slot]};
    trigger_context context = {slot, &move, found};
    traversal path = grzi_shape_traversal(&start, move.by, 0, sweep_trigger, &context);
    grzi_traverse_map(view, &path);

    /* The floor that a ball rolls on must not hide the wall ahead. */
    move.ignore_leaving = true;
    tile_touch tile = {.slot = slot, .swept = true};
    if (grzi_map_sweep(view, &move, &tile.hit, &tile.cell)) {
        tile.at_start = tile.hit.time == 0 && grzi_map_overlap(view, &start, NO_MARGIN);
        grzi_top_k_add(found, &tile);
    }
}

/* Folds together the sorted entries of each cell, and returns how many are left. */
static int32_t merge_tile_touches(tile_touch *tiles, int32_t count) {
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        const tile_touch next = tiles[i];
        if (kept == 0 || cell_before(&tiles[kept - 1].cell, &next.cell)) {
            tiles[kept++] = next;
            continue;
        }
        tile_touch *tile = &tiles[kept - 1];
        if (next.swept && (!tile->swept || next.hit.time < tile->hit.time)) {
            tile->hit = next.hit;
        }
        tile->at_end |= next.at_end;
        tile->swept |= next.swept;
        tile->at_start |= next.at_start;
    }
    return kept;
}

/* Lists one body's tiles in reading order. Returns how many, which may be more than `capacity`. */
static int32_t list_body_tiles(const grz_world *world, tile_view *view, int32_t slot,
                               tile_touch *tiles, int32_t capacity) {
    const world_body *body = &world->arrays.bodies[slot];
    grz_cell *cells = world->arrays.cells;
    grz_shape shape;
    grzi_world_shape(&shape, world, slot, body->at);
    const int32_t count = grzi_map_cells(view, &shape, cells, capacity);
    if (count < 0 || count > capacity) {
        return count;
    }
    top_k found = {tiles, sizeof *tiles, capacity, tile_touch_before, 0};
    for (int32_t i = 0; i < count; i++) {
        grzi_top_k_add(&found, &(tile_touch){.slot = slot, .cell = cells[i], .at_end = true});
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
    for (int32_t slot = 0; slot < world->slot_count && view.status == GRZ_OK; slot++) {
        if (arrays->bodies[slot].alive && body_collides_with_map(world, &arrays->bodies[slot])) {
            const int32_t used = min32(count, capacity);
            const int32_t found =
                list_body_tiles(world, &view, slot, arrays->tiles + used, capacity - used);
            count = (int32_t)min64((int64_t)count + found, GRZ_MAX_PAIRS + 1);
        }
    }
    return view.status == GRZ_OK ? count : view.status;
}

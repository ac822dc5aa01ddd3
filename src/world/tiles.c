/* Which tiles each body touches in a step. */
#include "base/ranking.h"
#include "tiles/query.h"
#include "world/runs.h"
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

typedef struct trigger_job {
    int32_t slot;
    const motion *move;
    ranking *found;
} trigger_job;

static bool sweep_trigger(tile_scan *scan, const level_part *part) {
    const trigger_job *job = scan->job;
    if (part->cell.kind == GRZ_TILE_TRIGGER) {
        grz_shape trigger;
        tile_touch tile = {.slot = job->slot, .cell = part->cell, .swept = true};
        grzi_part_shape(&trigger, part);
        if (grzi_sweep_any(job->move, &trigger, &tile.hit)) {
            tile.at_start = grzi_overlap(job->move->mover, &trigger);
            grzi_ranking_add(job->found, &tile);
        }
    }
    return true;
}

static void sweep_tiles(ranking *found, const grz_world *world, tile_view *view, int32_t slot) {
    grz_shape start;
    grzi_world_shape(&start, world, slot, body_start(world, slot));
    if (shape_is_empty(&start)) {
        return;
    }
    motion move = {.mover = &start, .by = world->arrays.travels[slot]};
    trigger_job job = {slot, &move, found};
    tile_scan scan = grzi_scan_of_shape(&start, move.by, 0, sweep_trigger, &job);
    grzi_scan_map(view, &scan);

    /* The floor that a ball rolls on must not hide the wall ahead. */
    move.ignore_leaving = true;
    tile_touch tile = {.slot = slot, .swept = true};
    if (grzi_sweep_any_map(&move, view, &tile.hit, &tile.cell)) {
        tile.at_start = tile.hit.time == 0 && grzi_map_meets(view, &start, 0);
        grzi_ranking_add(found, &tile);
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

/* Lists one body's tiles in reading order. Returns how many, which may be more than `room`. */
static int32_t list_body_tiles(const grz_world *world, tile_view *view, int32_t slot,
                               tile_touch *tiles, int32_t room) {
    const world_body *body = &world->arrays.bodies[slot];
    grz_cell *cells = world->arrays.cells;
    grz_shape shape;
    grzi_world_shape(&shape, world, slot, body->at);
    const int32_t count = grzi_map_cells(view, &shape, cells, room);
    if (count < 0 || count > room) {
        return count;
    }
    ranking found = {tiles, sizeof *tiles, room, tile_touch_before, 0};
    for (int32_t i = 0; i < count; i++) {
        grzi_ranking_add(&found, &(tile_touch){.slot = slot, .cell = cells[i], .at_end = true});
    }
    if (body->fast) {
        sweep_tiles(&found, world, view, slot);
    }
    const int32_t total = grzi_ranking_finish(&found);
    return total > room ? total : merge_tile_touches(tiles, total);
}

int32_t grzi_world_near_tiles(grz_world *world, int32_t room) {
    const world_arrays *arrays = &world->arrays;
    tile_view view;
    const grz_status status = grzi_tile_view_read(&view, world->map);
    if (status != GRZ_OK) {
        return status;
    }
    int32_t count = 0;
    for (int32_t slot = 0; slot < world->slot_count && view.status == GRZ_OK; slot++) {
        if (arrays->bodies[slot].alive && body_meets_map(world, &arrays->bodies[slot])) {
            const int32_t used = min32(count, room);
            const int32_t found =
                list_body_tiles(world, &view, slot, arrays->tiles + used, room - used);
            count = (int32_t)min64((int64_t)count + found, GRZ_MAX_PAIRS + 1);
        }
    }
    return view.status == GRZ_OK ? count : view.status;
}

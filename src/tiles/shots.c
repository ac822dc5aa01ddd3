/* Each block of shots is swept against the grid, and then the map as far as each shot got. */
#include <graze/shots.h>

#include "grid/shots.h"
#include "tiles/sweep.h"

/* A path over more cells than this is left to the traversal, which follows it. */
enum { GLANCE_TILES = 36 };

/* Whether a glance at the cells shows that nothing in a box can stop a shot. Most shots are in the
 * open, and this spares them the sweep. */
static bool is_open_ground(const tile_view *view, aabb box) {
    const vec first = cell_at(view, box.min);
    const vec last = cell_at(view, box.max);
    if (!cell_in_map(view, first) || !cell_in_map(view, last) ||
        (int64_t)(last.x - first.x + 1) * (last.y - first.y + 1) > GLANCE_TILES) {
        return false;
    }
    const cell_block block = block_at(view, first);
    bool open = last.x <= block.last.x && last.y <= block.last.y;
    for (vec cell = first; open && cell.y <= last.y; cell.y++) {
        for (cell.x = first.x; cell.x <= last.x; cell.x++) {
            open &= value_kind(view->map, block_value(view, &block, cell)) == GRZ_TILE_EMPTY;
        }
    }
    return open;
}

/* Whether a shot hits a tile no later than `*time`, which then becomes the time of that hit. */
static bool shot_hits_tile(tile_view *view, const shot_block *block, int32_t i,
                           const batch_query *query, int32_t *time, grz_cell *cell) {
    grz_shape shape;
    const motion move = shot_motion(&shape, block, i, query);
    if (shape_is_empty(&shape) || is_open_ground(view, grzi_bounds_until(&move, *time))) {
        return false;
    }
    count_candidates(query, 1);
    impact hit;
    grz_cell tile;
    if (!grzi_map_sweep(view, &move, &hit, &tile) || hit.time > *time) {
        return false;
    }
    *time = hit.time;
    *cell = tile;
    return true;
}

typedef struct shot_call {
    const grz_grid *grid;
    tile_view *map; /* or NULL */
    batch_query query;
    grz_shot_hit *hits;
    int32_t capacity, total;
} shot_call;

static void list_shots(shot_call *call, const shot_block *block) {
    const item_columns *shots = &block->shots.items;
    int32_t pending[BLOCK_ITEMS];
    const int32_t count = grzi_pending_shots(pending, block, call->map != NULL);
    for (int32_t k = 0; k < count; k++) {
        const int32_t i = pending[k];
        first_hit first = hit_of_shot(block, i);
        grz_cell cell = {0};
        const bool tile =
            call->map && shot_hits_tile(call->map, block, i, &call->query, &first.time, &cell);
        if ((tile || first.slot >= 0) && call->total++ < call->capacity) {
            const vec travel = travel_until((vec){block->dx[i], block->dy[i]}, first.time);
            call->hits[call->total - 1] =
                (grz_shot_hit){.shot = block->shots.first + i,
                               .item = tile ? -1 : call->grid->index[first.slot],
                               .time = time_to_double(first.time),
                               .position = vec_to_pixels(vec_add(item_at(shots, i).at, travel)),
                               .cell = cell};
        }
    }
}

int32_t grz_sweep_shots(const grz_batch *shots, const grz_grid *grid, const grz_tilemap *map,
                        const grz_query *query, grz_shot_hit *hits, int32_t capacity) {
    tile_view tiles = {.status = GRZ_OK};
    shot_call call = {.grid = grid, .map = map ? &tiles : NULL, .hits = hits, .capacity = capacity};
    batch_view view;
    batch_moves moves;
    grz_status status = grzi_view_open(&view, shots);
    if (status != GRZ_OK) {
        return status;
    }
    status = first_error(open_moves(&moves, shots), read_query(&call.query, query, view.count));
    status = first_error(status, map ? grzi_tile_view_read(&tiles, map) : GRZ_OK);
    status = first_error(status, check_buffer(hits, capacity));
    if (status != GRZ_OK) {
        return status;
    }
    for (int32_t first = call.query.first, count = 0; first < call.query.end; first += count) {
        shot_block block;
        count = min32(BLOCK_ITEMS, call.query.end - first);
        grzi_read_shots(&block, &view, &moves, first, count);
        if (grid) {
            grzi_grid_sweep_shots(&block, grid, &call.query);
        }
        list_shots(&call, &block);
    }
    return tiles.status == GRZ_OK ? call.total : tiles.status;
}

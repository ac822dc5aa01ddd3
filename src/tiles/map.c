#include "tiles/map.h"

#include "geometry/shape.h"

/* No map has more cells than this along a side, so no chunk needs to. */
enum { MAX_MAP_CELLS = 2 * MAX_POSITION };

static grz_status read_tile_size(grz_fixed *out, double size) {
    if (round_within(out, size, 1, MAX_EXTENT)) {
        return GRZ_OK;
    }
    *out = grzi_round_slowly(size);
    if (*out == FIXED_NAN) {
        return GRZ_ERROR_NAN;
    }
    return *out > 0 && *out <= MAX_EXTENT ? GRZ_OK : GRZ_ERROR_TILE_SIZE;
}

static grz_status check_map_storage(const grz_tilemap *map) {
    if (map->cell_bytes < 0 || map->cell_bytes == 3 || map->cell_bytes > 4) {
        return GRZ_ERROR_OPTION;
    }
    if (map->cells) {
        return GRZ_OK;
    }
    if (!map->chunks && map->chunk_columns == 0 && map->chunk_rows == 0) {
        return GRZ_ERROR_NULL;
    }
    if (min32(map->chunk_columns, map->chunk_rows) <= 0 ||
        max32(map->chunk_columns, map->chunk_rows) > MAX_MAP_CELLS) {
        return GRZ_ERROR_CHUNKS;
    }
    return check_buffer(map->chunks, map->chunk_count);
}

grz_status grzi_tile_view_read(tile_view *out, const grz_tilemap *map) {
    if (!map) {
        return GRZ_ERROR_NULL;
    }
    vec tile;
    vec origin;
    grz_status status = map->columns > 0 && map->rows > 0 ? GRZ_OK : GRZ_ERROR_MAP_SIZE;
    status = first_error(status, read_tile_size(&tile.x, map->tile_width));
    status = first_error(status, read_tile_size(&tile.y, map->tile_height));
    status = first_error(status, read_position(&origin, map->origin.x, map->origin.y));
    status = first_error(status, check_map_storage(map));
    status = first_error(status, check_buffer(map->tiles, map->tile_count));
    if (status != GRZ_OK) {
        return status;
    }
    const int64_t right = origin.x + (int64_t)map->columns * tile.x;
    const int64_t bottom = origin.y + (int64_t)map->rows * tile.y;
    if (max64(right, bottom) > MAX_POSITION) {
        return GRZ_ERROR_MAP_SIZE;
    }
    *out = (tile_view){.map = map,
                       .tile = tile,
                       .bounds = {origin, {(grz_fixed)right, (grz_fixed)bottom}},
                       .bytes = max32(map->cell_bytes, 1)};
    return GRZ_OK;
}

static bool tile_shape_fits(const tile_view *view, const grz_shape *shape) {
    if (grzi_shape_check_limits(shape) != GRZ_OK || shape->kind == GRZ_MASK) {
        return false;
    }
    return shape_is_empty(shape) || aabb_contains((aabb){{0, 0}, view->tile}, shape_bounds(shape));
}

bool grzi_tile_is_well_formed(const tile_view *view, const grz_tile *tile) {
    if (kind_is_slope(tile->kind)) {
        return check_size(to_fixed(tile->left), view->tile.y) == GRZ_OK &&
               check_size(to_fixed(tile->right), view->tile.y) == GRZ_OK;
    }
    bool valid = (uint32_t)tile->kind <= GRZ_TILE_TRIGGER &&
                 check_buffer(tile->shapes, tile->shape_count) == GRZ_OK;
    for (int32_t i = 0; valid && i < tile->shape_count; i++) {
        valid = tile_shape_fits(view, &tile->shapes[i]);
    }
    return valid;
}

static bool chunk_before(const grz_chunk *chunk, vec place) {
    return chunk->row < place.y || (chunk->row == place.y && chunk->column < place.x);
}

/* The index of the first chunk that is not before a place, by binary search. */
static int32_t find_chunk(const grz_tilemap *map, vec place) {
    int32_t low = 0;
    for (int32_t high = map->chunk_count; low < high;) {
        const int32_t middle = low + (high - low) / 2;
        if (chunk_before(&map->chunks[middle], place)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* The first column or row of a chunk, held within the reach of any map. */
static int32_t chunk_start(int64_t place, int32_t cells) {
    return (int32_t)max64(0, min64(place * cells, MAX_MAP_CELLS));
}

cell_block grzi_chunk_block(const grz_tilemap *map, vec cell) {
    const vec size = {map->chunk_columns, map->chunk_rows};
    const vec place = {cell.x / size.x, cell.y / size.y};
    const int32_t index = find_chunk(map, place);
    /* Even among unsorted chunks, the search ends between one before the place and one not. */
    const grz_chunk before = index > 0 ? map->chunks[index - 1] : (grz_chunk){0, -1, NULL};
    const grz_chunk after =
        index < map->chunk_count ? map->chunks[index] : (grz_chunk){0, INT32_MAX, NULL};

    const vec first = {place.x * size.x, place.y * size.y};
    cell_block block = {after.cells, first, {first.x + size.x - 1, first.y + size.y - 1}};
    if (after.row == place.y && after.column == place.x) {
        return block;
    }
    block.cells = NULL;
    block.first.x = before.row == place.y ? chunk_start(before.column + 1, size.x) : 0;
    block.last.x = (after.row == place.y ? chunk_start(after.column, size.x) : MAX_MAP_CELLS) - 1;
    if (before.row != place.y && after.row != place.y) {
        block.first.y = chunk_start(before.row + 1, size.y);
        block.last.y = chunk_start(after.row, size.y) - 1;
    }
    return block;
}

grz_cell grzi_cell_report(const tile_view *view, vec cell) {
    if (!cell_in_map(view, cell)) {
        return (grz_cell){cell.x, cell.y, 0, view->map->open ? GRZ_TILE_EMPTY : GRZ_TILE_SOLID};
    }
    const cell_block block = block_at(view, cell);
    const uint32_t value = block_value(view, &block, cell);
    return (grz_cell){cell.x, cell.y, value, value_kind(view->map, value)};
}

grz_cell grzi_outside_report(const tile_view *view, vec point) {
    vec cell = cell_at(view, point);
    if (cell_in_map(view, cell)) {
        cell = point.y == view->bounds.min.y ? (vec){cell.x, -1} : (vec){-1, cell.y};
    }
    return grzi_cell_report(view, cell);
}

static bool tile_is_valid(const tile_view *view, const grz_tile *tile) {
    bool valid = grzi_tile_is_well_formed(view, tile);
    for (int32_t i = 0; valid && !kind_is_slope(tile->kind) && i < tile->shape_count; i++) {
        valid = grz_shape_check(&tile->shapes[i]) == GRZ_OK;
    }
    return valid;
}

grz_status grz_tilemap_check(const grz_tilemap *map) {
    tile_view view;
    const grz_status status = grzi_tile_view_read(&view, map);
    if (status != GRZ_OK) {
        return status;
    }
    for (int32_t i = 0; i < map->tile_count; i++) {
        if (!tile_is_valid(&view, &map->tiles[i])) {
            return GRZ_ERROR_TILE;
        }
    }
    for (int32_t i = 0; !map->cells && i < map->chunk_count; i++) {
        const grz_chunk *chunk = &map->chunks[i];
        if (!chunk->cells) {
            return GRZ_ERROR_NULL;
        }
        if (chunk->column < 0 || chunk->row < 0 ||
            (i > 0 && !chunk_before(chunk - 1, (vec){chunk->column, chunk->row}))) {
            return GRZ_ERROR_CHUNKS;
        }
    }
    return GRZ_OK;
}

grz_status grz_tilemap_at(const grz_tilemap *map, double x, double y, grz_cell *cell) {
    if (!cell) {
        return GRZ_ERROR_NULL;
    }
    tile_view view;
    vec point;
    const grz_status status =
        first_error(grzi_tile_view_read(&view, map), read_position(&point, x, y));
    *cell = status == GRZ_OK ? grzi_cell_report(&view, cell_at(&view, point)) : (grz_cell){0};
    return status;
}

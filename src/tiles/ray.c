/* The grid traversal of Amanatides and Woo, with Bresenham's error term in place of its two times,
 * so that it is exact and divides only once, at the hit. */
#include "tiles/ray.h"

#include "tiles/children.h"

/* A stop this far inside a cell or along its side has nothing to do with any other cell. */
enum { CLEAR_OF_JOINTS = PATH_SLACK + 2 };

/* A ray along one axis, mirrored so that it leads forward. */
typedef struct ray_axis {
    int32_t cell;
    int32_t step;
    int64_t speed;
    int64_t gap; /* from the start to the far side of the cell */
} ray_axis;

/* From a line between two cells it starts in the one behind, since it touches that too. */
static inline ray_axis start_ray_axis(grz_fixed offset, grz_fixed by, grz_fixed tile) {
    const int32_t backward = by >> 31;
    const int32_t cell = tiles_in(offset + ~backward, tile);
    const int32_t side = (cell + 1 + backward) * tile;
    return (ray_axis){cell, backward | 1, negate_if(backward, by),
                      negate_if(backward, side - offset)};
}

/* Whether a ray can pass a cell with no look at its tile. */
static inline bool cell_is_open(const tile_view *view, cell_block *block, vec cell) {
    if (UNLIKELY(!cell_in_map(view, cell))) {
        return view->map->open;
    }
    if (UNLIKELY(!aabb_contains((aabb){block->first, block->last}, (aabb){cell, cell}))) {
        *block = block_at(view, cell);
    }
    return value_kind(view->map, block_value(view, block, cell)) == GRZ_TILE_EMPTY;
}

static bool fills_its_cell(const tile_view *view, grz_cell cell) {
    const grz_tile *tiles = view->map->tiles;
    return cell.kind == GRZ_TILE_SOLID && (!tiles || !cell_in_map(view, (vec){cell.column, cell.row}) ||
                                           tiles[cell.value].shape_count == 0);
}

/* The hit on the side of a whole tile, or of the outside, `gap` units from the start. */
static inline quick_cast hit_cell_side(const tile_view *view, const motion *move, vec cell,
                                       int64_t through_x, int64_t gap, impact *out) {
    const vec by = move->by;
    const int64_t velocity = select_if(through_x, by.x, by.y);
    const int32_t facing = (int32_t)negate_if(velocity >> 63, -UNIT);
    out->time = (int32_t)(((uint64_t)gap << TIME_BITS) / (uint64_t)abs64(velocity));
    out->normal = (vec){(int32_t)(through_x & facing), (int32_t)(~through_x & facing)};
    out->travel = travel_until(by, out->time);
    out->point = vec_add(move->mover->points[0], out->travel);

    const vec within = vec_sub(out->point, cell_box(view, cell).min);
    const vec beyond = vec_sub(view->tile, within);
    const int64_t to_joint =
        select_if(through_x, min32(within.y, beyond.y), min32(within.x, beyond.x));
    return min64(to_joint, min32(view->tile.x, view->tile.y)) < CLEAR_OF_JOINTS ? QUICK_UNSURE
                                                                                 : QUICK_HIT;
}

/* The same for a slope, a one-way tile or a tile of shapes, by a cast against that cell alone. */
static NEVER_INLINE quick_cast cast_in_cell(tile_view *view, const motion *move, grz_cell cell,
                                            impact *out) {
    const map_cell alone = {view, cell};
    const compound colliders = grzi_cell_compound(&alone);
    motion plain = *move;
    plain.ignore_leaving = false;
    child_id id;
    if (!grzi_cast_compound(&plain, &colliders, out, &id)) {
        return QUICK_MISS;
    }
    const vec start = move->mover->points[0];
    const vec contact = vec_add(start, travel_until(move->by, out->time));
    const vec stop = vec_add(start, out->travel);
    const aabb inside = aabb_grow(cell_box(view, (vec){cell.column, cell.row}), -CLEAR_OF_JOINTS);
    return !move->ignore_leaving && aabb_contains(inside, (aabb){contact, contact}) &&
                   aabb_contains(inside, (aabb){stop, stop})
               ? QUICK_HIT
               : QUICK_UNSURE;
}

quick_cast grzi_walk_ray(tile_view *view, const motion *move, impact *out, grz_cell *cell) {
    const vec offset = vec_sub(move->mover->points[0], view->bounds.min);
    ray_axis x = start_ray_axis(offset.x, move->by.x, view->tile.x);
    ray_axis y = start_ray_axis(offset.y, move->by.y, view->tile.y);
    if ((x.speed | x.gap) == 0 || (y.speed | y.gap) == 0) {
        return QUICK_UNSURE; /* it runs along a line of the grid */
    }
    cell_block block = {NULL, {0, 0}, {-1, -1}};
    /* Below 0 if the ray leaves the cell by its side, above 0 by its top or bottom. */
    int64_t error = x.gap * y.speed - y.gap * x.speed;
    int64_t through_x = 0; /* all bits set if the last step crossed a side */
    int64_t entry = 0;     /* the gap to the line that it crossed */
    for (bool beside_tile = false;;) {
        const vec at = {x.cell, y.cell};
        if (UNLIKELY(!cell_is_open(view, &block, at))) {
            *cell = grzi_cell_report(view, at);
            if (fills_its_cell(view, *cell)) {
                return entry == 0 || beside_tile
                           ? QUICK_UNSURE
                           : hit_cell_side(view, move, at, through_x, entry, out);
            }
            const quick_cast outcome = cast_in_cell(view, move, *cell, out);
            if (outcome != QUICK_MISS) {
                return outcome;
            }
            beside_tile = kind_is_solid(cell->kind) || cell->kind == GRZ_TILE_ONE_WAY;
        } else {
            beside_tile = false;
        }
        if (((x.speed - x.gap) & (y.speed - y.gap)) < 0) {
            return QUICK_MISS;
        }
        /* Through a corner it touches the cells on both sides, and steps into only one. */
        if (UNLIKELY(error == 0) && !cell_is_open(view, &block, (vec){at.x + x.step, at.y})) {
            return QUICK_UNSURE;
        }
        through_x = error >> 63;
        entry = select_if(through_x, x.gap, y.gap);
        error += select_if(through_x, view->tile.x * y.speed, -view->tile.y * x.speed);
        x.cell += (int32_t)through_x & x.step;
        y.cell += (int32_t)~through_x & y.step;
        x.gap += through_x & view->tile.x;
        y.gap += ~through_x & view->tile.y;
    }
}

/* The grid traversal of Amanatides and Woo, with Bresenham's error term in place of its two times,
 * so that it is exact, and a step takes only additions. */
#include "tiles/ray.h"

#include "tiles/children.h"

/* A stop this far inside a cell or along its side has nothing to do with any other cell. */
enum { CLEAR_OF_JOINTS = PATH_SLACK + 2 };

/* A ray along one axis, mirrored so that it leads forward. */
typedef struct ray_axis {
    int32_t cell;
    int32_t step;  /* 1 or -1 */
    int32_t lines; /* of the grid, that it has yet to cross */
    grz_fixed speed;
    grz_fixed gap; /* from the start to the far side of the cell */
} ray_axis;

typedef struct ray_walk {
    ray_axis x, y;
    int64_t error;     /* below 0 if it leaves the cell by a side, above 0 by the top or bottom */
    int64_t through_x; /* all bits set if it came in by a side */
    cell_block block;
} ray_walk;

/* From a line between two cells it starts in the one behind, since it touches that too. */
static inline ray_axis start_ray_axis(grz_fixed offset, grz_fixed by, grz_fixed tile) {
    const int32_t backward = by >> 31;
    const int32_t cell = tiles_in(offset + ~backward, tile);
    const grz_fixed speed = (grz_fixed)negate_if(backward, by);
    const grz_fixed gap = (grz_fixed)negate_if(backward, (cell + 1 + backward) * tile - offset);
    return (ray_axis){cell, backward | 1, (speed - gap + tile) / tile, speed, gap};
}

/* How many steps are sure to stay between two columns or rows, whichever axis they go along. */
static inline int32_t steps_within(const ray_axis *axis, int32_t first, int32_t last) {
    const int32_t room =
        (int32_t)select_if(axis->step >> 31, axis->cell - first, last - axis->cell);
    return room < axis->lines ? room : FIXED_HUGE;
}

static inline void cross_lines(ray_axis *axis, int32_t count, grz_fixed tile) {
    axis->cell += count * axis->step;
    axis->lines -= count;
    axis->gap += count * tile;
}

/* Takes one step, and then more for as long as they lead through empty cells of the block. This is
 * the inner loop, so it has no branch on the axis. */
static inline void stride_ray(const tile_view *view, ray_walk *walk) {
    const grz_tilemap *map = view->map;
    const cell_block *block = &walk->block;
    int32_t most = 1;
    if (block->cells && cell_in_map(view, (vec){walk->x.cell, walk->y.cell})) {
        const int32_t safe =
            min32(steps_within(&walk->x, block->first.x, min32(block->last.x, map->columns - 1)),
                  steps_within(&walk->y, block->first.y, min32(block->last.y, map->rows - 1)));
        most = min32(safe + 1, walk->x.lines + walk->y.lines);
    }
    const int64_t pitch = (int64_t)block->last.x - block->first.x + 1;
    const int64_t index_y = pitch * walk->y.step;
    const int64_t error_x = (int64_t)view->tile.x * walk->y.speed;
    const int64_t error_y = -(int64_t)view->tile.y * walk->x.speed;
    int64_t index = (walk->y.cell - block->first.y) * pitch + (walk->x.cell - block->first.x);
    int32_t steps = 0;
    int32_t steps_x = 0;
    do {
        walk->through_x = walk->error >> 63;
        walk->error += select_if(walk->through_x, error_x, error_y);
        index += select_if(walk->through_x, walk->x.step, index_y);
        steps_x -= (int32_t)walk->through_x;
    } while (++steps < most && walk->error != 0 &&
             value_kind(map, cell_value(block->cells, view->bytes, (size_t)index)) ==
                 GRZ_TILE_EMPTY);
    cross_lines(&walk->x, steps_x, view->tile.x);
    cross_lines(&walk->y, steps - steps_x, view->tile.y);
}

/* grzi_cell_report, which keeps the block for the cells that follow. */
static inline grz_cell ray_cell(const tile_view *view, cell_block *block, vec cell) {
    if (UNLIKELY(!cell_in_map(view, cell))) {
        return grzi_cell_report(view, cell);
    }
    if (view->map->cells || !aabb_contains((aabb){block->first, block->last}, (aabb){cell, cell})) {
        *block = block_at(view, cell);
    }
    const uint32_t value = block_value(view, block, cell);
    return (grz_cell){cell.x, cell.y, value, value_kind(view->map, value)};
}

static bool fills_its_cell(const tile_view *view, grz_cell cell) {
    const grz_tile *tiles = view->map->tiles;
    return cell.kind == GRZ_TILE_SOLID &&
           (!tiles || !cell_in_map(view, (vec){cell.column, cell.row}) ||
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

/* Through a corner a ray touches the cells on both sides, and steps only into the one above or
 * below. */
static COLD bool grazes_a_tile(const tile_view *view, vec beside) {
    return grzi_cell_report(view, beside).kind != GRZ_TILE_EMPTY;
}

quick_cast grzi_walk_ray(tile_view *view, const motion *move, impact *out, grz_cell *cell) {
    const vec offset = vec_sub(move->mover->points[0], view->bounds.min);
    ray_walk walk = {start_ray_axis(offset.x, move->by.x, view->tile.x),
                     start_ray_axis(offset.y, move->by.y, view->tile.y),
                     0,
                     0,
                     {NULL, {0, 0}, {-1, -1}}};
    if ((walk.x.speed | walk.x.gap) == 0 || (walk.y.speed | walk.y.gap) == 0) {
        return QUICK_UNSURE; /* it runs along a line of the grid */
    }
    walk.error = (int64_t)walk.x.gap * walk.y.speed - (int64_t)walk.y.gap * walk.x.speed;
    /* A side is hit cleanly only from an empty cell: one step after the last tile is too soon. */
    int32_t clean_below = walk.x.lines + walk.y.lines;
    for (;; stride_ray(view, &walk)) {
        const vec at = {walk.x.cell, walk.y.cell};
        const int32_t lines = walk.x.lines + walk.y.lines;
        *cell = ray_cell(view, &walk.block, at);
        if (fills_its_cell(view, *cell)) {
            const int64_t gap =
                select_if(walk.through_x, walk.x.gap - view->tile.x, walk.y.gap - view->tile.y);
            return lines < clean_below && gap > 0
                       ? hit_cell_side(view, move, at, walk.through_x, gap, out)
                       : QUICK_UNSURE;
        }
        if (cell->kind != GRZ_TILE_EMPTY) {
            const quick_cast outcome = cast_in_cell(view, move, *cell, out);
            if (outcome != QUICK_MISS) {
                return outcome;
            }
            clean_below = lines - 1;
        }
        if (lines == 0) {
            return QUICK_MISS;
        }
        if (walk.error == 0 && grazes_a_tile(view, (vec){at.x + walk.x.step, at.y})) {
            return QUICK_UNSURE;
        }
    }
}

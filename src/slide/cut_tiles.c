#include "slide/cut_tiles.h"

#include "slide/deflect.h"
#include "slide/travel.h"
#include "tiles/traverse.h"

enum {
    MOST_ACROSS = 3, /* cells under a path, on each axis */
    MOST_NEAR = MOST_ACROSS * MOST_ACROSS,
    /* With no radius, move or edge longer than this, all products fit in 64 bits. */
    LONGEST_CUT = 1 << 15,
    /* An edge that is any flatter could tie with a side of its own tile, within a rounding. */
    FLATTEST_CUT = 8,
    ROUNDING_ROOM = 4 /* units by which a stop and a leg can stray from their ideals, together */
};

/* Reading tiles */

static bool read_cut(traversal *path, const level_collider *collider) {
    cut_tile *cut = path->context;
    slope_line slopes[GRZ_MAX_CORNERS];
    grz_shape shape;
    grzi_collider_shape(&shape, collider);
    if (shape.kind == GRZ_POLYGON && grzi_collider_slopes(collider, slopes) == 1) {
        const vec corner = cut->start;
        const vec span = quarter_right(slopes[0].normal);
        const grz_fixed longer = longer_side(span);
        cut->box = aabb_shift(shape_bounds(&shape), vec_negate(corner));
        cut->start = vec_sub(span.x > 0 ? slopes[0].left : vec_sub(slopes[0].left, span), corner);
        cut->span = span;
        cut->normal = grzi_normalize(span.y, -span.x);
        cut->is_cut = longer >= GRZ_ONE && longer <= LONGEST_CUT &&
                      FLATTEST_CUT * min64(abs64(span.x), abs64(span.y)) >= longer;
    }
    return true;
}

NEVER_INLINE static void learn_cut(cut_tile *cut, const tile_view *map, uint32_t value) {
    tile_view view = *map;
    const grz_tile_kind kind = value_kind(view.map, value);
    *cut = (cut_tile){.value = value, .start = view.bounds.min};
    if (kind_is_slope(kind) ||
        (kind == GRZ_TILE_SOLID && view.map->tiles[value].shape_count == 1)) {
        grzi_visit_tile(&view, &(traversal){.visit = read_cut, .context = cut},
                        (grz_cell){0, 0, value, kind});
    }
}

/* The cut of a value that is neither empty nor whole, or NULL. It lasts until the next call. */
static const cut_tile *find_cut(cut_tiles *tiles, uint32_t value, grz_fixed radius) {
    const uint32_t slot = value % REMEMBERED_CUTS;
    cut_tile *cut = &tiles->cuts[slot];
    if (!(tiles->known >> slot & 1) || cut->value != value) {
        learn_cut(cut, tiles->view, value);
        tiles->known |= 1U << slot;
    }
    if (cut->is_cut && cut->radius != radius) {
        const int64_t square = (int64_t)radius * radius * vec_dot(cut->span, cut->span);
        cut->radius = radius;
        cut->reach = (int64_t)grzi_uint128_sqrt(uint128_of(square - 1)) + 1;
    }
    return cut->is_cut ? cut : NULL;
}

/* The tiles near a circle, seen from its centre */

typedef struct near_tile {
    aabb box;
    vec start, span; /* the span is zero for a whole tile */
    unit_vec normal;
    /* How far the circle is clear of the edge's line, times the edge's length; -1 with no edge. */
    int64_t gap;
} near_tile;

typedef struct near_tiles {
    int32_t count;
    near_tile tiles[MOST_NEAR];
} near_tiles;

/* Whether a circle cannot go into a box while its centre stays in a region. */
static bool keeps_off(aabb centres, grz_fixed radius, aabb box) {
    const vec gap = {max32(0, max32(box.min.x - centres.max.x, centres.min.x - box.max.x)),
                     max32(0, max32(box.min.y - centres.max.y, centres.min.y - box.max.y))};
    return vec_dot(gap, gap) >= (int64_t)radius * radius;
}

static bool add_near_tile(near_tiles *near, cut_tiles *tiles, uint32_t value, vec corner,
                          grz_fixed radius) {
    near_tile *tile = &near->tiles[near->count++];
    if (value_filling(tiles->whole, value) == WHOLE_FILLING) {
        *tile = (near_tile){.box = {corner, vec_add(corner, tiles->view->tile)}, .gap = -1};
        return true;
    }
    const cut_tile *cut = find_cut(tiles, value, radius);
    if (cut) {
        const vec start = vec_add(corner, cut->start);
        *tile = (near_tile){aabb_shift(cut->box, corner), start, cut->span, cut->normal,
                            vec_cross(cut->span, start) - cut->reach};
    }
    return cut != NULL;
}

/* Lists the tiles that a slide can come to. Returns false if any is neither whole nor cut. */
static bool gather_near_tiles(near_tiles *near, cut_tiles *tiles, const tile_slide *slide) {
    /* A projection of the rest of a move lies on the circle that has that rest as its diameter. */
    const grz_fixed stray = 3 * longer_side(slide->move) / 4 + ROUNDING_ROOM;
    const aabb centres = aabb_grow(path_region((vec){0, 0}, slide->move), stray);
    const aabb covered = aabb_shift(aabb_grow(centres, slide->radius), slide->core.min);
    const early_out_map *map = tiles->whole->map;
    const tile_view *view = tiles->view;
    if (!aabb_contains(view->bounds, covered)) {
        return false;
    }
    const vec first = {cell_along(&map->x, covered.min.x), cell_along(&map->y, covered.min.y)};
    const vec last = {cell_along(&map->x, covered.max.x - 1),
                      cell_along(&map->y, covered.max.y - 1)};
    if (longer_side(vec_sub(last, first)) >= MOST_ACROSS) {
        return false;
    }
    near->count = 0;
    for (vec cell = first; cell.y <= last.y; cell.y++) {
        for (cell.x = first.x; cell.x <= last.x; cell.x++) {
            const size_t index = (size_t)cell.y * (size_t)map->columns + (size_t)cell.x;
            const uint32_t value = cell_value(map->cells, map->bytes, index);
            const aabb box = aabb_shift(cell_box(view, cell), vec_negate(slide->core.min));
            if (value_filling(tiles->whole, value) != EMPTY_FILLING &&
                !keeps_off(centres, slide->radius, box) &&
                !add_near_tile(near, tiles, value, box.min, slide->radius)) {
                return false;
            }
        }
    }
    return true;
}

/* Whether a circle that starts in front of a tile's line is still there after a move. */
static bool stays_in_front(const near_tile *tile, vec move) {
    return tile->gap >= 0 && tile->gap >= vec_cross(tile->span, move);
}

static bool misses_each(const near_tiles *near, const tile_slide *slide) {
    const aabb centres = path_region((vec){0, 0}, slide->move);
    for (const near_tile *tile = near->tiles; tile < near->tiles + near->count; tile++) {
        if (!stays_in_front(tile, slide->move) && !keeps_off(centres, slide->radius, tile->box)) {
            return false;
        }
    }
    return true;
}

/* The wall */

static bool carries_on(const near_tile *wall, const near_tile *tile) {
    return vec_equal(tile->span, wall->span) && tile->gap == wall->gap;
}

/* Whether a tile is behind the line of a wall, and shows it no slanted edge. */
static bool is_behind(const near_tile *wall, const near_tile *tile) {
    const vec foremost = {wall->span.y > 0 ? tile->box.max.x : tile->box.min.x,
                          wall->span.x < 0 ? tile->box.max.y : tile->box.min.y};
    return vec_cross(vec_sub(foremost, wall->start), wall->span) <= 0 &&
           vec_dot(tile->span, wall->span) <= 0;
}

static bool hides_the_rest(const near_tiles *near, const near_tile *wall) {
    for (const near_tile *tile = near->tiles; tile < near->tiles + near->count; tile++) {
        if (!carries_on(wall, tile) && !is_behind(wall, tile)) {
            return false;
        }
    }
    return true;
}

/* Whether the edges on a wall's line join up, and go on past both ends of a move. */
static bool runs_beside(const near_tiles *near, const near_tile *wall, vec move) {
    const vec span = wall->span;
    const int64_t length = vec_dot(span, span);
    int64_t from = INT64_MAX;
    int64_t to = INT64_MIN;
    int64_t covered = 0;
    for (const near_tile *tile = near->tiles; tile < near->tiles + near->count; tile++) {
        if (carries_on(wall, tile)) {
            from = min64(from, vec_dot(tile->start, span));
            to = max64(to, vec_dot(tile->start, span) + length);
            covered += length;
        }
    }
    const int64_t along = vec_dot(move, span);
    const int64_t room = ROUNDING_ROOM * (abs64(span.x) + abs64(span.y));
    return to - from == covered && from <= min64(along, 0) - room && to >= max64(along, 0) + room;
}

/* The engine's steps against one edge: the stop, the leg that is left, and the rule of rest. */
static bool slide_along_cut(const near_tile *wall, vec move, vec *travel) {
    static const slide_rules from_above = {0};
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a move that hits closes more than the gap */
    const int32_t time = (int32_t)(wall->gap * TIME_END / vec_cross(wall->span, move));
    vec stops[4] = {{0, 0}};
    const int32_t count =
        is_worth_going(move, time) ? grzi_whole_travels(stops, move, time, wall->normal) : 1;
    for (const vec *stop = stops; stop < stops + count; stop++) {
        if (stays_in_front(wall, *stop)) {
            const vec leg = grzi_deflect_along(&from_above, wall->normal, vec_sub(move, *stop));
            const vec end = vec_add(*stop, leg);
            const bool gains = vec_dot(end, move) > 0;
            *travel = gains ? end : (vec){0, 0};
            return stays_in_front(wall, end) && (gains || longer_side(end) <= CREEP);
        }
    }
    return false;
}

bool grzi_slide_on_cut_tiles(cut_tiles *tiles, tile_slide *slide) {
    near_tiles near;
    if (slide->radius < GRZ_ONE || max32(slide->radius, longer_side(slide->move)) > LONGEST_CUT ||
        !gather_near_tiles(&near, tiles, slide)) {
        return false;
    }
    const near_tile *wall = near.tiles;
    while (wall < near.tiles + near.count && wall->gap < 0) {
        wall++;
    }
    vec travel = slide->move;
    if (wall < near.tiles + near.count && hides_the_rest(&near, wall)) {
        slide->hit = !stays_in_front(wall, slide->move);
        if (slide->hit && !(runs_beside(&near, wall, slide->move) &&
                            slide_along_cut(wall, slide->move, &travel))) {
            return false;
        }
    } else if (misses_each(&near, slide)) {
        slide->hit = false;
    } else {
        return false;
    }
    slide->core = aabb_shift(slide->core, travel);
    slide->strayed = slide->hit;
    return true;
}

/* A search of the index.
 *
 * The bounds of a slanting ray or a long capsule are mostly empty, so such a search also keeps to a
 * band: all that lies between two parallel lines. It goes through the cells as a DDA does, a line
 * of them at a time along the longer axis and in the direction of the move. A search for the first
 * hit can then stop at the first line that the move reaches too late.
 *
 * The code is written for a band that is steep, and so for rows. A flat one swaps x and y. */
#include "world/index.h"

enum { SLOPE_BITS = 30, PACE_BITS = 24, SEARCH_BATCH = 32 };

/* Units, for the rounding of a slope's products. */
enum { BAND_SLACK = 2 };

/* A sweep's time can be this much before the true one: see <graze/sweep.h>. */
enum { TIME_SLACK = TIME_END >> 15 };

/* The points whose x, less the slope times their y, is from `low` to `high`. */
typedef struct search_band {
    int64_t slope; /* from -1 to 1 */
    grz_fixed low, high;
} search_band;

typedef struct index_cursor {
    const grz_world *world;
    const world_search *search;
    aabb box, area; /* with the margin, and over the whole move */
    bool has_band, swapped;
    search_band band;
    int64_t pace_x, pace_y; /* the time that the move takes for a unit, with PACE_BITS more bits */

    /* The shelf, and those of its slots that are waiting for a closer look. */
    int32_t group, level, count;
    int32_t slots[SEARCH_BATCH];
} index_cursor;

static vec swap_vec(bool swapped, vec value) {
    return swapped ? (vec){value.y, value.x} : value;
}

static aabb swap_box(bool swapped, aabb box) {
    return (aabb){swap_vec(swapped, box.min), swap_vec(swapped, box.max)};
}

static grz_fixed band_drift(const search_band *band, grz_fixed y) {
    return (grz_fixed)(band->slope * y >> SLOPE_BITS);
}

/* The band's span of x from one y to another. */
static aabb band_between(const search_band *band, grz_fixed top, grz_fixed bottom) {
    const grz_fixed a = band_drift(band, top);
    const grz_fixed b = band_drift(band, bottom);
    return (aabb){{band->low + min32(a, b), top}, {band->high + max32(a, b), bottom}};
}

/* The longest of the move and the shape's own edges, or zero if the bounds will do. */
static vec band_direction(const world_search *search, const grz_shape *slanted) {
    vec longest = search->by;
    for (int32_t i = 1; slanted && i <= slanted->count; i++) {
        const vec edge =
            vec_sub(slanted->points[i < slanted->count ? i : 0], slanted->points[i - 1]);
        const int64_t length = major_length(edge);
        longest = length > max64(major_length(longest), 1 << FINEST_SHIFT) ? edge : longest;
    }
    return longest;
}

static void choose_band(index_cursor *cursor) {
    const world_search *search = cursor->search;
    const grz_shape *shape = search->shape;
    const bool slanted = shape && (shape->kind == GRZ_CAPSULE || shape->kind == GRZ_POLYGON);
    const vec longest = band_direction(search, slanted ? shape : NULL);
    cursor->swapped = abs64(longest.x) > abs64(longest.y);
    const vec direction = swap_vec(cursor->swapped, longest);
    cursor->has_band = direction.y != 0;
    if (!cursor->has_band) {
        return;
    }
    search_band band = {direction.x * (INT64_C(1) << SLOPE_BITS) / direction.y, INT32_MAX,
                        INT32_MIN};
    vec corners[4];
    box_corners(corners, search->box);
    for (int32_t i = 0; i < (slanted ? shape->count : 4); i++) {
        const vec point = swap_vec(cursor->swapped, slanted ? shape->points[i] : corners[i]);
        band.low = min32(band.low, point.x - band_drift(&band, point.y));
        band.high = max32(band.high, point.x - band_drift(&band, point.y));
    }
    const vec by = swap_vec(cursor->swapped, search->by);
    const grz_fixed aside = by.x - band_drift(&band, by.y);
    const grz_fixed pad = search->margin + (slanted ? shape->radius : 0);
    const grz_fixed slack = pad + (grz_fixed)abs64(band_drift(&band, pad)) + 2 * BAND_SLACK;
    band.low += min32(aside, 0) - slack;
    band.high += max32(aside, 0) + slack;
    cursor->band = band;
}

static bool band_touches(const index_cursor *cursor, aabb bounds) {
    const aabb box = swap_box(cursor->swapped, bounds);
    const aabb span = band_between(&cursor->band, box.min.y, box.max.y);
    return (box.min.x <= span.max.x) & (span.min.x <= box.max.x);
}

static int64_t pace_of(grz_fixed by) {
    return by == 0 ? 0 : (INT64_C(1) << (TIME_BITS + PACE_BITS)) / by;
}

/* The slab test: a time before which no sweep hits what is in these bounds, which touch the area.
 */
static int32_t entry_time(const index_cursor *cursor, aabb bounds) {
    const aabb box = cursor->box;
    const grz_fixed x = cursor->pace_x < 0 ? min32(bounds.max.x - box.min.x, 0)
                                           : max32(bounds.min.x - box.max.x, 0);
    const grz_fixed y = cursor->pace_y < 0 ? min32(bounds.max.y - box.min.y, 0)
                                           : max32(bounds.min.y - box.max.y, 0);
    return (int32_t)(max64(x * cursor->pace_x, y * cursor->pace_y) >> PACE_BITS) - TIME_SLACK;
}

/* Another shelf's body can be in the same bucket, and in a cell of the same place. */
ALWAYS_INLINE void visit_slot(const index_cursor *cursor, int32_t slot) {
    const world_search *search = cursor->search;
    const world_body *body = &cursor->world->arrays.bodies[slot];
    if (body->group == cursor->group && body->level == cursor->level &&
        ((body->layers & search->filter.layer_mask) || body->part_count > 0) &&
        body->handle != search->filter.ignore) {
        search->visit(search->context, cursor->world, slot);
    }
}

/* A selection sort that stops early, since the first exact test mostly rules out the rest. */
static void visit_by_time(index_cursor *cursor, int32_t count) {
    int64_t keys[SEARCH_BATCH];
    for (int32_t i = 0; i < count; i++) {
        const int32_t time = entry_time(cursor, cursor->world->arrays.bounds[cursor->slots[i]]);
        keys[i] = (int64_t)max32(time, 0) * SEARCH_BATCH + i;
    }
    for (int32_t left = count; left > 0; left--) {
        int64_t first = INT64_MAX;
        for (int32_t i = 0; i < count; i++) {
            first = min64(first, keys[i]);
        }
        if (first / SEARCH_BATCH > *cursor->search->until) {
            return;
        }
        keys[first % SEARCH_BATCH] = INT64_MAX;
        visit_slot(cursor, cursor->slots[first % SEARCH_BATCH]);
    }
}

static void visit_waiting(index_cursor *cursor) {
    int32_t count = cursor->count;
    if (cursor->has_band) {
        count = 0;
        for (int32_t i = 0; i < cursor->count; i++) {
            const int32_t slot = cursor->slots[i];
            cursor->slots[count] = slot;
            count += band_touches(cursor, cursor->world->arrays.bounds[slot]);
        }
    }
    cursor->count = 0;
    if (cursor->search->until) {
        visit_by_time(cursor, count);
        return;
    }
    for (int32_t i = 0; i < count; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): a slot is written before it counts */
        visit_slot(cursor, cursor->slots[i]);
    }
}

ALWAYS_INLINE void take_from_list(index_cursor *cursor, const slot_link *links, int32_t slot,
                                  bounds_window window) {
    const aabb *bounds = cursor->world->arrays.bounds;
    int32_t count = cursor->count;
    for (; slot != NO_SLOT; slot = links[slot].next) {
        cursor->slots[count] = slot;
        count += window_takes(&window, &bounds[slot]);
        if (UNLIKELY(count == SEARCH_BATCH)) {
            cursor->count = count;
            visit_waiting(cursor);
            count = 0;
        }
    }
    cursor->count = count;
}

/* Looks in the cells of one line for the bodies that touch `strip`. */
static void search_line(index_cursor *cursor, int32_t line, aabb strip, grz_fixed reach) {
    const world_arrays *arrays = &cursor->world->arrays;
    const int32_t shift = level_shift(cursor->level);
    const aabb box = swap_box(cursor->swapped, strip);
    for (int32_t place = (strip.min.x - reach) >> shift; place <= strip.max.x >> shift; place++) {
        const vec cell = swap_vec(cursor->swapped, (vec){place, line});
        take_from_list(cursor, arrays->bucket_links,
                       *index_bucket(arrays, cursor->group, cursor->level, cell),
                       bounds_window_of(box, index_cell_box(cursor->level, cell)));
    }
}

static void search_shelf(index_cursor *cursor, const index_shelf *shelf) {
    const int32_t *until = cursor->search->until;
    const int32_t shift = level_shift(cursor->level);
    const aabb area = swap_box(cursor->swapped, cursor->area);
    const vec reach = swap_vec(cursor->swapped, shelf->reach);
    const int32_t first = (area.min.y - reach.y) >> shift;
    const int32_t last = area.max.y >> shift;
    const grz_fixed width =
        cursor->has_band ? cursor->band.high - cursor->band.low : area.max.x - area.min.x;

    /* With fewer bodies than there are cells to look in, it is quicker to look at each body. */
    if ((int64_t)(last - first + 1) * ((width >> shift) + 2) >= shelf->count) {
        const aabb corners = {vec_sub(cursor->area.min, shelf->reach), cursor->area.max};
        take_from_list(cursor, cursor->world->arrays.shelf_links, shelf->first,
                       bounds_window_of(cursor->area, corners));
        return;
    }
    const bool backward = swap_vec(cursor->swapped, cursor->search->by).y < 0;
    for (int32_t i = 0; i <= last - first; i++) {
        const int32_t line = backward ? last - i : first + i;
        aabb strip = area;
        strip.min.y = max32(area.min.y, line * (1 << shift));
        strip.max.y = min32(area.max.y, (line + 1) * (1 << shift) + reach.y);
        if (until && entry_time(cursor, swap_box(cursor->swapped, strip)) > *until) {
            return;
        }
        if (cursor->has_band) {
            const aabb span = band_between(&cursor->band, strip.min.y, strip.max.y);
            strip.min.x = max32(strip.min.x, span.min.x);
            strip.max.x = min32(strip.max.x, span.max.x);
        }
        search_line(cursor, line, strip, reach.x);
        if (until && cursor->count > 0) {
            visit_waiting(cursor);
        }
    }
}

void grzi_index_search(const grz_world *world, const world_search *search) {
    index_cursor cursor;
    cursor.world = world;
    cursor.search = search;
    cursor.box = aabb_grow(search->box, search->margin);
    cursor.area = aabb_swept(cursor.box, search->by);
    if (search->region) {
        const aabb area = cursor.area;
        const aabb region = *search->region;
        if (!aabb_touch(area, region)) {
            return;
        }
        cursor.area = (aabb){{max32(area.min.x, region.min.x), max32(area.min.y, region.min.y)},
                             {min32(area.max.x, region.max.x), min32(area.max.y, region.max.y)}};
    }
    cursor.pace_x = search->until ? pace_of(search->by.x) : 0;
    cursor.pace_y = search->until ? pace_of(search->by.y) : 0;
    cursor.count = 0;
    choose_band(&cursor);
    for (uint32_t left = world->groups_used & ~search->skipped_groups; left; left &= left - 1) {
        cursor.group = lowest_bit(left);
        const body_group *group = &world->groups[cursor.group];
        uint32_t levels = group->filter.layers & search->filter.layer_mask ? group->levels : 0;
        for (; levels; levels &= levels - 1) {
            cursor.level = lowest_bit(levels);
            search_shelf(&cursor, &group->shelves[cursor.level]);
            visit_waiting(&cursor);
        }
    }
}

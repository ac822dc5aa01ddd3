#include "world/index.h"

void grzi_index_clear(world_arrays *arrays) {
    for (uint32_t i = 0; i <= arrays->bucket_mask; i++) {
        arrays->buckets[i] = NO_SLOT;
    }
}

void grzi_index_link(world_arrays *arrays, int32_t slot) {
    int32_t *first = bucket_of_body(arrays, slot);
    arrays->links[slot] = (bucket_link){*first, NO_SLOT};
    arrays->links[*first].previous = slot;
    *first = slot;
}

void grzi_index_unlink(world_arrays *arrays, int32_t slot) {
    const bucket_link link = arrays->links[slot];
    int32_t *first = bucket_of_body(arrays, slot);
    *first = *first == slot ? link.next : *first;
    arrays->links[link.previous].next = link.next;
    arrays->links[link.next].previous = link.previous;
}

static bool filter_takes(body_filter filter, const world_body *body) {
    return (body->layers & filter.layer_mask) && body->handle != filter.ignore;
}

/* What the box covers while it can touch a body of this row, which spares a slanting ray most of
 * the cells in its bounds. */
static aabb search_in_row(const world_search *search, int32_t level, int32_t row) {
    const vec by = search->by;
    if (by.y == 0) {
        return aabb_swept(search->box, by);
    }
    const int32_t size = 1 << level;
    const int32_t least = min32(0, by.y);
    const int32_t most = max32(0, by.y);
    const int32_t top = clamp32(row * size - search->box.max.y, least, most);
    const int32_t bottom = clamp32((row + 2) * size - search->box.min.y, least, most);
    const vec at_top = {(grz_fixed)((int64_t)top * by.x / by.y), top};
    const vec at_bottom = {(grz_fixed)((int64_t)bottom * by.x / by.y), bottom};
    return aabb_grow(
        aabb_union(aabb_shift(search->box, at_top), aabb_shift(search->box, at_bottom)), 1);
}

static void search_level(const grz_world *world, const world_search *search, int32_t level) {
    const world_arrays *arrays = &world->arrays;
    const aabb area = aabb_swept(search->box, search->by);
    vec cell;
    for (cell.y = (area.min.y >> level) - 1; cell.y <= area.max.y >> level; cell.y++) {
        const aabb part = search_in_row(search, level, cell.y);
        for (cell.x = (part.min.x >> level) - 1; cell.x <= part.max.x >> level; cell.x++) {
            int32_t slot = *index_bucket(arrays, level, cell);
            for (; slot != NO_SLOT; slot = arrays->links[slot].next) {
                const world_body *body = &arrays->bodies[slot];
                const aabb bounds = arrays->bounds[slot];
                if (aabb_touch(area, bounds) && vec_equal(index_cell(bounds, level), cell) &&
                    body->level == level && filter_takes(search->filter, body)) {
                    search->visit(search->context, world, slot);
                }
            }
        }
    }
}

/* About how many cells a search would look in. */
static int64_t search_cost(const grz_world *world, const world_search *search) {
    const vec size = vec_sub(search->box.max, search->box.min);
    int64_t cost = 0;
    for (int32_t level = FINEST_LEVEL; level < LEVEL_COUNT; level++) {
        if (world->counts.levels[level] > 0) {
            const int64_t columns = (size.x >> level) + 2;
            const int64_t rows = (size.y >> level) + 2;
            cost += columns * rows + rows * (abs64(search->by.x) >> level) +
                    columns * (abs64(search->by.y) >> level);
        }
    }
    return cost;
}

void grzi_index_search(const grz_world *world, const world_search *search) {
    if (search_cost(world, search) < world->slot_count) {
        for (int32_t level = FINEST_LEVEL; level < LEVEL_COUNT; level++) {
            if (world->counts.levels[level] > 0) {
                search_level(world, search, level);
            }
        }
        return;
    }
    const aabb area = aabb_swept(search->box, search->by);
    for (int32_t slot = 0; slot < world->slot_count; slot++) {
        const world_body *body = &world->arrays.bodies[slot];
        if (body->alive && aabb_touch(area, world->arrays.bounds[slot]) &&
            filter_takes(search->filter, body)) {
            search->visit(search->context, world, slot);
        }
    }
}

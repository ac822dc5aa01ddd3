/* The narrow phase of a step: the exact test of each pair that is close. */
#include "geometry/overlap.h"
#include "pair/sweep.h"
#include "world/parts.h"
#include "world/path.h"

/* How far ahead of the tests a body is fetched into the cache. */
enum { PAIRS_AHEAD = 4 };

/* Whether two bodies overlap at these positions, and with which parts. */
static bool overlap_at(const grz_world *world, grz_pair pair, vec a_at, vec b_at,
                       part_pair *parts) {
    bool overlap = false;
    part_cursor a;
    part_cursor b;
    *parts = (part_pair){0, 0};
    for (start_parts(&a, world, pair.a, a_at); grzi_next_part(&a);) {
        for (start_parts(&b, world, pair.b, b_at); grzi_next_part(&b);) {
            if (parts_collide(&a, &b) && grzi_overlap(&a.shape, &b.shape)) {
                overlap = true;
                *parts = (part_pair){parts->a | a.bit, parts->b | b.bit};
            }
        }
    }
    return overlap;
}

/* Most pairs are of two convex hitboxes, and only one of those need be moved. */
static bool overlap_now(const grz_world *world, grz_pair pair, part_pair *parts) {
    const world_body *a = &world->arrays.bodies[pair.a];
    const world_body *b = &world->arrays.bodies[pair.b];
    const grz_shape *a_hitbox = &world->arrays.hitboxes[pair.a];
    const grz_shape *b_hitbox = &world->arrays.hitboxes[pair.b];
    if (a->part_count + b->part_count > 0 || a_hitbox->kind == GRZ_MASK ||
        b_hitbox->kind == GRZ_MASK) {
        return overlap_at(world, pair, a->at, b->at, parts);
    }
    grz_shape moved;
    place_hitbox(&moved, a_hitbox, vec_sub(a->at, b->at));
    return shape_is_axis_aligned(a_hitbox) && shape_is_axis_aligned(b_hitbox)
               ? grzi_convex_overlap(&moved, b_hitbox, NO_MARGIN)
               : grzi_slanted_overlap(&moved, b_hitbox, NO_MARGIN);
}

/* The sweep is made as `b` sees it, so its point must then be carried along with `b`. */
static parts_impact sweep_legs(const grz_world *world, grz_pair pair, body_leg of_a,
                               body_leg of_b) {
    parts_impact first = {.found = false};
    part_cursor a;
    part_cursor b;
    const motion move = {.mover = &a.shape, .by = vec_sub(of_a.by, of_b.by)};
    for (start_parts(&a, world, pair.a, of_a.from); grzi_next_part(&a);) {
        for (start_parts(&b, world, pair.b, of_b.from); grzi_next_part(&b);) {
            impact hit;
            if (parts_collide(&a, &b) && grzi_sweep(&move, &b.shape, &hit)) {
                keep_first_impact(&first, &hit, (part_pair){a.bit, b.bit});
            }
        }
    }
    first.hit.point = vec_add(first.hit.point, travel_until(of_b.by, first.hit.time));
    first.hit.time = time_on_leg(of_b, first.hit.time);
    return first;
}

/* From each corner of either path to the next. Most paths have none. */
static parts_impact sweep_bodies(const grz_world *world, grz_pair pair) {
    for (int32_t time = 0;;) {
        const int32_t corner = leg_of_path(world, pair.a, time, TIME_END).end;
        const body_leg b = leg_of_path(world, pair.b, time, corner);
        const parts_impact first =
            sweep_legs(world, pair, leg_of_path(world, pair.a, time, b.end), b);
        if (first.found || b.end == TIME_END) {
            return first;
        }
        time = b.end;
    }
}

bool grzi_world_pair_meets(const grz_world *world, grz_pair pair) {
    const world_body *bodies = world->arrays.bodies;
    part_pair parts;
    return overlap_at(world, pair, bodies[pair.a].at, bodies[pair.b].at, &parts) ||
           ((bodies[pair.a].fast || bodies[pair.b].fast) && sweep_bodies(world, pair).found);
}

/* Whether a pair touched at the step before. Keys are asked for in order, so `*place` only goes
 * forward in that step's list. */
static bool touched_before(const grz_world *world, pair_key key, int32_t *place) {
    const touch_list *list = &world->arrays.touches[STEP_BEFORE];
    while (*place < list->pair_count && list->pairs[*place] < key) {
        ++*place;
    }
    return *place < list->pair_count && list->pairs[*place] == key;
}

static bool test_bodies(grz_world *world, pair_key key, int32_t *old_place, part_pair *parts) {
    const world_arrays *arrays = &world->arrays;
    const grz_pair pair = pair_key_slots(key);
    const world_body *a = &arrays->bodies[pair.a];
    const world_body *b = &arrays->bodies[pair.b];
    *parts = (part_pair){0, 0};
    if (a->fast || b->fast) {
        /* A sweep would find again an overlap that the last step reported, and delay its exit. */
        const bool touched = touched_before(world, key, old_place);
        if (!touched ||
            !overlap_at(world, pair, body_start(world, pair.a), body_start(world, pair.b), parts)) {
            const parts_impact first = sweep_bodies(world, pair);
            if (first.found) {
                add_swept_event(world, &first.hit, key | (touched ? GRZ_STAY : GRZ_ENTER));
            }
            *parts = first.parts;
            return first.found;
        }
    }
    if (a->is_box && b->is_box) {
        return aabb_overlap(arrays->bounds[pair.a], arrays->bounds[pair.b]);
    }
    /* A pair that is asleep is as it was, but its parts were not kept. */
    return pair_is_asleep(arrays, pair) && a->part_count + b->part_count == 0
               ? touched_before(world, key, old_place)
               : overlap_now(world, pair, parts);
}

void grzi_world_test_pairs(grz_world *world) {
    touch_list *list = &world->arrays.touches[LAST_STEP];
    int32_t kept = 0;
    int32_t old_place = 0;
    for (int32_t i = 0; i < list->pair_count; i++) {
        const pair_key key = list->pairs[i];
        const grz_pair ahead =
            pair_key_slots(list->pairs[min32(i + PAIRS_AHEAD, list->pair_count - 1)]);
        prefetch_bytes(&world->arrays.bodies[ahead.b].at);
        prefetch_bytes(&world->arrays.hitboxes[ahead.a]);
        prefetch_bytes(&world->arrays.hitboxes[ahead.b]);
        prefetch_bytes(&world->arrays.hitboxes[ahead.b].points[4]);
        list->pairs[kept] = key;
        kept += test_bodies(world, key, &old_place, &world->arrays.pair_parts[kept]);
    }
    list->pair_count = kept;
}

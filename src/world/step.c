/* A step: find the candidate pairs, sort them, test each, and compare with the last step's touches.
 *
 * All that can fail comes first and writes only scratch, so a failed step changes nothing. */
#include "base/top_k.h"
#include "pair/sweep.h"
#include "world/state.h"

typedef struct candidate_counts {
    int32_t pairs, tiles;
} candidate_counts;

static grz_status find_candidates(candidate_counts *out, grz_world *world) {
    for (;;) {
        const int32_t capacity = world->arrays.pair_capacity;
        *out = (candidate_counts){grzi_world_find_pairs(world), 0};
        if (out->pairs >= 0 && out->pairs <= capacity && world->map) {
            out->tiles = grzi_world_find_tiles(world, capacity - out->pairs);
        }
        const int32_t error = min32(out->pairs, out->tiles);
        if (error < 0) {
            return (grz_status)error;
        }
        if (out->pairs + out->tiles <= capacity) {
            return GRZ_OK;
        }
        const grz_status status = grzi_world_reserve(world, 0, out->pairs + out->tiles);
        if (status != GRZ_OK) {
            return status;
        }
    }
}

/* Makes the candidates the list of touches, by a radix sort of two stable counting sorts: on `b`,
 * then on `a`. */
static void sort_candidate_pairs(world_arrays *arrays, int32_t slots, int32_t count) {
    pair_key *keys = arrays->touches[LAST_STEP].pairs;
    const grz_pair *pairs = arrays->pairs;
    grz_pair *spare = arrays->spare_pairs;
    int32_t *by_a = arrays->numbers;
    int32_t *by_b = by_a + slots;
    fill_bytes(by_a, 0, 2 * (size_t)slots * sizeof(int32_t));
    for (int32_t i = 0; i < count; i++) {
        by_a[pairs[i].a]++;
        by_b[pairs[i].b]++;
    }
    for (int32_t slot = 0, a_end = 0, b_end = 0; slot < slots; slot++) {
        a_end += by_a[slot];
        b_end += by_b[slot];
        by_a[slot] = a_end;
        by_b[slot] = b_end;
    }
    for (int32_t i = count - 1; i >= 0; i--) {
        const grz_pair pair = pairs[i];
        spare[--by_b[pair.b]] = pair;
    }
    for (int32_t i = count - 1; i >= 0; i--) {
        const grz_pair pair = spare[i];
        keys[--by_a[pair.a]] = pair_key_of(pair);
    }
    arrays->touches[LAST_STEP].pair_count = count;
}

static bool slot_kept_its_body(const grz_world *world, int32_t slot) {
    return world->records_kept || world->arrays.records[STEP_BEFORE][slot].handle ==
                                      world->arrays.records[LAST_STEP][slot].handle;
}

/* Makes the last step's touches and records the old ones, and records who is here now. */
static void begin_step(grz_world *world) {
    world_arrays *arrays = &world->arrays;
    const touch_list last = arrays->touches[LAST_STEP];
    arrays->touches[LAST_STEP] = arrays->touches[STEP_BEFORE];
    arrays->touches[STEP_BEFORE] = last;
    world->records_kept = world->records_current;
    if (world->records_kept) {
        return;
    }
    body_record *records = arrays->records[STEP_BEFORE];
    arrays->records[STEP_BEFORE] = arrays->records[LAST_STEP];
    arrays->records[LAST_STEP] = records;
    world->records_current = true;
    for (int32_t slot = 0; slot < world->slot_count; slot++) {
        const world_body *body = &arrays->bodies[slot];
        records[slot] = body->alive ? (body_record){body->handle, body->user, body->layers}
                                    : (body_record){GRZ_NO_BODY, 0, 0};
    }
    /* A new body in an old slot does not take over its pairs. */
    for (int32_t i = 0; i < last.pair_count; i++) {
        const grz_pair pair = pair_key_slots(last.pairs[i]);
        if (!slot_kept_its_body(world, pair.a) || !slot_kept_its_body(world, pair.b)) {
            last.pairs[i] &= ~(pair_key)KEY_CURRENT;
        }
    }
}

static bool overlap_at(const grz_world *world, grz_pair pair, vec a_at, vec b_at) {
    grz_shape a;
    grz_shape b;
    grzi_world_shape(&a, world, pair.a, a_at);
    grzi_world_shape(&b, world, pair.b, b_at);
    return grzi_overlap(&a, &b);
}

/* The sweep is made as `b` sees it, so its point must then be carried along with `b`. */
static bool sweep_bodies(const grz_world *world, grz_pair pair, impact *hit) {
    const vec carry = world->arrays.travels[pair.b];
    grz_shape mover;
    grz_shape obstacle;
    grzi_world_shape(&mover, world, pair.a, body_start(world, pair.a));
    grzi_world_shape(&obstacle, world, pair.b, body_start(world, pair.b));
    const motion move = {.mover = &mover, .by = vec_sub(world->arrays.travels[pair.a], carry)};
    if (!grzi_sweep(&move, &obstacle, hit)) {
        return false;
    }
    hit->point = vec_add(hit->point, travel_until(carry, hit->time));
    return true;
}

static bool list_has_pair(const touch_list *list, pair_key key) {
    int32_t low = 0;
    for (int32_t high = list->pair_count; low < high;) {
        const int32_t middle = (low + high) / 2;
        if (list->pairs[middle] < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < list->pair_count && list->pairs[low] == key;
}

static void add_swept_event(grz_world *world, const impact *hit, event_code code) {
    DEBUG_ASSERT(world->swept_count < world->arrays.pair_capacity);
    world->arrays.swept_events[world->swept_count++] = (swept_event){*hit, code};
}

/* The narrow phase. */
static bool test_bodies(grz_world *world, grz_pair pair) {
    const world_body *a = &world->arrays.bodies[pair.a];
    const world_body *b = &world->arrays.bodies[pair.b];
    if (!layers_collide(a, b)) {
        return false;
    }
    if (a->fast || b->fast) {
        /* A sweep would find again an overlap that the last step reported, and delay its exit. */
        const bool touched = list_has_pair(&world->arrays.touches[STEP_BEFORE], pair_key_of(pair));
        if (!touched ||
            !overlap_at(world, pair, body_start(world, pair.a), body_start(world, pair.b))) {
            impact hit;
            const bool collided = sweep_bodies(world, pair, &hit);
            if (collided) {
                add_swept_event(world, &hit, pair_key_of(pair) | (touched ? GRZ_STAY : GRZ_ENTER));
            }
            return collided;
        }
    }
    return a->is_box && b->is_box
               ? aabb_overlap(world->arrays.bounds[pair.a], world->arrays.bounds[pair.b])
               : overlap_at(world, pair, a->at, b->at);
}

static void drop_pairs_apart(grz_world *world) {
    touch_list *list = &world->arrays.touches[LAST_STEP];
    int32_t kept = 0;
    for (int32_t i = 0; i < list->pair_count; i++) {
        const pair_key key = list->pairs[i];
        list->pairs[kept] = key;
        kept += test_bodies(world, pair_key_slots(key));
    }
    list->pair_count = kept;
}

static pair_key pick_key(uint64_t choice, pair_key if_one, pair_key if_zero) {
    return if_zero ^ ((if_zero ^ if_one) & (0 - choice));
}

/* Merges the two sorted lists, taking the lower key each time. Which list has it cannot be
 * predicted, so nothing branches, and each key is read a round before it is needed. Keys of all
 * ones mark the ends. Returns the end of the events. */
static event_code *compare_pairs(const touch_list *lists, event_code *event) {
    /* By whether the pair is in the new list, and in the old. */
    static const event_code kinds[2][2] = {{GRZ_NO_EVENT, GRZ_EXIT}, {GRZ_ENTER, GRZ_STAY}};
    pair_key *now = lists[LAST_STEP].pairs;
    pair_key *old = lists[STEP_BEFORE].pairs;
    fill_bytes(now + lists[LAST_STEP].pair_count, 0xff, END_KEYS * sizeof *now);
    fill_bytes(old + lists[STEP_BEFORE].pair_count, 0xff, END_KEYS * sizeof *old);
    for (pair_key now_key = *now, old_key = *old; (now_key & old_key) != UINT64_MAX;) {
        const uint64_t in_now = now_key <= old_key;
        const uint64_t in_old = old_key <= now_key;
        *event++ = (in_now ? now_key : old_key) | kinds[in_now][in_old];
        now_key = pick_key(in_now, now[1], now_key);
        old_key = pick_key(in_old, old[1], old_key);
        now += in_now;
        old += in_old;
    }
    return event;
}

/* Takes out the events that are also among the swept ones, which are still in the same order. */
static event_code *drop_swept_events(const grz_world *world, const event_code *end) {
    const swept_event *swept = world->arrays.swept_events;
    const swept_event *swept_end = swept + world->swept_count;
    event_code *kept = world->arrays.other_events;
    for (const event_code *event = kept; event < end; event++) {
        if (swept < swept_end && swept->code == *event) {
            swept++;
        } else {
            *kept++ = *event;
        }
    }
    return kept;
}

static event_code tile_event(const touch_list *list, int32_t place, grz_event_kind kind) {
    return pair_key_of((grz_pair){list->tiles[place].slot, place}) | EVENT_OF_TILE | kind;
}

/* A cell that gets another value is another tile. */
static bool same_tile_pair(const grz_world *world, const tile_pair *old, const tile_pair *now) {
    return old->slot == now->slot && old->cell.column == now->cell.column &&
           old->cell.row == now->cell.row && old->cell.value == now->cell.value &&
           old->cell.kind == now->cell.kind && slot_kept_its_body(world, now->slot);
}

/* Lists the tiles that bodies touch and merges them with the old. Returns the end of the events. */
static event_code *compare_tiles(grz_world *world, int32_t candidates, event_code *event) {
    const touch_list *last = &world->arrays.touches[STEP_BEFORE];
    touch_list *list = &world->arrays.touches[LAST_STEP];
    int32_t old = 0;
    list->tile_count = 0;
    for (int32_t i = 0; i < candidates; i++) {
        const tile_touch *tile = &world->arrays.tiles[i];
        const tile_pair now = {tile->slot, world->map_layers, tile->cell};
        bool touched = false;
        while (!touched && old < last->tile_count && !tile_pair_before(&now, &last->tiles[old])) {
            touched = same_tile_pair(world, &last->tiles[old], &now);
            if (!touched) {
                *event++ = tile_event(last, old++, GRZ_EXIT);
            }
        }
        list->tiles[list->tile_count] = now;
        const event_code code = tile_event(list, list->tile_count, touched ? GRZ_STAY : GRZ_ENTER);
        if (tile->swept && !(touched && tile->at_start)) {
            add_swept_event(world, &tile->hit, code);
        } else if (tile->at_end) {
            *event++ = code;
        } else {
            continue;
        }
        list->tile_count++;
        old += touched;
    }
    while (old < last->tile_count) {
        *event++ = tile_event(last, old++, GRZ_EXIT);
    }
    return event;
}

/* By time, then bodies before tiles, then by slot. */
static bool swept_event_before(const void *first, const void *second) {
    const swept_event *a = first;
    const swept_event *b = second;
    if (a->hit.time != b->hit.time) {
        return a->hit.time < b->hit.time;
    }
    const bool a_is_tile = a->code & EVENT_OF_TILE;
    const bool b_is_tile = b->code & EVENT_OF_TILE;
    return a_is_tile != b_is_tile ? b_is_tile : a->code < b->code;
}

static void sort_swept_events(grz_world *world) {
    swept_event *events = world->arrays.swept_events;
    top_k order = {events, sizeof *events, world->swept_count, swept_event_before, 0};
    for (int32_t i = 0; i < world->swept_count; i++) {
        const swept_event event = events[i];
        grzi_top_k_add(&order, &event);
    }
    grzi_top_k_finish(&order);
}

int32_t grz_world_step(grz_world *world) {
    candidate_counts found;
    const grz_status status = world ? find_candidates(&found, world) : GRZ_ERROR_NULL;
    if (status != GRZ_OK) {
        return status;
    }
    DEBUG_ONLY(grzi_world_validate(world));
    world_arrays *arrays = &world->arrays;
    begin_step(world);
    world->swept_count = 0;
    sort_candidate_pairs(arrays, world->slot_count, found.pairs);
    if (!world->grid_decides) {
        drop_pairs_apart(world);
    }
    event_code *end = compare_pairs(arrays->touches, arrays->other_events);
    end = world->swept_count > 0 ? drop_swept_events(world, end) : end;
    end = compare_tiles(world, found.tiles, end);
    world->other_count = (int32_t)(end - arrays->other_events);
    sort_swept_events(world);
    fill_bytes(arrays->travels, 0, (size_t)world->slot_count * sizeof(vec));
    DEBUG_ONLY(grzi_world_validate(world));
    return world->swept_count + world->other_count;
}

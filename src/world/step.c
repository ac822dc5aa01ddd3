/* A step: find the candidate pairs, sort them, test each, and compare with the last step's touches.
 *
 * All that can fail comes first and writes only scratch, so a failed step changes nothing. */
#include "base/top_k.h"
#include "world/parts.h"
#include "world/path.h"
#include "world/tick.h"

typedef struct candidate_counts {
    int32_t pairs, tiles;
} candidate_counts;

/* How many pairs are candidates depends on which bodies are asleep, and a restore wakes them all.
 * Whether a step fails must not, so a world that cannot grow tries again with the exact pairs. */
static grz_status find_candidates(candidate_counts *out, grz_world *world) {
    for (bool exact = false;;) {
        const int32_t capacity = world->arrays.room.pairs;
        *out = (candidate_counts){grzi_world_find_pairs(world, exact), 0};
        out->pairs = grzi_world_pair_paths(world, out->pairs);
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
        if (!exact && !world->allocator.allocate) {
            exact = true;
            continue;
        }
        const grz_status status =
            grzi_world_reserve(world, (world_room){.pairs = out->pairs + out->tiles});
        if (status != GRZ_OK) {
            return status;
        }
    }
}

static bool slot_kept_its_body(const grz_world *world, int32_t slot) {
    return world->records_kept || world->arrays.records[STEP_BEFORE][slot].handle ==
                                      world->arrays.records[LAST_STEP][slot].handle;
}

/* Brings the records of the slots that changed up to date. The step after this one does so again,
 * which leaves a slot's two records alike. Returns whether a slot lost the body that it had. */
static bool renew_records(grz_world *world) {
    const world_arrays *arrays = &world->arrays;
    bool lost_one = false;
    world->records_stale = false;
    for (int32_t i = 0; i < world->awake_count; i++) {
        const int32_t slot = arrays->awake[i];
        world_body *body = &arrays->bodies[slot];
        if (body->stale_records > 0) {
            const body_record old = arrays->records[LAST_STEP][slot];
            arrays->records[STEP_BEFORE][slot] = old;
            arrays->records[LAST_STEP][slot] = record_of(body);
            world->records_stale |= --body->stale_records > 0;
            lost_one |= old.handle != GRZ_NO_BODY && !slot_kept_its_body(world, slot);
        }
    }
    return lost_one;
}

/* Makes the last step's touches and records the old ones, and records who is here now. */
static void begin_step(grz_world *world) {
    world_arrays *arrays = &world->arrays;
    const touch_list last = arrays->touches[LAST_STEP];
    arrays->touches[LAST_STEP] = arrays->touches[STEP_BEFORE];
    arrays->touches[STEP_BEFORE] = last;
    world->swept_count = 0;
    world->records_kept = !world->records_stale;
    if (world->records_kept || !renew_records(world)) {
        return;
    }
    /* A new body in an old slot does not take over its pairs. */
    for (int32_t i = 0; i < last.pair_count; i++) {
        const grz_pair pair = pair_key_slots(last.pairs[i]);
        if (!slot_kept_its_body(world, pair.a) || !slot_kept_its_body(world, pair.b)) {
            last.pairs[i] &= ~(pair_key)KEY_CURRENT;
        }
    }
}

/* -1 if `a` is below `b`, and otherwise 0. */
static int64_t key_below(pair_key a, pair_key b) {
    return (int64_t)(a - b) >> 63;
}

/* `if_set` for a mask of -1, and `if_clear` for 0. */
static pair_key pick_key(int64_t mask, pair_key if_set, pair_key if_clear) {
    return if_clear ^ ((if_clear ^ if_set) & (pair_key)mask);
}

static pair_key *mark_end(const touch_list *list) {
    for (int32_t i = 0; i < END_KEYS; i++) {
        list->pairs[list->pair_count + i] = END_KEY;
    }
    return list->pairs;
}

COMPILE_ASSERT(a_stay_is_between_an_enter_and_an_exit,
               GRZ_ENTER == GRZ_STAY - 1 && GRZ_EXIT == GRZ_STAY + 1);

/* Merges the two sorted lists, taking the lower key each time. Which list has it cannot be
 * predicted, so nothing branches, and each key is read a round before it is needed. Returns the end
 * of the events. */
static event_code *compare_pairs(const world_arrays *arrays, event_code *event) {
    const body_record *records = arrays->records[LAST_STEP];
    const pair_key *now = mark_end(&arrays->touches[LAST_STEP]);
    const pair_key *old = mark_end(&arrays->touches[STEP_BEFORE]);
    for (pair_key now_key = *now, old_key = *old;;) {
        const int64_t enters = key_below(now_key, old_key);
        const int64_t exits = key_below(old_key, now_key);
        const pair_key key = pick_key(exits, old_key, now_key);
        if (key == END_KEY) {
            return event;
        }
        *event++ = key + (event_code)(GRZ_STAY + enters - exits);
        /* The game reads these next, and only the lower slots come in order. */
        prefetch_bytes(&records[pair_key_slots(key).b].user);
        now_key = pick_key(exits, now_key, now[1]);
        old_key = pick_key(enters, old_key, old[1]);
        now += 1 + exits;
        old += 1 + enters;
    }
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
    return old->slot == now->slot && same_cell(&old->cell, &now->cell) &&
           old->cell.value == now->cell.value && old->cell.kind == now->cell.kind &&
           slot_kept_its_body(world, now->slot);
}

/* Lists the tiles that bodies touch and merges them with the old. Returns the end of the events. */
static event_code *compare_tiles(grz_world *world, int32_t candidates, event_code *event) {
    const touch_list *last = &world->arrays.touches[STEP_BEFORE];
    touch_list *list = &world->arrays.touches[LAST_STEP];
    int32_t old = 0;
    list->tile_count = 0;
    for (int32_t i = 0; i < candidates; i++) {
        const tile_touch *tile = &world->arrays.tiles[i];
        const tile_pair now = {tile->slot, world->map_layers, tile->cell, tile->end_parts};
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
            list->tiles[list->tile_count].parts = tile->swept_parts;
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

static void drop_stay_events(grz_world *world) {
    const world_arrays *arrays = &world->arrays;
    const int32_t other_count = world->other_count;
    int32_t swept = 0;
    int32_t other = 0;
    for (int32_t i = 0; i < world->swept_count; i++) {
        const swept_event event = arrays->swept_events[i];
        arrays->swept_events[swept] = event;
        swept += (event.code & EVENT_KIND) != GRZ_STAY;
    }
    for (int32_t i = 0; i < other_count; i++) {
        const event_code code = arrays->other_events[i];
        arrays->other_events[other] = code;
        other += (code & EVENT_KIND) != GRZ_STAY;
    }
    world->swept_count = swept;
    world->other_count = other;
}

static int32_t count_plain_events(const grz_world *world) {
    int32_t count = world->pool.used > 0 ? 0 : world->other_count;
    while (count > 0 && world->arrays.other_events[count - 1] & EVENT_OF_TILE) {
        count--;
    }
    return count;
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

/* Only a mask can change unseen. */
static bool must_stay_awake(const grz_world *world, int32_t slot) {
    const world_body *body = &world->arrays.bodies[slot];
    return body->stale_records > 0 || (body->group != EMPTY_GROUP && body_has_mask(world, slot));
}

/* A slot falls asleep after a step in which its body did not travel. What that step found of it is
 * what any later one would, which is not so of a sweep. */
static void end_step(grz_world *world) {
    const world_arrays arrays = world->arrays;
    int32_t *end = arrays.awake + world->awake_count;
    for (int32_t *slot = arrays.awake; slot < end;) {
        if (vec_word(arrays.travels[*slot]) != 0 || must_stay_awake(world, *slot)) {
            arrays.travels[*slot++] = (vec){0, 0};
            continue;
        }
        world_body *body = &arrays.bodies[*slot];
        body->awake = body->moves_quickly = false;
        if (body->group != EMPTY_GROUP) {
            world->groups[body->group].awake_count--;
        }
        *slot = *--end;
    }
    world->awake_count = (int32_t)(end - arrays.awake);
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
    grzi_world_sort_pairs(world, found.pairs);
    if (!bounds_decide(world)) {
        grzi_world_test_pairs(world);
    }
    event_code *end = compare_pairs(arrays, arrays->other_events);
    end = world->swept_count > 0 ? drop_swept_events(world, end) : end;
    end = compare_tiles(world, found.tiles, end);
    world->other_count = (int32_t)(end - arrays->other_events);
    if (world->omit_stay) {
        drop_stay_events(world);
    }
    world->plain_count = count_plain_events(world);
    sort_swept_events(world);
    grzi_tick_end(world);
    end_step(world);
    DEBUG_ONLY(grzi_world_validate(world));
    return world->swept_count + world->other_count;
}

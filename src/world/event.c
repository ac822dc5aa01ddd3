/* An event as the game sees it, decoded from the one word that a step keeps. */
#include "world/state.h"

static const body_record *records_for(const grz_world *world, event_code code) {
    const bool is_older = !world->records_kept && (code & EVENT_KIND) == GRZ_EXIT;
    return world->arrays.records[is_older ? STEP_BEFORE : LAST_STEP];
}

/* Every field is named, since compilers clear a struct of this size by a slow instruction. */
ALWAYS_INLINE grz_event make_event(event_code code, const body_record *a, const body_record *b,
                                   grz_cell cell, part_pair parts) {
    return (grz_event){(grz_event_kind)(code & EVENT_KIND),
                       0,
                       a->handle,
                       b->handle,
                       a->user,
                       b->user,
                       a->layers,
                       b->layers,
                       cell,
                       1,
                       {0, 0},
                       {0, 0},
                       {0},
                       {0, 0, 0, 0},
                       parts.a,
                       parts.b};
}

ALWAYS_INLINE grz_event decode_body_event(const grz_world *world, event_code code,
                                          part_pair parts) {
    const body_record *low = &records_for(world, code)[pair_key_slots(code).a];
    const body_record *high = &records_for(world, code)[pair_key_slots(code).b];
    const bool swapped = high->layers < low->layers;
    return make_event(code, swapped ? high : low, swapped ? low : high, (grz_cell){0},
                      swapped ? (part_pair){parts.b, parts.a} : parts);
}

/* Where a key is in a list that has it, by binary search. */
static int32_t place_of_pair(const touch_list *list, pair_key key) {
    int32_t low = 0;
    for (int32_t high = list->pair_count; low < high;) {
        const int32_t middle = (low + high) / 2;
        if (list->pairs[middle] < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static part_pair parts_of_pair(const grz_world *world, event_code code) {
    const body_record *records = world->arrays.records[LAST_STEP];
    const grz_pair slots = pair_key_slots(code);
    if ((code & EVENT_KIND) == GRZ_EXIT ||
        !(records[slots.a].has_parts || records[slots.b].has_parts)) {
        return (part_pair){0, 0};
    }
    const pair_key key = code & ~(event_code)EVENT_KIND;
    return world->arrays.pair_parts[place_of_pair(&world->arrays.touches[LAST_STEP], key)];
}

static grz_event decode_tile_event(const grz_world *world, event_code code) {
    const bool is_exit = (code & EVENT_KIND) == GRZ_EXIT;
    const touch_list *list = &world->arrays.touches[is_exit ? STEP_BEFORE : LAST_STEP];
    const tile_pair *tile = &list->tiles[pair_key_slots(code).b];
    return make_event(code, &records_for(world, code)[tile->slot],
                      &(body_record){.layers = tile->map_layers}, tile->cell,
                      (part_pair){is_exit ? 0 : tile->parts, 0});
}

static NEVER_INLINE grz_event decode_any_event(const grz_world *world, int32_t index) {
    if (!world || index < 0 || index >= world->swept_count + world->other_count) {
        return (grz_event){.kind = GRZ_NO_EVENT};
    }
    const swept_event *swept =
        index < world->swept_count ? &world->arrays.swept_events[index] : NULL;
    const event_code code =
        swept ? swept->code : world->arrays.other_events[index - world->swept_count];
    grz_event event = code & EVENT_OF_TILE
                          ? decode_tile_event(world, code)
                          : decode_body_event(world, code, parts_of_pair(world, code));
    if (swept) {
        const unit_vec normal = swept->hit.normal;
        const bool a_is_lower = handle_slot(event.a) == pair_key_slots(code).a;
        event.swept = 1;
        event.time = time_to_double(swept->hit.time);
        event.point = vec_to_pixels(swept->hit.point);
        event.normal = unit_to_doubles(a_is_lower ? normal : vec_negate(normal));
    }
    return event;
}

/* Most events are of two bodies with no parts and not swept, and those take a fast path. */
grz_event grz_world_event(const grz_world *world, int32_t index) {
    if (LIKELY(world != NULL)) {
        const uint32_t place = (uint32_t)index - (uint32_t)world->swept_count;
        if (LIKELY(place < (uint32_t)world->plain_count)) {
            return decode_body_event(world, world->arrays.other_events[place], (part_pair){0, 0});
        }
    }
    return decode_any_event(world, index);
}

int32_t grz_world_events(const grz_world *world, grz_event *events, int32_t capacity) {
    const grz_status status = world ? check_buffer(events, capacity) : GRZ_ERROR_NULL;
    if (status != GRZ_OK) {
        return status;
    }
    const int32_t total = world->swept_count + world->other_count;
    for (int32_t i = 0; i < min32(total, capacity); i++) {
        events[i] = grz_world_event(world, i);
    }
    return total;
}

/* An event as the game sees it, decoded from the one word that a step keeps. */
#include "world/state.h"

/* How far ahead of the reader a body's record is fetched into the cache. */
enum { EVENTS_AHEAD = 16 };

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

/* Whether the body in the higher slot is the event's `a`. */
static bool event_is_swapped(const grz_world *world, event_code code) {
    const body_record *records = records_for(world, code);
    const grz_pair slots = pair_key_slots(code);
    return !(code & EVENT_OF_TILE) && records[slots.b].layers < records[slots.a].layers;
}

ALWAYS_INLINE grz_event decode_body_event(const grz_world *world, event_code code,
                                          part_pair parts) {
    const body_record *low = &records_for(world, code)[pair_key_slots(code).a];
    const body_record *high = &records_for(world, code)[pair_key_slots(code).b];
    const bool swapped = event_is_swapped(world, code);
    return make_event(code, swapped ? high : low, swapped ? low : high, (grz_cell){0},
                      swapped ? (part_pair){parts.b, parts.a} : parts);
}

static part_pair parts_of_pair(const grz_world *world, event_code code) {
    if (!world->parts_named || (code & EVENT_KIND) == GRZ_EXIT) {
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
                      &(body_record){GRZ_NO_BODY, 0, tile->map_layers}, tile->cell,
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
        event.swept = 1;
        event.time = time_to_double(swept->hit.time);
        event.point = vec_to_pixels(swept->hit.point);
        event.normal = unit_to_doubles(event_is_swapped(world, code) ? vec_negate(normal) : normal);
    }
    return event;
}

/* Most events are of two bodies with no parts and not swept, and those take a fast path. Tiles come
 * last, so an event is of two bodies if a later one is. */
ALWAYS_INLINE grz_event decode_event(const grz_world *world, int32_t index) {
    if (!world->parts_named && index >= world->swept_count &&
        index - world->swept_count < world->other_count - EVENTS_AHEAD) {
        const event_code *event = &world->arrays.other_events[index - world->swept_count];
        if (!(event[EVENTS_AHEAD] & EVENT_OF_TILE)) {
            prefetch_bytes(
                &world->arrays.records[LAST_STEP][pair_key_slots(event[EVENTS_AHEAD]).b].user);
            return decode_body_event(world, *event, (part_pair){0, 0});
        }
    }
    return decode_any_event(world, index);
}

grz_event grz_world_event(const grz_world *world, int32_t index) {
    return world ? decode_event(world, index) : decode_any_event(world, index);
}

int32_t grz_world_events(const grz_world *world, grz_event *events, int32_t capacity) {
    const grz_status status = world ? check_buffer(events, capacity) : GRZ_ERROR_NULL;
    if (status != GRZ_OK) {
        return status;
    }
    const int32_t total = world->swept_count + world->other_count;
    for (int32_t i = 0; i < min32(total, capacity); i++) {
        events[i] = decode_event(world, i);
    }
    return total;
}

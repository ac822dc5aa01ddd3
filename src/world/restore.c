/* Restoring a snapshot. It is read twice: first to check every word, then to change the world. */
#include "world/index.h"
#include "world/snapshot.h"

typedef struct snapshot_reader {
    const uint8_t *memory;
    size_t at, end; /* in words; `at` passes `end` if the snapshot is too short */
    int32_t slot_count, touch_count;
} snapshot_reader;

static inline uint64_t word_at(const snapshot_reader *reader, size_t place) {
    const uint8_t *b = reader->memory + place * SNAPSHOT_WORD;
    return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
           (uint64_t)b[7] << 56;
}

static inline uint64_t load_word(snapshot_reader *reader) {
    return reader->at++ < reader->end ? word_at(reader, reader->at - 1) : 0;
}

static vec load_vec(snapshot_reader *reader) {
    const uint64_t word = load_word(reader);
    return (vec){(int32_t)(uint32_t)word, (int32_t)(word >> 32)};
}

static void load_halves(snapshot_reader *reader, uint32_t *high, uint32_t *low) {
    const uint64_t word = load_word(reader);
    *high = (uint32_t)(word >> 32);
    *low = (uint32_t)word;
}

static grz_body saved_handle(const snapshot_reader *reader, int32_t slot) {
    return word_at(reader, SNAPSHOT_HEADER_WORDS + (size_t)slot);
}

/* Checks the header and the checksum, and leaves the reader at the first body. */
static grz_status open_snapshot(snapshot_reader *reader, const grz_world *world, size_t bytes) {
    reader->end = bytes / SNAPSHOT_WORD;
    if (load_word(reader) != SNAPSHOT_MAGIC || load_word(reader) != SNAPSHOT_VERSION) {
        return GRZ_ERROR_SNAPSHOT;
    }
    const uint64_t size = load_word(reader);
    if (size > bytes || size % SNAPSHOT_WORD || size / SNAPSHOT_WORD <= SNAPSHOT_HEADER_WORDS) {
        return GRZ_ERROR_SNAPSHOT;
    }
    reader->end = (size_t)(size / SNAPSHOT_WORD) - 1;
    uint64_t checksum = 0;
    for (size_t place = 0; place < reader->end; place++) {
        checksum = stir(checksum, word_at(reader, place));
    }
    uint32_t touches;
    uint32_t slots;
    load_halves(reader, &touches, &slots);
    if (checksum != word_at(reader, reader->end) || touches > GRZ_MAX_PAIRS ||
        slots > GRZ_MAX_BODIES || SNAPSHOT_HEADER_WORDS + slots > reader->end) {
        return GRZ_ERROR_SNAPSHOT;
    }
    const bool same_map = load_word(reader) == grzi_world_map_mark(world);
    reader->slot_count = (int32_t)slots;
    reader->touch_count = (int32_t)touches;
    reader->at += slots;
    return same_map ? GRZ_OK : GRZ_ERROR_OTHER_MAP;
}

/* Returns false if the first word is not one that a snapshot could hold. */
static bool load_body(snapshot_reader *reader, const grz_world *world, int32_t slot,
                      world_body *body, grz_shape *hitbox) {
    uint32_t detail;
    uint32_t flags;
    load_halves(reader, &detail, &flags);
    const uint8_t kind = (uint8_t)(flags >> SAVED_KIND_SHIFT);
    const uint8_t count = (uint8_t)(flags >> SAVED_COUNT_SHIFT);
    *body = (world_body){.handle = saved_handle(reader, slot),
                         .alive = flags != 0,
                         .fast = flags & SAVED_FAST,
                         .solid = flags & SAVED_SOLID};
    set_kind(hitbox, GRZ_NOTHING, 0, 0);
    if (!body->alive || kind > GRZ_MASK || count > GRZ_MAX_CORNERS) {
        return flags == 0 && detail == 0;
    }
    set_kind(hitbox, (grz_shape_kind)kind, count, kind == GRZ_MASK ? 0 : (grz_fixed)detail);
    if (kind == GRZ_MASK) {
        hitbox->mask = detail < (uint32_t)world->mask_count ? world->masks[detail] : NULL;
        hitbox->flip_x = flags & SAVED_FLIP_X;
        hitbox->flip_y = flags & SAVED_FLIP_Y;
    }
    body->user = load_word(reader);
    load_halves(reader, &body->layer_mask, &body->layers);
    body->at = load_vec(reader);
    body->from = load_vec(reader);
    for (int32_t i = 0; i < count; i++) {
        hitbox->points[i] = load_vec(reader);
    }
    return flags == saved_flags(body, hitbox);
}

/* Returns false if a tile is of no kind that a body can touch. */
static bool load_touch(snapshot_reader *reader, touching_pair *pair) {
    load_halves(reader, &pair->high_layers, &pair->low_layers);
    pair->low.handle = load_word(reader);
    pair->low.user = load_word(reader);
    const grz_body high = load_word(reader);
    pair->slots = join_halves((uint32_t)handle_slot(pair->low.handle),
                              (uint32_t)(high != GRZ_NO_BODY ? handle_slot(high) : TILE_SLOT));
    if (high != GRZ_NO_BODY) {
        pair->high.body = (pair_side){high, load_word(reader)};
        return true;
    }
    const vec place = load_vec(reader);
    uint32_t kind;
    uint32_t value;
    load_halves(reader, &kind, &value);
    const bool known = kind > GRZ_TILE_EMPTY && kind <= GRZ_TILE_CEILING;
    pair->high.cell = (grz_cell){place.x, place.y, value, known ? kind : GRZ_TILE_EMPTY};
    return known;
}

/* Whether the public calls could have made this living body. */
static bool body_is_sound(const world_body *body, const grz_shape *hitbox) {
    return body->layers && body->layer_mask && grz_shape_check(hitbox) == GRZ_OK &&
           grzi_world_check_place(hitbox, body->at) == GRZ_OK &&
           grzi_world_check_place(hitbox, body->from) == GRZ_OK &&
           in_range(body_travel(body).x, MAX_EXTENT) && in_range(body_travel(body).y, MAX_EXTENT);
}

/* Whether a handle is its slot's last, or an earlier one. */
static bool handle_was_issued(const snapshot_reader *reader, grz_body handle) {
    if (handle_slot(handle) >= reader->slot_count || handle_generation(handle) == 0) {
        return false;
    }
    const grz_body last = saved_handle(reader, handle_slot(handle));
    return handle == last || handle_generation(handle) < handle_generation(last);
}

static bool touch_is_sound(const snapshot_reader *reader, const touching_pair *pair) {
    return pair->low_layers && pair->high_layers && handle_was_issued(reader, pair->low.handle) &&
           (touches_tile(pair) ||
            (handle_was_issued(reader, pair->high.body.handle) &&
             handle_slot(pair->low.handle) < handle_slot(pair->high.body.handle)));
}

static grz_status check_contents(snapshot_reader reader, const grz_world *world) {
    for (int32_t slot = 0; slot < reader.slot_count; slot++) {
        world_body body;
        grz_shape hitbox;
        if (!load_body(&reader, world, slot, &body, &hitbox) || handle_slot(body.handle) != slot ||
            handle_generation(body.handle) == 0) {
            return GRZ_ERROR_SNAPSHOT;
        }
        if (hitbox.kind == GRZ_MASK && grzi_shape_usable(&hitbox) != GRZ_OK) {
            return GRZ_ERROR_UNLISTED_MASK;
        }
        if (body.alive && !body_is_sound(&body, &hitbox)) {
            return GRZ_ERROR_SNAPSHOT;
        }
    }
    touching_pair last = {0};
    for (int32_t i = 0; i < reader.touch_count; i++) {
        touching_pair pair;
        if (!load_touch(&reader, &pair) || !touch_is_sound(&reader, &pair) ||
            !touching_pair_before(&last, &pair)) {
            return GRZ_ERROR_SNAPSHOT;
        }
        last = pair;
    }
    return reader.at == reader.end ? GRZ_OK : GRZ_ERROR_SNAPSHOT;
}

static void load_world(snapshot_reader reader, grz_world *world) {
    world_arrays *arrays = &world->arrays;
    fill_bytes(arrays->taken, 0, ((size_t)world->slot_count / 32 + 1) * sizeof(uint32_t));
    fill_bytes(&world->census, 0, sizeof world->census);
    grzi_index_clear(arrays);
    world->slot_count = reader.slot_count;
    world->touch_count = reader.touch_count;
    world->search_from = world->old_touch_count = world->swept_count = world->other_count = 0;

    for (int32_t slot = 0; slot < reader.slot_count; slot++) {
        world_body *body = &arrays->bodies[slot];
        load_body(&reader, world, slot, body, &arrays->hitboxes[slot]);
        if (body->alive) {
            grzi_world_enlist(world, slot);
        }
        if (body->alive || handle_generation(body->handle) == LAST_GENERATION) {
            arrays->taken[slot / 32] |= UINT32_C(1) << slot % 32;
        }
    }
    for (int32_t i = 0; i < reader.touch_count; i++) {
        load_touch(&reader, &arrays->touches[i]);
    }
}

grz_status grz_world_restore(grz_world *world, const void *snapshot, size_t bytes) {
    snapshot_reader reader = {.memory = snapshot};
    grz_status status = world && snapshot ? open_snapshot(&reader, world, bytes) : GRZ_ERROR_NULL;
    if (status == GRZ_OK) {
        status = check_contents(reader, world);
    }
    if (status == GRZ_OK) {
        status = grzi_world_reserve(world, reader.slot_count, reader.touch_count);
    }
    if (status == GRZ_OK) {
        load_world(reader, world);
    }
    return status;
}

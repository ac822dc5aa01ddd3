/* Restoring a snapshot. It is read twice: first to check every word, then to change the world. */
#include "world/index.h"
#include "world/snapshot.h"

typedef struct snapshot_reader {
    const uint8_t *memory;
    size_t at, end; /* in words; `at` passes `end` if the snapshot is too short */
    uint64_t version;
    int32_t slot_count, pair_count, tile_count;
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

/* The words that each slot has at a fixed place. */
typedef enum slot_word { LAST_HANDLE, RECORD_HANDLE, RECORD_USER, RECORD_LAYERS } slot_word;

static uint64_t saved_of_slot(const snapshot_reader *reader, int32_t slot, slot_word which) {
    return word_at(reader, SNAPSHOT_HEADER_WORDS + SNAPSHOT_SLOT_WORDS * (size_t)slot + which);
}

/* Checks the header and the checksum, and leaves the reader at the first body. */
static grz_status open_snapshot(snapshot_reader *reader, const grz_world *world, size_t bytes) {
    reader->end = bytes / SNAPSHOT_WORD;
    const uint64_t magic = load_word(reader);
    reader->version = load_word(reader);
    if (magic != SNAPSHOT_MAGIC || (reader->version != 1 && reader->version != 2)) {
        return GRZ_ERROR_SNAPSHOT;
    }
    const uint64_t size = load_word(reader);
    if (size > bytes || size % SNAPSHOT_WORD || size / SNAPSHOT_WORD <= SNAPSHOT_HEADER_WORDS) {
        return GRZ_ERROR_SNAPSHOT;
    }
    reader->end = (size_t)(size / SNAPSHOT_WORD) - 1;
    uint64_t checksum = 0;
    for (size_t place = 0; place < reader->end; place++) {
        checksum = hash_mix(checksum, word_at(reader, place));
    }
    const uint64_t slots = load_word(reader);
    uint32_t tiles;
    uint32_t pairs;
    load_halves(reader, &tiles, &pairs);
    if (checksum != word_at(reader, reader->end) || (uint64_t)tiles + pairs > GRZ_MAX_PAIRS ||
        slots > GRZ_MAX_BODIES ||
        SNAPSHOT_HEADER_WORDS + SNAPSHOT_SLOT_WORDS * slots > reader->end) {
        return GRZ_ERROR_SNAPSHOT;
    }
    const bool same_map = load_word(reader) == grzi_world_map_hash(world);
    reader->slot_count = (int32_t)slots;
    reader->pair_count = (int32_t)pairs;
    reader->tile_count = (int32_t)tiles;
    reader->at += SNAPSHOT_SLOT_WORDS * (size_t)slots;
    return same_map ? GRZ_OK : GRZ_ERROR_OTHER_MAP;
}

/* Makes a shape, but for its points, from its first word. One that no shape has comes out as
 * GRZ_NOTHING, and its flags then differ from those that were saved. */
static void load_kind(grz_shape *shape, const grz_world *world, uint32_t detail, uint32_t flags) {
    const uint8_t kind = (uint8_t)(flags >> SAVED_KIND_SHIFT);
    const uint8_t count = (uint8_t)(flags >> SAVED_COUNT_SHIFT);
    if (kind > GRZ_MASK || count > GRZ_MAX_CORNERS) {
        set_kind(shape, GRZ_NOTHING, 0, 0);
        return;
    }
    set_kind(shape, (grz_shape_kind)kind, count, kind == GRZ_MASK ? 0 : (grz_fixed)detail);
    if (kind == GRZ_MASK) {
        shape->mask = detail < (uint32_t)world->masks.count ? world->masks.masks[detail] : NULL;
        shape->flip_x = flags & SAVED_FLIP_X;
        shape->flip_y = flags & SAVED_FLIP_Y;
    }
}

static void load_points(snapshot_reader *reader, grz_shape *shape) {
    for (int32_t i = 0; i < shape->count; i++) {
        shape->points[i] = load_vec(reader);
    }
}

/* Takes a hitbox as it was given, and leaves it rotated. Returns whether it can be. */
static bool load_rotation(snapshot_reader *reader, grz_shape *hitbox, world_part *rotation) {
    uint32_t last_angle;
    uint32_t angle;
    load_halves(reader, &last_angle, &angle);
    *rotation = (world_part){*hitbox, 0, 0, NO_SLOT, (uint16_t)angle, (uint16_t)last_angle};
    return (angle | last_angle) <= UINT16_MAX && grz_shape_check(hitbox) == GRZ_OK &&
           grzi_rotated_hitbox(hitbox, rotation) == GRZ_OK;
}

static bool load_corners(snapshot_reader *reader, grz_shape *hitbox, int32_t count) {
    bool valid = count <= corner_room(hitbox);
    for (int32_t i = 0; valid && i < count; i++) {
        const vec corner = *path_corner(hitbox, i) = load_vec(reader);
        valid = in_range(corner.x, 2 * MAX_POSITION) && in_range(corner.y, 2 * MAX_POSITION);
    }
    return valid;
}

/* Reads a body as far as its parts. Returns false if it is not one that a snapshot could hold. */
static bool load_body(snapshot_reader *reader, const grz_world *world, int32_t slot,
                      world_body *body, grz_shape *hitbox, vec *start, world_part *rotation) {
    uint32_t detail;
    uint32_t flags;
    load_halves(reader, &detail, &flags);
    const bool has_parts = flags & SAVED_PARTS;
    *body = (world_body){.handle = saved_of_slot(reader, slot, LAST_HANDLE),
                         .part_count = has_parts && detail <= GRZ_MAX_PARTS ? (uint8_t)detail : 0,
                         .alive = flags != 0,
                         .fast = flags & SAVED_FAST,
                         .solid = flags & SAVED_SOLID,
                         .scenery = flags & SAVED_SCENERY,
                         .disabled = flags & SAVED_DISABLED,
                         .one_way = flags & SAVED_ONE_WAY,
                         .rotated = !has_parts && (flags & SAVED_ROTATED),
                         .carried = flags & SAVED_CARRIED,
                         .slid = flags & SAVED_SLID,
                         .corner_count = (uint8_t)(flags >> SAVED_CORNERS_SHIFT)};
    load_kind(hitbox, world, has_parts ? 0 : detail, has_parts ? 0 : flags);
    if (!body->alive) {
        return detail == 0;
    }
    body->user = load_word(reader);
    load_halves(reader, &body->layer_mask, &body->layers);
    body->at = load_vec(reader);
    *start = load_vec(reader);
    load_points(reader, hitbox);
    return flags == saved_flags(body, hitbox) &&
           (!body->rotated || load_rotation(reader, hitbox, rotation)) &&
           load_corners(reader, hitbox, body->corner_count);
}

/* Returns as load_body does. */
static bool load_part(snapshot_reader *reader, const grz_world *world, world_part *part) {
    uint32_t detail;
    uint32_t flags;
    load_halves(reader, &detail, &flags);
    load_kind(&part->shape, world, detail, flags);
    load_halves(reader, &part->layer_mask, &part->layers);
    load_points(reader, &part->shape);
    return flags == shape_flags(&part->shape);
}

static grz_pair load_pair(snapshot_reader *reader) {
    const vec slots = load_vec(reader);
    return (grz_pair){slots.x, slots.y};
}

/* A tile of an unknown kind comes out empty. */
static tile_pair load_tile(snapshot_reader *reader) {
    const vec owner = load_vec(reader);
    const vec place = load_vec(reader);
    uint32_t kind;
    uint32_t value;
    load_halves(reader, &kind, &value);
    return (tile_pair){
        owner.x,
        (uint32_t)owner.y,
        {place.x, place.y, value, kind <= GRZ_TILE_CEILING ? (grz_tile_kind)kind : GRZ_TILE_EMPTY},
        0};
}

static bool mask_is_missing(const grz_shape *shape) {
    return shape->kind == GRZ_MASK && grzi_shape_check_limits(shape) != GRZ_OK;
}

/* Checks a body's parts, and widens its hitbox to hold them. */
static grz_status check_parts(snapshot_reader *reader, const grz_world *world, int32_t count,
                              grz_shape *hitbox) {
    for (int32_t i = 0; i < count; i++) {
        world_part part;
        if (!load_part(reader, world, &part)) {
            return GRZ_ERROR_SNAPSHOT;
        }
        if (grz_shape_check(&part.shape) != GRZ_OK) {
            return mask_is_missing(&part.shape) ? GRZ_ERROR_UNLISTED_MASK : GRZ_ERROR_SNAPSHOT;
        }
        bound_part(hitbox, &part.shape);
    }
    return GRZ_OK;
}

/* Whether the public calls could have made this living body. */
static bool body_is_valid(const world_body *body, const grz_shape *hitbox, vec start) {
    return body->layers && body->layer_mask && grz_shape_check(hitbox) == GRZ_OK &&
           grzi_world_check_place(hitbox, body->at) == GRZ_OK &&
           (vec_equal(start, body->at) || grzi_world_check_place(hitbox, start) == GRZ_OK) &&
           in_range(body->at.x - start.x, MAX_EXTENT) && in_range(body->at.y - start.y, MAX_EXTENT);
}

/* Whether a slot's handle is its own, and its record is of that body, an earlier one, or none. */
static bool slot_is_valid(const snapshot_reader *reader, int32_t slot) {
    const grz_body last = saved_of_slot(reader, slot, LAST_HANDLE);
    const grz_body recorded = saved_of_slot(reader, slot, RECORD_HANDLE);
    const uint64_t layers = saved_of_slot(reader, slot, RECORD_LAYERS);
    if (handle_slot(last) != slot || handle_generation(last) == 0) {
        return false;
    }
    if (recorded == GRZ_NO_BODY) {
        return layers == 0 && saved_of_slot(reader, slot, RECORD_USER) == 0;
    }
    const int32_t generation = handle_generation(recorded);
    return layers > 0 && layers <= UINT32_MAX && handle_slot(recorded) == slot &&
           (recorded == last || (generation > 0 && generation < handle_generation(last)));
}

static bool was_recorded(const snapshot_reader *reader, int32_t slot) {
    return slot >= 0 && slot < reader->slot_count &&
           saved_of_slot(reader, slot, RECORD_HANDLE) != GRZ_NO_BODY;
}

/* Whether each is of bodies that were there at the last step, and comes once and in order. */
static bool touches_are_valid(snapshot_reader *reader) {
    pair_key last_key = 0;
    for (int32_t i = 0; i < reader->pair_count; i++) {
        const grz_pair pair = load_pair(reader);
        if (!was_recorded(reader, pair.a) || !was_recorded(reader, pair.b) || pair.a >= pair.b ||
            pair_key_of(pair) <= last_key) {
            return false;
        }
        last_key = pair_key_of(pair);
    }
    tile_pair last = {.slot = NO_SLOT};
    for (int32_t i = 0; i < reader->tile_count; i++) {
        const tile_pair tile = load_tile(reader);
        if (!was_recorded(reader, tile.slot) || !tile.map_layers ||
            tile.cell.kind == GRZ_TILE_EMPTY || !tile_pair_before(&last, &tile)) {
            return false;
        }
        last = tile;
    }
    return true;
}

/* Also finds how much room the snapshot needs. */
static grz_status check_contents(snapshot_reader reader, const grz_world *world, world_room *room) {
    int32_t version = 1;
    *room = (world_room){reader.slot_count, reader.pair_count + reader.tile_count, 0};
    for (int32_t slot = 0; slot < reader.slot_count; slot++) {
        world_body body;
        grz_shape hitbox;
        world_part rotation;
        vec start = {0, 0};
        if (!load_body(&reader, world, slot, &body, &hitbox, &start, &rotation) ||
            !slot_is_valid(&reader, slot)) {
            return GRZ_ERROR_SNAPSHOT;
        }
        const grz_status status = mask_is_missing(&hitbox)
                                      ? GRZ_ERROR_UNLISTED_MASK
                                      : check_parts(&reader, world, body.part_count, &hitbox);
        if (status != GRZ_OK || (body.alive && !body_is_valid(&body, &hitbox, start))) {
            return first_error(status, GRZ_ERROR_SNAPSHOT);
        }
        version = max32(version, version_for(&body));
        room->parts += places_of(&body);
    }
    return reader.version == (uint64_t)version && touches_are_valid(&reader) &&
                   reader.at == reader.end
               ? GRZ_OK
               : GRZ_ERROR_SNAPSHOT;
}

static void load_parts(snapshot_reader *reader, grz_world *world, int32_t slot) {
    world_body *body = &world->arrays.bodies[slot];
    grzi_world_make_parts(world, body, body->part_count);
    for (world_part *part = first_part(world, body); part; part = part_after(world, part)) {
        load_part(reader, world, part);
        bound_part(&world->arrays.hitboxes[slot], &part->shape);
    }
}

static void load_world(snapshot_reader reader, grz_world *world) {
    world_arrays *arrays = &world->arrays;
    fill_bytes(arrays->taken, 0, bitmap_words(world->slot_count) * sizeof(uint32_t));
    fill_bytes(arrays->on_map, 0, bitmap_words(world->slot_count) * sizeof(uint32_t));
    grzi_index_clear(arrays);
    world->counts = (body_counts){0, 0, 0};
    world->pool = (part_pool){0, 0, 0};
    world->groups_used = 0;
    world->slot_count = reader.slot_count;
    world->search_from = world->awake_count = 0;
    world->swept_count = world->other_count = world->plain_count = 0;

    for (int32_t slot = 0; slot < reader.slot_count; slot++) {
        world_body *body = &arrays->bodies[slot];
        world_part rotation;
        vec start = {0, 0};
        load_body(&reader, world, slot, body, &arrays->hitboxes[slot], &start, &rotation);
        arrays->travels[slot] = vec_sub(body->at, start);
        arrays->records[LAST_STEP][slot] = (body_record){
            saved_of_slot(&reader, slot, RECORD_HANDLE), saved_of_slot(&reader, slot, RECORD_USER),
            (uint32_t)saved_of_slot(&reader, slot, RECORD_LAYERS), false};
        if (body->part_count > 0) {
            load_parts(&reader, world, slot);
        } else if (body->rotated) {
            grzi_keep_rotation(world, body, &rotation);
        }
        grzi_world_attach(world, slot);
        set_slot_bit(arrays->taken, slot,
                     body->alive || handle_generation(body->handle) == LAST_GENERATION);
    }
    arrays->touches[LAST_STEP].pair_count = reader.pair_count;
    arrays->touches[LAST_STEP].tile_count = reader.tile_count;
    for (int32_t i = 0; i < reader.pair_count; i++) {
        arrays->touches[LAST_STEP].pairs[i] = pair_key_of(load_pair(&reader));
    }
    for (int32_t i = 0; i < reader.tile_count; i++) {
        arrays->touches[LAST_STEP].tiles[i] = load_tile(&reader);
    }
}

grz_status grz_world_restore(grz_world *world, const void *snapshot, size_t bytes) {
    snapshot_reader reader = {.memory = snapshot};
    world_room room;
    grz_status status = world && snapshot ? open_snapshot(&reader, world, bytes) : GRZ_ERROR_NULL;
    if (status == GRZ_OK) {
        status = check_contents(reader, world, &room);
    }
    if (status == GRZ_OK) {
        status = grzi_world_reserve(world, room);
    }
    if (status == GRZ_OK) {
        load_world(reader, world);
        DEBUG_ONLY(grzi_world_validate(world));
    }
    return status;
}

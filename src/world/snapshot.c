/* Taking a snapshot. One walk over the world serves to measure it, hash it and write it. */
#include "world/snapshot.h"

typedef struct snapshot_writer {
    uint8_t *memory; /* NULL to hash alone */
    uint64_t checksum;
} snapshot_writer;

ALWAYS_INLINE void save_word(snapshot_writer *writer, uint64_t word) {
    writer->checksum = hash_mix(writer->checksum, word);
    if (writer->memory) {
        const uint8_t bytes[SNAPSHOT_WORD] = {(uint8_t)word,         (uint8_t)(word >> 8),
                                              (uint8_t)(word >> 16), (uint8_t)(word >> 24),
                                              (uint8_t)(word >> 32), (uint8_t)(word >> 40),
                                              (uint8_t)(word >> 48), (uint8_t)(word >> 56)};
        copy_bytes(writer->memory, bytes, sizeof bytes);
        writer->memory += sizeof bytes;
    }
}

uint64_t grzi_world_map_hash(const grz_world *world) {
    const grz_tilemap *map = world->map;
    if (!map) {
        return 0;
    }
    uint64_t hash = hash_mix(0, join_halves(world->map_layers, map->open));
    hash = hash_mix(hash, vec_word((vec){map->columns, map->rows}));
    hash = hash_mix(hash, vec_word((vec){to_fixed(map->tile_width), to_fixed(map->tile_height)}));
    return hash_mix(hash, vec_word((vec){to_fixed(map->origin.x), to_fixed(map->origin.y)})) | 1;
}

/* A mask's place in the world's list, or -1. */
static int32_t place_of_mask(const grz_world *world, const grz_mask *mask) {
    for (int32_t i = 0; i < world->mask_count; i++) {
        if (world->masks[i] == mask) {
            return i;
        }
    }
    return -1;
}

ALWAYS_INLINE void save_body(snapshot_writer *writer, const grz_world *world, int32_t slot) {
    const world_body *body = &world->arrays.bodies[slot];
    const grz_shape *hitbox = &world->arrays.hitboxes[slot];
    if (!body->alive) {
        save_word(writer, 0);
        return;
    }
    const int32_t detail = hitbox->mask ? place_of_mask(world, hitbox->mask) : hitbox->radius;
    save_word(writer, join_halves((uint32_t)detail, saved_flags(body, hitbox)));
    save_word(writer, body->user);
    save_word(writer, join_halves(body->layer_mask, body->layers));
    save_word(writer, vec_word(body->at));
    save_word(writer, vec_word(body_start(world, slot)));
    for (int32_t i = 0; i < hitbox->count; i++) {
        save_word(writer, vec_word(hitbox->points[i]));
    }
}

ALWAYS_INLINE void save_touches(snapshot_writer *writer, const touch_list *touches) {
    for (int32_t i = 0; i < touches->pair_count; i++) {
        const grz_pair slots = pair_key_slots(touches->pairs[i]);
        save_word(writer, vec_word((vec){slots.a, slots.b}));
    }
    for (int32_t i = 0; i < touches->tile_count; i++) {
        const tile_pair *tile = &touches->tiles[i];
        save_word(writer, join_halves(tile->map_layers, (uint32_t)tile->slot));
        save_word(writer, vec_word((vec){tile->cell.column, tile->cell.row}));
        save_word(writer, join_halves(tile->cell.kind, tile->cell.value));
    }
}

/* Returns the checksum. */
static uint64_t save_world(const grz_world *world, snapshot_writer writer, size_t bytes) {
    const touch_list *touches = &world->arrays.touches[LAST_STEP];
    save_word(&writer, SNAPSHOT_MAGIC);
    save_word(&writer, SNAPSHOT_VERSION);
    save_word(&writer, bytes);
    save_word(&writer, (uint64_t)world->slot_count);
    save_word(&writer, vec_word((vec){touches->pair_count, touches->tile_count}));
    save_word(&writer, grzi_world_map_hash(world));
    for (int32_t slot = 0; slot < world->slot_count; slot++) {
        const body_record *record = &world->arrays.records[LAST_STEP][slot];
        save_word(&writer, world->arrays.bodies[slot].handle);
        save_word(&writer, record->handle);
        save_word(&writer, record->user);
        save_word(&writer, record->layers);
    }
    for (int32_t slot = 0; slot < world->slot_count; slot++) {
        save_body(&writer, world, slot);
    }
    save_touches(&writer, touches);
    const uint64_t checksum = writer.checksum;
    save_word(&writer, checksum);
    return checksum;
}

grz_status grz_world_set_masks(grz_world *world, const grz_mask *const *masks, int32_t count) {
    const grz_status status = world ? check_buffer((const void *)masks, count) : GRZ_ERROR_NULL;
    if (status == GRZ_OK) {
        world->masks = masks;
        world->mask_count = count;
    }
    return status;
}

size_t grz_world_snapshot_bytes(const grz_world *world) {
    if (!world) {
        return 0;
    }
    const world_arrays *arrays = &world->arrays;
    int32_t words = SNAPSHOT_HEADER_WORDS + SNAPSHOT_SLOT_WORDS * world->slot_count +
                    arrays->touches[LAST_STEP].pair_count +
                    SNAPSHOT_TILE_WORDS * arrays->touches[LAST_STEP].tile_count + 1;
    for (int32_t slot = 0; slot < world->slot_count; slot++) {
        words +=
            arrays->bodies[slot].alive ? SNAPSHOT_BODY_WORDS + arrays->hitboxes[slot].count : 1;
    }
    return (size_t)words * SNAPSHOT_WORD;
}

grz_status grz_world_snapshot(const grz_world *world, void *memory, size_t bytes) {
    if (!world || !memory) {
        return GRZ_ERROR_NULL;
    }
    const size_t needed = grz_world_snapshot_bytes(world);
    if (bytes < needed) {
        return GRZ_ERROR_MEMORY;
    }
    for (int32_t slot = 0; slot < world->slot_count; slot++) {
        const grz_mask *mask = world->arrays.hitboxes[slot].mask;
        if (world->arrays.bodies[slot].alive && mask && place_of_mask(world, mask) < 0) {
            return GRZ_ERROR_UNLISTED_MASK;
        }
    }
    save_world(world, (snapshot_writer){memory, 0}, needed);
    return GRZ_OK;
}

uint64_t grz_world_hash(const grz_world *world) {
    return world ? save_world(world, (snapshot_writer){NULL, 0}, grz_world_snapshot_bytes(world))
                 : 0;
}

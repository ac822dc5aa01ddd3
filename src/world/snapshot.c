/* Taking a snapshot. One walk over the world serves to measure it, hash it and write it. */
#include "world/snapshot.h"

typedef struct snapshot_writer {
    uint8_t *memory; /* NULL to hash alone */
    uint64_t checksum;
} snapshot_writer;

ALWAYS_INLINE void save_word(snapshot_writer *writer, uint64_t word) {
    writer->checksum = stir(writer->checksum, word);
    if (writer->memory) {
        const uint8_t bytes[SNAPSHOT_WORD] = {(uint8_t)word,         (uint8_t)(word >> 8),
                                              (uint8_t)(word >> 16), (uint8_t)(word >> 24),
                                              (uint8_t)(word >> 32), (uint8_t)(word >> 40),
                                              (uint8_t)(word >> 48), (uint8_t)(word >> 56)};
        copy_bytes(writer->memory, bytes, sizeof bytes);
        writer->memory += sizeof bytes;
    }
}

uint64_t grzi_world_map_mark(const grz_world *world) {
    const grz_tilemap *map = world->map;
    if (!map) {
        return 0;
    }
    uint64_t mark = stir(0, join_halves(world->map_layers, map->open));
    mark = stir(mark, vec_word((vec){map->columns, map->rows}));
    mark = stir(mark, vec_word((vec){to_fixed(map->tile_width), to_fixed(map->tile_height)}));
    return stir(mark, vec_word((vec){to_fixed(map->origin.x), to_fixed(map->origin.y)})) | 1;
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
    save_word(writer, vec_word(body->from));
    for (int32_t i = 0; i < hitbox->count; i++) {
        save_word(writer, vec_word(hitbox->points[i]));
    }
}

ALWAYS_INLINE void save_touch(snapshot_writer *writer, const touching_pair *pair) {
    save_word(writer, join_halves(pair->high_layers, pair->low_layers));
    save_word(writer, pair->low.handle);
    save_word(writer, pair->low.user);
    if (touches_tile(pair)) {
        const grz_cell *cell = &pair->high.cell;
        save_word(writer, GRZ_NO_BODY);
        save_word(writer, vec_word((vec){cell->column, cell->row}));
        save_word(writer, join_halves(cell->kind, cell->value));
    } else {
        save_word(writer, pair->high.body.handle);
        save_word(writer, pair->high.body.user);
    }
}

/* Returns the checksum. */
static uint64_t save_world(const grz_world *world, snapshot_writer writer, size_t bytes) {
    save_word(&writer, SNAPSHOT_MAGIC);
    save_word(&writer, SNAPSHOT_VERSION);
    save_word(&writer, bytes);
    save_word(&writer, join_halves((uint32_t)world->touch_count, (uint32_t)world->slot_count));
    save_word(&writer, grzi_world_map_mark(world));
    for (int32_t slot = 0; slot < world->slot_count; slot++) {
        save_word(&writer, world->arrays.bodies[slot].handle);
    }
    for (int32_t slot = 0; slot < world->slot_count; slot++) {
        save_body(&writer, world, slot);
    }
    for (int32_t i = 0; i < world->touch_count; i++) {
        save_touch(&writer, &world->arrays.touches[i]);
    }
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
    int32_t words = SNAPSHOT_HEADER_WORDS + 1;
    for (int32_t slot = 0; slot < world->slot_count; slot++) {
        words += world->arrays.bodies[slot].alive ? 6 + world->arrays.hitboxes[slot].count : 2;
    }
    for (int32_t i = 0; i < world->touch_count; i++) {
        words += touches_tile(&world->arrays.touches[i]) ? 6 : 5;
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

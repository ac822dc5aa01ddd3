/* Taking a snapshot. One walk over the world measures it, and another hashes it and writes it. */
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

static uint64_t pixels_word(double x, double y) {
    return vec_word((vec){grzi_round_slowly(x), grzi_round_slowly(y)});
}

uint64_t grzi_world_map_hash(const grz_world *world) {
    const grz_tilemap *map = world->map;
    if (!map) {
        return 0;
    }
    uint64_t hash = hash_mix(0, join_halves(world->map_layers, map->open));
    hash = hash_mix(hash, vec_word((vec){map->columns, map->rows}));
    hash = hash_mix(hash, pixels_word(map->tile_width, map->tile_height));
    return hash_mix(hash, pixels_word(map->origin.x, map->origin.y)) | 1;
}

/* A shape's radius, or its mask's place in the world's list. */
static uint32_t shape_detail(const grz_world *world, const grz_shape *shape) {
    return (uint32_t)(shape->mask ? grzi_world_mask_place(world, shape->mask) : shape->radius);
}

ALWAYS_INLINE void save_points(snapshot_writer *writer, const grz_shape *shape) {
    for (int32_t i = 0; i < shape->count; i++) {
        save_word(writer, vec_word(shape->points[i]));
    }
}

ALWAYS_INLINE void save_body(snapshot_writer *writer, const grz_world *world, int32_t slot) {
    const world_body *body = &world->arrays.bodies[slot];
    const grz_shape *hitbox = given_hitbox(world, slot);
    if (!body->alive) {
        save_word(writer, 0);
        return;
    }
    const uint32_t detail = body->part_count > 0 ? body->part_count : shape_detail(world, hitbox);
    save_word(writer, join_halves(detail, saved_flags(body, hitbox)));
    save_word(writer, body->user);
    save_word(writer, join_halves(body->layer_mask, body->layers));
    save_word(writer, vec_word(body->at));
    save_word(writer, vec_word(body_start(world, slot)));
    if (body->part_count == 0) {
        save_points(writer, hitbox);
    }
    if (body->rotated) {
        save_word(writer, join_halves(body_last_angle(world, body), body_angle(world, body)));
    }
    for (int32_t i = 0; i < body->corner_count; i++) {
        save_word(writer, vec_word(*path_corner(&world->arrays.hitboxes[slot], i)));
    }
    for (const world_part *part = first_part(world, body); part; part = part_after(world, part)) {
        save_word(writer,
                  join_halves(shape_detail(world, &part->shape), shape_flags(&part->shape)));
        save_word(writer, join_halves(part->layer_mask, part->layers));
        save_points(writer, &part->shape);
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

/* What has to be known before the first word is written. */
typedef struct snapshot_survey {
    size_t bytes;
    int32_t version;
    bool has_unlisted_mask;
} snapshot_survey;

/* Returns the words of its points. */
static int32_t survey_shape(snapshot_survey *survey, const grz_world *world,
                            const grz_shape *shape) {
    if (shape->mask && !survey->has_unlisted_mask) {
        survey->has_unlisted_mask = grzi_world_mask_place(world, shape->mask) < 0;
    }
    return shape->count;
}

static snapshot_survey survey_world(const grz_world *world) {
    const world_arrays *arrays = &world->arrays;
    snapshot_survey survey = {.version = 1};
    int32_t words = SNAPSHOT_HEADER_WORDS + SNAPSHOT_SLOT_WORDS * world->slot_count +
                    arrays->touches[LAST_STEP].pair_count +
                    SNAPSHOT_TILE_WORDS * arrays->touches[LAST_STEP].tile_count + 1;
    for (int32_t slot = 0; slot < world->slot_count; slot++) {
        const world_body *body = &arrays->bodies[slot];
        if (!body->alive) {
            words++;
            continue;
        }
        survey.version = max32(survey.version, version_for(body));
        words += SNAPSHOT_BODY_WORDS + body->rotated + body->corner_count;
        words +=
            body->part_count == 0 ? survey_shape(&survey, world, given_hitbox(world, slot)) : 0;
        for (const world_part *part = first_part(world, body); part;
             part = part_after(world, part)) {
            words += SNAPSHOT_PART_WORDS + survey_shape(&survey, world, &part->shape);
        }
    }
    survey.bytes = (size_t)words * SNAPSHOT_WORD;
    return survey;
}

/* Returns the checksum. */
static uint64_t save_world(const grz_world *world, snapshot_writer writer, snapshot_survey survey) {
    const touch_list *touches = &world->arrays.touches[LAST_STEP];
    save_word(&writer, SNAPSHOT_MAGIC);
    save_word(&writer, (uint64_t)survey.version);
    save_word(&writer, survey.bytes);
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

size_t grz_snapshot_bytes(int32_t bodies, int32_t pairs) {
    const uint64_t base = GRZ_SNAPSHOT_BYTES(0, 0);
    const uint64_t bytes = base + (GRZ_SNAPSHOT_BYTES(1, 0) - base) * (uint32_t)bodies +
                           (GRZ_SNAPSHOT_BYTES(0, 1) - base) * (uint32_t)pairs;
    return bodies >= 0 && pairs >= 0 && bytes == (size_t)bytes ? (size_t)bytes : 0;
}

size_t grz_world_snapshot_bytes(const grz_world *world) {
    return world ? survey_world(world).bytes : 0;
}

grz_status grz_world_snapshot(const grz_world *world, void *memory, size_t bytes) {
    if (!world || !memory) {
        return GRZ_ERROR_NULL;
    }
    const snapshot_survey survey = survey_world(world);
    if (bytes < survey.bytes) {
        return GRZ_ERROR_MEMORY;
    }
    if (survey.has_unlisted_mask) {
        return GRZ_ERROR_UNLISTED_MASK;
    }
    save_world(world, (snapshot_writer){memory, 0}, survey);
    return GRZ_OK;
}

uint64_t grz_world_hash(const grz_world *world) {
    return world ? save_world(world, (snapshot_writer){NULL, 0}, survey_world(world)) : 0;
}

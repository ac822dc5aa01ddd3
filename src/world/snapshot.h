/* A snapshot is a row of 64-bit words, each with its low byte first. "a : b" is a word with a in
 * its top half and b in the other, and a position is y : x.
 *
 *   the header    the letters GRZWORLD; the version; the size in bytes; the number of slots;
 *                 the numbers of tiles : pairs; a hash of the map
 *   each slot     its last handle, and its record: the handle, the user data and the layers
 *   each slot     0 if it is free; else radius or mask : flags, the user data, layer_mask : layers,
 *                 the position, the position at the last step, and each point of the hitbox
 *   each pair     the higher slot : the lower
 *   each tile     the map's layers : the slot, row : column, and kind : value
 *   the checksum  all the words above, put through hash_mix() from 0; it is also the world's hash
 *
 * Version 2 adds the flags from SAVED_SCENERY on. A body with SAVED_PARTS has their number in place
 * of a radius, and in place of points, for each part: radius or mask : flags, layer_mask : layers,
 * and its points. One with SAVED_ROTATED has its hitbox as it was given, and then the angle at the
 * last step : the angle. The corners of a body's path come next, and before any parts. A world in
 * which no body has one of those flags, or a corner, is saved as version 1.
 *
 * A world has one snapshot, and restoring accepts no other encoding of it. */
#ifndef GRAZE_SRC_WORLD_SNAPSHOT_H
#define GRAZE_SRC_WORLD_SNAPSHOT_H

#include "world/parts.h"
#include "world/path.h"
#include "world/rotation.h"

#define SNAPSHOT_MAGIC UINT64_C(0x444c524f575a5247)

enum {
    SNAPSHOT_HEADER_WORDS = 6,
    SNAPSHOT_SLOT_WORDS = 4,
    SNAPSHOT_BODY_WORDS = 5, /* and its points */
    SNAPSHOT_PART_WORDS = 2, /* and its points */
    SNAPSHOT_TILE_WORDS = 3,
    SNAPSHOT_WORD = 8
};

/* The flags of a body. Among them are a byte for its hitbox's kind, one for its count, and four
 * bits for the number of its path's corners. */
enum {
    SAVED_ALIVE = 1 << 0,
    SAVED_FAST = 1 << 1,
    SAVED_SOLID = 1 << 2,
    SAVED_FLIP_X = 1 << 3,
    SAVED_FLIP_Y = 1 << 4,
    SAVED_SCENERY = 1 << 5,
    SAVED_DISABLED = 1 << 6,
    SAVED_PARTS = 1 << 7,
    SAVED_KIND_SHIFT = 8,
    SAVED_COUNT_SHIFT = 16,
    SAVED_ONE_WAY = 1 << 24,
    SAVED_ROTATED = 1 << 25,
    SAVED_CARRIED = 1 << 26,
    SAVED_SLID = 1 << 27,
    SAVED_CORNERS_SHIFT = 28
};

static inline uint32_t shape_flags(const grz_shape *shape) {
    return (shape->flip_x ? SAVED_FLIP_X : 0U) | (shape->flip_y ? SAVED_FLIP_Y : 0U) |
           (uint32_t)shape->kind << SAVED_KIND_SHIFT | (uint32_t)shape->count << SAVED_COUNT_SHIFT;
}

static inline uint32_t sliding_flags(const world_body *body) {
    return (body->one_way ? SAVED_ONE_WAY : 0U) | (body->rotated ? SAVED_ROTATED : 0U) |
           (body->carried ? SAVED_CARRIED : 0U) | (body->slid ? SAVED_SLID : 0U) |
           (uint32_t)body->corner_count << SAVED_CORNERS_SHIFT;
}

static inline uint32_t saved_flags(const world_body *body, const grz_shape *hitbox) {
    return SAVED_ALIVE | (body->fast ? SAVED_FAST : 0U) | (body->solid ? SAVED_SOLID : 0U) |
           (body->scenery ? SAVED_SCENERY : 0U) | (body->disabled ? SAVED_DISABLED : 0U) |
           (body->part_count > 0 ? SAVED_PARTS : shape_flags(hitbox)) | sliding_flags(body);
}

/* The first version that can hold a living body. */
static inline int32_t version_for(const world_body *body) {
    return body->scenery || body->disabled || body->part_count > 0 || sliding_flags(body) ? 2 : 1;
}

/* A hash of the map's layout and layers, but not of its cells; 0 if there is no map. */
uint64_t grzi_world_map_hash(const grz_world *world);

#endif

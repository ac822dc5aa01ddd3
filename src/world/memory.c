/* Making, growing and freeing a world. All its arrays share one block, so that growing is one
 * allocation, which either happens or changes nothing. */
#include "world/index.h"

enum { DEFAULT_BODY_CAPACITY = 256, DEFAULT_PAIRS_PER_BODY = 4, WORLD_ALIGNMENT = 64 };

typedef struct world_layout {
    uint8_t *start; /* NULL to measure alone */
    size_t bytes;
} world_layout;

static void *lay_array(world_layout *layout, size_t count, size_t size) {
    void *array = layout->start ? layout->start + layout->bytes : NULL;
    layout->bytes += (count * size + WORLD_ALIGNMENT - 1) / WORLD_ALIGNMENT * WORLD_ALIGNMENT;
    return array;
}

static touch_list lay_touches(world_layout *layout, size_t pairs) {
    touch_list list = {.pairs = lay_array(layout, pairs + END_KEYS, sizeof(pair_key))};
    list.tiles = lay_array(layout, pairs, sizeof(tile_pair));
    return list;
}

static slot_link *lay_links(world_layout *layout, size_t bodies) {
    slot_link *links = lay_array(layout, bodies + 1, sizeof(slot_link));
    return links ? links - NO_SLOT : NULL;
}

/* Points the arrays into `memory`, which may be NULL, and returns the bytes that they need. */
static NEVER_INLINE size_t lay_arrays(world_arrays *arrays, void *memory) {
    world_layout layout = {memory ? align_up(memory, WORLD_ALIGNMENT) : NULL, 0};
    const size_t bodies = (size_t)arrays->room.bodies;
    const size_t pairs = (size_t)arrays->room.pairs;
    arrays->bucket_bits = bit_length(bodies);

    arrays->bodies = lay_array(&layout, bodies, sizeof(world_body));
    arrays->hitboxes = lay_array(&layout, bodies, sizeof(grz_shape));
    arrays->parts = lay_array(&layout, (size_t)arrays->room.parts, sizeof(world_part));
    arrays->bounds = lay_array(&layout, bodies, sizeof(aabb));
    arrays->travels = lay_array(&layout, bodies, sizeof(vec));
    arrays->taken = lay_array(&layout, bitmap_words(arrays->room.bodies), sizeof(uint32_t));
    arrays->on_map = lay_array(&layout, bitmap_words(arrays->room.bodies), sizeof(uint32_t));
    arrays->awake = lay_array(&layout, bodies, sizeof(int32_t));
    arrays->buckets = lay_array(&layout, (size_t)1 << arrays->bucket_bits, sizeof(int32_t));
    arrays->bucket_links = lay_links(&layout, bodies);
    arrays->shelf_links = lay_links(&layout, bodies);

    arrays->records[LAST_STEP] = lay_array(&layout, bodies, sizeof(body_record));
    arrays->records[STEP_BEFORE] = lay_array(&layout, bodies, sizeof(body_record));
    arrays->touches[LAST_STEP] = lay_touches(&layout, pairs);
    arrays->touches[STEP_BEFORE] = lay_touches(&layout, pairs);
    arrays->pair_parts = lay_array(&layout, pairs, sizeof(part_pair));
    arrays->swept_events = lay_array(&layout, pairs, sizeof(swept_event));
    arrays->other_events = lay_array(&layout, 2 * pairs, sizeof(event_code));

    arrays->numbers = lay_array(&layout, NUMBERS_PER_BODY * bodies, sizeof(int32_t));
    arrays->grid = lay_array(&layout, bodies < MIN_GRID_BODIES ? 0 : GRZ_GRID_BYTES(bodies), 1);
    arrays->pairs = lay_array(&layout, pairs, sizeof(grz_pair));
    arrays->spare_keys = lay_array(&layout, pairs, sizeof(pair_key));
    arrays->cells = lay_array(&layout, pairs, sizeof(grz_cell));
    arrays->tiles = lay_array(&layout, pairs, sizeof(tile_touch));
    return layout.bytes + WORLD_ALIGNMENT;
}

static void start_arrays(world_arrays *arrays, void *memory) {
    lay_arrays(arrays, memory);
    fill_bytes(arrays->taken, 0, bitmap_words(arrays->room.bodies) * sizeof(uint32_t));
    fill_bytes(arrays->on_map, 0, bitmap_words(arrays->room.bodies) * sizeof(uint32_t));
    grzi_index_clear(arrays);
}

static const world_room most_room = {GRZ_MAX_BODIES, GRZ_MAX_PAIRS, GRZ_MAX_BODIES};

static bool room_holds(world_room room, world_room needed) {
    return needed.bodies <= room.bodies && needed.pairs <= room.pairs && needed.parts <= room.parts;
}

static NEVER_INLINE grz_status read_capacity(world_arrays *out, const grz_world_options *options) {
    const int32_t bodies = options && options->bodies ? options->bodies : DEFAULT_BODY_CAPACITY;
    const int32_t pairs = options ? options->pairs : 0;
    const int32_t parts = options ? options->parts : 0;
    if (bodies < 0 || pairs < 0 || parts < 0) {
        return GRZ_ERROR_NEGATIVE;
    }
    if (!room_holds(most_room, (world_room){bodies, pairs, parts})) {
        return GRZ_ERROR_OPTION;
    }
    *out = (world_arrays){.room = {bodies, pairs ? pairs : DEFAULT_PAIRS_PER_BODY * bodies, parts}};
    return GRZ_OK;
}

static world_block take_block(const grz_allocator *allocator, size_t bytes) {
    return (world_block){allocator->allocate ? allocator->allocate(allocator->user, bytes) : NULL,
                         bytes};
}

static void give_back_block(grz_allocator allocator, world_block block) {
    if (allocator.release && block.memory) {
        allocator.release(allocator.user, block.memory, block.bytes);
    }
}

void grzi_world_enlarge(grz_world *world, world_block *block, size_t bytes) {
    const world_block larger = take_block(&world->allocator, bytes);
    if (larger.memory) {
        give_back_block(world->allocator, *block);
        *block = larger;
    }
}

static const size_t world_own_bytes = sizeof(grz_world) + WORLD_ALIGNMENT;

static grz_world *start_world(void *own_memory, world_arrays arrays, void *array_memory,
                              const grz_world_options *options) {
    grz_world *world = align_up(own_memory, WORLD_ALIGNMENT);
    start_arrays(&arrays, array_memory);
    *world = (grz_world){.arrays = arrays, .omit_stay = options && options->omit_stay};
    return world;
}

grz_status grz_world_create(grz_world **out, const grz_world_options *options,
                            grz_allocator allocator) {
    world_arrays arrays;
    const grz_status status =
        out && allocator.allocate ? read_capacity(&arrays, options) : GRZ_ERROR_NULL;
    if (status != GRZ_OK) {
        return status;
    }
    const world_block own_block = take_block(&allocator, world_own_bytes);
    if (!own_block.memory) {
        return GRZ_ERROR_MEMORY;
    }
    const world_block array_block = take_block(&allocator, lay_arrays(&arrays, NULL));
    if (!array_block.memory) {
        give_back_block(allocator, own_block);
        return GRZ_ERROR_MEMORY;
    }
    grz_world *world = start_world(own_block.memory, arrays, array_block.memory, options);
    world->allocator = allocator;
    world->own_block = own_block;
    world->array_block = array_block;
    *out = world;
    return GRZ_OK;
}

size_t grz_world_bytes(const grz_world_options *options) {
    world_arrays arrays;
    if (read_capacity(&arrays, options) != GRZ_OK) {
        return 0;
    }
    return world_own_bytes + lay_arrays(&arrays, NULL) +
           mask_table_bytes(arrays.room.bodies + arrays.room.parts);
}

grz_status grz_world_create_in(grz_world **out, const grz_world_options *options, void *memory,
                               size_t bytes) {
    world_arrays arrays;
    const grz_status status = out && memory ? read_capacity(&arrays, options) : GRZ_ERROR_NULL;
    if (status != GRZ_OK) {
        return status;
    }
    if (bytes < grz_world_bytes(options)) {
        return GRZ_ERROR_MEMORY;
    }
    const size_t used = world_own_bytes + lay_arrays(&arrays, NULL);
    *out = start_world(memory, arrays, (uint8_t *)memory + world_own_bytes, options);
    (*out)->masks.block = (world_block){(uint8_t *)memory + used, bytes - used};
    return GRZ_OK;
}

void grz_world_destroy(grz_world *world) {
    if (world) {
        give_back_block(world->allocator, world->masks.block);
        give_back_block(world->allocator, world->array_block);
        give_back_block(world->allocator, world->own_block);
    }
}

static void carry_touches(touch_list *to, const touch_list *from) {
    to->pair_count = from->pair_count;
    to->tile_count = from->tile_count;
    copy_bytes(to->pairs, from->pairs, (size_t)from->pair_count * sizeof(pair_key));
    copy_bytes(to->tiles, from->tiles, (size_t)from->tile_count * sizeof(tile_pair));
}

static void carry_over(world_arrays *to, const grz_world *world) {
    const world_arrays *from = &world->arrays;
    const size_t slots = (size_t)world->slot_count;
    copy_bytes(to->bodies, from->bodies, slots * sizeof(world_body));
    copy_bytes(to->hitboxes, from->hitboxes, slots * sizeof(grz_shape));
    copy_bytes(to->parts, from->parts, (size_t)world->pool.ever_used * sizeof(world_part));
    copy_bytes(to->taken, from->taken, bitmap_words(world->slot_count) * sizeof(uint32_t));
    copy_bytes(to->on_map, from->on_map, bitmap_words(world->slot_count) * sizeof(uint32_t));
    copy_bytes(to->awake, from->awake, (size_t)world->awake_count * sizeof(int32_t));
    copy_bytes(to->shelf_links, from->shelf_links, slots * sizeof(slot_link));
    copy_bytes(to->bounds, from->bounds, slots * sizeof(aabb));
    copy_bytes(to->travels, from->travels, slots * sizeof(vec));
    copy_bytes(to->records[LAST_STEP], from->records[LAST_STEP], slots * sizeof(body_record));
    copy_bytes(to->records[STEP_BEFORE], from->records[STEP_BEFORE], slots * sizeof(body_record));
    carry_touches(&to->touches[LAST_STEP], &from->touches[LAST_STEP]);
    carry_touches(&to->touches[STEP_BEFORE], &from->touches[STEP_BEFORE]);
    copy_bytes(to->pair_parts, from->pair_parts,
               (size_t)from->touches[LAST_STEP].pair_count * sizeof(part_pair));
    copy_bytes(to->swept_events, from->swept_events,
               (size_t)world->swept_count * sizeof(swept_event));
    copy_bytes(to->other_events, from->other_events,
               (size_t)world->other_count * sizeof(event_code));
    for (int32_t slot = 0; slot < world->slot_count; slot++) {
        if (to->bodies[slot].group != EMPTY_GROUP) {
            link_slot(to->bucket_links, bucket_of_body(to, slot), slot);
        }
    }
}

/* Half as much again as is needed, so that a game soon stops allocating. */
static int32_t grown_capacity(int32_t capacity, int32_t needed, int32_t limit) {
    return needed <= capacity ? capacity : min32(needed + needed / 2, limit);
}

grz_status grzi_world_reserve(grz_world *world, world_room needed) {
    const world_room room = world->arrays.room;
    if (room_holds(room, needed)) {
        return GRZ_OK;
    }
    if (!room_holds(most_room, needed)) {
        return GRZ_ERROR_MEMORY;
    }
    world_arrays arrays = {.room = {grown_capacity(room.bodies, needed.bodies, most_room.bodies),
                                    grown_capacity(room.pairs, needed.pairs, most_room.pairs),
                                    grown_capacity(room.parts, needed.parts, most_room.parts)}};
    const world_block block = take_block(&world->allocator, lay_arrays(&arrays, NULL));
    if (!block.memory) {
        return GRZ_ERROR_MEMORY;
    }
    start_arrays(&arrays, block.memory);
    carry_over(&arrays, world);
    give_back_block(world->allocator, world->array_block);
    world->arrays = arrays;
    world->array_block = block;
    DEBUG_ONLY(grzi_world_validate(world));
    return GRZ_OK;
}

/* The list of masks that a snapshot names by their places.
 *
 * A hash table with linear probing finds a mask's place. The list is the game's, and may change or
 * be longer than a fixed block has room to hash, so what is not in the table is searched for. */
#include "world/state.h"

enum { NO_PLACE = -1, SHORT_MASK_LIST = 16, MOST_HASHED = 1 << 24 };

/* The entry that has a mask's place, or the empty one where that would go. */
static int32_t *mask_entry(const mask_list *list, const grz_mask *mask) {
    const uint32_t hash = (uint32_t)hash_mix(0, (uintptr_t)mask);
    uint32_t at = (uint32_t)((uint64_t)hash * list->table_size >> 32);
    while (list->table[at] != NO_PLACE && list->masks[list->table[at]] != mask) {
        at = at + 1 < list->table_size ? at + 1 : 0;
    }
    return &list->table[at];
}

static void hash_masks(mask_list *list, int32_t count) {
    list->table = align_up(list->block.memory, sizeof(int32_t));
    list->table_size = TABLE_ENTRIES_PER_MASK * (uint32_t)count;
    fill_bytes(list->table, 0xff, list->table_size * sizeof(int32_t));
    for (int32_t place = 0; place < count; place++) {
        int32_t *entry = mask_entry(list, list->masks[place]);
        *entry = *entry == NO_PLACE ? place : *entry;
    }
}

grz_status grz_world_set_masks(grz_world *world, const grz_mask *const *masks, int32_t count) {
    const grz_status status = world ? check_buffer((const void *)masks, count) : GRZ_ERROR_NULL;
    if (status != GRZ_OK) {
        return status;
    }
    mask_list *list = &world->masks;
    *list = (mask_list){.masks = masks, .count = count, .block = list->block};
    int32_t hashed = min32(count, MOST_HASHED);
    if (hashed > SHORT_MASK_LIST && list->block.bytes < mask_table_bytes(hashed)) {
        grzi_world_enlarge(world, &list->block, mask_table_bytes(hashed + hashed / 2));
    }
    while (hashed > SHORT_MASK_LIST && list->block.bytes < mask_table_bytes(hashed)) {
        hashed -= hashed / 8;
    }
    if (hashed > SHORT_MASK_LIST) {
        hash_masks(list, hashed);
    }
    return GRZ_OK;
}

int32_t grzi_world_mask_place(const grz_world *world, const grz_mask *mask) {
    const mask_list *list = &world->masks;
    int32_t place = list->table ? *mask_entry(list, mask) : NO_PLACE;
    for (int32_t i = 0; place == NO_PLACE && i < list->count; i++) {
        place = list->masks[i] == mask ? i : NO_PLACE;
    }
    return place;
}

#include "common/hash_table.h"

/* The slot that holds a key, or else the free one where it would go. */
static hash_slot *slot_for(const hash_table *t, uint64_t key) {
    for (uint64_t i = hash_mix(hash_mix(0, key), 0);; i++) {
        hash_slot *const slot = &t->slots[i & (t->capacity - 1)];
        if (slot->value == 0 || slot->key == key) {
            return slot;
        }
    }
}

uint32_t grzi_hash_get(const hash_table *t, uint64_t key) {
    return t->slots ? slot_for(t, key)->value : 0;
}

void grzi_hash_put(import_context *ctx, hash_table *t, uint64_t key, uint32_t value) {
    if (t->count >= t->capacity / 2) {
        const hash_table old = *t;
        t->capacity = old.capacity ? old.capacity * 2 : 16;
        t->slots = grzi_allocate(ctx, SCRATCH, t->capacity, sizeof *t->slots);
        for (uint32_t i = 0; i < old.capacity; i++) {
            if (old.slots[i].value != 0) {
                *slot_for(t, old.slots[i].key) = old.slots[i];
            }
        }
        grzi_release(ctx, old.slots);
    }
    *slot_for(t, key) = (hash_slot){key, value};
    t->count++;
}

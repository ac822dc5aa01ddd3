#include "common/table.h"

static table_slot *slot_for(const table *t, uint64_t key) {
    for (uint64_t i = stir(stir(0, key), 0);; i++) {
        table_slot *const slot = &t->slots[i & (t->capacity - 1)];
        if (slot->value == 0 || slot->key == key) {
            return slot;
        }
    }
}

uint32_t grzi_look_up(const table *t, uint64_t key) {
    return t->slots ? slot_for(t, key)->value : 0;
}

void grzi_enter(job *j, table *t, uint64_t key, uint32_t value) {
    if (t->count >= t->capacity / 2) {
        const table old = *t;
        t->capacity = old.capacity ? old.capacity * 2 : 16;
        t->slots = grzi_allocate(j, SCRATCH, t->capacity, sizeof *t->slots);
        for (uint32_t i = 0; i < old.capacity; i++) {
            if (old.slots[i].value != 0) {
                *slot_for(t, old.slots[i].key) = old.slots[i];
            }
        }
        grzi_release(j, old.slots);
    }
    *slot_for(t, key) = (table_slot){key, value};
    t->count++;
}

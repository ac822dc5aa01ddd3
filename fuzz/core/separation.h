/* grz_separate, which has no single call to compare with. It may change only the items that another
 * pushes, must count them, and must leave them within the limits. */
#ifndef GRAZE_FUZZ_CORE_SEPARATION_H
#define GRAZE_FUZZ_CORE_SEPARATION_H

#include "crowd.h"

static bool is_pushed(const crowd *c, int32_t i, uint32_t layers) {
    bool pushed = false;
    for (int32_t k = 0; k < c->batch.count && !pushed; k++) {
        pushed = k != i && grz_overlap(item_on(c, i, layers), item_on(c, k, layers));
    }
    return pushed;
}

/* The bits of the two values that separation may write, so that a NaN equals itself. */
typedef struct written {
    uint64_t x, y;
} written;

static written written_of(const crowd *c, int32_t i, bool as_moves) {
    const double values[] = {value_of(c, as_moves ? MOVE_X : X, i),
                             value_of(c, as_moves ? MOVE_Y : Y, i)};
    written bits;
    memcpy(&bits, values, sizeof bits);
    return bits;
}

static void check_separation(void) {
    static crowd c;
    if (!take_crowd_of(&c, one_in(2) ? GRZ_BOXES : GRZ_CIRCLES, false)) {
        return;
    }
    const int32_t count = c.batch.count;
    bool immovable[MAX_ITEMS] = {false};
    grz_separate_options options = {.layers = take_query().layers};
    options.as_moves = one_in(2);
    options.softness = one_in(2) ? take_byte() / 255.0 : 0;
    options.weight = one_in(2) ? c.columns[WEIGHT] : options.weight;
    options.immovable = one_in(2) ? GRZ_ARRAY(immovable) : options.immovable;
    written before[MAX_ITEMS];
    for (int32_t i = 0; i < count; i++) {
        immovable[i] = options.immovable.first && one_in(4);
        before[i] = written_of(&c, i, options.as_moves);
    }
    void *memory = malloc(GRZ_SEPARATE_BYTES(count));
    const int32_t total = grz_separate(&c.batch, &options, memory, GRZ_SEPARATE_BYTES(count));
    free(memory);

    int32_t changed = 0;
    for (int32_t i = 0; i < count; i++) {
        const written after = written_of(&c, i, options.as_moves);
        if (after.x != before[i].x || after.y != before[i].y) {
            grz_shape item;
            grz_vec by;
            EXPECT(!immovable[i] && is_pushed(&c, i, options.layers));
            EXPECT(options.as_moves ? move_of(&by, &c, i)
                                    : grz_batch_item(&item, &c.batch, i) == GRZ_OK);
            changed++;
        }
    }
    EXPECT(changed == (total > 0 ? total : 0));
}

#endif

/* A radix sort of a step's pairs, least significant digit first: by `b`, and then by `a`.
 *
 * A digit has about as many values as there are pairs. A whole slot is then one digit in a crowd,
 * and a few pairs cost little however many slots there are. */
#include "world/state.h"

enum { MIN_DIGIT_BITS = 4 };

/* One stable counting sort, by the digit of `a` or of `b` that is `bits` wide at `shift`. */
ALWAYS_INLINE void sort_by_digit(const grz_pair *from, grz_pair *to, int32_t count, int32_t *starts,
                                 bool by_a, int32_t shift, int32_t bits) {
    const int32_t mask = (1 << bits) - 1;
    fill_bytes(starts, 0, sizeof *starts << bits);
    for (int32_t i = 0; i < count; i++) {
        starts[(by_a ? from[i].a : from[i].b) >> shift & mask]++;
    }
    for (int32_t digit = 0, sum = 0; digit <= mask; digit++) {
        const int32_t size = starts[digit];
        starts[digit] = sum;
        sum += size;
    }
    for (int32_t i = 0; i < count; i++) {
        const grz_pair pair = from[i];
        to[starts[(by_a ? pair.a : pair.b) >> shift & mask]++] = pair;
    }
}

void grzi_world_sort_pairs(grz_world *world, int32_t count) {
    world_arrays *arrays = &world->arrays;
    grz_pair *const sides[2] = {arrays->pairs, arrays->spare_pairs};
    const int32_t slot_bits = bit_length((uint64_t)max32(world->slot_count - 1, 1));
    const int32_t most_bits = max32(bit_length((uint64_t)count) + 1, MIN_DIGIT_BITS);
    const int32_t digits = count > 1 ? (slot_bits + most_bits - 1) / most_bits : 0;
    for (int32_t pass = 0; pass < 2 * digits; pass++) {
        const int32_t bits = (slot_bits + digits - 1) / digits;
        const int32_t shift = pass % digits * bits;
        if (pass < digits) {
            sort_by_digit(sides[pass & 1], sides[~pass & 1], count, arrays->numbers, false, shift,
                          bits);
        } else {
            sort_by_digit(sides[pass & 1], sides[~pass & 1], count, arrays->numbers, true, shift,
                          bits);
        }
    }
    pair_key *keys = arrays->touches[LAST_STEP].pairs;
    for (int32_t i = 0; i < count; i++) {
        keys[i] = pair_key_of(sides[0][i]);
    }
    arrays->touches[LAST_STEP].pair_count = count;
}

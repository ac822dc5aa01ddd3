/* A radix sort of a step's pairs, least significant digit first: by `b`, and then by `a`.
 *
 * A digit has about as many values as there are pairs. A whole slot is then one digit in a crowd,
 * and a few pairs cost little however many slots there are. */
#include "world/state.h"

enum { MIN_DIGIT_BITS = 4 };

typedef struct slot_digit {
    int32_t shift, mask;
    int32_t *a_places, *b_places; /* where the next pair goes, for each value of the digit */
} slot_digit;

static int32_t digit_of(slot_digit digit, int32_t slot) {
    return slot >> digit.shift & digit.mask;
}

ALWAYS_INLINE void count_digit(slot_digit digit, int32_t values, const grz_pair *pairs,
                               int32_t count) {
    fill_bytes(digit.a_places, 0, (size_t)values * sizeof(int32_t));
    fill_bytes(digit.b_places, 0, (size_t)values * sizeof(int32_t));
    for (int32_t i = 0; i < count; i++) {
        const grz_pair pair = pairs[i];
        digit.a_places[digit_of(digit, pair.a)]++;
        digit.b_places[digit_of(digit, pair.b)]++;
    }
    for (int32_t value = 0, a_sum = 0, b_sum = 0; value < values; value++) {
        const grz_pair counts = {digit.a_places[value], digit.b_places[value]};
        digit.a_places[value] = a_sum;
        digit.b_places[value] = b_sum;
        a_sum += counts.a;
        b_sum += counts.b;
    }
}

/* A slot has `digits` digits of `bits` each, with this many values. */
ALWAYS_INLINE void radix_sort_pairs(const world_arrays *arrays, int32_t count, int32_t digits,
                                    int32_t bits, int32_t values) {
    grz_pair *const sides[2] = {arrays->pairs, arrays->spare_pairs};
    slot_digit digit[(SLOT_BITS + MIN_DIGIT_BITS - 1) / MIN_DIGIT_BITS];
    for (int32_t d = 0; d < digits; d++) {
        int32_t *places = arrays->numbers + 2 * (size_t)d * (size_t)values;
        digit[d] = (slot_digit){d * bits, digits > 1 ? values - 1 : -1, places, places + values};
        count_digit(digit[d], values, sides[0], count);
    }
    for (int32_t pass = 0; pass < 2 * digits - 1; pass++) {
        const bool by_a = pass >= digits;
        const slot_digit by = digit[by_a ? pass - digits : pass];
        int32_t *places = by_a ? by.a_places : by.b_places;
        for (int32_t i = 0; i < count; i++) {
            const grz_pair pair = sides[pass % 2][i];
            sides[1 - pass % 2][places[digit_of(by, by_a ? pair.a : pair.b)]++] = pair;
        }
    }
    const slot_digit last = digit[digits - 1];
    pair_key *keys = arrays->touches[LAST_STEP].pairs;
    for (int32_t i = 0; i < count; i++) {
        const grz_pair pair = sides[1][i];
        keys[last.a_places[digit_of(last, pair.a)]++] = pair_key_of(pair);
    }
}

void grzi_world_sort_pairs(grz_world *world, int32_t count) {
    const int32_t slot_bits = bit_length((uint64_t)max32(world->slot_count - 1, 1));
    const int32_t most_bits = max32(bit_length((uint64_t)count) + 1, MIN_DIGIT_BITS);
    const int32_t digits = (slot_bits + most_bits - 1) / most_bits;
    const int32_t bits = (slot_bits + digits - 1) / digits;
    world->arrays.touches[LAST_STEP].pair_count = count;
    if (digits > 1) {
        radix_sort_pairs(&world->arrays, count, digits, bits, 1 << bits);
    } else {
        radix_sort_pairs(&world->arrays, count, 1, bits, world->slot_count);
    }
}

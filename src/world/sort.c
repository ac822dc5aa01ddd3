/* Sorting a step's pairs, by `a` and then by `b`.
 *
 * Mostly a body is in few pairs. A bucket sort by `a` then leaves little for an insertion sort to
 * do. Otherwise it is a radix sort, least significant digit first. In both, there are about as many
 * buckets as pairs, so a few pairs cost little however many slots there are. */
#include "world/state.h"

enum { MIN_DIGIT_BITS = 4 };

/* The radix sort costs as much as to insert each key this far back, and this many steps more. */
enum { STEPS_PER_KEY = 2, SPARE_STEPS = 256 };

/* Turns the size of each bucket into the place where it starts. */
static void sum_bucket_sizes(int32_t *buckets, int32_t count) {
    int32_t sum = 0;
    for (int32_t *bucket = buckets; bucket < buckets + count; bucket++) {
        const int32_t size = *bucket;
        *bucket = sum;
        sum += size;
    }
}

static pair_key lower_key(pair_key a, pair_key b) {
    return a < b ? a : b;
}

static pair_key higher_key(pair_key a, pair_key b) {
    return a < b ? b : a;
}

/* The two highest keys so far are held back, so that a short move takes no branch. */
static void insertion_sort_keys(pair_key *keys, int32_t count) {
    pair_key highest = higher_key(keys[0], keys[1]);
    pair_key second = lower_key(keys[0], keys[1]);
    pair_key *const end = keys + count - 2;
    for (pair_key *next = keys; next < end; next++) {
        const pair_key lower = lower_key(next[2], highest);
        const pair_key key = lower_key(lower, second);
        highest = higher_key(next[2], highest);
        second = higher_key(lower, second);
        pair_key *place = next;
        for (; UNLIKELY(place > keys && place[-1] > key); place--) {
            *place = place[-1];
        }
        *place = key;
    }
    end[0] = second;
    end[1] = highest;
}

/* A pair's bucket is its `a`, less `shift` low bits. Returns false if they are too full. */
static bool bucket_sort_pairs(const grz_world *world, int32_t count, int32_t shift) {
    const int32_t bucket_count = ((world->slot_count - 1) >> shift) + 1;
    const grz_pair *pairs = world->arrays.pairs;
    pair_key *keys = world->arrays.touches[LAST_STEP].pairs;
    int32_t *buckets = world->arrays.numbers;
    int32_t *ranks = buckets + bucket_count;
    int64_t most_steps = 0;
    fill_bytes(buckets, 0, (size_t)bucket_count * sizeof *buckets);
    for (int32_t i = 0; i < count; i++) {
        ranks[i] = buckets[pairs[i].a >> shift]++;
        most_steps += ranks[i];
    }
    if (most_steps > STEPS_PER_KEY * count + SPARE_STEPS) {
        return false;
    }
    sum_bucket_sizes(buckets, bucket_count);
    for (int32_t i = 0; i < count; i++) {
        keys[buckets[pairs[i].a >> shift] + ranks[i]] = pair_key_of(pairs[i]);
    }
    if (most_steps > 0) {
        insertion_sort_keys(keys, count);
    }
    return true;
}

/* A stable counting sort, by the digit of `bits` bits that is `shift` up from a key's lowest. */
static void sort_by_digit(pair_key *to, const pair_key *from, int32_t count, int32_t *buckets,
                          int32_t shift, int32_t bits) {
    const pair_key mask = ((pair_key)1 << bits) - 1;
    fill_bytes(buckets, 0, sizeof *buckets << bits);
    for (int32_t i = 0; i < count; i++) {
        buckets[from[i] >> shift & mask]++;
    }
    sum_bucket_sizes(buckets, 1 << bits);
    for (int32_t i = 0; i < count; i++) {
        to[buckets[from[i] >> shift & mask]++] = from[i];
    }
}

/* A slot has `digits` digits of `bits` each. The passes are even in number, so the keys end in the
 * array where they began. */
static void radix_sort_pairs(const world_arrays *arrays, int32_t count, int32_t digits,
                             int32_t bits) {
    pair_key *const sides[2] = {arrays->touches[LAST_STEP].pairs, arrays->spare_keys};
    for (int32_t i = 0; i < count; i++) {
        sides[0][i] = pair_key_of(arrays->pairs[i]);
    }
    for (int32_t pass = 0; pass < 2 * digits; pass++) {
        const int32_t shift = (pass < digits ? KEY_SLOT_SHIFT : 32) + pass % digits * bits;
        sort_by_digit(sides[1 - pass % 2], sides[pass % 2], count, arrays->numbers, shift, bits);
    }
}

void grzi_world_sort_pairs(grz_world *world, int32_t count) {
    world->arrays.touches[LAST_STEP].pair_count = count;
    if (count == 0) {
        return;
    }
    const int32_t slot_bits = max32(bit_length((uint64_t)world->slot_count - 1), 1);
    const int32_t most_bits = max32(bit_length((uint64_t)count) + 1, MIN_DIGIT_BITS);
    const bool ranks_fit = count <= (NUMBERS_PER_BODY - 1) * world->slot_count;
    if (!ranks_fit || !bucket_sort_pairs(world, count, max32(slot_bits - most_bits, 0))) {
        const int32_t digits = (slot_bits + most_bits - 1) / most_bits;
        radix_sort_pairs(&world->arrays, count, digits, (slot_bits + digits - 1) / digits);
    }
}

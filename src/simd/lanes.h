/* The operations of simd.h that move values between lanes, for a baseline that has no instructions
 * for them. They go through memory, and suit any number of lanes. */
#ifndef GRAZE_SRC_SIMD_LANES_H
#define GRAZE_SRC_SIMD_LANES_H

ALWAYS_INLINE int32_t BASELINE(count_lanes)(uint32_t bits) {
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    return BASELINE(lanes) == 1   ? (int32_t)bits
           : BASELINE(lanes) == 4 ? counts[bits]
                                  : count_bits(bits);
}

/* For each value of four bits, the places of those that are set. */
#define FOUR_LANE_LISTS(list)                                                                      \
    list(0, 0, 0, 0), list(0, 0, 0, 0), list(1, 0, 0, 0), list(0, 1, 0, 0), list(2, 0, 0, 0),      \
        list(0, 2, 0, 0), list(1, 2, 0, 0), list(0, 1, 2, 0), list(3, 0, 0, 0), list(0, 3, 0, 0),  \
        list(1, 3, 0, 0), list(0, 1, 3, 0), list(2, 3, 0, 0), list(0, 2, 3, 0), list(1, 2, 3, 0),  \
        list(0, 1, 2, 3)

#define PLACE_LIST(a, b, c, d)                                                                     \
    { a, b, c, d }
#define LANE_BYTES(lane) (0x03020100 + 0x04040404 * (lane))
#define BYTE_LIST(a, b, c, d)                                                                      \
    { LANE_BYTES(a), LANE_BYTES(b), LANE_BYTES(c), LANE_BYTES(d) }

ALWAYS_INLINE void BASELINE(store_kept)(int32_t *to, BASELINE(vint) a, uint32_t bits) {
#if defined(HAVE_NEON) || defined(HAVE_WASM_SIMD)
    /* These two, which are little-endian, can shuffle bytes by a table. */
    static const int32_t lists[16][4] = {FOUR_LANE_LISTS(BYTE_LIST)};
    BASELINE(store)(to, BASELINE(shuffle_bytes)(a, BASELINE(load)(lists[bits])));
#else
    static const uint8_t lists[16][4] = {FOUR_LANE_LISTS(PLACE_LIST)};
    int32_t values[BASELINE(lanes)];
    BASELINE(store)(values, a);
    for (int32_t i = 0, kept = 0; i < BASELINE(lanes); i++) {
        if (BASELINE(lanes) == 4) {
            to[i] = values[lists[bits][i]];
        } else {
            to[kept] = values[i];
            kept += (int32_t)(bits >> i & 1);
        }
    }
#endif
}

typedef struct_fields BASELINE(vstructs);

ALWAYS_INLINE struct_fields BASELINE(plan_structs)(struct_fields fields) {
    return fields;
}

ALWAYS_INLINE void BASELINE(load_structs)(const struct_fields *fields, size_t index,
                                          BASELINE(vint) out[3]) {
    const size_t stride = fields->stride;
    BASELINE(load_pairs)(fields->pair + index * stride, stride, &out[0], &out[1]);
    out[2] = fields->third ? BASELINE(load_spaced)(fields->third + index * stride, stride) : out[0];
}

ALWAYS_INLINE BASELINE(vint)
    BASELINE(gather_spaced)(const uint8_t *from, size_t stride, const int32_t *indices) {
    int32_t values[BASELINE(lanes)];
    for (int32_t i = 0; i < BASELINE(lanes); i++) {
        values[i] = load_int32(from + (size_t)indices[i] * stride);
    }
    return BASELINE(load)(values);
}

ALWAYS_INLINE void BASELINE(gather_fours)(BASELINE(vint) out[4], const four_ints *table,
                                          const int32_t *indices) {
    for (int32_t field = 0; field < 4; field++) {
        int32_t values[BASELINE(lanes)];
        for (int32_t i = 0; i < BASELINE(lanes); i++) {
            values[i] = table[(uint16_t)indices[i]].values[field];
        }
        out[field] = BASELINE(load)(values);
    }
}

ALWAYS_INLINE BASELINE(vint)
    BASELINE(pick)(BASELINE(vint) low, BASELINE(vint) high, BASELINE(vint) indices) {
    int32_t both[2 * BASELINE(lanes)];
    BASELINE(store)(both, low);
    BASELINE(store)(both + BASELINE(lanes), high);
    int32_t places[BASELINE(lanes)];
    BASELINE(store)(places, BASELINE(and)(indices, BASELINE(splat)(2 * BASELINE(lanes) - 1)));
    return BASELINE(gather_spaced)((const uint8_t *)both, sizeof *both, places);
}

ALWAYS_INLINE int32_t BASELINE(greatest)(BASELINE(vint) a) {
    int32_t values[BASELINE(lanes)];
    BASELINE(store)(values, a);
    for (int32_t i = 1; i < BASELINE(lanes); i++) {
        values[0] = values[i] > values[0] ? values[i] : values[0];
    }
    return values[0];
}

ALWAYS_INLINE int32_t BASELINE(sum)(BASELINE(vint) a) {
    int32_t values[BASELINE(lanes)];
    BASELINE(store)(values, a);
    for (int32_t i = 1; i < BASELINE(lanes); i++) {
        values[0] += values[i];
    }
    return values[0];
}

#endif

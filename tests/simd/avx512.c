/* Each operation of AVX-512 against the same in plain C, whether or not a kernel uses it. */
#include "support/testing.h"

#include <stdio.h>

#include "simd/simd.h"

enum { SKIPPED = 77 };

#ifdef HAVE_AVX512

#include "sixteen_lanes.h"

static rng r = {1};

/* Of every magnitude, and often equal to another. */
static custom_vint any_lanes(void) {
    custom_vint out;
    for (int32_t i = 0; i < custom_lanes; i++) {
        out.lane[i] = (int32_t)random_bits(&r) >> random_int(&r, 0, 31);
    }
    return out;
}

#define assert_lanes(wide, expected)                                                               \
    do {                                                                                           \
        int32_t lanes[custom_lanes];                                                               \
        avx512_store(lanes, wide);                                                                 \
        const custom_vint plain = (expected);                                                      \
        assert_memory_equal(lanes, plain.lane, sizeof lanes);                                      \
    } while (0)

/* These read the variables a, b and by. */
#define WIDE(value) avx512_load((value).lane)
#define CHECK_UNARY(name) assert_lanes(avx512_##name(WIDE(a)), custom_##name(a))
#define CHECK_BINARY(name) assert_lanes(avx512_##name(WIDE(a), WIDE(b)), custom_##name(a, b))
#define CHECK_SHIFT(name) assert_lanes(avx512_##name(WIDE(a), by), custom_##name(a, by))

AVX512_TARGET TEST(arithmetic_is_that_of_plain_c) {
    assert_lanes(avx512_ramp(), custom_ramp());
    for (int32_t round = 0; round < 2000; round++) {
        custom_vint a = any_lanes();
        const custom_vint b = any_lanes();
        const int32_t by = round % 32;
        CHECK_UNARY(abs);
        CHECK_UNARY(reverse);
        CHECK_BINARY(add);
        CHECK_BINARY(sub);
        CHECK_BINARY(mul);
        CHECK_BINARY(min);
        CHECK_BINARY(max);
        CHECK_BINARY(and);
        CHECK_BINARY(or);
        CHECK_BINARY(xor);
        CHECK_BINARY(and_not);
        CHECK_BINARY(greater);
        CHECK_BINARY(equal);
        CHECK_BINARY(length_squared);
        CHECK_SHIFT(shift_left);
        CHECK_SHIFT(shift_right);
        CHECK_SHIFT(shift_right_unsigned);
        assert_lanes(avx512_shift_pair(WIDE(a), WIDE(b), by), custom_shift_pair(a, b, by));
        const custom_vint mask = custom_shift_right(any_lanes(), 31);
        assert_lanes(avx512_select(WIDE(mask), WIDE(a), WIDE(b)), custom_select(mask, a, b));

        a = custom_and(a, custom_splat(INT16_MAX));
        CHECK_UNARY(square);
        a = custom_float_mul(custom_float_from_int(b), custom_splat(float_bits(0.25F)));
        CHECK_UNARY(round_float);

        double quarters[2 * custom_lanes];
        for (int32_t i = 0; i < 2 * custom_lanes; i++) {
            const int32_t whole = b.lane[i / 2];
            quarters[i] = whole / 4.0;
        }
        const uint8_t *bytes = (const uint8_t *)quarters;
        const size_t stride = sizeof(double) << round % 2;
        assert_lanes(avx512_double_round(avx512_double_load_spaced(bytes, stride)),
                     custom_double_round(custom_double_load_spaced(bytes, stride)));
    }
}

AVX512_TARGET TEST(lanes_are_totalled_and_kept) {
    for (int32_t round = 0; round < 2000; round++) {
        const custom_vint a = custom_shift_right(any_lanes(), 4);
        const uint32_t bits = custom_signs(any_lanes());
        int32_t kept[custom_lanes];
        avx512_store_kept(kept, WIDE(a), bits);
        int32_t count = 0;
        int32_t sum = 0;
        int32_t greatest = INT32_MIN;
        for (int32_t i = 0; i < custom_lanes; i++) {
            if (bits >> i & 1) {
                assert_int_equal(kept[count++], a.lane[i]);
            }
            sum += a.lane[i];
            greatest = max32(greatest, a.lane[i]);
        }
        assert_int_equal(avx512_count_lanes(bits), count);
        assert_int_equal(avx512_sum(WIDE(a)), sum);
        assert_int_equal(avx512_greatest(WIDE(a)), greatest);
        assert_int_equal(avx512_signs(WIDE(a)), custom_signs(a));
        int32_t pairs[2][2 * custom_lanes];
        avx512_store_pairs(pairs[0], WIDE(a), avx512_ramp());
        custom_store_pairs(pairs[1], a, custom_ramp());
        assert_memory_equal(pairs[0], pairs[1], sizeof pairs[0]);
        const custom_vint one_lane = custom_equal(custom_ramp(), custom_splat(round % 17));
        assert_int_equal(avx512_any(WIDE(one_lane)), round % 17 < 16);
    }
}

/* Each value of the table is its own place. */
AVX512_TARGET TEST(values_are_fetched_from_their_places) {
    enum { ROWS = 256 };
    static four_ints table[ROWS];
    for (int32_t i = 0; i < 4 * ROWS; i++) {
        table[i / 4].values[i % 4] = i;
    }
    const uint8_t *bytes = (const uint8_t *)table;
    const custom_vint rows = custom_and(any_lanes(), custom_splat(ROWS - 1));
    __m512i fields[4];
    avx512_gather_fours(fields, table, rows.lane);
    for (int32_t i = 0; i < 4; i++) {
        assert_lanes(fields[i], custom_add(custom_shift_left(rows, 2), custom_splat(i)));
    }
    assert_lanes(avx512_gather_spaced(bytes, 12, rows.lane), custom_mul(rows, custom_splat(3)));
    assert_lanes(avx512_gather_spaced(bytes, 4, rows.lane), rows);
    assert_lanes(avx512_pick(avx512_load(bytes), avx512_load(bytes + 64), WIDE(rows)),
                 custom_and(rows, custom_splat(2 * custom_lanes - 1)));

    for (size_t stride = 8; stride <= 100; stride += 4) {
        const uint8_t *pair = bytes + 128;
        avx512_load_pairs(pair, stride, &fields[0], &fields[1]);
        assert_lanes(fields[0], custom_load_spaced(pair, stride));
        assert_lanes(fields[1], custom_load_spaced(pair + 4, stride));
        for (const uint8_t *third = bytes; third < bytes + 256; third++) {
            const avx512_vstructs plan = avx512_plan_structs((struct_fields){pair, third, stride});
            avx512_load_structs(&plan, 3, fields);
            assert_lanes(fields[0], custom_load_spaced(pair + 3 * stride, stride));
            assert_lanes(fields[1], custom_load_spaced(pair + 3 * stride + 4, stride));
            assert_lanes(fields[2], custom_load_spaced(third + 3 * stride, stride));
        }
    }
}

#endif

int main(void) {
#ifdef HAVE_AVX512
    if (cpu_has_avx512()) {
        const struct CMUnitTest tests[] = {
            cmocka_unit_test(arithmetic_is_that_of_plain_c),
            cmocka_unit_test(lanes_are_totalled_and_kept),
            cmocka_unit_test(values_are_fetched_from_their_places),
        };
        return cmocka_run_group_tests(tests, NULL, NULL);
    }
#endif
    puts("Skipped: this CPU or this compiler has no AVX-512, so that kernel is not tested.");
    return SKIPPED;
}

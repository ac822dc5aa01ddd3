#include "support/testing.h"

#include <fenv.h>
#include <math.h>
#include <string.h>

static const double radians_per_degree = 3.14159265358979323846 / 180;

TEST(lengths_round_to_the_nearest_unit_and_ties_to_even) {
    assert_int_equal(grz_to_fixed(0.5 / 256), 0);
    assert_int_equal(grz_to_fixed(1.5 / 256), 2);
    assert_int_equal(grz_to_fixed(2.5 / 256), 2);
    assert_int_equal(grz_to_fixed(-1.5 / 256), -2);
    assert_int_equal(grz_to_fixed(nextafter(0.5 / 256, 1)), 1);
    assert_int_equal(grz_to_fixed(1e-310), 0);
    assert_exactly(grz_to_pixels(grz_to_fixed(999992.00390625)), 999992.00390625);
    rng r = {1};
    for (int32_t i = 0; i < 200000; i++) {
        const double value = random_int(&r, -(1 << 30), 1 << 30);
        const double pixels = ldexp(value, -random_int(&r, 9, 44));
        assert_int_equal(grz_to_fixed(pixels), lrint(pixels * 256));
    }
}

TEST(the_rounding_mode_changes_nothing) {
    fesetround(FE_UPWARD);
    const grz_fixed rounded = grz_to_fixed(1.001);
    fesetround(FE_TONEAREST);
    assert_int_equal(rounded, 256);
}

TEST(what_does_not_fit_is_marked) {
    assert_int_equal(grz_to_fixed(NAN), INT32_MIN);
    assert_int_equal(grz_to_fixed(INFINITY), INT32_MIN);
    assert_int_equal(grz_to_fixed(-1e300), INT32_MIN);
    assert_int_equal(grz_to_fixed(4194304), INT32_MIN);
    assert_int_equal(grz_to_fixed(4194303), 4194303 * 256);
}

TEST(each_status_has_a_message_of_its_own) {
    for (int32_t status = GRZ_OK; status >= GRZ_ERROR_NAME; status--) {
        for (int32_t other = GRZ_OK; other > status; other--) {
            assert_string_not_equal(grz_message(status), grz_message(other));
        }
    }
    assert_string_equal(grz_message(7), grz_message(GRZ_OK));
    assert_non_null(strstr(grz_message(INT32_MIN), "not know"));
    assert_string_equal(grz_version(), GRZ_VERSION);
    assert_non_null(strstr("avx512 avx2 sse2 neon wasm portable", grz_kernel()));
}

TEST(directions_follow_sine_and_cosine_and_give_their_angle_back) {
    for (int32_t step = 0; step < 65536; step++) {
        const double degrees = step * 360.0 / 65536;
        const grz_vec direction = grz_direction(degrees - 720);
        assert_near(direction.x, cos(degrees * radians_per_degree), 4e-9);
        assert_near(direction.y, sin(degrees * radians_per_degree), 4e-9);
        assert_exactly(grz_angle(direction.x, direction.y), degrees);
    }
    assert_exactly(grz_direction(90).x, 0);
    assert_exactly(grz_direction(-90).y, -1);
    assert_exactly(grz_angle(-1000000, 1000000), 135);
}

TEST(the_length_of_a_direction_does_not_change_its_angle) {
    for (int32_t power = -900; power <= 1000; power += power >= -40 && power < 40 ? 1 : 20) {
        const double length = ldexp(1, power);
        for (int32_t step = 0; step < 65536; step += 4099) {
            const double degrees = step * 360.0 / 65536;
            const grz_vec direction = grz_direction(degrees);
            assert_exactly(grz_angle(direction.x * length, direction.y * length), degrees);
        }
    }
    assert_exactly(grz_angle(1e7, 2e7), grz_angle(1, 2));
    assert_exactly(grz_angle(1e300, -INFINITY), 270);
}

TEST(bad_angles_give_zero) {
    assert_exactly(grz_direction(NAN).x, 0);
    assert_exactly(grz_direction(1e30).x, 0);
    assert_exactly(grz_angle(0, 0), 0);
    assert_exactly(grz_angle(NAN, 1), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lengths_round_to_the_nearest_unit_and_ties_to_even),
        cmocka_unit_test(the_rounding_mode_changes_nothing),
        cmocka_unit_test(what_does_not_fit_is_marked),
        cmocka_unit_test(each_status_has_a_message_of_its_own),
        cmocka_unit_test(directions_follow_sine_and_cosine_and_give_their_angle_back),
        cmocka_unit_test(the_length_of_a_direction_does_not_change_its_angle),
        cmocka_unit_test(bad_angles_give_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

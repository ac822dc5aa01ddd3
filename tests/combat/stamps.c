/* A mask as the brush, and the bounds of the solid pixels. */
#include "figure.h"

enum { WIDTH = 100, HEIGHT = 12 };

static void paint_by_hand(bool pixels[HEIGHT][WIDTH], const grz_shape *brush, bool solid) {
    for (int32_t i = 0; i < brush->mask->width * brush->mask->height; i++) {
        grz_shape box;
        if (!solid_pixel_box(&box, brush, i % brush->mask->width, i / brush->mask->width)) {
            continue;
        }
        const grz_rect at = grz_bounds(&box);
        for (int32_t y = (int32_t)fmax(floor(at.y), 0); y < fmin(at.y + 1, HEIGHT); y++) {
            for (int32_t x = (int32_t)fmax(floor(at.x), 0); x < fmin(at.x + 1, WIDTH); x++) {
                pixels[y][x] = solid;
            }
        }
    }
}

TEST(a_stamp_paints_each_pixel_that_it_overlaps) {
    rng r = {11};
    for (int32_t round = 0; round < 1500; round++) {
        test_mask ground, stamp;
        bool pixels[HEIGHT][WIDTH];
        random_mask(&r, &ground, WIDTH, HEIGHT, 50);
        for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
            pixels[i / WIDTH][i % WIDTH] = grz_mask_get(&ground.mask, i % WIDTH, i / WIDTH);
        }
        grz_shape brush = random_mask(&r, &stamp, 70, 8, 30);
        const double x = round % 3 ? random_int(&r, -40, 70) : random_pixels(&r, -40, 70);
        assert_ok(
            grz_shift(&brush, x, round % 5 ? random_int(&r, -5, 9) : random_pixels(&r, -5, 9)));
        assert_ok(grz_mask_paint(&ground.mask, &brush, round % 2));
        paint_by_hand(pixels, &brush, round % 2);

        int32_t solid = 0;
        for (int32_t i = 0; i < ground.mask.width * ground.mask.height; i++) {
            const bool expected = pixels[i / ground.mask.width][i % ground.mask.width];
            assert_int_equal(
                grz_mask_get(&ground.mask, i % ground.mask.width, i / ground.mask.width), expected);
            solid += expected;
        }
        assert_int_equal(grz_mask_count(&ground.mask), solid); /* so none lies past the edge */
    }
}

TEST(a_mask_is_not_its_own_brush_under_another_name) {
    test_mask store;
    mask_from_text(&store, "#..", 0, 0);
    const grz_mask alias = store.mask;
    grz_shape brush;
    assert_ok(grz_mask_shape(&brush, &alias, 1, 0));
    assert_status(grz_mask_paint(&store.mask, &brush, true), GRZ_ERROR_NEEDS_CONVEX);
    assert_int_equal(grz_mask_count(&store.mask), 1);
}

TEST(the_bounds_hold_the_solid_pixels_and_no_more) {
    rng r = {12};
    grz_rect bounds;
    for (int32_t round = 0; round < 1000; round++) {
        test_mask store;
        random_mask(&r, &store, WIDTH, HEIGHT, round % 3);
        grz_vec low = {WIDTH, HEIGHT};
        grz_vec high = {0, 0};
        for (int32_t y = 0; y < HEIGHT; y++) {
            for (int32_t x = 0; x < WIDTH; x++) {
                if (grz_mask_get(&store.mask, x, y)) {
                    low = (grz_vec){fmin(low.x, x), fmin(low.y, y)};
                    high = (grz_vec){fmax(high.x, x + 1), fmax(high.y, y + 1)};
                }
            }
        }
        low = high.x > 0 ? low : high;
        assert_ok(grz_mask_bounds(&store.mask, &bounds));
        assert_true(bounds.x == low.x && bounds.y == low.y);
        assert_true(bounds.width == high.x - low.x && bounds.height == high.y - low.y);
    }
    assert_status(grz_mask_bounds(NULL, &bounds), GRZ_ERROR_NULL);
    assert_status(grz_mask_bounds(&(grz_mask){0}, NULL), GRZ_ERROR_NULL);
}

int run_stamp_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stamp_paints_each_pixel_that_it_overlaps),
        cmocka_unit_test(a_mask_is_not_its_own_brush_under_another_name),
        cmocka_unit_test(the_bounds_hold_the_solid_pixels_and_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

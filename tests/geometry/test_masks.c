#include "samples.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Compares a mask shape with rows of '#' and '.' whose top-left corner is at (x, y). */
static void assert_shows(const grz_shape *shape, const char *rows, double x, double y) {
    char shown[128] = "";
    char *next = shown;
    for (int32_t row = 0; row < shape->mask->height; row++) {
        for (int32_t column = 0; column < shape->mask->width; column++) {
            grz_shape box;
            *next++ = solid_pixel_box(&box, shape, column, row) ? '#' : '.';
        }
        *next++ = row + 1 < shape->mask->height ? '/' : '\0';
    }
    assert_string_equal(shown, rows);
    assert_exactly(grz_position(shape).x, x);
    assert_exactly(grz_position(shape).y, y);
}

static void assert_pixels_give(grz_pixels pixels, const char *rows) {
    uint8_t memory[GRZ_MASK_BYTES(4, 1) + 1];
    grz_mask mask;
    grz_shape shape;
    assert_ok(grz_mask_from_pixels(&mask, &pixels, memory + 1, GRZ_MASK_BYTES(4, 1)));
    assert_ok(grz_mask_shape(&shape, &mask, 0, 0));
    assert_shows(&shape, rows, 0, 0);
}

TEST(alpha_key_and_index_decide_what_is_solid) {
    const uint8_t rgba[] = {9, 9, 9, 127, 9, 9, 9, 128, 255, 0, 254, 255, 0, 0, 0, 0};
    assert_pixels_give((grz_pixels){.data = rgba, .width = 4, .height = 1}, ".##.");
    assert_pixels_give((grz_pixels){.data = rgba, .width = 4, .height = 1, .min_alpha = 1}, "###.");
    assert_pixels_give(
        (grz_pixels){.data = rgba, .width = 4, .height = 1, .use_key = true, .key = 0xff00fe},
        ".#..");
    assert_pixels_give(
        (grz_pixels){
            .data = rgba, .width = 4, .height = 1, .format = GRZ_PIXELS_INDEXED, .clear_index = 9},
        "...#");
}

TEST(bad_masks_are_refused) {
    uint8_t memory[GRZ_MASK_BYTES(8, 8)];
    grz_mask mask = {.width = 77};
    grz_shape shape;
    assert_status(grz_mask_blank(&mask, -1, 8, memory, sizeof memory), GRZ_ERROR_NEGATIVE);
    assert_status(grz_mask_blank(&mask, 16385, 8, memory, sizeof memory), GRZ_ERROR_EXTENT);
    assert_status(grz_mask_blank(&mask, 8, 9, memory, sizeof memory), GRZ_ERROR_MEMORY);
    assert_status(grz_mask_blank(&mask, 8, 8, NULL, sizeof memory), GRZ_ERROR_NULL);
    assert_status(grz_mask_from_pixels(&mask, NULL, memory, sizeof memory), GRZ_ERROR_NULL);
    const grz_pixels narrow = {.data = memory, .width = 2, .height = 2, .pitch = 7};
    assert_status(grz_mask_from_pixels(&mask, &narrow, memory, sizeof memory), GRZ_ERROR_OPTION);
    assert_int_equal(mask.width, 77);
    assert_status(grz_mask_shape(&shape, &mask, 0, 0), GRZ_ERROR_NULL);
    assert_int_equal(grz_mask_count(&mask), 0);

    assert_ok(grz_mask_blank(&mask, 8, 8, memory, sizeof memory));
    assert_ok(grz_mask_shape(&shape, &mask, 0, 0));
    assert_status(grz_mask_set(&mask, 8, 0, true), GRZ_ERROR_POSITION);
    assert_status(grz_mask_paint(&mask, &shape, true), GRZ_ERROR_NEEDS_CONVEX);
    assert_status(grz_mask_paint(&mask, NULL, true), GRZ_ERROR_NULL);
    assert_status(grz_place(&shape, &shape, &(grz_pose){.angle = 30}), GRZ_ERROR_TURNED_MASK);
    assert_false(grz_mask_get(&mask, INT32_MIN, INT32_MAX));
    mask.writable = NULL;
    assert_status(grz_mask_set(&mask, 0, 0, true), GRZ_ERROR_READ_ONLY);
    assert_status(grz_mask_paint(&mask, &(grz_shape){0}, true), GRZ_ERROR_READ_ONLY);
    mask.width = 4;
    assert_status(grz_shape_check(&shape), GRZ_ERROR_SHAPE);
}

TEST(a_terrain_of_the_largest_size_is_one_mask) {
    const size_t bytes = GRZ_MASK_BYTES(GRZ_MAX_EXTENT, GRZ_MAX_EXTENT);
    void *memory = malloc(bytes);
    grz_mask mask;
    grz_shape terrain;
    grz_shape shot;
    assert_ok(grz_mask_blank(&mask, GRZ_MAX_EXTENT, GRZ_MAX_EXTENT, memory, bytes));
    assert_ok(grz_mask_shape(&terrain, &mask, 1000000, 1000000));
    assert_ok(grz_circle(&shot, 1016385, 1016384, 1));
    assert_ok(grz_mask_set(&mask, 16383, 16383, true));
    assert_true(grz_overlap(&terrain, &shot));
    assert_ok(grz_mask_set(&mask, 16383, 16383, false));
    assert_false(grz_overlap(&terrain, &shot));
    free(memory);
}

TEST(shared_pixels_are_those_that_overlap) {
    rng r = {7};
    for (int32_t i = 0; i < 600; i++) {
        test_mask stores[2];
        const grz_shape mask = random_mask(&r, &stores[0], 70, 12, 50);
        grz_shape other =
            i % 3 ? random_convex(&r, 60, 0.5) : random_mask(&r, &stores[1], 9, 5, 30);
        const double x = random_int(&r, -20, 60) * 0.5;
        assert_ok(grz_shift(&other, x, random_int(&r, -10, 5) * 0.5));
        grz_shared shared;
        assert_ok(grz_shared_pixels(&mask, &other, &shared));
        int32_t count = 0;
        for (int32_t at = 0; at < mask.mask->width * mask.mask->height; at++) {
            grz_shape pixel;
            if (solid_pixel_box(&pixel, &mask, at % mask.mask->width, at / mask.mask->width) &&
                reference_overlap(&pixel, &other, REFERENCE_OVERLAP) && count++ == 0) {
                assert_exactly(shared.at.x, grz_position(&pixel).x);
                assert_exactly(shared.at.y, grz_position(&pixel).y);
                assert_true(grz_mask_get(mask.mask, shared.x, shared.y));
            }
        }
        assert_int_equal(shared.pixels, count);
    }
    grz_shared shared;
    assert_status(grz_shared_pixels(&(grz_shape){0}, &(grz_shape){0}, &shared), GRZ_ERROR_SHAPE);
    assert_status(grz_shared_pixels(NULL, NULL, &shared), GRZ_ERROR_NULL);
    assert_status(grz_shared_pixels(NULL, NULL, NULL), GRZ_ERROR_NULL);
}

TEST(painting_changes_the_pixels_under_the_brush_and_no_others) {
    rng r = {8};
    for (int32_t i = 0; i < 300; i++) {
        test_mask before;
        random_mask(&r, &before, 70, 20, 50);
        test_mask after = before;
        after.mask.words = after.mask.writable =
            (uint32_t *)(after.memory + ((const uint8_t *)before.mask.words - before.memory));
        grz_shape brush = random_convex(&r, 80, 0.5);
        assert_ok(grz_shift(&brush, -5, -10));
        assert_ok(grz_mask_paint(&after.mask, &brush, i % 2));
        int32_t solid = 0;
        for (int32_t at = 0; at < before.mask.width * before.mask.height; at++) {
            const int32_t x = at % before.mask.width;
            const int32_t y = at / before.mask.width;
            grz_shape pixel;
            assert_ok(grz_box(&pixel, x, y, 1, 1));
            const bool painted = reference_overlap(&pixel, &brush, REFERENCE_OVERLAP);
            const bool expected = painted ? i % 2 : grz_mask_get(&before.mask, x, y);
            assert_int_equal(grz_mask_get(&after.mask, x, y), expected);
            solid += expected;
        }
        assert_int_equal(grz_mask_count(&after.mask), solid);
    }
}

static void assert_transform_shows(grz_transform transform, const char *rows, double x, double y) {
    test_mask source;
    mask_from_text(&source, "###/#..", 0, 0);
    const size_t bytes = grz_mask_transform_bytes(&source.mask, &transform);
    uint8_t *memory = malloc(bytes + 1);
    grz_shape shape;
    assert_status(grz_mask_transform(&shape, &source.mask, &transform, memory, bytes - 1),
                  GRZ_ERROR_MEMORY);
    assert_ok(grz_mask_transform(&shape, &source.mask, &transform, memory + 1, bytes));
    assert_shows(&shape, rows, x, y);
    free(memory);
}

TEST(flips_scales_and_quarter_turns_are_exact_about_any_pivot) {
    assert_transform_shows((grz_transform){.pivot = {1.5, 0.25}}, "###/#..", -1.5, -0.25);
    assert_transform_shows((grz_transform){.flip_x = true}, "###/..#", -3, 0);
    assert_transform_shows((grz_transform){.pivot = {0, 5}, .flip_y = true}, "#../###", 0, 3);
    assert_transform_shows((grz_transform){.scale = {2, 1}}, "######/##....", 0, 0);
    assert_transform_shows((grz_transform){.pivot = {1.5, 1}, .angle = 90}, "##/.#/.#", -1, -1.5);
    assert_transform_shows((grz_transform){.flip_x = true, .angle = 90}, ".#/.#/##", -2, -3);
}

TEST(each_turn_holds_the_pixels_whose_centres_come_from_solid_ones) {
    rng r = {9};
    test_mask source;
    random_mask(&r, &source, 40, 30, 50);
    const grz_transform transform = {.pivot = {7, -3.5}, .scale = {1.5, 0.75}};
    const size_t bytes = grz_mask_turns_bytes(&source.mask, &transform, 32);
    void *memory = malloc(bytes);
    grz_mask_turns turns;
    assert_ok(grz_mask_turns_make(&turns, &source.mask, &transform, 32, memory, bytes));
    for (int32_t step = 0; step < 32; step++) {
        grz_shape shape;
        assert_ok(grz_mask_turns_place(&shape, &turns, 100, 200, step * 11.25 - 365));
        const grz_vec turn = grz_direction(step * 11.25);
        const grz_rect bounds = grz_bounds(&shape);
        for (int32_t y = -1; y <= shape.mask->height; y++) {
            for (int32_t x = -1; x <= shape.mask->width; x++) {
                const grz_vec at = {bounds.x + x + 0.5 - 100, bounds.y + y + 0.5 - 200};
                const double from_x = (at.x * turn.x + at.y * turn.y) / 1.5 + 7;
                const double from_y = (at.y * turn.x - at.x * turn.y) / 0.75 - 3.5;
                assert_int_equal(
                    grz_mask_get(shape.mask, x, y),
                    grz_mask_get(&source.mask, (int32_t)floor(from_x), (int32_t)floor(from_y)));
            }
        }
    }
    free(memory);
}

TEST(bad_transforms_are_refused) {
    test_mask source;
    const grz_mask *mask = mask_from_text(&source, "##", 0, 0).mask;
    uint8_t memory[64];
    grz_shape shape;
    grz_mask_turns turns = {0};
    const struct {
        grz_transform transform;
        grz_status status;
    } cases[] = {{{.scale = {-1, 1}}, GRZ_ERROR_NEGATIVE}, {{.scale = {1, NAN}}, GRZ_ERROR_NAN},
                 {{.scale = {1e-9, 1}}, GRZ_ERROR_OPTION}, {{.scale = {1e9, 1}}, GRZ_ERROR_EXTENT},
                 {{.pivot = {1e6, 0}}, GRZ_ERROR_EXTENT},  {{.angle = NAN}, GRZ_ERROR_NAN}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(grz_mask_transform_bytes(mask, &cases[i].transform), 0);
        assert_status(grz_mask_transform(&shape, mask, &cases[i].transform, memory, 64),
                      cases[i].status);
    }
    assert_status(grz_mask_turns_make(&turns, mask, NULL, 0, memory, 64), GRZ_ERROR_OPTION);
    assert_status(grz_mask_turns_make(&turns, mask, NULL, 8, memory, 64), GRZ_ERROR_MEMORY);
    assert_status(grz_mask_turns_place(&shape, &turns, 0, 0, 0), GRZ_ERROR_NULL);
}

/* One shared pixel, anywhere in the overlap, for sizes on both sides of each kernel's blocks. */
TEST(masks_of_every_size_find_a_single_shared_pixel) {
    const int32_t sizes[] = {1, 2, 4, 7, 8, 9, 16, 17, 32, 33, 64, 65, 96};
    static test_mask stores[2];
    rng r = {47};
    for (int32_t round = 0; round < 20000; round++) {
        grz_shape shapes[2];
        for (int32_t i = 0; i < 2; i++) {
            const int32_t width = sizes[random_int(&r, 0, COUNT_OF(sizes) - 1)];
            const int32_t height = sizes[random_int(&r, 0, COUNT_OF(sizes) - 1)];
            const int32_t x = random_int(&r, 0, width - 1);
            const int32_t y = random_int(&r, 0, height - 1);
            grz_mask *mask = &stores[i].mask;
            assert_ok(
                grz_mask_blank(mask, width, height, stores[i].memory, sizeof stores[i].memory));
            assert_ok(grz_mask_set(mask, x, y, true));
            assert_ok(grz_mask_shape(&shapes[i], mask, -x, -y));
        }
        assert_true(grz_overlap(&shapes[0], &shapes[1]));
        assert_ok(grz_shift(&shapes[0], round % 2, (round + 1) % 2));
        assert_false(grz_overlap(&shapes[0], &shapes[1]));
    }
}

static void scatter_pixels(rng *r, grz_mask *mask, int32_t one_in) {
    for (int32_t i = mask->width * mask->height / one_in; i >= 0; i--) {
        const int32_t x = random_int(r, 0, mask->width - 1);
        grz_mask_set(mask, x, random_int(r, 0, mask->height - 1), true);
    }
}

TEST(a_sprite_in_a_terrain_or_over_its_edge_overlaps_as_its_pixels_do) {
    static uint8_t large[GRZ_MASK_BYTES(170, 170)];
    static uint8_t small[GRZ_MASK_BYTES(70, 70)];
    rng r = {91};
    int32_t hits = 0;
    for (int32_t round = 0; round < 100; round++) {
        grz_mask terrain;
        grz_mask sprite;
        const int32_t side = round % 2 ? 32 : 70;
        const int32_t height = round % 4 < 2 ? random_int(&r, 1, 4) : random_int(&r, 1, side);
        assert_ok(grz_mask_blank(&terrain, 120 + round / 2, 170 - round / 2, large, sizeof large));
        assert_ok(grz_mask_blank(&sprite, random_int(&r, 1, side), height, small, sizeof small));
        scatter_pixels(&r, &terrain, 12);
        scatter_pixels(&r, &sprite, 40);
        for (int32_t i = 0; i < 100; i++) {
            const int32_t x = random_int(&r, -sprite.width, terrain.width);
            const int32_t y = random_int(&r, -sprite.height, terrain.height);
            bool expected = false;
            for (int32_t k = 0; k < sprite.width * sprite.height; k++) {
                expected |= grz_mask_get(&sprite, k % sprite.width, k / sprite.width) &&
                            grz_mask_get(&terrain, x + k % sprite.width, y + k / sprite.width);
            }
            grz_shape ground;
            grz_shape body;
            assert_ok(grz_mask_shape(&ground, &terrain, -50.25, -9));
            assert_ok(grz_mask_shape(&body, &sprite, x - 50.25, y - 9));
            assert_int_equal(grz_overlap(&body, &ground), expected);
            assert_int_equal(grz_overlap(&ground, &body), expected);
            hits += expected;
        }
    }
    assert_in_range(hits, 1000, 9000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sprite_in_a_terrain_or_over_its_edge_overlaps_as_its_pixels_do),
        cmocka_unit_test(alpha_key_and_index_decide_what_is_solid),
        cmocka_unit_test(bad_masks_are_refused),
        cmocka_unit_test(a_terrain_of_the_largest_size_is_one_mask),
        cmocka_unit_test(shared_pixels_are_those_that_overlap),
        cmocka_unit_test(painting_changes_the_pixels_under_the_brush_and_no_others),
        cmocka_unit_test(flips_scales_and_quarter_turns_are_exact_about_any_pivot),
        cmocka_unit_test(each_turn_holds_the_pixels_whose_centres_come_from_solid_ones),
        cmocka_unit_test(bad_transforms_are_refused),
        cmocka_unit_test(masks_of_every_size_find_a_single_shared_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

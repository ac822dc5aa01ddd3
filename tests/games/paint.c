#include "support/testing.h"

#include "dice.h"
#include "paint.h"

enum { SIZE = 4 };

static uint8_t pixels[SIZE * SIZE * 4];
static const grz_canvas screen = {.rgba = pixels, .width = SIZE, .height = SIZE};

/* Its pixels are told apart by their red. */
static const uint8_t art_pixels[] = {1, 0, 0, 255, 2, 0, 0, 255, 3, 0, 0, 255, 4, 0, 0, 255};
static const picture art = {art_pixels, 2, 2, 8};

static void assert_painted(int32_t x, int32_t y, paint_style style, const char *reds) {
    char seen[SIZE * SIZE + 1] = "";
    paint_clear(&screen, 0);
    paint_picture(&screen, art, x, y, &style);
    for (int32_t i = 0; i < SIZE * SIZE; i++) {
        seen[i] = (char)('0' + pixels[i * 4]);
    }
    assert_string_equal(seen, reds);
}

TEST(pictures_flip_turn_scale_and_clip) {
    assert_painted(1, 1, (paint_style){0}, "0000012003400000");
    assert_painted(1, 1, (paint_style){.flip_x = true}, "0000021004300000");
    assert_painted(1, 1, (paint_style){.flip_y = true}, "0000034001200000");
    assert_painted(1, 1, (paint_style){.angle = 90}, "0000031004200000");
    assert_painted(1, 1, (paint_style){.scale = 2}, "1122112233443344");
    assert_painted(-1, 3, (paint_style){0}, "0000000000002000");
    assert_painted(3, -1, (paint_style){.angle = 180}, "0002000000000000");
    assert_painted(9, -9, (paint_style){.angle = 30}, "0000000000000000");
}

TEST(colours_blend_tint_and_glow) {
    const uint8_t white[] = {255, 255, 255, 255};
    const picture dot = {white, 1, 1, 4};
    paint_clear(&screen, 0xc8640000);
    paint_rect(&screen, 0, 0, 1, 1, 0x00006480);
    paint_picture(&screen, dot, 1, 0, &(paint_style){.tint = 0x102030ff});
    paint_picture(&screen, dot, 2, 0, &(paint_style){.tint = 0x646464ff, .glow = true});
    paint_picture(&screen, picture_part(art, 1, 1, 5, 5), 3, 0, &(paint_style){.flash = 255});
    const uint8_t row[] = {100, 50,  50,  255, 16,  32,  48,  255,
                           255, 200, 100, 255, 255, 255, 255, 255};
    assert_memory_equal(pixels, row, sizeof row);
}

TEST(numbers_and_text_have_their_size) {
    char buffer[NUMBER_SIZE];
    assert_string_equal(format_number(buffer, 0, 0), "0");
    assert_string_equal(format_number(buffer, 42, 5), "00042");
    assert_string_equal(format_number(buffer, INT64_MIN, 1), "-9223372036854775808");
    assert_string_equal(format_number(buffer, -1, 99), "-0000000000000000000001");
    assert_int_equal(text_width("Hit", 2), 34);
    assert_int_equal(paint_text(&screen, -3, -3, "a~\xff", 1, 0xffffffff), 15);
}

TEST(dice_reach_both_ends_and_no_further) {
    dice d = {0};
    uint32_t seen = 0;
    for (int32_t i = 0; i < 200; i++) {
        seen |= 1U << (dice_roll(&d, -2, 3) + 4);
    }
    assert_int_equal(seen, 0xfc);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pictures_flip_turn_scale_and_clip),
        cmocka_unit_test(colours_blend_tint_and_glow),
        cmocka_unit_test(numbers_and_text_have_their_size),
        cmocka_unit_test(dice_reach_both_ends_and_no_further),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

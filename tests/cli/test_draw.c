#include "fixtures.h"

enum { GREEN = 0x4df0a0, SOLID = 0x465480, EDGE = 0xa9bcf5, SLOPE = 0x3f7a86 };

/* The pixels of a colour in out.png, less those of the key, which `base` has too. */
static int32_t more_than(const char *base, uint32_t color) {
    return find_color("out.png", color, NULL) - find_color(base, color, NULL);
}

TEST(a_hitbox_is_drawn_where_it_lies_on_the_art) {
    write_sheet("");
    run(0, "graze draw sheet.png --frames 0 --scale 10");
    assert_string_equal(printed(), "Wrote sheet.graze.png\n");
    grz_rect art;
    assert_int_equal(find_color("sheet.graze.png", ART_COLOR, &art), 80 * 80);

    write_sheet("'hitboxes': [{'name': 'hat', 'box': [5, 1, 10, 2]}]");
    run(0, "graze draw sheet.png --frames 0 --scale 10 -o out.png");
    grz_rect line;
    find_color("out.png", GREEN, &line);
    assert_exactly(line.y, art.y - 30);
    assert_exactly(line.x + line.width, art.x + 110);

    run(0, "graze draw sheet.png --scale 10 -o both.png && graze draw sheet.png --mask --scale 4 "
           "-o mask.png");
    assert_int_equal(find_color("both.png", ART_COLOR, NULL), 112 * 100);
    assert_int_equal(find_color("mask.png", ART_COLOR, NULL), 0);
}

TEST(every_kind_of_hitbox_shows) {
    static const char *const hitboxes[] = {
        "'hitboxes': [{'name': '', 'point': [2, 2]}]",
        "'hitboxes': [{'name': '', 'circle': [8, 8, 5]}]",
        "'hitboxes': [{'name': '', 'capsule': [1, 2, 14, 2, 0]}]",
        "'hitboxes': [{'name': '', 'polygon': [[1, 1], [9, 2], [3, 9]]}]",
        "'hitboxes': [{'name': '', 'mask': ['##', '#.'], 'at': [1, 1]}]",
    };
    for (int32_t i = 0; i < COUNT_OF(hitboxes); i++) {
        write_sheet(hitboxes[i]);
        run(0, "graze draw sheet.png --frames 0 --scale 8 -o out.png");
        assert_true(find_color("out.png", GREEN, NULL) > 10 * 10); /* the swatch in the list */
    }
}

TEST(hitboxes_of_one_name_share_a_colour) {
    enum { YELLOW = 0xffd24d };
    write_sheet("'frames': {'0': {'hitboxes': [{'name': 'a', 'box': [0, 0, 2, 2]}, {'name': 'b', "
                "'box': [9, 9, 2, 2]}]}, '1': {'hitboxes': [{'name': 'b', 'box': [9, 9, 2, 2]}]}}");
    run(0, "graze draw sheet.png --frames 1 -o out.png");
    assert_int_equal(find_color("out.png", GREEN, NULL), 0);
    assert_true(find_color("out.png", YELLOW, NULL) > 10 * 10);
}

TEST(a_level_shows_each_kind_of_tile) {
    write_cave();
    run(0, "graze draw cave.tmx --scale 4 --region 0,0,16,16 -o key.png");
    run(0, "graze draw cave.tmx --scale 4 -o out.png " CAVE_OPTIONS);
    const double tiles = 6.5 + 0.44; /* the circle is ground too */
    assert_near(more_than("key.png", SOLID), tiles * 64 * 64, 0.1 * tiles * 64 * 64);
    assert_near(more_than("key.png", SLOPE), 0.5 * 64 * 64, 0.2 * 0.5 * 64 * 64);
    assert_near(more_than("key.png", GREEN), 2 * 64 * 2.5, 2 * 64 * 0.6);
}

TEST(chunks_that_are_far_apart_are_each_drawn_large) {
    write_far_map();
    run(0, "graze draw far.tmx -o out.png");
    assert_true(find_color("out.png", SOLID, NULL) > 6 * 12 * 12);
    assert_true(find_color("out.png", EDGE, NULL) > 0);
    run(1, "graze draw far.tmx --region -480000,-480000,960000,960000 --scale 1");
    assert_contains(complained(), "would pass 8192 px");
}

TEST(a_picture_of_something_huge_stays_small) {
    run(0, "awk 'BEGIN { for (i = 0; i < 4000; i++) printf \"1,\"; print 1 }' >long.csv; "
           "graze draw long.csv -o out.png && graze inspect --json out.png");
    assert_in_range(json_integer_value(json_at(printed_json(), "size/0")), 2000, 4096);
    assert_true(find_color("out.png", SOLID, NULL) > 2000);
    write_sheet("'hitboxes': [{'name': 'far', 'circle': [1000000, 0, 8000]}]");
    run(0, "graze draw sheet.png -o out.png");
    write_sheet("");
    run(0, "graze draw sheet.png --frame-size 1 --scale 1 -o out.png");
    assert_contains(complained(), "the first 256 of 512");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(a_hitbox_is_drawn_where_it_lies_on_the_art),
        COMMAND_TEST(every_kind_of_hitbox_shows),
        COMMAND_TEST(hitboxes_of_one_name_share_a_colour),
        COMMAND_TEST(a_level_shows_each_kind_of_tile),
        COMMAND_TEST(chunks_that_are_far_apart_are_each_drawn_large),
        COMMAND_TEST(a_picture_of_something_huge_stays_small),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Tiled's worlds. */
#include "loading.h"

#include <sys/stat.h>

TEST(each_listed_map_is_a_level_at_its_place) {
    grz_file_kind kind = GRZ_FILE_IMAGE;
    assert_loads(grz_file_identify(&kind, FIXTURES "caves.world", NULL, &report));
    assert_int_equal(kind, GRZ_FILE_MAP);
    assert_loads(load_levels(FIXTURES "caves.world", NULL));
    assert_no_warning();
    assert_int_equal(levels->count, 3);
    assert_vec(level->position, 0, -64);
    assert_map("........|+++-!c..|.ff++.++|########");
    assert_string_equal(levels->levels[1].name, "vault");
    assert_vec(levels->levels[1].position, 128, 0);
    assert_string_equal(map_picture(&levels->levels[1].map), "+...|####");
    assert_string_equal(map_picture(&levels->levels[2].map), "........|+++-!c..|.ff++.++|########");
    assert_loads(load_levels(FIXTURES "caves.world", OPTIONS(.trigger = "lava")));
    assert_string_equal(map_picture(&levels->levels[1].map), "+...|#!!#");
}

TEST(a_map_that_is_missing_or_wrong_is_named) {
    assert_loads(levels_from(
        "{\"maps\": [{\"fileName\": \"gone.tmx\"}, {\"fileName\": \"cave.tmx\"}]}", NULL));
    assert_warned("map 0: there is no file \"gone.tmx\"");
    assert_int_equal(levels->count, 1);
    assert_refused(levels_from("{\"maps\": []}", NULL), GRZ_ERROR_FORMAT, "world has no map");
    assert_refused(levels_from("{\"maps\": [{\"fileName\": \"gone.tmx\"}]}", NULL), GRZ_ERROR_FILE,
                   "refers to \"gone.tmx\"");
    assert_refused(levels_from("{\"maps\": [{}]}", NULL), GRZ_ERROR_FORMAT,
                   "\"fileName\" is missing");
    assert_refused(levels_from("{\"maps\": [{\"fileName\": \"caves.world\"}]}", NULL),
                   GRZ_ERROR_FORMAT, "caves.world: this is a Tiled world, where a map is needed");
    offer("odd.tmx", TMX(1, 1, "<tileset source='cave.tmx'/>"));
    assert_refused(
        levels_from("{\"maps\": [{\"fileName\": \"cave.tmx\"}, {\"fileName\": \"odd.tmx\"}]}",
                    NULL),
        GRZ_ERROR_FORMAT, "where a tileset is needed");
}

static grz_status load_pattern(const char *pattern) {
    char world[256];
    (void)snprintf(world, sizeof world,
                   "{\"patterns\": [{\"regexp\": \"%s\", \"multiplierX\": 32, \"multiplierY\": 16, "
                   "\"offsetX\": -32}]}",
                   pattern);
    assert_ok(grz_file_save(scratch("world/all.world"), world, strlen(world), NULL));
    return load_levels(scratch("world/all.world"), NULL);
}

TEST(a_pattern_finds_maps_by_the_numbers_in_their_names) {
    static const char map[] = TMX(2, 1, "<tileset/>" LAYER("", 2, 1, "1,0"));
    static const char *const names[] = {"world/ow-010_-2.tmx", "world/ow-003_4.tmx",
                                        "world/ow-003_4xtmx", "world/other.tmx"};
    mkdir(scratch("world"), 0777);
    mkdir(scratch("world/ow-1_1.tmx"), 0777);
    for (int32_t i = 0; i < COUNT_OF(names); i++) {
        assert_ok(grz_file_save(scratch(names[i]), map, strlen(map), NULL));
    }
    assert_loads(load_pattern("\\\\w+\\\\-0*(\\\\d+)_([-\\\\d]+)\\\\.tmx"));
    assert_int_equal(levels->count, 2);
    assert_string_equal(level->name, "ow-003_4");
    assert_vec(level->position, 64, 64);
    assert_vec(levels->levels[1].position, 288, -32);

    assert_ok(grz_png_save(scratch("world/ow-003_4.png"), (const uint8_t[4]){0}, 1, 1, NULL));
    assert_loads(load_pattern("(003)_(4)\\\\."));
    assert_int_equal(levels->count, 1);
    assert_warned("ow-003_4.png: this is an image");

    assert_refused(load_pattern("z(a)(b)"), GRZ_ERROR_FORMAT, "fits its patterns");
    assert_warned("has a name that fits \"z(a)(b)\"");
    assert_refused(load_pattern("(a)"), GRZ_ERROR_FORMAT, "needs two groups");
    assert_refused(load_pattern("(a"), GRZ_ERROR_FORMAT, "is not a regular expression");
    assert_refused(load_pattern("(?:a)(b)"), GRZ_ERROR_UNSUPPORTED, "\"(?\" in the pattern");
    assert_refused(load_pattern("(a)(b)\\\\1"), GRZ_ERROR_UNSUPPORTED, "\"\\1\" in the pattern");
    assert_loads(load_pattern("-(\\\\d{2,3})_(\\\\d{1})\\\\.tmx"));
    assert_vec(level->position, 64, 64);

    /* regcomp would never finish these. */
    assert_refused(load_pattern("((a{99}){99}){99}"), GRZ_ERROR_UNSUPPORTED, "\"){\" in the");
    assert_refused(load_pattern("(a)(b)c++++++++++++++++++++++++++++++"), GRZ_ERROR_UNSUPPORTED,
                   "\"++\" in the");
    assert_refused(load_pattern("(.{0,30000})(.{0,30000})"), GRZ_ERROR_LIMIT, "limit of 512");
    assert_refused(
        load_pattern("((((((((((((((((((((((((a+)+)+)+)+)+)+)+)+)+)+)+)+)+)+)+)+)+)+)+)+)+)+)+)"),
        GRZ_ERROR_FORMAT, "needs two groups");
    assert_refused(levels_from("{\"patterns\": [{\"regexp\": \"(a)(b)\"}]}", NULL),
                   GRZ_ERROR_UNSUPPORTED, "needs a folder on the disk");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_listed_map_is_a_level_at_its_place),
        cmocka_unit_test(a_map_that_is_missing_or_wrong_is_named),
        cmocka_unit_test(a_pattern_finds_maps_by_the_numbers_in_their_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

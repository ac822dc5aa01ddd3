/* CSV files and text maps, as people and spreadsheets write them. */
#include "loading.h"

TEST(one_table_written_many_ways) {
    static const struct {
        const char *text;
        int32_t warnings;
    } cases[] = {{"1,0,12\n0,3,0", 0},
                 {"\xef\xbb\xbf"
                  "1,0,12,\r\n0,3,0,\r\n\x1a",
                  0},
                 {"1;0;12\r0;3;0\r", 0},
                 {"1\t0\t12\n\n0\t3\t0\n\n", 0},
                 {"1,\t0,\t12\n0,\t3,\t0", 0},
                 {" 1  0 12\n 0  3  0\n", 0},
                 {"1|0|12\n0|3|0", 0},
                 {"\"1\", \"0\", \"12\"\n\"0\", \"3\", \"0\"", 0},
                 {"1,0;0,0;12,00\n0,0;3,0;0,0", 0},
                 {"1.0,0.0,1.2e1\n0,+3,0\n,,\n", 0},
                 {"1,,12\n,3,", 0},
                 {"Level 1,,\n\nA,B,C\n1,0,12\n0,3,0\nmade by me", 3},
                 {"sep=;\n# 1;2;3\n1;0;12\n0;3;0", 2},
                 {"1,0,12\n0,3", 1}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_loads(levels_from(cases[i].text, NULL));
        assert_map("#.#|.#.");
        assert_int_equal(level->legend[value_at(&level->map, 2, 0)].id, 12);
        assert_int_equal(report.warning_count, cases[i].warnings);
    }
    assert_loads(levels_from(",,\n1,,1\n,,\n,1,", NULL));
    assert_map("...|#.#|...|.#.");
    assert_loads(levels_from("0,1,2,3\n1,1,1,1", NULL));
    assert_warned("line 1: this row counts up like a header");
}

TEST(zero_is_a_tile_where_minus_one_is_empty_or_a_list_names_it) {
    assert_loads(load_levels(FIXTURES "export.csv", NULL));
    assert_map("..#.|###.");
    const grz_legend *const flipped = &level->legend[value_at(&level->map, 1, 1)];
    assert_true(flipped->id == 5 && flipped->flip_x && !flipped->flip_y);
    assert_loads(levels_from("0,1\n-2147483647,2", NULL));
    assert_map("##|##");
    assert_loads(levels_from(
        "0,1", &(grz_level_options){.solid = "0", .tile_width = 8, .tile_height = 2.5}));
    assert_map("#.");
    assert_exactly(level->map.tile_height, 2.5);
    assert_status(levels_from("0,1", &(grz_level_options){.tile_width = -1}), GRZ_ERROR_TILE_SIZE);
}

TEST(a_doubtful_field_is_refused_by_line_and_place) {
    static const char *const cases[][2] = {{"1,1,1\n1,l,1", "test: line 2: field 2 is \"l\""},
                                           {"#REF!,1,1\n1,1,1", "line 1: field 1 is \"#REF!\""},
                                           {"1,1\nwall,wall\n1,1", "line 2: field 1"},
                                           {"1;1.000\n1;1", "\"1.000\""},
                                           {"1,1,1.5", "\"1.5\""},
                                           {"(1),(1),0", "\"(1)\""},
                                           {"\xe2\x88\x92"
                                            "1,1-",
                                            "field 1"},
                                           {"1,4294967296", "32 bits"},
                                           {"1,-2", "neither -1 for empty nor a flipped tile"},
                                           {"##\n#\t.#", "line 2: a tab at column 2"}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(levels_from(cases[i][0], NULL), GRZ_ERROR_FORMAT, cases[i][1]);
    }
}

TEST(one_drawing_written_many_ways) {
    static const struct {
        const char *text;
        int32_t warnings;
    } cases[] = {{"#.#\n.#.", 0},        {"\n#.#  \r\n.#.\r\n\r\n", 0},
                 {"# #\n #", 0},         {"101\n010", 0},
                 {"█ █\n 😀", 0},         {"#,.,#\n.,#,.", 0},
                 {"[.]\n.<.", 0},        {"The first room\n#.#\n.#.", 1},
                 {"#.#\n\n.#.", 1},      {"#.#\n.#", 1},
                 {"# . # \n\n. # .", 0}, {"#,.,#\n\n.,#,.", 0},
                 {"\n# #\n #", 1},       {"\x80.\xe9\n.#.", 1}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_loads(levels_from(cases[i].text, NULL));
        assert_map("#.#|.#.");
        assert_int_equal(report.warning_count, cases[i].warnings);
    }
    assert_string_equal(level->legend[value_at(&level->map, 0, 0)].name, "€");
    assert_loads(levels_from("| 1 |\n\n|---|", NULL));
    assert_map("#.#.#|.....|#---#");
}

TEST(spaces_right_across_are_a_row) {
    static const char *const cases[][2] = {{"   \n   \n # \n###", "...|...|.#.|###"},
                                           {"###\n   \n###\n   \n \n", "###|...|###|..."},
                                           {"The sky\n   \n # \n###", "...|.#.|###"},
                                           {" \n#.#\n \n###", "#.#|###"}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_loads(levels_from(cases[i][0], NULL));
        assert_map(cases[i][1]);
    }
}

TEST(uneven_numbers_between_spaces_get_a_warning) {
    assert_loads(levels_from("3 2\n0 1 0\n0 2 3", NULL));
    assert_warned("line 2: this is not a row of numbers as long as the first");
    assert_loads(levels_from("1111\n1  1\n1111", NULL));
    assert_map("####|#..#|####");
    assert_no_warning();
}

TEST(characters_have_their_usual_meanings_or_those_given) {
    assert_loads(load_levels(FIXTURES "room.txt", NULL));
    assert_map("########|#c..--.#|#...ff##|########");
    assert_tile(1, 1, "ceiling 0 16");
    assert_tile(4, 2, "floor 0 16");
    assert_tile(5, 2, "floor 16 0");
    assert_loads(
        load_levels(FIXTURES "room.txt",
                    &(grz_level_options){.solid = "#-", .slope = "/:0:4", .trigger = "^,~"}));
    assert_map("########|#...##.#|#...f.!#|########");
    assert_tile(4, 2, "floor 0 4");
    assert_warned("no cell is \"~\" (in trigger); the names are: \"cells\", \"#\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_table_written_many_ways),
        cmocka_unit_test(zero_is_a_tile_where_minus_one_is_empty_or_a_list_names_it),
        cmocka_unit_test(a_doubtful_field_is_refused_by_line_and_place),
        cmocka_unit_test(one_drawing_written_many_ways),
        cmocka_unit_test(spaces_right_across_are_a_row),
        cmocka_unit_test(uneven_numbers_between_spaces_get_a_warning),
        cmocka_unit_test(characters_have_their_usual_meanings_or_those_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/testing.h"

#include <stdio.h>
#include <string.h>

#include "replay.h"

static void assert_plays(replay *r, const uint32_t *expected, int32_t count) {
    uint32_t buttons = 0;
    for (int32_t i = 0; i < count; i++) {
        assert_true(replay_next(r, &buttons));
        assert_int_equal(buttons, expected[i]);
    }
    assert_false(replay_next(r, &buttons));
}

TEST(the_fixture_plays) {
    char text[512];
    FILE *file = fopen(SOURCE_DIR "/tests/games/format.replay", "rb");
    assert_non_null(file);
    const size_t size = fread(text, 1, sizeof text, file);
    fclose(file);

    const uint32_t ru = BUTTON_RIGHT | BUTTON_UP, ab = BUTTON_A | BUTTON_B;
    const uint32_t expected[] = {0, 0, ru, ru, ru, 2 * BUTTON_SHRINK - 1, ab, ab};
    replay r;
    assert_true(replay_open(&r, text, size));
    assert_true(r.setup.attract && r.setup.hitboxes);
    assert_plays(&r, expected, COUNT_OF(expected));
}

TEST(other_ways_of_saving_mean_the_same) {
    const char *const texts[] = {
        "2 RU\n1 -\n",           "2 RU\r\n1 -\r\n",           "2 RU\r1 -",
        "\357\273\2772 RU\n1 -", "\n\n  2\tUR  \n\n1 - \n\n", "# 5 L\n2 r u#up\n01 -\n#",
        "2\xc2\xa0RU\n1 -\n"};
    const uint32_t expected[] = {BUTTON_RIGHT | BUTTON_UP, BUTTON_RIGHT | BUTTON_UP, 0};
    for (int32_t i = 0; i < COUNT_OF(texts); i++) {
        replay r;
        assert_true(replay_open(&r, texts[i], strlen(texts[i])));
        assert_false(r.setup.attract || r.setup.hitboxes);
        assert_plays(&r, expected, COUNT_OF(expected));
    }
}

TEST(an_empty_replay_has_no_frames) {
    replay r;
    assert_true(replay_open(&r, "", 0));
    assert_plays(&r, NULL, 0);
}

TEST(a_bad_line_is_named) {
    const struct {
        const char *text;
        int32_t line;
        const char *cause;
    } cases[] = {
        {"1 R\r\n\r\n3 Q\r\n", 3, "only letters"},
        {"1.5 R", 1, "only letters"},
        {"3 R 4 L", 1, "only letters"},
        {"1 R\n30", 2, "missing"},
        {"-3 R", 1, "number of frames"},
        {"RU 30", 1, "number of frames"},
        {"attractive", 1, "number of frames"},
        {"3 -R", 1, "nothing may follow"},
        {"99999999999999999999999 R", 1, "at most"},
        {"1 R\nattract", 2, "before the first"},
        {"\377\3761", 1, "UTF-16"},
    };
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        replay r;
        assert_false(replay_open(&r, cases[i].text, strlen(cases[i].text)));
        assert_int_equal(r.line, cases[i].line);
        assert_non_null(strstr(r.error, cases[i].cause));
    }
}

TEST(a_replay_is_for_the_game_that_it_names_or_for_any) {
    const char *const texts[] = {"1 R", "# graze-game: arena\n1 R",
                                 "\357\273\277 # graze-game:arena \r\n1 R\r\n",
                                 "# graze-game:\n1 R", "# game: my best\n1 R # graze-game: shmup"};
    const uint32_t expected[] = {BUTTON_RIGHT};
    for (int32_t i = 0; i < COUNT_OF(texts); i++) {
        replay r;
        assert_true(replay_open_for(&r, "arena", texts[i], strlen(texts[i])));
        assert_plays(&r, expected, COUNT_OF(expected));
    }
}

TEST(another_games_replay_is_refused) {
    const struct {
        const char *text;
        int32_t line;
        const char *error;
    } cases[] = {
        {"# graze-game: shmup\r\n1 R", 1, "this is a replay of shmup, not of arena"},
        {"# graze-game: arena2", 1, "this is a replay of arena2, not of arena"},
        {"# graze-game: arena\n1 R\n# graze-game: are", 3, "this is a replay of are, not of arena"},
        {"# graze-game: \t\0331234567890123456789012345678901234567890", 1,
         "this is a replay of ?123456789012345678901234567890123456789, not of arena"},
    };
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        replay r;
        assert_false(replay_open_for(&r, "arena", cases[i].text, strlen(cases[i].text)));
        assert_int_equal(r.line, cases[i].line);
        assert_string_equal(r.error, cases[i].error);
        assert_true(replay_open(&r, cases[i].text, strlen(cases[i].text)));
    }
}

TEST(a_stretch_can_be_taken_whole) {
    const char text[] = "3 R\n0 L\n1000000000 -";
    replay r;
    uint32_t buttons = 0;
    assert_true(replay_open(&r, text, strlen(text)) && replay_next(&r, &buttons));
    assert_int_equal(replay_next_stretch(&r, &buttons), 2);
    assert_int_equal(buttons, BUTTON_RIGHT);
    assert_int_equal(replay_next_stretch(&r, &buttons), REPLAY_MAX_STRETCH);
    assert_int_equal(buttons, 0);
    assert_int_equal(replay_next_stretch(&r, &buttons), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fixture_plays),
        cmocka_unit_test(other_ways_of_saving_mean_the_same),
        cmocka_unit_test(an_empty_replay_has_no_frames),
        cmocka_unit_test(a_bad_line_is_named),
        cmocka_unit_test(a_replay_is_for_the_game_that_it_names_or_for_any),
        cmocka_unit_test(another_games_replay_is_refused),
        cmocka_unit_test(a_stretch_can_be_taken_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

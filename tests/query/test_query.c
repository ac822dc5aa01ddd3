/* `graze query`, run as a user runs it. */
#include "support/testing.h"

#include <graze/import.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

static char output[1 << 16];

/* Leaves what the command prints in `output`, and returns its exit status. */
static int32_t run(const char *arguments) {
    char command[4096];
    snprintf(command, sizeof command, "'%s' query %s", GRAZE, arguments);
    FILE *pipe = popen(command, "r");
    assert_non_null(pipe);
    output[fread(output, 1, sizeof output - 1, pipe)] = '\0';
    const int status = pclose(pipe);
    return WEXITSTATUS(status);
}

static int32_t ask(const char *lines) {
    FILE *file = fopen("input.jsonl", "wb");
    assert_non_null(file);
    fputs(lines, file);
    fclose(file);
    return run("<input.jsonl");
}

static void assert_matches(const char *name, const char *key, json_t *actual, json_t *expected) {
    const double early = json_number_value(expected) - json_number_value(actual);
    const bool good = strcmp(key, "error") == 0 ? json_is_string(actual)
                      : strcmp(key, "t") == 0   ? actual && early >= 0 && early <= 1.0 / 32768
                                                : json_equal(actual, expected);
    if (!good) {
        fail_msg("%s: the wrong \"%s\"", name, key);
    }
}

static void check_cases(const char *path, int32_t status, int32_t least) {
    const size_t flags = JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL;
    char quoted[2048];
    snprintf(quoted, sizeof quoted, "'%s'", path);
    assert_int_equal(run(quoted), status);
    FILE *cases = fopen(path, "r");
    int32_t count = 0;
    for (char *line = strtok(output, "\n"); line; line = strtok(NULL, "\n"), count++) {
        json_t *answer = json_loads(line, flags, NULL);
        json_t *query = json_loadf(cases, flags, NULL);
        const char *key;
        json_t *expected;
        assert_non_null(query);
        json_object_foreach(json_object_get(query, "expect"), key, expected) {
            assert_matches(json_string_value(json_object_get(query, "name")), key,
                           json_object_get(answer, key), expected);
        }
        json_decref(answer);
        json_decref(query);
    }
    assert_null(json_loadf(cases, flags, NULL));
    assert_true(count >= least);
    fclose(cases);
}

TEST(the_overlap_cases_get_their_answers) {
    check_cases(SOURCE_DIR "/tests/cases/overlap.jsonl", 1, 28);
}

TEST(the_sweep_cases_get_their_answers) {
    check_cases(SOURCE_DIR "/tests/cases/sweep.jsonl", 0, 14);
}

TEST(the_slide_cases_get_their_answers) {
    check_cases(SOURCE_DIR "/tests/cases/slide.jsonl", 1, 31);
    assert_int_equal(run("'" SOURCE_DIR "/docs/images/slide.jsonl' --draw slides.png"), 0);
}

TEST(the_combat_cases_get_their_answers) {
    check_cases(SOURCE_DIR "/tests/cases/combat.jsonl", 1, 22);
}

TEST(the_batch_cases_get_their_answers) {
    check_cases(SOURCE_DIR "/tests/cases/batch.jsonl", 1, 19);
}

TEST(the_map_cases_get_their_answers) {
    check_cases(SOURCE_DIR "/tests/cases/maps.jsonl", 0, 14);
    assert_int_equal(run("'" SOURCE_DIR "/tests/cases/maps.jsonl' --draw maps.png"), 0);
}

TEST(lengths_print_exactly_far_from_the_origin) {
    assert_int_equal(ask("{\"sweep\": [{\"box\": [999990, -1, 2, 2]}, "
                         "{\"box\": [1000000.00390625, -8, 1, 16]}], \"by\": [16.0078125, 0]}"),
                     0);
    assert_string_equal(output, "{\"hit\": true, \"t\": 0.5, \"normal\": [-1, 0], \"point\": "
                                "[1000000.00390625, 0], \"stop\": [999998.00390625, -1]}\n");
}

TEST(grazes_and_contacts_can_be_asked_for) {
    assert_int_equal(
        ask("{\"overlap\": [{\"point\": [0, 0]}, {\"circle\": [3, 4, 1]}], \"within\": 4}\n"
            "{\"measure\": [{\"point\": [0, 0]}, {\"circle\": [5, 0, 1]}]}\n"),
        0);
    assert_string_equal(output,
                        "{\"hit\": false, \"within\": true}\n"
                        "{\"hit\": false, \"distance\": 4, \"normal\": [-1, 0], \"push\": [0, 0], "
                        "\"on_a\": [0, 0], \"on_b\": [4, 0]}\n");
}

#define POINT "{\"point\": [0, 0]}"
#define MAP "\"tiles\": [\"#\"], \"tile_size\": 8"
#define AGAINST(shape) "{\"overlap\": [" POINT ", " shape "]}"

TEST(a_byte_order_mark_crlf_and_blank_lines_change_nothing) {
    assert_int_equal(ask("\xef\xbb\xbf" AGAINST(POINT) "\r\n \r\n" AGAINST(POINT)), 0);
    assert_string_equal(output, "{\"hit\": true}\n{\"hit\": true}\n");
}

TEST(a_bad_line_names_its_cause_and_the_rest_go_on) {
    const char *const cases[][2] = {
        {"{\"overlap\": \"\xff\"}", "not JSON"},
        {"[1]", "one of the keys"},
        {"{\"overlap\": [" POINT "]}", "two shapes"},
        {"{\"overlap\": [], \"b\\\"y\": 1}", "no key \"b\"y\""},
        {"{\"overlap\": [" POINT ", " POINT "], \"within\": -1}", "distance"},
        {"{\"sweep\": [" POINT ", " POINT "]}", "[dx, dy]"},
        {"{\"sweep\": [" POINT ", " POINT "], \"by\": [1e5, 0]}", "move is past"},
        {"{\"sweep\": [" POINT ", " POINT "], \"by\": [1, 0], \"ignore_leaving\": 1}",
         "true or false"},
        {"{\"sweep\": [" POINT "], \"by\": [1, 0]}", "2 or more shapes"},
        {"{\"sweep\": [" POINT ", " POINT "], \"by\": [1, 0], " MAP "}", "one shape"},
        {"{\"sweep\": [" POINT "], \"by\": [1e5, 0], " MAP "}", "move is past"},
        {"{\"overlap\": [" POINT "], \"within\": 1, " MAP "}", "not both"},
        {"{\"overlap\": [" POINT "], \"tile_shapes\": []}", "\"tiles\""},
        {"{\"overlap\": [" POINT "], " MAP ", \"tile_shapes\": [" POINT "]}", "[column, row]"},
        {"{\"overlap\": [" POINT "], " MAP ", \"tile_shapes\": [{\"cell\": [0, 0]}]}",
         "a shape is"},
        {AGAINST("{\"square\": [1]}"), "a shape is"},
        {AGAINST("{\"box\": [0, 0, 1, 1], \"at\": [1, 1]}"), "a shape is"},
        {AGAINST("{\"box\": [0, 0, \"1\", 1]}"), "[x, y, w, h]"},
        {AGAINST("{\"circle\": [0, 0, -1]}"), "negative"},
        {AGAINST("{\"circle\": [123456789012345678901234567890, 0, 1]}"), "position"},
        {AGAINST("{\"polygon\": [[0, 0], [8, 0], [2, 2], [0, 8]]}"), "concave"},
        {AGAINST("{\"polygon\": [[0, 0], [1, 1], [2, 2]]}"), "degenerate"},
        {AGAINST("{\"mask\": [\"##\", \"#\"]}"), "row 2 of \"mask\" is not as long as the first"},
        {AGAINST("{\"mask\": [1]}"), "row 1 of \"mask\" is not a string"},
        {AGAINST("{\"mask\": [\"#x\"]}"), "row 1"},
    };
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        char lines[512];
        snprintf(lines, sizeof lines, "%s\n" AGAINST(POINT) "\n", cases[i][0]);
        assert_int_equal(ask(lines), 1);
        json_t *answer = json_loads(output, JSON_DISABLE_EOF_CHECK, NULL);
        const char *message = json_string_value(json_object_get(answer, "error"));
        assert_true(message && strstr(message, "line 1: ") && strstr(message, cases[i][1]));
        assert_string_equal(strchr(output, '\n'), "\n{\"hit\": true}\n");
        json_decref(answer);
    }
    assert_int_equal(run("no-such-file 2>&1"), 1);
    assert_non_null(strstr(output, "no-such-file"));
}

/* The first line is too long to read, and the second to parse. A sanitizer cannot run in so little.
 */
TEST(a_line_that_does_not_fit_in_memory_gets_an_error_and_the_rest_go_on) {
#ifdef __SANITIZE_ADDRESS__
    skip();
#endif
    const char *command = "{ head -c 140000000 /dev/zero; echo; printf '['; yes '[],' | "
                          "head -n 3000000 | tr -d '\\n'; echo '0]'; echo '" AGAINST(
                              POINT) "'; } | "
                                     "(ulimit -v 200000; exec '" GRAZE "' query)";
    FILE *pipe = popen(command, "r");
    assert_non_null(pipe);
    output[fread(output, 1, sizeof output - 1, pipe)] = '\0';
    const int status = pclose(pipe);
    assert_int_equal(WEXITSTATUS(status), 1);
    assert_string_equal(output, "{\"error\": \"line 1: there is not enough memory\"}\n"
                                "{\"error\": \"line 2: there is not enough memory\"}\n"
                                "{\"hit\": true}\n");
}

TEST(the_picture_has_a_panel_for_each_query_and_spares_the_input) {
    assert_int_equal(run("'" SOURCE_DIR "/tests/cases/sweep.jsonl' --draw sweeps.png"), 0);
    const grz_sprite *picture;
    assert_ok(grz_sprite_load(&picture, "sweeps.png", NULL, NULL));
    assert_int_equal(picture->width, 4 * 256);
    assert_int_equal(picture->height, 4 * 192);
    grz_sprite_free(picture);
    assert_int_equal(ask(AGAINST(POINT)), 0);
    assert_int_not_equal(run("input.jsonl --draw input.jsonl 2>&1"), 0);
    assert_int_not_equal(run("--draw input.jsonl '" SOURCE_DIR "/tests/cases/sweep.jsonl' 2>&1"),
                         0);
    assert_int_equal(run("input.jsonl"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_overlap_cases_get_their_answers),
        cmocka_unit_test(the_sweep_cases_get_their_answers),
        cmocka_unit_test(the_slide_cases_get_their_answers),
        cmocka_unit_test(a_line_that_does_not_fit_in_memory_gets_an_error_and_the_rest_go_on),
        cmocka_unit_test(the_combat_cases_get_their_answers),
        cmocka_unit_test(the_batch_cases_get_their_answers),
        cmocka_unit_test(the_map_cases_get_their_answers),
        cmocka_unit_test(lengths_print_exactly_far_from_the_origin),
        cmocka_unit_test(grazes_and_contacts_can_be_asked_for),
        cmocka_unit_test(a_byte_order_mark_crlf_and_blank_lines_change_nothing),
        cmocka_unit_test(a_bad_line_names_its_cause_and_the_rest_go_on),
        cmocka_unit_test(the_picture_has_a_panel_for_each_query_and_spares_the_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The moves in tests/cases, each with its right answer. */
#include <jansson.h>
#include <stdio.h>
#include <string.h>

#include "sketch.h"

static uint32_t sides_named(const json_t *names) {
    static const char *const sides[] = {"left", "right", "up", "down"};
    uint32_t bits = 0;
    for (size_t i = 0; i < json_array_size(names); i++) {
        for (int32_t side = 0; side < COUNT_OF(sides); side++) {
            if (strcmp(json_string_value(json_array_get(names, i)), sides[side]) == 0) {
                bits |= 1U << side;
            }
        }
    }
    return bits;
}

enum { MOST_SOLIDS = 64 };

static grz_move_options read_options(const json_t *query, grz_solid solids[MOST_SOLIDS]) {
    const json_t *list = json_object_get(query, "solids");
    assert_true(json_array_size(list) <= MOST_SOLIDS);
    for (size_t i = 0; i < json_array_size(list); i++) {
        grz_solid solid = {0};
        int one_way = 0;
        assert_int_equal(json_unpack(json_array_get(list, i), "{s:[FFFF], s?[FF], s?b}", "box",
                                     &solid.box.x, &solid.box.y, &solid.box.width,
                                     &solid.box.height, "by", &solid.by.x, &solid.by.y, "one_way",
                                     &one_way),
                         0);
        solid.one_way = one_way;
        solids[i] = solid;
    }
    return (grz_move_options){.stay_grounded =
                                  json_is_true(json_object_get(query, "stay_grounded")),
                              .solids = solids,
                              .solid_count = (int32_t)json_array_size(list)};
}

static void check_case(json_t *query) {
    const char *name;
    grz_rect body;
    grz_vec by;
    grz_vec at;
    json_t *rows;
    json_t *blocked;
    double size;
    int stuck;
    assert_int_equal(json_unpack(query, "{s:s, s:[FFFF], s:[FF], s:o, s:F, s:{s:[FF], s:o, s:b}}",
                                 "name", &name, "move", &body.x, &body.y, &body.width, &body.height,
                                 "by", &by.x, &by.y, "tiles", &rows, "tile_size", &size, "expect",
                                 "at", &at.x, &at.y, "blocked", &blocked, "stuck", &stuck),
                     0);
    const size_t columns = json_string_length(json_array_get(rows, 0));
    sketch level;
    sketch_blank(&level, (int32_t)columns, (int32_t)json_array_size(rows), size, size);
    for (size_t row = 0; row < json_array_size(rows); row++) {
        memcpy(&level.cells[row * columns], json_string_value(json_array_get(rows, row)), columns);
    }
    level.map.open = json_is_true(json_object_get(query, "open"));
    grz_solid solids[MOST_SOLIDS];
    const grz_move_options options = read_options(query, solids);
    grz_moved moved;
    assert_ok(grz_move(&body, by.x, by.y, &level.map, &options, &moved));
    if (body.x != at.x || body.y != at.y || moved.blocked != sides_named(blocked) ||
        moved.stuck != stuck || moved.crushed) {
        fail_msg("%s: at %g, %g, blocked %u, stuck %d", name, body.x, body.y, moved.blocked,
                 moved.stuck);
    }
}

TEST(every_case_gets_its_answer) {
    FILE *file = fopen(SOURCE_DIR "/tests/cases/move.jsonl", "r");
    assert_non_null(file);
    int32_t count = 0;
    for (json_t *query; (query = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL)); count++) {
        check_case(query);
        json_decref(query);
    }
    assert_true(feof(file) && count >= 23);
    fclose(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_case_gets_its_answer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

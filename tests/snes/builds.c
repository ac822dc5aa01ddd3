/* The assembly and cc65's build of the C against the desktop's build, and what each call costs. */
#include <string.h>

#include "../../snes/roms/benchmark/results.h"
#include "questions.h"
#include "rig.h"

static void examine(const char *rom, int32_t batches) {
    assert_true(emulator_open(rom, (emulator_hooks){0}));
    assert_true(emulator_run_until(1));
    uint8_t *asked = variable("asked");
    rng r = {65816};
    for (int32_t batch = 0; batch < batches; batch++) {
        u8 tiles[EXAM_TILES];
        Question questions[EXAM_BATCH];
        random_tiles(&r, tiles);
        for (int32_t i = 0; i < EXAM_BATCH; i++) {
            questions[i] = random_question(&r);
        }
        memcpy(variable("tiles"), tiles, sizeof tiles);
        write_words(variable("questions"), questions, sizeof questions);
        *asked = 1;
        for (int32_t frames = 0; *asked; frames++) {
            assert_true(frames < 200);
            emulator_run();
        }

        Answer answers[EXAM_BATCH];
        read_words(answers, variable("answers"), sizeof answers);
        for (int32_t i = 0; i < EXAM_BATCH; i++) {
            Answer expected;
            answer(&questions[i], tiles, &expected);
            assert_memory_equal(&answers[i], &expected, sizeof expected);
        }
    }
    emulator_close();
}

TEST(the_assembly_answers_as_the_desktop_does) {
    examine(ROM("exam_asm"), 100);
}

TEST(the_c_of_cc65_answers_as_the_desktop_does) {
    examine(ROM("exam_c"), 50);
}

/* Emulated cycles are counted and not timed, so they are the same on any machine. */
TEST(the_assembly_keeps_within_its_budgets) {
    static const struct {
        const char *name;
        int32_t budget, returns;
    } trials[TRIALS] = {
        [BOX_HIT] = {"box hit", 2000, 1},
        [MISS_LEFT] = {"miss on the left", 1200, 0},
        [MISS_RIGHT] = {"miss on the right", 1200, 0},
        [TILE] = {"tile", 1550, 7},
        [TILE_UNEXPANDED] = {"tile without the macro", 2400, 7},
        [BULLETS_SPREAD] = {"bullet, spread", 320, 2},
        [BULLETS_IN_COLUMN] = {"bullet, in the column", 400, 0},
        [BULLETS_ALL_HIT] = {"bullet, all hit", 800, 128},
    };
    assert_true(emulator_open(ROM("benchmark"), (emulator_hooks){0}));
    assert_true(emulator_run_until(1));
    u16 costs[TRIALS][VERSIONS];
    read_words(costs, variable("cycles"), sizeof costs);
    const uint8_t *returns = variable("returned");
    for (int32_t i = 0; i < TRIALS; i++) {
        print_message("%-24s %6d in assembly %6d in C\n", trials[i].name, costs[i][IN_ASSEMBLY],
                      costs[i][IN_C]);
        assert_in_range(costs[i][IN_ASSEMBLY], 200, trials[i].budget);
        assert_true(costs[i][IN_ASSEMBLY] < costs[i][IN_C]);
        assert_int_equal(returns[i * VERSIONS + IN_ASSEMBLY], trials[i].returns);
        assert_int_equal(returns[i * VERSIONS + IN_C], trials[i].returns);
    }
    emulator_close();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_assembly_keeps_within_its_budgets),
        cmocka_unit_test(the_assembly_answers_as_the_desktop_does),
        cmocka_unit_test(the_c_of_cc65_answers_as_the_desktop_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

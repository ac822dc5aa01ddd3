#include "fixtures.h"

TEST(every_verb_has_help_with_examples_and_is_in_the_man_page) {
    static const char *const verbs[] = {"inspect", "draw", "fit", "tune", "bake", "query"};
    for (int32_t i = 0; i < COUNT_OF(verbs); i++) {
        run(0, "graze --help | grep '^  %s '", verbs[i]);
        run(0, "graze %s --help | sed -n '/^Examples:/,$p' | grep 'graze %s'", verbs[i], verbs[i]);
        run(0,
            "sed 's/\\\\-/-/g' \"$SOURCE/cli/graze.1\" >page; "
            "for word in $(graze help %s | grep -o -e '--[a-z-]*'); do "
            "grep -q -e $word page && grep -q -e $word \"$SOURCE/docs/tool.md\" || echo $word; "
            "done",
            verbs[i]);
        assert_string_equal(printed(), "");
    }
    run(0, "graze --version");
    assert_string_equal(printed(), "graze " GRZ_VERSION "\n");
}

TEST(bad_usage_is_status_2_and_names_the_cause) {
    static const char *const cases[][2] = {
        {"", "Usage:"},
        {"polish", "no verb 'polish'"},
        {"inspect", "needs a file"},
        {"inspect --jason sheet.png", "no option --jason"},
        {"inspect --json=yes sheet.png", "takes no value"},
        {"inspect sheet.png --margin", "needs a value"},
        {"inspect sheet.png --margin 1.5", "whole number from 0"},
        {"inspect sheet.png --frame-size 0x8", "16x24"},
        {"inspect sheet.png --frame-size 8x", "16x24"},
        {"inspect sheet.png --key pink", "ff00ff"},
        {"inspect sheet.png --key ff00ff --clear-index 0", "not both"},
        {"draw sheet.png other.png", "'other.png' is one file too many"},
        {"draw sheet.png --region 1,2,3", "X,Y,WIDTH,HEIGHT"},
        {"draw sheet.png --level one", "is a sprite"},
        {"fit sheet.png --frames 1-0", "rising range"},
        {"fit sheet.png --shrink nan", "from 0.01 to 1"},
        {"fit sheet.png --shape blob", "box|circle"},
        {"fit sheet.png --save --ignore-hitbox-file", "would lose"},
        {"bake sheet.png --name int", "keeps that name"},
        {"bake sheet.png --name 9a", "start with a letter"},
        {"bake sheet.png --name grz_box", "keeps that prefix"},
        {"bake sheet.png sheet.png --name both", "names one file"},
        {"bake sheet.png --snes --art", "no 16-bit form"},
        {"bake sheet.png -o a.c --header ./a.c", "same file"},
    };
    write_sheet("");
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        run(2, "graze %s", cases[i][0]);
        assert_contains(complained(), cases[i][1]);
        assert_string_equal(printed(), "");
    }
}

TEST(bad_input_is_status_1_and_names_the_file) {
    static const char *const cases[][2] = {
        {"inspect absent.png", "absent.png"},
        {"inspect cut.png", "cut.png"},
        {"inspect cave.tmx --layers Sky", "Ground"},
        {"inspect sheet.png >/dev/full", "standard output"},
        {"draw sheet.png --frames 2", "no frame 2"},
        {"draw sheet.png -o absent/out.png", "absent/out.png"},
        {"draw cave.tmx --level Moon", "the levels are"},
        {"fit cave.tmx", "needs a sprite"},
        {"tune cave.tmx", "needs a sprite"},
        {"bake sheet.png -o absent/out.c", "absent/out.c"},
    };
    write_sheet("");
    write_cave();
    run(0, "head -c 60 sheet.png >cut.png");
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        run(1, "graze %s", cases[i][0]);
        assert_contains(complained(), cases[i][1]);
    }
    run(1, "export SDL_VIDEODRIVER=dummy; graze tune sheet.png");
    assert_contains(complained(), "no display");
}

TEST(no_verb_overwrites_a_file_that_it_reads) {
    static const char *const lines[] = {
        "draw sheet.png -o ./sheet.png",    "draw sheet.png -o link.png",
        "draw atlas.json -o sheet.png",     "bake sheet.png -o sheet.hitbox.json",
        "bake cave.tmx --header tiles.tsx", "bake cave.tmx sheet.png -o sheet.png",
    };
    write_awkward_atlas();
    write_cave();
    run(0, "ln -s sheet.png link.png && cksum * >.sums");
    for (int32_t i = 0; i < COUNT_OF(lines); i++) {
        run(1, "graze %s", lines[i]);
        assert_contains(complained(), "would overwrite the input");
    }
    run(0, "cksum * | cmp - .sums");
}

TEST(an_output_is_replaced_whole_or_not_at_all) {
    write_sheet("");
    write_text("out", "/* Written by graze bake. old");
    run(1, "graze bake sheet.png absent.png -o out");
    run(0, "cat out");
    assert_string_equal(printed(), "/* Written by graze bake. old");
    /* A second name for the old file shows that it was never written to. */
    run(0, "ln out first && graze bake sheet.png -o out && cp sheet.png png && ln png second && "
           "graze draw sheet.png -o png && cmp second sheet.png && ! cmp -s png second && "
           "tail -c 3 first && ls");
    assert_string_equal(printed(), "oldfirst\nout\npng\nsecond\nsheet.hitbox.json\nsheet.png\n");
}

TEST(a_forgotten_output_name_costs_no_file) {
    static const char *const lines[] = {
        "bake -o *.png", "draw -o *.tmx", "bake sheet.png -o main.c",
        "bake sheet.png --header new.h -o main.c", "bake sheet.png --header main.c"};
    write_sheet("");
    write_cave();
    write_far_map();
    write_text("main.c", "int main(void) { return 0; }");
    run(0, "cp sheet.png art.png && cksum * >.sums");
    for (int32_t i = 0; i < COUNT_OF(lines); i++) {
        run(1, "graze %s", lines[i]);
        assert_contains(complained(), "so it is not replaced");
    }
    run(0, "cksum * | cmp - .sums && : >empty && graze bake sheet.png -o empty && test -s empty");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(every_verb_has_help_with_examples_and_is_in_the_man_page),
        COMMAND_TEST(bad_usage_is_status_2_and_names_the_cause),
        COMMAND_TEST(bad_input_is_status_1_and_names_the_file),
        COMMAND_TEST(no_verb_overwrites_a_file_that_it_reads),
        COMMAND_TEST(an_output_is_replaced_whole_or_not_at_all),
        COMMAND_TEST(a_forgotten_output_name_costs_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

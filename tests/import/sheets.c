/* Sheets as Aseprite and TexturePacker really export them. */
#include "loading.h"

#include <stdarg.h>

static char json[1 << 16];

static void add(char *to, const char *format, ...) __attribute__((format(printf, 2, 3)));
static void add(char *to, const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)vsprintf(to + strlen(to), format, values); /* NOLINT(clang-analyzer-valist.*) */
    va_end(values);
}

static grz_status quoted_sprite(const char *text) {
    memmove(json, text, strlen(text) + 1);
    for (char *c = strchr(json, '\''); c; c = strchr(c, '\'')) {
        *c = '"';
    }
    return sprite_from(json);
}

#define ASEPRITE "'meta': {'app': 'https://www.aseprite.org/', 'image': 'walk.png'"
#define DOT "{'frame': {'w': 2, 'h': 2}}"

/* Frames' names with | between; tags as "name 0 3"; slices as "name 0 2", with the frames of their
 * keys. Each key's x is its frame. */
static void load_sheet(const char *names, const char *tags, const char *slices) {
    char name[32];
    int from = 0;
    int to = 0;
    int used = 0;
    json[0] = '\0';
    add(json, "{'frames': [");
    for (const char *c = names; *c; c += strcspn(c, "|"), c += *c != '\0') {
        add(json, "%s{'filename': '%.*s', 'frame': {'w': 2, 'h': 2}}", c == names ? "" : ",",
            (int)strcspn(c, "|"), c);
    }
    add(json, "], " ASEPRITE ", 'frameTags': [");
    /* NOLINTBEGIN(cert-err34-c) */
    for (const char *c = tags; sscanf(c, "%31s %d %d%n", name, &from, &to, &used) == 3; c += used) {
        add(json, "%s{'name': '%s', 'from': %d, 'to': %d}", c == tags ? "" : ",", name, from, to);
    }
    add(json, "], 'slices': [");
    for (const char *c = slices; sscanf(c, "%31s %d %d%n", name, &from, &to, &used) == 3;
         c += used) {
        add(json,
            "%s{'name': '%s', 'keys': [{'frame': %d, 'bounds': {'x': %d, 'w': 1, 'h': 1}},"
            "{'frame': %d, 'bounds': {'x': %d, 'w': 1, 'h': 1}}]}",
            c == slices ? "" : ",", name, from, from, to, to);
    }
    /* NOLINTEND(cert-err34-c) */
    add(json, "]}}");
    assert_loads(quoted_sprite(json));
}

/* The tags, and then each frame's hitboxes by their first letters and their x. */
static const char *outcome(void) {
    static char text[4096];
    text[0] = '\0';
    for (int32_t i = 0; i < sprite->tag_count; i++) {
        const grz_tag *const tag = &sprite->tags[i];
        add(text, "%s %d %d ", tag->name, tag->first, tag->last);
    }
    for (const grz_frame *f = sprite->frames; f < sprite->frames + sprite->frame_count; f++) {
        add(text, "|");
        for (int32_t i = 0; i < f->hitbox_count; i++) {
            add(text, "%c%g", f->hitboxes[i].name[0], grz_bounds(&f->hitboxes[i].shape).x);
        }
    }
    return text;
}

TEST(tags_and_slices_land_on_their_own_frames) {
    static const struct {
        const char *names, *tags, *slices, *outcome, *warning;
    } cases[] = {
        /* One whole sprite, whatever its frames are called. */
        {"a 0.ase|a 1.ase|a 2.ase", "i 0 0 r 1 2", "s 0 2", "i 0 0 r 1 2 |s0|s0|s2", ""},
        {"a 1.ase|a 2.ase|a 3.ase", "r 1 2", "s 0 2", "r 1 2 |s0|s0|s2", ""},
        {"a #i 0.ase|a #r 1.ase|a #r 2.ase", "i 0 0 r 1 2", "s 0 2", "i 0 0 r 1 2 |s0|s0|s2", ""},
        {"i0|r0|r1|3|4|5|6", "i 0 0 r 1 2", "s 0 4", "i 0 0 r 1 2 |s0|s0|s0|s0|s4|s4|s4", ""},
        {"i 0.ase|r 0.ase|r 1.ase", "i 0 0 r 1 2", "s 0 2", "i 0 0 r 1 2 |s0|s0|s2", ""},
        {"a|a|a", "r 1 2", "s 0 2", "r 1 2 |s0|s0|s2", ""},
        {"i|r|r", "i 0 0 r 1 2", "s 0 2", "i 0 0 r 1 2 |s0|s0|s2", ""},
        /* Without its empty frames, and with its layers or its tags apart. */
        {"a 1.ase|a 3.ase|a 4.ase", "i 0 2 r 3 5", "s 0 4", "i 0 0 r 1 2 |s0|s0|s4", ""},
        {"a (x) 0.ase|a (x) 1.ase|a (y) 0.ase|a (y) 1.ase", "r 1 1", "s 0 1", "r 1 1 |s0|s1|s0|s1",
         ""},
        {"a #all 0.ase|a #all 1.ase|a #end.ase", "all 0 1 end 1 1", "s 0 1",
         "all 0 1 end 2 2 |s0|s1|s1", ""},
        {"a #t.ase|a #t.ase", "t 1 1 t 4 4", "s 0 4", "t 0 0 t 1 1 |s0|s4", ""},
        /* One tag. */
        {"a #r 0.ase|a #r 1.ase", "i 0 1 r 2 3", "s 0 3", "r 0 1 |s0|s3", ""},
        {"a #i 0.ase|a #i 1.ase", "i 0 1 r 2 3", "s 0 3", "i 0 1 |s0|s0", ""},
        {"a 0.ase|a 1.ase", "i 0 2 r 3 4", "s 0 4", "r 0 1 |s0|s4", "taken to show the tag \"r\""},
        {"a 0.ase|a 1.ase", "i 0 1 r 2 3", "s 0 3", "i 0 1 |s0|s0", "do not tell which"},
        {"a #r 0.ase|a #r 1.ase", "", "s 0 3", "|s0|s0", "export the list of tags too"},
        /* Several sprites. */
        {"hero.ase|bat.ase", "i 0 0 f 0 0", "hero_s 0 0 bat_s 0 0", "i 0 0 f 1 1 |h0|b0", ""},
        {"a 0.ase|a 1.ase|b 0.ase|b 1.ase", "i 0 0 r 1 1 f 0 1", "s 0 0 s 0 1",
         "i 0 0 r 1 1 f 2 3 |s0|s0|s0|s1", ""},
        {"a_0|b_0|b_1", "f 0 1", "s 1 1", "f 1 2 |||s1", ""},
        {"a--i--0|a--r--1|b--r--0|c--f--0", "i 0 0 r 1 1 r 0 0 f 0 0", "f 0 0",
         "i 0 0 r 1 1 r 2 2 f 3 3 ||||f0", ""},
        {"i 0|r 1|f 0|f 1", "i 0 0 r 1 1 f 0 1", "f 0 0 f 0 1", "i 0 0 r 1 1 f 2 3 |||f0f0|f0f1",
         ""},
        {"a_i_0|a_r_0|a_r_1|b_r_0", "i 0 0 r 1 2 r 0 0", "s 0 2 s 0 0",
         "i 0 0 r 1 2 r 3 3 |s0|s0|s2|s0", ""},
        {"a.ase|b.ase", "t 0 0", "", "t 0 0 ||", "the tag \"t\" could be any sprite's"},
        {"a.ase|b.ase", "", "s 0 0", "|s0|s0", "that of \"a.ase\" to that of \"b.ase\""},
        {"x|y|z", "i 1 2 f 0 0", "", "i 1 2 f 0 0 |||", "do not tell which"}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        load_sheet(cases[i].names, cases[i].tags, cases[i].slices);
        assert_string_equal(outcome(), cases[i].outcome);
        assert_warned(cases[i].warning);
        if (!*cases[i].warning) {
            assert_no_warning();
        }
    }
    assert_loads(load_sprite(FIXTURES "troop.json", NULL));
    assert_string_equal(outcome(), "idle 0 0 run 1 2 fly 3 4 |b0|b0|b3||b2");
    assert_no_warning();
}

/* Exports random sprites as Aseprite does. With no warning, each tag must be where it was put. */
TEST(a_sheet_of_random_sprites_is_right_or_warned_of) {
    rng r = {16};
    int32_t certain = 0;
    for (int32_t round = 0; round < 300; round++) {
        char names[2048] = "";
        char tags[1024] = "";
        char expected[1024] = "";
        const bool split = random_chance(&r, 30);
        int32_t total = 0;
        for (char title = 'a', last = (char)random_int(&r, 'a', 'd'); title <= last; title++) {
            const int32_t count = random_int(&r, 1, 7);
            for (int32_t from = 0, to; from < count; from = to + 1) {
                to = random_int(&r, from, count - 1);
                if (random_chance(&r, 15)) {
                    continue;
                }
                add(tags, "t%c%d %d %d ", title, from, from, to);
                const int32_t first = split ? total : total + from;
                add(expected, "t%c%d %d %d ", title, from, first, first + to - from);
                for (int32_t i = from; split && i <= to; i++, total++) {
                    add(names, "%c #t%c%d %d.ase|", title, title, from, i - from);
                }
            }
            for (int32_t i = 0; !split && i < count; i++, total++) {
                add(names, "%c %d.ase|", title, i);
            }
        }
        if (total > 0) {
            load_sheet(names, tags, "");
        }
        if (total > 0 && report.warning_count == 0) {
            certain++;
            assert_memory_equal(outcome(), expected, strlen(expected));
        }
    }
    assert_in_range(certain, 230, 300);
}

/* The middle of the flag's first three columns is solid, and the middle of its last three is not.
 */
TEST(inner_padding_is_no_part_of_a_frame) {
#define PADDED(x)                                                                                  \
    "{'frame': {'x': " #x ", 'w': 3, 'h': 3}, 'duration': 1, 'sourceSize': {'w': 4, 'h': 3}, "     \
    "'spriteSourceSize': {'x': 1, 'y': 0, 'w': 1, 'h': 1}}"
    assert_loads(quoted_sprite(
        "{'frames': [" PADDED(0) ", " PADDED(2) "], 'meta': {'image': 'flag-rgba.png'}}"));
    assert_no_warning();
    assert_string_equal(mask_picture(&sprite->frames[0].mask), ".#..|....|....");
    assert_string_equal(mask_picture(&sprite->frames[1].mask), "....|....|....");
}

TEST(a_renamed_pair_loads_with_a_warning) {
    static const char text[] = "{\"frames\": [{\"frame\": {\"w\": 4, \"h\": 2}}], \"meta\": "
                               "{\"image\": \"old.png\"}}";
    const grz_sprite_options options = {.source = from_memory(text, strlen(text))};
    assert_loads(load_sprite("walk.json", &options));
    assert_string_equal(mask_picture(&sprite->frames[0].mask), "###.|#...");
    assert_warned("walk.json: \"image\": there is no \"old.png\", so the sheet is taken to be "
                  "\"walk.png\"");
    assert_refused(load_sprite("other.json", &options), GRZ_ERROR_FILE, "refers to \"old.png\"");
}

TEST(repeated_keys_and_raw_line_breaks_lose_nothing) {
    assert_loads(quoted_sprite("{'frames': {'a': " DOT ", 'a' : " DOT ", 'b\\'{:': " DOT
                               "}, 'meta': {'image': 'old.png', "
                               "'image': 'walk.png', 'frames': {'x': {}}, 'slices': [{'name': 's', "
                               "'data': 'a\r\n\tb\\\\', "
                               "'keys': [{'frame': 2, 'bounds': {'w': 1, 'h': 1}}]}]}}"));
    assert_no_warning();
    assert_int_equal(sprite->frame_count, 3);
    assert_string_equal(sprite->frames[1].name, "a");
    assert_string_equal(sprite->frames[2].name, "b\"{:");
    assert_string_equal(grz_property_find(sprite->frames[2].hitboxes[0].properties, "data")->text,
                        "a\r\n\tb\\");
    assert_refused(quoted_sprite("{'frames': {'a': " DOT ",\n'"), GRZ_ERROR_FORMAT, "line 2");
    assert_refused(quoted_sprite("{'tilewidth': 1, 'tilewidth': 2}"), GRZ_ERROR_FORMAT,
                   "duplicate");
}

TEST(a_slice_that_is_nowhere_is_left_out) {
    assert_loads(quoted_sprite("{'frames': [" DOT "], " ASEPRITE ", 'slices': [{'name': 'far', "
                               "'keys': [{'bounds': {'x': 9000000, 'w': 1, 'h': 1}}]}]}}"));
    assert_int_equal(sprite->frames[0].hitbox_count, 0);
    assert_warned("slice \"far\": it is left out from frame 0 on");
}

/* A search of all the frames for each animation would pass the limit on steps. */
TEST(thousands_of_animations_are_found_by_name) {
    enum { COUNT = 24000 };
    char *const text = malloc(COUNT * 80);
    char *end = text + sprintf(text, "{\"meta\": {\"image\": \"walk.png\"}, \"frames\": {");
    for (int32_t i = 0; i < COUNT; i++) {
        end += sprintf(end, "%s\"f%d\":{\"frame\":{\"w\":1,\"h\":1}}", i ? "," : "", i);
    }
    end += sprintf(end, "}, \"animations\": {");
    for (int32_t i = 0; i < COUNT; i++) {
        end += sprintf(end, "%s\"a%d\":[\"f%d\"]", i ? "," : "", i, COUNT - 1 - i);
    }
    (void)sprintf(end, "}}");
    assert_loads(sprite_from(text));
    free(text);
    assert_int_equal(sprite->tag_count, COUNT);
    assert_int_equal(grz_sprite_tag(sprite, "a7")->first, COUNT - 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tags_and_slices_land_on_their_own_frames),
        cmocka_unit_test(a_sheet_of_random_sprites_is_right_or_warned_of),
        cmocka_unit_test(inner_padding_is_no_part_of_a_frame),
        cmocka_unit_test(a_renamed_pair_loads_with_a_warning),
        cmocka_unit_test(repeated_keys_and_raw_line_breaks_lose_nothing),
        cmocka_unit_test(a_slice_that_is_nowhere_is_left_out),
        cmocka_unit_test(thousands_of_animations_are_found_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

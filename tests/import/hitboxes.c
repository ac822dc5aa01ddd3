/* NAME.hitbox.json, read and saved. */
#include "loading.h"

#include <locale.h>

static grz_status with_file(const char *text) {
    offer("ship.hitbox.json", text);
    return load_sprite("ship.png", &(grz_sprite_options){.source = from_memory(NULL, 0)});
}

/* Loads a copy of the ship with this hitbox file, or none, in the scratch folder. */
static void load_copy(const char *text, const grz_sprite_options *options) {
    const blob png = read_blob(FIXTURES "ship.png");
    assert_ok(grz_file_save(scratch("copy.v2.PNG"), png.data, png.size, NULL));
    (void)remove(scratch("copy.v2.hitbox.json"));
    if (text) {
        assert_ok(grz_file_save(scratch("copy.v2.hitbox.json"), text, strlen(text), NULL));
    }
    assert_loads(load_sprite(scratch("copy.v2.PNG"), options));
}

static grz_status save(const grz_sprite *edited) {
    return grz_sprite_save_hitboxes(edited, scratch("copy.v2.PNG"), &report);
}

static const char *saved(const grz_sprite *edited) {
    static blob content;
    assert_loads(save(edited));
    content = read_blob(scratch("copy.v2.hitbox.json"));
    return content.data;
}

static const char *shape_of(int32_t frame, const char *name) {
    return shapes_text(grz_frame_hitbox(&sprite->frames[frame], name), 1);
}

TEST(a_version_1_file_loads_with_no_options) {
    assert_loads(load_sprite(FIXTURES "ship.png", NULL));
    assert_no_warning();
    assert_int_equal(sprite->frame_count, 4);
    assert_int_equal(grz_mask_count(&sprite->frames[2].mask), 24);
    assert_string_equal(shape_of(0, "core"), "circle 4 4 1.10156");
    assert_string_equal(shape_of(3, "hull"), "box 1 2 6 4");
    assert_string_equal(shape_of(1, "nose"), "point 4 0");
    assert_string_equal(shape_of(2, "wing"), "capsule 1 5 7 5 0.5");
    assert_string_equal(shape_of(2, "fin"), "polygon 2 1 4 6");
    assert_string_equal(shape_of(2, "spark"), "mask 3 6 2 2");
    assert_string_equal(mask_picture(grz_frame_hitbox(&sprite->frames[2], "spark")->mask), "#.|##");
    assert_null(grz_frame_hitbox(&sprite->frames[1], "core"));
    assert_vec(sprite->frames[1].pivot, 4, 4.1);
    assert_vec(sprite->frames[3].pivot, 0, 8);
}

TEST(options_win_over_the_file_and_the_file_over_the_sprite) {
    assert_loads(load_sprite(
        FIXTURES "ship.png",
        &(grz_sprite_options){.frame_height = 18, .clear = GRZ_CLEAR_BY_KEY, .key = 0x0a141e}));
    assert_int_equal(grz_mask_count(&sprite->frames[0].mask), 8 * 18 - 32);
    assert_warned("frames \"3\": the sprite's frames end at 1");
    offer("knight.hitbox.json", "{\"version\": 1, \"frames\": {\"2\": {\"hitboxes\": []}}}");
    assert_loads(
        load_sprite("knight.aseprite", &(grz_sprite_options){.source = from_memory(NULL, 0)}));
    assert_string_equal(shape_of(0, "hurt"), "box 1 0 2 3");
    assert_int_equal(sprite->frames[2].hitbox_count, 0);
    assert_vec(sprite->frames[2].pivot, -1, 1);
}

#define V1(more) "{\"version\": 1, " more "}"
#define ONE(shape) V1("\"hitboxes\": [{\"name\": \"a\", " shape "}]")

TEST(a_wrong_file_is_refused_with_the_place_and_the_cause) {
    static const struct {
        const char *text;
        grz_status status;
        const char *message;
    } cases[] = {
        {"{\"version\": 2, \"frames\": 7}", GRZ_ERROR_UNSUPPORTED,
         "ship.hitbox.json: this hitbox file is version 2"},
        {"{}", GRZ_ERROR_FORMAT, "\"version\" is missing"},
        {"", GRZ_ERROR_FORMAT, "the file is empty"},
        {"{\"version\": 1,\n\"hitb", GRZ_ERROR_FORMAT, "line 2"},
        {ONE("\"circel\": [1, 2, 3]"), GRZ_ERROR_FORMAT,
         "hitbox 0 \"a\": a hitbox needs exactly one of"},
        {ONE("\"circle\": [1, 2]"), GRZ_ERROR_FORMAT,
         "\"circle\" must be a list of 3 numbers, not [1, 2]"},
        {ONE("\"circle\": [1, 2, -3]"), GRZ_ERROR_NEGATIVE, "hitbox 0"},
        {ONE("\"polygon\": [[0, 0], [2, 1], [4, 0], [2, 4]]"), GRZ_ERROR_CONCAVE, "split it"},
        {ONE("\"mask\": [\"##\", \"#\"]"), GRZ_ERROR_FORMAT,
         "row 2 of \"mask\" is not as long as the first"},
        {V1("\"frames\": {\"2-1\": {}}"), GRZ_ERROR_FORMAT, "frames \"2-1\": a key here"},
        {V1("\"frames\": {\"1\": []}"), GRZ_ERROR_FORMAT, "must be an object"},
        {V1("\"frames\": {\"2\": {}, \"0-3\": {}}"), GRZ_ERROR_FORMAT,
         "frame 2 is also in \"0-3\""},
        {V1("\"key\": \"pink\""), GRZ_ERROR_FORMAT, "not \"pink\""},
        {V1("\"key\": \"#ff00ff\", \"clear_index\": 0"), GRZ_ERROR_FORMAT, "not both"},
        {V1("\"pivot\": [1e9, 0]"), GRZ_ERROR_POSITION, "ship.hitbox.json"}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(with_file(cases[i].text), cases[i].status, cases[i].message);
    }
    assert_loads(with_file(V1("\"hitboxs\": [], \"key\": \"#FF00ff\"")));
    assert_warned("\"hitboxs\" is passed over: the keys here are version,");
}

TEST(a_shape_may_have_numbers_in_strings_and_null_keys) {
    assert_loads(with_file(ONE("\"circle\": [\"1\", \" 2.5\", 3], \"box\": null, \"at\": [9, 9]")));
    assert_string_equal(shape_of(0, "a"), "circle 1 2.5 3");
    assert_loads(with_file(ONE("\"mask\": [\"#.\"], \"at\": null")));
    assert_string_equal(shape_of(0, "a"), "mask 0 0 2 1");
}

TEST(a_flipped_mask_is_saved_as_it_collides) {
    load_copy(ONE("\"mask\": [\"##.\", \"#..\"], \"at\": [1, 2]"), NULL);
    grz_hitbox hitbox = sprite->frames[0].hitboxes[0];
    hitbox.shape.flip_x = true;
    const grz_frame frame = {.hitboxes = &hitbox, .hitbox_count = 1};
    assert_holds(saved(&(grz_sprite){.frames = &frame, .frame_count = 1}),
                 "{\"name\": \"a\", \"mask\": [\".##\", \"..#\"], \"at\": [1, 2]}");
}

TEST(saving_what_was_loaded_changes_no_byte) {
    const blob fixture = read_blob(FIXTURES "ship.hitbox.json");
    load_copy(fixture.data, NULL);
    assert_string_equal(saved(sprite), fixture.data);
}

TEST(saving_records_the_options) {
    load_copy(NULL, &(grz_sprite_options){.frame_width = 8,
                                          .frame_height = 8,
                                          .margin = 1,
                                          .spacing = 2,
                                          .min_alpha = 9,
                                          .clear = GRZ_CLEAR_BY_KEY,
                                          .key = 0xff00ff});
    assert_holds(saved(sprite), "\"key\": \"#ff00ff\"");
    assert_loads(load_sprite(scratch("copy.v2.PNG"), NULL));
    assert_int_equal(sprite->frame_count, 4);
    assert_int_equal(sprite->sheet.min_alpha, 9);
    assert_int_equal(grz_mask_count(&sprite->frames[3].mask), 32);
}

TEST(an_edit_keeps_all_else_that_the_file_held) {
    load_copy(V1("\"own\": [1.5], \"hitboxes\": [{\"name\": \"a\", \"box\": [0, 0, 1, 1], "
                 "\"user\": 7}, {\"name\": \"b\", \"point\": [0.1, 0], \"user\": 8}], \"frames\": "
                 "{\"0-9\": {\"comment\": \"all\"}}"),
              NULL);
    grz_hitbox hitboxes[2] = {sprite->frames[0].hitboxes[0], sprite->frames[0].hitboxes[1]};
    grz_frame frame = sprite->frames[0];
    grz_sprite edited = *sprite;
    edited.frames = &frame;
    frame.hitboxes = hitboxes;
    assert_ok(grz_circle(&hitboxes[0].shape, 1, 2, 3));
    hitboxes[1].name = "\"é\"";
    const char *const text = saved(&edited);
    assert_holds(text, "\"own\": [1.5]");
    assert_holds(text, "{\"name\": \"a\", \"user\": 7, \"circle\": [1, 2, 3]}");
    assert_holds(text, "{\"name\": \"\\\"é\\\"\", \"point\": [0.1, 0], \"user\": 8}");
    assert_holds(text, "\"0\": {\n      \"comment\": \"all\"");
    assert_holds(text, "\"1-9\": {\n      \"comment\": \"all\"");

    hitboxes[1].name = "\xff";
    assert_refused(save(&edited), GRZ_ERROR_OPTION,
                   "frame 0, hitbox 1: the hitbox's name is not UTF-8");
    hitboxes[0].shape = (grz_shape){0};
    assert_status(save(&edited), GRZ_ERROR_SHAPE);
    assert_status(save(NULL), GRZ_ERROR_NULL);
    assert_ok(grz_file_save(scratch("copy.v2.hitbox.json"), "{\"version\": 2}", 14, NULL));
    assert_refused(save(sprite), GRZ_ERROR_UNSUPPORTED, "version 2");
}

static grz_shape random_shape(rng *r) {
    const double x = random_pixels(r, -1000000, 1000000);
    const double y = random_pixels(r, -9, 9);
    const double size = random_pixels(r, 1, 4000);
    grz_shape s;
    switch (random_int(r, 0, 4)) {
    case 0:
        assert_ok(grz_point(&s, x, y));
        break;
    case 1:
        assert_ok(grz_box(&s, x, y, size, 0));
        break;
    case 2:
        assert_ok(grz_circle(&s, x, y, size));
        break;
    case 3:
        assert_ok(grz_capsule(&s, x, y, x + size, -y, size));
        break;
    default:
        assert_ok(grz_ellipse(&s, x, y, size, 5, y * 20));
    }
    return s;
}

/* Each round saves over the file of the round before. */
TEST(any_hitboxes_come_back_exactly) {
    const blob fixture = read_blob(FIXTURES "ship.hitbox.json");
    load_copy(fixture.data, NULL);
    rng r = {6};
    grz_hitbox pool[6];
    for (int32_t round = 0; round < 60; round++) {
        for (int32_t i = 0; i < COUNT_OF(pool); i++) {
            if (round == 0 || random_chance(&r, 30)) {
                pool[i] = (grz_hitbox){.name = random_chance(&r, 50) ? "core" : "",
                                       .shape = random_shape(&r)};
            }
        }
        grz_frame frames[4];
        for (int32_t i = 0; i < 4; i++) {
            frames[i] = (grz_frame){.hitboxes = pool + random_int(&r, 0, 1),
                                    .hitbox_count = random_int(&r, 0, 2) * 2,
                                    .pivot = {random_int(&r, 0, 1) / 3.0, 2}};
        }
        assert_loads(save(&(grz_sprite){.frames = frames, .frame_count = 4}));
        assert_loads(load_sprite(scratch("copy.v2.PNG"), NULL));
        for (int32_t i = 0; i < 4; i++) {
            assert_vec(sprite->frames[i].pivot, frames[i].pivot.x, 2);
            assert_int_equal(sprite->frames[i].hitbox_count, frames[i].hitbox_count);
            for (int32_t k = 0; k < frames[i].hitbox_count; k++) {
                const grz_hitbox *const a = &frames[i].hitboxes[k];
                const grz_hitbox *const b = &sprite->frames[i].hitboxes[k];
                assert_string_equal(a->name, b->name);
                assert_true(a->shape.kind == b->shape.kind && a->shape.count == b->shape.count &&
                            a->shape.radius == b->shape.radius);
                assert_memory_equal(a->shape.points, b->shape.points,
                                    (size_t)a->shape.count * sizeof(grz_fixed_vec));
            }
        }
    }
}

#ifdef __SANITIZE_ADDRESS__
/* The C library keeps a copy of LOCPATH that it never frees. */
const char *__lsan_default_suppressions(void) { /* NOLINT(bugprone-reserved-identifier) */
    return "leak:argz_add_sep";
}
#endif

TEST(a_locale_with_a_decimal_comma_changes_nothing) {
    setenv("LOCPATH", SCRATCH_DIR, 1);
    if (!setlocale(LC_ALL, "de_DE")) {
        print_message(
            "Skipped: the locale de_DE could not be built; install the package locales.\n");
        skip();
    }
    assert_string_equal(localeconv()->decimal_point, ",");
    const blob fixture = read_blob(FIXTURES "ship.hitbox.json");
    load_copy(fixture.data, NULL);
    assert_string_equal(saved(sprite), fixture.data);
    const char *const maps[] = {FIXTURES "cave.tmx", FIXTURES "cave.tmj"};
    for (int32_t i = 0; i < COUNT_OF(maps); i++) {
        assert_loads(load_levels(maps[i], NULL));
        assert_int_equal(grz_level_object(level, "rope")->shapes[0].points[1].y, 11 * GRZ_ONE / 2);
    }
    assert_non_null(setlocale(LC_ALL, "C"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_version_1_file_loads_with_no_options),
        cmocka_unit_test(options_win_over_the_file_and_the_file_over_the_sprite),
        cmocka_unit_test(a_wrong_file_is_refused_with_the_place_and_the_cause),
        cmocka_unit_test(a_shape_may_have_numbers_in_strings_and_null_keys),
        cmocka_unit_test(a_flipped_mask_is_saved_as_it_collides),
        cmocka_unit_test(saving_what_was_loaded_changes_no_byte),
        cmocka_unit_test(saving_records_the_options),
        cmocka_unit_test(an_edit_keeps_all_else_that_the_file_held),
        cmocka_unit_test(any_hitboxes_come_back_exactly),
        cmocka_unit_test(a_locale_with_a_decimal_comma_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "fixtures.h"

#include <math.h>

TEST(each_kind_has_its_plain_answer) {
    write_sheet("");
    run(0, "graze fit --json sheet.png");
    assert_printed_has(
        "{'frames': [{'box': [4, 4, 8, 8], 'fairness': {'transparent': 0, 'covered': 1}},"
        "{'frame': 1, 'box': [2, 6, 12, 4]}]}");
    run(0, "graze fit --json sheet.png --shrink 0.5 --frames 1");
    assert_printed_has("{'frames': [{'box': [5, 7, 6, 2], 'fairness': {'covered': 0.25}}]}");
    run(0, "graze fit --json sheet.png --shape box --shared");
    assert_printed_has("{'frames': [{'box': [2, 4, 12, 8], 'fairness': {'transparent': 0.3333}},"
                       "{'box': [2, 4, 12, 8], 'fairness': {'transparent': 0.5}}]}");
    run(0, "graze fit sheet.png --shape circle --frames 0");
    assert_string_equal(printed(), "frame 0: circle (8, 8) radius 5.75; 38% on transparent pixels, "
                                   "covers 100% of the art\n");
    run(0, "graze fit --json sheet.png --shape polygon --corners 3 --frames 0");
    assert_printed_has("{'frames': [{'fairness': {'transparent': 0.5, 'covered': 1}}]}");
}

TEST(the_kind_suits_the_art) {
    grz_shape art[3];
    grz_circle(&art[0], 32, 32, 24);
    grz_capsule(&art[1], 12, 12, 52, 52, 9);
    grz_polygon(&art[2], (const grz_vec[]){{32, 2}, {62, 60}, {2, 60}}, 3);
    static const char *const kinds[] = {"frames/0/circle", "frames/0/capsule", "frames/0/polygon"};
    for (int32_t i = 0; i < 3; i++) {
        write_art("art.png", 64, 64, &art[i], 1);
        run(0, "graze fit --json art.png");
        assert_non_null(json_at(printed_json(), kinds[i]));
        assert_near(json_number_value(json_at(printed_json(), "frames/0/fairness/transparent")), 0,
                    0.12);
    }
}

TEST(art_that_mirrors_itself_gets_a_polygon_that_does) {
    grz_shape art;
    grz_polygon(&art,
                (const grz_vec[]){
                    {14, 2}, {18, 2}, {30, 14}, {30, 18}, {28, 20}, {4, 20}, {2, 18}, {2, 14}},
                8);
    write_art("art.png", 32, 32, &art, 1);
    for (int32_t corners = 5; corners <= 8; corners++) {
        run(0, "graze fit --json art.png --shape polygon --corners %d", corners);
        json_t *polygon = json_at(printed_json(), "frames/0/polygon");
        double lean = 0;
        for (size_t i = 0; i < json_array_size(polygon); i++) {
            lean += json_number_value(json_at(json_array_get(polygon, i), "0")) - 16;
        }
        assert_in_range(json_array_size(polygon), corners - 1, corners);
        assert_exactly(lean, 0);
    }
}

static void assert_holds_the_art(const grz_frame *frame, const grz_shape *shape) {
    for (int32_t y = 0; y < frame->mask.height; y++) {
        for (int32_t x = 0; x < frame->mask.width; x++) {
            for (int32_t corner = 0; corner < 4 && grz_mask_get(&frame->mask, x, y); corner++) {
                grz_shape point;
                grz_circle(&point, x + (corner & 1), y + (corner >> 1), 0);
                /* A polygon's corners are rounded to quarters of a pixel. */
                assert_true(grz_within(&point, shape, shape->kind == GRZ_POLYGON ? 0.18 : 0));
            }
        }
    }
}

TEST(an_unshrunk_shape_holds_every_solid_pixel) {
    enum { FRAMES = 24, SIDE = 32 };
    rng r = {11};
    grz_shape blobs[3 * FRAMES];
    for (int32_t i = 0; i < COUNT_OF(blobs); i++) {
        int32_t frame = i % FRAMES;
        grz_circle(&blobs[i], frame * SIDE + random_pixels(&r, 6, 26), random_pixels(&r, 6, 26),
                   frame % 4 ? random_pixels(&r, 0, 5) : 0);
    }
    write_art("art.png", FRAMES * SIDE, SIDE, blobs, COUNT_OF(blobs) - 2 * FRAMES / 3);
    run(0, "for shape in box circle capsule polygon; do "
           "graze fit art.png --frame-size 32 --shape $shape --name $shape --save || exit; done; "
           "graze fit art.png --shape polygon --corners 3 --save");
    const grz_sprite *sprite = NULL;
    assert_ok(grz_sprite_load(&sprite, "art.png", NULL, NULL));
    assert_int_equal(sprite->frame_count, FRAMES);
    for (const grz_frame *frame = sprite->frames; frame < sprite->frames + FRAMES; frame++) {
        assert_int_equal(frame->hitbox_count, 5);
        for (int32_t i = 0; i < 5; i++) {
            assert_holds_the_art(frame, &frame->hitboxes[i].shape);
        }
        assert_in_range(grz_frame_hitbox(frame, "polygon")->count, 3, 8);
        assert_int_equal(grz_frame_hitbox(frame, "body")->count, 3);
        /* The smallest circle is no larger than the one around the box, but for rounding. */
        grz_rect box = grz_bounds(grz_frame_hitbox(frame, "box"));
        assert_true(grz_to_pixels(grz_frame_hitbox(frame, "circle")->radius) <=
                    hypot(box.width, box.height) / 2 + 0.45);
    }
    grz_sprite_free(sprite);
}

TEST(saving_keeps_the_hitboxes_that_are_there) {
    write_sheet("'pivot': [8, 15], 'hitboxes': [{'name': 'body', 'circle': [8, 8, 1]}]");
    run(1, "cp sheet.hitbox.json before; graze fit sheet.png --save");
    assert_contains(complained(), "already has a hitbox named \"body\"");
    run(0, "graze fit sheet.png && cmp before sheet.hitbox.json");
    run(0, "graze fit sheet.png --save --name hull --frames 1");
    run(0, "graze fit sheet.png --save --replace --frames 0");
    run(0, "graze inspect --json sheet.png");
    assert_printed_has(
        "{'frames': [{'pivot': [8, 15], 'hitboxes': [{'name': 'body', 'box': [4, 4, 8, 8]}]},"
        "{'hitboxes': [{'circle': [8, 8, 1]}, {'name': 'hull', 'box': [2, 6, 12, 4]}]}]}");
}

TEST(saving_keeps_the_slices_of_the_sprite_itself) {
    write_awkward_atlas();
    run(0, "graze inspect --json atlas.json");
    json_t *before = json_incref(json_at(printed_json(), "frames/1/hitboxes"));
    run(0, "graze fit atlas.json --save");
    run(0, "graze inspect --json atlas.json");
    json_array_append_new(before, json_pack("{ss}", "name", "body"));
    assert_json_has(json_at(printed_json(), "frames/1/hitboxes"), before);
    json_decref(before);
}

TEST(parallel_saves_keep_one_anothers_hitboxes) {
    write_sheet("");
    run(0, "for name in a b c d e f g h; do graze fit sheet.png --save --name $name & done; wait");
    run(0, "graze inspect --json sheet.png");
    assert_int_equal(json_array_size(json_at(printed_json(), "frames/0/hitboxes")), 8);
    assert_int_equal(json_array_size(json_at(printed_json(), "frames/1/hitboxes")), 8);
    run(0,
        "for i in 1 2 3 4; do graze fit sheet.png --save & done 2>&1 | grep -c 'already has'; ls");
    assert_string_equal(printed(), "3\nsheet.hitbox.json\nsheet.png\n");
}

TEST(a_read_only_hitbox_file_stays) {
    write_sheet("");
    run(1, "cp sheet.hitbox.json old; chmod a-w sheet.hitbox.json; graze fit sheet.png --save");
    assert_contains(complained(), "read-only");
    run(0, "cmp old sheet.hitbox.json");
}

TEST(saving_keeps_properties_and_hitbox_layers) {
    write_sheet("'hitboxes': [{'name': 'body', 'point': [1, 1], 'properties': {'damage': 8}}]");
    run(0,
        "graze fit sheet.png --save --replace && cp \"$SOURCE\"/tests/import/fixtures/boxer.* . && "
        "graze fit boxer.aseprite --hitbox-layers hurtbox,attacks --save --name Hurtbox --replace");
    const grz_sprite *sprite = NULL;
    assert_ok(grz_sprite_load(&sprite, "sheet.png", NULL, NULL));
    assert_int_equal(sprite->frames[1].hitboxes[0].shape.kind, GRZ_BOX);
    assert_exactly(grz_property_number(sprite->frames[1].hitboxes[0].properties, "damage", 0), 8);
    grz_sprite_free(sprite);
    assert_ok(grz_sprite_load(&sprite, "boxer.aseprite", NULL, NULL));
    assert_int_equal(grz_mask_count(&sprite->frames[0].mask), 1);
    assert_exactly(grz_bounds(&sprite->frames[0].hitboxes[1].shape).width, 1);
    assert_exactly(grz_property_number(sprite->frames[0].hitboxes[1].properties, "damage", 0), 2);
    grz_sprite_free(sprite);
}

TEST(a_frame_with_no_art_gets_no_shape) {
    grz_shape dot;
    grz_box(&dot, 1, 1, 1, 1);
    write_art("dot.png", 8, 4, &dot, 1);
    run(0, "graze fit dot.png --frame-size 4 --shrink 0.5");
    assert_contains(printed(), "frame 0: box 0.5x0.5 at (1.25, 1.25)");
    assert_contains(printed(), "frame 1: no solid pixels");
    run(1, "graze fit dot.png --frame-size 4 --frames 1 --save");
    assert_contains(complained(), "no solid pixel");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(each_kind_has_its_plain_answer),
        COMMAND_TEST(the_kind_suits_the_art),
        COMMAND_TEST(art_that_mirrors_itself_gets_a_polygon_that_does),
        COMMAND_TEST(an_unshrunk_shape_holds_every_solid_pixel),
        COMMAND_TEST(saving_keeps_the_hitboxes_that_are_there),
        COMMAND_TEST(saving_keeps_the_slices_of_the_sprite_itself),
        COMMAND_TEST(parallel_saves_keep_one_anothers_hitboxes),
        COMMAND_TEST(a_read_only_hitbox_file_stays),
        COMMAND_TEST(saving_keeps_properties_and_hitbox_layers),
        COMMAND_TEST(a_frame_with_no_art_gets_no_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

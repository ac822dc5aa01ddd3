#include "fixtures.h"

#define VAULT SOURCE_DIR "/tests/import/fixtures/vault"

TEST(each_sprite_option_reaches_the_loader) {
    write_sheet("");
    run(0, "graze inspect --json --ignore-hitbox-file sheet.png");
    assert_printed_has("{'kind': 'image', 'size': [32, 16], 'solid_pixels': 112, 'warnings': []}");
    run(0, "graze inspect --json sheet.png");
    assert_printed_has("{'kind': 'sprite', 'size': [16, 16], 'frames': "
                       "[{'solid_pixels': 64, 'hitboxes': []}, {'solid_pixels': 48}]}");
    run(0, "graze inspect --json sheet.png --frame-size=10x8 --margin 4 --spacing 4");
    assert_printed_has("{'size': [10, 8], 'frames': [{'solid_pixels': 64}, {'solid_pixels': 40}]}");
    run(0, "graze inspect --json sheet.png --key '#c83232'");
    assert_printed_has("{'solid_pixels': 0}");

    assert_ok(grz_png_save("faint.png", (const uint8_t[]){9, 9, 9, 100, 9, 9, 9, 200}, 2, 1, NULL));
    run(0, "graze inspect --json faint.png --min-alpha 100");
    assert_printed_has("{'solid_pixels': 2}");
    assert_contains(json_string_value(json_at(printed_json(), "warnings/0")),
                    "every pixel is solid");
    assert_contains(complained(), "warning: faint.png");
    run(0, "graze inspect faint.png --open");
    assert_contains(complained(), "--open means nothing for a sprite");
}

TEST(fairness_is_the_share_on_transparent_pixels) {
    write_sheet("'frames': {'0': {'hitboxes': ["
                "{'name': 'fair', 'box': [4, 4, 4, 8]}, {'name': 'half', 'box': [7.5, 2, 9, 12]},"
                "{'name': 'off', 'circle': [-40, 0, 3]}, {'name': 'dot', 'point': [4, 4]},"
                "{'name': 'line', 'capsule': [0, 5, 8, 5, 0]},"
                "{'name': 'dots', 'mask': ['#.', '##'], 'at': [3.5, 4]}]}}");
    run(0, "graze inspect --json sheet.png");
    assert_printed_has(
        "{'frames': [{'hitboxes': ["
        "{'name': 'fair', 'box': [4, 4, 4, 8], 'fairness': {'transparent': 0, 'covered': 0.5}},"
        "{'fairness': {'transparent': 0.6667, 'covered': 0.5625}},"
        "{'circle': [-40, 0, 3], 'fairness': {'transparent': 1, 'covered': 0}},"
        "{'point': [4, 4], 'fairness': {'transparent': 0}},"
        "{'capsule': [0, 5, 8, 5, 0], 'fairness': {'transparent': 0.5}},"
        "{'mask': ['#.', '##'], 'at': [3.5, 4], 'fairness': {'transparent': 0.3333}}]}, {}]}");
    run(0, "graze inspect sheet.png");
    assert_contains(printed(), "\"half\": box 9x12 at (7.5, 2); 67% on transparent pixels");
}

static double sampled_transparent(const grz_shape *shape, const grz_mask *mask) {
    enum { SAMPLES = 96 };
    grz_rect bounds = grz_bounds(shape);
    int32_t inside = 0;
    int32_t clear = 0;
    for (int32_t i = 0; i < SAMPLES * SAMPLES; i++) {
        /* A lattice that does not line up with the pixels. */
        double x = bounds.x + bounds.width * (i + 0.5) / (SAMPLES * SAMPLES);
        double y =
            bounds.y + bounds.height * (i * 5695 % (SAMPLES * SAMPLES) + 0.5) / (SAMPLES * SAMPLES);
        grz_shape point;
        grz_point(&point, x, y);
        if (grz_overlap(&point, shape)) {
            inside++;
            clear += x < 0 || y < 0 || !grz_mask_get(mask, (int32_t)x, (int32_t)y);
        }
    }
    return (double)clear / inside;
}

TEST(fairness_agrees_with_sampling) {
    rng r = {6};
    grz_hitbox hitboxes[30] = {{0}};
    for (int32_t i = 0; i < COUNT_OF(hitboxes); i++) {
        grz_shape *shape = &hitboxes[i].shape;
        double n[5];
        for (int32_t j = 0; j < 5; j++) {
            n[j] = random_pixels(&r, 2, 14);
        }
        hitboxes[i].name = "any";
        assert_ok(i % 3 == 0   ? grz_circle(shape, n[0], n[1], n[2] / 2)
                  : i % 3 == 1 ? grz_capsule(shape, n[0], n[1], n[2], n[3], n[4] / 3)
                               : grz_ellipse(shape, n[0], n[1], n[2] / 2, n[3] / 2, n[4] * 30));
    }
    write_sheet("");
    const grz_sprite *sheet = NULL;
    assert_ok(grz_sprite_load(&sheet, "sheet.png", NULL, NULL));
    grz_frame frames[2] = {sheet->frames[0], sheet->frames[1]};
    frames[0].hitboxes = hitboxes;
    frames[0].hitbox_count = COUNT_OF(hitboxes);
    assert_ok(grz_sprite_save_hitboxes(&(grz_sprite){.frames = frames, .frame_count = 2},
                                       "sheet.png", NULL));
    run(0, "graze inspect --json sheet.png");
    for (size_t i = 0; i < COUNT_OF(hitboxes); i++) {
        json_t *hitbox = json_array_get(json_at(printed_json(), "frames/0/hitboxes"), i);
        assert_near(json_number_value(json_at(hitbox, "fairness/transparent")),
                    sampled_transparent(&hitboxes[i].shape, &frames[0].mask), 0.01);
    }
    grz_sprite_free(sheet);
}

TEST(any_bytes_in_a_name_give_valid_json_and_a_quiet_terminal) {
    write_awkward_atlas();
    run(0, "name=$(printf 'a\\377\\355\\240\\200\\303\\251\"'); cp atlas.json \"$name\"; "
           "graze inspect --json \"$name\"");
    assert_printed_has("{'file': 'a\\ufffd\\ufffd\\ufffd\\ufffd\\u00e9\\u0022'}");
    assert_string_equal(json_string_value(json_at(printed_json(), "tags/9/name")), "%s%n\n\t\x7f");
    run(0, "graze inspect atlas.json");
    assert_contains(printed(), "tag \"%s%n\\x0a\\x09\\x7f\": frames 1-1, reverse");
    run(1, "graze inspect --json \"$(printf 'absent\\377')\"");
    assert_contains(json_string_value(json_at(printed_json(), "error")), "no such file");
}

TEST(a_level_lists_its_layers_cells_and_objects) {
    write_cave();
    run(0, "graze inspect --json cave.tmx --open " CAVE_OPTIONS);
    assert_printed_has(
        "{'kind': 'map', 'levels': [{"
        "'layers': [{'tile_size': [16, 16], 'cells': 12, 'bounds': [0, 16, 96, 48]}],"
        "'collision': {'open': true, 'cells': {'solid': 8, 'one-way': 2, 'trigger': 1, 'floor "
        "slope': 1}},"
        "'objects': [{'name': 'start'}, {'class': 'exit', 'shapes': [{'box': [80, 4, 12, "
        "20]}]}]}]}");
    run(0, "graze inspect cave.tmx --solid exit");
    assert_contains(printed(), "solid, cut into the map: box 12x20");
}

TEST(each_level_option_reaches_the_loader) {
    write_text("map.csv", "1,2,0\n3,4,5\n");
    run(0, "graze inspect --json map.csv --tile-size 8x4 --solid 1-2 --slope 3:0:4 --trigger 4");
    assert_printed_has("{'levels': [{'layers': [{'tile_size': [8, 4], 'cells': 5}], 'collision': "
                       "{'open': false, 'cells': {'solid': 2, 'trigger': 1, 'floor slope': 1}}}]}");
}

TEST(a_level_shows_its_rule_and_its_properties) {
    run(0, "graze inspect --json " VAULT ".tmx --project " VAULT ".tiled-project");
    assert_printed_has(
        "{'levels': [{'properties': {'gravity': 9.5, 'sky': {'$color': '#10203080'}, 'dark': true},"
        "'layers': [{'properties': {'depth': 2}}], 'tiles': [{'id': 2, 'properties': {'damage': "
        "8}}],"
        "'objects': [{'id': 7, 'properties': {'key': {'$reference': '9'}, 'locked': true, 'lost': "
        "null,"
        "  'loot': {'gold': 25}, 'codes': [4, 'b', {'gold': 1}]}},"
        "  {'polyline': {'points': [[8, 8], [8, 18], [3.5, 18]], 'closed': false}}, {}, {}]}]}");
    run(0, "graze inspect " VAULT ".tmx " VAULT ".ldtk --shapes-only");
    static const char *const lines[] = {
        "\n    solid: the tiles that have collision shapes alone\n",
        "\n    tile 1 of \"vault\" of class \"Lava\"\n      \"damage\" = 8\n",
        "object \"door\" (id 7) of class \"Door\"",
        "\"key\" = object 9\n",
        "\"lost\" = not set\n",
        "\"sky\" = #10203080\n",
        "\"codes\" = 3 items\n        [0] = 4\n        [1] = \"b\"\n        [2] = 1 member\n",
        "a path through (8, 8) (8, 18) (3.5, 18)\n",
        "[1] = (28, 4)\n",
        "%n\\x0a"};
    for (int32_t i = 0; i < COUNT_OF(lines); i++) {
        assert_contains(printed(), lines[i]);
    }
}

TEST(a_hitbox_shows_its_properties_as_its_file_has_them) {
#define HITBOXES                                                                                   \
    "'hitboxes': [{'point': [2, 2], 'properties': {'damage': 8, 'tint': {'$color': '#ff800040'}, " \
    "'to': [{'$reference': '7'}, {'$reference': 'boss'}, {'$point': [0.5, -3]}], "                 \
    "'plain': {'color': '#ff800040'}, 'odd': {'$group': {'$color': '#ff800040'}}}}]"
    write_sheet(HITBOXES);
    run(0, "graze inspect --json sheet.png");
    assert_printed_has("{'frames': [{" HITBOXES "}, {" HITBOXES "}]}");
    run(0, "graze inspect sheet.png");
    assert_contains(printed(), "\"damage\" = 8\n");
    assert_contains(printed(), "[0] = object 7\n        [1] = object \"boss\"\n");
}

TEST(a_bad_file_does_not_stop_the_rest) {
    write_sheet("");
    run(1, "graze inspect absent.png sheet.png");
    assert_contains(printed(), "sheet.png: sprite, 16x16, 2 frames");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(each_sprite_option_reaches_the_loader),
        COMMAND_TEST(fairness_is_the_share_on_transparent_pixels),
        COMMAND_TEST(fairness_agrees_with_sampling),
        COMMAND_TEST(any_bytes_in_a_name_give_valid_json_and_a_quiet_terminal),
        COMMAND_TEST(a_level_lists_its_layers_cells_and_objects),
        COMMAND_TEST(each_level_option_reaches_the_loader),
        COMMAND_TEST(a_level_shows_its_rule_and_its_properties),
        COMMAND_TEST(a_hitbox_shows_its_properties_as_its_file_has_them),
        COMMAND_TEST(a_bad_file_does_not_stop_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Baked source is compiled, and must hold and answer just what the loaded file does. */
#include "fixtures.h"

#define VAULT SOURCE_DIR "/tests/import/fixtures/vault"

#define assert_same(a, b, field) assert_memory_equal(&(a)->field, &(b)->field, sizeof((a)->field))

static void assert_same_mask(const grz_mask *a, const grz_mask *b) {
    assert_same(a, b, width);
    assert_same(a, b, height);
    assert_memory_equal(a->words, b->words, GRZ_MASK_BYTES(a->width, a->height) - 4);
}

static void assert_same_shapes(const grz_shape *a, const grz_shape *b, int32_t count) {
    for (; count > 0; count--, a++, b++) {
        assert_same(a, b, kind);
        assert_same(a, b, count);
        assert_same(a, b, radius);
        assert_memory_equal(a->points, b->points, (size_t)a->count * sizeof *a->points);
        if (a->kind == GRZ_MASK) {
            assert_same_mask(a->mask, b->mask);
        }
    }
}

static void assert_same_properties(const grz_property *a, const grz_property *b) {
    assert_int_equal(a == NULL, b == NULL);
    if (a && b) {
        assert_string_equal(a->name, b->name);
        assert_string_equal(a->text, b->text);
        assert_same(a, b, type);
        assert_same(a, b, number);
        assert_same(a, b, point);
        assert_same(a, b, member_count);
        for (int32_t i = 0; i < a->member_count; i++) {
            assert_same_properties(&a->members[i], &b->members[i]);
        }
    }
}

static void assert_same_polyline(const grz_polyline *a, const grz_polyline *b) {
    assert_int_equal(a == NULL, b == NULL);
    if (a && b) {
        assert_same(a, b, count);
        assert_same(a, b, closed);
        assert_memory_equal(a->points, b->points, (size_t)a->count * sizeof *a->points);
    }
}

static grz_shape bullet_in(rng *r, grz_rect area) {
    grz_shape bullet;
    double x = area.x + random_pixels(r, -4, (int32_t)area.width + 4);
    assert_ok(grz_circle(&bullet, x, area.y + random_pixels(r, -4, (int32_t)area.height + 4), 1.5));
    return bullet;
}

static void assert_same_frame(const grz_frame *a, const grz_frame *b) {
    assert_string_equal(a->name, b->name);
    assert_same_mask(&a->mask, &b->mask);
    assert_exactly(a->pivot.x, b->pivot.x);
    assert_exactly(a->pivot.y, b->pivot.y);
    assert_same(a, b, milliseconds);
    assert_same(a, b, hitbox_count);
    for (int32_t i = 0; i < a->hitbox_count; i++) {
        assert_string_equal(a->hitboxes[i].name, b->hitboxes[i].name);
        assert_same_shapes(&a->hitboxes[i].shape, &b->hitboxes[i].shape, 1);
        assert_same_properties(a->hitboxes[i].properties, b->hitboxes[i].properties);
    }
    rng r = {3};
    grz_shape masks[2];
    assert_ok(grz_mask_shape(&masks[0], &a->mask, 0, 0));
    assert_ok(grz_mask_shape(&masks[1], &b->mask, 0, 0));
    int32_t hits = 0;
    for (int32_t i = 0; i < 200; i++) {
        grz_shape bullet = bullet_in(&r, grz_bounds(&masks[0]));
        grz_pose pose = {0};
        assert_int_equal(grz_frame_hits(a, &pose, &bullet, NULL, 0),
                         grz_frame_hits(b, &pose, &bullet, NULL, 0));
        assert_int_equal(grz_overlap(&masks[0], &bullet), grz_overlap(&masks[1], &bullet));
        hits += grz_overlap(&masks[0], &bullet);
    }
    assert_in_range(hits, 1, 199);
}

static void assert_is_sprite(const grz_sprite *a, const char *path, bool with_art) {
    const grz_sprite *b = NULL;
    assert_ok(grz_sprite_load(&b, path, NULL, NULL));
    assert_same(a, b, width);
    assert_same(a, b, height);
    assert_same(a, b, sheet.frame_width);
    assert_same(a, b, frame_count);
    assert_same(a, b, tag_count);
    for (int32_t i = 0; i < a->frame_count; i++) {
        assert_same_frame(&a->frames[i], &b->frames[i]);
        assert_int_equal(a->frames[i].rgba != NULL, with_art);
        if (with_art) {
            assert_memory_equal(a->frames[i].rgba, b->frames[i].rgba,
                                (size_t)(a->width * a->height * 4));
        }
    }
    for (int32_t i = 0; i < a->tag_count; i++) {
        assert_string_equal(a->tags[i].name, b->tags[i].name);
        assert_same(a, b, tags[i].first);
        assert_same(a, b, tags[i].last);
        assert_same(a, b, tags[i].playback);
        assert_same(a, b, tags[i].repeat);
    }
    grz_sprite_free(b);
}

static void assert_same_answers(const grz_tilemap *a, const grz_tilemap *b, grz_rect area) {
    assert_ok(grz_tilemap_check(a));
    assert_same(a, b, open);
    rng r = {5};
    int32_t hits = 0;
    for (int32_t i = 0; i < 400; i++) {
        grz_shape bullet = bullet_in(&r, area);
        grz_impact impacts[2];
        grz_cell cells[2] = {{0}};
        grz_cell under[2] = {{0}};
        for (int32_t side = 0; side < 2; side++) {
            grz_vec at = grz_position(&bullet);
            assert_ok(
                grz_tilemap_sweep(side ? a : b, &bullet, 3, 9, NULL, &impacts[side], &cells[side]));
            assert_ok(grz_tilemap_at(side ? a : b, at.x, at.y, &under[side]));
        }
        assert_same(&impacts[0], &impacts[1], hit);
        assert_exactly(impacts[0].time, impacts[1].time);
        assert_memory_equal(&cells[0], &cells[1], sizeof *cells);
        assert_memory_equal(&under[0], &under[1], sizeof *under);
        hits += impacts[0].hit;
    }
    assert_in_range(hits, 1, 399);
}

static void assert_is_level(const grz_levels *baked, const char *path,
                            const grz_level_options *options, grz_rect area) {
    const grz_levels *loaded = NULL;
    assert_ok(grz_levels_load(&loaded, path, options, NULL));
    assert_int_equal(baked->count, 1);
    const grz_level *a = baked->levels;
    const grz_level *b = loaded->levels;
    assert_string_equal(a->name, b->name);
    assert_same_answers(&a->map, &b->map, area);
    assert_same(a, b, layer_count);
    assert_same(a, b, object_count);
    assert_same(a, b, position);
    assert_string_equal(a->solid_rule, b->solid_rule);
    assert_same_properties(a->properties, b->properties);
    assert_same(a, b, map.tile_count);
    for (int32_t i = 0; i < a->map.tile_count; i++) {
        assert_string_equal(a->legend[i].name, b->legend[i].name);
        assert_string_equal(a->legend[i].tileset, b->legend[i].tileset);
        assert_same(a, b, legend[i].id);
        assert_same(a, b, legend[i].index);
        assert_same(a, b, legend[i].flip_x);
        assert_same(a, b, legend[i].flip_y);
        assert_same(a, b, legend[i].flip_diagonal);
        assert_same_properties(a->legend[i].properties, b->legend[i].properties);
    }
    for (int32_t i = 0; i < a->layer_count; i++) {
        assert_string_equal(a->layers[i].name, b->layers[i].name);
        assert_same(a, b, layers[i].filled);
        assert_same(a, b, layers[i].bounds);
        assert_same(a, b, layers[i].in_map);
        assert_same_properties(a->layers[i].properties, b->layers[i].properties);
        assert_same_answers(&a->layers[i].map, &b->layers[i].map, area);
    }
    for (int32_t i = 0; i < a->object_count; i++) {
        assert_string_equal(a->objects[i].name, b->objects[i].name);
        assert_string_equal(a->objects[i].class_name, b->objects[i].class_name);
        assert_string_equal(a->objects[i].layer, b->objects[i].layer);
        assert_same(a, b, objects[i].position);
        assert_same(a, b, objects[i].kind);
        assert_same(a, b, objects[i].in_map);
        assert_same(a, b, objects[i].id);
        assert_same_polyline(a->objects[i].polyline, b->objects[i].polyline);
        assert_same_properties(a->objects[i].properties, b->objects[i].properties);
        assert_same(a, b, objects[i].shape_count);
        assert_same_shapes(a->objects[i].shapes, b->objects[i].shapes, a->objects[i].shape_count);
    }
    grz_levels_free(loaded);
}

TEST(a_sprite_with_each_kind_of_hitbox) {
    write_sheet("'pivot': [0.1, 15], 'hitboxes': [{'name': 'a', 'point': [2, 2]},"
                "{'name': 'b', 'circle': [8, 8.3, 5]}, {'name': 'c', 'capsule': [-1, 2, 14, 2, 1]},"
                "{'name': 'd', 'polygon': [[1, 1], [9, 2], [3, 9]]},"
                "{'name': 'e', 'mask': ['##', '#.'], 'at': [1, 1]}]");
    run(0, "graze bake sheet.png --art --name hero >hero.c");
    assert_is_sprite(baked_constant(compile_baked("hero.c", "c99"), "hero"), "sheet.png", true);
}

TEST(any_name_gives_valid_c) {
    write_awkward_atlas();
    run(0, "for name in int 9 grz '*?é' int.x; do cp atlas.json \"$name.json\"; done; "
           "graze bake int.json 9.json grz.json '*?é.json' int.x.json int.json -o all.c");
    void *library = compile_baked("all.c", "c99");
    static const char *const names[] = {"int_sprite",   "baked_9_sprite", "baked_grz_sprite",
                                        "baked_sprite", "int_x_sprite",   "int_sprite_2"};
    for (int32_t i = 0; i < COUNT_OF(names); i++) {
        assert_is_sprite(baked_constant(library, names[i]), "atlas.json", false);
    }
    run(2, "graze bake sheet.png --name class");
    assert_contains(complained(), "C++ keeps that name");
}

TEST(levels_both_whole_and_in_chunks) {
    write_cave();
    write_far_map();
    run(0, "graze bake cave.tmx " CAVE_OPTIONS " -o cave.c && graze bake far.tmx --open -o far.c");
    assert_is_level(baked_constant(compile_baked("cave.c", "c99"), "cave_levels"), "cave.tmx",
                    &(grz_level_options){.one_way = "ledge", .trigger = "water"},
                    (grz_rect){0, 0, 96, 64});
    const grz_levels *far = baked_constant(compile_baked("far.c", "c99"), "far_levels");
    assert_is_level(far, "far.tmx", &(grz_level_options){.open = true},
                    (grz_rect){-480000, -480000, 48, 48});
    assert_is_level(far, "far.tmx", &(grz_level_options){.open = true},
                    (grz_rect){480000, 480000, 48, 48});
}

TEST(a_level_with_a_wall_object) {
    write_cave();
    run(0, "graze bake cave.tmx --solid exit,1 --open -o cave.c");
    const grz_levels *cave = baked_constant(compile_baked("cave.c", "c99"), "cave_levels");
    assert_true(grz_level_object(cave->levels, "door")->in_map);
    assert_is_level(cave, "cave.tmx", &(grz_level_options){.solid = "exit,1", .open = true},
                    (grz_rect){0, 0, 96, 64});
}

TEST(properties_keep_their_types_and_their_text) {
    run(0, "graze bake " VAULT ".tmx --project " VAULT ".tiled-project -o vault.c");
    assert_is_level(baked_constant(compile_baked("vault.c", "c99"), "vault_levels"), VAULT ".tmx",
                    &(grz_level_options){.project = VAULT ".tiled-project"},
                    (grz_rect){0, 0, 64, 32});
    run(0, "graze bake " VAULT ".ldtk -o fields.c");
    assert_is_level(baked_constant(compile_baked("fields.c", "c99"), "vault_levels"), VAULT ".ldtk",
                    NULL, (grz_rect){0, 0, 32, 16});
}

TEST(hitboxes_keep_their_properties) {
    write_sheet(
        "'hitboxes': [{'name': 'a', 'point': [2, 2], 'properties': {'speed': '0.5', 'wait': '0', "
        "'far': '1e999', 'hour': '3pm', '*/ \\\"': '?\\u003f/\\n%s é', "
        "'big': -9223372036854775808, 'tenth': 0.1, 'to': {'$reference': '7'}, 'none': [], "
        "'all': [null, true, {'$color': '#ff800040'}, {'$point': [0.5, -3]}, {'a': {}}]}}]");
    run(0, "cp \"$SOURCE\"/tests/import/fixtures/boxer.aseprite . && "
           "graze fit boxer.aseprite --hitbox-layers hurtbox,attacks --save && "
           "graze bake sheet.png boxer.aseprite -o all.c");
    void *library = compile_baked("all.c", "c99");
    const grz_sprite *sheet = baked_constant(library, "sheet_sprite");
    const grz_sprite *boxer = baked_constant(library, "boxer_sprite");
    assert_is_sprite(sheet, "sheet.png", false);
    const grz_sprite *loaded = NULL;
    assert_ok(grz_sprite_load(&loaded, "boxer.aseprite", NULL, NULL));
    assert_int_equal(boxer->frames[0].hitbox_count, 4);
    for (int32_t i = 0; i < 4; i++) {
        assert_same_properties(boxer->frames[0].hitboxes[i].properties,
                               loaded->frames[0].hitboxes[i].properties);
    }
    grz_sprite_free(loaded);
    const grz_property *own = sheet->frames[1].hitboxes[0].properties;
    assert_string_equal(grz_property_find(own, "*/ \"")->text, "?\?/\n%s é");
    assert_exactly(grz_property_number(own, "to", 0), 7);
    assert_exactly(grz_property_number(own, "speed", 9), 0.5);
    assert_exactly(grz_property_number(own, "wait", 9), 0);
    assert_exactly(grz_property_number(own, "far", 9), 9);
    assert_exactly(grz_property_number(own, "hour", 9), 9);
    assert_exactly(grz_property_number(boxer->frames[0].hitboxes[1].properties, "damage", 0), 2);
}

TEST(headers_and_sources_can_meet_in_one_file) {
    write_sheet("");
    write_cave();
    run(0, "graze bake sheet.png -o a.c --header a.h && graze bake cave.tmx -o b.c --header b.h");
    write_quoted("game.c", "#include 'a.h'\n#include 'b.h'\n"
                           "const grz_sprite *const hero = &sheet_sprite;\n"
                           "const grz_levels *const world = &cave_levels;\n"
                           "#include 'a.c'\n#include 'b.c'\n");
    const grz_sprite *const *hero = baked_constant(compile_baked("game.c", "c99"), "hero");
    assert_is_sprite(*hero, "sheet.png", false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(a_sprite_with_each_kind_of_hitbox),
        COMMAND_TEST(any_name_gives_valid_c),
        COMMAND_TEST(levels_both_whole_and_in_chunks),
        COMMAND_TEST(a_level_with_a_wall_object),
        COMMAND_TEST(properties_keep_their_types_and_their_text),
        COMMAND_TEST(hitboxes_keep_their_properties),
        COMMAND_TEST(headers_and_sources_can_meet_in_one_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The 16-bit forms are compiled for the desktop and for a 6502, and must answer as the core does.
 */
#include "fixtures.h"

#include <snes/graze.h>

/* Prints a digit for each place of a 3x3 box: what it hits in each frame, and on the map. */
static const char prober[] =
    "#include <stdio.h>\n#include 'baked.h'\n"
    "static Rect box = {0, 0, 3, 3};\n"
    "int main(void) {\n"
    "    int frame;\n"
    "    for (box.y = -2; box.y < 26; box.y += 1) {\n"
    "        for (box.x = -2; box.x < 34; box.x += 1) {\n"
    "            for (frame = 0; frame < sheet_frame_count; ++frame) {\n"
    "                const Rect *body = sheet_hitbox_body[frame];\n"
    "                const Circle *core = sheet_hitbox_core[frame];\n"
    "                const Point *tip = sheet_hitbox_tip[frame];\n"
    "                putchar(48 + (body != 0 && collideRect(&box, body)));\n"
    "                putchar(48 + (core != 0 && collideCircleRect(core, &box)));\n"
    "                putchar(48 + (tip != 0 && collidePoint(tip->x, tip->y, &box)));\n"
    "                putchar(48 + collideRect(&box, sheet_bounds[frame]));\n"
    "            }\n"
    "            putchar(48 + !!collideRectMap(&box, &room_map));\n"
    "        }\n"
    "    }\n"
    "    return 0;\n"
    "}\n";

static char hit_digit(const grz_shape *a, const grz_shape *b) {
    return grz_overlap(a, b) ? '1' : '0';
}

static void probe_with_the_core(char *digits) {
    const grz_sprite *sheet = NULL;
    const grz_levels *room = NULL;
    assert_ok(grz_sprite_load(&sheet, "sheet.png", NULL, NULL));
    assert_ok(grz_levels_load(&room, "room.csv",
                              &(grz_level_options){.tile_width = 8, .tile_height = 8}, NULL));
    for (int32_t y = -2; y < 26; y++) {
        for (int32_t x = -2; x < 34; x++) {
            grz_shape box;
            grz_box(&box, x, y, 3, 3);
            for (const grz_frame *frame = sheet->frames; frame < sheet->frames + 2; frame++) {
                grz_shape art;
                grz_mask_shape(&art, &frame->mask, 0, 0);
                *digits++ = hit_digit(&box, grz_frame_hitbox(frame, "body"));
                *digits++ = hit_digit(&box, grz_frame_hitbox(frame, "core"));
                *digits++ = hit_digit(&box, grz_frame_hitbox(frame, "tip"));
                *digits++ = hit_digit(&box, &art);
            }
            *digits++ = grz_tilemap_overlap(&room->levels[0].map, &box) ? '1' : '0';
        }
    }
    grz_sprite_free(sheet);
    grz_levels_free(room);
}

TEST(baked_data_answers_as_the_loaded_files_do) {
    write_sheet("'frames': {'0': {'hitboxes': [{'name': 'body', 'box': [-1, 3, 9, 7]},"
                "{'name': 'core', 'circle': [8, 8, 5]}]},"
                "'1': {'hitboxes': [{'name': 'tip', 'point': [12, 5]}, {'name': 'core', 'circle': "
                "[3, 9, 2]}]}}");
    write_text("room.csv", "0,0,0,7\n0,1,0,0\n0,0,0,300\n");
    write_quoted("probe.c", prober);
    static char expected[28 * 36 * 9 + 1];
    probe_with_the_core(expected);
    run(0, "graze bake --snes sheet.png room.csv --tile-size 8 -o baked.c --header baked.h");
    assert_string_equal(complained(), "");
    run(0,
        "cp -r \"$SOURCE/snes/src\" \"$SOURCE/snes/include\" . && '" C_COMPILER
        "' -std=c89 -Wall -Wextra -Wpedantic -Werror -Iinclude probe.c baked.c src/*.c && ./a.out");
    assert_string_equal(printed(), expected);
    run(0, "cl65 -t sim65c02 -Oirs -W error -Iinclude -o probe probe.c baked.c src/*.c && sim65 "
           "probe");
    assert_string_equal(printed(), expected);
}

TEST(any_name_gives_valid_c89) {
    write_awkward_atlas();
    run(0, "cp atlas.json 9.json; graze bake --snes atlas.json 9.json 9.json -o baked.c && "
           "cc65 -t none --cpu 65sc02 -W error -I\"$SOURCE/snes/include\" baked.c");
    void *library = compile_baked("baked.c", "c89");
    /* Three slices are named int, in one case or another. */
    const Rect *const *first = baked_constant(library, "atlas_hitbox_int");
    const Rect *const *second = baked_constant(library, "atlas_hitbox_int_3");
    assert_int_equal(first[0]->x, 4);
    assert_int_equal(first[1]->x, 3);
    assert_null(second[0]);
    assert_int_equal(((const u16 *)baked_constant(library, "baked_9_milliseconds"))[1], 71);
}

TEST(what_must_change_is_named) {
    write_sheet(
        "'hitboxes': [{'name': 'wing', 'capsule': [2, 2, 6, 4, 1.5]},"
        "{'name': 'eye', 'circle': [2.25, 2, 1]}, {'name': 'flat', 'box': [1, 1, 0.25, 5]}]");
    write_cave();
    run(0, "graze bake --snes sheet.png cave.tmx --open -o baked.c " CAVE_OPTIONS);
    static const char *const warnings[] = {"\"wing\" is a capsule, and becomes the Rect around it",
                                           "\"eye\" is rounded",
                                           "\"flat\" has no area",
                                           "2 one-way tiles, baked as wholly solid",
                                           "1 trigger tile, baked as free",
                                           "1 floor slope tile",
                                           "2 partly filled tiles",
                                           "is open",
                                           "\"start\" is rounded"};
    for (int32_t i = 0; i < COUNT_OF(warnings); i++) {
        assert_contains(complained(), warnings[i]);
    }
    void *library = compile_baked("baked.c", "c89");
    const Rect *const *wing = baked_constant(library, "sheet_hitbox_wing");
    const Rect *const *flat = baked_constant(library, "sheet_hitbox_flat");
    assert_memory_equal(wing[0], (&(Rect){0, 0, 8, 6}), sizeof(Rect));
    assert_null(flat[0]);
    assert_memory_equal(baked_constant(library, "cave_object_door_shape"), (&(Rect){80, 4, 12, 20}),
                        sizeof(Rect));
    assert_memory_equal(baked_constant(library, "cave_object_start"), (&(Point){8, 40}),
                        sizeof(Point));
}

TEST(what_cannot_fit_is_refused_by_name) {
    write_sheet("'hitboxes': [{'name': 'far', 'box': [32760, 0, 10, 10]}]");
    write_far_map();
    write_text("room.csv", "1,0\n");
    run(1, "graze bake --snes sheet.png");
    assert_contains(complained(), "the hitbox \"far\" has no 16-bit form");
    assert_string_equal(printed(), "");
    run(1, "graze bake --snes room.csv --tile-size 12");
    assert_contains(complained(), "12x12, not squares of 8, 16 or 32");
    run(1, "graze bake --snes far.tmx");
    assert_contains(complained(), "a TileMap has from 1 to 32768");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(baked_data_answers_as_the_loaded_files_do),
        COMMAND_TEST(any_name_gives_valid_c89),
        COMMAND_TEST(what_must_change_is_named),
        COMMAND_TEST(what_cannot_fit_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* PNG images, Aseprite files and atlases. */
#include "loading.h"

#define assert_frame(index, picture)                                                               \
    assert_string_equal(mask_picture(&sprite->frames[index].mask), picture)
#define FLAG "###..|##...|#...#"

static const char *hitboxes_of(int32_t frame) {
    const grz_frame *const f = &sprite->frames[frame];
    assert_in_range(f->hitbox_count, 0, 1);
    return f->hitbox_count ? shapes_text(&f->hitboxes->shape, 1) : "";
}

TEST(every_kind_of_png_gives_the_same_mask) {
    static const char *const names[] = {FIXTURES "flag-grey1.png", FIXTURES "flag-grey-alpha16.png",
                                        FIXTURES "flag-rgb16.png", FIXTURES "flag-rgba.png",
                                        FIXTURES "flag-palette2.png"};
    for (int32_t i = 0; i < COUNT_OF(names); i++) {
        assert_loads(load_sprite(names[i], NULL));
        assert_frame(0, FLAG);
        assert_no_warning();
    }
    assert_memory_equal(sprite->frames[0].rgba, "\x0a\x14\x1e\xff", 4);
    assert_loads(load_sprite(FIXTURES "flag-animated.png", NULL));
    assert_frame(0, FLAG);
    assert_warned("only the first image of an animated PNG");
}

TEST(art_with_no_alpha_is_warned_of_and_cleared_by_index_or_key) {
    assert_loads(load_sprite(FIXTURES "flag-opaque.png", NULL));
    assert_warned("every pixel is solid");
    assert_warned("\"clear_index\": 0");
    const grz_sprite_options ways[] = {{.clear = GRZ_CLEAR_BY_INDEX},
                                       {.clear = GRZ_CLEAR_BY_KEY, .key = 0xff00ff}};
    for (int32_t i = 0; i < COUNT_OF(ways); i++) {
        assert_loads(load_sprite(FIXTURES "flag-opaque.png", &ways[i]));
        assert_frame(0, FLAG);
        assert_memory_equal(sprite->frames[0].rgba + 12, "\xff\x00\xff\x00", 4);
        assert_no_warning();
    }
    assert_refused(load_sprite(FIXTURES "flag-rgba.png", &ways[0]), GRZ_ERROR_OPTION, "no palette");
    assert_loads(load_sprite(FIXTURES "flag-rgba.png", &(grz_sprite_options){.min_alpha = 129}));
    assert_warned("the highest alpha is 128");
}

TEST(a_sheet_is_cut_by_size_margin_and_spacing) {
    grz_sprite_options o = {.frame_width = 8,
                            .frame_height = 8,
                            .margin = 1,
                            .spacing = 2,
                            .clear = GRZ_CLEAR_BY_INDEX,
                            .ignore_hitbox_file = true};
    assert_loads(load_sprite(FIXTURES "ship.png", &o));
    assert_no_warning();
    assert_int_equal(sprite->frame_count, 4);
    for (int32_t i = 0; i < 4; i++) {
        assert_int_equal(grz_mask_count(&sprite->frames[i].mask), 8 * (i + 1));
        assert_int_equal(sprite->frames[i].hitbox_count, 0);
    }
    o.spacing = 0;
    assert_loads(load_sprite(FIXTURES "ship.png", &o));
    assert_warned("leave out 2 px on the right and 2 px at the bottom");
    o.frame_width = 20;
    assert_refused(load_sprite(FIXTURES "ship.png", &o), GRZ_ERROR_OPTION, "no frame of 20 x 8 px");
    o.margin = -1;
    assert_refused(load_sprite(FIXTURES "ship.png", &o), GRZ_ERROR_OPTION, "of -1 px");
    assert_refused(load_sprite(FIXTURES "ship.png", &(grz_sprite_options){.key = 1 << 24}),
                   GRZ_ERROR_OPTION, "0xRRGGBB");
    assert_loads(load_sprite(FIXTURES "knight.aseprite", &(grz_sprite_options){.frame_width = 2}));
    assert_warned("has its own frames");
}

/* Loads a fixture with bytes changed, at an offset from where a chunk of some type first starts. */
static grz_status load_changed(const char *path, const char *mark, size_t offset, char byte) {
    blob b = read_blob(path);
    size_t at = 0;
    while (memcmp(b.data + at, mark, strlen(mark)) != 0) {
        at++;
    }
    b.data[at + offset] = byte;
    return load_sprite("changed", &(grz_sprite_options){.source = from_memory(b.data, b.size)});
}

TEST(a_damaged_png_is_refused_at_its_place) {
    assert_refused(load_changed(FIXTURES "walk.png", "IHDR", 7, 9), GRZ_ERROR_FORMAT,
                   "changed: byte 33: the PNG is damaged: IHDR: CRC error");
    assert_loads(load_changed(FIXTURES "flag-palette2.png", "tRNS", 4, 9));
    assert_warned("tRNS: CRC error");
}

TEST(aseprite_frames_are_as_an_export_shows_them) {
    assert_loads(load_sprite(FIXTURES "knight.aseprite", NULL));
    assert_no_warning();
    assert_frame(0, "##..|##..|....|....");
    assert_frame(1, "##..|##..|....|....");
    assert_frame(2, "....|....|...#|....");
    /* The cape is in front, until its z-index sends it back. The ghost's two layers fade as one. */
    assert_memory_equal(sprite->frames[0].rgba + 20, "\0\0\xff\xff", 4);
    assert_memory_equal(sprite->frames[1].rgba + 20, "\xff\0\0\xff", 4);
    assert_int_equal(sprite->frames[0].rgba[63], 102);
    assert_int_equal(sprite->frames[0].milliseconds, 70);
    assert_int_equal(sprite->frames[2].milliseconds, 100);
    const grz_tag *const tag = grz_sprite_tag(sprite, "épée");
    assert_true(tag->first == 1 && tag->last == 2 && tag->playback == GRZ_PLAY_PING_PONG &&
                tag->repeat == 4);
}

TEST(aseprite_slices_are_hitboxes) {
    assert_loads(load_sprite(FIXTURES "knight.aseprite", NULL));
    assert_string_equal(hitboxes_of(0), "box 1 0 2 3");
    assert_string_equal(hitboxes_of(1), "");
    assert_string_equal(hitboxes_of(2), "box -1 1 4 2");
    assert_vec(sprite->frames[0].pivot, 2, 3);
}

TEST(aseprite_tile_maps_palettes_and_greys) {
    assert_loads(load_sprite(FIXTURES "tiles.aseprite", NULL));
    assert_frame(0, "##..|....|...#|##.#");
    assert_memory_equal(sprite->frames[0].rgba, "\0\0\xff\xff", 4);
    assert_loads(load_sprite(FIXTURES "backdrop.aseprite", NULL));
    assert_frame(0, "####|....|....|....");
    assert_memory_equal(sprite->frames[0].rgba, "\xff\0\0\xff", 4);
    assert_loads(load_sprite(FIXTURES "backdrop.aseprite",
                             &(grz_sprite_options){.clear = GRZ_CLEAR_BY_INDEX}));
    assert_frame(0, ".#.#|....|....|....");
    assert_loads(load_sprite(FIXTURES "grey.aseprite", NULL));
    assert_memory_equal(sprite->frames[0].rgba, "\x4d\x4d\x4d\x80\x4d\x4d\x4d\x64", 8);
}

TEST(what_an_aseprite_file_has_wrong_is_named) {
    static const struct {
        const char *path, *mark;
        size_t offset;
        char byte;
        grz_status status;
        const char *message;
    } cases[] = {
        {FIXTURES "grey.aseprite", "\xe0\xa5", 8, 24, GRZ_ERROR_FORMAT,
         "the header: the colour depth is 24"},
        {FIXTURES "grey.aseprite", "\xe0\xa5", 2, 0, GRZ_ERROR_FORMAT, "no frame"},
        {FIXTURES "grey.aseprite", "\xfa\xf1", 0, 0, GRZ_ERROR_FORMAT,
         "frame 0, byte 128: the frame does not"},
        {FIXTURES "grey.aseprite", "\x04\x20", 6, 99, GRZ_ERROR_LIMIT, "groups nest"},
        {FIXTURES "grey.aseprite", "\x05\x20", 2, 7, GRZ_ERROR_FORMAT, "on layer 7"},
        {FIXTURES "grey.aseprite", "\x05\x20", 9, 4, GRZ_ERROR_UNSUPPORTED, "cels of type 4"},
        {FIXTURES "grey.aseprite", "\x05\x20", 9, 1, GRZ_ERROR_FORMAT, "links to frame 2"},
        {FIXTURES "grey.aseprite", "\x05\x20", 18, 1, GRZ_ERROR_FORMAT,
         "holds more than the 2 bytes"},
        {FIXTURES "tiles.aseprite", "\x05\x20", 22, 8, GRZ_ERROR_UNSUPPORTED, "tiles of 8 bits"},
        {FIXTURES "tiles.aseprite", "\x23\x20", 6, 1, GRZ_ERROR_UNSUPPORTED, "external file"},
        {FIXTURES "tiles.aseprite", "\x23\x20", 2, 1, GRZ_ERROR_FORMAT, "uses tileset 0"},
        {FIXTURES "grey.aseprite", "\x05\x20", 0, 0x77, GRZ_OK, "unknown type 0x2077"},
        {FIXTURES "grey.aseprite", "\x04\x20", 12, 1, GRZ_OK,
         "\"mist\" is painted in the normal blend mode"},
        {FIXTURES "knight.aseprite", "\x18\x20", 16, 9, GRZ_OK, "unknown direction 9"},
        {FIXTURES "knight.aseprite", "\x18\x20", 14, 9, GRZ_OK, "cut short"}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_status(load_changed(cases[i].path, cases[i].mark, cases[i].offset, cases[i].byte),
                      cases[i].status);
        assert_holds(cases[i].status ? report.error : report.warnings, cases[i].message);
    }
    assert_loads(load_changed(FIXTURES "knight.aseprite", "hurt", 1, '\xff'));
    assert_string_equal(sprite->frames[0].hitboxes[0].name, "h?rt");
}

TEST(atlas_frames_are_untrimmed_and_turned_back) {
    assert_loads(load_sprite(FIXTURES "walk.json", NULL));
    assert_no_warning();
    assert_frame(0, ".....|.....|.###.|.#...");
    assert_frame(1, ".....|.....|.###.|.#...");
    assert_string_equal(sprite->frames[1].name, "walk 1");
    assert_int_equal(sprite->frames[1].milliseconds, 120);
    assert_vec(sprite->frames[0].pivot, 2.5, 4);
    assert_vec(sprite->frames[1].pivot, 2, 4);
    assert_string_equal(hitboxes_of(0), "");
    assert_string_equal(hitboxes_of(1), "box 1 3 2 1");
    assert_int_equal(sprite->tag_count, 3);
    assert_int_equal(grz_sprite_tag(sprite, "stride")->last, 1);
    assert_int_equal(grz_sprite_tag(sprite, "go")->repeat, 3);
    assert_int_equal(sprite->tags[2].playback, GRZ_PLAY_REVERSE);

    assert_loads(load_sprite(FIXTURES "pages.json", NULL));
    assert_frame(1, "##|.#|.#");
    assert_true(sprite->width == 3 && sprite->height == 3);
    assert_vec(sprite->frames[1].pivot, 1, 0);
}

#define ATLAS(frame, meta)                                                                         \
    "{\"frames\": [{\"frame\": {\"w\": 4, \"h\": 2" frame "}], \"meta\": {" meta "}}"
#define WALK "\"image\": \"walk.png\""

TEST(what_an_atlas_has_wrong_is_named) {
    assert_refused(sprite_from(ATLAS(", \"x\": 3}", WALK)), GRZ_ERROR_FORMAT,
                   "test: frame 0 \"\": 4 x 2 px at (3, 0) reaches outside");
    assert_refused(sprite_from(ATLAS(", \"x\": 0.5}", WALK)), GRZ_ERROR_FORMAT,
                   "\"x\" must be a whole number");
    assert_refused(sprite_from(ATLAS("}, \"rotated\": []", WALK)), GRZ_ERROR_FORMAT,
                   "must be true or false, not []");
    assert_refused(sprite_from(ATLAS("}", "")), GRZ_ERROR_FILE, "refers to \"test.png\"");
    assert_refused(sprite_from(ATLAS("}", "\"image\": \"room.csv\"")), GRZ_ERROR_UNSUPPORTED,
                   "room.csv: the atlas's sheet must be a PNG");
    assert_refused(sprite_from("{\"frames\": [1]}"), GRZ_ERROR_FORMAT,
                   "item 0 of a list must be an object");
    assert_refused(sprite_from("{\"frames\": [{}]}"), GRZ_ERROR_FORMAT,
                   "frame 0: \"frame\" is missing");
    assert_loads(sprite_from(ATLAS("}, \"triangles\": [], \"sourceSize\": {\"w\": 2, \"h\": 2}",
                                   WALK ", \"related_multi_packs\": [], \"frameTags\": [{\"from\": "
                                        "3, \"to\": 4, \"direction\": \"up\"}]")));
    assert_int_equal(report.warning_count, 5);
    assert_frame(0, "##|#.");
    assert_int_equal(sprite->tag_count, 0);
    assert_loads(sprite_from(ATLAS("}", WALK "}, \"animations\": {\"run\": [\"absent\"]")));
    assert_warned("animation \"run\": its frames are not one run");
    assert_loads(sprite_from(ATLAS("}", WALK ", \"size\": {\"w\": 64, \"h\": 32}")));
    assert_warned("for a sheet of 64 x 32 px, but \"walk.png\" is");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_png_gives_the_same_mask),
        cmocka_unit_test(art_with_no_alpha_is_warned_of_and_cleared_by_index_or_key),
        cmocka_unit_test(a_sheet_is_cut_by_size_margin_and_spacing),
        cmocka_unit_test(a_damaged_png_is_refused_at_its_place),
        cmocka_unit_test(aseprite_frames_are_as_an_export_shows_them),
        cmocka_unit_test(aseprite_slices_are_hitboxes),
        cmocka_unit_test(aseprite_tile_maps_palettes_and_greys),
        cmocka_unit_test(what_an_aseprite_file_has_wrong_is_named),
        cmocka_unit_test(atlas_frames_are_untrimmed_and_turned_back),
        cmocka_unit_test(what_an_atlas_has_wrong_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

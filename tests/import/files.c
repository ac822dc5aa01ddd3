/* Reading, writing, reports, and telling formats apart. */
#include "loading.h"

#include <sys/stat.h>
#include <unistd.h>

static grz_status identify(grz_file_kind *kind, const char *text) {
    const grz_source source = from_memory(text, strlen(text));
    return grz_file_identify(kind, "test.png", &source, &report);
}

TEST(a_format_is_told_by_its_content) {
    static const struct {
        const char *name;
        grz_file_kind kind;
    } cases[] = {
        {FIXTURES "ship.png", GRZ_FILE_IMAGE},   {FIXTURES "knight.aseprite", GRZ_FILE_SPRITE},
        {FIXTURES "walk.json", GRZ_FILE_SPRITE}, {FIXTURES "pages.json", GRZ_FILE_SPRITE},
        {FIXTURES "cave.tmx", GRZ_FILE_MAP},     {FIXTURES "cave.tmj", GRZ_FILE_MAP},
        {FIXTURES "keep.ldtk", GRZ_FILE_MAP},    {FIXTURES "room.csv", GRZ_FILE_MAP}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        const blob content = read_blob(cases[i].name);
        const grz_source source = {.data = content.data, .size = content.size};
        grz_file_kind kind;
        assert_loads(grz_file_identify(&kind, "WRONG.GIF", &source, &report));
        assert_int_equal(kind, cases[i].kind);
    }
}

TEST(files_brought_by_mistake_are_named) {
    static const char *const cases[][2] = {
        {"GIF89a", "a GIF image"},
        {"version https://git-lfs.example/spec", "Git LFS pointer"},
        {" \n", "test.png: the file is empty"},
        {"ab\001", "byte 2: this is not text"},
        {"{\"version\": 1, \"frames\": {}}", "a hitbox file"},
        {"[[1, 0]]", "not an atlas"},
        {"{\"a\": 1,\n \"a\": 2}", "line 2, column 4: the JSON cannot be read: duplicate"},
        {"```json\n{\"frames\": []}\n```", "line 1, column 1: the JSON"},
        {"\xff\xfe\x01\xdc", "half a character"}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        grz_file_kind kind = GRZ_FILE_SPRITE;
        assert_refused(identify(&kind, cases[i][0]), GRZ_ERROR_FORMAT, cases[i][1]);
        assert_int_equal(kind, GRZ_FILE_SPRITE);
    }
    assert_refused(load_sprite(FIXTURES "cave.tmx", NULL), GRZ_ERROR_FORMAT, "is a map");
    assert_refused(load_levels(FIXTURES "ship.png", NULL), GRZ_ERROR_FORMAT, "not a map");
}

TEST(a_file_that_cannot_be_read_is_named_with_the_cause) {
    assert_refused(load_sprite("absent.png", NULL), GRZ_ERROR_FILE,
                   "absent.png: cannot be read: there is no such file");
    assert_refused(load_levels(FIXTURES "sets", NULL), GRZ_ERROR_FILE, "it is a folder");
    assert_refused(load_levels(NULL, NULL), GRZ_ERROR_NULL, "(no path)");
    assert_status(grz_sprite_load(NULL, FIXTURES "ship.png", NULL, NULL), GRZ_ERROR_NULL);
    assert_status(grz_levels_load(NULL, FIXTURES "room.csv", NULL, NULL), GRZ_ERROR_NULL);
    assert_status(grz_file_identify(NULL, FIXTURES "room.csv", NULL, NULL), GRZ_ERROR_NULL);
}

TEST(memory_with_no_callback_never_touches_the_disk) {
    const blob map = read_blob(FIXTURES "cave.tmx");
    const grz_level_options options = {.source = {.data = map.data, .size = map.size}};
    assert_refused(load_levels(FIXTURES "cave.tmx", &options), GRZ_ERROR_FILE,
                   "needs a `read` callback");
    assert_holds(report.error, "cave.tmx: line 3, tileset: it refers to");
}

TEST(a_callback_alone_gives_the_main_file_too) {
    assert_loads(load_levels("cave.tmx", &(grz_level_options){.source = from_memory(NULL, 0)}));
    assert_int_equal(level->object_count, 7);
}

TEST(a_reference_to_a_pipe_is_refused_rather_than_waited_for) {
    static const char map[] = TMX(1, 1, "<tileset source='pipe.tsx'/>");
    (void)remove(scratch("pipe.tsx"));
    assert_int_equal(mkfifo(scratch("pipe.tsx"), 0600), 0);
    assert_ok(grz_file_save(scratch("pipe.tmx"), map, strlen(map), NULL));
    assert_refused(load_levels(scratch("pipe.tmx"), NULL), GRZ_ERROR_FILE, "not an ordinary file");
    (void)remove(scratch("pipe.tsx"));
}

TEST(references_are_made_plain_for_the_callback) {
    static const char map[] = TMX(1, 1, "<tileset source='.\\..\\..\\mes jeux\\été.TSX'/>");
    const grz_level_options options = {.source = from_memory(map, strlen(map))};
    offer("mes jeux/été.TSX", "<tileset/>");
    assert_loads(load_levels("a/b/map.tmx", &options));
    assert_refused(load_levels("../map.tmx", &options), GRZ_ERROR_FILE,
                   "\"../../../mes jeux/été.TSX\"");
}

TEST(a_saved_png_loads_to_the_same_pixels) {
    uint8_t rgba[5 * 3 * 4];
    rng r = {1};
    for (size_t i = 0; i < sizeof rgba; i++) {
        rgba[i] = (uint8_t)random_bits(&r);
    }
    assert_loads(grz_png_save(scratch("saved.png"), rgba, 5, 3, &report));
    assert_loads(load_sprite(scratch("saved.png"), NULL));
    assert_int_equal(sprite->width, 5);
    assert_memory_equal(sprite->frames[0].rgba, rgba, sizeof rgba);
    assert_refused(grz_png_save(scratch("saved.png"), rgba, 0, 3, &report), GRZ_ERROR_FORMAT,
                   "no pixel");
    assert_status(grz_png_save(scratch("saved.png"), NULL, 5, 3, NULL), GRZ_ERROR_NULL);
}

TEST(saving_replaces_the_file_and_keeps_its_mode_and_its_links) {
    assert_ok(grz_file_save(scratch("real.txt"), "old", 3, NULL));
    assert_int_equal(chmod(scratch("real.txt"), 0640), 0);
    (void)remove(scratch("link.txt"));
    assert_int_equal(symlink("real.txt", scratch("link.txt")), 0);
    assert_ok(grz_file_save(scratch("real.txt.0.tmp"), "another's", 9, NULL));
    FILE *const reader = fopen(scratch("real.txt"), "rb");
    assert_ok(grz_file_save(scratch("link.txt"), "new", 3, NULL));
    assert_int_equal(fgetc(reader), 'o');
    (void)fclose(reader);

    struct stat facts;
    assert_int_equal(stat(scratch("real.txt"), &facts), 0);
    assert_int_equal(facts.st_mode & 0777, 0640);
    assert_int_not_equal(stat(scratch("real.txt.1.tmp"), &facts), 0);
    const blob saved = read_blob(scratch("real.txt"));
    const blob others = read_blob(scratch("real.txt.0.tmp"));
    assert_string_equal(saved.data, "new");
    assert_string_equal(others.data, "another's");
}

TEST(a_read_only_file_is_not_replaced) {
    (void)remove(scratch("locked.txt"));
    assert_ok(grz_file_save(scratch("locked.txt"), "old", 3, NULL));
    assert_int_equal(chmod(scratch("locked.txt"), 0444), 0);
    assert_refused(grz_file_save(scratch("locked.txt"), "new", 3, &report), GRZ_ERROR_FILE,
                   "locked.txt: cannot be written: it is read-only");
    const blob kept = read_blob(scratch("locked.txt"));
    assert_string_equal(kept.data, "old");
}

TEST(a_save_that_fails_says_why) {
    assert_refused(grz_file_save(scratch("absent/a"), "", 0, &report), GRZ_ERROR_FILE,
                   "absent/a: cannot be written: No such");
    assert_refused(grz_file_save(SCRATCH_DIR, "", 0, &report), GRZ_ERROR_FILE, "directory");
    assert_status(grz_file_save(scratch("a"), NULL, 1, NULL), GRZ_ERROR_NULL);
}

TEST(messages_are_one_printable_line_and_too_many_are_counted) {
    assert_refused(
        levels_from("{\"tilewidth\": 1, \"layers\": [], \"orientation\": \"a\\n\\u001bé\"}", NULL),
        GRZ_ERROR_UNSUPPORTED, "a?\?é maps");
#define TEN(text) text text text text text text text text text text
    assert_loads(levels_from(TMX(2, 1, ROCK LAYER("", 2, 1, "1,0") TEN(TEN("<novelty/>"))), NULL));
    assert_int_equal(report.warning_count, 100);
    assert_warned("<novelty> is not known here, and is passed over\n(there are more");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_format_is_told_by_its_content),
        cmocka_unit_test(files_brought_by_mistake_are_named),
        cmocka_unit_test(a_file_that_cannot_be_read_is_named_with_the_cause),
        cmocka_unit_test(memory_with_no_callback_never_touches_the_disk),
        cmocka_unit_test(a_callback_alone_gives_the_main_file_too),
        cmocka_unit_test(a_reference_to_a_pipe_is_refused_rather_than_waited_for),
        cmocka_unit_test(references_are_made_plain_for_the_callback),
        cmocka_unit_test(a_saved_png_loads_to_the_same_pixels),
        cmocka_unit_test(saving_replaces_the_file_and_keeps_its_mode_and_its_links),
        cmocka_unit_test(a_read_only_file_is_not_replaced),
        cmocka_unit_test(a_save_that_fails_says_why),
        cmocka_unit_test(messages_are_one_printable_line_and_too_many_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

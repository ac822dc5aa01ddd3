/* Limits, cycles, entities, and large files. */
#include "loading.h"

#include <sys/resource.h>
#include <unistd.h>

static int64_t peak_megabytes(void) {
    struct rusage usage;
    assert_int_equal(getrusage(RUSAGE_SELF, &usage), 0);
#ifdef __APPLE__
    usage.ru_maxrss /= 1024;
#endif
    return usage.ru_maxrss / 1024;
}

/* head, then `count` of `each`, then `count` of `closer`, then tail. It lasts until the next call.
 */
static const char *repeated(const char *head, const char *each, const char *closer,
                            const char *tail, size_t count) {
    static char *text;
    free(text);
    text = malloc(strlen(head) + count * (strlen(each) + strlen(closer)) + strlen(tail) + 1);
    assert_non_null(text);
    char *end = stpcpy(text, head);
    for (size_t i = 0; i < 2 * count; i++) {
        end = stpcpy(end, i < count ? each : closer);
    }
    memcpy(end, tail, strlen(tail) + 1);
    return text;
}

static grz_status sprite_with(const char *path, size_t at, const char *bytes, size_t size) {
    blob b = read_blob(path);
    memcpy(b.data + at, bytes, size);
    return load_sprite("huge", &(grz_sprite_options){.source = from_memory(b.data, b.size)});
}

TEST(sizes_past_the_limits_are_refused_before_any_memory_is_taken) {
    const int64_t before = peak_megabytes();
    /* A PNG header for 65,536 px a side, with its checksum. */
    assert_refused(
        sprite_with(FIXTURES "walk.png", 16, "\0\1\0\0\0\1\0\0\x08\4\0\0\0\xc6\x8d\xf8\x68", 17),
        GRZ_ERROR_LIMIT, "65536 x 65536 px is past the limit of 67108864 pixels");
    assert_refused(sprite_with(FIXTURES "grey.aseprite", 6, "\xff\xff\0\4\0\4", 6), GRZ_ERROR_LIMIT,
                   "65535 frames of");
    assert_refused(sprite_with(FIXTURES "grey.aseprite", 8, "\1\x40\1\0", 4), GRZ_ERROR_LIMIT,
                   "16384 px a side");
    assert_refused(sprite_from(repeated("{\"frames\": [",
                                        "{\"frame\": {\"w\": 4096, \"h\": 4096}},", "", "{}]}", 5)),
                   GRZ_ERROR_LIMIT, "5 frames of");
    assert_refused(levels_from(TMX(1, 1, LAYER("", 60000, 60000, "")), NULL), GRZ_ERROR_LIMIT,
                   "134217728 cells");
    assert_refused(levels_from(TMX(1, 1, LAYER("", 70000, 1, "")), NULL), GRZ_ERROR_LIMIT,
                   "1120000 px from the origin");
    assert_refused(
        levels_from(TMX(60000, 60000, WALLS("<object width='900000' height='900000'/>")), NULL),
        GRZ_ERROR_LIMIT, "steps");
    assert_ok(grz_file_save(scratch("huge.csv"), "", 0, NULL));
    assert_int_equal(truncate(scratch("huge.csv"), (1 << 29) + 1), 0);
    assert_refused(load_levels(scratch("huge.csv"), NULL), GRZ_ERROR_LIMIT, "536870912 bytes");
    (void)remove(scratch("huge.csv"));
    assert_in_range(peak_megabytes() - before, 0, 16);
}

TEST(two_chunks_far_apart_take_the_memory_of_two) {
    const int64_t before = peak_megabytes();
    assert_loads(levels_from(
        "<map tilewidth='16' tileheight='16' infinite='1'><tileset/><layer><data><chunk x='65000' "
        "y='65000' width='2' height='1'>0,1</chunk><chunk x='-65001' y='-65000' width='1' "
        "height='1'>2</chunk></data></layer><layer><data/></layer></map>",
        NULL));
    assert_int_equal(level->map.chunk_count, 2);
    assert_vec(level->layers[0].bounds, -65001 * 16, -65000 * 16);
    const double places[][3] = {
        {65001, 65000, 1}, {-65001, -65000, 2}, {65000, 65000, 0}, {0, 0, 0}};
    for (int32_t i = 0; i < COUNT_OF(places); i++) {
        grz_cell cell;
        assert_ok(grz_tilemap_at(&level->map, places[i][0] * 16, places[i][1] * 16, &cell));
        assert_exactly(level->legend[cell.value].id, places[i][2]);
    }
    assert_loads(levels_from(
        TMX(1, 1, ROCK LAYER("", 1, 1, "1") LAYER("offsetx='960000' offsety='960000'", 1, 1, "2")),
        NULL));
    assert_int_equal(level->map.chunk_count, 2);
    assert_int_equal(tile_at(60000, 60000)->kind, GRZ_TILE_ONE_WAY);
    assert_in_range(peak_megabytes() - before, 0, 16);
}

TEST(a_bomb_stops_at_the_size_that_the_layer_needs) {
    assert_refused(
        levels_from(TMX(1, 1,
                        "<layer width='1' height='1'><data encoding='base64' "
                        "compression='zstd'>KLUv/QRYVAAAEAAAAQD7/"
                        "znAAgIAEAACABAAAgAQAAIAEAACABAAAgAQAAMAEADxPhbh</data></layer>"),
                    NULL),
        GRZ_ERROR_FORMAT, "more than the 4 bytes");
    assert_refused(
        levels_from(TMX(1, 1,
                        "<layer width='1' height='1'><data encoding='base64' "
                        "compression='zlib'>"
                        "eJztwTEBAAAAwqD1T20ND6AAAAAAAAAAAAAAAAAAAAAAAAAAeDBOIAAB</data></layer>"),
                    NULL),
        GRZ_ERROR_FORMAT, "more than the 4 bytes");
}

TEST(nesting_and_corners_have_limits) {
    static const char head[] = "<map tilewidth='1' tileheight='1'>";
    assert_loads(levels_from(repeated(head, "<group>", "</group>", "</map>", 64), NULL));
    assert_refused(levels_from(repeated(head, "<group>", "</group>", "</map>", 65), NULL),
                   GRZ_ERROR_LIMIT, "groups nest");
    assert_refused(levels_from(repeated(head, "<group>", "</group>", "</map>", 9999), NULL),
                   GRZ_ERROR_LIMIT, "elements nest");
    assert_refused(levels_from(repeated("", "[", "]", "", 9999), NULL), GRZ_ERROR_LIMIT, "depth");
    assert_refused(
        levels_from(
            repeated("<map tilewidth='1' tileheight='1'><objectgroup><object><polygon points='",
                     "0,0 ", "", "'/></object></objectgroup></map>", 4097),
            NULL),
        GRZ_ERROR_LIMIT, "4096 corners");
}

/* An outline of 4,000 corners that goes back and forth, and then down through itself and up. */
TEST(an_outline_that_would_take_long_to_split_is_refused_first) {
    static char map[1 << 16];
    char *end =
        stpcpy(map, "<map tilewidth='1' tileheight='1'><objectgroup><object><polygon points='");
    for (int32_t i = 0; i < 4000; i++) {
        end += snprintf(end, 16, "%d,%d ", i % 2 * 900, i);
    }
    for (int32_t i = 0; i < 4; i++) {
        end += snprintf(end, 16, "%d,%d ", 100 + i, i % 2 ? -9 : 4009);
    }
    stpcpy(end, "'/></object></objectgroup></map>");
    assert_refused(levels_from(map, NULL), GRZ_ERROR_LIMIT, "steps to split shapes");
}

TEST(reference_cycles_are_errors) {
    offer("a.tsx", "<tileset source='sub/../b.tsx'/>");
    offer("b.tsx", "<tileset source='a.tsx'/>");
    offer("self.tx", "<template><object template='self.tx'/></template>");
    offer("loop.ldtk", "{\"defs\": {}, \"levels\": [{\"externalRelPath\": \"loop.ldtk\"}]}");
    assert_refused(levels_from(TMX(1, 1, "<tileset source='a.tsx'/>"), NULL), GRZ_ERROR_FORMAT,
                   "b.tsx: line 1, tileset: the reference to \"a.tsx\" makes a cycle");
    assert_refused(levels_from(TMX(1, 1, "<tileset source='test'/>"), NULL), GRZ_ERROR_FORMAT,
                   "cycle");
    assert_refused(levels_from(TMX(1, 1, WALLS("<object template='self.tx'/>")), NULL),
                   GRZ_ERROR_FORMAT, "cycle");
    assert_refused(load_levels("loop.ldtk", &(grz_level_options){.source = from_memory(NULL, 0)}),
                   GRZ_ERROR_FORMAT, "cycle");
}

TEST(xml_entities_are_neither_fetched_nor_expanded) {
    offer("map.dtd", "this is never read");
    assert_loads(levels_from("<!DOCTYPE map SYSTEM 'map.dtd'>" TMX(1, 1, ""), NULL));
    assert_refused(levels_from("<!DOCTYPE map SYSTEM 'map.dtd'>" TMX(1, 1, "&more;"), NULL),
                   GRZ_ERROR_UNSUPPORTED, "entities");
    assert_refused(
        levels_from("<!DOCTYPE map [<!ENTITY a SYSTEM 'room.csv'>]>" TMX(1, 1, "&a;"), NULL),
        GRZ_ERROR_UNSUPPORTED, "line 1: XML entities");
    assert_refused(
        levels_from("<!DOCTYPE map [<!ENTITY a 'aa'><!ENTITY b '&a;&a;'>]>" TMX(1, 1, "&b;"), NULL),
        GRZ_ERROR_UNSUPPORTED, "entities");
}

TEST(cells_widen_with_the_number_of_different_tiles) {
    enum { COUNT = 66000 };
    static char text[COUNT * 7];
    size_t size = 0;
    for (int32_t i = 1; i <= COUNT; i++) {
        size += (size_t)snprintf(text + size, sizeof text - size, "%d%c", i, i % 300 ? ',' : '\n');
        if (i == 300 || i == COUNT) {
            assert_loads(levels_from(text, NULL));
            assert_int_equal(level->map.cell_bytes, i == 300 ? 2 : 4);
            assert_int_equal(level->legend[value_at(&level->map, 299, i / 300 - 1)].id, i);
        }
    }
}

/* The bounds on memory leave room for the address sanitizer, which holds on to what is freed. */
TEST(a_map_and_an_image_of_4096_a_side) {
    enum { SIDE = 4096 };
    const int64_t before = peak_megabytes();
    assert_loads(load_levels(FIXTURES "large/field.tmx", NULL));
    assert_int_equal(level->layers[0].filled, SIDE * SIDE);
    assert_int_equal(level->map.cell_bytes, 1);
    assert_int_equal(level->legend[value_at(&level->map, SIDE - 1, SIDE - 1)].id, 0x01010101);

    uint8_t *const rgba = calloc((size_t)SIDE * SIDE, 4);
    assert_non_null(rgba);
    rgba[(size_t)SIDE * SIDE * 4 - 1] = 255;
    assert_ok(grz_png_save(scratch("big.png"), rgba, SIDE, SIDE, NULL));
    free(rgba);
    assert_loads(load_sprite(scratch("big.png"), NULL));
    assert_int_equal(grz_mask_count(&sprite->frames[0].mask), 1);
    assert_true(grz_mask_get(&sprite->frames[0].mask, SIDE - 1, SIDE - 1));
    assert_refused(
        load_sprite(scratch("big.png"), &(grz_sprite_options){.frame_width = 8, .frame_height = 8}),
        GRZ_ERROR_LIMIT, "262144 frames");
    assert_in_range(peak_megabytes() - before, 0, 700);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_past_the_limits_are_refused_before_any_memory_is_taken),
        cmocka_unit_test(two_chunks_far_apart_take_the_memory_of_two),
        cmocka_unit_test(a_bomb_stops_at_the_size_that_the_layer_needs),
        cmocka_unit_test(nesting_and_corners_have_limits),
        cmocka_unit_test(an_outline_that_would_take_long_to_split_is_refused_first),
        cmocka_unit_test(reference_cycles_are_errors),
        cmocka_unit_test(xml_entities_are_neither_fetched_nor_expanded),
        cmocka_unit_test(cells_widen_with_the_number_of_different_tiles),
        cmocka_unit_test(a_map_and_an_image_of_4096_a_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

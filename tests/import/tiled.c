/* Tiled's files: encodings, tilesets, objects and templates. */
#include "loading.h"

static const char *object_text(const char *name) {
    const grz_object *const object = grz_level_object(level, name);
    assert_non_null(object);
    return shapes_text(object->shapes, object->shape_count);
}

static void check_cave(void) {
    assert_map("........|+++-!c..|.ff++.++|########");
    assert_tile(0, 1, "box 0 0 4 16");
    assert_tile(1, 1, "box 12 0 4 16");
    assert_tile(2, 1, "box 0 0 16 4");
    assert_tile(5, 1, "ceiling 0 8");
    assert_tile(1, 2, "floor 0 8");
    assert_tile(2, 2, "floor 8 0");
    assert_tile(3, 2, "box 0 0 4 16; box 4 12 12 4");
    assert_tile(4, 2, "circle 8 8 6");
    assert_tile(6, 2, "box 0 8 16 8");

    const grz_legend *const post = &level->legend[value_at(&level->map, 1, 1)];
    assert_true(post->id == 4 && post->index == 3 && post->flip_x && !post->flip_y &&
                !post->flip_diagonal);
    assert_string_equal(post->name, "post");
    assert_string_equal(post->tileset, "rock");
    assert_int_equal(level->legend[value_at(&level->layers[0].map, 0, 0)].id, 9);
    assert_string_equal(level->layers[1].name, "Rocher été");
    assert_true(!level->layers[0].in_map && level->layers[1].in_map);

    assert_vec(grz_level_object(level, "player")->position, 8, 40);
    assert_string_equal(object_text("door"), "box 28 0 4 8");
    assert_string_equal(object_text("pond"), "polygon 2 0 20 10");
    assert_string_equal(object_text("rope"), "capsule 2 0 12 5.5 0; capsule 12 5.5 22 0 0");
    assert_string_equal(object_text("lamp"), "box 64 0 8 32");
    assert_string_equal(object_text("arrow"), "polygon 42 10 10 20; polygon 52 10 10 20");
    assert_int_equal(grz_level_object(level, "lamp")->kind, GRZ_TILE_TRIGGER);
    assert_int_equal(grz_level_object(level, "pond")->kind, GRZ_TILE_EMPTY);
    assert_true(grz_level_object(level, "ledge")->in_map &&
                !grz_level_object(level, "door")->in_map);
}

/* cave.tmj and rock.tsj are Tiled's own exports of the XML. */
TEST(xml_and_json_give_the_same_level) {
    assert_loads(load_levels(FIXTURES "cave.tmx", NULL));
    assert_no_warning();
    check_cave();
    assert_loads(load_levels(FIXTURES "cave.tmj", NULL));
    assert_no_warning();
    check_cave();
}

TEST(the_level_goes_straight_into_move) {
    assert_loads(load_levels(FIXTURES "cave.tmx", NULL));
    grz_rect body = {2, 42, 4, 6};
    assert_ok(grz_move(&body, 26, 0, &level->map, NULL, NULL));
    assert_vec(body, 28, 34);
    body = (grz_rect){110, 0, 4, 6};
    assert_ok(grz_move(&body, 0, 99, &level->map, NULL, NULL));
    assert_vec(body, 110, 34);
}

TEST(a_map_saved_in_another_encoding_is_the_same) {
    const blob utf8 = read_blob(FIXTURES "cave.tmx");
    for (int32_t way = 0; way < 4; way++) {
        static const char *const marks[] = {"", "\xef\xbb\xbf\r\n", "\xff\xfe", "\xfe\xff"};
        blob b = {.size = strlen(marks[way])};
        memcpy(b.data, marks[way], b.size);
        for (const char *c = utf8.data; *c; c++) {
            const bool accent = *c == '\xc3' && way != 1;
            c += accent;
            b.size += way == 3;
            b.data[b.size++] = (char)(accent ? '\xe9' : *c);
            b.size += way == 2;
        }
        assert_loads(
            load_levels("cave.TMX", &(grz_level_options){.source = from_memory(b.data, b.size)}));
        assert_int_equal(report.warning_count, way == 0);
        check_cave();
    }
}

TEST(every_encoding_gives_the_same_cells) {
    const char *const paths[] = {FIXTURES "encodings.tmx", FIXTURES "encodings.tmj"};
    for (int32_t i = 0; i < COUNT_OF(paths); i++) {
        assert_loads(load_levels(paths[i], NULL));
        assert_int_equal(level->layer_count, 6);
        for (int32_t k = 0; k < 6; k++) {
            grz_tilemap corner = level->layers[k].map;
            corner.columns = 3;
            corner.rows = 2;
            assert_string_equal(map_picture(&corner), ".#.|##.");
            assert_true(level->legend[value_at(&corner, 1, 1)].flip_x);
            assert_true(level->layers[k].filled == 3 && level->layers[k].bounds.width == 16 &&
                        level->layers[k].bounds.height == 8);
        }
    }
}

#define OBJECT(text)                                                                               \
    TMX(4, 4, ROCK "<objectgroup><object name='it' " text "</object></objectgroup>")

TEST(objects_of_every_form) {
    static const char *const cases[][2] = {
        {OBJECT("x='8' y='8' width='16' height='48'><capsule/>"), "capsule 16 16 16 48 8"},
        {OBJECT("x='8' y='8' width='16' height='48' rotation='-90'><capsule/>"),
         "capsule 16 0 48 0 8"},
        {OBJECT("width='6' height='6' rotation='180'><ellipse/>"), "circle -3 -3 3"},
        {OBJECT("x='1.5e1' y='-.25'>"), "point 15 -0.25"},
        {OBJECT("width='9'>"), "capsule 0 0 9 0 0"},
        {OBJECT("width='9' height='9'><text>Hello</text>"), ""},
        {OBJECT("width='30000' height='1'>"), "box 0 0 15000 1; box 15000 0 15000 1"},
        {OBJECT("><polyline points='0,0 20000,0'/>"),
         "capsule 0 0 10000 0 0; capsule 10000 0 20000 0 0"},
        {OBJECT("><polygon points='0,0 4,4 4,0 0,4'/>"), "polygon 0 0 2 4; polygon 2 0 2 4"},
        {OBJECT("gid='1' y='16'>"), "box 0 0 16 16"},
        {OBJECT("gid='2147483652' y='16' width='32' height='16'>"), "box 24 0 8 16"},
        {OBJECT("gid='4' rotation='90'>"), "box 0 0 16 4"},
        {OBJECT("gid='7' y='32' width='32' height='32'>"), "circle 16 16 12"},
        {OBJECT("gid='7' y='16' width='32' height='16'>"), "polygon 4 2 24 12"},
        {OBJECT("template='sets/lamp.tx' y='32' width='64'>"), "box 0 0 16 32"}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_loads(levels_from(cases[i][0], NULL));
        assert_string_equal(object_text("it"), cases[i][1]);
    }
    assert_loads(levels_from(OBJECT("><polygon points='0,0 1,1 2,2'/>"), NULL));
    assert_warned("object \"it\": its outline has no area");
}

TEST(an_instance_overrides_its_template) {
    offer("wall.tx",
          "<template><object class='solid' width='4' height='4'><ellipse/></object></template>");
    assert_loads(levels_from(
        TMX(1, 1,
            "<objectgroup><object template='wall.tx'/><object template='wall.tx' "
            "type='mark'><point/></object><object template='sets/lamp.tx'><properties><property "
            "name='trigger'>false</property></properties></object></objectgroup>"),
        NULL));
    assert_tile(0, 0, "circle 2 2 2");
    assert_string_equal(object_text("mark"), "point 0 0");
    assert_int_equal(level->objects[2].kind, GRZ_TILE_EMPTY);
}

#define BIG(attributes, inside)                                                                    \
    "<tileset firstgid='20' tilewidth='32' tileheight='32' " attributes ">" inside                 \
    "<tile id='0'><objectgroup><object width='32' height='24' "                                    \
    "y='8'/></objectgroup></tile></tileset>"

TEST(tiles_larger_than_the_grid_reach_into_other_cells) {
    assert_loads(levels_from(TMX(3, 2, BIG("", "") ROCK LAYER("", 3, 2, "0,0,0,20,0,2")), NULL));
    assert_map("++.|##-");
    assert_tile(1, 0, "box 0 8 16 8");
    assert_loads(levels_from(TMX(2, 1,
                                 BIG("tilerendersize='grid' fillmode='preserve-aspect-fit'",
                                     "<tileoffset x='8' y='0'/>") LAYER("", 2, 1, "20,0")),
                             NULL));
    assert_tile(0, 0, "box 4 4 12 12");
    assert_tile(1, 0, "box 0 4 4 12");
    assert_loads(levels_from(TMX(1, 1,
                                 BIG("objectalignment='center'",
                                     "") "<objectgroup><object name='it' gid='20'/></objectgroup>"),
                             NULL));
    assert_string_equal(object_text("it"), "box -16 -8 32 24");
    assert_loads(
        levels_from(TMX(1, 1,
                        "<tileset tilewidth='99' tileheight='99'><tile id='0'><image width='8' "
                        "height='4'/><objectgroup><object width='8' "
                        "height='4'/></objectgroup></tile></tileset>" LAYER("", 1, 1, "1")),
                    NULL));
    assert_tile(0, 0, "box 0 12 8 4");
}

TEST(json_from_before_tiled_1_2) {
    assert_loads(
        levels_from("{\"tilewidth\": 8, \"tileheight\": 8, \"tilesets\": [{\"firstgid\": 1, "
                    "\"tiles\": {\"0\": {\"type\": \"trigger\"}}, \"tileproperties\": {\"1\": "
                    "{\"oneway\": true}}}], \"layers\": [{\"width\": 3, \"height\": 1, \"data\": "
                    "[1, 2, 3]}, {\"type\": \"imagelayer\"}, {\"type\": \"fog\"}]}",
                    NULL));
    assert_map("!-#");
    assert_warned("unknown type \"fog\"");
}

#define DATA(attributes, text)                                                                     \
    TMX(2, 1, "\n<layer name='L' width='2' height='1'><data " attributes ">" text "</data></layer>")

TEST(what_a_map_has_wrong_is_named) {
    static const struct {
        const char *text;
        grz_status status;
        const char *message;
    } cases[] = {
        {"<map orientation='isometric'/>", GRZ_ERROR_UNSUPPORTED,
         "isometric maps are not supported"},
        {"<map orientation='hexagonal'/>", GRZ_ERROR_UNSUPPORTED, "hexagonal maps"},
        {"<map orientation='oblique'/>", GRZ_ERROR_UNSUPPORTED, "oblique maps"},
        {"<svg/>", GRZ_ERROR_FORMAT, "starts with <svg>"},
        {"<tileset/>", GRZ_ERROR_FORMAT, "a Tiled tileset, where a map is needed"},
        {"\n<map>\n<layer></map>", GRZ_ERROR_FORMAT,
         "test: line 3, column 10: the XML cannot be read: mismatched tag"},
        {DATA("", "1"), GRZ_ERROR_FORMAT,
         "test: line 2, layer \"L\": the data ends at column 1, row 0"},
        {DATA("", "1,1,1"), GRZ_ERROR_FORMAT, "more than the 2 cells"},
        {DATA("", "1,x"), GRZ_ERROR_FORMAT, "\"x\" at column 1, row 0"},
        {DATA("encoding='hex'", "00"), GRZ_ERROR_UNSUPPORTED, "encoding \"hex\""},
        {DATA("encoding='base64'", "AA*A"), GRZ_ERROR_FORMAT, "holds \"*\""},
        {DATA("encoding='base64'", "AAAA"), GRZ_ERROR_FORMAT, "less than the 8 bytes"},
        {DATA("encoding='base64' compression='xz'", "AAAA"), GRZ_ERROR_UNSUPPORTED,
         "compression \"xz\""},
        {DATA("encoding='base64' compression='zlib'", "AAAA"), GRZ_ERROR_FORMAT, "damaged"},
        {DATA("encoding='base64' compression='zstd'", "AAAA"), GRZ_ERROR_FORMAT, "damaged"},
        {OBJECT("x='1,5'>"), GRZ_ERROR_FORMAT, "\"x\" must be a number such as 12.5, not \"1,5\""},
        {OBJECT("x='2e6'>"), GRZ_ERROR_POSITION, "object \"it\""},
        {OBJECT("><polygon points='0,0 1,5,2,5'/>"), GRZ_ERROR_FORMAT, "the point \"1,5,2,5\""},
        {OBJECT("template='sets/rock.tsx'>"), GRZ_ERROR_FORMAT,
         "sets/rock.tsx: this is a Tiled tileset, where a template"},
        {TMX(1, 1, "<tileset source='gone.tsx'/>"), GRZ_ERROR_FILE, "refers to \"gone.tsx\""},
        {TMX(1, 1, "<tileset objectalignment='middle'/>"), GRZ_ERROR_UNSUPPORTED, "\"middle\""}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(levels_from(cases[i].text, NULL), cases[i].status, cases[i].message);
    }
    assert_loads(levels_from(DATA("", "1,2"), NULL));
    assert_warned("tile 1 is in no tileset");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(xml_and_json_give_the_same_level),
        cmocka_unit_test(the_level_goes_straight_into_move),
        cmocka_unit_test(a_map_saved_in_another_encoding_is_the_same),
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(objects_of_every_form),
        cmocka_unit_test(an_instance_overrides_its_template),
        cmocka_unit_test(tiles_larger_than_the_grid_reach_into_other_cells),
        cmocka_unit_test(json_from_before_tiled_1_2),
        cmocka_unit_test(what_a_map_has_wrong_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

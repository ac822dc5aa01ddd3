/* A level's images: drawn under its collision, and never written over. */
#include "fixtures.h"

#include <stdio.h>

/* ART_COLOR at a quarter of its strength, over the panel and over solid ground. */
enum { FAINT = 0x492733, FAINT_ON_SOLID = 0x674b6c, PINK = 0xff8ae2 };

#define MAP(body) "<map width='3' height='1' tilewidth='8' tileheight='8'>" body "</map>"
#define SHEET "name='t' tilewidth='8' tileheight='8' margin='1' spacing='2'><image source="
#define CELLS(attributes, cells)                                                                   \
    "<layer name='Art' " attributes " width='3' height='1'><data encoding='csv'>" cells            \
    "</data></layer>"
/* A solid cell on the right, which makes the rest decoration. */
#define WALL                                                                                       \
    "<layer name='solid' visible='0' width='3' height='1'><data "                                  \
    "encoding='csv'>0,0,1</data></layer>"

/* Two tiles of 8 px. The second has the box (0, 0, 4, 2), and the first nothing. */
static void write_tiles(void) {
    grz_shape box;
    grz_box(&box, 11, 1, 4, 2);
    run(0, "mkdir -p art sets maps");
    write_art("art/tiles.png", 20, 10, &box, 1);
    write_text("sets/t.tsx", "<tileset " SHEET "'../art/tiles.png'/></tileset>");
}

/* Where a colour is in the picture of a level, in the level's pixels. */
static const char *drawn(const char *arguments, uint32_t color) {
    static char text[64];
    run(0, "graze draw %s --region 0,0,24,8 --scale 10 -o out.png", arguments);
    grz_rect at = {0};
    if (find_color("out.png", color, &at) == 0) {
        return "nowhere";
    }
    snprintf(text, sizeof text, "%g %g %g %g", (at.x - 16) / 10, (at.y - 92) / 10, at.width / 10,
             at.height / 10);
    return text;
}

TEST(tiled_art_lies_where_the_editor_shows_it) {
#define SET "<tileset firstgid='1' source='../sets/t.tsx'/>"
    static const char *const cases[][2] = {
        {MAP(SET CELLS("", "2,0,0") WALL), "0 0 4 2"},
        {MAP(SET CELLS("", "0,2147483650,0") WALL), "12 0 4 2"},
        {MAP(SET CELLS("", "1073741826,0,0") WALL), "0 6 4 2"},
        {MAP(SET CELLS("", "536870914,0,0") WALL), "0 0 2 4"},
        {MAP(SET CELLS("", "2684354562,0,0") WALL), "6 0 2 4"},
        {MAP(SET WALL "<group offsetx='3'>" CELLS("offsety='1'", "2,0,0") "</group>"), "3 1 4 2"},
        {MAP(SET CELLS("visible='0'", "2,0,0") WALL), "nowhere"},
        {MAP(SET CELLS("parallaxx='0.5'", "2,0,0") WALL), "nowhere"},
        {MAP(SET CELLS("", "3,0,0") WALL), "nowhere"},
        {MAP("<tileset firstgid='1' " SHEET "'gone.png'/></tileset>" CELLS("", "2,0,0") WALL),
         "nowhere"},
        {MAP("<tileset firstgid='1' " SHEET
             "'../art/tiles.png' trans='c83232'/></tileset>" CELLS("", "2,0,0") WALL),
         "nowhere"},
        /* A key colour is one tileset's, and not its image's. */
        {MAP("<tileset firstgid='1' " SHEET "'../art/tiles.png' trans='c83232'/></tileset>"
             "<tileset firstgid='3' source='../sets/t.tsx'/>" CELLS("", "2,4,0") WALL),
         "8 0 4 2"},
        /* A collection's tile is as large as its image, and stands on its cell. */
        {MAP(SET "<tileset firstgid='9'><tileoffset x='-4' y='3'/><tile id='5'><image "
                 "source='../art/tiles.png'/></tile></tileset>" CELLS("", "14,0,0") WALL),
         "7 2 4 2"},
        {MAP(SET WALL "<imagelayer offsetx='-9'><image source='../art/tiles.png'/></imagelayer>"),
         "2 1 4 2"},
        {MAP(SET WALL "<objectgroup><object gid='2' x='1' y='-1' width='16' height='8' "
                      "rotation='90'/></objectgroup>"),
         "7 0 1.8 7"},
        {MAP(SET WALL "<objectgroup><object template='../sets/o.tx' x='2' y='9'/></objectgroup>"),
         "2.2 1.2 3.8 1.8"}};
    write_tiles();
    write_text("sets/o.tx", "<template><tileset firstgid='7' source='t.tsx'/><object gid='8' "
                            "width='8' height='8'/></template>");
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("maps/m.tmx", cases[i][0]);
        assert_string_equal(drawn("maps/m.tmx --layers solid", FAINT), cases[i][1]);
    }
    write_text("maps/m.tmx", MAP(SET CELLS("", "0,0,2147483650") WALL));
    assert_string_equal(drawn("maps/m.tmx", FAINT_ON_SOLID), "20 0 4 2");
    assert_string_equal(drawn("maps/m.tmx --mask", FAINT_ON_SOLID), "nowhere");
}

static void write_ldtk(void) {
    run(0, "mkdir -p p");
    write_quoted("p.ldtk",
                 "{'jsonVersion': '1', 'defs': {'tilesets': [{'uid': 1, 'tileGridSize': 8}]}, "
                 "'levels': [{'pxWid': 24, 'pxHei': 8, 'externalRelPath': 'p/a.ldtkl'}]}");
    write_quoted(
        "p/a.ldtkl",
        "{'pxWid': 24, 'pxHei': 8, 'layerInstances': [{'__type': 'Tiles', '__gridSize': 8, "
        "'__tilesetDefUid': 1, '__tilesetRelPath': 'art/tiles.png', '__pxTotalOffsetX': 1, "
        "'gridTiles': [{'px': [8, 0], 'src': [11, 1], 'f': 3}]}]}");
}

TEST(ldtk_art_is_found_from_the_project_and_from_a_level_file) {
    write_tiles();
    write_ldtk();
    assert_string_equal(drawn("p.ldtk", FAINT), "13 6 4 2");
    assert_string_equal(drawn("p/a.ldtkl", FAINT), "13 6 4 2");
    run(0, "sed -i 's/11, 1/-1, 1/' p/a.ldtkl");
    assert_string_equal(drawn("p.ldtk", FAINT), "nowhere");
    assert_contains(complained(), "the art is not drawn");
}

TEST(a_marker_is_quieter_than_an_object_that_collides) {
    write_text("m.tmx",
               MAP("<objectgroup><object name='spawn' width='8' height='8'/></objectgroup>"));
    run(0, "graze draw m.tmx -o out.png");
    assert_int_equal(find_color("out.png", PINK, NULL), 14 * 14); /* the swatch in the key */
    write_text("m.tmx", MAP("<objectgroup name='Lifts'><object type='solid' width='8' "
                            "height='8'/></objectgroup>" CELLS("", "0,0,0")));
    run(0, "graze draw m.tmx --layers Art -o out.png");
    assert_true(find_color("out.png", PINK, NULL) > 2 * 14 * 14);
}

#define MARKER(attributes) "<object x='12' y='2' " attributes "/>"

static void assert_drawn_alike(const char *objects, const char *others, bool alike) {
    run(alike ? 0 : 1,
        "draw() { echo \"" MAP(
            "<objectgroup>$1</objectgroup>") "\" >m.tmx; graze draw m.tmx --scale 10 -o $2; }; "
                                             "draw \"%s\" a.png && draw \"%s\" b.png && cmp a.png "
                                             "b.png",
        objects, others);
}

TEST(titles_are_whole_words_and_keep_apart) {
    assert_drawn_alike(MARKER("name='start'"), MARKER("name='end'"), false);
    assert_drawn_alike(MARKER("name='Hold down to drop through' type='sign'"),
                       MARKER("name='sign'"), true);
    assert_drawn_alike(MARKER("name='Hold down to drop through'"), MARKER("name='Hold down to..'"),
                       true);
    /* There is room for one title below, and one above. */
    assert_drawn_alike(MARKER("name='a'") MARKER("name='b'") MARKER("name='c'"),
                       MARKER("name='a'") MARKER("name='b'") MARKER(""), true);
}

TEST(no_verb_replaces_a_file_that_its_input_refers_to) {
    static const char *const lines[] = {"draw maps/external.tmx -o art/tiles.png",
                                        "draw maps/external.tmx --mask -o ./maps/../art//tiles.png",
                                        "draw maps/external.tmx -o soft.png",
                                        "draw maps/external.tmx -o hard.png",
                                        "draw \"$PWD/maps/external.tmx\" -o shortcut/tiles.png",
                                        "draw inline.tmx -o art/tiles.png",
                                        "draw maps/linked.tmx -o art/tiles.png",
                                        "draw collection.tmj -o art/tiles.png",
                                        "draw backdrop.tmx -o art/tiles.png",
                                        "draw template.tmx -o art/tiles.png",
                                        "draw property.tmx -o art/tiles.png",
                                        "bake property.tmx -o baked.c",
                                        "draw p.ldtk -o art/tiles.png",
                                        "draw p/a.ldtkl -o art/tiles.png",
                                        "bake p.ldtk -o p/a.ldtkl",
                                        "bake template.tmx --header sets/o.tx"};
    write_tiles();
    write_ldtk();
    write_text("maps/external.tmx", MAP(SET));
    write_text("inline.tmx", MAP("<tileset " SHEET "'art\\tiles.png'/></tileset>"));
    write_quoted("collection.tmj", "{'tilewidth': 8, 'tileheight': 8, 'layers': [], 'tilesets': "
                                   "[{'tiles': [{'id': 0, 'image': 'soft.png'}]}]}");
    write_text("backdrop.tmx", MAP("<imagelayer><image source='art/tiles.png'/></imagelayer>"));
    write_text("sets/o.tx", "<template><tileset source='t.tsx'/><object gid='1'/></template>");
    write_text("template.tmx", MAP("<objectgroup><object template='sets/o.tx'/></objectgroup>"));
    write_text("property.tmx",
               MAP("<properties><property name='a' type='file' value='hard.png'/>"
                   "<property name='b' type='file' value='baked.c'/></properties>"));
    run(0, "ln -s art/tiles.png soft.png && ln art/tiles.png hard.png && ln -s art shortcut && "
           "ln -s ../inline.tmx maps/linked.tmx && graze bake inline.tmx -o baked.c && "
           "cksum *.* */* >.sums");
    for (int32_t i = 0; i < COUNT_OF(lines); i++) {
        run(1, "graze %s", lines[i]);
        assert_contains(complained(), "would overwrite the input");
    }
    run(0, "cksum *.* */* | cmp - .sums");
    run(0, "cp hard.png tiles.png && graze draw inline.tmx -o tiles.png && ! cmp -s hard.png "
           "tiles.png");
}

TEST(a_worlds_maps_have_their_art_and_keep_it) {
    write_tiles();
    write_text("maps/m.tmx", MAP(SET CELLS("", "0,2,0") WALL));
    write_text("maps/x1y2.tmx", MAP(SET CELLS("", "2,0,0") WALL));
    write_text("m.tmx", MAP(""));
    write_quoted("a.world", "{'maps': [{'fileName': 'maps/m.tmx'}, {'fileName': 'm.tmx'}]}");
    write_quoted("maps/b.world", "{'patterns': [{'regexp': 'x([0-9])y([0-9])'}]}");
    assert_string_equal(drawn("a.world", FAINT), "8 0 4 2");
    assert_string_equal(drawn("maps/b.world", FAINT), "0 0 4 2");
    static const char *const lines[] = {"draw a.world -o art/tiles.png", "bake a.world -o m.tmx",
                                        "draw maps/b.world -o art/tiles.png",
                                        "bake maps/b.world -o maps/x1y2.tmx"};
    for (int32_t i = 0; i < COUNT_OF(lines); i++) {
        run(1, "graze %s", lines[i]);
        assert_contains(complained(), "would overwrite the input");
    }
}

TEST(a_world_has_the_art_of_just_the_maps_that_it_loads) {
    write_tiles();
    write_text("maps/m.tmx", MAP(SET CELLS("", "0,2,0") WALL));
    write_text("maps/x1y2.xml", MAP(SET CELLS("", "2,0,0") WALL));
    write_quoted("a.world", "{'maps': [{'fileName': 'gone/m.tmx'}, {'fileName': 'maps/m.tmx'}]}");
    write_quoted("maps/b.world", "{'patterns': [{'regexp': 'x([0-9])y([0-9])'}]}");
    run(1, "graze draw maps/b.world -o art/tiles.png");
    assert_contains(complained(), "would overwrite the input");
    assert_string_equal(drawn("maps/b.world", FAINT), "0 0 4 2");
    assert_string_equal(drawn("a.world", FAINT), "8 0 4 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(tiled_art_lies_where_the_editor_shows_it),
        COMMAND_TEST(ldtk_art_is_found_from_the_project_and_from_a_level_file),
        COMMAND_TEST(a_marker_is_quieter_than_an_object_that_collides),
        COMMAND_TEST(titles_are_whole_words_and_keep_apart),
        COMMAND_TEST(no_verb_replaces_a_file_that_its_input_refers_to),
        COMMAND_TEST(a_worlds_maps_have_their_art_and_keep_it),
        COMMAND_TEST(a_world_has_the_art_of_just_the_maps_that_it_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

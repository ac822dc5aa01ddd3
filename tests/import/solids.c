/* What collides when no option says so, and how options find names. */
#include "loading.h"

#define ROW(name, cells) LAYER("name='" name "'", 4, 1, cells)
#define TILES(tiles) "<tileset firstgid='1' tilewidth='16' tileheight='16'>" tiles "</tileset>"
#define TILE(id, inside) "<tile id='" #id "'>" inside "</tile>"
#define HAS(name, value) "<properties><property name='" name "' value='" value "'/></properties>"
#define POST "<objectgroup><object width='4' height='16'/></objectgroup>"
#define BLOCK(attributes, inside)                                                                  \
    "<object x='48' width='16' height='16' " attributes ">" inside "</object>"
#define OBJECTS(name, objects) "<objectgroup name='" name "'>" objects "</objectgroup>"
#define STRIP(tiles, layers) TMX(4, 1, TILES(tiles) "" layers)
#define FLOOR ROW("Floor", "1,1,1,1")
#define GAPPED ROW("Floor", "0,1,1,1")

static void check_reading(const char *map, const grz_level_options *options, const char *picture,
                          const char *rule) {
    assert_loads(levels_from(map, options));
    assert_map(picture);
    assert_holds(level->solid_rule, rule);
}

TEST(each_word_for_collision_counts_wherever_it_stands) {
    static const char *const words[] = {"collision", "Collisions", "COLLIDE",    "collides",
                                        "Collider",  "colliders",  "collidable", "Collidables"};
    static const char *const places[] = {
        STRIP("", GAPPED ROW("%s", "0,0,0,2")),
        STRIP("", GAPPED "<group name='%s'>" ROW("", "0,0,0,2") "</group>"),
        STRIP("", GAPPED OBJECTS("%s", BLOCK("", ""))),
        STRIP("", GAPPED OBJECTS("", BLOCK("type='%s'", ""))),
        STRIP("", GAPPED OBJECTS("", BLOCK("", HAS("%s", "true")))),
        STRIP("<tile id='1' class='%s'/>", ROW("", "0,1,1,2")),
        STRIP(TILE(1, HAS("%s", "yes")), ROW("", "0,1,1,2"))};
    for (int32_t i = 0; i < COUNT_OF(words) * COUNT_OF(places); i++) {
        const char *const word = words[i % COUNT_OF(words)];
        const char *const place = places[i / COUNT_OF(words)];
        const char *const gap = strstr(place, "%s");
        char map[1024];
        (void)snprintf(map, sizeof map, "%.*s%s%s", (int)(gap - place), place, word, gap + 2);
        check_reading(map, NULL, "...#", word);
        assert_no_warning();
    }
}

TEST(weak_signs_decide_only_where_no_cell_would_be_free) {
    static const char *const cases[][3] = {
        {STRIP("", FLOOR ROW("Walls", "0,0,2,0")), "..#.", "\"Walls\", since otherwise"},
        {STRIP("", GAPPED ROW("Walls", "0,0,2,0")), ".###", "every filled cell"},
        {STRIP(TILE(1, POST), ROW("", "1,1,2,1")), "..+.", "collision shapes, since"},
        {STRIP(TILE(1, POST), ROW("", "0,1,2,1")), ".#+#", "every filled cell"},
        {STRIP(TILE(1, POST), ROW("Walls", "1,1,2,1")), "..+.", "collision shapes"},
        {STRIP("<tile id='1' type='BigObstacle'/>", ROW("", "1,2,1,1")), ".#..", "BigObstacle"},
        {STRIP(TILE(1, HAS("walkable", "false")), ROW("", "1,2,1,1")), ".#..", "walkable"},
        {STRIP("", FLOOR OBJECTS("obstacles", BLOCK("", ""))), "...#", "obstacles"},
        {STRIP("", FLOOR OBJECTS("", BLOCK("type='solid'", ""))), "...#", "marked solid"},
        {STRIP("", FLOOR ROW("Walls", "2,2,0,0") ROW("Collision Layer", "0,2,0,0")), ".#..",
         "\"Collision Layer\""},
        {STRIP("", FLOOR ROW("Wallpaper", "2,0,0,0") ROW("no-collision", "0,2,0,0")), "####",
         "every filled cell"}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        check_reading(cases[i][0], NULL, cases[i][1], cases[i][2]);
        assert_int_equal(report.warning_count, strcmp(cases[i][1], "####") == 0);
    }
}

#define CHUNK(name, width, height, cells)                                                          \
    "<layer name='" name "'><data><chunk x='-2' y='0' width='" #width "' height='" #height         \
    "'>" cells "</chunk></data></layer>"

TEST(an_infinite_map_is_as_large_as_what_is_painted) {
    assert_loads(levels_from(
        STRIP("", CHUNK("Floor", 3, 3, "1,1,1,1,1,1,1,1,1") CHUNK("Walls", 1, 1, "1")), NULL));
    assert_holds(level->solid_rule, "Walls");
    assert_loads(
        levels_from(STRIP("", CHUNK("Floor", 3, 1, "1,1,1") CHUNK("Walls", 1, 1, "1")), NULL));
    assert_holds(level->solid_rule, "every filled cell");
    assert_no_warning();
}

TEST(what_already_read_sensibly_is_not_overruled) {
    static const char *const cases[][2] = {
        {STRIP("<tile id='1' class='solid'/>", ROW("Collision", "0,1,2,1")), "..#."},
        {STRIP(TILE(1, HAS("collides", "1")),
               GAPPED OBJECTS("", "<object gid='2' x='16' y='16'/>")),
         ".###"},
        {STRIP(TILE(1, "<properties><property name='collides' value='false'/>"
                       "<property name='solid' value='true'/></properties>"),
               ROW("", "0,1,2,1")),
         "..#."},
        {STRIP("", ROW("", "0,1,0,0") OBJECTS("", BLOCK("type='solid'", ""))), ".#.#"}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_loads(levels_from(cases[i][0], NULL));
        assert_map(cases[i][1]);
    }
    static const char both[] = STRIP("", ROW("Floor", "0,1,0,0") ROW("Collision", "0,0,0,1"));
    check_reading(both, OPTIONS(.layers = "Floor,Collision"), ".#.#", "every filled cell");
    check_reading(both, OPTIONS(.solid = "Floor"), ".#..", "the `solid` option");
    check_reading(STRIP(TILE(1, HAS("collision", "ledge")), ROW("", "0,1,2,1")),
                  OPTIONS(.one_way = "collision=ledge"), ".#-#", "every filled cell");
}

TEST(tiles_with_shapes_can_be_asked_for) {
    static const char map[] = STRIP(TILE(1, POST), ROW("", "0,1,2,0") ROW("Collision", "0,0,0,1"));
    check_reading(map, NULL, "...#", "\"Collision\"; the rest is decoration");
    assert_warned("other tiles' collision shapes are passed over");
    check_reading(map, OPTIONS(.shapes_only = true), "..+.", "shapes alone");
    check_reading(map, OPTIONS(.shapes_only = true, .solid = "Collision"), "..+#", "shapes, and");
    assert_no_warning();
}

TEST(a_level_that_is_all_solid_or_all_empty_gets_a_warning) {
    assert_loads(
        levels_from(STRIP("<tile id='1' class='oak'/>", FLOOR ROW("Trees", "0,2,0,0")), NULL));
    assert_warned("every cell is solid: set the `solid` option to what should collide, such as "
                  "\"Trees\", \"oak\"\n");
    assert_loads(levels_from(
        STRIP("", FLOOR ROW("Trees", "0,2,0,0") LAYER("name='Sky' parallaxx='0'", 4, 1, "2,0,0,0")),
        NULL));
    assert_warned("such as \"Trees\"\n");
    assert_loads(levels_from("1,1\n1,7", NULL));
    assert_warned("such as \"1\", \"7\"\n");
    assert_loads(levels_from(STRIP("", OBJECTS("Edges", BLOCK("", ""))), NULL));
    assert_warned("every cell is empty, so nothing collides: set the `solid` option to what should "
                  "collide, such as \"Edges\"\n");
    assert_loads(levels_from(STRIP("", FLOOR ROW("Collision", "0,0,0,0")), NULL));
    assert_warned("every cell is empty");
}

TEST(names_in_options_ignore_case_unless_that_would_confuse_two) {
    static const char map[] = STRIP(
        "<tile id='1' class='ground'/>" TILE(2, HAS("Kind", "Thin Ice")), ROW("Ground", "0,1,2,3"));
    check_reading(map, OPTIONS(.layers = "GROUND", .one_way = "kind=thin_ice"), ".##-", "");
    assert_no_warning();
    check_reading(map, OPTIONS(.solid = "ground"), "..#.", "");
    check_reading(map, OPTIONS(.solid = "Ground"), ".###", "");
    check_reading("aA.\nAa.", OPTIONS(.solid = "a"), "#..|.#.", "");
}

TEST(a_name_never_stands_for_another_number) {
    static const char map[] =
        STRIP(TILE(0, HAS("depth", "1")) TILE(1, HAS("lean", "1")) TILE(2, HAS("lean", "-1")),
              ROW("Room 1-1", "1,2,3,0") ROW("Room 11", "0,0,0,4"));
    assert_refused(levels_from(map, OPTIONS(.solid = "depth=-1")), GRZ_ERROR_NAME, "depth=-1");
    check_reading(map, OPTIONS(.solid = "Lean=-1"), "..#.", "");
    check_reading(map, OPTIONS(.solid = "Lean=1"), ".#..", "");
    check_reading(map, OPTIONS(.layers = "room_1_1"), "###.", "");
    check_reading(map, OPTIONS(.layers = "room-11"), "...#", "");
}

TEST(a_tile_that_the_map_does_not_use_decides_nothing) {
    check_reading(STRIP("<tile id='3' type='solid'/>" TILE(4, HAS("collides", "true")), GAPPED),
                  NULL, ".###", "every filled cell");
}

TEST(text_can_be_false) {
    check_reading(STRIP(TILE(0, HAS("solid", "False")) TILE(1, HAS("Collides", "no"))
                            TILE(2, HAS("one_way", "OFF")) TILE(3, HAS("trigger", "0.0")),
                        ROW("", "1,2,3,4")),
                  NULL, "..##", "every filled cell");
}

#define PLACED(tile, own) STRIP(tile, OBJECTS("", "<object gid='1' y='16'>" own "</object>"))

TEST(an_object_overrides_its_tile_and_its_layer) {
    static const struct {
        const char *map, *solid;
        grz_tile_kind kind;
    } cases[] = {
        {PLACED(TILE(0, HAS("one_way", "true")), HAS("one_way", "false") HAS("solid", "true")),
         "solid", GRZ_TILE_SOLID},
        {PLACED(TILE(0, HAS("collides", "true")), HAS("collides", "false")), "collides",
         GRZ_TILE_EMPTY},
        {PLACED(TILE(0, HAS("collides", "true")), HAS("solid", "false")), NULL, GRZ_TILE_EMPTY},
        {PLACED(TILE(0, HAS("solid", "false")), HAS("collides", "true")), NULL, GRZ_TILE_SOLID},
        {PLACED(TILE(0, HAS("kind", "wall")), HAS("kind", "fog")), "kind=wall", GRZ_TILE_EMPTY},
        {PLACED("<tile id='0' type='trigger'/>", HAS("trigger", "false")), NULL, GRZ_TILE_EMPTY},
        {PLACED("<tile id='0' type='trigger'/>", ""), NULL, GRZ_TILE_TRIGGER},
        {STRIP("", OBJECTS("one-way", BLOCK("", HAS("one_way", "false")))), NULL, GRZ_TILE_EMPTY}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_loads(levels_from(cases[i].map, OPTIONS(.solid = cases[i].solid)));
        assert_int_equal(level->objects[0].kind, cases[i].kind);
    }
}

#define LARGE(size, inside, cells)                                                                 \
    TMX(4, 3,                                                                                      \
        "<tileset firstgid='1' " size ">" inside                                                   \
        "</tileset>" LAYER("", 4, 3, "0,0,0,0,0,0,0,0," cells))

TEST(a_tile_larger_than_the_grid_covers_its_cells) {
    static const char *const cases[][2] = {
        {LARGE("tilewidth='32' tileheight='32'", "", "1,0,1,0"), "....|####|####"},
        {LARGE("tilewidth='16' tileheight='48'", "", "0,1,0,0"), ".#..|.#..|.#.."},
        {LARGE("tilewidth='16' tileheight='48'", "", "0,536870913,0,0"), "....|....|.###"},
        {LARGE("tilewidth='48' tileheight='16'", "<tileoffset x='-16'/>", "0,1,0,0"),
         "....|....|###."},
        {LARGE("tilewidth='18' tileheight='20'", "", "0,1,0,0"), "....|....|.#.."},
        {LARGE("tilewidth='32' tileheight='32' tilerendersize='grid'", "", "1,0,0,0"),
         "....|....|#..."},
        {LARGE("tilewidth='32' tileheight='32' class='one_way'", "", "1,0,0,0"), "....|--..|...."}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_loads(levels_from(cases[i][0], NULL));
        assert_map(cases[i][1]);
    }
}

TEST(objects_that_scroll_with_parallax_are_left_out) {
    static const char map[] =
        STRIP("", ROW("", "1,0,0,0") "<group name='Far' parallaxx='0.5'>" OBJECTS(
                      "solid", BLOCK("", "") BLOCK("", "")) "</group>");
    check_reading(map, NULL, "#...", "every filled cell");
    assert_false(level->objects[0].in_map);
    assert_int_equal(report.warning_count, 1);
    assert_warned("layer \"solid\": it scrolls with parallax");
    check_reading(map, OPTIONS(.layers = "Far"), "...#", "");
}

TEST(ldtk_tiles_collide_by_their_enum_tags) {
    assert_loads(load_levels(FIXTURES "vault.ldtk", NULL));
    assert_map("#.");
    assert_int_equal(level->layer_count, 0);
    const grz_legend *const tile = &level->legend[value_at(&level->map, 0, 0)];
    assert_true(tile->index == 3 && tile->flip_x && strcmp(tile->tileset, "Art") == 0);
    assert_loads(load_levels(FIXTURES "vault.ldtk", OPTIONS(.one_way = "icy", .solid = "")));
    assert_map("--");
    assert_loads(load_levels(FIXTURES "vault.ldtk", OPTIONS(.solid = "Art")));
    assert_map("##");
}

/* Single quotes stand for double ones. */
static void load_quoted(char *text) {
    for (char *c = strchr(text, '\''); c; c = strchr(c, '\'')) {
        *c = '"';
    }
    levels_from(text, NULL);
}

#define FIRST_TILE(tileset, x)                                                                     \
    "{'__identifier': 'solid', '__type': 'Tiles', '__gridSize': 16, '__cWid': 3, '__cHei': 1, "    \
    "'__tilesetDefUid': " #tileset ", 'gridTiles': [{'px': [" #x ", 0], 't': 0}]}"

TEST(ldtk_tiles_of_one_number_keep_their_own_tilesets) {
    char text[] = "{'defs': {'tilesets': [{'uid': 1, 'identifier': 'Rock'}, {'uid': 2, "
                  "'identifier': 'Ice'}]}, 'levels': [{'layerInstances': [{'__identifier': "
                  "'solid', '__type': 'IntGrid', '__gridSize': 16, '__cWid': 3, '__cHei': 1, "
                  "'intGridCsv': [1, 0, 0]}, " FIRST_TILE(1, 16) ", " FIRST_TILE(2, 32) "]}]}";
    load_quoted(text);
    assert_map("###");
    assert_string_equal(level->legend[value_at(&level->map, 0, 0)].tileset, "");
    assert_string_equal(level->legend[value_at(&level->map, 1, 0)].tileset, "Rock");
    assert_string_equal(level->legend[value_at(&level->map, 2, 0)].tileset, "Ice");
}

static void load_project(const char *values, const char *first, const char *second) {
    static const char level_form[] =
        "{'layerInstances': [{'__identifier': 'Collisions', '__type': 'IntGrid', 'layerDefUid': 1, "
        "'__gridSize': 8, '__cWid': 3, '__cHei': 1, 'intGridCsv': [";
    char text[2048];
    (void)snprintf(text, sizeof text,
                   "{'defs': {'layers': [{'uid': 1, 'intGridValues': [%s]}]}, 'levels': "
                   "[%s%s]}]}, %s%s]}]}]}",
                   values, level_form, first, level_form, second);
    load_quoted(text);
}

TEST(an_ldtk_value_means_the_same_in_all_levels) {
    static const char values[] =
        "{'value': 1, 'identifier': 'solid'}, {'value': 2, 'identifier': 'ladder'}";
    load_project(values, "2,0,0", "1,2,0");
    assert_map("...");
    assert_string_equal(map_picture(&levels->levels[1].map), "#..");
    load_project(values, "2,0,0", "0,2,0");
    assert_map("#..");
    load_project("{'value': 1, 'identifier': 'walls'}, {'value': 2}", "2,1,2", "1,0,0");
    assert_map(".#.");
}

TEST(a_project_of_an_early_ldtk_is_refused_with_the_fix) {
    load_project("{'identifier': 'wall'}", "0,0,0", "0,0,0");
    assert_holds(report.error, "save the project with a newer LDtk");
    assert_refused(levels_from("{\"layerInstances\": [{\"__type\": \"Entities\", "
                               "\"entityInstances\": [{\"x\": 1}]}]}",
                               NULL),
                   GRZ_ERROR_UNSUPPORTED, "save the project with a newer LDtk");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_word_for_collision_counts_wherever_it_stands),
        cmocka_unit_test(weak_signs_decide_only_where_no_cell_would_be_free),
        cmocka_unit_test(an_infinite_map_is_as_large_as_what_is_painted),
        cmocka_unit_test(what_already_read_sensibly_is_not_overruled),
        cmocka_unit_test(tiles_with_shapes_can_be_asked_for),
        cmocka_unit_test(a_level_that_is_all_solid_or_all_empty_gets_a_warning),
        cmocka_unit_test(names_in_options_ignore_case_unless_that_would_confuse_two),
        cmocka_unit_test(a_name_never_stands_for_another_number),
        cmocka_unit_test(a_tile_that_the_map_does_not_use_decides_nothing),
        cmocka_unit_test(text_can_be_false),
        cmocka_unit_test(an_object_overrides_its_tile_and_its_layer),
        cmocka_unit_test(a_tile_larger_than_the_grid_covers_its_cells),
        cmocka_unit_test(objects_that_scroll_with_parallax_are_left_out),
        cmocka_unit_test(ldtk_tiles_collide_by_their_enum_tags),
        cmocka_unit_test(ldtk_tiles_of_one_number_keep_their_own_tilesets),
        cmocka_unit_test(an_ldtk_value_means_the_same_in_all_levels),
        cmocka_unit_test(a_project_of_an_early_ldtk_is_refused_with_the_fix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What cells mean, and how layers and objects become one map. */
#include "loading.h"

#define ROW(attributes, cells) LAYER(attributes, 4, 1, cells)
#define STRIP(body) TMX(4, 1, ROCK body)

TEST(lists_take_numbers_classes_properties_and_layer_names) {
    static const char map[] = STRIP(ROW("name='Ground'", "1,2,3,8"));
    assert_loads(levels_from(map, NULL));
    assert_map("#-!.");
    assert_loads(levels_from(map, OPTIONS(.solid = " 2-3 , grass", .one_way = "", .trigger = "")));
    assert_map(".###");
    assert_loads(levels_from(map, OPTIONS(.one_way = "hurts=3", .trigger = "one_way,1")));
    assert_map("!!-.");
    assert_loads(levels_from(map, OPTIONS(.one_way = "Ground", .trigger = "77")));
    assert_map("----");
    assert_warned("no cell is \"77\" (in trigger)");
}

TEST(a_wrong_name_lists_those_that_exist) {
    assert_refused(load_levels(FIXTURES "cave.tmx", OPTIONS(.layers = "Sky,Rock")), GRZ_ERROR_NAME,
                   "no layer is named \"Rock\"; the layers are: \"Sky\", \"World\", \"Rocher "
                   "été\", \"Things\"");
    assert_refused(load_levels(FIXTURES "cave.tmx", OPTIONS(.solid = "bolder")), GRZ_ERROR_NAME,
                   "\"bolder\" (in solid)");
    assert_holds(report.error, "\"hurts\", \"hurts=3\", \"post\", \"boulder\"");
    assert_refused(load_levels(FIXTURES "room.csv", OPTIONS(.solid = "7-3")), GRZ_ERROR_OPTION,
                   "backwards");
    assert_refused(load_levels(FIXTURES "room.csv", OPTIONS(.slope = "2:up")), GRZ_ERROR_OPTION,
                   "VALUE:LEFT:RIGHT");
    assert_refused(load_levels(FIXTURES "room.csv", OPTIONS(.slope = "2:0:17")), GRZ_ERROR_OPTION,
                   "tile 2: the slope is thicker");
}

TEST(where_a_file_calls_something_solid_the_rest_is_decoration) {
    static const char map[] = STRIP(ROW("name='Art'", "1,1,4,0") ROW("name='Solid'", "0,9,0,9"));
    assert_loads(levels_from(map, NULL));
    assert_map(".#+#");
    assert_int_equal(level->legend[value_at(&level->map, 0, 0)].id, 1);
    assert_loads(levels_from(map, OPTIONS(.layers = "Art")));
    assert_map("##+.");
    assert_loads(
        levels_from(STRIP(ROW("", "1,1,1,1") WALLS("<object width='16' height='16'/>")), NULL));
    assert_map("#...");
    assert_loads(levels_from(
        TMX(4, 1, "<tileset><tile id='1' class='solid'/></tileset>" ROW("", "1,2,3,0")), NULL));
    assert_map(".#..");
}

TEST(layers_that_share_a_cell_are_joined) {
    assert_loads(levels_from(STRIP(ROW("", "4,1,4,2") ROW("", "2147483652,3,2,9")),
                             OPTIONS(.solid = "1-9")));
    assert_map("+#+#");
    assert_tile(0, 0, "box 0 0 4 16; box 12 0 4 16");
    assert_int_equal(report.warning_count, 1);
    assert_warned("column 2, row 0 (and in cells like it) the solid part hides the one-way part");
    assert_loads(levels_from(STRIP(ROW("", "5,5,5,1") ROW("", "4,0,1073741829,5")
                                       WALLS("<object x='28' y='14' width='4' height='2'/>")),
                             OPTIONS(.solid = "1-9,solid")));
    assert_tile(0, 0, "polygon 0 8 16 8; box 0 0 4 16");
    assert_tile(1, 0, "floor 0 8");
    assert_tile(2, 0, "polygon 0 8 16 8; polygon 0 0 16 8");
    assert_tile(3, 0, "full");
}

TEST(layers_join_only_on_one_grid) {
    static const char map[] =
        STRIP(ROW("name='Off' offsetx='3'", "1,1,1,1")
                  ROW("name='A'", "1,0,0,0") "<group offsetx='-48'>" ROW(
                      "name='B' offsetx='16'",
                      "2,0,0,0") "</group>" ROW("name='Far' parallaxx='0.5'", "0,0,0,1"));
    assert_loads(levels_from(map, NULL));
    assert_map("-.#...");
    assert_vec(level->map.origin, -32, 0);
    assert_warned("layer \"Off\": its tile size or offset puts it off the grid of \"A\"");
    assert_warned("layer \"Far\": it scrolls with parallax");
    assert_false(level->layers[0].in_map);
    assert_string_equal(map_picture(&level->layers[0].map), "####");
    assert_refused(levels_from(map, OPTIONS(.layers = "A,Off")), GRZ_ERROR_UNSUPPORTED,
                   "cannot be one map");
    assert_loads(levels_from(map, OPTIONS(.layers = "Off")));
    assert_vec(level->map.origin, 3, 0);
    assert_loads(levels_from(map, OPTIONS(.layers = "Far")));
    assert_map("...#");
}

TEST(walls_drawn_as_objects_become_cells_and_slopes) {
    static const char map[] =
        TMX(4, 2,
            "<objectgroup name='Edges'><object y='32'><polygon points='0,0 32,-16 40,-16 40,-32 "
            "80,-32 80,0'/></object><object class='one-way' width='20' height='2'/><object x='3' "
            "y='3'/></objectgroup>");
    assert_loads(levels_from(map, NULL));
    assert_map("--..|....");
    assert_loads(levels_from(map, OPTIONS(.layers = "Edges")));
    assert_map("--+#|ff##");
    assert_tile(0, 1, "floor 0 8");
    assert_tile(1, 1, "floor 8 16");
    assert_tile(1, 0, "box 0 0 4 2");
    assert_string_equal(level->legend[value_at(&level->map, 0, 0)].name, "one-way");
    assert_loads(levels_from(map, OPTIONS(.layers = "Edges", .open = true)));
    assert_map("--+##|ff###");
    assert_true(level->map.open);
}

TEST(round_walls_and_lines_are_cut_into_cells) {
    assert_loads(
        levels_from(TMX(4, 1,
                        WALLS("<object x='8' width='16' height='16'><ellipse/></object><object "
                              "x='40'><polyline points='0,0 16,16'/></object>")),
                    NULL));
    assert_warned("a polygon of 16 corners");
    assert_tile(0, 0, "polygon 8 0 8 16");
    assert_tile(2, 0, "capsule 8 0 16 8 0");
    assert_tile(3, 0, "capsule 0 8 8 16 0");
}

#define DRAWN(class_name, points)                                                                  \
    TMX(2, 1,                                                                                      \
        "<tileset><tile id='0' class='" class_name                                                 \
        "'><objectgroup><object><polygon points='" points                                          \
        "'/></object><object x='3'><point/></object></objectgroup></tile></tileset>" LAYER(        \
            "", 2, 1, "1,0"))

TEST(a_slope_drawn_by_hand_is_still_a_slope) {
    assert_loads(levels_from(DRAWN("", "0.18,15.9 16.09,-0.2 15.8,16.2"), NULL));
    assert_map("f.");
    assert_tile(0, 0, "floor 0 16");
    assert_loads(levels_from(DRAWN("slope", "8,16 16,0 16,16"), NULL));
    assert_tile(0, 0, "polygon 8 0 8 16");
    assert_warned("tile 1: this slope's outline is not one straight line");
}

TEST(slopes_with_no_outline_follow_their_neighbours_or_the_option) {
    assert_loads(levels_from("0,2,2,1,2,2,1,0,2,2,0\n1,1,1,1,1,1,1,1,1,1,1\n1,2,0,0,2,0,0,0,0,0,0",
                             OPTIONS(.slope = "2")));
    assert_map(".ff#ff#.ff.|###########|#c..#......");
    assert_tile(1, 0, "floor 0 8");
    assert_tile(2, 0, "floor 8 16");
    assert_tile(4, 0, "floor 16 0");
    assert_tile(8, 0, "floor 0 16");
    assert_tile(1, 2, "ceiling 16 0");
    assert_warned("column 4, row 2: nothing shows which way");
    assert_loads(levels_from("2,-2147483646,3", OPTIONS(.slope = "2:1:4.5, 3:8:2:ceiling")));
    assert_tile(0, 0, "floor 1 4.5");
    assert_tile(1, 0, "floor 4.5 1");
    assert_tile(2, 0, "ceiling 8 2");
}

TEST(ldtk_levels_values_and_entities) {
    assert_loads(load_levels(FIXTURES "keep.ldtk", NULL));
    assert_int_equal(report.warning_count, 1);
    assert_warned("level \"Cellar\": every cell is solid");
    assert_int_equal(levels->count, 2);
    assert_map(".-..#|.ff#.|#####");
    assert_vec(level->map.origin, 4, -8);
    assert_vec(level->position, 256, -64);
    assert_string_equal(level->legend[value_at(&level->map, 4, 0)].name, "water");
    const grz_object *const player = grz_level_object(level, "Zoé");
    assert_string_equal(shapes_text(player->shapes, player->shape_count), "box 8 4 8 12");
    assert_int_equal(player->kind, GRZ_TILE_TRIGGER);
    assert_loads(
        load_levels(FIXTURES "keep.ldtk",
                    OPTIONS(.solid = "hard", .trigger = "water,enemy,speed=1.5", .tile_width = 3)));
    assert_warned("its own tile size");
    assert_string_equal(levels->levels[1].name, "Cellar");
    assert_string_equal(map_picture(&levels->levels[1].map), "!#");
    assert_loads(load_levels(FIXTURES "keep/Cellar.ldtkl", NULL));
    assert_warned("load the project");
    assert_map("##");
}

#define LDTK(layers)                                                                               \
    "{\"defs\": {}, \"levels\": [{\"identifier\": \"A\", \"layerInstances\": [" layers "]}]}"
#define GRID(size, more)                                                                           \
    "{\"__identifier\": \"G\", \"__type\": \"IntGrid\", \"__cWid\": 2, \"__cHei\": 1, "            \
    "\"__gridSize\": " #size more "}"

TEST(ldtk_layers_of_two_sizes_and_what_is_wrong) {
    assert_loads(levels_from(
        LDTK(GRID(4, ", \"intGridCsv\": [1, 0]") "," GRID(32, ", \"intGridCsv\": [2, 1]")),
        OPTIONS(.slope = "2")));
    assert_map("#.");
    assert_warned("off the grid");
    assert_string_equal(map_picture(&level->layers[1].map), "f#");
    assert_refused(levels_from(LDTK(GRID(8, ", \"intGridCsv\": [1]")), NULL), GRZ_ERROR_FORMAT,
                   "level \"A\", layer \"G\": \"intGridCsv\" holds 1 values");
    assert_refused(levels_from(LDTK(GRID(8, ", \"intGrid\": []")), NULL), GRZ_ERROR_UNSUPPORTED,
                   "before LDtk 0.8");
    assert_refused(levels_from("{\"defs\": {}}", NULL), GRZ_ERROR_FORMAT, "no level");
    assert_loads(levels_from(LDTK("{\"__type\": \"Fog\"}"), NULL));
    assert_warned("unknown type \"Fog\"");
    assert_warned("no IntGrid layer");
}

#define LINEAR(layout)                                                                             \
    "{\"defs\": {}, \"worldLayout\": \"" layout "\", \"levels\": ["                                \
    "{\"worldX\": -1, \"worldY\": -1, \"pxWid\": 48, \"pxHei\": 32, \"layerInstances\": []},"      \
    "{\"worldX\": -1, \"worldY\": -1, \"pxWid\": 16, \"pxHei\": 16, \"layerInstances\": []}]}"

TEST(the_levels_of_a_linear_ldtk_world_follow_each_other) {
    assert_loads(levels_from(LINEAR("LinearHorizontal"), NULL));
    assert_vec(level->position, 0, 0);
    assert_vec(levels->levels[1].position, 48, 0);
    assert_loads(levels_from(LINEAR("LinearVertical"), NULL));
    assert_vec(levels->levels[1].position, 0, 32);
    assert_loads(levels_from(LINEAR("Free"), NULL));
    assert_vec(levels->levels[1].position, -1, -1);
}

#define PLACED(shapes)                                                                             \
    TMX(1, 1,                                                                                      \
        "<tileset firstgid='1'><tile id='0'><objectgroup>" shapes                                  \
        "</objectgroup></tile></tileset>"                                                          \
        "<objectgroup><object gid='1' y='16'/></objectgroup>")
#define PART(class) "<object type='" class "' width='16' height='4'/>"

TEST(a_tile_object_is_of_the_kind_that_its_shapes_agree_on) {
    assert_loads(levels_from(PLACED(PART("one_way") PART("OneWay")), NULL));
    assert_no_warning();
    assert_int_equal(level->objects[0].kind, GRZ_TILE_ONE_WAY);
    assert_map("-");
    assert_loads(levels_from(PLACED(PART("solid") PART("trigger")), NULL));
    assert_warned("shapes are of several kinds");
    assert_int_equal(level->objects[0].kind, GRZ_TILE_EMPTY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_take_numbers_classes_properties_and_layer_names),
        cmocka_unit_test(a_wrong_name_lists_those_that_exist),
        cmocka_unit_test(where_a_file_calls_something_solid_the_rest_is_decoration),
        cmocka_unit_test(layers_that_share_a_cell_are_joined),
        cmocka_unit_test(layers_join_only_on_one_grid),
        cmocka_unit_test(walls_drawn_as_objects_become_cells_and_slopes),
        cmocka_unit_test(round_walls_and_lines_are_cut_into_cells),
        cmocka_unit_test(a_slope_drawn_by_hand_is_still_a_slope),
        cmocka_unit_test(slopes_with_no_outline_follow_their_neighbours_or_the_option),
        cmocka_unit_test(ldtk_levels_values_and_entities),
        cmocka_unit_test(ldtk_layers_of_two_sizes_and_what_is_wrong),
        cmocka_unit_test(the_levels_of_a_linear_ldtk_world_follow_each_other),
        cmocka_unit_test(a_tile_object_is_of_the_kind_that_its_shapes_agree_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Each option of Move, on a map small enough to work out by eye. Tiles are 16 px. */
#include <math.h>

#include "sketch.h"

static sketch level;
static grz_touch touches[16];

static grz_moved move_on(const char *text, grz_rect *body, double dx, double dy,
                         grz_move_options options) {
    if (text) {
        sketch_draw(&level, text, 16);
    }
    options.touches = touches;
    options.touch_capacity = COUNT_OF(touches);
    grz_moved moved;
    assert_ok(grz_move(body, dx, dy, text ? &level.map : NULL, &options, &moved));
    return moved;
}

static const grz_move_options plain = {0};

static grz_move_options among(const grz_solid *solids, int32_t count) {
    return (grz_move_options){.solids = solids, .solid_count = count};
}

static grz_touch probe(grz_rect body, grz_side side, grz_move_options options) {
    grz_touch touch;
    assert_ok(grz_probe(&body, side, &level.map, &options, &touch));
    return touch;
}

static void assert_tile(grz_touch touch, int32_t column, int32_t row, double nx, double ny) {
    assert_true(touch.hit);
    assert_int_equal(touch.solid, -1);
    assert_int_equal(touch.cell.column, column);
    assert_int_equal(touch.cell.row, row);
    assert_near(touch.normal.x, nx, 1e-8);
    assert_near(touch.normal.y, ny, 1e-8);
}

TEST(a_body_drops_through_a_one_way_tile_when_asked) {
    grz_rect body = {0, 8, 8, 8};
    assert_int_equal(move_on(".|-|.|#", &body, 0, 99, plain).blocked, GRZ_DOWN);
    assert_at(body, 0, 8);
    move_on(".|-|.|#", &body, 0, 99, (grz_move_options){.drop_through = true});
    assert_at(body, 0, 40);
}

TEST(a_slope_lifts_a_body_and_keeps_its_x) {
    grz_rect body = {0, 24, 8, 8};
    assert_int_equal(move_on("....|./##|####", &body, 13, 1, plain).blocked, GRZ_DOWN);
    assert_at(body, 13, 19);
    assert_tile(probe(body, GRZ_DOWN, plain), 1, 1, -sqrt(0.5), -sqrt(0.5));
    assert_at(probe(body, GRZ_DOWN, plain).point, 21, 27);
    assert_false(probe(body, GRZ_RIGHT, plain).hit);
    move_on("....|./##|####", &body, 0, 5, plain);
    assert_at(body, 13, 19);

    body = (grz_rect){0, 24, 8, 8};
    move_on("....|.ab#|####", &body, 32, 0, plain);
    assert_at(body, 32, 12);
    assert_tile(probe(body, GRZ_DOWN, plain), 2, 1, -1 / sqrt(5), -2 / sqrt(5));
}

TEST(a_long_slope_has_one_normal_even_at_its_seam) {
    grz_rect body = {12, 38, 8, 8};
    assert_int_equal(move_on("...|...|.ab", &body, 20, 1, plain).touch_count, 2);
    for (int32_t i = 0; i < 2; i++) {
        assert_tile(touches[i], 1 + i, 2, -1 / sqrt(5), -2 / sqrt(5));
    }
    assert_near(probe((grz_rect){24, 32, 8, 8}, GRZ_DOWN, plain).normal.x, -1 / sqrt(5), 1e-8);
}

TEST(a_body_on_a_peak_stands_on_its_tip) {
    grz_rect body = {13, 0, 8, 8};
    move_on("..|/\\", &body, 0, 20, plain);
    assert_at(body, 13, 8);
    assert_tile(probe(body, GRZ_DOWN, plain), 0, 1, 0, -1);
    assert_at(probe(body, GRZ_DOWN, plain).point, 16, 16);
}

TEST(a_mover_stays_on_the_ground_downhill_but_not_off_a_ledge) {
    const char *hill = ".....|#cd..|####.|#####";
    const grz_move_options grounded = {.stay_grounded = true};
    grz_rect body = {4, 8, 8, 8};
    move_on(hill, &body, 20, 1, plain);
    assert_at(body, 24, 8);
    body.x = 4;
    assert_int_equal(move_on(hill, &body, 20, 1, grounded).blocked, GRZ_DOWN);
    assert_at(body, 24, 12);
    move_on(hill, &body, 2, -3, grounded);
    assert_at(body, 26, 9);
    body = (grz_rect){24, 12, 8, 8};
    move_on(hill, &body, 44, 0, grounded);
    assert_at(body, 68, 24);
}

TEST(a_low_ceiling_stops_a_climb) {
    grz_rect body = {0, 20, 8, 12};
    assert_int_equal(move_on("###|./#|###", &body, 30, 1, plain).blocked,
                     GRZ_RIGHT | GRZ_UP | GRZ_DOWN);
    assert_at(body, 12, 16);
    body = (grz_rect){0, 8, 8, 8};
    assert_true(move_on(".ef|###", &body, 40, 0, plain).blocked & GRZ_RIGHT);
    assert_at(body, 24, 8);
}

TEST(a_ceiling_slope_presses_a_body_down) {
    grz_rect body = {0, 0, 8, 8};
    assert_int_equal(move_on(".7#|...", &body, 14, -2, plain).blocked, GRZ_UP);
    assert_at(body, 14, 6);
}

TEST(a_jump_up_a_slope_ends_no_lower_than_it_would_have) {
    grz_rect body = {8, 40, 8, 8};
    move_on("......|......|./####", &body, 60, -30, plain);
    assert_at(body, 68, 10);
}

TEST(only_the_shapes_of_a_partly_solid_tile_block) {
    grz_rect body = {0, 0, 8, 4};
    assert_int_equal(move_on("._o.", &body, 50, 0, plain).blocked, 0);
    body = (grz_rect){0, 0, 8, 8};
    assert_int_equal(move_on("._o.", &body, 50, 0, plain).blocked, GRZ_RIGHT);
    assert_at(body, 28, 0);
    body = (grz_rect){0, 1, 8, 8};
    assert_int_equal(move_on("._o.", &body, 50, 0, plain).blocked, GRZ_RIGHT);
    assert_at(body, 8, 1);
    level.half = (grz_shape){.kind = GRZ_NOTHING};
    assert_ok(grz_move(&body, 10, 0, &level.map, NULL, NULL));
    assert_at(body, 18, 1);
}

TEST(a_move_lists_what_it_slides_along_and_runs_into) {
    grz_rect body = {4, 0, 8, 8};
    assert_int_equal(move_on("...#|####", &body, 64, 64, plain).touch_count, 4);
    assert_at(body, 40, 8);
    for (int32_t i = 0; i < 3; i++) {
        assert_tile(touches[i], i, 1, 0, -1);
    }
    assert_tile(touches[3], 3, 0, -1, 0);
    assert_at(touches[3].point, 48, 12);
    assert_int_equal(touches[3].cell.value, '#');

    body = (grz_rect){4, 4, 8, 8};
    assert_int_equal(move_on("..|..", &body, -9, -20, plain).touch_count, 2);
    assert_tile(touches[0], 0, -1, 0, 1);
    assert_tile(touches[1], -1, 0, 1, 0);
}

TEST(triggers_are_listed_at_any_speed_and_only_on_the_path) {
    grz_rect body = {70, 4, 8, 8};
    assert_int_equal(move_on("*#*?*|*****", &body, -9000, 0, plain).touch_count, 4);
    assert_at(body, 32, 4);
    for (int32_t i = 0; i < 3; i++) {
        assert_tile(touches[i], 4 - i, 0, 0, 0);
    }
    assert_at(touches[1].point, 56, 8);
    body = (grz_rect){0, 0, 2, 2};
    assert_int_equal(move_on(".?.", &body, 40, 0, plain).touch_count, 0);
    body = (grz_rect){0, 0, 2, 2};
    assert_int_equal(move_on("..*|.*.|*..", &body, 40, 40, plain).touch_count, 1);
}

TEST(a_full_list_of_touches_is_visible) {
    sketch_draw(&level, ".*****", 16);
    grz_rect body = {0, 0, 8, 8};
    grz_touch two[2];
    grz_moved moved;
    assert_ok(grz_move(&body, 80, 0, &level.map,
                       &(grz_move_options){.touches = two, .touch_capacity = 2}, &moved));
    assert_int_equal(moved.touch_count, 5);
    assert_tile(two[1], 2, 0, 0, 0);
}

TEST(a_nudge_finds_a_corridor_within_its_tolerance) {
    const char *door = ".##|...|.##";
    grz_move_options options = {.nudge = 3};
    grz_rect body = {0, 13, 16, 16};
    assert_int_equal(move_on(door, &body, 5, 0, options).blocked, 0);
    assert_at(body, 5, 16);
    body = (grz_rect){0, 19, 16, 16};
    move_on(door, &body, 5, 0, options);
    assert_at(body, 5, 16);
    body = (grz_rect){0, 19.25, 16, 16};
    assert_int_equal(move_on(door, &body, 5, 0, options).blocked, GRZ_RIGHT);
    assert_at(body, 0, 19.25);
    body = (grz_rect){0, 17, 16, 16};
    move_on(door, &body, 5, 1, options);
    assert_at(body, 0, 18);
}

TEST(a_nudge_can_be_for_the_head_alone) {
    const grz_move_options options = {.nudge = 4, .nudge_sides = GRZ_UP};
    grz_rect body = {13, 20, 8, 8};
    move_on("#.|..|#.", &body, 0, 10, options);
    assert_at(body, 13, 24);
    assert_int_equal(move_on("#.|..|#.", &body, 0, -10, options).blocked, 0);
    assert_at(body, 16, 14);
}

TEST(solids_block_without_a_map) {
    const grz_solid floor[] = {
        {.box = {0, 10, 10, 5}}, {.box = {10, 10, 10, 5}}, {.box = {20, 0, 5, 10}}};
    grz_rect body = {0, 3, 8, 8};
    const grz_moved moved = move_on(NULL, &body, 30, 1, among(floor, 3));
    assert_at(body, 12, 2);
    assert_int_equal(moved.blocked, GRZ_RIGHT | GRZ_DOWN);
    assert_int_equal(moved.touch_count, 3);
    assert_int_equal(touches[2].solid, 2);
}

TEST(a_solid_carries_its_rider_in_every_direction) {
    for (int32_t i = 0; i < 9; i++) {
        const grz_vec by = {(i % 3 - 1) * 20, floor(i / 3.0 - 1) * 2.5};
        const grz_solid lift = {.box = {30 + by.x, 30 + by.y, 16, 4}, .by = by, .one_way = i % 2};
        grz_rect body = {32, 22, 8, 8};
        assert_int_equal(move_on(".....|.....|.....", &body, 1, 1, among(&lift, 1)).blocked,
                         GRZ_DOWN);
        assert_at(body, 33 + by.x, 22 + by.y);
        assert_int_equal(probe(body, GRZ_DOWN, among(&lift, 1)).solid, 0);
    }
}

TEST(a_wall_holds_back_a_rider_without_crushing_it) {
    const grz_solid lift = {.box = {5, 16, 30, 4}, .by = {5, 0}};
    grz_rect body = {6, 8, 8, 8};
    assert_false(move_on(".#|..", &body, 0, 0, among(&lift, 1)).crushed);
    assert_at(body, 8, 8);
}

TEST(a_push_of_five_with_three_of_room_crushes) {
    const grz_solid ram = {.box = {0, 0, 10, 16}, .by = {5, 0}};
    grz_rect body = {5, 0, 8, 8};
    assert_false(move_on("..", &body, 0, 0, among(&ram, 1)).crushed);
    assert_at(body, 10, 0);
    body.x = 5;
    assert_true(move_on(".#", &body, 0, 0, among(&ram, 1)).crushed);
    assert_at(body, 8, 0);
    body = (grz_rect){5, 0, 6, 8};
    assert_false(move_on(".#", &body, 0, 0, among(&ram, 1)).crushed);
}

TEST(a_fast_solid_does_not_jump_over_a_body) {
    const grz_solid ram = {.box = {500, 0, 2, 16}, .by = {500, 0}};
    grz_rect body = {100, 0, 8, 8};
    move_on(NULL, &body, 0, 0, among(&ram, 1));
    assert_at(body, 502, 0);
}

TEST(solids_that_move_together_do_not_crush_what_is_between_them) {
    for (int32_t direction = -1; direction <= 1; direction += 2) {
        const grz_solid cage[] = {{.box = {5 * direction, 0, 4, 8}, .by = {5 * direction, 0}},
                                  {.box = {12 + 5 * direction, 0, 4, 8}, .by = {5 * direction, 0}}};
        grz_rect body = {4, 0, 8, 8};
        assert_false(move_on(NULL, &body, 0, 0, among(cage, 2)).crushed);
        assert_at(body, 4 + 5 * direction, 0);
    }
}

TEST(a_lift_crushes_against_a_ceiling_unless_it_is_one_way) {
    for (int32_t one_way = 0; one_way < 2; one_way++) {
        const grz_solid lift = {.box = {0, 21, 16, 4}, .by = {0, -5}, .one_way = one_way};
        grz_rect body = {0, 18, 8, 8};
        assert_int_equal(move_on("#|.", &body, 0, 0, among(&lift, 1)).crushed, !one_way);
        assert_at(body, 0, 16);
    }
}

TEST(a_probe_prefers_what_carries_and_then_the_middle) {
    sketch_draw(&level, "..#|##.", 16);
    assert_tile(probe((grz_rect){13, 8, 8, 8}, GRZ_DOWN, plain), 1, 1, 0, -1);
    assert_tile(probe((grz_rect){11, 8, 8, 8}, GRZ_DOWN, plain), 0, 1, 0, -1);
    assert_tile(probe((grz_rect){24, 8, 8, 8}, GRZ_RIGHT, plain), 2, 0, -1, 0);
    assert_false(probe((grz_rect){24, 8, 8, 8}, GRZ_LEFT, plain).hit);
    assert_false(probe((grz_rect){11, 8 - 1.0 / 256, 8, 8}, GRZ_DOWN, plain).hit);
    const grz_solid lift = {.box = {18, 16, 9, 2}, .by = {1, 0}};
    assert_int_equal(probe((grz_rect){11, 8, 8, 8}, GRZ_DOWN, among(&lift, 1)).solid, 0);
}

TEST(the_largest_body_and_move_are_exact) {
    const double most = GRZ_MAX_EXTENT;
    sketch_draw(&level, "....|..b#|./##", most);
    level.map.origin = (grz_vec){GRZ_MAX_POSITION - 4 * most, -GRZ_MAX_POSITION};
    grz_rect body = {level.map.origin.x, level.map.origin.y + 2 * most, most, most};
    assert_ok(grz_move(&body, most - 1.0 / 256, most, &level.map, NULL, NULL));
    assert_at(body, level.map.origin.x + most - 1.0 / 256, level.map.origin.y + most + 1.0 / 256);
}

TEST(a_body_with_no_area_overlaps_nothing) {
    grz_rect body = {0, 0, 0, 8};
    assert_int_equal(move_on(".#", &body, 40, 0, plain).blocked, 0);
    assert_at(body, 40, 0);
}

TEST(a_refused_move_leaves_the_body_where_it_was) {
    sketch_draw(&level, "./", 16);
    const grz_tilemap *map = &level.map;
    grz_rect body = {1, 2, 8, 8};
    grz_moved moved = {.stuck = true};
    grz_touch touch;
    assert_status(grz_move(NULL, 0, 0, map, NULL, &moved), GRZ_ERROR_NULL);
    assert_false(moved.stuck);
    assert_status(grz_move(&body, 16384.01, 0, map, NULL, NULL), GRZ_ERROR_MOVE);
    assert_status(grz_step(&body, 0, NAN, map, NULL), GRZ_ERROR_NAN);
    assert_status(grz_move(&body, 1, 0, &(grz_tilemap){0}, NULL, NULL), GRZ_ERROR_MAP_SIZE);
    assert_status(grz_move(&(grz_rect){0, 0, -1, 1}, 0, 0, map, NULL, NULL), GRZ_ERROR_NEGATIVE);
    assert_status(grz_move(&(grz_rect){GRZ_MAX_POSITION, 0, 1, 1}, 1, 0, NULL, NULL, NULL),
                  GRZ_ERROR_POSITION);
    const struct {
        grz_move_options options;
        grz_status status;
    } bad[] = {{{.nudge = -1}, GRZ_ERROR_NEGATIVE},
               {{.nudge_sides = 16}, GRZ_ERROR_OPTION},
               {{.solid_count = 1}, GRZ_ERROR_NULL},
               {{.touch_capacity = 1}, GRZ_ERROR_NULL},
               {among(&(grz_solid){.by = {NAN, 0}}, 1), GRZ_ERROR_NAN}};
    for (int32_t i = 0; i < COUNT_OF(bad); i++) {
        assert_status(grz_move(&body, 1, 0, map, &bad[i].options, NULL), bad[i].status);
    }
    assert_status(grz_probe(&body, GRZ_DOWN, map, NULL, NULL), GRZ_ERROR_NULL);
    assert_status(grz_probe(&body, (grz_side)3, map, NULL, &touch), GRZ_ERROR_OPTION);
    level.tiles['/'].right = 17;
    assert_status(grz_move(&body, 20, 0, map, NULL, NULL), GRZ_ERROR_TILE);
    assert_at(body, 1, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_drops_through_a_one_way_tile_when_asked),
        cmocka_unit_test(a_slope_lifts_a_body_and_keeps_its_x),
        cmocka_unit_test(a_long_slope_has_one_normal_even_at_its_seam),
        cmocka_unit_test(a_body_on_a_peak_stands_on_its_tip),
        cmocka_unit_test(a_mover_stays_on_the_ground_downhill_but_not_off_a_ledge),
        cmocka_unit_test(a_low_ceiling_stops_a_climb),
        cmocka_unit_test(a_ceiling_slope_presses_a_body_down),
        cmocka_unit_test(a_jump_up_a_slope_ends_no_lower_than_it_would_have),
        cmocka_unit_test(only_the_shapes_of_a_partly_solid_tile_block),
        cmocka_unit_test(a_move_lists_what_it_slides_along_and_runs_into),
        cmocka_unit_test(triggers_are_listed_at_any_speed_and_only_on_the_path),
        cmocka_unit_test(a_full_list_of_touches_is_visible),
        cmocka_unit_test(a_nudge_finds_a_corridor_within_its_tolerance),
        cmocka_unit_test(a_nudge_can_be_for_the_head_alone),
        cmocka_unit_test(solids_block_without_a_map),
        cmocka_unit_test(a_solid_carries_its_rider_in_every_direction),
        cmocka_unit_test(a_wall_holds_back_a_rider_without_crushing_it),
        cmocka_unit_test(a_push_of_five_with_three_of_room_crushes),
        cmocka_unit_test(a_fast_solid_does_not_jump_over_a_body),
        cmocka_unit_test(solids_that_move_together_do_not_crush_what_is_between_them),
        cmocka_unit_test(a_lift_crushes_against_a_ceiling_unless_it_is_one_way),
        cmocka_unit_test(a_probe_prefers_what_carries_and_then_the_middle),
        cmocka_unit_test(the_largest_body_and_move_are_exact),
        cmocka_unit_test(a_body_with_no_area_overlaps_nothing),
        cmocka_unit_test(a_refused_move_leaves_the_body_where_it_was),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

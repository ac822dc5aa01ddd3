/* What a move reports, and what it refuses. */
#include "stage.h"

static stage level;
static const frame screen = {{0, 0}, {1, 0}};

enum { CAPACITY = 64 };
static grz_slide_contact contacts[CAPACITY];
static const grz_slide_options listing = {.contacts = contacts, .contact_capacity = CAPACITY};

static bool lists(const grz_slid *slid, int32_t obstacle, bool trigger) {
    for (int32_t i = 0; i < slid->contact_count; i++) {
        if (contacts[i].obstacle == obstacle && contacts[i].trigger == trigger) {
            return true;
        }
    }
    return false;
}

static void assert_vec(grz_vec actual, double x, double y) {
    assert_exactly(actual.x, x);
    assert_exactly(actual.y, y);
}

TEST(contacts_come_in_order_with_their_normals_and_points) {
    clear_stage(&level);
    add_block(&level, screen, 40, -50, 10, 100);
    add_block(&level, screen, -50, 20, 200, 10);
    grz_shape body;
    assert_ok(grz_box(&body, 0, 0, 10, 10));
    grz_slide_options options = listing;
    options.up = (grz_vec){0, -9.8};
    const grz_slid slid = slide(&level, &body, (grz_vec){60, 60}, &options);
    assert_true(slid.on_floor && slid.on_wall && !slid.on_ceiling);
    assert_vec(slid.travel, 30, 10);
    assert_vec(slid.velocity, 0, 0);
    assert_int_equal(slid.contact_count, 2);
    assert_int_equal(contacts[0].obstacle, 1);
    assert_vec(contacts[0].normal, 0, -1);
    assert_vec(contacts[0].point, 15, 20);
    assert_int_equal(contacts[1].obstacle, 0);
    assert_vec(contacts[1].normal, -1, 0);
    assert_vec(contacts[1].point, 40, 15);
    assert_int_equal(slid.floor.obstacle, 1);
    assert_vec(slid.floor.point, 35, 20);

    options.contact_capacity = 0;
    assert_true(slide(&level, &body, (grz_vec){1, 1}, &options).contact_count >= 2);
    const grz_slid jump = slide(&level, &body, (grz_vec){3, -4}, &options);
    assert_true(!jump.on_floor && jump.floor.obstacle == -1);
    assert_vec(jump.velocity, 0, -4);
}

/* The least gap to a trigger along one straight stretch. It is convex, so ternary search finds it.
 */
static double closest_pass(const grz_shape *body, grz_vec from, grz_vec to,
                           const grz_shape *trigger) {
    double low = 0;
    double high = 1;
    double gaps[2] = {0, 0};
    for (int32_t round = 0; round < 18; round++) {
        for (int32_t i = 0; i < 2; i++) {
            const double t = low + (high - low) * (i + 1) / 3;
            grz_shape there = *body;
            grz_shift(&there, from.x + (to.x - from.x) * t, from.y + (to.y - from.y) * t);
            gaps[i] = gap_between(&there, trigger);
        }
        const double third = (high - low) / 3;
        low += gaps[0] > gaps[1] ? third : 0;
        high -= gaps[0] > gaps[1] ? 0 : third;
    }
    return gaps[0];
}

TEST(a_flat_surface_is_named_by_the_block_nearest_the_bodys_middle) {
    for (int32_t scene = 0; scene < 600; scene++) {
        rng r = {(uint64_t)scene};
        const frame f = random_frame(&r, 90 * (scene % 4));
        clear_stage(&level);
        for (int32_t i = 0; i < 4; i++) {
            add_block(&level, f, 16 * i, -16, 16, 16);
        }
        const int32_t block = random_int(&r, 1, 2);
        const grz_shape *nearest = level.obstacles[block].shape;
        shuffle_obstacles(level.obstacles, level.count, &r);
        const double x = 16 * block + uniform(&r, 0.1, 15.9);
        grz_shape body;
        assert_ok(grz_box(&body, in_frame(f, x, 8).x - 6, in_frame(f, x, 8).y - 6, 12, 12));
        if (scene % 3 == 1) {
            const grz_vec a = in_frame(f, x - 9, 8);
            const grz_vec b = in_frame(f, x + 9, 8);
            assert_ok(grz_capsule(&body, a.x, a.y, b.x, b.y, 6));
        }
        grz_slide_options options = listing;
        options.up = (grz_vec){0, -(scene % 5 > 0)};
        const grz_slid slid = slide(&level, &body, frame_vector(f, 0, -3), &options);
        EXPECT(scene, slid.contact_count == 1);
        EXPECT(scene, level.obstacles[contacts[0].obstacle].shape == nearest);
        EXPECT(scene, !slid.on_wall || slid.wall.obstacle == contacts[0].obstacle);
    }
}

TEST(a_head_bump_and_a_wall_name_their_tiles_in_a_list_and_in_a_world) {
    static const uint8_t cells[] = {1, 1, 1, 0, 0, 1, 0, 0, 1};
    const grz_tilemap map = {
        .cells = cells, .columns = 3, .rows = 3, .tile_width = 16, .tile_height = 16};
    grz_slide_options options = listing;
    options.up = (grz_vec){0, -1};
    grz_shape box;
    grz_slid slid;
    assert_ok(grz_box(&box, 15, 17, 12, 12));
    assert_ok(grz_move_and_slide(&box, 0, -3, &(grz_obstacle){.map = &map}, 1, &options, &slid));
    assert_true(slid.contact_count == 1 && contacts[0].cell.column == 1);
    assert_vec(contacts[0].point, 21.5, 16);
    assert_int_equal(slid.wall.obstacle, -1);

    grz_world *world;
    grz_body hero;
    grz_body door;
    assert_ok(grz_world_create(&world, NULL, grz_heap()));
    assert_ok(grz_world_set_map(world, &map, 1));
    assert_ok(grz_world_add(world, &box, 0, 15, NULL, &hero));
    assert_ok(grz_world_move_and_slide(world, hero, 9, 0, NULL, &slid));
    assert_true(slid.on_wall && slid.wall.cell.column == 2 && slid.wall.cell.row == 2);
    assert_vec(slid.wall.normal, -1, 0);
    assert_ok(grz_world_add(world, &box, -13, 6, &(grz_body_options){.solid = true}, NULL));
    assert_ok(grz_world_add(world, &box, -13, 18, &(grz_body_options){.solid = true}, &door));
    assert_ok(grz_world_move_and_slide(world, hero, -9, 0, NULL, &slid));
    assert_true(slid.on_wall && slid.wall.body == door);
    assert_vec(slid.wall.normal, 1, 0);
    grz_world_destroy(world);
}

TEST(triggers_are_those_on_the_path_that_was_really_taken) {
    int32_t passed = 0;
    for (int32_t scene = 0; scene < 300; scene++) {
        rng r = {(uint64_t)scene};
        const frame f = random_frame(&r, uniform(&r, 0, 360));
        clear_stage(&level);
        add_block(&level, f, -300, 0, 600, 2);
        for (int32_t i = 0; i < 6; i++) {
            const double x = uniform(&r, 0, 150);
            const grz_vec at = in_frame(f, x, uniform(&r, -40, 30));
            add_shape(&level, random_body(&r, at, 7))->trigger = true;
        }
        const grz_shape start = random_body(&r, in_frame(f, 0, -40), 5);
        const double fall = -extent(&start, f, 0, 1);
        const double along = uniform(&r, 60, 150);
        grz_shape body = start;
        const grz_slid slid = slide(&level, &body, frame_vector(f, along, 80), &listing);
        const grz_vec bend = frame_vector(f, along * fall / 80, fall);
        for (int32_t i = 1; i < level.count; i++) {
            const double gap = fmin(closest_pass(&start, (grz_vec){0, 0}, bend, &level.shapes[i]),
                                    closest_pass(&start, bend, slid.travel, &level.shapes[i]));
            EXPECT(scene, lists(&slid, i, true) == (gap < 0) || fabs(gap) < 0.1);
            passed += gap < 0;
        }
    }
    assert_true(passed > 200);
}

TEST(one_long_move_follows_every_hill_and_lists_every_trigger_on_them) {
    enum { HILLS = 40 };
    grz_vec profile[2 * HILLS + 1];
    clear_stage(&level);
    for (int32_t i = 0; i < COUNT_OF(profile); i++) {
        profile[i] = (grz_vec){i * 20.3, -i * i * 0.1};
    }
    for (int32_t i = 0; i < HILLS; i++) {
        add_block(&level, screen, profile[2 * i + 1].x, profile[2 * i + 1].y - 3, 1, 1)->trigger =
            true;
    }
    add_line(&level, profile, COUNT_OF(profile), false);
    grz_slide_contact many[4 * HILLS];
    const grz_slide_options options = {
        .up = {0, -1}, .contacts = many, .contact_capacity = COUNT_OF(many)};
    grz_shape body;
    assert_ok(grz_circle(&body, 0, -4.5, 4));
    const grz_slid slid = slide(&level, &body, (grz_vec){1615, 900}, &options);
    assert_true(slid.on_floor && slid.travel.x == 1615 && slid.contact_count <= COUNT_OF(many));
    int32_t next = 0;
    for (int32_t i = 0; i < slid.contact_count; i++) {
        next += many[i].trigger && many[i].obstacle == next;
    }
    assert_int_equal(next, HILLS);
}

TEST(a_ladders_top_is_one_way_and_a_trigger) {
    clear_stage(&level);
    grz_obstacle *top = add_block(&level, screen, 0, 20, 16, 16);
    top->trigger = true;
    top->one_way = (grz_vec){0, -1};
    grz_slide_options options = listing;
    options.up = top->one_way;
    grz_shape body;
    assert_ok(grz_box(&body, 2, 40, 10, 10));
    grz_slid slid = slide(&level, &body, (grz_vec){0, -35}, &options);
    assert_true(lists(&slid, 0, true) && !lists(&slid, 0, false));
    slide(&level, &body, (grz_vec){0, 30}, &options);
    slid = slide(&level, &body, (grz_vec){0, 1}, &options);
    assert_true(slid.on_floor && lists(&slid, 0, true) && lists(&slid, 0, false));

    /* Rounding that sinks a body into it does not cost it its footing. */
    assert_ok(grz_shift(&body, 0, UNIT_PX));
    assert_true(slide(&level, &body, (grz_vec){0, 1}, &options).on_floor);
    assert_vec(grz_position(&body), 2, 10);
}

TEST(a_map_names_its_tiles_and_its_outside_and_can_move) {
    static const uint8_t cells[] = {0, 0, 0, 2, 3, 0, 1, 1, 1};
    static const grz_tile tiles[] = {{.kind = GRZ_TILE_EMPTY},
                                     {.kind = GRZ_TILE_SOLID},
                                     {.kind = GRZ_TILE_TRIGGER},
                                     {.kind = GRZ_TILE_ONE_WAY}};
    const grz_tilemap map = {.cells = cells,
                             .columns = 3,
                             .rows = 3,
                             .tile_width = 16,
                             .tile_height = 16,
                             .tiles = tiles,
                             .tile_count = 4};
    grz_obstacle ship = {.map = &map};
    grz_slide_options options = listing;
    options.up = (grz_vec){0, -1};
    grz_shape body;
    grz_slid slid;
    assert_ok(grz_circle(&body, 6, 28, 4));
    assert_ok(grz_move_and_slide(&body, 99, 1, &ship, 1, &options, &slid));
    assert_vec(grz_position(&body), 44, 28);
    uint32_t triggers = 0;
    int32_t outside = 0;
    for (int32_t i = 0; i < slid.contact_count; i++) {
        triggers |= contacts[i].trigger ? 1U << contacts[i].cell.value : 0;
        outside += contacts[i].cell.column == 3 && contacts[i].cell.row == 1;
    }
    assert_int_equal(triggers, 1 << 2 | 1 << 3);
    assert_int_equal(outside, 1);
    assert_true(slid.floor.cell.column == 2 && slid.floor.cell.row == 2);

    ship.pose = &(grz_pose){.x = -100.25, .y = -7};
    ship.previous = &(grz_pose){.x = 0};
    assert_ok(grz_move_and_slide(&body, 0, 1, &ship, 1, &options, &slid));
    assert_vec(slid.carried, -100.25, -7);
    assert_true(slid.on_floor && !slid.crushed);
}

TEST(a_pose_flips_a_polyline_and_its_one_way_side_and_may_change_its_pivot) {
    const grz_vec ends[] = {{10, -20}, {10, 20}};
    clear_stage(&level);
    grz_obstacle *gate = add_line(&level, ends, 2, false);
    gate->one_way = (grz_vec){-1, 0};
    gate->pose = &(grz_pose){.flip_x = true, .pivot = {0, 5}, .y = 5};
    gate->previous = &(grz_pose){.x = 0};
    grz_shape body;
    assert_ok(grz_circle(&body, -30, 0, 2));
    assert_vec(slide(&level, &body, (grz_vec){30, 0}, NULL).travel, 30, 0);
    assert_vec(slide(&level, &body, (grz_vec){-30, 0}, NULL).travel, -8, 0);
}

TEST(a_body_too_deep_inside_stays_and_is_stuck) {
    clear_stage(&level);
    add_block(&level, screen, 0, 0, 100, 100);
    grz_shape body;
    assert_ok(grz_circle(&body, 50, 20, 5));
    const grz_slid slid = slide(&level, &body, (grz_vec){3, -3}, NULL);
    assert_true(slid.stuck && !slid.crushed);
    assert_vec(grz_position(&body), 50, 20);
    assert_false(slide(&level, &body, (grz_vec){3, 0}, &(grz_slide_options){.max_push = 25}).stuck);
    assert_vec(grz_position(&body), 53, -5);
}

TEST(what_has_no_area_hits_nothing_and_a_point_slips_down_no_seam) {
    clear_stage(&level);
    add_block(&level, screen, -10, 0, 10, 10);
    add_block(&level, screen, 0, 0, 10, 10);
    level.obstacles[level.count++] = (grz_obstacle){0};
    grz_shape body;
    assert_ok(grz_box(&body, 0, -5, 0, 3));
    assert_vec(slide(&level, &body, (grz_vec){0, 9}, NULL).travel, 0, 9);
    assert_ok(grz_point(&body, 0, -5));
    assert_vec(slide(&level, &body, (grz_vec){0, 9}, NULL).travel, 0, 5 - UNIT_PX);
}

static void assert_refused(const grz_obstacle *obstacle, const grz_slide_options *options,
                           double dx, grz_status status) {
    grz_shape body;
    assert_ok(grz_circle(&body, GRZ_MAX_POSITION - 8, 8, 4));
    const grz_shape before = body;
    grz_slid slid = {.on_floor = true, .travel = {1, 1}};
    assert_status(grz_move_and_slide(&body, dx, 0, obstacle, 1, options, &slid), status);
    assert_memory_equal(&body, &before, sizeof body);
    assert_true(!slid.on_floor && slid.travel.x == 0);
}

static grz_slid land_on_platform(double up, double one_way) {
    grz_shape body;
    grz_shape platform;
    assert_ok(grz_circle(&body, 0, -10, 4));
    assert_ok(grz_capsule(&platform, -40, -30, 40, 30, 1));
    const grz_obstacle obstacle = {.shape = &platform, .one_way = {3 * one_way, -4 * one_way}};
    const grz_slide_options options = {.up = {3 * up, -4 * up}, .max_slope = 1};
    grz_slid slid;
    assert_ok(grz_move_and_slide(&body, -6, 8, &obstacle, 1, &options, &slid));
    return slid;
}

TEST(up_and_one_way_may_be_of_any_length) {
    static const double lengths[] = {1e-280, 1e-12, 1e-8, 1e7, 1e19, 4e307};
    const grz_vec usual = land_on_platform(1, 1).travel;
    for (int32_t i = 0; i < 2 * COUNT_OF(lengths); i++) {
        const double length = lengths[i / 2];
        const grz_slid slid = i % 2 ? land_on_platform(length, 1) : land_on_platform(1, length);
        EXPECT(i, slid.on_floor);
        EXPECT(i, hypot(slid.travel.x - usual.x, slid.travel.y - usual.y) < 2 * UNIT_PX);
    }
}

TEST(bad_options_get_an_error_and_the_body_stays) {
    const grz_obstacle none = {0};
    const struct {
        grz_slide_options options;
        grz_status status;
    } cases[] = {
        {{.up = {NAN, 0}}, GRZ_ERROR_NAN},        {{.up = {INFINITY, 0}}, GRZ_ERROR_OPTION},
        {{.max_slope = 91}, GRZ_ERROR_OPTION},    {{.max_slope = -1}, GRZ_ERROR_OPTION},
        {{.max_slope = NAN}, GRZ_ERROR_NAN},      {{.step_up = -1}, GRZ_ERROR_NEGATIVE},
        {{.snap_down = 1e9}, GRZ_ERROR_EXTENT},   {{.max_push = NAN}, GRZ_ERROR_NAN},
        {{.nudge = -1}, GRZ_ERROR_NEGATIVE},      {{.nudge = NAN}, GRZ_ERROR_NAN},
        {{.contact_capacity = 1}, GRZ_ERROR_NULL}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(&none, &cases[i].options, 1, cases[i].status);
    }
    assert_refused(&none, NULL, NAN, GRZ_ERROR_NAN);
    assert_refused(&none, NULL, -20000, GRZ_ERROR_MOVE);
    assert_refused(&none, NULL, 9, GRZ_ERROR_POSITION);
    assert_refused(NULL, NULL, 1, GRZ_ERROR_NULL);
}

TEST(bad_shapes_get_an_error_and_the_body_stays) {
    clear_stage(&level);
    const grz_shape *mask = add_blank_mask(&level, (grz_vec){0, 0}, 8, 8)->shape;
    const grz_shape *box = add_block(&level, screen, 0, 0, 8, 8)->shape;
    const grz_shape malformed = {.kind = GRZ_CIRCLE, .count = 5};
    const grz_vec far[] = {{0, 0}, {20000, 0}};
    const grz_vec lost[] = {{0, 0}, {1, 1}, {NAN, 0}};
    const grz_polyline lines[] = {{far, 2, false}, {lost, 3, false}, {NULL, 2, false}};
    const uint8_t cell = 0;
    const grz_tile too_thick = {.kind = GRZ_TILE_FLOOR, .left = 99};
    const grz_tilemap maps[] = {{.cells = &cell},
                                {.cells = &cell,
                                 .columns = 1,
                                 .rows = 1,
                                 .tile_width = 16,
                                 .tile_height = 16,
                                 .origin = {GRZ_MAX_POSITION - 16, 0},
                                 .tiles = &too_thick,
                                 .tile_count = 1}};
    const grz_pose poses[] = {{.angle = 10}, {.x = NAN}, {.x = 20000}, {.x = 0}};
    const struct {
        grz_obstacle obstacle;
        grz_status status;
    } cases[] = {{{.shape = &malformed}, GRZ_ERROR_SHAPE},
                 {{.shape = box, .map = maps}, GRZ_ERROR_OPTION},
                 {{.shape = box, .one_way = {NAN, 1}}, GRZ_ERROR_NAN},
                 {{.shape = box, .previous = &poses[1]}, GRZ_ERROR_NAN},
                 {{.shape = box, .pose = &poses[2], .previous = &poses[3]}, GRZ_ERROR_MOVE},
                 {{.shape = mask, .pose = poses}, GRZ_ERROR_TURNED_MASK},
                 {{.polyline = &lines[0]}, GRZ_ERROR_EXTENT},
                 {{.polyline = &lines[1]}, GRZ_ERROR_NAN},
                 {{.polyline = &lines[2]}, GRZ_ERROR_NULL},
                 {{.map = &maps[0]}, GRZ_ERROR_MAP_SIZE},
                 {{.map = &maps[1]}, GRZ_ERROR_TILE},
                 {{.map = &maps[1], .pose = poses}, GRZ_ERROR_OPTION}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(&cases[i].obstacle, NULL, 1, cases[i].status);
    }
    grz_shape body = *mask;
    assert_status(grz_move_and_slide(&body, 1, 1, NULL, 0, NULL, NULL), GRZ_ERROR_NEEDS_CONVEX);
    assert_status(grz_push_out(&body, NULL, 0, 0, NULL), GRZ_ERROR_NEEDS_CONVEX);
    assert_status(grz_move_and_slide(NULL, 1, 1, NULL, 0, NULL, NULL), GRZ_ERROR_NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contacts_come_in_order_with_their_normals_and_points),
        cmocka_unit_test(a_flat_surface_is_named_by_the_block_nearest_the_bodys_middle),
        cmocka_unit_test(a_head_bump_and_a_wall_name_their_tiles_in_a_list_and_in_a_world),
        cmocka_unit_test(triggers_are_those_on_the_path_that_was_really_taken),
        cmocka_unit_test(one_long_move_follows_every_hill_and_lists_every_trigger_on_them),
        cmocka_unit_test(a_ladders_top_is_one_way_and_a_trigger),
        cmocka_unit_test(a_map_names_its_tiles_and_its_outside_and_can_move),
        cmocka_unit_test(a_pose_flips_a_polyline_and_its_one_way_side_and_may_change_its_pivot),
        cmocka_unit_test(a_body_too_deep_inside_stays_and_is_stuck),
        cmocka_unit_test(what_has_no_area_hits_nothing_and_a_point_slips_down_no_seam),
        cmocka_unit_test(up_and_one_way_may_be_of_any_length),
        cmocka_unit_test(bad_options_get_an_error_and_the_body_stays),
        cmocka_unit_test(bad_shapes_get_an_error_and_the_body_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Where obstacles are: their poses against grz_place, their outlines, and a lift on its path. */
#include "stage.h"

static grz_pose random_pose(rng *r) {
    grz_pose pose = {0};
    pose.x = uniform(r, -9, 9);
    pose.y = uniform(r, -9, 9);
    pose.pivot = heading(uniform(r, 0, 360), 4);
    pose.angle = random_chance(r, 50) ? 0 : uniform(r, -180, 180);
    pose.flip_x = random_chance(r, 50);
    pose.flip_y = random_chance(r, 50);
    pose.scale.x = uniform(r, 0.5, 3);
    pose.scale.y = uniform(r, 0.5, 3);
    return pose;
}

static const grz_vec corners[] = {{-20, -15}, {22, -11}, {3, 24}};
static const grz_polyline outline = {corners, 3, true};

static grz_shape triangle(void) {
    grz_shape shape;
    assert_ok(grz_polygon(&shape, corners, 3));
    return shape;
}

static grz_vec travel_among(const grz_obstacle *obstacle, grz_vec from, grz_vec by) {
    grz_shape ball;
    grz_slid slid;
    assert_ok(grz_circle(&ball, from.x, from.y, 3));
    assert_ok(grz_move_and_slide(&ball, by.x, by.y, obstacle, 1, NULL, &slid));
    return slid.travel;
}

TEST(a_scaled_obstacle_is_where_grz_place_puts_it) {
    const grz_shape shape = triangle();
    /* The ball meets a corner, within a lip of the side that it then slides along. */
    static const int32_t rare[] = {706, 852, 10676, NO_SCENE};
    for (int32_t scene = 0; scene != NO_SCENE; scene = next_scene(scene, 400, rare)) {
        rng r = {(uint64_t)scene};
        const grz_pose pose = random_pose(&r);
        const grz_vec from = heading(uniform(&r, 0, 360), 150);
        const grz_vec by = {pose.x - from.x, pose.y - from.y};
        grz_shape placed;
        assert_ok(grz_place(&placed, &shape, &pose));
        const grz_vec right = travel_among(&(grz_obstacle){.shape = &placed}, from, by);
        const grz_vec posed =
            travel_among(&(grz_obstacle){.shape = &shape, .pose = &pose}, from, by);
        const grz_vec line =
            travel_among(&(grz_obstacle){.polyline = &outline, .pose = &pose}, from, by);
        EXPECT(scene, hypot(right.x - by.x, right.y - by.y) > 1);
        EXPECT(scene, posed.x == right.x && posed.y == right.y);
        EXPECT(scene, hypot(line.x - right.x, line.y - right.y) < 0.1);

        grz_shape disc;
        assert_ok(grz_circle(&disc, 1, 2, 15));
        assert_ok(grz_place(&placed, &disc, &pose));
        const grz_vec oval = travel_among(&(grz_obstacle){.shape = &placed}, from, by);
        const grz_vec squashed =
            travel_among(&(grz_obstacle){.shape = &disc, .pose = &pose}, from, by);
        EXPECT(scene, oval.x == squashed.x && oval.y == squashed.y);
    }
}

TEST(a_one_way_side_stays_square_to_a_stretched_surface) {
    const grz_vec ends[] = {{-10, 10}, {10, -10}};
    const grz_polyline line = {ends, 2, false};
    const grz_pose pose = {.scale = {100, 1}};
    const grz_obstacle gate = {.polyline = &line, .pose = &pose, .one_way = {-1, -1}};
    assert_true(travel_among(&gate, (grz_vec){0, -10}, (grz_vec){0, 20}).y < 7.1);
    assert_true(travel_among(&gate, (grz_vec){0, 10}, (grz_vec){0, -20}).y == -20);
}

TEST(a_new_pivot_for_the_same_place_carries_nothing) {
    grz_shape plank;
    assert_ok(grz_box(&plank, -50, 0, 100, 8));
    const grz_slide_options walker = {.up = {0, -1}};
    for (int32_t flipped = 0; flipped < 2; flipped++) {
        const grz_pose before = {.flip_x = flipped, .scale = {2, 1}};
        const grz_pose now = {
            .x = flipped ? -20 : 20, .pivot = {10, 0}, .flip_x = flipped, .scale = {2, 1}};
        const grz_obstacle obstacle = {.shape = &plank, .pose = &now, .previous = &before};
        grz_shape body;
        grz_slid slid;
        assert_ok(grz_circle(&body, 90, -5, 5));
        assert_ok(grz_move_and_slide(&body, 0, 1, &obstacle, 1, &walker, &slid));
        assert_true(slid.on_floor && slid.travel.x == 0 && slid.travel.y == 0);
    }
}

static grz_status status_with_scale(grz_obstacle obstacle, double x, double y) {
    const grz_pose pose = {.scale = {x, y}};
    grz_shape body;
    assert_ok(grz_circle(&body, 0, 0, 1));
    obstacle.pose = &pose;
    return grz_move_and_slide(&body, 1, 0, &obstacle, 1, NULL, NULL);
}

TEST(a_scale_that_an_obstacle_cannot_take_is_an_error) {
    static const uint8_t cell = 0;
    const grz_tilemap map = {
        .cells = &cell, .columns = 1, .rows = 1, .tile_width = 8, .tile_height = 8, .open = true};
    const grz_obstacle line = {.polyline = &outline};
    uint8_t memory[GRZ_MASK_BYTES(4, 4)];
    grz_mask mask;
    grz_shape pixels;
    assert_ok(grz_mask_blank(&mask, 4, 4, memory, sizeof memory));
    assert_ok(grz_mask_shape(&pixels, &mask, 50, 0));
    assert_ok(status_with_scale((grz_obstacle){.map = &map}, 1, 0));
    assert_int_equal(status_with_scale((grz_obstacle){.map = &map}, 2, 2), GRZ_ERROR_OPTION);
    assert_int_equal(status_with_scale((grz_obstacle){.shape = &pixels}, 2, 1), GRZ_ERROR_SCALE);
    assert_int_equal(status_with_scale(line, -1, 1), GRZ_ERROR_NEGATIVE);
    assert_int_equal(status_with_scale(line, 1, NAN), GRZ_ERROR_NAN);
    assert_int_equal(status_with_scale(line, 30000, 1), GRZ_ERROR_EXTENT);
}

/* The sum of the lines' ends, each weighted by its length, is the same in any order. */
static void weigh_line(void *user, double x1, double y1, double x2, double y2, grz_color color) {
    grz_vec *sum = user;
    const double length = hypot(x2 - x1, y2 - y1) * color;
    sum->x += length * (x1 + x2);
    sum->y += length * (y1 + y2);
}

static void assert_drawn_as(grz_obstacle obstacle, const grz_shape *shape) {
    grz_vec drawn = {0, 0};
    grz_vec right = {0, 0};
    const grz_obstacle list[] = {{0}, obstacle};
    grz_draw_obstacles(&(grz_canvas){.line = weigh_line, .user = &drawn}, list, 2, 1);
    grz_draw_shape(&(grz_canvas){.line = weigh_line, .user = &right}, shape, 1);
    assert_true(hypot(right.x, right.y) > 1 && hypot(drawn.x - right.x, drawn.y - right.y) < 1e-6);
}

TEST(obstacles_are_drawn_at_their_poses) {
    static const uint8_t cell = 1;
    const grz_tilemap map = {
        .cells = &cell, .columns = 1, .rows = 1, .tile_width = 8, .tile_height = 8, .open = true};
    const grz_shape shape = triangle();
    rng r = {1};
    const grz_pose pose = random_pose(&r);
    grz_shape placed;
    assert_ok(grz_place(&placed, &shape, &pose));
    assert_drawn_as((grz_obstacle){.shape = &shape}, &shape);
    assert_drawn_as((grz_obstacle){.shape = &shape, .pose = &pose}, &placed);
    assert_drawn_as((grz_obstacle){.polyline = &outline, .pose = &pose}, &placed);
    assert_ok(grz_box(&placed, 7, 5, 8, 8));
    assert_drawn_as((grz_obstacle){.map = &map, .pose = &(grz_pose){10, 5, .pivot = {3, 0}}},
                    &placed);
}

/* Walks a path point by point, turning round at the ends of an open one. */
static grz_vec walk_path(const grz_polyline *path, double distance) {
    int32_t step = distance < 0 && path->closed ? -1 : 1;
    distance = fabs(distance);
    for (int32_t at = 0;;) {
        step = path->closed || (at + step >= 0 && at + step < path->count) ? step : -step;
        const int32_t next = (at + step + path->count) % path->count;
        const grz_vec a = path->points[at];
        const grz_vec by = {path->points[next].x - a.x, path->points[next].y - a.y};
        const double length = hypot(by.x, by.y);
        if (distance < length) {
            return (grz_vec){a.x + by.x * distance / length, a.y + by.y * distance / length};
        }
        distance -= length;
        at = next;
    }
}

TEST(a_lift_goes_round_a_closed_path_and_to_and_fro_on_an_open_one) {
    for (int32_t scene = 0; scene < 2000; scene++) {
        rng r = {(uint64_t)scene};
        grz_vec points[6];
        for (int32_t i = 0; i < COUNT_OF(points); i++) {
            const double angle = uniform(&r, 0, 360);
            points[i] = i == 3 ? points[2] : heading(angle, i ? uniform(&r, 100, 200) : 9);
        }
        const grz_polyline path = {points, random_int(&r, 2, 6), scene % 2};
        const double distance = uniform(&r, -2500, 2500);
        const grz_vec right = walk_path(&path, distance);
        grz_vec at;
        assert_ok(grz_polyline_follow(&path, distance, &at));
        EXPECT(scene, hypot(at.x - right.x, at.y - right.y) < 0.1);
    }
}

TEST(a_path_may_be_one_point_or_span_the_plane_and_a_bad_one_is_an_error) {
    const grz_vec points[] = {{-1e6, -1e6}, {1e6, -1e6}, {2e6, 0}};
    const grz_polyline dot = {points, 1, true};
    const grz_polyline wide = {points, 2, false};
    grz_vec at;
    assert_ok(grz_polyline_follow(&dot, 7, &at));
    assert_true(at.x == -1e6 && at.y == -1e6);
    assert_ok(grz_polyline_follow(&wide, 1e12 + 3e6 + 0.5, &at));
    assert_true(at.x == -0.5 && at.y == -1e6);

    assert_int_equal(grz_polyline_follow(&wide, 2e12, &at), GRZ_ERROR_OPTION);
    assert_int_equal(grz_polyline_follow(&wide, NAN, &at), GRZ_ERROR_NAN);
    assert_int_equal(grz_polyline_follow(&wide, 0, NULL), GRZ_ERROR_NULL);
    assert_int_equal(grz_polyline_follow(NULL, 0, &at), GRZ_ERROR_NULL);
    assert_int_equal(grz_polyline_follow(&(grz_polyline){NULL, 2, false}, 0, &at), GRZ_ERROR_NULL);
    assert_int_equal(grz_polyline_follow(&(grz_polyline){0}, 0, &at), GRZ_ERROR_SHAPE);
    assert_int_equal(grz_polyline_follow(&(grz_polyline){points, 3, false}, 0, &at),
                     GRZ_ERROR_POSITION);
    assert_true(at.x == 0 && at.y == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scaled_obstacle_is_where_grz_place_puts_it),
        cmocka_unit_test(a_one_way_side_stays_square_to_a_stretched_surface),
        cmocka_unit_test(a_new_pivot_for_the_same_place_carries_nothing),
        cmocka_unit_test(a_scale_that_an_obstacle_cannot_take_is_an_error),
        cmocka_unit_test(obstacles_are_drawn_at_their_poses),
        cmocka_unit_test(a_lift_goes_round_a_closed_path_and_to_and_fro_on_an_open_one),
        cmocka_unit_test(a_path_may_be_one_point_or_span_the_plane_and_a_bad_one_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Masks as ground, against the smooth curves that their pixels were drawn from. */
#include "stage.h"

static stage level;

typedef struct hill {
    double height, width, phase;
} hill;

static double hill_y(hill h, double x) {
    return 80 + h.height * sin(x / h.width + h.phase);
}

static grz_vec hill_normal(hill h, double x) {
    return (grz_vec){h.height / h.width * cos(x / h.width + h.phase), -1};
}

static hill draw_hill(rng *r, frame f, double steepest) {
    hill h = {0, uniform(r, 25, 60), uniform(r, 0, 7)};
    h.height = fmin(h.width * uniform(r, 0.1, 1) * tan(steepest * RADIANS), 60);
    h.height = fmin(h.height, h.width * h.width / 20); /* no bend's radius is under 20 px */
    clear_stage(&level);
    add_blank_mask(&level, f.origin, MASK_WIDTH, MASK_HEIGHT);
    for (int32_t x = 0; x < MASK_WIDTH; x++) {
        const int32_t top = (int32_t)ceil(hill_y(h, x + 0.5) - 0.5);
        for (int32_t y = top; y < top + 12; y++) {
            grz_mask_set(&level.mask, x, y, true);
        }
    }
    return h;
}

/* Paints all that lies under a line through a point of the mask. */
static void paint_under(grz_vec through, double degrees) {
    const frame line = {through, heading(degrees, 1)};
    const grz_vec normal = frame_vector(line, 0, 1);
    for (int32_t i = 0; i < level.mask.width * level.mask.height; i++) {
        const int32_t x = i % level.mask.width;
        const int32_t y = i / level.mask.width;
        if (dot((grz_vec){x + 0.5 - through.x, y + 0.5 - through.y}, normal) > 0) {
            grz_mask_set(&level.mask, x, y, true);
        }
    }
}

static const grz_slide_options walker = {.up = {0, -1}, .max_slope = 50};

TEST(the_normal_at_a_sweeps_point_is_within_five_degrees_of_the_hills) {
    for (int32_t scene = 0; scene < 150; scene++) {
        rng r = {(uint64_t)scene};
        const frame f = random_frame(&r, 0);
        const hill h = draw_hill(&r, f, 60);
        for (int32_t shot = 0; shot < 100; shot++) {
            grz_shape grenade;
            grz_impact impact;
            grz_vec normal;
            assert_ok(grz_circle(&grenade, f.origin.x + uniform(&r, 20, 236), f.origin.y, 2));
            assert_ok(grz_sweep(&grenade, 0, 200, &level.shapes[0], NULL, &impact));
            assert_ok(grz_mask_normal(&level.shapes[0], impact.point.x, impact.point.y, &normal));
            EXPECT(scene, degrees_between(normal, hill_normal(h, impact.point.x - f.origin.x)) < 5);
        }
    }
}

TEST(a_crater_is_smooth_all_round_and_a_block_keeps_its_corners) {
    grz_shape brush;
    grz_vec normal;
    clear_stage(&level);
    add_blank_mask(&level, (grz_vec){0, 0}, 100, 100);
    assert_ok(grz_box(&brush, 10, 10, 80, 80));
    assert_ok(grz_mask_paint(&level.mask, &brush, true));
    assert_ok(grz_circle(&brush, 50.3, 49.6, 24.2));
    assert_ok(grz_mask_paint(&level.mask, &brush, false));
    grz_shape flipped;
    assert_ok(grz_place(&flipped, level.shapes,
                        &(grz_pose){.flip_x = true, .flip_y = true, .size = {100, 100}}));
    for (int32_t degrees = 0; degrees < 360; degrees++) {
        const grz_vec spoke = heading(degrees, 24.7);
        assert_ok(grz_mask_normal(level.shapes, 50.3 + spoke.x, 49.6 + spoke.y, &normal));
        EXPECT(degrees, degrees_between(normal, spoke) > 175);
        assert_ok(grz_mask_normal(&flipped, 49.7 + spoke.x, 50.4 + spoke.y, &normal));
        EXPECT(degrees, degrees_between(normal, spoke) > 175);
    }
    assert_ok(grz_mask_normal(level.shapes, 89.5, 10, &normal));
    assert_true(normal.x == 0 && normal.y == -1);
    assert_ok(grz_mask_normal(level.shapes, 90, 10.5, &normal));
    assert_true(normal.x == 1 && normal.y == 0);
    assert_ok(grz_mask_normal(level.shapes, 50, 50, &normal));
    assert_true(normal.x == 0 && normal.y == 0);
    assert_status(grz_mask_normal(&brush, 0, 0, &normal), GRZ_ERROR_SHAPE);
    assert_status(grz_mask_normal(level.shapes, NAN, 0, &normal), GRZ_ERROR_NAN);
    assert_status(grz_mask_normal(level.shapes, 0, 0, NULL), GRZ_ERROR_NULL);
}

TEST(a_walker_crosses_a_hill_of_pixels_as_if_it_were_smooth) {
    for (int32_t scene = 0; scene < 200; scene++) {
        rng r = {(uint64_t)scene};
        const frame f = random_frame(&r, 0);
        const hill h = draw_hill(&r, f, 44);
        level.obstacles[0].one_way.y = scene % 5 ? 0 : -1;
        grz_slide_options options = walker;
        options.snap_down = scene % 2 ? 4 : 0;
        const double speed = uniform(&r, 0.3, 3) * (scene % 4 < 2 ? 1 : -1);
        grz_shape body = random_body(&r, in_frame(f, speed > 0 ? 30 : 226, 0), uniform(&r, 2, 8));
        assert_true(slide(&level, &body, (grz_vec){0, 200}, &options).on_floor);
        for (int32_t tick = 0; tick < 65; tick++) {
            const grz_vec move = {tick % 10 ? speed : 0, scene % 2 ? 0.3 : 3.5};
            const grz_slid slid = slide(&level, &body, move, &options);
            const grz_vec normal = hill_normal(h, slid.floor.point.x - f.origin.x);
            EXPECT(scene, fabs(slid.travel.x - move.x) <= UNIT_PX / 2);
            EXPECT(scene, slid.on_floor && !slid.on_wall && is_free(&level, &body));
            EXPECT(scene, degrees_between(slid.floor.normal, normal) < 5);
            EXPECT(scene, move.x != 0 || fabs(slid.travel.y) <= 3 * UNIT_PX);
        }
    }
}

TEST(a_steep_staircase_of_pixels_is_a_wall) {
    for (int32_t scene = 0; scene < 200; scene++) {
        rng r = {(uint64_t)scene};
        const frame f = random_frame(&r, 0);
        const double steepness = uniform(&r, 57, 86);
        clear_stage(&level);
        add_blank_mask(&level, f.origin, 100, 72);
        paint_under((grz_vec){0, 68}, 0);
        paint_under((grz_vec){uniform(&r, 40, 41), 68}, -steepness);
        const grz_vec high = heading(-steepness, 36);
        grz_shape body = random_body(
            &r, scene % 2 ? in_frame(f, 31 + high.x, 68 + high.y) : in_frame(f, 20, 60), 6);
        const grz_vec move = {scene % 4 == 1 ? 0 : uniform(&r, 0.5, 4), uniform(&r, 1, 3)};
        grz_slide_options options = walker;
        options.step_up = scene % 3 ? 0 : 3;
        grz_slid slid = {0};
        for (int32_t tick = 0; tick < 70; tick++) {
            slid = slide(&level, &body, move, &options);
        }
        EXPECT(scene, slid.on_floor && extent(&body, f, 0, 1) > 68 - 4.1);
        EXPECT(scene, dot(slid.travel, slid.travel) == 0 && is_free(&level, &body));
    }
}

TEST(from_above_a_body_slides_along_pixels_and_rests_in_their_corners) {
    /* A step turns a box back on its way along the wall, or a body could creep in the corner. */
    static const int32_t rare[] = {314, 703, 1051, 2735, 2788, 3186, 4007, 4724, 10463, NO_SCENE};
    for (int32_t scene = 0; scene != NO_SCENE; scene = next_scene(scene, 200, rare)) {
        rng r = {(uint64_t)scene};
        const frame f = random_frame(&r, 0);
        const double angle = scene % 4 ? uniform(&r, 0, 360) : 45 * (scene / 4.0);
        const frame wall = {in_frame(f, 50, 50), heading(angle, 1)};
        clear_stage(&level);
        add_blank_mask(&level, f.origin, 100, 100);
        paint_under((grz_vec){50, 50.2}, angle);
        const grz_vec corner = frame_vector(wall, 25, 0);
        paint_under((grz_vec){50 + corner.x, 50 + corner.y}, angle - uniform(&r, 90, 110));
        grz_shape body = random_body(&r, in_frame(wall, -25, -8), uniform(&r, 2, 6));
        const double along = uniform(&r, 0.5, 1);
        const grz_vec move = frame_vector(wall, along, uniform(&r, 0.5, 1));
        const double start = extent(&body, wall, 1, 0);
        grz_slid slid = {0};
        for (int32_t tick = 1; tick <= 130; tick++) {
            slid = slide(&level, &body, move, NULL);
            EXPECT(scene, tick != 30 || fabs(extent(&body, wall, 1, 0) - start - 30 * along) < 1.5);
        }
        EXPECT(scene, extent(&body, wall, 1, 0) > 18 && extent(&body, wall, 0, 1) > -2.5);
        EXPECT(scene, dot(slid.travel, slid.travel) == 0 && is_free(&level, &body));
    }
}

TEST(a_kerb_of_pixels_is_a_kerb) {
    for (int32_t scene = 0; scene < 400; scene++) {
        rng r = {(uint64_t)scene};
        const frame f = random_frame(&r, 0);
        const int32_t height = random_int(&r, 3, 7);
        grz_shape brush;
        clear_stage(&level);
        add_blank_mask(&level, f.origin, 80, 32);
        assert_ok(grz_box(&brush, 0, 30, 80, 2));
        assert_ok(grz_mask_paint(&level.mask, &brush, true));
        assert_ok(grz_box(&brush, 30, 30 - height, 50, height));
        assert_ok(grz_mask_paint(&level.mask, &brush, true));
        const grz_vec at = in_frame(f, 20, 20);
        const double half = uniform(&r, 3, 7);
        grz_shape body;
        assert_ok(scene % 2 ? grz_circle(&body, at.x, at.y, half)
                            : grz_box(&body, at.x - half, at.y - half, 2 * half, 2 * half));
        grz_slide_options options = walker;
        options.step_up = scene % 3 ? 4 : 0;
        slide(&level, &body, (grz_vec){0, 20}, &options);
        const grz_vec move = {uniform(&r, 0.3, 4), uniform(&r, 0.2, 3)};
        for (int32_t tick = 0; tick * move.x < 25; tick++) {
            EXPECT(scene, slide(&level, &body, move, &options).on_floor);
        }
        const double top = height <= options.step_up ? 30 - height : 30;
        EXPECT(scene, fabs(extent(&body, f, 0, 1) - top) <= UNIT_PX);
    }
}

TEST(a_hill_of_pixels_carries_a_walker_and_lets_one_be_pushed_over_it) {
    for (int32_t scene = 0; scene < 100; scene++) {
        rng r = {(uint64_t)scene};
        const frame f = random_frame(&r, 0);
        const bool pushed = scene % 2;
        draw_hill(&r, f, 40);
        grz_obstacle *mover = pushed ? add_block(&level, f, 15, -50, 5, 250) : level.obstacles;
        grz_shape body = random_body(&r, in_frame(f, 30, 0), uniform(&r, 2, 8));
        slide(&level, &body, (grz_vec){0, 200}, &walker);
        const grz_vec by = {uniform(&r, 0.5, 3), uniform(&r, -1, 1)};
        const grz_vec move = {pushed ? 0 : 1.3, 2};
        for (int32_t tick = 0; tick < 40; tick++) {
            pose_obstacle(mover, &level, (grz_pose){.x = by.x * tick, .y = by.y * tick});
            const grz_slid slid = slide(&level, &body, move, &walker);
            EXPECT(scene, slid.on_floor && !slid.crushed && is_free(&level, &body));
            EXPECT(scene, pushed ? slid.travel.x < by.x + 0.02
                                 : fabs(slid.travel.x - move.x - (tick ? by.x : 0)) < 0.01);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_normal_at_a_sweeps_point_is_within_five_degrees_of_the_hills),
        cmocka_unit_test(a_crater_is_smooth_all_round_and_a_block_keeps_its_corners),
        cmocka_unit_test(a_walker_crosses_a_hill_of_pixels_as_if_it_were_smooth),
        cmocka_unit_test(a_steep_staircase_of_pixels_is_a_wall),
        cmocka_unit_test(from_above_a_body_slides_along_pixels_and_rests_in_their_corners),
        cmocka_unit_test(a_kerb_of_pixels_is_a_kerb),
        cmocka_unit_test(a_hill_of_pixels_carries_a_walker_and_lets_one_be_pushed_over_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

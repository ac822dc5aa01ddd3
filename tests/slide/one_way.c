/* Under `up`, a one-way platform bears a body or lets it pass. */
#include "stage.h"

static stage level;
static const frame screen = {{0, 0}, {1, 0}};
static const grz_vec up = {0, -1};

static grz_shape hero_at(double x, double sole) {
    grz_shape hero;
    assert_ok(grz_capsule(&hero, x, sole - 33, x, sole - 7, 7));
    return hero;
}

enum { BLOCK, LADDER_TOP, SEGMENTS, TILES, PIXELS, FORMS };

/* A platform from x = 50 to 74. */
static void add_plank(int32_t form, double top) {
    if (form == SEGMENTS) {
        add_line(&level, (grz_vec[]){{50, top}, {61.3, top}, {74, top}}, 3, false)->one_way = up;
    } else if (form == TILES) {
        static const uint8_t cells[] = {1, 1, 1};
        static const grz_tile tiles[] = {{.kind = GRZ_TILE_EMPTY}, {.kind = GRZ_TILE_ONE_WAY}};
        level.map = (grz_tilemap){.cells = cells,
                                  .columns = 3,
                                  .rows = 1,
                                  .tile_width = 8,
                                  .tile_height = 8,
                                  .origin = {50, top},
                                  .tiles = tiles,
                                  .tile_count = 2,
                                  .open = true};
        level.obstacles[level.count++] = (grz_obstacle){.map = &level.map};
    } else if (form == PIXELS) {
        add_blank_mask(&level, (grz_vec){50, top}, 24, 2)->one_way = up;
        for (int32_t i = 0; i < 48; i++) {
            assert_ok(grz_mask_set(&level.mask, i / 2, i % 2, true));
        }
    } else {
        grz_obstacle *plank = add_block(&level, screen, 50, top, 24, 1);
        plank->one_way = up;
        plank->trigger = form == LADDER_TOP;
    }
}

TEST(a_round_foot_walks_over_a_plank_or_through_it_and_never_pops_up) {
    for (int32_t scene = 0; scene < FORMS * 2 * 16; scene++) {
        const int32_t form = scene % FORMS;
        const double height = 0.6 * (1 + scene / (2 * FORMS) % 16);
        const double step = scene / FORMS % 2 ? 4 : 0;
        clear_stage(&level);
        add_block(&level, screen, 0, 100, 200, 8);
        add_plank(form, 100 - height);
        const grz_slide_options options = {.up = up, .step_up = step, .snap_down = step};
        grz_shape hero = hero_at(40, 100);
        bool passing = false;
        for (int32_t tick = 0; tick < 55; tick++) {
            const grz_slid slid = slide(&level, &hero, (grz_vec){50 / 60.0, 0.5}, &options);
            EXPECT(scene, !slid.on_wall && fabs(slid.travel.x - 50 / 60.0) < UNIT_PX);
            const double sole = extent(&hero, screen, 0, 1);
            passing = passing || (grz_position(&hero).x > 50 && sole == 100);
            EXPECT(scene, !passing || sole == 100);
        }
        /* At 45 degrees, the foot is 2.05 px above its sole. */
        EXPECT(scene,
               height < 2 || (form == PIXELS && height < 4) || extent(&hero, screen, 0, 1) == 100);
    }
}

TEST(the_slowest_walker_does_not_stick_on_a_planks_corner) {
    clear_stage(&level);
    add_block(&level, screen, 0, 100, 200, 8);
    add_plank(BLOCK, 95);
    grz_shape hero = hero_at(43.25, 100);
    for (int32_t tick = 0; tick < 40; tick++) {
        const grz_slid slid =
            slide(&level, &hero, (grz_vec){UNIT_PX, 0.5}, &(grz_slide_options){.up = up});
        assert_true(slid.travel.x == UNIT_PX && slid.travel.y == 0);
    }
}

TEST(a_jump_past_a_planks_end_keeps_its_speed) {
    for (int32_t form = 0; form < FORMS; form++) {
        clear_stage(&level);
        add_plank(form, 50);
        grz_shape hero = hero_at(41, 56);
        const grz_slid slid =
            slide(&level, &hero, (grz_vec){3, -1}, &(grz_slide_options){.up = up});
        EXPECT(form, !slid.on_wall && slid.travel.x == 3 && slid.travel.y == -1);
        EXPECT(form, slid.velocity.x == 3 && slid.velocity.y == -1);
    }
}

TEST(no_platform_is_a_wall_to_any_body_whatever_its_shape_or_motion) {
    int32_t borne = 0;
    for (int32_t scene = 0; scene < 300; scene++) {
        rng r = {(uint64_t)scene};
        const frame f = random_frame(&r, scene % 3 ? 0 : uniform(&r, 0, 360));
        clear_stage(&level);
        if (scene % 4 == 0) {
            add_blank_mask(&level, (grz_vec){f.origin.x - 32, f.origin.y - 32}, 64, 64);
        }
        for (int32_t i = 0; i < 6; i++) {
            const grz_vec at = heading(uniform(&r, 0, 360), uniform(&r, 0, 22));
            if (scene % 4 == 0) {
                const grz_shape brush = random_body(&r, (grz_vec){32 + at.x, 32 + at.y}, 10);
                assert_ok(grz_mask_paint(&level.mask, &brush, true));
            } else {
                add_shape(&level, random_body(&r, in_frame(f, at.x, at.y), 10));
            }
        }
        const grz_slide_options options = {.up = frame_vector(f, 0, -1),
                                           .step_up = scene % 5 < 2 ? 4 : 0,
                                           .snap_down = scene % 7 < 3 ? 4 : 0};
        for (int32_t i = 0; i < level.count; i++) {
            level.obstacles[i].one_way = options.up;
            pose_obstacle(&level.obstacles[i], &level, (grz_pose){.x = 0});
        }
        grz_shape body = random_body(&r, in_frame(f, uniform(&r, -20, 20), -30), 8);
        for (int32_t tick = 1; tick < 25; tick++) {
            if (scene % 11 < 3) {
                pose_obstacle(&level.obstacles[0], &level, (grz_pose){.x = 0.7 * tick});
            }
            const double speed = uniform(&r, -3, 3);
            const grz_slid slid =
                slide(&level, &body, frame_vector(f, speed, uniform(&r, -1, 4)), &options);
            EXPECT(scene, !slid.on_wall && !slid.on_ceiling && !slid.wedged && !slid.crushed);
            borne += slid.on_floor;
        }
    }
    assert_true(borne > 1000);
}

TEST(a_gate_that_faces_sideways_is_a_wall_and_one_that_faces_down_a_ceiling) {
    const grz_slide_options options = {.up = up};
    clear_stage(&level);
    grz_obstacle *gate = add_block(&level, screen, 50, 0, 4, 100);
    gate->one_way = (grz_vec){-1, 0};
    grz_shape hero = hero_at(40, 70);
    assert_true(slide(&level, &hero, (grz_vec){9, 0}, &options).on_wall);
    assert_exactly(grz_position(&hero).x, 43);

    gate->one_way = (grz_vec){0, 1};
    hero = hero_at(52, 145);
    assert_true(slide(&level, &hero, (grz_vec){0, -9}, &options).on_ceiling);
    hero = hero_at(41, 135);
    assert_exactly(slide(&level, &hero, (grz_vec){9, 0}, &options).travel.x, 9);
}

/* The walker is on its way through the other platform, which meets its own at the peak. */
TEST(a_peak_bears_a_walker_though_another_platform_starts_there) {
    const grz_vec slope[] = {{0, 0}, {24, 8}, {24, 24}, {0, 24}};
    const grz_vec others[][4] = {{{0, 0}, {24, -24}, {24, -12}, {24, 0}},
                                 {{-24, -24}, {0, -24}, {0, 0}, {-24, 0}}};
    const grz_slide_options options = {.up = up, .max_slope = 46, .step_up = 3, .snap_down = 4};
    for (int32_t scene = 0; scene < 4; scene++) {
        grz_shape shape;
        clear_stage(&level);
        assert_ok(grz_polygon(&shape, slope, 4));
        add_shape(&level, shape)->one_way = up;
        assert_ok(grz_polygon(&shape, others[scene / 2], 4));
        add_shape(&level, shape)->one_way = up;
        grz_shape hero = hero_at(12, 0);
        if (scene % 2) {
            assert_ok(grz_box(&hero, 5, -40, 14, 40));
        }
        assert_true(slide(&level, &hero, (grz_vec){0, 9}, &options).on_floor);
        for (int32_t tick = 0; tick < 18; tick++) {
            EXPECT(scene, slide(&level, &hero, (grz_vec){-50 / 60.0, 0.58}, &options).on_floor);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_round_foot_walks_over_a_plank_or_through_it_and_never_pops_up),
        cmocka_unit_test(the_slowest_walker_does_not_stick_on_a_planks_corner),
        cmocka_unit_test(a_jump_past_a_planks_end_keeps_its_speed),
        cmocka_unit_test(no_platform_is_a_wall_to_any_body_whatever_its_shape_or_motion),
        cmocka_unit_test(a_gate_that_faces_sideways_is_a_wall_and_one_that_faces_down_a_ceiling),
        cmocka_unit_test(a_peak_bears_a_walker_though_another_platform_starts_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

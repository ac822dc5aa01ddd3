/* With `up`: floors, walls, ceilings, steps, snapping and one-way surfaces. */
#include "stage.h"

static stage level;

/* Most games have `up` on an axis, where the move across it is kept exactly. */
static frame random_gravity(rng *r, int32_t scene) {
    return random_frame(r, scene % 4 < 2    ? 0
                           : scene % 4 == 2 ? 90 * (scene / 4 % 4)
                                            : uniform(r, 0, 360));
}

static double across_slack(int32_t scene) {
    return scene % 4 == 3 ? 4 * UNIT_PX : UNIT_PX / 2 + 1e-9;
}

static grz_slide_options walker_in(frame f) {
    return (grz_slide_options){.up = frame_vector(f, 0, -1), .max_slope = 50};
}

static void drop_to_the_floor(grz_shape *body, frame f, const grz_slide_options *options) {
    assert_true(slide(&level, body, frame_vector(f, 0, 400), options).on_floor);
}

/* A body that stands upright in its frame, with a flat or a round foot. */
static grz_shape upright_body(rng *r, frame f, double x) {
    const double half = uniform(r, 3, 7);
    const grz_vec foot = in_frame(f, x, -30);
    const grz_vec head = in_frame(f, x, -30 - uniform(r, 0, 12));
    const grz_vec corners[] = {in_frame(f, x - half, -40), in_frame(f, x + half, -40),
                               in_frame(f, x + half, -25), in_frame(f, x - half, -25)};
    grz_shape body;
    assert_ok(random_chance(r, 50) ? grz_capsule(&body, foot.x, foot.y, head.x, head.y, half)
                                   : grz_polygon(&body, corners, 4));
    return body;
}

TEST(on_hills_a_walker_keeps_its_move_and_its_feet_and_gravity_moves_it_nowhere) {
    for (int32_t scene = 0; scene < 2000; scene++) {
        rng r = {(uint64_t)scene};
        const frame f = random_gravity(&r, scene);
        grz_vec profile[24] = {{-200, 0}};
        double slope = 0;
        for (int32_t i = 1; i < COUNT_OF(profile); i++) {
            slope = random_chance(&r, 30) ? slope : tan(uniform(&r, -48, 48) * RADIANS);
            const double run = uniform(&r, 14, 24);
            profile[i] = (grz_vec){profile[i - 1].x + run, profile[i - 1].y + slope * run};
        }
        clear_stage(&level);
        add_ground(&level, &r, f, profile, COUNT_OF(profile));
        grz_slide_options options = walker_in(f);
        options.snap_down = uniform(&r, 3, 6);
        options.step_up = scene % 3 ? 0 : 4;
        grz_shape body = random_body(&r, in_frame(f, 0, profile[10].y - 100), uniform(&r, 2, 9));
        drop_to_the_floor(&body, f, &options);
        double x = 0;
        double speed = 0;
        for (int32_t tick = 0; tick < 120; tick++) {
            if (tick % 12 == 0) {
                speed = random_chance(&r, 20) ? 0 : uniform(&r, 0.05, 4) * (x > 0 ? -1 : 1);
            }
            const double gravity = scene % 5 ? uniform(&r, 0.1, 6) : 0;
            const grz_slid slid = slide(&level, &body, frame_vector(f, speed, gravity), &options);
            x += speed;
            EXPECT(scene, fabs(dot(slid.travel, f.right) - speed) <= across_slack(scene));
            EXPECT(scene, slid.on_floor && !slid.on_wall && !slid.on_ceiling);
            EXPECT(scene, degrees_between(slid.floor.normal, options.up) < 50.1);
            EXPECT(scene, fabs(frame_parts(f, slid.velocity).y) <= UNIT_PX);
            EXPECT(scene, speed != 0 || tick % 12 < 2 || dot(slid.travel, slid.travel) == 0);
            EXPECT(scene, tick % 4 || fabs(clearance(&level, &body) - 0.01) < 0.0101);
        }
    }
}

TEST(a_walker_climbs_no_wall_and_slides_down_one) {
    /* A side of the body or a round foot, as flat as a floor, is over a joint in the wall. */
    static const int32_t rare[] = {18966, 36778, 37862, NO_SCENE};
    for (int32_t scene = 0; scene != NO_SCENE; scene = next_scene(scene, 1500, rare)) {
        rng r = {(uint64_t)scene};
        const frame f = random_gravity(&r, scene);
        const double steepness = uniform(&r, 52, 88);
        grz_vec profile[12] = {{-60, 0}};
        for (int32_t i = 1; i < COUNT_OF(profile); i++) {
            /* Half of the walls are crooked, and their joints are no ledges. */
            const grz_vec piece = heading(scene % 2 ? -steepness : -uniform(&r, 52, 88), 7.3);
            profile[i] = i == 1 ? (grz_vec){0, 0}
                                : (grz_vec){profile[i - 1].x + piece.x, profile[i - 1].y + piece.y};
        }
        clear_stage(&level);
        add_ground(&level, &r, f, profile, COUNT_OF(profile));
        grz_slide_options options = walker_in(f);
        options.step_up = scene % 3 ? uniform(&r, 0, 5) : 0;
        options.snap_down = scene % 5 ? 4 : 0;
        const grz_vec high = profile[6];
        const bool on_the_wall = random_chance(&r, 50);
        grz_shape body = random_body(
            &r, on_the_wall ? in_frame(f, high.x - 14, high.y) : in_frame(f, -20, -9), 8);
        const double speed = scene % 7 ? uniform(&r, 0.5, 6) : 0;
        const grz_vec move = frame_vector(f, speed, uniform(&r, 1.5, 3));
        grz_slid slid = {0};
        for (int32_t tick = 0; tick < 70; tick++) {
            slid = slide(&level, &body, move, &options);
            EXPECT(scene, frame_parts(f, slid.travel).y >= -3 * UNIT_PX);
        }
        EXPECT(scene, slid.on_floor && fabs(extent(&body, f, 0, 1)) < 0.03);
        EXPECT(scene, dot(slid.travel, slid.travel) == 0 && (slid.on_wall || speed == 0));
        EXPECT(scene, dot(slid.velocity, slid.velocity) == 0);
    }
}

TEST(a_walker_going_downhill_into_a_leaning_wall_keeps_its_feet) {
    for (int32_t scene = 0; scene < 600; scene++) {
        rng r = {(uint64_t)scene};
        const frame f = random_gravity(&r, scene);
        const grz_vec valley[] = {{-60, -uniform(&r, 5, 60)}, {0, 0}, {uniform(&r, 5, 45), -60}};
        grz_slide_options options = walker_in(f);
        options.snap_down = uniform(&r, 3, 6);
        options.step_up = scene % 3 ? 0 : 4;
        clear_stage(&level);
        add_ground(&level, &r, f, valley, COUNT_OF(valley));
        grz_shape body = upright_body(&r, f, uniform(&r, -20, -15));
        drop_to_the_floor(&body, f, &options);
        const grz_vec move = frame_vector(f, uniform(&r, 1, 3), 0.25);
        grz_slid slid;
        for (int32_t tick = 0; tick < 24; tick++) {
            slid = slide(&level, &body, move, &options);
            EXPECT(scene, slid.on_floor);
        }
        EXPECT(scene, slid.on_wall && slid.travel.x == 0 && slid.travel.y == 0);
    }
}

TEST(a_walker_between_two_steep_walls_is_wedged_and_can_jump_out) {
    for (int32_t scene = 0; scene < 200; scene++) {
        rng r = {(uint64_t)scene};
        const frame f = random_gravity(&r, scene);
        const grz_vec notch[] = {{-uniform(&r, 15, 40), -60}, {0, 0}, {uniform(&r, 15, 40), -60}};
        const grz_slide_options options = walker_in(f);
        clear_stage(&level);
        add_ground(&level, &r, f, notch, COUNT_OF(notch));
        grz_shape body = random_body(&r, in_frame(f, uniform(&r, -8, 8), -70), uniform(&r, 2, 6));
        grz_slid slid = slide(&level, &body, frame_vector(f, 0, 1), &options);
        EXPECT(scene, !slid.wedged);
        for (int32_t tick = 0; tick < 80; tick++) {
            slid = slide(&level, &body, frame_vector(f, 0, 1.9), &options);
        }
        EXPECT(scene, slid.wedged && slid.on_wall && !slid.on_floor);
        slid = slide(&level, &body, frame_vector(f, 0, -4), &options);
        EXPECT(scene, !slid.wedged && frame_parts(f, slid.travel).y < -3.9);
    }
}

TEST(step_up_takes_a_kerb_of_at_most_its_height) {
    /* Under a slanted `up`, it comes down on the very end of the kerb, or on its corner. */
    static const int32_t rare[] = {8659, 12315, 24815, NO_SCENE};
    for (int32_t scene = 0; scene != NO_SCENE; scene = next_scene(scene, 2500, rare)) {
        rng r = {(uint64_t)scene + 600000}; /* one lands on the very corner */
        const frame f = random_gravity(&r, scene);
        grz_slide_options options = walker_in(f);
        options.step_up = uniform(&r, 3, 8);
        options.snap_down = scene % 3 ? 0 : 4;
        const bool low = random_chance(&r, 60);
        const double height =
            low ? uniform(&r, 0.1, options.step_up - 0.02) : options.step_up + uniform(&r, 0.03, 3);
        const double lean = scene % 5 ? 0 : height * uniform(&r, 0.1, 0.6);
        const grz_vec profile[] = {{-60, 0}, {0, 0}, {lean, -height}, {400, -height}};
        clear_stage(&level);
        add_ground(&level, &r, f, profile, COUNT_OF(profile));
        grz_shape body = upright_body(&r, f, -9);
        drop_to_the_floor(&body, f, &options);
        const double speed = scene % 2 ? uniform(&r, 0.25, 1) : uniform(&r, 1, 12);
        const grz_vec move = frame_vector(f, speed, scene % 8 ? uniform(&r, 0.1, 5) : 0);
        for (int32_t tick = 0; tick * speed < 20; tick++) {
            const grz_slid slid = slide(&level, &body, move, &options);
            const double gained = dot(slid.travel, f.right) - speed;
            EXPECT(scene, !low || (gained > -0.03 && (gained < 0.03 || lean > 0)));
            EXPECT(scene, slid.on_floor || frame_parts(f, move).y < 0.1);
        }
        EXPECT(scene, is_free(&level, &body));
        EXPECT(scene, fabs(extent(&body, f, 0, 1) + (low ? height : 0)) < (low ? 0.7 : 0.03));
    }
}

TEST(a_walker_of_any_speed_steps_onto_a_tread_at_the_foot_of_a_steep_wall) {
    const grz_vec profile[] = {{-60, 0}, {0, 0}, {0, -2.5}, {3.25, -2.5}, {23.25, -62.5}};
    const grz_slide_options options = {.up = {0, -1}, .step_up = 4};
    clear_stage(&level);
    add_line(&level, profile, COUNT_OF(profile), false);
    for (int32_t pace = 1; pace <= 30; pace++) {
        grz_shape body;
        assert_ok(grz_box(&body, -10, -12, 10, 12));
        for (int32_t tick = 0; tick < 5; tick++) {
            EXPECT(pace, slide(&level, &body, (grz_vec){pace * 50.0 / 60, 0.3}, &options).on_floor);
        }
        EXPECT(pace, grz_position(&body).x == -6.75 && grz_position(&body).y == -14.5);
    }
}

TEST(snap_down_follows_steps_of_at_most_its_height_unless_the_move_leads_up) {
    for (int32_t scene = 0; scene < 2000; scene++) {
        rng r = {(uint64_t)scene};
        const frame f = random_gravity(&r, scene);
        grz_slide_options options = walker_in(f);
        options.snap_down = uniform(&r, 2, 8);
        const bool low = random_chance(&r, 60);
        const double depth =
            low ? uniform(&r, 0.1, options.snap_down - 0.03) : 2 * options.snap_down + 8;
        const grz_vec profile[] = {{-60, 0}, {0, 0}, {0, depth}, {400, depth}};
        clear_stage(&level);
        add_ground(&level, &r, f, profile, COUNT_OF(profile));
        grz_shape body = upright_body(&r, f, -5);
        drop_to_the_floor(&body, f, &options);
        grz_shape jumper = body;
        const grz_slid hop = slide(&level, &jumper, frame_vector(f, 1, -0.1), &options);
        EXPECT(scene, !hop.on_floor && frame_parts(f, hop.travel).y < -0.09);
        const double speed = uniform(&r, 0.3, 6);
        bool grounded = true;
        for (int32_t tick = 0; tick * speed < 20; tick++) {
            grounded &= slide(&level, &body, frame_vector(f, speed, 0.05), &options).on_floor;
        }
        EXPECT(scene, grounded == low);
    }
}

TEST(a_walker_of_any_speed_goes_up_and_down_stairs_and_slopes_of_tiles) {
    static const char *const rows[] = {"............", "..../##\\....", ".../####\\...",
                                       "############"};
    /* One stride takes a slanted side over a tread, and onto the next stair's corner. */
    static const int32_t rare[] = {1980, 11352, 13374, NO_SCENE};
    for (int32_t scene = 0; scene != NO_SCENE; scene = next_scene(scene, 600, rare)) {
        rng r = {(uint64_t)scene};
        const frame f = random_frame(&r, 0);
        const double tile = uniform(&r, 12, 20);
        clear_stage(&level);
        if (scene % 2) {
            add_random_map(&level, &r, in_frame(f, 0, -3 * tile), tile, true);
            level.map.rows = 4;
            level.map.open = true;
            level.tiles[3] = (grz_tile){.kind = GRZ_TILE_FLOOR, .left = tile};
            for (int32_t i = 0; i < 4 * STAGE_TILES; i++) {
                const char letter = rows[i / STAGE_TILES][i % STAGE_TILES];
                level.cells[i] = letter == '.' ? 0 : letter == '#' ? 1 : letter == '/' ? 2 : 3;
            }
        }
        const double riser = uniform(&r, 2, 3.9);
        for (int32_t i = 0; i < 6 && scene % 2 == 0; i++) {
            const double inset = i ? tile * (2 + i * 0.6) : 0;
            add_block(&level, f, inset, -riser * i, 12 * tile - 2 * inset, riser);
        }
        grz_slide_options options = walker_in(f);
        options.step_up = scene % 4 == 1 ? 0 : 4;
        options.snap_down = 4;
        grz_shape body = random_body(&r, in_frame(f, tile, -10), uniform(&r, 3, 7));
        drop_to_the_floor(&body, f, &options);
        const double speed = scene % 3 ? uniform(&r, 0.7, 5) : uniform(&r, 5, 2 * tile);
        const double start = grz_position(&body).x;
        int32_t ticks = 0;
        for (; (ticks + 1) * speed < 10 * tile; ticks++) {
            EXPECT(scene, slide(&level, &body, (grz_vec){speed, 0.3}, &options).on_floor);
        }
        EXPECT(scene, grz_position(&body).x - start > ticks * (speed - UNIT_PX));
    }
}

TEST(a_ceiling_stops_a_jump_and_keeps_the_move_across) {
    for (int32_t scene = 0; scene < 1000; scene++) {
        rng r = {(uint64_t)scene};
        const frame f = random_gravity(&r, scene);
        const grz_vec arm = heading(uniform(&r, -48, 48), 100);
        const grz_vec ends[] = {in_frame(f, -arm.x, -arm.y), in_frame(f, arm.x, arm.y)};
        clear_stage(&level);
        add_line(&level, ends, 2, false);
        const grz_slide_options options = walker_in(f);
        grz_shape body = random_body(&r, in_frame(f, 0, 14), 8);
        const double speed = scene % 3 ? uniform(&r, -3, 3) : 0;
        const grz_slid slid = slide(&level, &body, frame_vector(f, speed, -30), &options);
        EXPECT(scene, slid.on_ceiling && !slid.on_wall && !slid.on_floor);
        EXPECT(scene, fabs(dot(slid.travel, f.right) - speed) <= across_slack(scene));
        EXPECT(scene, fabs(frame_parts(f, slid.velocity).y) <= UNIT_PX);
    }
}

TEST(one_way_ground_lets_a_jump_through_and_bears_a_walker_over_its_joints) {
    /* The jump clips the very end of a segment. */
    static const int32_t rare[] = {107683, NO_SCENE};
    for (int32_t scene = 0; scene != NO_SCENE; scene = next_scene(scene, 1500, rare)) {
        rng r = {(uint64_t)scene};
        const frame f = random_gravity(&r, scene);
        grz_vec profile[20] = {{-100, 0}};
        for (int32_t i = 1; i < COUNT_OF(profile); i++) {
            const double rise = scene % 3 ? uniform(&r, -6, 6) : 0;
            profile[i] = (grz_vec){profile[i - 1].x + uniform(&r, 9, 13), profile[i - 1].y + rise};
        }
        clear_stage(&level);
        add_ground(&level, &r, f, profile, COUNT_OF(profile));
        grz_slide_options options = walker_in(f);
        options.snap_down = 3;
        for (int32_t i = 0; i < level.count; i++) {
            level.obstacles[i].one_way = options.up;
        }
        grz_shape body = random_body(&r, in_frame(f, 0, profile[9].y + 100), uniform(&r, 2, 8));
        for (int32_t tick = 0; tick < 12; tick++) {
            const grz_slid slid = slide(&level, &body, frame_vector(f, 0, -11.3), &options);
            EXPECT(scene, fabs(frame_parts(f, slid.travel).y + 11.3) < 0.01 && !slid.on_floor);
        }
        drop_to_the_floor(&body, f, &options);
        const double speed = uniform(&r, -1.5, 1.5);
        for (int32_t tick = 0; tick < 45; tick++) {
            const grz_slid slid = slide(&level, &body, frame_vector(f, speed, 0.6), &options);
            EXPECT(scene, slid.on_floor);
            EXPECT(scene, fabs(dot(slid.travel, f.right) - speed) <= across_slack(scene));
        }
        /* One tick of dropping is enough, and it lands on no joint on the way. */
        options.drop_through = true;
        slide(&level, &body, frame_vector(f, 0, scene % 3 ? 9 : 0.5), &options);
        options.drop_through = false;
        for (int32_t tick = 0; tick < 10; tick++) {
            EXPECT(scene, !slide(&level, &body, frame_vector(f, speed, 1.2), &options).on_floor);
        }
    }
}

TEST(a_one_way_gate_faces_any_direction) {
    for (int32_t scene = 0; scene < 2000; scene++) {
        rng r = {(uint64_t)scene};
        const frame f = random_frame(&r, uniform(&r, 0, 360));
        clear_stage(&level);
        add_block(&level, f, -90, 0, 180, uniform(&r, 0.1, 9))->one_way = frame_vector(f, 0, -3);
        grz_shape body = random_body(&r, in_frame(f, 0, 20), 8);
        const double aside = uniform(&r, -20, 20);
        EXPECT(scene, !slide(&level, &body, frame_vector(f, aside, -40), NULL).on_wall);
        EXPECT(scene, slide(&level, &body, frame_vector(f, aside, 900), NULL).on_wall);
        EXPECT(scene, fabs(extent(&body, f, 0, 1)) < 0.02);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            on_hills_a_walker_keeps_its_move_and_its_feet_and_gravity_moves_it_nowhere),
        cmocka_unit_test(a_walker_climbs_no_wall_and_slides_down_one),
        cmocka_unit_test(a_walker_going_downhill_into_a_leaning_wall_keeps_its_feet),
        cmocka_unit_test(a_walker_between_two_steep_walls_is_wedged_and_can_jump_out),
        cmocka_unit_test(step_up_takes_a_kerb_of_at_most_its_height),
        cmocka_unit_test(a_walker_of_any_speed_steps_onto_a_tread_at_the_foot_of_a_steep_wall),
        cmocka_unit_test(snap_down_follows_steps_of_at_most_its_height_unless_the_move_leads_up),
        cmocka_unit_test(a_walker_of_any_speed_goes_up_and_down_stairs_and_slopes_of_tiles),
        cmocka_unit_test(a_ceiling_stops_a_jump_and_keeps_the_move_across),
        cmocka_unit_test(one_way_ground_lets_a_jump_through_and_bears_a_walker_over_its_joints),
        cmocka_unit_test(a_one_way_gate_faces_any_direction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Moving obstacles: they carry, push and crush, in any order. */
#include "stage.h"

#include <string.h>

static stage level;

static const grz_slide_options walker = {.up = {0, -1}, .max_slope = 50};
static const grz_vec gravity = {0, 0.37};

static grz_pose moved_by(grz_vec by, int32_t ticks) {
    return (grz_pose){.x = by.x * ticks, .y = by.y * ticks};
}

static void settle(grz_shape *body) {
    assert_true(slide(&level, body, (grz_vec){0, 100}, &walker).on_floor);
}

/* Slides a body, and checks that it goes the same way with the obstacles in another order. */
static grz_slid slide_both_ways(rng *r, grz_shape *body, grz_vec move,
                                const grz_slide_options *options) {
    grz_obstacle shuffled[8];
    grz_shape twin = *body;
    grz_slid other;
    memcpy(shuffled, level.obstacles, (size_t)level.count * sizeof *shuffled);
    shuffle_obstacles(shuffled, level.count, r);
    grz_move_and_slide(&twin, move.x, move.y, shuffled, level.count, options, &other);
    const grz_slid slid = slide(&level, body, move, options);
    assert_memory_equal(twin.points, body->points, sizeof twin.points);
    assert_int_equal(other.crushed, slid.crushed);
    return slid;
}

TEST(a_lift_keeps_its_rider_to_the_unit_at_any_speed) {
    for (int32_t scene = 0; scene < 1500; scene++) {
        rng r = {(uint64_t)scene};
        const frame f = random_frame(&r, scene % 3 ? 0 : uniform(&r, -40, 40));
        const grz_vec ends[] = {in_frame(f, -30, 0), in_frame(f, 30, 0)};
        clear_stage(&level);
        grz_obstacle *lift = scene % 4 ? add_block(&level, f, -30, 0, 60, uniform(&r, 1, 9))
                                       : add_line(&level, ends, 2, false);
        lift->one_way.y = scene % 2 ? -1 : 0;
        grz_shape body = random_body(&r, in_frame(f, 0, -12), uniform(&r, 1, 8));
        settle(&body);
        const grz_vec start = grz_position(&body);
        const grz_vec by = heading(uniform(&r, 0, 360), scene % 5 ? uniform(&r, 0, 3) : 170.3);
        pose_obstacle(lift, &level, moved_by(by, 0));
        for (int32_t tick = 1; tick <= 40; tick++) {
            pose_obstacle(lift, &level, moved_by(by, tick));
            const grz_slid slid =
                slide(&level, &body, scene % 7 ? gravity : (grz_vec){0, 0}, &walker);
            EXPECT(scene, slid.on_floor && slid.floor.obstacle == 0 && !slid.crushed);
            EXPECT(scene,
                   fabs(grz_position(&body).x - start.x - by.x * tick) <= UNIT_PX / 2 + 1e-9);
            EXPECT(scene, fabs(grz_position(&body).y - start.y - by.y * tick) <= UNIT_PX * 1.51);
            EXPECT(scene, fabs(slid.carried.x - by.x) <= UNIT_PX);
        }
        grz_slide_options dropping = walker;
        dropping.drop_through = true;
        pose_obstacle(lift, &level, moved_by(by, 41));
        EXPECT(scene, slide(&level, &body, gravity, &dropping).on_floor == (scene % 2 == 0));
    }
}

TEST(a_rigid_cabin_neither_crushes_nor_loses_its_passenger) {
    for (int32_t scene = 0; scene < 600; scene++) {
        rng r = {(uint64_t)scene};
        const frame f = random_frame(&r, 0);
        clear_stage(&level);
        add_block(&level, f, -12, 10, 24, 1);
        add_block(&level, f, -12, -11, 24, 1);
        add_block(&level, f, -11, -10, 1, 20);
        add_block(&level, f, 10, -10, 1, 20);
        grz_shape body = random_body(&r, f.origin, uniform(&r, 3, 9.9));
        const grz_vec by = heading(uniform(&r, 0, 360), uniform(&r, 0, scene % 3 ? 4 : 90));
        const grz_vec move = heading(uniform(&r, 0, 360), 2);
        for (int32_t tick = 0; tick < 25; tick++) {
            for (int32_t i = 0; i < level.count; i++) {
                pose_obstacle(&level.obstacles[i], &level, moved_by(by, tick));
            }
            const grz_slid slid = slide_both_ways(&r, &body, move, scene % 2 ? &walker : NULL);
            const frame cabin = {in_frame(f, by.x * tick, by.y * tick), {1, 0}};
            EXPECT(scene, !slid.crushed && !slid.stuck && is_free(&level, &body));
            EXPECT(scene, fmax(extent(&body, cabin, 1, 0), extent(&body, cabin, -1, 0)) < 10.02);
            EXPECT(scene, fmax(extent(&body, cabin, 0, 1), extent(&body, cabin, 0, -1)) < 10.02);
        }
    }
}

TEST(a_pushed_walker_stays_on_its_slope_until_it_is_crushed_against_a_wall) {
    for (int32_t scene = 0; scene < 600; scene++) {
        rng r = {(uint64_t)scene + 400000}; /* one is pushed onto a joint */
        const frame f = random_frame(&r, 0);
        const double slope = scene % 4 ? uniform(&r, -0.8, 0.8) : 0;
        grz_vec profile[6];
        for (int32_t i = 0; i < COUNT_OF(profile); i++) {
            profile[i] = (grz_vec){17.3 * i - 20, (17.3 * i - 20) * slope};
        }
        clear_stage(&level);
        add_ground(&level, &r, f, profile, COUNT_OF(profile));
        add_block(&level, f, 50, -150, 0.5, 300);
        grz_obstacle *pusher = add_block(&level, f, -10.5, -150, 0.5, 300);
        grz_shape body = random_body(&r, in_frame(f, 0, -12), uniform(&r, 2, 8));
        settle(&body);
        const double width = grz_bounds(&body).width;
        const grz_vec by = {uniform(&r, 1, scene % 3 ? 4 : 40), 0};
        for (int32_t tick = 0;; tick++) {
            pose_obstacle(pusher, &level, moved_by(by, tick));
            const grz_slid slid = slide_both_ways(&r, &body, gravity, &walker);
            const double room = 50 - (by.x * tick - 10) - width;
            EXPECT(scene, slid.crushed == (room < 0) || fabs(room) < 0.02);
            EXPECT(scene, extent(&body, f, 1, 0) < 50.01);
            if (slid.crushed) {
                break;
            }
            EXPECT(scene, slid.on_floor && is_free(&level, &body));
            EXPECT(scene, fabs(-extent(&body, f, -1, 0) - (by.x * tick - 10)) < 0.02 ||
                              slid.travel.x == 0);
        }
    }
}

TEST(a_see_saw_carries_its_rider_round) {
    for (int32_t scene = 0; scene < 600; scene++) {
        rng r = {(uint64_t)scene + 500000}; /* two stand on the joint of a one-way plank */
        const frame f = random_frame(&r, 0);
        const grz_vec ends[] = {in_frame(f, -70, 0), f.origin, in_frame(f, 70, 0)};
        clear_stage(&level);
        grz_obstacle *plank =
            scene % 3 ? add_block(&level, f, -70, 0, 140, 4) : add_line(&level, ends, 3, false);
        plank->one_way.y = scene % 2 ? -1 : 0;
        const double arm = uniform(&r, -45, 45);
        const double size = uniform(&r, 2, 8);
        grz_shape body = random_body(&r, in_frame(f, arm, -12), size);
        settle(&body);
        const double pace = uniform(&r, 0.02, scene % 5 ? 0.1 : 0.6);
        for (int32_t tick = 0; tick < 50; tick++) {
            const double angle = 35 * sin(tick * pace);
            pose_obstacle(
                plank, &level,
                (grz_pose){.x = f.origin.x, .y = f.origin.y, .pivot = f.origin, .angle = angle});
            const grz_slid slid = slide(&level, &body, gravity, &walker);
            const frame tilted = {f.origin, heading(angle, 1)};
            const double middle = (extent(&body, tilted, 1, 0) - extent(&body, tilted, -1, 0)) / 2;
            EXPECT(scene, slid.on_floor && !slid.crushed && is_free(&level, &body));
            EXPECT(scene,
                   fabs(extent(&body, tilted, 0, 1)) < 0.03 && fabs(middle - arm) < size + 1);
            EXPECT(scene, degrees_between(slid.floor.normal, frame_vector(tilted, 0, -1)) < 0.3);
        }
    }
}

TEST(a_see_saw_that_barely_moves_keeps_a_walker_by_its_pivot) {
    const grz_slide_options options = {.up = {0, -1}, .snap_down = 4};
    for (int32_t scene = 0; scene < 300; scene++) {
        rng r = {(uint64_t)scene};
        grz_pose pose = {.angle = uniform(&r, -30, 30)};
        clear_stage(&level);
        grz_obstacle *plank = add_block(&level, (frame){{0, 0}, {1, 0}}, -62, -3, 124, 6);
        pose_obstacle(plank, &level, pose);
        pose_obstacle(plank, &level, pose);
        grz_shape body = random_body(&r, (grz_vec){0, -20}, 5);
        settle(&body);
        for (int32_t tick = 0; tick < 60; tick++) {
            pose.angle += uniform(&r, -0.02, 0.02);
            pose_obstacle(plank, &level, pose);
            const grz_vec move = {uniform(&r, 1, 1.4) * (tick / 3 % 2 ? 1 : -1), 0.25};
            EXPECT(scene, slide(&level, &body, move, &options).on_floor);
        }
    }
}

TEST(a_walker_that_is_lifted_by_a_corner_or_a_rotating_face_stands_on_it) {
    int32_t lifts = 0;
    for (int32_t scene = 0; scene < 600; scene++) {
        rng r = {(uint64_t)scene};
        const grz_vec by = {uniform(&r, -1.5, 1.5), uniform(&r, -2, -0.5)};
        const double spin = scene % 2 ? 0 : uniform(&r, -2, -0.5);
        clear_stage(&level);
        grz_obstacle *plank = add_block(&level, (frame){{0, 0}, {1, 0}}, -60, 0, 120, 6);
        grz_shape body = random_body(&r, (grz_vec){uniform(&r, 45, 66), -20}, uniform(&r, 4, 9));
        for (int32_t tick = 0; tick < 18; tick++) {
            grz_pose pose = moved_by(by, tick);
            pose.angle = spin * tick;
            pose_obstacle(plank, &level, pose);
            const grz_slid slid = slide(&level, &body, (grz_vec){0, 0}, &walker);
            grz_shape twin = body;
            grz_obstacle still = *plank;
            grz_slid dropped;
            still.previous = NULL;
            assert_ok(grz_move_and_slide(&twin, 0, 0.5, &still, 1, &walker, &dropped));
            if (slid.carried.y < -0.5 && dropped.on_floor && !dropped.on_wall) {
                EXPECT(scene, slid.on_floor);
                lifts++;
            }
        }
    }
    assert_true(lifts > 3000);
}

TEST(a_fast_paddle_passes_through_nothing) {
    for (int32_t scene = 0; scene < 1000; scene++) {
        rng r = {(uint64_t)scene};
        const frame f = random_frame(&r, 0);
        const grz_vec ends[] = {{0, 0}, {300, 0}};
        clear_stage(&level);
        grz_obstacle *paddle = add_line(&level, ends, 2, false);
        const double from = uniform(&r, 0, 360);
        const double turn = uniform(&r, 25, 120) * (scene % 2 ? 1 : -1);
        const grz_vec at = heading(from + turn / 2, uniform(&r, 30, 60));
        grz_shape body = random_body(&r, in_frame(f, at.x, at.y), uniform(&r, 0.2, 5));
        pose_obstacle(paddle, &level, (grz_pose){.x = f.origin.x, .y = f.origin.y, .angle = from});
        pose_obstacle(paddle, &level,
                      (grz_pose){.x = f.origin.x, .y = f.origin.y, .angle = from + turn});
        const grz_slid slid = slide(&level, &body, (grz_vec){0, 0}, NULL);
        const frame blade = {f.origin, heading(from + turn, 1)};
        EXPECT(scene, slid.on_wall && !slid.crushed && is_free(&level, &body));
        EXPECT(scene, fabs(extent(&body, blade, 0, turn > 0 ? -1 : 1)) < 0.05);
    }
}

TEST(a_platform_under_a_toe_does_not_drag_a_walker_off_its_ledge) {
    for (int32_t scene = 0; scene < 500; scene++) {
        rng r = {(uint64_t)scene};
        const frame f = random_frame(&r, 0);
        const bool toe = scene % 2;
        clear_stage(&level);
        add_block(&level, f, -50, 0, 50, 8);
        grz_obstacle *platform = add_block(&level, f, 0, 0, 50, 8);
        grz_shape body;
        const double over = toe ? uniform(&r, 0.01, 0.5) : uniform(&r, 8, 11.9);
        assert_ok(grz_box(&body, f.origin.x + over - 12, f.origin.y - 30, 12, 20));
        settle(&body);
        const grz_vec by = {uniform(&r, 0.05, 2), 0};
        pose_obstacle(platform, &level, moved_by(by, 0));
        pose_obstacle(platform, &level, moved_by(by, 1));
        const grz_slid slid = slide_both_ways(&r, &body, gravity, &walker);
        EXPECT(scene, slid.on_floor && fabs(slid.travel.x - (toe ? 0 : by.x)) <= UNIT_PX);
    }
}

TEST(a_wall_holds_a_rider_back_and_a_rising_lift_catches_a_fall) {
    for (int32_t scene = 0; scene < 800; scene++) {
        rng r = {(uint64_t)scene};
        const frame f = random_frame(&r, 0);
        const frame deck = {f.origin, heading(scene % 2 ? uniform(&r, -35, 35) : 0, 1)};
        clear_stage(&level);
        add_block(&level, f, 12, -900, 5, 1800);
        grz_obstacle *lift = add_block(&level, deck, -200, 0, 400, 0.5);
        lift->one_way.y = scene % 3 ? 0 : -1;
        grz_shape body = random_body(&r, in_frame(f, 0, -30), uniform(&r, 2, 8));
        const grz_vec by = {uniform(&r, 1, 4), uniform(&r, -9, -3)};
        grz_slid slid = {0};
        for (int32_t tick = 0; tick < 35; tick++) {
            pose_obstacle(lift, &level, moved_by(by, tick));
            const bool stood = slid.on_floor;
            slid = slide_both_ways(&r, &body, (grz_vec){0, 3.1}, &walker);
            EXPECT(scene, !slid.crushed && is_free(&level, &body) && slid.on_floor >= stood);
        }
        const frame there = {in_frame(f, by.x * 34, by.y * 34), deck.right};
        EXPECT(scene, slid.on_floor && fabs(extent(&body, there, 0, 1)) < 0.02);
        EXPECT(scene, slid.on_wall && fabs(extent(&body, f, 1, 0) - 12) < 0.02);
    }
}

TEST(among_anything_that_moves_a_body_is_free_unless_it_is_crushed) {
    int32_t pushed = 0;
    for (int32_t scene = 0; scene < 1000; scene++) {
        rng r = {(uint64_t)scene};
        const frame f = random_frame(&r, 0);
        grz_pose steps[5];
        clear_stage(&level);
        add_block(&level, f, -200, 12, 400, 5);
        for (int32_t i = 1; i < COUNT_OF(steps); i++) {
            const double bearing = uniform(&r, 140, 400);
            const grz_vec at = heading(bearing, 24);
            const grz_vec by = heading(bearing + uniform(&r, 150, 210), uniform(&r, 0, 1.5));
            add_shape(&level, random_body(&r, in_frame(f, at.x, at.y), 14));
            steps[i] = (grz_pose){.x = by.x,
                                  .y = by.y,
                                  .pivot = in_frame(f, at.x, at.y),
                                  .angle = i % 2 ? 0 : uniform(&r, -5, 5)};
        }
        grz_shape body = random_body(&r, f.origin, uniform(&r, 2, 8));
        const grz_vec move = heading(uniform(&r, 0, 180), 0.6);
        bool crushed = false;
        for (int32_t tick = 0; tick < 30 && !crushed; tick++) {
            for (int32_t i = 1; i < COUNT_OF(steps); i++) {
                const grz_pose step = steps[i];
                pose_obstacle(&level.obstacles[i], &level,
                              (grz_pose){.x = step.pivot.x + step.x * tick,
                                         .y = step.pivot.y + step.y * tick,
                                         .pivot = step.pivot,
                                         .angle = step.angle * tick});
            }
            const grz_slid slid = slide_both_ways(&r, &body, move, scene % 2 ? &walker : NULL);
            crushed = slid.crushed;
            pushed += dot(slid.carried, slid.carried) > 0;
            EXPECT(scene, !slid.stuck && (crushed || is_free(&level, &body)));
            EXPECT(scene, extent(&body, f, 0, 1) < 12.01);
        }
    }
    assert_true(pushed > 2000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lift_keeps_its_rider_to_the_unit_at_any_speed),
        cmocka_unit_test(a_rigid_cabin_neither_crushes_nor_loses_its_passenger),
        cmocka_unit_test(a_pushed_walker_stays_on_its_slope_until_it_is_crushed_against_a_wall),
        cmocka_unit_test(a_see_saw_carries_its_rider_round),
        cmocka_unit_test(a_see_saw_that_barely_moves_keeps_a_walker_by_its_pivot),
        cmocka_unit_test(a_walker_that_is_lifted_by_a_corner_or_a_rotating_face_stands_on_it),
        cmocka_unit_test(a_fast_paddle_passes_through_nothing),
        cmocka_unit_test(a_platform_under_a_toe_does_not_drag_a_walker_off_its_ledge),
        cmocka_unit_test(a_wall_holds_a_rider_back_and_a_rising_lift_catches_a_fall),
        cmocka_unit_test(among_anything_that_moves_a_body_is_free_unless_it_is_crushed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

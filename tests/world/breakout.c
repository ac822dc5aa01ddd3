/* The game of breakout, with no shell. */
#include <math.h>
#include <string.h>

#include "breakout.h"
#include "support/testing.h"

static int64_t reported_level, reported_score, reported_lives;

void shell_collision_begin(void) {
}

void shell_collision_end(void) {
}

void shell_report(const char *name, int64_t value) {
    *(strcmp(name, "level") == 0   ? &reported_level
      : strcmp(name, "score") == 0 ? &reported_score
                                   : &reported_lives) = value;
}

static double distance_to(grz_rect box, double x, double y) {
    return hypot(fmax(0, fmax(box.x - x, x - box.x - box.width)),
                 fmax(0, fmax(box.y - y, y - box.y - box.height)));
}

/* With no help from Graze: the distance is convex along a line, so thirds close in on its least. */
static double nearest_approach(grz_rect box, grz_vec from, grz_vec to) {
    const grz_vec by = {to.x - from.x, to.y - from.y};
    if (fmin(from.x, to.x) > box.x + box.width + 9 || fmax(from.x, to.x) < box.x - 9 ||
        fmin(from.y, to.y) > box.y + box.height + 9 || fmax(from.y, to.y) < box.y - 9) {
        return 9;
    }
    double low = 0;
    double high = 1;
    for (int32_t i = 0; i < 40; i++) {
        const double a = low + (high - low) / 3;
        const double b = high - (high - low) / 3;
        if (distance_to(box, from.x + a * by.x, from.y + a * by.y) <
            distance_to(box, from.x + b * by.x, from.y + b * by.y)) {
            high = b;
        } else {
            low = a;
        }
    }
    return distance_to(box, from.x + low * by.x, from.y + low * by.y);
}

/* Follows the ball's path past a brick until it has bounced off it as often as it takes to break.
 */
static void check_path(const ball *flier, int32_t index, int32_t hits_taken, bool broken) {
    const double rounding = 2.0 / 256;
    int32_t bounces = 0;
    for (int32_t i = 1; i < flier->path_length && !(broken && bounces == hits_taken); i++) {
        const grz_vec to = flier->path[i];
        assert_true(nearest_approach(brick_place(index), flier->path[i - 1], to) >=
                    BALL_RADIUS - rounding);
        bounces += distance_to(brick_place(index), to.x, to.y) <= BALL_RADIUS + 8 * rounding;
    }
    assert_true(bounces >= hits_taken);
}

TEST(the_ball_passes_through_no_brick_at_any_speed) {
    static const double speeds[] = {0.5, 3, 7, 10, 25, 77.7, 240, 1000, 5000, 16000};
    static breakout b;
    rng r = {1};
    for (int32_t s = 0; s < COUNT_OF(speeds); s++) {
        int32_t hits = 0;
        for (int32_t shot = 0; shot < 40; shot++) {
            new_game(&b, shot % LEVEL_COUNT);
            ball *flier = &b.balls[0];
            flier->heading = random_pixels(&r, 200, 340);
            grz_world_teleport(b.world, flier->body, random_pixels(&r, 20, 300), 148);
            for (int32_t tick = 0; tick < 10 + 300 / speeds[s]; tick++) {
                brick before[BRICK_COUNT];
                bool stood[BRICK_COUNT];
                for (int32_t i = 0; i < BRICK_COUNT; i++) {
                    before[i] = b.bricks[i];
                    stood[i] = grz_world_has(b.world, before[i].body);
                }
                b.speed = speeds[s];
                fly_ball(&b, flier);
                for (int32_t i = 0; i < BRICK_COUNT; i++) {
                    const int32_t taken = before[i].hits_left - b.bricks[i].hits_left;
                    hits += taken;
                    if (stood[i]) {
                        check_path(flier, i, taken, !grz_world_has(b.world, before[i].body));
                    }
                }
                const grz_vec at = grz_world_position(b.world, flier->body);
                if (at.y > SCREEN_HEIGHT) {
                    break;
                }
                assert_true(at.x > FIELD_LEFT && at.x < FIELD_RIGHT && at.y > FIELD_TOP);
            }
        }
        assert_true(hits >= 20);
    }
}

static void hold(uint32_t buttons, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        the_game.update(buttons);
    }
    the_game.summary();
}

TEST(the_attract_mode_clears_every_level) {
    the_game.start(&(game_setup){.attract = true});
    for (int32_t i = 0; i < 1000 && reported_level <= LEVEL_COUNT; i++) {
        hold(0, 100);
    }
    assert_int_equal(reported_level, LEVEL_COUNT + 1);
}

TEST(a_player_who_misses_loses_three_lives_and_the_game) {
    the_game.start(&(game_setup){.attract = true});
    hold(0, 500);
    assert_true(reported_score > 0);
    hold(BUTTON_A, 100);
    assert_true(reported_score == 0 && reported_lives == 3);
    for (int32_t i = 0; i < 1000 && reported_lives > 0; i++) {
        hold(BUTTON_LEFT, 9);
        hold(BUTTON_LEFT | BUTTON_A, 1);
    }
    assert_int_equal(reported_lives, 0);
    hold(0, 200);
    assert_int_equal(reported_lives, 3);
}

TEST(a_game_is_the_same_each_time_and_stands_still_when_paused) {
    uint64_t hashes[2];
    for (int32_t i = 0; i < 2; i++) {
        the_game.start(&(game_setup){.attract = true});
        hold(0, 1000);
        hashes[i] = the_game.state_hash();
    }
    assert_int_equal(hashes[0], hashes[1]);
    hold(BUTTON_PAUSE, 1);
    const uint64_t paused = the_game.state_hash();
    hold(BUTTON_PAUSE, 50);
    assert_int_equal(the_game.state_hash(), paused);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ball_passes_through_no_brick_at_any_speed),
        cmocka_unit_test(the_attract_mode_clears_every_level),
        cmocka_unit_test(a_player_who_misses_loses_three_lives_and_the_game),
        cmocka_unit_test(a_game_is_the_same_each_time_and_stands_still_when_paused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

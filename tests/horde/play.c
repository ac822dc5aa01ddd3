/* The horde's rules, on its own level. Most tests hatch only a part of the enemies. */
#include "support/testing.h"

#include "desktop/assets.h"
#include "horde.h"

static const grz_level *level;
static horde h;

static int load_level(void **state __attribute__((unused))) {
    assets_use_folder(GAME_ASSETS);
    level = shell_level("level.tmx");
    return level ? 0 : -1;
}

static void hold(int32_t ticks, uint32_t buttons) {
    for (int32_t i = 0; i < ticks; i++) {
        horde_tick(&h, buttons);
    }
}

/* To a query, a circle that touches overlaps, so each is asked about a unit smaller. */
static void assert_nobody_in_a_wall(void) {
    for (const creature *c = h.creatures; c < h.creatures + h.creature_count; c++) {
        grz_shape core;
        assert_ok(grz_circle(&core, c->x, c->y, c->radius - 1.0 / 256));
        assert_false(c->layer && grz_tilemap_overlap(&level->map, &core));
    }
}

static int32_t living_enemies(void) {
    int32_t count = 0;
    for (int32_t i = 0; i < h.creature_count; i++) {
        count += h.creatures[i].layer == ENEMY;
    }
    return count;
}

static int32_t touching_walls(void) {
    const grz_batch crowd = horde_crowd(&h);
    return grz_tilemap_hits(&level->map, &crowd, &(grz_query){.graze = 0.1}, NULL, 0);
}

static void start_at(double x, double y, int32_t percent) {
    assert_null(horde_start(&h, level, percent));
    assert_ok(grz_circle(&h.hero, x, y, h.creatures[0].radius));
}

/* Adds an enemy that stays where it is. */
static creature *plant(float x, float y, int16_t health) {
    creature *enemy = &h.creatures[h.creature_count++];
    h.nests[0].speed = 0;
    *enemy = (creature){.x = x, .y = y, .radius = 3, .health = health, .layer = ENEMY};
    return enemy;
}

TEST(the_level_hatches_ten_thousand_clear_of_the_walls) {
    assert_null(horde_start(&h, level, 100));
    assert_int_equal(h.creature_count, 1 + 10000);
    assert_int_equal(h.shrine_count, 4);
    assert_true(h.nests[4].radius == 5 && h.nests[4].health == 8);
    hold(25, 0);
    assert_int_equal(living_enemies(), 10000);
    assert_nobody_in_a_wall();
}

TEST(the_pilot_visits_each_shrine_and_nobody_enters_a_wall) {
    int32_t waypoint = 0;
    assert_null(horde_start(&h, level, 4));
    while (h.novas < 4 && h.tick < 2000) {
        horde_tick(&h, pilot_buttons(&waypoint, &h));
        assert_nobody_in_a_wall();
    }
    for (int32_t i = 0; i < 4; i++) {
        assert_true(h.shrines[i].lit_at > 0);
    }
    assert_true(h.kills > 1000 && h.health > 0);
}

/* The south-east wall is where x + y is from 1,376 to 1,440, about (800, 608). */

TEST(a_horde_that_is_pressed_on_a_wall_stays_out_of_it) {
    start_at(776, 584, 10);
    h.health = 0;
    h.tick = 100000; /* at full speed */
    for (int32_t tick = 0; tick < 600; tick++) {
        hold(1, 0);
        assert_nobody_in_a_wall();
    }
    assert_true(touching_walls() > 25);
}

TEST(the_hero_slides_along_a_diagonal_wall) {
    start_at(760, 600, 0);
    hold(40, BUTTON_RIGHT);
    const grz_vec at = grz_position(&h.hero);
    assert_near(at.x + at.y, 1376 - 7 * 1.41421, 0.02);
    assert_near(at.x - at.y, 160 + 40 * 1.5, 0.1);
}

TEST(the_gun_passes_over_a_nearer_enemy_behind_a_wall) {
    start_at(776, 584, 0);
    const creature *hidden = plant(824, 632, 1);
    plant(660, 584, 1);
    hold(1, 0);
    assert_int_equal(h.next_shot, 1);
    assert_true(h.sights[0].blocked && !h.sights[1].blocked);
    hold(7, 0);
    assert_int_equal(h.kills, 1);
    assert_true(hidden->health == 1 && h.splats[0].x == 660);
}

TEST(a_fast_shot_jumps_over_no_enemy) {
    for (int32_t distance = 40; distance < 60; distance++) {
        start_at(640, 448, 0);
        const creature *enemy = plant(640 + (float)distance, 448, 100);
        hold(3, 0);
        assert_true(enemy->health < 100);
    }
}

TEST(a_shrine_heals_once_and_its_nova_stops_at_walls) {
    start_at(992, 448, 0);
    h.health = 500;
    h.charge = 0;
    const creature *sheltered = plant(1200, 448, 1);
    plant(700, 448, 1);
    hold(16, 0);
    assert_true(h.novas == 1 && h.health == 700 && horde_barrels(&h) == 4);
    assert_true(h.kills == 1 && sheltered->health == 1);
}

TEST(bites_end_the_game) {
    start_at(640, 448, 0);
    h.health = 2;
    plant(644, 448, 100);
    hold(2, 0);
    assert_int_equal(h.health, 0);
    const int32_t fired = h.next_shot;
    hold(10, BUTTON_LEFT);
    assert_true(h.ticks_alive == 2 && h.next_shot == fired && h.creatures[0].x == 640);
}

TEST(a_level_that_does_not_fit_says_why) {
    assert_string_equal(horde_start(&h, level, 101),
                        "it has more than 16 nests, or more than 10,000 enemies");
    grz_level bare = *level;
    bare.object_count = 0;
    assert_string_equal(horde_start(&h, &bare, 100), "it has no object called \"hero\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_level_hatches_ten_thousand_clear_of_the_walls),
        cmocka_unit_test(the_pilot_visits_each_shrine_and_nobody_enters_a_wall),
        cmocka_unit_test(a_horde_that_is_pressed_on_a_wall_stays_out_of_it),
        cmocka_unit_test(the_hero_slides_along_a_diagonal_wall),
        cmocka_unit_test(the_gun_passes_over_a_nearer_enemy_behind_a_wall),
        cmocka_unit_test(a_fast_shot_jumps_over_no_enemy),
        cmocka_unit_test(a_shrine_heals_once_and_its_nova_stops_at_walls),
        cmocka_unit_test(bites_end_the_game),
        cmocka_unit_test(a_level_that_does_not_fit_says_why),
    };
    return cmocka_run_group_tests(tests, load_level, NULL);
}

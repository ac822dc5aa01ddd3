/* What hits what in the shoot-em-up. */
#include "playing.h"

#include "boss.h"
#include "enemies.h"
#include "lasers.h"
#include "terrain.h"

static bool kills(bullet_kind kind, double x, double y, double degrees, double speed) {
    start_alone();
    plant(kind, x, y, degrees, speed);
    hold(2, 0);
    return w->ship.struck || w->ship.lives < 3;
}

TEST(only_the_cockpit_can_be_hit) {
    assert_true(kills(PELLET, 4.5, 0, 0, 0));
    assert_false(kills(PELLET, 4.5 + 1 / 256.0, 0, 0, 0));
    assert_false(kills(PELLET, 15, 10, 0, 0));
}

TEST(rice_hits_the_way_it_is_turned) {
    assert_true(kills(RICE, 7, 0, 0, 0));
    assert_false(kills(RICE, 7, 0, 90, 0));
}

TEST(a_needle_cannot_jump_over_the_ship) {
    assert_true(kills(NEEDLE, 0, -40, 90, 60));
    assert_false(kills(NEEDLE, 4, -40, 90, 60));
    assert_int_equal(w->grazes, 1);
}

TEST(each_bullet_grazes_once) {
    start_alone();
    plant(PELLET, 10, -30, 90, 1);
    plant(RICE, -10, -30, 90, 1);
    plant(NEEDLE, 8, -40, 90, 2);
    plant(PELLET, 19, -30, 90, 1);
    hold(70, 0);
    assert_int_equal(w->grazes, 3);
    assert_int_equal(w->ship.lives, 3);
}

TEST(a_bomb_clears_every_bullet_once_for_each_press) {
    start_alone();
    fire(w, (grz_fixed_vec){FIXED(40), FIXED(40)},
         (volley){.kind = PELLET, .count = 3000, .middle.speed = 64});
    plant(RICE, 200, -300, 0, 0);
    plant(ORB, -50, 0, 0, 0);
    hold(1, 0);
    assert_int_equal(bullets_total(w), 3002);
    hold(60, BUTTON_BOMB);
    assert_int_equal(bullets_total(w), 0);
    assert_int_equal(w->score, 30020);
    assert_int_equal(w->ship.bombs, 2);

    w->ship.bombs = 0;
    plant(ORB, -50, 0, 0, 0);
    hold(1, 0);
    hold(20, BUTTON_BOMB);
    assert_int_equal(bullets_total(w), 1);
}

TEST(a_straight_laser_warns_before_it_burns) {
    start_alone();
    laser_fire(w, from_ship(0, -200), (laser){.life = 100, .angle = FIXED(90)});
    hold(LASER_WARNING, 0);
    assert_false(w->ship.struck);
    hold(1, 0);
    assert_string_equal(shmup.found.killer, "a laser");
    assert_true(grz_overlap(&shmup.found.killer_shape, &shmup.found.victim_shape));
}

TEST(a_curved_laser_kills) {
    start_alone();
    laser_fire(w, from_ship(6, -6), (laser){.kind = CURVED, .angle = FIXED(90)});
    hold(5, 0);
    assert_int_equal(w->ship.lives, 2);
}

static int32_t damage_to_boss(int32_t x) {
    start_alone();
    enemy_spawn(w, BOSS, SCREEN_WIDTH / 2);
    hold(100, 0);
    fire(w, plus(boss_of(w)->at, (grz_fixed_vec){FIXED(x), FIXED(100)}),
         (volley){.kind = SHOT, .middle = {.angle = FIXED(270), .speed = FIXED(13)}});
    hold(10, 0);
    assert_int_equal(w->bullet_counts[SHOT], 0);
    return BOSS_HEALTH - boss_of(w)->health;
}

TEST(the_core_is_weaker_than_the_armour) {
    assert_int_equal(damage_to_boss(0), 3);
    assert_int_equal(damage_to_boss(32), 1);
    assert_int_equal(damage_to_boss(-90), 1);
}

TEST(rock_kills) {
    start_alone();
    shmup.hitboxes = true;
    hold(80, BUTTON_LEFT);
    assert_string_equal(shmup.found.killer, "rock");
}

static int32_t rock_after(uint32_t buttons) {
    start_alone();
    w->ship.shield = 1000;
    hold(90, BUTTON_LEFT | buttons);
    ground g;
    terrain_ground(&g, &w->terrain);
    return grz_mask_count(&g.mask);
}

TEST(rock_is_shot_away) {
    assert_true(rock_after(BUTTON_A) < rock_after(0) - 500);
}

TEST(focus_slows_the_ship) {
    start_alone();
    const grz_fixed start = w->ship.at.x;
    hold(10, BUTTON_RIGHT);
    assert_int_equal(w->ship.at.x - start, FIXED(40));
    hold(10, BUTTON_RIGHT | BUTTON_B);
    assert_int_equal(w->ship.at.x - start, FIXED(55));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_cockpit_can_be_hit),
        cmocka_unit_test(rice_hits_the_way_it_is_turned),
        cmocka_unit_test(a_needle_cannot_jump_over_the_ship),
        cmocka_unit_test(each_bullet_grazes_once),
        cmocka_unit_test(a_bomb_clears_every_bullet_once_for_each_press),
        cmocka_unit_test(a_straight_laser_warns_before_it_burns),
        cmocka_unit_test(a_curved_laser_kills),
        cmocka_unit_test(the_core_is_weaker_than_the_armour),
        cmocka_unit_test(rock_kills),
        cmocka_unit_test(rock_is_shot_away),
        cmocka_unit_test(focus_slows_the_ship),
    };
    return cmocka_run_group_tests(tests, load_sprites, NULL);
}

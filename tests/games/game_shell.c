/* The shoot-em-up's modes: attract, pause, restart, rewind and the hitbox view. */
#include "playing.h"

#include "view/view.h"

static void draw(void) {
    static uint8_t pixels[SCREEN_WIDTH * SCREEN_HEIGHT * 4];
    const uint64_t before = game_shell_hash(&shmup);
    draw_frame(&(grz_canvas){.rgba = pixels, .width = SCREEN_WIDTH, .height = SCREEN_HEIGHT},
               &shmup);
    assert_int_equal(game_shell_hash(&shmup), before);
}

TEST(the_attract_mode_beats_the_boss) {
    game_shell_start(&shmup, &(game_setup){.attract = true});
    for (int32_t i = 0; i < 16 && w->stage == 0; i++) {
        hold(510, 0);
        shmup.hitboxes = i % 3 == 0;
        draw();
        shmup.hitboxes = false;
    }
    assert_int_equal(w->stage, 1);
    assert_true(w->grazes > 100);
    assert_true(shmup.most_bullets > 3000);
}

TEST(a_key_ends_the_attract_mode) {
    game_shell_start(&shmup, &(game_setup){.attract = true});
    hold(200, 0);
    hold(1, BUTTON_HITBOXES);
    assert_true(shmup.attract && w->score > 0);
    hold(5, BUTTON_BOMB);
    assert_false(shmup.attract);
    assert_int_equal(w->tick, 5);
    assert_int_equal(w->score, 0);
    assert_int_equal(w->ship.bombs, 3);
}

TEST(pause_stops_the_world) {
    game_shell_start(&shmup, &(game_setup){0});
    hold(100, BUTTON_A);
    const uint64_t before = world_hash(w);
    hold(10, BUTTON_PAUSE);
    hold(10, BUTTON_LEFT | BUTTON_BOMB);
    assert_int_equal(world_hash(w), before);
    hold(10, BUTTON_PAUSE);
    assert_int_equal(w->tick, 110);
}

TEST(restart_gives_a_new_game) {
    game_shell_start(&shmup, &(game_setup){0});
    hold(50, 0);
    const uint64_t fresh = game_shell_hash(&shmup);
    hold(200, BUTTON_A | BUTTON_LEFT | BUTTON_BOMB);
    hold(1, BUTTON_PAUSE);
    hold(50, BUTTON_RESTART);
    assert_int_equal(game_shell_hash(&shmup), fresh);
}

TEST(the_last_life_ends_the_game) {
    start_alone();
    w->ship.lives = 1;
    plant(ORB, 0, 0, 0, 0);
    hold(100, BUTTON_A);
    draw();
    assert_int_equal(w->ship.lives, 0);
    hold(1, 0);
    hold(1, BUTTON_A);
    assert_int_equal(w->ship.lives, 3);
}

TEST(rewinding_returns_to_each_earlier_state) {
    enum { TICKS = 500 };
    uint64_t hashes[TICKS + 1];
    rng r = {7};
    game_shell_start(&shmup, &(game_setup){0});
    for (int32_t tick = 1; tick <= TICKS; tick++) {
        hold(1, (uint32_t)random_int(&r, 0, BUTTON_BOMB));
        hashes[tick] = world_hash(w);
    }
    for (int32_t tick = TICKS - 2; tick >= TICKS - 360; tick -= 2) {
        hold(1, BUTTON_REWIND);
        assert_int_equal(world_hash(w), hashes[tick]);
    }
    hold(50, BUTTON_REWIND);
    assert_int_equal(world_hash(w), hashes[128]);

    /* The new future takes the place of the old one. */
    hold(40, BUTTON_RIGHT);
    const uint64_t branch = world_hash(w);
    hold(20, BUTTON_UP);
    hold(10, BUTTON_REWIND);
    assert_int_equal(world_hash(w), branch);
}

TEST(rewinding_stops_at_the_start_of_this_game) {
    game_shell_start(&shmup, &(game_setup){0});
    const uint64_t start = world_hash(w);
    hold(420, BUTTON_A);
    hold(1, BUTTON_RESTART | BUTTON_REWIND);
    assert_int_equal(world_hash(w), start);
    hold(9, BUTTON_UP);
    hold(30, BUTTON_REWIND);
    assert_int_equal(world_hash(w), start);
}

TEST(the_radius_keys_work_in_the_hitbox_view) {
    start_alone();
    plant(PELLET, 5, 0, 0, 0);
    hold(1, BUTTON_GROW);
    hold(1, BUTTON_HITBOXES);
    assert_false(w->ship.struck);
    hold(1, BUTTON_GROW);
    assert_true(w->ship.struck);
    assert_int_equal(shmup.found.victim_shape.radius, FIXED(3));
    hold(100, BUTTON_SHRINK);
    assert_int_equal(shmup.growth, FIXED(-2.5));
}

TEST(a_death_freezes_the_hitbox_view) {
    start_alone();
    plant(PELLET, 0, -20, 90, 1);
    hold(100, BUTTON_HITBOXES);
    draw();
    assert_int_equal(w->tick, 16);
    assert_int_equal(shmup.found.objects, 2);
    assert_int_equal(shmup.found.hits, 1);
    assert_true(grz_overlap(&shmup.found.killer_shape, &shmup.found.victim_shape));
    hold(2, BUTTON_PAUSE);
    assert_int_equal(w->tick, 18);
    assert_int_equal(w->ship.lives, 2);

    hold(400, BUTTON_LEFT | BUTTON_DOWN);
    draw();
    assert_string_equal(shmup.found.killer, "rock");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_attract_mode_beats_the_boss),
        cmocka_unit_test(a_key_ends_the_attract_mode),
        cmocka_unit_test(pause_stops_the_world),
        cmocka_unit_test(restart_gives_a_new_game),
        cmocka_unit_test(the_last_life_ends_the_game),
        cmocka_unit_test(rewinding_returns_to_each_earlier_state),
        cmocka_unit_test(rewinding_stops_at_the_start_of_this_game),
        cmocka_unit_test(the_radius_keys_work_in_the_hitbox_view),
        cmocka_unit_test(a_death_freezes_the_hitbox_view),
    };
    return cmocka_run_group_tests(tests, load_sprites, NULL);
}

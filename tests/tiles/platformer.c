/* The platformer's attract mode, replayed with no shell. */
#include <graze/import.h>
#include <stdio.h>
#include <string.h>

#include "platformer.h"
#include "support/testing.h"

static const grz_levels *levels;
static const grz_sprite *sprites[2];
static int64_t reported_coins, reported_won;

const grz_level *shell_level(const char *file) {
    char path[1024];
    grz_report report;
    snprintf(path, sizeof path, "%s/%s", GAME_ASSETS, file);
    if (!levels) {
        const grz_level_options options = {.layers = the_game.levels.layers};
        assert_ok(grz_levels_load(&levels, path, &options, &report));
        assert_string_equal(report.warnings, "");
    }
    return levels->levels;
}

const grz_sprite *shell_sprite(const char *file) {
    char path[1024];
    const grz_sprite **sprite = &sprites[strcmp(file, "tiles.png") == 0];
    snprintf(path, sizeof path, "%s/%s", GAME_ASSETS, file);
    assert_ok(grz_sprite_load(sprite, path, NULL, NULL));
    return *sprite;
}

void shell_collision_begin(void) {
}

void shell_collision_end(void) {
}

void shell_report(const char *name, int64_t value) {
    reported_coins = strcmp(name, "coins") == 0 ? value : reported_coins;
    reported_won = strcmp(name, "won") == 0 ? value : reported_won;
}

static bool touched(const platformer *p, grz_tile_kind kind, int32_t solid) {
    bool found = false;
    for (int32_t i = 0; i < p->touch_count; i++) {
        found |= p->touches[i].cell.kind == kind && p->touches[i].solid == solid;
    }
    return found;
}

TEST(the_attract_mode_uses_each_option_and_wins) {
    static platformer p;
    attract script = {0};
    struct {
        int32_t uphill, downhill, planks, dropped, low_ceiling, slabs, nudged, carried, pushed;
    } seen = {0};
    assert_true(play_start(&p, shell_level("level.tmx")));
    while (!p.ticks_won && p.tick < 1200) {
        const player before = p.hero;
        const int32_t deaths = p.deaths;
        const uint32_t buttons = attract_buttons(&script, &p);
        play_tick(&p, buttons);
        const grz_rect body = p.hero.body;
        const grz_vec by = {body.x - before.body.x, body.y - before.body.y};
        const bool idle = before.velocity.x == 0 && buttons == 0;
        const bool on_slope = touched(&p, GRZ_TILE_FLOOR, -1);
        seen.uphill += on_slope && by.y < 0;
        seen.downhill += on_slope && by.y > 0;
        seen.planks += touched(&p, GRZ_TILE_ONE_WAY, -1);
        seen.dropped += before.on_ground && !p.hero.on_ground && buttons == BUTTON_DOWN;
        seen.low_ceiling += on_slope && buttons == BUTTON_LEFT && by.x == 0 && body.y == 8 * TILE;
        seen.slabs += p.hero.on_ground && !on_slope && body.y + body.height == 8.5 * TILE;
        seen.nudged += idle && by.y < 0 && by.x > 0;
        seen.carried += idle && by.x == 1 && touched(&p, GRZ_TILE_SOLID, FERRY);
        seen.pushed += idle && by.x < 0 && touched(&p, GRZ_TILE_SOLID, RAM);
        assert_true(body.x > 13 * TILE || p.hero.on_ground);
        assert_true(p.deaths == deaths || touched(&p, GRZ_TILE_SOLID, CRUSHER));
    }
    assert_true(seen.uphill > 10 && seen.downhill > 30 && seen.planks > 10 && seen.low_ceiling > 5);
    assert_true(seen.slabs > 0 && seen.carried == 96 && seen.pushed > 30);
    assert_int_equal(seen.dropped, 1);
    assert_int_equal(seen.nudged, 1);
    assert_int_equal(p.deaths, 1);
    assert_int_equal(p.coins, 15);
    assert_true(p.ticks_won);
}

TEST(the_game_draws_every_stage_and_a_key_takes_over) {
    static uint8_t pixels[SCREEN_WIDTH * SCREEN_HEIGHT * 4];
    const grz_canvas screen = {.rgba = pixels, .width = SCREEN_WIDTH, .height = SCREEN_HEIGHT};
    assert_true(the_game.start(&(game_setup){.attract = true}));
    the_game.update(0);
    const uint64_t first = the_game.state_hash();
    for (int32_t tick = 1; tick < 1150; tick++) {
        the_game.update(tick == 500 ? BUTTON_HITBOXES : 0);
        if (tick % 100 == 0) {
            memset(pixels, 0, sizeof pixels);
            the_game.draw(&screen);
            assert_int_equal(pixels[sizeof pixels - 1], 255);
        }
    }
    the_game.summary();
    assert_true(reported_coins == 15 && reported_won && the_game.state_hash() != first);

    int32_t numbers[4];
    for (int32_t tick = 0; tick < 60; tick++) {
        the_game.update(BUTTON_LEFT);
    }
    the_game.trace(numbers);
    assert_memory_equal(numbers, ((int32_t[]){0, 130, 0, 0}), sizeof numbers);
}

TEST(random_play_never_leaves_the_hero_in_a_wall) {
    static platformer p;
    rng r = {1};
    uint32_t buttons = 0;
    assert_true(play_start(&p, shell_level("level.tmx")));
    for (int32_t tick = 0; tick < 50000; tick++) {
        if (random_chance(&r, 8)) {
            buttons = (uint32_t)random_int(&r, 0, 31) | (random_chance(&r, 50) ? BUTTON_RIGHT : 0U);
        }
        play_tick(&p, buttons);
        grz_shape hero;
        assert_ok(grz_box(&hero, p.hero.body.x, p.hero.body.y, 10, 14));
        assert_false(grz_tilemap_overlap(&p.map, &hero));
    }
    assert_true(p.ticks_won);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_attract_mode_uses_each_option_and_wins),
        cmocka_unit_test(the_game_draws_every_stage_and_a_key_takes_over),
        cmocka_unit_test(random_play_never_leaves_the_hero_in_a_wall),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    grz_levels_free(levels);
    grz_sprite_free(sprites[0]);
    grz_sprite_free(sprites[1]);
    return failed;
}

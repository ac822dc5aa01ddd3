/* The desktop arena: its map, its path beside the core's Step, and its pixels. */
#include <stdio.h>

#include <snes/graze.h>

#include "arena.h"
#include "game.h"
#include "support/testing.h"

TEST(the_map_is_the_one_in_the_cases) {
    FILE *file = fopen(SOURCE_DIR "/tests/cases/arena.txt", "r");
    assert_non_null(file);
    char line[32];
    for (int32_t row = 0; row < ARENA_ROWS; row++) {
        assert_non_null(fgets(line, sizeof line, file));
        for (int32_t column = 0; column < ARENA_COLUMNS; column++) {
            assert_int_equal(arena_map[row * ARENA_COLUMNS + column], line[column] == '#');
        }
    }
    assert_int_equal(fclose(file), 0);
}

static int32_t flags_at(grz_rect body) {
    static const grz_vec enemies[] = {{80, 72}, {168, 72}, {80, 144}, {168, 144}};
    grz_shape player;
    grz_shape enemy;
    int32_t flags = 0;
    assert_ok(grz_box(&player, body.x, body.y, 8, 8));
    for (int32_t i = 0; i < COUNT_OF(enemies); i++) {
        assert_ok(grz_box(&enemy, enemies[i].x, enemies[i].y, 8, 8));
        flags |= grz_overlap(&player, &enemy) << i;
    }
    return flags;
}

TEST(both_libraries_step_along_the_same_path) {
    const grz_tilemap map = {.cells = arena_map,
                             .columns = 16,
                             .rows = 14,
                             .tile_width = 8,
                             .tile_height = 8,
                             .origin = {64, 56}};
    const TileMap small_map = {arena_map, 16, 14, 8};
    grz_rect body = {120, 112, 8, 8};
    Rect small_body = {120 - 64, 112 - 56, 8, 8};
    Arena arena;
    arena_start(&arena);

    rng r = {3};
    s16 x = 0;
    s16 y = 0;
    int32_t touched = 0;
    for (int32_t frame = 0; frame < 200000; frame++) {
        if (random_chance(&r, 10)) {
            x = (s16)random_int(&r, -1, 1);
            y = (s16)random_int(&r, -1, 1);
        }
        grz_moved moved;
        arena_update(&arena, x, y);
        assert_ok(grz_step(&body, 2 * x, 2 * y, &map, &moved));
        rectStep(&small_body, (s16)(2 * x), (s16)(2 * y), &small_map);
        assert_exactly(arena.player.x, body.x);
        assert_exactly(arena.player.y, body.y);
        assert_int_equal(arena.player.x, small_body.x + 64);
        assert_int_equal(arena.player.y, small_body.y + 56);
        assert_int_equal(arena.flags, flags_at(body));
        touched |= arena.flags;
    }
    assert_int_equal(touched, 15);
}

static uint32_t color_at(int32_t x, int32_t y) {
    static uint8_t rgba[224][256][4];
    the_game.draw(&(grz_canvas){.rgba = rgba[0][0], .width = 256, .height = 224});
    return (uint32_t)(rgba[y][x][0] << 16 | rgba[y][x][1] << 8 | rgba[y][x][2]);
}

static void hold(int32_t frames, uint32_t buttons) {
    while (frames-- > 0) {
        the_game.update(buttons);
    }
}

TEST(the_player_and_the_enemy_that_it_overlaps_are_green) {
    assert_true(the_game.start(&(game_setup){.attract = true}));
    hold(60, 0);
    assert_int_equal(color_at(63, 56), 0x000000);
    assert_int_equal(color_at(64, 56), 0xa5a5a5);
    assert_int_equal(color_at(120, 112), 0xffffff);
    assert_int_equal(color_at(80, 72), 0xff0000);
    hold(20, BUTTON_LEFT);
    hold(17, BUTTON_UP);
    assert_int_equal(color_at(80, 85), 0x00ff00);
    assert_int_equal(color_at(80, 72), 0x00ff00);
    assert_int_equal(color_at(168, 72), 0xff0000);
}

TEST(hitboxes_are_outlined_until_the_button_is_pressed) {
    assert_true(the_game.start(&(game_setup){.hitboxes = true}));
    assert_int_not_equal(color_at(120, 112), 0xffffff);
    assert_int_equal(color_at(121, 113), 0xffffff);
    hold(2, BUTTON_HITBOXES);
    assert_int_equal(color_at(120, 112), 0xffffff);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_map_is_the_one_in_the_cases),
        cmocka_unit_test(both_libraries_step_along_the_same_path),
        cmocka_unit_test(the_player_and_the_enemy_that_it_overlaps_are_green),
        cmocka_unit_test(hitboxes_are_outlined_until_the_button_is_pressed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The hills game, played by its script and at random, and judged by the overlap tests and sweeps.
 */
#include <math.h>
#include <string.h>

#include "desktop/assets.h"
#include "hills.h"
#include "support/testing.h"

static hills h;
static player *const hero = &h.hero;

static int use_assets(void **state __attribute__((unused))) {
    assets_use_folder(GAME_ASSETS);
    return 0;
}

static grz_vec hero_at(void) {
    return grz_position(&hero->body);
}

/* Starts a game with the hero's feet at a place. */
static void start_at(double x, double y) {
    assert_null(play_start(&h, shell_level("level.tmx")));
    assert_ok(grz_shift(&hero->body, x - hero_at().x, y - 5 - hero_at().y));
}

static void hold(int32_t ticks, uint32_t buttons) {
    for (int32_t i = 0; i < ticks; i++) {
        play_tick(&h, buttons);
    }
}

/* A round shape overlaps what it only touches, so this one is a unit thinner. */
static grz_shape thinner(grz_shape shape) {
    shape.radius--;
    return shape;
}

enum { SOLIDS = 3 };

static void place_solids(grz_shape solids[SOLIDS]) {
    solids[0] = h.sand_shape;
    assert_ok(grz_place(&solids[1], h.obstacles[SEESAW].shape, &h.seesaw.pose));
    assert_ok(grz_place(&solids[2], h.obstacles[LIFT].shape, &h.lift.pose));
}

static bool is_inside(const grz_shape *body) {
    const grz_shape thin = thinner(*body);
    grz_shape solids[SOLIDS];
    place_solids(solids);
    return grz_tilemap_overlap(&h.level->map, &thin) || grz_overlap(&thin, &solids[0]) ||
           grz_overlap(&thin, &solids[1]) || grz_overlap(&thin, &solids[2]);
}

/* Whether the first thing within a short fall is plainly a floor. */
static bool is_just_above_a_floor(void) {
    const grz_shape thin = thinner(hero->body);
    grz_shape solids[SOLIDS];
    grz_impact first;
    grz_impact tile;
    place_solids(solids);
    grz_sweep_all(&thin, 0, 4, solids, SOLIDS, NULL, &first, 1);
    assert_ok(grz_tilemap_sweep(&h.level->map, &thin, 0, 4, NULL, &tile, NULL));
    if (first.index == 0) {
        assert_ok(grz_mask_normal(&solids[0], first.point.x, first.point.y, &first.normal));
    }
    first = tile.time < first.time ? tile : first;
    return first.hit && first.normal.y < -0.75;
}

TEST(the_attract_mode_uses_each_thing_and_wins) {
    attract script = {0};
    int32_t stood[TRIGGERS] = {0};
    int32_t climbed = 0;
    int32_t carried = 0;
    double tilt = 0;
    assert_null(play_start(&h, shell_level("level.tmx")));
    const int32_t sand = grz_mask_count(&h.sand);
    while (!h.ticks_won && h.tick < 1650) {
        play_tick(&h, attract_buttons(&script, &h));
        if (hero->slid.on_floor) {
            stood[hero->slid.floor.obstacle]++;
        }
        climbed += hero->climbing;
        carried += stands_on(hero, LIFT) && hero->slid.carried.x > 0;
        tilt = fmax(tilt, fabs(h.seesaw.pose.angle));
        /* Over the hills and up the stairs it never leaves the ground. */
        assert_true(hero_at().x > 540 || (hero->slid.on_floor && !hero->slid.on_wall));
    }
    assert_true(h.ticks_won && h.deaths == 0);
    assert_true(stood[LADDER] > 5 && climbed > 90 && stood[SEESAW] > 30 && tilt > 3);
    assert_true(carried > 150 && h.craters >= 4 && grz_mask_count(&h.sand) < sand - 2000);
}

TEST(the_ladder_is_climbed_both_ways_and_its_top_is_a_floor) {
    start_at(552, 256);
    hold(5, BUTTON_DOWN);
    assert_false(hero->climbing);
    hold(40, BUTTON_UP);
    hold(20, 0);
    assert_true(hero->climbing && hero_at().y == 251 - 40);
    hold(80, BUTTON_UP);
    for (int32_t tick = 0; tick < 20; tick++) {
        play_tick(&h, BUTTON_UP);
        assert_true(stands_on(hero, LADDER) && hero_at().y == 155);
    }
    hold(110, BUTTON_DOWN);
    assert_true(stands_on(hero, GROUND) && !hero->climbing && hero_at().y == 251);
}

TEST(the_see_saw_tips_a_hero_who_stops_into_the_lake) {
    start_at(600, 160);
    hold(2, 0);
    assert_ok(grz_shift(&hero->body, 150, 0));
    while (h.deaths == 0 && h.tick < 400) {
        play_tick(&h, 0);
    }
    assert_true(h.deaths == 1 && hero_at().y > 270);
    hold(50, 0);
    assert_true(stands_on(hero, GROUND) && hero_at().x == 604);
}

TEST(the_lift_keeps_its_rider_there_and_back) {
    start_at(911, 166);
    for (int32_t tick = 0; tick < 900; tick++) {
        play_tick(&h, 0);
        assert_true(stands_on(hero, LIFT) && hero_at().x == h.lift.pose.x + 9);
    }
}

TEST(a_grenade_bounces_off_the_dune_by_its_smooth_normal) {
    for (int32_t x = 1130; x < 1175; x++) {
        start_at(1070, 232);
        grenade *g = &h.grenades[0];
        grz_impact hit;
        grz_vec normal;
        assert_ok(grz_circle(&g->body, x + 0.3, 150, 2.5));
        assert_ok(grz_sweep(&g->body, 0, 100, &h.sand_shape, NULL, &hit));
        assert_ok(grz_mask_normal(&h.sand_shape, hit.point.x, hit.point.y, &normal));
        assert_ok(grz_shift(&g->body, 0, hit.travel.y - 2.9));
        g->velocity = (grz_vec){0, 3 - GRAVITY};
        g->timer = FUSE_TICKS;
        play_tick(&h, 0);
        const grz_vec right = grz_bounce(0, 3, normal, 0.45);
        assert_true(g->velocity.x < -1);
        assert_true(fabs(grz_angle(-g->velocity.x, g->velocity.y) - grz_angle(-right.x, right.y)) <
                    10);
    }
}

/* A blast kicks the hero, and may take away its floor for the next tick. */
static bool has_just_exploded(void) {
    bool any = false;
    for (int32_t i = 0; i < MAX_GRENADES; i++) {
        any |= h.grenades[i].timer == SMOKE_TICKS || h.grenades[i].timer == SMOKE_TICKS - 1;
    }
    return any;
}

static void check_tick(const player *before, uint32_t buttons) {
    const grz_slid *slid = &hero->slid;
    assert_false(slid->stuck || is_inside(&hero->body));
    for (const grenade *g = h.grenades; g < h.grenades + MAX_GRENADES; g++) {
        const grz_shape thin = thinner(g->body);
        assert_false(g->timer > SMOKE_TICKS && (grz_tilemap_overlap(&h.level->map, &thin) ||
                                                grz_overlap(&thin, &h.sand_shape)));
    }
    const bool walked = before->slid.on_floor && before->slid.velocity.y == 0 &&
                        !(buttons & BUTTON_A) && !hero->climbing && !has_just_exploded();
    if (!walked) {
        return;
    }
    assert_true(slid->on_floor || !is_just_above_a_floor());
    /* It makes all of its move unless it met something, and it stays where it stops. */
    const double own = slid->travel.x - slid->carried.x;
    if (slid->on_floor && !slid->on_wall && !slid->on_ceiling && slid->velocity.y == 0) {
        assert_true(slid->velocity.x == 0 ? own == 0 : own / slid->velocity.x >= 1);
    }
    /* The meadow is one polygon that the loader cut into tiles. */
    assert_true(hero_at().x < 9 || hero_at().x > 400 || (slid->on_floor && !slid->on_wall));
}

TEST(random_play_keeps_the_rules_of_move_and_slide) {
    static const grz_vec starts[] = {{200, 250}, {480, 240}, {690, 150}, {902, 160}, {1200, 160}};
    int32_t craters = 0;
    for (int32_t round = 0; round < 60; round++) {
        rng r = {(uint64_t)round};
        uint32_t held = 0;
        start_at(starts[round % 5].x, starts[round % 5].y);
        while (h.tick < 700 && h.deaths == 0 && !h.ticks_won) {
            held = random_chance(&r, 5) ? (uint32_t)random_int(&r, 0, 15) : held;
            uint32_t buttons = held | (random_chance(&r, 2) ? BUTTON_A : 0U);
            buttons |= random_chance(&r, 2) ? BUTTON_BOMB : 0U;
            const player before = *hero;
            play_tick(&h, buttons);
            if (h.deaths == 0) {
                check_tick(&before, buttons);
            }
        }
        craters += h.craters;
    }
    assert_true(craters > 30);
}

TEST(the_game_draws_every_stage_and_a_key_takes_over) {
    static uint8_t pixels[2][SCREEN_WIDTH * SCREEN_HEIGHT * 4];
    assert_true(the_game.start(&(game_setup){.attract = true}));
    for (int32_t tick = 1; tick <= 1650; tick++) {
        the_game.update(tick == 1000 ? BUTTON_HITBOXES : 0);
        if (tick % 110 == 0) {
            const uint64_t hash = the_game.state_hash();
            uint8_t *rgba = pixels[tick / 110 % 2];
            memset(rgba, 0, sizeof pixels[0]);
            the_game.draw(
                &(grz_canvas){.rgba = rgba, .width = SCREEN_WIDTH, .height = SCREEN_HEIGHT});
            assert_int_equal(rgba[sizeof pixels[0] - 1], 255);
            assert_memory_not_equal(pixels[0], pixels[1], sizeof pixels[0]);
            assert_true(the_game.state_hash() == hash);
        }
    }
    int32_t numbers[4];
    for (int32_t tick = 0; tick < 60; tick++) {
        the_game.update(BUTTON_LEFT);
    }
    the_game.trace(numbers);
    assert_memory_equal(numbers, ((int32_t[]){5, 279, 0, 0}), sizeof numbers);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_attract_mode_uses_each_thing_and_wins),
        cmocka_unit_test(the_ladder_is_climbed_both_ways_and_its_top_is_a_floor),
        cmocka_unit_test(the_see_saw_tips_a_hero_who_stops_into_the_lake),
        cmocka_unit_test(the_lift_keeps_its_rider_there_and_back),
        cmocka_unit_test(a_grenade_bounces_off_the_dune_by_its_smooth_normal),
        cmocka_unit_test(random_play_keeps_the_rules_of_move_and_slide),
        cmocka_unit_test(the_game_draws_every_stage_and_a_key_takes_over),
    };
    return cmocka_run_group_tests(tests, use_assets, NULL);
}

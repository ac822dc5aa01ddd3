/* A game of the shoot-em-up for a test to set up and play. */
#ifndef TESTS_PLAYING_H
#define TESTS_PLAYING_H

#include "support/testing.h"

#include "bullets.h"
#include "desktop/assets.h"
#include "game_shell.h"
#include "sprites.h"

static game_shell shmup;
static world *const w = &shmup.world;

static inline int load_sprites(void **state __attribute__((unused))) {
    assets_use_folder(GAME_ASSETS);
    return sprites_load() ? 0 : -1;
}

/* A game in which no wave comes. */
static inline void start_alone(void) {
    game_shell_start(&shmup, &(game_setup){0});
    w->stage_tick = -100000;
}

static inline void hold(int32_t ticks, uint32_t buttons) {
    for (int32_t i = 0; i < ticks; i++) {
        game_shell_update(&shmup, buttons);
    }
}

static inline grz_fixed_vec from_ship(double x, double y) {
    return plus(w->ship.at, (grz_fixed_vec){FIXED(x), FIXED(y)});
}

/* Puts a bullet at a place relative to the ship. */
static inline void plant(bullet_kind kind, double x, double y, double degrees, double speed) {
    fire(w, from_ship(x, y),
         (volley){.kind = kind, .middle = {.angle = FIXED(degrees), .speed = FIXED(speed)}});
}

#endif

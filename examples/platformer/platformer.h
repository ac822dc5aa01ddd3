/* A short level that shows each option of grz_move. Start reading at play.c. */
#ifndef PLATFORMER_H
#define PLATFORMER_H

#include "game.h"

enum { SCREEN_WIDTH = 320, SCREEN_HEIGHT = 192, TILE = 16, MAX_CELLS = 4096, MAX_TOUCHES = 16 };

enum { FERRY, CRUSHER, RAM, MOVERS };

typedef struct player {
    grz_rect body;
    grz_vec velocity;
    bool on_ground, faces_left;
    int32_t jump_held;  /* ticks for which the button has been down */
    int32_t ticks_dead; /* 0 while alive */
} player;

typedef struct platformer {
    const grz_level *level;
    grz_tilemap map; /* a view of `cells`, so that a coin can be taken out of the map */
    uint16_t cells[MAX_CELLS];
    grz_solid movers[MOVERS];
    player hero;
    const grz_object *sign; /* the last one passed, where the hero comes back to life */
    grz_touch touches[MAX_TOUCHES];
    int32_t touch_count;
    int32_t tick, coins, deaths;
    int32_t ticks_won; /* 0 until the flag is reached */
} platformer;

/* Returns false if the level is too large, or lacks a mover or a sign. */
bool play_start(platformer *p, const grz_level *level);
void play_tick(platformer *p, uint32_t buttons);

/* Whether a cell's value stands for a tile of that class in Tiled. */
bool tile_is(const platformer *p, uint32_t value, const char *class_name);

/* Where the attract mode is in its script. Start it from zero. */
typedef struct attract {
    int32_t line, ticks;
} attract;

uint32_t attract_buttons(attract *a, const platformer *p);

bool art_load(void);
void art_draw(const grz_canvas *screen, const platformer *p, bool hitboxes);

#endif

/* One hero against ten thousand, seen from above. Start reading at rules.c. */
#ifndef HORDE_H
#define HORDE_H

#include "dice.h"
#include "game.h"

enum { SCREEN_WIDTH = 800, SCREEN_HEIGHT = 448, FULL_HEALTH = 1000 };
enum { MAX_CREATURES = 1 + 10000, MAX_SHOTS = 1024, MAX_NESTS = 16, MAX_SHRINES = 8 };
enum { CHARGE_PER_BARREL = 180, FULL_CHARGE = 4 * CHARGE_PER_BARREL - 1 };
enum { SIGHTS = 24, SPLATS = 2048 };

/* A creature's layer. One with none is dead, and every call passes over it. */
enum { HERO = 1, ENEMY = 2 };

/* A rectangle of the level, and the kind of enemy that hatches there. */
typedef struct nest {
    grz_rect area;
    double radius, speed;
    int32_t health, look;
} nest;

typedef struct creature {
    float x, y, radius;
    float dx, dy;         /* the move of this tick */
    float wish_x, wish_y; /* the move that it would make if it were alone */
    int16_t health, heading;
    uint8_t layer, nest;
    bool is_hero;
} creature;

typedef struct shot {
    float x, y, dx, dy;
    int16_t power; /* how many more times it can wound */
    int16_t ticks_left;
    bool flying;
} shot;

typedef struct shrine {
    const grz_object *object;
    int32_t lit_at; /* the tick from which it can be used */
} shrine;

/* An enemy that the gun has considered, and how far the hero can see toward it. */
typedef struct sight {
    grz_vec end;
    bool blocked;
} sight;

typedef struct splat {
    int32_t x, y, look, tick;
} splat;

typedef struct horde {
    const grz_level *level;
    nest nests[MAX_NESTS];
    shrine shrines[MAX_SHRINES];
    creature creatures[MAX_CREATURES]; /* the hero, and then the enemies */
    shot shots[MAX_SHOTS];
    int32_t nest_count, shrine_count, creature_count, next_shot;
    grz_shape hero;
    dice dice;
    int32_t tick, health, charge, kills, novas;
    int32_t ticks_alive;

    /* For the picture alone. */
    sight sights[SIGHTS];
    splat splats[SPLATS]; /* the latest kills, in a ring */
    int32_t sight_count, bites;
} horde;

/* Hatches `percent` of the enemies that the level asks for. Returns NULL, or what is wrong with the
 * level. */
const char *horde_start(horde *h, const grz_level *level, int32_t percent);
void horde_tick(horde *h, uint32_t buttons);

/* The gun runs down to one barrel, unless the hero keeps going from shrine to shrine. */
static inline int32_t horde_barrels(const horde *h) {
    return 1 + h->charge / CHARGE_PER_BARREL;
}

/* The creatures, as Graze sees them. */
grz_batch horde_crowd(const horde *h);

/* The attract mode, which walks round the level's "patrol". Start `waypoint` from 0. */
uint32_t pilot_buttons(int32_t *waypoint, const horde *h);

bool view_load(void);
void view_draw(const grz_canvas *screen, const horde *h, bool hitboxes);

#endif

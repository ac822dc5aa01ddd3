/* A short level that shows move and slide. Start reading at play.c, and then hero.c.
 * Lengths are in pixels, and times in ticks. */
#ifndef HILLS_H
#define HILLS_H

#include "game.h"

enum { SCREEN_WIDTH = 384, SCREEN_HEIGHT = 216, LEVEL_WIDTH = 1344, LEVEL_HEIGHT = 352 };
enum { MAX_OBSTACLES = 24, MAX_CONTACTS = 16, MAX_GRENADES = 4 };
enum { FUSE_TICKS = 64, SMOKE_TICKS = 24, BLAST_RADIUS = 22 };

/* Places in the list of obstacles. Signs, water and treasure follow, from TRIGGERS on. */
enum { GROUND, SAND, LADDER, SEESAW, LIFT, TRIGGERS };

#define GRAVITY 0.25

typedef struct player {
    grz_shape body; /* an upright capsule, whose position is the centre of its foot */
    grz_slid slid;  /* what its last move said */
    grz_slide_contact contacts[MAX_CONTACTS];
    int32_t contact_count;
    bool faces_left, climbing;
    int32_t ticks_dead; /* 0 while alive */
} player;

typedef struct grenade {
    grz_shape body;
    grz_vec velocity;
    int32_t timer; /* counts down the fuse and then the smoke; 0 in a free slot */
} grenade;

typedef struct platform {
    grz_pose pose, previous;
} platform;

/* It points into itself, so it stays where play_start made it. */
typedef struct hills {
    const grz_level *level;
    grz_obstacle obstacles[MAX_OBSTACLES];
    const grz_object *objects[MAX_OBSTACLES]; /* what each obstacle is in the level */
    int32_t obstacle_count;

    grz_mask sand;
    grz_shape sand_shape;
    uint8_t sand_memory[GRZ_MASK_BYTES(LEVEL_WIDTH, LEVEL_HEIGHT)];
    platform seesaw, lift;
    double seesaw_spin;
    const grz_polyline *lift_path;

    player hero;
    grenade grenades[MAX_GRENADES];
    const grz_object *sign; /* the last one touched, where the hero comes back to life */
    uint32_t last_buttons;
    int32_t tick, craters, deaths;
    int32_t ticks_won; /* 0 until the treasure is reached */
} hills;

/* Returns NULL, or what is wrong with the level. */
const char *play_start(hills *h, const grz_level *level);
void play_tick(hills *h, uint32_t buttons);

/* Whether an object has that property ticked in Tiled. */
static inline bool is_marked(const grz_object *object, const char *property) {
    return grz_property_number(object->properties, property, 0) != 0;
}

/* It changes with each crater. */
uint64_t sand_hash(const hills *h);

void hero_spawn(player *hero, const grz_object *sign);
void hero_move(hills *h, uint32_t buttons, uint32_t pressed);

static inline bool stands_on(const player *hero, int32_t obstacle) {
    return hero->slid.on_floor && hero->slid.floor.obstacle == obstacle;
}

void grenade_throw(hills *h, bool gently);
void grenades_move(hills *h);

/* Where the attract mode is in its script. Start it from zero. */
typedef struct attract {
    int32_t line, ticks;
} attract;

uint32_t attract_buttons(attract *a, const hills *h);

bool art_load(const grz_level *level);
void art_draw(const grz_canvas *screen, const hills *h, bool hitboxes);

#endif

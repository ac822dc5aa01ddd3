/* All that the next tick depends on. It holds no pointers, so a copy is a snapshot to rewind to,
 * and every field is 32 bits wide, so it can be hashed word by word. Lengths and angles are 24.8
 * fixed point, and the screen is the world. */
#ifndef SHMUP_WORLD_H
#define SHMUP_WORLD_H

#include "dice.h"
#include "game.h"

/* A constant, in pixels or degrees, as 24.8. */
#define FIXED(value) ((grz_fixed)((value)*GRZ_ONE))

#define COUNT_OF(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

enum { SCREEN_WIDTH = 640, SCREEN_HEIGHT = 480, HUD_HEIGHT = 22 };

/* The frames of the bullets' sheets. */
typedef enum hue { PINK, AMBER, GREEN, CYAN, BLUE, VIOLET, HUE_COUNT } hue;

/* Shots are the ship's, and the rest the enemy's. Each kind has its own part of the bullet array.
 */
typedef enum bullet_kind { ORB, PELLET, RICE, NEEDLE, SHOT, BULLET_KINDS } bullet_kind;
enum { MAX_ORBS = 256, MAX_PELLETS = 4096, MAX_RICE = 2048, MAX_NEEDLES = 64, MAX_SHOTS = 128 };
enum { MAX_BULLETS = MAX_ORBS + MAX_PELLETS + MAX_RICE + MAX_NEEDLES + MAX_SHOTS };

typedef struct bullet {
    grz_fixed x, y, vx, vy;
    grz_fixed angle, turn;   /* it turns by this much each tick... */
    int32_t turning;         /* ...for this many more */
    grz_fixed speed, cruise; /* the one eases toward the other, unless that is 0 */
    hue hue;
    uint32_t grazed;
} bullet;

enum { MAX_LASERS = 16, LASER_POINTS = 28 };

typedef enum laser_kind { STRAIGHT, CURVED } laser_kind;

typedef struct laser {
    laser_kind kind;
    hue hue;
    int32_t age, life;
    grz_fixed angle, turn;
    uint32_t grazed;
    grz_fixed_vec points[LASER_POINTS]; /* a curve's head first; a straight one's source alone */
} laser;

enum { MAX_ENEMIES = 32 };

typedef enum enemy_kind { DART, MANTA, LANCER, CARRIER, BOSS, ENEMY_KINDS } enemy_kind;

typedef struct enemy {
    enemy_kind kind;
    grz_fixed_vec at;
    grz_fixed heading;
    int32_t side; /* -1 or 1: which way it turns */
    int32_t age, health;
    int32_t flash; /* ticks left of showing a hit */
} enemy;

typedef enum effect_kind { BLAST, SPARK, STAR } effect_kind;
enum { MAX_EFFECTS = 1024 };

typedef struct effect {
    effect_kind kind;
    grz_fixed_vec at, velocity;
    int32_t age; /* it shows from 0 on */
    grz_fixed scale;
    grz_color color;
} effect;

typedef struct ship {
    grz_fixed_vec at, moved;
    int32_t lives, bombs;
    int32_t shield, absent, glint; /* ticks left of safety, of being dead, of showing a graze */
    uint32_t struck;               /* it was hit this tick, and blows up in the next */
    uint32_t buttons;
} ship;

/* A growing circle that clears bullets: a bomb's, or that of a death. */
typedef struct shock {
    grz_fixed_vec at;
    int32_t radius; /* in pixels; 0 when there is none */
    int32_t damage; /* to each enemy inside, each tick */
} shock;

/* The terrain is a ring of rows, a little taller than the screen. */
enum { TERRAIN_ROWS = 512 };

typedef struct terrain_row {
    int32_t wall_y, inset;      /* the wall's row, and how far it is drawn back */
    int32_t island_x, island_y; /* the island's place, and its row; -1 for none */
} terrain_row;

typedef struct terrain {
    int32_t scrolled;
    terrain_row rows[TERRAIN_ROWS];
    uint32_t words[GRZ_MASK_BYTES(SCREEN_WIDTH, TERRAIN_ROWS) / 4];
} terrain;

typedef struct world {
    int32_t tick;
    int32_t stage, stage_tick;
    int32_t pattern, pattern_tick; /* the boss's */
    int32_t score, grazes;
    int32_t quake; /* ticks left of shaking */
    dice dice;
    ship ship;
    shock shock;
    terrain terrain;
    int32_t bullet_counts[BULLET_KINDS], laser_count, enemy_count, effect_count;
    bullet bullets[MAX_BULLETS];
    laser lasers[MAX_LASERS];
    enemy enemies[MAX_ENEMIES];
    effect effects[MAX_EFFECTS];
} world;

/* All that comes into a tick from outside. */
typedef struct input {
    uint32_t buttons;
    grz_fixed growth; /* of the cockpit's radius, from the hitbox view's keys */
} input;

/* What a tick's collision tests found, for the hitbox view. */
typedef struct findings {
    int32_t objects, hits;
    grz_stats stats;
    const char *killer; /* what struck the ship, or NULL */
    grz_shape victim_shape, killer_shape;
} findings;

void world_start(world *w);
void world_step(world *w, input in, findings *found);
uint64_t world_hash(const world *w);
void world_score(world *w, int32_t points);

/* The vector of a length at an angle. */
grz_fixed_vec polar(grz_fixed length, grz_fixed angle);

grz_fixed angle_to(grz_fixed_vec from, grz_fixed_vec to);

static inline grz_fixed_vec plus(grz_fixed_vec a, grz_fixed_vec b) {
    return (grz_fixed_vec){a.x + b.x, a.y + b.y};
}

static inline int32_t clamp(int32_t value, int32_t low, int32_t high) {
    return value < low ? low : value > high ? high : value;
}

static inline bool on_screen(grz_fixed_vec at, int32_t margin) {
    return at.x >= FIXED(-margin) && at.x <= FIXED(SCREEN_WIDTH + margin) &&
           at.y >= FIXED(-margin) && at.y <= FIXED(SCREEN_HEIGHT + margin);
}

#endif

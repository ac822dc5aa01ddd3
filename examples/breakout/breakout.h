/* Breakout, on a world. The ball bounces by sweeps; gifts and the pit work by events.
 *
 * Lengths are doubles, but each sum and product in the rules is exact, so the game is the same on
 * every machine. */
#ifndef BREAKOUT_H
#define BREAKOUT_H

#include "dice.h"
#include "game.h"

enum {
    SCREEN_WIDTH = 320,
    SCREEN_HEIGHT = 240,
    FIELD_LEFT = 16,
    FIELD_RIGHT = 304,
    FIELD_TOP = 24,

    COLUMNS = 12,
    ROWS = 10,
    BRICK_COUNT = COLUMNS * ROWS,
    BRICK_WIDTH = 24,
    BRICK_HEIGHT = 10,
    BRICKS_TOP = 44,

    PADDLE_TOP = 220,
    PADDLE_HEIGHT = 6,
    BALL_RADIUS = 3,
    GIFT_WIDTH = 14,
    GIFT_HEIGHT = 9,

    LEVEL_COUNT = 5,
    MAX_BALLS = 5,
    MAX_GIFTS = 4,
    MAX_BOUNCES = 16, /* in one tick; a ball that has made them waits for the next */
    MAX_BODIES = BRICK_COUNT + MAX_BALLS + MAX_GIFTS + 5,
    MAX_PAIRS = 2 * (MAX_BALLS + MAX_GIFTS)
};

/* An event's `a` is on the lower layer, so there it is always the ball or the gift. */
enum {
    LAYER_BALL = 1 << 0,
    LAYER_GIFT = 1 << 1,
    LAYER_PADDLE = 1 << 2,
    LAYER_PIT = 1 << 3,
    LAYER_BRICK = 1 << 4,
    LAYER_WALL = 1 << 5
};

/* A level is a row of letters for each row of bricks: a digit is a colour, from 1 to 6. */
enum { ARMOURED = 'A', STEEL = '#' };

typedef struct level {
    const char *name;
    const char *rows[ROWS];
} level;

extern const level levels[LEVEL_COUNT];

/* Each of the three below is in play while the world has its body, whose user data is its index. */
typedef struct brick {
    grz_body body;
    char letter;
    int32_t hits_left;
    int32_t hit_at; /* the tick of its last hit, or 0 */
} brick;

typedef struct ball {
    grz_body body;
    double heading;                /* in degrees */
    int32_t idle_ticks;            /* since it last met the paddle */
    grz_vec path[MAX_BOUNCES + 1]; /* where it began this tick, bounced, and ended */
    int32_t path_length;
} ball;

typedef enum gift_kind { GIFT_WIDE, GIFT_BALLS, GIFT_SLOW, GIFT_LIFE } gift_kind;

typedef struct gift {
    grz_body body;
    gift_kind kind;
} gift;

typedef enum phase { SERVING, PLAYING, CLEARED, GAME_OVER } phase;

typedef struct breakout {
    grz_world *world;
    grz_body paddle;
    int32_t paddle_width;
    brick bricks[BRICK_COUNT];
    ball balls[MAX_BALLS];
    gift gifts[MAX_GIFTS];
    double speed; /* of the balls, in pixels a tick */

    phase phase;
    int32_t tick, phase_ticks;
    int32_t round; /* the levels cleared; they come round again, faster */
    int32_t lives, score, best_score;
    dice dice;
    bool attract, paused, hitboxes;

    uint8_t memory[GRZ_WORLD_BYTES(MAX_BODIES, MAX_PAIRS)];
} breakout;

static inline grz_rect brick_place(int32_t index) {
    const int32_t row = index / COLUMNS;
    return (grz_rect){FIELD_LEFT + index % COLUMNS * BRICK_WIDTH, BRICKS_TOP + row * BRICK_HEIGHT,
                      BRICK_WIDTH, BRICK_HEIGHT};
}

/* rules.c */
void new_game(breakout *b, int32_t round);
void play_tick(breakout *b, uint32_t buttons);
void hit_brick(breakout *b, int32_t index);

/* ball.c */
void add_ball(breakout *b, grz_vec at, double heading);
void fly_ball(breakout *b, ball *flier);

/* art.c */
void draw_breakout(const breakout *b, const grz_canvas *screen);

#endif

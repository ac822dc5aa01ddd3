/* What a game gives the shell, and what the shell gives a game.
 *
 * A game has no platform code and calls no C library function, so the same source runs in an SDL2
 * window, in a headless run and on a browser's canvas. */
#ifndef SHELL_GAME_H
#define SHELL_GAME_H

#include <graze/graze.h>

/* The buttons held during a tick, each with its letter in a replay. */
enum {
    BUTTON_LEFT = 1 << 0,      /* L */
    BUTTON_RIGHT = 1 << 1,     /* R */
    BUTTON_UP = 1 << 2,        /* U */
    BUTTON_DOWN = 1 << 3,      /* D */
    BUTTON_A = 1 << 4,         /* A: fire or jump */
    BUTTON_B = 1 << 5,         /* B: focus */
    BUTTON_BOMB = 1 << 6,      /* X */
    BUTTON_PAUSE = 1 << 7,     /* P */
    BUTTON_RESTART = 1 << 8,   /* N */
    BUTTON_REWIND = 1 << 9,    /* W */
    BUTTON_HITBOXES = 1 << 10, /* H */
    BUTTON_GROW = 1 << 11,     /* G */
    BUTTON_SHRINK = 1 << 12    /* S */
};

typedef struct game_setup {
    bool attract;  /* nobody is at the controls yet: play by yourself */
    bool hitboxes; /* start with the hitbox view on */
} game_setup;

/* What the cells of a game's levels mean. The fields are those of grz_level_options. */
typedef struct level_rules {
    const char *layers, *solid, *one_way, *slope, *trigger;
    double tile_width, tile_height;
    bool open;
} level_rules;

typedef struct game {
    const char *name;
    const char *controls; /* a line for --help and for the web page */
    int32_t width, height;
    int32_t scale; /* of the window */
    level_rules levels;
    /* Optional: the flag by which `draw` shows the hitboxes. A shell may change it for the length
     * of one `draw`, to show them in a frozen frame or a replay and leave the run as it is. */
    bool *hitbox_view;

    /* Returns false if an asset is missing; the shell has then said why. */
    bool (*start)(const game_setup *setup);
    void (*update)(uint32_t buttons);
    /* Changes nothing that `update` reads: a headless run draws only its last frame. */
    void (*draw)(const grz_canvas *screen);
    /* A hash of all that the game's future depends on, to compare one run with another. */
    uint64_t (*state_hash)(void);
    /* Optional: adds to a headless run's summary through shell_report. */
    void (*summary)(void);
    /* Optional: gives up to four numbers for --trace to print after each tick; returns how many. */
    int32_t (*trace)(int32_t numbers[4]);
} game;

/* Each game defines this. */
extern const game the_game;

/* A sprite or a level by its file name in the game's assets folder; NULL if it cannot be had. The
 * desktop loads the file, and the browser has it baked. A sprite's pointer stays valid, but what it
 * points to changes between ticks when its files do, so keep no pointer into it. */
const grz_sprite *shell_sprite(const char *file);
const grz_level *shell_level(const char *file);

/* Says what is wrong with a file that loaded, but that the game cannot use. */
void shell_error(const char *file, const char *problem);

/* Brackets the work that the summary counts as collision time. */
void shell_collision_begin(void);
void shell_collision_end(void);

/* What that work has lately taken, or 0 in a headless run and in a browser. It differs from run to
 * run, so only `draw` may use it. */
int32_t shell_collision_microseconds(void);

/* Adds one figure to the summary. */
void shell_report(const char *name, int64_t value);

#endif

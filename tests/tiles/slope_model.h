/* A slow model of grz_move among slopes, solid tiles and one-way tiles, which shares nothing with
 * the library. Lengths are in units of 1/256 px, from the map's origin. */
#ifndef TESTS_SLOPE_MODEL_H
#define TESTS_SLOPE_MODEL_H

#include <graze/graze.h>

enum { LEVEL_COLUMNS = 10, LEVEL_ROWS = 7 };

typedef struct model_tile {
    grz_tile_kind kind;
    int64_t left, right;
} model_tile;

typedef struct model_level {
    model_tile tiles[LEVEL_ROWS][LEVEL_COLUMNS];
    int64_t tile_width, tile_height;
    bool open;
} model_level;

typedef struct model_move {
    const model_level *level;
    int64_t x, y, width, height, dx, dy;
    bool drop_through, stay_grounded;
} model_move;

typedef struct model_result {
    int64_t x, y;
    uint32_t blocked;
    bool stuck;
} model_result;

/* What the rules had to deal with, so that a test can count its cases. */
typedef enum model_event {
    PUSHED_OUT,
    HIT_SLOPE, /* on the straight line */
    LIFTED,    /* by a floor slope */
    LOWERED,   /* by a ceiling slope */
    DESCENDED, /* with stay_grounded */
    WEDGED,    /* between a floor and a ceiling */
    CRAMPED,   /* two slopes leave room for the box, but at no whole y */
    /* With stay_grounded, less than a unit decides which floor holds the box. The model then has no
     * answer. */
    BORDERLINE,
    MODEL_EVENTS
} model_event;

typedef struct model_verdict {
    bool allowed;
    model_result example; /* one result that the rules allow */
    bool several;         /* the rules leave a rounding open, and allow others too */
    bool happened[MODEL_EVENTS];
} model_verdict;

/* Whether the rules allow exactly this result of a move. */
model_verdict model_judge(const model_move *move, model_result result);

#endif

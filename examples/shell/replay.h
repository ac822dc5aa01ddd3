/* Replays: text with one line for each stretch of input, such as "30 RU". The words "attract" and
 * "hitboxes", on lines before the first stretch, give the setup that the game started with.
 * "# graze-game: shmup" names the game; to release 1's reader, that line is a comment. */
#ifndef SHELL_REPLAY_H
#define SHELL_REPLAY_H

#include "game.h"

/* The letter of each button, from the lowest bit up. */
#define REPLAY_LETTERS "LRUDABXPNWHGS"

/* What comes before the game's name. */
#define REPLAY_GAME_LINE "# graze-game:"

enum { REPLAY_MAX_STRETCH = 1000000000, REPLAY_MESSAGE_SIZE = 128 };

typedef struct replay {
    game_setup setup;
    const char *error; /* what is wrong with `line`, or NULL */
    int64_t line;      /* the last one read, from 1 */

    const char *game; /* the only one that the text may name, or NULL for any */
    char message[REPLAY_MESSAGE_SIZE];
    const char *next, *end;
    bool playing;       /* a stretch has been read */
    int64_t ticks_left; /* of that stretch */
    uint32_t buttons;
} replay;

/* Checks the whole text, which it borrows, and readies it to be played. Returns false, with `error`
 * and `line` set, if a line is bad. */
bool replay_open(replay *r, const char *source, size_t size);

/* The same, but a line that names a game other than this one is bad too. */
bool replay_open_for(replay *r, const char *game_name, const char *source, size_t size);

/* Gives the buttons of the next tick, or returns false at the end. */
bool replay_next(replay *r, uint32_t *buttons);

/* Takes all that is left of a stretch at once. Returns its ticks, or 0 at the end. */
int32_t replay_next_stretch(replay *r, uint32_t *buttons);

#endif

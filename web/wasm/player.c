/* The shell in a browser: the_game as calls for page/machine.js. An instance plays one run. */
#include "baked.h"
#include "export.h"
#include "game.h"
#include "paint.h"
#include "replay.h"

static replay script;
static const char *error_place, *error_text; /* a file's name or a line's number, and its fault */

void shell_error(const char *file, const char *problem) {
    error_place = file;
    error_text = problem;
}

static bool same_name(const char *a, const char *b) {
    for (; *a && *a == *b; a++) {
        b++;
    }
    return *a == *b;
}

static const baked_file *find_baked(const char *name) {
    const baked_file *file = baked_files;
    while (file->name && !same_name(file->name, name)) {
        file++;
    }
    return file;
}

const grz_sprite *shell_sprite(const char *file) {
    const grz_sprite *sprite = find_baked(file)->sprite;
    if (!sprite) {
        shell_error(file, "no such sprite was baked");
    }
    return sprite;
}

const grz_level *shell_level(const char *file) {
    const grz_levels *levels = find_baked(file)->levels;
    if (!levels || levels->count == 0) {
        shell_error(file, "no such level was baked");
        return NULL;
    }
    return &levels->levels[0];
}

/* The page prints no summary: a browser's clock is too coarse to time one tick's collisions. */
void shell_collision_begin(void) {
}

void shell_collision_end(void) {
}

int32_t shell_collision_microseconds(void) {
    return 0;
}

void shell_report(const char *name, int64_t value) {
    (void)name;
    (void)value;
}

EXPORT const char *player_controls(void) {
    return the_game.controls;
}

EXPORT int32_t player_width(void) {
    return the_game.width;
}

EXPORT int32_t player_height(void) {
    return the_game.height;
}

EXPORT const char *player_error_place(void) {
    return error_place;
}

EXPORT const char *player_error(void) {
    return error_text;
}

/* Takes a replay to start from. Its text must stay where it is. */
EXPORT bool player_load(const char *text, size_t size) {
    static char digits[NUMBER_SIZE];
    if (!replay_open(&script, text, size)) {
        shell_error(format_number(digits, script.line, 1), script.error);
    }
    return !script.error;
}

EXPORT bool player_replay_attracts(void) {
    return script.setup.attract;
}

EXPORT bool player_replay_shows_hitboxes(void) {
    return script.setup.hitboxes;
}

/* The buttons of the replay's next tick, or -1 at its end. */
EXPORT int32_t player_replay_next(void) {
    uint32_t buttons = 0;
    return replay_next(&script, &buttons) ? (int32_t)buttons : -1;
}

EXPORT const char *player_replay_letters(void) {
    return REPLAY_LETTERS;
}

static grz_canvas screen;

/* `rgba` has room for the game's screen. */
EXPORT bool player_start(uint8_t *rgba, bool attract, bool hitboxes) {
    screen = (grz_canvas){.width = the_game.width, .height = the_game.height};
    screen.rgba = rgba;
    paint_clear(&screen, 0);
    return the_game.start(&(game_setup){.attract = attract, .hitboxes = hitboxes});
}

EXPORT void player_update(uint32_t buttons) {
    the_game.update(buttons);
}

EXPORT void player_draw(void) {
    the_game.draw(&screen);
}

EXPORT uint64_t player_hash(void) {
    return the_game.state_hash();
}

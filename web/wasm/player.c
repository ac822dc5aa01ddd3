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

EXPORT const char *player_name(void) {
    return the_game.name;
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

/* Opens a replay, to be read by the next calls. Its text must stay where it is. */
EXPORT bool player_load(const char *text, size_t size) {
    static char digits[NUMBER_SIZE];
    if (!replay_open_for(&script, the_game.name, text, size)) {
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

static uint32_t stretch_buttons;

/* Goes on to the replay's next stretch. Returns its ticks, or 0 at the end. */
EXPORT int32_t player_replay_next_stretch(void) {
    return replay_next_stretch(&script, &stretch_buttons);
}

EXPORT uint32_t player_replay_buttons(void) {
    return stretch_buttons;
}

EXPORT const char *player_replay_game_line(void) {
    return REPLAY_GAME_LINE;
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

EXPORT bool player_shows_hitboxes(void) {
    return the_game.hitbox_view && *the_game.hitbox_view;
}

/* The game's own flag is put back, since its rules may read it too. */
EXPORT void player_draw(bool hitboxes) {
    bool spare = false;
    bool *view = the_game.hitbox_view ? the_game.hitbox_view : &spare;
    const bool own = *view;
    *view = hitboxes;
    the_game.draw(&screen);
    *view = own;
}

EXPORT uint64_t player_hash(void) {
    return the_game.state_hash();
}

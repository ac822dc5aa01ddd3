/* The platformer as the shell sees it. */
#include "hash.h"
#include "platformer.h"

enum { TICKS_TO_CHEER = 240 };

static platformer state;
static attract script;
static bool attracting, hitboxes;
static uint32_t last_buttons;

static bool start(const game_setup *setup) {
    const grz_level *level = shell_level("level.tmx");
    script = (attract){0};
    attracting = setup->attract;
    hitboxes = setup->hitboxes;
    last_buttons = 0;
    return level && art_load() && play_start(&state, level);
}

static void update(uint32_t buttons) {
    const uint32_t pressed = buttons & ~last_buttons;
    const bool taken_over = attracting && (pressed & ~(uint32_t)BUTTON_HITBOXES);
    last_buttons = buttons;
    hitboxes ^= (pressed & BUTTON_HITBOXES) != 0;
    if (taken_over || (pressed & BUTTON_RESTART) || state.ticks_won > TICKS_TO_CHEER) {
        attracting = attracting && !taken_over;
        script = (attract){0};
        play_start(&state, state.level);
    }
    play_tick(&state, attracting ? attract_buttons(&script, &state) : buttons);
}

static void draw(const grz_canvas *screen) {
    art_draw(screen, &state, hitboxes);
}

static uint64_t state_hash(void) {
    const player *hero = &state.hero;
    const int32_t counts[] = {state.tick,      state.deaths,     state.ticks_won, hero->on_ground,
                              hero->jump_held, hero->ticks_dead, script.line,     script.ticks};
    const double lengths[] = {hero->body.x, hero->body.y, hero->velocity.x, hero->velocity.y,
                              state.sign->position.x};
    uint64_t hash = hash_ints(HASH_START, counts, sizeof counts / sizeof counts[0]);
    for (size_t i = 0; i < sizeof lengths / sizeof lengths[0]; i++) {
        hash = hash_pixels(hash, lengths[i]);
    }
    for (int32_t i = 0; i < MAX_CELLS; i++) {
        hash = hash_int(hash, state.level->legend[state.cells[i]].id);
    }
    return hash;
}

static void summary(void) {
    shell_report("coins", state.coins);
    shell_report("deaths", state.deaths);
    shell_report("won", state.ticks_won > 0);
}

static int32_t trace(int32_t numbers[4]) {
    numbers[0] = (int32_t)state.hero.body.x;
    numbers[1] = (int32_t)state.hero.body.y;
    numbers[2] = state.coins;
    numbers[3] = state.deaths;
    return 4;
}

const game the_game = {
    .name = "platformer",
    .controls = "arrows run, Z jumps, down drops through, R restarts, H shows hitboxes",
    .width = SCREEN_WIDTH,
    .height = SCREEN_HEIGHT,
    .scale = 4,
    .levels = {.layers = "Level"},
    .hitbox_view = &hitboxes,
    .start = start,
    .update = update,
    .draw = draw,
    .state_hash = state_hash,
    .summary = summary,
    .trace = trace,
};

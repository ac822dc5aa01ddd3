/* The horde as the shell sees it. */
#include "hash.h"
#include "horde.h"

enum { TICKS_TO_MOURN = 300 };

static horde state;
static int32_t waypoint;
static bool attracting, hitboxes;
static uint32_t last_buttons;

static bool restart(const grz_level *level) {
    const char *problem = horde_start(&state, level, 100);
    if (problem) {
        shell_error("level.tmx", problem);
    }
    waypoint = 0;
    return !problem;
}

static bool start(const game_setup *setup) {
    const grz_level *level = shell_level("level.tmx");
    attracting = setup->attract;
    hitboxes = setup->hitboxes;
    last_buttons = 0;
    return level && view_load() && restart(level);
}

static void update(uint32_t buttons) {
    const uint32_t pressed = buttons & ~last_buttons;
    const bool taken_over = attracting && (pressed & ~(uint32_t)BUTTON_HITBOXES);
    const bool mourned = attracting && state.tick - state.ticks_alive > TICKS_TO_MOURN;
    last_buttons = buttons;
    hitboxes ^= (pressed & BUTTON_HITBOXES) != 0;
    attracting = attracting && !taken_over;
    if (taken_over || mourned || (pressed & BUTTON_RESTART)) {
        restart(state.level);
    }
    horde_tick(&state, attracting ? pilot_buttons(&waypoint, &state) : buttons);
}

static void draw(const grz_canvas *screen) {
    view_draw(screen, &state, hitboxes);
}

static uint64_t hash_motion(uint64_t hash, double x, double y, double dx, double dy) {
    return hash_pixels(hash_pixels(hash_pixels(hash_pixels(hash, x), y), dx), dy);
}

static uint64_t state_hash(void) {
    const int32_t counts[] = {state.tick,        state.health,    state.charge, state.kills,
                              state.ticks_alive, state.next_shot, waypoint,     attracting};
    uint64_t hash = hash_ints(HASH_START, counts, sizeof counts / sizeof counts[0]);
    hash = hash_int(hash, state.dice.state);
    for (const creature *c = state.creatures; c < state.creatures + state.creature_count; c++) {
        hash = hash_int(hash_motion(hash, c->x, c->y, c->wish_x, c->wish_y), c->health);
    }
    for (const shot *s = state.shots; s < state.shots + MAX_SHOTS; s++) {
        hash = hash_motion(hash, s->x, s->y, s->dx, s->dy);
        hash = hash_int(hash_int(hash, s->power), s->flying ? s->ticks_left : 0);
    }
    for (int32_t i = 0; i < state.shrine_count; i++) {
        hash = hash_int(hash, state.shrines[i].lit_at);
    }
    return hash;
}

static void summary(void) {
    shell_report("enemies", state.creature_count - 1);
    shell_report("kills", state.kills);
    shell_report("novas", state.novas);
    shell_report("health", state.health);
}

static int32_t trace(int32_t numbers[4]) {
    numbers[0] = (int32_t)state.creatures[0].x;
    numbers[1] = (int32_t)state.creatures[0].y;
    numbers[2] = state.health;
    numbers[3] = state.kills;
    return 4;
}

const game the_game = {
    .name = "horde",
    .controls = "arrows run, the gun aims itself, R restarts, H shows hitboxes",
    .width = SCREEN_WIDTH,
    .height = SCREEN_HEIGHT,
    .scale = 2,
    .levels = {.layers = "Walls"},
    .hitbox_view = &hitboxes,
    .start = start,
    .update = update,
    .draw = draw,
    .state_hash = state_hash,
    .summary = summary,
    .trace = trace,
};

/* The game as the shell sees it. */
#include "hash.h"
#include "hills.h"

enum { TICKS_TO_CHEER = 240 };

static hills state;
static attract script;
static bool attracting, hitboxes;
static uint32_t last_buttons;

static bool start(const game_setup *setup) {
    const grz_level *level = shell_level("level.tmx");
    if (!level) {
        return false;
    }
    const char *problem = play_start(&state, level);
    if (problem) {
        shell_error("level.tmx", problem);
    }
    script = (attract){0};
    attracting = setup->attract;
    hitboxes = setup->hitboxes;
    last_buttons = 0;
    return !problem && art_load(level);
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

static uint64_t hash_vec(uint64_t hash, grz_vec v) {
    return hash_pixels(hash_pixels(hash, v.x), v.y);
}

static uint64_t state_hash(void) {
    const player *hero = &state.hero;
    const int32_t counts[] = {
        state.tick,   state.deaths,   state.ticks_won,  state.sign->id,   script.line,
        script.ticks, hero->climbing, hero->faces_left, hero->ticks_dead, hero->slid.on_floor};
    uint64_t hash = hash_ints(sand_hash(&state), counts, sizeof counts / sizeof counts[0]);
    hash = hash_vec(hash_vec(hash, grz_position(&hero->body)), hero->slid.velocity);
    hash = hash_vec(hash, (grz_vec){state.seesaw.pose.angle, state.seesaw_spin});
    for (const grenade *g = state.grenades; g < state.grenades + MAX_GRENADES; g++) {
        hash = hash_int(hash_vec(hash_vec(hash, grz_position(&g->body)), g->velocity), g->timer);
    }
    return hash;
}

static void summary(void) {
    shell_report("craters", state.craters);
    shell_report("deaths", state.deaths);
    shell_report("won", state.ticks_won > 0);
}

static int32_t trace(int32_t numbers[4]) {
    const grz_vec at = grz_position(&state.hero.body);
    numbers[0] = (int32_t)at.x;
    numbers[1] = (int32_t)at.y;
    numbers[2] = state.craters;
    numbers[3] = state.deaths;
    return 4;
}

const game the_game = {
    .name = "hills",
    .controls = "arrows run and climb, Z jumps, X throws a grenade, down and X drops one, "
                "R restarts, H shows hitboxes",
    .width = SCREEN_WIDTH,
    .height = SCREEN_HEIGHT,
    .scale = 3,
    .hitbox_view = &hitboxes,
    .start = start,
    .update = update,
    .draw = draw,
    .state_hash = state_hash,
    .summary = summary,
    .trace = trace,
};

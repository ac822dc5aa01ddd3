/* What the shell sees: the buttons, the attract mode and the state hash. */
#include "breakout.h"
#include "hash.h"

static breakout state;
static uint32_t last_buttons;

/* Where a falling ball will come level with the paddle, if only the walls are in its way. */
static int32_t landing_x(grz_vec at, grz_vec direction) {
    const int32_t left = FIELD_LEFT + BALL_RADIUS;
    const int32_t span = FIELD_RIGHT - BALL_RADIUS - left;
    const int32_t drop = PADDLE_TOP - BALL_RADIUS - (int32_t)at.y;
    const int32_t drift = drop * grz_to_fixed(direction.x) / grz_to_fixed(direction.y);
    const int32_t unfolded = (((int32_t)at.x - left + drift) % (2 * span) + 2 * span) % (2 * span);
    return left + (unfolded < span ? unfolded : 2 * span - unfolded);
}

/* Plays the lowest falling ball or, with none, chases a gift. */
static uint32_t autopilot(const breakout *b) {
    int32_t goal = SCREEN_WIDTH / 2;
    for (int32_t i = 0; i < MAX_GIFTS; i++) {
        if (grz_world_has(b->world, b->gifts[i].body)) {
            goal = (int32_t)grz_world_position(b->world, b->gifts[i].body).x + GIFT_WIDTH / 2;
        }
    }
    double lowest = 0;
    for (int32_t i = 0; i < MAX_BALLS; i++) {
        const grz_vec at = grz_world_position(b->world, b->balls[i].body);
        const grz_vec direction = grz_direction(b->balls[i].heading);
        if (grz_to_fixed(direction.y) > 0 && at.y > lowest && at.y < PADDLE_TOP) {
            const int32_t aim = (int32_t)(scramble((uint32_t)b->tick / 128) % 29) - 14;
            lowest = at.y;
            goal = landing_x(at, direction) + aim;
        }
    }
    const int32_t gap = goal - (int32_t)grz_world_position(b->world, b->paddle).x;
    const uint32_t way = gap > 2 ? BUTTON_RIGHT : gap < -2 ? BUTTON_LEFT : 0U;
    return way | (b->phase_ticks > 30 ? BUTTON_A : 0U);
}

static bool start(const game_setup *setup) {
    state = (breakout){.attract = setup->attract, .hitboxes = setup->hitboxes};
    last_buttons = 0;
    new_game(&state, 0);
    return true;
}

static void update(uint32_t buttons) {
    const uint32_t pressed = buttons & ~last_buttons;
    last_buttons = buttons;
    state.hitboxes ^= !!(pressed & BUTTON_HITBOXES);
    state.paused ^= !!(pressed & BUTTON_PAUSE);
    if (pressed & BUTTON_RESTART || (state.attract && pressed & BUTTON_A)) {
        state.attract = state.paused = false;
        new_game(&state, 0);
    } else if (!state.paused) {
        /* The press that starts a game must not also serve. */
        const uint32_t fresh = (buttons & ~(uint32_t)BUTTON_A) | (pressed & BUTTON_A);
        play_tick(&state, state.attract ? autopilot(&state) : fresh);
    }
}

static void draw(const grz_canvas *screen) {
    draw_breakout(&state, screen);
}

static uint64_t state_hash(void) {
    const breakout *b = &state;
    const int32_t numbers[] = {(int32_t)b->phase, b->tick,   b->phase_ticks,
                               b->round,          b->lives,  b->score,
                               b->attract,        b->paused, (int32_t)last_buttons};
    uint64_t hash = hash_ints(grz_world_hash(b->world), numbers, sizeof numbers / sizeof *numbers);
    hash = hash_pixels(hash_int(hash, b->dice.state), b->speed);
    for (int32_t i = 0; i < BRICK_COUNT; i++) {
        hash = hash_int(hash, b->bricks[i].hits_left);
    }
    for (int32_t i = 0; i < MAX_BALLS; i++) {
        hash = hash_int(hash_pixels(hash, b->balls[i].heading), b->balls[i].idle_ticks);
    }
    for (int32_t i = 0; i < MAX_GIFTS; i++) {
        hash = hash_int(hash, b->gifts[i].kind);
    }
    return hash;
}

static void summary(void) {
    shell_report("level", state.round + 1);
    shell_report("score", state.score);
    shell_report("lives", state.lives);
}

const game the_game = {
    .name = "breakout",
    .controls = "arrows move, Z serves, Shift moves slowly, P pauses, R restarts, H shows hitboxes",
    .width = SCREEN_WIDTH,
    .height = SCREEN_HEIGHT,
    .scale = 3,
    .hitbox_view = &state.hitboxes,
    .start = start,
    .update = update,
    .draw = draw,
    .state_hash = state_hash,
    .summary = summary,
};

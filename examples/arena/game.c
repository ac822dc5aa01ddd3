/* The arena on the desktop. Its rules are in arena.c, which the SNES ROM shares. */
#include "game.h"
#include "arena.h"
#include "hash.h"
#include "paint.h"

#define BLACK 0x000000ffU
#define HITBOX_YELLOW 0xffe040ffU
#define HITBOX_BLUE 0x4090ffffU

static Arena arena;
static bool hitboxes;
static uint32_t held_before;

static bool start(const game_setup *setup) {
    arena_start(&arena);
    hitboxes = setup->hitboxes;
    held_before = 0;
    return true;
}

static s16 axis(uint32_t buttons, uint32_t back, uint32_t forward) {
    return (s16)(((buttons & forward) != 0) - ((buttons & back) != 0));
}

static void update(uint32_t buttons) {
    if (buttons & ~held_before & BUTTON_HITBOXES) {
        hitboxes = !hitboxes;
    }
    held_before = buttons;
    arena_update(&arena, axis(buttons, BUTTON_LEFT, BUTTON_RIGHT),
                 axis(buttons, BUTTON_UP, BUTTON_DOWN));
}

/* Each 5-bit channel repeats its top bits below itself, so that 31 becomes 255. */
static grz_color from_bgr555(uint32_t bgr) {
    grz_color color = 0;
    for (int32_t shift = 0; shift < 15; shift += 5) {
        const uint32_t channel = bgr >> shift & 31;
        color = color << 8 | channel << 3 | channel >> 2;
    }
    return color << 8 | 0xff;
}

static void draw_square(const grz_canvas *screen, int32_t x, int32_t y, uint32_t bgr,
                        grz_color outline) {
    paint_rect(screen, x, y, ARENA_SIZE, ARENA_SIZE, from_bgr555(bgr));
    if (hitboxes) {
        paint_border(screen, x, y, ARENA_SIZE, ARENA_SIZE, outline);
    }
}

static void draw(const grz_canvas *screen) {
    paint_clear(screen, BLACK);
    for (int32_t i = 0; i < ARENA_ROWS * ARENA_COLUMNS; i++) {
        if (arena_map[i]) {
            draw_square(screen, ARENA_X + i % ARENA_COLUMNS * ARENA_SIZE,
                        ARENA_Y + i / ARENA_COLUMNS * ARENA_SIZE, ARENA_GREY, HITBOX_BLUE);
        }
    }
    for (int32_t i = 0; i < ARENA_ENEMIES; i++) {
        draw_square(screen, arena_enemies[i].x, arena_enemies[i].y,
                    arena.flags >> i & 1 ? ARENA_GREEN : ARENA_RED, HITBOX_YELLOW);
    }
    draw_square(screen, arena.player.x, arena.player.y, arena.flags ? ARENA_GREEN : ARENA_WHITE,
                HITBOX_YELLOW);
}

static int32_t trace(int32_t numbers[4]) {
    numbers[0] = arena.player.x;
    numbers[1] = arena.player.y;
    numbers[2] = arena.flags;
    return 3;
}

static uint64_t state_hash(void) {
    int32_t numbers[4];
    const int32_t count = trace(numbers);
    return hash_ints(HASH_START, numbers, (size_t)count);
}

const game the_game = {
    .name = "arena",
    .controls = "Arrows move. H shows the hitboxes.",
    .width = 256,
    .height = 224,
    .scale = 3,
    .hitbox_view = &hitboxes,
    .start = start,
    .update = update,
    .draw = draw,
    .state_hash = state_hash,
    .trace = trace,
};

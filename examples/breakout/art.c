/* All that is on the screen, drawn from rectangles. */
#include "breakout.h"
#include "paint.h"

#define WHITE 0xffffffffU
#define PALE 0xb8c4f0ffU
#define GOLD 0xffd75effU
#define SHADOW 0x00000058U
#define SHINE 0xffffff60U

enum { FLASH_TICKS = 8, SHARD_TICKS = 32, SHARDS = 12, MIDDLE = SCREEN_WIDTH / 2 };

static grz_color faded(grz_color color, int32_t alpha) {
    return (color & 0xffffff00U) | (uint32_t)alpha;
}

static grz_color brick_color(char letter) {
    static const grz_color rainbow[] = {0xf2506effU, 0xf98b3cffU, 0xf7cf47ffU,
                                        0x52cf7cffU, 0x3fa7f5ffU, 0x9a6cf0ffU};
    return letter == STEEL ? 0x59617affU : letter == ARMOURED ? 0xc9d3e3ffU : rainbow[letter - '1'];
}

/* A block with rounded corners, lit from above. */
static void draw_block(const grz_canvas *screen, int32_t x, int32_t y, int32_t width,
                       int32_t height, grz_color color) {
    paint_rect(screen, x + 1, y, width - 2, height, color);
    paint_rect(screen, x, y + 1, width, height - 2, color);
    paint_rect(screen, x + 1, y, width - 2, 1, SHINE);
    paint_rect(screen, x, y + 1, 1, height - 2, SHINE);
    paint_rect(screen, x + 1, y + height - 2, width - 2, 2, 0x00000038U);
}

static void draw_sky(const breakout *b, const grz_canvas *screen) {
    for (uint32_t y = 0; y < SCREEN_HEIGHT; y++) {
        const grz_color dusk = (12 + y / 8) << 24 | (12 + y / 32) << 16 | (36 + y / 7) << 8 | 0xffU;
        paint_rect(screen, 0, (int32_t)y, SCREEN_WIDTH, 1, dusk);
    }
    for (uint32_t star = 1; star <= 70; star++) {
        const uint32_t luck = scramble(star);
        const uint32_t twinkle = scramble(star + (uint32_t)b->tick / 24 * 99) % 60;
        paint_rect(screen, (int32_t)(luck % SCREEN_WIDTH), (int32_t)(luck / 512 % SCREEN_HEIGHT), 1,
                   1, faded(PALE, (int32_t)(40 + twinkle + (luck >> 26))));
    }
}

static void draw_frame(const breakout *b, const grz_canvas *screen) {
    char digits[NUMBER_SIZE];
    paint_rect(screen, 0, 0, SCREEN_WIDTH, FIELD_TOP, 0x080816ffU);
    for (int32_t y = FIELD_TOP - 6; y < SCREEN_HEIGHT; y += 16) {
        draw_block(screen, 0, y, FIELD_LEFT, 16, 0x2e3466ffU);
        draw_block(screen, FIELD_RIGHT, y, FIELD_LEFT, 16, 0x2e3466ffU);
    }
    for (int32_t x = FIELD_LEFT; x < FIELD_RIGHT; x += 48) {
        draw_block(screen, x, FIELD_TOP - 6, 48, 6, 0x2e3466ffU);
    }
    int32_t x = paint_text(screen, 6, 6, "SCORE ", 1, PALE);
    paint_text(screen, x, 6, format_number(digits, b->score, 6), 1, WHITE);
    x = paint_text(screen, 96, 6, "BEST ", 1, PALE);
    paint_text(screen, x, 6, format_number(digits, b->best_score, 6), 1, WHITE);
    x = paint_text(screen, 180, 6, "LEVEL ", 1, PALE);
    paint_text(screen, x, 6, format_number(digits, b->round + 1, 2), 1, WHITE);
    for (int32_t life = 1; life <= b->lives; life++) {
        draw_block(screen, SCREEN_WIDTH - 4 - 8 * life, 6, 6, 7, 0xf2506effU);
    }
}

/* Shards need no state: each follows from its brick and the time since the hit. */
static void draw_shards(const grz_canvas *screen, int32_t index, int32_t age, grz_color color) {
    const grz_rect place = brick_place(index);
    for (int32_t shard = 0; shard < SHARDS; shard++) {
        const int32_t luck = (int32_t)(scramble((uint32_t)(index * SHARDS + shard)) >> 8);
        const int32_t x = (int32_t)place.x + 2 * shard + age * (luck % 33 - 16) / 16;
        const int32_t y = (int32_t)place.y + 4 + age * (age - luck / 64 % 32) / 20;
        paint_rect(screen, x, y, 2, 2, faded(color, 255 - 255 * age / SHARD_TICKS));
    }
}

static void draw_brick(const breakout *b, const grz_canvas *screen, int32_t index) {
    const brick *it = &b->bricks[index];
    const int32_t x = (int32_t)brick_place(index).x;
    const int32_t y = (int32_t)brick_place(index).y;
    const int32_t age = it->hit_at && it->hit_at <= b->tick ? b->tick - it->hit_at : SHARD_TICKS;
    if (grz_world_has(b->world, it->body)) {
        paint_rect(screen, x + 3, y + 3, BRICK_WIDTH, BRICK_HEIGHT, SHADOW);
        draw_block(screen, x, y, BRICK_WIDTH - 1, BRICK_HEIGHT - 1, brick_color(it->letter));
        if (it->letter == STEEL || it->letter == ARMOURED) {
            paint_rect(screen, x + 2, y + 3, 2, 2, SHADOW);
            paint_rect(screen, x + BRICK_WIDTH - 5, y + 3, 2, 2, SHADOW);
        }
        for (int32_t i = 0; it->letter == ARMOURED && it->hits_left == 1 && i < 9; i++) {
            paint_rect(screen, x + 8 + i / 2 + i % 3, y + i, 2, 1, 0x30385affU);
        }
    } else if (age < SHARD_TICKS) {
        draw_shards(screen, index, age, brick_color(it->letter));
    }
    if (age < FLASH_TICKS) {
        paint_rect(screen, x, y, BRICK_WIDTH - 1, BRICK_HEIGHT - 1,
                   faded(WHITE, 220 - 220 * age / FLASH_TICKS));
    }
}

static void draw_disc(const grz_canvas *screen, double x, double y, grz_color color) {
    paint_rect(screen, (int32_t)x - 2, (int32_t)y - 3, 4, 1, color);
    paint_rect(screen, (int32_t)x - 3, (int32_t)y - 2, 6, 4, color);
    paint_rect(screen, (int32_t)x - 2, (int32_t)y + 2, 4, 1, color);
}

static void draw_movers(const breakout *b, const grz_canvas *screen) {
    static const char *const letters[] = {"W", "3", "S", "+"};
    for (const gift *it = b->gifts; it < b->gifts + MAX_GIFTS; it++) {
        const grz_vec at = grz_world_position(b->world, it->body);
        if (grz_world_has(b->world, it->body)) {
            draw_block(screen, (int32_t)at.x, (int32_t)at.y, GIFT_WIDTH, GIFT_HEIGHT,
                       brick_color("5641"[it->kind]));
            paint_text(screen, (int32_t)at.x + 5, (int32_t)at.y + 1, letters[it->kind], 1, WHITE);
        }
    }
    const int32_t left = (int32_t)grz_world_position(b->world, b->paddle).x - b->paddle_width / 2;
    paint_rect(screen, left + 3, PADDLE_TOP + 3, b->paddle_width, PADDLE_HEIGHT, SHADOW);
    draw_block(screen, left, PADDLE_TOP, b->paddle_width, PADDLE_HEIGHT, 0xf2506effU);
    draw_block(screen, left + 6, PADDLE_TOP, b->paddle_width - 12, PADDLE_HEIGHT, 0xdde6ffffU);

    for (const ball *it = b->balls; it < b->balls + MAX_BALLS; it++) {
        const grz_vec at = grz_world_position(b->world, it->body);
        if (!grz_world_has(b->world, it->body)) {
            continue;
        }
        for (int32_t i = 1; it->path_length == 2 && i <= 4; i++) {
            draw_disc(screen, at.x + i * (it->path[0].x - at.x), at.y + i * (it->path[0].y - at.y),
                      faded(0x7fe3ffffU, 110 - 22 * i));
        }
        draw_disc(screen, at.x, at.y, WHITE);
    }
}

static void draw_banner(const grz_canvas *screen, const char *title, const char *hint) {
    paint_text_centred(screen, MIDDLE + 2, 158, title, 3, 0x000000b0U);
    paint_text_centred(screen, MIDDLE, 156, title, 3, GOLD);
    paint_text_centred(screen, MIDDLE, 186, hint, 1, PALE);
}

void draw_breakout(const breakout *b, const grz_canvas *screen) {
    draw_sky(b, screen);
    for (int32_t i = 0; i < BRICK_COUNT; i++) {
        draw_brick(b, screen, i);
    }
    if (b->paused) {
        draw_banner(screen, "PAUSED", "");
    } else if (b->attract) {
        draw_banner(screen, "BREAKOUT", b->tick % 60 < 40 ? "PRESS Z TO PLAY" : "");
    } else if (b->phase == SERVING) {
        draw_banner(screen, levels[b->round % LEVEL_COUNT].name, "PRESS Z TO SERVE");
    } else if (b->phase != PLAYING) {
        draw_banner(screen, b->phase == CLEARED ? "CLEAR!" : "GAME OVER", "");
    }
    draw_movers(b, screen);
    draw_frame(b, screen);
    if (b->hitboxes) {
        grz_draw_world(screen, b->world, 0x50ff90ffU, 0xff4040ffU);
    }
}

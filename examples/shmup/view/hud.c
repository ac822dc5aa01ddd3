/* The figures along the top, the boss's bar, and the banners. */
#include "boss.h"
#include "bullets.h"
#include "sprites.h"
#include "stage.h"
#include "view.h"

enum { MIDDLE = SCREEN_WIDTH / 2, TITLE_TICKS = 260, BAR_WIDTH = 300 };

static void shout(const grz_canvas *screen, int32_t y, const char *text, int32_t scale,
                  grz_color color) {
    paint_text_centred(screen, MIDDLE + 1, y + 1, text, scale,
                       faded(PANEL, (int32_t)(color & 255)));
    paint_text_centred(screen, MIDDLE, y, text, scale, color);
}

static void banner(const grz_canvas *screen, const char *headline, const char *detail,
                   grz_color color) {
    paint_rect(screen, 0, 196, SCREEN_WIDTH, 72, PANEL);
    paint_border(screen, -1, 196, SCREEN_WIDTH + 2, 72, faded(color, 160));
    shout(screen, 208, headline, 4, color);
    shout(screen, 248, detail, 1, INK);
}

/* A label and its number, whose leading zeros are dim. */
static void figure(const grz_canvas *screen, int32_t x, int32_t y, const char *label, int32_t value,
                   int32_t digits, grz_color color) {
    char buffer[NUMBER_SIZE];
    x = paint_text(screen, x, y + 7, label, 1, FAINT_INK) + 4;
    const char *number = format_number(buffer, value, digits);
    for (; number[0] == '0' && number[1]; number++) {
        x = paint_text(screen, x, y, "0", 2, faded(color, 60));
    }
    paint_text(screen, x, y, number, 2, color);
}

static void draw_status(const grz_canvas *screen, const world *w) {
    paint_rect(screen, 0, 0, SCREEN_WIDTH, HUD_HEIGHT, faded(PANEL, 235));
    paint_rect(screen, 0, HUD_HEIGHT, SCREEN_WIDTH, 1, 0x38447cff);
    figure(screen, 8, 4, "Score", w->score, 8, INK);
    figure(screen, 156, 4, "Graze", w->grazes, 5, w->ship.glint ? INK : GOLD_INK);
    figure(screen, 268, 4, "Bullets", bullets_total(w), 4, PINK_INK);
    paint_text(screen, 402, 11, "Lives", 1, FAINT_INK);
    for (int32_t i = 0; i < w->ship.lives; i++) {
        paint_picture(screen, art_of(sprites.life, 0), 436 + i * 19, 2, NULL);
    }
    paint_text(screen, 544, 11, "Bombs", 1, FAINT_INK);
    for (int32_t i = 0; i < w->ship.bombs; i++) {
        paint_centred(screen, art_of(sprites.bullets[ORB], CYAN),
                      (grz_fixed_vec){FIXED(587 + i * 18), FIXED(11)}, (paint_style){.scale = 0.7});
    }
}

static void draw_boss_bar(const grz_canvas *screen, const world *w, const enemy *boss) {
    const int32_t x = MIDDLE - BAR_WIDTH / 2, y = HUD_HEIGHT + 4;
    const int32_t filled = clamp(boss->health, 0, BOSS_HEALTH) * BAR_WIDTH / BOSS_HEALTH;
    const char *name = boss_pattern_name(w);
    paint_rect(screen, x - 72, y - 3, BAR_WIDTH + 144, 13, PANEL);
    paint_rect(screen, x, y + 1, BAR_WIDTH, 5, 0x3a1238ff);
    paint_rect(screen, x, y + 1, filled, 5, PINK_INK);
    paint_rect(screen, x, y + 1, filled, 1, 0xffcdeaff);
    paint_text(screen, x - 6 - text_width(name, 1), y, name, 1, INK);
    for (int32_t i = 0; i < BOSS_PATTERNS; i++) {
        paint_rect(screen, x + BAR_WIDTH + 8 + i * 11, y + 1, 8, 5,
                   i < BOSS_PATTERNS - w->pattern ? GOLD_INK : 0x38304cff);
    }
}

static void draw_invitation(const grz_canvas *screen, const game_shell *shell) {
    const int32_t alpha = clamp((TITLE_TICKS - shell->world.tick) * 8, 0, 255);
    if (alpha > 0 && !shell->hitboxes) {
        paint_centred(screen, art_of(sprites.title, 0), (grz_fixed_vec){FIXED(MIDDLE), FIXED(170)},
                      (paint_style){.tint = faded(0xffffffff, alpha)});
        shout(screen, 228, "Only the cockpit can be hit", 2, faded(INK, alpha));
    }
    paint_rect(screen, 0, SCREEN_HEIGHT - 15, SCREEN_WIDTH, 15, PANEL);
    paint_text(screen, 8, SCREEN_HEIGHT - 11, "Demo: press Z to play", 1,
               shell->world.tick & 32 ? INK : GOLD_INK);
    const char *keys = "Arrows move  Z fire  Shift focus  X bomb  C rewind  P pause  H hitboxes";
    paint_text(screen, SCREEN_WIDTH - 8 - text_width(keys, 1), SCREEN_HEIGHT - 11, keys, 1,
               FAINT_INK);
}

static void draw_rewinding(const grz_canvas *screen) {
    for (int32_t y = HUD_HEIGHT + 1; y < SCREEN_HEIGHT; y += 3) {
        paint_rect(screen, 0, y, SCREEN_WIDTH, 1, 0x2050c070);
    }
    shout(screen, 60, "<< Rewind", 3, CYAN_INK);
}

static void draw_news(const grz_canvas *screen, const game_shell *shell) {
    const world *w = &shell->world;
    if (shell->rewinding) {
        draw_rewinding(screen);
    } else if (shell->paused && shell->hitboxes) {
        shout(screen, 44, "Paused", 2, INK); /* a banner would hide what is being looked at */
    } else if (shell->paused) {
        banner(screen, "Paused", "P goes on, R restarts, Esc quits", CYAN_INK);
    } else if (w->ship.lives == 0) {
        banner(screen, "Game over", "Z or R plays again. Or hold C, and take it back", PINK_INK);
        paint_rect(screen, MIDDLE - 72, 268, 144, 24, PANEL);
        figure(screen, MIDDLE - 62, 273, "Best", shell->best_score, 8, GOLD_INK);
    } else if (w->stage_tick > WARNING_TICK && w->stage_tick < BOSS_TICK) {
        banner(screen, "Warning", "Its armour is thick. Aim for the core",
               w->stage_tick & 16 ? PINK_INK : GOLD_INK);
    } else if (w->stage_tick < 0 && w->stage_tick > -150) {
        banner(screen, "Stage clear", "The next is harder", GOLD_INK);
    }
}

void draw_hud(const grz_canvas *screen, const game_shell *shell) {
    const enemy *boss = boss_of(&shell->world);
    draw_status(screen, &shell->world);
    if (boss) {
        draw_boss_bar(screen, &shell->world, boss);
    }
    if (shell->attract) {
        draw_invitation(screen, shell);
    }
    if (!shell->frozen) {
        draw_news(screen, shell);
    }
}

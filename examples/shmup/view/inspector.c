/* The hitbox view: what Graze sees, drawn with Graze's own outlines. */
#include "bullets.h"
#include "collide.h"
#include "enemies.h"
#include "lasers.h"
#include "ship.h"
#include "sprites.h"
#include "terrain.h"
#include "view.h"

enum { LENS_PIXELS = 22, ZOOM = 10, LENS_SIZE = LENS_PIXELS * ZOOM, LINE_HEIGHT = 11 };

#define SHIP_COLOR 0x50ff78ffU
#define HARM_COLOR 0xff5060ffU
#define ROCK_COLOR 0xffa040ffU

static void draw_grid(const grz_canvas *screen, const world *w) {
    for (int32_t at = 0; at < SCREEN_WIDTH; at += CELL_SIZE) {
        paint_rect(screen, at, 0, 1, SCREEN_HEIGHT, 0x6080ff18);
        paint_rect(screen, 0, at, SCREEN_WIDTH, 1, 0x6080ff18);
    }
    grz_shape hitbox;
    const grz_batch shots = ship_shots(w, &hitbox);
    grz_draw_grid(screen, grid_of_shots(&shots), 0x5878ffd0);
}

/* Each half is drawn into a band of the screen that leaves out the seam, which is no real edge. */
static void draw_rock(const grz_canvas *screen, const terrain *t) {
    ground g;
    terrain_ground(&g, t);
    for (int32_t i = 0; i < COUNT_OF(g.halves); i++) {
        const int32_t y = (int32_t)grz_position(&g.halves[i]).y;
        const int32_t top = clamp(y + 1, 0, SCREEN_HEIGHT);
        grz_canvas band = *screen;
        band.height = clamp(y + TERRAIN_ROWS - 1, 0, SCREEN_HEIGHT) - top;
        if (band.height > 0) {
            band.rgba = screen_pixel(screen, 0, top);
            band.camera.y = top;
            grz_draw_shape(&band, &g.halves[i], ROCK_COLOR);
        }
    }
}

static void draw_outlines(const grz_canvas *screen, const game_shell *shell) {
    const world *w = &shell->world;
    draw_rock(screen, &w->terrain);
    grz_shape hitbox;
    const grz_batch bullets = enemy_bullets(w), shots = ship_shots(w, &hitbox);
    grz_draw_batch(screen, &bullets, HARM_COLOR);
    grz_draw_batch(screen, &shots, CYAN_INK);
    for (int32_t i = 0; i < w->laser_count; i++) {
        grz_laser_point points[LASER_POINTS];
        const grz_laser chain = laser_chain(&w->lasers[i], points);
        grz_draw_laser(screen, &chain, HARM_COLOR);
    }
    for (const enemy *e = w->enemies; e < w->enemies + w->enemy_count; e++) {
        for (int32_t i = 0; i < sprites.enemies[e->kind]->frames[0].hitbox_count; i++) {
            const grz_shape part = enemy_part(e, i);
            grz_draw_shape(screen, &part, enemy_part_is_weak(e, i) ? GOLD_INK : INK);
        }
    }
    if (ship_is_flying(&w->ship)) {
        const grz_shape cockpit = ship_cockpit(&w->ship, shell->growth);
        const grz_shape ring = ship_cockpit(&w->ship, shell->growth + FIXED(GRAZE_DISTANCE));
        grz_draw_shape(screen, &ring, faded(SHIP_COLOR, 150));
        grz_draw_shape(screen, &cockpit, SHIP_COLOR);
    }
}

/* A line of the table, with the number set to the right. */
static void count_line(const grz_canvas *screen, int32_t y, const char *label, int64_t value) {
    char buffer[NUMBER_SIZE];
    const char *number = format_number(buffer, value, 1);
    paint_text(screen, 14, y, label, 1, FAINT_INK);
    paint_text(screen, 122 - text_width(number, 1), y, number, 1, INK);
}

static void draw_counts(const grz_canvas *screen, const game_shell *shell) {
    const int32_t top = HUD_HEIGHT + 24;
    paint_rect(screen, 8, top - 6, 120, 4 * LINE_HEIGHT + 8, faded(PANEL, 240));
    paint_border(screen, 8, top - 6, 120, 4 * LINE_HEIGHT + 8, 0x38447cff);
    count_line(screen, top, "Objects", shell->found.objects);
    count_line(screen, top + LINE_HEIGHT, "Candidates", shell->found.stats.candidates);
    count_line(screen, top + 2 * LINE_HEIGHT, "Hits", shell->found.hits);

    char buffer[NUMBER_SIZE];
    const int32_t y = top + 3 * LINE_HEIGHT;
    const int32_t tenths =
        (ship_cockpit(&shell->world.ship, shell->growth).radius * 10 + GRZ_ONE / 2) / GRZ_ONE;
    const char *whole = format_number(buffer, tenths / 10, 1);
    paint_text(screen, 14, y, "Radius + -", 1, FAINT_INK);
    int32_t x = paint_text(screen, 110 - text_width(whole, 1), y, whole, 1, SHIP_COLOR);
    x = paint_text(screen, x, y, ".", 1, SHIP_COLOR);
    paint_text(screen, x, y, format_number(buffer, tenths % 10, 1), 1, SHIP_COLOR);
}

/* A square of the screen, kept from before the outlines were drawn over it. */
typedef struct specimen {
    int32_t x, y;
    uint8_t rgba[LENS_PIXELS * LENS_PIXELS * 4];
} specimen;

/* Around the place where the two shapes met, which for a grown cockpit is far from its centre. */
static void take_specimen(specimen *out, const grz_canvas *screen, const findings *found) {
    grz_vec at = grz_position(&found->victim_shape);
    grz_contact contact = {0};
    grz_shared shared = {0};
    if (grz_measure(&found->victim_shape, &found->killer_shape, &contact) == GRZ_OK) {
        at = contact.on_a;
    } else if (grz_shared_pixels(&found->killer_shape, &found->victim_shape, &shared) == GRZ_OK) {
        at = (grz_vec){shared.x, grz_position(&found->killer_shape).y + shared.y};
    }
    out->x = clamp((int32_t)at.x - LENS_PIXELS / 2, 0, SCREEN_WIDTH - LENS_PIXELS);
    out->y = clamp((int32_t)at.y - LENS_PIXELS / 2, 0, SCREEN_HEIGHT - LENS_PIXELS);
    for (int32_t row = 0; row < LENS_PIXELS; row++) {
        __builtin_memcpy(out->rgba + row * LENS_PIXELS * 4,
                         screen_pixel(screen, out->x, out->y + row), LENS_PIXELS * 4);
    }
}

static void draw_bold(grz_canvas lens, const grz_shape *shape, grz_color color) {
    const grz_vec camera = lens.camera;
    for (int32_t i = 0; i < 4; i++) {
        lens.camera =
            (grz_vec){camera.x + (i & 1) / (double)ZOOM, camera.y + (i >> 1) / (double)ZOOM};
        grz_draw_shape(&lens, shape, color);
    }
}

static void draw_lens(const grz_canvas *screen, const specimen *s, const findings *found) {
    const int32_t x = s->x < SCREEN_WIDTH / 2 ? SCREEN_WIDTH - LENS_SIZE - 24 : 24, y = 130;
    paint_border(screen, s->x - 1, s->y - 1, LENS_PIXELS + 2, LENS_PIXELS + 2, INK);
    grz_draw_line(screen, s->x + LENS_PIXELS / 2.0, s->y, x + LENS_SIZE / 2.0, y + LENS_SIZE, INK);
    paint_rect(screen, x - 6, y - 26, LENS_SIZE + 12, LENS_SIZE + 48, faded(PANEL, 255));
    paint_border(screen, x - 6, y - 26, LENS_SIZE + 12, LENS_SIZE + 48, INK);
    paint_text(screen, paint_text(screen, x, y - 16, "Hit by ", 1, INK), y - 16, found->killer, 1,
               HARM_COLOR);
    paint_text(screen, x, y + LENS_SIZE + 8, "P goes on, C rewinds", 1, FAINT_INK);

    const grz_canvas lens = {.rgba = screen_pixel(screen, x, y),
                             .width = LENS_SIZE,
                             .height = LENS_SIZE,
                             .pitch = (int32_t)(screen_pixel(screen, 0, 1) - screen->rgba),
                             .camera = {s->x, s->y},
                             .zoom = ZOOM};
    paint_centred(&lens, (picture){s->rgba, LENS_PIXELS, LENS_PIXELS, LENS_PIXELS * 4},
                  (grz_fixed_vec){FIXED(LENS_SIZE / 2), FIXED(LENS_SIZE / 2)},
                  (paint_style){.scale = ZOOM, .tint = 0x808080ff});
    draw_bold(lens, &found->killer_shape, HARM_COLOR);
    draw_bold(lens, &found->victim_shape, SHIP_COLOR);
}

void draw_inspector(const grz_canvas *screen, const game_shell *shell) {
    specimen s = {0};
    findings found = shell->found;
    ground g;
    if (shell->frozen) {
        /* The mask that the tick's tests used is gone, but the rock is where it was. */
        terrain_ground(&g, &shell->world.terrain);
        found.killer_shape.mask = found.killer_shape.kind == GRZ_MASK ? &g.mask : NULL;
        take_specimen(&s, screen, &found);
    }
    paint_rect(screen, 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, 0x04040ea0);
    draw_grid(screen, &shell->world);
    draw_outlines(screen, shell);
    draw_counts(screen, shell);
    if (shell->frozen) {
        draw_lens(screen, &s, &found);
    }
}

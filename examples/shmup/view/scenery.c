/* The sky and the rock. */
#include "sprites.h"
#include "terrain.h"
#include "view.h"

enum { STARS = 190, PLANET_LAP = 900 };

static void draw_stars(const grz_canvas *screen, int32_t scrolled) {
    static const grz_color colors[] = {0xffffffff, 0x9cc8ffff, 0xffd8b0ff, 0xc0a8ffff};
    for (uint32_t i = 1; i <= STARS; i++) {
        const uint32_t luck = scramble(i);
        const int32_t nearness = i % 16 == 0 ? 3 : i % 4 == 0 ? 2 : 1;
        const int64_t fallen = (int64_t)scrolled * (nearness * nearness + 1) / 14;
        const int32_t x = (int32_t)(luck % SCREEN_WIDTH);
        const int32_t y = (int32_t)((luck / SCREEN_WIDTH + fallen) % SCREEN_HEIGHT);
        const grz_color color =
            faded(colors[luck >> 30], 40 + nearness * 45 + (int32_t)(luck >> 20 & 31));
        paint_rect(screen, x, y, 1, 1, color);
        if (nearness == 3) {
            paint_rect(screen, x - 1, y, 3, 1, faded(color, 90));
            paint_rect(screen, x, y - 1, 1, 3, faded(color, 90));
        }
    }
}

void draw_backdrop(const grz_canvas *screen, const world *w) {
    const int32_t scrolled = w->terrain.scrolled;
    const picture nebula = art_of(sprites.nebula, 0);
    paint_clear(screen, 0x04040eff);
    for (int32_t y = scrolled / 10 % nebula.height - nebula.height; y < SCREEN_HEIGHT;
         y += nebula.height) {
        paint_picture(screen, nebula, 0, y, NULL);
    }
    draw_stars(screen, scrolled);
    paint_picture(screen, art_of(sprites.planet, 0), 270, (scrolled / 7 + 400) % PLANET_LAP - 200,
                  NULL);
}

static bool rock_near(const grz_mask *mask, int32_t x, int32_t row, int32_t reach) {
    return grz_mask_get(mask, x - reach, row) || grz_mask_get(mask, x + reach, row) ||
           grz_mask_get(mask, x, (row + reach) % TERRAIN_ROWS) ||
           grz_mask_get(mask, x, (row + TERRAIN_ROWS - reach) % TERRAIN_ROWS);
}

/* The mask decides what is drawn, so the rock that shows is the rock that kills. The edge of what
 * has been shot away glows. */
static void draw_strip(const grz_canvas *screen, const grz_mask *mask, int32_t row, int32_t y,
                       const strip *s) {
    const picture art = picture_of(s->frame);
    const int32_t end = clamp(s->x + art.width, 0, SCREEN_WIDTH);
    for (int32_t x = clamp(s->x, 0, SCREEN_WIDTH); x < end && s->y < art.height; x++) {
        const int32_t column = s->flipped ? art.width - 1 - (x - s->x) : x - s->x;
        const uint8_t *source = art.rgba + s->y * art.pitch + column * 4;
        if (source[3] < 128) {
            continue;
        }
        if (grz_mask_get(mask, x, row)) {
            __builtin_memcpy(screen_pixel(screen, x, y), source, 4);
        } else if (rock_near(mask, x, row, 1)) {
            paint_rect(screen, x, y, 1, 1, 0xff9a40e0);
        } else if (rock_near(mask, x, row, 2)) {
            paint_rect(screen, x, y, 1, 1, 0xd0302070);
        }
    }
}

void draw_terrain(const grz_canvas *screen, const world *w) {
    ground g;
    terrain_ground(&g, &w->terrain);
    for (int32_t y = 0; y < SCREEN_HEIGHT; y++) {
        const int32_t row = terrain_row_at(&w->terrain, y);
        strip strips[MAX_STRIPS];
        const int32_t count = terrain_strips(&w->terrain, row, strips);
        for (int32_t i = 0; i < count; i++) {
            draw_strip(screen, &g.mask, row, y, &strips[i]);
        }
    }
}

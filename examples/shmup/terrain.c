#include "terrain.h"

#include "sprites.h"
#include "stage.h"

enum { NARROW = 8, WIDE = 78, ISLAND_SPACING = 330 };

/* The layout of a mask is public, and zeroed words are a blank one. */
static grz_mask writable_mask(terrain *t) {
    return (grz_mask){SCREEN_WIDTH, TERRAIN_ROWS, t->words, t->words};
}

void terrain_ground(ground *out, const terrain *t) {
    out->mask = (grz_mask){SCREEN_WIDTH, TERRAIN_ROWS, t->words, NULL};
    const int32_t seam = t->scrolled % TERRAIN_ROWS;
    grz_mask_shape(&out->halves[0], &out->mask, 0, seam - TERRAIN_ROWS);
    grz_mask_shape(&out->halves[1], &out->mask, 0, seam);
}

int32_t terrain_row_at(const terrain *t, int32_t screen_y) {
    return (screen_y + 2 * TERRAIN_ROWS - t->scrolled % TERRAIN_ROWS) % TERRAIN_ROWS;
}

int32_t terrain_strips(const terrain *t, int32_t row, strip strips[MAX_STRIPS]) {
    const terrain_row *r = &t->rows[row];
    const grz_frame *wall = &sprites.wall->frames[0];
    const int32_t height = wall->mask.height;
    strips[0] = (strip){wall, -r->inset, r->wall_y % height, false};
    strips[1] = (strip){wall, SCREEN_WIDTH - wall->mask.width + r->inset,
                        (r->wall_y + height * 3 / 8) % height, true};
    strips[2] = (strip){&sprites.island->frames[0], r->island_x, r->island_y, r->island_x % 2};
    return r->island_y < 0 ? 2 : 3;
}

/* The row above `below`. The walls draw back, and the islands stop, to make room for the boss. */
static terrain_row next_row(world *w, terrain_row below) {
    const bool open = stage_wants_room(w);
    const int32_t height = sprites.wall->height;
    terrain_row row = below;
    row.wall_y = (below.wall_y + height - 1) % height;
    if (w->terrain.scrolled % 4 == 0) {
        row.inset = clamp(below.inset + (open ? 1 : -1), NARROW, WIDE);
    }
    if (below.island_y >= 0) {
        row.island_y--;
    } else if (!open && w->tick > 0 && w->terrain.scrolled % ISLAND_SPACING == 0) {
        row.island_x = dice_roll(&w->dice, 160, SCREEN_WIDTH - 160 - 112);
        row.island_y = sprites.island->height - 1;
    }
    return row;
}

static void stamp(terrain *t, int32_t row) {
    grz_mask mask = writable_mask(t);
    grz_shape line = {0};
    grz_box(&line, 0, row, SCREEN_WIDTH, 1);
    grz_mask_paint(&mask, &line, false);

    strip strips[MAX_STRIPS];
    const int32_t count = terrain_strips(t, row, strips);
    for (const strip *s = strips; s < strips + count; s++) {
        const int32_t width = s->frame->mask.width;
        for (int32_t x = clamp(-s->x, 0, width); x < clamp(SCREEN_WIDTH - s->x, 0, width); x++) {
            if (grz_mask_get(&s->frame->mask, s->flipped ? width - 1 - x : x, s->y)) {
                grz_mask_set(&mask, s->x + x, row, true);
            }
        }
    }
}

void terrain_scroll(world *w) {
    terrain *t = &w->terrain;
    t->scrolled++;
    const int32_t top = terrain_row_at(t, 0);
    t->rows[top] = next_row(w, t->rows[(top + 1) % TERRAIN_ROWS]);
    stamp(t, top);
}

void terrain_start(world *w) {
    w->terrain.rows[0] = (terrain_row){.inset = WIDE, .island_y = -1};
    for (int32_t i = 0; i < TERRAIN_ROWS; i++) {
        terrain_scroll(w);
    }
}

void terrain_dig(terrain *t, grz_vec at, double radius) {
    grz_mask mask = writable_mask(t);
    const int32_t seam = t->scrolled % TERRAIN_ROWS;
    for (int32_t top = seam - TERRAIN_ROWS; top <= seam; top += TERRAIN_ROWS) {
        grz_shape crater = {0};
        grz_circle(&crater, at.x, at.y - top, radius);
        grz_mask_paint(&mask, &crater, false);
    }
}

/* The picture. Nothing here takes part in collision. */
#include "paint.h"
#include "platformer.h"

enum { SHEET_COLUMNS = 8 };

static const grz_sprite *tiles;
static const grz_sprite *things;

bool art_load(void) {
    tiles = shell_sprite("tiles.png");
    things = shell_sprite("things.png");
    return tiles && things;
}

static int32_t wave(double degrees, double height) {
    return (int32_t)(grz_direction(degrees).y * height + 1000) - 1000;
}

static void draw_sky(const grz_canvas *screen, int32_t camera, int32_t tick) {
    for (uint32_t band = 0; band < SCREEN_HEIGHT / 8; band++) {
        paint_rect(screen, 0, (int32_t)band * 8, SCREEN_WIDTH, 8, 0x5a9ce0ffU + band * 0x06030000U);
    }
    for (int32_t i = 0; i < 5; i++) {
        const int32_t x = 420 - (i * 97 + camera / 6 + tick / 24) % 480;
        const int32_t y = 26 + i * 37 % 44;
        paint_rect(screen, x, y, 44, 6, 0xffffff90U);
        paint_rect(screen, x + 6, y - 4, 28, 4, 0xffffff90U);
        paint_rect(screen, x + 12, y - 7, 13, 3, 0xffffff90U);
    }
    for (int32_t x = 0; x < SCREEN_WIDTH; x++) {
        const int32_t far = x + camera / 4;
        const int32_t near = x + camera / 2;
        paint_rect(screen, x, 98 + wave(far * 2, 14) + wave(far * 5, 5), 1, SCREEN_HEIGHT,
                   0x86b4d6ffU);
        paint_rect(screen, x, 126 + wave(near * 3, 9) + wave(near * 7, 3), 1, SCREEN_HEIGHT,
                   0x62a3b0ffU);
    }
}

static void draw_layer(const grz_canvas *screen, const platformer *p, const grz_tilemap *map,
                       int32_t camera) {
    for (int32_t y = 0; y < SCREEN_HEIGHT; y += TILE) {
        for (int32_t x = camera - camera % TILE; x < camera + SCREEN_WIDTH; x += TILE) {
            grz_cell cell;
            grz_tilemap_at(map, x, y, &cell);
            const grz_legend *legend = &p->level->legend[cell.value];
            const int32_t index = (int32_t)legend->index;
            const int32_t bob = tile_is(p, cell.value, "coin") ? wave(p->tick * 5 + x, 1.5) : 0;
            if (legend->id != 0) {
                const picture art =
                    picture_part(picture_of(tiles->frames), index % SHEET_COLUMNS * TILE,
                                 index / SHEET_COLUMNS * TILE, TILE, TILE);
                paint_picture(screen, art, x - camera, y + bob, NULL);
            }
        }
    }
}

static void draw_movers(const grz_canvas *screen, const platformer *p, int32_t camera) {
    const grz_rect crusher = p->movers[CRUSHER].box;
    paint_rect(screen, (int32_t)crusher.x + 14 - camera, 0, 4, (int32_t)crusher.y, 0x33203affU);
    for (int32_t i = 0; i < MOVERS; i++) {
        const grz_rect box = p->movers[i].box;
        const picture art = picture_part(picture_of(things->frames), 32 * i, TILE,
                                         (int32_t)box.width, (int32_t)box.height);
        paint_picture(screen, art, (int32_t)box.x - camera, (int32_t)box.y, NULL);
    }
}

static void draw_hero(const grz_canvas *screen, const platformer *p, int32_t camera) {
    const player *hero = &p->hero;
    const int32_t x = (int32_t)hero->body.x - camera;
    const int32_t y = (int32_t)hero->body.y;
    if (hero->ticks_dead) {
        for (int32_t angle = 0; angle < 360; angle += 45) {
            paint_rect(screen, x + 4 + wave(angle + 90, hero->ticks_dead),
                       y + 6 + wave(angle, hero->ticks_dead), 3, 3, 0xf7913dffU);
        }
        return;
    }
    const int32_t frame = !hero->on_ground ? 3 : hero->velocity.x != 0 ? 1 + p->tick / 6 % 2 : 0;
    paint_picture(screen, picture_part(picture_of(things->frames), frame * TILE, 0, TILE, TILE),
                  x - 3, y - 2, &(paint_style){.flip_x = hero->faces_left});
}

static void draw_hitboxes(const grz_canvas *screen, const platformer *p, int32_t camera) {
    grz_canvas world = *screen;
    world.camera.x = camera;
    paint_rect(screen, 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, 0x101020a0U);
    grz_draw_tilemap(&world, &p->map, 0xffb454ffU);
    for (int32_t i = 0; i <= MOVERS; i++) {
        const grz_rect box = i < MOVERS ? p->movers[i].box : p->hero.body;
        grz_shape shape = {0};
        grz_box(&shape, box.x, box.y, box.width, box.height);
        grz_draw_shape(&world, &shape, 0x58c8ffffU);
    }
    grz_draw_touches(&world, p->touches, p->touch_count, 0xff5c8affU);
}

static void draw_captions(const grz_canvas *screen, const platformer *p) {
    char number[NUMBER_SIZE];
    paint_rect(screen, 0, 0, SCREEN_WIDTH, 13, 0x33203ac0U);
    paint_text(screen, 4, 3, p->sign->name, 1, 0xffffffffU);
    const int32_t x = paint_text(screen, SCREEN_WIDTH - 52, 3, "Coins ", 1, 0xffd44fffU);
    paint_text(screen, x, 3, format_number(number, p->coins, 2), 1, 0xffd44fffU);
    if (p->ticks_won) {
        paint_text_centred(screen, SCREEN_WIDTH / 2 + 1, 41, "You made it!", 2, 0x33203affU);
        paint_text_centred(screen, SCREEN_WIDTH / 2, 40, "You made it!", 2, 0xffffffffU);
    }
}

void art_draw(const grz_canvas *screen, const platformer *p, bool hitboxes) {
    const int32_t furthest = p->map.columns * TILE - SCREEN_WIDTH;
    const int32_t wanted = (int32_t)p->hero.body.x - SCREEN_WIDTH * 2 / 5;
    const int32_t camera = wanted < 0 ? 0 : wanted > furthest ? furthest : wanted;
    draw_sky(screen, camera, p->tick);
    for (int32_t i = 0; i < p->level->layer_count; i++) {
        if (!p->level->layers[i].in_map) {
            draw_layer(screen, p, &p->level->layers[i].map, camera);
        }
    }
    draw_movers(screen, p, camera);
    draw_layer(screen, p, &p->map, camera);
    draw_hero(screen, p, camera);
    if (hitboxes) {
        draw_hitboxes(screen, p, camera);
    }
    draw_captions(screen, p);
}

/* The picture. Nothing here takes part in collision. */
#include "horde.h"
#include "paint.h"

/* The layout of the sheets, which art/make.py draws. */
enum { TILE = 16, TILE_COLUMNS = 8, HEADINGS = 16, LOOKS = 3, THING = 48 };
enum { LIVE_HERO, FALLEN_HERO, CRYSTAL, PLINTH, SPARK, FIRST_SPLAT, SPLAT_KINDS = 3 };

static const struct look {
    int32_t size; /* of its art */
    grz_color blood;
} looks[LOOKS] = {{10, 0x8c1c3000U}, {10, 0x4c2c9800U}, {16, 0xb0601800U}};

static const grz_color ink = 0x0b0a14ffU;
static const grz_color paper = 0xf0ead8ffU;
static const grz_color light = 0x6ef0ffffU;
static const grz_color danger = 0xff4f64ffU;

static const grz_sprite *tiles;
static const grz_sprite *enemies;
static const grz_sprite *things;
static const grz_sprite *glow;

bool view_load(void) {
    tiles = shell_sprite("tiles.png");
    enemies = shell_sprite("enemies.png");
    things = shell_sprite("things.png");
    glow = shell_sprite("glow.png");
    return tiles && enemies && things && glow;
}

/* Draws a picture with its middle at a place in the level. */
static void place(const grz_canvas *view, picture art, double x, double y,
                  const paint_style *style) {
    paint_picture(view, art, (int32_t)(x + 0.5) - (int32_t)view->camera.x - art.width / 2,
                  (int32_t)(y + 0.5) - (int32_t)view->camera.y - art.height / 2, style);
}

/* The middle of one cell of things.png. */
static picture thing(int32_t index, int32_t size) {
    const int32_t margin = (THING - size) / 2;
    return picture_part(picture_of(things->frames), index * THING + margin, margin, size, size);
}

static void draw_layer(const grz_canvas *view, const grz_level *level, const grz_tilemap *map,
                       int32_t offset, const paint_style *style) {
    const int32_t left = (int32_t)view->camera.x / TILE * TILE - TILE / 2;
    const int32_t top = (int32_t)view->camera.y / TILE * TILE - TILE / 2;
    for (int32_t y = top; y <= top + SCREEN_HEIGHT + 2 * TILE; y += TILE) {
        for (int32_t x = left; x <= left + SCREEN_WIDTH + 2 * TILE; x += TILE) {
            grz_cell cell;
            grz_tilemap_at(map, x, y, &cell);
            const grz_legend *legend = &level->legend[cell.value];
            const int32_t index = (int32_t)legend->index;
            if (legend->id != 0) {
                const picture art =
                    picture_part(picture_of(tiles->frames), index % TILE_COLUMNS * TILE,
                                 index / TILE_COLUMNS * TILE, TILE, TILE);
                place(view, art, x + offset, y + offset, style);
            }
        }
    }
}

static void draw_floor(const grz_canvas *view, const horde *h) {
    for (int32_t i = 0; i < h->level->layer_count; i++) {
        if (!h->level->layers[i].in_map) {
            draw_layer(view, h->level, &h->level->layers[i].map, 0, NULL);
        }
    }
    for (int32_t age = (h->kills < SPLATS ? h->kills : SPLATS) - 1; age >= 0; age--) {
        const int32_t kill = h->kills - 1 - age;
        const splat *s = &h->splats[kill % SPLATS];
        const uint32_t alpha = (uint32_t)(150 * (SPLATS - age) / SPLATS);
        place(view, thing(FIRST_SPLAT + kill % SPLAT_KINDS, 10), s->x, s->y,
              &(paint_style){.tint = looks[(uint32_t)s->look % LOOKS].blood | alpha});
    }
    draw_layer(view, h->level, &h->level->map, 5, &(paint_style){.tint = 0x00000078U});
}

/* The walls' own outline, drawn a little to each side, makes their lit and shaded edges. */
static void draw_walls(const grz_canvas *view, const grz_level *level) {
    draw_layer(view, level, &level->map, 1, &(paint_style){.tint = 0x383848ffU});
    draw_layer(view, level, &level->map, -1, &(paint_style){.flash = 130});
    draw_layer(view, level, &level->map, 0, NULL);
}

/* A plinth is under the enemies, and its crystal over them. */
static void draw_shrines(const grz_canvas *view, const horde *h, bool crystals) {
    for (const shrine *s = h->shrines; s < h->shrines + h->shrine_count; s++) {
        const grz_rect area = grz_bounds(s->object->shapes);
        const grz_vec at = {area.x + area.width / 2, area.y + area.height / 2};
        const uint32_t pulse = (uint32_t)(170 + 50 * grz_direction(h->tick * 4).y);
        if (!crystals) {
            place(view, thing(PLINTH, THING), at.x, at.y, NULL);
        } else if (h->tick >= s->lit_at) {
            place(view, picture_of(glow->frames), at.x, at.y,
                  &(paint_style){.tint = 0xffb84000U | pulse, .glow = true});
            place(view, thing(CRYSTAL, THING), at.x, at.y, NULL);
        }
    }
}

static void draw_enemies(const grz_canvas *view, const horde *h) {
    for (int32_t i = 1; i < h->creature_count; i++) {
        const creature *enemy = &h->creatures[i];
        const int32_t look = (int32_t)((uint32_t)h->nests[enemy->nest].look % LOOKS);
        const int32_t size = looks[look].size;
        const int32_t column = (enemy->heading + 360 + 180 / HEADINGS) * HEADINGS / 360 % HEADINGS;
        const int32_t row = 4 * look + 2 * (i % 3 == 0) + (h->tick + i) / 7 % 2;
        const int32_t margin = (TILE - size) / 2;
        if (enemy->layer) {
            place(view,
                  picture_part(picture_of(enemies->frames), column * TILE + margin,
                               row * TILE + margin, size, size),
                  enemy->x, enemy->y, NULL);
        }
    }
}

static void draw_fight(const grz_canvas *view, const horde *h) {
    const creature *hero = &h->creatures[0];
    const paint_style shining = {.tint = light, .glow = true};
    if (h->health > 0) {
        place(view, picture_of(glow->frames), hero->x, hero->y,
              &(paint_style){.tint = (h->bites ? danger : light) - 0x80, .glow = true});
    }
    for (const shot *s = h->shots; s < h->shots + MAX_SHOTS; s++) {
        if (s->flying) {
            grz_draw_line(view, s->x - s->dx * 0.8, s->y - s->dy * 0.8, s->x, s->y, light - 0xb0);
            grz_draw_line(view, s->x - s->dx * 0.3, s->y - s->dy * 0.3, s->x, s->y, 0xe8ffffe0U);
        }
    }
    for (int32_t age = 0; age < h->kills && age < SPLATS; age++) {
        const splat *s = &h->splats[(h->kills - 1 - age) % SPLATS];
        if (h->tick - s->tick < 4) {
            place(view, thing(SPARK, 14), s->x, s->y, &shining);
        }
    }
    place(view, thing(h->health > 0 ? LIVE_HERO : FALLEN_HERO, 24), hero->x, hero->y,
          &(paint_style){.angle = h->ticks_alive * 3});
}

static void draw_hitboxes(const grz_canvas *view, const horde *h) {
    const grz_batch crowd = horde_crowd(h);
    const grz_vec eye = grz_position(&h->hero);
    paint_clear(view, ink);
    grz_draw_tilemap(view, &h->level->map, 0xffb454ffU);
    grz_draw_batch(view, &crowd, 0x58a0ffb0U);
    for (int32_t i = 0; i < h->shrine_count; i++) {
        grz_draw_shape(view, h->shrines[i].object->shapes, 0xffe070ffU);
    }
    for (const shot *s = h->shots; s < h->shots + MAX_SHOTS; s++) {
        if (s->flying) {
            grz_draw_line(view, s->x, s->y, s->x + s->dx, s->y + s->dy, paper);
        }
    }
    for (const sight *s = h->sights; s < h->sights + h->sight_count; s++) {
        grz_draw_line(view, eye.x, eye.y, s->end.x, s->end.y, s->blocked ? danger : 0x60ff80ffU);
    }
    grz_draw_shape(view, &h->hero, paper);
}

static int32_t draw_figure(const grz_canvas *screen, int32_t x, const char *name, int64_t value) {
    char number[NUMBER_SIZE];
    x = paint_text(screen, x, 6, name, 1, 0x9490b0ffU);
    return paint_text(screen, x, 6, format_number(number, value, 1), 1, paper);
}

static void draw_captions(const grz_canvas *screen, const horde *h) {
    int32_t living = 0;
    for (int32_t i = 1; i < h->creature_count; i++) {
        living += h->creatures[i].layer != 0;
    }
    paint_rect(screen, 0, 0, SCREEN_WIDTH, 19, ink - 0x28);
    paint_border(screen, 6, 4, 164, 11, 0x9490b0ffU);
    paint_rect(screen, 8, 6, 160 * h->health / FULL_HEALTH, 7, h->bites ? danger : light);
    draw_figure(screen, 190, "Barrels ", horde_barrels(h));
    draw_figure(screen, 280, "Seconds ", h->ticks_alive / 60);
    draw_figure(screen, 380, "Kills ", h->kills);
    draw_figure(screen, 480, "Enemies ", living);
    const int32_t microseconds = shell_collision_microseconds();
    if (microseconds > 0) {
        const int32_t x = draw_figure(screen, SCREEN_WIDTH - 112, "Collision ", microseconds);
        paint_text(screen, x, 6, " us", 1, paper);
    }
    if (h->health == 0) {
        paint_rect(screen, 0, 96, SCREEN_WIDTH, 56, ink - 0x38);
        paint_text_centred(screen, SCREEN_WIDTH / 2, 105, "Overrun", 3, danger);
        paint_text_centred(screen, SCREEN_WIDTH / 2, 136, "Press R to try again", 1, paper);
    }
}

/* In whole pixels, and never past the edge of the map. */
static int32_t follow(double hero, int32_t screen, int32_t map) {
    const int32_t wanted = (int32_t)(hero + 0.5) - screen / 2;
    return wanted < 0 || map < screen ? 0 : wanted > map - screen ? map - screen : wanted;
}

void view_draw(const grz_canvas *screen, const horde *h, bool hitboxes) {
    grz_canvas view = *screen;
    view.camera.x = follow(h->creatures[0].x, SCREEN_WIDTH, h->level->map.columns * TILE);
    view.camera.y = follow(h->creatures[0].y, SCREEN_HEIGHT, h->level->map.rows * TILE);
    if (hitboxes) {
        draw_hitboxes(&view, h);
    } else {
        draw_floor(&view, h);
        draw_shrines(&view, h, false);
        draw_walls(&view, h->level);
        draw_enemies(&view, h);
        draw_shrines(&view, h, true);
        draw_fight(&view, h);
    }
    draw_captions(screen, h);
}

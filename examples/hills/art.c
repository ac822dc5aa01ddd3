/* The picture. Nothing here takes part in collision. */
#include "dice.h"
#include "paint.h"
#include "scenery.h"

/* The cells of things.png. */
enum { STANDING, RUNNING, JUMPING = 5, CLIMBING, SIGN, GEM, GRENADE, CELL = 24 };

static const grz_color ink = 0x2c2038ff, wood = 0xb87a48ff, pale_wood = 0xe8b478ff;
static const grz_sprite *things;

bool art_load(const grz_level *level) {
    scenery_load(level);
    things = shell_sprite("things.png");
    return things != NULL;
}

/* As paint_rect, in the level's pixels. */
static void fill(const grz_canvas *view, double x, double y, double width, double height,
                 grz_color color) {
    paint_rect(view, (int32_t)x - (int32_t)view->camera.x, (int32_t)y - (int32_t)view->camera.y,
               (int32_t)width, (int32_t)height, color);
}

/* Draws a cell with its middle at a place in the level. */
static void draw_thing(const grz_canvas *view, int32_t cell, grz_vec at, const paint_style *style) {
    paint_picture(view, picture_part(picture_of(things->frames), cell * CELL, 0, CELL, CELL),
                  (int32_t)at.x - CELL / 2 - (int32_t)view->camera.x,
                  (int32_t)(at.y + 0.5) - CELL / 2 - (int32_t)view->camera.y, style);
}

static void draw_ladder(const grz_canvas *view, grz_rect box) {
    for (int32_t y = 0; y < box.height; y += 6) {
        fill(view, box.x, box.y + y, box.width, 2, pale_wood);
        fill(view, box.x, box.y + y + 2, box.width, 1, 0x2c203880U);
    }
    fill(view, box.x + 1, box.y - 3, 2, box.height + 3, wood);
    fill(view, box.x + box.width - 3, box.y - 3, 2, box.height + 3, wood);
}

/* A plank with painted ends, drawn in half pixels so that it has no holes at any angle. */
static void draw_platform(const grz_canvas *view, const grz_obstacle *obstacle) {
    const grz_rect box = grz_bounds(obstacle->shape);
    const grz_vec along = grz_direction(obstacle->pose->angle);
    const int32_t length = 2 * (int32_t)box.width, thickness = 2 * (int32_t)box.height;
    for (int32_t v = thickness - 1; v > 0; v--) {
        for (int32_t u = 1; u < length; u++) {
            const double x = (u - box.width) / 2, y = (v - box.height) / 2;
            const bool end = u < 16 || u > length - 16;
            fill(view, obstacle->pose->x + x * along.x - y * along.y,
                 obstacle->pose->y + x * along.y + y * along.x, 1, 1,
                 v >= thickness - 2 ? ink
                 : end              ? (v < 3 ? 0xff9c80ffU : 0xe0504cffU)
                                    : (v < 3 ? pale_wood : wood));
        }
    }
    fill(view, obstacle->pose->x - 1, obstacle->pose->y - 1, 2, 2, ink);
}

/* The lift hangs from a cable, which is its path drawn higher up, between two masts. */
static void draw_cable(const grz_canvas *view, const hills *h) {
    enum { ROPE = 40 };
    const grz_vec *points = h->lift_path->points;
    const grz_pose *lift = &h->lift.pose;
    const double half = grz_bounds(h->obstacles[LIFT].shape).width / 2 - 2;
    for (int32_t i = 0; i < h->lift_path->count; i++) {
        const grz_vec a = points[i > 0 ? i - 1 : 0], b = points[i];
        grz_draw_line(view, a.x, a.y - ROPE, b.x, b.y - ROPE, ink);
        if (i == 0 || i == h->lift_path->count - 1) {
            fill(view, b.x - 1, b.y - ROPE - 5, 3, LEVEL_HEIGHT, 0x54404cffU);
            fill(view, b.x - 5, b.y - ROPE - 2, 11, 2, 0x54404cffU);
        }
    }
    grz_draw_line(view, lift->x, lift->y - ROPE, lift->x - half, lift->y, pale_wood);
    grz_draw_line(view, lift->x, lift->y - ROPE, lift->x + half, lift->y, pale_wood);
    fill(view, lift->x - 2, lift->y - ROPE - 2, 5, 5, 0xe0504cffU);
}

static void draw_water(const grz_canvas *view, grz_rect box, int32_t tick) {
    for (int32_t x = (int32_t)box.x; x < box.x + box.width; x++) {
        const double top = box.y - 8 + wave(x * 9 + tick * 4, 1.4);
        fill(view, x, top, 1, box.height + 10, 0x3c78b8d8U);
        fill(view, x, top, 1, 1, 0xd8f0ffffU);
    }
}

static void draw_signs_and_water(const grz_canvas *view, const hills *h) {
    for (int32_t i = TRIGGERS; i < h->obstacle_count; i++) {
        const grz_object *object = h->objects[i];
        if (grz_property_find(object->properties, "hint")) {
            const grz_rect box = grz_bounds(object->shapes);
            draw_thing(view, SIGN, (grz_vec){box.x, box.y + box.height - CELL / 2.0 + 2},
                       &(paint_style){.flash = object == h->sign ? 50 : 0});
        } else if (is_marked(object, "deadly")) {
            draw_water(view, grz_bounds(object->shapes), h->tick);
        }
    }
}

/* It shines through the sand, and rises once it is won. */
static void draw_treasure(const grz_canvas *view, const hills *h) {
    for (int32_t i = TRIGGERS; i < h->obstacle_count; i++) {
        if (is_marked(h->objects[i], "goal")) {
            const grz_rect box = grz_bounds(h->objects[i]->shapes);
            const int32_t rise = h->ticks_won < 24 ? h->ticks_won : 24;
            draw_thing(view, GEM, (grz_vec){box.x + box.width / 2, box.y + box.height / 2 - rise},
                       &(paint_style){.flash = (uint8_t)(40 + wave(h->tick * 6, 39))});
        }
    }
}

/* Sparks that fly out from a place, `age` ticks after they began. */
static void draw_burst(const grz_canvas *view, grz_vec at, int32_t age, const grz_color colors[3]) {
    for (uint32_t i = 0; i < 72; i++) {
        const grz_vec direction = grz_direction(scramble(i) % 360);
        const double reach = (scramble(i + 99) % 100 + 10) / 80.0 * BLAST_RADIUS * age / (age + 2);
        const int32_t size = 7 - (int32_t)(i % 4) - age / 4;
        fill(view, at.x + direction.x * reach - size / 2.0,
             at.y + direction.y * reach - size / 2.0 - age / 4.0, size, size, colors[i / 24]);
    }
}

static void draw_grenade(const grz_canvas *view, const grenade *g) {
    static const grz_color fire[] = {0xd84838ff, 0xff9c3cff, 0xfff4b8ff};
    const grz_vec at = grz_position(&g->body);
    if (g->timer > SMOKE_TICKS) {
        const bool blinks = g->timer < SMOKE_TICKS + 24 && g->timer / 3 % 2;
        draw_thing(view, GRENADE, at, &(paint_style){.flash = blinks ? 200 : 0});
    } else if (g->timer > 0) {
        draw_burst(view, at, SMOKE_TICKS + 1 - g->timer, fire);
    }
}

static void draw_hero(const grz_canvas *view, const player *hero) {
    static const grz_color splash[] = {0x5c9cd8ff, 0xa8d8f8ff, 0xffffffff};
    const grz_vec at = grz_position(&hero->body);
    if (hero->ticks_dead) {
        draw_burst(view, at, hero->ticks_dead + 4, splash);
        return;
    }
    const int32_t cell = hero->climbing               ? CLIMBING
                         : !hero->slid.on_floor       ? JUMPING
                         : hero->slid.velocity.x != 0 ? RUNNING + (int32_t)at.x / 7 % 4
                                                      : STANDING;
    const bool flipped = hero->climbing ? (int32_t)at.y / 6 % 2 : hero->faces_left;
    draw_thing(view, cell, (grz_vec){at.x, at.y - 7}, &(paint_style){.flip_x = flipped});
}

static void draw_hitboxes(const grz_canvas *view, const hills *h) {
    const player *hero = &h->hero;
    paint_rect(view, 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, 0x101020b0U);
    grz_draw_obstacles(view, h->obstacles, TRIGGERS, 0xffb454ffU);
    grz_draw_obstacles(view, h->obstacles + TRIGGERS, h->obstacle_count - TRIGGERS, 0x7ce08cffU);
    grz_draw_shape(view, &hero->body, 0x58c8ffffU);
    for (const grenade *g = h->grenades; g < h->grenades + MAX_GRENADES; g++) {
        if (g->timer > SMOKE_TICKS) {
            grz_draw_shape(view, &g->body, 0x58c8ffffU);
        }
    }
    for (int32_t i = 0; i < hero->contact_count; i++) {
        grz_draw_contact(view, hero->contacts[i].point, hero->contacts[i].normal, 0xff5c8affU);
    }
}

static void draw_captions(const grz_canvas *screen, const hills *h) {
    const grz_property *hint = grz_property_find(h->sign->properties, "hint");
    paint_rect(screen, 0, 0, SCREEN_WIDTH, 13, 0x2c2038c0U);
    paint_text_centred(screen, SCREEN_WIDTH / 2, 3, hint ? hint->text : "", 1, 0xffffffffU);
    if (h->ticks_won) {
        paint_rect(screen, 0, 30, SCREEN_WIDTH, 26, 0x2c2038c0U);
        paint_text_centred(screen, SCREEN_WIDTH / 2, 36, "The emerald is yours!", 2, 0xffffffffU);
    }
}

static int32_t scroll(double wanted, int32_t furthest) {
    return wanted < 0 ? 0 : wanted > furthest ? furthest : (int32_t)wanted;
}

void art_draw(const grz_canvas *screen, const hills *h, bool hitboxes) {
    const grz_vec hero = grz_position(&h->hero.body);
    grz_canvas view = *screen;
    view.camera.x = scroll(hero.x - SCREEN_WIDTH * 0.4, LEVEL_WIDTH - SCREEN_WIDTH);
    view.camera.y = scroll(hero.y / 2, LEVEL_HEIGHT - SCREEN_HEIGHT);

    scenery_draw_sky(&view, h->tick);
    draw_cable(&view, h);
    draw_signs_and_water(&view, h);
    scenery_draw_ground(&view, h);
    draw_ladder(&view, grz_bounds(h->obstacles[LADDER].shape));
    draw_platform(&view, &h->obstacles[SEESAW]);
    draw_platform(&view, &h->obstacles[LIFT]);
    draw_treasure(&view, h);
    draw_hero(&view, &h->hero);
    for (int32_t i = 0; i < MAX_GRENADES; i++) {
        draw_grenade(&view, &h->grenades[i]);
    }
    if (hitboxes) {
        draw_hitboxes(&view, h);
    }
    draw_captions(&view, h);
}

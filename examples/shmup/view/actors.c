/* All that moves. Bullets come last, since they are what the player must see. */
#include "boss.h"
#include "bullets.h"
#include "effects.h"
#include "enemies.h"
#include "lasers.h"
#include "ship.h"
#include "sprites.h"
#include "view.h"

static const grz_color hue_colors[HUE_COUNT] = {0xff3c96ff, 0xff9a1eff, 0x3cf08cff,
                                                0x28c8ffff, 0x5a6effff, 0xbe50ffff};

static void draw_glow(const grz_canvas *screen, grz_fixed_vec at, double radius, grz_color color) {
    const picture art = art_of(sprites.glow, 0);
    paint_centred(screen, art, at,
                  (paint_style){.scale = radius * 2 / art.width, .tint = color, .glow = true});
}

static void draw_ring(const grz_canvas *screen, grz_fixed_vec at, double radius, grz_color color) {
    grz_shape ring = {0};
    grz_circle(&ring, grz_to_pixels(at.x), grz_to_pixels(at.y), radius);
    grz_draw_shape(screen, &ring, color);
}

static void draw_enemy(const grz_canvas *screen, const enemy *e) {
    const uint8_t flash = e->flash > 1 && e->kind != BOSS ? 70 : 0;
    paint_centred(screen, art_of(sprites.enemies[e->kind], 0), e->at,
                  (paint_style){.angle = enemy_pose(e).angle, .flash = flash});
    if (e->kind == BOSS) {
        const grz_fixed_vec core = {e->at.x, e->at.y + FIXED(BOSS_CORE_Y)};
        const double pulse = grz_direction(e->age * 6).y;
        draw_glow(screen, core, 44 + 6 * pulse, e->flash ? 0xffc080d0 : 0xff3c96a0);
    }
}

static void draw_ship(const grz_canvas *screen, const world *w) {
    const ship *s = &w->ship;
    for (int32_t side = -1; side <= 1; side += 2) {
        for (int32_t i = 0; i < 4; i++) {
            const int32_t flicker = (int32_t)(scramble((uint32_t)(w->tick * 8 + i + side)) % 3);
            const grz_fixed_vec flame = {side * FIXED(7) - s->moved.x * i / 3,
                                         FIXED(21 + i * 4 + flicker)};
            draw_glow(screen, plus(s->at, flame), 8 - i, faded(0x50b8ffff, 255 - i * 45));
        }
    }
    paint_centred(screen, art_of(sprites.ship, 0), s->at,
                  (paint_style){.flash = s->shield & 4 ? 110 : 0});
    if (s->shield > 0) {
        draw_ring(screen, s->at, 12 + clamp(s->shield, 0, 60) / 3.0, faded(CYAN_INK, 150));
    }
}

/* The dot is the cockpit's hitbox, and the ring is as far as a graze counts. */
static void draw_focus(const grz_canvas *screen, const game_shell *shell) {
    const grz_shape cockpit = ship_cockpit(&shell->world.ship, shell->growth);
    if (cockpit.kind != GRZ_CIRCLE) {
        grz_draw_shape(screen, &cockpit, PINK_INK);
        return;
    }
    const grz_fixed_vec at = cockpit.points[0];
    const double radius = grz_to_pixels(cockpit.radius);
    draw_ring(screen, at, radius + GRAZE_DISTANCE, faded(INK, 70 + shell->world.ship.glint * 22));
    draw_glow(screen, at, radius + 10, 0xff4060c0);
    draw_ring(screen, at, radius + 2, 0x300818ff);
    draw_ring(screen, at, radius + 1, 0xff2040ff);
    for (int32_t half = cockpit.radius / FIXED(0.5); half >= 0; half--) {
        draw_ring(screen, at, half / 2.0, 0xffffffff);
    }
}

static void draw_effect(const grz_canvas *screen, const effect *e) {
    const double scale = grz_to_pixels(e->scale);
    if (e->kind == BLAST) {
        const int32_t frame = e->age * sprites.blast->frame_count / BLAST_TICKS;
        draw_glow(screen, e->at, 46 * scale, faded(0xff8030ff, 220 - e->age * 11));
        paint_centred(screen, art_of(sprites.blast, frame), e->at,
                      (paint_style){.scale = scale, .flip_x = e->at.x & 1, .flip_y = e->at.y & 1});
    } else {
        const int32_t left = (e->kind == SPARK ? SPARK_TICKS : STAR_TICKS) - e->age;
        paint_centred(screen, art_of(sprites.spark, 0), e->at,
                      (paint_style){.tint = faded(e->color, left * 24), .glow = true});
    }
}

static void draw_straight_laser(const grz_canvas *screen, const laser *l) {
    const grz_fixed_vec source = l->points[0];
    const double strength = laser_strength(l);
    if (strength > 0) {
        /* With a pitch of 0, one row of art repeats for the whole length. */
        picture beam = art_of(sprites.beams, (int32_t)l->hue);
        beam.height = (int32_t)(LASER_LENGTH / strength);
        beam.pitch = 0;
        paint_centred(screen, beam, plus(source, polar(FIXED(LASER_LENGTH / 2), l->angle)),
                      (paint_style){.angle = grz_to_pixels(l->angle) - 90, .scale = strength});
    } else {
        const grz_fixed_vec end = plus(source, polar(FIXED(LASER_LENGTH), l->angle));
        grz_draw_line(screen, grz_to_pixels(source.x), grz_to_pixels(source.y),
                      grz_to_pixels(end.x), grz_to_pixels(end.y),
                      faded(hue_colors[l->hue], l->age & 4 ? 230 : 130));
    }
    draw_glow(screen, source, 14 + 14 * strength, hue_colors[l->hue]);
    draw_glow(screen, source, 8 + 12 * strength, 0xffffffff);
}

static void draw_curved_laser(const grz_canvas *screen, const laser *l) {
    grz_laser_point points[LASER_POINTS];
    laser_chain(l, points);
    for (int32_t i = 0; i < LASER_POINTS; i++) {
        draw_glow(screen, l->points[i], 4 + points[i].radius * 2.6, hue_colors[l->hue]);
    }
    for (int32_t i = 1; i < LASER_POINTS; i++) {
        const grz_fixed_vec sum = plus(l->points[i - 1], l->points[i]);
        draw_glow(screen, l->points[i], 1 + points[i].radius * 1.3, 0xffffffff);
        draw_glow(screen, (grz_fixed_vec){sum.x / 2, sum.y / 2}, 1 + points[i].radius * 1.3,
                  0xffffffff);
    }
}

static void draw_bullets(const grz_canvas *screen, const world *w, bullet_kind kind) {
    const bullet *pool = w->bullets + bullets_first(kind);
    for (const bullet *b = pool; b < pool + w->bullet_counts[kind]; b++) {
        const grz_fixed angle = kind == SHOT         ? b->angle - FIXED(270)
                                : bullet_turns(kind) ? b->angle
                                                     : 0;
        paint_centred(screen, art_of(sprites.bullets[kind], (int32_t)b->hue),
                      (grz_fixed_vec){b->x, b->y}, (paint_style){.angle = grz_to_pixels(angle)});
    }
}

static void draw_shock(const grz_canvas *screen, const shock *s) {
    const grz_color color = s->damage ? CYAN_INK : GOLD_INK;
    paint_rect(screen, 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, faded(color, 70 - s->radius / 4));
    for (int32_t i = 0; i < 36 && i < s->radius; i++) {
        draw_ring(screen, s->at, s->radius - i,
                  faded(i < 3 ? INK : color, (36 - i) * (36 - i) / 6));
    }
}

void draw_actors(const grz_canvas *screen, const game_shell *shell) {
    const world *w = &shell->world;
    const bool flying = ship_is_flying(&w->ship);
    draw_bullets(screen, w, SHOT);
    for (int32_t i = 0; i < w->enemy_count; i++) {
        draw_enemy(screen, &w->enemies[i]);
    }
    if (flying) {
        draw_ship(screen, w);
    }
    for (const effect *e = w->effects; e < w->effects + w->effect_count; e++) {
        if (e->age >= 0) {
            draw_effect(screen, e);
        }
    }
    for (const laser *l = w->lasers; l < w->lasers + w->laser_count; l++) {
        (l->kind == STRAIGHT ? draw_straight_laser : draw_curved_laser)(screen, l);
    }
    for (bullet_kind kind = 0; kind < SHOT; kind++) {
        draw_bullets(screen, w, kind);
    }
    if (w->shock.radius > 0) {
        draw_shock(screen, &w->shock);
    }
    if (flying && w->ship.buttons & BUTTON_B && !shell->hitboxes) {
        draw_focus(screen, shell);
    }
}

#include "boss.h"

#include "bullets.h"
#include "effects.h"
#include "lasers.h"
#include "stage.h"

enum { PAUSE_TICKS = 90, PATTERN_TICKS = 1200, STATION_Y = 108, TURRET_X = 56, TURRET_Y = 12 };

static grz_fixed_vec turret(grz_fixed_vec core, int32_t side) {
    return plus(core, (grz_fixed_vec){side * FIXED(TURRET_X), FIXED(TURRET_Y)});
}

/* Flowers whose petals are outlines of pellets, with a way through between each two. */
static void bloom(world *w, grz_fixed_vec core, int32_t tick) {
    static const hue hues[] = {PINK, VIOLET, CYAN};
    const int32_t flower = tick / 26;
    for (int32_t i = -10; i <= 10 && tick % 26 == 0; i++) {
        const grz_fixed_vec outline = polar(GRZ_ONE, i * FIXED(14));
        const bullet petal = {.angle = flower * FIXED(13.75) + outline.y * 5,
                              .speed = FIXED(3.5),
                              .cruise = FIXED(1.05) + outline.x / 11,
                              .hue = hues[flower % 3]};
        fire(w, core, (volley){PELLET, harder(w, 10), 0, petal});
    }
    if (tick % 120 == 100) {
        const grz_fixed_vec from = turret(core, tick % 240 < 120 ? -1 : 1);
        const bullet aimed = {.angle = angle_to(from, w->ship.at), .speed = FIXED(2), .hue = AMBER};
        fire(w, from, (volley){ORB, 5, FIXED(20), aimed});
    }
}

/* Beams that sweep one way and then the other, while needles seek the ship between them. */
static void lighthouse(world *w, grz_fixed_vec core, int32_t tick) {
    const int32_t side = tick / 220 % 2 ? -1 : 1;
    for (int32_t i = 0; i < 7 && tick % 220 == 0; i++) {
        laser_fire(w, core,
                   (laser){.kind = STRAIGHT,
                           .hue = side < 0 ? PINK : CYAN,
                           .life = 190,
                           .angle = FIXED(90) + FIXED(360) * i / 7,
                           .turn = side * FIXED(0.14)});
    }
    if (tick % 22 == 0) {
        const bullet ring = {.angle = tick * FIXED(1.3), .speed = FIXED(1.3), .hue = BLUE};
        fire(w, core, (volley){PELLET, harder(w, 44), 0, ring});
    }
    if (tick % 55 == 30) {
        const grz_fixed_vec from = turret(core, tick % 110 < 55 ? -1 : 1);
        const bullet aimed = {.angle = angle_to(from, w->ship.at),
                              .speed = FIXED(0.5),
                              .cruise = FIXED(16),
                              .hue = AMBER};
        fire(w, from, (volley){NEEDLE, 3, FIXED(16), aimed});
    }
}

/* Two wheels of rice that curl through each other. */
static void weave(world *w, grz_fixed_vec core, int32_t tick) {
    for (int32_t side = -1; side <= 1 && tick % 4 == 0 && tick % 48 < 24; side += 2) {
        const bullet grain = {.angle = FIXED(90) + side * tick * FIXED(0.45),
                              .turn = side * FIXED(-0.9),
                              .turning = 90,
                              .speed = FIXED(3),
                              .cruise = FIXED(1.4),
                              .hue = side < 0 ? GREEN : AMBER};
        fire(w, turret(core, side), (volley){RICE, harder(w, 14), 0, grain});
    }
}

/* Curved lasers that coil out of the turrets, through rings of rice. */
static void serpents(world *w, grz_fixed_vec core, int32_t tick) {
    for (int32_t side = -1; side <= 1 && tick % 20 == 0; side += 2) {
        const grz_fixed spread = FIXED(35) + tick / 20 % 5 * FIXED(19);
        laser_fire(w, turret(core, side),
                   (laser){.kind = CURVED,
                           .hue = side < 0 ? GREEN : CYAN,
                           .angle = FIXED(90) - side * spread,
                           .turn = side * FIXED(0.9)});
    }
    if (tick % 40 < 15 && tick % 5 == 0) {
        const bullet ring = {.angle = tick / 40 * FIXED(5), .speed = FIXED(1.5), .hue = VIOLET};
        fire(w, core, (volley){RICE, harder(w, 36), 0, ring});
    }
}

/* Slow spiral arms in every colour, with breaks in them. */
static void galaxy(world *w, grz_fixed_vec core, int32_t tick) {
    for (int32_t lane = 0; lane < 3 && tick % 2 == 0 && tick % 36 < 24; lane++) {
        const bullet star = {.angle = tick * FIXED(0.85) + lane * FIXED(2.2),
                             .turn = FIXED(-0.4),
                             .turning = 120,
                             .speed = FIXED(2.5),
                             .cruise = FIXED(0.95),
                             .hue = (hue)(tick / 36 % HUE_COUNT)};
        fire(w, core, (volley){PELLET, harder(w, 10), 0, star});
    }
    if (tick % 90 == 60) {
        const bullet ring = {.angle = tick * FIXED(0.1), .speed = FIXED(1.5), .hue = PINK};
        fire(w, core, (volley){ORB, harder(w, 18), 0, ring});
    }
}

static const struct pattern {
    const char *name;
    void (*fire)(world *w, grz_fixed_vec core, int32_t tick);
    int32_t sway; /* in pixels, either side */
} patterns[BOSS_PATTERNS] = {
    {"Bloom", bloom, 14},       {"Lighthouse", lighthouse, 0}, {"Weave", weave, 70},
    {"Serpents", serpents, 90}, {"Galaxy", galaxy, 0},
};

static void begin_pattern(world *w, enemy *e, int32_t pattern) {
    w->pattern = pattern;
    w->pattern_tick = -PAUSE_TICKS;
    e->health = BOSS_HEALTH;
}

static void end_pattern(world *w, enemy *e, grz_fixed_vec core) {
    w->shock = (shock){.at = core, .radius = 1};
    world_score(w, e->health <= 0 ? 10000 : 0);
    explode(w, core, 50);
    if (w->pattern + 1 < BOSS_PATTERNS) {
        begin_pattern(w, e, w->pattern + 1);
    } else {
        e->health = 0;
        stage_clear(w);
    }
}

void boss_fly(world *w, enemy *e) {
    if (e->age == 0) {
        begin_pattern(w, e, 0);
    }
    const struct pattern *pattern = &patterns[w->pattern];
    const grz_fixed sway = polar(FIXED(pattern->sway), w->pattern_tick * FIXED(0.7)).y;
    e->at.x += (FIXED(SCREEN_WIDTH / 2) + sway - e->at.x) / 24;
    e->at.y += (FIXED(STATION_Y) - e->at.y) / 24;

    const grz_fixed_vec core = {e->at.x, e->at.y + FIXED(BOSS_CORE_Y)};
    if (w->pattern_tick < 0) {
        e->health = BOSS_HEALTH;
    } else {
        pattern->fire(w, core, w->pattern_tick);
    }
    if (++w->pattern_tick == PATTERN_TICKS || e->health <= 0) {
        end_pattern(w, e, core);
    }
}

const enemy *boss_of(const world *w) {
    for (const enemy *e = w->enemies; e < w->enemies + w->enemy_count; e++) {
        if (e->kind == BOSS) {
            return e;
        }
    }
    return NULL;
}

const char *boss_pattern_name(const world *w) {
    return patterns[w->pattern].name;
}

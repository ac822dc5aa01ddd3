#include "pilot.h"

#include "bullets.h"
#include "lasers.h"
#include "ship.h"
#include "sprites.h"
#include "terrain.h"

enum { MAX_THREATS = 384, FORESIGHT = 22, SIGHT = 80, NEEDLE_SIGHT = 300, DOOM = 400000 };

/* Anything that kills, as a moving circle, relative to the ship. */
typedef struct threat {
    grz_fixed_vec at, velocity;
    grz_fixed radius;
    int32_t delay; /* ticks until it can kill */
} threat;

typedef struct outlook {
    grz_fixed_vec ship_at, goal;
    ground ground;
    threat threats[MAX_THREATS];
    int32_t count;
} outlook;

static int32_t magnitude(int32_t value) {
    return value < 0 ? -value : value;
}

static void notice(outlook *o, grz_fixed_vec at, grz_fixed_vec velocity, int32_t radius,
                   int32_t delay) {
    const threat t = {{at.x - o->ship_at.x, at.y - o->ship_at.y},
                      velocity,
                      FIXED(radius),
                      clamp(delay, 0, FORESIGHT)};
    if (o->count < MAX_THREATS) {
        o->threats[o->count++] = t;
    }
}

static void notice_bullets(outlook *o, const world *w, const grz_batch *bullets, uint32_t layers,
                           int32_t range) {
    static const int32_t radii[] = {[ORB] = 10, [PELLET] = 5, [RICE] = 8, [NEEDLE] = 8};
    grz_shape sight = {0};
    grz_hit seen[MAX_THREATS];
    grz_circle(&sight, grz_to_pixels(o->ship_at.x), grz_to_pixels(o->ship_at.y), range);
    const int32_t count =
        grz_batch_hits(bullets, &sight, &(grz_query){.layers = layers}, seen, MAX_THREATS);
    for (int32_t i = 0; i < count && i < MAX_THREATS; i++) {
        const bullet *b = &w->bullets[seen[i].index];
        notice(o, (grz_fixed_vec){b->x, b->y}, (grz_fixed_vec){b->vx, b->vy},
               radii[bullet_kind_at(seen[i].index)], 0);
    }
}

static bool in_sight(const outlook *o, grz_fixed_vec at) {
    return magnitude(at.x - o->ship_at.x) < FIXED(SIGHT) &&
           magnitude(at.y - o->ship_at.y) < FIXED(SIGHT);
}

static void notice_laser(outlook *o, const laser *l) {
    for (int32_t i = 1; l->kind == CURVED && i < LASER_POINTS; i += 2) {
        const grz_fixed_vec at = l->points[i], ahead = l->points[i - 1];
        if (in_sight(o, at)) {
            notice(o, ahead, (grz_fixed_vec){ahead.x - at.x, ahead.y - at.y}, i == 1 ? 16 : 9, 0);
        }
    }
    for (int32_t far = 0; l->kind == STRAIGHT && far < LASER_LENGTH; far += 10) {
        const grz_fixed_vec now = polar(FIXED(far), l->angle);
        if (in_sight(o, plus(l->points[0], now))) {
            const grz_fixed_vec next = polar(FIXED(far), l->angle + l->turn);
            notice(o, plus(l->points[0], now), (grz_fixed_vec){next.x - now.x, next.y - now.y}, 12,
                   LASER_WARNING - l->age);
        }
    }
}

/* Low on the screen, under the nearest enemy that is still ahead. */
static void choose_goal(outlook *o, const world *w) {
    o->goal = (grz_fixed_vec){FIXED(SCREEN_WIDTH / 2), FIXED(SCREEN_HEIGHT - 96)};
    grz_fixed nearest = INT32_MAX;
    for (const enemy *e = w->enemies; e < w->enemies + w->enemy_count; e++) {
        const grz_fixed far =
            magnitude(e->at.x - o->ship_at.x) + (e->kind == DART ? FIXED(150) : 0);
        if (e->at.y < o->ship_at.y - FIXED(60) && far < nearest) {
            nearest = far;
            o->goal.x = clamp(e->at.x, FIXED(185), FIXED(SCREEN_WIDTH - 185));
        }
    }
}

/* The cost of a threat while the ship goes one way, from one tick to another. It grows as their
 * closest approach gets nearer, and sooner. `start` is where the ship would have been at tick 0. */
static int64_t danger(const threat *t, grz_fixed_vec start, grz_fixed_vec velocity, int32_t from,
                      int32_t to) {
    const int64_t vx = t->velocity.x - velocity.x, vy = t->velocity.y - velocity.y;
    const int64_t dx = t->at.x - start.x, dy = t->at.y - start.y;
    const int64_t closest = -4 * (dx * vx + dy * vy) / (vx * vx + vy * vy + 1);
    const int64_t quarters = clamp((int32_t)closest, 4 * clamp(t->delay, from, to), 4 * to);
    const int64_t x = dx + vx * quarters / 4, y = dy + vy * quarters / 4;
    const int64_t apart = x * x + y * y, wary = t->radius + FIXED(4);
    if (apart >= wary * wary || t->delay > to) {
        return 0;
    }
    const int64_t nearness = (wary * wary - apart) * 600 / (wary * wary);
    const int64_t fatal = (int64_t)t->radius * t->radius;
    return nearness + (apart < fatal ? DOOM * 8 / quarters * (2 * fatal - apart) / fatal : 0);
}

/* The nearer the rock that will come down past a place, the worse. */
static int64_t rock_danger(const outlook *o, grz_fixed_vec at) {
    const double x = grz_to_pixels(at.x), y = grz_to_pixels(at.y);
    int64_t cost = 0;
    for (int32_t margin = 16; margin > 0; margin -= 4) {
        grz_shape fall = {0};
        grz_capsule(&fall, x, y, x, y - 2 * margin, margin);
        if (!grz_overlap(&fall, &o->ground.halves[0]) &&
            !grz_overlap(&fall, &o->ground.halves[1])) {
            break;
        }
        cost = cost * 4 + DOOM / 60;
    }
    return cost;
}

/* A plan is to hold some buttons for a few ticks, and then to keep still. */
static int64_t cost_of(const outlook *o, uint32_t buttons, int32_t ticks) {
    const grz_fixed_vec wish = ship_velocity(buttons), still = {0, 0};
    const grz_fixed_vec end =
        ship_confine(plus(o->ship_at, (grz_fixed_vec){wish.x * ticks, wish.y * ticks}));
    const grz_fixed_vec way = {end.x - o->ship_at.x, end.y - o->ship_at.y};
    const grz_fixed_vec velocity = {way.x / ticks, way.y / ticks};
    int64_t cost = magnitude(end.x - o->goal.x) / 6 + magnitude(end.y - o->goal.y) / 5;
    for (const threat *t = o->threats; t < o->threats + o->count; t++) {
        cost += danger(t, still, velocity, 1, ticks) + danger(t, way, still, ticks, FORESIGHT);
    }
    return cost + rock_danger(o, end) + rock_danger(o, plus(o->ship_at, wish));
}

uint32_t pilot_buttons(const world *w) {
    static const uint32_t moves[] = {0,
                                     BUTTON_LEFT,
                                     BUTTON_RIGHT,
                                     BUTTON_UP,
                                     BUTTON_DOWN,
                                     BUTTON_LEFT | BUTTON_UP,
                                     BUTTON_RIGHT | BUTTON_UP,
                                     BUTTON_LEFT | BUTTON_DOWN,
                                     BUTTON_RIGHT | BUTTON_DOWN};
    static outlook o;
    o.ship_at = w->ship.at;
    o.count = 0;
    terrain_ground(&o.ground, &w->terrain);
    choose_goal(&o, w);
    for (const enemy *e = w->enemies; e < w->enemies + w->enemy_count; e++) {
        const grz_fixed_vec velocity = polar(e->kind == DART ? FIXED(3) : FIXED(1), e->heading);
        notice(&o, e->at, velocity, sprites.enemies[e->kind]->width / 2 + 4, 0);
    }
    for (int32_t i = 0; i < w->laser_count; i++) {
        notice_laser(&o, &w->lasers[i]);
    }
    const grz_batch bullets = enemy_bullets(w);
    notice_bullets(&o, w, &bullets, ~layer_of(NEEDLE), SIGHT);
    notice_bullets(&o, w, &bullets, layer_of(NEEDLE), NEEDLE_SIGHT);

    /* Habits break near ties: to hold on to the last buttons, and to focus among many bullets. */
    const uint32_t habit = bullets_total(w) > 150 ? BUTTON_B : 0;
    uint32_t best = 0;
    int64_t least = INT64_MAX;
    for (int32_t i = 0; i < 2 * COUNT_OF(moves); i++) {
        const uint32_t buttons = moves[i / 2] | BUTTON_A | (i % 2 ? BUTTON_B : 0);
        const int64_t reluctance =
            (buttons == w->ship.buttons ? 0 : 130) + ((buttons & BUTTON_B) == habit ? 0
                                                      : habit                       ? 1500
                                                                                    : 300);
        for (int32_t ticks = 2; ticks < FORESIGHT; ticks *= 3) {
            const int64_t cost = cost_of(&o, buttons, ticks) + reluctance;
            best = cost < least ? buttons : best;
            least = cost < least ? cost : least;
        }
    }
    return best | (least > 3 * DOOM && w->ship.shield == 0 ? BUTTON_BOMB : 0);
}

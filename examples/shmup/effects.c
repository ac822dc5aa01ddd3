#include "effects.h"

static void add(world *w, effect e) {
    if (w->effect_count < MAX_EFFECTS) {
        w->effects[w->effect_count++] = e;
    }
}

static grz_fixed_vec scatter(world *w, grz_fixed least, grz_fixed most) {
    const grz_fixed length = dice_roll(&w->dice, least, most);
    return polar(length, dice_roll(&w->dice, 0, FIXED(360)));
}

void explode(world *w, grz_fixed_vec at, int32_t radius) {
    add(w, (effect){BLAST, at, .scale = clamp(FIXED(radius) / 16, FIXED(0.5), FIXED(2))});
    for (int32_t i = 0; i < radius / 3 - 5; i++) {
        effect blast = {BLAST, plus(at, scatter(w, FIXED(radius) / 3, FIXED(radius))),
                        .age = -2 * i};
        blast.scale = dice_roll(&w->dice, FIXED(0.7), FIXED(1.3));
        add(w, blast);
    }
    throw_sparks(w, at, radius / 2, 0xffc860ff);
    w->quake = clamp(radius / 2 - 8, w->quake, 60);
}

void throw_sparks(world *w, grz_fixed_vec at, int32_t count, grz_color color) {
    for (int32_t i = 0; i < count; i++) {
        const grz_fixed_vec velocity = scatter(w, FIXED(1), FIXED(3) + count * 64);
        add(w, (effect){SPARK, at, velocity, .color = color});
    }
}

void drop_star(world *w, grz_fixed_vec at) {
    /* Half the room is kept for the explosions that come with a screenful of stars. */
    if (w->effect_count < MAX_EFFECTS / 2 || dice_roll(&w->dice, 0, 7) == 0) {
        add(w, (effect){STAR, at, {0, FIXED(-1)}, .color = 0xffe070ff});
    }
}

static void move(effect *e, grz_fixed_vec ship_at) {
    e->at = plus(e->at, e->velocity);
    e->velocity.x -= e->velocity.x / 14;
    e->velocity.y -= e->velocity.y / 14;
    if (e->kind == STAR && e->age > STAR_TICKS / 3) {
        const int32_t pull = e->age - STAR_TICKS / 3;
        e->at.x += (ship_at.x - e->at.x) * pull / 256;
        e->at.y += (ship_at.y - e->at.y) * pull / 256;
    }
}

void effects_update(world *w) {
    static const int32_t lives[] = {BLAST_TICKS, SPARK_TICKS, STAR_TICKS};
    int32_t kept = 0;
    for (effect *e = w->effects; e < w->effects + w->effect_count; e++) {
        move(e, w->ship.at);
        if (++e->age < lives[e->kind]) {
            w->effects[kept++] = *e;
        }
    }
    w->effect_count = kept;
}

#include "world.h"

#include "bullets.h"
#include "collide.h"
#include "effects.h"
#include "enemies.h"
#include "hash.h"
#include "lasers.h"
#include "ship.h"
#include "stage.h"
#include "terrain.h"

enum { MAX_SCORE = 99999999, SHOCK_SPEED = 18, SHOCK_REACH = 860 };

void world_start(world *w) {
    /* A zeroed compound literal would be too large for a small stack. */
    uint32_t *words = (uint32_t *)w;
    for (size_t i = 0; i < sizeof *w / sizeof *words; i++) {
        words[i] = 0;
    }
    ship_start(&w->ship);
    terrain_start(w);
}

void world_step(world *w, input in, findings *found) {
    w->quake -= w->quake > 0;
    if (w->shock.radius > 0) {
        w->shock.radius = w->shock.radius < SHOCK_REACH ? w->shock.radius + SHOCK_SPEED : 0;
    }
    terrain_scroll(w);
    stage_update(w);
    ship_update(w, in.buttons);
    enemies_update(w);
    bullets_update(w);
    lasers_update(w);
    effects_update(w);

    shell_collision_begin();
    collide(w, in.growth, found);
    shell_collision_end();
    w->tick++;
}

uint64_t world_hash(const world *w) {
    return hash_ints(HASH_START, (const int32_t *)w, sizeof *w / sizeof(int32_t));
}

void world_score(world *w, int32_t points) {
    w->score = clamp(w->score + points, 0, MAX_SCORE);
}

grz_fixed_vec polar(grz_fixed length, grz_fixed angle) {
    const grz_vec direction = grz_direction(grz_to_pixels(angle));
    const double pixels = grz_to_pixels(length);
    return (grz_fixed_vec){grz_to_fixed(direction.x * pixels), grz_to_fixed(direction.y * pixels)};
}

grz_fixed angle_to(grz_fixed_vec from, grz_fixed_vec to) {
    return grz_to_fixed(grz_angle(grz_to_pixels(to.x - from.x), grz_to_pixels(to.y - from.y)));
}

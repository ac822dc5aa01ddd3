/* What surrounds a game, and is not rewound with it: the attract mode, pause, the hitbox view. */
#ifndef SHMUP_CABINET_H
#define SHMUP_CABINET_H

#include "world.h"

typedef struct cabinet {
    world world;
    findings found; /* in the last tick */
    bool attract, paused, rewinding, hitboxes;
    int32_t frozen; /* ticks since a death stopped the hitbox view; 0 while it runs */
    int32_t over;   /* ticks since the last life was lost */
    grz_fixed growth;
    int32_t growing; /* ticks for which a radius key has been held */
    uint32_t buttons;
    int32_t best_score, most_bullets;
} cabinet;

void cabinet_start(cabinet *c, const game_setup *setup);
void cabinet_update(cabinet *c, uint32_t buttons);
uint64_t cabinet_hash(const cabinet *c);

#endif

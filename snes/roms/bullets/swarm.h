/* The bullets. Bullet N is sprite N + 1. swarm.s repeats these numbers and this layout. */
#ifndef ROMS_BULLETS_SWARM_H
#define ROMS_BULLETS_SWARM_H

#include <snes/graze.h>

enum { SWARM_SIZE = 127, FIRST_BULLET_SPRITE = 1 };

/* Bullets move and collide in 1/64 px. The collision calls do not care what the unit is. */
#define FINE(pixels) ((s16)(64 * (pixels)))

typedef struct Bullet {
    Point at; /* the top-left corner of its sprite */
    Point speed;
} Bullet;

extern Bullet swarm[SWARM_SIZE];

/* Moves each bullet and its sprite, and rewrites the whole high table. Returns how many bullets
 * have left the screen, where they stop, and lists them in swarm_gone. */
u8 swarm_move(void);
extern u8 swarm_gone[SWARM_SIZE];

#endif

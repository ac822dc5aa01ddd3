/* Explosions, sparks and the stars that cleared bullets turn into. They touch nothing. */
#ifndef SHMUP_EFFECTS_H
#define SHMUP_EFFECTS_H

#include "world.h"

enum { BLAST_TICKS = 30, SPARK_TICKS = 16, STAR_TICKS = 70 };

/* Blasts and sparks over an area `radius` px about a place. A large one takes longer. */
void explode(world *w, grz_fixed_vec at, int32_t radius);

void throw_sparks(world *w, grz_fixed_vec at, int32_t count, grz_color color);

/* A star that flies to the ship. */
void drop_star(world *w, grz_fixed_vec at);

void effects_update(world *w);

#endif

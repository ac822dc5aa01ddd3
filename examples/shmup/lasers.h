/* Straight lasers, which give warning before they burn, and curved ones, which snake. */
#ifndef SHMUP_LASERS_H
#define SHMUP_LASERS_H

#include "world.h"

enum { LASER_LENGTH = 800, LASER_RADIUS = 5, LASER_WARNING = 55 };

/* Takes the kind, hue, life, angle and turn from `model`. */
void laser_fire(world *w, grz_fixed_vec from, laser model);

/* Puts out the lasers whose source or head lies in a shape. */
void lasers_put_out(world *w, const grz_shape *area);

void lasers_update(world *w);

/* How wide a straight laser is now, from 0 to 1. It is harmless at 0. */
double laser_strength(const laser *l);

/* The harmful part of a laser, as Graze takes it. The result borrows `points`. */
grz_laser laser_chain(const laser *l, grz_laser_point points[LASER_POINTS]);

#endif

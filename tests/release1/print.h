/* Graze's structs as text. Numbers have enough digits to be exact. */
#ifndef TESTS_RELEASE1_PRINT_H
#define TESTS_RELEASE1_PRINT_H

#include "program.h"

/* These continue a line. */
void print_vec(const char *label, grz_vec vec);
void print_shape(const grz_shape *shape);

/* These print every field, and the answers to a few queries, as whole lines. */
void print_sprite(const grz_sprite *sprite);
void print_levels(const grz_levels *levels);

#endif

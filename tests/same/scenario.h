/* One seeded scenario that goes through every part of the core and hashes all that comes back. It
 * needs no C library, so the same source runs on every target. */
#ifndef TESTS_SCENARIO_H
#define TESTS_SCENARIO_H

#include <graze/graze.h>

/* hashes.txt has those of release 1's parts, and added_hashes.txt the rest. */
enum { RELEASE_1_PARTS = 6, SCENARIO_PARTS = 8 };

/* The hash of one part. With several, a difference points at its cause. */
uint64_t scenario_hash(int32_t part);

void scenario_pairs(void);
void scenario_masks(void);
void scenario_batches(void);
void scenario_grids(void);
void scenario_tiles(void);
void scenario_world(void);
void scenario_mask_movers(void);
void scenario_combat(void);

/* Compilers evaluate arguments in different orders, so a random number is not the next of a
 * stream: it depends on its slot and on the round alone. */
void next_round(void);
int32_t roll(int32_t slot, int32_t low, int32_t high);

/* From `low` to `high` px, in steps of 1/1,024 px so that rounding and its ties are met too. Sums
 * of these are exact, whatever the compiler does with floating point. */
double roll_pixels(int32_t slot, int32_t low, int32_t high);

/* A convex shape near (x, y), of about `size` px. It takes a round of its own. */
grz_shape roll_shape(double x, double y, int32_t size);

void note(int64_t value);
void note_number(double value);
void note_vec(grz_vec value);
void note_shape(const grz_shape *shape);
void note_impact(const grz_impact *impact);
void note_cell(grz_cell cell);
void note_hits(int32_t total, const grz_hit *hits, int32_t capacity);

#endif

/* What the world's workloads share: a world made from a pair_scene, and the plain code that a game
 * would write in its place. */
#ifndef BENCH_WORLD_SCENE_H
#define BENCH_WORLD_SCENE_H

#include <graze/world.h>

#include "pair_scene.h"

/* A world with room for `count` bodies. Ends the program if there is no memory. */
grz_world *new_bench_world(int32_t count);

/* Adds an actor as a box. */
grz_body add_actor(grz_world *world, const actor *box, const grz_body_options *options);

/* A grid, built once, of boxes that stand still. Each is filed in every cell that it touches. */
enum { STILL_CELL = 32 };

typedef struct filed_box {
    float left, top, right, bottom;
    int32_t id;
} filed_box;

typedef struct still_grid {
    int32_t columns;
    int32_t *starts;
    filed_box *boxes;
} still_grid;

still_grid file_still_boxes(const pair_scene *scene);
void still_grid_free(const still_grid *grid);

/* Lists the boxes that overlap one more as {their id, its id}, and returns the new count. A box
 * counts in the cell where the shared area begins, and so only once. */
static inline int32_t find_still_boxes(const still_grid *grid, filed_box box, grz_pair *pairs,
                                       int32_t count) {
    for (int32_t row = (int32_t)box.top / STILL_CELL; row <= (int32_t)box.bottom / STILL_CELL;
         row++) {
        for (int32_t column = (int32_t)box.left / STILL_CELL;
             column <= (int32_t)box.right / STILL_CELL; column++) {
            const int32_t *start = &grid->starts[row * grid->columns + column];
            for (int32_t i = start[0], end = start[1]; i < end; i++) {
                const filed_box other = grid->boxes[i];
                pairs[count] = (grz_pair){other.id, box.id};
                count +=
                    (other.left < box.right) & (box.left < other.right) & (other.top < box.bottom) &
                    (box.top < other.bottom) &
                    ((uint32_t)(int32_t)GREATER(box.left, other.left) / STILL_CELL ==
                     (uint32_t)column) &
                    ((uint32_t)(int32_t)GREATER(box.top, other.top) / STILL_CELL == (uint32_t)row);
            }
        }
    }
    return count;
}

/* An event in a list of pairs. */
static inline grz_pair event_as_pair(int32_t a, int32_t b, grz_event_kind kind) {
    return (grz_pair){a, 4 * b + (int32_t)kind};
}

/* The last tick's pairs, in a hash table with a chain for each `a`. One block, for free(). */
typedef struct pair_history pair_history;

/* `chains` is a power of two. */
pair_history *new_pair_history(int32_t chains);

/* Turns a list of this tick's pairs into its events, and returns how many there are. */
int32_t pairs_to_events(pair_history *history, grz_pair *pairs, int32_t count);

/* The sum of bench_digest over a list. */
uint64_t digest_of_pairs(const grz_pair *pairs, int32_t count);

/* Chipmunk's spatial hash and its narrow phase, over a hitbox for each of the scene's actors. */
contender world_chipmunk(pair_scene *scene, const grz_shape *hitboxes, hash_setting hash);
void world_chipmunk_free(const contender *chipmunk);

#endif

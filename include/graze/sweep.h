/* Shapes in motion: shape casts and raycasts, which find what a mover hits however fast it goes.
 *
 * Whether there is a hit is exact. Its time is never late, and less than 1/32,768 early. */
#ifndef GRAZE_SWEEP_H
#define GRAZE_SWEEP_H

#include "shape.h"

typedef struct grz_sweep_options {
    /* Pass over an obstacle that the mover already touches or overlaps, if the move slides along
     * it or leads out of it. A ball can then bounce from where it stopped, with no nudge. */
    bool ignore_leaving;
    GRZ_RESERVED_LESS(1);
    /* Treat the obstacles of grz_sweep_all as one surface, as the tiles of a map are: where they
     * touch there is no corner and no seam. The sweep then has one hit at most, the first. */
    bool one_surface;
} grz_sweep_options;

/* Where a move ends. On a miss, `time` is 1 and `travel` is the whole move. */
typedef struct grz_impact {
    bool hit;
    int32_t index; /* which obstacle, when there are several; -1 on a miss */
    double time;   /* from 0 to 1 */
    /* Of length 1, from the obstacle toward the mover. For shapes that overlap from the start it
     * is the minimum translation; in a mask or a map, that of the span or tile entered deepest. */
    grz_vec normal;
    grz_vec point;  /* the middle of what touches */
    grz_vec travel; /* the part of the move that can be made without penetrating */
    grz_vec stop;   /* the mover's grz_position after that travel */
    GRZ_RESERVED;
} grz_impact;

/* A rotation about a pivot that may itself move, both at an even pace. */
typedef struct grz_swing {
    grz_vec pivot; /* where it starts, in the world */
    double angle;  /* how far the mover rotates: up to 360, and negative for anticlockwise */
    double dx, dy; /* how far the pivot moves */
    GRZ_RESERVED;
} grz_swing;

/* Moves a shape of any kind by (dx, dy) against another. A point sweeps as a circle of
 * radius 0. `options` may be NULL. */
GRZ_API grz_status grz_sweep(const grz_shape *mover, double dx, double dy,
                             const grz_shape *obstacle, const grz_sweep_options *options,
                             grz_impact *result);

/* Sweeps against several obstacles and returns how many are hit, by time and then by index. With
 * a capacity of 1, that is the first hit. If there is none, impacts[0] holds the miss. */
GRZ_API int32_t grz_sweep_all(const grz_shape *mover, double dx, double dy,
                              const grz_shape *obstacles, int32_t count,
                              const grz_sweep_options *options, grz_impact *impacts,
                              int32_t capacity);

/* As grz_sweep_all, for a convex mover that rotates. It never misses and is never late. It is not
 * exact: it may hit what it passes within 1/16 px plus 1/1,024 of its reach, which is the distance
 * from the pivot to the furthest of its points. An impact's `travel` is the pivot's. */
GRZ_API int32_t grz_swing_all(const grz_shape *mover, const grz_swing *swing,
                              const grz_shape *obstacles, int32_t count, grz_impact *impacts,
                              int32_t capacity);

/* The first obstacle on the ray from (x, y) to (x + dx, y + dy). */
GRZ_API grz_status grz_ray(double x, double y, double dx, double dy, const grz_shape *obstacles,
                           int32_t count, grz_impact *result);

/* Returns how many obstacles lie on a ray, by time and then by index. */
GRZ_API int32_t grz_ray_all(double x, double y, double dx, double dy, const grz_shape *obstacles,
                            int32_t count, grz_impact *impacts, int32_t capacity);

/* A velocity after it hits a surface. `bounciness` runs from 0 (slide along) to 1 (reflect). A
 * velocity that already leads away, or that is past the limits, comes back unchanged. */
GRZ_API grz_vec grz_bounce(double vx, double vy, grz_vec normal, double bounciness);

#endif

/* Move and slide: a character controller for any convex shape, among any mix of tile maps, shapes,
 * polylines and masks, seen from above or under gravity.
 *
 *     const grz_obstacle level[] = {{.map = &map}, {.polyline = &hill}};
 *     const grz_slide_options walker = {.up = {0, -1}, .step_up = 4, .snap_down = 4};
 *     grz_slid slid;
 *     grz_move_and_slide(&hero, vx, vy + gravity, level, 2, &walker, &slid);
 *     vy = slid.velocity.y;
 *
 * There is no margin: a body stops touching what it hits. A call that fails leaves the body where
 * it was. docs/slide.md shows each rule in a picture. */
#ifndef GRAZE_SLIDE_H
#define GRAZE_SLIDE_H

#include "move.h"

/* One part of a level. Set one of `shape`, `polyline` and `map`; with none, it is an empty slot.
 * All that it points at is borrowed for the call. */
typedef struct grz_obstacle {
    const grz_shape *shape; /* of any kind, masks included */
    const grz_polyline *polyline;
    const grz_tilemap *map;

    /* Optional: where it is now, as for grz_place. A mask can neither rotate nor scale, and a
     * map can only be moved. */
    const grz_pose *pose;
    /* Optional: where it was a tick ago. Between the two it carries, pushes and crushes, rotating
     * the shorter way round. Its flips and scale are those of `pose` throughout. */
    const grz_pose *previous;

    /* If not (0, 0), the normal of the only side that blocks. It flips and rotates with the pose.
     * If that is a floor's normal, it bears a body or lets it pass, and is never a wall. */
    grz_vec one_way;
    /* It is listed when the body passes through it, and blocks nothing unless it is one-way. */
    bool trigger;
    GRZ_RESERVED;
} grz_obstacle;

/* A surface that a body touches, or a trigger that it passes. Of several obstacles or tiles that
 * make one flat surface, it names the one nearest the body's middle. */
typedef struct grz_slide_contact {
    int32_t obstacle; /* its index in the call's list, or among a body's parts; otherwise -1 */
    bool trigger;     /* then `normal` is (0, 0), and `point` is the middle of the trigger */
    uint64_t body;    /* in a world, the obstacle's grz_body; otherwise 0 */
    grz_cell cell;    /* the tile, if the obstacle is a map */
    grz_vec normal;   /* of length 1, toward the body; on a mask, its smooth normal */
    grz_vec point;    /* the middle of what touches */
    GRZ_RESERVED;
} grz_slide_contact;

typedef struct grz_slide_options {
    /* The direction against gravity, of any length. With (0, 0) the game is seen from above: every
     * surface is a wall, nothing carries, and the next three fields do nothing. */
    grz_vec up;
    double max_slope; /* the steepest floor, in degrees; 0 means 45, and from 89 to 90 mean 89 */
    double step_up;   /* a walker on a floor climbs a kerb of at most this height */
    double snap_down; /* and follows the ground down a step of this height, unless it moves up */

    bool drop_through; /* pass through all that is one-way */
    /* How far a body that starts inside something may be pushed out. 0 means less than its diameter
     * or the shorter side of its bounds, but at least 1 px. */
    double max_push;
    /* A body that catches a corner by at most this many pixels is shifted around it, though never
     * against its own move. With `up`, only a ceiling's corner counts. */
    double nudge;

    /* Optional: gets the surfaces in the order that the body met them, and the triggers that it
     * passed. A one-way tile counts as a trigger too while the body is in it, as a ladder's top. */
    grz_slide_contact *contacts;
    int32_t contact_capacity;
    GRZ_RESERVED;
} grz_slide_options;

/* What happened on a move. */
typedef struct grz_slid {
    bool on_floor;            /* it ends standing on one */
    bool on_wall, on_ceiling; /* it ran into one, or one ran into it */
    bool stuck;               /* it began too deep inside something solid, and stayed there */
    bool crushed;             /* a moving obstacle pushed it further than it could go */
    /* It has no floor, yet cannot fall: it is caught between walls. Let a player jump from here. */
    bool wedged;
    /* With a buffer for contacts, how many there were. Past the capacity, one may count twice. */
    int32_t contact_count;
    grz_vec travel;          /* from where it was to where it is */
    grz_vec carried;         /* the part of that which moving obstacles caused */
    grz_vec velocity;        /* (dx, dy) with the blocked part removed: the next tick's move */
    grz_slide_contact floor; /* what it stands on, which carries it on the next tick */
    grz_slide_contact wall;  /* with `on_wall`, the last one that it met */
    GRZ_RESERVED;
} grz_slid;

/* Moves a convex body by (dx, dy), sliding along what it hits. Each tick, move the obstacles first
 * and then each body once. `options` and `slid` may be NULL.
 * 1. A body that starts inside something solid is pushed out, as by grz_push_out.
 * 2. Moving obstacles carry and push it. Their order in the list does not matter.
 * 3. It goes straight to the first contact, and what is left of the move is projected onto the
 *    surface. Obstacles that touch are one surface, with no seams.
 * 4. With `up`, it keeps all of its move across `up` on floors and ceilings, and climbs no wall.
 * A point or a bare segment moves with a radius of 1/256 px, so that it has a side to stay on. */
GRZ_API grz_status grz_move_and_slide(grz_shape *body, double dx, double dy,
                                      const grz_obstacle *obstacles, int32_t count,
                                      const grz_slide_options *options, grz_slid *slid);

/* What grz_move_and_slide_batch says of a body, beside GRZ_STUCK, GRZ_CRUSHED and GRZ_REFUSED.
 * They test the outcomes of grz_move_batch too. Here a wall on either side sets both bits. */
enum { GRZ_ON_FLOOR = GRZ_DOWN, GRZ_ON_WALL = GRZ_LEFT | GRZ_RIGHT, GRZ_ON_CEILING = GRZ_UP };

/* grz_move_and_slide for each living item of a batch of GRZ_CIRCLES or GRZ_BOXES, by its velocity_x
 * and velocity_y. The new positions are written to the arrays of x and y. Where those cannot hold a
 * position, they get the nearest that is free and on the same floor. Bodies do not block each
 * other, and no contacts are listed. `outcomes`, if not NULL, gets a byte of bits for each item. */
GRZ_API grz_status grz_move_and_slide_batch(const grz_batch *bodies, const grz_obstacle *obstacles,
                                            int32_t count, const grz_slide_options *options,
                                            uint8_t *outcomes);

/* Depenetration: moves a convex body the shortest way that clears all the solid obstacles at once,
 * where they are now. If that is further than `max_push`, which is as in grz_slide_options, the
 * body stays and is `stuck`. Of `slid`, which may be NULL, only that and `travel` are set. */
GRZ_API grz_status grz_push_out(grz_shape *body, const grz_obstacle *obstacles, int32_t count,
                                double max_push, grz_slid *slid);

/* The normal of the slope that a mask shape's pixels draw near (x, y), such as a sweep's `point`.
 * True corners stay sharp. With no outline within 2 px, the normal is (0, 0). */
GRZ_API grz_status grz_mask_normal(const grz_shape *mask, double x, double y, grz_vec *normal);

#endif

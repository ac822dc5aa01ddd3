/* Moving a box through a level: flush against walls, along floors and up slopes, at any speed.
 *
 *     grz_rect player = {32, 16, 12, 14};
 *     grz_moved moved;
 *     grz_move(&player, vx, vy, &map, NULL, &moved);
 *     if (moved.blocked & GRZ_DOWN) {
 *         vy = 0;
 *     }
 *
 * Every solid and one-way shape of the map's tiles blocks, and touching is free. The map may be
 * NULL, to move among solid boxes alone. A body with no area hits nothing. A call that fails leaves
 * the body where it was. docs/movement.md shows each rule in a picture. */
#ifndef GRAZE_MOVE_H
#define GRAZE_MOVE_H

#include "tilemap.h"

/* The sides of a body, as bits. */
typedef enum grz_side { GRZ_LEFT = 1, GRZ_RIGHT = 2, GRZ_UP = 4, GRZ_DOWN = 8 } grz_side;

/* A solid box that is no part of the map: a crate, a door, a moving platform. Each tick, move the
 * solids first and then each body once. Their order in a list does not affect where a body ends. */
typedef struct grz_solid {
    grz_rect box; /* where it is now */
    grz_vec by;   /* how far it came in this tick; it carries and pushes bodies by that much */
    bool one_way;
    GRZ_RESERVED;
} grz_solid;

/* A tile or a solid that a body touches. */
typedef struct grz_touch {
    bool hit;       /* false only from a probe that finds nothing */
    int32_t solid;  /* an index in the options' solids, or -1 for a tile */
    grz_cell cell;  /* the tile; for a solid, only `kind` is set */
    grz_vec normal; /* of length 1, toward the body; (0, 0) for a trigger */
    grz_vec point;  /* the middle of what touches; for a trigger, its own middle */
    GRZ_RESERVED;
} grz_touch;

typedef struct grz_move_options {
    bool drop_through;  /* pass through one-way tiles and solids */
    bool stay_grounded; /* follow a floor slope downhill, unless the move leads up */
    /* A body that catches a corner by at most this many pixels is shifted around it, though never
     * against its own move. */
    double nudge;
    uint32_t nudge_sides; /* the blocked sides that get a nudge; 0 means all */

    const grz_solid *solids;
    int32_t solid_count;

    /* Optional: gets what the body runs into, slides along or is pushed by, and the triggers that
     * it passes, once for each face. They come by the straight stretches of its path, in order. */
    grz_touch *touches;
    int32_t touch_capacity;
    GRZ_RESERVED_LESS(8);

    /* A body on the ground climbs kerbs of up to this many pixels, unless its move leads up. */
    double step_up;
} grz_move_options;

/* What happened on a move. */
typedef struct grz_moved {
    uint32_t blocked; /* the grz_side bits on which the body's own move was stopped or deflected */
    bool stuck;       /* it began too deep inside something solid, and stayed there */
    bool crushed;     /* a moving solid pushed it further than it could go */
    /* With a buffer for touches, how many there were. Past the capacity, one may count twice. */
    int32_t touch_count;
    GRZ_RESERVED;
} grz_moved;

/* Moves a body by (dx, dy), or as far as it can go. `moved` may be NULL.
 * 1. A body that starts inside something solid is pushed out along one axis by the shortest way
 *    (ties: up, left, right, down), if that is at most half a tile or, with no map, half the body.
 *    Moving solids then carry and push it.
 * 2. It travels its straight line to the first contact, stops flush there on the blocked axis, and
 *    finishes the move on the other. Arriving flush with nothing left to go is not blocked.
 * 3. Of contacts at one instant, faces come before corners. On an exact corner x goes on.
 * 4. A one-way tile blocks only a body that comes onto its top from above, corners included.
 * 5. A slope blocks y. The body keeps all of its x, and rises or sinks as the slope demands. Any
 *    face that is neither level nor upright is a slope, and so is a curve. */
GRZ_API grz_status grz_move(grz_rect *body, double dx, double dy, const grz_tilemap *map,
                            const grz_move_options *options, grz_moved *moved);

/* The classic console rule: take the whole step if the body is free there; otherwise x alone if
 * that is free, and then y alone. A refused axis does not move at all, and counts as blocked. */
GRZ_API grz_status grz_step(grz_rect *body, double dx, double dy, const grz_tilemap *map,
                            grz_moved *moved);

/* What a body stands on (GRZ_DOWN), leans on (GRZ_LEFT, GRZ_RIGHT) or has right above it. Of
 * several things it gives a moving solid first, then the one nearest the middle of that side. A
 * slope is ground or ceiling, and never a wall. */
GRZ_API grz_status grz_probe(const grz_rect *body, grz_side side, const grz_tilemap *map,
                             const grz_move_options *options, grz_touch *touch);

/* What grz_move_batch says of a body, beside the sides on which it was blocked. */
enum {
    GRZ_STUCK = 16,
    GRZ_CRUSHED = 32,
    GRZ_REFUSED = 64 /* grz_move would have failed for it, so it was left alone */
};

/* grz_move for each living item of a batch of GRZ_BOXES, by its velocity_x and velocity_y. The new
 * positions are written to the arrays of x and y, as the nearest that those can hold and the body
 * can reach. Bodies do not block each other, and no touches are listed. `outcomes`, if not NULL,
 * gets a byte of bits for each item. */
GRZ_API grz_status grz_move_batch(const grz_batch *bodies, const grz_tilemap *map,
                                  const grz_move_options *options, uint8_t *outcomes);

#endif

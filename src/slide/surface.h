/* Casts through a scene, and what they hit as a surface: with one-way sides, without the seams
 * between pieces, and with pixels as the slope that they draw. */
#ifndef GRAZE_SRC_SLIDE_SURFACE_H
#define GRAZE_SRC_SLIDE_SURFACE_H

#include "slide/scene.h"

enum {
    /* Pieces that were meant to be flush can differ by this many units, once each is rounded. */
    SEAM_LIP = 2,
    /* A staircase of pixels is never deeper than a pixel's diagonal. */
    PIXEL_ROUGHNESS = 3 * GRZ_ONE / 2,
    STEEPEST_LEDGE = 64,               /* as a gradient */
    COSINE_IN_LINE = UNIT - UNIT / 128 /* of 7 degrees */
};

typedef struct surface_hit {
    vec stop;        /* a free position, as near the contact as whole units allow */
    unit_vec normal; /* of the surface */
    unit_vec facet;  /* of the very edge or curve that is in the way */
    /* Where the two differ, the body gets past the facet if it is this far out from the surface. */
    grz_fixed roughness;
    bool on_corner;   /* it is a corner of the obstacle that touches */
    bool on_ledge;    /* and can hang there: the corner is the edge of a floor, within a step */
    grz_fixed height; /* of the contact above the body's sole */
    vec from, to;     /* the stretch of the obstacle that touches */
    child_tag tag;
} surface_hit;

static inline vec hit_point(const surface_hit *hit) {
    return (vec){(hit->from.x + hit->to.x) / 2, (hit->from.y + hit->to.y) / 2};
}

typedef enum surface_kind { SURFACE_FLOOR, SURFACE_WALL, SURFACE_CEILING } surface_kind;

static inline surface_kind kind_of_surface(const slide_rules *rules, unit_vec normal) {
    const int32_t upward = cosine_between(normal, rules->up);
    return upward >= rules->floor_cosine    ? SURFACE_FLOOR
           : -upward >= rules->floor_cosine ? SURFACE_CEILING
                                            : SURFACE_WALL;
}

static inline bool is_floor_normal(const slide_rules *rules, unit_vec normal) {
    return cosine_between(normal, rules->up) >= rules->floor_cosine;
}

static inline bool can_stand_on(const slide_rules *rules, const surface_hit *hit) {
    return hit->on_ledge || is_floor_normal(rules, hit->normal);
}

/* How far down to look for what a walker stands on. A unit away from a steep ledge is many above,
 * and a cast of a few units cannot follow a slanted `up`. */
static inline grz_fixed floor_depth(const slide_rules *rules) {
    const bool deep = rules->step_up || rules->snap_down || (rules->up.x && rules->up.y);
    return rules->footing + (deep ? 2 * STEEPEST_LEDGE : 0);
}

/* A fall to a floor, times TIME_END, is less than this if a walker stands on it. */
static inline int64_t footing_limit(const slide_rules *rules) {
    return (int64_t)rules->footing * TIME_END - floor_depth(rules);
}

/* Where a floor that is such a fall away is judged from. Another piece may stop the walker a unit
 * or two sooner, so that is no lower than need be. */
static inline vec footing_stop(const slide_rules *rules, vec at, int64_t fall) {
    return vec_add(at, units_along(rules->up, -max64(0, (fall >> TIME_BITS) - SEAM_LIP)));
}

/* A body does not rotate with a piece, so in a part of a tick its corners dig in by up to this. */
static inline int64_t deepest_dig(const slide_scene *scene) {
    const aabb body = scene->body_bounds;
    return (int64_t)(longer_side(vec_sub(body.max, body.min)) / 24 + SEAM_LIP + 1) * UNIT;
}

/* Whether a normal is on the side that a piece blocks from. The sides of a box that is a little
 * askew are not. A piece that faces as a floor does, or as a ceiling, blocks only as one. */
bool grzi_is_blocking_side(const slide_rules *rules, const child_tag *tag, unit_vec normal);

/* The way out of a piece for a point inside: the closest, unless that is on a side that does not
 * block. Then it is the closest edge that does. Returns false if there is none. */
bool grzi_blocking_exit(const slide_rules *rules, slide_piece *piece, vec at, half_plane *exit);

/* Whether a path that starts outside a piece is stopped by it. */
bool grzi_piece_blocks(slide_scene *scene, slide_piece *piece, vec from, vec by);

/* The search for the first piece in the way. Each piece may be offered a path of its own. */
typedef struct first_entry {
    slide_scene *scene;
    slide_piece *piece; /* NULL until there is one */
    piece_entry entry;
    vec from, by;
    slide_piece kept; /* for a piece that lasts only as long as its visit */
} first_entry;

void grzi_offer_piece(first_entry *first, slide_piece *piece, vec from, vec by);

/* The surface at an entry that was found. Its stop may be up to a unit inside. */
void grzi_entry_surface(const first_entry *first, surface_hit *out);

/* The surface of an edge that is a floor, and is neither of a mask nor near another piece. */
void grzi_lone_edge_surface(const slide_scene *scene, slide_piece *piece, int32_t edge, vec stop,
                            surface_hit *out);

/* Whether the body can go straight from a free position by so much. This is exact. */
bool grzi_path_is_clear(slide_scene *scene, vec from, vec by);

/* Returns false if that path is clear, and otherwise says what is in the way. */
bool grzi_cast_body(slide_scene *scene, vec from, vec by, surface_hit *out);

/* What a walker stands on. Of several floors, it is the one nearest its middle, and a still one
 * before a moving one. */
bool grzi_find_floor(slide_scene *scene, vec at, surface_hit *out);

/* Where several pieces make one flat surface, makes a hit name the one nearest the body's middle.
 * This is for the caller's eyes, and steers nothing. */
void grzi_middle_of_surface(slide_scene *scene, surface_hit *hit);

#endif

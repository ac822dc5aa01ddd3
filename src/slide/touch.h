/* Where a body touches one piece, and which way that piece faces there. */
#ifndef GRAZE_SRC_SLIDE_TOUCH_H
#define GRAZE_SRC_SLIDE_TOUCH_H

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

/* Whether it is a corner of the obstacle that touches, and no side of it. */
static inline bool touches_a_corner(const minkowski *outline, feature touched) {
    return touched.kind == FEATURE_CORNER ||
           vec_equal(outline->on_obstacle[touched.index],
                     outline->on_obstacle[next_corner(outline, touched.index)]);
}

/* The edges on either side of an edge or a corner. */
static inline int32_t edge_beside(const minkowski *outline, feature touched, bool after) {
    if (!after) {
        return previous_corner(outline, touched.index);
    }
    return touched.kind == FEATURE_EDGE ? next_corner(outline, touched.index) : touched.index;
}

/* Whether a body is caught by no more than a lip: it is all but outside the line of an edge. */
static inline bool nearly_clears(slide_piece *piece, int32_t edge, vec at) {
    const minkowski *outline = &piece->outline;
    const vec span = minkowski_edge(outline, edge);
    const int64_t height = vec_cross(vec_sub(at, outline->corners[edge]), span);
    /* The first test only saves a square root. */
    return outline->count > 1 &&
           height >= (int64_t)(outline->radius - 2 * SEAM_LIP) * longer_side(span) &&
           plane_depth(piece_edge_plane(piece, edge), at) <= (int64_t)SEAM_LIP * UNIT;
}

/* The normal of the edge or the curve by which a path enters a piece. */
unit_vec grzi_entry_facet(slide_piece *piece, piece_entry entry, vec from, vec by);

/* The normal of the steepest floor, clockwise (side 1) or anticlockwise (-1) of `up`. */
unit_vec grzi_steepest_floor(const slide_rules *rules, int32_t side);

/* Fills in what the piece alone says of a hit that has its facet and its stop. */
void grzi_describe_facet(const slide_scene *scene, const slide_piece *piece, feature touched,
                         surface_hit *hit);

/* Gives a hit on a mask the normal of the slope that its pixels draw. */
void grzi_smooth_pixels(const slide_scene *scene, surface_hit *hit);

#endif

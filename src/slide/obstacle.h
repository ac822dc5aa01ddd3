/* Obstacles as move and slide reads them: checked, in units, and split into convex children.
 *
 * The engine knows no list of obstacles. It asks an obstacle_source which ones lie near a region,
 * so a caller's array and a world's bodies are served alike. */
#ifndef GRAZE_SRC_SLIDE_OBSTACLE_H
#define GRAZE_SRC_SLIDE_OBSTACLE_H

#include <graze/slide.h>

#include "geometry/angle.h"
#include "geometry/shape.h"
#include "tiles/map.h"

/* A moment of the tick runs from 0, at the previous poses, to this, at the present ones. */
enum { MOMENT_NOW = 1 << 16 };

typedef struct rigid_pose {
    vec at;
    uint16_t angle;
} rigid_pose;

typedef struct obstacle_view {
    /* One of the three. */
    const grz_shape *shape;
    const grz_polyline *polyline;
    tile_view tiles;

    /* It is flipped, its pivot is taken to (0, 0), and it is scaled, as in a grz_pose. Then it is
     * posed. */
    bool flip_x, flip_y;
    vec pivot, frame;
    vec scale; /* out of SCALE_ONE; (0, 0) if it is not scaled */
    rigid_pose before, now;

    unit_vec one_way; /* before it is flipped and posed; zero if every side blocks */
    bool trigger;
    bool kept_clear; /* it came round the body, and not straight, so it carries but does not push */
    int32_t index;   /* these two name it in a contact */
    uint64_t body;
} obstacle_view;

typedef void obstacle_visitor(void *context, const obstacle_view *obstacle);

typedef struct obstacle_source {
    /* Visits once, in any order, each obstacle that touches the region at any moment of the tick.
     * It may visit others too, and a visitor may call it again. */
    grz_status (*find)(const void *data, aabb region, obstacle_visitor *visit, void *context);
    const void *data;
} obstacle_source;

/* A mask shape, without the room for a polygon's corners. */
typedef struct placed_mask {
    const grz_mask *mask;
    vec at;
    bool flip_x, flip_y;
} placed_mask;

/* All that is known of a convex child but its shape. It outlives the visit. */
typedef struct child_tag {
    int32_t index;
    bool blocks, trigger;
    vec shift; /* of its obstacle's pose in the tick */
    int32_t turn;
    uint64_t body;
    grz_cell cell;
    unit_vec one_way;
    placed_mask pixels; /* the mask that it is a span of, if any */
} child_tag;

typedef struct child_search {
    aabb region;
    grz_fixed span_reach; /* a mask's spans are cut off this far outside the region */
    int32_t moment;
    void (*visit)(void *context, const grz_shape *shape, const child_tag *tag);
    void *context;
} child_search;

/* Each quarter is a few stores, where gcc would clear the whole with a slow string instruction. */
ALWAYS_INLINE void clear_record(void *record, size_t size) {
    uint8_t *bytes = record;
    fill_bytes(bytes, 0, size / 4);
    fill_bytes(bytes + size / 4, 0, size / 4);
    fill_bytes(bytes + size / 4 * 2, 0, size / 4);
    fill_bytes(bytes + size / 4 * 3, 0, size - size / 4 * 3);
}

/* The angle that an obstacle rotates by in the tick, the shorter way round. */
static inline int32_t obstacle_turn(const obstacle_view *obstacle) {
    return (uint16_t)(obstacle->now.angle - obstacle->before.angle + 2 * QUARTER_TURN) -
           2 * QUARTER_TURN;
}

static inline bool obstacle_moves(const obstacle_view *obstacle) {
    return !vec_equal(obstacle->before.at, obstacle->now.at) || obstacle_turn(obstacle) != 0;
}

static inline bool child_moves(const child_tag *tag) {
    return !vec_is_zero(tag->shift) || tag->turn != 0;
}

/* Visits the convex children that touch a region, edges included, and maybe others. A malformed
 * tile or point is passed over, and its error is returned. */
grz_status grzi_obstacle_children(const obstacle_view *obstacle, const child_search *search);

/* One of an obstacle's own points, flipped, scaled and seen from its pivot. */
vec grzi_seen_from_pivot(const obstacle_view *obstacle, vec point);

/* A box that holds an obstacle throughout the tick. A closed map is everywhere. */
aabb grzi_obstacle_reach(const obstacle_view *obstacle);

/* How far the part of an obstacle that is at `point` at one moment goes until another. */
vec grzi_obstacle_shift(const obstacle_view *obstacle, vec point, int32_t from, int32_t to);

#endif

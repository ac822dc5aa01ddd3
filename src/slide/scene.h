/* The level as one body sees it during one call: the pieces near it, at some moment of the tick.
 *
 * A move casts several times within a small region, so that region's pieces are gathered once. A
 * cast that leaves it, or a region with too many, goes to the source again. The answers are the
 * same either way, and there is no limit to the number of pieces. */
#ifndef GRAZE_SRC_SLIDE_SCENE_H
#define GRAZE_SRC_SLIDE_SCENE_H

#include "slide/piece.h"

/* A caller's options, checked and in units. */
typedef struct slide_rules {
    unit_vec up;          /* zero if seen from above */
    int32_t floor_cosine; /* a floor's normal has at least this much of `up`, out of UNIT */
    int32_t floor_sine;
    grz_fixed step_up, snap_down, nudge;
    grz_fixed max_push; /* 0 leaves it to the body's size */
    /* A body stands on a floor that is less than this below it. Whole positions seldom lie exactly
     * on a slope. */
    grz_fixed footing;
    bool drop_through;
} slide_rules;

enum { GATHERED_PIECES = 15 };

typedef struct slide_scene {
    obstacle_source source;
    slide_rules rules;
    grz_shape body; /* at the position (0, 0) */
    aabb body_bounds;
    int64_t sole;      /* the height of its lowest point along `up`, times UNIT */
    grz_status status; /* the first error of any obstacle */

    int32_t moment;
    bool skip_moving;
    grz_fixed span_reach; /* as in child_search */

    /* Set by gathering. */
    bool any_moving;     /* an obstacle moves in or near the region */
    int32_t widest_turn; /* of those */
    aabb region;         /* of positions */
    int32_t count;       /* more than GATHERED_PIECES if they do not all fit */
    slide_piece pieces[GATHERED_PIECES];
} slide_scene;

static inline bool rules_have_up(const slide_rules *rules) {
    return !vec_is_zero(rules->up);
}

/* All that the body covers from any position in a region. */
static inline aabb scene_cover(const slide_scene *scene, aabb positions) {
    return (aabb){vec_add(positions.min, scene->body_bounds.min),
                  vec_add(positions.max, scene->body_bounds.max)};
}

static inline aabb path_region(vec from, vec by) {
    return aabb_swept((aabb){from, from}, by);
}

typedef void piece_visitor(void *context, slide_piece *piece);

/* The height of a convex shape's lowest point along a direction, times UNIT. */
int64_t grzi_lowest_height(const grz_shape *shape, unit_vec up);

/* Puts a convex body that is not empty into a scene whose source and rules are set. */
void grzi_scene_enter(slide_scene *scene, const grz_shape *body);

/* Sets the moment, and gathers the pieces that block in a region of positions. */
void grzi_scene_gather(slide_scene *scene, aabb region, int32_t moment, bool skip_moving);

/* Visits each obstacle that the body may touch from a region of positions. */
void grzi_scene_obstacles(slide_scene *scene, aabb region, obstacle_visitor *visit, void *context);

/* Visits the pieces of one obstacle that block there. */
void grzi_obstacle_pieces(slide_scene *scene, const obstacle_view *obstacle, aabb region,
                          piece_visitor *visit, void *context);

/* Visits the pieces that block in a region of positions, and maybe others. */
void grzi_scene_pieces(slide_scene *scene, aabb region, piece_visitor *visit, void *context);

/* A long path is searched in stretches, so that the cost follows it and not its bounds. */
static inline int32_t stretch_count(const slide_scene *scene, vec by) {
    enum { SHORTEST = 64 * GRZ_ONE };
    const vec size = vec_sub(scene->body_bounds.max, scene->body_bounds.min);
    return longer_side(by) < SHORTEST ? 1
                                      : longer_side(by) / max32(SHORTEST, longer_side(size)) + 1;
}

static inline int32_t stretch_start(int32_t stretch, int32_t count) {
    return (int32_t)((int64_t)stretch * TIME_END / count);
}

aabb grzi_stretch_region(vec from, vec by, int32_t stretch, int32_t count);

#endif

#include "world/blocking.h"

#include "geometry/cast.h"
#include "pair/sweep.h"

typedef struct inside_search {
    const compound *obstacle;
    motion still; /* of the child of the shape that the search has come to */
    bool found;
} inside_search;

static void note_inside(void *context, const convex_child *child) {
    inside_search *search = context;
    search->found = search->found ||
                    (!child->one_way && grzi_penetrates(&search->still, (vec){0, 0}, child->shape));
}

static void search_around_child(void *context, const convex_child *child) {
    inside_search *search = context;
    search->still.mover = child->shape;
    search->still.margin = shape_is_round(child->shape) && child->shape->radius == 0;
    if (!search->found) {
        find_between(&search->still, search->obstacle, (vec){0, 0}, (vec){0, 0}, note_inside,
                     search);
    }
}

bool grzi_is_inside(const grz_shape *shape, const compound *obstacle) {
    const motion still = {.mover = shape};
    inside_search search = {.obstacle = obstacle};
    grzi_shape_children(
        shape, 0, &(child_query){&still, shape_bounds(shape), false, search_around_child, &search});
    return search.found;
}

/* Rounding tilts the ends of a rotated plank. As in a slide, so slight a tilt makes no top. */
static bool lands_on_rotated(const motion *move, const grz_shape *shape, uint16_t angle) {
    const unit_vec top = grzi_direction((uint16_t)(angle - QUARTER_TURN));
    convex_cast c;
    const cast_outcome outcome =
        vec_dot(move->by, top) < 0 ? grzi_cast(&c, move, shape) : CAST_MISS;
    return outcome != CAST_MISS && outcome != CAST_LEAVE && c.depth == 0 &&
           vec_dot(grzi_cast_contact(&c, move, shape).normal, top) > (int64_t)UNIT * (UNIT / 32);
}

typedef struct one_way_search {
    const child_query *query;
    uint16_t angle;
} one_way_search;

/* A cast knows only the one-way children that face up. Any other is solid or absent, by the move.
 */
static void visit_one_way_child(void *context, const convex_child *child) {
    const one_way_search *search = context;
    const bool upright = search->angle == 0;
    if (upright || lands_on_rotated(search->query->move, child->shape, search->angle)) {
        visit_child(search->query, &(convex_child){child->shape, child->id, upright});
    }
}

void grzi_find_in_one_way(const void *data, const child_query *query) {
    const one_way_shape *plank = data;
    one_way_search search = {query, plank->angle};
    grzi_shape_children(
        plank->shape, plank->index,
        &(child_query){query->move, query->region, false, visit_one_way_child, &search});
}

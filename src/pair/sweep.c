#include "pair/sweep.h"

#include "geometry/cast.h"
#include "geometry/joint.h"
#include "geometry/pair_cast.h"
#include "mask/spans.h"

enum { MASK_SEGMENT = 16 * GRZ_ONE, SETTLING_PASSES = 8 };

void grzi_shape_children(const grz_shape *shape, int32_t index, const child_query *query) {
    if (shape->kind == GRZ_MASK) {
        grzi_mask_children(shape, index, query);
    } else {
        visit_child(query, &(convex_child){.shape = shape, .id = {.index = index}});
    }
}

static void find_in_shape(const void *shape, const child_query *query) {
    grzi_shape_children(shape, 0, query);
}

compound grzi_shape_compound(const grz_shape *shape) {
    return (compound){find_in_shape, shape, shape->kind == GRZ_MASK ? MASK_SEGMENT : 0};
}

static void find_in_array(const void *data, const child_query *query) {
    const shape_array *array = data;
    for (int32_t i = 0; i < array->count; i++) {
        const grz_shape *shape = &array->shapes[i];
        if (shape->count > 0 && aabb_touch(shape_bounds(shape), query->region)) {
            grzi_shape_children(shape, i, query);
        }
    }
}

compound grzi_array_compound(const shape_array *array) {
    bool has_mask = false;
    for (int32_t i = 0; i < array->count; i++) {
        has_mask |= array->shapes[i].kind == GRZ_MASK;
    }
    return (compound){find_in_array, array, has_mask ? MASK_SEGMENT : 0};
}

static motion motion_of_span(const motion *move, const span_walk *walk) {
    return (motion){&walk->box, move->by, move->margin, move->ignore_leaving};
}

/* Backing one span off can put another inside, so this repeats until the stop stays as it is. */
void grzi_settle_mask(const motion *move, const compound *obstacle, impact *hit) {
    if (move->mover->kind != GRZ_MASK) {
        return;
    }
    for (int32_t pass = 0; pass < SETTLING_PASSES; pass++) {
        const vec before = hit->travel;
        bool changed = false;
        for (span_walk walk = {.mask = move->mover}; grzi_next_span_box(&walk);) {
            const motion span = motion_of_span(move, &walk);
            grzi_back_off(&span, obstacle, hit);
            changed |= !vec_equal(hit->travel, before);
        }
        if (!changed) {
            return;
        }
    }
    hit->travel = (vec){0, 0};
}

/* A mask has joints of its own, between its spans. */
static void correct_span_joint(const motion *move, const compound *obstacle, impact *hit,
                               child_id *id) {
    compound_joint joint;
    start_joint(&joint, travel_until(move->by, hit->time));
    for (span_walk walk = {.mask = move->mover}; grzi_next_span_box(&walk);) {
        const motion span = motion_of_span(move, &walk);
        grzi_joint_gather(&joint, &span, obstacle);
    }
    const vec point = id->point;
    grzi_joint_correct(&joint, move->by, hit, id);
    id->point = point;
}

/* The earliest span wins. Spans that arrive together on one face share a point, in their middle. */
static bool sweep_spans(const motion *move, const compound *obstacle, impact *out, child_id *id) {
    bool found = false;
    bool disputed = false;
    aabb points = {{0, 0}, {0, 0}};
    for (span_walk walk = {.mask = move->mover}; grzi_next_span_box(&walk);) {
        const motion span = motion_of_span(move, &walk);
        impact hit;
        child_id hit_id;
        if (!grzi_cast_compound(&span, obstacle, &hit, &hit_id)) {
            continue;
        }
        const aabb point = {hit.point, hit.point};
        if (!found || hit.time < out->time) {
            found = true;
            disputed = false;
            points = point;
            *out = hit;
            *id = hit_id;
        } else if (hit.time == out->time && vec_equal(hit.normal, out->normal)) {
            points = aabb_union(points, point);
            out->point = aabb_middle(points);
        } else if (hit.time == out->time) {
            disputed = true;
        }
    }
    if (disputed && move->margin == 0) {
        correct_span_joint(move, obstacle, out, id);
    }
    return found;
}

static motion reverse_motion(const motion *move, const grz_shape *obstacle) {
    return (motion){obstacle, vec_negate(move->by), move->margin, move->ignore_leaving};
}

/* Against a convex obstacle a mask can stand still while the obstacle moves, which is one cast. */
static bool sweep_reversed(const motion *move, const grz_shape *obstacle, impact *out) {
    const motion reverse = reverse_motion(move, obstacle);
    const compound mask = grzi_shape_compound(move->mover);
    impact hit;
    child_id id;
    if (!grzi_cast_compound(&reverse, &mask, &hit, &id)) {
        return false;
    }
    *out = (impact){hit.time, vec_negate(hit.normal),
                    vec_add(hit.point, travel_until(move->by, hit.time)), vec_negate(hit.travel)};
    return true;
}

typedef struct thin_child_search {
    const motion *move;
    bool found;
    impact *hit;
    child_id *id;
} thin_child_search;

static void keep_thin_child(void *context, const convex_child *child) {
    thin_child_search *search = context;
    const motion reverse = reverse_motion(search->move, child->shape);
    impact hit;
    if (!child->one_way && fits_a_seam(&reverse) &&
        sweep_reversed(search->move, child->shape, &hit) &&
        (!search->found || hit.time + SAME_INSTANT < search->hit->time)) {
        search->found = true;
        *search->hit = hit;
        *search->id = child->id;
        search->id->point = hit.point;
    }
}

/* With ignore_leaving, a point or a segment on the seam between two spans is only a tangent to
 * each. So such a child is also cast against the whole mask, which has no seams. */
static bool sweep_mask(const motion *move, const compound *obstacle, impact *out, child_id *id) {
    thin_child_search search = {move, sweep_spans(move, obstacle, out, id), out, id};
    if (move->ignore_leaving && move->margin == 0 && !shape_is_empty(move->mover)) {
        grz_shape bounds;
        set_box(&bounds, shape_box(move->mover));
        const vec end = travel_until(move->by, search.found ? out->time : TIME_END);
        find_between(&(motion){.mover = &bounds, .by = move->by}, obstacle, (vec){0, 0}, end,
                     keep_thin_child, &search);
    }
    return search.found;
}

bool grzi_sweep_compound(const motion *move, const compound *obstacle, impact *out, child_id *id) {
    return move->mover->kind == GRZ_MASK ? sweep_mask(move, obstacle, out, id)
                                         : grzi_cast_compound(move, obstacle, out, id);
}

static bool path_nears(const motion *move, const grz_shape *obstacle) {
    return !shape_is_empty(move->mover) && !shape_is_empty(obstacle) &&
           aabb_touch(motion_bounds(move), shape_bounds(obstacle));
}

static NEVER_INLINE bool sweep_with_mask(const motion *move, const grz_shape *obstacle,
                                         impact *out) {
    if (!path_nears(move, obstacle)) {
        return false;
    }
    if (move->mover->kind == GRZ_MASK && obstacle->kind != GRZ_MASK) {
        return sweep_reversed(move, obstacle, out);
    }
    const compound children = grzi_shape_compound(obstacle);
    child_id id;
    return move->mover->kind == GRZ_MASK ? sweep_spans(move, &children, out, &id)
                                         : grzi_cast_compound(move, &children, out, &id);
}

bool grzi_sweep(const motion *move, const grz_shape *obstacle, impact *out) {
    if (move->mover->kind == GRZ_MASK || obstacle->kind == GRZ_MASK) {
        return sweep_with_mask(move, obstacle, out);
    }
    return !shape_is_empty(move->mover) && !shape_is_empty(obstacle) &&
           grzi_cast_pair(move, obstacle, out);
}

bool grzi_sweep_time(const motion *move, const grz_shape *obstacle, int32_t *time) {
    DEBUG_ASSERT(move->mover->kind != GRZ_MASK);
    if (!path_nears(move, obstacle)) {
        return false;
    }
    if (obstacle->kind == GRZ_MASK) {
        const compound children = grzi_shape_compound(obstacle);
        return grzi_cast_compound_time(move, &children, time);
    }
    convex_cast c;
    const bool hit = grzi_cast(&c, move, obstacle) == CAST_HIT;
    *time = hit ? c.time : TIME_END;
    return hit;
}

static bool comes_before(double time, int32_t index, double other_time, int32_t other_index) {
    return time != other_time ? time < other_time : index < other_index;
}

bool grzi_impact_before(const void *a, const void *b) {
    const grz_impact *first = a;
    const grz_impact *second = b;
    return comes_before(first->time, first->index, second->time, second->index);
}

static grz_impact *impact_within(const hit_list *list, void *result) {
    return (void *)((uint8_t *)result + list->impact_offset);
}

void grzi_hit_list_add(hit_list *list, const impact *hit, int32_t index, void *result) {
    if (list->results.total == 0 ||
        comes_before(hit->time, index, list->first.time, list->first_index)) {
        list->first = *hit;
        list->first_index = index;
    }
    grzi_impact_report(impact_within(list, result), list->move, hit, index);
    grzi_top_k_add(&list->results, result);
}

int32_t grzi_hit_list_finish(hit_list *list, const compound *all, bool several) {
    const int32_t total = grzi_top_k_finish(&list->results);
    const bool is_mask = list->move->mover->kind == GRZ_MASK;
    if (total > 0 && list->results.capacity > 0 && (several || is_mask)) {
        (is_mask ? grzi_settle_mask : grzi_back_off)(list->move, all, &list->first);
        grzi_impact_report(impact_within(list, list->results.items), list->move, &list->first,
                           list->first_index);
    }
    return total;
}

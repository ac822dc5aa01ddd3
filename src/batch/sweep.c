/* One shape against a batch, both in motion. Each candidate is swept in the shape's frame: the
 * shape rests where it ended, and the item comes by the difference of their moves. */
#include "base/top_k.h"
#include "batch/circle_cast.h"
#include "batch/cull.h"
#include "batch/query.h"

/* Up to this many results are kept in order as they come. A top-k heap takes over from there. */
enum { SHORT_LIST = 128 };

typedef struct sweep_search {
    batch_view view;
    batch_moves moves;
    batch_query query;
    const grz_shape *shape;
    aabb bounds; /* of the shape, with the graze distance */
    vec by;
    bool all_circles; /* the items and the shape */
    top_k found;
    bool is_heap;
} sweep_search;

static bool timed_hit_before(const void *a, const void *b) {
    const grz_timed_hit *first = a;
    const grz_timed_hit *second = b;
    return first->time != second->time ? first->time < second->time : first->index < second->index;
}

/* Insertion sort. Hits come by rising index, and most are at time 0, so few have far to go. */
static void add_timed_hit(sweep_search *search, grz_timed_hit hit) {
    top_k *found = &search->found;
    grz_timed_hit *hits = found->items;
    if (found->total < min32(found->capacity, SHORT_LIST)) {
        int32_t at = found->total++;
        for (; at > 0 && hit.time < hits[at - 1].time; at--) {
            hits[at] = hits[at - 1];
        }
        hits[at].index = hit.index;
        hits[at].kind = hit.kind;
        hits[at].time = hit.time;
        return;
    }
    if (!search->is_heap) {
        const int32_t count = found->total;
        search->is_heap = true;
        found->total = 0;
        for (int32_t i = 0; i < count; i++) {
            const grz_timed_hit kept = hits[i];
            grzi_top_k_add(found, &kept);
        }
    }
    grzi_top_k_add(found, &hit);
}

/* sweep_item for two circles, which are a point against the sum of their radii. */
static bool sweep_circle(const sweep_search *search, const batch_item *item, vec by,
                         grz_timed_hit *out) {
    const vec centre = vec_sub(search->shape->points[0], item->at);
    const int64_t hit_radius = item->size.x + search->shape->radius;
    const int64_t graze_radius = hit_radius + search->query.graze;
    if (!ray_reaches_circle(by, centre, graze_radius)) {
        return false;
    }
    out->kind = ray_reaches_circle(by, centre, hit_radius) ? GRZ_HIT : GRZ_GRAZE;
    out->time = time_to_double(
        ray_circle_time(by, centre, out->kind == GRZ_HIT ? hit_radius : graze_radius));
    return true;
}

/* Whether and when an item, at the start of its move, hits or grazes the shape. */
static bool sweep_item(const sweep_search *search, const batch_item *item, vec by,
                       grz_timed_hit *out) {
    const grz_shape *shape = search->shape;
    grz_shape mover;
    motion move = {.mover = &mover, .by = by};
    const grz_fixed graze =
        graze_with(&search->query, view_shape(&mover, &search->view, out->index, item));
    int32_t time = 0;
    bool found = time_of_hit(&move, shape, &time);
    if (!found && graze > 0) {
        move.margin = graze;
        found = time_of_hit(&move, shape, &time);
    }
    out->kind = move.margin ? GRZ_GRAZE : GRZ_HIT;
    out->time = time_to_double(time);
    return found;
}

static void sweep_candidate(sweep_search *search, int32_t index) {
    const batch_view *view = &search->view;
    batch_item item;
    item_form form;
    vec by;
    if (!read_item(view, index, search->query.layers, &item) ||
        read_item_move(&by, view, &search->moves, index, item.at) != GRZ_OK ||
        (UNLIKELY(view->has_extras) && read_item_form(view, index, &item, &form) != GRZ_OK)) {
        return;
    }
    by = vec_sub(by, search->by);
    const aabb end = item_bounds(view->kind, &item);
    item.at = vec_sub(item.at, by);
    const bool touches =
        bounds_touch(aabb_union(item_bounds(view->kind, &item), end), search->bounds);
    count_candidates(&search->query, touches);
    grz_timed_hit hit = {.index = index};
    if (search->all_circles ? sweep_circle(search, &item, by, &hit)
                            : touches && read_item_angle(view, index, &item) &&
                                  sweep_item(search, &item, by, &hit)) {
        add_timed_hit(search, hit);
    }
}

int32_t grz_batch_sweep(const grz_batch *batch, const grz_shape *shape, double dx, double dy,
                        const grz_query *query, grz_timed_hit *hits, int32_t capacity) {
    sweep_search search;
    grz_status status = grzi_view_open(&search.view, batch);
    if (status != GRZ_OK) {
        return status;
    }
    status = first_error(open_moves(&search.moves, batch), grzi_shape_check_limits(shape));
    status = first_error(status, read_move(&search.by, dx, dy));
    status = first_error(status, read_query(&search.query, query, batch->count));
    status = first_error(status, check_buffer(hits, capacity));
    if (status != GRZ_OK || shape_is_empty(shape)) {
        return status;
    }
    search.shape = shape;
    search.bounds = aabb_grow(shape_bounds(shape), search.query.graze);
    search.found = (top_k){hits, sizeof *hits, capacity, timed_hit_before, 0};
    search.is_heap = false;
    search.all_circles = search.view.kind == GRZ_CIRCLES && shape->count == 1;

    const aabb path = aabb_swept(search.bounds, vec_negate(search.by));
    const batch_cull cull =
        start_cull(&search.view, search.moves.is_given ? &search.moves : NULL, path);
    candidate_list found;
    for (int32_t first = search.query.first; first < search.query.end;) {
        first = grzi_cull(&cull, first, search.query.end, &found);
        for (int32_t i = 0; i < found.count; i++) {
            sweep_candidate(&search, found.items[i]);
        }
    }
    return search.is_heap ? grzi_top_k_finish(&search.found) : search.found.total;
}

/* One shape against a batch at rest: the cull finds candidates, and each gets the exact test. */
#include "batch/cull.h"
#include "batch/query.h"
#include "batch/rotated.h"
#include "simd/simd.h"

typedef struct hit_search {
    batch_view view;
    batch_query query;
    const grz_shape *shape;
    aabb window; /* what an item must touch to hit or graze */
} hit_search;

#define KERNEL_FILE "batch/hits_kernel.h"
#include "simd/each_cpu.h"

/* `quick_test` is NULL unless it applies. */
static hit_class classify_item(const hit_search *search, int32_t index, rotated_test *quick_test) {
    const batch_view *view = &search->view;
    batch_item item;
    if (!read_item(view, index, search->query.layers, &item)) {
        return CLASS_MISS;
    }
    const bool touches = bounds_touch(item_bounds(view->kind, &item), search->window);
    count_candidates(&search->query, touches);
    if (!(quick_test ? rotated_may_reach(quick_test, &item) : touches) ||
        !read_item_angle(view, index, &item)) {
        return CLASS_MISS;
    }
    const hit_class quick = quick_test ? grzi_rotated_classify(quick_test, &item) : CLASS_UNSURE;
    if (quick != CLASS_UNSURE) {
        return quick;
    }
    grz_shape shape;
    grz_hit_kind kind;
    grzi_item_shape(&shape, view->kind, view->batch->shape, &item);
    return hit_or_graze(&shape, search->shape, search->query.graze, &kind) ? (hit_class)kind
                                                                           : CLASS_MISS;
}

static NEVER_INLINE void classify_items(const hit_search *search, const candidate_list *found,
                                        int32_t *classes) {
    rotated_test quick_test;
    const bool has_quick_test =
        grzi_rotated_test_start(&quick_test, &search->view, search->shape, search->query.graze);
    for (int32_t i = 0; i < found->count; i++) {
        classes[i] =
            (int32_t)classify_item(search, found->items[i], has_quick_test ? &quick_test : NULL);
    }
}

/* Circles against a circle or a point that is well inside the limits, so that an item which is near
 * it must be inside them too. */
static NEVER_INLINE void classify_circles(const hit_search *search, const candidate_list *found,
                                          int32_t *classes) {
    const batch_view *view = &search->view;
    const vec centre = vec_sub(search->shape->points[0], view->origin);
    for (int32_t i = 0; i < found->count; i++) {
        const int32_t index = found->items[i];
        classes[i] = CLASS_MISS;
        if (!(layers_value(&view->batch->layers, index) & search->query.layers)) {
            continue;
        }
        const int64_t radius = column_value(&view->width, index);
        if ((uint64_t)radius > MAX_RADIUS) {
            continue;
        }
        const int64_t dx = (int64_t)column_value(&view->x, index) - centre.x;
        const int64_t dy = (int64_t)column_value(&view->y, index) - centre.y;
        const int64_t hit_radius = radius + search->shape->radius;
        const int64_t graze_radius = hit_radius + search->query.graze;
        count_candidates(&search->query, max64(abs64(dx), abs64(dy)) <= graze_radius);
        const uint64_t distance = (uint64_t)(dx * dx) + (uint64_t)(dy * dy);
        classes[i] = class_of(distance <= (uint64_t)(hit_radius * hit_radius),
                              distance <= (uint64_t)(graze_radius * graze_radius));
    }
}

/* A branch on each class could not be predicted, so a miss is written too, and then overwritten. */
static int32_t list_hits(grz_hit *hits, int32_t capacity, int32_t total,
                         const candidate_list *found, const int32_t *classes) {
    const int32_t count = found->count;
    for (int32_t i = 0; i < count; i++) {
        const int32_t result = classes[i];
        if (total < capacity) {
            hits[total] = (grz_hit){found->items[i], result == CLASS_HIT ? GRZ_HIT : GRZ_GRAZE};
        }
        total += result != CLASS_MISS;
    }
    return total;
}

/* Far enough for a circle's radius, the graze distance and an item's radius. */
static bool is_well_inside(vec at) {
    return in_range(at.x, MAX_POSITION - 3 * MAX_RADIUS) &&
           in_range(at.y, MAX_POSITION - 3 * MAX_RADIUS);
}

static bool holds_doubles(const batch_view *view) {
    return view->x.type == COLUMN_DOUBLE || view->y.type == COLUMN_DOUBLE ||
           view->width.type == COLUMN_DOUBLE;
}

int32_t grz_batch_hits(const grz_batch *batch, const grz_shape *shape, const grz_query *query,
                       grz_hit *hits, int32_t capacity) {
    hit_search search;
    grz_status status = grzi_view_open(&search.view, batch);
    if (status != GRZ_OK) {
        return status;
    }
    status =
        first_error(grzi_shape_check_limits(shape), read_query(&search.query, query, batch->count));
    status = first_error(status, check_buffer(hits, capacity));
    if (status != GRZ_OK || shape_is_empty(shape)) {
        return status;
    }
    search.shape = shape;
    search.window = aabb_grow(shape_bounds(shape), search.query.graze);

    const batch_cull cull = start_cull(&search.view, NULL, search.window);
    const bool is_round = batch->kind != GRZ_BOXES && shape->count == 1 &&
                          is_well_inside(shape->points[0]) &&
                          is_well_inside(vec_sub(shape->points[0], search.view.origin));
    const bool circles = is_round && batch->kind == GRZ_CIRCLES;
    const bool vectors_apply = is_round && !search.query.stats && !holds_doubles(&search.view);
    int32_t total = 0;
    for (int32_t first = search.query.first; first < search.query.end;) {
        candidate_list found;
        int32_t classes[MAX_CANDIDATES + MAX_LANES];
        first = grzi_cull(&cull, first, search.query.end, &found);
        /* Vectors settle circles with no layers. For other items they only thin the list. */
        const bool by_vectors =
            vectors_apply && BEST_KERNEL(classify_small_circles)(&search, &found, classes);
        if (!by_vectors || !circles || column_is_given(&batch->layers)) {
            if (by_vectors) {
                BEST_KERNEL(drop_misses)(&found, classes);
            }
            (circles ? classify_circles : classify_items)(&search, &found, classes);
        }
        total = list_hits(hits, capacity, total, &found, classes);
    }
    return total;
}

/* One shape against a batch at rest: the scan finds candidates, and each gets the exact test. */
#include "batch/query.h"
#include "batch/scan.h"
#include "batch/turned.h"
#include "simd/lanes.h"

typedef struct hit_search {
    batch_view view;
    batch_query query;
    const grz_shape *shape;
    aabb window; /* what an item must touch to hit or graze */
} hit_search;

#include "batch/hits_kernel.h"
#ifdef HAVE_AVX2
#include "simd/begin_avx2.h"

#include "batch/hits_kernel.h"

#include "simd/end_avx2.h"
#endif

/* `turned` is NULL unless the quick verdict applies. */
static verdict judge_item(const hit_search *search, int32_t index, turned_test *turned) {
    const batch_view *view = &search->view;
    batch_item item;
    if (!read_item(view, index, search->query.layers, &item)) {
        return VERDICT_MISS;
    }
    const bool touches = bounds_touch(item_bounds(view->kind, &item), search->window);
    count_candidates(&search->query, touches);
    if (!(turned ? turned_may_reach(turned, &item) : touches) || !read_turn(view, index, &item)) {
        return VERDICT_MISS;
    }
    const verdict quick = turned ? grzi_turned_verdict(turned, &item) : VERDICT_UNSURE;
    if (quick != VERDICT_UNSURE) {
        return quick;
    }
    grz_shape shape;
    grz_hit_kind kind;
    grzi_item_shape(&shape, view->kind, view->batch->shape, &item);
    return hit_or_graze(&shape, search->shape, search->query.graze, &kind) ? (verdict)kind
                                                                           : VERDICT_MISS;
}

static NEVER_INLINE void judge_items(const hit_search *search, const scan_result *found,
                                     int32_t *verdicts) {
    turned_test turned;
    const bool is_turned =
        grzi_turned_test_start(&turned, &search->view, search->shape, search->query.graze);
    for (int32_t i = 0; i < found->count; i++) {
        verdicts[i] = (int32_t)judge_item(search, found->items[i], is_turned ? &turned : NULL);
    }
}

/* Circles against a circle or a point that is well inside the limits, so that an item which is near
 * it must be inside them too. */
static NEVER_INLINE void judge_circles(const hit_search *search, const scan_result *found,
                                       int32_t *verdicts) {
    const batch_view *view = &search->view;
    const vec centre = vec_sub(search->shape->points[0], view->origin);
    for (int32_t i = 0; i < found->count; i++) {
        const int32_t index = found->items[i];
        verdicts[i] = VERDICT_MISS;
        if (!(layers_value(&view->batch->layers, index) & search->query.layers)) {
            continue;
        }
        const int64_t radius = column_value(&view->width, index);
        if ((uint64_t)radius > MAX_RADIUS) {
            continue;
        }
        const int64_t dx = (int64_t)column_value(&view->x, index) - centre.x;
        const int64_t dy = (int64_t)column_value(&view->y, index) - centre.y;
        const int64_t touch = radius + search->shape->radius;
        const int64_t ring = touch + search->query.graze;
        count_candidates(&search->query, max64(abs64(dx), abs64(dy)) <= ring);
        const uint64_t distance = (uint64_t)(dx * dx) + (uint64_t)(dy * dy);
        verdicts[i] = (distance > (uint64_t)(touch * touch)) + (distance > (uint64_t)(ring * ring));
    }
}

/* Whether a candidate hits is a toss-up, so a miss is written too, for the next to write over. */
static int32_t list_hits(grz_hit *hits, int32_t capacity, int32_t total, const scan_result *found,
                         const int32_t *verdicts) {
    const int32_t count = found->count;
    for (int32_t i = 0; i < count; i++) {
        const int32_t judged = verdicts[i];
        if (total < capacity) {
            hits[total] = (grz_hit){found->items[i], judged == VERDICT_HIT ? GRZ_HIT : GRZ_GRAZE};
        }
        total += judged != VERDICT_MISS;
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
    status = first_error(grzi_shape_usable(shape), read_query(&search.query, query, batch->count));
    status = first_error(status, check_buffer(hits, capacity));
    if (status != GRZ_OK || shape_is_empty(shape)) {
        return status;
    }
    search.shape = shape;
    search.window = aabb_grow(shape_bounds(shape), search.query.graze);

    const batch_scan scan = start_scan(&search.view, NULL, search.window);
    const bool is_round = batch->kind != GRZ_BOXES && shape->count == 1 &&
                          is_well_inside(shape->points[0]) &&
                          is_well_inside(vec_sub(shape->points[0], search.view.origin));
    const bool circles = is_round && batch->kind == GRZ_CIRCLES;
    const bool may_sift = is_round && !search.query.stats && !holds_doubles(&search.view);
    int32_t total = 0;
    for (int32_t first = search.query.first; first < search.query.end;) {
        scan_result found;
        int32_t verdicts[SCAN_ROOM + MAX_LANES];
        first = grzi_scan(&scan, first, search.query.end, &found);
        /* The vectors' verdicts are final for circles with no layers. Otherwise they thin the list.
         */
        const bool sifted = may_sift && BEST_KERNEL(judge_small_circles)(&search, &found, verdicts);
        if (!sifted || !circles || column_is_given(&batch->layers)) {
            if (sifted) {
                BEST_KERNEL(drop_misses)(&found, verdicts);
            }
            (circles ? judge_circles : judge_items)(&search, &found, verdicts);
        }
        total = list_hits(hits, capacity, total, &found, verdicts);
    }
    return total;
}

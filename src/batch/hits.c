/* One shape against a batch at rest: the scan finds candidates, and each gets the exact test. */
#include "batch/query.h"
#include "batch/scan.h"
#include "batch/turned.h"

typedef struct hit_search {
    batch_view view;
    batch_query query;
    const grz_shape *shape;
    aabb window; /* what an item must touch to hit or graze */
    grz_hit *hits;
    int32_t capacity, total;
} hit_search;

/* Whether a candidate hits is a toss-up, so a miss is written too, for the next to write over. */
ALWAYS_INLINE int32_t offer_hit(grz_hit *hits, int32_t capacity, int32_t total, grz_hit hit,
                                bool keep) {
    if (total < capacity) {
        hits[total] = hit;
    }
    return total + keep;
}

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

static NEVER_INLINE void test_any_items(hit_search *search, int32_t first,
                                        const scan_result *found) {
    const batch_view *view = &search->view;
    turned_test turned;
    const bool is_turned =
        grzi_turned_test_start(&turned, view, search->shape, search->query.graze);
    /* All the verdicts come first, so that the CPU can work on several at once. */
    uint8_t verdicts[SCAN_LENGTH];
    for (int32_t i = 0; i < found->count; i++) {
        verdicts[i] =
            (uint8_t)judge_item(search, first + found->offsets[i], is_turned ? &turned : NULL);
    }
    int32_t total = search->total;
    for (int32_t i = 0; i < found->count; i++) {
        const grz_hit hit = {first + found->offsets[i],
                             verdicts[i] == VERDICT_HIT ? GRZ_HIT : GRZ_GRAZE};
        total = offer_hit(search->hits, search->capacity, total, hit, verdicts[i] != VERDICT_MISS);
    }
    search->total = total;
}

/* Circles against a circle or a point that is well inside the limits, so that an item which is near
 * it must be inside them too. `bare` is a constant: it promises arrays of units with a radius each,
 * and no layers or stats. */
ALWAYS_INLINE void test_circles(hit_search *search, int32_t first, const scan_result *found,
                                bool bare) {
    const batch_view *view = &search->view;
    const uint8_t *xs = view->x.first;
    const uint8_t *ys = view->y.first;
    const uint8_t *radii = view->width.first;
    const vec centre = vec_sub(search->shape->points[0], view->origin);
    const int64_t touch = search->shape->radius;
    const int64_t ring = touch + search->query.graze;
    const int32_t capacity = search->capacity;
    grz_hit *hits = search->hits;
    int32_t total = search->total;
    const uint16_t *end = found->offsets + found->count;
    for (const uint16_t *offset = found->offsets; offset < end; offset++) {
        const int32_t index = first + *offset;
        if (!bare && !(layers_value(&view->batch->layers, index) & search->query.layers)) {
            continue;
        }
        const size_t at = (size_t)index * sizeof(int32_t);
        const int64_t x = bare ? load_int32(xs + at) : column_value(&view->x, index);
        const int64_t y = bare ? load_int32(ys + at) : column_value(&view->y, index);
        const int64_t radius = bare ? load_int32(radii + at) : column_value(&view->width, index);
        if ((uint64_t)radius > MAX_RADIUS) {
            continue;
        }
        const int64_t dx = x - centre.x;
        const int64_t dy = y - centre.y;
        if (!bare && search->query.stats) {
            count_candidates(&search->query, max64(abs64(dx), abs64(dy)) <= radius + ring);
        }
        const uint64_t distance = (uint64_t)(dx * dx) + (uint64_t)(dy * dy);
        const bool only_grazes = distance > (uint64_t)((radius + touch) * (radius + touch));
        total = offer_hit(hits, capacity, total, (grz_hit){index, (grz_hit_kind)only_grazes},
                          distance <= (uint64_t)((radius + ring) * (radius + ring)));
    }
    search->total = total;
}

static NEVER_INLINE void test_bare_circles(hit_search *search, int32_t first,
                                           const scan_result *found) {
    test_circles(search, first, found, true);
}

static NEVER_INLINE void test_any_circles(hit_search *search, int32_t first,
                                          const scan_result *found) {
    test_circles(search, first, found, false);
}

/* Far enough for a circle's radius, the graze distance and an item's radius. */
static bool is_well_inside(vec at) {
    return in_range(at.x, MAX_POSITION - 3 * MAX_RADIUS) &&
           in_range(at.y, MAX_POSITION - 3 * MAX_RADIUS);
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
    search.hits = hits;
    search.capacity = capacity;
    search.total = 0;

    const batch_scan scan = start_scan(&search.view, NULL, search.window);
    const bool circles = batch->kind == GRZ_CIRCLES && shape->count == 1 &&
                         is_well_inside(shape->points[0]) &&
                         is_well_inside(vec_sub(shape->points[0], search.view.origin));
    const bool bare =
        scan.layout == LAYOUT_UNITS && !column_is_given(&batch->layers) && !search.query.stats;
    scan_result found;
    for (int32_t first = search.query.first; first < search.query.end;) {
        const int32_t next = grzi_scan(&scan, first, search.query.end, &found);
        if (!circles) {
            test_any_items(&search, first, &found);
        } else if (bare) {
            test_bare_circles(&search, first, &found);
        } else {
            test_any_circles(&search, first, &found);
        }
        first = next;
    }
    return search.total;
}

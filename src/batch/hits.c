/* One shape against a batch at rest: the cull finds candidates, and each gets the exact test. */
#include "batch/cull.h"
#include "batch/query.h"
#include "batch/scaled.h"
#include "simd/simd.h"

/* The caller's buffer. */
typedef struct hit_buffer {
    grz_hit *hits;
    int32_t capacity, total;
} hit_buffer;

typedef struct hit_search {
    batch_view view;
    batch_query query;
    const grz_shape *shape;
    hit_buffer list;
} hit_search;

/* An index past the table has a reach of 0. */
static inline void look_up_reaches(grz_fixed *RESTRICT out, const extra_columns *extras,
                                   const int32_t *items, int32_t count) {
    const grz_column indices = extras->given->shape_index;
    const grz_shape_table table = *extras->source.table;
    for (int32_t i = 0; i < count; i++) {
        out[i] = table.reaches[min64(layers_value(&indices, items[i]), table.count)];
    }
}

#define KERNEL_FILE "batch/hits_kernel.h"
#include "simd/each_cpu.h"

/* A box against a circle or another box, by the gap between their rectangles. */
static hit_class classify_box(aabb box, const grz_shape *shape, grz_fixed graze) {
    const aabb other = {shape->points[0], shape->points[shape->count - 1]};
    const int64_t gap = aabb_gap_squared(box, other);
    const int64_t radius = shape->radius;
    const bool hits = shape->kind == GRZ_BOX ? aabb_overlap(box, other) : gap <= radius * radius;
    const bool grazes = graze > 0 && gap <= (radius + graze) * (radius + graze);
    return aabb_is_empty(box) ? CLASS_MISS : (hit_class)class_of(hits, hits || grazes);
}

/* `window` is what an item must touch to hit or graze. `quick_test` is NULL unless it applies. */
static hit_class classify_item(const hit_search *search, int32_t index, aabb window,
                               rotated_test *quick_test) {
    const batch_view *view = &search->view;
    batch_item item;
    if (!read_item(view, index, search->query.layers, &item)) {
        return CLASS_MISS;
    }
    const bool touches = bounds_touch(item_bounds(view->kind, &item), window);
    count_candidates(&search->query, touches);
    if (!(quick_test ? rotated_may_reach(quick_test, &item) : touches) ||
        !read_item_angle(view, index, &item)) {
        return CLASS_MISS;
    }
    const grz_shape_kind other = search->shape->kind;
    if (view->kind == GRZ_BOXES && (other == GRZ_CIRCLE || other == GRZ_BOX)) {
        return classify_box(item_bounds(GRZ_BOXES, &item), search->shape, search->query.graze);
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

/* A branch on each class could not be predicted, so a miss is written too, and then overwritten. */
static inline void list_hit(hit_buffer *list, int32_t index, int32_t result) {
    if (list->total < list->capacity) {
        list->hits[list->total] = (grz_hit){index, result == CLASS_HIT ? GRZ_HIT : GRZ_GRAZE};
    }
    list->total += result != CLASS_MISS;
}

/* Each confirm function adds the candidates that hit or graze to the search's list. */

static NEVER_INLINE void confirm_items(hit_search *search, const candidate_list *found) {
    const aabb window = aabb_grow(shape_bounds(search->shape), search->query.graze);
    rotated_test quick_test;
    const bool has_quick_test =
        grzi_rotated_test_start(&quick_test, &search->view, search->shape, search->query.graze);
    for (int32_t i = 0; i < found->count; i++) {
        const int32_t index = found->items[i];
        const hit_class result =
            classify_item(search, index, window, has_quick_test ? &quick_test : NULL);
        list_hit(&search->list, index, (int32_t)result);
    }
}

/* `entries` are those of the quick test, or NULL if it does not apply. */
static hit_class classify_form(const hit_search *search, int32_t index, aabb core,
                               const shape_entry *entries) {
    const batch_view *view = &search->view;
    const shape_source *source = &view->extras.source;
    batch_item item;
    item_form form;
    if (!read_item(view, index, search->query.layers, &item) ||
        read_item_form(view, index, &item, &form) != GRZ_OK) {
        return CLASS_MISS;
    }
    const int64_t reach = item.size.x + search->shape->radius + search->query.graze;
    if (aabb_gap_squared(core, (aabb){item.at, item.at}) > reach * reach) {
        return CLASS_MISS;
    }
    count_candidates(&search->query, 1);
    const grz_fixed graze = graze_with(&search->query, form.graze);
    const hit_class quick = entries
                                ? grzi_scaled_classify(entries + (source->table ? form.base.x : 0),
                                                       &item, form.scale, search->shape, graze)
                                : CLASS_UNSURE;
    if (quick != CLASS_UNSURE) {
        return quick;
    }
    grz_shape shape;
    grz_hit_kind kind;
    grzi_form_shape(&shape, source, &form, item.at, item.angle);
    return hit_or_graze(&shape, search->shape, graze, &kind) ? (hit_class)kind : CLASS_MISS;
}

/* Items with extras. */
static NEVER_INLINE void confirm_forms(hit_search *search, candidate_list *found) {
    const batch_view *view = &search->view;
    const shape_source *source = &view->extras.source;
    const aabb core = points_bounds(search->shape->points, search->shape->count);
    shape_entry single;
    const shape_entry *entries = NULL;
    if (source->table) {
        int32_t classes[MAX_CANDIDATES + MAX_LANES];
        fill_bytes(found->items + found->count, 0, MAX_LANES * sizeof *found->items);
        BEST_KERNEL(classify_by_reach)
        (view, aabb_shift(core, vec_negate(view->origin)),
         search->shape->radius + search->query.graze, found, classes);
        BEST_KERNEL(drop_misses)(found, classes);
        entries = source->table->entries;
    } else if (source->kind == GRZ_SHAPES && search->shape->count == 1) {
        grzi_make_entry(&single, source->shape);
        entries = &single;
    }
    for (int32_t i = 0; i < found->count; i++) {
        const int32_t index = found->items[i];
        const hit_class result =
            classify_form(search, index, core, search->shape->count == 1 ? entries : NULL);
        list_hit(&search->list, index, (int32_t)result);
    }
}

/* Circles against a circle or a point that is well inside the limits, so that an item which is near
 * it must be inside them too. */
static void confirm_circles(hit_search *search, const candidate_list *found) {
    const batch_view *view = &search->view;
    const vec centre = vec_sub(search->shape->points[0], view->origin);
    hit_buffer list = search->list;
    for (int32_t i = 0; i < found->count; i++) {
        const int32_t index = found->items[i];
        const int64_t radius = column_value(&view->width, index);
        if (!(layers_value(&view->batch->layers, index) & search->query.layers) ||
            (uint64_t)radius > MAX_RADIUS) {
            continue;
        }
        const int64_t dx = (int64_t)column_value(&view->x, index) - centre.x;
        const int64_t dy = (int64_t)column_value(&view->y, index) - centre.y;
        const int64_t hit_radius = radius + search->shape->radius;
        const int64_t graze_radius = hit_radius + search->query.graze;
        count_candidates(&search->query, max64(abs64(dx), abs64(dy)) <= graze_radius);
        const uint64_t distance = (uint64_t)(dx * dx) + (uint64_t)(dy * dy);
        list_hit(&list, index,
                 class_of(distance <= (uint64_t)(hit_radius * hit_radius),
                          distance <= (uint64_t)(graze_radius * graze_radius)));
    }
    search->list.total = list.total;
}

/* Against such a circle, vectors settle circles with no layers. For other items they only thin the
 * list. */
static NEVER_INLINE void confirm_by_vectors(hit_search *search, candidate_list *found) {
    const grz_batch *batch = search->view.batch;
    int32_t classes[MAX_CANDIDATES + MAX_LANES];
    fill_bytes(found->items + found->count, 0, MAX_LANES * sizeof *found->items);
    if (BEST_KERNEL(classify_small_circles)(search, found, classes)) {
        if (batch->kind == GRZ_CIRCLES && !column_is_given(&batch->layers)) {
            hit_buffer list = search->list;
            const int32_t count = found->count;
            for (int32_t i = 0; i < count; i++) {
                list_hit(&list, found->items[i], classes[i]);
            }
            search->list.total = list.total;
            return;
        }
        BEST_KERNEL(drop_misses)(found, classes);
    }
    (batch->kind == GRZ_CIRCLES ? confirm_circles : confirm_items)(search, found);
}

/* Far enough for a circle's radius, the graze distance and an item's radius. */
static bool is_well_inside(vec at) {
    return in_range(at.x, MAX_POSITION - 3 * MAX_RADIUS) &&
           in_range(at.y, MAX_POSITION - 3 * MAX_RADIUS);
}

static bool column_fits_lanes(const batch_column *column) {
    return has_four_bytes(column->type) || column->type == COLUMN_SAME;
}

static bool fits_lanes(const batch_view *view) {
    return column_fits_lanes(&view->x) && column_fits_lanes(&view->y) &&
           column_fits_lanes(&view->width);
}

static NEVER_INLINE void confirm_candidates(hit_search *search, candidate_list *found) {
    enum { WORTH_A_VECTOR = 5 };
    const batch_view *view = &search->view;
    const vec centre = search->shape->points[0];
    if (view->has_extras) {
        confirm_forms(search, found);
    } else if (view->kind == GRZ_BOXES || search->shape->count != 1 || !is_well_inside(centre) ||
               !is_well_inside(vec_sub(centre, view->origin))) {
        confirm_items(search, found);
    } else if (found->count >= WORTH_A_VECTOR && !search->query.stats && fits_lanes(view)) {
        confirm_by_vectors(search, found);
    } else {
        (view->kind == GRZ_CIRCLES ? confirm_circles : confirm_items)(search, found);
    }
}

/* A circle is the quicker test, and around a small shape it lets few more through than a rectangle.
 * But the stats count what touches the rectangle, on every kernel. */
ALWAYS_INLINE batch_cull start_hit_cull(const hit_search *search) {
    enum { SMALL_SHAPE = 32 * GRZ_ONE };
    const grz_shape *shape = search->shape;
    const grz_fixed reach = shape->radius + search->query.graze;
    if (shape->count == 1 && !search->query.stats) {
        return start_round_cull(&search->view, shape->points[0], reach);
    }
    const aabb core = points_bounds(shape->points, shape->count);
    const vec size = vec_sub(core.max, core.min);
    const grz_fixed longer = max32(size.x, size.y);
    if (longer > SMALL_SHAPE || search->query.stats) {
        return start_cull(&search->view, NULL, aabb_grow(core, reach));
    }
    /* The longer side and half the shorter are no less than the diagonal. */
    const grz_fixed radius = longer / 2 + min32(size.x, size.y) / 4 + 3;
    const vec centre = {core.min.x + size.x / 2, core.min.y + size.y / 2};
    return start_round_cull(&search->view, centre, radius + reach);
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
    search.list = (hit_buffer){hits, capacity, 0};

    const batch_cull cull = start_hit_cull(&search);
    for (int32_t first = search.query.first; first < search.query.end;) {
        candidate_list found;
        first = grzi_cull(&cull, first, search.query.end, &found);
        if (found.count) {
            confirm_candidates(&search, &found);
        }
    }
    return search.list.total;
}

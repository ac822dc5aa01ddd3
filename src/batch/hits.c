#include "batch/query.h"
#include "batch/view.h"

int32_t grz_batch_hits(const grz_batch *batch, const grz_shape *shape, const grz_query *query,
                       grz_hit *hits, int32_t capacity) {
    batch_view view;
    batch_query asked;
    grz_status status = grzi_view_open(&view, batch);
    if (status != GRZ_OK) {
        return status;
    }
    status = first_error(grzi_shape_usable(shape), read_query(&asked, query, view.count));
    status = first_error(status, check_buffer(hits, capacity));
    if (status != GRZ_OK || shape_is_empty(shape)) {
        return status;
    }
    const aabb window = aabb_grow(shape_bounds(shape), asked.graze);
    int32_t total = 0;
    for (int32_t i = asked.first; i < asked.end; i++) {
        batch_item item;
        grzi_view_item(&view, i, &item);
        if (!(item.layers & asked.layers) || !aabb_touch(item_bounds(view.kind, &item), window)) {
            continue;
        }
        grz_shape placed;
        grz_hit_kind kind;
        grzi_item_shape(&placed, view.kind, batch->shape, &item);
        count_candidates(&asked, 1);
        if (hit_or_graze(&placed, shape, asked.graze, &kind) && total++ < capacity) {
            hits[total - 1] = (grz_hit){i, kind};
        }
    }
    return total;
}

#include "batch/grid/run.h"

#include "batch/grid/cells.h"

#include "batch/grid/run_kernel.h"
#ifdef HAVE_AVX2
#include "simd/begin_avx2.h"

#include "batch/grid/run_kernel.h"

#include "simd/end_avx2.h"
#endif

/* NULL unless the column is an ordinary array of grz_fixed. */
static const grz_fixed *plain_array(const batch_column *column, int32_t first) {
    const bool plain = column->type == COLUMN_24_8 && column->stride == sizeof(grz_fixed) &&
                       (uintptr_t)column->first % sizeof(grz_fixed) == 0;
    return plain ? (const grz_fixed *)column_at(column, first) : NULL;
}

static bool borrow_run(grid_run *run, const batch_view *view) {
    const item_columns items = {.kind = view->kind,
                                .x = plain_array(&view->x, run->first),
                                .y = plain_array(&view->y, run->first),
                                .width = plain_array(&view->width, run->first),
                                .height = plain_array(&view->height, run->first)};
    run->items = items;
    return items.x && items.y && items.width && items.height && run->count % MAX_LANES == 0 &&
           vec_is_zero(view->origin) && !column_is_given(&view->batch->layers) &&
           BEST_KERNEL(measure_run)(run, view->max_size);
}

void grzi_grid_read_run(grid_run *out, const batch_view *view, int32_t first) {
    out->first = first;
    out->count = min32(RUN_LENGTH, view->count - first);
    if (borrow_run(out, view)) {
        return;
    }
    item_run *copy = &out->copy;
    grzi_view_run(view, first, out->count, copy);
    out->items = (item_columns){view->kind,  view->batch->shape, copy->x,      copy->y,
                                copy->width, copy->height,       copy->layers, copy->angle};
    if (!BEST_KERNEL(measure_run)(out, view->max_size) && view->kind == GRZ_BOXES) {
        BEST_KERNEL(drop_empty_boxes)(copy, out->count);
    }
}

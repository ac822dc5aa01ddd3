#include "grid/run.h"

#include "grid/cells.h"

#include "grid/run_kernel.h"
#ifdef HAVE_AVX2
#include "simd/begin_avx2.h"

#include "grid/run_kernel.h"

#include "simd/end_avx2.h"
#endif

/* NULL unless the column is an ordinary array of grz_fixed. */
static const grz_fixed *plain_array(const batch_column *column, int32_t first) {
    const bool plain = column->type == COLUMN_24_8 && column->stride == sizeof(grz_fixed) &&
                       (uintptr_t)column->first % sizeof(grz_fixed) == 0;
    return plain ? (const grz_fixed *)column_at(column, first) : NULL;
}

static bool borrow_block(grid_block *block, const batch_view *view) {
    const item_columns items = {.kind = view->kind,
                                .x = plain_array(&view->x, block->first),
                                .y = plain_array(&view->y, block->first),
                                .width = plain_array(&view->width, block->first),
                                .height = plain_array(&view->height, block->first)};
    block->items = items;
    return items.x && items.y && items.width && items.height && block->count % MAX_LANES == 0 &&
           vec_is_zero(view->origin) && !column_is_given(&view->batch->layers) &&
           BEST_KERNEL(measure_block)(block, view->max_size);
}

void grzi_grid_read_block(grid_block *out, const batch_view *view, int32_t first) {
    out->first = first;
    out->count = min32(BLOCK_ITEMS, view->count - first);
    if (borrow_block(out, view)) {
        return;
    }
    item_block *copy = &out->copy;
    grzi_view_block(view, first, out->count, copy);
    out->items = (item_columns){view->kind,  view->batch->shape, copy->x,      copy->y,
                                copy->width, copy->height,       copy->layers, copy->angle};
    if (!BEST_KERNEL(measure_block)(out, view->max_size) && view->kind == GRZ_BOXES) {
        BEST_KERNEL(drop_empty_boxes)(copy, out->count);
    }
}

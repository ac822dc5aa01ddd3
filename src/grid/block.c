/* Reading a block of a batch. Nearly always all its items are valid, which the least and the
 * greatest value of each column prove. Only otherwise is it read again, item by item. */
#include "grid/grid.h"

typedef struct value_range {
    grz_fixed least, greatest;
} value_range;

/* It arrives while this one is searched. Past the end of a batch, the hint does no harm. */
ALWAYS_INLINE void prefetch_next_block(const uint8_t *at, size_t stride) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not even be formed there */
    prefetch_bytes((const void *)((uintptr_t)at + BLOCK_ITEMS * stride));
}

#define WIDE_KERNEL
#define KERNEL_FILE "grid/block_kernel.h"
#include "simd/each_cpu.h"

static bool read_coordinates(grz_fixed *out, const batch_column *column, const grid_block *block,
                             grz_fixed origin) {
    const value_range range = WIDEST_KERNEL(read_values)(out, column, block->first, block->count);
    if (!is_in_limits(range.least, origin) || !is_in_limits(range.greatest, origin)) {
        return false;
    }
    for (int32_t i = 0, count = origin != 0 ? block->count : 0; i < count; i++) {
        out[i] += origin;
    }
    return true;
}

/* Fails if any item is bad, even a dead one. */
static bool read_valid_items(grid_block *block, const batch_view *view, value_range *sizes) {
    item_block *copy = &block->copy;
    *sizes = WIDEST_KERNEL(read_values)(copy->width, &view->width, block->first, block->count);
    if (view->kind == GRZ_BOXES) {
        const value_range heights =
            WIDEST_KERNEL(read_values)(copy->height, &view->height, block->first, block->count);
        *sizes = (value_range){min32(sizes->least, heights.least),
                               max32(sizes->greatest, heights.greatest)};
    }
    return sizes->least >= 0 && sizes->greatest <= view->max_size &&
           read_coordinates(copy->x, &view->x, block, view->origin.x) &&
           read_coordinates(copy->y, &view->y, block, view->origin.y);
}

void grzi_grid_read_block(grid_block *out, const batch_view *view, int32_t first, int32_t count) {
    item_block *copy = &out->copy;
    const bool boxes = view->kind == GRZ_BOXES;
    out->first = first;
    out->count = count;
    out->items = (item_columns){view->kind,   view->batch->shape,
                                copy->x,      copy->y,
                                copy->width,  boxes ? copy->height : copy->width,
                                copy->layers, copy->angle};
    value_range sizes;
    if (view->kind == GRZ_SHAPES || !read_valid_items(out, view, &sizes)) {
        grzi_view_block(view, first, count, copy);
    } else if (column_is_given(&view->batch->layers) || count % MAX_LANES != 0 ||
               (boxes && sizes.least == 0)) {
        WIDEST_KERNEL(read_layers)(copy->layers, &view->batch->layers, first, count);
    } else {
        out->items.layers = NULL;
    }
    const grz_fixed largest = out->items.layers ? WIDEST_KERNEL(measure_living)(out) : sizes.greatest;
    out->max_extent = boxes ? largest : 2 * largest;
}

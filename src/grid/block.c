/* Reading a block of a batch. Nearly always all its items are valid, which the least and the
 * greatest value of each column prove. Only otherwise is it read again, item by item. */
#include "grid/grid.h"

typedef struct value_range {
    grz_fixed least, greatest;
} value_range;

/* The next block arrives while this one is searched. Past a batch's end, the hint does no harm. */
ALWAYS_INLINE void prefetch_next_block(const uint8_t *at, size_t stride) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not even be formed there */
    prefetch_bytes((const void *)((uintptr_t)at + BLOCK_ITEMS * stride));
}

#define WIDE_KERNEL
#define KERNEL_FILE "grid/block_kernel.h"
#include "simd/each_cpu.h"

/* Points `values` at a column's part of a block, with the origin added. A plain array of 24.8 is
 * used where it lies, and any other is copied to `room`. The range is without the origin. */
static value_range read_part(const grz_fixed **values, grz_fixed *room, const batch_column *column,
                             const grid_block *block, grz_fixed origin) {
    if (is_array_of(column, COLUMN_24_8) && (uintptr_t)column->first % sizeof(grz_fixed) == 0 &&
        block->count % MAX_LANES == 0 && origin == 0) {
        *values = (const grz_fixed *)column_at(column, block->first);
        return WIDEST_KERNEL(measure_values)(*values, block->count);
    }
    const value_range range = WIDEST_KERNEL(read_values)(room, column, block->first, block->count);
    for (int32_t i = 0, count = origin != 0 ? block->count : 0; i < count; i++) {
        room[i] = (grz_fixed)((uint32_t)room[i] + (uint32_t)origin); /* a bad value may wrap */
    }
    *values = room;
    return range;
}

static bool is_range_in_limits(value_range range, grz_fixed origin) {
    return is_in_limits(range.least, origin) && is_in_limits(range.greatest, origin);
}

/* Fails if any item is bad, even a dead one. */
static bool read_valid_items(grid_block *block, const batch_view *view, value_range *sizes) {
    item_columns *items = &block->items;
    item_block *copy = &block->copy;
    const vec origin = view->origin;
    *sizes = read_part(&items->width, copy->width, &view->width, block, 0);
    items->height = items->width;
    if (view->kind == GRZ_BOXES) {
        const value_range heights =
            read_part(&items->height, copy->height, &view->height, block, 0);
        *sizes = (value_range){min32(sizes->least, heights.least),
                               max32(sizes->greatest, heights.greatest)};
    }
    return sizes->least >= 0 && sizes->greatest <= view->max_size &&
           is_range_in_limits(read_part(&items->x, copy->x, &view->x, block, origin.x), origin.x) &&
           is_range_in_limits(read_part(&items->y, copy->y, &view->y, block, origin.y), origin.y);
}

void grzi_grid_read_block(grid_block *out, const batch_view *view, int32_t first, int32_t count) {
    item_block *copy = &out->copy;
    const bool boxes = view->kind == GRZ_BOXES;
    out->first = first;
    out->count = count;
    item_columns copied = {view->kind,   view->batch->shape, copy->x,     copy->y, copy->width,
                           copy->height, copy->layers,       copy->angle, NULL};
    if (view->has_extras) {
        out->extras = (form_store){view->extras.source, NULL, &view->extras, first};
        copied.extras = &out->extras;
    }
    out->items = copied;
    value_range sizes;
    if (view->kind == GRZ_SHAPES || !read_valid_items(out, view, &sizes)) {
        grzi_view_block(view, first, count, copy);
        out->items = copied;
    } else if (column_is_given(&view->batch->layers) || count % MAX_LANES != 0 ||
               (boxes && sizes.least == 0)) {
        WIDEST_KERNEL(read_layers)(copy->layers, &view->batch->layers, first, count);
    } else {
        out->items.layers = NULL;
    }
    const grz_fixed largest =
        out->items.layers ? WIDEST_KERNEL(measure_living)(out) : sizes.greatest;
    out->max_extent = boxes ? largest : 2 * largest;
}

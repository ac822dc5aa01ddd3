#include "batch/view.h"

#include "batch/moves.h"
#include "geometry/angle.h"
#include "geometry/place.h"

#define KERNEL_FILE "batch/view_kernel.h"
#include "simd/each_cpu.h"

/* Sets the sizes to the reach of the batch's shape, or of the largest in its table. */
static grz_status open_shapes(batch_view *view, const grz_batch *batch) {
    const grz_shape_table *table = batch->extras ? batch->extras->shapes : NULL;
    if (table) {
        view->max_size = table->max_reach;
    } else if (grzi_shape_check_limits(batch->shape) == GRZ_OK && batch->shape->kind == GRZ_MASK) {
        return GRZ_ERROR_NEEDS_CONVEX;
    }
    const grz_status status = table ? GRZ_OK : grzi_measure_reach(&view->max_size, batch->shape);
    if (status != GRZ_OK) {
        return status;
    }
    if ((uint32_t)batch->angle_unit > GRZ_TURNS) {
        return GRZ_ERROR_OPTION;
    }
    view->width = view->height = column_of_one(view->max_size);
    batch_column angles;
    return !column_is_given(&batch->angle) || column_open(&angles, &batch->angle, batch->format)
               ? GRZ_OK
               : GRZ_ERROR_COLUMN;
}

/* The sizes become part of each item's form. */
static grz_status open_with_extras(batch_view *view, const grz_batch *batch) {
    view->has_extras = true;
    view->extras.width = view->width;
    view->extras.height = view->height;
    view->kind = GRZ_SHAPES;
    view->width = view->height = column_of_one(0);
    view->max_size = MAX_ITEM_REACH;
    return grzi_extras_open(&view->extras, batch);
}

static NEVER_INLINE grz_status open_any_view(batch_view *view, const grz_batch *batch) {
    grz_status status = GRZ_OK;
    if (!is_zero(batch->origin.x) || !is_zero(batch->origin.y)) {
        status = read_position(&view->origin, batch->origin.x, batch->origin.y);
    }
    bool fit = layers_fit(&batch->layers);
    fit &= column_open(&view->x, &batch->x, batch->format);
    fit &= column_open(&view->y, &batch->y, batch->format);
    if (batch->kind == GRZ_SHAPES) {
        view->width = view->height = column_of_one(0);
        status = batch->count ? first_error(status, open_shapes(view, batch)) : status;
    } else {
        const bool boxes = batch->kind == GRZ_BOXES;
        view->max_size = boxes ? MAX_EXTENT : MAX_RADIUS;
        fit &= column_open(&view->width, boxes ? &batch->width : &batch->radius, batch->format);
        fit &= column_open(&view->height, boxes ? &batch->height : &batch->radius, batch->format);
    }
    /* An empty batch needs no arrays. */
    status = fit || batch->count == 0 ? status : GRZ_ERROR_COLUMN;
    return has_extras(batch) ? first_error(open_with_extras(view, batch), status) : status;
}

COMPILE_ASSERT(eight_bytes_describe_an_array,
               offsetof(grz_column, is_integer) + sizeof(bool) == offsetof(grz_column, stride) + 8);

/* Whether two columns are arrays that differ only in where they start. */
static bool are_twins(const grz_column *a, const grz_column *b) {
    const size_t from = offsetof(grz_column, stride);
    return a->first && b->first &&
           load_int64((const uint8_t *)a + from) == load_int64((const uint8_t *)b + from);
}

/* Circles with no origin or extras, in three columns of one type. For a few bullets, open_any_view
 * would be a large part of the query. */
static bool is_plain_circles(const grz_batch *batch) {
    return batch->kind == GRZ_CIRCLES && !batch->extras && are_twins(&batch->x, &batch->y) &&
           are_twins(&batch->x, &batch->radius) && is_zero(batch->origin.x) &&
           is_zero(batch->origin.y) && (batch->layers.first || is_zero(batch->layers.same)) &&
           layers_fit(&batch->layers);
}

grz_status grzi_view_open(batch_view *out, const grz_batch *batch) {
    if (!batch) {
        return GRZ_ERROR_NULL;
    }
    if (batch->count < 0) {
        return GRZ_ERROR_NEGATIVE;
    }
    const grz_format format = batch->format;
    if ((uint32_t)batch->kind > GRZ_SHAPES || (uint32_t)format > GRZ_INTEGER) {
        return GRZ_ERROR_OPTION;
    }
    out->count = batch->count;
    out->kind = batch->kind;
    out->batch = batch;
    out->has_extras = false;
    out->max_size = MAX_RADIUS;
    out->origin = (vec){0, 0};
    batch_column x;
    if (!is_plain_circles(batch) || !column_open(&x, &batch->x, format)) {
        return open_any_view(out, batch);
    }
    out->x = (batch_column){batch->x.first, x.stride, x.type, 0};
    out->y = (batch_column){batch->y.first, x.stride, x.type, 0};
    out->width = (batch_column){batch->radius.first, x.stride, x.type, 0};
    out->height = (batch_column){batch->radius.first, x.stride, x.type, 0};
    return GRZ_OK;
}

grz_status grzi_item_angle(const grz_batch *batch, int32_t index, uint16_t *out) {
    *out = 0;
    return batch->kind == GRZ_SHAPES
               ? grzi_read_angle(out, column_number(&batch->angle, batch->format, index),
                                 batch->angle_unit)
               : GRZ_OK;
}

static grz_status check_coordinate(grz_fixed value, grz_fixed origin) {
    return is_in_limits(value, origin) ? GRZ_OK
           : value == FIXED_NAN        ? GRZ_ERROR_NAN
                                       : GRZ_ERROR_POSITION;
}

/* For an item that read_item has refused. */
static grz_status item_error(const batch_view *view, int32_t index) {
    grz_status status = check_coordinate(column_value(&view->x, index), view->origin.x);
    status = first_error(status, check_coordinate(column_value(&view->y, index), view->origin.y));
    status = first_error(status, check_size(column_value(&view->width, index), view->max_size));
    return first_error(status, check_size(column_value(&view->height, index), view->max_size));
}

grz_status grzi_view_item(const batch_view *view, int32_t index, batch_item *out) {
    grz_status status = GRZ_OK;
    if (read_item(view, index, UINT32_MAX, out)) {
        item_form form;
        status = view->has_extras ? read_item_form(view, index, out, &form)
                                  : grzi_item_angle(view->batch, index, &out->angle);
        if (status == GRZ_OK) {
            return GRZ_OK;
        }
    } else if (out->layers) {
        status = item_error(view, index);
    }
    *out = (batch_item){.layers = 0};
    return status;
}

/* Gives the living items of a block their sizes. */
static void read_block_forms(const batch_view *view, int32_t first, int32_t count,
                             item_block *block) {
    for (int32_t i = 0; i < count; i++) {
        item_form form;
        grz_fixed reach = 0;
        if (block->layers[i] &&
            grzi_read_form(&form, &reach, &view->extras, first + i, block->angle[i]) != GRZ_OK) {
            block->layers[i] = 0;
            block->x[i] = block->y[i] = reach = 0;
        }
        block->width[i] = block->height[i] = reach;
    }
}

void grzi_view_block(const batch_view *view, int32_t first, int32_t count, item_block *out) {
    DEBUG_ASSERT(count <= BLOCK_ITEMS && first + count <= view->count);
    read_layer_values(out->layers, &view->batch->layers, first, count);
    if (view->kind == GRZ_SHAPES) {
        fill_bytes(out->angle, 0, sizeof out->angle);
        for (int32_t i = 0; i < count; i++) {
            if (out->layers[i] &&
                grzi_item_angle(view->batch, first + i, &out->angle[i]) != GRZ_OK) {
                out->layers[i] = 0;
            }
        }
    }
    BEST_KERNEL(read_block)(view, first, count, out);
    if (view->has_extras) {
        read_block_forms(view, first, count, out);
    }
}

void grzi_item_shape(grz_shape *out, grz_batch_kind kind, const grz_shape *local_shape,
                     const batch_item *item) {
    if (kind == GRZ_CIRCLES) {
        set_circle(out, item->at, item->size.x);
    } else if (kind == GRZ_BOXES) {
        set_box(out, item_bounds(kind, item));
    } else {
        *out = *local_shape;
        grzi_shape_rotate(out, item->angle);
        shift_shape(out, item->at);
    }
}

grz_status grz_batch_item(grz_shape *out, const grz_batch *batch, int32_t index) {
    batch_view view;
    grz_status status = out ? grzi_view_open(&view, batch) : GRZ_ERROR_NULL;
    if (status != GRZ_OK) {
        return status;
    }
    if (index < 0 || index >= view.count) {
        return GRZ_ERROR_OPTION;
    }
    batch_item item;
    status = grzi_view_item(&view, index, &item);
    grz_shape shape = {.kind = GRZ_NOTHING};
    if (item.layers) {
        view_shape(&shape, &view, index, &item);
    }
    return status == GRZ_OK ? grzi_shape_store(out, &shape) : status;
}

grz_status grz_batch_check(const grz_batch *batch, int32_t *index) {
    batch_view view;
    grz_status status = grzi_view_open(&view, batch);
    batch_moves moves;
    status = status == GRZ_OK ? open_moves(&moves, batch) : status;
    int32_t bad = -1;
    for (int32_t i = 0; status == GRZ_OK && i < view.count; i++) {
        batch_item item;
        status = grzi_view_item(&view, i, &item);
        if (item.layers) {
            vec by;
            status = read_item_move(&by, &view, &moves, i, item.at);
        }
        bad = status == GRZ_OK ? -1 : i;
    }
    if (index) {
        *index = bad;
    }
    return status;
}

#include "batch/extras.h"

#include "base/root.h"

/* An absent column is zero for all. */
static bool open_optional(batch_column *out, const grz_column *column, grz_format format) {
    return column_open(out, column, format) || !column_is_given(column);
}

grz_status grzi_extras_open(extra_columns *out, const grz_batch *batch) {
    const grz_batch_extras *given = batch->extras;
    out->source = (shape_source){batch->kind, given->shapes, batch->shape};
    out->given = given;
    out->format = batch->format;
    bool fit = layers_fit(&given->shape_index);
    fit &= open_optional(&out->scale_x, &given->scale_x, batch->format);
    fit &= open_optional(&out->scale_y, &given->scale_y, batch->format);
    fit &= open_optional(&out->graze, &given->graze, batch->format);
    if (given->shapes && (batch->kind != GRZ_SHAPES || batch->shape)) {
        return GRZ_ERROR_EXTRAS;
    }
    /* Only GRZ_SHAPES rotate, and an oval that kept its angle in silence would miss. */
    if (batch->kind != GRZ_SHAPES && column_is_given(&batch->angle)) {
        return GRZ_ERROR_EXTRAS;
    }
    if (batch->count == 0) {
        return GRZ_OK; /* it needs no arrays */
    }
    if (!given->shapes && column_is_given(&given->shape_index)) {
        return GRZ_ERROR_NULL;
    }
    return fit && (!given->shapes || column_is_given(&given->shape_index)) ? GRZ_OK
                                                                           : GRZ_ERROR_COLUMN;
}

/* Sets a form's base, and the reach that it has with no scale and no graze. */
static grz_status read_base(vec *out, grz_fixed *reach, const extra_columns *extras,
                            int32_t index) {
    const shape_source *source = &extras->source;
    if (source->table) {
        const uint32_t chosen = layers_value(&extras->given->shape_index, index);
        if (chosen >= (uint32_t)source->table->count) {
            return GRZ_ERROR_SHAPE_INDEX;
        }
        *out = (vec){(int32_t)chosen, 0};
        *reach = source->table->reaches[chosen];
        return GRZ_OK;
    }
    *out = (vec){column_value(&extras->width, index), 0};
    *reach = out->x;
    if (source->kind != GRZ_BOXES) {
        return source->kind == GRZ_CIRCLES ? check_size(out->x, MAX_RADIUS) : GRZ_OK;
    }
    out->y = column_value(&extras->height, index);
    const grz_status status =
        first_error(check_size(out->x, MAX_EXTENT), check_size(out->y, MAX_EXTENT));
    if (status == GRZ_OK) {
        const int64_t squared = vec_dot(*out, *out);
        *reach = squared > 0 ? (grz_fixed)fixed_sqrt(squared - 1, 0) + 1 : 0; /* rounded up */
    }
    return status;
}

/* The shape about (0, 0), with its scale. */
static grz_status local_shape_of(grz_shape *out, const shape_source *source,
                                 const item_form *form) {
    if (source->kind == GRZ_CIRCLES) {
        set_circle(out, (vec){0, 0}, form->base.x);
    } else if (source->kind == GRZ_BOXES) {
        set_box(out, (aabb){{0, 0}, form->base});
    } else {
        *out = source->table ? source->table->entries[form->base.x].shape : *source->shape;
    }
    return grzi_shape_scale(out, form->scale);
}

/* Only a mask or a huge shape can be refused, so only those need be made to find out. */
static NEVER_INLINE grz_status try_form(const shape_source *source, const item_form *form,
                                        uint16_t angle) {
    grz_shape shape;
    const grz_status status = local_shape_of(&shape, source, form);
    return shape.kind == GRZ_MASK && angle != 0 ? GRZ_ERROR_TURNED_MASK : status;
}

static grz_status read_item_scale(int32_t *out, const grz_column *column, grz_format format,
                                  int32_t index) {
    return grzi_read_scale(out, column_number(column, format, index));
}

grz_status grzi_read_form(item_form *out, grz_fixed *reach, const extra_columns *extras,
                          int32_t index, uint16_t angle) {
    const grz_batch_extras *given = extras->given;
    const grz_shape_table *table = extras->source.table;
    out->graze = column_value(&extras->graze, index);
    grz_status status = read_base(&out->base, reach, extras, index);
    status =
        first_error(status, read_item_scale(&out->scale.x, &given->scale_x, extras->format, index));
    status =
        first_error(status, read_item_scale(&out->scale.y, &given->scale_y, extras->format, index));
    status = first_error(status, check_size(out->graze, MAX_RADIUS));
    if (status != GRZ_OK) {
        return status;
    }
    const int64_t scaled =
        ((int64_t)*reach * max32(out->scale.x, out->scale.y) >> SCALE_BITS) + SCALE_SLACK;
    if (scaled > MAX_RADIUS || (table && table->entries[out->base.x].shape.kind == GRZ_MASK)) {
        status = try_form(&extras->source, out, angle);
    }
    *reach = (grz_fixed)min64(scaled + out->graze, FIXED_HUGE);
    return first_error(status, *reach <= MAX_ITEM_REACH ? GRZ_OK : GRZ_ERROR_EXTENT);
}

void grzi_form_shape(grz_shape *out, const shape_source *source, const item_form *form, vec at,
                     uint16_t angle) {
    local_shape_of(out, source, form);
    grzi_shape_rotate(out, angle);
    shift_shape(out, at);
}

grz_fixed grzi_extras_shape(grz_shape *out, const extra_columns *extras, int32_t index, vec at,
                            uint16_t angle) {
    item_form form;
    grz_fixed reach;
    grzi_read_form(&form, &reach, extras, index, angle);
    grzi_form_shape(out, &extras->source, &form, at, angle);
    return form.graze;
}

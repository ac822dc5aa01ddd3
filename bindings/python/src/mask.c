/* Masks. Every grz_mask here lies inside a Mask, which owns its pixels. */
#include "binding.h"

PyObject *mask_of(const grz_shape *shape) {
    return shape->mask ? (PyObject *)((char *)shape->mask - offsetof(mask_object, mask)) : NULL;
}

/* Where no mask can have the size, `bytes` is 0, and Graze goes on to say why. */
static mask_object *new_mask(size_t bytes) {
    mask_object *const self = new_object(mask_type);
    return (mask_object *)keep_if(self && allocate_for(self, bytes), self);
}

PyObject *py_mask_new(PyTypeObject *Py_UNUSED(type), mask_new_args *a) {
    const size_t bytes = grz_mask_bytes(a->width, a->height);
    mask_object *const self = new_mask(bytes);
    return keep_if(self && succeeded(grz_mask_blank(&self->mask, a->width, a->height,
                                                    self->base.memory, bytes)),
                   self);
}

static bool fill(mask_object *self, const mask_from_pixels_args *a, const Py_buffer *data) {
    const int64_t area = (int64_t)a->width * a->height;
    const grz_pixels pixels = {.data = data->buf,
                               .width = a->width,
                               .height = a->height,
                               .format = data->len == area ? GRZ_PIXELS_INDEXED : GRZ_PIXELS_RGBA,
                               .min_alpha = (uint8_t)a->min_alpha};
    if (a->min_alpha < 1 || a->min_alpha > 255) {
        return refuse("min_alpha must be from 1 to 255, not %d", a->min_alpha);
    }
    if (data->itemsize != 1 || (data->len != area && data->len != 4 * area)) {
        return refuse(
            "%d x %d pixels need 1 byte each, or 4 of RGBA; the data has %zd, in items of %zd",
            a->width, a->height, data->len, data->itemsize);
    }
    /* One that is on its side, as pygame.surfarray's are, would have the right length. */
    if (data->ndim > 1 && data->shape[0] != a->height && data->shape[0] != area) {
        return refuse("the data has %zd rows, and the height is %d", data->shape[0], a->height);
    }
    return succeeded(grz_mask_from_pixels(&self->mask, &pixels, self->base.memory,
                                          grz_mask_bytes(a->width, a->height)));
}

PyObject *py_mask_from_pixels(mask_from_pixels_args *a) {
    Py_buffer data;
    PyObject *const self = py_mask_new(mask_type, &(mask_new_args){a->width, a->height});
    bool good = self && PyObject_GetBuffer(a->data, &data, PyBUF_C_CONTIGUOUS) == 0;
    if (good) {
        good = fill((mask_object *)self, a, &data);
        PyBuffer_Release(&data);
    }
    return keep_if(good, self);
}

PyObject *py_mask_transform(mask_object *self, mask_transform_args *a) {
    const size_t bytes = grz_mask_transform_bytes(&self->mask, &a->options);
    mask_object *const copy = new_mask(bytes);
    grz_shape shape;
    PyObject *result = NULL;
    if (copy &&
        succeeded(grz_mask_transform(&shape, &self->mask, &a->options, copy->base.memory, bytes))) {
        copy->mask = *shape.mask;
        shape.mask = &copy->mask;
        result = shape_result(&shape);
    }
    Py_XDECREF((PyObject *)copy);
    return result;
}

PyObject *py_mask_at(mask_object *self, mask_at_args *a) {
    return py_maskshape_new(maskshape_type,
                            &(maskshape_new_args){.mask = self, .x = a->x, .y = a->y});
}

PyObject *py_mask_width(mask_object *self) {
    return PyLong_FromLong(self->mask.width);
}

PyObject *py_mask_height(mask_object *self) {
    return PyLong_FromLong(self->mask.height);
}

PyObject *py_mask_bounds(mask_object *self) {
    grz_rect bounds;
    return succeeded(grz_mask_bounds(&self->mask, &bounds)) ? bounds_result(bounds) : NULL;
}

PyObject *py_mask_get(mask_object *self, mask_get_args *a) {
    return PyBool_FromLong(grz_mask_get(&self->mask, a->x, a->y));
}

PyObject *py_mask_set(mask_object *self, mask_set_args *a) {
    return none_if(succeeded(grz_mask_set(&self->mask, a->x, a->y, a->solid)));
}

PyObject *py_mask_paint(mask_object *self, mask_paint_args *a) {
    return none_if(succeeded(grz_mask_paint(&self->mask, &a->brush, a->solid)));
}

PyObject *py_mask_count(mask_object *self) {
    return PyLong_FromLong(grz_mask_count(&self->mask));
}

/* One byte for each pixel. */
static PyObject *pixels_of(const grz_mask *mask) {
    PyObject *const data = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)mask->width * mask->height);
    char *pixel = data ? PyBytes_AsString(data) : NULL;
    for (int32_t y = 0; pixel && y < mask->height; y++) {
        for (int32_t x = 0; x < mask->width; x++) {
            *pixel++ = (char)grz_mask_get(mask, x, y);
        }
    }
    return data;
}

PyObject *py_mask_reduce(mask_object *self) {
    return Py_BuildValue("N(Nii)", PyObject_GetAttrString((PyObject *)mask_type, "from_pixels"),
                         pixels_of(&self->mask), self->mask.width, self->mask.height);
}

PyObject *py_mask_eq(PyObject *object, PyObject *other, int operation) {
    if (!Py_IS_TYPE(other, mask_type) || (operation != Py_EQ && operation != Py_NE)) {
        return Py_NewRef(Py_NotImplemented);
    }
    const grz_mask *const a = &((mask_object *)object)->mask;
    const grz_mask *const b = &((mask_object *)other)->mask;
    bool same = a->width == b->width && a->height == b->height;
    for (int32_t i = 0; same && i < a->width * a->height; i++) {
        const int32_t x = i % a->width;
        same = grz_mask_get(a, x, i / a->width) == grz_mask_get(b, x, i / a->width);
    }
    return PyBool_FromLong(same == (operation == Py_EQ));
}

PyObject *py_mask_repr(PyObject *object) {
    const grz_mask *const mask = &((mask_object *)object)->mask;
    return PyUnicode_FromFormat("<Mask %dx%d, %d solid>", mask->width, mask->height,
                                grz_mask_count(mask));
}

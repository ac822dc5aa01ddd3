/* The bullet pool. Its memory is a bytearray, so a view of a column can outlive the pool, and the
 * pool's own views keep anyone from resizing it. */
#include "binding.h"

enum { VIEW_X, VIEW_Y, VIEW_VX, VIEW_VY, VIEW_RADIUS, VIEW_TAG, VIEWS };

static bool make_views(batch_object *self, PyObject *block) {
    const grzb_pool *const pool = &self->pool;
    const void *const starts[VIEWS] = {pool->x,  pool->y,      pool->vx,
                                       pool->vy, pool->radius, pool->tag};
    PyObject *const whole = PyMemoryView_FromObject(block);
    self->base.held = whole ? PyTuple_New(VIEWS) : NULL;
    bool good = self->base.held;
    for (int32_t i = 0; good && i < VIEWS; i++) {
        const Py_ssize_t start = (const char *)starts[i] - PyByteArray_AsString(block);
        const Py_ssize_t size = i == VIEW_TAG ? sizeof *pool->tag : sizeof *pool->x;
        PyObject *const part = PySequence_GetSlice(whole, start, start + size * pool->capacity);
        PyObject *const view =
            part ? PyObject_CallMethod(part, "cast", "s", i == VIEW_TAG ? "i" : "d") : NULL;
        good = view && PyTuple_SetItem(self->base.held, i, view) == 0;
        Py_XDECREF(part);
    }
    Py_XDECREF(whole);
    return good;
}

PyObject *py_bullets_new(PyTypeObject *type, bullets_new_args *a) {
    const size_t bytes = grzb_pool_bytes(a->capacity);
    if (!bytes) {
        return none_if(
            refuse("capacity must be from 1 to %d, not %d", GRZB_MAX_BULLETS, a->capacity));
    }
    if (!succeeded(grz_circle(&(grz_shape){0}, 0, 0, a->radius))) {
        return NULL;
    }
    PyObject *const block =
        PyObject_CallFunction((PyObject *)&PyByteArray_Type, "n", (Py_ssize_t)bytes);
    batch_object *const self = block ? new_object(type) : NULL;
    if (self) {
        grzb_pool_init(&self->pool, a->capacity, PyByteArray_AsString(block));
        self->radius = a->radius;
    }
    const bool good = self && make_views(self, block);
    Py_XDECREF(block);
    return keep_if(good, self);
}

static PyObject *column(const batch_object *self, Py_ssize_t index) {
    return PySequence_GetSlice(PyTuple_GetItem(self->base.held, index), 0, self->pool.count);
}

PyObject *py_bullets_x(batch_object *self) {
    return column(self, VIEW_X);
}

PyObject *py_bullets_y(batch_object *self) {
    return column(self, VIEW_Y);
}

PyObject *py_bullets_vx(batch_object *self) {
    return column(self, VIEW_VX);
}

PyObject *py_bullets_vy(batch_object *self) {
    return column(self, VIEW_VY);
}

PyObject *py_bullets_radius(batch_object *self) {
    return column(self, VIEW_RADIUS);
}

PyObject *py_bullets_tag(batch_object *self) {
    return column(self, VIEW_TAG);
}

PyObject *py_bullets_capacity(batch_object *self) {
    return PyLong_FromLong(self->pool.capacity);
}

PyObject *py_bullets_spawn(batch_object *self, bullets_spawn_args *a) {
    double radius = self->radius;
    if (a->radius && !read_number(a->radius, "radius", &radius)) {
        return NULL;
    }
    const int32_t index = grzb_pool_spawn(&self->pool, a->position.x, a->position.y, a->velocity.x,
                                          a->velocity.y, radius, a->tag);
    if (index == GRZ_ERROR_MEMORY) {
        return none_if(refuse("the pool is full: its capacity is %d", self->pool.capacity));
    }
    return succeeded(index) ? PyLong_FromLong(index) : NULL;
}

PyObject *py_bullets_advance(batch_object *self, bullets_advance_args *a) {
    return none_if(succeeded(grzb_pool_advance(&self->pool, a->dt)));
}

PyObject *py_bullets_cull(batch_object *self, bullets_cull_args *a) {
    const grz_rect area = a->area;
    const int32_t count = grzb_pool_cull(&self->pool, area.x, area.y, area.width, area.height);
    return succeeded(count) ? PyLong_FromLong(count) : NULL;
}

PyObject *py_bullets_remove(batch_object *self, bullets_remove_args *a) {
    array indices;
    PyObject *result = NULL;
    if (read_array(a->indices, "an index", int_item, sizeof(int32_t), &indices)) {
        const int32_t count =
            indices.count ? grzb_pool_remove(&self->pool, indices.items, indices.count) : 0;
        result = count >= 0 ? PyLong_FromLong(count)
                            : PyErr_Format(PyExc_IndexError, "an index is not among the %d bullets",
                                           self->pool.count);
    }
    Py_XDECREF(indices.held);
    return result;
}

PyObject *py_bullets_clear(batch_object *self) {
    self->pool.count = 0;
    return none_if(true);
}

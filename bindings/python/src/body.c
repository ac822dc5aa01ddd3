/* Bodies: the Python objects that stand for a world's handles. */
#include "binding.h"

enum { HELD_WORLD, HELD_DATA };

PyObject *entry_of(PyObject *entries, grz_body handle) {
    PyObject *const key = PyLong_FromUnsignedLongLong(handle);
    PyObject *const entry = key ? PyDict_GetItem(entries, key) : NULL;
    Py_XDECREF(key);
    return entry;
}

bool set_entry(PyObject *entries, grz_body handle, PyObject *entry) {
    PyObject *const key = PyLong_FromUnsignedLongLong(handle);
    const bool good =
        key && (entry ? PyDict_SetItem(entries, key, entry) : PyDict_DelItem(entries, key)) == 0;
    Py_XDECREF(key);
    return good;
}

PyObject *new_body(world_object *world, grz_body handle, PyObject *data) {
    body_object *const self = new_object(body_type);
    if (!self) {
        return NULL;
    }
    self->world = world;
    self->handle = handle;
    self->born = world->steps;
    self->base.held = Py_BuildValue("[OO]", world, data ? data : Py_None);
    return keep_if(self->base.held, self);
}

PyObject *body_result(world_object *world, grz_body handle) {
    if (handle == GRZ_NO_BODY) {
        return none_if(true);
    }
    PyObject *const entry = entry_of(world->entries, handle);
    /* With none, it was removed just before a snapshot that came as bytes, and now exits. */
    return entry ? Py_NewRef(PyTuple_GetItem(entry, ENTRY_BODY)) : new_body(world, handle, NULL);
}

/* After a rollback a handle is given out again, so the entry must name this very object. */
grz_body handle_in(const world_object *world, const body_object *body) {
    PyObject *const entry = entry_of(world->entries, body->handle);
    const bool is_there = entry && PyTuple_GetItem(entry, ENTRY_BODY) == (const PyObject *)body &&
                          grz_world_has(world->world, body->handle);
    return is_there ? body->handle : GRZ_NO_BODY;
}

static bool look_up(const body_object *self, grz_body_info *info) {
    return succeeded(grz_world_get(self->world->world, handle_in(self->world, self), info));
}

PyObject *py_body_data(body_object *self) {
    return PySequence_GetItem(self->base.held, HELD_DATA);
}

bool py_body_data_set(body_object *self, PyObject *value) {
    return PySequence_SetItem(self->base.held, HELD_DATA, value) == 0;
}

PyObject *py_body_alive(body_object *self) {
    return PyBool_FromLong(handle_in(self->world, self) != GRZ_NO_BODY);
}

PyObject *py_body_index(body_object *self) {
    return PyLong_FromLong(grz_body_index(self->handle));
}

PyObject *py_body_position(body_object *self) {
    grz_body_info info;
    return look_up(self, &info) ? vec_result(info.position) : NULL;
}

PyObject *py_body_angle(body_object *self) {
    grz_body_info info;
    return look_up(self, &info) ? PyFloat_FromDouble(info.angle) : NULL;
}

PyObject *py_body_shape(body_object *self) {
    grz_body_info info;
    return look_up(self, &info) ? shape_result(&info.shape) : NULL;
}

PyObject *py_body_parts(body_object *self) {
    grz_body_info info;
    if (!look_up(self, &info)) {
        return NULL;
    }
    return PySequence_GetItem(entry_of(self->world->entries, self->handle), ENTRY_PARTS);
}

PyObject *body_option(PyObject *object, void *option) {
    grz_body_info info;
    return look_up((body_object *)object, &info) ? field_result(option, &info.options, NULL) : NULL;
}

int set_body_option(PyObject *object, PyObject *value, void *option) {
    const body_object *const self = (body_object *)object;
    grz_body_info info;
    if (!value) {
        PyErr_SetString(PyExc_AttributeError, "this attribute cannot be deleted");
        return -1;
    }
    const bool good = look_up(self, &info) && read_field(option, value, &info.options) &&
                      succeeded(grz_world_set_options(self->world->world,
                                                      handle_in(self->world, self), &info.options));
    return good ? 0 : -1;
}

PyObject *py_body_repr(PyObject *object) {
    body_object *const self = (body_object *)object;
    PyObject *const data = py_body_data(self);
    PyObject *const text =
        data ? PyUnicode_FromFormat("<Body %d%s: %R>", grz_body_index(self->handle),
                                    handle_in(self->world, self) ? "" : ", removed", data)
             : NULL;
    Py_XDECREF(data);
    return text;
}

/* Snapshots. Beside Graze's bytes, one holds the world's entries, and so its bodies and masks.
 *
 * The collector is off while the C world and the entries disagree, so that no finaliser sees that.
 */
#include "binding.h"

enum { HELD_BYTES, HELD_MASKS, HELD_ENTRIES };

static PyObject *resume(int was_collecting, PyObject *result) {
    if (was_collecting) {
        PyGC_Enable();
    }
    return result;
}

static bool mask_item(PyObject *value, const char *name, void *out) {
    if (!Py_IS_TYPE(value, mask_type)) {
        return wrong_type(name, "a Mask", value);
    }
    *(const grz_mask **)out = &((mask_object *)value)->mask;
    return true;
}

static bool list_bodies(const world_object *self, array *out) {
    out->count = grz_world_bodies(self->world, NULL, 0);
    out->held = PyList_New(0);
    out->items = out->held ? allocate_in(out->held, (size_t)out->count, sizeof(grz_body)) : NULL;
    return out->items && succeeded(grz_world_bodies(self->world, out->items, out->count));
}

/* `masks` is a dict by address, since a Mask has no hash. */
static bool note_mask(PyObject *masks, PyObject *mask) {
    PyObject *const address = PyLong_FromVoidPtr(mask);
    const bool good = address && PyDict_SetItem(masks, address, mask) == 0;
    Py_XDECREF(address);
    return good;
}

/* The bytes name a mask by its place in this list, which so must follow from the bodies alone and
 * not from their history: the bodies come by index, and their parts in order. */
static bool list_masks(const world_object *self, array *out) {
    array bodies = {.held = NULL};
    PyObject *const masks = PyDict_New();
    bool good = masks && list_bodies(self, &bodies);
    const grz_body *const handles = bodies.items;
    for (int32_t i = 0; good && i < bodies.count; i++) {
        PyObject *const entry = entry_of(self->entries, handles[i]);
        PyObject *const own = entry ? PyTuple_GetItem(entry, ENTRY_MASKS) : NULL;
        for (Py_ssize_t k = 0; good && own && k < Py_SIZE(own); k++) {
            good = note_mask(masks, PyTuple_GetItem(own, k));
        }
    }
    PyObject *const values = good ? PyDict_Values(masks) : NULL;
    good = read_array(values, "a mask", mask_item, sizeof(void *), out) && values;
    Py_XDECREF(values);
    Py_XDECREF(masks);
    Py_XDECREF(bodies.held);
    return good;
}

static bool lend(const world_object *self, const array *masks) {
    return succeeded(grz_world_set_masks(self->world, masks->items, masks->count));
}

static void take_back(const world_object *self, const array *masks) {
    grz_world_set_masks(self->world, NULL, 0);
    Py_XDECREF(masks->held);
}

PyObject *py_world_hash(world_object *self) {
    const int was_collecting = PyGC_Disable();
    array masks;
    PyObject *const hash = list_masks(self, &masks) && lend(self, &masks)
                               ? PyLong_FromUnsignedLongLong(grz_world_hash(self->world))
                               : NULL;
    take_back(self, &masks);
    return resume(was_collecting, hash);
}

static PyObject *save(const world_object *self) {
    const size_t size = grz_world_snapshot_bytes(self->world);
    PyObject *const bytes = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)size);
    return keep_if(
        bytes && succeeded(grz_world_snapshot(self->world, PyBytes_AsString(bytes), size)), bytes);
}

PyObject *py_world_snapshot(world_object *self) {
    const int was_collecting = PyGC_Disable();
    array masks;
    PyObject *const bytes = list_masks(self, &masks) && lend(self, &masks) ? save(self) : NULL;
    PyObject *const held =
        bytes ? Py_BuildValue("NON", bytes, array_objects(&masks), PyDict_Copy(self->entries))
              : NULL;
    snapshot_object *const snapshot = held ? new_object(snapshot_type) : NULL;
    if (snapshot) {
        snapshot->base.held = Py_NewRef(held);
    }
    Py_XDECREF(held);
    take_back(self, &masks);
    return resume(was_collecting, (PyObject *)snapshot);
}

PyObject *py_snapshot_bytes(snapshot_object *self) {
    return PySequence_GetItem(self->base.held, HELD_BYTES);
}

PyObject *py_snapshot_masks(snapshot_object *self) {
    return PySequence_GetItem(self->base.held, HELD_MASKS);
}

/* A snapshot of another world gives this one new bodies, with the same data. */
static bool adopt_entries(world_object *self, PyObject *saved) {
    PyObject *key;
    PyObject *entry;
    bool good = true;
    for (Py_ssize_t at = 0; good && PyDict_Next(saved, &at, &key, &entry);) {
        body_object *const body = (body_object *)PyTuple_GetItem(entry, ENTRY_BODY);
        PyObject *const data = py_body_data(body);
        PyObject *const own = body->world == self
                                  ? Py_NewRef(entry)
                                  : Py_BuildValue("NOO", new_body(self, body->handle, data),
                                                  PyTuple_GetItem(entry, ENTRY_MASKS),
                                                  PyTuple_GetItem(entry, ENTRY_PARTS));
        good = own && PyDict_SetItem(self->entries, key, own) == 0;
        Py_XDECREF(own);
        Py_XDECREF(data);
    }
    return good;
}

static PyObject *masks_of_body(const world_object *self, grz_body handle) {
    grz_shape shapes[GRZ_MAX_PARTS];
    const int32_t count = grz_world_shapes(self->world, handle, shapes, GRZ_MAX_PARTS);
    PyObject *const masks = PyList_New(0);
    bool good = masks != NULL;
    for (int32_t i = 0; good && i < count; i++) {
        good = !shapes[i].mask || PyList_Append(masks, mask_of(&shapes[i])) == 0;
    }
    PyObject *const tuple = good ? PyList_AsTuple(masks) : NULL;
    Py_XDECREF(masks);
    return tuple;
}

/* Bytes have no objects, so a handle keeps the Body that it has now, if any. */
static bool infer_entries(world_object *self, PyObject *before) {
    array bodies;
    bool good = list_bodies(self, &bodies);
    for (int32_t i = 0; good && i < bodies.count; i++) {
        const grz_body handle = ((const grz_body *)bodies.items)[i];
        PyObject *const known = entry_of(before, handle);
        PyObject *const body =
            known ? PySequence_GetItem(known, ENTRY_BODY) : new_body(self, handle, NULL);
        PyObject *const entry =
            body ? Py_BuildValue("ON()", body, masks_of_body(self, handle)) : NULL;
        good = entry && set_entry(self->entries, handle, entry);
        Py_XDECREF(body);
        Py_XDECREF(entry);
    }
    Py_XDECREF(bodies.held);
    return good;
}

static bool restore(world_object *self, const Py_buffer *bytes, const array *masks, PyObject *saved,
                    PyObject *before) {
    if (!lend(self, masks) ||
        !succeeded(grz_world_restore(self->world, bytes->buf, (size_t)bytes->len))) {
        return false;
    }
    PyDict_Clear(self->entries);
    PyObject *const listed = masks->held ? Py_NewRef(array_objects(masks)) : PyTuple_New(0);
    const bool good = saved ? adopt_entries(self, saved) : infer_entries(self, before);
    self->steps++;
    self->has_departed = true;
    /* If memory ran out, some bodies have no entry to hold their masks, which are then leaked. */
    if (good) {
        Py_DECREF(listed);
    }
    return good;
}

PyObject *py_world_restore(world_object *self, world_restore_args *a) {
    PyObject *const held =
        Py_IS_TYPE(a->snapshot, snapshot_type) ? ((owner *)a->snapshot)->held : NULL;
    PyObject *before = NULL;
    array masks;
    Py_buffer bytes;
    bool good = read_array(held ? PyTuple_GetItem(held, HELD_MASKS) : a->masks, "a mask", mask_item,
                           sizeof(void *), &masks) &&
                PyObject_GetBuffer(held ? PyTuple_GetItem(held, HELD_BYTES) : a->snapshot, &bytes,
                                   PyBUF_SIMPLE) == 0;
    if (good) {
        const int was_collecting = PyGC_Disable();
        before = PyDict_Copy(self->entries); /* so that nothing of the game's dies midway */
        good = before && restore(self, &bytes, &masks,
                                 held ? PyTuple_GetItem(held, HELD_ENTRIES) : NULL, before);
        resume(was_collecting, NULL);
        PyBuffer_Release(&bytes);
    }
    take_back(self, &masks);
    Py_XDECREF(before);
    return none_if(good);
}

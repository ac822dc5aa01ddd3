/* Graze's results as Python's values. */
#include "binding.h"

/* tuple.__new__(type, values), which takes over the reference. A named tuple's own is in Python. */
static PyObject *named_tuple(PyObject *type, PyObject *values) {
    newfunc new_tuple;
    void *const slot = PyType_GetSlot(&PyTuple_Type, Py_tp_new);
    memcpy((void *)&new_tuple, (const void *)&slot, sizeof new_tuple);
    PyObject *const arguments = values ? PyTuple_Pack(1, values) : NULL;
    PyObject *const result = arguments ? new_tuple((PyTypeObject *)type, arguments, NULL) : NULL;
    Py_XDECREF(arguments);
    Py_XDECREF(values);
    return result;
}

PyObject *vec_result(grz_vec value) {
    return named_tuple(classes.vec,
                       pair_of(PyFloat_FromDouble(value.x), PyFloat_FromDouble(value.y)));
}

PyObject *bounds_result(grz_rect value) {
    return named_tuple(classes.bounds,
                       Py_BuildValue("dddd", value.x, value.y, value.width, value.height));
}

PyObject *pair_of(PyObject *first, PyObject *second) {
    PyObject *const pair = first && second ? PyTuple_Pack(2, first, second) : NULL;
    Py_XDECREF(first);
    Py_XDECREF(second);
    return pair;
}

/* Calling an IntFlag takes longer than a move does, so its members are kept. */
PyObject *member_of(PyObject *flags, uint32_t bits) {
    enum { KEPT = 256 };
    static PyObject *members[2][KEPT];
    PyObject **const member = &members[flags == classes.side][bits % KEPT];
    if (!*member) {
        *member = PyObject_CallFunction(flags, "I", bits);
    }
    return Py_XNewRef(*member);
}

static PyObject *indices_of_bits(uint32_t bits) {
    Py_ssize_t count = 0;
    for (uint32_t rest = bits; rest; rest &= rest - 1) {
        count++;
    }
    PyObject *const indices = PyTuple_New(count);
    for (long bit = 0, at = 0; indices && at < count; bit++) {
        if (bits >> bit & 1) {
            PyTuple_SetItem(indices, at++, PyLong_FromLong(bit)); /* small ones cannot fail */
        }
    }
    return indices;
}

PyObject *field_result(const field *what, const void *base, world_object *world) {
    const void *const value = (const char *)base + what->offset;
    const grz_slide_contact *const surface = value;
    switch (what->kind) {
    case AS_NUMBER:
        return PyFloat_FromDouble(*(const double *)value);
    case AS_INT:
        return PyLong_FromLong(*(const int32_t *)value);
    case AS_INDEX:
        return *(const int32_t *)value < 0 ? none_if(true) : index_item(value, NULL);
    case AS_BITS:
        return PyLong_FromUnsignedLong(*(const uint32_t *)value);
    case AS_BOOL:
        return PyBool_FromLong(*(const bool *)value);
    case AS_FLAG:
        return PyBool_FromLong(*(const uint32_t *)value != 0);
    case AS_VEC:
        return vec_result(*(const grz_vec *)value);
    case AS_PARTS:
        return indices_of_bits(*(const uint32_t *)value);
    case AS_SIDE:
        return member_of(classes.side, *(const uint32_t *)value);
    case AS_TILE_KIND:
        return PySequence_GetItem(classes.tile_kinds, *(const grz_tile_kind *)value);
    case AS_EVENT_KIND:
        return PySequence_GetItem(classes.event_kinds, *(const grz_event_kind *)value);
    case AS_BODY:
        return body_result(world, *(const grz_body *)value);
    case AS_CELL:
        return ((const grz_cell *)value)->kind ? cell_item(value, NULL) : none_if(true);
    case AS_SURFACE:
        return surface->normal.x != 0 || surface->normal.y != 0 ? slide_contact_item(surface, world)
                                                                : none_if(true);
    default:
        return none_if(true);
    }
}

PyObject *with_member(PyObject *result, record *kind, int32_t member, PyObject *value) {
    PyObject *const key = field_key(&kind->fields[member]);
    /* The generic form gets past the guard of a frozen dataclass. */
    const bool good = result && value && key && PyObject_GenericSetAttr(result, key, value) == 0;
    Py_XDECREF(value);
    return keep_if(good, result);
}

PyObject *record_result(record *kind, const void *value, world_object *world) {
    PyObject *result = new_object((PyTypeObject *)kind->type);
    for (int32_t i = 0; result && i < kind->count; i++) {
        result = with_member(result, kind, i, field_result(&kind->fields[i], value, world));
    }
    return result;
}

PyObject *impact_item(const void *item, world_object *world) {
    return record_result(&impact_record, item, world);
}

PyObject *cell_item(const void *item, world_object *world) {
    return record_result(&cell_record, item, world);
}

/* For an index, or a struct that starts with one. */
PyObject *index_item(const void *item, world_object *Py_UNUSED(world)) {
    return PyLong_FromLong(*(const int32_t *)item);
}

PyObject *first_impact(int32_t status, const grz_impact *impact) {
    return status >= 0 && impact->hit ? impact_item(impact, NULL) : none_if(succeeded(status));
}

/* Lists */

void start_list(listing *found, size_t size, int32_t expected) {
    found->items = NULL;
    found->size = size;
    found->count = expected;
    found->capacity = -1;
}

void drop_list(listing *found) {
    if (found->items != found->local) {
        PyMem_Free(found->items);
    }
    found->items = NULL;
}

bool list_is_short(listing *found) {
    if (found->count <= found->capacity) {
        return false;
    }
    const int32_t local = (int32_t)(sizeof found->local / found->size);
    const bool is_large = found->count > local;
    drop_list(found);
    found->capacity = is_large ? found->count : local;
    if (found->count < INT32_MAX && (size_t)found->count <= SIZE_MAX / found->size) {
        found->items = is_large ? PyMem_Malloc((size_t)found->count * found->size) : found->local;
    }
    found->count = found->items ? 0 : GRZ_ERROR_MEMORY;
    return found->items;
}

static const void *list_item(const listing *found, int32_t index) {
    return (const char *)found->items + (size_t)index * found->size;
}

PyObject *finish_list(listing *found, item_maker *make, world_object *world) {
    PyObject *const list = succeeded(found->count) ? PyList_New(0) : NULL;
    bool good = list;
    for (int32_t i = 0; good && i < found->count; i++) {
        PyObject *const item = make(list_item(found, i), world);
        good = item && PyList_Append(list, item) == 0;
        Py_XDECREF(item);
    }
    drop_list(found);
    return keep_if(good, list);
}

PyObject *first_of(PyObject *list) {
    PyObject *const first = list && Py_SIZE(list) ? PySequence_GetItem(list, 0) : none_if(list);
    Py_XDECREF(list);
    return first;
}

PyObject *finish_hits(listing *found, item_maker *make) {
    PyObject *const lists = succeeded(found->count) ? pair_of(PyList_New(0), PyList_New(0)) : NULL;
    bool good = lists;
    for (int32_t i = 0; good && i < found->count; i++) {
        grz_hit hit; /* how a grz_timed_hit starts too */
        memcpy(&hit, list_item(found, i), sizeof hit);
        PyObject *const item = make(list_item(found, i), NULL);
        good = item && PyList_Append(PyTuple_GetItem(lists, hit.kind == GRZ_GRAZE), item) == 0;
        Py_XDECREF(item);
    }
    drop_list(found);
    return keep_if(good, lists);
}

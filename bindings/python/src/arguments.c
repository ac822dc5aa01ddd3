/* Python's values as Graze's. */
#include "binding.h"

bool read_number(PyObject *value, const char *name, double *out) {
    *out = PyLong_CheckExact(value) ? PyLong_AsDouble(value) : PyFloat_AsDouble(value);
    return *out != -1 || !PyErr_Occurred() || wrong_type(name, "a number", value);
}

static bool read_whole(PyObject *value, const char *name, long long least, long long most,
                       long long *out) {
    int overflow;
    *out = PyLong_AsLongLongAndOverflow(value, &overflow);
    if (*out == -1 && PyErr_Occurred()) {
        return wrong_type(name, "a whole number", value);
    }
    return (!overflow && *out >= least && *out <= most) ||
           refuse("%s must be from %lld to %lld, not %R", name, least, most, value);
}

bool read_int(PyObject *value, const char *name, int32_t *out) {
    long long whole;
    const bool good = read_whole(value, name, INT32_MIN, INT32_MAX, &whole);
    *out = good ? (int32_t)whole : 0;
    return good;
}

bool read_numbers(PyObject *value, const char *name, const char *wanted, double *out,
                  Py_ssize_t count) {
    bool good = PySequence_Check(value) && PySequence_Size(value) == count;
    for (Py_ssize_t i = 0; good && i < count; i++) {
        PyObject *const item = PySequence_GetItem(value, i);
        good = item && read_number(item, name, &out[i]);
        Py_XDECREF(item);
    }
    return good || wrong_type(name, wanted, value);
}

bool read_vec(PyObject *value, const char *name, grz_vec *out) {
    double n[2] = {0};
    const bool good = read_numbers(value, name, "(x, y)", n, 2);
    *out = (grz_vec){n[0], n[1]};
    return good;
}

bool read_rect(PyObject *value, const char *name, grz_rect *out) {
    if (Py_IS_TYPE(value, box_type)) {
        *out = grz_bounds(&((shape_object *)value)->shape);
        return true;
    }
    double n[4] = {0};
    const bool good = read_numbers(value, name, "a Box, a Rect or (x, y, width, height)", n, 4);
    *out = (grz_rect){n[0], n[1], n[2], n[3]};
    return good;
}

bool read_shape(PyObject *value, const char *name, grz_shape *out) {
    if (PyObject_TypeCheck(value, shape_type)) {
        *out = ((shape_object *)value)->shape;
        return true;
    }
    double n[4] = {0};
    return read_numbers(value, name, "a shape, a Rect or (x, y, width, height)", n, 4) &&
           succeeded(grz_box(out, n[0], n[1], n[2], n[3]));
}

static bool read_scale(PyObject *value, const char *name, grz_vec *out) {
    const bool is_pair = PySequence_Check(value);
    if (!(is_pair ? read_vec(value, name, out) : read_number(value, name, &out->x))) {
        return false;
    }
    out->y = is_pair ? out->y : out->x;
    return (out->x != 0 && out->y != 0) || refuse("%s cannot be 0", name);
}

bool read_field(const field *what, PyObject *value, void *base) {
    void *const out = (char *)base + what->offset;
    const char *const name = what->name;
    long long whole = 0;
    if (what->optional && value == Py_None) {
        return true;
    }
    switch (what->kind) {
    case AS_NUMBER:
        return read_number(value, name, out);
    case AS_POSITIVE:
        return read_number(value, name, out) &&
               (*(double *)out > 0 || refuse("%s must be more than 0, not %R", name, value));
    case AS_INT:
        return read_int(value, name, out);
    case AS_BOOL:
        whole = PyObject_IsTrue(value);
        *(bool *)out = whole > 0;
        return whole >= 0;
    case AS_BITS: /* negative for the sake of ~WATER */
        if (!read_whole(value, name, INT32_MIN, UINT32_MAX, &whole)) {
            return false;
        }
        *(uint32_t *)out = (uint32_t)whole;
        return whole != 0 || refuse("%s needs at least one bit", name);
    case AS_VEC:
        return read_vec(value, name, out);
    case AS_SCALE:
        return read_scale(value, name, out);
    case AS_RECT:
        return read_rect(value, name, out);
    case AS_SHAPE:
        return read_shape(value, name, out);
    default:
        if (what->type && !PyObject_TypeCheck(value, *what->type)) {
            PyErr_Format(PyExc_TypeError, "%s must be a %R, not %.60R", name, *what->type, value);
            return false;
        }
        memcpy(out, &value, sizeof(void *));
        return true;
    }
}

bool read_attribute(PyObject *object, const char *name, field_kind kind, void *out) {
    PyObject *const value = PyObject_GetAttrString(object, name);
    const bool good = value && read_field(&(field){.name = name, .kind = kind}, value, out);
    Py_XDECREF(value);
    return good;
}

bool is_one_shape(PyObject *value) {
    if (PyObject_TypeCheck(value, shape_type)) {
        return true;
    }
    const bool has_four = PySequence_Check(value) && PySequence_Size(value) == 4;
    PyObject *const first = has_four ? PySequence_GetItem(value, 0) : NULL;
    const bool is_number = first && PyNumber_Check(first) && !PySequence_Check(first);
    Py_XDECREF(first);
    PyErr_Clear(); /* reading it as a collection raises that again */
    return is_number;
}

/* Calls */

PyObject *field_key(field *what) {
    if (!what->key) {
        what->key = PyUnicode_InternFromString(what->name);
    }
    return what->key;
}

static bool bad_call(const signature *call, const char *format, PyObject *name) {
    if (name) {
        PyErr_Format(PyExc_TypeError, format, call->name, name);
    }
    return false;
}

static bool read_positional(const signature *call, Py_ssize_t index, PyObject *value, void *out) {
    if (index >= call->positional) {
        PyErr_Format(PyExc_TypeError, "%s() takes at most %zd positional arguments", call->name,
                     call->positional);
        return false;
    }
    return read_field(&call->fields[index], value, out);
}

static Py_ssize_t find_keyword(const signature *call, PyObject *name) {
    for (Py_ssize_t i = 0; i < call->count; i++) {
        if (field_key(&call->fields[i]) == name) {
            return i;
        }
    }
    for (Py_ssize_t i = 0; i < call->count && PyUnicode_Check(name); i++) {
        if (PyUnicode_CompareWithASCIIString(name, call->fields[i].name) == 0) {
            return i;
        }
    }
    return -1;
}

/* `given` has a bit for each parameter that has its value. */
static bool read_keyword(const signature *call, PyObject *name, PyObject *value, uint32_t *given,
                         void *out) {
    const Py_ssize_t i = find_keyword(call, name);
    if (i < 0) {
        return bad_call(call, "%s() got an unexpected keyword argument %R", name);
    }
    if (*given >> i & 1) {
        return bad_call(call, "%s() got multiple values for argument %R", name);
    }
    *given |= 1U << i;
    return read_field(&call->fields[i], value, out);
}

static bool has_required(const signature *call, uint32_t given) {
    for (Py_ssize_t i = 0; i < call->required; i++) {
        if (!(given >> i & 1)) {
            return bad_call(call, "%s() is missing the argument %R", field_key(&call->fields[i]));
        }
    }
    return true;
}

bool parse_call(const signature *call, PyObject *const *args, Py_ssize_t count, PyObject *names,
                void *out) {
    uint32_t given = 0;
    bool good = true;
    for (Py_ssize_t i = 0; good && i < count; i++) {
        good = read_positional(call, i, args[i], out);
        given = given << 1 | 1;
    }
    for (Py_ssize_t i = 0; good && names && i < Py_SIZE(names); i++) {
        good = read_keyword(call, PyTuple_GetItem(names, i), args[count + i], &given, out);
    }
    return good && has_required(call, given);
}

bool parse_new(const signature *call, PyObject *args, PyObject *keywords, void *out) {
    uint32_t given = 0;
    bool good = true;
    for (Py_ssize_t i = 0; good && i < Py_SIZE(args); i++) {
        good = read_positional(call, i, PyTuple_GetItem(args, i), out);
        given = given << 1 | 1;
    }
    PyObject *name;
    PyObject *value;
    for (Py_ssize_t at = 0; good && keywords && PyDict_Next(keywords, &at, &name, &value);) {
        good = read_keyword(call, name, value, &given, out);
    }
    return good && has_required(call, given);
}

/* Collections */

bool vec_item(PyObject *value, const char *name, void *out) {
    return read_vec(value, name, out);
}

bool shape_item(PyObject *value, const char *name, void *out) {
    return read_shape(value, name, out);
}

bool int_item(PyObject *value, const char *name, void *out) {
    /* A list of flags would pass for the indices 0 and 1. */
    return PyBool_Check(value) ? wrong_type(name, "a whole number", value)
                               : read_int(value, name, out);
}

bool read_array(PyObject *values, const char *name, item_reader *read, size_t size, array *out) {
    *out = (array){.held = NULL};
    if (!values) {
        return true;
    }
    /* A tuple, since reading one item could change a list under the next. */
    PyObject *const objects = PySequence_Tuple(values);
    out->held = objects ? Py_BuildValue("[N]", objects) : NULL;
    if (!out->held || !succeeded(Py_SIZE(objects) > INT32_MAX ? GRZ_ERROR_MEMORY : GRZ_OK)) {
        return false;
    }
    out->count = (int32_t)Py_SIZE(objects);
    out->items = allocate_in(out->held, (size_t)out->count, size);
    bool good = out->items;
    for (int32_t i = 0; good && i < out->count; i++) {
        good = read(PyTuple_GetItem(objects, i), name, (char *)out->items + (size_t)i * size);
    }
    return good;
}

bool read_one_or_many(PyObject *values, const char *name, item_reader *read, size_t size,
                      array *out) {
    const bool is_one = Py_IS_TYPE(values, tilemap_type) || Py_IS_TYPE(values, obstacle_type) ||
                        is_one_shape(values);
    PyObject *const many = is_one ? PyTuple_Pack(1, values) : Py_NewRef(values);
    const bool good = read_array(many, name, read, size, out) && many;
    Py_XDECREF(many);
    return good;
}

PyObject *array_objects(const array *values) {
    return PyList_GetItem(values->held, 0);
}

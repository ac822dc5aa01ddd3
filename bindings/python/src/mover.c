/* Moving a shape or a rectangle in place.
 *
 * pygame's Rect holds only whole pixels. Its exact position is kept here, for as long as it lives
 * and the game leaves it where it was put, so that half a pixel a tick is a speed like any other.
 * The Rect shows the nearest whole position that is free, and on the same side of what is one-way.
 */
#include "binding.h"

#include <math.h>

typedef struct remainder_note {
    grz_rect shown;
    grz_vec exact;
} remainder_note;

/* For the address of each such Rect: (a weak reference, a bytearray that is its note). */
static PyObject *notes;

static PyObject *forget(PyObject *address, PyObject *Py_UNUSED(reference)) {
    return none_if(PyDict_DelItem(notes, address) == 0);
}

static bool add_note(PyObject *rect, PyObject *address) {
    static PyMethodDef method = {"forget", forget, METH_O, NULL};
    PyObject *const callback = PyCFunction_New(&method, address);
    PyObject *const reference = callback ? PyWeakref_NewRef(rect, callback) : NULL;
    PyObject *const entry =
        reference ? pair_of(reference, PyByteArray_FromStringAndSize(
                                           (const char *)&(remainder_note){.exact = {0, 0}},
                                           sizeof(remainder_note)))
                  : NULL;
    const bool good = entry && PyDict_SetItem(notes, address, entry) == 0;
    Py_XDECREF(callback);
    Py_XDECREF(entry);
    return good;
}

/* NULL if there is none, or after an error. */
static remainder_note *note_of(PyObject *rect, bool add) {
    notes = notes ? notes : PyDict_New();
    PyObject *const address = notes ? PyLong_FromVoidPtr(rect) : NULL;
    PyObject *entry = address ? PyDict_GetItem(notes, address) : NULL;
    if (address && !entry && add && add_note(rect, address)) {
        entry = PyDict_GetItem(notes, address);
    }
    Py_XDECREF(address);
    return entry ? (remainder_note *)PyByteArray_AsString(PyTuple_GetItem(entry, 1)) : NULL;
}

static bool holds_integers(PyObject *rect) {
    PyObject *const x = PySequence_GetItem(rect, 0);
    const bool whole = x && PyIndex_Check(x) && !PyList_Check(rect);
    Py_XDECREF(x);
    return whole;
}

static bool recall(PyObject *rect, grz_rect *box) {
    const remainder_note *const note = note_of(rect, false);
    if (note && note->shown.x == box->x && note->shown.y == box->y &&
        note->shown.width == box->width && note->shown.height == box->height) {
        box->x = note->exact.x;
        box->y = note->exact.y;
    }
    return note || !PyErr_Occurred();
}

bool read_exact_rect(PyObject *object, grz_rect *out) {
    return read_rect(object, "body", out) && recall(object, out);
}

bool open_mover(mover *body, PyObject *object) {
    body->object = object;
    body->is_shape = PyObject_TypeCheck(object, shape_type);
    if (body->is_shape) {
        body->shape = ((shape_object *)object)->shape;
        body->box = grz_bounds(&body->shape);
        return true;
    }
    if (PyTuple_Check(object)) {
        return wrong_type("body", "a shape, a Rect or a list, since it moves in place", object);
    }
    if (!read_rect(object, "body", &body->box)) {
        return false;
    }
    body->is_whole = holds_integers(object);
    body->shown = (grz_vec){body->box.x, body->box.y};
    return (!body->is_whole || recall(object, &body->box)) && !PyErr_Occurred();
}

/* The whole numbers around a value, the nearer first. A tie goes to the one that it came from,
 * which is the same rule leftward as rightward. */
static void neighbours(double value, double from, double out[2]) {
    const double past = value - floor(value);
    const bool down = past < 0.5 || (past == 0.5 && from < value);
    out[0] = down ? floor(value) : ceil(value);
    out[1] = down ? ceil(value) : floor(value);
}

static grz_vec whole_position(const mover *body, path_test *is_clear, const void *level) {
    const grz_vec exact = {body->box.x, body->box.y};
    double x[2];
    double y[2];
    neighbours(exact.x, body->shown.x, x);
    neighbours(exact.y, body->shown.y, y);
    if (x[0] == exact.x && y[0] == exact.y) {
        return exact;
    }
    for (int32_t i = 0; i < 4; i++) {
        const grz_vec whole = {x[i / 2], y[i % 2]};
        const grz_rect there = {whole.x, whole.y, body->box.width, body->box.height};
        /* What is one-way blocks only one of the two. */
        if (is_clear(level, body->box, whole) && is_clear(level, there, exact)) {
            return whole;
        }
    }
    return body->shown; /* it is in a gap where no whole position is free */
}

static bool put_number(PyObject *rect, Py_ssize_t index, double value, bool whole) {
    PyObject *const number = whole ? PyLong_FromLong((long)value) : PyFloat_FromDouble(value);
    const bool good = number && PySequence_SetItem(rect, index, number) == 0;
    Py_XDECREF(number);
    return good;
}

bool close_mover(const mover *body, path_test *is_clear, const void *level) {
    if (body->is_shape) {
        ((shape_object *)body->object)->shape = body->shape;
        return true;
    }
    const grz_vec exact = {body->box.x, body->box.y};
    const grz_vec at = body->is_whole ? whole_position(body, is_clear, level) : exact;
    if (body->is_whole) {
        remainder_note *const note = note_of(body->object, at.x != exact.x || at.y != exact.y);
        if (note) {
            *note = (remainder_note){{at.x, at.y, body->box.width, body->box.height}, exact};
        }
    }
    return !PyErr_Occurred() && put_number(body->object, 0, at.x, body->is_whole) &&
           put_number(body->object, 1, at.y, body->is_whole);
}

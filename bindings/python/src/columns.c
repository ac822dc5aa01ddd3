/* A batch's columns, read afresh for each call, so that the game may resize its arrays between
 * calls. Buffers of a type that Graze knows are used in place, and the rest are copied. */
#include "binding.h"

#include <math.h>

#define COLUMN(name, member)                                                                       \
    { name, offsetof(batch_view, member) }

static const struct {
    const char *name;
    size_t offset;
} columns[ALL_COLUMNS] = {
    [COLUMN_X] = COLUMN("x", batch.x),
    [COLUMN_Y] = COLUMN("y", batch.y),
    [COLUMN_RADIUS] = COLUMN("radius", batch.radius),
    [COLUMN_WIDTH] = COLUMN("width", batch.width),
    [COLUMN_HEIGHT] = COLUMN("height", batch.height),
    [COLUMN_ANGLE] = COLUMN("angle", batch.angle),
    [COLUMN_SCALE_X] = COLUMN("scale_x", extras.scale_x),
    [COLUMN_SCALE_Y] = COLUMN("scale_y", extras.scale_y),
    [COLUMN_GRAZE] = COLUMN("graze", extras.graze),
    [COLUMN_PREVIOUS_X] = COLUMN("previous_x", batch.previous_x),
    [COLUMN_PREVIOUS_Y] = COLUMN("previous_y", batch.previous_y),
    [COLUMN_VELOCITY_X] = COLUMN("velocity_x", batch.velocity_x),
    [COLUMN_VELOCITY_Y] = COLUMN("velocity_y", batch.velocity_y),
    [COLUMN_LAYERS] = COLUMN("layers", batch.layers),
    [COLUMN_SHAPE_INDEX] = COLUMN("shape_index", extras.shape_index),
    [COLUMN_WEIGHT] = COLUMN("weight", weight),
    [COLUMN_IMMOVABLE] = COLUMN("immovable", immovable),
};

/* These hold whole numbers with no sign, whatever the batch's format. */
static bool holds_bits(column_name name) {
    return name == COLUMN_LAYERS || name == COLUMN_SHAPE_INDEX || name == COLUMN_IMMOVABLE;
}

static bool is_written(column_name name, batch_use use) {
    return use == TO_MOVE
               ? name == COLUMN_X || name == COLUMN_Y
               : use == TO_STEER && (name == COLUMN_VELOCITY_X || name == COLUMN_VELOCITY_Y);
}

static grz_column *column_in(batch_view *view, column_name name) {
    return (grz_column *)((char *)view + columns[name].offset);
}

/* The struct module's letter for a buffer's items, or 0 if they are in a foreign form. */
static char letter_of(const Py_buffer *buffer) {
    const char *format = buffer->format ? buffer->format : "B";
    format += *format == '@' || *format == '=' || *format == (PY_LITTLE_ENDIAN ? '<' : '>');
    return (char)(format[0] && !format[1] ? format[0] : 0);
}

static Py_ssize_t stride_of(const Py_buffer *buffer) {
    return buffer->strides && buffer->len > buffer->itemsize ? buffer->strides[0]
                                                             : buffer->itemsize;
}

/* Whether Graze can read a buffer in place, and as what. */
static bool type_of(const Py_buffer *buffer, const char *letters, grz_number_type *type) {
    const char letter = (char)(buffer ? letter_of(buffer) : 0);
    if (!letter || !strchr(letters, letter) || stride_of(buffer) < buffer->itemsize) {
        return false;
    }
    *type = letter == 'f'           ? GRZ_TYPE_FLOAT
            : letter == 'd'         ? GRZ_TYPE_DOUBLE
            : buffer->itemsize == 1 ? GRZ_TYPE_INT8
            : buffer->itemsize == 2 ? GRZ_TYPE_INT16
                                    : GRZ_TYPE_INT32;
    return letter == 'd' || buffer->itemsize <= 4;
}

static bool is_whole(double value, double least, double most) {
    return value >= least && value <= most && value == floor(value);
}

static bool read_same(PyObject *value, column_name name, grz_column *out) {
    const char *const label = columns[name].name;
    double same;
    if (!read_number(value, label, &same)) {
        return false;
    }
    /* To C, a zero in these would mean the default. */
    if (same == 0 && (name == COLUMN_LAYERS || name == COLUMN_SCALE_X || name == COLUMN_SCALE_Y ||
                      name == COLUMN_WEIGHT)) {
        return refuse("%s cannot be 0", label);
    }
    if (holds_bits(name) && !is_whole(same, 0, UINT32_MAX)) {
        return refuse("%s cannot be %R", label, value);
    }
    return succeeded(grz_column_same(out, same));
}

static bool read_item(PyObject *values, const Py_buffer *buffer, int32_t index, const char *label,
                      double *out) {
    const char letter = (char)(buffer ? letter_of(buffer) : 0);
    if ((letter == 'l' || letter == 'q') && buffer->itemsize == 8) { /* numpy's usual integers */
        int64_t whole;
        memcpy(&whole, (const char *)buffer->buf + index * stride_of(buffer), sizeof whole);
        *out = (double)whole;
        return true;
    }
    PyObject *const item = PySequence_GetItem(values, index);
    const bool good = item && read_number(item, label, out);
    Py_XDECREF(item);
    return good;
}

static bool copy_column(batch_view *view, column_name name, PyObject *values,
                        const Py_buffer *buffer) {
    const char *const label = columns[name].name;
    const bool bits = holds_bits(name);
    const size_t size = bits ? sizeof(uint32_t) : sizeof(double);
    view->copies = view->copies ? view->copies : PyList_New(0);
    void *const copy =
        view->copies ? allocate_in(view->copies, (size_t)view->batch.count, size) : NULL;
    for (int32_t i = 0; copy && i < view->batch.count; i++) {
        double value;
        if (!read_item(values, buffer, i, label, &value)) {
            return false;
        }
        if (!bits) {
            ((double *)copy)[i] = value;
        } else if (is_whole(value, 0, UINT32_MAX)) {
            ((uint32_t *)copy)[i] = (uint32_t)value;
        } else {
            return refuse("%s[%d] must be a whole number from 0 up, in 32 bits", label, i);
        }
    }
    return copy && succeeded(grz_column_at(column_in(view, name), copy, size,
                                           bits ? GRZ_TYPE_INT32 : GRZ_TYPE_DOUBLE));
}

typedef struct source {
    PyObject *values;        /* NULL if the column is missing, or one number */
    const Py_buffer *buffer; /* NULL for a list */
} source;

/* Takes one number for all at once. Of an array, it checks the length and locks the buffer. */
static bool find_source(batch_view *view, column_name name, PyObject *values, source *out) {
    const char *const label = columns[name].name;
    Py_ssize_t length;
    if (!PySequence_Check(values)) {
        return read_same(values, name, column_in(view, name));
    }
    if (PyObject_CheckBuffer(values)) {
        Py_buffer *const buffer = &view->buffers[view->buffer_count];
        if (PyObject_GetBuffer(values, buffer, PyBUF_RECORDS_RO) < 0) {
            return false;
        }
        view->buffer_count++;
        if (buffer->ndim != 1) {
            return refuse("%s must have one dimension, not %d", label, buffer->ndim);
        }
        out->buffer = buffer;
        length = buffer->shape[0];
    } else if ((length = PySequence_Size(values)) < 0) {
        return false;
    }
    if (length > INT32_MAX) {
        return refuse("%s has too many items", label);
    }
    if (view->batch.count >= 0 && length != view->batch.count) {
        return refuse("%s has %zd items, and the columns before it have %d", label, length,
                      view->batch.count);
    }
    view->batch.count = (int32_t)length;
    out->values = values;
    return true;
}

/* Integers stay in place if all the numbers are such. Otherwise floats do. */
static bool choose_format(batch_view *view, const source *sources) {
    grz_number_type type;
    bool integers = !view->batch.x.first; /* which a pool has by now */
    for (column_name name = COLUMN_X; name < ALL_COLUMNS; name++) {
        integers = integers && (!sources[name].values || holds_bits(name) ||
                                type_of(sources[name].buffer, "hil", &type));
    }
    if (view->batch.format == GRZ_FLOAT) {
        view->batch.format = integers ? GRZ_INTEGER : GRZ_FLOAT;
        return true;
    }
    return integers || refuse("fraction_bits needs arrays of 16-bit or 32-bit integers");
}

static bool use_source(batch_view *view, column_name name, source from, batch_use use) {
    const char *const letters = holds_bits(name)                  ? "?bBhHiIlL"
                                : view->batch.format == GRZ_FLOAT ? "fd"
                                                                  : "hil";
    grz_number_type type = GRZ_TYPE_DOUBLE;
    const bool in_place = type_of(from.buffer, letters, &type);
    if (is_written(name, use) && (!in_place || from.buffer->readonly)) {
        return refuse("this call writes to %s, which must be a writable array of floats, or of "
                      "16-bit or 32-bit integers as all the other columns are",
                      columns[name].name);
    }
    if (in_place) {
        return succeeded(grz_column_at(column_in(view, name), from.buffer->buf,
                                       (size_t)stride_of(from.buffer), type));
    }
    return !from.values || copy_column(view, name, from.values, from.buffer);
}

static void view_pool(batch_view *view, const grzb_pool *pool, batch_use use) {
    grzb_pool_batch(&view->batch, pool);
    if (use != TO_READ) {
        view->batch.previous_x = view->batch.previous_y = (grz_column){.first = NULL};
        view->batch.velocity_x = GRZ_ARRAY(pool->vx);
        view->batch.velocity_y = GRZ_ARRAY(pool->vy);
    }
}

bool open_crowd(batch_view *view, batch_object *batch, batch_use use, PyObject *weight,
                PyObject *immovable) {
    PyObject *given[ALL_COLUMNS] = {[COLUMN_WEIGHT] = weight, [COLUMN_IMMOVABLE] = immovable};
    source sources[ALL_COLUMNS] = {{NULL, NULL}};
    view->batch = batch->batch;
    view->batch.count = -1;
    view->extras = (grz_batch_extras){.shapes = batch->table};
    if (batch->table) {
        view->extras.shape_index = GRZ_SAME(0);
    }
    view->weight = view->immovable = (grz_column){.first = NULL};
    view->buffer_count = 0;
    view->copies = NULL;
    if (batch->pool.capacity) {
        view_pool(view, &batch->pool, use);
    }
    for (column_name name = COLUMN_X; !batch->pool.capacity && name < BATCH_COLUMNS; name++) {
        PyObject *const values = PyTuple_GetItem(batch->base.held, name);
        given[name] = values == Py_None ? NULL : values;
    }
    if (batch->table || given[COLUMN_SCALE_X] || given[COLUMN_SCALE_Y] || given[COLUMN_GRAZE]) {
        view->batch.extras = &view->extras;
    }

    bool good = true;
    for (column_name name = COLUMN_X; good && name < ALL_COLUMNS; name++) {
        good = !given[name] || find_source(view, name, given[name], &sources[name]);
    }
    good = good && (view->batch.count >= 0 || refuse("a batch needs at least one array")) &&
           choose_format(view, sources);
    for (column_name name = COLUMN_X; good && name < ALL_COLUMNS; name++) {
        good = !given[name] || use_source(view, name, sources[name], use);
    }
    return good;
}

bool open_batch(batch_view *view, batch_object *batch, batch_use use) {
    return open_crowd(view, batch, use, NULL, NULL);
}

void close_batch(batch_view *view) {
    for (int32_t i = 0; i < view->buffer_count; i++) {
        PyBuffer_Release(&view->buffers[i]);
    }
    Py_XDECREF(view->copies);
}

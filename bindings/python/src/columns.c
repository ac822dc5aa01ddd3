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

/* The struct module's letter for a buffer's items, or 0 if they are no plain numbers of this CPU.
 */
static char letter_of(const Py_buffer *buffer) {
    const char *format = buffer->format ? buffer->format : "B";
    format += *format == '@' || *format == '=' || *format == (PY_LITTLE_ENDIAN ? '<' : '>');
    return (char)(format[0] && !format[1] && strchr("?bBhHiIlLqQfd", format[0]) ? format[0] : 0);
}

static Py_ssize_t stride_of(const Py_buffer *buffer) {
    return buffer->strides && buffer->len > buffer->itemsize ? buffer->strides[0]
                                                             : buffer->itemsize;
}

/* Whether Graze can read a buffer in place, and as what. */
static bool type_of(const Py_buffer *buffer, const char *letters, grz_number_type *type) {
    const char letter = letter_of(buffer);
    if (!strchr(letters, letter) || stride_of(buffer) < buffer->itemsize) {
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

static bool has_length(batch_view *view, column_name name, Py_ssize_t length) {
    const char *const label = columns[name].name;
    if (length > INT32_MAX) {
        return refuse("%s has too many items", label);
    }
    if (view->batch.count >= 0 && length != view->batch.count) {
        return refuse("%s has %zd items, and another column has %d", label, length,
                      view->batch.count);
    }
    view->batch.count = (int32_t)length;
    return true;
}

/* Copies */

static bool start_copy(batch_view *view, column_name name) {
    const bool bits = holds_bits(name);
    const size_t size = bits ? sizeof(uint32_t) : sizeof(double);
    view->copies[name] = PyMem_Calloc((size_t)view->batch.count, size);
    return succeeded(view->copies[name]
                         ? grz_column_at(column_in(view, name), view->copies[name], size,
                                         bits ? GRZ_TYPE_INT32 : GRZ_TYPE_DOUBLE)
                         : GRZ_ERROR_MEMORY);
}

static bool put_item(batch_view *view, column_name name, int32_t index, double value) {
    if (!holds_bits(name)) {
        ((double *)view->copies[name])[index] = value;
    } else if (is_whole(value, 0, UINT32_MAX)) {
        ((uint32_t *)view->copies[name])[index] = (uint32_t)value;
    } else {
        return refuse("%s[%d] must be a whole number from 0 up, in 32 bits", columns[name].name,
                      index);
    }
    return true;
}

static bool copy_sequence(batch_view *view, column_name name, PyObject *values) {
    const Py_ssize_t length = PySequence_Size(values);
    bool good = length >= 0 && has_length(view, name, length) && start_copy(view, name);
    for (int32_t i = 0; good && i < length; i++) {
        double value;
        PyObject *const item = PySequence_GetItem(values, i);
        good =
            item && read_number(item, columns[name].name, &value) && put_item(view, name, i, value);
        Py_XDECREF(item);
    }
    return good;
}

static double number_at(const char *item, char letter, Py_ssize_t size) {
#define READ(type) ((double)*(type *)memcpy(&(type){0}, item, sizeof(type)))
    if (letter == 'f' || letter == 'd') {
        return size == 4 ? READ(float) : READ(double);
    }
    const bool has_sign = letter >= 'a';
    switch (size) {
    case 1:
        return has_sign ? READ(int8_t) : READ(uint8_t);
    case 2:
        return has_sign ? READ(int16_t) : READ(uint16_t);
    case 4:
        return has_sign ? READ(int32_t) : READ(uint32_t);
    default:
        return has_sign ? READ(int64_t) : READ(uint64_t);
    }
#undef READ
}

static bool copy_buffer(batch_view *view, column_name name) {
    const Py_buffer *const buffer = &view->buffers[name];
    const char letter = letter_of(buffer);
    const Py_ssize_t stride = stride_of(buffer);
    bool good = start_copy(view, name);
    for (int32_t i = 0; good && i < view->batch.count; i++) {
        const char *const item = (const char *)buffer->buf + i * stride;
        good = put_item(view, name, i, number_at(item, letter, buffer->itemsize));
    }
    return good;
}

/* Buffers */

static bool is_locked(const batch_view *view, column_name name) {
    return view->locked >> name & 1;
}

static void release_buffers(batch_view *view) {
    for (column_name name = COLUMN_X; name < ALL_COLUMNS; name++) {
        if (is_locked(view, name)) {
            PyBuffer_Release(&view->buffers[name]);
        }
    }
    view->locked = 0;
}

/* numpy and ctypes can free a buffer that is locked. So whatever runs Python code comes first: a
 * buffer of foreign items is copied as a list is, and the locking starts again. */
static bool lock_buffers(batch_view *view, PyObject **arrays) {
    for (column_name name = COLUMN_X; name < ALL_COLUMNS;) {
        Py_buffer *const buffer = &view->buffers[name];
        if (!arrays[name]) {
            name++;
            continue;
        }
        if (PyObject_GetBuffer(arrays[name], buffer, PyBUF_RECORDS_RO) < 0) {
            return false;
        }
        view->locked |= 1U << name;
        if (buffer->ndim != 1) {
            return refuse("%s must have one dimension, not %d", columns[name].name, buffer->ndim);
        }
        if (!has_length(view, name, buffer->shape[0])) {
            return false;
        }
        if (letter_of(buffer)) {
            name++;
            continue;
        }
        release_buffers(view);
        if (!copy_sequence(view, name, arrays[name])) {
            return false;
        }
        arrays[name] = NULL;
        name = COLUMN_X;
    }
    return true;
}

/* Integers stay in place if all the numbers are such. Otherwise floats do. */
static bool choose_format(batch_view *view, bool is_pool) {
    grz_number_type type;
    bool integers = !is_pool;
    for (column_name name = COLUMN_X; integers && name < ALL_COLUMNS; name++) {
        integers =
            holds_bits(name) || (is_locked(view, name) ? type_of(&view->buffers[name], "hil", &type)
                                                       : !view->copies[name]);
    }
    if (view->batch.format == GRZ_FLOAT) {
        view->batch.format = integers ? GRZ_INTEGER : GRZ_FLOAT;
        return true;
    }
    return integers || refuse("fraction_bits needs arrays of 16-bit or 32-bit integers");
}

static bool use_buffer(batch_view *view, column_name name, batch_use use) {
    const char *const letters = holds_bits(name)                  ? "?bBhHiIlL"
                                : view->batch.format == GRZ_FLOAT ? "fd"
                                                                  : "hil";
    const Py_buffer *const buffer = is_locked(view, name) ? &view->buffers[name] : NULL;
    grz_number_type type = GRZ_TYPE_DOUBLE;
    const bool in_place = buffer && type_of(buffer, letters, &type);
    if (is_written(name, use) && (!in_place || buffer->readonly)) {
        return refuse("this call writes to %s, which must be a writable array of floats, or of "
                      "16-bit or 32-bit integers as all the other columns are",
                      columns[name].name);
    }
    if (in_place) {
        return succeeded(
            grz_column_at(column_in(view, name), buffer->buf, (size_t)stride_of(buffer), type));
    }
    return !buffer || copy_buffer(view, name);
}

static bool read_columns(batch_view *view, PyObject *const *given, batch_use use, bool is_pool) {
    PyObject *arrays[ALL_COLUMNS] = {NULL};
    bool good = true;
    for (column_name name = COLUMN_X; good && name < ALL_COLUMNS; name++) {
        PyObject *const values = given[name];
        if (values && !PySequence_Check(values)) {
            good = read_same(values, name, column_in(view, name));
        } else if (values && !PyObject_CheckBuffer(values)) {
            good = copy_sequence(view, name, values);
        } else {
            arrays[name] = values;
        }
    }
    good = good && lock_buffers(view, arrays) &&
           (view->batch.count >= 0 || refuse("a batch needs at least one array")) &&
           choose_format(view, is_pool);
    for (column_name name = COLUMN_X; good && name < ALL_COLUMNS; name++) {
        good = !given[name] || use_buffer(view, name, use);
    }
    return good;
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
    view->batch = batch->batch;
    view->batch.count = -1;
    view->extras = (grz_batch_extras){.shapes = batch->table};
    if (batch->table) {
        view->extras.shape_index = GRZ_SAME(0);
    }
    view->weight = view->immovable = (grz_column){.first = NULL};
    view->locked = 0;
    memset((void *)view->copies, 0, sizeof view->copies);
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
    return read_columns(view, given, use, batch->pool.capacity);
}

bool open_batch(batch_view *view, batch_object *batch, batch_use use) {
    return open_crowd(view, batch, use, NULL, NULL);
}

void close_batch(batch_view *view) {
    release_buffers(view);
    for (column_name name = COLUMN_X; name < ALL_COLUMNS; name++) {
        PyMem_Free(view->copies[name]);
    }
}

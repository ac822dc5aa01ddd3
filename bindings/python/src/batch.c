/* Batches: one shape against many. */
#include "binding.h"

static bool choose_kind(batch_object *self, const batch_new_args *a) {
    const bool boxes = a->width || a->height;
    const bool shapes = a->shape || a->shapes;
    self->batch.kind = shapes ? GRZ_SHAPES : boxes ? GRZ_BOXES : GRZ_CIRCLES;
    if (!!a->radius + boxes + !!a->shape + !!a->shapes != 1) {
        return refuse("a batch takes just one of radius, width and height, shape, and shapes");
    }
    if (a->angle && !shapes) {
        return refuse("only a batch with a shape or shapes takes an angle");
    }
    if (a->previous_x && a->velocity_x) {
        return refuse("a batch takes previous positions or velocities, not both");
    }
    const char *const lonely = !a->width != !a->height            ? "width and height"
                               : !a->shapes != !a->shape_index    ? "shapes and shape_index"
                               : !a->previous_x != !a->previous_y ? "previous_x and previous_y"
                               : !a->velocity_x != !a->velocity_y ? "velocity_x and velocity_y"
                                                                  : NULL;
    return !lonely || refuse("%s go together", lonely);
}

static bool choose_units(batch_object *self, const batch_new_args *a) {
    static const char *const units[] = {
        [GRZ_DEGREES] = "degrees", [GRZ_RADIANS] = "radians", [GRZ_TURNS] = "turns"};
    const int32_t bits = a->fraction_bits;
    if (bits != 0 && bits != 8 && bits != 16) {
        return refuse("fraction_bits must be 0, 8 or 16, not %d", bits);
    }
    self->batch.format = bits == 8 ? GRZ_FIXED_24_8 : bits == 16 ? GRZ_FIXED_16_16 : GRZ_FLOAT;
    self->batch.origin = a->origin;
    for (grz_angle_unit unit = GRZ_DEGREES; a->angle_unit && unit <= GRZ_TURNS; unit++) {
        if (PyUnicode_Check(a->angle_unit) &&
            PyUnicode_CompareWithASCIIString(a->angle_unit, units[unit]) == 0) {
            self->batch.angle_unit = unit;
            return true;
        }
    }
    return !a->angle_unit ||
           refuse("angle_unit must be 'degrees', 'radians' or 'turns', not %R", a->angle_unit);
}

static bool make_table(batch_object *self, const array *shapes) {
    const size_t bytes = grz_shape_table_bytes(shapes->count);
    return allocate_for(self, bytes) &&
           succeeded(grz_shape_table_make(&self->table, shapes->items, shapes->count,
                                          self->base.memory, bytes));
}

/* `shapes` is what keeps their masks alive, or NULL. */
static bool hold_columns(batch_object *self, const batch_new_args *a, PyObject *shapes) {
    PyObject *const held[BATCH_COLUMNS + 1] = {
        [COLUMN_X] = a->x,
        [COLUMN_Y] = a->y,
        [COLUMN_RADIUS] = a->radius,
        [COLUMN_WIDTH] = a->width,
        [COLUMN_HEIGHT] = a->height,
        [COLUMN_ANGLE] = a->angle,
        [COLUMN_SCALE_X] = a->scale_x,
        [COLUMN_SCALE_Y] = a->scale_y,
        [COLUMN_GRAZE] = a->graze,
        [COLUMN_PREVIOUS_X] = a->previous_x,
        [COLUMN_PREVIOUS_Y] = a->previous_y,
        [COLUMN_VELOCITY_X] = a->velocity_x,
        [COLUMN_VELOCITY_Y] = a->velocity_y,
        [COLUMN_LAYERS] = a->layers,
        [COLUMN_SHAPE_INDEX] = a->shape_index,
        [BATCH_COLUMNS] = shapes,
    };
    self->base.held = PyTuple_New(BATCH_COLUMNS + 1);
    for (Py_ssize_t i = 0; self->base.held && i <= BATCH_COLUMNS; i++) {
        PyTuple_SetItem(self->base.held, i, Py_NewRef(held[i] ? held[i] : Py_None));
    }
    return self->base.held;
}

PyObject *py_batch_new(PyTypeObject *type, batch_new_args *a) {
    array shapes = {.held = NULL};
    batch_object *const self = new_object(type);
    bool good = self && choose_kind(self, a) && choose_units(self, a) &&
                ((a->x != Py_None && a->y != Py_None) || refuse("a batch needs x and y"));
    if (good && a->shape) {
        good = read_shape(a->shape, "shape", &self->shape);
        /* Only a table takes a mask. */
        if (good && self->shape.mask) {
            good = make_table(self, &(array){.items = &self->shape, .count = 1});
        }
        self->batch.shape = self->table ? NULL : &self->shape;
    } else if (good && a->shapes) {
        good = read_array(a->shapes, "each of shapes", shape_item, sizeof(grz_shape), &shapes) &&
               make_table(self, &shapes);
    }
    good = good && hold_columns(self, a, a->shape ? a->shape : shapes.held);
    Py_XDECREF(shapes.held);
    return keep_if(good && py_batch_len((PyObject *)self) >= 0, self);
}

Py_ssize_t py_batch_len(PyObject *object) {
    batch_object *const self = (batch_object *)object;
    if (self->pool.capacity) {
        return self->pool.count;
    }
    batch_view view;
    Py_ssize_t count = -1;
    if (enter()) {
        count = open_batch(&view, self, TO_READ) ? view.batch.count : -1;
        close_batch(&view);
    }
    leave(NULL);
    return count;
}

PyObject *py_batch_item(batch_object *self, batch_item_args *a) {
    batch_view view;
    grz_shape shape;
    bool good = open_batch(&view, self, TO_READ);
    if (good && (a->index < 0 || a->index >= view.batch.count)) {
        good = PyErr_Format(PyExc_IndexError, "there is no item %d", a->index);
    }
    good = good && succeeded(grz_batch_item(&shape, &view.batch, a->index));
    close_batch(&view);
    return good ? shape_result(&shape) : NULL;
}

PyObject *py_batch_check(batch_object *self) {
    batch_view view;
    bool good = open_batch(&view, self, TO_READ);
    if (good) {
        int32_t index;
        const grz_status status = grz_batch_check(&view.batch, &index);
        good = index < 0 ? succeeded(status) : refuse("item %d: %s", index, grz_message(status));
    }
    close_batch(&view);
    return none_if(good);
}

PyObject *py_batch_test(batch_object *self, batch_test_args *a) {
    batch_view view;
    listing found;
    PyObject *result = NULL;
    if (open_batch(&view, self, TO_READ)) {
        for (start_list(&found, sizeof(grz_hit), 0); list_is_short(&found);) {
            found.count =
                grz_batch_hits(&view.batch, &a->shape, &a->options, found.items, found.capacity);
        }
        result = finish_hits(&found, index_item);
    }
    close_batch(&view);
    return result;
}

static PyObject *timed_item(const void *item, world_object *Py_UNUSED(world)) {
    const grz_timed_hit *const hit = item;
    return Py_BuildValue("id", hit->index, hit->time);
}

PyObject *py_batch_sweep(batch_object *self, batch_sweep_args *a) {
    batch_view view;
    listing found;
    PyObject *result = NULL;
    if (open_batch(&view, self, TO_READ)) {
        for (start_list(&found, sizeof(grz_timed_hit), 0); list_is_short(&found);) {
            found.count = grz_batch_sweep(&view.batch, &a->shape, a->dx, a->dy, &a->options,
                                          found.items, found.capacity);
        }
        result = finish_hits(&found, timed_item);
    }
    close_batch(&view);
    return result;
}

/* Lasers and sectors. Neither changes once it is made. */
#include "binding.h"

static bool point_item(PyObject *value, const char *name, void *out) {
    double n[3] = {0};
    const bool good = read_numbers(value, name, "(x, y, radius)", n, 3);
    *(grz_laser_point *)out = (grz_laser_point){n[0], n[1], n[2]};
    return good;
}

PyObject *py_laser_new(PyTypeObject *type, laser_new_args *a) {
    laser_object *const self = new_object(type);
    if (!self) {
        return NULL;
    }
    array points;
    grz_laser_touch touch;
    const bool good =
        read_array(a->points, "a point", point_item, sizeof(grz_laser_point), &points);
    self->base.held = points.held;
    self->laser = (grz_laser){.points = points.items, .count = points.count, .taper = a->taper};
    /* A test against nothing checks the points. */
    return keep_if(good && succeeded(grz_laser_test(&self->laser, &(grz_shape){0}, 0, &touch)),
                   self);
}

PyObject *py_laser_test(laser_object *self, laser_test_args *a) {
    grz_laser_touch touch;
    const bool good = succeeded(grz_laser_test(&self->laser, &a->shape, a->graze, &touch));
    return good && touch.index >= 0 ? record_result(&laser_touch_record, &touch, NULL)
                                    : none_if(good);
}

PyObject *py_laser_measure(laser_object *self, laser_measure_args *a) {
    grz_laser_contact contact;
    const bool good = succeeded(grz_laser_measure(&self->laser, &a->shape, &contact));
    return good && contact.index >= 0 ? record_result(&laser_contact_record, &contact, NULL)
                                      : none_if(good);
}

PyObject *py_laser_sweep(laser_object *self, laser_sweep_args *a) {
    grz_impact impact;
    return first_impact(
        grz_laser_sweep(&self->laser, &a->mover, a->dx, a->dy, &a->options, &impact), &impact);
}

PyObject *py_sector_new(PyTypeObject *type, sector_new_args *a) {
    const bool good = succeeded(grz_sector_hits(&a->options, NULL, 0, NULL, 0));
    sector_object *const self = good ? new_object(type) : NULL;
    if (self) {
        self->sector = a->options;
    }
    return (PyObject *)self;
}

PyObject *py_sector_hits(sector_object *self, sector_hits_args *a) {
    array shapes;
    listing found;
    PyObject *result = NULL;
    if (read_one_or_many(a->shapes, "each of shapes", shape_item, sizeof(grz_shape), &shapes)) {
        for (start_list(&found, sizeof(int32_t), shapes.count); list_is_short(&found);) {
            found.count = grz_sector_hits(&self->sector, shapes.items, shapes.count, found.items,
                                          found.capacity);
        }
        result = finish_list(&found, index_item, NULL);
    }
    Py_XDECREF(shapes.held);
    return result;
}

PyObject *py_sector_test(sector_object *self, sector_test_args *a) {
    batch_view view;
    listing found;
    PyObject *result = NULL;
    if (open_batch(&view, a->batch, TO_READ)) {
        for (start_list(&found, sizeof(grz_hit), 0); list_is_short(&found);) {
            found.count = grz_sector_batch_hits(&self->sector, &view.batch, &a->options,
                                                found.items, found.capacity);
        }
        result = finish_hits(&found, index_item);
    }
    close_batch(&view);
    return result;
}

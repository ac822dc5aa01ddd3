/* Shapes: one C struct, and a Python class for each kind. */
#include "binding.h"

static grz_vec point_of(const grz_shape *shape, int32_t index) {
    return (grz_vec){grz_to_pixels(shape->points[index].x), grz_to_pixels(shape->points[index].y)};
}

PyObject *shape_result(const grz_shape *shape) {
    PyTypeObject *const types[] = {
        [GRZ_POINT] = point_type,     [GRZ_BOX] = box_type,         [GRZ_CIRCLE] = circle_type,
        [GRZ_CAPSULE] = capsule_type, [GRZ_POLYGON] = polygon_type, [GRZ_MASK] = maskshape_type};
    if (shape->kind == GRZ_NOTHING) {
        return none_if(true);
    }
    shape_object *const self = new_object(types[shape->kind]);
    if (self) {
        self->shape = *shape;
        self->base.held = Py_XNewRef(mask_of(shape));
    }
    return (PyObject *)self;
}

static PyObject *made(grz_status status, const grz_shape *shape) {
    return succeeded(status) ? shape_result(shape) : NULL;
}

PyObject *py_point_new(PyTypeObject *Py_UNUSED(type), point_new_args *a) {
    grz_shape shape;
    return made(grz_point(&shape, a->x, a->y), &shape);
}

PyObject *py_box_new(PyTypeObject *Py_UNUSED(type), box_new_args *a) {
    grz_shape shape;
    return made(grz_box(&shape, a->x, a->y, a->width, a->height), &shape);
}

PyObject *py_circle_new(PyTypeObject *Py_UNUSED(type), circle_new_args *a) {
    grz_shape shape;
    return made(grz_circle(&shape, a->x, a->y, a->radius), &shape);
}

PyObject *py_capsule_new(PyTypeObject *Py_UNUSED(type), capsule_new_args *a) {
    grz_shape shape;
    return made(grz_capsule(&shape, a->x1, a->y1, a->x2, a->y2, a->radius), &shape);
}

PyObject *py_polygon_new(PyTypeObject *Py_UNUSED(type), polygon_new_args *a) {
    grz_shape shape;
    array points;
    PyObject *result = NULL;
    if (read_array(a->points, "a point", vec_item, sizeof(grz_vec), &points)) {
        result = made(grz_polygon(&shape, points.items, points.count), &shape);
    }
    Py_XDECREF(points.held);
    return result;
}

PyObject *py_maskshape_new(PyTypeObject *Py_UNUSED(type), maskshape_new_args *a) {
    grz_shape shape = {0};
    const grz_status status = grz_mask_shape(&shape, &a->mask->mask, a->x, a->y);
    shape.flip_x = a->flip_x;
    shape.flip_y = a->flip_y;
    return made(status, &shape);
}

PyObject *py_rotated_box(rotated_box_args *a) {
    grz_shape shape;
    return made(grz_turned_box(&shape, a->x, a->y, a->width, a->height, a->angle), &shape);
}

PyObject *py_ellipse(ellipse_args *a) {
    grz_shape shape;
    return made(grz_ellipse(&shape, a->x, a->y, a->radius_x, a->radius_y, a->angle), &shape);
}

static PyObject *piece_item(const void *item, world_object *Py_UNUSED(world)) {
    return shape_result(item);
}

PyObject *py_decompose(decompose_args *a) {
    array points;
    listing found;
    PyObject *result = NULL;
    if (read_array(a->points, "a point", vec_item, sizeof(grz_vec), &points)) {
        for (start_list(&found, sizeof(grz_shape), points.count); list_is_short(&found);) {
            found.count =
                grz_decompose(points.items, points.count, &a->options, found.items, found.capacity);
        }
        result = finish_list(&found, piece_item, NULL);
    }
    Py_XDECREF(points.held);
    return result;
}

/* Where it is */

/* The position is rounded first, so that it gets the same unit as in a constructor. */
static bool put_at(shape_object *self, grz_vec position) {
    const grz_vec from = grz_position(&self->shape);
    grz_shape to;
    grz_shape moved;
    const bool good =
        succeeded(grz_point(&to, position.x, position.y)) &&
        succeeded(grz_place(
            &moved, &self->shape,
            &(grz_pose){.x = point_of(&to, 0).x, .y = point_of(&to, 0).y, .pivot = from}));
    if (good) {
        self->shape = moved;
    }
    return good;
}

PyObject *py_shape_position(shape_object *self) {
    return vec_result(grz_position(&self->shape));
}

bool py_shape_position_set(shape_object *self, PyObject *value) {
    grz_vec position;
    return read_vec(value, "position", &position) && put_at(self, position);
}

PyObject *py_shape_x(shape_object *self) {
    return PyFloat_FromDouble(grz_position(&self->shape).x);
}

bool py_shape_x_set(shape_object *self, PyObject *value) {
    grz_vec position = grz_position(&self->shape);
    return read_number(value, "x", &position.x) && put_at(self, position);
}

PyObject *py_shape_y(shape_object *self) {
    return PyFloat_FromDouble(grz_position(&self->shape).y);
}

bool py_shape_y_set(shape_object *self, PyObject *value) {
    grz_vec position = grz_position(&self->shape);
    return read_number(value, "y", &position.y) && put_at(self, position);
}

PyObject *py_shape_shift(shape_object *self, shape_shift_args *a) {
    return none_if(succeeded(grz_shift(&self->shape, a->dx, a->dy)));
}

PyObject *py_shape_place(shape_object *self, shape_place_args *a) {
    grz_shape shape;
    return made(grz_place(&shape, &self->shape, &a->options), &shape);
}

/* What it is */

PyObject *py_shape_points(shape_object *self) {
    PyObject *const points = PyTuple_New(self->shape.count);
    bool good = points;
    for (int32_t i = 0; good && i < self->shape.count; i++) {
        PyObject *const point = vec_result(point_of(&self->shape, i));
        good = point && PyTuple_SetItem(points, i, point) == 0;
    }
    return keep_if(good, points);
}

PyObject *py_shape_radius(shape_object *self) {
    return PyFloat_FromDouble(grz_to_pixels(self->shape.radius));
}

PyObject *py_shape_bounds(shape_object *self) {
    return bounds_result(grz_bounds(&self->shape));
}

PyObject *py_box_width(shape_object *self) {
    return PyFloat_FromDouble(grz_bounds(&self->shape).width);
}

PyObject *py_box_height(shape_object *self) {
    return PyFloat_FromDouble(grz_bounds(&self->shape).height);
}

PyObject *py_maskshape_mask(shape_object *self) {
    return Py_NewRef(self->base.held);
}

PyObject *py_maskshape_normal(shape_object *self, maskshape_normal_args *a) {
    grz_vec normal;
    if (!succeeded(grz_mask_normal(&self->shape, a->x, a->y, &normal))) {
        return NULL;
    }
    return normal.x != 0 || normal.y != 0 ? vec_result(normal) : none_if(true);
}

/* Copying, comparing, pickling and printing, all by the arguments of its constructor */

static PyObject *plain_points(const grz_shape *shape) {
    PyObject *const points = PyList_New(0);
    bool good = points;
    for (int32_t i = 0; good && i < shape->count; i++) {
        PyObject *const point = Py_BuildValue("dd", point_of(shape, i).x, point_of(shape, i).y);
        good = point && PyList_Append(points, point) == 0;
        Py_XDECREF(point);
    }
    return keep_if(good, points);
}

static PyObject *arguments_of(const shape_object *self) {
    const grz_shape *const shape = &self->shape;
    const grz_vec at = point_of(shape, 0);
    const grz_vec end = shape->count > 1 ? point_of(shape, 1) : at;
    const double radius = grz_to_pixels(shape->radius);
    switch (shape->kind) {
    case GRZ_BOX:
        return Py_BuildValue("dddd", at.x, at.y, end.x - at.x, end.y - at.y);
    case GRZ_CIRCLE:
        return Py_BuildValue("ddd", at.x, at.y, radius);
    case GRZ_CAPSULE:
        return Py_BuildValue("ddddd", at.x, at.y, end.x, end.y, radius);
    case GRZ_POLYGON:
        return Py_BuildValue("(N)", plain_points(shape));
    case GRZ_MASK:
        return Py_BuildValue("OddNN", self->base.held, at.x, at.y, PyBool_FromLong(shape->flip_x),
                             PyBool_FromLong(shape->flip_y));
    default:
        return Py_BuildValue("dd", at.x, at.y);
    }
}

PyObject *py_shape_copy(shape_object *self) {
    return shape_result(&self->shape);
}

PyObject *py_shape_reduce(shape_object *self) {
    return Py_BuildValue("ON", Py_TYPE((PyObject *)self), arguments_of(self));
}

PyObject *py_shape_eq(PyObject *object, PyObject *other, int operation) {
    if (!Py_IS_TYPE(other, Py_TYPE(object)) || (operation != Py_EQ && operation != Py_NE)) {
        return Py_NewRef(Py_NotImplemented);
    }
    PyObject *const own = arguments_of((shape_object *)object);
    PyObject *const others = own ? arguments_of((shape_object *)other) : NULL;
    PyObject *const result = others ? PyObject_RichCompare(own, others, operation) : NULL;
    Py_XDECREF(own);
    Py_XDECREF(others);
    return result;
}

PyObject *py_shape_repr(PyObject *object) {
    PyObject *const name = PyType_GetName(Py_TYPE(object));
    PyObject *const arguments = name ? arguments_of((shape_object *)object) : NULL;
    PyObject *result = NULL;
    if (arguments && Py_SIZE(arguments) == 1) {
        result = PyUnicode_FromFormat("%U(%R)", name, PyTuple_GetItem(arguments, 0));
    } else if (arguments) {
        result = PyUnicode_FromFormat("%U%R", name, arguments);
    }
    Py_XDECREF(name);
    Py_XDECREF(arguments);
    return result;
}

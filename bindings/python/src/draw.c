/* Debug drawing. The lines are collected first, so the game's function may do as it likes. */
#include "binding.h"

typedef struct segment {
    grz_vec start, end;
} segment;

static void collect(void *user, double x1, double y1, double x2, double y2,
                    grz_color Py_UNUSED(color)) {
    listing *const found = user;
    if (found->count < found->capacity) {
        ((segment *)found->items)[found->count] = (segment){{x1, y1}, {x2, y2}};
    }
    found->count += found->count < INT32_MAX;
}

static PyObject *segment_item(const void *item, world_object *Py_UNUSED(world)) {
    const segment *const line = item;
    return pair_of(vec_result(line->start), vec_result(line->end));
}

static PyObject *lines_of(PyObject *thing, grz_canvas *canvas, const grz_shape *shape,
                          const grz_batch *batch) {
    const grz_color color = 0xffffffff;
    listing found;
    canvas->line = collect;
    canvas->user = &found;
    for (start_list(&found, sizeof(segment), 0); list_is_short(&found);) {
        if (shape) {
            grz_draw_shape(canvas, shape, color);
        } else if (batch) {
            grz_draw_batch(canvas, batch, color);
        } else if (Py_IS_TYPE(thing, laser_type)) {
            grz_draw_laser(canvas, &((laser_object *)thing)->laser, color);
        } else if (Py_IS_TYPE(thing, sector_type)) {
            grz_draw_sector(canvas, &((sector_object *)thing)->sector, color);
        } else if (Py_IS_TYPE(thing, grid_type)) {
            grz_draw_grid(canvas, ((grid_object *)thing)->grid, color);
        } else if (Py_IS_TYPE(thing, tilemap_type)) {
            grz_draw_tilemap(canvas, &((tilemap_object *)thing)->map, color);
        } else if (Py_IS_TYPE(thing, obstacle_type)) {
            grz_draw_obstacles(canvas, &((obstacle_object *)thing)->obstacle, 1, color);
        } else {
            grz_draw_world(canvas, ((world_object *)thing)->world, color, color);
        }
    }
    return finish_list(&found, segment_item, NULL);
}

static PyObject *outline(PyObject *thing, grz_canvas *canvas) {
    if (PyObject_TypeCheck(thing, batch_type)) {
        batch_view view;
        PyObject *const lines = open_batch(&view, (batch_object *)thing, TO_READ)
                                    ? lines_of(thing, canvas, NULL, &view.batch)
                                    : NULL;
        close_batch(&view);
        return lines;
    }
    if (Py_IS_TYPE(thing, laser_type) || Py_IS_TYPE(thing, sector_type) ||
        Py_IS_TYPE(thing, grid_type) || Py_IS_TYPE(thing, tilemap_type) ||
        Py_IS_TYPE(thing, obstacle_type) || Py_IS_TYPE(thing, world_type)) {
        return lines_of(thing, canvas, NULL, NULL);
    }
    grz_shape shape;
    return read_shape(thing, "thing", &shape) ? lines_of(thing, canvas, &shape, NULL) : NULL;
}

PyObject *py_draw(draw_args *a) {
    grz_shape screen;
    if (!succeeded(
            grz_box(&screen, a->options.camera.x, a->options.camera.y, a->size.x, a->size.y))) {
        return NULL;
    }
    a->options.width = (int32_t)a->size.x;
    a->options.height = (int32_t)a->size.y;
    PyObject *const lines = outline(a->thing, &a->options);
    bool good = lines;
    for (Py_ssize_t i = 0; good && i < Py_SIZE(lines); i++) {
        PyObject *const result = PyObject_CallObject(a->line, PyList_GetItem(lines, i));
        good = result;
        Py_XDECREF(result);
    }
    Py_XDECREF(lines);
    return none_if(good);
}

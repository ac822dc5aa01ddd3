/* Many against many: the grid, swept shots and separation. */
#include "binding.h"

PyObject *py_grid_new(PyTypeObject *type, grid_new_args *a) {
    grid_object *const self = new_object(type);
    if (!self) {
        return NULL;
    }
    batch_view view;
    bool good = open_batch(&view, a->batch, TO_READ);
    if (good) {
        const size_t bytes = grz_grid_bytes(view.batch.count, NULL);
        self->base.held = Py_NewRef((PyObject *)a->batch);
        self->count = view.batch.count;
        good = allocate_for(self, bytes) &&
               succeeded(
                   grz_grid_build(&self->grid, &view.batch, &a->options, self->base.memory, bytes));
    }
    close_batch(&view);
    return keep_if(good, self);
}

PyObject *py_grid_hits(grid_object *self, grid_hits_args *a) {
    listing found;
    for (start_list(&found, sizeof(grz_hit), 0); list_is_short(&found);) {
        found.count =
            grz_grid_hits(self->grid, &a->shape, &a->options, found.items, found.capacity);
    }
    return finish_hits(&found, index_item);
}

static PyObject *pair_item(const void *item, world_object *Py_UNUSED(world)) {
    const grz_pair *const pair = item;
    return pair_of(PyLong_FromLong(pair->a), PyLong_FromLong(pair->b));
}

PyObject *py_grid_pairs(grid_object *self, grid_pairs_args *a) {
    listing found;
    for (start_list(&found, sizeof(grz_pair), self->count); list_is_short(&found);) {
        found.count = grz_grid_pairs(self->grid, &a->options, found.items, found.capacity);
    }
    return finish_list(&found, pair_item, NULL);
}

PyObject *py_grid_against(grid_object *self, grid_against_args *a) {
    batch_view view;
    listing found;
    PyObject *result = NULL;
    if (open_batch(&view, a->others, TO_READ)) {
        for (start_list(&found, sizeof(grz_pair), view.batch.count); list_is_short(&found);) {
            found.count =
                grz_grid_against(self->grid, &view.batch, &a->options, found.items, found.capacity);
        }
        result = finish_list(&found, pair_item, NULL);
    }
    close_batch(&view);
    return result;
}

static bool read_ignored(PyObject *indices, grz_grid_query *query, array *ignored) {
    const bool good = read_array(indices, "an index", int_item, sizeof(int32_t), ignored);
    query->ignore = ignored->items;
    query->ignore_count = ignored->count;
    return good;
}

static PyObject *neighbour_item(const void *item, world_object *Py_UNUSED(world)) {
    const grz_neighbour *const neighbour = item;
    return Py_BuildValue("id", neighbour->index, neighbour->distance);
}

PyObject *py_grid_nearest(grid_object *self, grid_nearest_args *a) {
    const int32_t k = a->k < self->count ? a->k : self->count;
    array ignored;
    listing found;
    PyObject *result = NULL;
    if (read_ignored(a->ignore, &a->options, &ignored)) {
        for (start_list(&found, sizeof(grz_neighbour), k > 0 ? k : 0); list_is_short(&found);) {
            found.count = grz_grid_nearest(self->grid, &a->shape, a->max_distance, &a->options,
                                           found.items, k);
        }
        result = finish_list(&found, neighbour_item, NULL);
    }
    Py_XDECREF(ignored.held);
    return result;
}

/* A sweep or, with no mover, a ray from `start`. */
static PyObject *cast(const grid_object *self, const grz_shape *shape, grz_vec start, grz_vec by,
                      grz_grid_query *query, PyObject *ignore, bool all) {
    array ignored;
    listing found;
    PyObject *result = NULL;
    query->first_only = !all;
    if (read_ignored(ignore, query, &ignored)) {
        for (start_list(&found, sizeof(grz_impact), 0); list_is_short(&found);) {
            found.count = shape ? grz_grid_sweep(self->grid, shape, by.x, by.y, query, found.items,
                                                 found.capacity)
                                : grz_grid_ray(self->grid, start.x, start.y, by.x, by.y, query,
                                               found.items, found.capacity);
        }
        result = finish_list(&found, impact_item, NULL);
    }
    Py_XDECREF(ignored.held);
    return all ? result : first_of(result);
}

PyObject *py_grid_sweep(grid_object *self, grid_sweep_args *a) {
    const grz_vec by = {a->dx, a->dy};
    return cast(self, &a->mover, (grz_vec){0, 0}, by, &a->options, a->ignore, false);
}

PyObject *py_grid_sweep_all(grid_object *self, grid_sweep_all_args *a) {
    const grz_vec by = {a->dx, a->dy};
    return cast(self, &a->mover, (grz_vec){0, 0}, by, &a->options, a->ignore, true);
}

PyObject *py_grid_ray(grid_object *self, grid_ray_args *a) {
    const grz_vec by = {a->dx, a->dy};
    return cast(self, NULL, (grz_vec){a->x, a->y}, by, &a->options, a->ignore, false);
}

PyObject *py_grid_ray_all(grid_object *self, grid_ray_all_args *a) {
    const grz_vec by = {a->dx, a->dy};
    return cast(self, NULL, (grz_vec){a->x, a->y}, by, &a->options, a->ignore, true);
}

static PyObject *shot_item(const void *item, world_object *Py_UNUSED(world)) {
    return record_result(&shot_hit_record, item, NULL);
}

PyObject *py_sweep_shots(sweep_shots_args *a) {
    batch_view view;
    listing found;
    PyObject *result = NULL;
    if (open_batch(&view, a->shots, TO_READ) &&
        (a->grid || a->map || refuse("sweep_shots needs a grid, a map or both"))) {
        for (start_list(&found, sizeof(grz_shot_hit), view.batch.count); list_is_short(&found);) {
            found.count = grz_sweep_shots(&view.batch, a->grid ? a->grid->grid : NULL,
                                          a->map ? &a->map->map : NULL, &a->options, found.items,
                                          found.capacity);
        }
        result = finish_list(&found, shot_item, NULL);
    }
    close_batch(&view);
    return result;
}

PyObject *py_separate(separate_args *a) {
    batch_view view;
    PyObject *result = NULL;
    if (open_crowd(&view, a->crowd, a->options.as_moves ? TO_STEER : TO_MOVE, a->weight,
                   a->immovable)) {
        const size_t bytes = grz_separate_bytes(view.batch.count);
        void *const memory = PyMem_Malloc(bytes);
        a->options.weight = view.weight;
        a->options.immovable = view.immovable;
        const int32_t count =
            memory ? grz_separate(&view.batch, &a->options, memory, bytes) : GRZ_ERROR_MEMORY;
        PyMem_Free(memory);
        result = succeeded(count) ? PyLong_FromLong(count) : NULL;
    }
    close_batch(&view);
    return result;
}

/* Asking a world what lies where. */
#include "binding.h"

static const grz_world_query *ignoring(const world_object *self, grz_world_query *query,
                                       const body_object *body) {
    query->ignore = body ? handle_in(self, body) : GRZ_NO_BODY;
    return query;
}

/* A blocking query lists the map as no body. */
static PyObject *body_or_map_item(const void *item, world_object *world) {
    return *(const grz_body *)item == GRZ_NO_BODY ? PySequence_GetItem(world->base.held, 1)
                                                  : body_item(item, world);
}

PyObject *py_world_overlap(world_object *self, world_overlap_args *a) {
    const grz_world_query *const query = ignoring(self, &a->options, a->ignore);
    listing found;
    for (start_list(&found, sizeof(grz_body), 0); list_is_short(&found);) {
        found.count = grz_world_overlap(self->world, &a->shape, query, found.items, found.capacity);
    }
    return finish_list(&found, body_or_map_item, self);
}

static PyObject *neighbour_item(const void *item, world_object *world) {
    const grz_world_neighbour *const neighbour = item;
    return Py_BuildValue("Nd", body_result(world, neighbour->body), neighbour->distance);
}

PyObject *py_world_nearest(world_object *self, world_nearest_args *a) {
    const grz_world_query *const query = ignoring(self, &a->options, a->ignore);
    const int32_t most = (int32_t)PyDict_Size(self->entries);
    const int32_t k = a->k < most ? a->k : most;
    listing found;
    for (start_list(&found, sizeof(grz_world_neighbour), k > 0 ? k : 0); list_is_short(&found);) {
        found.count =
            grz_world_nearest(self->world, &a->shape, a->max_distance, query, found.items, k);
    }
    return finish_list(&found, neighbour_item, self);
}

static PyObject *hit_item(const void *item, world_object *world) {
    static const struct {
        int32_t member;
        field source;
    } added[] = {{IMPACT_CELL, {.offset = offsetof(grz_world_hit, cell), .kind = AS_CELL}},
                 {IMPACT_BODY, {.offset = offsetof(grz_world_hit, body), .kind = AS_BODY}},
                 {IMPACT_PARTS, {.offset = offsetof(grz_world_hit, parts), .kind = AS_PARTS}}};
    PyObject *result = impact_item(&((const grz_world_hit *)item)->impact, world);
    for (size_t i = 0; result && i < sizeof added / sizeof added[0]; i++) {
        result = with_member(result, &impact_record, added[i].member,
                             field_result(&added[i].source, item, world));
    }
    return result;
}

/* A sweep or, with no shape, a ray from `start`. */
static PyObject *cast(world_object *self, const grz_shape *shape, grz_vec start, grz_vec by,
                      grz_world_query *query, const body_object *ignore, bool all) {
    listing found;
    ignoring(self, query, ignore);
    query->first_only = !all;
    for (start_list(&found, sizeof(grz_world_hit), 0); list_is_short(&found);) {
        found.count = shape ? grz_world_sweep(self->world, shape, by.x, by.y, query, found.items,
                                              found.capacity)
                            : grz_world_ray(self->world, start.x, start.y, by.x, by.y, query,
                                            found.items, found.capacity);
    }
    PyObject *const hits = finish_list(&found, hit_item, self);
    return all ? hits : first_of(hits);
}

PyObject *py_world_sweep(world_object *self, world_sweep_args *a) {
    const grz_vec by = {a->dx, a->dy};
    return cast(self, &a->mover, (grz_vec){0, 0}, by, &a->options, a->ignore, false);
}

PyObject *py_world_sweep_all(world_object *self, world_sweep_all_args *a) {
    const grz_vec by = {a->dx, a->dy};
    return cast(self, &a->mover, (grz_vec){0, 0}, by, &a->options, a->ignore, true);
}

PyObject *py_world_ray(world_object *self, world_ray_args *a) {
    const grz_vec by = {a->dx, a->dy};
    return cast(self, NULL, (grz_vec){a->x, a->y}, by, &a->options, a->ignore, false);
}

PyObject *py_world_ray_all(world_object *self, world_ray_all_args *a) {
    const grz_vec by = {a->dx, a->dy};
    return cast(self, NULL, (grz_vec){a->x, a->y}, by, &a->options, a->ignore, true);
}

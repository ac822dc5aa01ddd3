/* Moving boxes through a tile map. */
#include "binding.h"

typedef struct box_level {
    const grz_tilemap *map;
    grz_move_options options;
} box_level;

static bool solid_item(PyObject *value, const char *name, void *out) {
    grz_solid *const solid = out;
    if (!PyObject_TypeCheck(value, (PyTypeObject *)classes.solid)) {
        return read_rect(value, name, &solid->box);
    }
    return read_attribute(value, "box", AS_RECT, &solid->box) &&
           read_attribute(value, "by", AS_VEC, &solid->by) &&
           read_attribute(value, "one_way", AS_BOOL, &solid->one_way);
}

static bool read_solids(PyObject *values, grz_move_options *options, array *solids) {
    const bool good = read_array(values, "a solid", solid_item, sizeof(grz_solid), solids);
    options->solids = solids->items;
    options->solid_count = solids->count;
    return good;
}

static bool open_box(mover *body, PyObject *object) {
    return open_mover(body, object) &&
           (!body->is_shape || body->shape.kind == GRZ_BOX ||
            wrong_type("body", "a Box or a Rect (move_and_slide takes other shapes)", object));
}

static bool is_clear(const void *context, grz_rect box, grz_vec to) {
    const box_level *const level = context;
    grz_moved moved;
    return grz_move(&box, to.x - box.x, to.y - box.y, level->map, &level->options, &moved) ==
               GRZ_OK &&
           !moved.blocked && !moved.stuck && box.x == to.x && box.y == to.y;
}

static bool close_box(mover *body, const box_level *level) {
    const grz_rect box = body->box;
    return (!body->is_shape ||
            succeeded(grz_box(&body->shape, box.x, box.y, box.width, box.height))) &&
           close_mover(body, is_clear, level);
}

/* The level as it lies after a move, with none of the move's tricks. */
static box_level at_rest(const grz_tilemap *map, const grz_move_options *options, array *solids) {
    for (int32_t i = 0; i < solids->count; i++) {
        ((grz_solid *)solids->items)[i].by = (grz_vec){0, 0};
    }
    return (box_level){map,
                       {.drop_through = options->drop_through,
                        .solids = solids->items,
                        .solid_count = solids->count}};
}

static PyObject *touch_item(const void *item, world_object *Py_UNUSED(world)) {
    grz_touch touch = *(const grz_touch *)item;
    touch.cell.kind = touch.solid < 0 ? touch.cell.kind : GRZ_TILE_EMPTY; /* so it is None */
    return record_result(&touch_record, &touch, NULL);
}

static PyObject *moved_result(const grz_moved *moved, bool on_floor) {
    PyObject *result = record_result(&moved_record, moved, NULL);
    result = with_member(result, &moved_record, MOVED_ON_FLOOR, PyBool_FromLong(on_floor));
    result = with_member(result, &moved_record, MOVED_ON_WALL,
                         PyBool_FromLong((moved->blocked & (GRZ_LEFT | GRZ_RIGHT)) != 0));
    return with_member(result, &moved_record, MOVED_ON_CEILING,
                       PyBool_FromLong((moved->blocked & GRZ_UP) != 0));
}

/* With no touches there are few results, and they are frozen, so each is made once. */
static PyObject *shared_result(const grz_moved *moved, bool on_floor) {
    static PyObject *results[2 * GRZ_DOWN][2][2][2];
    PyObject **const result = &results[moved->blocked][moved->stuck][moved->crushed][on_floor];
    *result = *result ? *result : moved_result(moved, on_floor);
    return Py_XNewRef(*result);
}

/* A body that stands is on the floor, whether or not gravity pressed it there in this tick. */
static bool is_on_floor(const mover *body, double dy, const box_level *level,
                        const grz_moved *moved) {
    grz_touch under = {.hit = moved->blocked & GRZ_DOWN};
    if (!under.hit && dy >= 0) {
        grz_probe(&body->box, GRZ_DOWN, level->map, &level->options, &under);
    }
    return under.hit;
}

PyObject *py_tilemap_move(tilemap_object *self, tilemap_move_args *a) {
    array solids;
    mover body;
    PyObject *result = NULL;
    if (read_solids(a->solids, &a->options, &solids) && open_box(&body, a->body)) {
        const grz_rect start = body.box;
        grz_moved moved = {.blocked = 0};
        listing found;
        for (start_list(&found, sizeof(grz_touch), 0); list_is_short(&found);) {
            body.box = start;
            a->options.touches = a->touches ? found.items : NULL;
            a->options.touch_capacity = a->touches ? found.capacity : 0;
            const grz_status status =
                grz_move(&body.box, a->dx, a->dy, &self->map, &a->options, &moved);
            found.count = status == GRZ_OK ? moved.touch_count : status;
        }
        const box_level level = at_rest(&self->map, &a->options, &solids);
        if (succeeded(found.count) && close_box(&body, &level)) {
            const bool on_floor = is_on_floor(&body, a->dy, &level, &moved);
            result = (a->touches ? moved_result : shared_result)(&moved, on_floor);
        }
        if (result && a->touches) {
            result = with_member(result, &moved_record, MOVED_TOUCHES,
                                 finish_list(&found, touch_item, NULL));
        }
        drop_list(&found);
    }
    Py_XDECREF(solids.held);
    return result;
}

PyObject *py_tilemap_step(tilemap_object *self, tilemap_step_args *a) {
    const box_level level = {&self->map, {.drop_through = true}};
    mover body;
    grz_moved moved;
    if (!open_box(&body, a->body) ||
        !succeeded(grz_step(&body.box, a->dx, a->dy, &self->map, &moved)) ||
        !close_box(&body, &level)) {
        return NULL;
    }
    return shared_result(&moved, is_on_floor(&body, a->dy, &level, &moved));
}

PyObject *py_tilemap_probe(tilemap_object *self, tilemap_probe_args *a) {
    array solids;
    grz_rect box;
    grz_touch touch;
    const bool good =
        read_solids(a->solids, &a->options, &solids) && read_exact_rect(a->body, &box) &&
        succeeded(grz_probe(&box, (grz_side)a->side, &self->map, &a->options, &touch));
    Py_XDECREF(solids.held);
    return good && touch.hit ? touch_item(&touch, NULL) : none_if(good);
}

PyObject *outcome_item(const void *item, world_object *Py_UNUSED(world)) {
    return member_of(classes.outcome, *(const uint8_t *)item);
}

PyObject *py_tilemap_move_batch(tilemap_object *self, tilemap_move_batch_args *a) {
    array solids;
    PyObject *result = NULL;
    if (read_solids(a->solids, &a->options, &solids)) {
        batch_view view;
        listing found;
        if (open_batch(&view, a->bodies, TO_MOVE)) {
            for (start_list(&found, 1, view.batch.count); list_is_short(&found);) {
                const grz_status status =
                    grz_move_batch(&view.batch, &self->map, &a->options, found.items);
                found.count = status == GRZ_OK ? view.batch.count : status;
            }
            result = finish_list(&found, outcome_item, NULL);
        }
        close_batch(&view);
    }
    Py_XDECREF(solids.held);
    return result;
}

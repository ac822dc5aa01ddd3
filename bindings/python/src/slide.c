/* Move and slide, and the obstacles that it takes. */
#include "binding.h"

static bool read_polyline(obstacle_object *self, const obstacle_new_args *a) {
    array points;
    const bool good = read_array(a->what, "a point", vec_item, sizeof(grz_vec), &points) &&
                      (points.count >= 2 || refuse("a line needs two or more points"));
    self->base.held = points.held;
    self->polyline = (grz_polyline){points.items, points.count, a->closed};
    self->obstacle.polyline = &self->polyline;
    return good;
}

static bool read_what(obstacle_object *self, const obstacle_new_args *a) {
    const bool is_map = Py_IS_TYPE(a->what, tilemap_type);
    if (!is_map && !is_one_shape(a->what)) {
        return read_polyline(self, a);
    }
    self->base.held = Py_NewRef(a->what);
    self->obstacle.map = is_map ? &((tilemap_object *)a->what)->map : NULL;
    self->obstacle.shape = is_map ? NULL : &self->shape;
    return (!a->closed || refuse("only a line of points can be closed")) &&
           (is_map || read_shape(a->what, "what", &self->shape));
}

PyObject *py_obstacle_new(PyTypeObject *type, obstacle_new_args *a) {
    obstacle_object *const self = new_object(type);
    if (!self) {
        return NULL;
    }
    const bool moves = a->by.x != 0 || a->by.y != 0 || a->spin != 0;
    const bool is_posed =
        moves || a->x != 0 || a->y != 0 || a->pivot.x != 0 || a->pivot.y != 0 || a->angle != 0;
    self->pose = (grz_pose){.x = a->x, .y = a->y, .pivot = a->pivot, .angle = a->angle};
    self->previous = (grz_pose){
        .x = a->x - a->by.x, .y = a->y - a->by.y, .pivot = a->pivot, .angle = a->angle - a->spin};
    self->obstacle = (grz_obstacle){.pose = is_posed ? &self->pose : NULL,
                                    .previous = moves ? &self->previous : NULL,
                                    .one_way = a->one_way,
                                    .trigger = a->trigger};
    return keep_if(read_what(self, a), self);
}

typedef struct scene {
    array given;
    grz_obstacle *obstacles;
    int32_t count;
} scene;

/* One that is given as a bare shape needs room for it. */
typedef struct scene_part {
    grz_obstacle obstacle;
    grz_shape shape;
} scene_part;

static bool part_item(PyObject *value, const char *name, void *out) {
    scene_part *const part = out;
    if (Py_IS_TYPE(value, obstacle_type)) {
        part->obstacle = ((obstacle_object *)value)->obstacle;
        return true;
    }
    if (Py_IS_TYPE(value, tilemap_type)) {
        part->obstacle.map = &((tilemap_object *)value)->map;
        return true;
    }
    part->obstacle.shape = &part->shape;
    return read_shape(value, name, &part->shape);
}

static bool read_scene(PyObject *values, scene *out) {
    if (!read_one_or_many(values, "an obstacle", part_item, sizeof(scene_part), &out->given)) {
        return false;
    }
    out->count = out->given.count;
    out->obstacles = allocate_in(out->given.held, (size_t)out->count, sizeof(grz_obstacle));
    for (int32_t i = 0; out->obstacles && i < out->count; i++) {
        out->obstacles[i] = ((scene_part *)out->given.items)[i].obstacle;
    }
    return out->obstacles;
}

static bool open_body(mover *body, PyObject *object) {
    const grz_rect *const box = &body->box;
    return open_mover(body, object) &&
           (body->is_shape ||
            succeeded(grz_box(&body->shape, box->x, box->y, box->width, box->height)));
}

static bool is_clear(const void *context, grz_rect box, grz_vec to) {
    const scene *const level = context;
    grz_shape shape;
    grz_slid slid;
    return grz_box(&shape, box.x, box.y, box.width, box.height) == GRZ_OK &&
           grz_move_and_slide(&shape, to.x - box.x, to.y - box.y, level->obstacles, level->count,
                              NULL, &slid) == GRZ_OK &&
           !slid.stuck && !slid.on_wall && grz_position(&shape).x == to.x &&
           grz_position(&shape).y == to.y;
}

static bool close_body(mover *body, scene *level) {
    for (int32_t i = 0; i < level->count; i++) {
        level->obstacles[i].previous = NULL;
    }
    body->box = grz_bounds(&body->shape);
    return close_mover(body, is_clear, level);
}

PyObject *slide_contact_item(const void *item, world_object *world) {
    return record_result(&slide_contact_record, item, world);
}

PyObject *slid_result(const grz_slid *slid, listing *contacts, world_object *world) {
    PyObject *const result = record_result(&slid_record, slid, world);
    if (!result || !contacts) {
        return result;
    }
    return with_member(result, &slid_record, SLID_CONTACTS,
                       finish_list(contacts, slide_contact_item, world));
}

PyObject *py_move_and_slide(move_and_slide_args *a) {
    scene level;
    mover body;
    PyObject *result = NULL;
    if (read_scene(a->obstacles, &level) && open_body(&body, a->body)) {
        const grz_shape start = body.shape;
        grz_slid slid;
        listing found;
        for (start_list(&found, sizeof(grz_slide_contact), 0); list_is_short(&found);) {
            body.shape = start;
            a->options.contacts = a->contacts ? found.items : NULL;
            a->options.contact_capacity = a->contacts ? found.capacity : 0;
            const grz_status status = grz_move_and_slide(&body.shape, a->dx, a->dy, level.obstacles,
                                                         level.count, &a->options, &slid);
            found.count = status == GRZ_OK ? slid.contact_count : status;
        }
        if (succeeded(found.count) && close_body(&body, &level)) {
            result = slid_result(&slid, a->contacts ? &found : NULL, NULL);
        }
        drop_list(&found);
    }
    Py_XDECREF(level.given.held);
    return result;
}

PyObject *py_push_out(push_out_args *a) {
    scene level;
    mover body;
    grz_slid slid;
    const bool good =
        read_scene(a->obstacles, &level) && open_body(&body, a->body) &&
        succeeded(grz_push_out(&body.shape, level.obstacles, level.count, a->max_push, &slid)) &&
        close_body(&body, &level);
    Py_XDECREF(level.given.held);
    return good && !slid.stuck ? vec_result(slid.travel) : none_if(good);
}

PyObject *py_move_and_slide_batch(move_and_slide_batch_args *a) {
    scene level;
    PyObject *result = NULL;
    if (read_scene(a->obstacles, &level)) {
        batch_view view;
        listing found;
        if (open_batch(&view, a->bodies, TO_MOVE)) {
            for (start_list(&found, 1, view.batch.count); list_is_short(&found);) {
                const grz_status status = grz_move_and_slide_batch(
                    &view.batch, level.obstacles, level.count, &a->options, found.items);
                found.count = status == GRZ_OK ? view.batch.count : status;
            }
            result = finish_list(&found, outcome_item, NULL);
        }
        close_batch(&view);
    }
    Py_XDECREF(level.given.held);
    return result;
}

/* The world: its bodies, their moves and their events. */
#include "binding.h"

PyObject *py_world_new(PyTypeObject *type, world_new_args *a) {
    world_object *const self = new_object(type);
    if (!self) {
        return NULL;
    }
    self->map_layers = a->map_layers;
    self->entries = PyDict_New();
    self->base.held = pair_of(self->entries, Py_NewRef(a->map ? (PyObject *)a->map : Py_None));
    return keep_if(
        self->base.held && succeeded(grz_world_create(&self->world, &a->options, grz_heap())) &&
            (!a->map || succeeded(grz_world_set_map(self->world, &a->map->map, a->map_layers))),
        self);
}

void world_dealloc(PyObject *object) {
    grz_world_destroy(((world_object *)object)->world);
    owner_dealloc(object);
}

Py_ssize_t py_world_len(PyObject *object) {
    return grz_world_bodies(((world_object *)object)->world, NULL, 0);
}

PyObject *body_item(const void *item, world_object *world) {
    return body_result(world, *(const grz_body *)item);
}

PyObject *py_world_iter(PyObject *object) {
    world_object *const self = (world_object *)object;
    listing found;
    for (start_list(&found, sizeof(grz_body), 0); list_is_short(&found);) {
        found.count = grz_world_bodies(self->world, found.items, found.capacity);
    }
    PyObject *const bodies = finish_list(&found, body_item, self);
    PyObject *const iterator = bodies ? PyObject_GetIter(bodies) : NULL;
    Py_XDECREF(bodies);
    return iterator;
}

/* Adding and changing. An entry is made before the world changes, and stored straight after. */

/* The entry of a body that has no parts. */
static PyObject *plain_entry(PyObject *body, const grz_shape *shape) {
    PyObject *const mask = mask_of(shape);
    return mask ? Py_BuildValue("O(O)()", body, mask) : Py_BuildValue("O()()", body);
}

PyObject *py_world_add(world_object *self, world_add_args *a) {
    body_object *const body = (body_object *)new_body(self, GRZ_NO_BODY, a->data);
    PyObject *const entry = body ? plain_entry((PyObject *)body, &a->shape) : NULL;
    bool good = entry && succeeded(grz_world_add(self->world, &a->shape, a->x, a->y, &a->options,
                                                 &body->handle));
    if (good && !set_entry(self->entries, body->handle, entry)) {
        grz_world_remove(self->world, body->handle);
        good = false;
    }
    Py_XDECREF(entry);
    return keep_if(good, body);
}

PyObject *py_world_remove(world_object *self, world_remove_args *a) {
    if (!succeeded(grz_world_remove(self->world, handle_in(self, a->body)))) {
        return NULL;
    }
    if (a->body->born == self->steps) { /* it is in no pair, so it has no exit to wait for */
        return none_if(set_entry(self->entries, a->body->handle, NULL));
    }
    self->has_departed = true;
    return none_if(true);
}

PyObject *py_world_set_shape(world_object *self, world_set_shape_args *a) {
    PyObject *const entry = plain_entry((PyObject *)a->body, &a->shape);
    const bool good =
        entry && succeeded(grz_world_set_shape(self->world, handle_in(self, a->body), &a->shape)) &&
        set_entry(self->entries, a->body->handle, entry);
    Py_XDECREF(entry);
    return none_if(good);
}

typedef struct part_list {
    grz_hitbox hitboxes[GRZ_MAX_PARTS];
    grz_part_layers layers[GRZ_MAX_PARTS];
    char names[GRZ_MAX_PARTS][2]; /* Graze sees a part's place as its name */
} part_list;

static bool read_part_layers(PyObject *hitbox, PyObject *layers, grz_part_layers *out) {
    PyObject *const name = PyObject_GetAttrString(hitbox, "name");
    PyObject *const pair = name ? PyObject_CallMethod(layers, "get", "(O)", name) : NULL;
    const field bits = {.name = "a part's layers", .kind = AS_BITS};
    const bool good =
        pair &&
        (pair == Py_None || (PyTuple_Check(pair) && Py_SIZE(pair) == 2
                                 ? read_field(&bits, PyTuple_GetItem(pair, 0), &out->layers) &&
                                       read_field(&bits, PyTuple_GetItem(pair, 1), &out->layer_mask)
                                 : wrong_type(bits.name, "(layers, layer_mask)", pair)));
    Py_XDECREF(name);
    Py_XDECREF(pair);
    return good;
}

static bool read_part(part_list *parts, int32_t i, PyObject *hitbox, PyObject *layers,
                      PyObject *masks) {
    if (!PyObject_TypeCheck(hitbox, (PyTypeObject *)classes.hitbox)) {
        return wrong_type("a part", "a Hitbox", hitbox);
    }
    grz_shape *const out = &parts->hitboxes[i].shape;
    parts->names[i][0] = (char)('A' + i);
    parts->hitboxes[i].name = parts->layers[i].name = parts->names[i];
    PyObject *const shape = PyObject_GetAttrString(hitbox, "shape");
    const bool good = shape && read_shape(shape, "a part's shape", out) &&
                      (!out->mask || PyList_Append(masks, mask_of(out)) == 0);
    Py_XDECREF(shape);
    return good && (!layers || read_part_layers(hitbox, layers, &parts->layers[i]));
}

PyObject *py_world_set_parts(world_object *self, world_set_parts_args *a) {
    part_list parts = {.names = {{0}}};
    PyObject *const given = PySequence_Tuple(a->parts);
    PyObject *const masks = given ? PyList_New(0) : NULL;
    bool good = masks && succeeded(Py_SIZE(given) > GRZ_MAX_PARTS ? GRZ_ERROR_PARTS : GRZ_OK);
    const int32_t count = good ? (int32_t)Py_SIZE(given) : 0;
    for (int32_t i = 0; good && i < count; i++) {
        good = read_part(&parts, i, PyTuple_GetItem(given, i), a->layers, masks);
    }
    const grz_part_options options = {.layers = parts.layers, .layer_count = count};
    PyObject *const entry =
        good ? Py_BuildValue("ONO", a->body, PyList_AsTuple(masks), given) : NULL;
    good = entry &&
           succeeded(grz_world_set_parts(self->world, handle_in(self, a->body), parts.hitboxes,
                                         count, &options)) &&
           set_entry(self->entries, a->body->handle, entry);
    Py_XDECREF(given);
    Py_XDECREF(masks);
    Py_XDECREF(entry);
    return none_if(good);
}

/* Moving */

PyObject *py_world_move_to(world_object *self, world_move_to_args *a) {
    return none_if(succeeded(grz_world_move_to(self->world, handle_in(self, a->body), a->x, a->y)));
}

PyObject *py_world_move_by(world_object *self, world_move_by_args *a) {
    const grz_body body = handle_in(self, a->body);
    return none_if(succeeded(grz_world_move_by(self->world, body, a->dx, a->dy)));
}

PyObject *py_world_teleport(world_object *self, world_teleport_args *a) {
    const grz_body body = handle_in(self, a->body);
    return none_if(succeeded(grz_world_teleport(self->world, body, a->x, a->y)));
}

PyObject *py_world_rotate_to(world_object *self, world_rotate_to_args *a) {
    const grz_body body = handle_in(self, a->body);
    return none_if(succeeded(grz_world_rotate_to(self->world, body, a->degrees)));
}

PyObject *py_world_move_and_slide(world_object *self, world_move_and_slide_args *a) {
    /* This move cannot be made again with more room. Pages that it leaves alone cost nothing. */
    enum { MAX_CONTACTS = 1 << 16 };
    grz_slid slid = {.contact_count = 0};
    listing found;
    start_list(&found, sizeof(grz_slide_contact), a->contacts ? MAX_CONTACTS : 0);
    if (list_is_short(&found)) {
        a->options.contacts = a->contacts ? found.items : NULL;
        a->options.contact_capacity = a->contacts ? found.capacity : 0;
        const grz_status status = grz_world_move_and_slide(self->world, handle_in(self, a->body),
                                                           a->dx, a->dy, &a->options, &slid);
        found.count = status == GRZ_OK ? slid.contact_count : status;
    }
    const bool good = succeeded(found.count) &&
                      (found.count <= found.capacity ||
                       refuse("the body moved, but had over %d contacts", MAX_CONTACTS));
    PyObject *const result = good ? slid_result(&slid, a->contacts ? &found : NULL, self) : NULL;
    drop_list(&found);
    return result;
}

PyObject *py_world_separate(world_object *self, world_separate_args *a) {
    const int32_t count = grz_world_separate(self->world, &a->options);
    return succeeded(count) ? PyLong_FromLong(count) : NULL;
}

/* Events */

static PyObject *event_item(const void *item, world_object *world) {
    const grz_event *const event = item;
    PyObject *result = record_result(&event_record, event, world);
    if (result && event->swept) {
        result = with_member(result, &event_record, EVENT_POINT, vec_result(event->point));
        result = with_member(result, &event_record, EVENT_NORMAL, vec_result(event->normal));
    }
    return result;
}

/* Moves the entries of removed bodies to a list, so that no object of the game's dies midway. */
static bool take_departed(world_object *self, PyObject *departed) {
    PyObject *key;
    PyObject *entry;
    bool good = true;
    for (Py_ssize_t at = 0; good && PyDict_Next(self->entries, &at, &key, &entry);) {
        good = grz_world_has(self->world, PyLong_AsUnsignedLongLong(key)) ||
               PyList_Append(departed, entry) == 0;
    }
    for (Py_ssize_t i = 0; good && i < Py_SIZE(departed); i++) {
        const PyObject *const body = PyTuple_GetItem(PyList_GetItem(departed, i), ENTRY_BODY);
        good = set_entry(self->entries, ((const body_object *)body)->handle, NULL);
    }
    self->has_departed = !good;
    return good;
}

PyObject *py_world_step(world_object *self) {
    listing found;
    PyObject *const departed = PyList_New(0);
    const int32_t count = departed ? grz_world_step(self->world) : GRZ_ERROR_MEMORY;
    PyObject *events = NULL;
    if (succeeded(count)) {
        self->steps++;
        for (start_list(&found, sizeof(grz_event), count); list_is_short(&found);) {
            found.count = grz_world_events(self->world, found.items, found.capacity);
        }
        const int was_collecting = PyGC_Disable(); /* a finaliser could remove a body */
        events = finish_list(&found, event_item, self);
        events = keep_if(events && (!self->has_departed || take_departed(self, departed)), events);
        if (was_collecting) {
            PyGC_Enable();
        }
    }
    Py_XDECREF(departed);
    return events;
}

static bool read_handle(world_object *self, PyObject *event, const char *name, grz_body *out) {
    PyObject *const body = PyObject_GetAttrString(event, name);
    const bool is_body = body && Py_IS_TYPE(body, body_type);
    *out = is_body ? handle_in(self, (body_object *)body) : GRZ_NO_BODY;
    const bool good = body && (!is_body || succeeded(*out ? GRZ_OK : GRZ_ERROR_STALE));
    Py_XDECREF(body);
    return good;
}

static bool read_cell(PyObject *event, grz_cell *out) {
    PyObject *const cell = PyObject_GetAttrString(event, "cell");
    const bool good =
        cell && (cell == Py_None || (read_attribute(cell, "column", AS_INT, &out->column) &&
                                     read_attribute(cell, "row", AS_INT, &out->row)));
    Py_XDECREF(cell);
    return good;
}

static bool read_parts(PyObject *event, const char *name, uint32_t *out) {
    array indices = {.held = NULL};
    PyObject *const parts = PyObject_GetAttrString(event, name);
    const bool good = parts && read_array(parts, name, int_item, sizeof(int32_t), &indices);
    for (int32_t i = 0; good && i < indices.count; i++) {
        *out |= 1U << ((uint32_t *)indices.items)[i] % GRZ_MAX_PARTS;
    }
    Py_XDECREF(parts);
    Py_XDECREF(indices.held);
    return good;
}

PyObject *py_world_contact(world_object *self, world_contact_args *a) {
    grz_event event = {.kind = GRZ_STAY, .b_layers = self->map_layers};
    bool swept = false;
    if (!PyObject_TypeCheck(a->event, (PyTypeObject *)event_record.type)) {
        return none_if(wrong_type("event", "an Event", a->event));
    }
    const bool good = read_attribute(a->event, "swept", AS_BOOL, &swept) &&
                      (swept ? read_attribute(a->event, "point", AS_VEC, &event.point) &&
                                   read_attribute(a->event, "normal", AS_VEC, &event.normal)
                             : read_cell(a->event, &event.cell) &&
                                   read_parts(a->event, "a_parts", &event.a_parts) &&
                                   read_parts(a->event, "b_parts", &event.b_parts) &&
                                   read_handle(self, a->event, "a", &event.a) &&
                                   read_handle(self, a->event, "b", &event.b) &&
                                   succeeded(grz_world_contact(self->world, &event)));
    return good ? pair_of(vec_result(event.point), vec_result(event.normal)) : NULL;
}

/* The broad phase of graze2d.pygame: which sprites' rectangles overlap, by pygame's rule. That
 * takes in rectangles of negative size, and any that are past Graze's limits.
 *
 * Whatever is unusual, such as a sprite with no rect, gives None, and pygame then does the job. */
#include "binding.h"

#include <math.h>
#include <stdlib.h>

typedef enum rule { BY_RECT, BY_CIRCLE, BY_MASK } rule;

/* pygame's pgRectObject, which is read in place, as pygame's own C API does. */
typedef struct pygame_rect {
    PyObject ob_base;
    int x, y, width, height;
    PyObject *weak_references;
} pygame_rect;

typedef struct sprite_box {
    int32_t x, y, width, height;
    bool in_grid;
    bool lacks_radius; /* collide_circle must see it once, to store one */
} sprite_box;

static field names[] = {{.name = "rect"}, {.name = "colliderect"}, {.name = "radius"},
                        {.name = "mask"}, {.name = "image"},       {.name = "get_size"}};
enum { RECT, COLLIDERECT, RADIUS, MASK, IMAGE, GET_SIZE, NAMES };

/* NULL with no error if it is missing. */
static PyObject *attribute(PyObject *object, int32_t name) {
    PyObject *const value = PyObject_GetAttr(object, names[name].key);
    if (!value && PyErr_ExceptionMatches(PyExc_AttributeError)) {
        PyErr_Clear();
    }
    return value;
}

static bool has_plain_rule(PyObject *rect, PyObject *rect_type) {
    PyObject *const own = attribute((PyObject *)Py_TYPE(rect), COLLIDERECT);
    PyObject *const plain = own ? attribute(rect_type, COLLIDERECT) : NULL;
    Py_XDECREF(own);
    Py_XDECREF(plain);
    return own && own == plain;
}

static bool circle_bounds(PyObject *sprite, grz_rect *box, bool *lacks_radius) {
    PyObject *const given = attribute(sprite, RADIUS);
    const bool is_number = given && (PyFloat_Check(given) || PyLong_Check(given));
    /* With none, this is at least the half diagonal that pygame takes. */
    const double radius =
        is_number ? PyFloat_AsDouble(given) : (fabs(box->width) + fabs(box->height)) / 2;
    const double reach = ceil(fabs(radius)) + 2; /* for pygame's rounding of the centre */
    *box = (grz_rect){floor(box->x + box->width / 2) - reach,
                      floor(box->y + box->height / 2) - reach, 2 * reach, 2 * reach};
    *lacks_radius = !given;
    Py_XDECREF(given);
    return (!given || is_number) && !PyErr_Occurred();
}

static bool mask_bounds(PyObject *sprite, PyObject *pygame_mask, grz_rect *box) {
    PyObject *pixels = attribute(sprite, MASK);
    const bool is_plain = !pixels || (PyObject *)Py_TYPE(pixels) == pygame_mask;
    pixels = pixels || PyErr_Occurred() ? pixels : attribute(sprite, IMAGE);
    PyObject *const size =
        pixels && is_plain ? PyObject_CallMethodObjArgs(pixels, names[GET_SIZE].key, NULL) : NULL;
    grz_vec extent = {0, 0};
    const bool good = size && read_vec(size, "size", &extent);
    box->width = extent.x;
    box->height = extent.y;
    Py_XDECREF(pixels);
    Py_XDECREF(size);
    return good;
}

static bool read_sprite(PyObject *sprite, const candidates_args *a, sprite_box *out) {
    PyObject *const rect = attribute(sprite, RECT);
    const bool is_rect =
        rect && ((PyObject *)Py_TYPE(rect) == a->rect_type ||
                 (a->rule == BY_RECT && PyObject_TypeCheck(rect, (PyTypeObject *)a->rect_type) &&
                  has_plain_rule(rect, a->rect_type)));
    const pygame_rect *const r = (const pygame_rect *)rect;
    grz_rect box = is_rect ? (grz_rect){r->x, r->y, r->width, r->height} : (grz_rect){0, 0, 0, 0};
    Py_XDECREF(rect);
    out->lacks_radius = false;
    /* Past this, pygame's own sums overflow. */
    const double most = 1 << 30;
    if (!is_rect ||
        !(fabs(box.x) + fabs(box.width) < most && fabs(box.y) + fabs(box.height) < most) ||
        (a->rule == BY_CIRCLE && !circle_bounds(sprite, &box, &out->lacks_radius)) ||
        (a->rule == BY_MASK && !mask_bounds(sprite, a->mask_type, &box)) ||
        !(fabs(box.width) < most && fabs(box.height) < most)) {
        return false;
    }
    out->x = (int32_t)(box.width < 0 ? box.x + box.width : box.x);
    out->y = (int32_t)(box.height < 0 ? box.y + box.height : box.y);
    out->width = (int32_t)fabs(box.width);
    out->height = (int32_t)fabs(box.height);
    out->in_grid = out->width <= GRZ_MAX_EXTENT && out->height <= GRZ_MAX_EXTENT &&
                   abs(out->x) <= GRZ_MAX_POSITION - GRZ_MAX_EXTENT &&
                   abs(out->y) <= GRZ_MAX_POSITION - GRZ_MAX_EXTENT;
    return true;
}

typedef struct side {
    sprite_box *boxes;
    int32_t count;
} side;

static bool read_side(PyObject *sprites, const candidates_args *a, side *out) {
    const Py_ssize_t count = PyList_Size(sprites);
    out->count = count >= 0 && count < (1 << 26) ? (int32_t)count : -1;
    out->boxes = out->count >= 0 ? PyMem_Malloc((size_t)count * sizeof(sprite_box)) : NULL;
    bool good = out->boxes;
    for (int32_t i = 0; good && i < out->count; i++) {
        PyObject *const sprite = Py_XNewRef(PyList_GetItem(sprites, i));
        good = sprite && read_sprite(sprite, a, &out->boxes[i]);
        Py_XDECREF(sprite);
    }
    return good;
}

static grz_batch batch_of(side s) {
    return (grz_batch){.count = s.count,
                       .kind = GRZ_BOXES,
                       .format = GRZ_INTEGER,
                       .x = GRZ_FIELD(s.boxes, x),
                       .y = GRZ_FIELD(s.boxes, y),
                       .width = GRZ_FIELD(s.boxes, width),
                       .height = GRZ_FIELD(s.boxes, height),
                       .layers = GRZ_FIELD(s.boxes, in_grid)};
}

static bool overlaps(const sprite_box *a, const sprite_box *b) {
    return a->x < (int64_t)b->x + b->width && b->x < (int64_t)a->x + a->width &&
           a->y < (int64_t)b->y + b->height && b->y < (int64_t)a->y + a->height && a->width &&
           a->height && b->width && b->height;
}

static void add_pair(listing *found, int32_t left, int32_t right) {
    if (found->count < found->capacity) {
        ((grz_pair *)found->items)[found->count] = (grz_pair){left, right};
    }
    found->count += found->count < INT32_MAX;
}

/* The smaller side goes in the grid. */
static void find_in_grid(side lefts, side rights, listing *found) {
    const bool swap = rights.count < lefts.count;
    const grz_batch few = batch_of(swap ? rights : lefts);
    const grz_batch many = batch_of(swap ? lefts : rights);
    const size_t bytes = grz_grid_bytes(few.count, NULL);
    void *const memory = PyMem_Malloc(bytes);
    grz_pair *const pairs = found->items;
    const grz_grid *grid;
    found->count = memory ? grz_grid_build(&grid, &few, NULL, memory, bytes) : GRZ_ERROR_MEMORY;
    if (found->count == GRZ_OK) {
        found->count = grz_grid_against(grid, &many, NULL, pairs, found->capacity);
    }
    for (int32_t i = 0; swap && i < found->count && i < found->capacity; i++) {
        pairs[i] = (grz_pair){pairs[i].b, pairs[i].a};
    }
    PyMem_Free(memory);
}

/* A right of -1 only marks the left. A pair may come twice. */
static void find_the_rest(side lefts, side rights, listing *found) {
    for (int32_t i = 0; i < lefts.count; i++) {
        for (int32_t k = 0; !lefts.boxes[i].in_grid && k < rights.count; k++) {
            if (overlaps(&lefts.boxes[i], &rights.boxes[k])) {
                add_pair(found, i, k);
            }
        }
        if (lefts.boxes[i].lacks_radius) {
            add_pair(found, i, -1);
        }
    }
    for (int32_t k = 0; k < rights.count; k++) {
        for (int32_t i = 0; !rights.boxes[k].in_grid && i < lefts.count; i++) {
            if (overlaps(&lefts.boxes[i], &rights.boxes[k])) {
                add_pair(found, i, k);
            }
        }
        if (rights.boxes[k].lacks_radius) {
            add_pair(found, 0, k);
        }
    }
}

static int by_index(const void *first, const void *second) {
    const grz_pair *const p = first;
    const grz_pair *const q = second;
    return p->a != q->a ? p->a - q->a : p->b - q->b;
}

/* As [(index of a left, [rights]), ...]. */
static PyObject *group_pairs(grz_pair *pairs, int32_t count, PyObject *rights) {
    qsort(pairs, (size_t)count, sizeof *pairs, by_index);
    PyObject *const groups = PyList_New(0);
    PyObject *hits = NULL;
    bool good = groups;
    for (int32_t i = 0; good && i < count; i++) {
        if (i == 0 || pairs[i].a != pairs[i - 1].a) {
            hits = PyList_New(0);
            PyObject *const group = pair_of(PyLong_FromLong(pairs[i].a), hits);
            good = group && PyList_Append(groups, group) == 0;
            Py_XDECREF(group);
        }
        if (good && pairs[i].b >= 0 && (i == 0 || by_index(&pairs[i], &pairs[i - 1]) != 0)) {
            PyObject *const sprite = PyList_GetItem(rights, pairs[i].b);
            good = sprite && PyList_Append(hits, sprite) == 0;
        }
    }
    return keep_if(good, groups);
}

static PyObject *collide(side lefts, side rights, PyObject *sprites) {
    enum { FEW = 4 }; /* for so few, a scan is over before a grid is built */
    const side fewer = lefts.count < rights.count ? lefts : rights;
    for (int32_t i = 0; fewer.count <= FEW && i < fewer.count; i++) {
        fewer.boxes[i].in_grid = false;
    }
    listing found;
    for (start_list(&found, sizeof(grz_pair), lefts.count); list_is_short(&found);) {
        if (fewer.count > FEW) {
            find_in_grid(lefts, rights, &found);
        }
        if (found.count >= 0 && fewer.count > 0) {
            find_the_rest(lefts, rights, &found);
        }
    }
    PyObject *const groups =
        succeeded(found.count) ? group_pairs(found.items, found.count, sprites) : NULL;
    drop_list(&found);
    return groups;
}

static bool has_known_layout(PyObject *rect_type) {
    int32_t size = 0;
    return PyType_CheckExact(rect_type) &&
           read_attribute(rect_type, "__basicsize__", AS_INT, &size) && size == sizeof(pygame_rect);
}

PyObject *py_candidates(candidates_args *a) {
    side lefts = {NULL, 0};
    side rights = {NULL, 0};
    bool good = has_known_layout(a->rect_type);
    for (int32_t i = 0; good && i < NAMES; i++) {
        good = field_key(&names[i]);
    }
    good = good && read_side(a->lefts, a, &lefts) && read_side(a->rights, a, &rights);
    if (!good && PyErr_Occurred() && PyErr_ExceptionMatches(PyExc_Exception)) {
        PyErr_Clear(); /* pygame raises it in its own time, if it gets that far */
    }
    PyObject *const result = good ? collide(lefts, rights, a->rights) : none_if(!PyErr_Occurred());
    PyMem_Free(lefts.boxes);
    PyMem_Free(rights.boxes);
    return result;
}

/* What the extension's files share. generated.h declares each function that Python calls, with a
 * struct of its checked arguments.
 *
 * Reading an argument can run Python code, and so can making a result, by way of the collector. So
 * each call reads all its arguments, then calls Graze into buffers of its own, and only then makes
 * objects. */
#ifndef GRAZE2D_BINDING_H
#define GRAZE2D_BINDING_H

#define Py_LIMITED_API 0x030b0000
#include <Python.h>
#include <graze/graze.h>
#include <string.h>

#include "pool.h"

/* Every object starts so. No `held` is ever cleared: as with tuples, a cycle must also pass through
 * a list, a dict or an object of the game's, and the collector breaks it there. */
typedef struct owner {
    PyObject ob_base;
    PyObject *held; /* keeps alive whatever the C structs borrow */
    void *memory;   /* from PyMem_Malloc */
} owner;

typedef struct shape_object {
    owner base; /* holds its mask */
    grz_shape shape;
} shape_object;

typedef struct mask_object {
    owner base;
    grz_mask mask;
} mask_object;

typedef struct laser_object {
    owner base; /* holds its points */
    grz_laser laser;
} laser_object;

typedef struct sector_object {
    owner base;
    grz_sector sector;
} sector_object;

typedef struct batch_object {
    owner base;      /* holds a tuple: the columns and the shapes, or views of a pool's columns */
    grz_batch batch; /* with no columns */
    const grz_shape_table *table;
    grz_shape shape;
    grzb_pool pool; /* of Bullets; otherwise zero */
    double radius;  /* of a new bullet */
} batch_object;

typedef struct grid_object {
    owner base; /* holds the batch, for its table of shapes */
    const grz_grid *grid;
    int32_t count;
} grid_object;

typedef struct tilemap_object {
    owner base; /* holds a list of the buffers that the map points into, and of masks */
    grz_tilemap map;
} tilemap_object;

typedef struct obstacle_object {
    owner base;
    grz_obstacle obstacle;
    grz_shape shape;
    grz_polyline polyline;
    grz_pose pose, previous;
} obstacle_object;

typedef struct world_object {
    owner base; /* holds (entries, map) */
    grz_world *world;
    /* For each handle, (Body, its masks, its parts). A removed body stays until it has exited. */
    PyObject *entries;
    uint32_t map_layers;
    bool has_departed;
    uint64_t steps;
} world_object;

enum { ENTRY_BODY, ENTRY_MASKS, ENTRY_PARTS };

typedef struct body_object {
    owner base; /* holds [world, data] */
    world_object *world;
    grz_body handle;
    uint64_t born; /* the world's count of steps then */
} body_object;

typedef struct snapshot_object {
    owner base; /* holds (bytes, masks, a copy of the entries) */
} snapshot_object;

typedef enum field_kind {
    AS_OBJECT,
    AS_NUMBER,
    AS_INT,
    AS_BOOL,
    AS_BITS,
    AS_VEC,
    /* Only arguments. */
    AS_POSITIVE,
    AS_SCALE,
    AS_RECT,
    AS_SHAPE,
    /* Only results. */
    AS_FLAG,
    AS_INDEX,
    AS_PARTS,
    AS_SIDE,
    AS_TILE_KIND,
    AS_EVENT_KIND,
    AS_BODY,
    AS_CELL,
    AS_SURFACE
} field_kind;

/* An argument of a call, or a member of a result. */
typedef struct field {
    const char *name;
    size_t offset;
    field_kind kind;
    bool optional;       /* None leaves the default */
    PyTypeObject **type; /* that an object must have */
    PyObject *key;       /* the name, interned on first use */
} field;

typedef struct signature {
    const char *name;
    field *fields;
    Py_ssize_t required, positional, count;
} signature;

/* A C struct, and the dataclass that stands for it. */
typedef struct record {
    const char *name;
    field *fields;
    int32_t count;
    PyObject *type;
} record;

typedef struct type_entry {
    PyTypeObject **type, **base;
    PyType_Spec spec;
} type_entry;

#include "generated.h"

extern record *const all_records[];
extern type_entry all_types[];
extern PyMethodDef all_functions[];

/* module.c */

/* The classes that are written in Python. */
extern struct python_classes {
    PyObject *error, *vec, *bounds, *tile, *solid, *hitbox;
    PyObject *side, *outcome, *tile_kinds, *event_kinds; /* the last two are tuples of members */
} classes;

void *new_object(PyTypeObject *type);
void owner_dealloc(PyObject *object);
int owner_traverse(PyObject *object, visitproc visit, void *arg);
/* Zeroed memory that lasts as long as a list does. */
void *allocate_in(PyObject *list, size_t count, size_t size);
/* Gives a new object memory of its own, and returns it. */
void *allocate_for(void *object, size_t bytes);

/* Around a call. Its frames are too large for Python's own limit on recursion to save the stack.
 * Leave even if `enter` has raised. */
bool enter(void);
PyObject *leave(PyObject *result);

/* These raise, and return false or NULL. */
bool succeeded(int32_t status);
bool refuse(const char *format, ...);
bool wrong_type(const char *name, const char *wanted, PyObject *value);
PyObject *none_if(bool good);
/* A new object if all went well; otherwise it is dropped. */
PyObject *keep_if(bool good, void *object);

/* arguments.c */

bool parse_call(const signature *call, PyObject *const *args, Py_ssize_t count, PyObject *names,
                void *out);
bool parse_new(const signature *call, PyObject *args, PyObject *keywords, void *out);
bool read_field(const field *what, PyObject *value, void *base);
bool read_number(PyObject *value, const char *name, double *out);
bool read_int(PyObject *value, const char *name, int32_t *out);
/* A sequence of `count` numbers. `wanted` describes it in the error. */
bool read_numbers(PyObject *value, const char *name, const char *wanted, double *out,
                  Py_ssize_t count);
bool read_vec(PyObject *value, const char *name, grz_vec *out);
bool read_rect(PyObject *value, const char *name, grz_rect *out);
bool read_shape(PyObject *value, const char *name, grz_shape *out);
bool read_attribute(PyObject *object, const char *name, field_kind kind, void *out);
/* Whether a value is one shape or rectangle, and so not a collection. */
bool is_one_shape(PyObject *value);
PyObject *field_key(field *what);

/* A collection as a C array. `held` keeps the items, and the array, until it is released. */
typedef struct array {
    PyObject *held;
    void *items;
    int32_t count;
} array;

typedef bool item_reader(PyObject *value, const char *name, void *out);
item_reader vec_item, shape_item, int_item;
/* A NULL collection is empty. */
bool read_array(PyObject *values, const char *name, item_reader *read, size_t size, array *out);
/* As read_array, where one shape stands for a collection of one. */
bool read_one_or_many(PyObject *values, const char *name, item_reader *read, size_t size,
                      array *out);
/* The objects that an array was read from, as a borrowed tuple. */
PyObject *array_objects(const array *values);

/* records.c. Where there is a `world`, it gives the bodies, and may be NULL otherwise. */

PyObject *vec_result(grz_vec value);
PyObject *bounds_result(grz_rect value);
/* Takes over both references, either of which may be NULL after an error. */
PyObject *pair_of(PyObject *first, PyObject *second);
PyObject *member_of(PyObject *flags, uint32_t bits);
PyObject *field_result(const field *what, const void *base, world_object *world);
PyObject *record_result(record *kind, const void *value, world_object *world);
/* Sets a member that C's struct lacks. It takes over both references, and gives one back. */
PyObject *with_member(PyObject *result, record *kind, int32_t member, PyObject *value);

/* Room for what a call lists, which grows until nothing is cut short:
 *
 *     for (start_list(&found, sizeof(grz_hit), 0); list_is_short(&found);) {
 *         found.count = grz_grid_hits(grid, shape, NULL, found.items, found.capacity);
 *     }
 *     return finish_list(&found, hit_item, NULL); */
typedef struct listing {
    void *items;
    int32_t count, capacity; /* the count may be a status */
    size_t size;
    double local[512];
} listing;

typedef PyObject *item_maker(const void *item, world_object *world);
item_maker impact_item, cell_item, index_item, outcome_item;
void start_list(listing *found, size_t size, int32_t expected);
bool list_is_short(listing *found);
void drop_list(listing *found);
PyObject *finish_list(listing *found, item_maker *make, world_object *world);
/* Two lists, of grz_hit or grz_timed_hit: the hits and the grazes. */
PyObject *finish_hits(listing *found, item_maker *make);
/* A list's first item, or None. It takes over the reference. */
PyObject *first_of(PyObject *list);
/* The impact, or None on a miss. */
PyObject *first_impact(int32_t status, const grz_impact *impact);

/* shape.c and mask.c */

PyObject *shape_result(const grz_shape *shape);
/* The Mask that a shape borrows, or NULL. */
PyObject *mask_of(const grz_shape *shape);

/* columns.c: a batch over the buffers as they are now, which it locks until it is closed. */

typedef enum column_name {
    COLUMN_X,
    COLUMN_Y,
    COLUMN_RADIUS,
    COLUMN_WIDTH,
    COLUMN_HEIGHT,
    COLUMN_ANGLE,
    COLUMN_SCALE_X,
    COLUMN_SCALE_Y,
    COLUMN_GRAZE,
    COLUMN_PREVIOUS_X,
    COLUMN_PREVIOUS_Y,
    COLUMN_VELOCITY_X,
    COLUMN_VELOCITY_Y,
    COLUMN_LAYERS,
    COLUMN_SHAPE_INDEX,
    BATCH_COLUMNS,
    COLUMN_WEIGHT = BATCH_COLUMNS,
    COLUMN_IMMOVABLE,
    ALL_COLUMNS
} column_name;

typedef enum batch_use { TO_READ, TO_MOVE, TO_STEER } batch_use;

typedef struct batch_view {
    grz_batch batch;
    grz_batch_extras extras;
    grz_column weight, immovable;
    Py_buffer buffers[ALL_COLUMNS];
    uint32_t locked;           /* a bit for each buffer */
    void *copies[ALL_COLUMNS]; /* of the columns that Graze cannot read in place */
} batch_view;

/* TO_MOVE lets Graze write x and y, and TO_STEER the velocities. A view must be closed, even if it
 * did not open. No object may be made between opening it and calling Graze. */
bool open_batch(batch_view *view, batch_object *batch, batch_use use);
bool open_crowd(batch_view *view, batch_object *batch, batch_use use, PyObject *weight,
                PyObject *immovable);
void close_batch(batch_view *view);

/* mover.c: a shape or a rectangle that a call moves in place. */

typedef struct mover {
    PyObject *object;
    bool is_shape, is_whole;
    grz_shape shape; /* if it is a shape */
    grz_rect box;    /* if it is not, or if it is a Box */
    grz_vec shown;   /* where a whole rectangle says that it is */
} mover;

/* Whether a box can go straight to a position. */
typedef bool path_test(const void *level, grz_rect box, grz_vec to);
/* A rectangle, with the fractions that its last move left over. */
bool read_exact_rect(PyObject *object, grz_rect *out);
bool open_mover(mover *body, PyObject *object);
/* Writes back the `shape` of a shape, or else the `box`. */
bool close_mover(const mover *body, path_test *is_clear, const void *level);

/* slide.c */

item_maker slide_contact_item;
/* `contacts` is NULL if none were asked for. */
PyObject *slid_result(const grz_slid *slid, listing *contacts, world_object *world);

/* body.c and world.c */

/* The Body of a handle, or None. */
PyObject *body_result(world_object *world, grz_body handle);
PyObject *new_body(world_object *world, grz_body handle, PyObject *data);
item_maker body_item;
/* A borrowed entry, or NULL with no error. */
PyObject *entry_of(PyObject *entries, grz_body handle);
bool set_entry(PyObject *entries, grz_body handle, PyObject *entry);
/* GRZ_NO_BODY, which every call refuses, unless the body is in that world now. */
grz_body handle_in(const world_object *world, const body_object *body);
PyObject *body_option(PyObject *object, void *option);
int set_body_option(PyObject *object, PyObject *value, void *option);
void world_dealloc(PyObject *object);

#endif

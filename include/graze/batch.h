/* One shape against many: a view of the game's own arrays of bullets. Nothing is copied.
 *
 * An item with NaN or a value past the limits hits nothing, and disturbs no other. */
#ifndef GRAZE_BATCH_H
#define GRAZE_BATCH_H

#include "column.h"
#include "shape.h"

/* How a batch's columns hold their numbers. A column of another type is GRZ_ERROR_COLUMN. */
typedef enum grz_format {
    GRZ_FLOAT,       /* float or double, in pixels */
    GRZ_FIXED_24_8,  /* int32_t, or int16_t for 8.8 */
    GRZ_FIXED_16_16, /* int32_t */
    GRZ_INTEGER      /* int32_t or int16_t, in whole pixels */
} grz_format;

typedef enum grz_batch_kind {
    GRZ_CIRCLES, /* centre x, y and radius */
    GRZ_BOXES,   /* top-left x, y, width and height */
    GRZ_SHAPES   /* the batch's convex `shape`, rotated by `angle` about (0, 0) and put at x, y */
} grz_batch_kind;

typedef enum grz_angle_unit { GRZ_DEGREES, GRZ_RADIANS, GRZ_TURNS } grz_angle_unit;

/* Shapes for the items of a batch to choose among. It lives in the memory given to
 * grz_shape_table_make, and needs no freeing. */
typedef struct grz_shape_table grz_shape_table;

/* The memory for a table of `count` shapes. A constant expression. */
#define GRZ_SHAPE_TABLE_BYTES(count) (256 + 384 * (size_t)(count))

/* GRZ_SHAPE_TABLE_BYTES as a function; 0 if the count is negative, or the size fits no size_t. */
GRZ_API size_t grz_shape_table_bytes(int32_t count);

/* Checks, measures and copies shapes of any kind, each within 16,384 px of its own (0, 0). The
 * table borrows their masks, and `memory`, which may have any alignment and must not move. */
GRZ_API grz_status grz_shape_table_make(const grz_shape_table **out, const grz_shape *shapes,
                                        int32_t count, void *memory, size_t bytes);

/* Further columns of a batch, all optional. An item is what grz_place makes of its shape, with its
 * scale, angle and position. If grz_place would refuse those, the item hits nothing. */
typedef struct grz_batch_extras {
    /* For GRZ_SHAPES, in place of the batch's `shape`. An index has 1, 2 or 4 bytes. */
    const grz_shape_table *shapes;
    grz_column shape_index;
    grz_column scale_x, scale_y; /* in the batch's format, about the item's x, y; 0 means 1 */
    grz_column graze;            /* counts in a grz_query that sets `item_graze` */
    GRZ_RESERVED;
} grz_batch_extras;

typedef struct grz_batch {
    int32_t count;
    grz_batch_kind kind;
    grz_format format;
    grz_column x, y;
    grz_column radius;
    grz_column width, height;
    /* Optional: 1, 2 or 4 bytes of layer bits. An item with none set is a dead slot, so a `bool
     * alive` field will do. */
    grz_column layers;
    grz_vec origin; /* added to every position: screen-space bullets in a scrolling world */

    const grz_shape *shape;
    grz_column angle;
    grz_angle_unit angle_unit;

    /* For items in motion, one pair or neither. An item goes from its previous position to x, y.
     * By its velocity, it came to x, y in grz_batch_sweep, which looks back on a tick; in the moves
     * and grz_sweep_shots, which look ahead, it starts there. */
    grz_column previous_x, previous_y;
    grz_column velocity_x, velocity_y;
    GRZ_RESERVED_LESS(sizeof(void *));
    const grz_batch_extras *extras; /* optional; moves and separation refuse them */
} grz_batch;

/* The work that queries did. They add to it, so one can total a whole tick. It is for profiling,
 * and may differ between CPUs. */
typedef struct grz_stats {
    int64_t candidates; /* items that passed the quick rejection and got the exact test */
    GRZ_RESERVED;
} grz_stats;

/* Options of a query. NULL gives the defaults. */
typedef struct grz_query {
    double graze;    /* also report items that miss by at most this many pixels */
    uint32_t layers; /* only items that have one of these bits; 0 means any */
    /* To share a large query among threads, give each the same slice_count and its own slice,
     * from 0 up. Their results, end to end, are those of the whole query. */
    int32_t slice, slice_count;
    grz_stats *stats; /* optional */
    GRZ_RESERVED_LESS(1);
    bool item_graze; /* add each item's own, from its batch's extras, up to GRZ_MAX_RADIUS in all */
} grz_query;

typedef enum grz_hit_kind { GRZ_HIT, GRZ_GRAZE } grz_hit_kind;

typedef struct grz_hit {
    int32_t index;
    grz_hit_kind kind;
} grz_hit;

typedef struct grz_timed_hit {
    int32_t index;
    grz_hit_kind kind;
    double time; /* when it hit or, for a graze, came within the graze distance */
} grz_timed_hit;

/* Returns how many items hit or graze a shape of any kind, and lists the first `capacity` of them
 * by rising index. A capacity of batch->count is always enough. Entries past the total may be
 * changed too. */
GRZ_API int32_t grz_batch_hits(const grz_batch *batch, const grz_shape *shape,
                               const grz_query *query, grz_hit *hits, int32_t capacity);

/* As grz_batch_hits, over the whole of the tick that has just passed, in which the items moved
 * and the shape came by (dx, dy) to where it is. Results are by time, then by index. */
GRZ_API int32_t grz_batch_sweep(const grz_batch *batch, const grz_shape *shape, double dx,
                                double dy, const grz_query *query, grz_timed_hit *hits,
                                int32_t capacity);

/* One item as a shape, with the origin added. A dead slot is GRZ_NOTHING. */
GRZ_API grz_status grz_batch_item(grz_shape *out, const grz_batch *batch, int32_t index);

/* Says what is wrong with a batch or with its first bad living item. `index`, if not NULL, gets
 * that item, or -1. */
GRZ_API grz_status grz_batch_check(const grz_batch *batch, int32_t *index);

#endif

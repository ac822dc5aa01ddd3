/* The world: add a body, move it, step, read the events.
 *
 *     grz_world *world;
 *     grz_shape hitbox;
 *     grz_body ship, rock;
 *     grz_world_create(&world, NULL, grz_heap());
 *     grz_circle(&hitbox, 0, 0, 8);
 *     grz_world_add(world, &hitbox, 20, 50, NULL, &ship);
 *     grz_world_add(world, &hitbox, 90, 50, NULL, &rock);
 *
 *     grz_world_move_to(world, ship, 80, 50);
 *     for (int32_t i = 0, count = grz_world_step(world); i < count; i++) {
 *         grz_event event = grz_world_event(world, i); // GRZ_ENTER: a is the ship, b the rock
 *     }
 *
 * The world reports what touches; it has no physics, and moves nothing by itself. A call that
 * fails, for want of memory or for any other cause, leaves the world as it was. */
#ifndef GRAZE_WORLD_H
#define GRAZE_WORLD_H

#include "allocator.h"
#include "level.h"
#include "slide.h"
#include "sprite.h"

typedef struct grz_world grz_world;

/* A handle to a body: a plain number to copy, compare and save. Once its body is removed it is
 * stale, and every call refuses it with GRZ_ERROR_STALE. */
typedef uint64_t grz_body;
#define GRZ_NO_BODY UINT64_C(0)

enum { GRZ_MAX_BODIES = 1 << 20, GRZ_MAX_PAIRS = 1 << 23 };
enum { GRZ_MAX_PARTS = 32 }; /* of one body */

/* How much room a world starts with. One with an allocator grows as it needs to. */
typedef struct grz_world_options {
    int32_t bodies; /* 0 means 256 */
    /* Pairs that are close in one step: two bodies whose bounds touch, or a body and a tile that
     * it touches (twice, if the body is fast). 0 means four for each body. */
    int32_t pairs;
    GRZ_RESERVED_LESS(8);
    bool omit_stay; /* steps give no GRZ_STAY events */
    int32_t parts;  /* of all the bodies that have parts, together */
} grz_world_options;

/* Two bodies collide only if each has a layer that is in the other's layer_mask. */
typedef struct grz_body_options {
    uint64_t user;       /* yours, and given back in events; an index suits snapshots best */
    uint32_t layers;     /* one bit for each layer that it is on; 0 means 1 */
    uint32_t layer_mask; /* the layers that it collides with; 0 means all */
    bool fast;           /* also hits what it passes on the line from one step to the next */
    bool solid;          /* it blocks grz_world_move_and_slide, and its bounds grz_world_slide */
    GRZ_RESERVED_LESS(3);
    bool scenery;  /* it has no events with other scenery or with tiles */
    bool disabled; /* it keeps its handle, but touches nothing and no query finds it */
    /* It blocks only what comes down onto its top, which rotates with it. If it is not `solid` as
     * well, it is still a sensor, as a ladder's top is. */
    bool one_way;
} grz_body_options;

/* Layers for the parts of one name, in place of their body's. */
typedef struct grz_part_layers {
    const char *name;
    uint32_t layers, layer_mask; /* 0 means the body's */
    GRZ_RESERVED;
} grz_part_layers;

typedef struct grz_part_options {
    grz_pose pose; /* places the parts as grz_place does; its (x, y) is from the body's position */
    const grz_part_layers *layers;
    int32_t layer_count;
    GRZ_RESERVED;
} grz_part_options;

typedef struct grz_body_info {
    grz_vec position;
    grz_shape shape;          /* as it lies in the world; the bounds, if it has parts */
    grz_body_options options; /* with the defaults filled in */
    GRZ_RESERVED_LESS(8);
    double angle; /* from grz_world_rotate_to, in degrees from 0 up to 360 */
} grz_body_info;

typedef enum grz_event_kind {
    GRZ_NO_EVENT,
    GRZ_ENTER, /* they touch in this step, and did not in the last */
    GRZ_STAY,  /* they touch in both */
    GRZ_EXIT   /* they touch no more, or one of them was removed */
} grz_event_kind;

/* What a step found of two bodies, or of a body and a tile. An exit names them as they were when
 * they last touched. An event has no padding, so two can be compared by their bytes. */
typedef struct grz_event {
    grz_event_kind kind;
    uint32_t swept; /* 1 if a fast body's sweep found it, which sets time, point and normal */
    /* `a` is the one whose `layers` is the smaller number or, if those are equal, whose index is.
     * For a tile, `b` is GRZ_NO_BODY. */
    grz_body a, b;
    uint64_t a_user, b_user;
    uint32_t a_layers, b_layers;
    grz_cell cell;  /* the tile, if there is one */
    double time;    /* from 0 at the last step to 1 at this one; 1 if not swept */
    grz_vec point;  /* where they touched at that time */
    grz_vec normal; /* of length 1, from b toward a */
    GRZ_RESERVED_LESS(8);
    /* Bit i is set if the body's part i touches the other; if swept, at that time. 0 for a body
     * with no parts, and in an exit. */
    uint32_t a_parts, b_parts;
} grz_event;

/* Options of a query. NULL gives the defaults. */
typedef struct grz_world_query {
    uint32_t layers;     /* only what is on one of these layers; 0 means all */
    grz_body ignore;     /* one body to pass over, such as the one that asks */
    bool ignore_leaving; /* for sweeps and rays: see grz_sweep_options */
    GRZ_RESERVED_LESS(3);
    bool first_only;  /* for sweeps and rays: stop at the first hit, and so return 0 or 1 */
    bool one_surface; /* the same, and bodies and tiles that touch have no corner and no seam */
    /* Only what would block a slide: no sensors, and for sweeps and rays a one-way body blocks only
     * from its top, as a one-way tile does. See also grz_world_overlap. */
    bool blocking;
} grz_world_query;

/* A body or a tile in the path of a sweep or a ray. */
typedef struct grz_world_hit {
    grz_body body; /* GRZ_NO_BODY for a tile */
    uint64_t user;
    grz_cell cell;
    grz_impact impact; /* its `index` is the body's, or -1 for a tile */
    GRZ_RESERVED_LESS(4);
    uint32_t parts; /* a bit for each of the body's parts that is hit at that time */
} grz_world_hit;

typedef struct grz_world_neighbour {
    grz_body body;
    uint64_t user;
    /* As grz_measure gives it: the gap, or minus the depth of an overlap. Of parts, or of a mask's
     * spans of pixels, the least counts. */
    double distance;
    GRZ_RESERVED;
} grz_world_neighbour;

typedef struct grz_world_separate_options {
    uint32_t layers;           /* the crowd is the bodies on one of these; 0 means all */
    uint32_t immovable_layers; /* bodies on these push the crowd, and are left as they are */
    double softness;           /* as in grz_separate_options */
    /* Optional arrays of `count` items, by the bodies' indices: weights, as in
     * grz_separate_options, and the moves that the bodies want to make, as with its `as_moves`. A
     * body past their end weighs 1 and wants no move. */
    const double *weights;
    const grz_vec *moves;
    int32_t count;
    const grz_slide_options *slide; /* optional; no contacts are listed */
    GRZ_RESERVED;
} grz_world_separate_options;

/* Making a world */

/* An empty world that takes its memory from an allocator, such as grz_heap(). */
GRZ_API grz_status grz_world_create(grz_world **out, const grz_world_options *options,
                                    grz_allocator allocator);

/* Memory enough for a world with this much room. A constant expression, for static arrays. Count
 * each part as one more body. */
#define GRZ_WORLD_BYTES(bodies, pairs) (70000 + 400 * (size_t)(bodies) + 240 * (size_t)(pairs))

/* Memory enough for a world with these options; 0 if it would refuse them. */
GRZ_API size_t grz_world_bytes(const grz_world_options *options);

/* An empty world in a fixed block, of any alignment. It never grows, and needs no freeing. */
GRZ_API grz_status grz_world_create_in(grz_world **out, const grz_world_options *options,
                                       void *memory, size_t bytes);

/* Gives a world's memory back to its allocator. NULL is allowed. */
GRZ_API void grz_world_destroy(grz_world *world);

/* Lends the world a tile map, which is on `layers` (0 means 1). NULL takes it away. A body then has
 * events for each tile that it overlaps and, if it is fast, for each trigger that it passes and the
 * first tile that would block it. */
GRZ_API grz_status grz_world_set_map(grz_world *world, const grz_tilemap *map, uint32_t layers);

/* Bodies */

/* Adds a body of any shape: a copy of `hitbox`, with its (0, 0) at (x, y). The position and all of
 * the shape must stay within GRZ_MAX_POSITION. `body` may be NULL. */
GRZ_API grz_status grz_world_add(grz_world *world, const grz_shape *hitbox, double x, double y,
                                 const grz_body_options *options, grz_body *body);

/* Adds a level's objects as scenery, and returns how many bodies that made. With a `name`, it takes
 * those of that name, class or layer; with NULL, all but the markers and those in the level's map.
 * A name must match exactly, and one that the level lacks gives 0.
 * A solid or one-way object is such a body for each of its shapes, and any other is one body of
 * parts. A body's `user` is that of the options plus its object's index. */
GRZ_API int32_t grz_world_add_objects(grz_world *world, const grz_level *level, const char *name,
                                      const grz_body_options *options, grz_body *bodies,
                                      int32_t capacity);

/* Removes a body. Each pair that it was in exits at the next step. */
GRZ_API grz_status grz_world_remove(grz_world *world, grz_body body);

/* Puts a body at (x, y), whatever is in the way. The next step sweeps one straight line, from
 * where the body was at the last; for a fast body, it is at most GRZ_MAX_EXTENT on each axis. */
GRZ_API grz_status grz_world_move_to(grz_world *world, grz_body body, double x, double y);

/* grz_world_move_to for each of `count` bodies. If one is refused, none moves. */
GRZ_API grz_status grz_world_move_many(grz_world *world, const grz_body *bodies,
                                       const grz_vec *positions, int32_t count);

/* As grz_world_move_to, from where the body is. */
GRZ_API grz_status grz_world_move_by(grz_world *world, grz_body body, double dx, double dy);

/* Puts a body at (x, y) as if it had been there since the last step, at its present angle. Nothing
 * is swept, and nothing is carried. */
GRZ_API grz_status grz_world_teleport(grz_world *world, grz_body body, double x, double y);

/* Rotates a body's hitbox about its (0, 0), to an angle from how it was given. A rotated body takes
 * the room of one part. A mask cannot rotate, and nor can a body of parts: GRZ_ERROR_SHAPE. */
GRZ_API grz_status grz_world_rotate_to(grz_world *world, grz_body body, double degrees);

/* grz_move_and_slide for a body, among the map and the solid bodies that it collides with. Those
 * that have moved or rotated since the last step carry, push and crush it, once in each tick. So
 * move the solids, then their riders, and then step. The other bodies that it collides with are
 * its triggers. The next step sweeps a fast body along the path that it took.
 * A body of parts moves as the box that bounds those on its own layers or, if there is just one, as
 * that. With none, or with a mask for its shape, it gets GRZ_ERROR_NEEDS_CONVEX. */
GRZ_API grz_status grz_world_move_and_slide(grz_world *world, grz_body body, double dx, double dy,
                                            const grz_slide_options *options, grz_slid *slid);

/* grz_separate for a crowd of bodies, which are all circles or all boxes. Solid and one-way bodies
 * and scenery are no part of it. Each makes its move by grz_world_move_and_slide, and so stays out
 * of the walls, or stays where it is if that fails. Returns how many moved.
 * An immovable body may have any shape that can slide; if that is not the crowd's kind, it pushes
 * each member by the `push` of grz_measure. */
GRZ_API int32_t grz_world_separate(grz_world *world, const grz_world_separate_options *options);

/* Moves a body's bounds as grz_move does, among the map's tiles and the solid bodies that it hits.
 * A touch's `solid` is that body's index, plus the solid_count of the options. `moved` may be
 * NULL. */
GRZ_API grz_status grz_world_slide(grz_world *world, grz_body body, double dx, double dy,
                                   const grz_move_options *options, grz_moved *moved);

/* Gives a body another hitbox. It keeps its position, its angle and its pairs. */
GRZ_API grz_status grz_world_set_shape(grz_world *world, grz_body body, const grz_shape *hitbox);

/* As grz_world_set_shape, with copies of up to GRZ_MAX_PARTS hitboxes, such as a frame's. However
 * many of them touch another body, the two have one event. Its angle becomes 0, since the options'
 * pose rotates the parts. `options` may be NULL. */
GRZ_API grz_status grz_world_set_parts(grz_world *world, grz_body body, const grz_hitbox *parts,
                                       int32_t count, const grz_part_options *options);

/* Replaces all of a body's options. */
GRZ_API grz_status grz_world_set_options(grz_world *world, grz_body body,
                                         const grz_body_options *options);

/* Whether a handle's body is in the world. */
GRZ_API bool grz_world_has(const grz_world *world, grz_body body);

/* Where a body is; (0, 0) for a stale handle. */
GRZ_API grz_vec grz_world_position(const grz_world *world, grz_body body);

/* All that the world knows of a body. */
GRZ_API grz_status grz_world_get(const grz_world *world, grz_body body, grz_body_info *info);

/* Returns how many shapes a body has, and lists them as they lie in the world: its parts, in their
 * order, or else its one hitbox. */
GRZ_API int32_t grz_world_shapes(const grz_world *world, grz_body body, grz_shape *shapes,
                                 int32_t capacity);

/* Returns how many bodies there are, by rising index. */
GRZ_API int32_t grz_world_bodies(const grz_world *world, grz_body *bodies, int32_t capacity);

/* A body's index, which orders all results. A new body takes the lowest that is free. */
GRZ_API int32_t grz_body_index(grz_body body);

/* The body that has an index now, or GRZ_NO_BODY. */
GRZ_API grz_body grz_world_body(const grz_world *world, int32_t index);

/* Events */

/* Finds what touches, and returns the number of events: one for each pair that touches or has
 * ceased to. Swept events come first, by time. Then come pairs of bodies, by their lower index and
 * then their higher, and last tiles, by the body's index and then in reading order. */
GRZ_API int32_t grz_world_step(grz_world *world);

/* An event of the last step; GRZ_NO_EVENT past the end. Only the next step or a restore changes
 * them, so add and remove bodies as you read. grz_world_has tells if one is already gone. */
GRZ_API grz_event grz_world_event(const grz_world *world, int32_t index);

/* Returns how many events the last step had, and lists them in order. */
GRZ_API int32_t grz_world_events(const grz_world *world, grz_event *events, int32_t capacity);

/* Fills in the point and the normal of an event that was not swept, from its bodies as they lie
 * now. The point is in both, to within 1/16 px, or if they have parted, halfway between their
 * closest points. */
GRZ_API grz_status grz_world_contact(const grz_world *world, grz_event *event);

/* Queries. They see each body where it is now, with no need for a step. */

/* Returns how many bodies a shape of any kind overlaps, by rising index.
 * With `blocking`, 0 means that the place is free: grz_world_move_and_slide would not find a body
 * of that shape inside anything. Touching is then free, and only solid bodies that are not one-way
 * count. So does the map, by its solid tiles and closed outside: it comes last, as GRZ_NO_BODY. */
GRZ_API int32_t grz_world_overlap(const grz_world *world, const grz_shape *shape,
                                  const grz_world_query *query, grz_body *bodies, int32_t capacity);

/* Moves a shape of any kind by (dx, dy) and returns how many things it hits: each body, and the
 * first tile that blocks it. They come by time and then by index, so a capacity of 1 gives the
 * first, whose stop is inside nothing. If there is none, hits[0] gets the miss. */
GRZ_API int32_t grz_world_sweep(const grz_world *world, const grz_shape *shape, double dx,
                                double dy, const grz_world_query *query, grz_world_hit *hits,
                                int32_t capacity);

/* As grz_world_sweep, for the ray from (x, y) to (x + dx, y + dy). */
GRZ_API int32_t grz_world_ray(const grz_world *world, double x, double y, double dx, double dy,
                              const grz_world_query *query, grz_world_hit *hits, int32_t capacity);

/* Lists the `k` bodies that are nearest to a shape of any kind, by distance and then by index, of
 * those that come within `max_distance` of it. That may be any size, INFINITY too. Returns how many
 * it listed, which is at most `k`: the search stops there, and the rest are not counted. */
GRZ_API int32_t grz_world_nearest(const grz_world *world, const grz_shape *shape,
                                  double max_distance, const grz_world_query *query,
                                  grz_world_neighbour *neighbours, int32_t k);

/* Rollback. A snapshot holds the bodies and what touches what, in the same bytes on every machine.
 * The map's cells and the masks' pixels are borrowed: if the game changes them, it saves them. */

/* Lends the world a list of all the masks that its bodies use. A snapshot names a mask by its
 * place in the list, so only a world that has masks and takes snapshots needs one. */
GRZ_API grz_status grz_world_set_masks(grz_world *world, const grz_mask *const *masks,
                                       int32_t count);

/* Enough for any snapshot of a world with this much room. A constant expression. Count each part as
 * one more body. */
#define GRZ_SNAPSHOT_BYTES(bodies, pairs) (64 + 200 * (size_t)(bodies) + 24 * (size_t)(pairs))

/* GRZ_SNAPSHOT_BYTES as a function; 0 if a count is negative, or the size fits no size_t. */
GRZ_API size_t grz_snapshot_bytes(int32_t bodies, int32_t pairs);

/* The exact size of a snapshot taken now. */
GRZ_API size_t grz_world_snapshot_bytes(const grz_world *world);

/* Writes a snapshot at the start of `memory`, which may have any alignment. */
GRZ_API grz_status grz_world_snapshot(const grz_world *world, void *memory, size_t bytes);

/* Makes a world, this one or another with the same map and masks, as it was at a snapshot. It has
 * no events until it steps. The same calls then give the same handles and the same events; a
 * handle that was made after the snapshot is stale until its body is added again. */
GRZ_API grz_status grz_world_restore(grz_world *world, const void *snapshot, size_t bytes);

/* A hash of all that a snapshot holds, to tell whether two machines agree. */
GRZ_API uint64_t grz_world_hash(const grz_world *world);

#endif

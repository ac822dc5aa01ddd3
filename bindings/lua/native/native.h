/* What the Lua binding adds to the core. generate.py copies these declarations for the FFI. */
#ifndef BINDINGS_LUA_NATIVE_H
#define BINDINGS_LUA_NATIVE_H

#include <graze/graze.h>

/* An empty world on the heap. */
GRZ_API grz_status grzl_world_create(grz_world **out, const grz_world_options *options);

typedef struct grzl_line {
    double x1, y1, x2, y2;
} grzl_line;

typedef struct grzl_lines {
    grzl_line *lines;
    int32_t capacity;
    int32_t count; /* of all that were drawn, which may be more than the capacity */
} grzl_lines;

/* Makes a canvas list its lines, since a callback into Lua is slow and could re-enter Graze. */
GRZ_API void grzl_record(grz_canvas *canvas, grzl_lines *lines);

/* The numbers of a collision of graze.bump. */
typedef struct grzl_collision {
    grz_body body; /* the other */
    int32_t index; /* that body's */
    bool overlaps;
    double time; /* for an overlap, minus its area */
    grz_vec normal, touch;
    double square_distance; /* between the centres, which orders those of one time */
} grzl_collision;

/* Where a line enters and leaves a box. An end inside the box has no normal. */
typedef struct grzl_crossing {
    double enter, leave;
    grz_vec enter_normal, leave_normal;
} grzl_crossing;

/* Returns 1 if a box hits another on its path to a goal, and otherwise 0. */
GRZ_API int32_t grzl_detect(const grz_shape *box, double goal_x, double goal_y,
                            const grz_shape *other, grzl_collision *collision);

/* The same against a world of boxes, in order. Returns how many there are, and lists none unless
 * all fit. `hits` is working memory of the same capacity. */
GRZ_API int32_t grzl_project(const grz_world *world, grz_body ignore, const grz_shape *box,
                             double goal_x, double goal_y, grz_world_hit *hits,
                             grzl_collision *collisions, int32_t capacity);

/* Returns 1 if the line through two points crosses a box between two times, and otherwise 0. The
 * points are at the times 0 and 1. To run along an edge is not to cross. */
GRZ_API int32_t grzl_cross(const grz_shape *box, double x1, double y1, double x2, double y2,
                           double from, double to, grzl_crossing *crossing);

#endif

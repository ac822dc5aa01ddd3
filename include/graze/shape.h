/* Shapes: plain values that can be copied, stored and compared against each other.
 *
 * A constructor checks its numbers and leaves `out` untouched if it refuses them. */
#ifndef GRAZE_SHAPE_H
#define GRAZE_SHAPE_H

#include "base.h"

enum { GRZ_MAX_CORNERS = 16 };

/* A zeroed shape is GRZ_NOTHING, which is valid and hits nothing. */
typedef enum grz_shape_kind {
    GRZ_NOTHING,
    GRZ_POINT,
    GRZ_BOX,
    GRZ_CIRCLE,
    GRZ_CAPSULE,
    GRZ_POLYGON,
    GRZ_MASK
} grz_shape_kind;

/* A few points and a radius, in 24.8. Read the fields freely; set them through the constructors. */
typedef struct grz_shape {
    grz_shape_kind kind;
    int32_t count;               /* points in use */
    grz_fixed radius;            /* of a circle or a capsule; otherwise 0 */
    bool flip_x, flip_y;         /* a mask's pixels are read mirrored */
    const struct grz_mask *mask; /* borrowed */
    /* A point's or a circle's centre; a capsule's two ends; the top-left and bottom-right corners
     * of a box or a mask; a polygon's corners, clockwise on the screen. */
    grz_fixed_vec points[GRZ_MAX_CORNERS];
} grz_shape;

/* A chain of segments through any number of points: a hillside, a patrol path or, if closed, an
 * outline, which may be concave. */
typedef struct grz_polyline {
    const grz_vec *points; /* borrowed */
    int32_t count;
    bool closed; /* a last segment leads back to the first point */
} grz_polyline;

/* Where and how a sprite is drawn. It is flipped, scaled, rotated and moved, in that order. */
typedef struct grz_pose {
    double x, y;
    grz_vec pivot; /* the point of the sprite that lies at (x, y), and that it rotates about */
    double angle;
    bool flip_x, flip_y;
    /* With the sprite's size, a flip mirrors it inside its frame, as SDL and raylib do. Without,
     * a flip mirrors it about the pivot. */
    grz_vec size;
    GRZ_RESERVED_LESS(sizeof(grz_vec));
    grz_vec scale; /* about the pivot, and rounded to 1/65,536; 0 means 1 */
} grz_pose;

/* A point. It is inside a box, mask or tile on the left and top edges, and outside on the rest. */
GRZ_API grz_status grz_point(grz_shape *out, double x, double y);

/* A box by its top-left corner. One with no area is valid and overlaps nothing. */
GRZ_API grz_status grz_box(grz_shape *out, double x, double y, double width, double height);

/* A circle by its centre. */
GRZ_API grz_status grz_circle(grz_shape *out, double x, double y, double radius);

/* All that lies within `radius` of a segment. With radius 0 it is the segment. */
GRZ_API grz_status grz_capsule(grz_shape *out, double x1, double y1, double x2, double y2,
                               double radius);

/* A convex polygon of 3 to 16 corners, in either winding. Repeated corners and corners on a
 * straight edge are dropped. */
GRZ_API grz_status grz_polygon(grz_shape *out, const grz_vec *corners, int32_t count);

/* A box rotated about its centre (x, y). */
GRZ_API grz_status grz_turned_box(grz_shape *out, double x, double y, double width, double height,
                                  double degrees);

/* An ellipse rotated about its centre, as a polygon of up to 16 corners on its outline. The
 * polygon falls short of the ellipse by at most 2% of the longer radius, give or take 1/128 px. */
GRZ_API grz_status grz_ellipse(grz_shape *out, double x, double y, double radius_x, double radius_y,
                               double degrees);

/* A hitbox, given in its sprite's own pixels, as it lies in the world. A rotated box becomes a
 * polygon. So does a circle or a capsule that has two different scales, as in grz_ellipse. A
 * mask follows flips, but must be scaled and rotated ahead of time: see grz_mask_transform. */
GRZ_API grz_status grz_place(grz_shape *out, const grz_shape *hitbox, const grz_pose *pose);

/* Moves a shape by (dx, dy), or leaves it where it is if that would pass the limits. */
GRZ_API grz_status grz_shift(grz_shape *shape, double dx, double dy);

/* A shape's first point: a circle's centre, the top-left corner of a box or a mask. */
GRZ_API grz_vec grz_position(const grz_shape *shape);

/* The smallest rectangle that holds a shape. */
GRZ_API grz_rect grz_bounds(const grz_shape *shape);

/* Where a lift or a guard is after travelling a distance along a polyline, from its first point:
 * round and round a closed one, and to and fro on an open one. The distance may be negative, and
 * of up to 2^40 px, so a speed times the tick will do. */
GRZ_API grz_status grz_polyline_follow(const grz_polyline *path, double distance, grz_vec *point);

/* Says what is wrong with a shape whose fields were set without a constructor. */
GRZ_API grz_status grz_shape_check(const grz_shape *shape);

#endif

/* For bindings: a twin of each call that takes or returns a struct by value, which some foreign
 * function interfaces cannot do and others do slowly. The answers are those of the plain calls. */
#ifndef GRAZE_FFI_H
#define GRAZE_FFI_H

#include "draw.h"

GRZ_API grz_status grz_direction_ptr(double degrees, grz_vec *direction);
GRZ_API grz_status grz_position_ptr(const grz_shape *shape, grz_vec *position);
GRZ_API grz_status grz_bounds_ptr(const grz_shape *shape, grz_rect *bounds);
GRZ_API grz_status grz_bounce_ptr(double vx, double vy, const grz_vec *normal, double bounciness,
                                  grz_vec *velocity);
GRZ_API grz_status grz_world_event_ptr(const grz_world *world, int32_t index, grz_event *event);
GRZ_API grz_status grz_draw_contact_ptr(const grz_canvas *canvas, const grz_vec *point,
                                        const grz_vec *normal, grz_color color);

/* A stale handle is GRZ_ERROR_STALE. */
GRZ_API grz_status grz_world_position_ptr(const grz_world *world, grz_body body, grz_vec *position);

/* The allocator is copied. */
GRZ_API grz_status grz_world_create_ptr(grz_world **out, const grz_world_options *options,
                                        const grz_allocator *allocator);

#if __STDC_HOSTED__
/* Like the symbol grz_heap, this is in the drop-in file only if that is a shared library. */
GRZ_API grz_status grz_heap_ptr(grz_allocator *out);
#endif

#endif

#include <graze/ffi.h>

grz_status grz_direction_ptr(double degrees, grz_vec *direction) {
    if (!direction) {
        return GRZ_ERROR_NULL;
    }
    *direction = grz_direction(degrees);
    return GRZ_OK;
}

grz_status grz_position_ptr(const grz_shape *shape, grz_vec *position) {
    if (!shape || !position) {
        return GRZ_ERROR_NULL;
    }
    *position = grz_position(shape);
    return GRZ_OK;
}

grz_status grz_bounds_ptr(const grz_shape *shape, grz_rect *bounds) {
    if (!shape || !bounds) {
        return GRZ_ERROR_NULL;
    }
    *bounds = grz_bounds(shape);
    return GRZ_OK;
}

grz_status grz_bounce_ptr(double vx, double vy, const grz_vec *normal, double bounciness,
                          grz_vec *velocity) {
    if (!normal || !velocity) {
        return GRZ_ERROR_NULL;
    }
    *velocity = grz_bounce(vx, vy, *normal, bounciness);
    return GRZ_OK;
}

grz_status grz_world_event_ptr(const grz_world *world, int32_t index, grz_event *event) {
    if (!world || !event) {
        return GRZ_ERROR_NULL;
    }
    *event = grz_world_event(world, index);
    return GRZ_OK;
}

grz_status grz_draw_contact_ptr(const grz_canvas *canvas, const grz_vec *point,
                                const grz_vec *normal, grz_color color) {
    if (!canvas || !point || !normal) {
        return GRZ_ERROR_NULL;
    }
    grz_draw_contact(canvas, *point, *normal, color);
    return GRZ_OK;
}

grz_status grz_world_position_ptr(const grz_world *world, grz_body body, grz_vec *position) {
    if (!world || !position) {
        return GRZ_ERROR_NULL;
    }
    *position = grz_world_position(world, body);
    return grz_world_has(world, body) ? GRZ_OK : GRZ_ERROR_STALE;
}

grz_status grz_world_create_ptr(grz_world **out, const grz_world_options *options,
                                const grz_allocator *allocator) {
    return allocator ? grz_world_create(out, options, *allocator) : GRZ_ERROR_NULL;
}

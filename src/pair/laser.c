/* A laser's children alternate: a point's circle, the link to the next, and that one's circle. */
#include <float.h>

#include "geometry/contact.h"
#include "mask/spans.h"
#include "pair/pair.h"
#include "pair/sweep.h"

/* The hull of two circles is that of a point and a circle, grown by the lesser radius. So a capsule
 * becomes the triangle between the thin end and its two tangents, and the circle at the wide end
 * does the rest. It stays a capsule if that circle holds it, or if the triangle has no area. */
static void taper_link(grz_shape *link, int32_t thin_end, grz_fixed growth) {
    const vec tip = link->points[thin_end];
    const vec centre = link->points[1 - thin_end];
    const vec axis = vec_sub(tip, centre);
    const int64_t tangent_squared = vec_dot(axis, axis) - (int64_t)growth * growth;
    if (growth == 0 || tangent_squared <= 0) {
        return;
    }
    /* The spoke to a tangent is the axis, rotated by the angle with this cosine and sine. */
    const int64_t cosine = growth * (INT64_C(1) << FINE_BITS);
    int64_t sine = (int64_t)fixed_sqrt(tangent_squared, FINE_BITS);
    vec corners[2];
    for (int32_t i = 0; i < 2; i++, sine = -sine) {
        const unit_vec spoke =
            grzi_normalize(axis.x * cosine - axis.y * sine, axis.x * sine + axis.y * cosine);
        corners[i] = vec_add(centre, unit_times(spoke, growth));
    }
    if (vec_cross(vec_sub(corners[0], tip), vec_sub(corners[1], tip)) > 0) {
        link->count = 3;
        link->points[0] = tip;
        link->points[1] = corners[0];
        link->points[2] = corners[1];
    }
}

static grz_status read_laser_child(grz_shape *out, const grz_laser *laser, int64_t child) {
    const grz_laser_point *from = &laser->points[child / 2];
    if (child % 2 == 0) {
        return grz_circle(out, from->x, from->y, from->radius);
    }
    const grz_laser_point *to = from + 1;
    return grz_capsule(out, from->x, from->y, to->x, to->y,
                       to->radius < from->radius ? to->radius : from->radius);
}

void grzi_laser_child(grz_shape *out, const grz_laser *laser, int64_t child) {
    if (read_laser_child(out, laser, child) != GRZ_OK) {
        *out = (grz_shape){.kind = GRZ_NOTHING};
    } else if (laser->taper && child % 2 == 1) {
        const grz_laser_point *from = &laser->points[child / 2];
        const grz_fixed growth = to_fixed(from[1].radius) - to_fixed(from[0].radius);
        taper_link(out, growth < 0, max32(growth, -growth));
    }
}

int64_t grzi_laser_child_count(const grz_laser *laser, grz_status *status) {
    *status = laser ? check_buffer(laser->points, laser->count) : GRZ_ERROR_NULL;
    const int64_t count = *status == GRZ_OK ? max64(2 * (int64_t)laser->count - 1, 0) : 0;
    for (int64_t i = 0; i < count && *status == GRZ_OK; i++) {
        grz_shape child;
        *status = read_laser_child(&child, laser, i);
    }
    return *status == GRZ_OK ? count : 0;
}

grz_status grz_laser_test(const grz_laser *laser, const grz_shape *shape, double graze,
                          grz_laser_touch *touch) {
    if (!touch) {
        return GRZ_ERROR_NULL;
    }
    *touch = (grz_laser_touch){.index = -1};
    grz_status status;
    grz_fixed margin;
    const int64_t count = grzi_laser_child_count(laser, &status);
    status = first_error(status, grzi_shape_check_limits(shape));
    status = first_error(status, read_size(&margin, graze, MAX_RADIUS));
    for (int64_t i = 0; status == GRZ_OK && i < count && !touch->hit; i++) {
        grz_shape child;
        grzi_laser_child(&child, laser, i);
        if (grzi_overlap(&child, shape)) {
            *touch = (grz_laser_touch){.hit = true, .index = (int32_t)(i / 2)};
        } else if (margin > 0 && !touch->grazed && grzi_within(&child, shape, margin)) {
            *touch = (grz_laser_touch){.grazed = true, .index = (int32_t)(i / 2)};
        }
    }
    return status;
}

typedef struct nearest_link {
    int32_t index;
    int64_t distance; /* with FINE_BITS more bits */
    contact_patch contact;
} nearest_link;

static void keep_nearest_link(nearest_link *nearest, const grz_laser *laser, int64_t count,
                              const grz_shape *convex) {
    const aabb bounds = shape_bounds(convex);
    for (int64_t i = 0; i < count; i++) {
        grz_shape child;
        grzi_laser_child(&child, laser, i);
        const int64_t gap = aabb_gap_squared(bounds, shape_bounds(&child));
        if (gap > 0 && (int64_t)fixed_sqrt(gap, FINE_BITS) - GRZ_ONE > nearest->distance) {
            continue;
        }
        minkowski diff;
        int64_t distance;
        grzi_minkowski_difference(&diff, convex, &child);
        const feature closest = grzi_min_translation(&diff, &distance);
        const int32_t index = (int32_t)(i / 2);
        if (distance < nearest->distance ||
            (distance == nearest->distance && index < nearest->index)) {
            *nearest =
                (nearest_link){index, distance, grzi_resting_contact(&diff, closest, child.radius)};
        }
    }
}

grz_status grz_laser_measure(const grz_laser *laser, const grz_shape *shape,
                             grz_laser_contact *contact) {
    if (!contact) {
        return GRZ_ERROR_NULL;
    }
    *contact = (grz_laser_contact){.index = -1, .distance = DBL_MAX};
    grz_status status;
    const int64_t count = grzi_laser_child_count(laser, &status);
    status = first_error(status, grzi_shape_check_limits(shape));
    if (status != GRZ_OK || shape_is_empty(shape)) {
        return status;
    }
    nearest_link nearest = {.index = -1, .distance = INT64_MAX};
    if (shape->kind == GRZ_MASK) {
        for (span_walk walk = {.mask = shape}; grzi_next_span_box(&walk);) {
            keep_nearest_link(&nearest, laser, count, &walk.box);
        }
    } else {
        keep_nearest_link(&nearest, laser, count, shape);
    }
    if (nearest.index >= 0) {
        contact->index = nearest.index;
        contact->distance = (double)nearest.distance * (1.0 / (GRZ_ONE << FINE_BITS));
        contact->normal = unit_to_doubles(nearest.contact.normal);
        contact->point = vec_to_pixels(contact_middle(&nearest.contact));
    }
    return GRZ_OK;
}

static void find_in_laser(const void *data, const child_query *query) {
    const grz_laser *laser = data;
    for (int64_t i = 0; i < 2 * (int64_t)laser->count - 1; i++) {
        grz_shape child;
        grzi_laser_child(&child, laser, i);
        if (aabb_touch(query->region, shape_bounds(&child))) {
            visit_child(query, &(convex_child){.shape = &child, .id = {.index = (int32_t)(i / 2)}});
        }
    }
}

grz_status grz_laser_sweep(const grz_laser *laser, const grz_shape *mover, double dx, double dy,
                           const grz_sweep_options *options, grz_impact *result) {
    motion move;
    grz_status status;
    grzi_laser_child_count(laser, &status);
    status = first_error(grzi_motion_read(&move, mover, dx, dy, options, result), status);
    impact hit;
    child_id id;
    const compound children = {find_in_laser, laser, 0};
    if (status == GRZ_OK && grzi_sweep_compound(&move, &children, &hit, &id)) {
        grzi_settle_mask(&move, &children, &hit);
        grzi_impact_report(result, &move, &hit, id.index);
    }
    return status;
}

/* The part of a convex shape that lies in a sector's circle is convex too. If it crosses neither
 * straight edge, it is all inside the wedge or all outside, and any one of its points tells which.
 * The point nearest to the centre will do. That holds for any spread, so a sector of over half a
 * turn need not be split. */
#include "pair/sector.h"

#include "geometry/arc.h"
#include "geometry/minkowski.h"
#include "geometry/overlap.h"
#include "mask/bits.h"

grz_status grzi_sector_read(circle_sector *out, const grz_sector *sector) {
    if (!sector) {
        return GRZ_ERROR_NULL;
    }
    uint16_t middle;
    const int32_t spread = arc_steps(sector->spread);
    grz_status status = grz_circle(&out->circle, sector->x, sector->y, sector->radius);
    status = first_error(status, grzi_read_angle(&middle, sector->angle, GRZ_DEGREES));
    status = first_error(status, is_nan(sector->spread) ? GRZ_ERROR_NAN : GRZ_OK);
    status = first_error(status, spread < 0 ? GRZ_ERROR_NEGATIVE : GRZ_OK);
    if (status == GRZ_OK) {
        const int32_t half = min32(spread + 1, WHOLE_TURN) / 2;
        out->start = (uint16_t)(middle - half);
        out->spread = 2 * half;
        out->edges[0] = grzi_direction(out->start);
        out->edges[1] = grzi_direction((uint16_t)(middle + half));
    }
    return status;
}

static bool wedge_holds(const circle_sector *sector, vec direction) {
    const bool past_first = vec_cross(sector->edges[0], direction) >= 0;
    const bool short_of_second = vec_cross(direction, sector->edges[1]) >= 0;
    /* With no spread, what lies straight behind would pass both. */
    return sector->spread > WHOLE_TURN / 2 ? past_first || short_of_second
                                           : past_first && short_of_second && sector->spread > 0;
}

static bool edge_within(const circle_sector *sector, int32_t which, const grz_shape *convex,
                        grz_fixed margin) {
    grz_shape edge;
    set_kind(&edge, GRZ_CAPSULE, 2, 0);
    edge.points[0] = sector->circle.points[0];
    edge.points[1] = sector_rim(sector, sector->edges[which]);
    return grzi_convex_overlap(&edge, convex, margin);
}

/* From the centre toward the nearest point of a shape that reaches the circle. Zero if the shape
 * holds the centre. */
static NEVER_INLINE vec toward_nearest(const grz_shape *circle, const grz_shape *convex) {
    minkowski diff;
    grzi_minkowski_difference(&diff, circle, convex);
    const feature nearest = grzi_closest_feature(&diff, (vec){0, 0});
    const vec edge = minkowski_edge(&diff, nearest.index);
    return nearest.kind == FEATURE_CORNER ? diff.corners[nearest.index]
           : nearest.kind == FEATURE_EDGE ? (vec){-edge.y, edge.x}
                                          : (vec){0, 0};
}

static bool sector_within_convex(const circle_sector *sector, const grz_shape *convex,
                                 grz_fixed margin) {
    return grzi_convex_overlap(&sector->circle, convex, margin) &&
           (wedge_holds(sector, toward_nearest(&sector->circle, convex)) ||
            edge_within(sector, 0, convex, margin) || edge_within(sector, 1, convex, margin));
}

bool grzi_sector_within(const circle_sector *sector, const grz_shape *shape, grz_fixed margin) {
    if (shape->kind != GRZ_MASK) {
        return !shape_is_empty(shape) && sector_within_convex(sector, shape, margin);
    }
    const pixel_area area =
        pixels_under(shape, aabb_grow(shape_bounds(&sector->circle), margin + 1));
    for (int32_t y = area.top; y < area.bottom; y++) {
        for (pixel_span span = {0, area.left}; next_span(&span, shape, area.right, y);) {
            grz_shape box;
            pixel_box(&box, shape, (pixel_area){span.left, y, span.right, y + 1});
            if (sector_within_convex(sector, &box, margin)) {
                return true;
            }
        }
    }
    return false;
}

int32_t grz_sector_hits(const grz_sector *sector, const grz_shape *shapes, int32_t count,
                        int32_t *indices, int32_t capacity) {
    circle_sector checked;
    grz_status status = grzi_sector_read(&checked, sector);
    status = first_error(status, check_buffer(shapes, count));
    status = first_error(status, check_buffer(indices, capacity));
    int32_t total = 0;
    for (int32_t i = 0; status == GRZ_OK && i < count; i++) {
        status = grzi_shape_check_limits(&shapes[i]);
        if (status == GRZ_OK && grzi_sector_within(&checked, &shapes[i], 0) && total++ < capacity) {
            indices[total - 1] = i;
        }
    }
    return status == GRZ_OK ? total : status;
}

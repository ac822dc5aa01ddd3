#include "slide/touch.h"

#include "slide/smooth.h"

NEVER_INLINE unit_vec grzi_entry_facet(slide_piece *piece, piece_entry entry, vec from, vec by) {
    if (entry.feature.kind == FEATURE_EDGE) {
        return grzi_piece_edge_normal(piece, entry.feature.index);
    }
    return disc_normal(vec_sub(piece->outline.corners[entry.feature.index], from), by, entry.time);
}

/* An edge of a piece is a side of the obstacle and a side of the body, end to end, and either may
 * be a mere corner. What touches is the part of the first that the second lies across. */
static void find_touching(const slide_scene *scene, const minkowski *outline, feature touched,
                          vec at, surface_hit *hit) {
    const grz_fixed radius = outline->radius - scene->body.radius;
    const int32_t first = touched.index;
    const int32_t last = touched.kind == FEATURE_EDGE ? next_corner(outline, first) : first;
    const vec start = vec_add(outline->on_obstacle[first], units_along(hit->facet, radius));
    const vec side = vec_sub(outline->on_obstacle[last], outline->on_obstacle[first]);
    const unit_vec along = quarter_right(hit->facet);
    const int64_t length = drop_bits(vec_dot(side, along), UNIT_BITS);
    const int64_t front =
        drop_bits(vec_dot(vec_sub(at, outline->corners[first]), along), UNIT_BITS);
    const int64_t back =
        length + drop_bits(vec_dot(vec_sub(at, outline->corners[last]), along), UNIT_BITS);
    hit->from = vec_add(start, units_along(along, max64(0, min64(back, length))));
    hit->to = vec_add(start, units_along(along, max64(0, min64(front, length))));
}

NEVER_INLINE unit_vec grzi_steepest_floor(const slide_rules *rules, int32_t side) {
    return vec_rotate(rules->up, (unit_vec){rules->floor_cosine, side * rules->floor_sine});
}

/* Whether the body lies on a slope through the contact. One that reaches well below it has met a
 * tip or a rim, and the slope that leads there says nothing of which way is free. */
static bool lies_on_slope(const slide_scene *scene, const surface_hit *hit, unit_vec normal) {
    const int64_t contact =
        max64(vec_dot(hit->from, normal), vec_dot(hit->to, normal)) - vec_dot(hit->stop, normal);
    return contact - grzi_lowest_height(&scene->body, normal) <= (int64_t)PIXEL_ROUGHNESS * UNIT;
}

/* A fitted normal wavers from pixel to pixel, which would put walls on a slope that was drawn at
 * the very limit. So one that is within 3 degrees of the steepest floor becomes that floor's. */
static unit_vec forgive_pixel_slope(const slide_rules *rules, unit_vec normal) {
    enum { COSINE_OF_WAVER = UNIT - UNIT / 730, ROUNDING = 8 };
    const unit_vec steepest = grzi_steepest_floor(rules, sign64(vec_cross(rules->up, normal)));
    return is_floor_normal(rules, normal) || cosine_between(normal, steepest) < COSINE_OF_WAVER
               ? normal
               : vec_add(steepest, units_along(rules->up, ROUNDING));
}

void grzi_describe_facet(const slide_scene *scene, const slide_piece *piece, feature touched,
                         surface_hit *hit) {
    hit->tag = piece->tag;
    hit->normal = hit->facet;
    hit->roughness = 0;
    hit->on_corner = touches_a_corner(&piece->outline, touched);
    hit->on_ledge = false;
    find_touching(scene, &piece->outline, touched, hit->stop, hit);
}

NEVER_INLINE void grzi_smooth_pixels(const slide_scene *scene, surface_hit *hit) {
    const smooth_patch patch = grzi_smooth_patch(&hit->tag.pixels, hit_point(hit), hit->normal);
    if (!(hit->on_corner && patch.at_corner) && !vec_is_zero(patch.normal) &&
        lies_on_slope(scene, hit, patch.normal)) {
        hit->on_corner = false;
        hit->normal = forgive_pixel_slope(&scene->rules, patch.normal);
        hit->roughness = PIXEL_ROUGHNESS;
    }
}

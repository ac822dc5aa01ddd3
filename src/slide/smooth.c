/* The outline is followed both ways along the cracks between solid and clear pixels (a chain code),
 * as far as a true corner, and a line is fitted to it by least squares. A blur of the pixels around
 * the point would be simpler, but it leans the floor beside a wall, and sees through thin ground.
 */
#include "slide/smooth.h"

#include "mask/bits.h"
#include "slide/fine.h"

enum {
    FIT_RADIUS = 11 * GRZ_ONE, /* enough to tell a slope of 3 degrees from level ground */
    FIT_CRACKS = 16,           /* each way, at most */
    CHAIN_MIDDLE = 24,         /* the rest is for seeing the corners */
    CHAIN_CRACKS = 2 * CHAIN_MIDDLE + 1,
    LONG_RUN = 7,
    CRACK_REACH = 2 /* pixels */
};

/* One side of a pixel, from a corner in one of four directions. The solid is on its right. */
typedef struct pixel_crack {
    vec from, step;
} pixel_crack;

/* Whether the pixel to the right (side 1) or the left (-1) of a crack is solid. */
static bool solid_beside(const placed_mask *pixels, pixel_crack crack, int32_t side) {
    const grz_mask *mask = pixels->mask;
    const vec step = crack.step;
    const int32_t x = crack.from.x + (step.x - side * step.y - 1) / 2;
    const int32_t y = crack.from.y + (step.y + side * step.x - 1) / 2;
    return stored_bits(mask, pixels->flip_x ? mask->width - 1 - x : x,
                       pixels->flip_y ? mask->height - 1 - y : y) &
           1;
}

/* The next crack, with the solid on the given side. Pixels that meet at a corner are joined. */
static pixel_crack follow_crack(const placed_mask *pixels, pixel_crack crack, int32_t side) {
    pixel_crack next = {vec_add(crack.from, crack.step), crack.step};
    const vec inward = {-side * crack.step.y, side * crack.step.x};
    if (solid_beside(pixels, next, -side)) {
        next.step = vec_negate(inward);
    } else if (!solid_beside(pixels, next, side)) {
        next.step = inward;
    }
    return next;
}

/* The closest crack within so many pixels of a point in the mask's own units. Of equals, it is the
 * one that most nearly faces that way. */
static bool closest_crack(pixel_crack *out, const placed_mask *pixels, vec point, unit_vec facing,
                          int32_t reach) {
    const int32_t side = 2 * reach + 3;
    int64_t least = (int64_t)reach * GRZ_ONE * reach * GRZ_ONE + 1;
    int64_t most_facing = INT64_MAX;
    for (int32_t i = 0; i < side * side; i++) {
        pixel_crack crack = {{floor_pixel(point.x) - reach - 1 + i % side,
                              floor_pixel(point.y) - reach - 1 + i / side},
                             {1, 0}};
        for (int32_t turn = 0; turn < 4; turn++, crack.step = quarter_right(crack.step)) {
            const aabb line =
                aabb_swept(aabb_shift((aabb){{0, 0}, {0, 0}},
                                      (vec){crack.from.x * GRZ_ONE, crack.from.y * GRZ_ONE}),
                           (vec){crack.step.x * GRZ_ONE, crack.step.y * GRZ_ONE});
            const int64_t gap = aabb_gap_squared(line, (aabb){point, point});
            const int64_t faces = vec_cross(facing, crack.step);
            if ((gap < least || (gap == least && faces > most_facing)) &&
                solid_beside(pixels, crack, 1) && !solid_beside(pixels, crack, -1)) {
                *out = crack;
                least = gap;
                most_facing = faces;
            }
        }
    }
    return most_facing != INT64_MAX;
}

static vec chain_step(const vec *chain, int32_t at) {
    return at >= 0 && at < CHAIN_CRACKS ? chain[at] : (vec){0, 0};
}

static bool run_lasts(const vec *chain, int32_t from, int32_t way, int32_t length) {
    for (int32_t i = 1; i < length; i++) {
        if (!vec_equal(chain_step(chain, from + i * way), chain[from])) {
            return false;
        }
    }
    return true;
}

/* Whether a straight run ends in a true corner after the crack `at`, going one way. On a smooth
 * curve every other run is a single crack, and the runs between change their length gradually. */
static bool run_ends_sharply(const vec *chain, int32_t at, int32_t way) {
    const vec run = chain[at];
    const vec turn = chain_step(chain, at + way);
    const vec then = chain_step(chain, at + 2 * way);
    if (vec_equal(turn, run) || !run_lasts(chain, at, -way, 2)) {
        return false;
    }
    return vec_equal(then, turn) || vec_equal(then, vec_negate(run)) ||
           (vec_equal(chain_step(chain, at + 3 * way), turn) &&
            run_lasts(chain, at, -way, LONG_RUN));
}

/* How many cracks, going one way from the middle one, come before a corner and lie within a radius
 * of the point. A count alone would reach further along level ground than up a slope. */
static int32_t cracks_to_fit(const vec *chain, const vec *middles, int32_t way, int64_t radius) {
    int32_t count = 0;
    for (int32_t at = CHAIN_MIDDLE; count < FIT_CRACKS; at += way, count++) {
        if (run_ends_sharply(chain, at, way) || run_ends_sharply(chain, at + way, -way) ||
            vec_dot(middles[at + way], middles[at + way]) > radius * radius) {
            break;
        }
    }
    return count;
}

/* The direction of the regression of the cracks' middles on their distance along the chord. Returns
 * false if they curl up too much to have one, as round a pebble. */
static bool fit_cracks(unit_vec *normal, const vec *chain, const vec *middles, int32_t first,
                       int32_t last) {
    const int64_t count = last - first + 1;
    vec chord = {0, 0};
    vec sum = {0, 0};
    for (int32_t i = first; i <= last; i++) {
        chord = vec_add(chord, chain[i]);
        sum = vec_add(sum, middles[i]);
    }
    fine_point direction = {count == 1 ? chord.x : 0, count == 1 ? chord.y : 0};
    for (int32_t i = first; i <= last; i++) {
        const int64_t along = count * vec_dot(middles[i], chord) - vec_dot(sum, chord);
        direction.x += along * middles[i].x;
        direction.y += along * middles[i].y;
    }
    *normal = grzi_normalize(direction.y, -direction.x);
    return 4 * vec_dot(chord, chord) >= count * count;
}

smooth_patch grzi_smooth_patch(const placed_mask *pixels, vec point, unit_vec facing) {
    point = vec_sub(point, pixels->at);
    pixel_crack middle = {{0, 0}, {0, 0}};
    if (!closest_crack(&middle, pixels, point, facing, 0) &&
        !closest_crack(&middle, pixels, point, facing, CRACK_REACH)) {
        return (smooth_patch){{0, 0}, false};
    }
    const vec end = vec_add(middle.from, middle.step);
    vec chain[CHAIN_CRACKS];
    pixel_crack ahead = middle;
    pixel_crack behind = {end, vec_negate(middle.step)};
    chain[CHAIN_MIDDLE] = middle.step;
    for (int32_t i = 1; i <= CHAIN_MIDDLE; i++) {
        ahead = follow_crack(pixels, ahead, 1);
        behind = follow_crack(pixels, behind, -1);
        chain[CHAIN_MIDDLE + i] = ahead.step;
        chain[CHAIN_MIDDLE - i] = vec_negate(behind.step);
    }
    /* The middle of each crack, seen from the point. */
    vec middles[CHAIN_CRACKS];
    vec corner = vec_add(behind.from, behind.step);
    for (int32_t i = 0; i < CHAIN_CRACKS; corner = vec_add(corner, chain[i++])) {
        middles[i] = (vec){(2 * corner.x + chain[i].x) * (GRZ_ONE / 2) - point.x,
                           (2 * corner.y + chain[i].y) * (GRZ_ONE / 2) - point.y};
    }
    smooth_patch patch;
    int32_t radius = FIT_RADIUS;
    while (!fit_cracks(&patch.normal, chain, middles,
                       CHAIN_MIDDLE - cracks_to_fit(chain, middles, -1, radius),
                       CHAIN_MIDDLE + cracks_to_fit(chain, middles, 1, radius))) {
        radius -= GRZ_ONE;
    }
    const bool at_start = vec_equal(point, (vec){middle.from.x * GRZ_ONE, middle.from.y * GRZ_ONE});
    const bool at_end = vec_equal(point, (vec){end.x * GRZ_ONE, end.y * GRZ_ONE});
    patch.at_corner =
        (at_start || at_end) && cracks_to_fit(chain, middles, at_end ? 1 : -1, FIT_RADIUS) == 0;
    return patch;
}

grz_status grz_mask_normal(const grz_shape *mask, double x, double y, grz_vec *normal) {
    if (!normal) {
        return GRZ_ERROR_NULL;
    }
    *normal = (grz_vec){0, 0};
    vec point;
    const grz_status status =
        first_error(grzi_shape_check_limits(mask), read_position(&point, x, y));
    if (status != GRZ_OK || mask->kind != GRZ_MASK) {
        return first_error(status, GRZ_ERROR_SHAPE);
    }
    const placed_mask pixels = {mask->mask, mask->points[0], mask->flip_x, mask->flip_y};
    *normal = unit_to_doubles(grzi_smooth_patch(&pixels, point, (unit_vec){0, 0}).normal);
    return GRZ_OK;
}

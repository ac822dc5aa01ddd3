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
    LONG_RUN = 7,
    CHAIN_MIDDLE = FIT_CRACKS + LONG_RUN - 1, /* the rest is for seeing the corners */
    CHAIN_CRACKS = 2 * CHAIN_MIDDLE + 1,
    CRACK_REACH = 2 /* pixels */
};

/* A heading counts quarter turns clockwise from the x axis. */
static const vec heading_steps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

static uint8_t turned_heading(int32_t heading, int32_t quarters) {
    return (uint8_t)((heading + 4 + quarters) & 3);
}

/* One side of a pixel, from a corner. The solid is on its right. */
typedef struct pixel_crack {
    vec from;
    uint8_t heading;
} pixel_crack;

static vec crack_end(pixel_crack crack) {
    return vec_add(crack.from, heading_steps[crack.heading]);
}

static bool is_solid_pixel(const placed_mask *pixels, int32_t x, int32_t y) {
    const grz_mask *mask = pixels->mask;
    if ((uint32_t)x >= (uint32_t)mask->width || (uint32_t)y >= (uint32_t)mask->height) {
        return false;
    }
    const uint32_t column = (uint32_t)(pixels->flip_x ? mask->width - 1 - x : x);
    const int32_t row = pixels->flip_y ? mask->height - 1 - y : y;
    return mask->words[word_index(mask, (int32_t)(column / STRIP_WIDTH), row)] >>
               column % STRIP_WIDTH &
           1;
}

/* Whether the pixel to the right (side 1) or the left (-1) of a crack is solid. */
ALWAYS_INLINE bool solid_beside(const placed_mask *pixels, pixel_crack crack, int32_t side) {
    static const vec on_the_right[] = {{0, 0}, {-1, 0}, {-1, -1}, {0, -1}};
    const vec pixel = vec_add(crack.from, on_the_right[turned_heading(crack.heading, side >> 1)]);
    return is_solid_pixel(pixels, pixel.x, pixel.y);
}

/* The next crack, with the solid on the given side. Pixels that meet at a corner are joined. */
static pixel_crack follow_crack(const placed_mask *pixels, pixel_crack crack, int32_t side) {
    pixel_crack next = {crack_end(crack), crack.heading};
    if (solid_beside(pixels, next, -side)) {
        next.heading = turned_heading(next.heading, -side);
    } else if (!solid_beside(pixels, next, side)) {
        next.heading = turned_heading(next.heading, side);
    }
    return next;
}

/* The closest crack within so many pixels of a point in the mask's own units. Of equals, it is the
 * one that most nearly faces that way. */
static bool closest_crack(pixel_crack *out, const placed_mask *pixels, vec point, unit_vec facing,
                          int32_t reach) {
    int64_t least = (int64_t)reach * GRZ_ONE * reach * GRZ_ONE + 1;
    int64_t most_facing = INT64_MAX;
    const aabb corners = aabb_grow((aabb){{floor_pixel(point.x - 1), floor_pixel(point.y - 1)},
                                          {floor_pixel(point.x) + 1, floor_pixel(point.y) + 1}},
                                   reach);
    for (int32_t y = corners.min.y; y <= corners.max.y; y++) {
        for (int32_t x = corners.min.x; x <= corners.max.x; x++) {
            const vec offset = {point.x - x * GRZ_ONE, point.y - y * GRZ_ONE};
            for (pixel_crack crack = {{x, y}, 0}; crack.heading < 4; crack.heading++) {
                const vec step = heading_steps[crack.heading];
                const int64_t along = vec_dot(offset, step);
                const int64_t past = along - max64(0, min64(along, GRZ_ONE));
                const int64_t aside = vec_cross(offset, step);
                const int64_t gap = past * past + aside * aside;
                const int64_t faces = vec_cross(facing, step);
                if ((gap < least || (gap == least && faces > most_facing)) &&
                    solid_beside(pixels, crack, 1) && !solid_beside(pixels, crack, -1)) {
                    *out = crack;
                    least = gap;
                    most_facing = faces;
                }
            }
        }
    }
    return most_facing != INT64_MAX;
}

NEVER_INLINE static bool run_is_long(const uint8_t *chain, int32_t from, int32_t way) {
    for (int32_t i = 1; i < LONG_RUN; i++) {
        if (chain[from + i * way] != chain[from]) {
            return false;
        }
    }
    return true;
}

/* Whether a straight run ends in a true corner after the crack `at`, going one way. On a smooth
 * curve every other run is a single crack, and the runs between change their length gradually. */
static bool run_ends_sharply(const uint8_t *chain, int32_t at, int32_t way) {
    const uint8_t run = chain[at];
    const uint8_t turn = chain[at + way];
    const uint8_t then = chain[at + 2 * way];
    return turn != run && chain[at - way] == run &&
           (then == turn || then == turned_heading(run, 2) ||
            (chain[at + 3 * way] == turn && run_is_long(chain, at, -way)));
}

/* How many cracks, going one way from the middle one, come before a corner and lie within a radius
 * of the point. A count alone would reach further along level ground than up a slope. */
NEVER_INLINE static int32_t cracks_to_fit(const uint8_t *chain, const vec *middles, int32_t way,
                                          int64_t radius) {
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
static bool fit_cracks(unit_vec *normal, const uint8_t *chain, const vec *middles, int32_t first,
                       int32_t last) {
    const int64_t count = last - first + 1;
    vec chord = {0, 0};
    vec sum = {0, 0};
    for (int32_t i = first; i <= last; i++) {
        chord = vec_add(chord, heading_steps[chain[i]]);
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
    pixel_crack middle = {{0, 0}, 0};
    if (!closest_crack(&middle, pixels, point, facing, 0) &&
        !closest_crack(&middle, pixels, point, facing, CRACK_REACH)) {
        return (smooth_patch){{0, 0}, false};
    }
    const vec end = crack_end(middle);
    uint8_t chain[CHAIN_CRACKS]; /* of headings */
    pixel_crack ahead = middle;
    pixel_crack behind = {end, turned_heading(middle.heading, 2)};
    chain[CHAIN_MIDDLE] = middle.heading;
    for (int32_t i = 1; i <= CHAIN_MIDDLE; i++) {
        ahead = follow_crack(pixels, ahead, 1);
        behind = follow_crack(pixels, behind, -1);
        chain[CHAIN_MIDDLE + i] = ahead.heading;
        chain[CHAIN_MIDDLE - i] = turned_heading(behind.heading, 2);
    }
    /* The middle of each crack, seen from the point. */
    vec middles[CHAIN_CRACKS];
    vec corner = crack_end(behind);
    for (int32_t i = 0; i < CHAIN_CRACKS; i++) {
        const vec step = heading_steps[chain[i]];
        middles[i] = (vec){(2 * corner.x + step.x) * (GRZ_ONE / 2) - point.x,
                           (2 * corner.y + step.y) * (GRZ_ONE / 2) - point.y};
        corner = vec_add(corner, step);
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

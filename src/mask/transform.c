/* Flipped, scaled and rotated copies of a mask, by inverse mapping with nearest-neighbour sampling:
 * each new pixel asks where its centre came from, so the copy has no holes. */
#include "geometry/angle.h"
#include "geometry/place.h"
#include "mask/bits.h"

enum { MAX_ROTATIONS = 4096, HEADER_ALIGNMENT = sizeof(uint64_t) };

typedef struct mask_mapping {
    const grz_mask *source;
    vec pivot;
    int64_t scale_x, scale_y; /* 16.16; negative for a flip */
    uint16_t angle;
} mask_mapping;

/* The new mask's size in pixels, and its top-left corner as seen from the pivot. */
typedef struct mask_frame {
    vec corner;
    int32_t width, height;
} mask_frame;

/* Inverse mapping divides by the scale, so that must not round to nothing. */
static grz_status read_scale(int64_t *out, double scale, bool flip) {
    int32_t size;
    const grz_status status = grzi_read_scale(&size, scale);
    *out = flip ? -size : size;
    return first_error(status, size == 0 ? GRZ_ERROR_OPTION : GRZ_OK);
}

static grz_status read_mapping(mask_mapping *out, const grz_mask *source,
                               const grz_transform *transform) {
    static const grz_transform identity = {0};
    const grz_transform *t = transform ? transform : &identity;
    grz_shape shape;
    out->source = source;
    grz_status status = grz_mask_shape(&shape, source, 0, 0);
    status = first_error(status, read_position(&out->pivot, t->pivot.x, t->pivot.y));
    status = first_error(status, read_scale(&out->scale_x, t->scale.x, t->flip_x));
    status = first_error(status, read_scale(&out->scale_y, t->scale.y, t->flip_y));
    return first_error(status, grzi_read_angle(&out->angle, t->angle, GRZ_DEGREES));
}

static grz_status frame_mapping(mask_frame *out, const mask_mapping *m) {
    vec corners[4];
    box_corners(corners, (aabb){{0, 0}, {m->source->width * GRZ_ONE, m->source->height * GRZ_ONE}});
    for (int32_t i = 0; i < 4; i++) {
        const int64_t x = round_div((corners[i].x - m->pivot.x) * m->scale_x, SCALE_ONE);
        const int64_t y = round_div((corners[i].y - m->pivot.y) * m->scale_y, SCALE_ONE);
        if (abs64(x) > MAX_EXTENT || abs64(y) > MAX_EXTENT) {
            return GRZ_ERROR_EXTENT;
        }
        corners[i] = vec_rotate((vec){(grz_fixed)x, (grz_fixed)y}, grzi_direction(m->angle));
    }
    /* Centring the pixels on the bounds keeps flips and quarter turns exact about any pivot. */
    const aabb bounds = points_bounds(corners, 4);
    out->width = floor_pixel(bounds.max.x - bounds.min.x + GRZ_ONE - 1);
    out->height = floor_pixel(bounds.max.y - bounds.min.y + GRZ_ONE - 1);
    out->corner = (vec){(bounds.min.x + bounds.max.x - out->width * GRZ_ONE) / 2,
                        (bounds.min.y + bounds.max.y - out->height * GRZ_ONE) / 2};
    return max32(out->width, out->height) > GRZ_MAX_EXTENT ? GRZ_ERROR_EXTENT : GRZ_OK;
}

static size_t frame_bytes(mask_frame frame) {
    return HEADER_ALIGNMENT + sizeof(grz_mask) + GRZ_MASK_BYTES(frame.width, frame.height);
}

/* The source pixel on one axis, for an offset from the pivot in 2^-30 units. */
static int32_t unscaled_pixel(int64_t offset, int64_t scale, grz_fixed pivot) {
    const int64_t units =
        floor_div(scale < 0 ? -offset : offset, abs64(scale) << (UNIT_BITS - SCALE_BITS)) + pivot;
    return floor_pixel((grz_fixed)max64(-1, min64(units, MAX_EXTENT)));
}

/* Builds the mask in `memory`, which holds frame_bytes. */
static grz_status build_frame(grz_shape *out, const mask_mapping *m, mask_frame frame,
                              void *memory) {
    grz_mask *mask = align_up(memory, HEADER_ALIGNMENT);
    grz_mask_blank(mask, frame.width, frame.height, mask + 1,
                   GRZ_MASK_BYTES(frame.width, frame.height));
    const unit_vec rotation = grzi_direction(m->angle);
    for (int32_t y = 0; y < frame.height; y++) {
        for (int32_t x = 0; x < frame.width; x++) {
            const vec centre =
                vec_add(frame.corner, (vec){x * GRZ_ONE + GRZ_ONE / 2, y * GRZ_ONE + GRZ_ONE / 2});
            const uint32_t solid = stored_bits(
                m->source, unscaled_pixel(vec_dot(rotation, centre), m->scale_x, m->pivot.x),
                unscaled_pixel(vec_cross(rotation, centre), m->scale_y, m->pivot.y));
            mask->writable[word_index(mask, x / STRIP_WIDTH, y)] |= (solid & 1) << x % STRIP_WIDTH;
        }
    }
    return grz_mask_shape(out, mask, to_pixels(frame.corner.x), to_pixels(frame.corner.y));
}

static mask_mapping nth_rotation(mask_mapping m, int32_t index, int32_t count) {
    m.angle = (uint16_t)(m.angle + round_div((int64_t)index * 4 * QUARTER_TURN, count));
    return m;
}

/* Checks a transform at each of `count` angles, and totals the memory of their masks. */
static grz_status plan_rotations(mask_mapping *m, size_t *bytes, const grz_mask *source,
                                 const grz_transform *transform, int32_t count) {
    grz_status status =
        first_error(read_mapping(m, source, transform),
                    count >= 1 && count <= MAX_ROTATIONS ? GRZ_OK : GRZ_ERROR_OPTION);
    *bytes = 0;
    for (int32_t i = 0; i < count && status == GRZ_OK; i++) {
        const mask_mapping rotated = nth_rotation(*m, i, count);
        mask_frame frame = {0};
        status = first_error(frame_mapping(&frame, &rotated),
                             *bytes < SIZE_MAX / 2 ? GRZ_OK : GRZ_ERROR_MEMORY);
        *bytes += frame_bytes(frame);
    }
    return status;
}

static size_t shape_table_bytes(int32_t count) {
    return HEADER_ALIGNMENT + (size_t)count * sizeof(grz_shape);
}

static grz_status build_rotations(grz_shape *shapes, const mask_mapping *m, int32_t count,
                                  uint8_t *memory) {
    grz_status status = GRZ_OK;
    for (int32_t i = 0; i < count && status == GRZ_OK; i++) {
        const mask_mapping rotated = nth_rotation(*m, i, count);
        mask_frame frame = {0};
        frame_mapping(&frame, &rotated);
        status = build_frame(&shapes[i], &rotated, frame, memory);
        memory += frame_bytes(frame);
    }
    return status;
}

size_t grz_mask_transform_bytes(const grz_mask *source, const grz_transform *transform) {
    mask_mapping m;
    size_t bytes;
    return plan_rotations(&m, &bytes, source, transform, 1) == GRZ_OK ? bytes : 0;
}

grz_status grz_mask_transform(grz_shape *out, const grz_mask *source,
                              const grz_transform *transform, void *memory, size_t bytes) {
    mask_mapping m;
    size_t needed;
    const grz_status status = plan_rotations(&m, &needed, source, transform, 1);
    if (status != GRZ_OK || !out || !memory) {
        return first_error(status, GRZ_ERROR_NULL);
    }
    return bytes < needed ? GRZ_ERROR_MEMORY : build_rotations(out, &m, 1, memory);
}

size_t grz_mask_turns_bytes(const grz_mask *source, const grz_transform *transform, int32_t count) {
    mask_mapping m;
    size_t bytes;
    const grz_status status = plan_rotations(&m, &bytes, source, transform, count);
    return status == GRZ_OK ? shape_table_bytes(count) + bytes : 0;
}

grz_status grz_mask_turns_make(grz_mask_turns *out, const grz_mask *source,
                               const grz_transform *transform, int32_t count, void *memory,
                               size_t bytes) {
    mask_mapping m;
    size_t needed;
    const grz_status status = plan_rotations(&m, &needed, source, transform, count);
    if (status != GRZ_OK || !out || !memory) {
        return first_error(status, GRZ_ERROR_NULL);
    }
    if (bytes < shape_table_bytes(count) + needed) {
        return GRZ_ERROR_MEMORY;
    }
    grz_shape *shapes = align_up(memory, HEADER_ALIGNMENT);
    *out = (grz_mask_turns){shapes, count};
    return build_rotations(shapes, &m, count, (uint8_t *)(shapes + count));
}

grz_status grz_mask_turns_place(grz_shape *out, const grz_mask_turns *turns, double x, double y,
                                double degrees) {
    uint16_t angle;
    const grz_status status = grzi_read_angle(&angle, degrees, GRZ_DEGREES);
    if (status != GRZ_OK || !turns || !turns->shapes || turns->count < 1) {
        return first_error(status, GRZ_ERROR_NULL);
    }
    const int64_t nearest = round_div((int64_t)angle * turns->count, 4 * QUARTER_TURN);
    return grz_place(out, &turns->shapes[nearest % turns->count], &(grz_pose){.x = x, .y = y});
}

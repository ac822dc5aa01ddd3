/* Two shapes and the questions about them, as calls for page/query.js. Lists of numbers go in and
 * come out through one array. */
#include <graze/graze.h>

#include "export.h"

enum { MAX_MASK_SIDE = 64 };

static double numbers[2 * GRZ_MAX_CORNERS];
static grz_shape shapes[2];
static grz_mask masks[2];
static uint8_t mask_memory[2][GRZ_MASK_BYTES(MAX_MASK_SIDE, MAX_MASK_SIDE)];

EXPORT double *playground_numbers(void) {
    return numbers;
}

EXPORT const char *playground_message(grz_status status) {
    return grz_message(status);
}

static grz_status make_polygon(grz_shape *out, int32_t count) {
    grz_vec corners[GRZ_MAX_CORNERS];
    for (int32_t i = 0; i < GRZ_MAX_CORNERS; i++) {
        corners[i] = (grz_vec){numbers[2 * i], numbers[2 * i + 1]};
    }
    return grz_polygon(out, corners, count);
}

static grz_status make_blank_mask(bool second) {
    const grz_status status =
        grz_mask_blank(&masks[second], (int32_t)numbers[2], (int32_t)numbers[3],
                       mask_memory[second], sizeof mask_memory[second]);
    return status != GRZ_OK
               ? status
               : grz_mask_shape(&shapes[second], &masks[second], numbers[0], numbers[1]);
}

/* Makes one of the two shapes from `count` numbers. A mask takes a box's, and starts out blank. */
EXPORT grz_status playground_shape(bool second, grz_shape_kind kind, int32_t count) {
    grz_shape *out = &shapes[second];
    const double *n = numbers;
    switch (kind) {
    case GRZ_POINT:
        return grz_point(out, n[0], n[1]);
    case GRZ_BOX:
        return grz_box(out, n[0], n[1], n[2], n[3]);
    case GRZ_CIRCLE:
        return grz_circle(out, n[0], n[1], n[2]);
    case GRZ_CAPSULE:
        return grz_capsule(out, n[0], n[1], n[2], n[3], n[4]);
    case GRZ_POLYGON:
        return make_polygon(out, count / 2);
    case GRZ_MASK:
        return make_blank_mask(second);
    default:
        return GRZ_ERROR_SHAPE;
    }
}

EXPORT grz_status playground_set_pixel(bool second, int32_t x, int32_t y) {
    return grz_mask_set(&masks[second], x, y, true);
}

static void put_vec(int32_t at, grz_vec value) {
    numbers[at] = value.x;
    numbers[at + 1] = value.y;
}

EXPORT bool playground_overlap(void) {
    return grz_overlap(&shapes[0], &shapes[1]);
}

EXPORT grz_status playground_measure(void) {
    grz_contact contact = {0};
    const grz_status status = grz_measure(&shapes[0], &shapes[1], &contact);
    numbers[0] = contact.hit;
    numbers[1] = contact.distance;
    put_vec(2, contact.normal);
    put_vec(4, contact.push);
    put_vec(6, contact.on_a);
    put_vec(8, contact.on_b);
    return status;
}

EXPORT grz_status playground_sweep(double dx, double dy) {
    grz_impact impact = {0};
    const grz_status status = grz_sweep(&shapes[0], dx, dy, &shapes[1], NULL, &impact);
    numbers[0] = impact.hit;
    numbers[1] = impact.time;
    put_vec(2, impact.normal);
    put_vec(4, impact.point);
    put_vec(6, impact.stop);
    return status;
}

/* Two shapes and the questions about them, as calls for page/query.js. Lists of numbers go in and
 * come out through one array. */
#include <graze/graze.h>

#include "export.h"

enum { MAX_MASK_SIDE = 64, MAX_CONTACTS = 32, SLID_NUMBERS = 12 };

static double numbers[SLID_NUMBERS + 4 * MAX_CONTACTS];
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

/* Slides A along B. Takes `up`, `max_slope`, `step_up`, `snap_down` and then, if there is ground,
 * its box. Gives the result, and after it a normal and a point for each contact. */
EXPORT grz_status playground_slide(double dx, double dy, bool has_ground) {
    const double *n = numbers;
    grz_shape body = shapes[0], ground;
    grz_slide_contact contacts[MAX_CONTACTS];
    const grz_obstacle level[] = {{.shape = &shapes[1]}, {.shape = has_ground ? &ground : NULL}};
    const grz_slide_options options = {.up = {n[0], n[1]},
                                       .max_slope = n[2],
                                       .step_up = n[3],
                                       .snap_down = n[4],
                                       .contacts = contacts,
                                       .contact_capacity = MAX_CONTACTS};
    grz_slid slid = {0};
    grz_status status = has_ground ? grz_box(&ground, n[5], n[6], n[7], n[8]) : GRZ_OK;
    if (status == GRZ_OK) {
        status = grz_move_and_slide(&body, dx, dy, level, 2, &options, &slid);
    }
    const int32_t count = slid.contact_count < MAX_CONTACTS ? slid.contact_count : MAX_CONTACTS;
    numbers[0] = slid.on_floor;
    numbers[1] = slid.stuck;
    numbers[2] = slid.on_wall;
    numbers[3] = slid.on_ceiling;
    numbers[4] = slid.wedged;
    numbers[5] = count;
    put_vec(6, slid.travel);
    put_vec(8, slid.velocity);
    put_vec(10, slid.floor.normal);
    for (int32_t i = 0; i < count; i++) {
        put_vec(SLID_NUMBERS + 4 * i, contacts[i].normal);
        put_vec(SLID_NUMBERS + 4 * i + 2, contacts[i].point);
    }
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

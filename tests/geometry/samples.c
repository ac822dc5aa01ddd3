#include "samples.h"

#include <string.h>

grz_shape random_convex(rng *r, int32_t steps, double grain) {
    grz_shape shape = {0};
    while (shape.kind == GRZ_NOTHING) {
        grz_vec p[5];
        for (int32_t i = 0; i < COUNT_OF(p); i++) {
            p[i].x = random_int(r, 0, steps) * grain;
            p[i].y = random_int(r, 0, steps) * grain;
        }
        const double radius = random_chance(r, 25) ? 0 : random_int(r, 0, steps / 2) * grain;
        const int32_t choice = random_int(r, 0, 100);
        if (choice < 8) {
            grz_point(&shape, p[0].x, p[0].y);
        } else if (choice < 24) {
            grz_box(&shape, p[0].x, p[0].y, p[1].x, p[1].y);
        } else if (choice < 40) {
            grz_circle(&shape, p[0].x, p[0].y, radius);
        } else if (choice < 56) {
            grz_capsule(&shape, p[0].x, p[0].y, p[1].x, p[1].y, radius);
        } else if (choice < 100) {
            grz_polygon(&shape, p, random_int(r, 3, 5));
        } else {
            grz_ellipse(&shape, p[0].x, p[0].y, p[1].x / 2, p[1].y / 2, random_int(r, 0, 359));
        }
    }
    return shape;
}

grz_shape mask_from_text(test_mask *store, const char *rows, double x, double y) {
    const int32_t width = (int32_t)strcspn(rows, "/");
    const int32_t height = ((int32_t)strlen(rows) + 1) / (width + 1);
    const grz_pixels pixels = {.data = rows,
                               .width = width,
                               .height = height,
                               .pitch = width + 1,
                               .format = GRZ_PIXELS_INDEXED,
                               .clear_index = '.'};
    grz_shape shape;
    assert_ok(grz_mask_from_pixels(&store->mask, &pixels, store->memory, sizeof store->memory));
    assert_ok(grz_mask_shape(&shape, &store->mask, x, y));
    return shape;
}

grz_shape random_mask(rng *r, test_mask *store, int32_t width, int32_t height, int32_t percent) {
    width = random_int(r, 1, width);
    height = random_int(r, 1, height);
    assert_ok(grz_mask_blank(&store->mask, width, height, store->memory, sizeof store->memory));
    for (int32_t i = 0; i < width * height; i++) {
        grz_mask_set(&store->mask, i % width, i / width, random_chance(r, percent));
    }
    grz_shape shape;
    grz_pose pose = {.size = {width, height}};
    pose.flip_x = random_chance(r, 25);
    pose.flip_y = random_chance(r, 25);
    assert_ok(grz_mask_shape(&shape, &store->mask, 0, 0));
    assert_ok(grz_place(&shape, &shape, &pose));
    return shape;
}

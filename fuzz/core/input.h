/* Numbers and shapes, made from the fuzzer's bytes. */
#ifndef GRAZE_FUZZ_CORE_INPUT_H
#define GRAZE_FUZZ_CORE_INPUT_H

#include <graze/graze.h>
#include <stdio.h>
#include <stdlib.h>

#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)

static void expect(bool holds, const char *condition, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\n", file, line, condition);
        abort();
    }
}

/* The input, and the scale of the lengths that are taken from it. */
static struct {
    const uint8_t *next, *end;
    uint32_t noise;
    double grain, far;
} input;

/* Past the input's end the bytes come from a xorshift generator, so that a short input can fill a
 * large crowd. A seed of 0 gives zeros. */
static uint8_t take_byte(void) {
    if (input.next < input.end) {
        return *input.next++;
    }
    input.noise ^= input.noise << 13;
    input.noise ^= input.noise >> 17;
    input.noise ^= input.noise << 5;
    return (uint8_t)(input.noise >> 24);
}

static bool one_in(int32_t times) {
    return take_byte() % times == times - 1;
}

#define TAKE_ONE_OF(choices) ((choices)[take_byte() % (sizeof(choices) / sizeof *(choices))])

static double take_size(void) {
    return take_byte() % 32 * input.grain;
}

static double take_offset(void) {
    return (take_byte() % 64 - 16) * input.grain;
}

static grz_vec take_move(void) {
    const double stretch = one_in(4) ? 16 : 1;
    const double x = take_offset() * stretch;
    return (grz_vec){x, take_offset() * stretch};
}

typedef struct mask_store {
    grz_mask mask;
    uint8_t memory[GRZ_MASK_BYTES(40, 10)];
} mask_store;

static void take_mask(grz_shape *shape, mask_store *store, grz_vec at) {
    const int32_t width = take_byte() % 41;
    const int32_t height = take_byte() % 11;
    const uint8_t flips = take_byte();
    grz_mask_blank(&store->mask, width, height, store->memory, sizeof store->memory);
    for (int32_t left = take_byte() % 16; left > 0; left--) {
        const int32_t x = take_byte() % 40;
        grz_mask_set(&store->mask, x, take_byte() % 10, true);
    }
    grz_mask_shape(shape, &store->mask, 0, 0);
    grz_place(shape, shape,
              &(grz_pose){.x = at.x,
                          .y = at.y,
                          .flip_x = flips & 1,
                          .flip_y = flips & 2,
                          .size = {width, height}});
}

/* Without a store, the shape is convex. One that is refused stays GRZ_NOTHING. */
static grz_shape take_shape(mask_store *store, double far) {
    grz_vec p[4];
    for (int32_t i = 0; i < 4; i++) {
        p[i].x = far + take_offset();
        p[i].y = take_offset() - far;
    }
    const double a = take_size();
    const double b = take_size();
    grz_shape shape = {0};
    switch (take_byte() % (store ? 8 : 7)) {
    case 0:
        grz_point(&shape, p[0].x, p[0].y);
        break;
    case 1:
        grz_box(&shape, p[0].x, p[0].y, a, b);
        break;
    case 2:
        grz_circle(&shape, p[0].x, p[0].y, a);
        break;
    case 3:
        grz_capsule(&shape, p[0].x, p[0].y, p[1].x, p[1].y, a);
        break;
    case 4:
        grz_polygon(&shape, p, 3);
        break;
    case 5:
        grz_polygon(&shape, p, 4);
        break;
    case 6:
        grz_turned_box(&shape, p[0].x, p[0].y, a, b, take_byte());
        break;
    default:
        take_mask(&shape, store, p[0]);
    }
    return shape;
}

#endif

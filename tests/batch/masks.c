/* The kernel for one mask against another, on pairs whose answer is known by construction. */
#include <math.h>
#include <stdlib.h>

#include "support/testing.h"

typedef struct sprite {
    grz_mask mask;
    grz_shape shape;
    void *memory; /* no larger than it must be, so that the sanitizer sees a read past it */
} sprite;

static int32_t random_side(rng *r) {
    static const int32_t sides[] = {1, 7, 8, 9, 16, 31, 32, 33, 64, 65};
    return random_chance(r, 50) ? sides[random_int(r, 0, COUNT_OF(sides) - 1)]
                                : random_int(r, 1, 130);
}

static void make_sprite(sprite *s, rng *r, double x, double y) {
    const int32_t width = random_side(r);
    const int32_t height = random_side(r);
    const size_t bytes = GRZ_MASK_BYTES(width, height);
    s->memory = malloc(bytes);
    assert_ok(grz_mask_blank(&s->mask, width, height, s->memory, bytes));
    assert_ok(grz_mask_shape(&s->shape, &s->mask, x, y));
    s->shape.flip_x = random_chance(r, 30);
    s->shape.flip_y = random_chance(r, 30);
}

/* Sets the pixel that is shown at (x, y), if there is one. */
static bool show(sprite *s, int32_t x, int32_t y, bool solid) {
    return grz_mask_set(&s->mask, s->shape.flip_x ? s->mask.width - 1 - x : x,
                        s->shape.flip_y ? s->mask.height - 1 - y : y, solid) == GRZ_OK;
}

static void assert_overlap(const sprite *a, const sprite *b, bool expected) {
    assert_int_equal(grz_overlap(&a->shape, &b->shape), expected);
    assert_int_equal(grz_overlap(&b->shape, &a->shape), expected);
}

/* The second sprite is solid but for holes that just clear the first one's pixels. They miss, and
 * they hit when any one pixel of a hole is filled. */
TEST(one_pixel_decides) {
    rng r = {1};
    int32_t hits = 0;
    for (int32_t round = 0; round < 4000; round++) {
        sprite a;
        sprite b;
        const grz_vec at = {random_pixels(&r, -1000, 1000), random_pixels(&r, -1000, 1000)};
        make_sprite(&a, &r, at.x, at.y);
        make_sprite(&b, &r, at.x, at.y);
        grz_vec offset = {random_pixels(&r, -b.mask.width - 1, a.mask.width + 1),
                          random_pixels(&r, -b.mask.height - 1, a.mask.height + 1)};
        offset.x = random_chance(&r, 60) ? floor(offset.x) : offset.x;
        offset.y = random_chance(&r, 60) ? floor(offset.y) : offset.y;
        assert_ok(grz_shift(&b.shape, offset.x, offset.y));

        grz_shape everything;
        assert_ok(grz_box(&everything, 0, 0, b.mask.width, b.mask.height));
        assert_ok(grz_mask_paint(&b.mask, &everything, true));
        int32_t holes[48][2];
        int32_t hole_count = 0;
        for (int32_t i = 0; i < 12; i++) {
            const int32_t x =
                i < 4 ? i % 2 * (a.mask.width - 1) : random_int(&r, 0, a.mask.width - 1);
            const int32_t y =
                i < 4 ? i / 2 * (a.mask.height - 1) : random_int(&r, 0, a.mask.height - 1);
            assert_true(show(&a, x, y, true));
            for (int32_t corner = 0; corner < 4; corner++) {
                int32_t *hole = holes[hole_count];
                hole[0] = (int32_t)(corner & 1 ? ceil(x - offset.x) : floor(x - offset.x));
                hole[1] = (int32_t)(corner & 2 ? ceil(y - offset.y) : floor(y - offset.y));
                hole_count += show(&b, hole[0], hole[1], false);
            }
        }
        assert_overlap(&a, &b, false);
        for (int32_t i = 0; i < hole_count; i++, hits++) {
            show(&b, holes[i][0], holes[i][1], true);
            assert_overlap(&a, &b, true);
            show(&b, holes[i][0], holes[i][1], false);
        }
        free(a.memory);
        free(b.memory);
    }
    assert_true(hits > 20000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_pixel_decides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

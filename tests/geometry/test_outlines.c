#include "samples.h"

#include <math.h>

typedef struct tracing {
    const grz_shape *shape; /* if set, every line must end on its outline */
    double length;
} tracing;

static void trace_line(void *user, double x1, double y1, double x2, double y2, grz_color color) {
    tracing *trace = user;
    trace->length += hypot(x2 - x1, y2 - y1);
    assert_int_equal(color, 0x102030ff);
    if (trace->shape) {
        grz_shape end;
        grz_contact contact;
        assert_ok(grz_point(&end, x2, y2));
        assert_ok(grz_measure(&end, trace->shape, &contact));
        assert_near(contact.distance, 0, 2 * UNIT_PX);
    }
}

static double outline_length(const grz_shape *shape) {
    tracing trace = {shape->kind == GRZ_MASK || shape->kind == GRZ_POINT ? NULL : shape, 0};
    grz_draw_shape(&(grz_canvas){.line = trace_line, .user = &trace}, shape, 0x102030ff);
    return trace.length;
}

TEST(convex_outlines_go_once_round) {
    const double pi = 3.14159265358979;
    grz_shape shape;
    assert_ok(grz_box(&shape, 1, 2, 30, 40));
    assert_exactly(outline_length(&shape), 140);
    assert_ok(grz_turned_box(&shape, 1, 2, 30, 40, 33));
    assert_near(outline_length(&shape), 140, 0.05);
    assert_ok(grz_circle(&shape, 1, 2, 100));
    assert_near(outline_length(&shape), 200 * pi, 0.5);
    assert_ok(grz_capsule(&shape, 0, 0, 30, 40, 10));
    assert_near(outline_length(&shape), 100 + 20 * pi, 0.5);
    assert_ok(grz_capsule(&shape, 0, 0, 30, 40, 0));
    assert_exactly(outline_length(&shape), 50);
    assert_ok(grz_point(&shape, 5, 5));
    assert_exactly(outline_length(&shape), 8);
    assert_exactly(outline_length(&(grz_shape){0}), 0);
}

TEST(a_mask_outline_runs_between_solid_and_clear_pixels) {
    rng r = {17};
    for (int32_t i = 0; i < 100; i++) {
        test_mask store;
        const grz_shape mask = random_mask(&r, &store, 70, 20, i);
        int32_t edges = 0;
        for (int32_t y = 0; y <= store.mask.height; y++) {
            for (int32_t x = 0; x <= store.mask.width; x++) {
                edges += grz_mask_get(&store.mask, x, y) != grz_mask_get(&store.mask, x - 1, y);
                edges += grz_mask_get(&store.mask, x, y) != grz_mask_get(&store.mask, x, y - 1);
            }
        }
        assert_exactly(outline_length(&mask), edges);
    }
}

TEST(lasers_and_contacts_are_drawn) {
    tracing trace = {0};
    const grz_canvas canvas = {.line = trace_line, .user = &trace};
    const grz_laser_point points[] = {{0, 0, 0}, {30, 40, 0}};
    grz_draw_laser(&canvas, &(grz_laser){.points = points, .count = 2}, 0x102030ff);
    assert_exactly(trace.length, 50 + 2 * 8);
    trace.length = 0;
    grz_draw_contact(&canvas, (grz_vec){0, 0}, (grz_vec){0, -1}, 0x102030ff);
    assert_near(trace.length, 8 + 15 + 6 * sqrt(2), 1e-9);
}

TEST(pixels_are_clipped_blended_and_seen_through_the_camera) {
    uint8_t rgba[4][5][4] = {{{0}}};
    const grz_canvas canvas = {.rgba = &rgba[0][0][0],
                               .width = 4,
                               .height = 4,
                               .pitch = 20,
                               .camera = {10, 10},
                               .zoom = 2};
    grz_draw_line(&canvas, -1e300, 11, INFINITY, 11, 0xff000080);
    grz_draw_line(&canvas, -1e6, -1e6, 1e6, 1e6, 0x00ff00ff);
    grz_draw_line(&canvas, NAN, 10, 11, 10, 0xffffffff);
    grz_draw_line(NULL, 0, 0, 1, 1, 0xffffffff);
    for (int32_t y = 0; y < 4; y++) {
        for (int32_t x = 0; x < 5; x++) {
            assert_int_equal(rgba[y][x][0], y == 2 && x != y && x < 4 ? 128 : 0);
            assert_int_equal(rgba[y][x][1], x == y ? 255 : 0);
        }
    }
}

TEST(a_pitch_shorter_than_a_row_draws_no_pixels) {
    static const uint8_t blank[64];
    const int32_t pitches[] = {-16, 4, 15};
    for (int32_t i = 0; i < COUNT_OF(pitches); i++) {
        uint8_t rgba[sizeof blank] = {0};
        const grz_canvas canvas = {.rgba = rgba, .width = 4, .height = 4, .pitch = pitches[i]};
        grz_draw_line(&canvas, 0, 0, 4, 4, 0xffffffff);
        assert_memory_equal(rgba, blank, sizeof blank);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(convex_outlines_go_once_round),
        cmocka_unit_test(a_mask_outline_runs_between_solid_and_clear_pixels),
        cmocka_unit_test(lasers_and_contacts_are_drawn),
        cmocka_unit_test(pixels_are_clipped_blended_and_seen_through_the_camera),
        cmocka_unit_test(a_pitch_shorter_than_a_row_draws_no_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

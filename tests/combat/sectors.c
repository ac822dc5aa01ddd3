/* Sectors, against shapes and against batches. */
#include "figure.h"

/* The gap to a fan of thin triangles, which falls short of the arc by 1/13,000 of the radius. */
static double gap_to_fan(const grz_sector *s, const grz_shape *shape) {
    const int32_t blades = (int32_t)(s->spread * 256 / 360) + 1;
    const grz_vec centre = {s->x, s->y};
    const grz_vec east = {s->x + s->radius, s->y};
    double least = INFINITY;
    grz_vec from = rotated_about(east, centre, s->angle - s->spread / 2);
    for (int32_t i = 1; i <= blades; i++) {
        const grz_vec to =
            rotated_about(east, centre, s->angle + s->spread * i / blades - s->spread / 2);
        least = fmin(least, gap_to_shape(&(figure){3, 0, {centre, from, to}}, shape));
        from = to;
    }
    return least;
}

static grz_sector random_sector(rng *r) {
    grz_sector s = {.x = random_pixels(r, -5, 5)};
    s.y = random_pixels(r, -5, 5);
    s.radius = random_pixels(r, 4, 40);
    s.angle = random_real(r, -400, 400);
    s.spread = random_chance(r, 25) ? 90 * random_int(r, 1, 4) : random_real(r, 0.5, 360);
    return s;
}

static bool sees(grz_sector sector, double x, double y) {
    grz_shape point;
    assert_ok(grz_point(&point, x, y));
    return grz_sector_hits(&sector, &point, 1, NULL, 0) == 1;
}

TEST(edges_count_and_any_spread_works) {
    const grz_sector quarter = {.radius = 10, .angle = 45, .spread = 90};
    assert_true(sees(quarter, 0, 0) && sees(quarter, 10, 0) && sees(quarter, 0, 5));
    assert_true(sees(quarter, 6, 8) && !sees(quarter, 6, 8 + UNIT_PX));
    assert_false(sees(quarter, 5, -UNIT_PX) || sees(quarter, -UNIT_PX, 5) || sees(quarter, -3, -3));

    const grz_sector rest = {.radius = 10, .angle = 225, .spread = 270};
    assert_true(sees(rest, 5, 0) && sees(rest, -3, -3) && sees(rest, -3, 3) && sees(rest, 3, -3));
    assert_false(sees(rest, 5, UNIT_PX) || sees(rest, UNIT_PX, 5));

    const grz_sector half = {.radius = 10, .spread = 180};
    assert_true(sees(half, 0, -10) && sees(half, 5, 0) && !sees(half, -UNIT_PX, 0));

    const grz_sector line = {.radius = 10};
    assert_true(sees(line, 5, 0) && !sees(line, -5, 0) && !sees(line, 5, UNIT_PX));

    assert_true(sees((grz_sector){.radius = 10, .spread = 360}, -10, 0));
    assert_true(sees((grz_sector){.radius = 10, .spread = INFINITY}, -6, 8));
    assert_true(sees((grz_sector){0}, 0, 0));
}

TEST(a_sector_agrees_with_a_fan_of_triangles) {
    rng r = {3};
    int32_t hits = 0;
    for (int32_t round = 0; round < 2500; round++) {
        test_mask store;
        grz_sector sector = random_sector(&r);
        const grz_shape shape = random_target(&r, &store, 30);
        if (grz_sector_hits(&sector, &shape, 1, NULL, 0)) {
            assert_true(gap_to_fan(&sector, &shape) < 0.015);
            hits++;
        } else {
            sector.radius -= 0.01;
            sector.spread -= 0.2;
            assert_true(gap_to_fan(&sector, &shape) > 0);
        }
    }
    assert_in_range(hits, 600, 1900);
}

TEST(a_graze_begins_at_the_distance_from_the_sector) {
    rng r = {4};
    int32_t checked = 0;
    for (int32_t round = 0; round < 600; round++) {
        const grz_sector sector = random_sector(&r);
        test_mask store;
        const grz_shape shape = random_target(&r, &store, 50);
        const double gap = gap_to_fan(&sector, &shape);
        if (shape.kind == GRZ_MASK || gap < 0.05 || isinf(gap)) {
            continue;
        }
        const grz_batch one = {
            .count = 1, .kind = GRZ_SHAPES, .shape = &shape, .x = GRZ_SAME(0), .y = GRZ_SAME(0)};
        grz_hit hit;
        assert_int_equal(
            grz_sector_batch_hits(&sector, &one, &(grz_query){.graze = gap - 0.015}, &hit, 1), 0);
        assert_int_equal(
            grz_sector_batch_hits(&sector, &one, &(grz_query){.graze = gap + 0.015}, &hit, 1), 1);
        assert_int_equal(hit.kind, GRZ_GRAZE);
        checked++;
    }
    assert_true(checked > 250);
}

TEST(a_batch_gives_what_its_items_do_in_any_slices) {
    enum { COUNT = 3000 };
    static float x[COUNT], y[COUNT], size[COUNT], angle[COUNT];
    static uint8_t layers[COUNT];
    static grz_shape shapes[COUNT];
    static int32_t expected[COUNT];
    static grz_hit hits[COUNT];
    rng r = {5};
    for (int32_t round = 0; round < 24; round++) {
        const grz_sector sector = random_sector(&r);
        const grz_shape bullet = random_convex(&r, 6, 0.7);
        const grz_batch batch = {.count = COUNT,
                                 .kind = (grz_batch_kind)(round % 3),
                                 .x = GRZ_ARRAY(x),
                                 .y = GRZ_ARRAY(y),
                                 .radius = GRZ_ARRAY(size),
                                 .width = GRZ_ARRAY(size),
                                 .height = GRZ_SAME(2),
                                 .layers = GRZ_ARRAY(layers),
                                 .shape = &bullet,
                                 .angle = GRZ_ARRAY(angle)};
        for (int32_t i = 0; i < COUNT; i++) {
            const int32_t range =
                i / 700 == round % 4 ? 10 : 150; /* a dense run among sparse ones */
            x[i] = i % 97 ? (float)random_real(&r, -range, range) : NAN;
            y[i] = (float)random_real(&r, -range, range);
            size[i] = (float)random_real(&r, 0, 4);
            angle[i] = (float)random_real(&r, 0, 360);
            layers[i] = (uint8_t)random_int(&r, 0, 7);
            if (!(layers[i] & 3) || grz_batch_item(&shapes[i], &batch, i) != GRZ_OK) {
                shapes[i] = (grz_shape){0};
            }
        }
        const int32_t total = grz_sector_hits(&sector, shapes, COUNT, expected, COUNT);
        int32_t found = 0;
        grz_query query = {.layers = 3, .slice_count = round % 5};
        do {
            found += grz_sector_batch_hits(&sector, &batch, &query, hits + found, COUNT - found);
        } while (++query.slice < query.slice_count);
        assert_int_equal(found, total);
        for (int32_t i = 0; i < total; i++) {
            assert_int_equal(hits[i].index, expected[i]);
            assert_int_equal(hits[i].kind, GRZ_HIT);
        }
        grz_hit first;
        assert_int_equal(
            grz_sector_batch_hits(&sector, &batch, &(grz_query){.layers = 3}, &first, 1), total);
    }
}

TEST(a_bad_sector_names_its_cause) {
    const struct {
        grz_sector sector;
        grz_status status;
    } cases[] = {{{.spread = NAN}, GRZ_ERROR_NAN},     {{.spread = -1}, GRZ_ERROR_NEGATIVE},
                 {{.radius = -1}, GRZ_ERROR_NEGATIVE}, {{.radius = 9000}, GRZ_ERROR_EXTENT},
                 {{.angle = 1e9}, GRZ_ERROR_ANGLE},    {{.x = 1e7}, GRZ_ERROR_POSITION}};
    const grz_batch empty = {0};
    const grz_sector good = {0};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_status(grz_sector_hits(&cases[i].sector, NULL, 0, NULL, 0), cases[i].status);
        assert_status(grz_sector_batch_hits(&cases[i].sector, &empty, NULL, NULL, 0),
                      cases[i].status);
    }
    assert_status(grz_sector_hits(NULL, NULL, 0, NULL, 0), GRZ_ERROR_NULL);
    assert_status(grz_sector_hits(&good, NULL, 1, NULL, 0), GRZ_ERROR_NULL);
    assert_status(grz_sector_hits(&good, &(grz_shape){.count = 1}, 1, NULL, 0), GRZ_ERROR_SHAPE);
    assert_status(grz_sector_batch_hits(&good, NULL, NULL, NULL, 0), GRZ_ERROR_NULL);
    assert_status(grz_sector_batch_hits(&good, &empty, NULL, NULL, 1), GRZ_ERROR_NULL);
    assert_status(grz_sector_batch_hits(&good, &empty, &(grz_query){.slice = 1}, NULL, 0),
                  GRZ_ERROR_OPTION);
}

static void add_length(void *user, double x1, double y1, double x2, double y2, grz_color color) {
    (void)color;
    *(double *)user += hypot(x2 - x1, y2 - y1);
}

TEST(the_outline_is_the_arc_and_the_edges) {
    for (int32_t spread = 0; spread <= 360; spread += 60) {
        double length = 0;
        const grz_canvas canvas = {.line = add_length, .user = &length};
        grz_draw_sector(&canvas, &(grz_sector){.radius = 50, .angle = 10, .spread = spread}, 1);
        grz_draw_sector(&canvas, NULL, 1);
        assert_near(length, 50 * spread * acos(-1) / 180 + (spread < 360 ? 100 : 0), 0.1);
    }
}

int run_sector_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edges_count_and_any_spread_works),
        cmocka_unit_test(a_sector_agrees_with_a_fan_of_triangles),
        cmocka_unit_test(a_graze_begins_at_the_distance_from_the_sector),
        cmocka_unit_test(a_batch_gives_what_its_items_do_in_any_slices),
        cmocka_unit_test(a_bad_sector_names_its_cause),
        cmocka_unit_test(the_outline_is_the_arc_and_the_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

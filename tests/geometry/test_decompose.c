/* grz_decompose, against the even-odd rule and the shoelace formula on the outline itself. */
#include "support/testing.h"

#include <graze/decompose.h>

#include <math.h>

enum { MOST_CORNERS = 64, MOST_PIECES = 4096 };

typedef struct outline {
    grz_vec corners[MOST_CORNERS];
    int32_t count;
} outline;

static grz_shape pieces[MOST_PIECES];
static const grz_decompose_options trapezoids = {.trapezoids = true};

static int32_t split(const outline *o, const grz_decompose_options *options) {
    return grz_decompose(o->corners, o->count, options, pieces, MOST_PIECES);
}

/* The crossing number. `distance` gets how far the point is from the outline. */
static bool is_inside(const outline *o, grz_vec p, double *distance) {
    bool inside = false;
    *distance = INFINITY;
    for (int32_t i = 0; i < o->count; i++) {
        const grz_vec a = o->corners[i];
        const grz_vec b = o->corners[(i + 1) % o->count];
        const grz_vec d = {b.x - a.x, b.y - a.y};
        inside ^= (a.y > p.y) != (b.y > p.y) && p.x < a.x + d.x * (p.y - a.y) / d.y;
        const double along =
            ((p.x - a.x) * d.x + (p.y - a.y) * d.y) / fmax(d.x * d.x + d.y * d.y, 1e-12);
        const double t = fmin(fmax(along, 0), 1);
        *distance = fmin(*distance, hypot(a.x + d.x * t - p.x, a.y + d.y * t - p.y));
    }
    return inside;
}

static double area_of(const outline *o, double *perimeter) {
    double twice = 0;
    *perimeter = 0;
    for (int32_t i = 0; i < o->count; i++) {
        const grz_vec a = o->corners[i];
        const grz_vec b = o->corners[(i + 1) % o->count];
        twice += (b.x - a.x) * (a.y + b.y - 2 * o->corners[0].y);
        *perimeter += hypot(b.x - a.x, b.y - a.y);
    }
    return fabs(twice) / 2;
}

static outline outline_of(const grz_shape *piece) {
    outline o = {.count = piece->count};
    for (int32_t i = 0; i < piece->count; i++) {
        o.corners[i] = (grz_vec){piece->points[i].x / 256.0, piece->points[i].y / 256.0};
    }
    const grz_vec a = o.corners[0];
    const grz_vec b = o.corners[1];
    return piece->kind == GRZ_BOX ? (outline){{a, {b.x, a.y}, b, {a.x, b.y}}, 4} : o;
}

/* A point lies in one piece if it is inside, and else in none. Gives how many were inside. */
static int32_t check_points(rng *r, const outline *o, int32_t total, grz_rect area) {
    static outline parts[MOST_PIECES];
    int32_t hits = 0;
    assert_in_range(total, 1, MOST_PIECES);
    for (int32_t i = 0; i < total; i++) {
        assert_ok(grz_shape_check(&pieces[i]));
        parts[i] = outline_of(&pieces[i]);
    }
    for (int32_t i = 0; i < 60; i++) {
        const grz_vec p = {area.x + area.width * random_int(r, 0, 999982) / 999983 + 1e-5,
                           area.y + area.height * random_int(r, 0, 999982) / 999983 + 1e-5};
        double distance = 0;
        const bool inside = is_inside(o, p, &distance);
        if (distance > 2 / 256.0) {
            int32_t holders = 0;
            for (int32_t k = 0; k < total; k++) {
                holders += is_inside(&parts[k], p, &distance);
            }
            assert_int_equal(holders, inside);
            hits += inside;
        }
    }
    return hits;
}

static void check_area(const outline *o, int32_t total) {
    double perimeter = 0;
    double sum = 0;
    for (int32_t i = 0; i < total; i++) {
        const outline part = outline_of(&pieces[i]);
        sum += area_of(&part, &perimeter);
    }
    const double expected = area_of(o, &perimeter);
    assert_near(sum, expected, perimeter * 1.5 / 256);
}

/* Corners at rising angles round a centre, so that the outline does not cross itself. */
static outline random_star(rng *r, grz_vec centre, double radius) {
    outline o = {.count = random_int(r, 5, MOST_CORNERS)};
    const double turn = random_int(r, 0, 1) ? 6.283185307 : -6.283185307;
    const int32_t spiky = random_int(r, 0, 10);
    for (int32_t i = 0; i < o.count; i++) {
        const double angle = turn * (i + random_int(r, 0, 70) / 100.0) / o.count;
        const double reach =
            radius * (random_int(r, 0, 9) < spiky ? random_int(r, 9, 60) : 60) / 60;
        o.corners[i] = (grz_vec){centre.x + cos(angle) * reach, centre.y + sin(angle) * reach};
    }
    return o;
}

static int32_t reflex_corners(const outline *o) {
    int32_t turns[2] = {0};
    for (int32_t i = 0; i < o->count; i++) {
        const grz_vec a = o->corners[i];
        const grz_vec b = o->corners[(i + 1) % o->count];
        const grz_vec c = o->corners[(i + 2) % o->count];
        turns[(b.x - a.x) * (c.y - b.y) > (b.y - a.y) * (c.x - b.x)]++;
    }
    const bool clockwise = o->corners[1].y > o->corners[o->count - 2].y;
    return turns[!clockwise];
}

TEST(the_pieces_of_a_simple_outline_tile_it) {
    static const double radii[] = {0.4, 50 / 6.0, 333.3, 7000, 40000};
    rng r = {13};
    int32_t hits = 0;
    for (int32_t round = 0; round < 600; round++) {
        const double radius = radii[round % COUNT_OF(radii)];
        const grz_vec centre = {round % 2 ? 1000000.3 : 0, round % 3 ? 0 : -1000000.7};
        const outline o = random_star(&r, centre, radius);
        const int32_t total = split(&o, round % 4 ? NULL : &trapezoids);
        hits +=
            check_points(&r, &o, total,
                         (grz_rect){centre.x - radius, centre.y - radius, 2 * radius, 2 * radius});
        check_area(&o, total);
    }
    assert_in_range(hits, 10000, 30000);
}

TEST(only_reflex_corners_and_the_limit_on_corners_need_cuts) {
    rng r = {14};
    for (int32_t round = 0; round < 300; round++) {
        const outline o = random_star(&r, (grz_vec){0, 0}, 5000);
        assert_in_range(split(&o, NULL), 1, 2 * reflex_corners(&o) + 1 + o.count / 11);
    }
}

TEST(an_outline_that_crosses_itself_follows_the_even_odd_rule) {
    rng r = {15};
    int32_t hits = 0;
    for (int32_t round = 0; round < 1500; round++) {
        /* A coarse grid gives vertical edges, repeated corners and edges that coincide. */
        static const double steps[] = {8, 50 / 60.0, 3 / 256.0, 9000};
        const double step = steps[round % 4];
        const int32_t fine = round % 3 ? 1 : 97;
        outline o = {.count = random_int(&r, 6, round % 50 ? 14 : 40)};
        for (int32_t i = 0; i < o.count; i++) {
            o.corners[i].x = random_int(&r, -3 * fine, 3 * fine) * step / fine;
            o.corners[i].y = random_int(&r, -3 * fine, 3 * fine) * step / fine;
        }
        hits += check_points(&r, &o, split(&o, round % 5 ? NULL : &trapezoids),
                             (grz_rect){-3 * step, -3 * step, 6 * step, 6 * step});
    }
    assert_in_range(hits, 10000, 50000);
}

static void assert_box(const grz_shape *piece, grz_rect expected) {
    const grz_rect bounds = grz_bounds(piece);
    assert_int_equal(piece->kind, GRZ_BOX);
    assert_memory_equal(&bounds, &expected, sizeof bounds);
}

TEST(familiar_outlines) {
    const outline l = {{{0, 0}, {4, 0}, {4, 12}, {16, 12}, {16, 16}, {0, 16}}, 6};
    assert_int_equal(split(&l, NULL), 2);
    assert_box(&pieces[0], (grz_rect){0, 0, 4, 16});
    assert_box(&pieces[1], (grz_rect){4, 12, 12, 4});

    const outline hills = {{{0, 9}, {4, 2}, {9, 0}, {20, 7}, {25, 1}, {30, 1}, {30, 20}, {0, 20}},
                           8};
    assert_int_equal(split(&hills, NULL), 2);
    assert_int_equal(split(&hills, &trapezoids), 5);

    const outline house = {{{0, 4}, {4, 0}, {8, 4}, {8, 9}, {0, 9}}, 5};
    assert_int_equal(split(&house, &trapezoids), 1);
}

TEST(what_is_too_large_for_one_shape_is_halved) {
    const outline tower = {{{0, 0}, {5, 0}, {5, 30000}, {0, 30000}}, 4};
    assert_int_equal(split(&tower, NULL), 2);
    assert_box(&pieces[1], (grz_rect){0, 15000, 5, 15000});

    const outline needle = {{{0, -1048576}, {1 / 256.0, 1048576}, {0, 1048576}}, 3};
    const int32_t total = split(&needle, NULL);
    assert_in_range(total, 1, 128);
    check_area(&needle, total);

    rng r = {16};
    const outline all = {{{-1048576, -1048576}, {1048576, 1048576}, {1048576, 1040000}}, 3};
    check_points(&r, &all, split(&all, NULL), (grz_rect){1030000, 1030000, 18000, 18000});
}

TEST(a_short_buffer_gets_the_first_pieces) {
    const outline comb = {{{0, 0}, {1, 4}, {2, 0}, {3, 4}, {4, 0}, {4, 8}, {0, 8}}, 7};
    grz_shape few[3] = {{0}};
    assert_int_equal(split(&comb, NULL), 3);
    assert_int_equal(grz_decompose(comb.corners, comb.count, NULL, NULL, 0), 3);
    assert_int_equal(grz_decompose(comb.corners, comb.count, NULL, few, 2), 3);
    assert_memory_equal(few[1].points, pieces[1].points, sizeof few[1].points);
    assert_int_equal(few[2].kind, GRZ_NOTHING);
}

TEST(bad_outlines_get_an_error) {
    const grz_vec line[] = {{0, 0}, {4, 4}, {9, 9}, {1, 1}};
    assert_status(grz_decompose(line, 4, NULL, pieces, 1), GRZ_ERROR_DEGENERATE);
    assert_status(grz_decompose(line, 2, NULL, pieces, 1), GRZ_ERROR_DEGENERATE);
    assert_status(grz_decompose(NULL, 0, NULL, pieces, 1), GRZ_ERROR_DEGENERATE);
    assert_status(grz_decompose(NULL, 3, NULL, pieces, 1), GRZ_ERROR_NULL);
    assert_status(grz_decompose(line, 4, NULL, NULL, 1), GRZ_ERROR_NULL);
    assert_status(grz_decompose(line, -1, NULL, pieces, 1), GRZ_ERROR_NEGATIVE);
    assert_status(grz_decompose(line, 4, NULL, pieces, -1), GRZ_ERROR_NEGATIVE);
    assert_status(split(&(outline){{{0, 0}, {1, 0}, {1, NAN}}, 3}, NULL), GRZ_ERROR_NAN);
    assert_status(split(&(outline){{{0, 0}, {1, 0}, {1, 2e6}}, 3}, NULL), GRZ_ERROR_POSITION);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pieces_of_a_simple_outline_tile_it),
        cmocka_unit_test(only_reflex_corners_and_the_limit_on_corners_need_cuts),
        cmocka_unit_test(an_outline_that_crosses_itself_follows_the_even_odd_rule),
        cmocka_unit_test(familiar_outlines),
        cmocka_unit_test(what_is_too_large_for_one_shape_is_halved),
        cmocka_unit_test(a_short_buffer_gets_the_first_pieces),
        cmocka_unit_test(bad_outlines_get_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

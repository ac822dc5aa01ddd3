/* A mask as the mover of each kind of sweep. The reference moves its pixels one by one, as boxes.
 */
#include "samples.h"

#include <math.h>

enum { MAX_OBSTACLES = 24 };

typedef struct scene {
    test_mask store;
    grz_shape mover;
    grz_fixed_vec by;
    grz_vec move;
    grz_shape obstacles[MAX_OBSTACLES];
    int32_t count;
} scene;

static void start_scene(scene *s, rng *r) {
    const double grain = random_chance(r, 50) ? 1 : 5.0 / 6;
    s->mover = random_mask(r, &s->store, 6, 5, 60);
    assert_ok(grz_shift(&s->mover, -8, random_int(r, 0, 4) * grain));
    s->move.x = random_int(r, 0, 30) * grain;
    s->move.y = random_int(r, -8, 8) * grain;
    s->by = (grz_fixed_vec){grz_to_fixed(s->move.x), grz_to_fixed(s->move.y)};
    s->count = 0;
}

static bool any_pixel_hits(const scene *s, const grz_shape *obstacles, int32_t count,
                           int32_t steps) {
    const int32_t width = s->mover.mask->width;
    for (int32_t pixel = 0; pixel < width * s->mover.mask->height; pixel++) {
        grz_shape box;
        for (int32_t i = 0;
             i < count && solid_pixel_box(&box, &s->mover, pixel % width, pixel / width); i++) {
            if (reference_swept(&box, s->by, steps, &obstacles[i])) {
                return true;
            }
        }
    }
    return false;
}

static void assert_stops_outside(const scene *s, const grz_impact *hit, const grz_shape *obstacle) {
    grz_shape stopped = s->mover;
    assert_ok(grz_shift(&stopped, hit->travel.x, hit->travel.y));
    const int32_t width = stopped.mask->width;
    for (int32_t pixel = 0; pixel < width * stopped.mask->height; pixel++) {
        grz_shape box;
        if (solid_pixel_box(&box, &stopped, pixel % width, pixel / width)) {
            assert_false(reference_penetrates(&box, obstacle));
        }
    }
}

/* Checks what sweep.h promises of a hit on some obstacles. Returns whether it came in mid-move. */
static bool check_impact(const scene *s, const grz_impact *hit, const grz_shape *obstacles,
                         int32_t count) {
    assert_int_equal(hit->hit, any_pixel_hits(s, obstacles, count, TIME_STEPS));
    assert_exactly(hit->stop.x, grz_position(&s->mover).x + hit->travel.x);
    assert_exactly(hit->stop.y, grz_position(&s->mover).y + hit->travel.y);
    if (!hit->hit || any_pixel_hits(s, obstacles, count, 0)) {
        assert_exactly(hit->time, !hit->hit);
        assert_exactly(hit->travel.x, hit->hit ? 0 : grz_to_pixels(s->by.x));
        return false;
    }
    const int32_t before = (int32_t)ceil(hit->time * TIME_STEPS) - 1;
    const int32_t after = (int32_t)fmin(floor(hit->time * TIME_STEPS) + 2, TIME_STEPS);
    assert_true(before < 0 || !any_pixel_hits(s, obstacles, count, before));
    assert_true(any_pixel_hits(s, obstacles, count, after));
    assert_near(hypot(hit->normal.x, hit->normal.y), 1, 1e-8);
    assert_true(hit->normal.x * s->by.x + hit->normal.y * s->by.y <= 1e-2);
    assert_near(hit->travel.x, s->move.x * hit->time, 16 * UNIT_PX);
    assert_near(hit->travel.y, s->move.y * hit->time, 16 * UNIT_PX);
    for (int32_t i = 0; i < count; i++) {
        assert_stops_outside(s, hit, &obstacles[i]);
    }
    return true;
}

static void assert_same_impact(const grz_impact *a, const grz_impact *b) {
    assert_int_equal(a->hit, b->hit);
    assert_int_equal(a->index, b->index);
    assert_exactly(a->time, b->time);
    assert_memory_equal(&a->normal, &b->normal, sizeof a->normal);
    assert_memory_equal(&a->point, &b->point, sizeof a->point);
    assert_memory_equal(&a->stop, &b->stop, sizeof a->stop);
}

static void assert_a_world_agrees(const scene *s, const grz_impact *first, int32_t total) {
    grz_world *world;
    grz_world_hit hit;
    assert_ok(grz_world_create(&world, NULL, grz_heap()));
    for (int32_t i = 0; i < s->count; i++) {
        assert_ok(grz_world_add(world, &s->obstacles[i], 0, 0, NULL, NULL));
    }
    assert_int_equal(grz_world_sweep(world, &s->mover, s->move.x, s->move.y, NULL, &hit, 1), total);
    assert_same_impact(first, &hit.impact);
    grz_world_destroy(world);
}

TEST(a_mask_sweeps_against_shapes_and_masks) {
    static test_mask stores[3];
    rng r = {21};
    int32_t stopped = 0;
    for (int32_t round = 0; round < 1500; round++) {
        scene s;
        start_scene(&s, &r);
        for (const int32_t count = random_int(&r, 1, 3); s.count < count; s.count++) {
            s.obstacles[s.count] = random_chance(&r, 40)
                                       ? random_mask(&r, &stores[s.count], 8, 8, 50)
                                       : random_convex(&r, 9, 5.0 / 6);
        }
        grz_impact hits[3];
        const int32_t total =
            grz_sweep_all(&s.mover, s.move.x, s.move.y, s.obstacles, s.count, NULL, hits, 3);
        stopped += check_impact(&s, &hits[0], s.obstacles, s.count);
        for (int32_t i = 1; i < total; i++) {
            assert_true(hits[i].time >= hits[i - 1].time);
            check_impact(&s, &hits[i], &s.obstacles[hits[i].index], 1);
        }
        assert_a_world_agrees(&s, &hits[0], total);

        assert_ok(grz_sweep(&s.mover, s.move.x, s.move.y, s.obstacles, NULL, hits));
        check_impact(&s, &hits[0], s.obstacles, 1);
    }
    assert_in_range(stopped, 500, 1300);
}

TEST(a_mask_sweeps_against_a_map) {
    static const grz_tile tiles[] = {
        {.kind = GRZ_TILE_EMPTY}, {.kind = GRZ_TILE_SOLID}, {.kind = GRZ_TILE_FLOOR, .right = 3}};
    rng r = {22};
    int32_t stopped = 0;
    /* About one stop in a thousand needs a second span moved clear. */
    for (int32_t round = 0; round < 10000; round++) {
        scene s;
        uint8_t cells[4][4];
        start_scene(&s, &r);
        for (int32_t row = 0; row < 4; row++) {
            for (int32_t column = 0; column < 4; column++) {
                const double x = 5 * column;
                const double y = 3 * row;
                const grz_vec slope[] = {{x, y + 3}, {x + 5, y}, {x + 5, y + 3}};
                cells[row][column] = (uint8_t)(random_chance(&r, 25) ? random_int(&r, 1, 2) : 0);
                if (cells[row][column]) {
                    grz_shape *tile = &s.obstacles[s.count++];
                    assert_ok(cells[row][column] == 1 ? grz_box(tile, x, y, 5, 3)
                                                      : grz_polygon(tile, slope, 3));
                }
            }
        }
        const grz_tilemap map = {.cells = cells,
                                 .columns = 4,
                                 .rows = 4,
                                 .tile_width = 5,
                                 .tile_height = 3,
                                 .tiles = tiles,
                                 .tile_count = 3,
                                 .open = true};
        grz_impact hit;
        grz_cell cell;
        assert_ok(grz_tilemap_sweep(&map, &s.mover, s.move.x, s.move.y, NULL, &hit, &cell));
        stopped += check_impact(&s, &hit, s.obstacles, s.count);
        assert_true(!hit.hit || cells[cell.row][cell.column]);
    }
    assert_in_range(stopped, 3000, 9000);
}

/* With one radius throughout, a laser is its two links. */
static bool check_laser(const scene *s, const grz_laser_point points[3]) {
    grz_shape links[2];
    for (int32_t i = 0; i < 2; i++) {
        const grz_laser_point *p = &points[i];
        assert_ok(grz_capsule(&links[i], p[0].x, p[0].y, p[1].x, p[1].y, p[0].radius));
    }
    grz_impact hit;
    const grz_laser laser = {.points = points, .count = 3};
    assert_ok(grz_laser_sweep(&laser, &s->mover, s->move.x, s->move.y, NULL, &hit));
    return check_impact(s, &hit, links, 2);
}

TEST(a_mask_sweeps_against_a_laser) {
    rng r = {23};
    int32_t stopped = 0;
    for (int32_t round = 0; round < 1500; round++) {
        scene s;
        grz_laser_point points[3];
        start_scene(&s, &r);
        const double radius = random_pixels(&r, 0, 2) + UNIT_PX;
        for (int32_t i = 0; i < 3; i++) {
            points[i].x = random_pixels(&r, 2, 16);
            points[i].y = random_pixels(&r, -4, 12);
            points[i].radius = radius;
        }
        stopped += check_laser(&s, points);
    }
    assert_in_range(stopped, 500, 1300);
}

/* One span reaches a link just before another reaches the next, and the first one's stop is rounded
 * into that. */
TEST(no_span_of_a_mask_is_rounded_into_a_laser) {
    const grz_laser_point points[] = {{1169 * UNIT_PX, 1997 * UNIT_PX, 102 * UNIT_PX},
                                      {3414 * UNIT_PX, -774 * UNIT_PX, 102 * UNIT_PX},
                                      {893 * UNIT_PX, -129 * UNIT_PX, 102 * UNIT_PX}};
    scene s = {.by = {20 * GRZ_ONE, -7 * GRZ_ONE}, .move = {20, -7}};
    s.mover = mask_from_text(&s.store, ".#/../##", -8, 4);
    assert_true(check_laser(&s, points));
}

TEST(a_mask_passes_a_post_through_its_notch) {
    test_mask store;
    const grz_shape fork = mask_from_text(&store, "####/#.../####", 0, 0);
    grz_shape post;
    grz_impact hit;
    assert_ok(grz_box(&post, 10, 1, 5, 1));
    assert_ok(grz_sweep(&fork, 18, 0, &post, NULL, &hit));
    assert_exactly(hit.time, 0.5);
    assert_exactly(hit.stop.x, 9);
    assert_exactly(hit.normal.x, -1);
    assert_exactly(hit.point.x, 10);
    assert_exactly(hit.point.y, 1.5);
}

/* The obstacle lies on the line between two rows, so it is only a tangent to each. */
TEST(nothing_thin_slips_between_the_rows_of_a_mask) {
    unsigned char memory[GRZ_MASK_BYTES(4, 4)];
    grz_mask mask;
    grz_shape mover, square, obstacles[2] = {{0}};
    assert_ok(grz_mask_blank(&mask, 4, 4, memory, sizeof memory));
    assert_ok(grz_box(&square, 0, 0, 4, 4));
    assert_ok(grz_mask_paint(&mask, &square, true));
    assert_ok(grz_mask_shape(&mover, &mask, 0, 0));
    const grz_sweep_options options = {.ignore_leaving = true, .one_surface = true};
    for (int32_t y = 0; y <= 4; y++) {
        for (int32_t length = 0; length <= 2; length += 2) {
            const grz_laser_point points[] = {{12, y, 0}, {12 + length, y, 0}};
            const grz_laser laser = {.points = points, .count = 2};
            const grz_tile tiles[] = {
                {.kind = GRZ_TILE_SOLID, .shapes = &obstacles[1], .shape_count = 1}};
            const grz_tilemap map = {.cells = "",
                                     .columns = 1,
                                     .rows = 1,
                                     .tile_width = 16,
                                     .tile_height = 16,
                                     .tiles = tiles,
                                     .tile_count = 1,
                                     .open = true};
            assert_ok(grz_capsule(&obstacles[1], 12, y, 12 + length, y, 0));
            grz_impact hits[3];
            grz_sweep_all(&mover, 16, 0, obstacles, 2, &options, &hits[0], 1);
            assert_ok(grz_laser_sweep(&laser, &mover, 16, 0, &options, &hits[1]));
            assert_ok(grz_tilemap_sweep(&map, &mover, 16, 0, &options, &hits[2], NULL));
            const bool blocks = y > 0 && y < 4; /* the mask slides along the rest */
            assert_int_equal(hits[0].index, blocks ? 1 : -1);
            for (int32_t i = 0; i < COUNT_OF(hits); i++) {
                assert_int_equal(hits[i].hit, blocks);
                assert_exactly(hits[i].stop.x, blocks ? 8 : 16);
                assert_exactly(hits[i].normal.x, blocks ? -1 : 0);
                assert_exactly(hits[i].point.x, blocks ? 12 : 0);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mask_sweeps_against_shapes_and_masks),
        cmocka_unit_test(a_mask_sweeps_against_a_map),
        cmocka_unit_test(a_mask_sweeps_against_a_laser),
        cmocka_unit_test(no_span_of_a_mask_is_rounded_into_a_laser),
        cmocka_unit_test(a_mask_passes_a_post_through_its_notch),
        cmocka_unit_test(nothing_thin_slips_between_the_rows_of_a_mask),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

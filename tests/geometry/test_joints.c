/* Joints between the pieces of a surface are not corners. The expected normals come from the lines
 * that the scenes are built on, and the expected paths from unfolding or from projection. */
#include "samples.h"

#include <math.h>

static const grz_sweep_options sliding = {.ignore_leaving = true, .one_surface = true};

/* The same ground in any of the forms that a sweep takes. */
typedef struct ground {
    const grz_tilemap *map;
    const grz_shape *shapes;
    int32_t count;
} ground;

static grz_impact sweep(ground g, const grz_shape *mover, grz_vec by, bool ignore_leaving) {
    const grz_sweep_options options = {.ignore_leaving = ignore_leaving, .one_surface = true};
    grz_impact hit;
    if (g.map) {
        assert_ok(grz_tilemap_sweep(g.map, mover, by.x, by.y, &options, &hit, NULL));
    } else {
        const int32_t total =
            grz_sweep_all(mover, by.x, by.y, g.shapes, g.count, &options, &hit, 1);
        assert_int_equal(total, hit.hit);
    }
    return hit;
}

/* The loop of docs/sweeps.md. */
static void move_ball(ground g, grz_shape *ball, grz_vec *velocity, double bounciness) {
    grz_vec left = *velocity;
    for (int32_t contact = 0; contact < 8; contact++) {
        const grz_impact hit = sweep(g, ball, left, true);
        assert_ok(grz_shift(ball, hit.travel.x, hit.travel.y));
        if (!hit.hit) {
            return;
        }
        left = grz_bounce(left.x - hit.travel.x, left.y - hit.travel.y, hit.normal, bounciness);
        *velocity = grz_bounce(velocity->x, velocity->y, hit.normal, bounciness);
    }
}

static double snapped(double pixels) {
    return grz_to_pixels(grz_to_fixed(pixels));
}

/* In thousandths, so seldom a whole number of units. */
static double any_length(rng *r, int32_t low, int32_t high) {
    return random_int(r, low * 1000, high * 1000) / 1000.0;
}

static void assert_normal(grz_vec normal, grz_vec direction) {
    const double length = hypot(direction.x, direction.y);
    assert_near(normal.x, direction.x / length, 1e-7);
    assert_near(normal.y, direction.y / length, 1e-7);
}

enum { SIDE = 12 };

/* One straight floor or ceiling across a map, which takes `run` tiles to cross a row. */
typedef struct slope {
    grz_tilemap map;
    grz_tile tiles[2 + 3];
    uint8_t cells[SIDE * SIDE];
    grz_shape shapes[SIDE * SIDE];
    int32_t count;
    grz_vec start, step, normal; /* joint k is at start + k * step */
} slope;

static void add_slope_shapes(slope *s) {
    const double w = snapped(s->map.tile_width);
    const double h = snapped(s->map.tile_height);
    s->count = 0;
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        const grz_tile *tile = &s->tiles[s->cells[i]];
        const grz_vec below[] = {{0, h - tile->left}, {w, h - tile->right}, {w, h}, {0, h}};
        const grz_vec above[] = {{0, 0}, {w, 0}, {w, tile->right}, {0, tile->left}};
        if (tile->kind != GRZ_TILE_EMPTY) {
            grz_shape *shape = &s->shapes[s->count++];
            const int32_t row = i / SIDE;
            assert_ok(tile->kind == GRZ_TILE_SOLID
                          ? grz_box(shape, 0, 0, w, h)
                          : grz_polygon(shape, tile->kind == GRZ_TILE_FLOOR ? below : above, 4));
            assert_ok(grz_shift(shape, snapped(s->map.origin.x) + i % SIDE * w,
                                snapped(s->map.origin.y) + row * h));
        }
    }
}

static void build_slope(slope *s, rng *r, bool backed) {
    const int32_t run = random_int(r, 1, 3);
    const bool mirrored = random_chance(r, 50);
    const bool ceiling = random_chance(r, 50);
    const double rise = snapped(any_length(r, 4, 12));
    *s = (slope){.map = {.cells = s->cells,
                         .columns = SIDE,
                         .rows = SIDE,
                         .tile_height = rise * run,
                         .tiles = s->tiles,
                         .tile_count = 2 + run,
                         .open = true}};
    s->map.tile_width = any_length(r, 8, 24);
    s->map.origin.x = any_length(r, -999, 999);
    s->map.origin.y = any_length(r, -999, 999);
    s->tiles[1].kind = GRZ_TILE_SOLID;
    for (int32_t i = 0; i < run; i++) {
        s->tiles[2 + i] = (grz_tile){.kind = ceiling ? GRZ_TILE_CEILING : GRZ_TILE_FLOOR,
                                     .left = (run - i - mirrored) * rise,
                                     .right = (run - i - !mirrored) * rise};
    }
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        const int32_t x = mirrored ? SIDE - 1 - i % SIDE : i % SIDE;
        const int32_t y = ceiling ? SIDE - 1 - i / SIDE : i / SIDE;
        s->cells[i] = (uint8_t)(y == x / run ? 2 + x % run : backed && y > x / run);
    }
    const double width = snapped(s->map.tile_width);
    s->start = (grz_vec){snapped(s->map.origin.x) + mirrored * SIDE * width,
                         snapped(s->map.origin.y) + ceiling * SIDE * rise * run};
    s->step = (grz_vec){mirrored ? -width : width, ceiling ? -rise : rise};
    s->normal = (grz_vec){mirrored ? -rise : rise, ceiling ? width : -width};
    add_slope_shapes(s);
}

static ground slope_ground(const slope *s, bool as_map) {
    return (ground){as_map ? &s->map : NULL, s->shapes, s->count};
}

/* A point, a box or a triangle that stands on a joint of the slope by one corner. */
static grz_shape on_joint(const slope *s, rng *r, int32_t kind, int32_t joint) {
    const grz_vec at = {s->start.x + joint * s->step.x, s->start.y + joint * s->step.y};
    const double w = copysign(snapped(any_length(r, 1, 20)), s->normal.x);
    const double h = copysign(snapped(any_length(r, 1, 20)), s->normal.y);
    const grz_vec corners[] = {at, {at.x + w, at.y + h / 2}, {at.x + w / 2, at.y + h}};
    grz_shape shape;
    assert_ok(kind == 0   ? grz_point(&shape, at.x, at.y)
              : kind == 1 ? grz_box(&shape, at.x + fmin(w, 0), at.y + fmin(h, 0), fabs(w), fabs(h))
                          : grz_polygon(&shape, corners, 3));
    return shape;
}

/* A move into a surface, often along an axis, where the seams run. */
static grz_vec move_against(rng *r, grz_vec normal) {
    for (;;) {
        const double x = random_chance(r, 25) ? 0 : snapped(any_length(r, -9, 9));
        const double y = random_chance(r, 25) ? 0 : snapped(any_length(r, -9, 9));
        if (x * normal.x + y * normal.y < 0) {
            return (grz_vec){x, y};
        }
    }
}

TEST(whatever_lands_on_a_joint_gets_the_normal_of_the_slope) {
    static slope s;
    rng r = {31};
    for (int32_t round = 0; round < 200; round++) {
        const bool backed = round % 4 != 0;
        build_slope(&s, &r, backed);
        for (int32_t i = 0; i < 60; i++) {
            grz_shape mover = on_joint(&s, &r, i % 3, random_int(&r, 4, 8));
            const grz_vec by = move_against(&r, s.normal);
            const int32_t lead = random_int(&r, 0, 2);
            assert_ok(grz_shift(&mover, -by.x * lead, -by.y * lead));
            const grz_impact hit = sweep(slope_ground(&s, i / 3 % 2), &mover,
                                         (grz_vec){3 * by.x, 3 * by.y}, i / 6 % 2);
            assert_true(hit.hit);
            assert_near(hit.time, lead / 3.0, 1e-8);
            assert_normal(hit.normal, s.normal);
            assert_near(hit.travel.x, by.x * lead, backed ? 0 : UNIT_PX);
            assert_near(hit.travel.y, by.y * lead, backed ? 0 : UNIT_PX);
        }
    }
}

TEST(a_long_ray_that_all_but_hits_a_joint_gets_it_too) {
    static slope s;
    rng r = {32};
    for (int32_t i = 0; i < 300; i++) {
        build_slope(&s, &r, true);
        /* It passes the joint about a millionth of a unit to one side. */
        const grz_vec toward = {copysign(UNIT_PX, -s.normal.x), copysign(UNIT_PX, -s.normal.y)};
        const int32_t lead = random_int(&r, 1 << 20, 1 << 21);
        const int32_t miss = i % 2 ? 1 : -1;
        grz_shape point = on_joint(&s, &r, 0, 6);
        assert_ok(grz_shift(&point, -toward.x, -toward.y * lead));
        const grz_vec by = {2 * toward.x, (2 * lead + miss) * toward.y};
        assert_normal(sweep(slope_ground(&s, true), &point, by, false).normal, s.normal);
    }
}

TEST(a_slide_over_joints_keeps_the_part_of_each_move_along_the_slope) {
    static slope s;
    rng r = {33};
    for (int32_t round = 0; round < 600; round++) {
        build_slope(&s, &r, round % 5 < 3);
        const double length = hypot(s.step.x, s.step.y);
        const grz_vec along = {s.step.x / length, s.step.y / length};
        /* Every other move would end on a joint again, were it not for rounding. */
        const double push = round % 2 ? 0.25 : any_length(&r, 1, 9) / 50;
        const double pace = round % 2 ? 0.5 : any_length(&r, -1, 1) / 3;
        const grz_vec move = {s.step.x * pace - s.normal.x * push,
                              s.step.y * pace - s.normal.y * push};
        grz_shape mover = on_joint(&s, &r, round % 3, 5);
        for (int32_t tick = 0; tick < 8; tick++) {
            const grz_vec was = grz_position(&mover);
            grz_vec velocity = move;
            move_ball(slope_ground(&s, round / 6 % 2), &mover, &velocity, 0);
            const grz_vec now = grz_position(&mover);
            assert_near(now.x - was.x, along.x * pace * length, 1.0 / 32);
            assert_near(now.y - was.y, along.y * pace * length, 1.0 / 32);
        }
    }
}

TEST(a_point_that_slides_onto_a_joint_leaves_it_only_on_its_own_side) {
    static slope s;
    rng r = {37};
    for (int32_t round = 0; round < 200; round++) {
        build_slope(&s, &r, false);
        const ground g = slope_ground(&s, round % 2);
        const int32_t way = round / 2 % 2 ? 1 : -1;
        grz_shape point = on_joint(&s, &r, 0, 6 - way);
        const grz_impact slide = sweep(g, &point, (grz_vec){way * s.step.x, way * s.step.y}, true);
        assert_false(slide.hit);
        assert_ok(grz_shift(&point, slide.travel.x, slide.travel.y));
        for (int32_t i = 0; i < 20; i++) {
            const grz_vec in = move_against(&r, s.normal);
            const grz_impact hit = sweep(g, &point, in, true);
            assert_true(hit.hit && hit.travel.x == 0 && hit.travel.y == 0);
            assert_normal(hit.normal, s.normal);
            assert_false(sweep(g, &point, (grz_vec){-in.x, -in.y}, true).hit);
        }
    }
}

/* A roof of two segments, of two slim triangles, of a laser's links, or of one-way tiles. */
TEST(a_point_on_the_ridge_of_a_hollow_roof_does_not_fall_in) {
    static const uint8_t cells[] = {1, 2};
    const grz_vec slim[][3] = {{{0, 9}, {9, 0}, {2, 9}}, {{0, 0}, {9, 9}, {7, 9}}};
    const grz_laser_point links[] = {{0, 9, 0}, {9, 0, 0}, {18, 9, 0}};
    const grz_laser laser = {.points = links, .count = 3};
    grz_shape segments[2];
    grz_shape in_tile[2];
    grz_shape point;
    assert_ok(grz_point(&point, 9, 0));
    for (int32_t i = 0; i < 2; i++) {
        assert_ok(grz_capsule(&segments[i], 9, 0, i * 18, 9, 0));
        assert_ok(grz_polygon(&in_tile[i], slim[i], 3));
    }
    for (int32_t i = 0; i < 4 * 5; i++) {
        const grz_tile_kind kind = i % 4 == 0 ? GRZ_TILE_SOLID : GRZ_TILE_ONE_WAY;
        const grz_tile tiles[] = {{.kind = GRZ_TILE_EMPTY},
                                  {.kind = kind, .shapes = &in_tile[0], .shape_count = 1},
                                  {.kind = kind, .shapes = &in_tile[1], .shape_count = 1}};
        const grz_tilemap map = {.cells = cells,
                                 .columns = 2,
                                 .rows = 1,
                                 .tile_width = 9,
                                 .tile_height = 9,
                                 .tiles = tiles,
                                 .tile_count = 3,
                                 .open = true};
        const ground g = {i % 4 < 2 ? &map : NULL, segments, 2};
        const int32_t lean = i / 4 - 2;
        const grz_vec moves[] = {{lean * 0.7, 5}, {lean < 0 ? -5 : 5, lean * 0.7}};
        for (int32_t m = 0; m < 2; m++) {
            grz_impact hit = sweep(g, &point, moves[m], true);
            if (i % 4 == 3) {
                assert_ok(grz_laser_sweep(&laser, &point, moves[m].x, moves[m].y, &sliding, &hit));
            }
            assert_int_equal(hit.hit, m == 0);
            if (hit.hit) {
                assert_exactly(hit.time, 0);
                assert_normal(hit.normal, (grz_vec){0, -1});
            }
        }
    }
}

TEST(a_ball_loses_no_tick_on_a_slanted_wall) {
    rng r = {34};
    for (int32_t round = 0; round < 400; round++) {
        const grz_vec along = grz_direction(any_length(&r, 0, 360));
        const grz_vec out = {along.y, -along.x};
        grz_shape wall;
        grz_shape ball;
        assert_ok(grz_capsule(&wall, -900 * along.x, -900 * along.y, 900 * along.x, 900 * along.y,
                              round % 2 * 1.7));
        assert_ok(round % 3 ? grz_circle(&ball, 9 * out.x, 9 * out.y, any_length(&r, 1, 7))
                            : grz_turned_box(&ball, 9 * out.x, 9 * out.y, 5.3, 7.1, round));
        const double pace = any_length(&r, -300, 300) / 60;
        const double push = any_length(&r, 10, 300) / 60;
        for (int32_t tick = 0; tick < 40; tick++) {
            const grz_vec was = grz_position(&ball);
            grz_vec velocity = {pace * along.x - push * out.x, pace * along.y - push * out.y};
            move_ball((ground){NULL, &wall, 1}, &ball, &velocity, 0);
            const grz_vec now = grz_position(&ball);
            assert_near((now.x - was.x) * along.x + (now.y - was.y) * along.y, pace, 1.0 / 32);
            assert_false(reference_penetrates(&ball, &wall));
        }
    }
}

/* Where a billiard ball is between walls at 0 and `room`, after an unfolded path. */
static double folded(double path, double room) {
    return fabs(remainder(path, 2 * room));
}

TEST(a_point_bounces_out_of_an_inside_corner) {
    static const uint8_t cells[] = {1, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 1, 1, 1};
    rng r = {35};
    for (int32_t round = 0; round < 240; round++) {
        const double tile = round % 3 == 1 ? 1 : snapped(any_length(&r, 4, 20));
        grz_tilemap map = {
            .cells = cells, .columns = 4, .rows = 4, .tile_width = tile, .tile_height = tile};
        map.origin.x = any_length(&r, -99, 99);
        map.origin.y = any_length(&r, -99, 99);
        const grz_vec inside = {snapped(map.origin.x) + tile, snapped(map.origin.y) + tile};
        test_mask store;
        const grz_shape mask =
            mask_from_text(&store, "####/#..#/#..#/####", map.origin.x, map.origin.y);
        grz_shape boxes[16] = {{0}};
        for (int32_t i = 0; i < 16; i++) {
            const int32_t row = i / 4;
            assert_ok(grz_box(&boxes[i], inside.x + (i % 4 - 1) * tile, inside.y + (row - 1) * tile,
                              tile * cells[i], tile));
        }
        const ground forms[] = {{&map, NULL, 0}, {NULL, &mask, 1}, {NULL, boxes, 16}};

        /* It reaches a corner halfway through the first tick, or at the end of it. */
        const grz_vec corner = {(round >> 2 & 1) * 2 * tile, (round >> 3 & 1) * 2 * tile};
        const double x = copysign(snapped(tile * any_length(&r, 1, 9) / 20), corner.x - tile);
        const double y = copysign(snapped(tile * any_length(&r, 1, 9) / 20), corner.y - tile);
        const int32_t speed = 1 + round % 2;
        grz_vec velocity = {speed * x, speed * y};
        grz_shape ball;
        assert_ok(grz_point(&ball, inside.x + corner.x - x, inside.y + corner.y - y));
        for (int32_t tick = 1; tick <= 30; tick++) {
            move_ball(forms[round % 3], &ball, &velocity, 1);
            assert_near(grz_position(&ball).x - inside.x,
                        folded(corner.x + (tick * speed - 1) * x, 2 * tile), 1.0 / 16);
            assert_near(grz_position(&ball).y - inside.y,
                        folded(corner.y + (tick * speed - 1) * y, 2 * tile), 1.0 / 16);
        }
    }
}

TEST(a_point_lands_on_the_joint_of_one_way_tiles) {
    static const uint8_t cells[] = {1, 1};
    const grz_tile tiles[] = {{.kind = GRZ_TILE_EMPTY}, {.kind = GRZ_TILE_ONE_WAY}};
    const grz_tilemap map = {.cells = cells,
                             .columns = 2,
                             .rows = 1,
                             .tile_width = 16.3,
                             .tile_height = 8,
                             .tiles = tiles,
                             .tile_count = 2,
                             .open = true};
    for (int32_t i = 0; i < 3 * 2 * 2; i++) {
        const grz_vec by = {(i % 3 - 1) * 4, 6};
        const double lead = i / 3 % 2 * 0.5;
        grz_shape point;
        assert_ok(grz_point(&point, 16.3 - by.x * lead, -by.y * lead));
        const grz_impact hit = sweep((ground){&map, NULL, 0}, &point, by, i / 6);
        assert_exactly(hit.time, lead);
        assert_normal(hit.normal, (grz_vec){0, -1});
    }
}

TEST(a_point_is_stopped_by_a_seam_and_not_by_two_corners_in_turn) {
    test_mask store;
    grz_shape point;
    assert_ok(grz_point(&point, 1.3, -1));
    const grz_shape apart = mask_from_text(&store, "#./../.#", 0.3, 0);
    assert_false(sweep((ground){NULL, &apart, 1}, &point, (grz_vec){0, 8}, true).hit);
    const grz_shape pinch = mask_from_text(&store, "#./#./.#", 0.3, 0);
    assert_exactly(sweep((ground){NULL, &pinch, 1}, &point, (grz_vec){0, 8}, true).time, 3.0 / 8);
}

TEST(what_starts_in_a_seam_hits_one_of_its_sides) {
    grz_shape blocks[3];
    grz_shape movers[2];
    for (int32_t i = 0; i < 3; i++) {
        assert_ok(grz_box(&blocks[i], i * 8, 0, 8, 8));
    }
    assert_ok(grz_point(&movers[0], 16, 2.3));
    assert_ok(grz_capsule(&movers[1], 16, 2.3, 16, 4, 0));
    for (int32_t i = 0; i < 2; i++) {
        const grz_impact hit = sweep((ground){NULL, blocks, 3}, &movers[i], (grz_vec){0, 2}, true);
        assert_exactly(hit.time, 0);
        assert_in_range(hit.index, 1, 2);
    }
}

/* A convex polygon cut into a fan of triangles has real corners at its joints. */
TEST(pieces_give_the_normal_of_the_whole) {
    rng r = {36};
    int32_t hits = 0;
    for (int32_t round = 0; round < 6000; round++) {
        const double grain = round % 2 ? 1 : 77 * UNIT_PX;
        grz_shape whole = random_convex(&r, 8, grain);
        while (whole.kind != GRZ_POLYGON || whole.count < 4) {
            whole = random_convex(&r, 8, grain);
        }
        grz_shape fan[GRZ_MAX_CORNERS];
        for (int32_t i = 0; i < whole.count - 2; i++) {
            fan[i] =
                (grz_shape){.kind = GRZ_POLYGON,
                            .count = 3,
                            .points = {whole.points[0], whole.points[i + 1], whole.points[i + 2]}};
        }
        grz_shape mover = random_convex(&r, 4, grain);
        const grz_fixed_vec aim = whole.points[random_int(&r, 0, whole.count - 1)];
        const grz_vec by = {random_int(&r, -9, 9) * grain, (round % 19 - 9) * grain};
        assert_ok(grz_shift(&mover, (aim.x - mover.points[0].x) * UNIT_PX - by.x,
                            (aim.y - mover.points[0].y) * UNIT_PX - by.y));
        const grz_vec far = {2 * by.x, 2 * by.y};
        const grz_impact one = sweep((ground){NULL, &whole, 1}, &mover, far, false);
        const grz_impact many = sweep((ground){NULL, fan, whole.count - 2}, &mover, far, false);
        assert_int_equal(many.hit, one.hit);
        if (one.hit && one.time > 0 && mover.radius == 0) {
            hits++;
            assert_near(many.time, one.time, 1e-8);
            assert_normal(many.normal, one.normal);
        }
    }
    assert_true(hits > 1500);
}

TEST(a_square_ball_bounces_off_the_seam_of_two_boxes) {
    grz_shape bricks[2];
    grz_shape ball;
    grz_impact hits[2];
    assert_ok(grz_box(&bricks[0], 16, 0, 16, 8));
    assert_ok(grz_box(&bricks[1], 0, 0, 16, 8));
    assert_ok(grz_box(&ball, 8, -8, 4, 4));
    assert_int_equal(grz_sweep_all(&ball, 8, 8, bricks, 2, NULL, hits, 2), 2);
    assert_normal(hits[0].normal, (grz_vec){-1, -1});
    assert_int_equal(grz_sweep_all(&ball, 8, 8, bricks, 2, &sliding, hits, 2), 1);
    assert_normal(hits[0].normal, (grz_vec){0, -1});
    assert_int_equal(hits[0].index, 1);
    assert_exactly(hits[0].stop.x, 12);
    assert_int_equal(grz_sweep_all(&ball, 8, 8, bricks, 2, &sliding, NULL, 0), 1);
    assert_int_equal(grz_sweep_all(&ball, 8, -8, bricks, 2, &sliding, hits, 2), 0);
    assert_int_equal(hits[0].index, -1);
}

TEST(the_rows_of_a_moving_mask_are_one_side) {
    test_mask store;
    const grz_shape mover = mask_from_text(&store, "##/##/##/##", 0, 0);
    grz_shape blocks[2] = {{0}};
    for (int32_t row = 1; row < 4; row++) {
        assert_ok(grz_box(&blocks[1], 5, 3 + row, 9, 9));
        const grz_impact hit = sweep((ground){NULL, blocks, 2}, &mover, (grz_vec){6, 6}, false);
        assert_exactly(hit.time, 0.5);
        assert_normal(hit.normal, (grz_vec){-1, 0});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_lands_on_a_joint_gets_the_normal_of_the_slope),
        cmocka_unit_test(a_long_ray_that_all_but_hits_a_joint_gets_it_too),
        cmocka_unit_test(a_slide_over_joints_keeps_the_part_of_each_move_along_the_slope),
        cmocka_unit_test(a_point_that_slides_onto_a_joint_leaves_it_only_on_its_own_side),
        cmocka_unit_test(a_point_on_the_ridge_of_a_hollow_roof_does_not_fall_in),
        cmocka_unit_test(a_ball_loses_no_tick_on_a_slanted_wall),
        cmocka_unit_test(a_point_bounces_out_of_an_inside_corner),
        cmocka_unit_test(a_point_lands_on_the_joint_of_one_way_tiles),
        cmocka_unit_test(a_point_is_stopped_by_a_seam_and_not_by_two_corners_in_turn),
        cmocka_unit_test(what_starts_in_a_seam_hits_one_of_its_sides),
        cmocka_unit_test(pieces_give_the_normal_of_the_whole),
        cmocka_unit_test(a_square_ball_bounces_off_the_seam_of_two_boxes),
        cmocka_unit_test(the_rows_of_a_moving_mask_are_one_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

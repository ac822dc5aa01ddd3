/* Move on tiles whose shapes are polygons, circles, capsules and bare segments. */
#include <math.h>

#include "sketch.h"
#include "support/units.h"

__extension__ typedef __int128 big;

enum { COLUMNS = 12, ROWS = 9, CELLS = COLUMNS * ROWS, MOST_SHAPES = 2 };

static const double unit = 1.0 / 256;

/* Each cell has a tile of its own. The map points into the level, so it must not be copied. */
typedef struct level {
    grz_tilemap map;
    uint8_t cells[CELLS];
    grz_tile tiles[CELLS];
    grz_shape shapes[CELLS][MOST_SHAPES];
} level;

static level here;

static void clear_level(level *out, double width, double height) {
    for (int32_t i = 0; i < CELLS; i++) {
        out->cells[i] = (uint8_t)i;
        out->tiles[i] = (grz_tile){.shapes = out->shapes[i]};
    }
    out->map = (grz_tilemap){.cells = out->cells,
                             .columns = COLUMNS,
                             .rows = ROWS,
                             .tile_width = width,
                             .tile_height = height,
                             .tiles = out->tiles,
                             .tile_count = CELLS};
}

static grz_shape *new_shape(level *in, int32_t column, int32_t row, grz_tile_kind kind) {
    grz_tile *tile = &in->tiles[row * COLUMNS + column];
    tile->kind = kind;
    return &in->shapes[row * COLUMNS + column][tile->shape_count++];
}

static grz_moved move_here(grz_rect *body, double dx, double dy, grz_move_options options) {
    grz_moved moved;
    assert_ok(grz_move(body, dx, dy, &here.map, &options, &moved));
    return moved;
}

static grz_touch ground_of(const level *in, grz_rect body) {
    grz_touch ground;
    assert_ok(grz_probe(&body, GRZ_DOWN, &in->map, NULL, &ground));
    return ground;
}

static const grz_move_options plain = {0};

TEST(every_call_stops_at_a_bevelled_tile) {
    const grz_vec corners[] = {{0, 3}, {3, 0}, {16, 0}, {16, 16}, {0, 16}};
    clear_level(&here, 16, 16);
    for (int32_t column = 0; column < COLUMNS; column++) {
        assert_ok(grz_polygon(new_shape(&here, column, 2, GRZ_TILE_SOLID), corners, 5));
    }
    grz_rect body = {4, 0, 10, 10};
    assert_int_equal(move_here(&body, 0, 99, plain).blocked, GRZ_DOWN);
    assert_at(body, 4, 22);
    assert_at(ground_of(&here, body).point, 9, 32);
    assert_int_equal(move_here(&body, 100, 1, (grz_move_options){.stay_grounded = true}).blocked,
                     GRZ_DOWN);
    assert_at(body, 104, 22);
    assert_ok(grz_step(&body, 1, 1, &here.map, NULL));
    assert_at(body, 105, 22);

    double x[] = {4};
    double y[] = {0};
    const grz_batch batch = {.count = 1,
                             .kind = GRZ_BOXES,
                             .x = GRZ_ARRAY(x),
                             .y = GRZ_ARRAY(y),
                             .width = GRZ_SAME(10),
                             .height = GRZ_SAME(10),
                             .velocity_x = GRZ_SAME(0),
                             .velocity_y = GRZ_SAME(99)};
    assert_ok(grz_move_batch(&batch, &here.map, NULL, NULL));
    assert_exactly(y[0], 22);

    static uint8_t memory[GRZ_WORLD_BYTES(4, 16)];
    grz_world *world;
    grz_shape box;
    grz_body slider;
    grz_moved moved;
    assert_ok(grz_world_create_in(&world, &(grz_world_options){.bodies = 4, .pairs = 16}, memory,
                                  sizeof memory));
    assert_ok(grz_world_set_map(world, &here.map, 1));
    assert_ok(grz_box(&box, 0, 0, 10, 10));
    assert_ok(grz_world_add(world, &box, 4, 0, NULL, &slider));
    assert_ok(grz_world_slide(world, slider, 0, 99, NULL, &moved));
    assert_int_equal(moved.blocked, GRZ_DOWN);
    assert_ok(grz_world_slide(world, slider, 0, -22, NULL, &moved));
    assert_int_equal(moved.blocked, 0);
    assert_ok(grz_world_slide(world, slider, 0, -unit, NULL, &moved));
    assert_int_equal(moved.blocked, GRZ_UP);
}

TEST(a_circle_is_ground_a_wall_and_a_ceiling) {
    clear_level(&here, 16, 16);
    assert_ok(grz_circle(new_shape(&here, 1, 1, GRZ_TILE_SOLID), 8, 8, 5));
    grz_rect body = {13, 0, 8, 8};
    move_here(&body, 0, 99, plain);
    assert_at(body, 13, 12);
    assert_at(ground_of(&here, body).point, 21, 20);
    assert_near(ground_of(&here, body).normal.x, -0.6, 1e-8);

    grz_touch touches[4];
    const grz_move_options listing = {
        .stay_grounded = true, .touches = touches, .touch_capacity = 4};
    assert_int_equal(move_here(&body, 15, 1, listing).touch_count, 1);
    assert_at(body, 28, 13);

    body = (grz_rect){0, 20, 8, 8};
    assert_int_equal(move_here(&body, 99, 0, listing).blocked, GRZ_RIGHT);
    assert_at(body, 11, 20);
    assert_at(touches[0].point, 19, 24);
    body = (grz_rect){28, 40, 8, 8};
    assert_int_equal(move_here(&body, 0, -99, plain).blocked, GRZ_UP);
    assert_at(body, 28, 27);
}

TEST(a_one_way_ramp_carries_from_above_and_lets_through_from_below) {
    for (int32_t radius = 0; radius < 2; radius++) {
        clear_level(&here, 32, 32);
        assert_ok(grz_capsule(new_shape(&here, 1, 1, GRZ_TILE_ONE_WAY), 4, 28, 28, 10, 4 * radius));
        const double top = 43 - 5 * radius;
        grz_rect body = {40, 90, 8, 8};
        assert_int_equal(move_here(&body, 0, -80, plain).blocked, 0);
        assert_int_equal(move_here(&body, 0, 80, plain).blocked, GRZ_DOWN);
        assert_at(body, 40, top);
        move_here(&body, 4, 1, plain);
        assert_at(body, 44, top - 3);
        move_here(&body, 0, 1, (grz_move_options){.drop_through = true});
        assert_int_equal(move_here(&body, 0, 30, plain).blocked, 0);
    }
}

TEST(a_climb_passes_to_a_steeper_slope_that_cuts_across) {
    clear_level(&here, 32, 32);
    assert_ok(grz_capsule(new_shape(&here, 1, 0, GRZ_TILE_SOLID), 0, 32, 32, 24, 0));
    assert_ok(grz_capsule(new_shape(&here, 1, 0, GRZ_TILE_SOLID), 10, 32, 31, 11, 0));
    grz_rect body = {28, 28, 4, 4};
    assert_int_equal(move_here(&body, 25, 1, plain).blocked, GRZ_DOWN);
    assert_at(body, 53, 13);
}

typedef struct point {
    int64_t x, y;
} point;

static bool overlap_on_axis(point axis, const point *a, int32_t a_count, const point b[4]) {
    bool a_above = false;
    bool b_above = false;
    for (int32_t i = 0; i < 4 * a_count; i++) {
        const int64_t ahead =
            axis.x * (a[i / 4].x - b[i % 4].x) + axis.y * (a[i / 4].y - b[i % 4].y);
        a_above |= ahead > 0;
        b_above |= ahead < 0;
    }
    return (a_above && b_above) || (axis.x == 0 && axis.y == 0);
}

static bool nearer_than(point p, point a, point b, big radius) {
    const point edge = {b.x - a.x, b.y - a.y};
    const point to = {p.x - a.x, p.y - a.y};
    const big length = edge.x * edge.x + edge.y * edge.y;
    const big along = edge.x * to.x + edge.y * to.y;
    const big across = edge.x * to.y - edge.y * to.x;
    return to.x * to.x + to.y * to.y < radius * radius ||
           (along > 0 && along < length && across * across < radius * radius * length);
}

/* By separating axes, and by the distance from each corner to each edge. Touching is outside. */
static bool inside_shape(const grz_shape *shape, point low, point high) {
    const point box[] = {low, {high.x, low.y}, high, {low.x, high.y}};
    point core[GRZ_MAX_CORNERS] = {{0, 0}};
    const int32_t count = shape->count;
    for (int32_t i = 0; i < count; i++) {
        core[i] = (point){shape->points[i].x, shape->points[i].y};
    }
    bool inside = overlap_on_axis((point){1, 0}, core, count, box) &&
                  overlap_on_axis((point){0, 1}, core, count, box);
    for (int32_t i = 0; inside && i < count; i++) {
        const point next = core[(i + 1) % count];
        inside = overlap_on_axis((point){next.y - core[i].y, core[i].x - next.x}, core, count, box);
    }
    for (int32_t i = 0; shape->radius > 0 && i < 4 * count; i++) {
        inside |= nearer_than(box[i % 4], core[i / 4], core[(i / 4 + 1) % count], shape->radius) ||
                  nearer_than(core[i / 4], box[i % 4], box[(i + 1) % 4], shape->radius);
    }
    return inside;
}

static int64_t units(double pixels) {
    return (int64_t)nearest_units(pixels);
}

/* Whether a body is in a shape of this kind, or outside the map. */
static bool inside_level(const level *in, grz_rect body, grz_tile_kind kind) {
    const point tile = {units(in->map.tile_width), units(in->map.tile_height)};
    const point low = {units(body.x) - units(in->map.origin.x),
                       units(body.y) - units(in->map.origin.y)};
    const point high = {low.x + units(body.width), low.y + units(body.height)};
    bool inside = low.x < 0 || low.y < 0 || high.x > COLUMNS * tile.x || high.y > ROWS * tile.y;
    for (int64_t y = low.y / tile.y * tile.y; !inside && y < high.y; y += tile.y) {
        for (int64_t x = low.x / tile.x * tile.x; x < high.x; x += tile.x) {
            const grz_tile *cell = &in->tiles[y / tile.y * COLUMNS + x / tile.x];
            for (int32_t i = 0; cell->kind == kind && i < cell->shape_count; i++) {
                inside |= inside_shape(&cell->shapes[i], (point){low.x - x, low.y - y},
                                       (point){high.x - x, high.y - y});
            }
        }
    }
    return inside;
}

static bool inside_solid(grz_rect body, double dx, double dy) {
    return inside_level(&here, (grz_rect){body.x + dx, body.y + dy, body.width, body.height},
                        GRZ_TILE_SOLID);
}

/* A length in steps of `grain`, which is a unit for tiny levels and 1/60 px for a game's. */
static double some(rng *r, double grain, double low, double high) {
    return grain * random_int(r, (int32_t)ceil(low / grain), (int32_t)floor(high / grain));
}

static void random_shape(grz_shape *out, rng *r, double width, double height) {
    const int32_t kind = random_int(r, 0, 3);
    const double radius = kind < 2 ? some(r, unit, 0, fmin(width, height) / 2) : 0;
    grz_vec at[4];
    do {
        for (int32_t i = 0; i < 4; i++) {
            at[i].x =
                i > 0 && random_chance(r, 10) ? at[i - 1].x : some(r, unit, radius, width - radius);
            at[i].y = i > 0 && random_chance(r, 10) ? at[i - 1].y
                                                    : some(r, unit, radius, height - radius);
        }
    } while (GRZ_OK != (kind == 0  ? grz_circle(out, at[0].x, at[0].y, radius)
                        : kind < 3 ? grz_capsule(out, at[0].x, at[0].y, at[1].x, at[1].y, radius)
                                   : grz_polygon(out, at, random_int(r, 3, 4))));
}

/* Tiles are 8 to 24 times this: as in a game, so tiny that ties are common, or near the limit. */
static double scale_of(int32_t round) {
    return round % 2 ? unit : round % 100 ? 1 : 500;
}

/* Empties the level, and returns the grain of its lengths. */
static double start_level(rng *r, double size) {
    clear_level(&here, some(r, unit, 8 * size, 24 * size), some(r, unit, 8 * size, 24 * size));
    here.map.origin =
        (grz_vec){random_int(r, -60000, 60000) / 60.0, random_int(r, -600, 600) / 60.0};
    return size < 1 ? unit : 1.0 / 60;
}

static grz_rect free_body(rng *r, double grain) {
    const double width = here.map.tile_width;
    const double height = here.map.tile_height;
    for (;;) {
        const grz_rect body = {
            (nearest_units(here.map.origin.x) * unit) + some(r, unit, 0, COLUMNS * width),
            (nearest_units(here.map.origin.y) * unit) + some(r, unit, 0, ROWS * height),
            some(r, grain, unit, 1.3 * width), some(r, grain, 2 * unit, 1.3 * height)};
        if (!inside_solid(body, 0, 0)) {
            return body;
        }
    }
}

static double some_speed(rng *r, double grain) {
    const double most =
        fmin(here.map.tile_width * (random_chance(r, 90) ? 0.4 : 8), GRZ_MAX_EXTENT);
    return random_chance(r, 15) ? 0 : some(r, grain, -most, most);
}

/* A diagonal of bare segments cuts each level in two. */
static bool below_diagonal(grz_rect body) {
    return (units(body.y) + units(body.height) - units(here.map.origin.y)) *
               units(here.map.tile_width) >
           (units(body.x) - units(here.map.origin.x)) * units(here.map.tile_height);
}

static void scatter_shapes(rng *r) {
    const double width = here.map.tile_width;
    const double height = here.map.tile_height;
    for (int32_t i = 0; i < CELLS; i++) {
        const bool on_diagonal = i % COLUMNS == i / COLUMNS;
        const grz_tile_kind kind =
            on_diagonal || random_chance(r, 80) ? GRZ_TILE_SOLID : GRZ_TILE_ONE_WAY;
        if (on_diagonal) {
            assert_ok(grz_capsule(new_shape(&here, i, 0, kind), 0, 0, width, height, 0));
        }
        while (here.tiles[i].shape_count < MOST_SHAPES && random_chance(r, 35)) {
            random_shape(new_shape(&here, i, 0, kind), r, width, height);
        }
    }
    assert_ok(grz_tilemap_check(&here.map));
}

TEST(a_free_body_enters_no_shape_and_stops_only_against_one) {
    rng r = {21};
    int32_t landings = 0;
    for (int32_t round = 0; round < 500; round++) {
        const double grain = start_level(&r, scale_of(round));
        scatter_shapes(&r);
        grz_move_options options = {.drop_through = random_chance(&r, 50)};
        options.stay_grounded = random_chance(&r, 50);
        options.nudge = random_chance(&r, 20) ? here.map.tile_width / 4 : 0;
        options.step_up = random_chance(&r, 30) ? here.map.tile_height / 2 : 0;
        grz_rect body = free_body(&r, grain);
        for (int32_t tick = 0; tick < 300; tick++) {
            const grz_rect start = body;
            const double dx = some_speed(&r, grain);
            const double dy = some_speed(&r, grain);
            const grz_moved moved = move_here(&body, dx, dy, options);
            const bool whole_x = units(body.x) == units(start.x) + units(dx);
            const bool landed =
                units(dx) == 0 && moved.blocked && options.drop_through && options.nudge == 0;
            const bool flush = !landed || inside_solid(body, 0, copysign(unit, dy));
            if (moved.stuck || inside_solid(body, 0, 0) ||
                below_diagonal(body) != below_diagonal(start) || !flush ||
                (!whole_x && options.nudge == 0 && !(moved.blocked & (GRZ_LEFT | GRZ_RIGHT)))) {
                fail_msg("round %d, tick %d", round, tick);
            }
            landings += landed;
            body = tick % 30 == 29 ? free_body(&r, grain) : body;
        }
    }
    assert_true(landings > 2000);
}

TEST(a_body_inside_a_shape_is_pushed_out_by_the_shortest_way) {
    static const grz_vec ways[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    rng r = {22};
    int32_t pushes = 0;
    for (int32_t round = 0; round < 300; round++) {
        start_level(&r, unit);
        scatter_shapes(&r);
        for (int32_t i = 0; i < 20; i++) {
            grz_rect body = free_body(&r, unit);
            body.x += some(&r, unit, -8 * unit, 8 * unit);
            body.y += some(&r, unit, -8 * unit, 8 * unit);
            grz_vec expected = {body.x, body.y};
            bool freed = false;
            for (int32_t k = 0; !freed && k < 4 * 13; k++) {
                const int32_t length = k / 4;
                const grz_vec by = {ways[k % 4].x * length * unit, ways[k % 4].y * length * unit};
                freed = fabs(by.x) <= here.map.tile_width / 2 &&
                        fabs(by.y) <= here.map.tile_height / 2 && !inside_solid(body, by.x, by.y);
                expected = freed ? (grz_vec){body.x + by.x, body.y + by.y} : expected;
                pushes += freed && length > 0;
            }
            assert_int_equal(move_here(&body, 0, 0, plain).stuck, !freed);
            assert_at(body, expected.x, expected.y);
        }
    }
    assert_true(pushes > 1000);
}

/* One shape alone, from which a body that it holds up must never be more than a unit. */
TEST(a_walker_keeps_its_x_and_the_top_of_any_shape) {
    rng r = {23};
    for (int32_t round = 0; round < 3000; round++) {
        const double grain = start_level(&r, scale_of(round < 1000 ? round : round % 2 + 1));
        const grz_tile_kind kind = round % 3 ? GRZ_TILE_SOLID : GRZ_TILE_ONE_WAY;
        grz_shape *shape = new_shape(&here, 5, 4, kind);
        random_shape(shape, &r, here.map.tile_width, here.map.tile_height);
        const grz_rect bounds = grz_bounds(shape);
        const double left =
            nearest_units(here.map.origin.x) * unit + 5 * here.map.tile_width + bounds.x;
        grz_rect body = {.y = nearest_units(here.map.origin.y) * unit};
        body.width = some(&r, grain, 2 * unit, here.map.tile_width);
        body.height = some(&r, grain, 2 * unit, here.map.tile_height);
        const double first = left - nearest_units(body.width) * unit + unit;
        body.x = some(&r, unit, first, left + bounds.width - unit);
        for (int32_t row = 0; row < 5; row++) {
            move_here(&body, 0, here.map.tile_height, plain);
        }
        for (int32_t tick = 0; tick < 10; tick++) {
            const double goal = fmax(
                body.x - GRZ_MAX_EXTENT,
                fmin(body.x + GRZ_MAX_EXTENT, some(&r, unit, first, left + bounds.width - unit)));
            move_here(&body, goal - body.x, some(&r, grain, 0, 1),
                      (grz_move_options){.stay_grounded = true});
            const grz_rect lower = {body.x, body.y + unit, body.width, body.height};
            if (body.x != goal || inside_level(&here, body, kind) ||
                !inside_level(&here, lower, kind) || ground_of(&here, body).cell.kind != kind) {
                fail_msg("round %d, tick %d", round, tick);
            }
        }
    }
}

/* The slopes of tiles have a model of their own, in slopes.c. */
static void draw_slopes_twice(rng *r, level *twin) {
    const double width = here.map.tile_width;
    const double height = here.map.tile_height;
    clear_level(twin, width, height);
    twin->map.origin = here.map.origin;
    for (int32_t i = 0; i < CELLS; i++) {
        if (random_chance(r, 70)) {
            continue;
        }
        const bool is_floor = random_chance(r, 70);
        const double left = random_chance(r, 50) ? 0 : some(r, unit, 0, height);
        const double right = random_chance(r, 50) ? height : some(r, unit, unit, height);
        const bool mirrored = random_chance(r, 50);
        twin->tiles[i] = (grz_tile){.kind = is_floor ? GRZ_TILE_FLOOR : GRZ_TILE_CEILING,
                                    .left = mirrored ? right : left,
                                    .right = mirrored ? left : right};
        grz_vec corners[] = {{0, left}, {width, right}, {width, 0}, {0, 0}};
        for (int32_t k = 0; k < 4; k++) {
            corners[k].x = mirrored ? width - corners[k].x : corners[k].x;
            corners[k].y = is_floor ? height - corners[k].y : corners[k].y;
        }
        assert_ok(grz_polygon(new_shape(&here, i, 0, GRZ_TILE_SOLID), corners, left > 0 ? 4 : 3));
    }
}

TEST(a_polygon_moves_a_body_as_the_same_slope_does) {
    static level twin;
    rng r = {24};
    for (int32_t round = 0; round < 400; round++) {
        const double grain = start_level(&r, scale_of(round));
        draw_slopes_twice(&r, &twin);
        const grz_move_options options = {.stay_grounded = random_chance(&r, 50)};
        grz_rect body = free_body(&r, grain);
        for (int32_t tick = 0; tick < 150; tick++) {
            const double dx = some_speed(&r, grain);
            const double dy = some_speed(&r, grain);
            grz_rect other = body;
            grz_moved moved;
            assert_ok(grz_move(&other, dx, dy, &twin.map, &options, &moved));
            assert_int_equal(move_here(&body, dx, dy, options).blocked, moved.blocked);
            assert_at(body, other.x, other.y);
            const grz_touch ground = ground_of(&twin, body);
            assert_at(ground_of(&here, body).normal, ground.normal.x, ground.normal.y);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_call_stops_at_a_bevelled_tile),
        cmocka_unit_test(a_circle_is_ground_a_wall_and_a_ceiling),
        cmocka_unit_test(a_one_way_ramp_carries_from_above_and_lets_through_from_below),
        cmocka_unit_test(a_climb_passes_to_a_steeper_slope_that_cuts_across),
        cmocka_unit_test(a_free_body_enters_no_shape_and_stops_only_against_one),
        cmocka_unit_test(a_body_inside_a_shape_is_pushed_out_by_the_shortest_way),
        cmocka_unit_test(a_walker_keeps_its_x_and_the_top_of_any_shape),
        cmocka_unit_test(a_polygon_moves_a_body_as_the_same_slope_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

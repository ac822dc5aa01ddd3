/* Move on ground that was drawn in Tiled, and that the loader has cut into cells. */
#include <graze/import.h>
#include <math.h>

#include "support/testing.h"

typedef struct drawn_ground {
    const char *path;
    int32_t count;
    grz_vec corners[8];
} drawn_ground;

/* The highest of the ground between two x. */
static double highest(const drawn_ground *ground, double left, double right) {
    double y = INFINITY;
    for (int32_t i = 1; i < ground->count; i++) {
        const grz_vec a = ground->corners[i - 1];
        const grz_vec b = ground->corners[i];
        if (a.x < right && b.x > left) {
            const double x = b.y < a.y ? fmin(right, b.x) : fmax(left, a.x);
            y = fmin(y, a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x));
        }
    }
    return y;
}

static void walk_on(const drawn_ground *ground) {
    const grz_levels *levels;
    assert_ok(grz_levels_load(&levels, ground->path, NULL, NULL));
    const grz_tilemap *map = &levels->levels[0].map;
    const double end = ground->corners[ground->count - 1].x;
    rng r = {51};
    for (int32_t round = 0; round < 200; round++) {
        const grz_move_options options = {.stay_grounded = round % 2};
        grz_rect body = {random_int(&r, 0, 40 * 60) / 60.0, 0,
                         random_int(&r, 4 * 60, 20 * 60) / 60.0, 12.1};
        assert_ok(grz_move(&body, 0, 999, map, NULL, NULL));
        for (int32_t tick = 0; tick < 200; tick++) {
            const double speed = random_int(&r, -9 * 60, 9 * 60) / 60.0 * (tick % 10 ? 1 : 20);
            const double goal = fmax(0, fmin(end - body.width - 0.01, body.x + speed));
            grz_moved moved;
            assert_ok(grz_move(&body, goal - body.x, 0.3, map, &options, &moved));
            assert_near(body.x, goal, 0.002);
            if (!options.stay_grounded) {
                assert_ok(grz_move(&body, 0, 999, map, NULL, &moved));
            }
            assert_int_equal(moved.blocked, GRZ_DOWN);
            assert_near(body.y + body.height, highest(ground, body.x, body.x + body.width), 0.03);
        }
    }
    grz_levels_free(levels);
}

TEST(a_body_walks_on_bevelled_tiles) {
    walk_on(&(drawn_ground){
        SOURCE_DIR "/tests/tiles/levels/bevel-tile.tmx", 3, {{0, 35}, {3, 32}, {64, 32}}});
}

TEST(a_body_walks_over_a_polygon) {
    walk_on(&(drawn_ground){SOURCE_DIR "/tests/tiles/levels/hill.tmx",
                            6,
                            {{0, 150}, {70, 147}, {170, 105}, {260, 100}, {400, 140}, {640, 130}}});
}

TEST(a_body_walks_over_a_polyline) {
    walk_on(&(drawn_ground){SOURCE_DIR "/tests/tiles/levels/wire.tmx",
                            8,
                            {{0, 150},
                             {70.3, 146.9},
                             {170, 104.3},
                             {200, 104.3},
                             {215.2, 49},
                             {260, 100},
                             {400.9, 140},
                             {640, 129.7}}});
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_body_walks_on_bevelled_tiles),
                                       cmocka_unit_test(a_body_walks_over_a_polygon),
                                       cmocka_unit_test(a_body_walks_over_a_polyline)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

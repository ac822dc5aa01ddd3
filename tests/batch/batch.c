/* Batches by example: edges, errors and threads. */
#include <fenv.h>
#include <math.h>
#include <pthread.h>

#include "support/testing.h"

enum { COUNT = 77 };

typedef struct bullet {
    float x, y, vx, vy, radius;
    bool alive;
} bullet;

static bullet bullets[COUNT];
static grz_hit hits[COUNT];
static grz_timed_hit timed[COUNT];

/* Living bullets of radius 1, all far from (0, 0). */
static grz_batch far_bullets(void) {
    for (int32_t i = 0; i < COUNT; i++) {
        bullets[i] = (bullet){.x = -500, .y = (float)(-100000 - i), .radius = 1, .alive = true};
    }
    return (grz_batch){.count = COUNT,
                       .x = GRZ_FIELD(bullets, x),
                       .y = GRZ_FIELD(bullets, y),
                       .radius = GRZ_FIELD(bullets, radius),
                       .layers = GRZ_FIELD(bullets, alive),
                       .velocity_x = GRZ_FIELD(bullets, vx),
                       .velocity_y = GRZ_FIELD(bullets, vy)};
}

static grz_shape circle(double x, double y, double radius) {
    grz_shape shape;
    assert_ok(grz_circle(&shape, x, y, radius));
    return shape;
}

#define assert_hit(hit, expected_index, expected_kind)                                             \
    do {                                                                                           \
        assert_int_equal((hit).index, expected_index);                                             \
        assert_int_equal((hit).kind, expected_kind);                                               \
    } while (0)

TEST(touching_hits_and_a_unit_more_grazes) {
    const grz_batch batch = far_bullets();
    const grz_shape player = circle(0, 0, 4);
    bullets[3] = (bullet){.x = 3, .y = -4, .radius = 1, .alive = true};
    bullets[31] = (bullet){.x = 5 + 1 / 256.0F, .radius = 1, .alive = true};
    bullets[32] = (bullet){.x = -8, .y = 15, .radius = 1, .alive = true};
    bullets[40] = (bullet){.x = -8, .y = 15 + 1 / 256.0F, .radius = 1, .alive = true};
    bullets[50] = (bullet){.radius = 1, .alive = false};
    bullets[76] = (bullet){.alive = true};
    grz_stats stats = {.candidates = 100};
    assert_int_equal(
        grz_batch_hits(&batch, &player, &(grz_query){.graze = 12, .stats = &stats}, hits, COUNT),
        4);
    assert_hit(hits[0], 3, GRZ_HIT);
    assert_hit(hits[1], 31, GRZ_GRAZE);
    assert_hit(hits[2], 32, GRZ_GRAZE);
    assert_hit(hits[3], 76, GRZ_HIT);
    assert_int_equal(stats.candidates, 105);
    assert_int_equal(grz_batch_hits(&batch, &player, NULL, NULL, 0), 2);
    assert_int_equal(grz_batch_hits(&batch, &(grz_shape){0}, NULL, hits, COUNT), 0);
}

TEST(ties_round_to_even_in_every_rounding_mode) {
    static const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
    static uint8_t memory[GRZ_GRID_BYTES(COUNT)];
    const grz_batch batch = far_bullets();
    for (int32_t i = 0; i < COUNT; i++) {
        bullets[i] = (bullet){.x = (float)(i - 38) / 1024, .alive = true};
    }
    for (int32_t m = 0; m < COUNT_OF(modes); m++) {
        assert_int_equal(fesetround(modes[m]), 0);
        const grz_grid *grid;
        assert_ok(grz_grid_build(&grid, &batch, NULL, memory, sizeof memory));
        for (int32_t unit = -8; unit <= 8; unit++) {
            const grz_shape point = circle(unit / 256.0, 0, 0);
            const int32_t expected = unit % 2 ? 3 : 5;
            assert_int_equal(grz_batch_hits(&batch, &point, NULL, NULL, 0), expected);
            assert_int_equal(grz_grid_hits(grid, &point, NULL, NULL, 0), expected);
        }
    }
}

TEST(a_bad_item_hits_nothing_and_is_named) {
    static const struct {
        bullet item;
        grz_status status;
    } cases[] = {
        {{.x = NAN, .alive = true}, GRZ_ERROR_NAN},
        {{.radius = NAN, .alive = true}, GRZ_ERROR_NAN},
        {{.y = -INFINITY, .alive = true}, GRZ_ERROR_POSITION},
        {{.x = 16777216, .alive = true}, GRZ_ERROR_POSITION},
        {{.radius = -1, .alive = true}, GRZ_ERROR_NEGATIVE},
        {{.radius = 8193, .alive = true}, GRZ_ERROR_EXTENT},
    };
    const grz_batch batch = far_bullets();
    const grz_shape player = circle(0, 0, 4);
    bullets[9] = bullets[11] = (bullet){.alive = true};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        int32_t index;
        grz_shape item = player;
        bullets[10] = cases[i].item;
        assert_int_equal(grz_batch_hits(&batch, &player, NULL, hits, COUNT), 2);
        assert_int_equal(grz_batch_sweep(&batch, &player, 0, 0, NULL, timed, COUNT), 2);
        assert_status(grz_batch_check(&batch, &index), cases[i].status);
        assert_int_equal(index, 10);
        assert_status(grz_batch_item(&item, &batch, 10), cases[i].status);
        assert_int_equal(item.radius, player.radius);
        bullets[10].alive = false;
        assert_ok(grz_batch_check(&batch, &index));
        assert_int_equal(index, -1);
    }
    bullets[10] = (bullet){.vx = 16385, .alive = true};
    assert_status(grz_batch_check(&batch, NULL), GRZ_ERROR_MOVE);
    assert_int_equal(grz_batch_sweep(&batch, &player, 0, 0, NULL, timed, COUNT), 2);
    assert_int_equal(grz_batch_hits(&batch, &player, NULL, hits, COUNT), 3);
}

static void assert_refused(const grz_batch *batch, grz_status status) {
    grz_shape player = circle(0, 0, 4);
    assert_status(grz_batch_check(batch, NULL), status);
    assert_status(grz_batch_hits(batch, &player, NULL, hits, COUNT), status);
    assert_status(grz_batch_sweep(batch, &player, 0, 0, NULL, timed, COUNT), status);
    assert_status(grz_batch_item(&player, batch, 0), status);
}

#define assert_refused_with(base, change, status)                                                  \
    do {                                                                                           \
        grz_batch changed = base;                                                                  \
        changed.change;                                                                            \
        assert_refused(&changed, status);                                                          \
    } while (0)

TEST(a_column_whose_type_is_not_the_formats_is_refused) {
    static const int32_t whole[COUNT];
    static const uint64_t wide[COUNT];
    static const float floats[COUNT];
    grz_batch batch = {
        .count = COUNT, .x = GRZ_ARRAY(floats), .y = GRZ_ARRAY(floats), .radius = GRZ_SAME(1)};
    assert_ok(grz_batch_check(&batch, NULL));
    assert_refused_with(batch, x = GRZ_ARRAY(whole), GRZ_ERROR_COLUMN);
    assert_refused_with(batch, radius = GRZ_ARRAY(wide), GRZ_ERROR_COLUMN);
    assert_refused_with(batch, layers = GRZ_ARRAY(floats), GRZ_ERROR_COLUMN);
    for (grz_format format = GRZ_FIXED_24_8; format <= GRZ_INTEGER; format++) {
        batch.format = format;
        batch.x = batch.y = GRZ_ARRAY(whole);
        assert_ok(grz_batch_check(&batch, NULL));
        assert_refused_with(batch, y = GRZ_ARRAY(floats), GRZ_ERROR_COLUMN);
    }
}

TEST(a_bad_batch_is_refused) {
    static const int16_t shorts[COUNT];
    static const double doubles[COUNT];
    grz_batch batch = far_bullets();
    assert_refused(NULL, GRZ_ERROR_NULL);
    assert_ok(grz_batch_check(&(grz_batch){0}, NULL));
    assert_refused_with(batch, count = -1, GRZ_ERROR_NEGATIVE);
    assert_refused_with(batch, kind = (grz_batch_kind)3, GRZ_ERROR_OPTION);
    assert_refused_with(batch, format = (grz_format)4, GRZ_ERROR_OPTION);
    assert_refused_with(batch, origin.y = NAN, GRZ_ERROR_NAN);
    assert_refused_with(batch, origin.x = 2e6, GRZ_ERROR_POSITION);
    assert_refused_with(batch, radius = (grz_column){0}, GRZ_ERROR_COLUMN);
    assert_refused_with(batch, kind = GRZ_BOXES, GRZ_ERROR_COLUMN);
    assert_refused_with(batch, x.first = NULL, GRZ_ERROR_COLUMN);
    assert_refused_with(batch, y = GRZ_ARRAY(shorts), GRZ_ERROR_COLUMN);
    assert_refused_with(batch, layers = GRZ_ARRAY(doubles), GRZ_ERROR_COLUMN);
    assert_refused_with(batch, layers = GRZ_SAME(-1), GRZ_ERROR_COLUMN);

    grz_mask mask;
    uint8_t memory[GRZ_MASK_BYTES(1, 1)];
    grz_shape shape = circle(20000, 0, 1);
    batch.kind = GRZ_SHAPES;
    assert_refused(&batch, GRZ_ERROR_NULL);
    batch.shape = &shape;
    assert_refused(&batch, GRZ_ERROR_EXTENT);
    shape = circle(0, 0, 1);
    assert_refused_with(batch, angle_unit = (grz_angle_unit)3, GRZ_ERROR_OPTION);
    assert_refused_with(batch, angle = GRZ_ARRAY(shorts), GRZ_ERROR_COLUMN);
    assert_ok(grz_mask_blank(&mask, 1, 1, memory, sizeof memory));
    assert_ok(grz_mask_shape(&shape, &mask, 0, 0));
    assert_refused(&batch, GRZ_ERROR_NEEDS_CONVEX);
}

TEST(a_bad_query_is_refused) {
    grz_batch batch = far_bullets();
    grz_shape player = circle(0, 0, 4);
    assert_status(grz_batch_hits(&batch, NULL, NULL, hits, 1), GRZ_ERROR_NULL);
    assert_status(grz_batch_hits(&batch, &player, NULL, NULL, 1), GRZ_ERROR_NULL);
    assert_status(grz_batch_hits(&batch, &player, NULL, hits, -1), GRZ_ERROR_NEGATIVE);
    assert_status(grz_batch_hits(&batch, &player, &(grz_query){.graze = -1}, hits, 1),
                  GRZ_ERROR_NEGATIVE);
    assert_status(grz_batch_hits(&batch, &player, &(grz_query){.graze = NAN}, hits, 1),
                  GRZ_ERROR_NAN);
    assert_status(
        grz_batch_hits(&batch, &player, &(grz_query){.slice = 2, .slice_count = 2}, hits, 1),
        GRZ_ERROR_OPTION);
    assert_status(grz_batch_item(&player, &batch, COUNT), GRZ_ERROR_OPTION);
    assert_status(grz_batch_item(NULL, &batch, 0), GRZ_ERROR_NULL);
    assert_status(grz_batch_sweep(&batch, &player, 0, 16385, NULL, timed, 1), GRZ_ERROR_MOVE);
    batch.previous_x = batch.x;
    batch.previous_y = batch.y;
    assert_status(grz_batch_sweep(&batch, &player, 0, 0, NULL, timed, 1), GRZ_ERROR_OPTION);
    batch.velocity_x = batch.velocity_y = batch.previous_y = (grz_column){0};
    assert_status(grz_batch_sweep(&batch, &player, 0, 0, NULL, timed, 1), GRZ_ERROR_COLUMN);
}

TEST(neither_the_bullet_nor_the_player_jumps_through_the_other) {
    const grz_batch batch = far_bullets();
    grz_shape player;
    assert_ok(grz_box(&player, 100, -2, 4, 4)); /* it came from x = 0 */
    bullets[5] = (bullet){.x = 80, .radius = 1, .alive = true};
    bullets[6] = (bullet){.x = -45, .vx = -100, .radius = 1, .alive = true};
    bullets[7] = (bullet){.x = 54, .y = 6, .radius = 1, .alive = true};
    const grz_query ring = {.graze = 3};
    assert_int_equal(grz_batch_hits(&batch, &player, &ring, hits, COUNT), 0);
    assert_int_equal(grz_batch_sweep(&batch, &player, 100, 0, &ring, timed, COUNT), 3);
    assert_hit(timed[0], 6, GRZ_HIT);
    assert_near(timed[0].time, 0.25, 1.0 / 32768);
    assert_hit(timed[1], 7, GRZ_GRAZE);
    assert_near(timed[1].time, 0.5, 1.0 / 32768);
    assert_hit(timed[2], 5, GRZ_HIT);
    assert_near(timed[2].time, 0.75, 1.0 / 32768);
}

/* Every reach is at its limit at once: the radii, the graze distance and both moves. */
TEST(the_largest_things_overlap_at_the_edge_of_the_world) {
    const double edge = GRZ_MAX_POSITION;
    grz_batch batch = far_bullets();
    grz_shape player;
    assert_ok(grz_capsule(&player, edge - 16384, edge, edge, edge, 8192));
    batch.origin = (grz_vec){edge, edge};
    bullets[1] = (bullet){.x = -73728, .vx = -16384, .radius = 8192, .alive = true};
    bullets[2] = (bullet){.x = -73729, .vx = -16384, .radius = 8192, .alive = true};
    assert_int_equal(
        grz_batch_sweep(&batch, &player, 16384, 0, &(grz_query){.graze = 8192}, timed, COUNT), 1);
    assert_hit(timed[0], 1, GRZ_GRAZE);
    assert_exactly(timed[0].time, 0);
}

TEST(an_item_whose_corners_are_past_the_limit_is_no_shape) {
    grz_shape needle;
    grz_shape item = {0};
    assert_ok(grz_capsule(&needle, 0, 0, 10, 0, 1));
    grz_batch batch = {.count = 1,
                       .kind = GRZ_SHAPES,
                       .x = GRZ_SAME(GRZ_MAX_POSITION - 9),
                       .y = GRZ_SAME(0),
                       .shape = &needle};
    assert_status(grz_batch_item(&item, &batch, 0), GRZ_ERROR_POSITION);
    assert_int_equal(item.kind, GRZ_NOTHING);
    batch.x = GRZ_SAME(GRZ_MAX_POSITION - 10);
    assert_ok(grz_batch_item(&item, &batch, 0));
}

TEST(angles_come_in_degrees_radians_or_turns) {
    static const double quarters[] = {
        [GRZ_DEGREES] = 90, [GRZ_RADIANS] = 1.5707963267948966, [GRZ_TURNS] = 0.25};
    const grz_shape player = circle(0, 10, 0);
    grz_shape needle;
    assert_ok(grz_capsule(&needle, 0, 0, 10, 0, 0));
    for (grz_angle_unit unit = GRZ_DEGREES; unit <= GRZ_TURNS; unit++) {
        const double angles[] = {0, quarters[unit], -quarters[unit], -3 * quarters[unit], NAN};
        const grz_batch batch = {.count = COUNT_OF(angles),
                                 .kind = GRZ_SHAPES,
                                 .x = GRZ_SAME(0),
                                 .y = GRZ_SAME(0),
                                 .shape = &needle,
                                 .angle = GRZ_ARRAY(angles),
                                 .angle_unit = unit};
        assert_int_equal(grz_batch_hits(&batch, &player, NULL, hits, COUNT), 2);
        assert_hit(hits[0], 1, GRZ_HIT);
        assert_hit(hits[1], 3, GRZ_HIT);
    }
}

/* The player stands within two units of the rotated shape's outline, or of its graze ring. */
TEST(rotated_items_are_exact_at_every_angle) {
    grz_shape shapes[3];
    assert_ok(grz_box(&shapes[0], -60, -2, 120, 4));
    assert_ok(grz_ellipse(&shapes[1], 9, 0, 6, 2, 0));
    assert_ok(grz_capsule(&shapes[2], 0, 0, 900, 0, 2));
    rng r = {6};
    for (int32_t step = 0; step < 65536; step += 5) {
        const grz_batch batch = {.count = 1,
                                 .kind = GRZ_SHAPES,
                                 .x = GRZ_SAME(0),
                                 .y = GRZ_SAME(0),
                                 .shape = &shapes[step % 3],
                                 .angle = GRZ_SAME(step / 65536.0),
                                 .angle_unit = GRZ_TURNS};
        const grz_rect bounds = grz_bounds(batch.shape);
        const double y = (random_chance(&r, 50) ? 6 : 18) + random_int(&r, -2, 2) / 256.0;
        grz_shape player = circle(step % 3 == 1 ? 9 : bounds.x + bounds.width - 2, y, 4);
        grz_shape item;
        assert_ok(grz_place(&player, &player, &(grz_pose){.angle = batch.angle.same * 360}));
        assert_ok(grz_batch_item(&item, &batch, 0));
        const int32_t total = grz_batch_hits(&batch, &player, &(grz_query){.graze = 12}, hits, 1);
        assert_int_equal(total, grz_within(&item, &player, 12));
        assert_int_equal(total && hits[0].kind == GRZ_HIT, grz_overlap(&item, &player));
    }
}

enum { CROWD = 20001 };

typedef struct share {
    const grz_batch *batch;
    grz_shape player;
    grz_query query;
    grz_hit hits[CROWD];
    int32_t total;
} share;

static void *run_share(void *argument) {
    share *s = argument;
    s->total = grz_batch_hits(s->batch, &s->player, &s->query, s->hits, CROWD);
    return NULL;
}

TEST(two_threads_share_a_query) {
    static int32_t x[CROWD];
    static int32_t y[CROWD];
    static share shares[3];
    rng r = {5};
    for (int32_t i = 0; i < CROWD; i++) {
        x[i] = random_int(&r, -100 * GRZ_ONE, 100 * GRZ_ONE);
        y[i] = random_int(&r, -100 * GRZ_ONE, 100 * GRZ_ONE);
    }
    const grz_batch batch = {.count = CROWD,
                             .format = GRZ_FIXED_24_8,
                             .x = GRZ_ARRAY(x),
                             .y = GRZ_ARRAY(y),
                             .radius = GRZ_SAME(3)};
    pthread_t threads[3];
    for (int32_t i = 0; i < 3; i++) { /* two halves, and the whole */
        shares[i].batch = &batch;
        shares[i].player = circle(0, 0, 4);
        shares[i].query = (grz_query){.graze = 12, .slice = i % 2, .slice_count = i < 2 ? 2 : 0};
        assert_int_equal(pthread_create(&threads[i], NULL, run_share, &shares[i]), 0);
    }
    for (int32_t i = 0; i < 3; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_true(shares[i].total > 200);
    }
    const share *whole = &shares[2];
    assert_int_equal(shares[0].total + shares[1].total, whole->total);
    assert_memory_equal(shares[0].hits, whole->hits, (size_t)shares[0].total * sizeof(grz_hit));
    assert_memory_equal(shares[1].hits, whole->hits + shares[0].total,
                        (size_t)shares[1].total * sizeof(grz_hit));
}

static void add_length(void *user, double x1, double y1, double x2, double y2, grz_color color) {
    assert_int_equal(color, 0xff0000ff);
    *(double *)user += hypot(x2 - x1, y2 - y1);
}

TEST(living_items_are_drawn) {
    grz_batch batch = far_bullets();
    batch.kind = GRZ_BOXES;
    batch.width = GRZ_SAME(3);
    batch.height = GRZ_SAME(2);
    bullets[1].alive = false;
    bullets[2].x = NAN;
    double length = 0;
    const grz_canvas canvas = {.line = add_length, .user = &length};
    grz_draw_batch(&canvas, &batch, 0xff0000ff);
    grz_draw_batch(&canvas, NULL, 0xff0000ff);
    grz_draw_batch(NULL, &batch, 0xff0000ff);
    assert_exactly(length, 10 * (COUNT - 2));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(touching_hits_and_a_unit_more_grazes),
        cmocka_unit_test(ties_round_to_even_in_every_rounding_mode),
        cmocka_unit_test(a_bad_item_hits_nothing_and_is_named),
        cmocka_unit_test(a_column_whose_type_is_not_the_formats_is_refused),
        cmocka_unit_test(a_bad_batch_is_refused),
        cmocka_unit_test(a_bad_query_is_refused),
        cmocka_unit_test(neither_the_bullet_nor_the_player_jumps_through_the_other),
        cmocka_unit_test(the_largest_things_overlap_at_the_edge_of_the_world),
        cmocka_unit_test(an_item_whose_corners_are_past_the_limit_is_no_shape),
        cmocka_unit_test(angles_come_in_degrees_radians_or_turns),
        cmocka_unit_test(rotated_items_are_exact_at_every_angle),
        cmocka_unit_test(two_threads_share_a_query),
        cmocka_unit_test(living_items_are_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The rules of a batch's extras: what is refused, and what an oval is. */
#include <math.h>
#include <string.h>

#include "support/testing.h"

enum { BALL, PIXEL, KINDS };

typedef struct bullet {
    float x, y, angle, scale_x, scale_y, graze;
    uint16_t kind;
} bullet;

static bullet bullets[3];
static grz_shape shapes[KINDS];
static grz_batch_extras extras;
static uint8_t memory[GRZ_SHAPE_TABLE_BYTES(KINDS)];
static uint8_t scratch[GRZ_SEPARATE_BYTES(3)];

/* Three balls at (0, 0). */
static grz_batch fresh_pool(void) {
    static grz_mask mask;
    static uint8_t mask_memory[GRZ_MASK_BYTES(1, 1)];
    assert_ok(grz_mask_blank(&mask, 1, 1, mask_memory, sizeof mask_memory));
    assert_ok(grz_mask_set(&mask, 0, 0, true));
    assert_ok(grz_circle(&shapes[BALL], 0, 0, 4));
    assert_ok(grz_mask_shape(&shapes[PIXEL], &mask, 0, 0));
    memset(bullets, 0, sizeof bullets);
    extras = (grz_batch_extras){.shape_index = GRZ_FIELD(bullets, kind),
                                .scale_x = GRZ_FIELD(bullets, scale_x),
                                .scale_y = GRZ_FIELD(bullets, scale_y),
                                .graze = GRZ_FIELD(bullets, graze)};
    assert_ok(grz_shape_table_make(&extras.shapes, shapes, KINDS, memory, sizeof memory));
    return (grz_batch){.count = COUNT_OF(bullets),
                       .kind = GRZ_SHAPES,
                       .x = GRZ_FIELD(bullets, x),
                       .y = GRZ_FIELD(bullets, y),
                       .angle = GRZ_FIELD(bullets, angle),
                       .extras = &extras};
}

static void assert_item(bullet item, grz_status status) {
    const grz_batch batch = fresh_pool();
    const int32_t total = status == GRZ_OK ? 3 : 2;
    const grz_grid *grid;
    int32_t index;
    bullets[1] = item;
    assert_status(grz_batch_check(&batch, &index), status);
    assert_int_equal(index, status == GRZ_OK ? -1 : 1);
    assert_int_equal(grz_batch_hits(&batch, &shapes[BALL], NULL, NULL, 0), total);
    assert_int_equal(grz_batch_sweep(&batch, &shapes[BALL], 1, 1, NULL, NULL, 0), total);
    assert_ok(grz_grid_build(&grid, &batch, NULL, scratch, sizeof scratch));
    assert_int_equal(grz_grid_hits(grid, &shapes[BALL], NULL, NULL, 0), total);
}

TEST(a_bad_item_is_named_and_disturbs_no_other) {
    assert_item((bullet){.kind = PIXEL, .scale_x = 1, .angle = 360}, GRZ_OK);
    assert_item((bullet){.scale_x = 2048, .scale_y = 1, .graze = 8192}, GRZ_OK);
    assert_item((bullet){.kind = KINDS}, GRZ_ERROR_SHAPE_INDEX);
    assert_item((bullet){.kind = UINT16_MAX}, GRZ_ERROR_SHAPE_INDEX);
    assert_item((bullet){.scale_x = -1}, GRZ_ERROR_NEGATIVE);
    assert_item((bullet){.scale_y = NAN}, GRZ_ERROR_NAN);
    assert_item((bullet){.scale_y = 2049}, GRZ_ERROR_EXTENT);
    assert_item((bullet){.scale_x = INFINITY}, GRZ_ERROR_EXTENT);
    assert_item((bullet){.graze = -1}, GRZ_ERROR_NEGATIVE);
    assert_item((bullet){.graze = 8193}, GRZ_ERROR_EXTENT);
    assert_item((bullet){.angle = NAN}, GRZ_ERROR_NAN);
    assert_item((bullet){.kind = PIXEL, .scale_x = 2}, GRZ_ERROR_SCALE);
    assert_item((bullet){.kind = PIXEL, .angle = 90}, GRZ_ERROR_TURNED_MASK);
}

TEST(an_item_stays_within_32768_px_of_its_position) {
    grz_batch batch = fresh_pool();
    grz_shape far;
    assert_ok(grz_point(&far, 16000, 0));
    extras.shapes = NULL;
    extras.shape_index = (grz_column){0};
    batch.shape = &far;
    bullets[0] = (bullet){.x = -32000, .scale_x = 2, .graze = 700};
    assert_ok(grz_batch_check(&batch, NULL));
    assert_int_equal(grz_batch_hits(&batch, &shapes[BALL], NULL, NULL, 0), 1);
    bullets[0].graze = 800;
    assert_status(grz_batch_check(&batch, NULL), GRZ_ERROR_EXTENT);
    assert_int_equal(grz_batch_hits(&batch, &shapes[BALL], NULL, NULL, 0), 0);
}

TEST(grazes_add_up_to_the_limit) {
    const grz_batch batch = fresh_pool();
    const grz_query query = {.graze = 5000, .item_graze = true};
    bullets[0] = (bullet){.x = 8200, .graze = 5000};
    bullets[1] = (bullet){.x = 8201, .graze = 5000};
    bullets[2] = (bullet){.x = 5010, .graze = 2};
    grz_hit hits[3];
    assert_int_equal(grz_batch_hits(&batch, &shapes[BALL], &query, hits, 3), 2);
    assert_int_equal(hits[0].index, 0);
    assert_int_equal(hits[1].index, 2);
}

TEST(a_sector_counts_the_graze_of_each_item) {
    const grz_batch batch = fresh_pool();
    const grz_sector ahead = {.radius = 50, .spread = 90};
    bullets[0] = (bullet){.x = -10, .graze = 6};
    bullets[1] = (bullet){.x = -10, .graze = 5};
    bullets[2] = (bullet){.x = -10, .scale_x = 3};
    grz_hit hits[3];
    assert_int_equal(
        grz_sector_batch_hits(&ahead, &batch, &(grz_query){.item_graze = true}, hits, 3), 2);
    assert_memory_equal(hits, ((grz_hit[]){{0, GRZ_GRAZE}, {2, GRZ_HIT}}), 2 * sizeof *hits);
}

/* One ball is 10 px clear of a wall and of a ship, and the rest are far off. */
TEST(the_graze_of_an_item_counts_only_when_it_is_asked_for) {
    static uint8_t grid_memory[GRZ_GRID_BYTES(3)];
    grz_batch batch = fresh_pool();
    batch.velocity_x = batch.velocity_y = GRZ_SAME(0);
    bullets[0] = (bullet){.x = -14, .y = 8, .graze = 12};
    bullets[1].y = bullets[2].y = 900;
    bullets[2].x = 900;
    const grz_tilemap wall = {.cells = (uint8_t[]){1},
                              .columns = 1,
                              .rows = 1,
                              .tile_width = 16,
                              .tile_height = 16,
                              .open = true};
    const grz_batch ships = {.count = 1,
                             .kind = GRZ_BOXES,
                             .x = GRZ_ARRAY((float[]){0}),
                             .y = GRZ_ARRAY((float[]){0}),
                             .width = GRZ_SAME(16),
                             .height = GRZ_SAME(16),
                             .velocity_x = GRZ_SAME(0),
                             .velocity_y = GRZ_SAME(0)};
    const grz_sector ahead = {.y = 8, .radius = 50, .spread = 90};
    grz_shape ship;
    const grz_grid *grid;
    assert_ok(grz_batch_item(&ship, &ships, 0));
    assert_ok(grz_grid_build(&grid, &batch, NULL, grid_memory, sizeof grid_memory));
    for (int32_t asked = 0; asked < 2; asked++) {
        const grz_query query = {.graze = 1, .item_graze = asked};
        assert_int_equal(grz_batch_hits(&batch, &ship, &query, NULL, 0), asked);
        assert_int_equal(grz_batch_sweep(&batch, &ship, 0, 0, &query, NULL, 0), asked);
        assert_int_equal(grz_sector_batch_hits(&ahead, &batch, &query, NULL, 0), asked);
        assert_int_equal(grz_tilemap_hits(&wall, &batch, &query, NULL, 0), asked);
        assert_int_equal(grz_grid_hits(grid, &ship, &query, NULL, 0), asked);
        assert_int_equal(grz_grid_against(grid, &ships, &query, NULL, 0), asked);
        assert_int_equal(grz_sweep_shots(&ships, grid, NULL, &query, NULL, 0), asked);
        assert_int_equal(grz_sweep_shots(&batch, NULL, &wall, &query, NULL, 0), asked);
    }
}

#define assert_refused_with(change, status)                                                        \
    do {                                                                                           \
        grz_batch batch = fresh_pool();                                                            \
        (change);                                                                                  \
        assert_status(grz_batch_hits(&batch, &shapes[BALL], NULL, NULL, 0), status);               \
        batch.count = 0;                                                                           \
        assert_status(grz_batch_check(&batch, NULL),                                               \
                      (status) == GRZ_ERROR_EXTRAS ? (status) : GRZ_OK);                           \
    } while (0)

TEST(bad_extras_are_refused) {
    assert_refused_with(batch.shape = shapes, GRZ_ERROR_EXTRAS);
    assert_refused_with(batch.kind = GRZ_CIRCLES, GRZ_ERROR_EXTRAS);
    assert_refused_with((extras = (grz_batch_extras){.scale_x = GRZ_SAME(2)},
                         batch.kind = GRZ_CIRCLES, batch.radius = GRZ_SAME(1)),
                        GRZ_ERROR_EXTRAS);
    assert_refused_with(extras.shapes = NULL, GRZ_ERROR_NULL);
    assert_refused_with(extras.shape_index = (grz_column){0}, GRZ_ERROR_COLUMN);
    assert_refused_with(extras.shape_index = GRZ_FIELD(bullets, x), GRZ_ERROR_COLUMN);
    assert_refused_with(extras.scale_y = GRZ_FIELD(bullets, kind), GRZ_ERROR_COLUMN);
    assert_refused_with(extras.graze.first = NULL, GRZ_ERROR_COLUMN);
}

TEST(moves_and_separation_refuse_extras_unless_they_are_zero) {
    static const uint8_t cell = 0;
    const grz_tilemap map = {
        .cells = &cell, .columns = 1, .rows = 1, .tile_width = 64, .tile_height = 64};
    grz_batch batch = fresh_pool();
    batch.kind = GRZ_BOXES;
    batch.width = batch.height = batch.velocity_x = batch.velocity_y = GRZ_SAME(1);
    extras = (grz_batch_extras){.scale_x = GRZ_SAME(2)};
    assert_status(grz_move_batch(&batch, &map, NULL, NULL), GRZ_ERROR_EXTRAS);
    assert_status(grz_separate(&batch, NULL, scratch, sizeof scratch), GRZ_ERROR_EXTRAS);
    assert_status(grz_move_and_slide_batch(&batch, NULL, 0, NULL, NULL), GRZ_ERROR_EXTRAS);
    extras = (grz_batch_extras){0};
    assert_ok(grz_move_batch(&batch, &map, NULL, NULL));
    assert_true(grz_separate(&batch, NULL, scratch, sizeof scratch) > 0);
}

TEST(a_table_checks_and_copies_its_shapes) {
    const grz_batch batch = fresh_pool();
    const grz_shape_table *table = NULL;
    grz_shape item;
    assert_status(grz_shape_table_make(NULL, shapes, 1, memory, sizeof memory), GRZ_ERROR_NULL);
    assert_status(grz_shape_table_make(&table, NULL, 1, memory, sizeof memory), GRZ_ERROR_NULL);
    assert_status(grz_shape_table_make(&table, shapes, 1, NULL, sizeof memory), GRZ_ERROR_NULL);
    assert_status(grz_shape_table_make(&table, shapes, -1, memory, 999), GRZ_ERROR_NEGATIVE);
    assert_status(grz_shape_table_make(&table, shapes, KINDS, memory, sizeof memory - 1),
                  GRZ_ERROR_MEMORY);
    assert_ok(grz_circle(&shapes[BALL], 16385, 0, 1));
    assert_status(grz_shape_table_make(&table, shapes, 1, memory, sizeof memory), GRZ_ERROR_EXTENT);
    shapes[BALL] = (grz_shape){GRZ_POLYGON, 4, .points = {{0, 0}, {900, 0}, {99, 99}, {0, 900}}};
    assert_status(grz_shape_table_make(&table, shapes, 1, memory, sizeof memory),
                  GRZ_ERROR_CONCAVE);
    assert_null(table);
    assert_ok(grz_batch_item(&item, &batch, 0));
    assert_exactly(grz_bounds(&item).width, 8);

    assert_ok(grz_shape_table_make(&extras.shapes, NULL, 0, memory, GRZ_SHAPE_TABLE_BYTES(0)));
    assert_int_equal(grz_batch_hits(&batch, &item, NULL, NULL, 0), 0);
    assert_status(grz_batch_check(&batch, NULL), GRZ_ERROR_SHAPE_INDEX);
}

TEST(a_stretched_circle_is_the_polygon_of_grz_ellipse) {
    grz_shape circle, oval, ellipse;
    assert_ok(grz_circle(&circle, 0, 0, 5));
    assert_ok(grz_place(&oval, &circle, &(grz_pose){7, 9, .angle = 50, .scale = {2.5, 0.75}}));
    assert_ok(grz_ellipse(&ellipse, 7, 9, 12.5, 3.75, 50));
    assert_memory_equal(&oval, &ellipse, sizeof oval);
}

/* In each direction, the true outline reaches as far as an end does, and the ellipse about it. */
TEST(a_stretched_capsule_falls_just_short_of_its_outline) {
    rng r = {1};
    for (int32_t round = 0; round < 300; round++) {
        const grz_vec end = {random_pixels(&r, -30, 30), random_pixels(&r, -30, 30)};
        const grz_vec scale = {random_int(&r, 10, 200) / 60.0, random_int(&r, 10, 200) / 47.0};
        const double radius = random_pixels(&r, 1, 20);
        grz_shape capsule, oval;
        assert_ok(grz_capsule(&capsule, 0, 0, end.x, end.y, radius));
        assert_ok(grz_place(&oval, &capsule, &(grz_pose){.scale = scale}));
        assert_ok(grz_shape_check(&oval));
        for (int32_t degrees = 0; degrees < 360; degrees += 7) {
            const grz_vec to = grz_direction(degrees);
            double short_by = INFINITY;
            for (int32_t i = 0; i < oval.count; i++) {
                short_by = fmin(short_by,
                                fmax(0, end.x * scale.x * to.x + end.y * scale.y * to.y) +
                                    radius * hypot(scale.x * to.x, scale.y * to.y) -
                                    (oval.points[i].x * to.x + oval.points[i].y * to.y) / GRZ_ONE);
            }
            assert_true(short_by > -0.01);
            assert_true(short_by < 0.026 * radius * fmax(scale.x, scale.y) + 0.01);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_item_is_named_and_disturbs_no_other),
        cmocka_unit_test(an_item_stays_within_32768_px_of_its_position),
        cmocka_unit_test(grazes_add_up_to_the_limit),
        cmocka_unit_test(a_sector_counts_the_graze_of_each_item),
        cmocka_unit_test(the_graze_of_an_item_counts_only_when_it_is_asked_for),
        cmocka_unit_test(bad_extras_are_refused),
        cmocka_unit_test(moves_and_separation_refuse_extras_unless_they_are_zero),
        cmocka_unit_test(a_table_checks_and_copies_its_shapes),
        cmocka_unit_test(a_stretched_circle_is_the_polygon_of_grz_ellipse),
        cmocka_unit_test(a_stretched_capsule_falls_just_short_of_its_outline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

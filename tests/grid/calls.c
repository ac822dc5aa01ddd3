/* What the grid's calls promise besides the right pairs: order, errors, memory, cost and drawing.
 */
#include <math.h>
#include <stdlib.h>

#include "scene.h"

enum { MOST_ITEMS = 4096, ROOM = 1 << 16 };

static grz_fixed xs[MOST_ITEMS];
static grz_fixed ys[MOST_ITEMS];
static grz_fixed sizes[MOST_ITEMS];
static uint8_t memory[GRZ_GRID_BYTES(MOST_ITEMS)];
static grz_pair pairs[ROOM];

/* Circles or squares from the arrays above. */
static grz_batch arrays(grz_batch_kind kind, int32_t count) {
    return (grz_batch){.count = count,
                       .kind = kind,
                       .format = GRZ_FIXED_24_8,
                       .x = GRZ_ARRAY(xs),
                       .y = GRZ_ARRAY(ys),
                       .radius = GRZ_ARRAY(sizes),
                       .width = GRZ_ARRAY(sizes),
                       .height = GRZ_ARRAY(sizes)};
}

static void put(int32_t i, double x, double y, double size) {
    xs[i] = grz_to_fixed(x);
    ys[i] = grz_to_fixed(y);
    sizes[i] = grz_to_fixed(size);
}

static const grz_grid *build(grz_batch batch, double cell_size) {
    const grz_grid *grid = NULL;
    const grz_grid_options options = {.cell_size = cell_size};
    assert_ok(grz_grid_build(&grid, &batch, &options, memory, sizeof memory));
    return grid;
}

static int32_t list_pairs(const scene *own, const scene *others, grz_pair *out, int32_t capacity) {
    return others ? grz_grid_against(own->grid, &others->batch, NULL, out, capacity)
                  : grz_grid_pairs(own->grid, NULL, out, capacity);
}

/* Lists the pairs, checks that a short buffer gets the start of them, and adds them to a hash. */
static uint32_t hash_order(rng *r, uint32_t hash, const scene *own, const scene *others) {
    const int32_t total = list_pairs(own, others, pairs, ROOM);
    const int32_t listed = total < ROOM ? total : ROOM;
    const int32_t capacity = random_int(r, 0, listed);
    grz_pair *start = capacity ? malloc((size_t)capacity * sizeof *start) : NULL;
    assert_int_equal(list_pairs(own, others, start, capacity), total);
    assert_memory_equal(start, pairs, (size_t)capacity * sizeof *start);
    free(start);
    for (int32_t i = 0; i < listed; i++) {
        hash = ((hash ^ (uint32_t)pairs[i].a) * 16777619U ^ (uint32_t)pairs[i].b) * 16777619U;
    }
    return hash;
}

TEST(every_kernel_has_this_order_and_a_full_buffer_holds_its_start) {
    rng r = {5};
    uint32_t hash = 0;
    for (uint32_t round = 0; round < 3 * LAYOUT_COUNT; round++) {
        const grz_batch_kind kind = round % 3;
        scene *own = scene_make(&r, round % LAYOUT_COUNT, kind, kind == GRZ_SHAPES ? 90 : 601);
        scene *others =
            scene_make(&r, round % LAYOUT_COUNT, round % 4 == 0 || kind == GRZ_BOXES, 555);
        scene_build(own, round % 7 ? 0 : 8);
        hash = hash_order(&r, hash, own, NULL);
        hash = hash_order(&r, hash, own, others);
        scene_free(own);
        scene_free(others);
    }
    assert_int_equal(hash, 0x386cf6c3);
}

TEST(touching_counts_for_circles_and_not_for_boxes) {
    /* The vectors' own test for circles ends where the radii add up to 128 px. */
    static const int32_t scales[] = {2, 1000, 6552, 6554, 100000, GRZ_MAX_RADIUS * GRZ_ONE / 5 * 2};
    for (int32_t i = 0; i < 2 * COUNT_OF(scales); i++) {
        const double scale = grz_to_pixels(scales[i / 2]);
        const double gap = grz_to_pixels(i % 2);
        put(0, 8, -8, 2.5 * scale);
        put(1, 8 - 3 * scale, 4 * scale + gap - 8, 2.5 * scale);
        const grz_batch circles = arrays(GRZ_CIRCLES, 2);
        const grz_grid *grid = build(circles, 8);
        assert_int_equal(grz_grid_pairs(grid, NULL, NULL, 0), gap == 0);
        assert_int_equal(grz_grid_against(grid, &circles, NULL, NULL, 0), gap == 0 ? 4 : 2);

        put(1, 8 + 2.5 * scale - gap, -8, 2.5 * scale);
        const grz_batch boxes = arrays(GRZ_BOXES, 2);
        const grz_query graze = {.graze = 1.0 / 256};
        grid = build(boxes, 8);
        assert_int_equal(grz_grid_pairs(grid, NULL, NULL, 0), gap > 0);
        assert_int_equal(grz_grid_against(grid, &boxes, NULL, NULL, 0), gap > 0 ? 4 : 2);
        assert_int_equal(grz_grid_pairs(grid, &graze, NULL, 0), 1);
    }
}

TEST(both_items_of_a_pair_need_one_of_the_layers) {
    static const uint8_t layers[] = {1, 2, 4, 0};
    grz_batch batch = arrays(GRZ_CIRCLES, COUNT_OF(layers));
    batch.layers = GRZ_ARRAY(layers);
    for (int32_t i = 0; i < batch.count; i++) {
        put(i, 0, 0, 1);
    }
    const grz_grid *grid = build(batch, 0);
    assert_int_equal(grz_grid_pairs(grid, NULL, pairs, ROOM), 3);
    assert_int_equal(grz_grid_pairs(grid, &(grz_query){.layers = 1}, pairs, ROOM), 0);
    assert_int_equal(grz_grid_pairs(grid, &(grz_query){.layers = 1 | 4}, pairs, ROOM), 1);
    assert_int_equal(pairs[0].a, 0);
    assert_int_equal(pairs[0].b, 2);
    assert_int_equal(grz_grid_against(grid, &batch, &(grz_query){.layers = 2}, pairs, ROOM), 1);
}

TEST(a_grid_keeps_the_items_as_they_were) {
    grz_shape shape;
    assert_ok(grz_circle(&shape, 0, 0, 4));
    put(0, 0, 0, 0);
    put(1, 8, 0, 0);
    grz_batch batch = arrays(GRZ_SHAPES, 2);
    batch.shape = &shape;
    const grz_grid *grid = build(batch, 0);
    put(1, 500, 0, 0);
    assert_ok(grz_point(&shape, 0, 0));
    assert_int_equal(grz_grid_pairs(grid, NULL, NULL, 0), 1);
}

TEST(an_empty_grid_hits_nothing) {
    const grz_grid *grid = build((grz_batch){0}, 0);
    const grz_batch others = arrays(GRZ_CIRCLES, 8);
    grz_shape shape;
    assert_ok(grz_circle(&shape, 0, 0, 100));
    assert_int_equal(grz_grid_hits(grid, &shape, NULL, NULL, 0), 0);
    assert_int_equal(grz_grid_against(grid, &others, NULL, NULL, 0), 0);
    assert_int_equal(grz_grid_pairs(grid, NULL, NULL, 0), 0);
}

static grz_status try_cell_size(double cell_size) {
    const grz_batch batch = arrays(GRZ_CIRCLES, 8);
    const grz_grid_options options = {.cell_size = cell_size};
    const grz_grid *grid = NULL;
    const grz_status status = grz_grid_build(&grid, &batch, &options, memory, sizeof memory);
    assert_int_equal(grid != NULL, status == GRZ_OK);
    assert_int_equal(grz_grid_bytes(8, &options) > 0, status == GRZ_OK);
    return status;
}

TEST(a_bad_build_is_refused) {
    grz_batch batch = arrays(GRZ_CIRCLES, 8);
    const grz_grid *grid = NULL;
    assert_status(grz_grid_build(NULL, &batch, NULL, memory, sizeof memory), GRZ_ERROR_NULL);
    assert_status(grz_grid_build(&grid, NULL, NULL, memory, sizeof memory), GRZ_ERROR_NULL);
    assert_status(grz_grid_build(&grid, &batch, NULL, NULL, sizeof memory), GRZ_ERROR_NULL);
    assert_status(grz_grid_build(&grid, &batch, NULL, memory, GRZ_GRID_BYTES(8) - 1),
                  GRZ_ERROR_MEMORY);
    batch.count = INT32_MAX;
    assert_status(grz_grid_build(&grid, &batch, NULL, memory, SIZE_MAX), GRZ_ERROR_MEMORY);
    assert_null(grid);
    assert_status(try_cell_size(-8), GRZ_ERROR_NEGATIVE);
    assert_status(try_cell_size(NAN), GRZ_ERROR_NAN);
    assert_status(try_cell_size(GRZ_MAX_EXTENT + 1), GRZ_ERROR_EXTENT);
    assert_ok(try_cell_size(GRZ_MAX_EXTENT));
    assert_int_equal(grz_grid_bytes(-1, NULL), 0);
}

TEST(a_bad_query_is_refused) {
    const grz_batch batch = arrays(GRZ_CIRCLES, 8);
    const grz_grid *grid = build(batch, 0);
    const grz_shape nothing = {0};
    assert_status(grz_grid_hits(NULL, &nothing, NULL, NULL, 0), GRZ_ERROR_NULL);
    assert_status(grz_grid_hits(grid, NULL, NULL, NULL, 0), GRZ_ERROR_NULL);
    assert_status(grz_grid_hits(grid, &nothing, NULL, NULL, 1), GRZ_ERROR_NULL);
    assert_status(grz_grid_against(NULL, &batch, NULL, NULL, 0), GRZ_ERROR_NULL);
    assert_status(grz_grid_against(grid, &(grz_batch){.count = 1}, NULL, NULL, 0),
                  GRZ_ERROR_COLUMN);
    assert_status(grz_grid_against(grid, &batch, &(grz_query){.graze = NAN}, NULL, 0),
                  GRZ_ERROR_NAN);
    assert_status(grz_grid_pairs(NULL, NULL, NULL, 0), GRZ_ERROR_NULL);
    assert_status(grz_grid_pairs(grid, NULL, pairs, -1), GRZ_ERROR_NEGATIVE);
    assert_status(grz_grid_pairs(grid, &(grz_query){.slice = 2, .slice_count = 2}, NULL, 0),
                  GRZ_ERROR_OPTION);
}

/* scene_build gives exactly the promised bytes, so AddressSanitizer sees any more that are used. */
TEST(the_promised_memory_is_enough) {
    static const int32_t counts[] = {0, 1, 1025, 16385, 70001};
    rng r = {6};
    for (int32_t i = 0; i < 3 * COUNT_OF(counts); i++) {
        const int32_t count = counts[i / 3];
        assert_int_equal(grz_grid_bytes(count, NULL), 64 * 1024 + 64 * count);
        scene *set = scene_make(&r, i % 2 ? SPARSE : WITH_OUTLIERS, (grz_batch_kind)(i % 3), count);
        set->batch.layers = GRZ_FIELD(set->items, layers);
        scene_build(set, i % 4 ? 0 : 1);
        grz_shape shape;
        assert_ok(grz_circle(&shape, 0, 0, 60));
        assert_int_equal(grz_grid_hits(set->grid, &shape, NULL, NULL, 0),
                         grz_batch_hits(&set->batch, &shape, NULL, NULL, 0));
        scene_free(set);
    }
}

/* Extras and layers take the most room, and just past a power of two so do the buckets. Far apart,
 * the items would get cell lists, for which there is then no room. */
TEST(the_promised_memory_is_enough_for_the_costliest_items) {
    enum { COUNT = (1 << 15) + 1, ROW = 181, GUARD = 4096 };
    static int16_t x[COUNT];
    static int16_t y[COUNT];
    for (int32_t i = 0; i < COUNT; i++) {
        x[i] = (int16_t)(i % ROW * 100);
        y[i] = (int16_t)(i / ROW * 100);
    }
    const grz_batch batch = {.count = COUNT,
                             .format = GRZ_INTEGER,
                             .x = GRZ_ARRAY(x),
                             .y = GRZ_ARRAY(y),
                             .radius = GRZ_SAME(2),
                             .layers = GRZ_SAME(1),
                             .extras = &(grz_batch_extras){.graze = GRZ_SAME(1)}};
    static const uint8_t zeros[GUARD];
    uint8_t *block = calloc(GRZ_GRID_BYTES(COUNT) + GUARD, 1);
    const grz_grid *grid;
    assert_ok(grz_grid_build(&grid, &batch, NULL, block, GRZ_GRID_BYTES(COUNT)));
    assert_memory_equal(block + GRZ_GRID_BYTES(COUNT), zeros, GUARD);
    const grz_batch first_row = {
        .count = ROW, .format = GRZ_INTEGER, .x = batch.x, .y = GRZ_SAME(3), .radius = GRZ_SAME(0)};
    assert_int_equal(grz_grid_against(grid, &first_row, &(grz_query){.item_graze = true}, NULL, 0),
                     ROW);
    free(block);
}

static int64_t candidates_of_pairs(int32_t count) {
    grz_stats stats = {0};
    grz_grid_pairs(build(arrays(GRZ_BOXES, count), 0), &(grz_query){.stats = &stats}, NULL, 0);
    return stats.candidates;
}

TEST(outliers_and_giants_do_not_ruin_the_choice_of_cells) {
    rng r = {7};
    for (int32_t i = 0; i < MOST_ITEMS; i++) {
        put(i, random_pixels(&r, 0, 128), random_pixels(&r, 0, 128), 2);
    }
    assert_in_range(candidates_of_pairs(MOST_ITEMS), MOST_ITEMS, 8 * MOST_ITEMS);
    put(0, -GRZ_MAX_POSITION, GRZ_MAX_POSITION, 2);
    put(1, GRZ_MAX_POSITION, -GRZ_MAX_POSITION, GRZ_MAX_EXTENT);
    assert_in_range(candidates_of_pairs(MOST_ITEMS), MOST_ITEMS, 40 * MOST_ITEMS);
    for (int32_t i = 2; i < MOST_ITEMS; i += 2) {
        xs[i] += 500000 * GRZ_ONE;
    }
    assert_in_range(candidates_of_pairs(MOST_ITEMS), MOST_ITEMS, 40 * MOST_ITEMS);
}

typedef struct drawing {
    int32_t lines;
    double length;
    grz_vec sum; /* of the lines' first ends */
} drawing;

static void record_line(void *user, double x1, double y1, double x2, double y2, grz_color color) {
    drawing *drawn = user;
    assert_int_equal(color, 0x336699ff);
    drawn->lines++;
    drawn->length += hypot(x2 - x1, y2 - y1);
    drawn->sum = (grz_vec){drawn->sum.x + x1, drawn->sum.y + y1};
}

TEST(each_occupied_cell_is_drawn_once) {
    put(0, 1, 1, 3);
    put(1, -4, 20, 3);
    put(2, 7.5, 0, 3);
    put(3, 4100, 4, 3); /* far enough to share an entry with the first */
    put(4, 2, 2, 3);
    drawing drawn = {0};
    const grz_canvas canvas = {.line = record_line, .user = &drawn};
    grz_draw_grid(&canvas, NULL, 0x336699ff);
    grz_draw_grid(&canvas, build(arrays(GRZ_CIRCLES, 5), 7), 0x336699ff);
    assert_int_equal(drawn.lines, 3 * 4);
    assert_exactly(drawn.length, 3 * 4 * 8);
    assert_exactly(drawn.sum.x / 4, 4 - 4 + 4100);
    assert_exactly(drawn.sum.y / 4, 4 + 20 + 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_has_this_order_and_a_full_buffer_holds_its_start),
        cmocka_unit_test(touching_counts_for_circles_and_not_for_boxes),
        cmocka_unit_test(both_items_of_a_pair_need_one_of_the_layers),
        cmocka_unit_test(a_grid_keeps_the_items_as_they_were),
        cmocka_unit_test(an_empty_grid_hits_nothing),
        cmocka_unit_test(a_bad_build_is_refused),
        cmocka_unit_test(a_bad_query_is_refused),
        cmocka_unit_test(the_promised_memory_is_enough),
        cmocka_unit_test(the_promised_memory_is_enough_for_the_costliest_items),
        cmocka_unit_test(outliers_and_giants_do_not_ruin_the_choice_of_cells),
        cmocka_unit_test(each_occupied_cell_is_drawn_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

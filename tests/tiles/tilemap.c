/* Maps in every form, their errors, and sweeps and drawings that can be worked out by eye. */
#include <math.h>

#include "sketch.h"

static sketch level;

static grz_cell cell_at(const grz_tilemap *map, double x, double y) {
    grz_cell cell;
    assert_ok(grz_tilemap_at(map, x, y, &cell));
    return cell;
}

static void assert_cell(grz_cell cell, int32_t column, int32_t row, grz_tile_kind kind) {
    assert_int_equal(cell.column, column);
    assert_int_equal(cell.row, row);
    assert_int_equal(cell.kind, kind);
}

static bool point_hits(double x, double y) {
    grz_shape point;
    assert_ok(grz_point(&point, x, y));
    return grz_tilemap_overlap(&level.map, &point);
}

TEST(cells_of_any_width_are_read_in_place) {
    uint16_t halves[] = {0, 0, 0, 0x100};
    const uint32_t words[] = {0, 0, 0, 0x80000000U};
    grz_tilemap map = {.cells = halves,
                       .cell_bytes = 2,
                       .columns = 2,
                       .rows = 2,
                       .tile_width = 10,
                       .tile_height = 2.5,
                       .origin = {-15, 100}};
    assert_cell(cell_at(&map, -5, 102.5), 1, 1, GRZ_TILE_SOLID);
    assert_cell(cell_at(&map, -5.01, 102.5), 0, 1, GRZ_TILE_EMPTY);
    assert_cell(cell_at(&map, -15.01, 105), -1, 2, GRZ_TILE_SOLID);
    halves[3] = 0;
    assert_cell(cell_at(&map, 0, 104), 1, 1, GRZ_TILE_EMPTY);
    map.cells = words;
    map.cell_bytes = 4;
    map.open = true;
    assert_int_equal(cell_at(&map, 0, 104).value, 0x80000000U);
    assert_cell(cell_at(&map, 5, 104), 2, 1, GRZ_TILE_EMPTY);
    map.tiles = &(grz_tile){.kind = GRZ_TILE_SOLID};
    map.tile_count = 1;
    assert_cell(cell_at(&map, 0, 104), 1, 1, GRZ_TILE_EMPTY);
    assert_cell(cell_at(&map, 0, 101), 1, 0, GRZ_TILE_SOLID);
}

TEST(a_point_is_in_one_tile_alone) {
    sketch_draw(&level, "....|#./.|.-*.", 16);
    assert_true(point_hits(0, 16) && point_hits(40, 24) && point_hits(64, 0) && point_hits(0, 48));
    assert_false(point_hits(16, 16) || point_hits(0, 32) || point_hits(0, 0));
    assert_false(point_hits(39, 24) || point_hits(48, 24) || point_hits(40, 32) ||
                 point_hits(20, 40));
}

TEST(a_bad_map_says_what_is_wrong) {
    sketch_draw(&level, "._|/#", 16);
    const grz_tilemap good = level.map;
    grz_tilemap map;
#define CHECK_WITH(field, value, status)                                                           \
    map = good;                                                                                    \
    map.field = (value);                                                                           \
    assert_status(grz_tilemap_check(&map), status)
    CHECK_WITH(columns, 0, GRZ_ERROR_MAP_SIZE);
    CHECK_WITH(rows, INT32_MAX, GRZ_ERROR_MAP_SIZE);
    CHECK_WITH(origin.x, GRZ_MAX_POSITION - 31, GRZ_ERROR_MAP_SIZE);
    CHECK_WITH(origin.y, -2e6, GRZ_ERROR_POSITION);
    CHECK_WITH(tile_width, 0, GRZ_ERROR_TILE_SIZE);
    CHECK_WITH(tile_height, 16385, GRZ_ERROR_TILE_SIZE);
    CHECK_WITH(tile_height, NAN, GRZ_ERROR_NAN);
    CHECK_WITH(cell_bytes, 3, GRZ_ERROR_OPTION);
    CHECK_WITH(cells, NULL, GRZ_ERROR_NULL);
    CHECK_WITH(tile_count, -1, GRZ_ERROR_NEGATIVE);
    CHECK_WITH(tile_width, 15, GRZ_ERROR_TILE);
    assert_status(grz_tilemap_check(NULL), GRZ_ERROR_NULL);

    grz_shape box;
    grz_cell cell;
    grz_impact impact;
    assert_ok(grz_box(&box, 20, 0, 4, 12));
    assert_status(grz_tilemap_cells(&map, &box, NULL, 0), GRZ_ERROR_TILE);
    assert_status(grz_tilemap_ray(&map, 1, 12, 40, 0, &impact, NULL), GRZ_ERROR_TILE);
    assert_false(impact.hit);
    assert_status(grz_tilemap_ray(&good, NAN, 0, 1, 0, &impact, NULL), GRZ_ERROR_NAN);
    assert_status(grz_tilemap_ray(&good, 0, 0, 2e4, 0, &impact, NULL), GRZ_ERROR_MOVE);
    assert_status(grz_tilemap_at(&good, 0, 0, NULL), GRZ_ERROR_NULL);
    assert_status(grz_tilemap_at(&good, 2e6, 0, &cell), GRZ_ERROR_POSITION);
    assert_status(grz_tilemap_cells(&good, &box, NULL, 1), GRZ_ERROR_NULL);
    assert_status(grz_tilemap_hits(&good, NULL, NULL, NULL, 0), GRZ_ERROR_NULL);
    assert_false(grz_tilemap_overlap(NULL, &box) || grz_tilemap_overlap(&good, NULL));
    level.tiles['.'].kind = (grz_tile_kind)9;
    assert_status(grz_tilemap_check(&good), GRZ_ERROR_TILE);
    level.tiles['.'].kind = GRZ_TILE_EMPTY;
    level.half.count = 99;
    assert_status(grz_tilemap_check(&good), GRZ_ERROR_TILE);
}

TEST(bad_chunks_are_named_and_do_no_harm) {
    static const uint8_t cells[4] = {1, 1, 1, 1};
    grz_chunk chunks[] = {
        {3, 1, cells}, {INT32_MAX, 0, cells}, {INT32_MIN, INT32_MIN, cells}, {0, INT32_MAX, cells}};
    grz_tilemap map = {.columns = 20,
                       .rows = 20,
                       .tile_width = 8,
                       .tile_height = 8,
                       .chunks = chunks,
                       .chunk_count = 4,
                       .chunk_columns = 2,
                       .chunk_rows = 2};
    assert_status(grz_tilemap_check(&map), GRZ_ERROR_CHUNKS);
    grz_shape all;
    assert_ok(grz_box(&all, 0, 0, 160, 160));
    assert_in_range(grz_tilemap_cells(&map, &all, NULL, 0), 0, 4);
    map.chunk_count = 1;
    assert_ok(grz_tilemap_check(&map));
    chunks[0].cells = NULL;
    assert_status(grz_tilemap_check(&map), GRZ_ERROR_NULL);
    map.chunk_rows = 0;
    assert_status(grz_tilemap_check(&map), GRZ_ERROR_CHUNKS);
}

/* Were any of these to look at each cell of its bounds, it would take days. */
TEST(a_huge_shape_over_a_sparse_map_costs_little) {
    static const uint8_t cells[4] = {0, 0, 0, 1};
    const grz_chunk chunks[] = {{5, 5, cells}, {2000000, 2000000, cells}};
    const grz_tilemap map = {.columns = 1 << 22,
                             .rows = 1 << 22,
                             .tile_width = 1.0 / 256,
                             .tile_height = 1.0 / 256,
                             .open = true,
                             .chunks = chunks,
                             .chunk_count = 2,
                             .chunk_columns = 2,
                             .chunk_rows = 2};
    grz_shape disc;
    grz_cell cell;
    grz_impact impact;
    assert_ok(grz_circle(&disc, 12000, 12000, 8000));
    assert_int_equal(grz_tilemap_cells(&map, &disc, &cell, 1), 1);
    assert_cell(cell, 4000001, 4000001, GRZ_TILE_SOLID);
    grz_rect body = {1, 1, 8000, 8000};
    assert_ok(grz_move(&body, 16000, 16000, &map, NULL, NULL));
    assert_at(body, 16001, 4000001 / 256.0 - 8000);
    assert_ok(grz_tilemap_ray(&map, 15000, 15000, -15000, -15000, &impact, &cell));
    assert_cell(cell, 11, 11, GRZ_TILE_SOLID);
}

/* Every cell off the diagonal is malformed, so a call fails if it so much as looks at one. */
TEST(a_long_diagonal_looks_only_at_the_tiles_along_it) {
    sketch_blank(&level, 64, 64, 16, 16);
    level.tiles['/'].left = -1;
    for (int32_t i = 0; i < 64 * 64; i++) {
        level.cells[i] = i % 64 - i / 64 > 3 || i / 64 - i % 64 > 3 ? '/' : '.';
    }
    grz_shape shape;
    grz_impact impact;
    grz_rect body = {1000, 1000, 12, 12};
    assert_ok(grz_move(&body, -990, -990, &level.map, NULL, NULL));
    assert_ok(grz_tilemap_ray(&level.map, 5, 5, 1000, 1000, &impact, NULL));
    assert_ok(grz_capsule(&shape, 10, 10, 500, 500, 6));
    assert_int_equal(grz_tilemap_cells(&level.map, &shape, NULL, 0), 0);
    assert_ok(grz_tilemap_sweep(&level.map, &shape, 500, 500, NULL, &impact, NULL));
    assert_status(grz_move(&body, 900, 0, &level.map, NULL, NULL), GRZ_ERROR_TILE);
}

static grz_impact ray(double x, double y, double dx, double dy, grz_cell *cell) {
    grz_impact impact;
    assert_ok(grz_tilemap_ray(&level.map, x, y, dx, dy, &impact, cell));
    return impact;
}

TEST(a_ray_gives_the_tile_the_point_and_the_normal) {
    sketch_draw(&level, ".*..|.-./|####", 16);
    grz_cell cell;
    grz_impact impact = ray(8, 24, 96, 0, &cell);
    assert_cell(cell, 3, 1, GRZ_TILE_FLOOR);
    assert_at(impact.point, 56, 24);
    assert_near(impact.time, 0.5, 1.0 / 32768);
    assert_near(impact.normal.x, -sqrt(0.5), 1e-8);
    assert_at(ray(20, 2, 0, 99, &cell).point, 20, 16);
    assert_cell(cell, 1, 1, GRZ_TILE_ONE_WAY);
    assert_at(ray(20, 30, 0, -99, &cell).normal, 0, 1);
    assert_cell(cell, 1, -1, GRZ_TILE_SOLID);
    assert_at(ray(8, 8, 24, 48, &cell).point, 20, 32);
    impact = ray(8, 24, 16, 16, &cell);
    assert_at(impact.point, 16, 32);
    assert_at(impact.normal, 0, -1);
    assert_false(ray(8, 8, 30, 0, &cell).hit);
    assert_int_equal(cell.kind, GRZ_TILE_EMPTY);
}

TEST(a_flat_run_of_tiles_is_one_face) {
    sketch_draw(&level, "......|......|.###..", 16);
    grz_shape mover;
    grz_impact impact;
    assert_ok(grz_box(&mover, 30, 0, 50, 8));
    assert_ok(grz_tilemap_sweep(&level.map, &mover, 0, 48, NULL, &impact, NULL));
    assert_at(impact.normal, 0, -1);
    assert_at(impact.point, 47, 32);
    assert_at(impact.stop, 30, 24);
    assert_ok(grz_circle(&mover, 22, 18, 4));
    assert_ok(grz_tilemap_sweep(&level.map, &mover, 20, 20, NULL, &impact, NULL));
    assert_at(impact.normal, 0, -1);
    assert_at(impact.point, 32, 32);
}

TEST(a_ball_slides_along_a_tiled_floor_to_the_wall) {
    const grz_sweep_options sliding = {.ignore_leaving = true};
    for (int32_t one_way = 0; one_way < 2; one_way++) {
        sketch_draw(&level, one_way ? ".....#|------" : ".....#|######", 16);
        for (int32_t radius = 0; radius < 8; radius++) {
            grz_shape ball;
            grz_impact impact;
            assert_ok(grz_circle(&ball, 8, 16 - radius, radius));
            assert_ok(grz_tilemap_sweep(&level.map, &ball, 100, 0, &sliding, &impact, NULL));
            if (radius > 0 || !one_way) {
                assert_at(impact.stop, 80 - radius, 16 - radius);
                assert_at(impact.normal, -1, 0);
            }
        }
    }
}

static void add_length(void *user, double x1, double y1, double x2, double y2, grz_color color) {
    assert_int_equal(color, 7);
    *(double *)user += hypot(x2 - x1, y2 - y1);
}

TEST(each_kind_of_tile_is_drawn_and_only_in_view) {
    const struct {
        const char *text;
        double length;
    } kinds[] = {{".", 0},
                 {"#", 64},
                 {"_", 48},
                 {"-", 24},
                 {"/", 32 + sqrt(512)},
                 {"*", 64 + 2 * sqrt(512)}};
    double length;
    grz_canvas canvas = {.line = add_length, .user = &length};
    for (int32_t i = 0; i < COUNT_OF(kinds); i++) {
        length = 0;
        sketch_draw(&level, kinds[i].text, 16);
        grz_draw_tilemap(&canvas, &level.map, 7);
        assert_near(length, kinds[i].length, 1e-9);
    }
    length = 0;
    canvas.width = canvas.height = 20;
    sketch_draw(&level, "#...#", 16);
    grz_draw_tilemap(&canvas, &level.map, 7);
    grz_draw_tilemap(&canvas, NULL, 7);
    assert_exactly(length, 64);

    const grz_touch touch = {.point = {4, 4}, .normal = {0, -1}};
    length = 0;
    grz_draw_contact(&canvas, touch.point, touch.normal, 7);
    const double one_contact = length;
    grz_draw_touches(&canvas, &touch, 1, 7);
    assert_near(length, 2 * one_contact, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_of_any_width_are_read_in_place),
        cmocka_unit_test(a_point_is_in_one_tile_alone),
        cmocka_unit_test(a_bad_map_says_what_is_wrong),
        cmocka_unit_test(bad_chunks_are_named_and_do_no_harm),
        cmocka_unit_test(a_huge_shape_over_a_sparse_map_costs_little),
        cmocka_unit_test(a_long_diagonal_looks_only_at_the_tiles_along_it),
        cmocka_unit_test(a_ray_gives_the_tile_the_point_and_the_normal),
        cmocka_unit_test(a_flat_run_of_tiles_is_one_face),
        cmocka_unit_test(a_ball_slides_along_a_tiled_floor_to_the_wall),
        cmocka_unit_test(each_kind_of_tile_is_drawn_and_only_in_view),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

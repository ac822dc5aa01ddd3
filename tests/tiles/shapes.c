/* Shapes against random maps, plain and in chunks, compared with a test of every tile in turn. */
#include <string.h>

#include "sketch.h"

enum {
    SIDE = 18,
    CHUNK_COLUMNS = 3,
    CHUNK_ROWS = 2,
    CHUNK_CELLS = CHUNK_COLUMNS * CHUNK_ROWS,
    CELLS = SIDE * SIDE
};

typedef struct scene {
    sketch level;
    grz_tilemap chunked;
    grz_chunk chunks[CELLS / CHUNK_CELLS];
    uint8_t chunk_cells[CELLS / CHUNK_CELLS][CHUNK_CELLS];
    grz_shape tiles[CELLS];      /* each cell's outline */
    grz_shape solids[CELLS + 4]; /* the solid ones, and the outside */
    int32_t solid_count;
} scene;

static scene world;

static grz_shape outline_of(const sketch *level, int32_t index) {
    const grz_tile *tile = &level->tiles[level->cells[index]];
    const double w = level->map.tile_width;
    const double h = level->map.tile_height;
    const grz_vec floor[] = {{0, h - tile->left}, {w, h - tile->right}, {w, h}, {0, h}};
    const grz_vec ceiling[] = {{0, 0}, {w, 0}, {w, tile->right}, {0, tile->left}};
    grz_shape shape = {0};
    if (tile->shapes) {
        shape = tile->shapes[0];
    } else if (tile->kind == GRZ_TILE_FLOOR || tile->kind == GRZ_TILE_CEILING) {
        assert_ok(grz_polygon(&shape, tile->kind == GRZ_TILE_FLOOR ? floor : ceiling, 4));
    } else if (tile->kind != GRZ_TILE_EMPTY) {
        assert_ok(grz_box(&shape, 0, 0, w, h));
    }
    const int32_t row = index / SIDE;
    assert_ok(grz_shift(&shape, index % SIDE * w, row * h));
    return shape;
}

static void cut_into_chunks(void) {
    world.chunked = world.level.map;
    world.chunked.cells = NULL;
    world.chunked.chunks = world.chunks;
    world.chunked.chunk_columns = CHUNK_COLUMNS;
    world.chunked.chunk_rows = CHUNK_ROWS;
    for (int32_t i = 0; i < COUNT_OF(world.chunks); i++) {
        const grz_chunk chunk = {i % (SIDE / CHUNK_COLUMNS), i / (SIDE / CHUNK_COLUMNS),
                                 world.chunk_cells[i]};
        for (int32_t row = 0; row < CHUNK_ROWS; row++) {
            memcpy(&world.chunk_cells[i][row * CHUNK_COLUMNS],
                   &world.level.cells[(chunk.row * CHUNK_ROWS + row) * SIDE +
                                      chunk.column * CHUNK_COLUMNS],
                   CHUNK_COLUMNS);
        }
        if (memcmp(chunk.cells, "......", CHUNK_CELLS) != 0) {
            world.chunks[world.chunked.chunk_count++] = chunk;
        }
    }
    assert_ok(grz_tilemap_check(&world.chunked));
}

static void build_world(rng *r, const char *letters) {
    sketch *level = &world.level;
    sketch_blank(level, SIDE, SIDE, random_int(r, 4, 12), random_int(r, 4, 12));
    sketch_scatter(level, r, letters, random_chance(r, 50) ? 2 : 12);
    level->map.open = random_chance(r, 70);
    cut_into_chunks();
    world.solid_count = 0;
    for (int32_t i = 0; i < CELLS; i++) {
        world.tiles[i] = outline_of(level, i);
        if (!strchr(".-*?", level->cells[i])) {
            world.solids[world.solid_count++] = world.tiles[i];
        }
    }
    if (!level->map.open) {
        grz_shape *sides = &world.solids[world.solid_count];
        assert_ok(grz_box(&sides[0], -999, -999, 999, 3000));
        assert_ok(grz_box(&sides[1], -999, -999, 3000, 999));
        assert_ok(grz_box(&sides[2], SIDE * level->map.tile_width, -999, 999, 3000));
        assert_ok(grz_box(&sides[3], -999, SIDE * level->map.tile_height, 3000, 999));
        world.solid_count += 4;
    }
}

static grz_shape random_mover(rng *r) {
    const double x = random_int(r, -5, 140);
    const double y = random_int(r, -5, 140);
    const int32_t most = random_chance(r, 30) ? 80 : 10;
    const double a = random_int(r, 1, most);
    const double b = random_int(r, 1, 10);
    grz_shape shape;
    switch (random_int(r, 0, 3)) {
    case 0:
        assert_ok(grz_box(&shape, x, y, a, b - 1));
        break;
    case 1:
        assert_ok(grz_circle(&shape, x, y, (a - 1) / 2));
        break;
    case 2:
        assert_ok(grz_capsule(&shape, x, y, x + a, y + random_int(r, -most, most), (b - 1) / 2));
        break;
    default:
        assert_ok(grz_turned_box(&shape, x, y, a, b, random_int(r, 0, 179)));
    }
    return shape;
}

static bool near_a_solid(const grz_shape *shape, double distance) {
    bool hit = false;
    for (int32_t i = 0; i < world.solid_count; i++) {
        hit |= distance > 0 ? grz_within(shape, &world.solids[i], distance)
                            : grz_overlap(shape, &world.solids[i]);
    }
    return hit;
}

static void check_cells(const grz_tilemap *map, const grz_shape *shape) {
    grz_cell cells[CELLS];
    const int32_t total = grz_tilemap_cells(map, shape, cells, CELLS);
    int32_t found = 0;
    for (int32_t i = 0; i < CELLS; i++) {
        if (world.tiles[i].kind != GRZ_NOTHING && grz_overlap(shape, &world.tiles[i])) {
            assert_true(found < total);
            assert_int_equal(cells[found].row * SIDE + cells[found].column, i);
            assert_int_equal(cells[found++].value, world.level.cells[i]);
        }
    }
    assert_int_equal(total, found);
    assert_int_equal(grz_tilemap_cells(map, shape, NULL, 0), found);
    assert_int_equal(grz_tilemap_overlap(map, shape), near_a_solid(shape, 0));
}

TEST(a_shape_overlaps_every_tile_that_it_covers) {
    rng r = {7};
    for (int32_t round = 0; round < 150; round++) {
        build_world(&r, "##-*?_o/\\abcd7Fef");
        for (int32_t i = 0; i < 60; i++) {
            const grz_shape shape = random_mover(&r);
            check_cells(i % 2 ? &world.chunked : &world.level.map, &shape);
        }
    }
}

TEST(a_mask_overlaps_tiles_with_its_solid_pixels) {
    rng r = {4};
    uint8_t memory[GRZ_MASK_BYTES(40, 30)];
    for (int32_t round = 0; round < 100; round++) {
        build_world(&r, "##-*_o/7");
        grz_mask mask;
        assert_ok(grz_mask_blank(&mask, 40, 30, memory, sizeof memory));
        for (int32_t i = 0; i < 8; i++) {
            grz_shape shape;
            assert_ok(grz_mask_set(&mask, random_int(&r, 0, 39), random_int(&r, 0, 29), true));
            assert_ok(
                grz_mask_shape(&shape, &mask, random_pixels(&r, -9, 99), random_int(&r, -9, 99)));
            check_cells(&world.level.map, &shape);
        }
    }
}

TEST(a_sweep_stops_at_the_first_tile_on_its_path) {
    rng r = {8};
    int32_t hits = 0;
    for (int32_t round = 0; round < 150; round++) {
        build_world(&r, "###*_o/\\abcd7Fef");
        for (int32_t i = 0; i < 40; i++) {
            const grz_shape mover = random_mover(&r);
            const double dx = random_int(&r, -150, 150);
            const double dy = i % 8 ? random_int(&r, -150, 150) : 0;
            grz_impact expected;
            grz_impact impact;
            grz_cell cell;
            grz_sweep_all(&mover, dx, dy, world.solids, world.solid_count, NULL, &expected, 1);
            assert_ok(grz_tilemap_sweep(i % 2 ? &world.chunked : &world.level.map, &mover, dx, dy,
                                        NULL, &impact, &cell));
            assert_int_equal(impact.hit, expected.hit);
            assert_near(impact.time, expected.time, 1.0 / 32768);
            assert_int_equal(cell.kind != GRZ_TILE_EMPTY, impact.hit);
            hits += impact.hit && impact.time > 0;
        }
    }
    assert_true(hits > 1000);
}

/* A capsule of no size is the same point, and takes the general routine. */
static void check_ray(const grz_tilemap *map, grz_vec from, grz_vec by, bool ignore_leaving,
                      int32_t *stopped) {
    const grz_sweep_options options = {.ignore_leaving = ignore_leaving};
    grz_shape point;
    grz_shape capsule;
    grz_impact impacts[2];
    grz_cell cells[2];
    assert_ok(grz_point(&point, from.x, from.y));
    assert_ok(grz_capsule(&capsule, from.x, from.y, from.x, from.y, 0));
    assert_ok(ignore_leaving
                  ? grz_tilemap_sweep(map, &point, by.x, by.y, &options, &impacts[0], &cells[0])
                  : grz_tilemap_ray(map, from.x, from.y, by.x, by.y, &impacts[0], &cells[0]));
    assert_ok(grz_tilemap_sweep(map, &capsule, by.x, by.y, &options, &impacts[1], &cells[1]));
    assert_memory_equal(&impacts[0], &impacts[1], sizeof impacts[0]);
    assert_memory_equal(&cells[0], &cells[1], sizeof cells[0]);
    *stopped += impacts[0].hit && impacts[0].time > 0;
}

TEST(a_ray_walks_to_what_the_general_cast_hits) {
    rng r = {11};
    int32_t stopped = 0;
    for (int32_t round = 0; round < 300; round++) {
        build_world(&r, round % 2 ? "#" : "####-*?_o/\\abcd7Fef");
        grz_tilemap map = round % 3 ? world.level.map : world.chunked;
        map.columns -= !map.cells; /* a chunk may reach past the map */
        map.origin.x = round % 5 ? random_int(&r, -999, 999) / 60.0 : -GRZ_MAX_POSITION + 99;
        map.origin.y = round % 5 ? random_int(&r, -999, 999) / 60.0 : GRZ_MAX_POSITION - 999;
        if (round % 4 == 1) {
            map.tile_width = round % 8 == 1 ? 3.0 / 256 : 16.3;
        }
        for (int32_t i = 0; i < 100; i++) {
            /* On a coarse grid, rays start on lines and pass through corners. */
            const int32_t parts = i % 2 ? 2 : 997;
            const grz_vec step = {map.tile_width / parts, map.tile_height / parts};
            grz_vec from = map.origin;
            grz_vec by = {0, 0};
            from.x += random_int(&r, -parts, (SIDE + 1) * parts) * step.x;
            from.y += random_int(&r, -parts, (SIDE + 1) * parts) * step.y;
            by.x = i % 7 ? random_int(&r, -12 * parts, 12 * parts) * step.x : 0;
            by.y = i % 11 ? random_int(&r, -12 * parts, 12 * parts) * step.y : 0;
            check_ray(&map, from, by, i % 3 == 0, &stopped);
        }
    }
    assert_true(stopped > 6000);
}

TEST(chunks_move_a_body_as_the_plain_map_does) {
    rng r = {9};
    for (int32_t round = 0; round < 150; round++) {
        build_world(&r, "###-_/\\abcd7Fef");
        for (int32_t i = 0; i < 60; i++) {
            grz_rect plain = {random_int(&r, 0, 100), random_int(&r, 0, 100), random_int(&r, 1, 20),
                              random_int(&r, 1, 20)};
            grz_rect chunked = plain;
            const grz_vec by = {random_pixels(&r, -99, 99), random_pixels(&r, -99, 99)};
            assert_ok(grz_move(&plain, by.x, by.y, &world.level.map, NULL, NULL));
            assert_ok(grz_move(&chunked, by.x, by.y, &world.chunked, NULL, NULL));
            assert_at(chunked, plain.x, plain.y);
        }
    }
}

TEST(a_batch_hits_as_each_of_its_items_does) {
    enum { ITEMS = 300 };
    rng r = {10};
    struct {
        float x, y, size, angle;
        uint8_t layers;
    } items[ITEMS];
    grz_shape rice;
    assert_ok(grz_ellipse(&rice, 0, 0, 4, 2, 0));
    for (int32_t round = 0; round < 36; round++) {
        build_world(&r, "###-*_o/\\7");
        for (int32_t i = 0; i < ITEMS; i++) {
            items[i].x = (float)random_int(&r, -5, 140);
            items[i].y = (float)random_int(&r, -5, 140);
            items[i].size = (float)random_int(&r, -1, 6);
            items[i].angle = (float)random_int(&r, 0, 359);
            items[i].layers = (uint8_t)random_int(&r, 0, 7);
        }
        const grz_column size = GRZ_FIELD(items, size);
        const grz_batch batch = {.count = ITEMS,
                                 .kind = (grz_batch_kind)(round % 3),
                                 .x = GRZ_FIELD(items, x),
                                 .y = GRZ_FIELD(items, y),
                                 .radius = size,
                                 .width = size,
                                 .height = size,
                                 .layers = GRZ_FIELD(items, layers),
                                 .shape = &rice,
                                 .angle = GRZ_FIELD(items, angle)};
        const grz_query query = {.graze = round % 2 * 2, .layers = 6};
        grz_hit hits[ITEMS];
        const int32_t total = grz_tilemap_hits(round % 5 ? &world.level.map : &world.chunked,
                                               &batch, &query, hits, ITEMS);
        int32_t found = 0;
        for (int32_t i = 0; i < ITEMS; i++) {
            grz_shape item;
            if (items[i].layers & 6 && grz_batch_item(&item, &batch, i) == GRZ_OK &&
                near_a_solid(&item, query.graze)) {
                assert_true(found < total);
                assert_int_equal(hits[found].index, i);
                assert_int_equal(hits[found++].kind, near_a_solid(&item, 0) ? GRZ_HIT : GRZ_GRAZE);
            }
        }
        assert_int_equal(total, found);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shape_overlaps_every_tile_that_it_covers),
        cmocka_unit_test(a_mask_overlaps_tiles_with_its_solid_pixels),
        cmocka_unit_test(a_sweep_stops_at_the_first_tile_on_its_path),
        cmocka_unit_test(a_ray_walks_to_what_the_general_cast_hits),
        cmocka_unit_test(chunks_move_a_body_as_the_plain_map_does),
        cmocka_unit_test(a_batch_hits_as_each_of_its_items_does),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

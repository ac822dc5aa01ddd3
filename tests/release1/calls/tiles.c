/* Tile maps, and moving through them. */
#include "calls.h"

enum { COLUMNS = 10, ROWS = 6, CAPACITY = 16 };

grz_tilemap sample_map(bool chunked) {
    static const uint8_t cells[ROWS][COLUMNS] = {
        {1, 6, 0, 0, 0, 0, 0, 0, 0, 0}, {0, 0, 0, 0, 3, 0, 0, 0, 8, 0},
        {0, 0, 2, 2, 0, 0, 0, 0, 0, 0}, {0, 3, 0, 0, 0, 0, 1, 0, 0, 0},
        {0, 0, 4, 1, 5, 0, 0, 0, 7, 0}, {1, 1, 1, 1, 1, 1, 0, 2, 1, 1}};
    static const uint16_t block[] = {0, 3, 2, 0, 8, 0, 0, 6, 4, 1, 5, 7};
    static const grz_chunk chunks[] = {{1, 0, block}, {0, 1, block}, {1, 1, block}};
    static grz_shape slab;
    static grz_shape boulder;
    static const grz_tile tiles[] = {
        {.kind = GRZ_TILE_EMPTY},
        {.kind = GRZ_TILE_SOLID},
        {.kind = GRZ_TILE_ONE_WAY},
        {.kind = GRZ_TILE_TRIGGER},
        {.kind = GRZ_TILE_FLOOR, .left = 0, .right = 16},
        {.kind = GRZ_TILE_FLOOR, .left = 16, .right = 5},
        {.kind = GRZ_TILE_CEILING, .left = 12, .right = 0},
        {.kind = GRZ_TILE_SOLID, .shapes = &slab, .shape_count = 1},
        {.kind = GRZ_TILE_SOLID, .shapes = &boulder, .shape_count = 1}};
    REQUIRE_OK(grz_box(&slab, 0, 9, 16, 7));
    REQUIRE_OK(grz_circle(&boulder, 8, 8, 6));

    grz_tilemap map = {
        .tile_width = 16, .tile_height = 16, .tiles = tiles, .tile_count = COUNT_OF(tiles)};
    map.columns = COLUMNS;
    map.rows = ROWS;
    if (chunked) {
        map.cell_bytes = sizeof block[0];
        map.origin = (grz_vec){-3, 2.5};
        map.open = true;
        map.chunks = chunks;
        map.chunk_count = COUNT_OF(chunks);
        map.chunk_columns = 4;
        map.chunk_rows = 3;
    } else {
        map.cells = cells;
    }
    return map;
}

static void call_queries(int32_t number, const grz_tilemap *map) {
    const grz_shape shape = any_shape(number, 100);
    const grz_shape mover = convex_shape(number, 90);
    const double x = random_length(number, 40, -8, 168);
    const double y = random_length(number, 41, -8, 104);
    const double dx = random_length(number, 42, -70, 70);
    const double dy = random_length(number, 43, -70, 70);
    const grz_sweep_options options = {.ignore_leaving = number % 5 == 0};
    grz_cell cells[CAPACITY] = {{0}};
    grz_impact impact = {0};

    note(CALL(grz_tilemap_at, map, x, y, cells));
    note_cell(cells[0]);
    note(CALL(grz_tilemap_overlap, map, &shape));
    note(CALL(grz_tilemap_sweep, map, &mover, dx, dy, &options, &impact, cells));
    note_impact(&impact);
    note_cell(cells[0]);
    note(CALL(grz_tilemap_ray, map, x, y, dx, dy, &impact, cells));
    note_impact(&impact);
    note_cell(cells[0]);
    const int32_t total = CALL(grz_tilemap_cells, map, &shape, cells, CAPACITY);
    for (int32_t i = 0, listed = note_total(total, CAPACITY); i < listed; i++) {
        note_cell(cells[i]);
    }
}

static void note_touch(const grz_touch *touch) {
    note(touch->hit);
    note(touch->solid);
    note_cell(touch->cell);
    note_vec(touch->normal);
    note_vec(touch->point);
}

void note_moved(const grz_moved *moved, const grz_move_options *options) {
    note(moved->blocked);
    note(moved->stuck + 2 * moved->crushed);
    const int32_t listed = note_total(moved->touch_count, options->touch_capacity);
    for (int32_t i = 0; i < listed; i++) {
        note_touch(&options->touches[i]);
    }
}

/* A few moves in a row, so that the later ones start flush against something. */
static void call_moves(int32_t number, const grz_tilemap *map) {
    const grz_rect start = {random_length(number, 44, 0, 148), random_length(number, 45, 0, 70),
                            random_length(number, 46, 2, 14), random_length(number, 47, 2, 18)};
    grz_rect body = start;
    grz_rect stepper = start;
    for (int32_t tick = 0; tick < 4; tick++) {
        const double dx = random_length(number, 50 + tick, -25, 25);
        const double dy = random_length(number, 60 + tick, -15, 30);
        const grz_solid solids[] = {
            {.box = {66 + 5 * tick, 50, 14, 12}, .by = {5, 0}},
            {.box = {116, 44 - tick, 30, 4}, .by = {0, -1}, .one_way = true}};
        grz_touch touches[CAPACITY];
        const grz_move_options options = {.drop_through = number % 5 == 0,
                                          .stay_grounded = number % 2,
                                          .nudge = number % 7,
                                          .nudge_sides = number % 11 < 3 ? GRZ_UP | GRZ_LEFT : 0,
                                          .solids = solids,
                                          .solid_count = COUNT_OF(solids),
                                          .touches = touches,
                                          .touch_capacity = CAPACITY};
        grz_moved moved = {0};
        note(CALL(grz_move, &body, dx, dy, map, &options, &moved));
        note_rect(body);
        note_moved(&moved, &options);
        for (uint32_t side = GRZ_LEFT; side <= GRZ_DOWN; side <<= 1) {
            grz_touch touch = {0};
            note(CALL(grz_probe, &body, (grz_side)side, map, &options, &touch));
            note_touch(&touch);
        }
        note(CALL(grz_step, &stepper, dx / 2, dy / 2, map, &moved));
        note_rect(stepper);
        note_moved(&moved, &options);
    }
}

static void call_with_batches(grz_format format, const grz_tilemap *map) {
    for (int32_t kind = GRZ_CIRCLES; kind <= GRZ_SHAPES; kind++) {
        const grz_batch batch = sample_batch((grz_batch_kind)kind, format);
        const grz_query query = {.layers = (uint32_t)kind};
        grz_hit hits[SAMPLE_ITEMS];
        note_hits(CALL(grz_tilemap_hits, map, &batch, &query, hits, SAMPLE_ITEMS), hits,
                  SAMPLE_ITEMS);
    }

    const grz_batch bodies = sample_batch(GRZ_BOXES, format);
    uint8_t outcomes[SAMPLE_ITEMS] = {0};
    note(CALL(grz_move_batch, &bodies, map, &(grz_move_options){.nudge = format}, outcomes));
    for (int32_t i = 0; i < SAMPLE_ITEMS; i++) {
        grz_shape body;
        REQUIRE_OK(grz_batch_item(&body, &bodies, i));
        note_shape(&body);
        note(outcomes[i]);
    }
}

static void call_levels(void) {
    const grz_object objects[] = {{.name = "front", .class_name = "door", .layer = ""},
                                  {.name = "door", .class_name = "sign", .layer = ""}};
    const grz_level level = {.name = "", .objects = objects, .object_count = COUNT_OF(objects)};
    note(CALL(grz_level_object, &level, "door") == &objects[1]);
    note(CALL(grz_level_object, &level, "sign") == &objects[1]);
    note(CALL(grz_level_object, &level, "key") == NULL);
}

void call_tiles(void) {
    for (int32_t chunked = 0; chunked < 2; chunked++) {
        grz_tilemap map = sample_map(chunked);
        note(CALL(grz_tilemap_check, &map));
        for (int32_t number = 0; number < 500; number++) {
            call_queries(number, &map);
            call_moves(number, &map);
        }
        for (int32_t format = GRZ_FLOAT; format <= GRZ_INTEGER; format++) {
            call_with_batches((grz_format)format, &map);
        }
        map.tile_width = 0;
        note(CALL(grz_tilemap_check, &map));
    }
    call_levels();
}

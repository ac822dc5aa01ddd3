/* The scenario's parts about tile maps and the world. */
#include "../scenario.h"

enum { SIDE = 32, BODIES = 120, PAIRS = 2000, CAPACITY = 16 };

static grz_tilemap roll_map(bool chunked) {
    static uint16_t cells[SIDE * SIDE];
    static const grz_chunk chunks[] = {{0, 0, cells}, {1, 1, cells + SIDE * SIDE / 2}};
    static grz_shape post;
    static const grz_tile tiles[] = {{.kind = GRZ_TILE_SOLID},
                                     {.kind = GRZ_TILE_ONE_WAY},
                                     {.kind = GRZ_TILE_TRIGGER},
                                     {.kind = GRZ_TILE_FLOOR, .right = 12},
                                     {.kind = GRZ_TILE_FLOOR, .left = 12, .right = 6},
                                     {.kind = GRZ_TILE_CEILING, .left = 12},
                                     {.kind = GRZ_TILE_SOLID, .shapes = &post, .shape_count = 1}};
    note(grz_box(&post, 4, 2, 5, 10));
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        next_round();
        cells[i] = (uint16_t)roll(0, 0, 40);
    }
    grz_tilemap map = {.cell_bytes = 2,
                       .columns = SIDE,
                       .rows = SIDE,
                       .tile_width = 16,
                       .tile_height = 12,
                       .origin = {-256, -192.5},
                       .tiles = tiles,
                       .tile_count = 7,
                       .open = roll(1, 0, 1)};
    if (chunked) {
        map.chunks = chunks;
        map.chunk_count = 2;
        map.chunk_columns = map.chunk_rows = SIDE / 2;
    } else {
        map.cells = cells;
    }
    note(grz_tilemap_check(&map));
    return map;
}

static void note_move(const grz_tilemap *map, grz_rect *body) {
    grz_touch touches[CAPACITY] = {{0}};
    const grz_solid solid = {.box = {body->x + roll(0, -20, 20), body->y + roll(1, -20, 20), 20, 8},
                             .by = {roll_pixels(2, -5, 5), roll_pixels(3, -5, 5)}};
    const grz_move_options options = {.drop_through = roll(4, 0, 1),
                                      .stay_grounded = roll(5, 0, 1),
                                      .nudge = roll(6, 0, 3),
                                      .solids = &solid,
                                      .solid_count = 1,
                                      .touches = touches,
                                      .touch_capacity = CAPACITY};
    const grz_vec by = {roll_pixels(7, -30, 30), roll_pixels(8, -30, 30)};
    grz_moved moved;
    note(roll(9, 0, 5) ? grz_move(body, by.x, by.y, map, &options, &moved)
                       : grz_step(body, by.x, by.y, map, &moved));
    note_vec((grz_vec){body->x, body->y});
    note(moved.blocked * 4 + moved.stuck * 2U + moved.crushed);
    for (int32_t i = 0; i < moved.touch_count && i < CAPACITY; i++) {
        note_cell(touches[i].cell);
        note_vec(touches[i].normal);
    }
    note(grz_probe(body, GRZ_DOWN, map, &options, &touches[0]));
    note_vec(touches[0].normal);
}

static void note_shape_on_map(const grz_tilemap *map) {
    const grz_shape shape = roll_shape(roll(0, -260, 260), roll(1, -200, 200), 12);
    grz_cell cells[CAPACITY] = {{0}};
    grz_impact impact;
    note(grz_tilemap_overlap(map, &shape));
    note(grz_tilemap_cells(map, &shape, cells, CAPACITY));
    note_cell(cells[0]);
    note(grz_tilemap_sweep(map, &shape, roll_pixels(0, -90, 90), roll_pixels(1, -90, 90), NULL,
                           &impact, cells));
    note_impact(&impact);
    note(grz_tilemap_ray(map, roll(2, -99, 99), 0, roll_pixels(3, -400, 400), 300, &impact, cells));
    note_impact(&impact);
    note_cell(cells[0]);
}

static void note_swarm(const grz_tilemap *map) {
    static float values[4][BODIES];
    static uint8_t outcomes[BODIES];
    static grz_hit hits[BODIES];
    for (int32_t i = 0; i < 4 * BODIES; i++) {
        next_round();
        values[i % 4][i / 4] =
            (float)(i % 4 < 2 ? roll_pixels(0, -180, 180) : roll_pixels(0, -4, 4));
    }
    const grz_batch swarm = {.count = BODIES,
                             .kind = GRZ_BOXES,
                             .x = GRZ_ARRAY(values[0]),
                             .y = GRZ_ARRAY(values[1]),
                             .width = GRZ_SAME(9),
                             .height = GRZ_SAME(7),
                             .velocity_x = GRZ_ARRAY(values[2]),
                             .velocity_y = GRZ_ARRAY(values[3])};
    note_hits(grz_tilemap_hits(map, &swarm, NULL, hits, BODIES), hits, BODIES);
    note(grz_move_batch(&swarm, map, NULL, outcomes));
    for (int32_t i = 0; i < BODIES; i++) {
        note(outcomes[i]);
        note_vec((grz_vec){values[0][i], values[1][i]});
    }
}

void scenario_tiles(void) {
    for (int32_t level = 0; level < 40; level++) {
        const grz_tilemap map = roll_map(level % 4 == 0);
        grz_rect body = {0, 0, roll_pixels(0, 1, 20), roll_pixels(1, 1, 20)};
        for (int32_t tick = 0; tick < 40; tick++) {
            note_shape_on_map(&map);
            note_move(&map, &body);
        }
        note_swarm(&map);
    }
}

static void stir_world(grz_world *world, grz_body bodies[BODIES]) {
    for (int32_t i = 0; i < BODIES; i++) {
        const grz_shape hitbox = roll_shape(0, 0, 8);
        const grz_body_options options = {.user = (uint64_t)i,
                                          .layers = (uint32_t)roll(0, 1, 3),
                                          .fast = roll(1, 0, 3) == 0,
                                          .solid = roll(2, 0, 3) == 0};
        const grz_vec to = {roll_pixels(3, -9, 9), roll_pixels(4, -9, 9)};
        if (!grz_world_has(world, bodies[i])) {
            note(grz_world_add(world, &hitbox, to.x * 16, to.y * 16, &options, &bodies[i]));
        } else if (roll(5, 0, 20) == 0) {
            note(grz_world_remove(world, bodies[i]));
        } else if (roll(6, 0, 3) == 0) {
            note(grz_world_slide(world, bodies[i], to.x, to.y, NULL, NULL));
        } else {
            note(grz_world_move_by(world, bodies[i], to.x, to.y));
        }
    }
}

void scenario_world(void) {
    static uint8_t memory[GRZ_WORLD_BYTES(BODIES, PAIRS)];
    static uint8_t snapshot[GRZ_SNAPSHOT_BYTES(BODIES, PAIRS)];
    grz_body bodies[BODIES] = {0};
    grz_world *world = NULL;
    const grz_tilemap map = roll_map(false);
    note(grz_world_create_in(&world, &(grz_world_options){.bodies = BODIES, .pairs = PAIRS}, memory,
                             sizeof memory));
    note(grz_world_set_map(world, &map, 1));
    for (int32_t tick = 0; tick < 40; tick++) {
        stir_world(world, bodies);
        const int32_t count = grz_world_step(world);
        note(count);
        for (int32_t i = 0; i < count; i++) {
            const grz_event event = grz_world_event(world, i);
            note((int64_t)(event.a * 7 + event.b * 3 + event.kind));
            note_cell(event.cell);
            note_number(event.time);
            note_vec(event.normal);
        }
        grz_world_hit first = {0};
        note(grz_world_ray(world, -200, 0, 400, roll_pixels(0, -99, 99), NULL, &first, 1));
        note_impact(&first.impact);
        note((int64_t)grz_world_hash(world));
        if (tick % 10 == 0) {
            note(grz_world_snapshot(world, snapshot, sizeof snapshot));
            for (size_t i = 0, size = grz_world_snapshot_bytes(world); i < size; i++) {
                note(snapshot[i]);
            }
        } else if (tick % 10 == 7) {
            note(grz_world_restore(world, snapshot, sizeof snapshot));
        }
    }
}

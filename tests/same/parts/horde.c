/* The scenario's part about separation, the nearest items, and sweeps and shots through a grid. */
#include "../scenario.h"

enum { HORDE = 300, LISTED = 8, SIDE = 24 };

typedef struct member {
    double x, y, size, dx, dy, weight;
    uint8_t layers;
    bool immovable;
} member;

static grz_batch roll_members(member *members, int32_t spread, int32_t speed) {
    next_round();
    const grz_batch batch = {.count = roll(0, 0, HORDE),
                             .kind = (grz_batch_kind)roll(1, GRZ_CIRCLES, GRZ_BOXES),
                             .x = GRZ_FIELD(members, x),
                             .y = GRZ_FIELD(members, y),
                             .radius = GRZ_FIELD(members, size),
                             .width = GRZ_FIELD(members, size),
                             .height = GRZ_FIELD(members, size),
                             .layers = GRZ_FIELD(members, layers),
                             .velocity_x = GRZ_FIELD(members, dx),
                             .velocity_y = GRZ_FIELD(members, dy)};
    for (member *m = members; m < members + batch.count; m++) {
        next_round();
        m->x = roll_pixels(0, -spread, spread);
        m->y = roll_pixels(1, -spread, spread);
        m->size = roll_pixels(2, 0, roll(3, 0, 40) ? 8 : 150);
        m->dx = roll_pixels(4, -speed, speed);
        m->dy = roll_pixels(5, -speed, speed);
        m->weight = roll_pixels(6, 0, 4);
        m->layers = (uint8_t)roll(7, 0, 7);
        m->immovable = roll(8, 0, 9) == 0;
    }
    next_round();
    return batch;
}

static member enemies[HORDE];
static uint8_t memory[GRZ_SEPARATE_BYTES(HORDE)];

static void note_separation(const grz_batch *crowd) {
    grz_separate_options options = {.softness = roll(0, 0, 2) / 4.0, .as_moves = roll(1, 0, 1)};
    if (roll(2, 0, 1)) {
        options.weight = GRZ_FIELD(enemies, weight);
        options.immovable = GRZ_FIELD(enemies, immovable);
    }
    for (int32_t call = 0; call < 3; call++) {
        note(grz_separate(crowd, &options, memory, sizeof memory));
    }
    for (const member *m = enemies; m < enemies + crowd->count; m++) {
        note_vec((grz_vec){m->x, m->y});
        note_vec((grz_vec){m->dx, m->dy});
    }
}

static void note_searches(const grz_grid *grid) {
    const grz_shape shape = roll_shape(0, 0, 60);
    const grz_grid_query query = {.layers = (uint32_t)roll(0, 0, 3), .first_only = roll(1, 0, 1)};
    grz_neighbour nearest[LISTED];
    const int32_t near_count =
        grz_grid_nearest(grid, &shape, roll_pixels(2, 0, 200), &query, nearest, roll(3, 1, LISTED));
    note(near_count);
    for (int32_t i = 0; i < near_count; i++) {
        note(nearest[i].index);
        note_number(nearest[i].distance);
    }
    grz_impact impacts[LISTED];
    const int32_t total = grz_grid_sweep(grid, &shape, roll_pixels(4, -300, 300),
                                         roll_pixels(5, -300, 300), &query, impacts, LISTED);
    note(total);
    for (int32_t i = 0; i < total && i < LISTED; i++) {
        note_impact(&impacts[i]);
    }
}

static void note_shots(const grz_grid *grid) {
    static member shots[HORDE];
    static grz_shot_hit hits[HORDE];
    static uint8_t cells[SIDE * SIDE];
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        next_round();
        cells[i] = roll(0, 0, 19) == 0;
    }
    const grz_tilemap map = {.cells = cells,
                             .columns = SIDE,
                             .rows = SIDE,
                             .tile_width = 16,
                             .tile_height = 16,
                             .origin = {-190, -200}};
    const grz_batch batch = roll_members(shots, 180, 70);
    const int32_t total = grz_sweep_shots(&batch, grid, &map, NULL, hits, HORDE);
    note(total);
    for (const grz_shot_hit *hit = hits; hit < hits + total; hit++) {
        note(hit->shot * HORDE + hit->item);
        note_number(hit->time);
        note_vec(hit->position);
        note_cell(hit->cell);
    }
}

void scenario_horde(void) {
    for (int32_t i = 0; i < 24; i++) {
        const grz_batch crowd = roll_members(enemies, i % 4 ? 200 : 6, 2);
        note_separation(&crowd);
        const grz_grid *grid = NULL;
        note(grz_grid_build(&grid, &crowd, NULL, memory, sizeof memory));
        for (int32_t search = 0; search < 8; search++) {
            note_searches(grid);
        }
        note_shots(grid);
    }
}

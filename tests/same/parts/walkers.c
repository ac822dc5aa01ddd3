/* The scenario's part about Move on tiles of any shape, with step up, and on a lift. */
#include "../scenario.h"

enum { WALK_SIDE = 12, WALK_TILES = 24, WALK_TOUCHES = 8 };

static grz_tilemap roll_shaped_map(void) {
    static uint8_t cells[WALK_SIDE * WALK_SIDE];
    static grz_shape shapes[WALK_TILES];
    static grz_tile tiles[WALK_TILES];
    for (int32_t i = 0; i < WALK_TILES; i++) {
        shapes[i] = roll_shape(16, 16, 5);
        tiles[i] = (grz_tile){.kind = i % 4 ? GRZ_TILE_SOLID : GRZ_TILE_ONE_WAY,
                              .shapes = &shapes[i],
                              .shape_count = 1};
    }
    for (int32_t i = 0; i < WALK_SIDE * WALK_SIDE; i++) {
        next_round();
        cells[i] = (uint8_t)roll(0, 0, WALK_TILES + 4);
    }
    const grz_tilemap map = {.cells = cells,
                             .columns = WALK_SIDE,
                             .rows = WALK_SIDE,
                             .tile_width = 32,
                             .tile_height = 32,
                             .tiles = tiles,
                             .tile_count = WALK_TILES};
    note(grz_tilemap_check(&map));
    return map;
}

static void note_walk(const grz_tilemap *map, grz_solid *lift, grz_rect *body) {
    grz_touch touches[WALK_TOUCHES] = {{0}};
    next_round();
    lift->by = (grz_vec){roll_pixels(0, -2, 2), roll_pixels(1, -2, 2)};
    lift->box.x += lift->by.x;
    lift->box.y += lift->by.y;
    const double height = roll_pixels(2, 18, 22);
    body->y += body->height - height;
    body->height = height;
    const grz_move_options options = {.drop_through = roll(3, 0, 9) == 0,
                                      .stay_grounded = roll(4, 0, 1),
                                      .solids = lift,
                                      .solid_count = 1,
                                      .touches = touches,
                                      .touch_capacity = WALK_TOUCHES,
                                      .step_up = roll_pixels(5, 0, 8)};
    grz_moved moved;
    note(grz_move(body, roll_pixels(6, -12, 12), roll_pixels(7, -3, 9), map, &options, &moved));
    note_vec((grz_vec){body->x, body->y});
    note(moved.blocked * 4 + moved.stuck * 2U + moved.crushed);
    for (int32_t i = 0; i < moved.touch_count && i < WALK_TOUCHES; i++) {
        note_vec(touches[i].normal);
        note_vec(touches[i].point);
    }
}

void scenario_walkers(void) {
    for (int32_t level = 0; level < 30; level++) {
        const grz_tilemap map = roll_shaped_map();
        grz_solid lift = {.box = {170, 60, 30, 3}, .one_way = level % 2};
        grz_rect body = {180, 40, roll_pixels(1, 4, 24), 20};
        for (int32_t tick = 0; tick < 60; tick++) {
            note_walk(&map, &lift, &body);
        }
    }
}

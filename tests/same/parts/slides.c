/* The scenario's part about move and slide. */
#include "../scenario.h"

enum { SHAPES = 6, OBSTACLES = SHAPES + 3, SIDE = 8, CORNERS = 6, CAPACITY = 6, CROWD = 40 };

static struct {
    grz_obstacle obstacles[OBSTACLES];
    grz_shape shapes[SHAPES + 1];
    grz_pose poses[SHAPES], previous[SHAPES];
    grz_vec points[CORNERS];
    grz_polyline line;
    uint8_t cells[SIDE * SIDE];
    grz_tilemap map;
    grz_mask mask;
    uint8_t memory[GRZ_MASK_BYTES(64, 24)];
} level;

static void roll_level(void) {
    static const grz_obstacle blank = {0};
    static const grz_pose unmoved = {0};
    static const grz_tile tiles[] = {{.kind = GRZ_TILE_SOLID},
                                     {.kind = GRZ_TILE_SOLID},
                                     {.kind = GRZ_TILE_ONE_WAY},
                                     {.kind = GRZ_TILE_TRIGGER},
                                     {.kind = GRZ_TILE_FLOOR, .right = 16}};
    for (int32_t i = 0; i < OBSTACLES; i++) {
        level.obstacles[i] = blank;
    }
    for (int32_t i = 0; i < SHAPES; i++) {
        level.shapes[i] = roll_shape(i % 3 * 40 - 40, i % 2 * 60 - 30, 14);
        level.poses[i] = level.previous[i] = unmoved;
        level.obstacles[i].shape = &level.shapes[i];
        level.obstacles[i].pose = &level.poses[i];
        level.obstacles[i].previous = &level.previous[i];
        level.obstacles[i].one_way.y = roll(0, 0, 3) ? 0 : -1;
        level.obstacles[i].trigger = roll(1, 0, 5) == 0;
    }
    for (int32_t i = 0; i < CORNERS; i++) {
        next_round();
        level.points[i] = (grz_vec){i * 26 - 64, roll_pixels(0, 10, 50)};
    }
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        next_round();
        level.cells[i] = (uint8_t)roll(0, 0, 24);
    }
    level.line = (grz_polyline){level.points, CORNERS, false};
    level.map = (grz_tilemap){.cells = level.cells,
                              .columns = SIDE,
                              .rows = SIDE,
                              .tile_width = 16,
                              .tile_height = 16,
                              .origin = {-64, -64.25},
                              .tiles = tiles,
                              .tile_count = 5};
    note(grz_mask_blank(&level.mask, 64, 24, level.memory, sizeof level.memory));
    const grz_shape brush = roll_shape(32, 20, 20);
    note(grz_mask_paint(&level.mask, &brush, true));
    note(grz_mask_shape(&level.shapes[SHAPES], &level.mask, -32, roll_pixels(0, 0, 9)));
    level.obstacles[SHAPES].shape = &level.shapes[SHAPES];
    level.obstacles[SHAPES + 1].polyline = &level.line;
    level.obstacles[SHAPES + 2].map = &level.map;
}

static void move_obstacles(void) {
    for (int32_t i = 0; i < 2; i++) {
        next_round();
        level.previous[i] = level.poses[i];
        level.poses[i].x += roll_pixels(0, -1, 3);
        level.poses[i].y += roll_pixels(1, -2, 2);
        level.poses[i].angle += i * roll_pixels(2, -4, 4);
    }
}

static void note_contact(const grz_slide_contact *contact) {
    note(contact->obstacle);
    note_cell(contact->cell);
    note_vec(contact->normal);
    note_vec(contact->point);
}

static void slide_one(const grz_slide_options *options) {
    grz_shape body = roll_shape(0, -10, 9);
    grz_slid slid;
    note(grz_push_out(&body, level.obstacles, OBSTACLES, 20, &slid));
    for (int32_t tick = 0; tick < 24; tick++) {
        move_obstacles();
        note(grz_move_and_slide(&body, roll_pixels(3, -7, 7), roll_pixels(4, -2, 6),
                                level.obstacles, OBSTACLES, options, &slid));
        note(slid.on_floor | slid.on_wall << 1 | slid.on_ceiling << 2 | slid.stuck << 3 |
             slid.crushed << 4);
        note_shape(&body);
        note_vec(slid.carried);
        note_vec(slid.velocity);
        note_contact(&slid.floor);
        note_contact(&slid.wall);
        for (int32_t i = 0; i < slid.contact_count && i < CAPACITY; i++) {
            note_contact(&options->contacts[i]);
        }
        grz_vec normal;
        note(grz_mask_normal(&level.shapes[SHAPES], roll_pixels(5, -20, 20), roll_pixels(6, 0, 30),
                             &normal));
        note_vec(normal);
    }
}

static void slide_crowd(const grz_slide_options *options) {
    static int32_t values[4][CROWD];
    uint8_t outcomes[CROWD];
    const bool whole = roll(7, 0, 1);
    const int32_t one = whole ? 1 : GRZ_ONE;
    for (int32_t i = 0; i < 4 * CROWD; i++) {
        const int32_t most = (i < 2 * CROWD ? 56 : 3) * one;
        next_round();
        values[i / CROWD][i % CROWD] = roll(0, -most, most);
    }
    grz_batch batch = {.count = CROWD, .format = whole ? GRZ_INTEGER : GRZ_FIXED_24_8};
    batch.kind = roll(1, 0, 1) ? GRZ_CIRCLES : GRZ_BOXES;
    batch.x = GRZ_ARRAY(values[0]);
    batch.y = GRZ_ARRAY(values[1]);
    batch.velocity_x = GRZ_ARRAY(values[2]);
    batch.velocity_y = GRZ_ARRAY(values[3]);
    batch.radius = batch.width = batch.height = GRZ_SAME(5);
    const int32_t first = roll(2, 0, 1) ? OBSTACLES - 1 : 0;
    note(grz_move_and_slide_batch(&batch, level.obstacles + first, OBSTACLES - first, options,
                                  outcomes));
    for (int32_t i = 0; i < CROWD; i++) {
        note(values[0][i]);
        note(values[1][i]);
        note(outcomes[i]);
    }
}

void scenario_slides(void) {
    for (int32_t scene = 0; scene < 60; scene++) {
        grz_slide_contact contacts[CAPACITY];
        roll_level();
        grz_slide_options options = {.contacts = contacts, .contact_capacity = CAPACITY};
        options.up.x = scene % 4 == 3 ? roll_pixels(1, -1, 1) : 0;
        options.up.y = scene % 4 ? -1 : 0;
        options.max_slope = roll_pixels(2, 20, 70);
        options.step_up = roll_pixels(3, 0, 5);
        options.snap_down = roll_pixels(4, 0, 5);
        options.nudge = scene % 3 ? 0 : roll_pixels(5, 1, 6);
        slide_one(&options);
        slide_crowd(&options);
    }
}

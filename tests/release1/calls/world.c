/* The world, and debug drawing. */
#include "calls.h"

enum { BODIES = 40, PAIRS = 600, CAPACITY = 8 };

static grz_body_options body_options(int32_t number) {
    return (grz_body_options){.user = (uint64_t)number << 33 | 1,
                              .layers = (uint32_t)number % 4,
                              .layer_mask = number % 5 ? 0 : 6,
                              .fast = number % 3 == 0,
                              .solid = number % 7 == 0};
}

/* Does one thing to the body at an index, or adds a body if there is none. */
static void change_body(grz_world *world, int32_t index, int32_t number) {
    const grz_shape hitbox = any_shape(number, 0);
    const grz_body_options options = body_options(number);
    const double x = random_length(number, 70, 10, 150);
    const double y = random_length(number, 71, 10, 80);
    grz_touch touches[CAPACITY];
    const grz_move_options sliding = {.touches = touches, .touch_capacity = CAPACITY};
    grz_moved moved = {0};

    grz_body body = CALL(grz_world_body, world, index);
    note_bits(body);
    switch (body == GRZ_NO_BODY ? -1 : number % 11) {
    case -1:
        note(CALL(grz_world_add, world, &hitbox, x, y, &options, &body));
        note_bits(body);
        break;
    case 0:
        note(CALL(grz_world_remove, world, body));
        note(CALL(grz_world_remove, world, body));
        break;
    case 1:
        note(CALL(grz_world_move_to, world, body, x, y));
        break;
    case 2:
        note(CALL(grz_world_teleport, world, body, x, y));
        break;
    case 3:
        note(CALL(grz_world_set_shape, world, body, &hitbox));
        break;
    case 4:
        note(CALL(grz_world_set_options, world, body, &options));
        break;
    case 5:
    case 6:
        note(CALL(grz_world_slide, world, body, x - 80, y - 40, &sliding, &moved));
        note_moved(&moved, &sliding);
        break;
    default:
        note(CALL(grz_world_move_by, world, body, x / 8 - 10, y / 8 - 5));
    }

    grz_body_info info = {0};
    note(CALL(grz_body_index, body));
    note(CALL(grz_world_has, world, body));
    note_vec(CALL(grz_world_position, world, body));
    note(CALL(grz_world_get, world, body, &info));
    note_vec(info.position);
    note_shape(&info.shape);
    note_bits(info.options.user);
    note(info.options.layers);
    note(info.options.layer_mask);
    note(info.options.fast + 2 * info.options.solid);
}

static void call_step(grz_world *world) {
    const int32_t count = CALL(grz_world_step, world);
    note(count);
    for (int32_t i = 0; i <= count; i++) {
        const grz_event event = CALL(grz_world_event, world, i);
        note(event.kind);
        note(event.swept);
        note_bits(event.a);
        note_bits(event.b);
        note_bits(event.a_user);
        note_bits(event.b_user);
        note(event.a_layers);
        note(event.b_layers);
        note_cell(event.cell);
        note(event.time);
        note_vec(event.point);
        note_vec(event.normal);
    }
}

static void note_bodies(int32_t total, const grz_body *bodies) {
    for (int32_t i = 0, listed = note_total(total, CAPACITY); i < listed; i++) {
        note_bits(bodies[i]);
    }
}

static void note_world_hits(int32_t total, const grz_world_hit *hits) {
    for (int32_t i = 0, listed = note_total(total, CAPACITY); i < listed; i++) {
        note_bits(hits[i].body);
        note_bits(hits[i].user);
        note_cell(hits[i].cell);
        note_impact(&hits[i].impact);
    }
}

static void call_queries(const grz_world *world, int32_t number) {
    const grz_shape shape = any_shape(number, 80);
    const double dx = random_length(number, 72, -60, 90);
    const double dy = random_length(number, 73, -40, 40);
    const grz_world_query query = {.layers = (uint32_t)number % 5,
                                   .ignore = grz_world_body(world, number % BODIES),
                                   .ignore_leaving = number % 3 == 0};
    grz_body bodies[CAPACITY];
    grz_world_hit hits[CAPACITY];
    note_bodies(CALL(grz_world_bodies, world, bodies, CAPACITY), bodies);
    note_bodies(CALL(grz_world_overlap, world, &shape, &query, bodies, CAPACITY), bodies);
    note_world_hits(CALL(grz_world_sweep, world, &shape, dx, dy, &query, hits, CAPACITY), hits);
    note_world_hits(CALL(grz_world_ray, world, 70, 40, dx, dy, &query, hits, CAPACITY), hits);
}

static void roll_back(grz_world *from, grz_world *to, size_t bytes) {
    void *const snapshot = exact_block(bytes);
    note(CALL(grz_world_snapshot_bytes, from) <= bytes);
    note(CALL(grz_world_snapshot, from, snapshot, bytes));
    note(CALL(grz_world_restore, to, snapshot, bytes));
    note_bits(CALL(grz_world_hash, to));
    free_block(snapshot);
}

static void note_line(void *user, double x1, double y1, double x2, double y2, grz_color color) {
    note(*(const int32_t *)user);
    note_rect((grz_rect){x1, y1, x2, y2});
    note(color);
}

static void call_drawing(const grz_world *world, const grz_tilemap *map) {
    enum { WIDTH = 40, HEIGHT = 30, PITCH = 4 * WIDTH + 8, BLUE = 0x2040ff80, RED = 0x7f1000ff };
    int32_t user = 7;
    const grz_canvas lines = {.line = note_line, .user = &user, .camera = {4, -2}, .zoom = 2};
    for (int32_t i = 0; i < 8; i++) {
        const grz_shape shape = any_shape(i, 30);
        CALL(grz_draw_shape, &lines, &shape, BLUE);
    }
    const grz_laser_point points[] = {{0, 0, 2}, {20, 5, 3}};
    const grz_touch touch = {.hit = true, .normal = {0, -1}, .point = {9, 16}};
    CALL(grz_draw_contact, &lines, touch.point, (grz_vec){1, 0}, BLUE);
    CALL(grz_draw_touches, &lines, &touch, 1, BLUE);
    CALL(grz_draw_laser, &lines, &(grz_laser){.points = points, .count = 2}, BLUE);
    CALL(grz_draw_tilemap, &lines, map, BLUE);
    CALL(grz_draw_world, &lines, world, BLUE, RED);

    static uint8_t memory[GRZ_GRID_BYTES(SAMPLE_ITEMS)];
    const grz_batch batch = sample_batch(GRZ_BOXES, GRZ_FLOAT);
    const grz_grid_options options = {.cell_size = 16};
    const grz_grid *grid = NULL;
    REQUIRE_OK(grz_grid_build(&grid, &batch, &options, memory, sizeof memory));
    CALL(grz_draw_batch, &lines, &batch, BLUE);
    CALL(grz_draw_grid, &lines, grid, BLUE);

    static uint8_t rgba[PITCH * HEIGHT];
    const grz_canvas picture = {.rgba = rgba, .width = WIDTH, .height = HEIGHT, .pitch = PITCH};
    CALL(grz_draw_line, &picture, -5, 3, 50, 26, RED);
    CALL(grz_draw_line, &picture, 30, -4, 11.5, 28, BLUE);
    for (int32_t i = 0; i < COUNT_OF(rgba); i++) {
        note(rgba[i]);
    }
}

/* One world grows from almost nothing, and the other lies in a block. They take turns to play. */
static void call_two_worlds(void) {
    const grz_world_options small = {.bodies = 2, .pairs = 2};
    const grz_world_options room = {.bodies = BODIES, .pairs = PAIRS};
    const size_t bytes = GRZ_WORLD_BYTES(BODIES, PAIRS);
    const grz_tilemap map = sample_map(false);
    const grz_mask *const masks[] = {sample_mask()};
    void *const memory = exact_block(bytes);
    grz_world *worlds[2] = {NULL, NULL};
    note(CALL(grz_world_create, &worlds[0], &small, grz_heap()));
    note(CALL(grz_world_create_in, &worlds[1], &room, memory, bytes));
    for (int32_t i = 0; i < 2; i++) {
        note(CALL(grz_world_set_map, worlds[i], &map, 4));
        note(CALL(grz_world_set_masks, worlds[i], masks, COUNT_OF(masks)));
    }

    for (int32_t tick = 0; tick < 60; tick++) {
        grz_world *const world = worlds[tick / 10 % 2];
        for (int32_t i = 0; i < BODIES; i++) {
            change_body(world, i, tick * (BODIES + 1) + i);
        }
        for (int32_t i = 0; i < 4; i++) {
            call_queries(world, 4 * tick + i);
        }
        call_step(world);
        if (tick % 10 == 9) {
            roll_back(world, worlds[1 - tick / 10 % 2], GRZ_SNAPSHOT_BYTES(BODIES, PAIRS));
        }
    }
    call_drawing(worlds[1], &map);
    CALL(grz_world_destroy, worlds[0]);
    free_block(memory);
}

/* The most that the size macros must hold: every body has 16 corners, and touches every other. */
static void call_a_full_world(int32_t bodies) {
    const int32_t pairs = bodies * (bodies - 1) / 2;
    const grz_world_options room = {.bodies = bodies, .pairs = pairs};
    const size_t bytes = GRZ_WORLD_BYTES(bodies, pairs);
    void *const memory = exact_block(bytes);
    grz_world *world = NULL;
    grz_shape ellipse;
    REQUIRE_OK(grz_ellipse(&ellipse, 0, 0, 30, 20, 0));
    REQUIRE(ellipse.count == GRZ_MAX_CORNERS);

    note(CALL(grz_world_bytes, &room) <= bytes);
    REQUIRE_OK(grz_world_create_in(&world, &room, memory, bytes));
    for (int32_t i = 0; i < bodies; i++) {
        REQUIRE_OK(grz_world_add(world, &ellipse, i / 16.0, 0, NULL, NULL));
    }
    REQUIRE(grz_world_step(world) == pairs);
    roll_back(world, world, GRZ_SNAPSHOT_BYTES(bodies, pairs));
    free_block(memory);
}

/* Here the macro's share for each body outweighs its constant. */
static void call_a_large_world(void) {
    const grz_world_options room = {.bodies = 50000, .pairs = 1};
    const size_t bytes = GRZ_WORLD_BYTES(room.bodies, room.pairs);
    void *const memory = exact_block(bytes);
    grz_world *world = NULL;
    note(CALL(grz_world_create_in, &world, &room, memory, bytes));
    free_block(memory);
}

void call_world(void) {
    call_two_worlds();
    call_a_full_world(2);
    call_a_full_world(130);
    call_a_large_world();
}

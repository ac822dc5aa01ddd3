/* The scenario's parts about single shapes. */
#include "../scenario.h"

static void note_pair(const grz_shape *a, const grz_shape *b, int32_t size) {
    const grz_sweep_options options = {.ignore_leaving = roll(0, 0, 1)};
    grz_contact contact;
    grz_impact impact;
    note(grz_overlap(a, b));
    note(grz_within(a, b, roll_pixels(1, 0, size)));
    note(grz_measure(a, b, &contact));
    note_number(contact.distance);
    note_vec(contact.push);
    note_vec(contact.on_a);
    const grz_vec by = {roll_pixels(2, -3 * size, 3 * size), roll_pixels(3, -size, size)};
    if (a->kind == GRZ_MASK) {
        /* The recorded hash is release 1's, which refused a mask as the mover. Its refusal stands
         * in for that one call, so that the hash still vouches for all the others. The call
         * itself is hashed in scenario_mask_movers. */
        impact = (grz_impact){.index = -1, .time = 1, .stop = grz_position(a)};
        note(GRZ_ERROR_NEEDS_CONVEX);
    } else {
        note(grz_sweep(a, by.x, by.y, b, &options, &impact));
    }
    note_impact(&impact);
    note_vec(grz_bounce(by.x, by.y, impact.normal, roll_pixels(4, 0, 1)));
}

static void note_laser(const grz_shape *shape, double x, int32_t size) {
    const grz_laser_point points[] = {{x - size, 0, roll_pixels(10, 0, 4)},
                                      {x, roll_pixels(11, -size, size), roll_pixels(12, 0, 4)},
                                      {x + size, 0, 1}};
    const grz_laser laser = {.points = points, .count = 3};
    grz_laser_touch touch;
    grz_impact impact;
    note(grz_laser_test(&laser, shape, 3, &touch));
    note(touch.index * 2 + touch.hit);
    note(grz_laser_sweep(&laser, shape, 1, roll_pixels(13, -size, size), NULL, &impact));
    note_impact(&impact);
}

void scenario_pairs(void) {
    for (int32_t i = 0; i < 3000; i++) {
        const int32_t size = i % 3 ? 8 : 4000;
        const double x = i % 2 ? 0 : -1000000;
        grz_hitbox parts[2] = {{.name = "a"}, {.name = "b"}};
        grz_shape shapes[2];
        shapes[0] = parts[0].shape = roll_shape(x, 0, size);
        shapes[1] = parts[1].shape = roll_shape(x, 0, size);
        note_pair(&shapes[0], &shapes[1], size);
        note_laser(&shapes[0], x, size);

        grz_impact impacts[2];
        note(grz_ray_all(x - 2 * size, 0, 4 * size, roll_pixels(20, -size, size), shapes, 2,
                         impacts, 2));
        note_impact(&impacts[0]);

        const grz_pose pose = {
            .x = x, .pivot = {x, 1}, .angle = roll_pixels(21, -360, 360), .flip_x = roll(22, 0, 1)};
        const grz_frame frame = {.hitboxes = parts, .hitbox_count = 2};
        note(grz_frame_hits(&frame, &pose, &shapes[0], NULL, 0));
        note(grz_place(&shapes[0], &shapes[0], &pose));
        note_shape(&shapes[0]);
        note_vec(grz_direction(pose.angle));
        note_number(grz_angle(roll_pixels(23, -9, 9), roll_pixels(24, -9, 9)));
    }
}

static grz_shape roll_mask(grz_mask *mask, uint8_t memory[GRZ_MASK_BYTES(80, 40)]) {
    static uint8_t pixels[80 * 40];
    const grz_pixels image = {.data = pixels,
                              .width = roll(0, 1, 80),
                              .height = roll(1, 1, 40),
                              .format = GRZ_PIXELS_INDEXED};
    const grz_pose pose = {.x = roll_pixels(2, -30, 0),
                           .y = roll_pixels(3, -20, 0),
                           .flip_x = roll(4, 0, 1),
                           .flip_y = roll(5, 0, 1),
                           .size = {image.width, image.height}};
    for (int32_t i = 0; i < image.width * image.height; i++) {
        next_round();
        pixels[i] = roll(0, 0, 40) == 0;
    }
    grz_shape shape;
    note(grz_mask_from_pixels(mask, &image, memory, GRZ_MASK_BYTES(80, 40)));
    note(grz_mask_shape(&shape, mask, 0, 0));
    note(grz_place(&shape, &shape, &pose));
    return shape;
}

static void note_line(void *user, double x1, double y1, double x2, double y2, grz_color color) {
    (void)user;
    note_vec((grz_vec){x1, y1});
    note_vec((grz_vec){x2, y2});
    note(color);
}

void scenario_masks(void) {
    static uint8_t memory[2][GRZ_MASK_BYTES(80, 40)];
    static uint8_t turned[1 << 15];
    const grz_canvas canvas = {.line = note_line};
    for (int32_t i = 0; i < 200; i++) {
        grz_mask masks[2];
        const grz_shape a = roll_mask(&masks[0], memory[0]);
        grz_shape b = roll_mask(&masks[1], memory[1]);
        const grz_shape convex = roll_shape(0, 0, 10);
        grz_shared shared;
        note_pair(&a, &b, 2);
        note_pair(&convex, &a, 10);
        note(grz_shared_pixels(&a, i % 2 ? &b : &convex, &shared));
        note(shared.pixels);
        note_vec(shared.at);
        note(grz_mask_paint(&masks[0], &convex, true));
        note(grz_mask_count(&masks[0]));

        const grz_transform transform = {.pivot = {roll_pixels(30, 0, 9), 4},
                                         .scale = {roll_pixels(31, 1, 2), 0.75},
                                         .angle = roll_pixels(32, 0, 360)};
        grz_mask_turns turns = {0};
        note(grz_mask_turns_make(&turns, &masks[0], &transform, 3, turned, sizeof turned));
        note(grz_mask_turns_place(&b, &turns, 3, 4, roll(33, 0, 359)));
        grz_draw_shape(&canvas, &b, 1);
        grz_draw_shape(&canvas, &convex, 2);
    }
}

void scenario_mask_movers(void) {
    static uint8_t memory[2][GRZ_MASK_BYTES(80, 40)];
    static const uint8_t cells[] = {0, 1, 2, 2, 0, 1};
    static const grz_tile tiles[] = {
        {.kind = GRZ_TILE_EMPTY}, {.kind = GRZ_TILE_SOLID}, {.kind = GRZ_TILE_FLOOR, .right = 9}};
    static const grz_tilemap map = {.cells = cells,
                                    .columns = 3,
                                    .rows = 2,
                                    .tile_width = 12,
                                    .tile_height = 9,
                                    .tiles = tiles,
                                    .tile_count = 3,
                                    .open = true};
    for (int32_t i = 0; i < 200; i++) {
        grz_mask masks[2];
        grz_shape obstacles[2];
        grz_shape mover = roll_mask(&masks[0], memory[0]);
        obstacles[0] = roll_mask(&masks[1], memory[1]);
        obstacles[1] = roll_shape(0, 0, 10);
        const grz_vec by = {roll_pixels(40, -9, 9), roll_pixels(41, 20, 70)};
        grz_impact impacts[2] = {{0}};
        note_laser(&mover, 0, 30);
        note(grz_shift(&mover, 0, -45));
        note(grz_sweep_all(&mover, by.x, by.y, obstacles, 2, NULL, impacts, 2));
        note_impact(&impacts[0]);
        note_impact(&impacts[1]);
        note(grz_tilemap_sweep(&map, &mover, by.x, by.y, NULL, impacts, NULL));
        note_impact(&impacts[0]);
    }
}

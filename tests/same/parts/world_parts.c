/* The scenario's part about a world's parts, scenery, contacts and nearest bodies. It has enough
 * bodies, and enough of them at rest, to go through both the grid and the index. */
#include "../scenario.h"

enum { BODIES = 300, PARTS = 3, PAIRS = 4000, FIELD = 300, NEIGHBOURS = 4 };

static void roll_parts(grz_world *world, grz_body body) {
    grz_hitbox parts[PARTS] = {{0}};
    for (int32_t i = 0; i < PARTS; i++) {
        parts[i].name = i == 0 ? "fist" : "body";
        parts[i].shape = roll_shape(0, 0, 8);
    }
    const grz_part_layers fist = {.name = "fist", .layers = 2, .layer_mask = 1};
    grz_part_options options = {.layers = &fist, .layer_count = 1};
    options.pose.flip_x = roll(0, 0, 1);
    options.pose.angle = roll_pixels(1, 0, 360);
    note(grz_world_set_parts(world, body, parts, roll(2, 1, PARTS), &options));
}

static void roll_options(grz_world *world, grz_body body) {
    next_round();
    const grz_body_options options = {.layers = (uint32_t)roll(0, 1, 2),
                                      .fast = roll(1, 0, 9) == 0,
                                      .scenery = roll(2, 0, 4) == 0,
                                      .disabled = roll(3, 0, 9) == 0};
    note(grz_world_set_options(world, body, &options));
}

static void fill_world(grz_world *world, grz_body bodies[BODIES], const grz_mask *mask) {
    grz_shape outline[2];
    outline[0] = roll_shape(0, 0, 40);
    outline[1] = roll_shape(0, 0, 40);
    const grz_object lava = {.shapes = outline, .shape_count = 2, .kind = GRZ_TILE_TRIGGER};
    const grz_level level = {.objects = &lava, .object_count = 1};
    note(grz_world_add_objects(world, &level, NULL, NULL, bodies, 1));
    for (int32_t i = 1; i < BODIES; i++) {
        grz_shape hitbox = roll_shape(0, 0, 10);
        if (i % 20 == 0) {
            note(grz_mask_shape(&hitbox, mask, 0, 0));
        }
        note(grz_world_add(world, &hitbox, roll_pixels(0, -FIELD, FIELD),
                           roll_pixels(1, -FIELD, FIELD), NULL, &bodies[i]));
        roll_options(world, bodies[i]);
    }
}

static void move_some(grz_world *world, const grz_body *bodies, int32_t count) {
    static grz_vec positions[BODIES];
    for (int32_t i = 0; i < count; i++) {
        next_round();
        positions[i] = grz_world_position(world, bodies[i]);
        positions[i].x += roll_pixels(0, -9, 9);
        positions[i].y += roll_pixels(1, -9, 9);
    }
    note(grz_world_move_many(world, bodies, positions, count));
}

static void note_events(grz_world *world) {
    static grz_event events[PAIRS];
    note(grz_world_step(world));
    for (int32_t i = 0, count = grz_world_events(world, events, PAIRS); i < count && i < PAIRS;
         i++) {
        grz_event *event = &events[i];
        note((int64_t)(event->a * 7 + event->b * 3 + event->kind));
        note((int64_t)event->a_parts << 8 | event->b_parts);
        note(grz_world_contact(world, event));
        note_vec(event->point);
        note_vec(event->normal);
    }
}

static void note_queries(const grz_world *world) {
    const grz_shape shape = roll_shape(0, 0, 60);
    grz_world_neighbour nearest[NEIGHBOURS];
    grz_world_hit first;
    const grz_world_query query = {.layers = (uint32_t)roll(0, 0, 2), .first_only = true};
    const int32_t count = grz_world_nearest(world, &shape, 200, &query, nearest, NEIGHBOURS);
    for (int32_t i = 0; i < count; i++) {
        note((int64_t)nearest[i].body);
        note_number(nearest[i].distance);
    }
    note(grz_world_ray(world, -FIELD, 0, 2 * FIELD, roll_pixels(1, -FIELD, FIELD), &query, &first,
                       1));
    note(first.parts);
    note_impact(&first.impact);
}

void scenario_world_parts(void) {
    static uint8_t memory[GRZ_WORLD_BYTES(BODIES + PARTS * BODIES, PAIRS)];
    static uint8_t snapshot[GRZ_SNAPSHOT_BYTES(BODIES + PARTS * BODIES, PAIRS)];
    static uint8_t pixels[GRZ_MASK_BYTES(24, 24)];
    static grz_body bodies[BODIES];
    const grz_world_options room = {.bodies = BODIES, .pairs = PAIRS, .parts = PARTS * BODIES};
    grz_mask mask;
    const grz_mask *const masks[] = {&mask};
    grz_world *world = NULL;
    note(grz_mask_blank(&mask, 24, 24, pixels, sizeof pixels));
    note(grz_world_create_in(&world, &room, memory, sizeof memory));
    note(grz_world_set_masks(world, masks, 1));
    fill_world(world, bodies, &mask);
    for (int32_t tick = 0; tick < 24; tick++) {
        for (int32_t y = 0; y < 24; y++) {
            note(grz_mask_set(&mask, (tick + y * y) % 24, y, true));
        }
        roll_parts(world, bodies[tick * 7 + 1]);
        roll_options(world, bodies[tick * 5]);
        move_some(world, bodies, tick % 6 == 0 ? BODIES : 10);
        note_queries(world);
        note_events(world);
        note((int64_t)grz_world_hash(world));
        if (tick % 8 == 2) {
            note(grz_world_snapshot(world, snapshot, sizeof snapshot));
        } else if (tick % 8 == 5) {
            note(grz_world_restore(world, snapshot, sizeof snapshot));
        }
    }
}

/* The scenario's part about move and slide, rotation, separation and one surface in a world. */
#include "../scenario.h"

enum { SOLIDS = 10, WALKERS = 4, CROWD = 24, BODIES = SOLIDS + WALKERS + CROWD };
enum { PAIRS = 800, CAPACITY = 6, CROWD_LAYER = 2 };

static void add_bodies(grz_world *world, grz_body bodies[BODIES], bool of_boxes) {
    for (int32_t i = 0; i < BODIES; i++) {
        grz_shape hitbox = roll_shape(0, 0, i < SOLIDS ? 22 : 6);
        grz_body_options options = {.fast = i >= SOLIDS && i % 2, .solid = i <= SOLIDS};
        options.one_way = i < SOLIDS && roll(0, 0, 3) == 0;
        if (i >= SOLIDS + WALKERS) {
            options.layers = CROWD_LAYER;
            note(of_boxes ? grz_box(&hitbox, 0, 0, 9, roll_pixels(1, 5, 12))
                          : grz_circle(&hitbox, 0, 0, roll_pixels(1, 3, 8)));
        }
        note(grz_world_add(world, &hitbox, roll_pixels(2, -50, 50),
                           roll_pixels(3, -20, 20) + (i < SOLIDS ? 30 : -20), &options,
                           &bodies[i]));
    }
}

static void walk_body(grz_world *world, grz_body body, const grz_slide_options *options) {
    grz_slid slid;
    next_round();
    note(grz_world_move_and_slide(world, body, roll_pixels(0, -12, 12), roll_pixels(1, -2, 9),
                                  options, &slid));
    note(slid.on_floor | slid.on_wall << 1 | slid.stuck << 2 | slid.crushed << 3);
    note_vec(slid.carried);
    note_vec(slid.velocity);
    note((int64_t)slid.floor.body);
    note((int64_t)slid.wall.body);
    note_vec(slid.wall.point);
    for (int32_t i = 0; i < slid.contact_count && i < CAPACITY; i++) {
        note((int64_t)options->contacts[i].body);
        note_vec(options->contacts[i].point);
    }
}

static void play_tick(grz_world *world, const grz_body bodies[BODIES], int32_t tick,
                      const grz_slide_options *options) {
    grz_vec moves[BODIES];
    for (int32_t i = 0; i < BODIES; i++) {
        next_round();
        moves[i] = (grz_vec){roll_pixels(0, -2, 2), roll_pixels(1, -1, 2)};
    }
    for (int32_t i = 0; i < 4; i++) {
        note(grz_world_move_by(world, bodies[i], moves[i].x, moves[i].y));
        note(grz_world_rotate_to(world, bodies[2 * i], (i + 1) * tick * 1.25));
    }
    for (int32_t i = 0; i < 2 * WALKERS; i++) {
        walk_body(world, bodies[SOLIDS + i % WALKERS], options);
    }
    grz_world_separate_options crowd = {.layers = CROWD_LAYER, .count = BODIES, .slide = options};
    crowd.moves = tick % 2 ? moves : NULL;
    note(grz_world_separate(world, &crowd));

    const grz_world_query surface = {.one_surface = true};
    const grz_shape ball = roll_shape(0, -90, 6);
    grz_world_hit hit;
    note(grz_world_sweep(world, &ball, roll_pixels(0, -60, 60), 200, &surface, &hit, 1));
    note_impact(&hit.impact);

    const grz_world_query blocking = {.blocking = true};
    const grz_shape probe = roll_shape(0, 30, 6);
    note(grz_world_overlap(world, &probe, &blocking, NULL, 0));
    note(grz_world_sweep(world, &probe, 9, roll_pixels(0, -60, 60), &blocking, &hit, 1));
    note_impact(&hit.impact);
}

void scenario_world_slides(void) {
    static uint8_t memory[GRZ_WORLD_BYTES(BODIES + SOLIDS, PAIRS)];
    static uint8_t snapshot[GRZ_SNAPSHOT_BYTES(BODIES + SOLIDS, PAIRS)];
    const grz_world_options room = {.bodies = BODIES, .pairs = PAIRS, .parts = SOLIDS};
    for (int32_t scene = 0; scene < 6; scene++) {
        grz_slide_contact contacts[CAPACITY];
        grz_slide_options options = {.step_up = 3, .snap_down = 4};
        options.up.y = scene % 3 ? -1 : 0;
        options.nudge = scene < 3 ? 0 : 4;
        options.contacts = contacts;
        options.contact_capacity = CAPACITY;
        grz_body bodies[BODIES];
        grz_world *world = NULL;
        note(grz_world_create_in(&world, &room, memory, sizeof memory));
        add_bodies(world, bodies, scene % 2);
        for (int32_t tick = 0; tick < 12; tick++) {
            play_tick(world, bodies, tick, &options);
            note((int64_t)grz_world_hash(world));
            note(grz_world_snapshot(world, snapshot, sizeof snapshot));
            note(grz_world_restore(world, snapshot, sizeof snapshot));
            for (int32_t i = 0, count = grz_world_step(world); i < count; i++) {
                const grz_event event = grz_world_event(world, i);
                note((int64_t)(event.a * 7 + event.b * 3 + event.kind));
                note_number(event.time);
                note_vec(event.point);
            }
        }
    }
}

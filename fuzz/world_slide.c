/* Slides, rotates and separates a world's bodies as the input says, at every scale up to the
 * limits. Each call is also made on a copy from a snapshot, which must agree; one that fails must
 * change nothing; and a body that slides must end outside the solid ones. */
#include <graze/graze.h>
#include <stdio.h>
#include <stdlib.h>

enum { BODIES = 8, PAIRS = 400, SIDE = 4, CAPACITY = 4, MOST_CALLS = 48 };

#define EXPECT(condition) expect(condition, #condition, __LINE__)

static void expect(bool holds, const char *condition, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s\n", line, condition);
        abort();
    }
}

typedef struct script {
    const uint8_t *next, *end;
    double grain, far; /* the scale of the lengths, and where the scene lies */
} script;

static uint8_t take_byte(script *s) {
    return s->next < s->end ? *s->next++ : 0;
}

static grz_vec take_offset(script *s) {
    const double x = (int8_t)take_byte(s) % 33 * s->grain;
    return (grz_vec){x, (int8_t)take_byte(s) % 33 * s->grain};
}

/* A shape that is past the limits is left as nothing. */
static grz_shape take_shape(script *s) {
    const uint8_t kind = take_byte(s) % 4;
    const grz_vec at = take_offset(s);
    const double a = take_byte(s) % 32 * s->grain;
    const double b = take_byte(s) % 32 * s->grain;
    grz_shape shape = {0};
    if (kind == 0) {
        grz_circle(&shape, 0, 0, a);
    } else if (kind == 1) {
        grz_box(&shape, at.x, at.y, a, b);
    } else if (kind == 2) {
        grz_capsule(&shape, 0, 0, at.x, at.y, a);
    } else {
        grz_ellipse(&shape, at.x, at.y, a, b, 0);
    }
    return shape;
}

/* Touching is free, so what is round is shrunk by a unit. */
static void expect_free(const grz_world *world, grz_body body) {
    grz_body_info own;
    grz_world_get(world, body, &own);
    const grz_world_query blocking = {.ignore = body, .blocking = true};
    EXPECT(grz_world_overlap(world, &own.shape, &blocking, NULL, 0) <= 0);
    own.shape.radius -= own.shape.radius > 0;
    for (int32_t i = 0; i < BODIES; i++) {
        grz_body_info other;
        if (i != grz_body_index(body) &&
            grz_world_get(world, grz_world_body(world, i), &other) == GRZ_OK &&
            other.options.solid && !other.options.one_way && !other.options.disabled &&
            (other.shape.kind == GRZ_BOX || other.shape.kind == GRZ_POLYGON)) {
            EXPECT(!grz_overlap(&own.shape, &other.shape));
        }
    }
}

static int32_t slide(grz_world *world, grz_body body, grz_vec by, uint8_t bits, double grain) {
    grz_slide_contact contacts[CAPACITY];
    const grz_slide_options options = {.up.y = -(bits & 1),
                                       .step_up = (bits & 6) * grain,
                                       .snap_down = (bits & 12) * grain,
                                       .nudge = (bits >> 5) * grain,
                                       .contacts = bits & 16 ? contacts : NULL,
                                       .contact_capacity = bits & 16 ? CAPACITY : 0};
    grz_slid slid;
    const grz_status status = grz_world_move_and_slide(world, body, by.x, by.y, &options, &slid);
    EXPECT(slid.on_wall || slid.wall.body == GRZ_NO_BODY);
    if (status == GRZ_OK && !slid.stuck && !slid.crushed) {
        expect_free(world, body);
    }
    return status != GRZ_OK ? status : slid.contact_count;
}

static int32_t sweep(const grz_world *world, grz_body body, grz_vec by, uint8_t bits) {
    const grz_world_query query = {.ignore = body, .one_surface = bits & 1, .blocking = true};
    grz_body_info own;
    grz_world_hit hit;
    grz_world_get(world, body, &own);
    return grz_world_sweep(world, &own.shape, by.x, by.y, &query, &hit, 1);
}

static int32_t make_call(grz_world *world, script *s) {
    const uint8_t call = take_byte(s);
    const uint8_t bits = take_byte(s);
    const grz_vec by = take_offset(s);
    const grz_body body = grz_world_body(world, call / 16 % BODIES);
    const grz_body_options options = {.layers = 1U + (bits & 1),
                                      .fast = bits & 2,
                                      .solid = bits & 4,
                                      .one_way = (bits & 24) == 24,
                                      .disabled = bits >= 224};
    if (body == GRZ_NO_BODY || call % 16 == 0) {
        const grz_shape hitbox = take_shape(s);
        return body == GRZ_NO_BODY
                   ? grz_world_add(world, &hitbox, s->far + by.x, by.y - s->far, &options, NULL)
                   : grz_world_set_shape(world, body, &hitbox);
    }
    switch (call % 16) {
    case 1:
        return grz_world_remove(world, body);
    case 2:
        return grz_world_set_options(world, body, &options);
    case 3:
        return grz_world_teleport(world, body, s->far + by.x, by.y - s->far);
    case 4:
    case 5:
        return grz_world_rotate_to(world, body, (int8_t)bits * 1.3);
    case 6:
    case 7:
        return grz_world_move_by(world, body, by.x, by.y);
    case 8:
        return grz_world_separate(
            world, &(grz_world_separate_options){.layers = bits % 3, .moves = &by, .count = 1});
    case 9:
    case 10:
        return grz_world_step(world);
    case 11:
        return sweep(world, body, by, bits);
    default:
        return slide(world, body, by, bits, s->grain);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const double grains[] = {1, 0.25, 1.0 / 256, 3.0 / 256, 0.37, 50.0 / 60, 17.3, 500};
    static const double fars[] = {0, 0, 70000.3, GRZ_MAX_POSITION - 9000};
    static const grz_tile tiles[] = {{.kind = GRZ_TILE_EMPTY},
                                     {.kind = GRZ_TILE_SOLID},
                                     {.kind = GRZ_TILE_ONE_WAY},
                                     {.kind = GRZ_TILE_TRIGGER}};
    static const uint8_t cells[SIDE * SIDE] = {0, 3, 0, 0, 0, 0, 2, 3, 3, 0, 0, 1, 1, 1, 0, 1};
    static uint8_t memory[2][GRZ_WORLD_BYTES(2 * BODIES, PAIRS)];
    static uint8_t snapshot[GRZ_SNAPSHOT_BYTES(2 * BODIES, PAIRS)];
    script s = {data, data + size, 0, 0};
    const uint8_t flags = take_byte(&s);
    s.grain = grains[flags % 8];
    s.far = fars[flags / 8 % 4];
    const grz_tilemap map = {.cells = cells,
                             .columns = SIDE,
                             .rows = SIDE,
                             .tile_width = 4 * s.grain,
                             .tile_height = 4 * s.grain,
                             .origin = {s.far, -s.far},
                             .tiles = tiles,
                             .tile_count = 4,
                             .open = true};
    grz_world *worlds[2];
    for (int32_t i = 0; i < 2; i++) {
        const grz_world_options room = {.bodies = BODIES, .pairs = PAIRS, .parts = BODIES};
        EXPECT(grz_world_create_in(&worlds[i], &room, memory[i], sizeof memory[i]) == GRZ_OK);
        grz_world_set_map(worlds[i], flags & 32 ? &map : NULL, 0);
    }
    for (int32_t i = 0; i < MOST_CALLS && s.next < s.end; i++) {
        const uint64_t hash = grz_world_hash(worlds[0]);
        EXPECT(grz_world_snapshot(worlds[0], snapshot, sizeof snapshot) == GRZ_OK);
        EXPECT(grz_world_restore(worlds[1], snapshot, sizeof snapshot) == GRZ_OK);
        script again = s;
        const int32_t result = make_call(worlds[0], &s);
        EXPECT(make_call(worlds[1], &again) == result);
        EXPECT(grz_world_hash(worlds[0]) == grz_world_hash(worlds[1]));
        EXPECT(result >= 0 || grz_world_hash(worlds[0]) == hash);
    }
    return 0;
}

/* Moves a body through a level made from the input, at every scale up to the limits. It must end
 * free by the overlap tests, the same whatever the order of the obstacles, and the same in a
 * batch. */
#include <graze/graze.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PARTS = 6, SIDE = 6, CORNERS = 4, TICKS = 4, CAPACITY = 4 };

#define EXPECT(condition) expect(condition, #condition, __LINE__)

static void expect(bool holds, const char *condition, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s\n", line, condition);
        abort();
    }
}

/* The input, and the scale of the lengths that are taken from it. */
static struct {
    const uint8_t *next, *end;
    double grain, far;
} input;

static uint8_t take_byte(void) {
    return input.next < input.end ? *input.next++ : 0;
}

static double take_size(void) {
    return take_byte() % 32 * input.grain;
}

static grz_vec take_offset(void) {
    const double x = (int8_t)take_byte() % 33 * input.grain;
    return (grz_vec){x, (int8_t)take_byte() % 33 * input.grain};
}

static grz_vec take_place(void) {
    const grz_vec offset = take_offset();
    return (grz_vec){input.far + offset.x, offset.y - input.far};
}

/* A shape that is past the limits is left as nothing. */
static grz_shape take_shape(void) {
    const uint8_t kind = take_byte() % 5;
    const grz_vec at = take_place();
    const double a = take_size();
    const double b = take_size();
    grz_shape shape = {0};
    if (kind == 0) {
        grz_circle(&shape, at.x, at.y, a);
    } else if (kind == 1) {
        grz_box(&shape, at.x, at.y, a, b);
    } else if (kind == 2) {
        const grz_vec end = take_place();
        grz_capsule(&shape, at.x, at.y, end.x, end.y, a);
    } else if (kind == 3) {
        grz_turned_box(&shape, at.x, at.y, a, b, take_byte() * 1.5);
    } else {
        grz_ellipse(&shape, at.x, at.y, a, b, take_byte());
    }
    return shape;
}

typedef struct level {
    grz_obstacle obstacles[PARTS + 3];
    grz_shape shapes[PARTS + 1];
    grz_pose steps[PARTS], poses[PARTS], previous[PARTS];
    grz_vec points[CORNERS];
    grz_polyline line;
    uint8_t cells[SIDE * SIDE];
    grz_tile tiles[5];
    grz_tilemap map;
    grz_mask mask;
    uint8_t memory[GRZ_MASK_BYTES(24, 16)];
} level;

static void take_mask(level *l) {
    const grz_vec at = take_place();
    grz_mask_blank(&l->mask, 24, 16, l->memory, sizeof l->memory);
    for (int32_t x = 0; x < 24; x++) {
        for (int32_t y = 15 - take_byte() % 16; y < 16; y++) {
            grz_mask_set(&l->mask, x, y, true);
        }
    }
    grz_mask_shape(&l->shapes[PARTS], &l->mask, at.x, at.y);
    l->obstacles[PARTS].shape = &l->shapes[PARTS];
}

static void take_map(level *l) {
    const double tile = take_size() + input.grain;
    l->tiles[1].kind = GRZ_TILE_SOLID;
    l->tiles[2].kind = GRZ_TILE_ONE_WAY;
    l->tiles[3].kind = GRZ_TILE_TRIGGER;
    l->tiles[4] = (grz_tile){.kind = GRZ_TILE_FLOOR, .right = tile};
    l->map = (grz_tilemap){.cells = l->cells,
                           .columns = SIDE,
                           .rows = SIDE,
                           .tile_width = tile,
                           .tile_height = tile,
                           .tiles = l->tiles,
                           .tile_count = 5};
    l->map.origin = take_place();
    l->map.open = take_byte() & 1;
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        l->cells[i] = take_byte() % 8;
    }
    l->obstacles[PARTS + 2].map = &l->map;
}

static void take_level(level *l) {
    const uint8_t flags = take_byte();
    for (int32_t i = flags % (PARTS + 1); i-- > 0;) {
        const uint8_t traits = take_byte();
        l->shapes[i] = take_shape();
        l->obstacles[i] = (grz_obstacle){.shape = &l->shapes[i], .trigger = traits % 8 == 7};
        l->obstacles[i].one_way = traits & 8 ? take_offset() : l->obstacles[i].one_way;
        if (traits & 16) {
            const grz_vec by = take_offset();
            l->steps[i] = (grz_pose){.x = by.x, .y = by.y};
            l->steps[i].angle = traits & 32 ? (int8_t)take_byte() / 4.0 : 0;
            l->poses[i] =
                (grz_pose){.x = input.far, .y = -input.far, .pivot = {input.far, -input.far}};
            l->obstacles[i].pose = &l->poses[i];
            l->obstacles[i].previous = &l->previous[i];
        }
    }
    if (flags & 32) {
        take_mask(l);
    }
    for (int32_t i = 0; i < CORNERS && flags & 64; i++) {
        l->points[i] = take_place();
        l->line = (grz_polyline){l->points, CORNERS, flags & 1};
        l->obstacles[PARTS + 1].polyline = &l->line;
    }
    if (flags & 128) {
        take_map(l);
    }
}

static void advance_level(level *l) {
    for (int32_t i = 0; i < PARTS; i++) {
        l->previous[i] = l->poses[i];
        l->poses[i].x += l->steps[i].x;
        l->poses[i].y += l->steps[i].y;
        l->poses[i].angle += l->steps[i].angle;
    }
}

/* Touching is free, so a round body is shrunk by a unit, and what is round around it too. */
static void expect_free(const level *l, grz_shape body) {
    body.radius -= body.radius > 0;
    for (int32_t i = 0; i <= PARTS; i++) {
        const grz_obstacle *obstacle = &l->obstacles[i];
        grz_shape placed;
        if (obstacle->shape && !obstacle->trigger && obstacle->one_way.x == 0 &&
            obstacle->one_way.y == 0 &&
            grz_place(&placed, obstacle->shape, obstacle->pose) == GRZ_OK) {
            const bool bare = placed.radius == 0 && placed.kind != GRZ_BOX &&
                              placed.kind != GRZ_POLYGON && placed.kind != GRZ_MASK;
            placed.radius -= placed.radius > 0;
            EXPECT(bare || !grz_overlap(&body, &placed));
        }
    }
    EXPECT(!l->map.cells || !grz_tilemap_overlap(&l->map, &body));
}

static void expect_same_in_a_batch(const level *l, const grz_shape *start, grz_vec move,
                                   const grz_slide_options *options, const grz_shape *end) {
    const grz_rect box = grz_bounds(start);
    grz_vec at = grz_position(start);
    const grz_batch batch = {.count = 1,
                             .kind = start->kind == GRZ_BOX ? GRZ_BOXES : GRZ_CIRCLES,
                             .x = GRZ_ARRAY(&at.x),
                             .y = GRZ_ARRAY(&at.y),
                             .radius = GRZ_SAME(box.width / 2),
                             .width = GRZ_SAME(box.width),
                             .height = GRZ_SAME(box.height),
                             .velocity_x = GRZ_SAME(move.x),
                             .velocity_y = GRZ_SAME(move.y)};
    if (grz_move_and_slide_batch(&batch, l->obstacles, PARTS + 3, options, NULL) == GRZ_OK) {
        EXPECT(at.x == grz_position(end).x && at.y == grz_position(end).y);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const double grains[] = {1, 0.25, 1.0 / 256, 3.0 / 256, 0.37, 50.0 / 60, 17.3, 250};
    static const double fars[] = {0, 0, 70000.3, GRZ_MAX_POSITION - 9000};
    input.next = data;
    input.end = data + size;
    const uint8_t flags = take_byte();
    input.grain = grains[flags % 8];
    input.far = fars[flags / 8 % 4];

    grz_slide_contact contacts[CAPACITY];
    grz_slide_options options = {.contacts = contacts, .contact_capacity = CAPACITY};
    options.up = flags & 32 ? (grz_vec){0, -1} : flags & 64 ? take_offset() : options.up;
    options.drop_through = flags & 128;
    options.max_slope = take_byte() % 90;
    options.step_up = take_size();
    options.snap_down = take_size();
    options.nudge = take_size();
    grz_shape body = take_shape();
    grz_vec moves[TICKS];
    for (int32_t tick = 0; tick < TICKS; tick++) {
        moves[tick] = take_offset();
    }
    level l;
    memset(&l, 0, sizeof l);
    take_level(&l);
    grz_obstacle reversed[PARTS + 3];
    for (int32_t i = 0; i < PARTS + 3; i++) {
        reversed[i] = l.obstacles[PARTS + 2 - i];
    }
    for (const grz_vec *move = moves; move < moves + TICKS; move++) {
        advance_level(&l);
        const grz_shape start = body;
        grz_shape twin = body;
        grz_slid slid;
        if (grz_move_and_slide(&body, move->x, move->y, l.obstacles, PARTS + 3, &options, &slid) !=
            GRZ_OK) {
            EXPECT(memcmp(body.points, start.points, sizeof body.points) == 0);
            break;
        }
        EXPECT(grz_shape_check(&body) == GRZ_OK);
        const grz_vec wall = slid.wall.normal;
        EXPECT(slid.on_wall == (slid.wall.obstacle >= 0));
        EXPECT(slid.on_wall == (wall.x * wall.x + wall.y * wall.y > 0.99));
        if (!slid.stuck && !slid.crushed) {
            expect_free(&l, body);
        }
        grz_move_and_slide(&twin, move->x, move->y, reversed, PARTS + 3, &options, NULL);
        EXPECT(memcmp(body.points, twin.points, sizeof body.points) == 0);
        if (start.kind == GRZ_BOX || start.kind == GRZ_CIRCLE) {
            expect_same_in_a_batch(&l, &start, *move, &options, &body);
        }
    }
    return 0;
}

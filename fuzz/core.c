/* Compares the core's fast paths with slow references, on shapes and crowds made from the input. */
#include <graze/graze.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../tests/geometry/reference.h"

enum { MAX_ITEMS = 70, MAX_PAIRS = MAX_ITEMS * MAX_ITEMS, SIDE = 8 };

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

static double take_offset(void) {
    return (take_byte() % 64 - 16) * input.grain;
}

typedef struct mask_store {
    grz_mask mask;
    uint8_t memory[GRZ_MASK_BYTES(40, 10)];
} mask_store;

static void take_mask(grz_shape *shape, mask_store *store, grz_vec at) {
    const int32_t width = take_byte() % 41;
    const int32_t height = take_byte() % 11;
    const uint8_t flips = take_byte();
    grz_mask_blank(&store->mask, width, height, store->memory, sizeof store->memory);
    for (int32_t left = take_byte() % 16; left > 0; left--) {
        const int32_t x = take_byte() % 40;
        grz_mask_set(&store->mask, x, take_byte() % 10, true);
    }
    grz_mask_shape(shape, &store->mask, 0, 0);
    grz_place(shape, shape,
              &(grz_pose){.x = at.x,
                          .y = at.y,
                          .flip_x = flips & 1,
                          .flip_y = flips & 2,
                          .size = {width, height}});
}

/* Without a store, the shape is convex. One that is refused stays GRZ_NOTHING. */
static grz_shape take_shape(mask_store *store, double far) {
    grz_vec p[4];
    for (int32_t i = 0; i < 4; i++) {
        p[i].x = far + take_offset();
        p[i].y = take_offset() - far;
    }
    const double a = take_size();
    const double b = take_size();
    grz_shape shape = {0};
    switch (take_byte() % (store ? 8 : 7)) {
    case 0:
        grz_point(&shape, p[0].x, p[0].y);
        break;
    case 1:
        grz_box(&shape, p[0].x, p[0].y, a, b);
        break;
    case 2:
        grz_circle(&shape, p[0].x, p[0].y, a);
        break;
    case 3:
        grz_capsule(&shape, p[0].x, p[0].y, p[1].x, p[1].y, a);
        break;
    case 4:
        grz_polygon(&shape, p, 3);
        break;
    case 5:
        grz_polygon(&shape, p, 4);
        break;
    case 6:
        grz_turned_box(&shape, p[0].x, p[0].y, a, b, take_byte());
        break;
    default:
        take_mask(&shape, store, p[0]);
    }
    return shape;
}

static void check_sweep(const grz_shape *mover, const grz_shape *obstacle) {
    const double dx = take_offset();
    const double dy = take_offset();
    grz_impact hit;
    if (grz_sweep(mover, dx, dy, obstacle, NULL, &hit) != GRZ_OK || input.grain > 1) {
        return; /* the reference's integers do not reach further */
    }
    const grz_fixed_vec by = {grz_to_fixed(dx), grz_to_fixed(dy)};
    const int32_t step = (int32_t)(hit.time * TIME_STEPS);
    EXPECT(hit.hit == reference_swept(mover, by, TIME_STEPS, obstacle));
    EXPECT(!hit.hit || reference_swept(mover, by, step + 2, obstacle));
    EXPECT(step == 0 || !reference_swept(mover, by, step - 1, obstacle));
    grz_shape stopped = *mover;
    grz_shift(&stopped, hit.travel.x, hit.travel.y);
    EXPECT(!reference_penetrates(&stopped, obstacle) || reference_overlap(mover, obstacle, 0));
}

static void check_pair(void) {
    mask_store stores[2];
    const grz_shape a = take_shape(&stores[0], input.far);
    const grz_shape b = take_shape(&stores[1], input.far);
    const double margin = take_size() / 2;
    EXPECT(grz_overlap(&a, &b) == reference_overlap(&a, &b, REFERENCE_OVERLAP));
    EXPECT(grz_within(&a, &b, margin) == reference_overlap(&a, &b, grz_to_fixed(margin)));
    grz_contact contact;
    grz_shape pushed = a;
    if (grz_measure(&a, &b, &contact) == GRZ_OK &&
        grz_shift(&pushed, contact.push.x, contact.push.y) == GRZ_OK) {
        EXPECT(!reference_overlap(&pushed, &b, REFERENCE_OVERLAP));
    }
    check_sweep(&a, &b);
}

typedef struct crowd {
    grz_batch batch;
    uint32_t *values; /* on the heap and of the exact size, so that a read past the end is caught */
    uint8_t layers[MAX_ITEMS];
    grz_shape shape;
    grz_shape items[MAX_ITEMS];
} crowd;

/* Mostly a length in the batch's format, and now and then any four bytes. */
static uint32_t take_value(grz_format format, double pixels) {
    static const double scales[] = {1, 256, 65536, 1};
    uint32_t bits = (uint32_t)(int64_t)(pixels * scales[format]);
    if (format == GRZ_FLOAT) {
        memcpy(&bits, &(float){(float)pixels}, sizeof bits);
    }
    for (int32_t raw = take_byte() == 255 ? 4 : 0; raw > 0; raw--) {
        bits = bits << 8 | take_byte();
    }
    return bits;
}

static void take_crowd(crowd *c) {
    enum { FIELDS = 6 };
    const uint8_t flags = take_byte();
    grz_batch *b = &c->batch;
    c->shape = take_shape(NULL, 0);
    *b = (grz_batch){
        .format = (grz_format)(flags & 3), .shape = &c->shape, .origin = {input.far, -input.far}};
    b->kind = (grz_batch_kind)(take_byte() % 3);
    b->count = take_byte() % MAX_ITEMS + 1;
    b->layers = flags & 4 ? GRZ_ARRAY(c->layers) : b->layers;
    c->values = malloc(sizeof(uint32_t) * FIELDS * (size_t)b->count);
    grz_column *third = b->kind == GRZ_CIRCLES ? &b->radius
                        : b->kind == GRZ_BOXES ? &b->width
                                               : &b->angle;
    grz_column *columns[FIELDS] = {&b->velocity_x, &b->velocity_y, &b->height, third, &b->x, &b->y};
    const int32_t step = flags & 8 ? FIELDS : 1;
    for (int32_t field = 0; field < FIELDS; field++) {
        uint32_t *first = c->values + (flags & 8 ? field : field * b->count);
        const bool is_size = field == 2 || field == 3;
        *columns[field] =
            is_size && flags & 16
                ? GRZ_SAME(take_size())
                : (grz_column){.first = first, .stride = 4 * (uint32_t)step, .size = 4};
        for (int32_t i = 0; i < b->count; i++) {
            first[i * step] = take_value(b->format, is_size ? take_size() : take_offset() * 4);
        }
    }
    for (int32_t i = 0; i < b->count; i++) {
        c->layers[i] = flags & 4 ? take_byte() ^ 1 : 1;
        c->items[i] = (grz_shape){0};
        if (grz_batch_item(&c->items[i], b, i) != GRZ_OK && b->kind == GRZ_SHAPES) {
            /* An item whose corners alone are past the limits still hits, but no shape can hold it
             * to compare with. */
            c->layers[i] = 0;
            b->layers = GRZ_ARRAY(c->layers);
        }
    }
}

static bool meets(const grz_shape *a, const grz_shape *b, double graze) {
    return grz_to_fixed(graze) > 0 ? grz_within(a, b, graze) : grz_overlap(a, b);
}

static void check_hits(const crowd *c, const grz_shape *shape, double graze, const grz_hit *hits,
                       int32_t total) {
    int32_t found = 0;
    for (int32_t i = 0; i < c->batch.count; i++) {
        if (meets(shape, &c->items[i], graze)) {
            EXPECT(found < total && hits[found].index == i);
            EXPECT((hits[found++].kind == GRZ_HIT) == grz_overlap(shape, &c->items[i]));
        }
    }
    EXPECT(found == total);
}

static void check_pairs(const crowd *a, const crowd *b, double graze, const grz_pair *pairs,
                        int32_t total) {
    uint8_t listed[MAX_ITEMS][MAX_ITEMS] = {{0}};
    EXPECT(total >= 0);
    for (int32_t i = 0; i < total; i++) {
        listed[pairs[i].a][pairs[i].b]++;
    }
    for (int32_t i = 0; i < a->batch.count; i++) {
        for (int32_t k = 0; k < b->batch.count; k++) {
            EXPECT(listed[i][k] == ((a != b || i < k) && meets(&a->items[i], &b->items[k], graze)));
        }
    }
}

/* Whatever ends the tick on the shape was met during it, unless its velocity is refused. */
static void check_swept(const crowd *c, const grz_shape *shape) {
    grz_timed_hit hits[MAX_ITEMS];
    const double dx = take_offset() / 2;
    const int32_t total = grz_batch_sweep(&c->batch, shape, dx, 0, NULL, hits, MAX_ITEMS);
    bool listed[MAX_ITEMS] = {false};
    for (int32_t i = 0; i < total; i++) {
        EXPECT(!listed[hits[i].index] && (i == 0 || hits[i - 1].time <= hits[i].time));
        listed[hits[i].index] = true;
    }
    const bool all_valid = total >= 0 && grz_batch_check(&c->batch, NULL) == GRZ_OK;
    for (int32_t i = 0; all_valid && i < c->batch.count; i++) {
        EXPECT(listed[i] || !grz_overlap(shape, &c->items[i]));
    }
}

static void check_crowds(void) {
    static uint8_t memory[GRZ_GRID_BYTES(MAX_ITEMS)];
    static grz_pair pairs[MAX_PAIRS];
    static crowd a;
    static crowd b;
    grz_hit hits[MAX_ITEMS];
    mask_store store;
    const grz_shape shape = take_shape(&store, input.far);
    const grz_query query = {.graze = take_size() / 2};
    const grz_grid_options options = {.cell_size = take_byte()};
    const grz_grid *grid;
    take_crowd(&a);
    take_crowd(&b);
    if (grz_grid_build(&grid, &a.batch, &options, memory, sizeof memory) == GRZ_OK) {
        check_hits(&a, &shape, query.graze, hits,
                   grz_batch_hits(&a.batch, &shape, &query, hits, MAX_ITEMS));
        check_hits(&a, &shape, query.graze, hits,
                   grz_grid_hits(grid, &shape, &query, hits, MAX_ITEMS));
        check_pairs(&a, &a, query.graze, pairs, grz_grid_pairs(grid, &query, pairs, MAX_PAIRS));
        check_swept(&a, &shape);
        if (grz_batch_hits(&b.batch, &shape, NULL, NULL, 0) >= 0) {
            check_pairs(&a, &b, query.graze, pairs,
                        grz_grid_against(grid, &b.batch, &query, pairs, MAX_PAIRS));
        }
    }
    free(a.values);
    free(b.values);
}

/* A map against its tiles taken one at a time, and a free body that must stay free. */
static void check_map(void) {
    const double width = take_size() + input.grain;
    const double height = take_size() + input.grain;
    const grz_tile tiles[] = {{.kind = GRZ_TILE_EMPTY},
                              {.kind = GRZ_TILE_SOLID},
                              {.kind = GRZ_TILE_FLOOR, .right = height},
                              {.kind = GRZ_TILE_CEILING, .left = height}};
    uint8_t cells[SIDE * SIDE];
    const grz_tilemap map = {.cells = cells,
                             .columns = SIDE,
                             .rows = SIDE,
                             .tile_width = width,
                             .tile_height = height,
                             .origin = {input.far, -input.far},
                             .tiles = tiles,
                             .tile_count = 4,
                             .open = true};
    mask_store store;
    const grz_shape shape = take_shape(&store, input.far);
    const uint8_t kinds = take_byte() & 1 ? 4 : 2;
    bool overlaps = false;
    for (int32_t row = 0; row < SIDE; row++) {
        for (int32_t column = 0; column < SIDE; column++) {
            grz_shape tile = {0};
            cells[row * SIDE + column] = take_byte() % kinds;
            grz_box(&tile, input.far + column * width, row * height - input.far, width, height);
            overlaps |= cells[row * SIDE + column] == 1 &&
                        reference_overlap(&shape, &tile, REFERENCE_OVERLAP);
        }
    }
    if (grz_tilemap_check(&map) != GRZ_OK) {
        return;
    }
    EXPECT(kinds == 4 || overlaps == grz_tilemap_overlap(&map, &shape));
    grz_rect body = grz_bounds(&shape);
    for (int32_t moves = 0; moves < 4; moves++) {
        const grz_move_options options = {
            .stay_grounded = moves & 1, .nudge = take_size() / 4, .step_up = moves & 6};
        const double dx = take_offset();
        grz_moved moved;
        grz_shape box;
        if (grz_move(&body, dx, take_offset(), &map, &options, &moved) == GRZ_OK &&
            grz_box(&box, body.x, body.y, body.width, body.height) == GRZ_OK) {
            EXPECT(moved.stuck || !grz_tilemap_overlap(&map, &box));
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const double grains[] = {1.0 / 256, 3.0 / 256, 0.5, 1, 1, 4 + 1.0 / 256, 64, 512};
    static const double places[] = {0, 0, -1000, 1040000};
    static void (*const checks[])(void) = {check_pair, check_pair, check_crowds, check_map};
    input.next = data;
    input.end = data + size;
    const uint8_t choice = take_byte();
    input.grain = grains[choice & 7];
    input.far = places[choice >> 3 & 3];
    checks[choice >> 5 & 3]();
    return 0;
}

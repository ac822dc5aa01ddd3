/* Restores the snapshot that release 1 took, and prints its bodies and the events that follow. */
#include <inttypes.h>
#include <string.h>

#include "print.h"

enum { BODIES = 16, PAIRS = 64 };

/* A snapshot borrows the map and the masks, so these are as they were when it was taken. */
static const uint8_t cells[] = {0, 0, 0, 0, 0, 0, //
                                0, 3, 0, 0, 2, 5, //
                                0, 0, 4, 0, 0, 0, //
                                1, 1, 1, 1, 1, 1};
static const grz_tile tiles[] = {{.kind = GRZ_TILE_EMPTY},
                                 {.kind = GRZ_TILE_SOLID},
                                 {.kind = GRZ_TILE_ONE_WAY},
                                 {.kind = GRZ_TILE_TRIGGER},
                                 {.kind = GRZ_TILE_FLOOR, .right = 16},
                                 {.kind = GRZ_TILE_CEILING, .left = 4, .right = 12}};
static const grz_tilemap map = {.cells = cells,
                                .columns = 6,
                                .rows = 4,
                                .tile_width = 16,
                                .tile_height = 16,
                                .origin = {-8, 0},
                                .tiles = tiles,
                                .tile_count = COUNT_OF(tiles),
                                .open = true};
static const uint32_t wedge_words[2 * (4 + 8)] = {0x01, 0x07, 0x1f, 0xff};
static const uint32_t hook_words[2 * (5 + 8)] = {0x3f, 0x21, 0x01, 0x01, 0x03};
static const grz_mask wedge = {.width = 8, .height = 4, .words = wedge_words};
static const grz_mask hook = {.width = 6, .height = 5, .words = hook_words};
static const grz_mask *const masks[] = {&wedge, &hook};

static void lend_map_and_masks(grz_world *world) {
    REQUIRE_OK(grz_world_set_map(world, &map, 8));
    REQUIRE_OK(grz_world_set_masks(world, masks, COUNT_OF(masks)));
}

static grz_body add(grz_world *world, const grz_shape *hitbox, double x, double y,
                    grz_body_options options) {
    grz_body body = GRZ_NO_BODY;
    REQUIRE_OK(grz_world_add(world, hitbox, x, y, &options, &body));
    return body;
}

static grz_shape flipped(const grz_mask *mask, bool flip_x, bool flip_y) {
    grz_shape shape;
    grz_shape placed;
    REQUIRE_OK(grz_mask_shape(&shape, mask, -1, 0));
    REQUIRE_OK(grz_place(&placed, &shape, &(grz_pose){.flip_x = flip_x, .flip_y = flip_y}));
    return placed;
}

/* The calls that led to the snapshot. */
static void build(grz_world *world) {
    grz_shape point, box, circle, capsule, polygon;
    REQUIRE_OK(grz_point(&point, 0.5, 0));
    REQUIRE_OK(grz_box(&box, 0, 0, 14, 12.25));
    REQUIRE_OK(grz_circle(&circle, 0, -1, 5.5));
    REQUIRE_OK(grz_capsule(&capsule, -9, 0, 9, 4, 2));
    REQUIRE_OK(grz_ellipse(&polygon, 0, 0, 11, 6, 30));
    const grz_shape masked[] = {flipped(&wedge, false, false), flipped(&hook, true, false),
                                flipped(&hook, false, true), flipped(&wedge, true, true)};

    add(world, &point, 14, 22, (grz_body_options){0});
    add(world, &box, 10, 18, (grz_body_options){.user = UINT64_MAX, .solid = true});
    const grz_body early = add(world, &box, 0, 0, (grz_body_options){.user = 2});
    const grz_body ball = add(world, &circle, 26, 26, (grz_body_options){.user = 3, .fast = true});
    const grz_body late = add(world, &circle, 20, 20, (grz_body_options){.user = 4, .layers = 2});
    add(world, &capsule, 70, 19, (grz_body_options){.user = 5, .layers = 0x80000002});
    add(world, &polygon, 34, 43, (grz_body_options){.user = 6, .layers = 4, .layer_mask = 9});
    const grz_body reused = add(world, &box, 30, 30, (grz_body_options){.user = 7});
    add(world, &(grz_shape){0}, -1000000, 1000000, (grz_body_options){.user = 8});
    for (int32_t i = 0; i < COUNT_OF(masked); i++) {
        add(world, &masked[i], 40 + 3 * i, 36 + i,
            (grz_body_options){.user = 9 + (uint64_t)i, .fast = i == 1, .solid = i == 1});
    }
    REQUIRE_OK(grz_world_remove(world, early));
    REQUIRE(grz_world_step(world) > 0);

    /* These wait for the next step: a slot that is freed and one that is reused, each with live
     * pairs, and a fast body in mid-flight. */
    REQUIRE_OK(grz_world_remove(world, reused));
    const grz_body filler = add(world, &point, 0, 0, (grz_body_options){0});
    add(world, &capsule, 30, 33, (grz_body_options){.user = 13});
    REQUIRE_OK(grz_world_remove(world, filler));
    REQUIRE_OK(grz_world_remove(world, late));
    REQUIRE_OK(grz_world_move_to(world, ball, 75.5, 40));
}

static void require_snapshot(const grz_world *world, const void *stored, size_t size) {
    void *const taken = exact_block(size);
    REQUIRE(grz_world_snapshot_bytes(world) == size);
    REQUIRE_OK(grz_world_snapshot(world, taken, size));
    REQUIRE(memcmp(taken, stored, size) == 0);
    free_block(taken);
}

static void print_bodies(const grz_world *world) {
    grz_body bodies[BODIES];
    for (int32_t i = 0, count = grz_world_bodies(world, bodies, BODIES); i < count; i++) {
        grz_body_info info = {0};
        REQUIRE_OK(grz_world_get(world, bodies[i], &info));
        printf("body %016" PRIx64 " user %" PRIx64 " layers %x meets %x%s%s", bodies[i],
               info.options.user, info.options.layers, info.options.layer_mask,
               info.options.fast ? " fast" : "", info.options.solid ? " solid" : "");
        print_vec("at ", info.position);
        print_shape(&info.shape);
        printf("\n");
    }
}

static void print_step(grz_world *world) {
    static const char *const kinds[] = {"none", "enter", "stay", "exit"};
    for (int32_t i = 0, count = grz_world_step(world); i < count; i++) {
        const grz_event event = grz_world_event(world, i);
        printf("  %-5s %016" PRIx64 " %016" PRIx64 " users %" PRIx64 " %" PRIx64 " layers %x %x",
               kinds[event.kind], event.a, event.b, event.a_user, event.b_user, event.a_layers,
               event.b_layers);
        if (event.b == GRZ_NO_BODY) {
            printf(" cell %d,%d value %u kind %d", event.cell.column, event.cell.row,
                   event.cell.value, event.cell.kind);
        }
        if (event.swept) {
            printf(" time %.17g", event.time);
            print_vec("point ", event.point);
            print_vec("normal ", event.normal);
        }
        printf("\n");
    }
    printf("hash %016" PRIx64 "\n", grz_world_hash(world));
}

/* New bodies show which slots were free, and how often each had been used. */
static void play_on(grz_world *world) {
    grz_shape circle;
    REQUIRE_OK(grz_circle(&circle, 0, 0, 4));
    for (int32_t step = 0; step < 3; step++) {
        print_step(world);
        for (int32_t i = 0; i < BODIES; i++) {
            const grz_body body = grz_world_body(world, i);
            if (body != GRZ_NO_BODY) {
                REQUIRE_OK(
                    grz_world_slide(world, body, 5 - 3 * (i % 5), 4 - 3 * (i % 3), NULL, NULL));
            }
        }
        printf("added %016" PRIx64 "\n", add(world, &circle, 24, 30, (grz_body_options){0}));
    }
}

int main(void) {
    static uint8_t stored[GRZ_SNAPSHOT_BYTES(BODIES, PAIRS)];
    static uint8_t memory[GRZ_WORLD_BYTES(BODIES, PAIRS)];
    const size_t size = read_file(FROZEN "/files/world.snapshot", stored, sizeof stored);
    const grz_world_options room = {.bodies = BODIES, .pairs = PAIRS};
    grz_world *world = NULL;

    REQUIRE_OK(grz_world_create_in(&world, &room, memory, sizeof memory));
    lend_map_and_masks(world);
    REQUIRE_OK(grz_world_restore(world, stored, size));
    require_snapshot(world, stored, size);
    printf("hash %016" PRIx64 "\n", grz_world_hash(world));
    print_bodies(world);
    play_on(world);

    REQUIRE_OK(grz_world_create(&world, NULL, grz_heap()));
    lend_map_and_masks(world);
    build(world);
    require_snapshot(world, stored, size);
    grz_world_destroy(world);
    return EXIT_SUCCESS;
}

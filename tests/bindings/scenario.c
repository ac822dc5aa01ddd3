/* The seeded scenario that each binding repeats in its own language, through its public layer. It
 * prints a hash for each part, and a snapshot. A binding must print the same lines, and so its
 * snapshots and C's are interchangeable. All the arithmetic is exact in doubles, or rounds alike.
 */
#include <graze/graze.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "pool.h"

enum { PRIME = 2147483647, MULTIPLIER = 48271, COLUMNS = 20, ROWS = 15, MOST = 4096 };

static int64_t seed = 1;
static int64_t hash = 0;

/* Lehmer's generator, in steps of 1/60 px. */
static double roll(int32_t low, int32_t high) {
    seed = seed * MULTIPLIER % PRIME;
    return low + (double)(seed % ((int64_t)(high - low) * 60)) / 60;
}

static void note(double value) {
    const int64_t whole = (int64_t)floor(value * 65536) % PRIME;
    hash = (hash * MULTIPLIER + whole + PRIME) % PRIME;
}

static void note_vec(grz_vec value) {
    note(value.x);
    note(value.y);
}

static void end_part(const char *name) {
    printf("%s %ld\n", name, (long)hash);
    hash = 0;
}

static void check(int32_t status) {
    if (status < 0) {
        fprintf(stderr, "%s\n", grz_message(status));
        exit(1);
    }
}

static grz_shape roll_shape(int32_t kind, int32_t reach) {
    const double x = roll(0, reach);
    const double y = roll(0, reach);
    const double a = roll(2, 20);
    const double b = roll(2, 20);
    const grz_vec corners[] = {{x, y}, {x + a, y + 1}, {x + 1, y + b}};
    grz_shape shape;
    check(kind % 4 == 0   ? grz_circle(&shape, x, y, a)
          : kind % 4 == 1 ? grz_box(&shape, x, y, a, b)
          : kind % 4 == 2 ? grz_capsule(&shape, x, y, x + a, y - b, 3)
                          : grz_polygon(&shape, corners, 3));
    return shape;
}

static void shapes(void) {
    for (int32_t i = 0; i < 320; i++) {
        const grz_shape a = roll_shape(i, 50);
        const grz_shape b = roll_shape(i / 4, 50);
        const double dx = roll(-60, 60);
        const double dy = roll(-60, 60);
        grz_contact contact;
        grz_impact impact;
        note(grz_overlap(&a, &b));
        check(grz_measure(&a, &b, &contact));
        note(contact.distance);
        note_vec(contact.push);
        check(grz_sweep(&a, dx, dy, &b, NULL, &impact));
        if (impact.hit) {
            note(impact.time);
            note_vec(impact.normal);
        }
        check(grz_ray(25, 25, dx, dy, &b, 1, &impact));
        if (impact.hit) {
            note_vec(impact.point);
        }
    }
    end_part("shapes");
}

static void masks(void) {
    static uint8_t memory[GRZ_MASK_BYTES(70, 50)];
    grz_mask mask;
    grz_shape ground;
    check(grz_mask_blank(&mask, 70, 50, memory, sizeof memory));
    check(grz_mask_shape(&ground, &mask, 3, 5));
    for (int32_t i = 0; i < 60; i++) {
        const grz_shape brush = roll_shape(i, 70);
        const grz_shape probe = roll_shape(i + 1, 70);
        check(grz_mask_paint(&mask, &brush, i % 3 != 0));
        note(grz_mask_count(&mask));
        note(grz_overlap(&ground, &probe));
    }
    end_part("masks");
}

static void bullets(void) {
    static grz_hit hits[MOST];
    void *memory = malloc(grzb_pool_bytes(MOST));
    grzb_pool pool;
    grzb_pool_init(&pool, MOST, memory);
    for (int32_t tick = 0; tick < 60; tick++) {
        for (int32_t i = 0; i < 50; i++) {
            const double x = roll(0, 320);
            const double y = roll(0, 240);
            const double vx = roll(-200, 200);
            const double vy = roll(-200, 200);
            check(grzb_pool_spawn(&pool, x, y, vx, vy, 1 + i % 4, tick));
        }
        check(grzb_pool_advance(&pool, 1.0 / 60));
        note(grzb_pool_cull(&pool, 0, 0, 320, 240));

        const grz_shape ship = roll_shape(tick, 240);
        grz_batch batch;
        int32_t spent[MOST];
        int32_t spent_count = 0;
        grzb_pool_batch(&batch, &pool);
        const int32_t count = grz_batch_hits(&batch, &ship, &(grz_query){.graze = 12}, hits, MOST);
        for (int32_t i = 0; i < count; i++) {
            if (hits[i].kind == GRZ_HIT) {
                note(pool.tag[hits[i].index]);
                spent[spent_count++] = hits[i].index;
            }
        }
        note(count - spent_count);
        check(grzb_pool_remove(&pool, spent, spent_count));
        note(pool.count);
    }
    free(memory);
    end_part("bullets");
}

static void crowds(void) {
    enum { COUNT = 200 };
    static uint8_t memory[GRZ_SEPARATE_BYTES(COUNT)];
    static grz_pair pairs[MOST];
    double x[COUNT];
    double y[COUNT];
    for (int32_t i = 0; i < COUNT; i++) {
        x[i] = roll(0, 200);
        y[i] = roll(0, 200);
    }
    const grz_batch crowd = {
        .count = COUNT, .x = GRZ_ARRAY(x), .y = GRZ_ARRAY(y), .radius = GRZ_SAME(5)};
    for (int32_t tick = 0; tick < 10; tick++) {
        const grz_shape hunter = roll_shape(tick, 200);
        const grz_grid *grid;
        grz_neighbour nearest[3];
        check(grz_grid_build(&grid, &crowd, NULL, memory, sizeof memory));
        for (int32_t i = 0, count = grz_grid_pairs(grid, NULL, pairs, MOST); i < count; i++) {
            note(pairs[i].a);
            note(pairs[i].b);
        }
        const int32_t found = grz_grid_nearest(grid, &hunter, 100, NULL, nearest, 3);
        for (int32_t i = 0; i < found; i++) {
            note(nearest[i].index);
            note(nearest[i].distance);
        }
        note(grz_separate(&crowd, NULL, memory, sizeof memory));
    }
    for (int32_t i = 0; i < COUNT; i++) {
        note_vec((grz_vec){x[i], y[i]});
    }
    end_part("crowds");
}

/* Below three clear rows, three cells in ten are a wall, a one-way tile or a slope. */
static grz_tilemap roll_map(void) {
    static const grz_tile tiles[] = {{.kind = GRZ_TILE_EMPTY},
                                     {.kind = GRZ_TILE_SOLID},
                                     {.kind = GRZ_TILE_ONE_WAY},
                                     {.kind = GRZ_TILE_FLOOR, .left = 0, .right = 16}};
    static uint8_t cells[COLUMNS * ROWS];
    for (int32_t i = 3 * COLUMNS; i < COLUMNS * ROWS; i++) {
        const int32_t value = (int32_t)roll(0, 10);
        cells[i] = (uint8_t)(value < 4 ? value : 0);
    }
    return (grz_tilemap){.cells = cells,
                         .columns = COLUMNS,
                         .rows = ROWS,
                         .tile_width = 16,
                         .tile_height = 16,
                         .tiles = tiles,
                         .tile_count = 4};
}

static void movement(const grz_tilemap *map) {
    const grz_obstacle level = {.map = map};
    const grz_slide_options walker = {.up = {0, -1}, .step_up = 4, .snap_down = 4};
    for (int32_t run = 0; run < 8; run++) {
        grz_rect box = {20 + 36 * run, 10, 9, 11};
        grz_shape ball;
        check(grz_circle(&ball, 20 + 36 * run, 10, 5));
        for (int32_t tick = 0; tick < 60; tick++) {
            const double dx = roll(-9, 9);
            const double dy = roll(-4, 9);
            grz_moved moved;
            grz_slid slid;
            check(grz_move(&box, dx, dy, map, NULL, &moved));
            note_vec((grz_vec){box.x, box.y});
            note((moved.blocked & GRZ_DOWN) != 0);
            check(grz_move_and_slide(&ball, dx, dy, &level, 1, &walker, &slid));
            note_vec(grz_position(&ball));
            note_vec(slid.velocity);
            note(slid.on_floor);
        }
    }
    end_part("movement");
}

static void play(grz_world *world, const grz_body *bodies, int32_t count) {
    for (int32_t tick = 0; tick < 20; tick++) {
        for (int32_t i = 0; i < count; i++) {
            const double dx = roll(-8, 8);
            const double dy = roll(-8, 8);
            check(grz_world_move_by(world, bodies[i], dx, dy));
        }
        for (int32_t i = 0, events = grz_world_step(world); i < events; i++) {
            const grz_event event = grz_world_event(world, i);
            const grz_vec at = grz_world_position(world, event.a);
            note(event.kind == GRZ_ENTER ? 1 : event.kind == GRZ_STAY ? 2 : 3);
            note_vec(at);
            note(event.time);
        }
    }
}

/* The bodies have no user value, so that a binding may keep its objects where it likes. */
static void rollback(void) {
    enum { COUNT = 24 };
    static uint8_t snapshot[GRZ_SNAPSHOT_BYTES(COUNT, MOST)];
    grz_world *world;
    grz_body bodies[COUNT];
    check(grz_world_create(&world, NULL, grz_heap()));
    for (int32_t i = 0; i < COUNT; i++) {
        const grz_shape hitbox = roll_shape(i, 4);
        const double x = roll(0, 150);
        const double y = roll(0, 150);
        check(grz_world_add(world, &hitbox, x, y, &(grz_body_options){.fast = i % 5 == 0},
                            &bodies[i]));
    }
    play(world, bodies, COUNT);
    const size_t bytes = grz_world_snapshot_bytes(world);
    check(grz_world_snapshot(world, snapshot, bytes));
    play(world, bodies, COUNT);
    check(grz_world_restore(world, snapshot, bytes));
    play(world, bodies, COUNT);
    end_part("world");

    printf("state %016llx\nsnapshot ", (unsigned long long)grz_world_hash(world));
    for (size_t i = 0; i < bytes; i++) {
        printf("%02x", snapshot[i]);
    }
    printf("\n");
    grz_world_destroy(world);
}

int main(void) {
    shapes();
    masks();
    bullets();
    crowds();
    const grz_tilemap map = roll_map();
    movement(&map);
    rollback();
    return 0;
}

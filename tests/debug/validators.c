/* The validators are on in the tests, and each kind of damage stops the program. */
#include "support/testing.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "grid/grid.h"
#include "world/state.h"

/* Runs damage(which) in a child process, which must abort and name the invariant. */
static void assert_caught(void (*damage)(int32_t which), int32_t which, const char *invariant) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    const pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDERR_FILENO);
        damage(which);
        _exit(0);
    }
    close(ends[1]);
    int status;
    char message[512] = {0};
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(read(ends[0], message, sizeof message - 1) > 0);
    close(ends[0]);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
    if (!strstr(message, invariant)) {
        fail_msg("expected \"%s\" in: %s", invariant, message);
    }
}

enum { ITEMS = 40 };

static grz_grid *sparse_grid(void) {
    static uint8_t memory[GRZ_GRID_BYTES(ITEMS)];
    float x[ITEMS];
    for (int32_t i = 0; i < ITEMS; i++) {
        x[i] = (float)i * 50.3F;
    }
    const grz_batch batch = {
        .count = ITEMS, .x = GRZ_ARRAY(x), .y = GRZ_SAME(7), .radius = GRZ_SAME(5)};
    const grz_grid *grid;
    assert_ok(grz_grid_build(&grid, &batch, NULL, memory, sizeof memory));
    assert_int_equal(grid->lists.levels, 1);
    return (grz_grid *)grid;
}

enum { MOVED_ITEM, SHORT_REACH, LOST_SLOT, BAD_INDEX, EMPTY_LISTS };

static void damage_grid(int32_t which) {
    grz_grid *grid = sparse_grid();
    switch (which) {
    case MOVED_ITEM:
        ((grz_fixed *)grid->items.x)[3] += 1 << grid->levels[0].cells.shift;
        break;
    case SHORT_REACH:
        grid->levels[0].reach.y--;
        break;
    case LOST_SLOT:
        grid->living--;
        break;
    case BAD_INDEX:
        ((int32_t *)grid->index)[0] = ITEMS;
        break;
    default:
        memset((void *)grid->lists.heads, 0, (size_t)grid->lists.cells.size * sizeof(int32_t));
    }
    grzi_grid_validate(grid);
}

TEST(a_damaged_grid_is_caught) {
    grzi_grid_validate(sparse_grid());
    assert_caught(damage_grid, MOVED_ITEM, "== bucket");
    assert_caught(damage_grid, SHORT_REACH, "aabb_contains(reach");
    assert_caught(damage_grid, LOST_SLOT, "== grid->living");
    assert_caught(damage_grid, BAD_INDEX, "< grid->count");
    assert_caught(damage_grid, EMPTY_LISTS, "times_listed");
}

/* A row of circles, each of which touches the next. */
static grz_world *stepped_world(void) {
    static uint8_t memory[GRZ_WORLD_BYTES(ITEMS, ITEMS)];
    grz_world *world;
    grz_shape ball;
    assert_ok(grz_world_create_in(&world, &(grz_world_options){.bodies = ITEMS, .pairs = ITEMS},
                                  memory, sizeof memory));
    assert_ok(grz_circle(&ball, 0, 0, 30));
    for (int32_t i = 0; i < ITEMS; i++) {
        assert_ok(grz_world_add(world, &ball, i * 50.3, 0, NULL, NULL));
    }
    assert_int_equal(grz_world_step(world), ITEMS - 1);
    return world;
}

enum {
    STALE_BOUNDS,
    WRONG_BUCKET,
    WRONG_COUNT,
    FREED_SLOT,
    UNSEEN_MOVE,
    UNSEEN_CHANGE,
    SHORT_SHELF,
    WRONG_GROUP,
    LOST_PART,
    REPEATED_PAIR
};

static void damage_world(int32_t which) {
    grz_world *world = stepped_world();
    world_arrays *arrays = &world->arrays;
    switch (which) {
    case STALE_BOUNDS:
        arrays->bodies[3].at.x++;
        break;
    case WRONG_BUCKET:
        arrays->bodies[3].at.x += 200 * GRZ_ONE;
        arrays->bounds[3] = aabb_shift(arrays->bounds[3], (vec){200 * GRZ_ONE, 0});
        break;
    case WRONG_COUNT:
        world->counts.solid++;
        break;
    case FREED_SLOT:
        arrays->taken[0] = 0;
        break;
    case UNSEEN_MOVE:
        grz_world_step(world);
        arrays->travels[3].x++;
        break;
    case UNSEEN_CHANGE:
        arrays->bodies[3].user++;
        break;
    case SHORT_SHELF:
        world->groups[0].shelves[0].reach.x--;
        break;
    case WRONG_GROUP:
        world->groups[0].filter.layers |= 2;
        break;
    case LOST_PART:
        world->pool.used++;
        break;
    default:
        arrays->touches[LAST_STEP].pairs[1] = arrays->touches[LAST_STEP].pairs[0];
    }
    grz_world_step(world);
}

TEST(a_damaged_world_is_caught_at_its_next_step) {
    assert_int_equal(grz_world_step(stepped_world()), ITEMS - 1);
    assert_caught(damage_world, STALE_BOUNDS, "bounds.min");
    assert_caught(damage_world, WRONG_BUCKET, "bucket_of_body");
    assert_caught(damage_world, WRONG_COUNT, "counts.solid");
    assert_caught(damage_world, FREED_SLOT, "taken ==");
    assert_caught(damage_world, UNSEEN_MOVE, "body->awake ||");
    assert_caught(damage_world, UNSEEN_CHANGE, "same_record");
    assert_caught(damage_world, SHORT_SHELF, "shelf->reach");
    assert_caught(damage_world, WRONG_GROUP, "own.layers == all.layers");
    assert_caught(damage_world, LOST_PART, "pool.used");
    assert_caught(damage_world, REPEATED_PAIR, "pairs[i - 1] <");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_damaged_grid_is_caught),
        cmocka_unit_test(a_damaged_world_is_caught_at_its_next_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

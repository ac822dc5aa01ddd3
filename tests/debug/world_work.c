/* How much of a world a step or a query looks at, counted and not timed. */
#include "support/testing.h"

#include "world/index.h"

enum { SIDE = 60, WALL = 1, BULLET = 2 };

/* A square of boxes, 16 px apart. Those on the diagonal are walls. */
static grz_world *field_of_boxes(void) {
    grz_world *world = NULL;
    grz_shape box;
    assert_ok(grz_world_create(&world, NULL, grz_heap()));
    assert_ok(grz_box(&box, 0, 0, 8, 8));
    for (int32_t row = 0; row < SIDE; row++) {
        for (int32_t column = 0; column < SIDE; column++) {
            assert_ok(grz_world_add(world, &box, 16 * column, 16 * row,
                                    &(grz_body_options){.layers = row == column ? WALL : BULLET},
                                    NULL));
        }
    }
    return world;
}

static void step_twice(grz_world *world) {
    assert_true(grz_world_step(world) >= 0 && grz_world_step(world) >= 0);
}

TEST(only_what_moves_or_changes_is_awake) {
    grz_world *world = field_of_boxes();
    step_twice(world);
    assert_int_equal(world->awake_count, 0);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        const grz_vec at = grz_world_position(world, grz_world_body(world, i));
        assert_ok(grz_world_move_to(world, grz_world_body(world, i), at.x + (i < 3), at.y));
    }
    assert_ok(grz_world_remove(world, grz_world_body(world, 100)));
    assert_ok(grz_world_add(world, &(grz_shape){0}, 0, 0, NULL, NULL));
    assert_int_equal(world->awake_count, 4);
    step_twice(world);
    assert_int_equal(world->awake_count, 0);
    grz_world_destroy(world);
}

typedef struct visit_count {
    int32_t visits, until;
} visit_count;

/* It takes each body for a hit a tenth of the way along. */
static void count_visit(void *context, const grz_world *world __attribute__((unused)),
                        int32_t slot __attribute__((unused))) {
    visit_count *count = context;
    count->visits++;
    count->until = TIME_END / 10;
}

static int32_t bodies_visited(const grz_world *world, const grz_shape *shape, vec by,
                              uint32_t layers, bool first_only) {
    visit_count count = {0, TIME_END};
    grzi_index_search(world, &(world_search){.box = shape_bounds(shape),
                                             .by = by,
                                             .filter = {layers, GRZ_NO_BODY},
                                             .visit = count_visit,
                                             .context = &count,
                                             .shape = shape,
                                             .until = first_only ? &count.until : NULL});
    return count.visits;
}

TEST(a_search_visits_only_the_bodies_that_it_could_hit) {
    const int32_t end = 16 * SIDE - 12;
    const vec still = {0, 0};
    const vec across = {-end * GRZ_ONE, -end * GRZ_ONE};
    grz_world *world = field_of_boxes();
    grz_shape shape;
    assert_ok(grz_capsule(&shape, 0, 0, end, end, 2));
    assert_int_equal(bodies_visited(world, &shape, still, UINT32_MAX, false), SIDE);
    assert_ok(grz_turned_box(&shape, end / 2.0, end / 2.0, end * 1.42, 4, 45));
    assert_int_equal(bodies_visited(world, &shape, still, UINT32_MAX, false), SIDE);
    assert_ok(grz_point(&shape, end, end));
    assert_int_equal(bodies_visited(world, &shape, across, UINT32_MAX, false), SIDE);
    assert_in_range(bodies_visited(world, &shape, across, UINT32_MAX, true), 1, SIDE / 10 + 1);

    /* The walls have a group to themselves, so a search for them reads nothing else. */
    assert_int_equal(world->groups[world->arrays.bodies[0].group].count, SIDE);
    grz_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_moves_or_changes_is_awake),
        cmocka_unit_test(a_search_visits_only_the_bodies_that_it_could_hit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

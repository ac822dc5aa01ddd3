/* A snapshot that release 1.1 took, with all that version 2 of the format adds. The file never
 * changes: every later release must restore it whole. */
#include <stdio.h>

#include "fixture.h"

enum { PLANK, DOOR, BOXER, RUNNER, FLOOR, BODIES };

static grz_body_info info_of(const grz_world *world, int32_t index) {
    grz_body_info info;
    assert_ok(grz_world_get(world, grz_world_body(world, index), &info));
    return info;
}

TEST(a_stored_snapshot_of_version_2_restores_whole) {
    static uint8_t stored[GRZ_SNAPSHOT_BYTES(2 * BODIES, BODIES)];
    static uint8_t again[sizeof stored];
    FILE *file = fopen(SOURCE_DIR "/tests/world/version2.snapshot", "rb");
    assert_non_null(file);
    const size_t bytes = fread(stored, 1, sizeof stored, file);
    fclose(file);

    grz_world *world = new_world();
    assert_ok(grz_world_restore(world, stored, bytes));
    assert_int_equal(grz_world_snapshot_bytes(world), bytes);
    assert_ok(grz_world_snapshot(world, again, bytes));
    assert_memory_equal(again, stored, bytes);

    assert_int_equal(grz_world_bodies(world, NULL, 0), BODIES);
    assert_true(info_of(world, PLANK).options.one_way);
    assert_exactly(info_of(world, PLANK).angle, 22.5);
    assert_true(info_of(world, DOOR).options.disabled);
    assert_true(info_of(world, FLOOR).options.scenery);
    assert_int_equal(grz_world_shapes(world, grz_world_body(world, BOXER), NULL, 0), 2);

    /* The runner fell to the floor and slid along it, so its path is bent. A straight one would
     * miss the boxer's fist, which lies in the bend. */
    assert_vec(info_of(world, RUNNER).position, 100, 18);
    const grz_event *met = NULL;
    grz_event events[BODIES];
    for (int32_t i = 0, count = grz_world_step(world); i < count; i++) {
        events[i] = grz_world_event(world, i);
        met = events[i].a == grz_world_body(world, BOXER) ? &events[i] : met;
    }
    assert_true(met && met->swept && met->a_parts == 2 && met->b == grz_world_body(world, RUNNER));
    grz_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stored_snapshot_of_version_2_restores_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

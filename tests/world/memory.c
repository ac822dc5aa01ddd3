/* Allocators, fixed blocks, and running out. */
#include <stdlib.h>

#include "fixture.h"

typedef struct ledger {
    int32_t calls, failing_call;
    size_t lent;
} ledger;

/* Its memory is never aligned. */
static void *lend(void *user, size_t bytes) {
    ledger *books = user;
    if (++books->calls == books->failing_call) {
        return NULL;
    }
    books->lent += bytes;
    uint8_t *memory = malloc(bytes + 1);
    return memory + 1;
}

static void take_back(void *user, void *memory, size_t bytes) {
    ((ledger *)user)->lent -= bytes;
    free((uint8_t *)memory - 1);
}

static const grz_world_options tiny = {.bodies = 1, .pairs = 1};

/* Plays the same game whichever allocation fails, trying that call again. Returns its digest. */
static uint64_t play_with(ledger *books, const void *snapshot, size_t bytes) {
    const grz_allocator allocator = {lend, take_back, books};
    grz_world *world = NULL;
    if (grz_world_create(&world, &tiny, allocator) != GRZ_OK) {
        assert_true(!world && books->lent == 0);
        assert_ok(grz_world_create(&world, &tiny, allocator));
    }
    lend_scene(world);
    rng r = {8};
    uint64_t digest = 0;
    for (int32_t call = 0; call < 200;) {
        const uint64_t hash = grz_world_hash(world);
        const uint64_t events = events_digest(world);
        const int32_t calls = books->calls;
        rng attempt = r;
        const int32_t status =
            call == 150 ? grz_world_restore(world, snapshot, bytes) : random_call(world, &attempt);
        if (calls < books->failing_call && books->failing_call <= books->calls) {
            assert_status(status, GRZ_ERROR_MEMORY);
            assert_int_equal(grz_world_hash(world), hash);
            assert_int_equal(events_digest(world), events);
        } else {
            assert_true(status >= 0);
            digest = digest * 31 + hash + events;
            r = attempt;
            call++;
        }
    }
    grz_world_destroy(world);
    assert_int_equal(books->lent, 0);
    return digest;
}

TEST(each_failed_allocation_leaves_the_world_as_it_was) {
    static uint8_t snapshot[GRZ_SNAPSHOT_BYTES(100, 0)];
    grz_world *larger = new_world();
    lend_scene(larger);
    for (int32_t i = 0; i < 100; i++) {
        add_box(larger, 5 * i, 2 * i, 8, 8, NULL);
    }
    assert_ok(grz_world_snapshot(larger, snapshot, sizeof snapshot));
    grz_world_destroy(larger);

    ledger plenty = {0};
    const uint64_t expected = play_with(&plenty, snapshot, sizeof snapshot);
    assert_true(plenty.calls > 10);
    for (int32_t call = 1; call <= plenty.calls; call++) {
        assert_int_equal(play_with(&(ledger){.failing_call = call}, snapshot, sizeof snapshot),
                         expected);
    }
}

TEST(a_steady_game_allocates_nothing) {
    static uint8_t snapshot[GRZ_SNAPSHOT_BYTES(200, 600)];
    ledger books = {0};
    grz_world *world = NULL;
    rng r = {9};
    assert_ok(grz_world_create(&world, &(grz_world_options){.parts = 256},
                               (grz_allocator){lend, take_back, &books}));
    lend_scene(world);
    const int32_t calls = books.calls;
    for (int32_t i = 0; i < 3000; i++) {
        assert_true(random_call(world, &r) >= 0);
        if (i % 100 == 0) {
            assert_ok(grz_world_snapshot(world, snapshot, sizeof snapshot));
            assert_ok(grz_world_restore(world, snapshot, sizeof snapshot));
        }
    }
    assert_int_equal(books.calls, calls);
    grz_world_destroy(world);
}

TEST(a_fixed_block_holds_just_what_was_asked_for) {
    const grz_world_options room = {.bodies = 3, .pairs = 1};
    const size_t bytes = grz_world_bytes(&room);
    uint8_t *memory = test_malloc(bytes + 1);
    grz_world *world = NULL;
    assert_status(grz_world_create_in(&world, &room, memory, bytes - 1), GRZ_ERROR_MEMORY);
    assert_ok(grz_world_create_in(&world, &room, memory + 1, bytes));
    const grz_body a = add_box(world, 0, 0, 8, 8, NULL);
    const grz_body b = add_box(world, 4, 0, 8, 8, NULL);
    assert_int_equal(grz_world_step(world), 1);
    const grz_body c = add_box(world, 10, 0, 8, 8, NULL);
    assert_status(grz_world_add(world, &(grz_shape){0}, 0, 0, NULL, NULL), GRZ_ERROR_MEMORY);
    assert_status(grz_world_step(world), GRZ_ERROR_MEMORY);
    assert_event(world, 0, GRZ_ENTER, a, b);

    grz_world_remove(world, a);
    add_box(world, 100, 0, 8, 8, NULL);
    assert_int_equal(grz_world_step(world), 2);
    assert_event(world, 1, GRZ_ENTER, b, c);
    grz_world_destroy(world);
    test_free(memory);
}

TEST(a_heap_of_bullets_that_ignore_each_other_needs_no_room_for_pairs) {
    static uint8_t memory[GRZ_WORLD_BYTES(4001, 1)];
    grz_world *world = NULL;
    assert_ok(grz_world_create_in(&world, &(grz_world_options){.bodies = 4001, .pairs = 1}, memory,
                                  sizeof memory));
    add_circle(world, 50, 0, 4, NULL);
    for (int32_t i = 0; i < 2000; i++) {
        add_circle(world, 0, 0, 4, OPTIONS(.layers = 2, .layer_mask = 1));
        assert_ok(grz_world_add(world, &(grz_shape){0}, 0, 0, NULL, NULL));
    }
    assert_int_equal(grz_world_step(world), 0);
}

TEST(bullets_that_share_a_layer_with_their_targets_are_not_paired) {
    enum { SHOT = 1, PLAYER = 2, ENEMY = 4, BULLETS = 5000 };
    static uint8_t memory[GRZ_WORLD_BYTES(BULLETS + 1, 1)];
    grz_world *world = NULL;
    assert_ok(grz_world_create_in(&world, &(grz_world_options){.bodies = BULLETS + 1, .pairs = 1},
                                  memory, sizeof memory));
    for (int32_t i = 0; i < BULLETS; i++) {
        add_circle(world, 0, 0, 3, OPTIONS(.layers = SHOT | ENEMY, .layer_mask = PLAYER));
    }
    add_circle(world, 900, 900, 3, OPTIONS(.layers = SHOT | PLAYER, .layer_mask = ENEMY));
    assert_int_equal(grz_world_step(world), 0);
}

TEST(nor_are_bodies_of_more_kinds_than_the_index_has_groups) {
    static uint8_t memory[GRZ_WORLD_BYTES(600, 1)];
    grz_world *world = NULL;
    assert_ok(grz_world_create_in(&world, &(grz_world_options){.bodies = 600, .pairs = 1}, memory,
                                  sizeof memory));
    for (uint32_t i = 1; i < 599; i++) {
        add_circle(world, 0, 0, 3, OPTIONS(.layers = i << 1, .layer_mask = 1));
    }
    add_circle(world, 900, 900, 3, NULL);
    assert_int_equal(grz_world_step(world), 0);
}

TEST(scenery_that_abuts_needs_no_room_for_pairs) {
    static uint8_t memory[GRZ_WORLD_BYTES(1001, 1)];
    grz_world *world = NULL;
    assert_ok(grz_world_create_in(&world, &(grz_world_options){.bodies = 1001, .pairs = 1}, memory,
                                  sizeof memory));
    for (int32_t i = 0; i < 1000; i++) {
        add_box(world, 16 * i, 0, 17, 16, OPTIONS(.scenery = true));
    }
    add_circle(world, 8, -1, 2, NULL);
    assert_int_equal(grz_world_step(world), 1);
}

/* The bounds of these circles overlap, and the circles do not. Bodies that sleep are no candidates
 * for a pair, and a restore wakes them. */
TEST(a_fixed_world_has_room_for_the_same_steps_after_a_restore) {
    enum { CIRCLES = 300 };
    static uint8_t memory[GRZ_WORLD_BYTES(CIRCLES + 3, 2)];
    static uint8_t snapshot[GRZ_SNAPSHOT_BYTES(CIRCLES + 3, 2)];
    grz_world *world = NULL;
    assert_ok(grz_world_create_in(&world, &(grz_world_options){.bodies = CIRCLES + 3, .pairs = 2},
                                  memory, sizeof memory));
    for (int32_t i = 0; i < CIRCLES; i++) {
        add_circle(world, 9 * i, 9 * i, 5, NULL);
        assert_true(grz_world_step(world) == 0 && grz_world_step(world) == 0);
    }
    const grz_body shot = add_circle(world, 10, -10, 1, OPTIONS(.fast = true));
    const grz_body coin = add_circle(world, 90, 90, 1, NULL);
    assert_ok(grz_world_move_to(world, shot, -10, 10));
    assert_ok(grz_world_snapshot(world, snapshot, sizeof snapshot));
    for (int32_t run = 0; run < 2; run++) {
        assert_int_equal(grz_world_step(world), 2);
        assert_event(world, 0, GRZ_ENTER, grz_world_body(world, 0), shot);
        assert_event(world, 1, GRZ_ENTER, grz_world_body(world, 10), coin);
        assert_ok(grz_world_restore(world, snapshot, sizeof snapshot));
    }
    add_circle(world, 180, 180, 1, NULL);
    assert_status(grz_world_step(world), GRZ_ERROR_MEMORY);
}

/* Without the memory for its hash table, the list is searched. */
TEST(a_long_list_of_masks_gives_the_same_snapshot_with_any_memory) {
    enum { MASKS = 400, BODIES = 60 };
    static grz_mask masks[MASKS / 2];
    static const grz_mask *list[MASKS];
    static uint8_t memory[GRZ_WORLD_BYTES(BODIES, 1)];
    static uint8_t snapshot[GRZ_SNAPSHOT_BYTES(BODIES, 0)];
    const grz_world_options room = {.bodies = BODIES, .pairs = 1};
    ledger books[2] = {{0}, {.failing_call = 3}};
    grz_world *worlds[3];
    assert_ok(grz_world_create(&worlds[0], &room, (grz_allocator){lend, take_back, &books[0]}));
    assert_ok(grz_world_create(&worlds[1], &room, (grz_allocator){lend, take_back, &books[1]}));
    assert_ok(grz_world_create_in(&worlds[2], &room, memory, grz_world_bytes(&room)));
    for (int32_t i = 0; i < MASKS; i++) {
        masks[i / 2] = *sample_masks()[0];
        list[i] = &masks[i / 2];
    }
    for (int32_t w = 0; w < COUNT_OF(worlds); w++) {
        assert_ok(grz_world_set_masks(worlds[w], list, MASKS));
        for (int32_t i = 0; i < BODIES; i++) {
            grz_shape shape;
            assert_ok(grz_mask_shape(&shape, &masks[3 * i], 0, 0));
            assert_ok(grz_world_add(worlds[w], &shape, 0, 0, NULL, NULL));
        }
        assert_ok(grz_world_snapshot(worlds[w], snapshot, sizeof snapshot));
        for (int32_t i = 0; i < BODIES; i++) {
            const uint8_t *place = &snapshot[8 * (6 + 4 * BODIES + 7 * i) + 4];
            assert_int_equal(place[0] | place[1] << 8, 6 * i);
        }
        grz_world_destroy(worlds[w]);
    }
    assert_true(books[0].calls == 3 && books[0].lent == 0 && books[1].lent == 0);
}

TEST(the_constant_size_is_always_enough) {
    const int32_t counts[] = {1, 2, 31, 255, 256, 257, 1000, 1024, 65536, GRZ_MAX_BODIES};
    for (int32_t b = 0; b < COUNT_OF(counts); b++) {
        for (int32_t p = 0; p < COUNT_OF(counts); p++) {
            const grz_world_options room = {.bodies = counts[b], .pairs = counts[p]};
            const grz_world_options parts = {.bodies = counts[b], .pairs = 1, .parts = counts[p]};
            assert_in_range(grz_world_bytes(&room), 1, GRZ_WORLD_BYTES(counts[b], counts[p]));
            assert_in_range(grz_world_bytes(&parts), 1, GRZ_WORLD_BYTES(counts[b] + counts[p], 1));
        }
    }
}

TEST(bad_options_are_refused) {
    grz_world *world = NULL;
    uint8_t memory[1] = {0};
    const grz_world_options negative = {.pairs = -1};
    const grz_world_options vast = {.bodies = GRZ_MAX_BODIES + 1};
    assert_status(grz_world_create(&world, &negative, grz_heap()), GRZ_ERROR_NEGATIVE);
    assert_status(grz_world_create(&world, NULL, (grz_allocator){0}), GRZ_ERROR_NULL);
    assert_status(grz_world_create(NULL, NULL, grz_heap()), GRZ_ERROR_NULL);
    assert_status(grz_world_create_in(&world, &vast, memory, 1), GRZ_ERROR_OPTION);
    assert_status(grz_world_create_in(&world, NULL, NULL, 0), GRZ_ERROR_NULL);
    assert_int_equal(grz_world_bytes(&vast), 0);
    assert_null(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_failed_allocation_leaves_the_world_as_it_was),
        cmocka_unit_test(a_steady_game_allocates_nothing),
        cmocka_unit_test(a_fixed_block_holds_just_what_was_asked_for),
        cmocka_unit_test(a_heap_of_bullets_that_ignore_each_other_needs_no_room_for_pairs),
        cmocka_unit_test(bullets_that_share_a_layer_with_their_targets_are_not_paired),
        cmocka_unit_test(nor_are_bodies_of_more_kinds_than_the_index_has_groups),
        cmocka_unit_test(scenery_that_abuts_needs_no_room_for_pairs),
        cmocka_unit_test(a_fixed_world_has_room_for_the_same_steps_after_a_restore),
        cmocka_unit_test(a_long_list_of_masks_gives_the_same_snapshot_with_any_memory),
        cmocka_unit_test(the_constant_size_is_always_enough),
        cmocka_unit_test(bad_options_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

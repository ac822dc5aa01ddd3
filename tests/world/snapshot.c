/* Rollback, and snapshots that are damaged or forged. */
#include <string.h>

#include "fixture.h"

enum { SIZE_WORD = 2, FIRST_HANDLE_WORD = 6 };

typedef struct saved {
    size_t size;
    uint8_t bytes[GRZ_SNAPSHOT_BYTES(150, 600)];
} saved;

static void save(saved *out, const grz_world *world) {
    out->size = grz_world_snapshot_bytes(world);
    assert_ok(grz_world_snapshot(world, out->bytes, out->size));
}

static uint64_t get_word(const saved *s, size_t place) {
    uint64_t word = 0;
    for (size_t i = 0; i < 8; i++) {
        word |= (uint64_t)s->bytes[8 * place + i] << 8 * i;
    }
    return word;
}

static void put_word(saved *s, size_t place, uint64_t word) {
    for (size_t i = 0; i < 8; i++) {
        s->bytes[8 * place + i] = (uint8_t)(word >> 8 * i);
    }
}

/* Gives changed contents the right checksum. */
static void seal(saved *s) {
    uint64_t sum = 0;
    for (size_t place = 0; place < s->size / 8 - 1; place++) {
        sum = (sum ^ get_word(s, place)) * 0x9e3779b97f4a7c15U;
        sum ^= sum >> 32;
    }
    put_word(s, s->size / 8 - 1, sum);
}

/* Returns a digest of every event and state on the way. */
static uint64_t play(grz_world *world, uint64_t seed, int32_t calls) {
    rng r = {seed};
    uint64_t digest = 0;
    for (int32_t i = 0; i < calls; i++) {
        const int32_t count = random_call(world, &r);
        digest = digest * 31 + (uint64_t)count + (count > 0 ? events_digest(world) : 0);
    }
    return digest + grz_world_hash(world);
}

static grz_world *played_world(uint64_t seed, int32_t calls) {
    grz_world *world = new_world();
    lend_scene(world);
    play(world, seed, calls);
    return world;
}

TEST(a_replay_gives_the_same_bytes_in_this_world_and_in_a_fresh_one) {
    static saved start;
    static saved again;
    grz_world *world = played_world(1, 0);
    for (uint64_t round = 0; round < 40; round++) {
        const uint64_t hash = grz_world_hash(world);
        save(&start, world);
        const uint64_t expected = play(world, round, 60);
        play(world, round + 1000, 30);

        grz_world *fresh = played_world(round, (int32_t)round % 3 * 20);
        grz_world *both[] = {fresh, world};
        for (int32_t i = 0; i < 2; i++) {
            assert_ok(grz_world_restore(both[i], start.bytes, sizeof start.bytes));
            assert_int_equal(grz_world_hash(both[i]), hash);
            assert_int_equal(grz_world_event(both[i], 0).kind, GRZ_NO_EVENT);
            save(&again, both[i]);
            assert_memory_equal(again.bytes, start.bytes, start.size);
            assert_int_equal(play(both[i], round, 60), expected);
        }
        grz_world_destroy(fresh);
    }
    grz_world_destroy(world);
}

/* These words are the format. They are the same on every machine, and in every later version. */
TEST(a_snapshot_has_these_exact_bytes) {
    static saved s;
    static saved expected;
    grz_world *world = new_world();
    const grz_body a = add_circle(world, 1, 2, 3, OPTIONS(.user = 9, .layers = 2, .fast = true));
    const grz_body b = add_box(world, 0, 0, 4, 5, NULL);
    grz_world_step(world);
    grz_world_remove(world, b);
    grz_world_move_to(world, a, -1, 2);
    save(&s, world);
    /* clang-format off */
    const uint64_t words[] = {
        0x444c524f575a5247, 1, 184, 2, 1, 0,
        0x82ec000000100000, a, 9, 2,
        b, b, 0, 1,
        0x30000010303, 9, 0xffffffff00000002, 0x200ffffff00, 0x20000000100, 0,
        0,
        0x100000000};
    /* clang-format on */
    expected.size = sizeof words + 8;
    for (size_t i = 0; i < sizeof words / 8; i++) {
        put_word(&expected, i, words[i]);
    }
    seal(&expected);
    assert_int_equal(s.size, expected.size);
    for (size_t i = 0; i < s.size / 8; i++) {
        assert_int_equal(get_word(&s, i), get_word(&expected, i));
    }
    assert_int_equal(grz_world_hash(world), get_word(&s, s.size / 8 - 1));
    assert_status(grz_world_snapshot(world, s.bytes, s.size - 1), GRZ_ERROR_MEMORY);
    grz_world_destroy(world);
}

TEST(a_snapshot_is_version_2_only_while_it_needs_to_be) {
    static saved s;
    static saved plain;
    grz_world *world = new_world();
    const grz_body body = add_box(world, 1, 2, 4, 5, NULL);
    grz_body_info info;
    grz_hitbox parts[2] = {{.name = "head"}, {.name = "fist"}};
    const grz_part_layers fist = {.name = "fist", .layers = 2, .layer_mask = 4};
    grz_circle(&parts[0].shape, 0, 1, 3);
    grz_point(&parts[1].shape, 2, 0);
    save(&plain, world);
    assert_ok(grz_world_get(world, body, &info));
    assert_ok(grz_world_set_parts(world, body, parts, 2,
                                  &(grz_part_options){.layers = &fist, .layer_count = 1}));
    assert_ok(grz_world_set_options(world, body, OPTIONS(.scenery = true, .disabled = true)));
    save(&s, world);
    /* clang-format off */
    const uint64_t words[] = {
        0x444c524f575a5247, 2, 176, 1, 0, 0,
        body, 0, 0, 0,
        0x2000000e1, 0, 0xffffffff00000001, 0x20000000100, 0x20000000100,
        0x30000010300, 0, 0x10000000000,
        0x10100, 0x400000002, 0x200};
    /* clang-format on */
    assert_int_equal(s.size, sizeof words + 8);
    for (size_t i = 0; i < sizeof words / 8; i++) {
        assert_int_equal(get_word(&s, i), words[i]);
    }

    assert_ok(grz_shift(&info.shape, -1, -2));
    assert_ok(grz_world_set_shape(world, body, &info.shape));
    assert_ok(grz_world_set_options(world, body, NULL));
    save(&s, world);
    assert_int_equal(get_word(&s, 1), 1);
    assert_memory_equal(s.bytes, plain.bytes, plain.size);
    grz_world_destroy(world);
}

TEST(a_handle_does_not_tell_apart_bodies_that_differ_only_in_kind_or_flags) {
    static saved s;
    grz_world *world = new_world();
    grz_shape square;
    grz_body other;
    save(&s, world);
    const grz_body future = add_circle(world, 1, 2, 4, NULL);
    assert_ok(grz_world_restore(world, s.bytes, s.size));
    assert_ok(grz_box(&square, -4, -4, 8, 8));
    assert_ok(grz_world_add(world, &square, 1, 2, OPTIONS(.fast = true), &other));
    assert_int_equal(other, future);
    grz_world_destroy(world);
}

TEST(a_handle_from_an_abandoned_future_fits_only_the_same_body) {
    static saved s;
    grz_world *world = new_world();
    save(&s, world);
    const grz_body future = add_box(world, 1, 2, 8, 8, OPTIONS(.user = 1));
    assert_ok(grz_world_restore(world, s.bytes, s.size));
    assert_false(grz_world_has(world, future));
    add_box(world, 1, 2, 8, 8, OPTIONS(.user = 2));
    assert_false(grz_world_has(world, future));
    assert_ok(grz_world_restore(world, s.bytes, s.size));
    assert_int_equal(add_box(world, 1, 2, 8, 8, OPTIONS(.user = 1)), future);
    grz_world_destroy(world);
}

TEST(an_index_is_retired_before_its_generation_wraps) {
    static saved s;
    grz_world *world = new_world();
    const grz_body first = add_box(world, 0, 0, 8, 8, NULL);
    grz_world_remove(world, first);
    save(&s, world);
    put_word(&s, FIRST_HANDLE_WORD, UINT64_C(0xffffffe) << 20);
    seal(&s);
    assert_ok(grz_world_restore(world, s.bytes, s.size));

    const grz_body last = add_box(world, 0, 0, 8, 8, NULL);
    assert_int_equal(grz_body_index(last), 0);
    grz_world_remove(world, last);
    save(&s, world);
    for (int32_t i = 0; i < 2; i++) {
        assert_int_equal(grz_body_index(add_box(world, 0, 0, 8, 8, NULL)), 1);
        assert_false(grz_world_has(world, first) || grz_world_has(world, last));
        assert_ok(grz_world_restore(world, s.bytes, s.size));
    }
    grz_world_destroy(world);
}

TEST(any_changed_byte_or_lost_end_is_refused) {
    static saved s;
    grz_world *world = played_world(2, 30);
    save(&s, world);
    play(world, 3, 30);
    const uint64_t hash = grz_world_hash(world);
    const uint64_t events = events_digest(world);
    for (size_t i = 0; i < s.size; i++) {
        s.bytes[i] ^= (uint8_t)(1 << i % 7);
        assert_status(grz_world_restore(world, s.bytes, s.size), GRZ_ERROR_SNAPSHOT);
        s.bytes[i] ^= (uint8_t)(1 << i % 7);
        assert_status(grz_world_restore(world, s.bytes, i), GRZ_ERROR_SNAPSHOT);
    }
    assert_true(grz_world_hash(world) == hash && events_digest(world) == events);
    grz_world_destroy(world);
}

/* A forgery that is let in must be a sound world: one that saves the same, and plays on. */
TEST(wrong_contents_under_a_right_checksum_are_refused_or_sound) {
    static saved honest;
    static saved forged;
    static saved again;
    static const uint32_t odd[] = {0, 1, 17, 0x7fffffff, 0x80000000, 0xffffffff, 1U << 28};
    grz_world *world = played_world(4, 60);
    grz_world_step(world);
    save(&honest, world);
    rng r = {5};
    int32_t refused = 0;
    for (int32_t round = 0; round < 3000; round++) {
        forged = honest;
        const size_t place = (size_t)random_int(&r, 0, (int32_t)(honest.size / 8) - 2);
        const int32_t bit = random_int(&r, 0, 63);
        const uint64_t word = get_word(&honest, place);
        const uint64_t half = UINT64_C(0xffffffff) << (bit & 32);
        put_word(&forged, place,
                 round % 2 ? word ^ UINT64_C(1) << bit
                           : (word & ~half) | (uint64_t)odd[bit % COUNT_OF(odd)] << (bit & 32));
        seal(&forged);
        const uint64_t hash = grz_world_hash(world);
        if (grz_world_restore(world, forged.bytes, forged.size) != GRZ_OK) {
            assert_int_equal(grz_world_hash(world), hash);
            refused++;
            continue;
        }
        save(&again, world);
        assert_int_equal(again.size, forged.size);
        assert_memory_equal(again.bytes, forged.bytes, forged.size);
        assert_true(grz_world_step(world) >= 0);
    }
    assert_in_range(refused, 1000, 2900);
    grz_world_destroy(world);
}

TEST(these_forgeries_are_refused) {
    static saved honest;
    static saved forged;
    grz_world *world = new_world();
    grz_body bodies[3];
    for (int32_t i = 0; i < 3; i++) {
        bodies[i] = add_circle(world, 5 * i, 0, 3, NULL);
    }
    grz_world_step(world);
    save(&honest, world);
    enum { RECORD = FIRST_HANDLE_WORD + 1, BODY = FIRST_HANDLE_WORD + 3 * 4, PAIR = BODY + 3 * 6 };
    const struct {
        size_t place;
        uint64_t word;
    } forgeries[] = {
        {1, 2},                               /* a version that it has no need of */
        {1, 3},                               /* a later version */
        {BODY, UINT64_C(0x30000010321)},      /* scenery in version 1 */
        {SIZE_WORD, 8},                       /* no room for the header */
        {4, 1},                               /* a pair is left over */
        {4, 3},                               /* one is missing */
        {FIRST_HANDLE_WORD, bodies[1]},       /* the handle of another slot */
        {RECORD, bodies[0] + (1 << 20)},      /* a generation yet to come */
        {RECORD + 2, 0},                      /* on no layer */
        {BODY, UINT64_C(0xffffffff00010301)}, /* a negative radius */
        {BODY + 2, 1},                        /* a layer mask of 0 */
        {BODY + 4, 0x1000000},                /* too long a move */
        {PAIR, 0},                            /* a body that touches itself */
        {PAIR + 1, UINT64_C(3) << 32},        /* a slot past the end */
        {PAIR + 1, UINT64_C(1) << 32},        /* one pair twice */
    };
    for (int32_t i = 0; i < COUNT_OF(forgeries); i++) {
        forged = honest;
        put_word(&forged, forgeries[i].place, forgeries[i].word);
        seal(&forged);
        assert_status(grz_world_restore(world, forged.bytes, forged.size), GRZ_ERROR_SNAPSHOT);
    }
    grz_world_destroy(world);
}

TEST(masks_and_the_map_must_be_lent_to_cross_a_snapshot) {
    static saved s;
    const grz_mask copy = *sample_masks()[1];
    const grz_mask *const own[] = {NULL, &copy};
    const grz_mask *const swapped[] = {&copy, sample_masks()[0]};
    grz_world *world = new_world();
    grz_world *fresh = new_world();
    grz_shape line;
    grz_body body = GRZ_NO_BODY;
    grz_mask_shape(&line, sample_masks()[1], 0, 0);
    grz_world_add(world, &line, 0, 0, NULL, &body);
    assert_status(grz_world_snapshot(world, s.bytes, sizeof s.bytes), GRZ_ERROR_UNLISTED_MASK);
    lend_scene(world);
    save(&s, world);

    assert_status(grz_world_restore(fresh, s.bytes, s.size), GRZ_ERROR_OTHER_MAP);
    grz_world_set_map(fresh, scene_map(), SCENE_MAP_LAYER);
    assert_status(grz_world_restore(fresh, s.bytes, s.size), GRZ_ERROR_UNLISTED_MASK);
    grz_world_set_masks(fresh, swapped, 2);
    assert_status(grz_world_restore(fresh, s.bytes, s.size), GRZ_ERROR_UNLISTED_MASK);
    grz_world_set_masks(fresh, own, 2);
    assert_ok(grz_world_restore(fresh, s.bytes, s.size));
    grz_body_info info;
    assert_ok(grz_world_get(fresh, body, &info));
    assert_ptr_equal(info.shape.mask, &copy);
    assert_int_equal(grz_world_hash(fresh), grz_world_hash(world));
    grz_world_destroy(world);
    grz_world_destroy(fresh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_gives_the_same_bytes_in_this_world_and_in_a_fresh_one),
        cmocka_unit_test(a_snapshot_has_these_exact_bytes),
        cmocka_unit_test(a_snapshot_is_version_2_only_while_it_needs_to_be),
        cmocka_unit_test(a_handle_does_not_tell_apart_bodies_that_differ_only_in_kind_or_flags),
        cmocka_unit_test(a_handle_from_an_abandoned_future_fits_only_the_same_body),
        cmocka_unit_test(an_index_is_retired_before_its_generation_wraps),
        cmocka_unit_test(any_changed_byte_or_lost_end_is_refused),
        cmocka_unit_test(wrong_contents_under_a_right_checksum_are_refused_or_sound),
        cmocka_unit_test(these_forgeries_are_refused),
        cmocka_unit_test(masks_and_the_map_must_be_lent_to_cross_a_snapshot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

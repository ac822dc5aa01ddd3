/* grz_batch_sweep with a graze distance, for shapes of every kind, against the slow geometry. */
#include "geometry/reference.h"
#include "scene.h"
#include "support/units.h"

/* A time may be early by less than this. */
enum { EARLY = FINE_STEPS / 32768 };

static scene sample;

/* An item as the shape sees it: from where it starts, by the difference of their moves. */
typedef struct approach {
    grz_shape item;
    grz_fixed_vec by;
} approach;

static grz_fixed units(double pixels) {
    return (grz_fixed)nearest_units(pixels);
}

/* False if the item takes no part. */
static bool read_approach(approach *out, int32_t index) {
    grz_vec by;
    if (!scene_item(&sample, index, &out->item) || !scene_move(&sample, index, &by)) {
        return false;
    }
    out->by = (grz_fixed_vec){units(by.x) - units(sample.by.x), units(by.y) - units(sample.by.y)};
    scene_shift(&out->item, -out->by.x / 256.0, -out->by.y / 256.0);
    return true;
}

static bool reached_by(const approach *a, grz_hit_kind kind, int32_t time) {
    const int32_t margin = kind == GRZ_HIT ? REFERENCE_OVERLAP : units(sample.query.graze);
    return reference_swept_within(&a->item, a->by, time, &sample.shape, margin);
}

/* `listed` is NULL if the sweep left the item out. */
static void check_item(int32_t index, const grz_timed_hit *listed) {
    approach a;
    if (!listed) {
        assert_false(read_approach(&a, index) && reached_by(&a, GRZ_GRAZE, FINE_STEPS));
        return;
    }
    assert_true(read_approach(&a, index));
    assert_true(listed->time >= 0 && listed->time <= 1);
    assert_true(listed->kind == GRZ_HIT || !reached_by(&a, GRZ_HIT, FINE_STEPS));
    const int32_t before = (int32_t)ceil(listed->time * FINE_STEPS) - 1;
    const int32_t after = (int32_t)fmin(listed->time * FINE_STEPS + EARLY - 1, FINE_STEPS);
    assert_false(before >= 0 && reached_by(&a, listed->kind, before));
    assert_true(reached_by(&a, listed->kind, after));
}

static int32_t sweep(grz_timed_hit *hits, int32_t capacity) {
    return grz_batch_sweep(&sample.batch, &sample.shape, sample.by.x, sample.by.y, &sample.query,
                           hits, capacity);
}

/* The list must be by time and then by index, and right about each item. */
static void check_list(const grz_timed_hit *hits, int32_t total) {
    static const grz_timed_hit *listed[MAX_ITEMS];
    assert_in_range(total, 0, sample.batch.count);
    for (int32_t i = 0; i < total; i++) {
        assert_in_range(hits[i].index, 0, sample.batch.count - 1);
        assert_null(listed[hits[i].index]);
        listed[hits[i].index] = &hits[i];
        assert_true(i == 0 || hits[i - 1].time < hits[i].time ||
                    (hits[i - 1].time == hits[i].time && hits[i - 1].index < hits[i].index));
    }
    for (int32_t i = 0; i < sample.batch.count; i++) {
        check_item(i, listed[i]);
        listed[i] = NULL;
    }
}

static void check_short_buffer(const grz_timed_hit *hits, int32_t total, int32_t capacity) {
    static grz_timed_hit start[MAX_ITEMS + 1];
    start[capacity].index = -7;
    assert_int_equal(sweep(start, capacity), total);
    assert_memory_equal(start, hits, (size_t)capacity * sizeof hits[0]);
    assert_int_equal(start[capacity].index, -7);
}

/* A scene with a graze distance. Half have it, and the shape's move, in sixtieths. */
static void make_scene(rng *r) {
    scene_make(&sample, r);
    const double share = random_chance(r, 50) ? 1 : 50.0 / 60;
    sample.query.graze = share * fmax(sample.query.graze, 1.0 / 256);
    sample.by = (grz_vec){share * sample.by.x, share * sample.by.y};
    if (sample.shape.kind == GRZ_MASK) {
        sample.shape.flip_x = random_chance(r, 30);
        sample.shape.flip_y = random_chance(r, 30);
    }
}

TEST(swept_grazes_match_the_reference) {
    static grz_timed_hit hits[MAX_ITEMS];
    rng r = {5};
    int32_t entries[GRZ_MASK + 1] = {0}; /* grazes that began during the tick, by kind of shape */
    for (int32_t round = 0; round < 8000; round++) {
        make_scene(&r);
        const int32_t total = sweep(hits, MAX_ITEMS);
        check_list(hits, total);
        check_short_buffer(hits, total, random_int(&r, 0, total));
        for (int32_t i = 0; i < total; i++) {
            entries[sample.shape.kind] += hits[i].kind == GRZ_GRAZE && hits[i].time > 0;
        }
        scene_free(&sample);
    }
    for (int32_t kind = GRZ_POINT; kind <= GRZ_MASK; kind++) {
        assert_true(entries[kind] > 400);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(swept_grazes_match_the_reference)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

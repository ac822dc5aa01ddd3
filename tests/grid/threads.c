/* Slices of one query on two threads. This also runs under ThreadSanitizer. */
#include <pthread.h>
#include <stdlib.h>

#include "scene.h"

enum { THREADS = 2, ROOM = 1 << 17 };

typedef enum question { BATCH_HITS, GRID_HITS, GRID_AGAINST, GRID_PAIRS, QUESTIONS } question;

/* Hits and pairs are the same size, so one buffer serves for both. */
typedef struct job {
    question asked;
    const scene *own, *others;
    const grz_shape *shape;
    grz_query query;
    grz_stats stats;
    void *results;
    int32_t found;
} job;

static void *run_job(void *argument) {
    job *j = argument;
    const grz_grid *grid = j->own->grid;
    j->query.stats = &j->stats;
    j->results = malloc(ROOM * sizeof(grz_pair));
    switch (j->asked) {
    case BATCH_HITS:
        j->found = grz_batch_hits(&j->own->batch, j->shape, &j->query, j->results, ROOM);
        break;
    case GRID_HITS:
        j->found = grz_grid_hits(grid, j->shape, &j->query, j->results, ROOM);
        break;
    case GRID_AGAINST:
        j->found = grz_grid_against(grid, &j->others->batch, &j->query, j->results, ROOM);
        break;
    default:
        j->found = grz_grid_pairs(grid, &j->query, j->results, ROOM);
    }
    return NULL;
}

static void check_slices(job whole) {
    job slices[THREADS];
    pthread_t threads[THREADS];
    for (int32_t i = 0; i < THREADS; i++) {
        slices[i] = whole;
        slices[i].query.slice = i;
        slices[i].query.slice_count = THREADS;
        assert_int_equal(pthread_create(&threads[i], NULL, run_job, &slices[i]), 0);
    }
    run_job(&whole);
    assert_in_range(whole.found, 1, ROOM);
    int32_t found = 0;
    int64_t candidates = 0;
    for (int32_t i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_in_range(slices[i].found, 1, whole.found - found);
        assert_memory_equal(slices[i].results, (grz_pair *)whole.results + found,
                            (size_t)slices[i].found * sizeof(grz_pair));
        found += slices[i].found;
        candidates += slices[i].stats.candidates;
        free(slices[i].results);
    }
    assert_int_equal(found, whole.found);
    assert_true(candidates >= found);
    free(whole.results);
}

TEST(slices_on_two_threads_make_up_the_whole) {
    rng r = {4};
    grz_shape shape;
    assert_ok(grz_circle(&shape, 0, 0, 250));
    for (uint32_t round = 0; round < 6; round++) {
        const layout where = round < 3 ? SPARSE : SCATTERED;
        scene *own = scene_make(&r, where, round % 3, 1001);
        scene *others = scene_make(&r, where, round % 2, 2503);
        scene_build(own, 0);
        for (question asked = 0; asked < QUESTIONS; asked++) {
            check_slices((job){asked, own, others, &shape, .query = {.graze = round % 4 ? 0 : 3}});
        }
        scene_free(own);
        scene_free(others);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(slices_on_two_threads_make_up_the_whole)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

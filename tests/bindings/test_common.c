/* The C that the bindings share: the bullet pool, and the calls that take structs by pointer. */
#include "support/testing.h"

#include <math.h>
#include <stdlib.h>

#include "pool.h"

static grzb_pool pool_of(int32_t capacity) {
    grzb_pool pool;
    grzb_pool_init(&pool, capacity, malloc(grzb_pool_bytes(capacity)));
    return pool;
}

TEST(bullets_keep_their_order_and_their_columns) {
    grzb_pool pool = pool_of(5);
    for (int32_t i = 0; i < 5; i++) {
        assert_int_equal(grzb_pool_spawn(&pool, 10 * i, i, 50, -i, 1 + i, 100 + i), i);
    }
    assert_ok(grzb_pool_advance(&pool, 1.0 / 60));
    assert_int_equal(grzb_pool_remove(&pool, (int32_t[]){3, 0, 3}, 3), 2);
    assert_int_equal(pool.count, 3);
    const int32_t left[] = {1, 2, 4};
    for (int32_t i = 0; i < 3; i++) {
        assert_int_equal(pool.tag[i], 100 + left[i]);
        assert_near(pool.x[i], 10 * left[i] + 50.0 / 60, 1e-12);
        assert_near(pool.y[i], left[i] * 59.0 / 60, 1e-12);
        assert_true(pool.previous_x[i] == 10 * left[i] && pool.previous_y[i] == left[i]);
        assert_true(pool.vx[i] == 50 && pool.vy[i] == -left[i] && pool.radius[i] == 1 + left[i]);
    }
    free(pool.x);
}

TEST(culling_keeps_what_still_shows) {
    const grz_vec places[] = {{-2, 5}, {-2.5, 5}, {12, 5}, {12.5, 5}, {5, -2},
                              {5, -3}, {5, 12},   {5, 13}, {5, 5}};
    grzb_pool pool = pool_of(9);
    for (int32_t i = 0; i < 9; i++) {
        grzb_pool_spawn(&pool, places[i].x, places[i].y, 0, 0, 2, i);
    }
    pool.x[8] = NAN;
    assert_int_equal(grzb_pool_cull(&pool, 0, 0, 10, 10), 5);
    assert_memory_equal(pool.tag, ((int32_t[]){0, 2, 4, 6}), 4 * sizeof(int32_t));
    free(pool.x);
}

TEST(a_fast_bullet_is_swept_over_its_last_advance) {
    grzb_pool pool = pool_of(1);
    grz_shape ship;
    grz_batch batch;
    grz_timed_hit hit;
    assert_ok(grz_circle(&ship, 54, 0, 2));
    grzb_pool_spawn(&pool, 0, 0, 6000, 0, 2, 0);
    assert_ok(grzb_pool_advance(&pool, 1.0 / 60));
    grzb_pool_batch(&batch, &pool);
    assert_int_equal(grz_batch_hits(&batch, &ship, NULL, NULL, 0), 0);
    assert_int_equal(grz_batch_sweep(&batch, &ship, 0, 0, NULL, &hit, 1), 1);
    assert_near(hit.time, 0.5, 1e-4);
    free(pool.x);
}

TEST(a_refusal_leaves_the_pool_as_it_was) {
    assert_int_equal(grzb_pool_bytes(0), 0);
    assert_int_equal(grzb_pool_bytes(GRZB_MAX_BULLETS + 1), 0);
    grzb_pool pool = pool_of(1);
    assert_int_equal(grzb_pool_spawn(&pool, 0, 0, 0, 0, -1, 0), GRZ_ERROR_NEGATIVE);
    assert_int_equal(grzb_pool_spawn(&pool, 0, 0, INFINITY, 0, 1, 0), GRZ_ERROR_NAN);
    assert_int_equal(grzb_pool_spawn(&pool, 7, 0, 1, 0, 1, 0), 0);
    assert_int_equal(grzb_pool_spawn(&pool, 0, 0, 0, 0, 1, 0), GRZ_ERROR_MEMORY);
    assert_int_equal(grzb_pool_advance(&pool, NAN), GRZ_ERROR_NAN);
    assert_int_equal(grzb_pool_cull(&pool, 0, 0, NAN, 1), GRZ_ERROR_NAN);
    assert_int_equal(grzb_pool_cull(&pool, 0, 0, -1, 1), GRZ_ERROR_NEGATIVE);
    assert_int_equal(grzb_pool_remove(&pool, (int32_t[]){0, 1}, 2), GRZ_ERROR_OPTION);
    assert_true(pool.count == 1 && pool.x[0] == 7);
    free(pool.x);
}

TEST(twins_give_the_answers_of_the_plain_calls) {
    grz_shape box;
    grz_vec vec;
    grz_rect rect;
    assert_ok(grz_box(&box, 1, 2, 3, 4));
    assert_ok(grz_direction_ptr(90, &vec));
    assert_true(vec.x == 0 && vec.y == 1);
    assert_ok(grz_bounce_ptr(3, -5, &vec, 1, &vec));
    assert_true(vec.x == 3 && vec.y == 5);
    assert_ok(grz_position_ptr(&box, &vec));
    assert_true(vec.x == 1 && vec.y == 2);
    assert_ok(grz_bounds_ptr(&box, &rect));
    assert_true(rect.x == 1 && rect.y == 2 && rect.width == 3 && rect.height == 4);

    uint8_t pixels[2][16 * 16 * 4] = {{0}};
    const grz_vec normal = {1, 0};
    grz_draw_contact(&(grz_canvas){.rgba = pixels[0], .width = 16, .height = 16}, vec, normal, 255);
    assert_ok(grz_draw_contact_ptr(&(grz_canvas){.rgba = pixels[1], .width = 16, .height = 16},
                                   &vec, &normal, 255));
    assert_memory_equal(pixels[0], pixels[1], sizeof pixels[0]);

    grz_allocator heap;
    grz_world *world;
    grz_body body;
    grz_event event;
    assert_ok(grz_heap_ptr(&heap));
    assert_ok(grz_world_create_ptr(&world, NULL, &heap));
    assert_ok(grz_world_add(world, &box, 5, 6, NULL, &body));
    assert_ok(grz_world_add(world, &box, 6, 6, NULL, NULL));
    assert_int_equal(grz_world_step(world), 1);
    assert_ok(grz_world_event_ptr(world, 0, &event));
    assert_true(event.kind == GRZ_ENTER && event.a == body);
    assert_ok(grz_world_position_ptr(world, body, &vec));
    assert_true(vec.x == 5 && vec.y == 6);
    assert_ok(grz_world_remove(world, body));
    assert_int_equal(grz_world_position_ptr(world, body, &vec), GRZ_ERROR_STALE);
    grz_world_destroy(world);
}

TEST(twins_refuse_null) {
    grz_vec vec = {0};
    grz_world *world;
    const grz_status statuses[] = {grz_direction_ptr(0, NULL),
                                   grz_position_ptr(NULL, &vec),
                                   grz_bounds_ptr(NULL, NULL),
                                   grz_bounce_ptr(0, 0, NULL, 0, &vec),
                                   grz_world_event_ptr(NULL, 0, NULL),
                                   grz_draw_contact_ptr(NULL, &vec, &vec, 0),
                                   grz_world_position_ptr(NULL, 0, &vec),
                                   grz_world_create_ptr(&world, NULL, NULL),
                                   grz_heap_ptr(NULL)};
    for (size_t i = 0; i < sizeof statuses / sizeof statuses[0]; i++) {
        assert_int_equal(statuses[i], GRZ_ERROR_NULL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bullets_keep_their_order_and_their_columns),
        cmocka_unit_test(culling_keeps_what_still_shows),
        cmocka_unit_test(a_fast_bullet_is_swept_over_its_last_advance),
        cmocka_unit_test(a_refusal_leaves_the_pool_as_it_was),
        cmocka_unit_test(twins_give_the_answers_of_the_plain_calls),
        cmocka_unit_test(twins_refuse_null),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

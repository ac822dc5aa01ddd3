/* Separation in a world, against grz_separate and among walls. */
#include <math.h>

#include "fixture.h"

enum { COUNT = 150, ENEMY = 1, HERO = 2, OTHER = 4 };

typedef struct member {
    double x, y, size, dx, dy;
    uint32_t layers;
    bool immovable;
} member;

TEST(the_pushes_are_those_of_a_batch) {
    static uint8_t memory[GRZ_SEPARATE_BYTES(COUNT)];
    static member members[COUNT];
    static double weights[COUNT];
    static grz_vec moves[COUNT];
    rng r = {14};
    for (int32_t round = 0; round < 64; round++) {
        const bool boxes = round & 1;
        const bool walks = round & 2;
        const bool weighs = round & 4;
        grz_world *world = new_world();
        for (int32_t i = 0; i < COUNT; i++) {
            member *m = &members[i];
            *m = (member){.layers = i % 17 == 0 ? HERO : i % 13 == 0 ? OTHER : ENEMY};
            m->x = i % 10 == 9 ? m[-1].x : random_real(&r, -60, 60);
            m->y = i % 10 == 9 ? m[-1].y : random_real(&r, -60, 60);
            m->size = i % 10 == 9 ? m[-1].size : random_real(&r, 3, i == 5 ? 90 : 12);
            m->immovable = m->layers == HERO;
            m->dx = moves[i].x = random_real(&r, -1, 1);
            m->dy = moves[i].y = random_real(&r, -1, 1);
            weights[i] = random_int(&r, 0, 3) * 0.7;
            const grz_body_options options = {.layers = m->layers, .layer_mask = OTHER};
            (void)(boxes ? add_box(world, m->x, m->y, m->size, m->size, &options)
                         : add_circle(world, m->x, m->y, m->size, &options));
        }
        const grz_batch batch = {.count = COUNT,
                                 .kind = boxes ? GRZ_BOXES : GRZ_CIRCLES,
                                 .x = GRZ_FIELD(members, x),
                                 .y = GRZ_FIELD(members, y),
                                 .radius = GRZ_FIELD(members, size),
                                 .width = GRZ_FIELD(members, size),
                                 .height = GRZ_FIELD(members, size),
                                 .layers = GRZ_FIELD(members, layers),
                                 .velocity_x = GRZ_FIELD(members, dx),
                                 .velocity_y = GRZ_FIELD(members, dy)};
        const grz_separate_options plain = {.weight = weighs ? GRZ_ARRAY(weights) : (grz_column){0},
                                            .immovable = GRZ_FIELD(members, immovable),
                                            .layers = ENEMY | HERO,
                                            .softness = round % 3 * 0.3,
                                            .as_moves = walks};
        const grz_world_separate_options options = {.layers = ENEMY,
                                                    .immovable_layers = HERO,
                                                    .softness = plain.softness,
                                                    .weights = weighs ? weights : NULL,
                                                    .moves = walks ? moves : NULL,
                                                    .count = COUNT};
        const int32_t changed = grz_separate(&batch, &plain, memory, sizeof memory);
        const int32_t moved = grz_world_separate(world, &options);
        assert_true(changed > COUNT / 3 && (walks || moved == changed));
        for (int32_t i = 0; i < COUNT; i++) {
            const member *m = &members[i];
            const double part = walks && m->layers == ENEMY;
            const grz_vec at = grz_world_position(world, grz_world_body(world, i));
            assert_exactly(at.x * 256, rint(m->x * 256) + part * rint(m->dx * 256));
            assert_exactly(at.y * 256, rint(m->y * 256) + part * rint(m->dy * 256));
        }
        grz_world_destroy(world);
    }
}

TEST(an_immovable_body_of_another_kind_pushes_as_it_measures) {
    rng r = {15};
    int32_t pushes = 0;
    for (int32_t round = 0; round < 600; round++) {
        const bool boxes = round & 1;
        const bool hero_first = round & 2;
        const double x = random_real(&r, -10, 20);
        const double y = random_real(&r, -10, 20);
        grz_shape shapes[2];
        grz_body bodies[2];
        grz_shape *hero = &shapes[!hero_first];
        grz_shape *enemy = &shapes[hero_first];
        *hero = random_hitbox(&r);
        assert_ok(boxes ? grz_box(enemy, x, y, 9.3, 7) : grz_circle(enemy, x, y, 6.1));
        if (hero->kind == enemy->kind) {
            continue;
        }
        grz_world *world = new_world();
        for (int32_t i = 0; i < 2; i++) {
            assert_ok(grz_world_add(world, &shapes[i], 0, 0,
                                    OPTIONS(.layers = &shapes[i] == hero ? HERO : ENEMY),
                                    &bodies[i]));
        }
        if (round & 4) {
            assert_ok(grz_world_set_parts(world, bodies[!hero_first],
                                          &(grz_hitbox){.name = "torso", .shape = *hero}, 1, NULL));
        }
        const grz_world_separate_options options = {.immovable_layers = HERO};
        const int32_t moved = grz_world_separate(world, &options);
        if (hero->kind == GRZ_MASK) {
            assert_status(moved, GRZ_ERROR_NEEDS_CONVEX);
        } else {
            grz_contact contact = {0};
            if (grz_overlap(enemy, hero)) {
                assert_ok(grz_measure(enemy, hero, &contact));
            }
            assert_int_equal(moved, contact.hit);
            assert_exactly(grz_world_position(world, bodies[hero_first]).x, contact.push.x);
            assert_exactly(grz_world_position(world, bodies[hero_first]).y, contact.push.y);
            assert_vec(grz_world_position(world, bodies[!hero_first]), 0, 0);
            assert_int_equal(grz_world_separate(world, &options), 0);
            pushes += moved;
        }
        grz_world_destroy(world);
    }
    assert_true(pushes > 100);
}

TEST(a_crowd_that_walks_at_a_capsule_queues_around_it) {
    grz_vec moves[31] = {{0, 0}};
    grz_world *world = new_world();
    grz_shape hero;
    assert_ok(grz_capsule(&hero, 0, -6, 0, 6, 6));
    assert_ok(grz_world_add(world, &hero, 0, 0, OPTIONS(.layers = HERO), NULL));
    for (int32_t i = 1; i < COUNT_OF(moves); i++) {
        add_circle(world, 50 * cos(i), 50 * sin(i), 5, NULL);
    }
    const grz_world_separate_options options = {
        .immovable_layers = HERO, .moves = moves, .count = COUNT_OF(moves)};
    double least_gap = INFINITY;
    for (int32_t tick = 0; tick < 90; tick++) {
        for (int32_t i = 1; i < COUNT_OF(moves); i++) {
            const grz_vec at = grz_world_position(world, grz_world_body(world, i));
            const double scale = -50.0 / 60 / hypot(at.x, at.y);
            moves[i] = (grz_vec){at.x * scale, at.y * scale};
            least_gap = fmin(least_gap, hypot(at.x, fmax(fabs(at.y) - 6, 0)) - 11);
        }
        assert_true(grz_world_separate(world, &options) >= 0);
    }
    assert_true(least_gap < 0 && least_gap > -3 * 50.0 / 60);
    grz_world_destroy(world);
}

TEST(a_crowd_that_presses_on_walls_stays_out_of_them) {
    const grz_tilemap map = text_map("#......."
                                     "#......."
                                     "#......."
                                     "#......."
                                     "########",
                                     8);
    grz_vec moves[41];
    grz_world *world = new_world();
    grz_shape fence;
    assert_ok(grz_world_set_map(world, &map, 0));
    assert_ok(grz_capsule(&fence, 10, 30.3, 50.1, 70, 0));
    assert_ok(grz_world_add(world, &fence, 0, 0, OPTIONS(.solid = true), NULL));
    for (int32_t i = 1; i < COUNT_OF(moves); i++) {
        add_circle(world, 60.3, 20.7, 3.1, NULL);
        moves[i] = (grz_vec){-50.0 / 60, 0.7};
    }
    for (int32_t tick = 0; tick < 120; tick++) {
        const grz_world_separate_options options = {.moves = tick % 4 ? moves : NULL,
                                                    .count = COUNT_OF(moves)};
        assert_true(grz_world_separate(world, &options) >= 0);
        for (int32_t i = 1; i < COUNT_OF(moves); i++) {
            const grz_vec at = grz_world_position(world, grz_world_body(world, i));
            const double clearance = ((at.x - 10) * 39.7 - (at.y - 30.3) * 40.1) / 56.428;
            assert_true(at.y < 64 - 3.09 && (at.y < 3 || at.x > 16 + 3.09) && clearance > 3.09);
        }
    }
    grz_world_destroy(world);
}

TEST(a_bad_crowd_is_refused_and_stays) {
    const double weights[] = {1, -1};
    const grz_vec moves[] = {{1, 0}, {NAN, 0}};
    grz_world *world = new_world();
    assert_int_equal(grz_world_separate(world, NULL), 0);
    add_circle(world, 0, 0, 5, NULL);
    add_circle(world, 1, 0, 5, NULL);
    add_box(world, 0, 0, 5, 5, OPTIONS(.scenery = true));
    add_box(world, 0, 0, 5, 5, OPTIONS(.disabled = true));
    const grz_body box = add_box(world, 0, 0, 5, 5, OPTIONS(.layers = OTHER));
    const uint64_t hash = grz_world_hash(world);
    const struct {
        grz_world_separate_options options;
        grz_status status;
    } cases[] = {{{.layers = 0}, GRZ_ERROR_CROWD},
                 {{.layers = 1, .softness = 2}, GRZ_ERROR_OPTION},
                 {{.layers = 1, .count = -1}, GRZ_ERROR_NEGATIVE},
                 {{.layers = 1, .weights = weights, .count = 2}, GRZ_ERROR_NEGATIVE},
                 {{.layers = 1, .moves = moves, .count = 2}, GRZ_ERROR_NAN},
                 {{.layers = 1, .slide = &(grz_slide_options){.step_up = -1}}, GRZ_ERROR_NEGATIVE}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_status(grz_world_separate(world, &cases[i].options), cases[i].status);
    }
    assert_status(grz_world_separate(NULL, NULL), GRZ_ERROR_NULL);
    assert_int_equal(grz_world_hash(world), hash);
    assert_ok(grz_world_remove(world, box));
    assert_int_equal(
        grz_world_separate(world, &(grz_world_separate_options){.weights = weights, .count = 1}),
        2);
    assert_int_equal(grz_world_separate(world, NULL), 0);
    grz_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pushes_are_those_of_a_batch),
        cmocka_unit_test(an_immovable_body_of_another_kind_pushes_as_it_measures),
        cmocka_unit_test(a_crowd_that_walks_at_a_capsule_queues_around_it),
        cmocka_unit_test(a_crowd_that_presses_on_walls_stays_out_of_them),
        cmocka_unit_test(a_bad_crowd_is_refused_and_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Corner correction. */
#include "stage.h"

static stage level;
static const frame screen = {{0, 0}, {1, 0}};

TEST(a_box_among_tiles_is_nudged_as_by_grz_move) {
    int32_t nudged = 0;
    for (int32_t scene = 0; scene < 40; scene++) {
        rng r = {(uint64_t)scene};
        clear_stage(&level);
        add_random_map(&level, &r, (grz_vec){0, 0}, 16, false);
        const bool walks = scene % 2;
        const grz_slide_options options = {.up = {0, -walks}, .nudge = 3.3};
        const grz_move_options same = {.nudge = 3.3, .nudge_sides = walks ? GRZ_UP : 0};
        for (int32_t i = 0; i < 200; i++) {
            const double x = uniform(&r, 0, 176);
            grz_rect box = {x, uniform(&r, 0, 176), i % 3 ? 12 : 16, 12};
            grz_shape body;
            assert_ok(grz_box(&body, box.x, box.y, box.width, box.height));
            const grz_vec move = heading(i % 2 ? 45 * (i - 1) : uniform(&r, 0, 360), 3);
            if (!is_free(&level, &body)) {
                continue;
            }
            grz_rect plain = box;
            grz_moved moved;
            assert_ok(grz_move(&plain, move.x, move.y, &level.map, NULL, NULL));
            assert_ok(grz_move(&box, move.x, move.y, &level.map, &same, &moved));
            const grz_slid slid = slide(&level, &body, move, &options);
            EXPECT(scene, grz_bounds(&body).x == box.x && grz_bounds(&body).y == box.y);
            EXPECT(scene, !walks || slid.on_ceiling == !!(moved.blocked & GRZ_ON_CEILING));
            nudged += box.x != plain.x || box.y != plain.y;
        }
    }
    assert_true(nudged > 40);
}

TEST(a_jump_into_a_shaft_of_its_own_width_meets_the_far_wall_and_no_ceiling) {
    clear_stage(&level);
    add_block(&level, screen, -16, -16, 16, 32);
    add_block(&level, screen, 16, -16, 16, 16);
    grz_shape box;
    assert_ok(grz_box(&box, 1, 0.5, 16, 12));
    const grz_slide_options options = {.up = {0, -1}, .nudge = 2};
    const grz_slid slid = slide(&level, &box, (grz_vec){-2, -3}, &options);
    assert_true(slid.on_wall && !slid.on_ceiling && slid.travel.x == -1 && slid.travel.y == -3);
    assert_true(slid.velocity.x == 0 && slid.velocity.y == -3);
}

TEST(any_body_passes_a_corner_that_it_catches_by_no_more_than_the_nudge) {
    for (int32_t scene = 0; scene < 600; scene++) {
        rng r = {(uint64_t)scene};
        const frame f = random_frame(&r, scene % 3 ? 90 * (scene % 4) : uniform(&r, 0, 360));
        grz_shape body;
        assert_ok(grz_circle(&body, f.origin.x, f.origin.y, 7));
        if (scene % 3 == 1) {
            assert_ok(grz_box(&body, f.origin.x - 7, f.origin.y - 7, 14, 14));
        }
        const bool within = scene % 7 < 5;
        const double caught = within ? uniform(&r, 0.1, 2.9) : uniform(&r, 3.1, 6);
        clear_stage(&level);
        add_block(&level, f, 7 - caught, -30, 40, 20);
        grz_slide_contact contact;
        grz_slide_options options = {.up = frame_vector(f, 0, -(scene % 5 < 2)),
                                     .nudge = 3,
                                     .contacts = &contact,
                                     .contact_capacity = 1};
        const grz_vec move = frame_vector(f, 0, -12);
        const grz_slid slid = slide(&level, &body, move, &options);
        EXPECT(scene, is_free(&level, &body));
        EXPECT(scene, (slid.on_wall || slid.on_ceiling) == !within);
        EXPECT(scene, slid.contact_count == 0 || !within);
        const grz_vec travel = frame_parts(f, slid.travel);
        EXPECT(scene, !within || (fabs(travel.x + caught) < 0.03 && fabs(travel.y + 12) < 0.03));
        EXPECT(scene, !within || hypot(slid.velocity.x - move.x, slid.velocity.y - move.y) < 0.01);
    }
}

TEST(a_nudge_crosses_nothing_and_is_never_against_the_move) {
    int32_t nudged = 0;
    for (int32_t scene = 0; scene < 150; scene++) {
        rng r = {(uint64_t)scene};
        clear_stage(&level);
        add_random_map(&level, &r, (grz_vec){0, 0}, 14.3, true);
        const grz_slide_options plain = {.up = {0, -(scene % 2)}};
        const grz_slide_options options = {.up = plain.up, .nudge = 4};
        for (int32_t i = 0; i < 60; i++) {
            const double x = uniform(&r, 9, 160);
            grz_shape body = random_body(&r, (grz_vec){x, uniform(&r, 9, 160)}, 7);
            grz_shape twin = body;
            const grz_vec move = heading(i % 2 ? 270 : uniform(&r, 0, 360), 6);
            if (!is_free(&level, &body)) {
                continue;
            }
            const grz_vec usual = slide(&level, &twin, move, &plain).travel;
            const grz_vec travel = slide(&level, &body, move, &options).travel;
            if (travel.x != usual.x || travel.y != usual.y) {
                EXPECT(scene, is_free(&level, &body) && dot(travel, move) > 0);
                nudged++;
            }
        }
    }
    assert_true(nudged > 50);

    /* A bare segment stands between the box and its way round. */
    clear_stage(&level);
    add_block(&level, screen, 9, -20, 40, 20);
    add_line(&level, (grz_vec[]){{-0.5, 5}, {-0.5, 20}}, 2, false);
    grz_shape box;
    assert_ok(grz_box(&box, 0, 0, 10, 10));
    const grz_slid slid = slide(&level, &box, (grz_vec){0, -2}, &(grz_slide_options){.nudge = 4});
    assert_true(slid.on_wall && slid.travel.x == 0 && slid.travel.y == 0);
}

TEST(the_joints_of_a_wall_are_no_corners) {
    /* A polygon catches on a lip. */
    static const int32_t rare[] = {9223, NO_SCENE};
    for (int32_t scene = 0; scene != NO_SCENE; scene = next_scene(scene, 100, rare)) {
        rng r = {(uint64_t)scene};
        const frame f = random_frame(&r, uniform(&r, 0, 360));
        grz_vec profile[40];
        for (int32_t i = 0; i < COUNT_OF(profile); i++) {
            profile[i] = (grz_vec){3 * i - 60, 0};
        }
        clear_stage(&level);
        add_ground(&level, &r, f, profile, COUNT_OF(profile));
        grz_shape body = random_body(&r, in_frame(f, 0, -20), 6);
        put_above(&body, f, 0);
        grz_shape twin = body;
        const grz_vec move = frame_vector(f, uniform(&r, -2, 2), 0.5);
        for (int32_t tick = 0; tick < 8; tick++) {
            const grz_vec usual = slide(&level, &twin, move, NULL).travel;
            const grz_vec travel =
                slide(&level, &body, move, &(grz_slide_options){.nudge = 4}).travel;
            EXPECT(scene, travel.x == usual.x && travel.y == usual.y);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_among_tiles_is_nudged_as_by_grz_move),
        cmocka_unit_test(a_jump_into_a_shaft_of_its_own_width_meets_the_far_wall_and_no_ceiling),
        cmocka_unit_test(any_body_passes_a_corner_that_it_catches_by_no_more_than_the_nudge),
        cmocka_unit_test(a_nudge_crosses_nothing_and_is_never_against_the_move),
        cmocka_unit_test(the_joints_of_a_wall_are_no_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Scale in a pose, and the pose of a frame. */
#include "figure.h"

static void assert_bounds(const grz_shape *shape, grz_rect expected) {
    const grz_rect bounds = grz_bounds(shape);
    assert_exactly(bounds.x, expected.x);
    assert_exactly(bounds.y, expected.y);
    assert_exactly(bounds.width, expected.width);
    assert_exactly(bounds.height, expected.height);
}

static figure posed(figure f, const grz_pose *pose) {
    for (int32_t i = 0; i < f.count; i++) {
        grz_vec p = f.points[i];
        p.x = pose->flip_x ? pose->size.x - p.x : p.x;
        p.y = pose->flip_y ? pose->size.y - p.y : p.y;
        p.x = pose->x + (p.x - pose->pivot.x) * pose->scale.x;
        p.y = pose->y + (p.y - pose->pivot.y) * pose->scale.y;
        f.points[i] = rotated_about(p, (grz_vec){pose->x, pose->y}, pose->angle);
    }
    f.radius *= pose->scale.x;
    return f;
}

/* How far a figure reaches in a direction. Convex figures that agree in all of them are equal. */
static double support(const figure *f, double degrees) {
    double most = -INFINITY;
    for (int32_t i = 0; i < f->count; i++) {
        most = fmax(most, rotated_about(f->points[i], (grz_vec){0, 0}, degrees).x);
    }
    return most + f->radius;
}

TEST(a_pose_flips_scales_rotates_and_moves_in_that_order) {
    rng r = {8};
    int32_t compared = 0;
    for (int32_t round = 0; round < 3000; round++) {
        const grz_shape hitbox = random_convex(&r, 30, 50.0 / 60);
        grz_pose pose = {.x = 100.5, .y = -7, .pivot = {9, 20.25}, .size = {32, 24}};
        pose.flip_x = random_chance(&r, 30);
        pose.flip_y = random_chance(&r, 30);
        pose.angle = random_chance(&r, 30) ? 0 : random_real(&r, 0, 360);
        pose.scale.x = random_real(&r, 0.01, 3);
        pose.scale.y = hitbox.radius > 0 ? pose.scale.x : random_real(&r, 0.01, 3);
        grz_shape placed;
        figure before[MAX_FIGURES], after[MAX_FIGURES];
        assert_ok(grz_place(&placed, &hitbox, &pose));
        assert_ok(grz_shape_check(&placed));
        if (figures_of(before, &hitbox) && figures_of(after, &placed)) {
            const figure expected = posed(before[0], &pose);
            for (int32_t degrees = 0; degrees < 360; degrees += 30) {
                assert_near(support(after, degrees), support(&expected, degrees), 3 * UNIT_PX);
            }
            compared++;
        }
    }
    assert_true(compared > 2800);
}

TEST(each_kind_takes_the_scales_that_it_can_hold) {
    test_mask store;
    const grz_shape mask = mask_from_text(&store, "#.", 0, 0);
    const grz_pose wide = {.scale = {2, 0}};
    grz_shape shape, out;
    assert_ok(grz_box(&shape, 1, 2, 3, 4));
    assert_ok(grz_place(&out, &shape, &wide));
    assert_int_equal(out.kind, GRZ_BOX);
    assert_bounds(&out, (grz_rect){2, 2, 6, 4});

    assert_status(grz_place(&out, &shape, &(grz_pose){.scale = {-1, 1}}), GRZ_ERROR_NEGATIVE);
    assert_status(grz_place(&out, &shape, &(grz_pose){.scale = {1, NAN}}), GRZ_ERROR_NAN);
    assert_status(grz_place(&out, &shape, &(grz_pose){.scale = {1, 5000}}), GRZ_ERROR_EXTENT);
    assert_status(grz_place(&out, &shape, &(grz_pose){.scale = {1e30, 1}}), GRZ_ERROR_EXTENT);
    assert_ok(grz_point(&shape, 1000000, 0));
    assert_status(grz_place(&out, &shape, &(grz_pose){.scale = {30000, 1}}), GRZ_ERROR_POSITION);
    assert_status(grz_place(&out, &mask, &(grz_pose){.scale = {2, 2}}), GRZ_ERROR_SCALE);
    assert_ok(grz_circle(&shape, 1, 2, 3));
    assert_bounds(&out, (grz_rect){2, 2, 6, 4});
    assert_ok(grz_place(&out, &shape, &wide));
    assert_bounds(&out, (grz_rect){-4, -1, 12, 6});

    assert_ok(grz_place(&out, &shape, &(grz_pose){.scale = {2, 2}}));
    assert_bounds(&out, (grz_rect){-4, -2, 12, 12});
    assert_ok(grz_place(&out, &mask, &(grz_pose){.scale = {1, 1}}));
    assert_ok(grz_turned_box(&shape, 0, 0, 8, 8, 30));
    assert_ok(grz_place(&out, &shape, &(grz_pose){.scale = {1e-9, 1}}));
    assert_false(grz_overlap(&out, &shape));
}

TEST(a_sprite_that_turns_round_does_not_jump) {
    grz_frame frame = {.mask = {.width = 48, .height = 32}, .pivot = {10, 32}};
    grz_shape feet, placed;
    grz_pose pose;
    assert_ok(grz_box(&feet, 6, 28, 8, 4));
    assert_ok(grz_frame_pose(&pose, &frame, 100, 50));
    for (int32_t flip = 0; flip < 2; flip++) {
        pose.flip_x = flip;
        assert_ok(grz_place(&placed, &feet, &pose));
        assert_bounds(&placed, (grz_rect){96, 46, 8, 4});
    }
    frame.pivot = (grz_vec){0, 0};
    assert_ok(grz_frame_pose(&pose, &frame, 100, 50));
    pose.flip_x = true;
    assert_ok(grz_place(&placed, &feet, &pose));
    assert_bounds(&placed, (grz_rect){134, 78, 8, 4});

    assert_status(grz_frame_pose(&pose, &frame, NAN, 0), GRZ_ERROR_NAN);
    assert_status(grz_frame_pose(&pose, NULL, 0, 0), GRZ_ERROR_NULL);
    assert_status(grz_frame_pose(NULL, &frame, 0, 0), GRZ_ERROR_NULL);
    assert_exactly(pose.x, 100);
}

int run_pose_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pose_flips_scales_rotates_and_moves_in_that_order),
        cmocka_unit_test(each_kind_takes_the_scales_that_it_can_hold),
        cmocka_unit_test(a_sprite_that_turns_round_does_not_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

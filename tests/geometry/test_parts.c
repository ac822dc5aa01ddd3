/* Things made of several shapes: lasers, sprites and levels. */
#include "support/testing.h"

#include <math.h>

static const grz_laser_point bend[] = {{0, 0, 1}, {100, 0, 4}, {100, 100, 4}};
static const grz_laser laser = {.points = bend, .count = 3};

static grz_laser_touch touch_at(double x, double y) {
    grz_shape player;
    grz_laser_touch touch;
    assert_ok(grz_circle(&player, x, y, 2));
    assert_ok(grz_laser_test(&laser, &player, 10, &touch));
    return touch;
}

TEST(a_laser_hits_and_grazes_by_its_radii) {
    assert_true(touch_at(50, 3).hit);
    assert_true(touch_at(50, 3.01).grazed && !touch_at(50, 3.01).hit);
    assert_true(touch_at(50, 13).grazed);
    assert_int_equal(touch_at(50, 13.01).index, -1);
    assert_true(touch_at(94, 8).hit && !touch_at(94, 8).grazed);
    assert_int_equal(touch_at(94, 8).index, 1);
    assert_true(touch_at(100, 106).hit);
}

TEST(nobody_jumps_a_laser) {
    grz_shape player;
    grz_impact hit;
    assert_ok(grz_circle(&player, 200, 50, 2));
    assert_ok(grz_laser_sweep(&laser, &player, -376, 0, NULL, &hit));
    assert_int_equal(hit.index, 1);
    assert_exactly(hit.time, 0.25);
    assert_exactly(hit.normal.x, 1);
    assert_exactly(hit.point.x, 104);
    assert_ok(grz_laser_sweep(&laser, &player, 0, 500, NULL, &hit));
    assert_false(hit.hit);
}

TEST(a_bad_laser_is_an_error) {
    const grz_laser_point points[] = {{0, 0, 1}, {5, NAN, 1}};
    const grz_laser broken = {.points = points, .count = 2};
    grz_shape player;
    grz_laser_touch touch;
    grz_impact hit;
    assert_ok(grz_circle(&player, 0, 0, 2));
    assert_status(grz_laser_test(&broken, &player, 0, &touch), GRZ_ERROR_NAN);
    assert_false(touch.hit);
    assert_status(grz_laser_test(&laser, &player, -1, &touch), GRZ_ERROR_NEGATIVE);
    assert_status(grz_laser_test(NULL, &player, 0, &touch), GRZ_ERROR_NULL);
    assert_status(grz_laser_test(&laser, &player, 0, NULL), GRZ_ERROR_NULL);
    assert_status(grz_laser_sweep(&broken, &player, 1, 1, NULL, &hit), GRZ_ERROR_NAN);
    assert_ok(grz_laser_test(&(grz_laser){0}, &player, 0, &touch));
    assert_false(touch.hit);
}

TEST(a_sprite_says_which_part_was_hit) {
    grz_hitbox parts[] = {{.name = "armour"}, {.name = "eye"}};
    assert_ok(grz_box(&parts[0].shape, 0, 0, 24, 32));
    assert_ok(grz_circle(&parts[1].shape, 26, 16, 4));
    const grz_frame frame = {.hitboxes = parts, .hitbox_count = 2};
    grz_pose pose = {.x = 100, .size = {32, 32}};
    grz_shape shot;
    int32_t hit[1];
    assert_ok(grz_point(&shot, 127, 16));
    assert_int_equal(grz_frame_hits(&frame, &pose, &shot, hit, 1), 1);
    assert_int_equal(hit[0], 1);
    pose.flip_x = true;
    assert_int_equal(grz_frame_hits(&frame, &pose, &shot, hit, 1), 1);
    assert_int_equal(hit[0], 0);
    assert_ok(grz_point(&shot, 109, 16));
    assert_int_equal(grz_frame_hits(&frame, &pose, &shot, hit, 1), 2);
    assert_status(grz_frame_hits(&frame, &pose, &shot, NULL, 1), GRZ_ERROR_NULL);
    assert_ptr_equal(grz_frame_hitbox(&frame, "eye"), &parts[1].shape);
    assert_null(grz_frame_hitbox(&frame, "eyes"));
    assert_null(grz_frame_hitbox(&frame, NULL));
}

TEST(tags_and_objects_are_found_by_name) {
    const grz_tag tags[] = {{.name = "run"}, {.name = "jump"}};
    const grz_sprite sprite = {.tags = tags, .tag_count = 2};
    assert_ptr_equal(grz_sprite_tag(&sprite, "jump"), &tags[1]);
    assert_null(grz_sprite_tag(&sprite, "fly"));

    const grz_object objects[] = {{.name = "front", .class_name = "door"},
                                  {.name = "door", .class_name = "exit"}};
    const grz_level level = {.objects = objects, .object_count = 2};
    assert_ptr_equal(grz_level_object(&level, "door"), &objects[1]);
    assert_ptr_equal(grz_level_object(&level, "exit"), &objects[1]);
    assert_null(grz_level_object(&level, "key"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_laser_hits_and_grazes_by_its_radii),
        cmocka_unit_test(nobody_jumps_a_laser),
        cmocka_unit_test(a_bad_laser_is_an_error),
        cmocka_unit_test(a_sprite_says_which_part_was_hit),
        cmocka_unit_test(tags_and_objects_are_found_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

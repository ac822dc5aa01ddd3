/* Bodies of several parts. */
#include <math.h>

#include "fixture.h"

enum { HEAD = 1, TORSO = 2, FIST = 4 };
enum { HURT = 2, HIT = 4 };

/* About its feet: 16 px wide and 40 tall, with a fist that reaches 30 px to the right. */
static void pose_fighter(grz_world *world, grz_body body, bool punching, bool facing_left) {
    static const grz_part_layers fist = {.name = "fist", .layers = HIT, .layer_mask = HURT};
    grz_hitbox parts[] = {{.name = "head"}, {.name = "torso"}, {.name = "fist"}};
    assert_ok(grz_box(&parts[0].shape, -8, -40, 16, 10));
    assert_ok(grz_box(&parts[1].shape, -8, -30, 16, 30));
    assert_ok(grz_box(&parts[2].shape, 8, -34, 22, 8));
    assert_ok(grz_world_set_parts(
        world, body, parts, punching ? 3 : 2,
        &(grz_part_options){.pose.flip_x = facing_left, .layers = &fist, .layer_count = 1}));
}

static grz_body add_fighter(grz_world *world, double x, bool fast) {
    const grz_body body =
        add_box(world, x, 0, 0, 0, OPTIONS(.layers = HURT, .layer_mask = HIT, .fast = fast));
    pose_fighter(world, body, false, false);
    return body;
}

static void assert_parts(const grz_world *world, int32_t index, uint32_t a, uint32_t b) {
    assert_int_equal(grz_world_event(world, index).a_parts, a);
    assert_int_equal(grz_world_event(world, index).b_parts, b);
}

TEST(one_punch_is_one_event_that_names_the_parts) {
    grz_world *world = new_world();
    const grz_body left = add_fighter(world, 0, false);
    const grz_body right = add_fighter(world, 12, false);
    assert_int_equal(grz_world_step(world), 0); /* their torsos overlap, and ignore each other */

    pose_fighter(world, right, true, true);
    for (int32_t tick = 0; tick < 4; tick++) {
        assert_int_equal(grz_world_step(world), 1);
        assert_event(world, 0, tick == 0 ? GRZ_ENTER : GRZ_STAY, left, right);
        assert_parts(world, 0, HEAD | TORSO, FIST);
    }
    pose_fighter(world, right, true, false);
    assert_parts(world, 0, HEAD | TORSO, FIST);
    assert_int_equal(grz_world_step(world), 1);
    assert_event(world, 0, GRZ_EXIT, left, right);
    assert_parts(world, 0, 0, 0);
    grz_world_destroy(world);
}

TEST(a_fast_shot_names_the_part_that_it_hits_first) {
    grz_world *world = new_world();
    const grz_body shot = add_circle(world, 0, -100, 1, OPTIONS(.layers = HIT, .fast = true));
    const grz_body fighter = add_fighter(world, 0, false);
    assert_ok(grz_world_move_by(world, shot, 0, 200));
    assert_int_equal(grz_world_step(world), 1);
    assert_event(world, 0, GRZ_ENTER, fighter, shot);
    assert_parts(world, 0, HEAD, 0);
    assert_vec(grz_world_event(world, 0).point, 0, -40);
    grz_world_destroy(world);
}

TEST(queries_see_each_part_on_its_own_layers) {
    grz_world *world = new_world();
    const grz_body fighter = add_fighter(world, 0, false);
    grz_world_hit hit;
    grz_body_info info;
    pose_fighter(world, fighter, true, false);
    assert_int_equal(grz_world_ray(world, 100, -28, -200, 0, NULL, &hit, 1), 1);
    assert_true(hit.body == fighter && hit.parts == FIST && hit.impact.point.x == 30);
    assert_int_equal(
        grz_world_ray(world, 100, -28, -200, 0, &(grz_world_query){.layers = HURT}, &hit, 1), 1);
    assert_true(hit.parts == TORSO && hit.impact.point.x == 8);
    assert_int_equal(grz_world_ray(world, 20, 10, 0, -30, NULL, &hit, 1), 0); /* only its bounds */
    assert_ok(grz_world_get(world, fighter, &info));
    assert_true(info.shape.kind == GRZ_BOX && grz_bounds(&info.shape).width == 38);
    grz_world_destroy(world);
}

TEST(a_body_lists_its_shapes_as_they_lie) {
    grz_world *world = new_world();
    const grz_body fighter = add_fighter(world, 100.25, false);
    const grz_body ball = add_circle(world, 5, 6, 2, NULL);
    grz_shape shapes[3];
    pose_fighter(world, fighter, true, true);
    assert_int_equal(grz_world_shapes(world, fighter, NULL, 0), 3);
    assert_int_equal(grz_world_shapes(world, fighter, shapes, 3), 3);
    assert_vec(grz_position(&shapes[0]), 92.25, -40);
    assert_vec(grz_position(&shapes[2]), 70.25, -34);

    assert_int_equal(grz_world_shapes(world, ball, shapes, 3), 1);
    assert_true(shapes[0].kind == GRZ_CIRCLE);
    assert_vec(grz_position(&shapes[0]), 5, 6);
    assert_int_equal(grz_world_shapes(world, fighter, shapes + 2, 1), 3);
    assert_vec(grz_position(&shapes[2]), 92.25, -40);

    assert_status(grz_world_shapes(world, ball, NULL, 1), GRZ_ERROR_NULL);
    assert_ok(grz_world_remove(world, ball));
    assert_status(grz_world_shapes(world, ball, shapes, 3), GRZ_ERROR_STALE);
    grz_world_destroy(world);
}

TEST(parts_meet_tiles_as_one_body) {
    const grz_tilemap map = text_map("...o..#.", 8);
    grz_world *world = new_world();
    const grz_body body = add_box(world, 0, 0, 0, 0, OPTIONS(.fast = true));
    const grz_part_layers aura = {.name = "aura", .layer_mask = 2};
    grz_hitbox parts[] = {{.name = "tail"}, {.name = "top"}, {.name = "bottom"}, {.name = "aura"}};
    assert_ok(grz_box(&parts[0].shape, 0, 4, 4, 4));
    assert_ok(grz_box(&parts[1].shape, 4, 2, 4, 4));
    assert_ok(grz_box(&parts[2].shape, 4, 8, 4, 4));
    assert_ok(grz_circle(&parts[3].shape, 4, 8, 60));
    assert_ok(grz_world_set_map(world, &map, 1));
    assert_ok(grz_world_set_parts(world, body, parts, 4,
                                  &(grz_part_options){.layers = &aura, .layer_count = 1}));
    assert_int_equal(grz_world_step(world), 0);

    assert_ok(grz_world_move_by(world, body, 100, 0));
    assert_int_equal(grz_world_step(world), 2);
    assert_true(grz_world_event(world, 0).cell.column == 3 &&
                grz_world_event(world, 1).cell.column == 6);
    assert_parts(world, 0, 6, 0);
    assert_parts(world, 1, 6, 0);
    assert_vec(grz_world_event(world, 0).point, 48, 4);
    assert_vec(grz_world_event(world, 1).point, 96, 4);

    assert_int_equal(grz_world_step(world), 2);
    assert_event(world, 0, GRZ_EXIT, body, GRZ_NO_BODY);
    assert_parts(world, 0, 0, 0);
    assert_event(world, 1, GRZ_STAY, body, GRZ_NO_BODY);
    assert_parts(world, 1, 7, 0);
    grz_world_destroy(world);
}

TEST(a_changed_pixel_of_a_still_part_counts_at_once) {
    uint8_t memory[GRZ_MASK_BYTES(4, 4)];
    grz_mask mask;
    grz_hitbox parts[2] = {{.name = "nothing"}, {.name = "shield"}};
    grz_world *world = new_world();
    assert_ok(grz_mask_blank(&mask, 4, 4, memory, sizeof memory));
    assert_ok(grz_mask_shape(&parts[1].shape, &mask, 0, 0));
    assert_ok(grz_world_set_parts(world, add_box(world, 0, 0, 0, 0, OPTIONS(.scenery = true)),
                                  parts, 2, NULL));
    add_box(world, 1, 1, 1, 1, NULL);
    for (int32_t tick = 0; tick < 4; tick++) {
        assert_int_equal(grz_world_step(world), 0);
    }
    grz_mask_set(&mask, 1, 1, true);
    assert_int_equal(grz_world_step(world), 1);
    assert_parts(world, 0, 2, 0);
    grz_world_destroy(world);
}

TEST(drawing_shows_parts_and_what_stays_but_nothing_that_is_off) {
    enum { SIZE = 64 };
    static uint8_t pixels[SIZE][SIZE][4];
    const grz_tilemap map = text_map("...o", 4);
    grz_world *world = NULL;
    assert_ok(grz_world_create(&world, &(grz_world_options){.omit_stay = true}, grz_heap()));
    assert_ok(grz_world_set_map(world, &map, 1));
    const grz_body fighter = add_fighter(world, 10, false);
    assert_ok(grz_world_move_by(world, fighter, 0, 60));
    pose_fighter(world, fighter, true, false);
    add_box(world, 38, 28, 8, 8, OPTIONS(.layers = HURT));
    add_box(world, 52, 4, 8, 20, NULL);
    add_box(world, 50, 50, 8, 8, OPTIONS(.disabled = true));
    assert_int_equal(grz_world_step(world), 2);
    assert_int_equal(grz_world_step(world), 0);
    grz_draw_world(&(grz_canvas){.rgba = pixels[0][0], .width = SIZE, .height = SIZE}, world,
                   0x00ff00ff, 0xff0000ff);
    assert_memory_equal(pixels[26][30], "\xff\0\0", 3); /* the fist */
    assert_memory_equal(pixels[20][30], "\0\0\0", 3);   /* the bounds above it */
    assert_memory_equal(pixels[20][52], "\xff\0\0", 3);
    assert_memory_equal(pixels[54][50], "\0\0\0", 3);
    grz_world_destroy(world);
}

TEST(bad_parts_are_refused_and_change_nothing) {
    static uint8_t memory[GRZ_WORLD_BYTES(1 + GRZ_MAX_PARTS, 1)];
    static grz_hitbox parts[GRZ_MAX_PARTS + 1];
    grz_world *world = NULL;
    assert_ok(grz_world_create_in(
        &world, &(grz_world_options){.bodies = 2, .pairs = 1, .parts = GRZ_MAX_PARTS}, memory,
        sizeof memory));
    const grz_body body = add_box(world, 0, 0, 0, 0, NULL);
    const grz_body other = add_circle(world, 0, 0, 1, NULL);
    assert_ok(grz_point(&parts[GRZ_MAX_PARTS - 1].shape, 0, 0));
    for (int32_t again = 0; again < 2; again++) {
        assert_ok(grz_world_set_parts(world, body, parts, GRZ_MAX_PARTS, NULL));
    }
    assert_int_equal(grz_world_step(world), 1);
    assert_parts(world, 0, 1U << 31, 0);

    const uint64_t hash = grz_world_hash(world);
    assert_status(grz_world_set_parts(world, other, parts, 1, NULL), GRZ_ERROR_MEMORY);
    assert_status(grz_world_set_parts(world, body, parts, GRZ_MAX_PARTS + 1, NULL),
                  GRZ_ERROR_PARTS);
    assert_status(grz_world_set_parts(world, body, NULL, 1, NULL), GRZ_ERROR_NULL);
    assert_status(grz_world_set_parts(world, body, parts, -1, NULL), GRZ_ERROR_NEGATIVE);
    assert_status(grz_world_set_parts(world, GRZ_NO_BODY, parts, 1, NULL), GRZ_ERROR_STALE);
    assert_status(grz_world_set_parts(world, body, parts, 1, &(grz_part_options){.layer_count = 1}),
                  GRZ_ERROR_NULL);
    assert_status(grz_world_set_parts(world, body, parts, 1, &(grz_part_options){.pose.x = NAN}),
                  GRZ_ERROR_NAN);
    assert_ok(grz_point(&parts[0].shape, 20000, 0));
    assert_status(grz_world_set_parts(world, body, parts, GRZ_MAX_PARTS, NULL), GRZ_ERROR_EXTENT);
    assert_ok(grz_circle(&parts[0].shape, GRZ_MAX_POSITION, 0, 1));
    assert_status(grz_world_set_parts(world, body, parts, 1, NULL), GRZ_ERROR_POSITION);
    assert_int_equal(grz_world_hash(world), hash);

    assert_ok(grz_world_remove(world, body));
    assert_ok(grz_world_set_parts(world, other, parts + 1, GRZ_MAX_PARTS, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_punch_is_one_event_that_names_the_parts),
        cmocka_unit_test(a_fast_shot_names_the_part_that_it_hits_first),
        cmocka_unit_test(queries_see_each_part_on_its_own_layers),
        cmocka_unit_test(a_body_lists_its_shapes_as_they_lie),
        cmocka_unit_test(parts_meet_tiles_as_one_body),
        cmocka_unit_test(a_changed_pixel_of_a_still_part_counts_at_once),
        cmocka_unit_test(drawing_shows_parts_and_what_stays_but_nothing_that_is_off),
        cmocka_unit_test(bad_parts_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

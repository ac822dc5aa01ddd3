/* A step sweeps a fast body along the path that it slid, and not along the straight line. */
#include "fixture.h"

enum { WALL = 2 };

static const grz_body_options coin = {.layers = 4, .scenery = true};

/* A ball that goes from (0, 0) to a wall at (30, 30), and down that to (30, 100). */
static grz_body add_ball_and_wall(grz_world *world) {
    add_box(world, 32, -200, 10, 400, OPTIONS(.solid = true, .layers = WALL));
    return add_box(world, 0, 0, 2, 2, OPTIONS(.fast = true));
}

static void slide(grz_world *world, grz_body body, double dx, double dy) {
    assert_ok(grz_world_move_and_slide(world, body, dx, dy, NULL, NULL));
}

static grz_event event_of(const grz_world *world, grz_body other) {
    int32_t i = 0;
    while (grz_world_event(world, i).kind != GRZ_NO_EVENT && grz_world_event(world, i).b != other) {
        i++;
    }
    return grz_world_event(world, i);
}

TEST(what_is_on_the_path_enters_and_what_is_on_the_chord_does_not) {
    grz_world *world = new_world();
    const grz_body ball = add_ball_and_wall(world);
    const grz_body on_path = add_box(world, 30, 62, 1, 1, &coin);
    const grz_body on_chord = add_box(world, 15, 50, 2, 2, &coin);
    grz_shape frame;
    slide(world, ball, 100, 100);
    assert_ok(grz_turned_box(&frame, 1, 1, 1.4, 1.4, 45));
    assert_ok(grz_world_set_shape(world, ball, &frame));
    copy_world(world, world);
    assert_true(grz_world_step(world) > 0);
    const grz_event event = event_of(world, on_path);
    assert_true(event.kind == GRZ_ENTER && event.swept);
    assert_near(event.time, (42.43 + 30) / (42.43 + 70), 0.005);
    assert_near(event.point.y, 62, 0.1);
    assert_int_equal(event_of(world, on_chord).kind, GRZ_NO_EVENT);
    assert_true(grz_world_step(world) > 0);
    assert_int_equal(event_of(world, on_path).kind, GRZ_EXIT);
    grz_world_destroy(world);
}

TEST(a_path_that_comes_back_to_its_start_enters_and_then_exits) {
    grz_world *world = new_world();
    const grz_body ball = add_ball_and_wall(world);
    const grz_body far = add_box(world, 0, 150, 2, 2, &coin);
    for (int32_t i = 0; i < 3; i++) {
        assert_int_equal(grz_world_step(world), 0);
    }
    slide(world, ball, 0, 180);
    slide(world, ball, 0, -180);
    assert_int_equal(grz_world_step(world), 1);
    assert_event(world, 0, GRZ_ENTER, ball, far);
    assert_int_equal(grz_world_step(world), 1);
    assert_event(world, 0, GRZ_EXIT, ball, far);

    slide(world, ball, 0, 180);
    slide(world, ball, 0, -180);
    assert_ok(grz_world_teleport(world, ball, 0, 0));
    assert_int_equal(grz_world_step(world), 0);
    grz_world_destroy(world);
}

TEST(two_paths_meet_only_if_they_are_there_at_one_time) {
    for (int32_t late = 0; late < 2; late++) {
        grz_world *world = new_world();
        const grz_body a = add_box(world, 0, 0, 2, 2, OPTIONS(.fast = true));
        const grz_body b = add_box(world, 200, 0, 2, 2, OPTIONS(.fast = true));
        const grz_body shot = add_box(world, 100, 500, 2, 2, OPTIONS(.layers = 2));
        slide(world, a, 100, 100);
        slide(world, a, -100, 100);
        slide(world, b, -100, 100);
        slide(world, b, 100 + 50 * late, 100);
        assert_ok(grz_world_move_by(world, shot, 0, -800));
        assert_true(grz_world_step(world) > 0);
        assert_int_equal(event_of(world, b).kind, late ? GRZ_NO_EVENT : GRZ_ENTER);
        assert_true(event_of(world, shot).a == a);
        assert_near(event_of(world, shot).time, 0.5, 0.01);
        grz_world_destroy(world);
    }
}

/* Coins lie in the mouths of a zigzag, where no leg goes, and at its tips. */
TEST(a_path_with_too_many_corners_loses_its_start_and_cuts_none) {
    for (int32_t is_ellipse = 0; is_ellipse < 2; is_ellipse++) {
        grz_world *world = new_world();
        const grz_body ball = add_circle(world, 0, 0, 1, OPTIONS(.fast = true));
        grz_shape ellipse;
        assert_ok(grz_ellipse(&ellipse, 0, 0, 2, 1, 0));
        if (is_ellipse) {
            assert_ok(grz_world_set_shape(world, ball, &ellipse));
        }
        for (int32_t i = 1; i <= 20; i++) {
            slide(world, ball, 20, i % 2 ? 50 : -50);
            add_circle(world, 20 * i, i % 2 * 50, 1, OPTIONS(.layers = 4, .user = 1));
            add_box(world, 20 * i, i % 2 ? -10 : 20, 1, 40, &coin);
        }
        assert_true(grz_world_snapshot_bytes(world) <= GRZ_SNAPSHOT_BYTES(41, 0));
        assert_int_equal(grz_world_step(world), is_ellipse ? 2 : 16);
        for (int32_t i = 0; grz_world_event(world, i).kind != GRZ_NO_EVENT; i++) {
            assert_int_equal(grz_world_event(world, i).b_user, 1);
        }
        grz_world_destroy(world);
    }
}

static bool has_event(const grz_world *world, const grz_slide_contact *contact) {
    for (int32_t i = 0; grz_world_event(world, i).kind != GRZ_NO_EVENT; i++) {
        const grz_event event = grz_world_event(world, i);
        if (event.kind != GRZ_EXIT && event.b == contact->body &&
            event.cell.column == contact->cell.column && event.cell.row == contact->cell.row) {
            return true;
        }
    }
    return false;
}

TEST(the_events_name_the_triggers_that_the_contacts_do) {
    enum { CAPACITY = 200 };
    static grz_slide_contact contacts[CAPACITY];
    const grz_slide_options options = {.contacts = contacts, .contact_capacity = CAPACITY};
    rng r = {13};
    int32_t total = 0;
    for (int32_t scene = 0; scene < 100; scene++) {
        grz_world *world = new_world();
        lend_scene(world);
        for (int32_t i = 0; i < 100; i++) {
            const double x = random_real(&r, 0, 160);
            const double y = random_real(&r, 0, 130);
            add_circle(world, x, y, i < 12 ? 9.1 : 1.3,
                       OPTIONS(.layers = 2, .scenery = true, .solid = i < 12));
        }
        for (int32_t round = 0; round < 10; round++) {
            const double x = random_real(&r, 0, 160);
            const grz_body hero = round % 2
                                      ? add_circle(world, x, -20, 3.3, OPTIONS(.fast = true))
                                      : add_box(world, x, -20, 5.1, 4.7, OPTIONS(.fast = true));
            grz_slid slid;
            assert_ok(grz_world_move_and_slide(world, hero, random_real(&r, -90, 90), 170.3,
                                               &options, &slid));
            int32_t events = 0;
            for (int32_t i = 0, count = grz_world_step(world); i < count; i++) {
                const grz_event event = grz_world_event(world, i);
                events += event.kind == GRZ_ENTER &&
                          (grz_body_index(event.b) >= 12 || event.cell.kind == GRZ_TILE_TRIGGER);
            }
            for (int32_t i = 0; i < slid.contact_count; i++) {
                assert_true(!contacts[i].trigger || has_event(world, &contacts[i]));
                events -= contacts[i].trigger;
                total += contacts[i].trigger;
            }
            assert_int_equal(events, 0);
            assert_ok(grz_world_remove(world, hero));
        }
        grz_world_destroy(world);
    }
    assert_true(total > 3000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_on_the_path_enters_and_what_is_on_the_chord_does_not),
        cmocka_unit_test(a_path_that_comes_back_to_its_start_enters_and_then_exits),
        cmocka_unit_test(two_paths_meet_only_if_they_are_there_at_one_time),
        cmocka_unit_test(a_path_with_too_many_corners_loses_its_start_and_cuts_none),
        cmocka_unit_test(the_events_name_the_triggers_that_the_contacts_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The quick ways through a call, against the general ones. */
#include "stage.h"

static stage level;

static bool is_same_vec(grz_vec a, grz_vec b) {
    return a.x == b.x && a.y == b.y;
}

static bool is_same_contact(const grz_slide_contact *a, const grz_slide_contact *b) {
    return a->obstacle == b->obstacle && a->trigger == b->trigger &&
           is_same_vec(a->normal, b->normal) && is_same_vec(a->point, b->point);
}

static bool is_same_slid(const grz_slid *a, const grz_slid *b) {
    return a->on_floor == b->on_floor && a->on_wall == b->on_wall &&
           a->on_ceiling == b->on_ceiling && a->wedged == b->wedged && a->stuck == b->stuck &&
           a->contact_count == b->contact_count && is_same_vec(a->travel, b->travel) &&
           is_same_vec(a->velocity, b->velocity) && is_same_contact(&a->floor, &b->floor) &&
           is_same_contact(&a->wall, &b->wall);
}

/* Hills with kerbs, and things half buried in them. */
static void add_rough_hills(rng *r, frame f) {
    grz_vec profile[10] = {{-150, 0}};
    for (int32_t i = 1; i < COUNT_OF(profile); i++) {
        const bool kerb = i % 3 == 0 && random_chance(r, 50);
        const double run = kerb ? uniform(r, 0.1, 1) : uniform(r, 25, 55);
        const double fall = kerb ? uniform(r, -5, 5) : run * uniform(r, -1, 1);
        profile[i] = (grz_vec){profile[i - 1].x + run, profile[i - 1].y + fall};
    }
    add_ground(&level, r, f, profile, COUNT_OF(profile));
    for (int32_t i = 0; i < level.count; i++) {
        level.obstacles[i].one_way = frame_vector(f, 0, -random_chance(r, 20));
    }
    for (int32_t i = 2; i < 8; i++) {
        const double x = (profile[i].x + profile[i + 1].x) / 2;
        const double y = (profile[i].y + profile[i + 1].y) / 2 + uniform(r, -16, 6);
        add_shape(&level, random_body(r, in_frame(f, x, y), 4))->trigger = i % 2;
    }
}

/* A floor that is listed twice acts the same, but is never alone, so it gets the general routine.
 */
TEST(a_stride_on_one_floor_gives_what_the_general_routine_gives) {
    static stage doubled;
    int32_t standing = 0;
    for (int32_t scene = 0; scene < 1000; scene++) {
        rng r = {(uint64_t)scene};
        const frame f = random_frame(&r, scene % 3 ? 90 * (scene % 4) : uniform(&r, 0, 360));
        clear_stage(&level);
        add_rough_hills(&r, f);
        doubled.count = level.count;
        for (int32_t i = 0; i < level.count; i++) {
            doubled.obstacles[i] = doubled.obstacles[doubled.count] = level.obstacles[i];
            doubled.count += !level.obstacles[i].trigger;
        }
        grz_slide_contact contacts[2][32];
        grz_slide_options options = {.up = frame_vector(f, 0, -1),
                                     .max_slope = 50,
                                     .step_up = scene % 2 ? 4 : 0,
                                     .snap_down = scene % 5 ? uniform(&r, 0.5, 6) : 0,
                                     .contact_capacity = scene % 7 < 3 ? 32 : 0};
        grz_shape body = random_body(&r, in_frame(f, 0, -250), uniform(&r, 2, 9));
        for (int32_t tick = 0; tick < 100; tick++) {
            const double speed = tick % 9 ? uniform(&r, -1, 3) * (scene % 8 < 4 ? 1 : -1) : 0;
            const double fall = tick == 0 ? 500 : fmax(0, uniform(&r, -0.5, 2));
            const grz_vec move = frame_vector(f, speed, fall);
            grz_shape twin = body;
            options.contacts = options.contact_capacity ? contacts[0] : NULL;
            const grz_slid quick = slide(&level, &body, move, &options);
            options.contacts = options.contact_capacity ? contacts[1] : NULL;
            const grz_slid general = slide(&doubled, &twin, move, &options);
            EXPECT(scene, is_same_slid(&quick, &general));
            for (int32_t i = 0; i < quick.contact_count && i < options.contact_capacity; i++) {
                EXPECT(scene, is_same_contact(&contacts[0][i], &contacts[1][i]));
            }
            standing += quick.on_floor;
        }
    }
    assert_true(standing > 50000);
}

/* A moving fence, far away on every side, is never met but asks for the general routine. */
TEST(a_move_in_the_open_gives_what_the_general_routine_gives) {
    static const grz_vec posts[] = {{-4000, -4000}, {4000, -4000}, {4000, 4000}, {-4000, 4000}};
    int32_t unmet = 0;
    int32_t passed = 0;
    for (int32_t scene = 0; scene < 20000; scene++) {
        rng r = {(uint64_t)scene};
        grz_shape wall = random_body(&r, heading(scene, uniform(&r, 10, 60)), 6);
        grz_shape coin = random_body(&r, heading(2 * scene, uniform(&r, 0, 30)), 6);
        const grz_obstacle obstacles[] = {{.shape = &wall},
                                          {.shape = &coin, .trigger = true},
                                          {.polyline = &(grz_polyline){posts, 4, true},
                                           .pose = &(grz_pose){.x = 1},
                                           .previous = &(grz_pose){0}}};
        const grz_shape start = random_body(&r, (grz_vec){0, 0}, uniform(&r, 2, 9));
        const grz_vec move = heading(uniform(&r, 0, 360), uniform(&r, 0, scene % 5 ? 9 : 60));
        grz_slide_contact contacts[2][8];
        grz_slid slid[2];
        for (int32_t k = 0; k < 2; k++) {
            const grz_slide_options options = {.up = heading(scene * 45, scene % 3 ? 1 : 0),
                                               .snap_down = scene % 7,
                                               .contacts = contacts[k],
                                               .contact_capacity = 8};
            grz_shape body = start;
            assert_ok(
                grz_move_and_slide(&body, move.x, move.y, obstacles, 2 + k, &options, &slid[k]));
        }
        EXPECT(scene, is_same_slid(&slid[0], &slid[1]));
        /* The trigger has no set place among the surfaces. */
        for (int32_t i = 0; i < slid[0].contact_count; i++) {
            bool found = false;
            for (int32_t k = 0; k < slid[1].contact_count; k++) {
                found = found || is_same_contact(&contacts[0][i], &contacts[1][k]);
            }
            EXPECT(scene, found);
        }
        unmet += slid[0].contact_count == 0;
        passed += slid[0].contact_count == 1 && contacts[0][0].trigger;
    }
    assert_true(unmet > 5000 && passed > 2000);
}

/* An obstacle with a pose is always read in full. */
TEST(a_polygon_that_is_passed_over_is_valid_and_out_of_the_way) {
    static const grz_pose unmoved = {0};
    int32_t refused = 0;
    int32_t met = 0;
    for (int32_t scene = 0; scene < 20000; scene++) {
        rng r = {(uint64_t)scene};
        const double edge = GRZ_MAX_POSITION - uniform(&r, 100, 30000);
        const grz_vec at =
            scene % 3 ? heading(scene, 20) : (grz_vec){scene % 2 ? edge : -edge, edge};
        grz_vec corners[GRZ_MAX_CORNERS];
        const int32_t count = random_int(&r, 3, GRZ_MAX_CORNERS);
        const grz_vec middle = heading(uniform(&r, 0, 360), uniform(&r, 24, 50));
        for (int32_t i = 0; i < count; i++) {
            const grz_vec spoke = heading(scene + 360.0 * i / count, 20);
            corners[i] = (grz_vec){at.x + middle.x + spoke.x, at.y + middle.y + spoke.y};
        }
        grz_shape shape;
        assert_ok(grz_polygon(&shape, corners, count));
        if (scene % 4 == 0) {
            grz_fixed_vec *corner = &shape.points[random_int(&r, 0, count - 1)];
            *(random_chance(&r, 50) ? &corner->x : &corner->y) +=
                (GRZ_MAX_EXTENT + 50) * (random_chance(&r, 50) ? GRZ_ONE : -GRZ_ONE);
        }
        grz_shape bodies[2];
        assert_ok(grz_circle(&bodies[0], at.x, at.y, 3.3));
        bodies[1] = bodies[0];
        const grz_vec move = heading(uniform(&r, 0, 360), 15);
        const grz_obstacle bare = {.shape = &shape};
        const grz_obstacle posed = {.shape = &shape, .pose = &unmoved};
        grz_slid slid;
        const grz_status status = grz_move_and_slide(bodies, move.x, move.y, &bare, 1, NULL, &slid);
        assert_status(grz_move_and_slide(bodies + 1, move.x, move.y, &posed, 1, NULL, NULL),
                      status);
        EXPECT(scene, is_same_vec(grz_position(bodies), grz_position(bodies + 1)));
        refused += status != GRZ_OK;
        met += slid.on_wall;
    }
    assert_true(refused == 5000 && met > 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stride_on_one_floor_gives_what_the_general_routine_gives),
        cmocka_unit_test(a_move_in_the_open_gives_what_the_general_routine_gives),
        cmocka_unit_test(a_polygon_that_is_passed_over_is_valid_and_out_of_the_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

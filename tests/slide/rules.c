/* The rules that hold with or without gravity: never inside, no seams, projection and rest. */
#include "stage.h"

#include <string.h>

static stage level;

static grz_slide_options random_options(rng *r) {
    grz_slide_options options = {0};
    if (random_chance(r, 50)) {
        options.up = heading(random_chance(r, 70) ? -90 : uniform(r, 0, 360), 1);
        options.max_slope = uniform(r, 10, 80);
        options.step_up = random_chance(r, 50) ? uniform(r, 0, 6) : 0;
        options.snap_down = random_chance(r, 50) ? uniform(r, 0, 6) : 0;
    }
    return options;
}

static grz_vec random_place(rng *r, frame f, double reach) {
    const double x = uniform(r, -reach, reach);
    return in_frame(f, x, uniform(r, -reach, reach));
}

static void add_clutter(rng *r, frame f) {
    for (int32_t i = random_int(r, 2, 9); i > 0; i--) {
        const grz_vec at = random_place(r, f, 50);
        add_shape(&level, random_body(r, at, uniform(r, 2, 18)));
    }
    if (random_chance(r, 40)) {
        add_random_map(&level, r, in_frame(f, -70, -70), uniform(r, 11, 16), true);
    }
    if (random_chance(r, 20)) {
        add_blank_mask(&level, random_place(r, f, 30), 40, 40);
        for (int32_t i = 0; i < 4; i++) {
            const grz_vec at = random_place(r, (frame){{20, 20}, {1, 0}}, 14);
            const grz_shape brush = random_body(r, at, 12);
            assert_ok(grz_mask_paint(&level.mask, &brush, i < 3));
        }
    }
}

static bool is_in_ring(const grz_vec *ring, int32_t count, grz_vec p) {
    bool inside = false;
    for (int32_t i = 0; i < count; i++) {
        const grz_vec a = ring[i];
        const grz_vec b = ring[(i + 1) % count];
        inside ^= (a.y > p.y) != (b.y > p.y) && p.x < a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y);
    }
    return inside;
}

static grz_vec middle_of(const grz_shape *shape) {
    grz_vec sum = {0, 0};
    for (int32_t i = 0; i < shape->count; i++) {
        sum = (grz_vec){sum.x + shape->points[i].x * UNIT_PX, sum.y + shape->points[i].y * UNIT_PX};
    }
    return (grz_vec){sum.x / shape->count, sum.y / shape->count};
}

TEST(a_free_body_stays_free_and_in_its_pen_in_any_order) {
    int32_t blocked = 0;
    for (int32_t scene = 0; scene < 1500; scene++) {
        rng r = {(uint64_t)scene};
        const frame f = random_frame(&r, 0);
        grz_vec ring[9];
        for (int32_t i = 0; i < COUNT_OF(ring); i++) {
            const grz_vec spoke = heading(40 * i, uniform(&r, 25, 68));
            ring[i] = in_frame(f, spoke.x, spoke.y);
            ring[i] = (grz_vec){nearbyint(ring[i].x * 256) / 256, nearbyint(ring[i].y * 256) / 256};
        }
        clear_stage(&level);
        add_line(&level, ring, COUNT_OF(ring), true);
        add_clutter(&r, f);
        grz_shape body = random_body(&r, f.origin, uniform(&r, 0.5, 8));
        if (scene % 8 == 0) {
            const grz_vec end = random_place(&r, f, scene % 16 ? 5 : 0);
            assert_ok(grz_capsule(&body, f.origin.x, f.origin.y, end.x, end.y, 0));
        }
        const grz_slide_options options = random_options(&r);
        grz_obstacle shuffled[STAGE_PARTS];
        memcpy(shuffled, level.obstacles, (size_t)level.count * sizeof *shuffled);
        shuffle_obstacles(shuffled, level.count, &r);
        grz_vec move = {0, 0};
        for (int32_t tick = clearance(&level, &body) > 0.01 ? 0 : 200; tick < 200; tick++) {
            if (tick % 10 == 0) {
                const double speed =
                    random_chance(&r, 4) ? uniform(&r, 0, 16000) : uniform(&r, 0, 7);
                move = heading(
                    random_chance(&r, 20) ? 45 * random_int(&r, 0, 7) : uniform(&r, 0, 360), speed);
            }
            grz_shape twin = body;
            const grz_slid slid = slide(&level, &body, move, &options);
            blocked += slid.on_wall;
            EXPECT(scene, !slid.stuck && is_free(&level, &body));
            EXPECT(scene, is_in_ring(ring, COUNT_OF(ring), middle_of(&body)));
            if (tick % 4 == 0) {
                grz_move_and_slide(&twin, move.x, move.y, shuffled, level.count, &options, NULL);
                EXPECT(scene, memcmp(twin.points, body.points, sizeof body.points) == 0);
            }
        }
    }
    assert_true(blocked > 50000);
}

/* Whether any of many places at just this distance is free. */
static bool has_room_at(const grz_shape *body, double distance) {
    for (int32_t degrees = 0; degrees < 360; degrees += 10) {
        const grz_vec way = heading(degrees, distance);
        grz_shape moved = *body;
        grz_shift(&moved, way.x, way.y);
        if (is_free(&level, &moved)) {
            return true;
        }
    }
    return false;
}

TEST(the_push_out_is_the_shortest_that_clears_everything) {
    int32_t pushed = 0;
    int32_t stuck = 0;
    /* The way out is part of the way round an arc, or through a narrow gap beside one. */
    static const int32_t rare[] = {5797,  11382, 15818, 20509, 20595, 22750,  25886,
                                   34805, 35019, 50170, 79800, 99811, 104488, NO_SCENE};
    for (int32_t scene = 0; scene != NO_SCENE; scene = next_scene(scene, 2500, rare)) {
        rng r = {(uint64_t)scene};
        const frame f = random_frame(&r, 0);
        clear_stage(&level);
        add_clutter(&r, f);
        const grz_vec at = random_place(&r, f, 40);
        const grz_shape start = random_body(&r, at, uniform(&r, 2, 9));
        const double limit = uniform(&r, 2, 14);
        grz_shape body = start;
        grz_slid slid;
        assert_ok(grz_push_out(&body, level.obstacles, level.count, limit, &slid));
        const double distance = sqrt(dot(slid.travel, slid.travel));
        EXPECT(scene, is_free(&level, &body) != slid.stuck && distance <= limit + UNIT_PX);
        EXPECT(scene, (distance == 0) == (slid.stuck || is_free(&level, &start)));
        const double nearer = (slid.stuck ? limit : distance) - 1.0 / 16;
        for (int32_t part = 1; part <= 3 && nearer > 0; part++) {
            EXPECT(scene, !has_room_at(&start, nearer * part / 3));
        }
        pushed += distance > 0;
        stuck += slid.stuck;
    }
    assert_true(pushed > 500 && stuck > 50);
}

/* A straight wall along the x axis of a frame, with the open side above. Its pieces are rounded one
 * by one, so they overlap, gape and stand proud by a unit. */
static void add_straight_wall(rng *r, frame f) {
    grz_vec profile[40];
    const bool blocks = random_chance(r, 40);
    for (int32_t i = 0; i < COUNT_OF(profile); i++) {
        profile[i] = (grz_vec){i ? profile[i - 1].x + uniform(r, 6, 14) : -190, 0};
        if (blocks && i > 0) {
            const double depth = uniform(r, 1, 20);
            add_block(&level, f, profile[i - 1].x, 0, profile[i].x - profile[i - 1].x, depth);
        }
    }
    if (blocks) {
        shuffle_obstacles(level.obstacles, level.count, r);
    } else {
        add_ground(&level, r, f, profile, COUNT_OF(profile));
    }
}

TEST(a_wall_of_many_pieces_keeps_the_move_along_it_and_has_one_normal) {
    /* A side of the body lies all but flat on the wall. */
    static const int32_t rare[] = {8354, 11083, NO_SCENE};
    for (int32_t scene = 0; scene != NO_SCENE; scene = next_scene(scene, 3000, rare)) {
        rng r = {(uint64_t)scene};
        const frame f = random_frame(&r, scene % 3 ? uniform(&r, 0, 360) : 45 * (scene % 8));
        clear_stage(&level);
        add_straight_wall(&r, f);
        grz_shape body = random_body(&r, in_frame(f, -30, 0), uniform(&r, 1, 10));
        put_above(&body, f, 0);
        grz_slide_contact contacts[8];
        const grz_slide_options options = {.contacts = contacts, .contact_capacity = 8};
        const double along = uniform(&r, -1.5, 1.5);
        const grz_vec move = frame_vector(f, along * (scene % 5 ? 1 : 8), uniform(&r, 0.1, 9));
        for (int32_t tick = 0; tick < (scene % 5 ? 50 : 6); tick++) {
            const grz_slid slid = slide(&level, &body, move, &options);
            EXPECT(scene, fabs(dot(slid.travel, f.right) - dot(move, f.right)) < 1.0 / 16);
            EXPECT(scene, fabs(extent(&body, f, 0, 1)) < 1.0 / 16);
            EXPECT(scene, fabs(dot(slid.velocity, f.right) - dot(move, f.right)) < 1.0 / 16);
            EXPECT(scene, slid.on_wall && slid.contact_count > 0 && slid.contact_count <= 8);
            for (int32_t i = 0; i < slid.contact_count; i++) {
                EXPECT(scene, degrees_between(contacts[i].normal, frame_vector(f, 0, -1)) < 0.3);
            }
        }
    }
}

static grz_shape mirrored(grz_shape shape, bool flip_x, int32_t quarters) {
    assert_ok(grz_place(&shape, &shape, &(grz_pose){.flip_x = flip_x, .angle = 90 * quarters}));
    return shape;
}

TEST(no_direction_is_favoured) {
    static stage image;
    for (int32_t scene = 0; scene < 1000; scene++) {
        rng r = {(uint64_t)scene};
        const frame f = {{0, 0}, {1, 0}};
        const bool flip = scene % 2;
        const int32_t quarters = scene / 2 % 4;
        clear_stage(&level);
        clear_stage(&image);
        for (int32_t i = 0; i < 6; i++) {
            const grz_vec at = heading(60 * i, uniform(&r, 26, 34));
            add_shape(&level, random_body(&r, at, 20));
            add_shape(&image, mirrored(level.shapes[i], flip, quarters));
        }
        grz_shape body = random_body(&r, f.origin, 5);
        grz_shape twin = mirrored(body, flip, quarters);
        const grz_vec move = heading(uniform(&r, 0, 360), 1.7);
        grz_shape arrow;
        assert_ok(grz_point(&arrow, move.x, move.y));
        arrow = mirrored(arrow, flip, quarters);
        for (int32_t tick = 0; tick < 40; tick++) {
            slide(&level, &body, move, NULL);
            slide(&image, &twin, grz_position(&arrow), NULL);
        }
        body = mirrored(body, flip, quarters);
        EXPECT(scene, grz_bounds(&body).x == grz_bounds(&twin).x &&
                          grz_bounds(&body).y == grz_bounds(&twin).y);
    }
}

TEST(a_body_pressed_into_a_corner_comes_to_rest) {
    for (int32_t scene = 0; scene < 3000; scene++) {
        rng r = {(uint64_t)scene};
        const frame f = random_frame(&r, scene % 4 ? uniform(&r, 0, 360) : 45 * (scene / 4 % 8));
        const double half = scene % 8 ? uniform(&r, 12, 80) : 45; /* of the corner's angle */
        const grz_vec arm = heading(half - 90, 150);
        const grz_vec profile[] = {{-arm.x, arm.y}, {0, 0}, arm};
        clear_stage(&level);
        add_ground(&level, &r, f, profile, 3);
        const double size = uniform(&r, 1, 8);
        grz_shape body = random_body(&r, in_frame(f, 0, -size / sin(half * RADIANS) - 3), size);
        const double slant = uniform(&r, -0.8, 0.8) * (90 - half);
        const grz_vec press = heading(90 + slant, uniform(&r, 2, 9));
        const grz_vec move = frame_vector(f, press.x, press.y);
        grz_slide_options options = random_options(&r);
        if (options.max_slope > 0) {
            /* A walker would stroll up any side that is a floor. */
            options.up = frame_vector(f, 0, -1);
            options.max_slope = fmin(options.max_slope, 88 - half);
        }
        int32_t still = 0;
        for (int32_t tick = 0; tick < 400 && still < 5; tick++) {
            const grz_slid slid = slide(&level, &body, move, &options);
            const bool moved = slid.travel.x != 0 || slid.travel.y != 0;
            EXPECT(scene, !moved || still == 0);
            still += !moved;
        }
        EXPECT(scene, still == 5 && fabs(clearance(&level, &body) - 0.02) < 0.021);
    }
}

TEST(a_steady_move_never_goes_round_in_circles) {
    enum { TICKS = 120 };
    /* Pixels hand the body from a floor to a wall and back, or round a longer loop. */
    static const int32_t rare[] = {4876,  9509,  9612,  10316, 15812, 17146,  29106,   33680,
                                   34526, 40738, 41658, 42380, 45268, 48914,  52170,   56490,
                                   60138, 60730, 63142, 69562, 91214, 153262, NO_SCENE};
    for (int32_t scene = 0; scene != NO_SCENE; scene = next_scene(scene, 600, rare)) {
        rng r = {(uint64_t)scene};
        const frame f = random_frame(&r, 0);
        clear_stage(&level);
        if (scene % 2) {
            add_clutter(&r, f);
        } else {
            /* A cave of pixels. */
            add_blank_mask(&level, in_frame(f, -40, -40), 80, 80);
            for (int32_t i = 0; i < 6; i++) {
                const grz_vec at = random_place(&r, (frame){{40, 40}, {1, 0}}, i < 2 ? 0 : 14);
                const grz_shape brush = random_body(&r, at, i ? 20 : 200);
                assert_ok(grz_mask_paint(&level.mask, &brush, i == 0));
            }
        }
        grz_shape body = random_body(&r, f.origin, uniform(&r, 1, 6));
        const grz_slide_options options = random_options(&r);
        const grz_vec move = heading(uniform(&r, 0, 360), uniform(&r, 0.5, 5));
        grz_fixed_vec visited[TICKS];
        for (int32_t tick = 0; tick < TICKS; tick++) {
            visited[tick] = body.points[0];
            const grz_slid slid = slide(&level, &body, move, &options);
            if (dot(slid.travel, slid.travel) == 0) {
                break;
            }
            for (int32_t i = 0; i < tick; i++) {
                EXPECT(scene, visited[i].x != body.points[0].x || visited[i].y != body.points[0].y);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_free_body_stays_free_and_in_its_pen_in_any_order),
        cmocka_unit_test(the_push_out_is_the_shortest_that_clears_everything),
        cmocka_unit_test(a_wall_of_many_pieces_keeps_the_move_along_it_and_has_one_normal),
        cmocka_unit_test(no_direction_is_favoured),
        cmocka_unit_test(a_body_pressed_into_a_corner_comes_to_rest),
        cmocka_unit_test(a_steady_move_never_goes_round_in_circles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

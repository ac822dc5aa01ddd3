/* Seeded scenes in which a world's move and slide must agree, bit for bit, with the call on plain
 * values, and with a second world that is rolled back in the middle of ticks. */
#include <string.h>

#include "fixture.h"

enum { MOST_THINGS = 100, CAPACITY = 128, HERO_LAYER = 1, OTHER_LAYER = 2 };

typedef struct thing {
    grz_hitbox parts[2];
    int32_t part_count; /* 0 for a body with one hitbox */
    grz_body_options options;
    grz_pose pose, previous;
    grz_vec speed;
    double spin;
    grz_body body;
} thing;

typedef struct scene {
    rng r;
    grz_world *worlds[2];
    thing things[MOST_THINGS];
    int32_t count;
    grz_shape shape; /* the hero on plain values */
    grz_body hero;
    grz_slide_options options;

    grz_obstacle obstacles[2 * MOST_THINGS + 1];
    grz_slide_contact names[2 * MOST_THINGS + 1]; /* what the world calls each */
    int32_t obstacle_count;
} scene;

static grz_shape random_convex(rng *r, double size) {
    const double a = random_real(r, size / 3, size);
    const double b = random_real(r, size / 8, size / 2);
    const double x = random_real(r, -4, 4);
    grz_shape shape;
    switch (random_int(r, 0, 3)) {
    case 0:
        assert_ok(grz_circle(&shape, x, -x, b));
        break;
    case 1:
        assert_ok(grz_capsule(&shape, -a / 2, x, a / 2, 0, b / 2));
        break;
    case 2:
        assert_ok(grz_turned_box(&shape, x, 0, a, b, 9 * x));
        break;
    default:
        assert_ok(grz_box(&shape, -a / 2, x, a, b));
    }
    return shape;
}

static void add_thing(scene *s, thing *t, double size) {
    rng *r = &s->r;
    *t = (thing){.part_count = random_chance(r, 15) ? 2 : 0};
    t->parts[0] = (grz_hitbox){.name = "own", .shape = random_convex(r, size)};
    t->parts[1] = (grz_hitbox){.name = random_chance(r, 50) ? "own" : "other",
                               .shape = random_convex(r, size)};
    const bool is_mask = random_chance(r, 10);
    if (is_mask) {
        assert_ok(grz_mask_shape(&t->parts[0].shape, sample_masks()[random_int(r, 0, 1)], 0.3, 0));
    }
    t->options.layer_mask = random_chance(r, 10) ? OTHER_LAYER : 0;
    t->options.solid = random_chance(r, 75);
    t->options.one_way = random_chance(r, 25);
    t->options.scenery = random_chance(r, 50);
    t->options.disabled = random_chance(r, 5);
    t->pose.x = random_real(r, 30, 130);
    t->pose.y = random_real(r, 30, 90);
    if (random_chance(r, 60)) {
        t->speed.x = random_real(r, -2, 2);
        t->speed.y = random_real(r, -2, 2);
    }
    t->spin =
        !is_mask && t->part_count == 0 && random_chance(r, 30) ? random_real(r, -2.7, 2.7) : 0;
    assert_ok(grz_world_add(s->worlds[0], &t->parts[0].shape, t->pose.x, t->pose.y, &t->options,
                            &t->body));
    if (t->part_count > 0) {
        const grz_part_layers other = {.name = "other", .layer_mask = OTHER_LAYER};
        assert_ok(grz_world_set_parts(s->worlds[0], t->body, t->parts, 2,
                                      &(grz_part_options){.layers = &other, .layer_count = 1}));
    }
}

static void make_scene(scene *s, int32_t seed) {
    const bool crowded = seed % 20 == 0;
    rng *r = &s->r;
    *r = (rng){(uint64_t)seed};
    for (int32_t i = 0; i < 2; i++) {
        s->worlds[i] = new_world();
        lend_scene(s->worlds[i]);
    }
    s->count = crowded ? MOST_THINGS : 10;
    for (int32_t i = 0; i < s->count; i++) {
        add_thing(s, &s->things[i], crowded ? 6 : 50);
    }
    const grz_shape hitbox = random_convex(r, 14);
    const grz_pose pose = {.x = random_real(r, 60, 100), .y = 12.3};
    assert_ok(grz_place(&s->shape, &hitbox, &pose));
    assert_ok(grz_world_add(s->worlds[0], &hitbox, pose.x, pose.y,
                            OPTIONS(.layers = HERO_LAYER, .fast = seed % 2, .solid = seed % 3 == 0),
                            &s->hero));
    s->options = (grz_slide_options){
        .up.y = seed % 5 ? -1 : 0, .max_slope = 55, .step_up = 3.3, .snap_down = 4.1};
    copy_world(s->worlds[1], s->worlds[0]);
}

static void move_thing(scene *s, thing *t, int32_t tick) {
    const bool jumps = random_chance(&s->r, 1);
    const double sign = tick / 20 % 2 ? -1 : 1;
    t->previous = t->pose;
    t->pose.x += sign * t->speed.x;
    t->pose.y += sign * t->speed.y;
    t->pose.angle += sign * t->spin;
    t->previous = jumps ? t->pose : t->previous;
    for (int32_t i = 0; i < 2; i++) {
        assert_ok(grz_world_rotate_to(s->worlds[i], t->body, t->pose.angle));
        assert_ok((jumps ? grz_world_teleport : grz_world_move_to)(s->worlds[i], t->body, t->pose.x,
                                                                   t->pose.y));
    }
}

static void list_obstacles(scene *s, bool moving) {
    s->obstacles[0] = (grz_obstacle){.map = scene_map()};
    s->names[0] = (grz_slide_contact){.obstacle = -1};
    s->obstacle_count = 1;
    for (const thing *t = s->things; t < s->things + s->count; t++) {
        const bool blocks = t->options.solid || t->options.one_way;
        for (int32_t i = 0; i < (t->part_count ? 2 : 1); i++) {
            if (t->options.disabled || t->options.layer_mask ||
                strcmp(t->parts[i].name, "other") == 0) {
                continue;
            }
            s->names[s->obstacle_count] =
                (grz_slide_contact){.obstacle = t->part_count ? i : -1, .body = t->body};
            s->obstacles[s->obstacle_count++] =
                (grz_obstacle){.shape = &t->parts[i].shape,
                               .pose = &t->pose,
                               .previous = moving && blocks ? &t->previous : NULL,
                               .one_way.y = -t->options.one_way,
                               .trigger = !t->options.solid};
        }
    }
}

static void assert_same_vec(grz_vec a, grz_vec b) {
    assert_exactly(a.x, b.x);
    assert_exactly(a.y, b.y);
}

static bool is_same_contact(const scene *s, const grz_slide_contact *actual,
                            const grz_slide_contact *plain) {
    const grz_slide_contact *name = &s->names[plain->obstacle];
    return actual->body == name->body && actual->obstacle == name->obstacle &&
           actual->trigger == plain->trigger && actual->cell.column == plain->cell.column &&
           actual->cell.row == plain->cell.row && actual->normal.x == plain->normal.x &&
           actual->normal.y == plain->normal.y && actual->point.x == plain->point.x &&
           actual->point.y == plain->point.y;
}

/* A mover that is near and does not touch can make a trigger come sooner in the list. */
static int32_t place_of_contact(const scene *s, const grz_slide_contact *actual,
                                const grz_slide_contact *plain, int32_t count) {
    int32_t place = 0;
    while (place < count && !is_same_contact(s, actual, &plain[place])) {
        place++;
    }
    assert_true(place < count);
    return place;
}

static uint32_t flags_of(const grz_slid *slid) {
    return (uint32_t)(slid->on_floor | slid->on_wall << 1 | slid->on_ceiling << 2 |
                      slid->stuck << 3 | slid->crushed << 4);
}

/* Returns what the call on plain values says. */
static grz_slid slide_all(scene *s, grz_vec move, bool first_of_tick) {
    grz_slide_contact expected[CAPACITY];
    grz_slide_contact contacts[CAPACITY];
    grz_slide_options options = s->options;
    grz_slid plain;
    options.contacts = expected;
    options.contact_capacity = CAPACITY;
    list_obstacles(s, first_of_tick);
    assert_ok(grz_move_and_slide(&s->shape, move.x, move.y, s->obstacles, s->obstacle_count,
                                 &options, &plain));
    assert_true(plain.contact_count <= CAPACITY);
    int32_t places[CAPACITY] = {0};
    for (int32_t i = 0; i < 2; i++) {
        const bool lists = i == 0 || random_chance(&s->r, 70);
        grz_slid slid;
        options.contacts = lists ? contacts : NULL;
        options.contact_capacity = lists ? CAPACITY : 0;
        assert_ok(grz_world_move_and_slide(s->worlds[i], s->hero, move.x, move.y, &options, &slid));
        assert_same_vec(slid.travel, plain.travel);
        assert_same_vec(slid.carried, plain.carried);
        assert_same_vec(slid.velocity, plain.velocity);
        assert_int_equal(flags_of(&slid), flags_of(&plain));
        assert_int_equal(slid.contact_count, lists ? plain.contact_count : 0);
        for (int32_t k = 0; k < slid.contact_count; k++) {
            const int32_t place = place_of_contact(s, &contacts[k], expected, plain.contact_count);
            places[k] = i == 0 ? place : places[k];
            assert_int_equal(place, places[k]);
        }
        if (slid.on_floor) {
            assert_true(is_same_contact(s, &slid.floor, &plain.floor));
        }
    }
    return plain;
}

static void maybe_roll_back(scene *s) {
    if (random_chance(&s->r, 8)) {
        assert_int_equal(grz_world_hash(s->worlds[0]), grz_world_hash(s->worlds[1]));
        assert_ok(grz_world_move_by(s->worlds[1], s->hero, 70, 9));
        assert_true(grz_world_step(s->worlds[1]) >= 0);
        copy_world(s->worlds[1], s->worlds[0]);
    }
}

TEST(a_world_agrees_with_plain_values_and_with_its_rollback) {
    static scene s;
    int32_t carried = 0;
    int32_t crushed = 0;
    for (int32_t seed = 1; seed <= 600; seed++) {
        make_scene(&s, seed);
        const double speed = s.count == MOST_THINGS ? 100 : 3;
        for (int32_t tick = 0; tick < (s.count == MOST_THINGS ? 10 : 60); tick++) {
            for (int32_t i = 0; i < s.count; i++) {
                move_thing(&s, &s.things[i], tick);
            }
            for (int32_t round = 0, rounds = random_int(&s.r, 1, 2); round < rounds; round++) {
                maybe_roll_back(&s);
                const double dx = random_real(&s.r, -speed, speed);
                const double dy =
                    random_real(&s.r, 0, speed) * (grz_bounds(&s.shape).y > 130 ? -9 : 1);
                const grz_slid slid = slide_all(&s, (grz_vec){dx, dy}, round == 0);
                carried += slid.carried.x != 0;
                crushed += slid.crushed;
            }
            maybe_roll_back(&s);
            assert_int_equal(grz_world_step(s.worlds[0]), grz_world_step(s.worlds[1]));
            assert_int_equal(events_digest(s.worlds[0]), events_digest(s.worlds[1]));
        }
        grz_world_destroy(s.worlds[0]);
        grz_world_destroy(s.worlds[1]);
    }
    assert_in_range(carried, 2000, INT32_MAX);
    assert_in_range(crushed, 20, INT32_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_agrees_with_plain_values_and_with_its_rollback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

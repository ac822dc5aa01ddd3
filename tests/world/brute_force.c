/* Larger worlds in which few bodies move or all do, with parts, scenery and many kinds of layers,
 * against loops over every pair of parts. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "fixture.h"

enum { BODIES = 200, CELLS = 80, MAX_EVENTS = 20000 };

typedef struct plain_part {
    grz_shape shape;
    uint32_t layers, layer_mask, bit; /* layers of 0 are the body's */
} plain_part;

typedef struct plain_body {
    grz_body handle;
    grz_body_options options;
    grz_vec at, from;
    plain_part parts[4];
    int32_t count;
    grz_rect path; /* holds it from the last step to now */
} plain_body;

typedef struct scene_rules {
    int32_t field, kinds_of_layers, percent_fast;
    bool boxes, map;
} scene_rules;

/* Partners from BODIES up are the map's cells. */
typedef struct scene {
    scene_rules rules;
    grz_world *world;
    grz_world *twin; /* omits stay events, and is rolled back to `world` before each step */
    plain_body bodies[BODIES];
    grz_body touching[BODIES][BODIES + CELLS][2];
    grz_event expected[MAX_EVENTS], events[MAX_EVENTS];
    int32_t count;
    uint8_t snapshot[GRZ_SNAPSHOT_BYTES(5 * BODIES, MAX_EVENTS)];
} scene;

static plain_part placed(const plain_body *body, int32_t index, grz_vec at) {
    plain_part part = body->parts[index];
    assert_ok(grz_shift(&part.shape, at.x, at.y));
    part.layers = part.layers ? part.layers : body->options.layers;
    part.layer_mask = part.layer_mask ? part.layer_mask : body->options.layer_mask;
    return part;
}

static bool is_on(const plain_body *body) {
    return body->handle && !body->options.disabled;
}

/* With `sweep`, the parts that hit first; without, all that overlap. The time is 2 if none do. */
static grz_event test_parts(const plain_body *a, const plain_body *b, bool at_start, bool sweep) {
    grz_event event = {.swept = sweep, .time = 2};
    for (int32_t i = 0; i < a->count * b->count; i++) {
        const plain_part p = placed(a, i / b->count, at_start ? a->from : a->at);
        const plain_part q = placed(b, i % b->count, at_start ? b->from : b->at);
        grz_impact hit = {.time = 1};
        if (!(p.layers & q.layer_mask) || !(q.layers & p.layer_mask)) {
            continue;
        }
        if (sweep) {
            assert_ok(grz_sweep(&p.shape, a->at.x - a->from.x - (b->at.x - b->from.x),
                                a->at.y - a->from.y - (b->at.y - b->from.y), &q.shape, NULL, &hit));
        }
        if ((sweep ? hit.hit : grz_overlap(&p.shape, &q.shape)) && hit.time <= event.time) {
            event.a_parts = (hit.time < event.time ? 0 : event.a_parts) | p.bit;
            event.b_parts = (hit.time < event.time ? 0 : event.b_parts) | q.bit;
            event.time = hit.time;
        }
    }
    return event;
}

static bool paths_touch(grz_rect a, grz_rect b) {
    return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height &&
           b.y <= a.y + a.height;
}

static void compare_pair(scene *s, int32_t low, int32_t high, const plain_body *b) {
    const plain_body *a = &s->bodies[low];
    grz_body *old = s->touching[low][high];
    const bool touched = old[0] && old[0] == a->handle && old[1] == b->handle;
    grz_event event = {.time = 2};
    if (is_on(a) && b->count > 0 && (high >= BODIES || is_on(b)) &&
        !(a->options.scenery && b->options.scenery) && paths_touch(a->path, b->path)) {
        const bool sweep = (a->options.fast || b->options.fast) &&
                           !(touched && test_parts(a, b, true, false).time < 2);
        event = test_parts(a, b, sweep, sweep);
    }
    assert_true(s->count + 2 <= MAX_EVENTS);
    if (old[0] && !(touched && event.time < 2)) {
        s->expected[s->count++] =
            (grz_event){.kind = GRZ_EXIT, .a = old[0], .b = old[1], .time = 1};
    }
    old[0] = GRZ_NO_BODY;
    if (event.time < 2) {
        event.kind = touched ? GRZ_STAY : GRZ_ENTER;
        event.a = old[0] = a->handle;
        event.b = old[1] = b->handle;
        s->expected[s->count++] = event;
    }
}

/* A tile is like scenery. */
static plain_body tile_as_body(int32_t place) {
    const int32_t row = place / 10;
    plain_body tile = {
        .options = {.layers = SCENE_MAP_LAYER, .layer_mask = UINT32_MAX, .scenery = true},
        .path = {place % 10 * 16, row * 16, 16, 16}};
    grz_cell cell;
    assert_ok(grz_tilemap_at(scene_map(), tile.path.x, tile.path.y, &cell));
    assert_ok(grz_box(&tile.parts[0].shape, tile.path.x, tile.path.y, 16, 16));
    tile.count = cell.kind != GRZ_TILE_EMPTY;
    return tile;
}

static void find_path(plain_body *body) {
    double reach = 0;
    for (int32_t i = 0; i < body->count; i++) {
        const grz_rect box = grz_bounds(&body->parts[i].shape);
        reach = fmax(reach, fmax(fabs(box.x) + box.width, fabs(box.y) + box.height));
    }
    reach += fmax(fabs(body->at.x - body->from.x), fabs(body->at.y - body->from.y));
    body->path = (grz_rect){body->at.x - reach, body->at.y - reach, 2 * reach, 2 * reach};
}

static void expect_events(scene *s) {
    static plain_body tiles[CELLS];
    s->count = 0;
    for (int32_t i = 0; i < BODIES; i++) {
        find_path(&s->bodies[i]);
        tiles[i % CELLS] = tile_as_body(i % CELLS);
    }
    for (int32_t low = 0; low < BODIES; low++) {
        for (int32_t high = low + 1; high < BODIES; high++) {
            compare_pair(s, low, high, &s->bodies[high]);
        }
    }
    for (int32_t i = 0; s->rules.map && i < BODIES * CELLS; i++) {
        compare_pair(s, i / CELLS, BODIES + i % CELLS, &tiles[i % CELLS]);
    }
    /* An insertion sort, which is stable, brings the swept ones to the front by time. */
    for (int32_t i = 0; i < s->count; i++) {
        const grz_event event = s->expected[i];
        int32_t place = i;
        for (; event.swept && place > 0 &&
               (!s->expected[place - 1].swept || s->expected[place - 1].time > event.time);
             place--) {
            s->expected[place] = s->expected[place - 1];
        }
        s->expected[place] = event;
    }
}

static void check_step(scene *s) {
    assert_ok(grz_world_snapshot(s->world, s->snapshot, sizeof s->snapshot));
    assert_ok(grz_world_restore(s->twin, s->snapshot, sizeof s->snapshot));
    expect_events(s);
    assert_int_equal(grz_world_step(s->world), s->count);
    assert_int_equal(grz_world_events(s->world, s->events, MAX_EVENTS), s->count);
    const int32_t twin_count = grz_world_step(s->twin);
    int32_t changes = 0;
    for (int32_t i = 0; i < s->count; i++) {
        const grz_event *event = &s->events[i];
        const grz_event *expected = &s->expected[i];
        const bool swapped = event->a != expected->a;
        assert_true(event->kind == expected->kind && event->swept == expected->swept);
        assert_int_equal(event->a, swapped ? expected->b : expected->a);
        assert_int_equal(event->b, swapped ? expected->a : expected->b);
        assert_int_equal(event->a_parts, swapped ? expected->b_parts : expected->a_parts);
        assert_int_equal(event->b_parts, swapped ? expected->a_parts : expected->b_parts);
        assert_exactly(event->time, expected->time);
        if (event->kind != GRZ_STAY) {
            const grz_event other = grz_world_event(s->twin, changes++);
            assert_memory_equal(&other, event, sizeof other);
        }
    }
    assert_int_equal(twin_count, changes);
    assert_int_equal(grz_world_hash(s->twin), grz_world_hash(s->world));
    for (int32_t i = 0; i < BODIES; i++) {
        s->bodies[i].from = s->bodies[i].at;
    }
}

static void give_options(const scene *s, plain_body *body, rng *r) {
    const uint32_t kind = (uint32_t)random_int(r, 0, s->rules.kinds_of_layers - 1);
    body->from = body->options.disabled ? body->at : body->from;
    body->options =
        (grz_body_options){.user = kind, .layers = kind % 15 + 1, .layer_mask = 15 - kind / 3 % 15};
    body->options.fast = random_chance(r, s->rules.percent_fast);
    body->options.scenery = random_chance(r, 15);
    body->options.disabled = random_chance(r, 5);
    assert_ok(grz_world_set_options(s->world, body->handle, &body->options));
}

static void give_shape(const scene *s, plain_body *body, rng *r) {
    if (s->rules.boxes || random_chance(r, 80)) {
        body->count = 1;
        body->parts[0] = (plain_part){.shape = random_hitbox(r)};
        const grz_rect box = grz_bounds(&body->parts[0].shape);
        if (s->rules.boxes) {
            assert_ok(grz_box(&body->parts[0].shape, box.x, box.y, box.width, box.height));
        }
        assert_ok(grz_world_set_shape(s->world, body->handle, &body->parts[0].shape));
        return;
    }
    const random_parts parts = make_random_parts(r);
    assert_ok(set_random_parts(s->world, body->handle, &parts));
    body->count = parts.count;
    for (int32_t i = 0; i < parts.count; i++) {
        body->parts[i] = (plain_part){.layers = i % 2 ? parts.odd.layers : 0,
                                      .layer_mask = i % 2 ? parts.odd.layer_mask : 0,
                                      .bit = 1U << i};
        assert_ok(grz_place(&body->parts[i].shape, &parts.hitboxes[i].shape, &parts.pose));
    }
}

static grz_vec random_vec(rng *r, int32_t reach) {
    const double x = random_length(r, -reach, reach);
    return (grz_vec){x, random_length(r, -reach, reach)};
}

static void add_body(scene *s, rng *r) {
    const grz_vec at = random_vec(r, s->rules.field);
    grz_body handle;
    assert_ok(grz_world_add(s->world, &(grz_shape){0}, at.x, at.y, NULL, &handle));
    plain_body *body = &s->bodies[grz_body_index(handle)];
    *body = (plain_body){.handle = handle, .at = at, .from = at};
    give_options(s, body, r);
    give_shape(s, body, r);
}

static void stir(scene *s, rng *r, int32_t percent) {
    grz_body movers[BODIES];
    grz_vec positions[BODIES];
    int32_t count = 0;
    for (plain_body *body = s->bodies; body < s->bodies + BODIES; body++) {
        const int32_t choice = random_int(r, 0, 29);
        if (!random_chance(r, percent)) {
            continue;
        }
        if (!body->handle) {
            add_body(s, r);
        } else if (choice == 0) {
            assert_ok(grz_world_remove(s->world, body->handle));
            body->handle = GRZ_NO_BODY;
        } else if (choice < 3) {
            (choice == 1 ? give_options : give_shape)(s, body, r);
        } else {
            const grz_vec by = random_vec(r, choice == 3 ? 150 : 6);
            movers[count] = body->handle;
            positions[count++] = body->at = (grz_vec){body->at.x + by.x, body->at.y + by.y};
        }
    }
    assert_ok(grz_world_move_many(s->world, movers, positions, count));
}

static int32_t parts_wanted(const plain_body *body, const grz_world_query *query,
                            plain_part *parts) {
    int32_t count = 0;
    for (int32_t i = 0; is_on(body) && body->handle != query->ignore && i < body->count; i++) {
        parts[count] = placed(body, i, body->at);
        count += (parts[count].layers & query->layers) != 0;
    }
    return count;
}

static void check_overlap(const scene *s, const grz_shape *shape, const grz_world_query *query) {
    grz_body found[BODIES];
    const int32_t total = grz_world_overlap(s->world, shape, query, found, BODIES);
    int32_t count = 0;
    for (const plain_body *body = s->bodies; body < s->bodies + BODIES; body++) {
        plain_part parts[4];
        bool overlaps = false;
        for (int32_t i = parts_wanted(body, query, parts) - 1; i >= 0; i--) {
            overlaps |= grz_overlap(shape, &parts[i].shape);
        }
        assert_true(!overlaps || (count < total && found[count++] == body->handle));
    }
    assert_int_equal(total, count);
}

static void check_first_hit(const scene *s, const grz_shape *shape, grz_vec by,
                            grz_world_query query) {
    grz_world_hit expected = {.impact.time = 2};
    int32_t total = 0;
    for (const plain_body *body = s->bodies; body < s->bodies + BODIES; body++) {
        plain_part parts[4];
        bool is_hit = false;
        for (int32_t i = parts_wanted(body, &query, parts) - 1; i >= 0; i--) {
            grz_impact hit;
            assert_ok(grz_sweep(shape, by.x, by.y, &parts[i].shape, NULL, &hit));
            is_hit |= hit.hit;
            if (hit.hit && hit.time < expected.impact.time) {
                expected = (grz_world_hit){.body = body->handle, .impact = hit};
            }
            if (hit.hit && hit.time == expected.impact.time && expected.body == body->handle) {
                expected.parts |= parts[i].bit;
            }
        }
        total += is_hit;
    }
    grz_world_hit of_all;
    grz_world_hit first;
    assert_int_equal(grz_world_sweep(s->world, shape, by.x, by.y, &query, &of_all, 1), total);
    query.first_only = true;
    assert_int_equal(grz_world_sweep(s->world, shape, by.x, by.y, &query, NULL, 0), total > 0);
    assert_int_equal(grz_world_sweep(s->world, shape, by.x, by.y, &query, &first, 1), total > 0);
    assert_true(first.body == expected.body && of_all.body == first.body &&
                first.parts == expected.parts);
    assert_exactly(first.impact.time, total ? expected.impact.time : 1);
    assert_memory_equal(&first.impact.stop, &of_all.impact.stop, sizeof(grz_vec));
}

/* A mask is measured a pixel at a time, which gives its gap but not the depth of its spans. */
static double slow_distance(const grz_shape *a, const grz_shape *b) {
    if (a->kind != GRZ_MASK && b->kind != GRZ_MASK) {
        grz_contact contact;
        return grz_measure(a, b, &contact) == GRZ_OK ? contact.distance : INFINITY;
    }
    const grz_shape *mask = a->kind == GRZ_MASK ? a : b;
    const grz_vec corner = grz_position(mask);
    const int32_t side = mask->mask->width;
    double least = INFINITY;
    for (int32_t y = 0; y < side; y++) {
        for (int32_t x = 0; x < side; x++) {
            if (grz_mask_get(mask->mask, mask->flip_x ? side - 1 - x : x,
                             mask->flip_y ? side - 1 - y : y)) {
                grz_shape pixel;
                assert_ok(grz_box(&pixel, corner.x + x, corner.y + y, 1, 1));
                least = fmin(least, slow_distance(mask == a ? &pixel : a, mask == a ? b : &pixel));
            }
        }
    }
    return least;
}

static void check_nearest(const scene *s, const grz_shape *shape, double reach,
                          const grz_world_query *query, int32_t k) {
    grz_world_neighbour all[BODIES];
    grz_world_neighbour few[BODIES];
    const int32_t total = grz_world_nearest(s->world, shape, reach, query, all, BODIES);
    int32_t count = 0;
    for (const plain_body *body = s->bodies; body < s->bodies + BODIES; body++) {
        plain_part parts[4];
        double least = INFINITY;
        bool has_mask = shape->kind == GRZ_MASK;
        for (int32_t i = parts_wanted(body, query, parts) - 1; i >= 0; i--) {
            if (reach > GRZ_MAX_RADIUS || grz_within(shape, &parts[i].shape, reach)) {
                least = fmin(least, slow_distance(shape, &parts[i].shape));
                has_mask |= parts[i].shape.kind == GRZ_MASK;
            }
        }
        count += least < INFINITY;
        for (int32_t i = 0; i < total; i++) {
            if (all[i].body == body->handle) {
                assert_int_equal(all[i].user, body->options.user);
                assert_true(has_mask && least <= 0
                                ? all[i].distance <= 0
                                : fabs(all[i].distance - least) <= has_mask / 65536.0);
            }
        }
    }
    assert_int_equal(total, count);
    for (int32_t i = 1; i < total; i++) {
        assert_true(all[i - 1].distance < all[i].distance ||
                    (all[i - 1].distance == all[i].distance &&
                     grz_body_index(all[i - 1].body) < grz_body_index(all[i].body)));
    }
    assert_int_equal(grz_world_nearest(s->world, shape, reach, query, few, k),
                     total < k ? total : k);
    for (int32_t i = 0; i < total && i < k; i++) {
        assert_true(few[i].body == all[i].body && few[i].distance == all[i].distance);
    }
}

static void check_queries(const scene *s, rng *r) {
    grz_world_query query = {.layers = (uint32_t)random_int(r, 1, 15) & ~(uint32_t)SCENE_MAP_LAYER};
    query.layers |= !query.layers;
    query.ignore = s->bodies[random_int(r, 0, BODIES - 1)].handle;
    const grz_vec at = random_vec(r, s->rules.field);
    const grz_vec far = random_vec(r, s->rules.field);
    grz_shape shape = random_hitbox(r);
    assert_ok(grz_shift(&shape, at.x, at.y));
    const double reach =
        random_chance(r, 10) && shape.kind != GRZ_MASK ? INFINITY : random_length(r, 0, 100);
    check_nearest(s, &shape, reach, &query, random_int(r, 0, 6));
    switch (random_int(r, 0, 4)) {
    case 0:
        assert_ok(grz_capsule(&shape, at.x, at.y, far.x, far.y, random_length(r, 0, 60)));
        break;
    case 1:
        assert_ok(grz_turned_box(&shape, at.x, at.y, s->rules.field, 3, far.x));
        break;
    case 2:
        assert_ok(grz_point(&shape, at.x, at.y));
        break;
    default:
        break;
    }
    check_overlap(s, &shape, &query);
    check_first_hit(s, &shape, random_vec(r, s->rules.field), query);
}

static void play(uint64_t seed, scene_rules rules) {
    static const int32_t percents[] = {100, 100, 0, 0, 0, 3, 3, 0, 10, 100, 40, 1, 0, 0, 3};
    scene *s = test_calloc(1, sizeof *s);
    rng r = {seed};
    s->rules = rules;
    assert_ok(grz_world_create(&s->world, NULL, grz_heap()));
    assert_ok(grz_world_create(&s->twin, &(grz_world_options){.bodies = 1, .omit_stay = true},
                               grz_heap()));
    grz_world *const both[] = {s->world, s->twin};
    for (int32_t i = 0; i < 2; i++) {
        lend_scene(both[i]);
        assert_ok(grz_world_set_map(both[i], rules.map ? scene_map() : NULL, SCENE_MAP_LAYER));
    }
    for (int32_t tick = 0; tick < 2 * COUNT_OF(percents); tick++) {
        stir(s, &r, percents[tick % COUNT_OF(percents)]);
        for (int32_t i = 0; i < 6; i++) {
            check_queries(s, &r);
        }
        check_step(s);
    }
    grz_world_destroy(s->world);
    grz_world_destroy(s->twin);
    test_free(s);
}

TEST(boxes_agree_with_brute_force) {
    play(1, (scene_rules){.field = 150, .kinds_of_layers = 1, .boxes = true});
    play(2, (scene_rules){.field = 250, .kinds_of_layers = 4, .boxes = true, .map = true});
}

TEST(shapes_and_parts_agree_with_brute_force) {
    play(3, (scene_rules){.field = 200, .kinds_of_layers = 2, .map = true});
    play(4, (scene_rules){.field = 400, .kinds_of_layers = 1, .percent_fast = 20});
}

TEST(many_kinds_of_layers_agree_with_brute_force) {
    play(5, (scene_rules){.field = 200, .kinds_of_layers = 45, .percent_fast = 10});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_agree_with_brute_force),
        cmocka_unit_test(shapes_and_parts_agree_with_brute_force),
        cmocka_unit_test(many_kinds_of_layers_agree_with_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

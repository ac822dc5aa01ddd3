/* The world against a slow model, which tries every pair with the public tests of two shapes. */
#include <string.h>

#include "fixture.h"

enum { MOST_BODIES = 160, MOST_EVENTS = 8000, MAP_CELLS = 80 };

typedef struct model_body {
    grz_body handle; /* GRZ_NO_BODY if there is none */
    grz_shape hitbox;
    grz_vec at, from;
    grz_body_options options;
} model_body;

/* Partners from MOST_BODIES up are the map's cells. */
typedef struct model {
    grz_world *world;
    int32_t size, field;
    bool plain; /* slow boxes on two layers, for which a step takes a short cut */
    model_body bodies[MOST_BODIES];
    grz_event touching[MOST_BODIES][MOST_BODIES + MAP_CELLS];
    grz_event events[MOST_EVENTS];
    int32_t event_count;
} model;

static grz_shape placed(const model_body *body, grz_vec at) {
    grz_shape shape = body->hitbox;
    assert_ok(grz_shift(&shape, at.x, at.y));
    return shape;
}

static bool layers_meet(const model_body *a, const model_body *b) {
    return a->options.layers & b->options.layer_mask && b->options.layers & a->options.layer_mask;
}

/* A mask moves as its pixels, one by one. Only the time of that is kept. */
static grz_impact slow_sweep(const grz_shape *mover, grz_vec by, const grz_shape *obstacle) {
    grz_impact first = {.time = 2};
    if (mover->kind != GRZ_MASK) {
        assert_ok(grz_sweep(mover, by.x, by.y, obstacle, NULL, &first));
        return first;
    }
    const grz_vec corner = grz_position(mover);
    const int32_t side = mover->mask->width;
    for (int32_t y = 0; y < side; y++) {
        for (int32_t x = 0; x < side; x++) {
            if (grz_mask_get(mover->mask, mover->flip_x ? side - 1 - x : x,
                             mover->flip_y ? side - 1 - y : y)) {
                grz_shape pixel;
                grz_box(&pixel, corner.x + x, corner.y + y, 1, 1);
                const grz_impact hit = slow_sweep(&pixel, by, obstacle);
                first = hit.hit && hit.time < first.time ? hit : first;
            }
        }
    }
    return first;
}

static grz_vec travel_of(const model_body *body) {
    return (grz_vec){body->at.x - body->from.x, body->at.y - body->from.y};
}

/* Fills in the time of `event`, and returns whether they touch. */
static bool slow_meet(const model_body *a, const model_body *b, bool sweep, bool touched,
                      grz_event *event) {
    const grz_shape shapes[] = {placed(a, a->from), placed(b, b->from), placed(a, a->at),
                                placed(b, b->at)};
    event->time = 1;
    if (!sweep || (touched && grz_overlap(&shapes[0], &shapes[1]))) {
        return grz_overlap(&shapes[2], &shapes[3]);
    }
    const grz_vec by = {travel_of(a).x - travel_of(b).x, travel_of(a).y - travel_of(b).y};
    const grz_impact hit = slow_sweep(&shapes[0], by, &shapes[1]);
    event->swept = true;
    event->time = hit.time;
    return hit.hit;
}

static bool slow_meet_tile(const model_body *a, grz_cell cell, bool touched, grz_event *event) {
    model_body tile = {0};
    grz_box(&tile.hitbox, cell.column * 16, cell.row * 16, 16, 16);
    if (cell.kind == GRZ_TILE_TRIGGER) {
        return slow_meet(a, &tile, a->options.fast, touched, event);
    }
    const grz_shape start = placed(a, a->from);
    grz_impact hit = {0};
    grz_cell first = {0};
    if (a->options.fast) {
        assert_ok(grz_tilemap_sweep(scene_map(), &start, travel_of(a).x, travel_of(a).y,
                                    &(grz_sweep_options){.ignore_leaving = true}, &hit, &first));
    }
    if (hit.hit && first.column == cell.column && first.row == cell.row &&
        !(touched && grz_overlap(&start, &tile.hitbox))) {
        event->swept = true;
        event->time = hit.time;
        return true;
    }
    return slow_meet(a, &tile, false, touched, event);
}

static bool same_pair(const grz_event *a, const grz_event *b) {
    return a->kind != GRZ_NO_EVENT &&
           ((a->a == b->a && a->b == b->b) || (a->a == b->b && a->b == b->a));
}

/* What one pair is now: GRZ_NO_EVENT if it does not touch. */
static grz_event slow_pair(const model *m, int32_t low, int32_t high) {
    const model_body tiles = {.options = {.layers = SCENE_MAP_LAYER, .layer_mask = UINT32_MAX}};
    const bool tile = high >= MOST_BODIES;
    const model_body *a = &m->bodies[low];
    const model_body *b = tile ? &tiles : &m->bodies[high];
    if (!a->handle || (!tile && !b->handle) || !layers_meet(a, b)) {
        return (grz_event){0};
    }
    const bool turned = !tile && b->options.layers < a->options.layers;
    const model_body *first = turned ? b : a;
    const model_body *second = turned ? a : b;
    grz_event event = {.a = first->handle,
                       .b = second->handle,
                       .a_user = first->options.user,
                       .b_user = second->options.user,
                       .a_layers = first->options.layers,
                       .b_layers = second->options.layers};
    const bool touched = same_pair(&m->touching[low][high], &event);
    event.kind = touched ? GRZ_STAY : GRZ_ENTER;
    if (!tile) {
        const bool fast = a->options.fast || b->options.fast;
        return slow_meet(a, b, fast, touched, &event) ? event : (grz_event){0};
    }
    const int32_t row = (high - MOST_BODIES) / 10;
    assert_ok(grz_tilemap_at(scene_map(), (high - MOST_BODIES) % 10 * 16, row * 16, &event.cell));
    return event.cell.kind != GRZ_TILE_EMPTY && slow_meet_tile(a, event.cell, touched, &event)
               ? event
               : (grz_event){0};
}

static void slow_compare(model *m, int32_t low, int32_t high) {
    const grz_event now = slow_pair(m, low, high);
    grz_event *old = &m->touching[low][high];
    assert_true(m->event_count + 2 <= MOST_EVENTS);
    if (old->kind != GRZ_NO_EVENT && now.kind != GRZ_STAY) {
        old->kind = GRZ_EXIT;
        old->swept = false;
        old->time = 1;
        m->events[m->event_count++] = *old;
    }
    if (now.kind != GRZ_NO_EVENT) {
        m->events[m->event_count++] = now;
    }
    *old = now;
}

static void slow_step(model *m) {
    m->event_count = 0;
    for (int32_t low = 0; low < m->size; low++) {
        for (int32_t high = low + 1; high < m->size; high++) {
            slow_compare(m, low, high);
        }
    }
    for (int32_t low = 0; low < m->size; low++) {
        for (int32_t cell = 0; cell < MAP_CELLS; cell++) {
            slow_compare(m, low, MOST_BODIES + cell);
        }
    }
    for (int32_t i = 0; i < m->size; i++) {
        m->bodies[i].from = m->bodies[i].at;
    }
}

/* A mask's time may differ in its last bits, so swept events are matched by their pair. */
static void check_step(model *m) {
    slow_step(m);
    assert_int_equal(grz_world_step(m->world), m->event_count);
    int32_t swept = 0;
    for (; grz_world_event(m->world, swept).swept; swept++) {
        assert_true(grz_world_event(m->world, swept - 1).time <=
                    grz_world_event(m->world, swept).time);
    }
    const size_t exact = offsetof(grz_event, time);
    for (int32_t i = 0, next = swept; i < m->event_count; i++) {
        const grz_event *expected = &m->events[i];
        grz_event event = grz_world_event(m->world, expected->swept ? 0 : next++);
        for (int32_t k = 1; expected->swept && k < swept && memcmp(&event, expected, exact) != 0;
             k++) {
            event = grz_world_event(m->world, k);
        }
        assert_memory_equal(&event, expected, exact);
        assert_near(event.time, expected->time, 1.0 / 32768);
    }
}

static bool query_wants(const grz_world_query *query, const model_body *body) {
    return body->handle && body->handle != query->ignore &&
           (!query->layers || query->layers & body->options.layers);
}

static void check_queries(const model *m, rng *r, const grz_shape *shape, grz_vec by) {
    grz_world_query query = {.ignore = m->bodies[random_int(r, 0, m->size - 1)].handle};
    query.layers = (uint32_t)random_int(r, 1, 3);
    grz_body found[MOST_BODIES];
    grz_world_hit hits[MOST_BODIES];
    const int32_t found_count = grz_world_overlap(m->world, shape, &query, found, MOST_BODIES);
    const int32_t hit_count =
        grz_world_sweep(m->world, shape, by.x, by.y, &query, hits, MOST_BODIES);

    int32_t overlaps = 0;
    int32_t sweeps = 0;
    for (const model_body *body = m->bodies; body < m->bodies + m->size; body++) {
        const grz_shape other = placed(body, body->at);
        if (query_wants(&query, body) && grz_overlap(shape, &other)) {
            assert_true(overlaps < found_count);
            assert_int_equal(found[overlaps++], body->handle);
        }
        sweeps += query_wants(&query, body) && slow_sweep(shape, by, &other).hit;
    }
    assert_int_equal(found_count, overlaps);
    assert_int_equal(hit_count, sweeps);
    for (int32_t i = 0; i < hit_count; i++) {
        const model_body *body = &m->bodies[hits[i].impact.index];
        const grz_shape other = placed(body, body->at);
        assert_int_equal(hits[i].body, body->handle);
        assert_int_equal(hits[i].user, body->options.user);
        assert_near(hits[i].impact.time, slow_sweep(shape, by, &other).time, 1.0 / 32768);
        assert_true(i == 0 || hits[i - 1].impact.time < hits[i].impact.time ||
                    (hits[i - 1].impact.time == hits[i].impact.time &&
                     hits[i - 1].impact.index < hits[i].impact.index));
    }
}

static void check_slide(model *m, model_body *body, grz_vec by) {
    grz_solid solids[MOST_BODIES] = {0};
    for (int32_t i = 0; i < m->size; i++) {
        const model_body *other = &m->bodies[i];
        if (other->handle && other != body && other->options.solid && layers_meet(body, other)) {
            const grz_shape shape = placed(other, other->at);
            solids[i].box = grz_bounds(&shape);
        }
    }
    const grz_shape shape = placed(body, body->at);
    const grz_rect start = grz_bounds(&shape);
    grz_rect box = start;
    grz_moved expected;
    grz_moved moved;
    assert_ok(grz_move(&box, by.x, by.y,
                       body->options.layer_mask & SCENE_MAP_LAYER ? scene_map() : NULL,
                       &(grz_move_options){.solids = solids, .solid_count = m->size}, &expected));
    assert_ok(grz_world_slide(m->world, body->handle, by.x, by.y, NULL, &moved));
    assert_int_equal(moved.blocked, expected.blocked);
    assert_int_equal(moved.stuck, expected.stuck);
    body->at = (grz_vec){body->at.x + box.x - start.x, body->at.y + box.y - start.y};
}

/* The model has no sweep of a mask against the map, so a fast mask is kept off its layer. */
static void settle_options(model *m, model_body *body) {
    grz_body_options *options = &body->options;
    if (m->plain) {
        const grz_rect box = grz_bounds(&body->hitbox);
        grz_box(&body->hitbox, box.x, box.y, box.width, box.height);
        assert_ok(grz_world_set_shape(m->world, body->handle, &body->hitbox));
        options->fast = false;
        options->layers = options->layers % 2 + 1;
        options->layer_mask = options->layers == 1 ? 0 : 1;
    }
    options->layers = options->layers ? options->layers : 1;
    options->layer_mask = options->layer_mask ? options->layer_mask : UINT32_MAX;
    if (options->fast && body->hitbox.kind == GRZ_MASK) {
        options->layer_mask = (options->layer_mask | 1) & ~(uint32_t)SCENE_MAP_LAYER;
    }
    assert_ok(grz_world_set_options(m->world, body->handle, options));
}

static void add_to_both(model *m, rng *r, grz_vec at) {
    model_body *body = m->bodies;
    while (body->handle) {
        body++;
    }
    *body = (model_body){.hitbox = random_hitbox(r), .at = at, .from = at};
    body->options = random_options(r);
    assert_ok(grz_world_add(m->world, &body->hitbox, at.x, at.y, &body->options, &body->handle));
    assert_int_equal(grz_body_index(body->handle), body - m->bodies);
    settle_options(m, body);
}

static void change_both(model *m, rng *r) {
    model_body *body = &m->bodies[random_int(r, 0, m->size - 1)];
    const int32_t reach = random_chance(r, 80) ? 8 : m->field;
    grz_vec at;
    grz_vec by;
    at.x = random_length(r, -m->field / 2, m->field);
    at.y = random_length(r, -m->field / 2, m->field);
    by.x = random_length(r, -reach, reach);
    by.y = random_chance(r, 20) ? 0 : random_length(r, -reach, reach);
    if (!body->handle) {
        add_to_both(m, r, at);
        return;
    }
    const grz_shape asker = placed(body, at);
    switch (random_int(r, 0, 11)) {
    case 0:
        assert_ok(grz_world_remove(m->world, body->handle));
        assert_false(grz_world_has(m->world, body->handle));
        body->handle = GRZ_NO_BODY;
        return;
    case 1:
        body->hitbox = random_hitbox(r);
        assert_ok(grz_world_set_shape(m->world, body->handle, &body->hitbox));
        settle_options(m, body);
        break;
    case 2:
        body->options = random_options(r);
        settle_options(m, body);
        break;
    case 3:
        assert_ok(grz_world_teleport(m->world, body->handle, at.x, at.y));
        body->at = body->from = at;
        break;
    case 4:
        assert_ok(grz_world_move_to(m->world, body->handle, at.x, at.y));
        body->at = at;
        break;
    case 5:
    case 6:
        check_queries(m, r, &asker, by);
        break;
    case 7:
    case 8:
        check_slide(m, body, by);
        break;
    default:
        assert_ok(grz_world_move_by(m->world, body->handle, by.x, by.y));
        body->at = (grz_vec){body->at.x + by.x, body->at.y + by.y};
    }
    assert_exactly(grz_world_position(m->world, body->handle).x, body->at.x);
    assert_exactly(grz_world_position(m->world, body->handle).y, body->at.y);
}

/* A step after moves alone keeps more of the last one's work. */
static void drift_both(model *m, rng *r) {
    for (model_body *body = m->bodies; body < m->bodies + m->size; body++) {
        if (body->handle) {
            body->at.x += random_length(r, -4, 4);
            assert_ok(grz_world_move_to(m->world, body->handle, body->at.x, body->at.y));
        }
    }
}

static void play(uint64_t seed, int32_t size, int32_t field, bool plain, int32_t steps) {
    model *m = test_calloc(1, sizeof *m);
    rng r = {seed};
    m->world = new_world();
    m->size = size;
    m->field = field;
    m->plain = plain;
    lend_scene(m->world);
    for (int32_t step = 0; step < steps; step++) {
        for (int32_t changes = random_int(&r, 0, size); changes > 0; changes--) {
            change_both(m, &r);
        }
        check_step(m);
        if (step % 4 == 0) {
            drift_both(m, &r);
            check_step(m);
        }
    }
    grz_world_destroy(m->world);
    test_free(m);
}

TEST(a_few_crowded_bodies_agree_with_the_model) {
    play(1, 12, 60, false, 2000);
    play(3, 12, 60, true, 2000);
}

TEST(many_bodies_agree_with_the_model) {
    play(2, MOST_BODIES, 250, false, 60);
    play(4, MOST_BODIES, 250, true, 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_few_crowded_bodies_agree_with_the_model),
        cmocka_unit_test(many_bodies_agree_with_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

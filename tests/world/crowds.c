/* Scenes of many boxes, each made to take another path through the broad phase and the sort,
 * against a loop over every pair. */
#include "fixture.h"

enum { BOXES = 700 };

typedef struct crowd_rules {
    int32_t field, percent_moving;
    int32_t percent_gone; /* removed, disabled, or on a layer that nothing collides with */
    int32_t kinds;        /* each collides with itself and with some of the others */
    int32_t giants;       /* the first boxes are as large as the field */
    int32_t pairs;        /* if not 0, a fixed world has this room, and kinds keep to themselves */
} crowd_rules;

typedef struct crowd_box {
    grz_body handle;
    grz_rect rect;
    grz_body_options options;
    bool gone;
} crowd_box;

typedef struct crowd {
    grz_world *world;
    crowd_box boxes[BOXES];
    bool touching[BOXES][BOXES];
} crowd;

static bool boxes_touch(const crowd_box *a, const crowd_box *b) {
    const grz_rect *p = &a->rect;
    const grz_rect *q = &b->rect;
    return p->x < q->x + q->width && q->x < p->x + p->width && p->y < q->y + q->height &&
           q->y < p->y + p->height && !a->gone && !b->gone &&
           (a->options.layers & b->options.layer_mask) &&
           (b->options.layers & a->options.layer_mask);
}

static void check_step(crowd *c) {
    const int32_t count = grz_world_step(c->world);
    int32_t next = 0;
    for (int32_t low = 0; low < BOXES; low++) {
        for (int32_t high = low + 1; high < BOXES; high++) {
            const crowd_box *a = &c->boxes[low];
            const crowd_box *b = &c->boxes[high];
            const bool now = boxes_touch(a, b);
            const bool before = c->touching[low][high];
            c->touching[low][high] = now;
            if (now || before) {
                const bool swapped = b->options.layers < a->options.layers;
                const grz_event_kind kind = before ? GRZ_STAY : GRZ_ENTER;
                assert_event(c->world, next, now ? kind : GRZ_EXIT, (swapped ? b : a)->handle,
                             (swapped ? a : b)->handle);
                next++;
            }
        }
    }
    assert_int_equal(count, next);
}

static void add_boxes(crowd *c, rng *r, crowd_rules rules) {
    for (int32_t i = 0; i < BOXES; i++) {
        crowd_box *box = &c->boxes[i];
        const int32_t kind = i % rules.kinds;
        const int32_t most = i < rules.giants ? rules.field : 16;
        box->rect.x = random_int(r, -rules.field, rules.field) / 2.0;
        box->rect.y = random_int(r, -rules.field, rules.field) / 2.0;
        box->rect.width = random_int(r, most / 4, most);
        box->rect.height = random_int(r, most / 4, most);
        box->options.layers = UINT32_C(1) << kind;
        box->options.layer_mask = rules.pairs ? box->options.layers : ~(UINT32_C(2) << kind);
        box->options.layer_mask &= INT32_MAX;
        box->handle = add_box(c->world, box->rect.x, box->rect.y, box->rect.width, box->rect.height,
                              &box->options);
    }
}

static void take_some_out(crowd *c, rng *r, int32_t percent) {
    for (int32_t i = 0; i < BOXES; i++) {
        const grz_body handle = c->boxes[i].handle;
        const grz_body_options off = {
            .disabled = i % 3 == 1, .layers = UINT32_C(1) << 31, .layer_mask = 1};
        c->boxes[i].gone = random_chance(r, percent);
        if (c->boxes[i].gone) {
            assert_ok(i % 3 ? grz_world_set_options(c->world, handle, &off)
                            : grz_world_remove(c->world, handle));
        }
    }
}

static void play(uint64_t seed, crowd_rules rules) {
    static uint8_t memory[GRZ_WORLD_BYTES(BOXES, 2000)];
    const grz_world_options room = {.bodies = BOXES, .pairs = rules.pairs};
    crowd *c = test_calloc(1, sizeof *c);
    rng r = {seed};
    assert_ok(rules.pairs ? grz_world_create_in(&c->world, &room, memory, sizeof memory)
                          : grz_world_create(&c->world, &room, grz_heap()));
    add_boxes(c, &r, rules);
    for (int32_t tick = 0; tick < 8; tick++) {
        for (crowd_box *box = c->boxes; box < c->boxes + BOXES; box++) {
            if (!box->gone && random_chance(&r, rules.percent_moving)) {
                box->rect.x += random_int(&r, 1, 12) / 4.0;
                box->rect.y += random_int(&r, -12, 12) / 4.0;
                assert_ok(grz_world_move_to(c->world, box->handle, box->rect.x, box->rect.y));
            }
        }
        if (tick == 3) {
            take_some_out(c, &r, rules.percent_gone);
        }
        check_step(c);
    }
    grz_world_destroy(c->world);
    test_free(c);
}

TEST(a_crowd_that_has_most_slots_leaves_out_the_rest) {
    play(1, (crowd_rules){.field = 400, .percent_moving = 100, .percent_gone = 10, .kinds = 1});
    play(2, (crowd_rules){.field = 400, .percent_moving = 30, .percent_gone = 10, .kinds = 1});
    play(3, (crowd_rules){.field = 400, .percent_moving = 100, .percent_gone = 50, .kinds = 1});
}

TEST(pairs_come_in_order_however_they_are_spread) {
    play(4, (crowd_rules){.field = 100, .percent_moving = 100, .kinds = 1});
    play(5, (crowd_rules){.field = 3000, .percent_moving = 100, .kinds = 1});
    play(6, (crowd_rules){.field = 3000, .percent_moving = 100, .kinds = 1, .giants = 1});
    play(7, (crowd_rules){.field = 600, .percent_moving = 2, .kinds = 1, .giants = 5});
}

TEST(a_few_movers_find_all_of_a_heap) {
    play(8, (crowd_rules){.field = 40, .percent_moving = 3, .kinds = 2});
    play(9, (crowd_rules){.field = 300, .percent_moving = 4, .kinds = 12});
}

TEST(kinds_that_share_a_grid_keep_to_their_layers) {
    play(10, (crowd_rules){.field = 300, .percent_moving = 100, .percent_gone = 5, .kinds = 24});
    play(11, (crowd_rules){.field = 60, .percent_moving = 100, .kinds = 30, .pairs = 1200});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_that_has_most_slots_leaves_out_the_rest),
        cmocka_unit_test(pairs_come_in_order_however_they_are_spread),
        cmocka_unit_test(a_few_movers_find_all_of_a_heap),
        cmocka_unit_test(kinds_that_share_a_grid_keep_to_their_layers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Separation: one call against the rule worked out in doubles, and whole crowds over many ticks. */
#include <graze/crowd.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "items.h"
#include "scene.h"

enum { MOST = 400 };
#define UNIT_PX (1.0 / 256)

static int32_t separate(const grz_batch *crowd, const grz_separate_options *options) {
    const size_t bytes = GRZ_SEPARATE_BYTES(crowd->count);
    char *memory = malloc(bytes + 1);
    const int32_t changed = grz_separate(crowd, options, memory + 1, bytes);
    free(memory);
    return changed;
}

/* One call */

/* The move of `a` that ends its overlap with `b`, in units. It is NaN where a coin is tossed. */
static bool parting_of(grz_vec *out, const item *a, const item *b, grz_batch_kind kind) {
    const double x = ((double)a->min.x + a->max.x - b->min.x - b->max.x) / 2;
    const double y = ((double)a->min.y + a->max.y - b->min.y - b->max.y) / 2;
    const double reach_x = ((double)a->max.x - a->min.x + b->max.x - b->min.x) / 2;
    const double reach_y = ((double)a->max.y - a->min.y + b->max.y - b->min.y) / 2;
    if (kind == GRZ_CIRCLES) {
        const double scale = (reach_x + 1) / hypot(x, y) - 1;
        *out = (grz_vec){x * scale, y * scale};
        return x * x + y * y <= reach_x * reach_x;
    }
    const grz_vec depth = {reach_x - fabs(x), reach_y - fabs(y)};
    *out = depth.x < depth.y   ? (grz_vec){depth.x * x / fabs(x), 0}
           : depth.y < depth.x ? (grz_vec){0, depth.y * y / fabs(y)}
                               : (grz_vec){NAN, NAN};
    return depth.x > 0 && depth.y > 0 && a->min.x < a->max.x && a->min.y < a->max.y &&
           b->min.x < b->max.x && b->min.y < b->max.y;
}

typedef struct traits {
    union {
        float real;
        int32_t fixed;
    } column;
    double weight;
    bool immovable;
} traits;

/* Returns how many others push item `a`. */
static int32_t push_on(grz_vec *out, int32_t a, const item *items, const traits *of,
                       const grz_batch *batch, const grz_separate_options *options) {
    const uint32_t layers = options->layers ? options->layers : UINT32_MAX;
    double sums[4] = {0}; /* right, down, left and up */
    int32_t count = 0;
    for (int32_t b = 0; b < batch->count && items[a].layers & layers && !of[a].immovable; b++) {
        grz_vec part;
        if (b != a && items[b].layers & layers &&
            parting_of(&part, &items[a], &items[b], batch->kind)) {
            const double share = of[b].immovable ? 1 : of[b].weight / (of[a].weight + of[b].weight);
            sums[part.x < 0 ? 2 : 0] += fabs(part.x * share);
            sums[part.y < 0 ? 3 : 1] += fabs(part.y * share);
            count++;
        }
    }
    const double gain = (1 - options->softness) * 2 / (count + 1);
    for (int32_t way = 0; way < 4; way++) {
        sums[way] = sums[way] > 131072.0 * GRZ_ONE ? 131072.0 * GRZ_ONE : sums[way];
    }
    *out = (grz_vec){(sums[0] - sums[2]) * gain, (sums[1] - sums[3]) * gain};
    return count;
}

static grz_separate_options random_options(rng *r, traits *of, const grz_batch *batch) {
    const bool weighted = random_chance(r, 50);
    const bool anchored = random_chance(r, 40);
    for (traits *t = of; t < of + batch->count; t++) {
        const int32_t weight = weighted ? random_int(r, 1, 5) : 1;
        *t = (traits){.weight = weight, .immovable = anchored && random_chance(r, 20)};
        t->column.fixed = weight << (batch->format == GRZ_FIXED_16_16 ? 16
                                     : batch->format == GRZ_INTEGER   ? 0
                                                                      : 8);
        if (batch->format == GRZ_FLOAT) {
            t->column.real = (float)weight;
        }
    }
    grz_separate_options options = {.softness = random_chance(r, 30) ? 50.0 / 60 : 0};
    options.layers = random_chance(r, 20) ? 2 : 0;
    if (weighted) {
        options.weight = (grz_column){.first = of, .stride = sizeof *of, .size = 4};
    }
    if (anchored) {
        options.immovable = GRZ_FIELD(of, immovable);
    }
    return options;
}

/* In units: a rounding, what the column cannot hold, and a little of the largest size. */
static double tolerance_for(const grz_batch *batch, const item *it, double largest) {
    const bool coarse = batch->format == GRZ_FLOAT && abs(it->min.x) + abs(it->min.y) > 1 << 23;
    return (batch->format == GRZ_INTEGER ? 257 : coarse ? 34 : 2) + largest / 1024;
}

TEST(a_call_pushes_each_item_by_the_rule) {
    static item before[MOST];
    static traits of[MOST];
    rng r = {51};
    int32_t checked = 0;
    for (int32_t round = 0; round < 6 * 2 * LAYOUT_COUNT; round++) {
        const layout where = (layout)(round / 2 % LAYOUT_COUNT);
        scene *set = scene_make(&r, where, (grz_batch_kind)(round % 2), random_int(&r, 0, MOST));
        if (random_chance(&r, 50)) {
            scene_roughen(set, &r);
        }
        const grz_batch *batch = &set->batch;
        const grz_separate_options options = random_options(&r, of, batch);
        double largest = 0;
        for (int32_t i = 0; i < batch->count; i++) {
            const item *it = &before[i];
            before[i] = item_read(batch, i);
            largest = fmax(largest, fmax(it->max.x - it->min.x, it->max.y - it->min.y));
        }
        const int32_t changed = separate(batch, &options);
        int32_t moved = 0;
        for (int32_t i = 0; i < batch->count; i++) {
            const item after = item_read(batch, i);
            const grz_vec move = {after.min.x - before[i].min.x, after.min.y - before[i].min.y};
            grz_vec push;
            const int32_t pushed = push_on(&push, i, before, of, batch, &options);
            const double limit = batch->format == GRZ_FIXED_16_16 ? 32700 : GRZ_MAX_POSITION - 60;
            assert_int_equal(after.layers, before[i].layers);
            if (!pushed || (!isnan(push.x + push.y) &&
                            fmax(abs(after.max.x), abs(after.max.y)) < limit * GRZ_ONE)) {
                const double tolerance = pushed ? tolerance_for(batch, &after, largest) +
                                                      hypot(push.x, push.y) * pushed / 8192
                                                : 0;
                assert_near(move.x, push.x, tolerance);
                assert_near(move.y, push.y, tolerance);
                checked += pushed > 0;
            }
            moved += move.x != 0 || move.y != 0;
        }
        assert_int_equal(changed, moved);
        scene_free(set);
    }
    assert_true(checked > 5000);
}

/* Crowds */

typedef struct walker {
    double x, y, size, dx, dy, weight;
    bool immovable;
} walker;

static walker walkers[MOST];

static grz_batch crowd_of(grz_batch_kind kind, int32_t count) {
    return (grz_batch){.count = count,
                       .kind = kind,
                       .x = GRZ_FIELD(walkers, x),
                       .y = GRZ_FIELD(walkers, y),
                       .radius = GRZ_FIELD(walkers, size),
                       .width = GRZ_FIELD(walkers, size),
                       .height = GRZ_FIELD(walkers, size),
                       .velocity_x = GRZ_FIELD(walkers, dx),
                       .velocity_y = GRZ_FIELD(walkers, dy)};
}

/* Each is about 11 px across. */
static grz_batch scatter(rng *r, grz_batch_kind kind, int32_t count, int32_t spread) {
    for (int32_t i = 0; i < count; i++) {
        walkers[i] = (walker){.x = random_pixels(r, -spread, spread)};
        walkers[i].y = random_pixels(r, -spread, spread);
        walkers[i].size = random_pixels(r, 5, 6) * (kind == GRZ_BOXES ? 2 : 1);
    }
    return crowd_of(kind, count);
}

static int32_t count_overlaps(const grz_batch *crowd) {
    static uint8_t memory[GRZ_GRID_BYTES(MOST)];
    const grz_grid *grid;
    assert_ok(grz_grid_build(&grid, crowd, NULL, memory, sizeof memory));
    return grz_grid_pairs(grid, NULL, NULL, 0);
}

TEST(a_lone_pair_is_parted_at_once_and_no_farther_than_it_must) {
    rng r = {52};
    for (int32_t round = 0; round < 2000; round++) {
        const int32_t scale = 1 << round / 2 % 13;
        const grz_batch pair =
            scatter(&r, (grz_batch_kind)(round % 2), 2, round % 7 ? scale / 3 : 0);
        for (walker *w = walkers; w < walkers + 2; w++) {
            w->size = random_pixels(&r, scale, 2 * scale);
            w->weight = random_pixels(&r, 0, round % 3 ? 4 : 4000);
        }
        walkers[0].immovable = round % 5 == 0;
        const walker first = walkers[0];
        const grz_separate_options options = {.weight = GRZ_FIELD(walkers, weight),
                                              .immovable = GRZ_FIELD(walkers, immovable)};
        assert_true(separate(&pair, &options) > 0);
        assert_true(!first.immovable || (walkers[0].x == first.x && walkers[0].y == first.y));
        grz_shape a;
        grz_shape b;
        assert_ok(grz_batch_item(&a, &pair, 0));
        assert_ok(grz_batch_item(&b, &pair, 1));
        assert_false(grz_overlap(&a, &b));
        assert_true(grz_within(&a, &b, 1.0 / 16 + scale / 1000.0));
        assert_int_equal(separate(&pair, &options), 0);
    }
}

TEST(the_order_of_the_items_changes_no_push) {
    static walker forward[MOST];
    for (grz_batch_kind kind = GRZ_CIRCLES; kind <= GRZ_BOXES; kind++) {
        rng r = {53};
        const grz_batch crowd = scatter(&r, kind, MOST, 100);
        memcpy(forward, walkers, sizeof forward);
        assert_true(separate(&crowd, NULL) > MOST / 2);
        for (int32_t i = 0; i < MOST; i++) {
            const walker pushed = walkers[MOST - 1 - i];
            walkers[MOST - 1 - i] = forward[i];
            forward[i] = pushed;
        }
        separate(&crowd, NULL);
        for (int32_t i = 0; i < MOST; i++) {
            assert_exactly(walkers[i].x, forward[i].x);
            assert_exactly(walkers[i].y, forward[i].y);
        }
    }
}

TEST(a_heap_on_one_spot_spreads_until_nothing_overlaps) {
    for (grz_batch_kind kind = GRZ_CIRCLES; kind <= GRZ_BOXES; kind++) {
        rng r = {54};
        const grz_batch crowd = scatter(&r, kind, 60, 0);
        for (int32_t i = 0; i < crowd.count; i++) {
            walkers[i].size = walkers[0].size;
        }
        int32_t calls = 0;
        while (separate(&crowd, NULL) > 0) {
            assert_true(++calls < 1000);
        }
        assert_int_equal(count_overlaps(&crowd), 0);
        for (int32_t i = 0; i < crowd.count; i++) {
            assert_true(hypot(walkers[i].x, walkers[i].y) < 100);
        }
    }
}

/* One tick in a square room, whose walls stop a move as a slide would. Each walker wants to go
 * toward `goal`. Returns the mean of how far they turned back on their last moves. */
static double jostle(const grz_batch *crowd, grz_vec goal, double speed, double room) {
    static grz_vec last[MOST];
    for (walker *w = walkers; w < walkers + crowd->count; w++) {
        const double distance = fmax(hypot(goal.x - w->x, goal.y - w->y), 8);
        w->dx = (goal.x - w->x) / distance * speed;
        w->dy = (goal.y - w->y) / distance * speed;
    }
    assert_true(separate(crowd, &(grz_separate_options){.as_moves = true}) >= 0);
    double jitter = 0;
    for (int32_t i = 0; i < crowd->count; i++) {
        walker *w = &walkers[i];
        const grz_vec from = {w->x, w->y};
        w->x = fmax(-room, fmin(room, w->x + grz_to_pixels(grz_to_fixed(w->dx))));
        w->y = fmax(-room, fmin(room, w->y + grz_to_pixels(grz_to_fixed(w->dy))));
        const grz_vec move = {w->x - from.x, w->y - from.y};
        jitter += move.x * last[i].x < 0 ? fabs(move.x) : 0;
        jitter += move.y * last[i].y < 0 ? fabs(move.y) : 0;
        last[i] = move;
    }
    return jitter / crowd->count;
}

TEST(a_pressed_crowd_queues_and_does_not_jitter) {
    static const struct {
        grz_vec goal;
        double speed, room;
    } presses[] = {{{0, 0}, 50.0 / 60, 1000}, {{5000, 0}, 50.0 / 60, 120}, {{0, 0}, 0, 60}};
    for (int32_t round = 0; round < 2 * COUNT_OF(presses); round++) {
        rng r = {55};
        const grz_batch crowd = scatter(&r, (grz_batch_kind)(round % 2), 200, 120);
        double jitter = 0;
        for (int32_t tick = 0; tick < 1200; tick++) {
            const double now = jostle(&crowd, presses[round / 2].goal, presses[round / 2].speed,
                                      presses[round / 2].room);
            jitter += tick >= 1100 ? now / 100 : 0;
        }
        assert_near(jitter, 0, UNIT_PX);
        assert_in_range(count_overlaps(&crowd), crowd.count, 4 * crowd.count);
    }
}

TEST(a_crowd_that_is_pressed_against_a_wall_stays_out_of_it) {
    static const uint8_t cells[] = {0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0};
    const grz_tilemap map = {.cells = cells,
                             .columns = 4,
                             .rows = 3,
                             .tile_width = 80,
                             .tile_height = 80,
                             .origin = {-120, -120}};
    rng r = {56};
    const grz_batch crowd = scatter(&r, GRZ_BOXES, 200, 100);
    for (int32_t tick = 0; tick < 400; tick++) {
        for (walker *w = walkers; w < walkers + crowd.count; w++) {
            w->dx = 50.0 / 60;
            w->dy = -w->y / 300;
        }
        assert_true(separate(&crowd, &(grz_separate_options){.as_moves = true}) > 0);
        assert_ok(grz_move_batch(&crowd, &map, NULL, NULL));
        assert_int_equal(grz_tilemap_hits(&map, &crowd, NULL, NULL, 0), 0);
    }
    assert_true(grz_tilemap_hits(&map, &crowd, &(grz_query){.graze = 1}, NULL, 0) > 10);
}

TEST(whole_pixels_part_and_come_to_rest) {
    enum { COUNT = 40 };
    for (grz_batch_kind kind = GRZ_CIRCLES; kind <= GRZ_BOXES; kind++) {
        int32_t x[COUNT] = {0};
        int32_t y[COUNT] = {0};
        const grz_batch crowd = {.count = COUNT,
                                 .kind = kind,
                                 .format = GRZ_INTEGER,
                                 .x = GRZ_ARRAY(x),
                                 .y = GRZ_ARRAY(y),
                                 .radius = GRZ_SAME(6),
                                 .width = GRZ_SAME(12),
                                 .height = GRZ_SAME(16)};
        for (int32_t calls = 0; separate(&crowd, NULL) > 0; calls++) {
            assert_true(calls < 1000);
        }
        assert_int_equal(count_overlaps(&crowd), 0);
    }
}

TEST(a_move_is_braked_and_pushed_and_the_position_stays) {
    walkers[0] = (walker){.x = 0, .size = 10, .dx = 3, .dy = 1};
    walkers[1] = (walker){.x = 8, .size = 10, .dx = 3};
    walkers[2] = (walker){.x = 50, .size = 10, .dx = 50.0 / 60};
    walkers[3] = (walker){.x = 100, .size = 10, .dx = NAN};
    walkers[4] = (walker){.x = 108, .size = 10, .dx = -0.25};
    const grz_batch crowd = crowd_of(GRZ_BOXES, 5);
    assert_int_equal(separate(&crowd, &(grz_separate_options){.as_moves = true}), 3);
    assert_near(walkers[0].dx, 3 - 1 - 0.5 * 3 / hypot(3, 1), UNIT_PX);
    assert_exactly(walkers[0].dy, 1);
    assert_exactly(walkers[1].dx, 4);
    assert_exactly(walkers[2].dx, 50.0 / 60);
    assert_true(isnan(walkers[3].dx));
    assert_exactly(walkers[4].dx, 1);
    assert_exactly(walkers[1].x, 8);
}

/* Two boxes 4 px deep in each other, among others that are clear. The second stands still. */
TEST(moves_may_be_columns_of_any_type) {
    enum { COUNT = 21 };
    static const double scales[] = {1, 256, 65536, 1};
    for (grz_format format = GRZ_FLOAT; format <= GRZ_INTEGER; format++) {
        scene_number x[COUNT];
        scene_number dx[COUNT];
        scene_number dy[COUNT] = {{0}};
        for (int32_t i = 0; i < COUNT; i++) {
            const double values[] = {i == 1 ? 6 : 20 * i, i == 1 ? 0 : 5};
            scene_number *const to[] = {&x[i], &dx[i]};
            for (int32_t k = 0; k < 2; k++) {
                *to[k] = format == GRZ_FLOAT
                             ? (scene_number){.real = (float)values[k]}
                             : (scene_number){.fixed = (int32_t)(values[k] * scales[format])};
            }
        }
        const grz_batch crowd = {.count = COUNT,
                                 .kind = GRZ_BOXES,
                                 .format = format,
                                 .x = {.first = x, .stride = 4, .size = 4},
                                 .y = GRZ_SAME(0),
                                 .width = GRZ_SAME(10),
                                 .height = GRZ_SAME(10),
                                 .velocity_x = {.first = dx, .stride = 4, .size = 4},
                                 .velocity_y = {.first = dy, .stride = 4, .size = 4}};
        assert_int_equal(separate(&crowd, &(grz_separate_options){.as_moves = true}), 2);
        for (int32_t i = 0; i < COUNT; i++) {
            assert_exactly(format == GRZ_FLOAT ? dx[i].real : dx[i].fixed / scales[format],
                           i < 2 ? 2 : 5);
        }
    }
}

TEST(a_bad_call_is_named_and_changes_nothing) {
    static uint8_t memory[GRZ_SEPARATE_BYTES(2)];
    walkers[0] = (walker){.size = 5, .weight = 1};
    walkers[1] = (walker){.size = 5, .weight = NAN};
    grz_batch pair = crowd_of(GRZ_CIRCLES, 2);
    assert_status(grz_separate(NULL, NULL, memory, sizeof memory), GRZ_ERROR_NULL);
    assert_status(grz_separate(&pair, NULL, NULL, sizeof memory), GRZ_ERROR_NULL);
    assert_status(grz_separate(&pair, NULL, memory, sizeof memory - 1), GRZ_ERROR_MEMORY);
    const struct {
        grz_separate_options options;
        grz_status status;
    } cases[] = {{{.softness = 1.5}, GRZ_ERROR_OPTION},
                 {{.softness = NAN}, GRZ_ERROR_NAN},
                 {{.weight = GRZ_FIELD(walkers, weight)}, GRZ_ERROR_NAN},
                 {{.weight = GRZ_SAME(-1)}, GRZ_ERROR_NEGATIVE},
                 {{.weight = GRZ_FIELD(walkers, immovable)}, GRZ_ERROR_COLUMN},
                 {{.immovable = GRZ_FIELD(walkers, weight)}, GRZ_ERROR_COLUMN},
                 {{.immovable = GRZ_SAME(1)}, GRZ_OK}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(separate(&pair, &cases[i].options), cases[i].status);
    }
    pair.velocity_x = GRZ_SAME(0);
    assert_status(separate(&pair, &(grz_separate_options){.as_moves = true}), GRZ_ERROR_COLUMN);
    pair.y = GRZ_SAME(0);
    assert_status(separate(&pair, NULL), GRZ_ERROR_COLUMN);
    const grz_shape nothing = {0};
    pair.kind = GRZ_SHAPES;
    pair.shape = &nothing;
    assert_status(separate(&pair, NULL), GRZ_ERROR_SHAPE);
    assert_true(walkers[0].x == 0 && walkers[1].x == 0);
    assert_int_equal(separate(&(grz_batch){0}, NULL), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_pushes_each_item_by_the_rule),
        cmocka_unit_test(a_lone_pair_is_parted_at_once_and_no_farther_than_it_must),
        cmocka_unit_test(the_order_of_the_items_changes_no_push),
        cmocka_unit_test(a_heap_on_one_spot_spreads_until_nothing_overlaps),
        cmocka_unit_test(a_pressed_crowd_queues_and_does_not_jitter),
        cmocka_unit_test(a_crowd_that_is_pressed_against_a_wall_stays_out_of_it),
        cmocka_unit_test(whole_pixels_part_and_come_to_rest),
        cmocka_unit_test(a_move_is_braked_and_pushed_and_the_position_stays),
        cmocka_unit_test(moves_may_be_columns_of_any_type),
        cmocka_unit_test(a_bad_call_is_named_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The grid rounds, rejects and scales in vectors of floats. None of that may change an answer, in
 * any state of the FPU. */
#include <graze/crowd.h>
#include <graze/shots.h>
#include <math.h>

#include "support/fpu.h"

enum { MOST_ITEMS = 600 };

static uint8_t memory[GRZ_SEPARATE_BYTES(MOST_ITEMS)];

/* Reading columns */

typedef struct point {
    double x, y, radius;
    float narrow_x, narrow_y, narrow_radius;
    uint8_t layers;
} point;

typedef struct point_set {
    point structs[MOST_ITEMS];
    double x[MOST_ITEMS], y[MOST_ITEMS];
    float narrow_x[MOST_ITEMS], narrow_y[MOST_ITEMS];
} point_set;

/* Mostly at a tie between two units, or the least step from one. */
static double near_a_tie(rng *r, int32_t pixels, bool narrow) {
    const double tie = pixels + (random_int(r, 0, 255) + 0.5) / GRZ_ONE;
    const double toward = tie + random_int(r, -1, 1);
    return random_chance(r, 20) ? (float)(pixels + 50.0 / 60)
           : narrow             ? nextafterf((float)tie, (float)toward)
                                : nextafter(tie, toward);
}

/* Points that are apart, in a row across zero or toward a limit. Perhaps one is bad. */
static void place_points(point_set *set, rng *r, int32_t count, bool narrow) {
    static const double bad[] = {NAN, INFINITY, -INFINITY, 1e30, -3e38, 0x1p24, 1048577, -1048577};
    const int32_t starts[] = {-count, 20000, -GRZ_MAX_POSITION, GRZ_MAX_POSITION - 2 * count};
    const int32_t start = starts[random_int(r, 0, 3)];
    const int32_t spoiled = random_int(r, 0, 2 * count);
    for (int32_t i = 0; i < count; i++) {
        double at[] = {near_a_tie(r, start + 2 * i, narrow), near_a_tie(r, i % 7 - 3, narrow)};
        at[1] = random_chance(r, 5) ? -1e-40 : at[1];
        if (i == spoiled) {
            at[random_int(r, 0, 1)] = bad[random_int(r, 0, COUNT_OF(bad) - 1)];
        }
        set->x[i] = at[0];
        set->y[i] = at[1];
        set->narrow_x[i] = (float)at[0];
        set->narrow_y[i] = (float)at[1];
        const double radius = i == spoiled - count ? -1 : 0.5 / GRZ_ONE; /* which rounds to 0 */
        set->structs[i] = (point){
            at[0], at[1], radius, (float)at[0], (float)at[1], (float)radius, random_chance(r, 90)};
    }
}

static grz_batch batch_of(const point_set *set, rng *r, int32_t count, bool narrow) {
    const point *all = set->structs;
    const bool arrays = random_chance(r, 50);
    grz_batch batch = {.count = count};
    if (narrow) {
        batch.x = arrays ? GRZ_ARRAY(set->narrow_x) : GRZ_FIELD(all, narrow_x);
        batch.y = arrays ? GRZ_ARRAY(set->narrow_y) : GRZ_FIELD(all, narrow_y);
        batch.radius = GRZ_FIELD(all, narrow_radius);
    } else {
        batch.x = arrays ? GRZ_ARRAY(set->x) : GRZ_FIELD(all, x);
        batch.y = arrays ? GRZ_ARRAY(set->y) : GRZ_FIELD(all, y);
        batch.radius = GRZ_FIELD(all, radius);
    }
    if (random_chance(r, 30)) {
        batch.layers = GRZ_FIELD(all, layers);
    }
    if (random_chance(r, 30)) {
        batch.origin = (grz_vec){random_int(r, -20, 20), 50.0 / 60};
    }
    return batch;
}

/* A point touches only its twin, which stands where grz_batch_item says that it is. */
TEST(columns_are_rounded_as_single_items_are) {
    static point_set set;
    static grz_fixed x[MOST_ITEMS];
    static grz_fixed y[MOST_ITEMS];
    static grz_pair pairs[MOST_ITEMS];
    rng r = {51};
    for (int32_t round = 0; round < 40 * FPU_STATES; round++) {
        const bool narrow = random_chance(&r, 50);
        const int32_t count = random_chance(&r, 50) ? 512 : random_int(&r, 1, MOST_ITEMS);
        place_points(&set, &r, count, narrow);
        const grz_batch points = batch_of(&set, &r, count, narrow);
        int32_t living = 0;
        for (int32_t i = 0; i < count; i++) {
            grz_shape twin = {0};
            const bool alive = grz_batch_item(&twin, &points, i) == GRZ_OK && twin.count > 0;
            x[i] = alive ? twin.points[0].x : 0;
            y[i] = alive ? twin.points[0].y : 100 * GRZ_ONE;
            living += alive;
        }
        const grz_batch twins = {.count = count,
                                 .format = GRZ_FIXED_24_8,
                                 .x = GRZ_ARRAY(x),
                                 .y = GRZ_ARRAY(y),
                                 .radius = GRZ_SAME(0)};
        const bool twins_probe = random_chance(&r, 50);
        const grz_grid *grid;
        set_fpu(round % FPU_STATES);
        assert_ok(
            grz_grid_build(&grid, twins_probe ? &points : &twins, NULL, memory, sizeof memory));
        const int32_t total =
            grz_grid_against(grid, twins_probe ? &twins : &points, NULL, pairs, MOST_ITEMS);
        set_fpu(0);
        assert_int_equal(total, living);
        for (int32_t i = 0; i < total; i++) {
            assert_int_equal(pairs[i].a, pairs[i].b);
        }
    }
}

/* Rejecting shots */

enum { DUELS = 36 };

/* A shot and its enemy, in units. */
typedef struct duel {
    grz_fixed x, y, dx, dy, radius;
    grz_fixed enemy_x, enemy_y, enemy_radius;
    bool hits;
} duel;

/* The path is a multiple of a Pythagorean triple, so it can touch the enemy exactly: with its side,
 * its end or its start. The enemy is about `size` across, and may be a unit too small. */
static duel close_duel(rng *r, int32_t i, grz_fixed size, grz_fixed graze) {
    static const int32_t triples[][3] = {
        {1, 0, 1}, {0, 1, 1}, {3, 4, 5}, {12, 5, 13}, {119, 120, 169}};
    const int32_t *triple = triples[random_int(r, 0, COUNT_OF(triples) - 1)];
    const int32_t a = random_chance(r, 50) ? triple[0] : -triple[0];
    const int32_t b = random_chance(r, 50) ? triple[1] : -triple[1];
    const int32_t steps = random_chance(r, 10) ? 0 : random_int(r, 1, 2 * size / triple[2]);
    const int32_t away = random_int(r, size / 3, size / 2) / triple[2] + 1;
    const int32_t places[] = {-away, steps + away, random_int(r, 0, steps)};
    const int32_t where = random_int(r, 0, 2);
    const int32_t aside = where == 2 ? away : 0;

    duel out = {.x = (i % 6 - 3) * 9 * size + random_int(r, 0, size),
                .y = (i / 6 - 3) * 9 * size + random_int(r, 0, size),
                .dx = steps * a,
                .dy = steps * b,
                .radius = random_chance(r, 50) ? 0 : random_int(r, 0, size / 16),
                .hits = random_chance(r, 70)};
    out.enemy_x = out.x + places[where] * a - aside * b;
    out.enemy_y = out.y + places[where] * b + aside * a;
    out.enemy_radius = away * triple[2] - out.radius - graze - !out.hits;
    return out;
}

TEST(a_shot_that_just_touches_is_never_rejected) {
    rng r = {52};
    for (int32_t round = 0; round < 100 * FPU_STATES; round++) {
        const grz_fixed size = GRZ_ONE << random_int(&r, 3, 13);
        const grz_fixed graze = random_chance(&r, 70) ? 0 : random_int(&r, 0, size / 8);
        duel duels[DUELS];
        for (int32_t i = 0; i < DUELS; i++) {
            duels[i] = close_duel(&r, i, size, graze);
        }
        const grz_batch enemies = {.count = DUELS,
                                   .format = GRZ_FIXED_24_8,
                                   .x = GRZ_FIELD(duels, enemy_x),
                                   .y = GRZ_FIELD(duels, enemy_y),
                                   .radius = GRZ_FIELD(duels, enemy_radius)};
        const grz_batch shots = {.count = DUELS,
                                 .format = GRZ_FIXED_24_8,
                                 .x = GRZ_FIELD(duels, x),
                                 .y = GRZ_FIELD(duels, y),
                                 .radius = GRZ_FIELD(duels, radius),
                                 .velocity_x = GRZ_FIELD(duels, dx),
                                 .velocity_y = GRZ_FIELD(duels, dy)};
        const grz_query query = {.graze = grz_to_pixels(graze)};
        const grz_grid *grid;
        grz_shot_hit hits[DUELS];
        assert_ok(grz_grid_build(&grid, &enemies, NULL, memory, sizeof memory));
        set_fpu(round % FPU_STATES);
        const int32_t total = grz_sweep_shots(&shots, grid, NULL, &query, hits, DUELS);
        set_fpu(0);
        int32_t listed = 0;
        for (int32_t i = 0; i < DUELS; i++) {
            if (duels[i].hits) {
                assert_true(listed < total);
                assert_int_equal(hits[listed].shot, i);
                assert_int_equal(hits[listed++].item, i);
            }
        }
        assert_int_equal(total, listed);
    }
}

/* Pushing crowds */

TEST(a_crowd_of_floats_moves_as_one_of_integers) {
    static grz_fixed units[2][MOST_ITEMS];
    static float pixels[2][MOST_ITEMS];
    rng r = {53};
    for (int32_t round = 0; round < 5 * FPU_STATES; round++) {
        const int32_t count = random_int(&r, MOST_ITEMS / 2, MOST_ITEMS);
        const grz_fixed radius = GRZ_ONE << random_int(&r, 0, 9);
        for (int32_t i = 0; i < 2 * count; i++) {
            units[i % 2][i / 2] = random_int(&r, -20 * radius, 20 * radius);
            pixels[i % 2][i / 2] = (float)grz_to_pixels(units[i % 2][i / 2]);
        }
        grz_batch crowd = {.count = count,
                           .format = GRZ_FIXED_24_8,
                           .x = GRZ_ARRAY(units[0]),
                           .y = GRZ_ARRAY(units[1]),
                           .radius = GRZ_SAME(grz_to_pixels(radius))};
        const int32_t moved = grz_separate(&crowd, NULL, memory, sizeof memory);
        assert_true(moved > count / 2);

        crowd.format = GRZ_FLOAT;
        crowd.x = GRZ_ARRAY(pixels[0]);
        crowd.y = GRZ_ARRAY(pixels[1]);
        set_fpu(round % FPU_STATES);
        const int32_t floats_moved = grz_separate(&crowd, NULL, memory, sizeof memory);
        set_fpu(0);
        assert_int_equal(floats_moved, moved);
        for (int32_t i = 0; i < 2 * count; i++) {
            assert_exactly(pixels[i % 2][i / 2], grz_to_pixels(units[i % 2][i / 2]));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(columns_are_rounded_as_single_items_are),
        cmocka_unit_test(a_shot_that_just_touches_is_never_rejected),
        cmocka_unit_test(a_crowd_of_floats_moves_as_one_of_integers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

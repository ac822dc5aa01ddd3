/* Swept shots, against sweeping each shot over every item and over the map. */
#include <graze/shots.h>
#include <math.h>

#include "obstacles.h"
#include "tiles/sketch.h"

enum { MOST_SHOTS = 300 };

typedef struct shot {
    double x, y, width, height, angle, dx, dy, end_x, end_y;
    uint8_t layers;
} shot;

static obstacles all;
static sketch level;
static shot shots[MOST_SHOTS];
static grz_shot_hit found[MOST_SHOTS];

static double in_units(double pixels) {
    return grz_to_pixels(grz_to_fixed(pixels));
}

static grz_batch random_shots(rng *r, int32_t count, grz_batch_kind kind, grz_shape *shape) {
    const bool on_ruler = random_chance(r, 40);
    const int32_t largest = random_chance(r, 85) ? 8 : 150;
    for (shot *s = shots; s < shots + count; s++) {
        const grz_vec at = random_place(r, &all);
        const grz_vec by = random_move(r);
        const double inside = GRZ_MAX_POSITION - (kind == GRZ_SHAPES ? 40 : 8);
        *s = (shot){fmax(-inside, fmin(inside, at.x)), fmax(-inside, fmin(inside, at.y)),
                    .dx = by.x, .dy = random_chance(r, 2) ? NAN : by.y};
        s->width = on_ruler ? 4 * random_int(r, 0, 2) : random_pixels(r, 0, largest);
        s->height = random_chance(r, 2) ? -1 : 4;
        s->angle = random_pixels(r, 0, 360);
        s->end_x = in_units(s->x) + in_units(s->dx);
        s->end_y = in_units(s->y) + (isnan(s->dy) ? NAN : in_units(s->dy));
        s->layers = (uint8_t)random_int(r, 0, 7);
    }
    assert_ok(grz_capsule(shape, -8, 0, 8, 0, 1));
    return (grz_batch){.count = count,
                       .kind = kind,
                       .x = GRZ_FIELD(shots, x),
                       .y = GRZ_FIELD(shots, y),
                       .radius = GRZ_FIELD(shots, width),
                       .width = GRZ_FIELD(shots, width),
                       .height = GRZ_FIELD(shots, height),
                       .layers = GRZ_FIELD(shots, layers),
                       .origin = {on_ruler ? 0 : 50.0 / 60, 0},
                       .shape = shape,
                       .angle = GRZ_FIELD(shots, angle),
                       .velocity_x = GRZ_FIELD(shots, dx),
                       .velocity_y = GRZ_FIELD(shots, dy)};
}

/* A round mover can take the graze into its radius. */
static bool first_hit_of(grz_shot_hit *out, const grz_batch *batch, int32_t i,
                         const grz_shape *asked, const grz_tilemap *map, const grz_query *query) {
    const shot *s = &shots[i];
    grz_shape mover;
    if (!s->layers || isnan(s->dy) || grz_batch_item(&mover, batch, i) != GRZ_OK) {
        return false;
    }
    mover.radius += grz_to_fixed(query->graze);
    grz_impact item;
    grz_impact tile = {.time = 2};
    grz_cell cell = {0};
    assert_true(grz_sweep_all(&mover, s->dx, s->dy, asked, asked ? all.count : 0, NULL, &item, 1) >=
                0);
    if (map) {
        assert_ok(grz_tilemap_sweep(map, &mover, s->dx, s->dy, NULL, &tile, &cell));
    }
    *out = tile.hit && tile.time <= item.time
               ? (grz_shot_hit){.shot = i, .item = -1, .time = tile.time, .cell = cell}
               : (grz_shot_hit){.shot = i, .item = item.index, .time = item.time};
    out->position =
        (grz_vec){in_units(s->x) + in_units(batch->origin.x) + in_units(s->dx) * out->time,
                  in_units(s->y) + in_units(s->dy) * out->time};
    return tile.hit || item.hit;
}

static void assert_same_hit(const grz_shot_hit *hit, const grz_shot_hit *expected) {
    assert_int_equal(hit->shot, expected->shot);
    assert_int_equal(hit->item, expected->item);
    assert_exactly(hit->time, expected->time);
    assert_near(hit->position.x, expected->position.x, 0.501 / GRZ_ONE);
    assert_near(hit->position.y, expected->position.y, 0.501 / GRZ_ONE);
    assert_memory_equal(&hit->cell, &expected->cell, sizeof hit->cell);
}

/* By previous positions, in slices and with a short buffer, the list must be the same. */
static void check_other_forms(grz_batch batch, const grz_grid *grid, const grz_tilemap *map,
                              grz_query query, int32_t total) {
    static grz_shot_hit again[MOST_SHOTS];
    assert_int_equal(grz_sweep_shots(&batch, grid, map, &query, NULL, 0), total);
    for (int32_t i = 0; i < batch.count; i++) {
        if (fmax(fabs(shots[i].end_x), fabs(shots[i].end_y)) > GRZ_MAX_POSITION - 1) {
            return;
        }
    }
    batch.previous_x = batch.x;
    batch.previous_y = batch.y;
    batch.x = GRZ_FIELD(shots, end_x);
    batch.y = GRZ_FIELD(shots, end_y);
    batch.velocity_x = batch.velocity_y = (grz_column){0};
    int32_t count = 0;
    for (query.slice_count = 3; query.slice < 3; query.slice++) {
        count += grz_sweep_shots(&batch, grid, map, &query, again + count, MOST_SHOTS - count);
    }
    assert_int_equal(count, total);
    for (int32_t i = 0; i < total; i++) {
        assert_same_hit(&again[i], &found[i]);
    }
}

TEST(each_shot_hits_first_what_brute_force_says) {
    static grz_shape asked[MOST_OBSTACLES];
    rng r = {41};
    int32_t items = 0;
    int32_t tiles = 0;
    for (int32_t round = 0; round < 9 * 3 * LAYOUT_COUNT; round++) {
        obstacles_make(&all, &r, round);
        sketch_blank(&level, 40, 40, 16, 12);
        sketch_scatter(&level, &r, "###-*/\\7o", 4);
        level.map.origin = (grz_vec){-320, -240};
        level.map.open = random_chance(&r, 70);
        const grz_tilemap *map = random_chance(&r, 50) ? &level.map : NULL;
        const grz_grid *grid = random_chance(&r, 90) ? all.set->grid : NULL;

        grz_shape shape;
        const grz_batch_kind kind = (grz_batch_kind)(round / (3 * LAYOUT_COUNT) % 3);
        const int32_t count = kind == GRZ_CIRCLES && round % 3 == 0 ? MOST_SHOTS : 24;
        const grz_batch batch = random_shots(&r, random_int(&r, count / 2, count), kind, &shape);
        grz_query query = {.layers = random_chance(&r, 70) ? 0 : (uint32_t)random_int(&r, 1, 3)};
        query.graze = kind != GRZ_BOXES && !map && random_chance(&r, 40) ? 50.0 / 6 : 0;
        obstacles_asked(asked, &all, &(grz_grid_query){.layers = query.layers});

        const int32_t total = grz_sweep_shots(&batch, grid, map, &query, found, MOST_SHOTS);
        int32_t listed = 0;
        for (int32_t i = 0; i < batch.count; i++) {
            grz_shot_hit expected;
            if (first_hit_of(&expected, &batch, i, grid ? asked : NULL, map, &query)) {
                assert_same_hit(&found[listed++], &expected);
                items += expected.item >= 0;
                tiles += expected.item < 0;
            }
        }
        assert_int_equal(total, listed);
        check_other_forms(batch, grid, map, query, total);
        scene_free(all.set);
    }
    assert_true(items > 500 && tiles > 100);
}

/* An enemy whose near side is at x = 48, and a shot that leaps over it from x = 8 to 108. */
static const double enemy_x[] = {52};
static const double start_x[] = {8};

static const grz_grid *one_enemy(void) {
    static uint8_t memory[GRZ_GRID_BYTES(1)];
    const grz_batch enemy = {
        .count = 1, .x = GRZ_ARRAY(enemy_x), .y = GRZ_SAME(8), .radius = GRZ_SAME(4)};
    const grz_grid *grid;
    assert_ok(grz_grid_build(&grid, &enemy, NULL, memory, sizeof memory));
    return grid;
}

static grz_batch one_shot(void) {
    return (grz_batch){.count = 1,
                       .x = GRZ_ARRAY(start_x),
                       .y = GRZ_SAME(8),
                       .radius = GRZ_SAME(0),
                       .velocity_x = GRZ_SAME(100),
                       .velocity_y = GRZ_SAME(0)};
}

TEST(a_wall_shields_an_enemy_and_wins_a_tie) {
    const grz_grid *grid = one_enemy();
    const grz_batch batch = one_shot();
    assert_int_equal(grz_grid_against(grid, &batch, NULL, NULL, 0), 0);
    const char *const rows[] = {"....#...", "...#....", "..#....."};
    for (int32_t i = 0; i < COUNT_OF(rows); i++) {
        sketch_draw(&level, rows[i], 16);
        assert_int_equal(grz_tilemap_hits(&level.map, &batch, NULL, NULL, 0), 0);
        assert_int_equal(grz_sweep_shots(&batch, grid, &level.map, NULL, found, 1), 1);
        assert_int_equal(found->item, i == 0 ? 0 : -1);
        assert_int_equal(found->cell.column, i == 0 ? 0 : 4 - i);
        assert_exactly(found->position.x, i == 2 ? 32 : 48);
    }
    assert_int_equal(grz_sweep_shots(&batch, NULL, &level.map, &(grz_query){.graze = 2}, found, 1),
                     1);
    assert_exactly(found->position.x, 30);
}

TEST(a_bad_call_is_named) {
    const grz_grid *grid = one_enemy();
    grz_batch batch = one_shot();
    assert_status(grz_sweep_shots(NULL, grid, NULL, NULL, found, 1), GRZ_ERROR_NULL);
    assert_status(grz_sweep_shots(&batch, grid, NULL, NULL, NULL, 1), GRZ_ERROR_NULL);
    assert_status(grz_sweep_shots(&batch, grid, NULL, &(grz_query){.graze = -1}, found, 1),
                  GRZ_ERROR_NEGATIVE);
    sketch_draw(&level, "../.....", 16);
    level.tiles['/'].left = -1;
    assert_status(grz_sweep_shots(&batch, grid, &level.map, NULL, found, 1), GRZ_ERROR_TILE);
    level.map.tile_width = 0;
    assert_status(grz_sweep_shots(&batch, grid, &level.map, NULL, found, 1), GRZ_ERROR_TILE_SIZE);
    batch.previous_x = batch.previous_y = batch.x;
    assert_status(grz_sweep_shots(&batch, grid, NULL, NULL, found, 1), GRZ_ERROR_OPTION);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shot_hits_first_what_brute_force_says),
        cmocka_unit_test(a_wall_shields_an_enemy_and_wins_a_tie),
        cmocka_unit_test(a_bad_call_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

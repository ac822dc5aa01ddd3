/* Move on seeded maps with slopes of any thickness, against the model of its rules. */
#include <inttypes.h>

#include "slope_model.h"
#include "support/testing.h"
#include "support/units.h"

enum { CELLS = LEVEL_COLUMNS * LEVEL_ROWS, TICKS = 40 };

/* A random length is a whole number of `grain` pixels or, more often, of `parts` of that. */
typedef struct scale {
    double grain;
    int32_t parts;
} scale;

/* Each cell has a tile of its own. The map points into the level, so it must not be copied. */
typedef struct level {
    grz_tilemap map;
    uint8_t cells[CELLS];
    grz_tile tiles[CELLS];
    model_level model;
} level;

typedef struct tally {
    int32_t moves, skipped, with_several_results;
    int32_t events[MODEL_EVENTS];
} tally;

static int64_t units(double pixels) {
    return (int64_t)nearest_units(pixels);
}

static double random_length(rng *r, scale s, double low, double high) {
    const int32_t parts = random_chance(r, 30) ? 1 : s.parts;
    return s.grain * random_int(r, (int32_t)(low * parts), (int32_t)(high * parts)) / parts;
}

static double random_thickness(rng *r, scale s, double height) {
    return random_chance(r, 50) ? height * random_int(r, 0, 2) / 2
                                : fmin(random_length(r, s, 0, height / s.grain), height);
}

/* Slopes that join without a step, along the bottom of the map or, for ceilings, its top. */
static void add_hills(level *out, rng *r, scale s, grz_tile_kind kind) {
    const double height = out->map.tile_height;
    const grz_tile behind = {.kind = random_chance(r, 80) ? GRZ_TILE_SOLID : GRZ_TILE_EMPTY};
    int32_t depth = random_int(r, 0, 2);
    double left = random_thickness(r, s, height);
    for (int32_t column = 0; column < LEVEL_COLUMNS; column++) {
        if (left == height && depth < 3 && random_chance(r, 70)) {
            depth++;
            left = 0;
        } else if (left == 0 && depth > 0 && random_chance(r, 70)) {
            depth--;
            left = height;
        }
        const grz_tile slope = {
            .kind = kind, .left = left, .right = random_thickness(r, s, height)};
        for (int32_t i = 0; i <= depth; i++) {
            const int32_t row = kind == GRZ_TILE_CEILING ? i : LEVEL_ROWS - 1 - i;
            out->tiles[row * LEVEL_COLUMNS + column] = i == depth ? slope : behind;
        }
        left = slope.right;
    }
}

static void scatter_tiles(level *out, rng *r, scale s, int32_t percent) {
    for (int32_t i = 0; i < CELLS; i++) {
        if (random_chance(r, percent)) {
            out->tiles[i].kind = (grz_tile_kind)random_int(r, GRZ_TILE_EMPTY, GRZ_TILE_CEILING);
            out->tiles[i].left = random_thickness(r, s, out->map.tile_height);
            out->tiles[i].right = random_thickness(r, s, out->map.tile_height);
        }
    }
}

static void make_level(level *out, rng *r, scale s) {
    *out = (level){.map = {.cells = out->cells,
                           .columns = LEVEL_COLUMNS,
                           .rows = LEVEL_ROWS,
                           .tiles = out->tiles,
                           .tile_count = CELLS}};
    grz_tilemap *map = &out->map;
    map->tile_width = random_length(r, s, 4, 24);
    map->tile_height = random_length(r, s, 4, 24);
    map->origin.x = random_length(r, s, -1000000, 1000000);
    map->origin.y = random_length(r, s, -100, 100);
    map->open = random_chance(r, 30);
    if (random_chance(r, 70)) {
        add_hills(out, r, s, GRZ_TILE_FLOOR);
    }
    if (random_chance(r, 50)) {
        add_hills(out, r, s, GRZ_TILE_CEILING);
    }
    scatter_tiles(out, r, s, random_int(r, 0, 30));

    out->model = (model_level){.tile_width = units(map->tile_width),
                               .tile_height = units(map->tile_height),
                               .open = map->open};
    for (int32_t i = 0; i < CELLS; i++) {
        const grz_tile *tile = &out->tiles[i];
        out->cells[i] = (uint8_t)i;
        out->model.tiles[i / LEVEL_COLUMNS][i % LEVEL_COLUMNS] =
            (model_tile){tile->kind, units(tile->left), units(tile->right)};
    }
    assert_ok(grz_tilemap_check(map));
}

/* Anywhere on the map, so it may start inside something. */
static grz_rect random_body(rng *r, scale s, const grz_tilemap *map) {
    grz_rect body;
    body.width = random_length(r, s, 1, 1.5 * map->tile_width / s.grain);
    body.height = random_length(r, s, 1, 2 * map->tile_height / s.grain);
    body.x = map->origin.x + random_length(r, s, 0, 8 * map->tile_width / s.grain);
    body.y = map->origin.y + random_length(r, s, 0, 5 * map->tile_height / s.grain);
    return body;
}

static double random_speed(rng *r, scale s) {
    return random_chance(r, 12) ? 0 : random_length(r, s, 0, random_chance(r, 85) ? 5 : 40);
}

static void print_result(const char *name, model_result result) {
    print_error("%s %" PRId64 ", %" PRId64 ", blocked %" PRIu32 "%s\n", name, result.x, result.y,
                result.blocked, result.stuck ? ", stuck" : "");
}

/* Makes a move and judges it. Returns false if the body is stuck. */
static bool check_move(const level *in, grz_rect *body, grz_vec by, const grz_move_options *options,
                       tally *seen) {
    const int64_t origin_x = units(in->map.origin.x);
    const int64_t origin_y = units(in->map.origin.y);
    const model_move move = {.level = &in->model,
                             .x = units(body->x) - origin_x,
                             .y = units(body->y) - origin_y,
                             .width = units(body->width),
                             .height = units(body->height),
                             .dx = units(by.x),
                             .dy = units(by.y),
                             .drop_through = options->drop_through,
                             .stay_grounded = options->stay_grounded};
    grz_moved moved;
    assert_ok(grz_move(body, by.x, by.y, &in->map, options, &moved));
    const model_result result = {units(body->x) - origin_x, units(body->y) - origin_y,
                                 moved.blocked, moved.stuck};
    const model_verdict verdict = model_judge(&move, result);
    seen->moves++;
    /* No rule says how a borderline case rounds. */
    if (verdict.happened[BORDERLINE]) {
        seen->skipped++;
        return true;
    }
    if (!verdict.allowed) {
        print_result("grz_move gives", result);
        print_result("the rules give", verdict.example);
        fail_msg("move %d", seen->moves);
    }
    seen->with_several_results += verdict.several;
    for (int32_t i = 0; i < MODEL_EVENTS; i++) {
        seen->events[i] += verdict.happened[i];
    }
    return !moved.stuck;
}

/* A body runs about under gravity, so that most moves start from where another came to rest. */
static void check_runs(uint64_t seed, scale s, int32_t runs) {
    rng r = {seed};
    tally seen = {0};
    for (int32_t run = 0; run < runs; run++) {
        level in;
        make_level(&in, &r, s);
        grz_rect body = random_body(&r, s, &in.map);
        grz_touch touch;
        /* A list of touches rules out the fast path, so both paths are compared. */
        grz_move_options options = {.touches = run % 2 ? &touch : NULL};
        options.stay_grounded = random_chance(&r, 50);
        grz_vec heading = {1, random_chance(&r, 75) ? 1 : -1};
        for (int32_t tick = 0; tick < TICKS; tick++) {
            heading.x = random_chance(&r, 15) ? -heading.x : heading.x;
            grz_vec by = {heading.x * random_speed(&r, s), 0};
            by.y = heading.y * random_speed(&r, s);
            by.y = random_chance(&r, 10) ? -by.y : by.y;
            options.drop_through = random_chance(&r, 10);
            if (!check_move(&in, &body, by, &options, &seen)) {
                break;
            }
        }
    }
    assert_true(seen.moves > 25 * runs && seen.events[HIT_SLOPE] > seen.moves / 20);
    for (int32_t event = PUSHED_OUT; event <= WEDGED; event++) {
        assert_true(seen.events[event] > seen.moves / 300);
    }
    assert_true(seen.events[CRAMPED] > seen.moves / 2000);
    assert_true(seen.skipped < seen.moves / 5000 && seen.with_several_results < seen.moves / 100);
}

/* Tiles of a few units make ties, exact corners and tight fits common. */
TEST(move_follows_the_rules_on_tiny_slopes) {
    check_runs(1, (scale){1.0 / 256, 1}, 8000);
}

/* Sixtieths of a pixel, such as 50 px a second gives, are no whole number of units. */
TEST(move_follows_the_rules_with_the_numbers_of_a_game) {
    check_runs(2, (scale){1, 60}, 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(move_follows_the_rules_on_tiny_slopes),
        cmocka_unit_test(move_follows_the_rules_with_the_numbers_of_a_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

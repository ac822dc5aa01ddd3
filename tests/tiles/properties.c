/* What must hold of every move, over more than a million of them. */
#include <math.h>
#include <string.h>

#include "sketch.h"

enum { COLUMNS = 24, ROWS = 20, SOLIDS = 3 };

static const double unit = 1.0 / 256;

static bool rects_overlap(grz_rect a, grz_rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

/* The body is given from the tile's corner. These products are small enough to be exact. */
static bool inside_tile(const sketch *level, uint8_t letter, grz_rect body) {
    const grz_tile *tile = &level->tiles[letter];
    const double width = level->map.tile_width;
    const double height = level->map.tile_height;
    if (tile->kind != GRZ_TILE_FLOOR && tile->kind != GRZ_TILE_CEILING) {
        return letter == '#' || (letter == '_' && body.y + body.height > height / 2);
    }
    const double x = tile->left > tile->right ? fmax(body.x, 0) : fmin(body.x + body.width, width);
    const double thickness = tile->left * (width - x) + tile->right * x;
    const double clear = tile->kind == GRZ_TILE_FLOOR ? height - body.y - body.height : body.y;
    return clear * width < thickness;
}

static bool inside_map(const sketch *level, grz_rect body) {
    const double width = level->map.tile_width;
    const double height = level->map.tile_height;
    if (body.x < 0 || body.y < 0 || body.x + body.width > level->map.columns * width ||
        body.y + body.height > level->map.rows * height) {
        return true;
    }
    for (int32_t row = (int32_t)(body.y / height); row * height < body.y + body.height; row++) {
        for (int32_t column = (int32_t)(body.x / width); column * width < body.x + body.width;
             column++) {
            const grz_rect local = {body.x - column * width, body.y - row * height, body.width,
                                    body.height};
            if (inside_tile(level, level->cells[row * level->map.columns + column], local)) {
                return true;
            }
        }
    }
    return false;
}

static bool inside_anything(const sketch *level, const grz_solid *solids, grz_rect body) {
    for (int32_t i = 0; i < SOLIDS; i++) {
        if (!solids[i].one_way && rects_overlap(solids[i].box, body)) {
            return true;
        }
    }
    return inside_map(level, body);
}

/* Whole pixels, which make ties, or any fraction. */
static double random_length(rng *r, int32_t low, int32_t high) {
    return random_chance(r, 50) ? random_int(r, low, high) : random_pixels(r, low, high);
}

static double random_speed(rng *r) {
    const int32_t most = random_chance(r, 90) ? 6 : random_chance(r, 80) ? 60 : 16384;
    return random_chance(r, 15) ? 0 : random_length(r, -most, most);
}

static void random_tile_size(sketch *level, rng *r, int32_t columns, int32_t rows) {
    static const double sizes[] = {8, 16, 16, 16, 24, 7, 10.25};
    sketch_blank(level, columns, rows, sizes[random_int(r, 0, COUNT_OF(sizes) - 1)],
                 sizes[random_int(r, 0, COUNT_OF(sizes) - 1)]);
}

static grz_rect free_body(rng *r, const sketch *level, const grz_solid *solids) {
    for (;;) {
        const grz_rect body = {random_length(r, 0, (int32_t)(COLUMNS * level->map.tile_width)),
                               random_length(r, 0, (int32_t)(ROWS * level->map.tile_height)),
                               random_length(r, 1, 26), random_length(r, 1, 26)};
        if (!inside_anything(level, solids, body)) {
            return body;
        }
    }
}

/* Solids head for the body, so that they often carry, push and crush it. */
static void drive_solids(rng *r, grz_solid *solids, grz_rect body) {
    for (int32_t i = 0; i < SOLIDS; i++) {
        grz_solid *solid = &solids[i];
        if (random_chance(r, 20)) {
            const double share = random_chance(r, 10) ? 1.5 : 0.125;
            solid->by.x =
                random_chance(r, 30) ? 0 : round((body.x - solid->box.x) * share * 256) / 256;
            solid->by.y =
                random_chance(r, 30) ? 0 : round((body.y - solid->box.y) * share * 256) / 256;
        } else if (fabs(solid->by.x) + fabs(solid->by.y) > 12) {
            solid->by = (grz_vec){0, 0};
        }
        solid->box.x += solid->by.x;
        solid->box.y += solid->by.y;
    }
}

/* Two walls cross every map: a column of whole tiles, and a diagonal of slopes that is thin to a
 * point at each seam. Returns which of the four rooms a body is in. */
static int32_t room_of(const sketch *level, grz_rect body) {
    const double width = level->map.tile_width;
    const double height = level->map.tile_height;
    const bool below = (body.y + body.height) * width > body.x * height;
    return (body.x > COLUMNS * width / 2) + 2 * below;
}

static void build_walls(sketch *level) {
    for (int32_t row = 0; row < ROWS; row++) {
        level->cells[row * COLUMNS + row] = '\\';
        level->cells[row * COLUMNS + COLUMNS / 2] = '#';
    }
    level->cells[COLUMNS / 2 * COLUMNS + COLUMNS / 2] = '#';
}

TEST(a_free_body_stays_free_and_crosses_no_wall) {
    rng r = {1};
    sketch level;
    int32_t crushes = 0;
    int32_t pushes = 0;
    for (int32_t round = 0; round < 2000; round++) {
        random_tile_size(&level, &r, COLUMNS, ROWS);
        sketch_scatter(&level, &r, "###--*_/\\abcd7Fef", random_int(&r, 2, 30));
        build_walls(&level);
        grz_solid solids[SOLIDS];
        for (int32_t i = 0; i < SOLIDS; i++) {
            solids[i] = (grz_solid){.box = {random_length(&r, 0, 200), random_length(&r, 0, 200),
                                            random_length(&r, 1, 40), random_length(&r, 1, 20)},
                                    .one_way = random_chance(&r, 20)};
        }
        const grz_move_options options = {.drop_through = random_chance(&r, 10),
                                          .stay_grounded = random_chance(&r, 50),
                                          .nudge = random_chance(&r, 30) ? 5 : 0,
                                          .solids = solids,
                                          .solid_count = SOLIDS};
        grz_rect body = free_body(&r, &level, solids);
        for (int32_t tick = 0; tick < 500; tick++) {
            const grz_rect start = body;
            const double dx = random_speed(&r);
            const double dy = random_speed(&r);
            drive_solids(&r, solids, body);
            grz_moved moved;
            assert_ok(grz_move(&body, dx, dy, &level.map, &options, &moved));
            if (moved.stuck || inside_map(&level, body) ||
                room_of(&level, body) != room_of(&level, start) ||
                (!moved.crushed && inside_anything(&level, solids, body))) {
                fail_msg("round %d, tick %d", round, tick);
            }
            pushes += dx == 0 && dy == 0 && body.x != start.x;
            crushes += moved.crushed;
            body = moved.crushed || tick % 50 == 49 ? free_body(&r, &level, solids) : body;
        }
    }
    assert_true(crushes > 5000 && pushes > 300);
}

/* Ground with no step in it: flats and slopes of both kinds, over solid tiles. */
static void build_hills(sketch *level, rng *r) {
    static const struct {
        const char *letters;
        int32_t before, after; /* rows from the ground to the letters, and on to the next ground */
    } stretches[] = {{"#", 0, 0},  {"-", 0, 0},  {"/", -1, 0},  {"ab", -1, 0},
                     {"\\", 0, 1}, {"cd", 0, 1}, {"c_b", 0, 0}, {"a_d", -1, 1}};
    const int32_t columns = level->map.columns;
    int32_t ground = level->map.rows - 6;
    for (int32_t column = 0; column < columns;) {
        const int32_t pick = random_int(r, 0, COUNT_OF(stretches) - 1);
        const int32_t row = ground + stretches[pick].before;
        if (row < 10 || row > level->map.rows - 3) {
            continue;
        }
        for (const char *letter = stretches[pick].letters; *letter && column < columns; letter++) {
            for (int32_t below = row; below < level->map.rows; below++) {
                level->cells[below * columns + column] = below == row ? (uint8_t)*letter : '#';
            }
            column++;
        }
        ground = row + stretches[pick].after;
    }
}

static void flip_upside_down(sketch *level) {
    const int32_t columns = level->map.columns;
    uint8_t cells[SKETCH_CELLS];
    memcpy(cells, level->cells, sizeof cells);
    for (int32_t i = 0; i < columns * level->map.rows; i++) {
        level->cells[i] = cells[(level->map.rows - 1 - i / columns) * columns + i % columns];
    }
    const double half = level->map.tile_height / 2;
    level->tiles['_'] = (grz_tile){.kind = GRZ_TILE_FLOOR, .left = half, .right = half};
    level->tiles['-'].kind = GRZ_TILE_SOLID;
    for (grz_tile *tile = level->tiles; tile < level->tiles + COUNT_OF(level->tiles); tile++) {
        tile->kind = tile->kind == GRZ_TILE_FLOOR ? GRZ_TILE_CEILING : tile->kind;
    }
}

TEST(no_seam_of_a_floor_ceiling_or_slope_catches) {
    rng r = {2};
    sketch level;
    for (int32_t round = 0; round < 1500; round++) {
        random_tile_size(&level, &r, 60, 24);
        build_hills(&level, &r);
        const bool ceiling = round % 4 == 0;
        if (ceiling) {
            flip_upside_down(&level);
        }
        const grz_move_options options = {.stay_grounded = round % 2 == 1};
        const double down = ceiling ? -1 : 1;
        grz_rect body = {100, 0, random_length(&r, 1, 40), random_length(&r, 1, 40)};
        body.y = ceiling ? 24 * level.map.tile_height - body.height : 0;
        assert_ok(grz_move(&body, 0, down * 1000, &level.map, &options, NULL));
        for (int32_t tick = 0; tick < 200; tick++) {
            const double room = 60 * level.map.tile_width - body.width;
            const double goal = fmax(0, fmin(room, body.x + random_speed(&r)));
            const double dy = down * fabs(random_speed(&r));
            grz_moved moved;
            grz_touch ground;
            assert_ok(grz_move(&body, goal - body.x, dy, &level.map, &options, &moved));
            assert_ok(grz_probe(&body, GRZ_DOWN, &level.map, NULL, &ground));
            const grz_rect lower = {body.x, body.y + unit, body.width, body.height};
            const bool held = ground.cell.kind == GRZ_TILE_ONE_WAY || inside_map(&level, lower);
            if (body.x != goal || moved.blocked & (GRZ_LEFT | GRZ_RIGHT) || moved.stuck ||
                (!ceiling && (inside_map(&level, body) || ground.hit != held)) ||
                (options.stay_grounded && !held)) {
                fail_msg("round %d, tick %d", round, tick);
            }
        }
    }
}

TEST(no_seam_of_a_wall_catches) {
    rng r = {3};
    sketch level;
    for (int32_t round = 0; round < 500; round++) {
        random_tile_size(&level, &r, 7, 100);
        for (int32_t row = 0; row < 100; row++) {
            level.cells[row * 7] = level.cells[row * 7 + 6] = '#';
        }
        const double shaft = 5 * level.map.tile_width;
        grz_rect body = {level.map.tile_width, 0, round % 5 ? random_length(&r, 1, 35) : shaft,
                         random_length(&r, 1, 40)};
        for (int32_t tick = 0; tick < 100; tick++) {
            const double room = 100 * level.map.tile_height - body.height;
            const double goal = fmax(0, fmin(room, body.y + random_speed(&r)));
            grz_moved moved;
            assert_ok(grz_move(&body, random_speed(&r), goal - body.y, &level.map, NULL, &moved));
            assert_exactly(body.y, goal);
            assert_int_equal(moved.blocked & (GRZ_UP | GRZ_DOWN), 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_free_body_stays_free_and_crosses_no_wall),
        cmocka_unit_test(no_seam_of_a_floor_ceiling_or_slope_catches),
        cmocka_unit_test(no_seam_of_a_wall_catches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

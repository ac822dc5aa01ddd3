/* Move and Step against the rules, followed in the smallest steps there are. Lengths here are in
 * units of 1/256 px, on tiles of a few units, so that ties and exact corners are common. */
#include <stdlib.h>

#include "sketch.h"

typedef struct model {
    const sketch *level;
    int32_t tile_width, tile_height;
    int32_t x, y, width, height;
    uint32_t blocked;
    bool stuck;
} model;

static int32_t floored(int32_t value, int32_t divisor) {
    return value / divisor - (value % divisor < 0);
}

static uint8_t letter_at(const model *m, int32_t column, int32_t row) {
    const grz_tilemap *map = &m->level->map;
    const bool inside = column >= 0 && row >= 0 && column < map->columns && row < map->rows;
    return inside ? m->level->cells[row * map->columns + column] : map->open ? '.' : '#';
}

/* Whether the body would be stopped at (x, y) / scale, having come from the height `from_y`. */
static bool stopped_at(const model *m, int32_t x, int32_t y, int32_t from_y, int32_t scale) {
    const int32_t width = m->tile_width * scale;
    const int32_t height = m->tile_height * scale;
    for (int32_t row = floored(y, height); row * height < y + m->height * scale; row++) {
        const bool from_above = from_y + m->height * scale <= row * height;
        for (int32_t column = floored(x, width); column * width < x + m->width * scale; column++) {
            const uint8_t letter = letter_at(m, column, row);
            if (letter == '#' || (letter == '-' && from_above)) {
                return true;
            }
        }
    }
    return false;
}

static bool solid_at(const model *m, int32_t x, int32_t y) {
    return stopped_at(m, x, y, y, 1);
}

static bool leave_solids(model *m) {
    static const int32_t directions[4][2] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    for (int32_t length = 0; length < m->tile_width + m->tile_height; length++) {
        for (int32_t i = 0; i < 4; i++) {
            const int32_t x = m->x + directions[i][0] * length;
            const int32_t y = m->y + directions[i][1] * length;
            if (2 * length <= (directions[i][0] ? m->tile_width : m->tile_height) &&
                !solid_at(m, x, y)) {
                m->x = x;
                m->y = y;
                return true;
            }
        }
    }
    return false;
}

/* Time runs in 2 * |dx| * |dy| ticks. Every edge reaches every line on an even tick, so a look at
 * each odd one misses nothing. */
static void model_move(model *m, int32_t dx, int32_t dy) {
    m->stuck = !leave_solids(m);
    if (m->stuck) {
        return;
    }
    const int32_t scale = 2 * (dx ? abs(dx) : 1) * (dy ? abs(dy) : 1);
    int32_t x = m->x * scale;
    int32_t y = m->y * scale;
    for (int32_t tick = 0; tick < scale; tick += 2) {
        while (stopped_at(m, x + dx, y + dy, y, scale)) {
            if (stopped_at(m, x + dx, y, y, scale)) {
                m->blocked |= dx < 0 ? GRZ_LEFT : GRZ_RIGHT;
                dx = 0;
            } else {
                m->blocked |= dy < 0 ? GRZ_UP : GRZ_DOWN;
                dy = 0;
            }
        }
        x += 2 * dx;
        y += 2 * dy;
    }
    m->x = x / scale;
    m->y = y / scale;
}

static void model_step(model *m, int32_t dx, int32_t dy) {
    const bool whole = !solid_at(m, m->x + dx, m->y + dy);
    if (whole || !solid_at(m, m->x + dx, m->y)) {
        m->x += dx;
    } else if (dx != 0) {
        m->blocked |= dx < 0 ? GRZ_LEFT : GRZ_RIGHT;
    }
    if (whole || !solid_at(m, m->x, m->y + dy)) {
        m->y += dy;
    } else if (dy != 0) {
        m->blocked |= dy < 0 ? GRZ_UP : GRZ_DOWN;
    }
    m->stuck = solid_at(m, m->x, m->y);
}

static void compare_with_model(bool steps) {
    rng r = {steps ? 11 : 12};
    sketch level;
    int32_t seen[16] = {0};
    for (int32_t round = 0; round < 1000; round++) {
        const int32_t width = 2 * random_int(&r, 1, 4);
        const int32_t height = 2 * random_int(&r, 1, 4);
        sketch_blank(&level, 14, 12, width / 256.0, height / 256.0);
        sketch_scatter(&level, &r, "###-*", random_int(&r, 3, 35));
        level.map.open = random_chance(&r, 30);
        level.map.origin =
            (grz_vec){random_pixels(&r, -1000000, 1000000), random_pixels(&r, -9, 9)};
        const grz_vec origin = level.map.origin;
        for (int32_t i = 0; i < 100; i++) {
            model m = {.level = &level,
                       .tile_width = width,
                       .tile_height = height,
                       .x = random_int(&r, -4, 13 * width),
                       .y = random_int(&r, -4, 11 * height),
                       .width = random_int(&r, 1, 10),
                       .height = random_int(&r, 1, 10)};
            const int32_t speed = random_chance(&r, 20) ? 30 : 6;
            const int32_t dx = random_int(&r, -speed, speed);
            const int32_t dy = random_int(&r, -speed, speed);
            grz_rect body = {origin.x + m.x / 256.0, origin.y + m.y / 256.0, m.width / 256.0,
                             m.height / 256.0};
            /* A list of touches rules out the fast path, so both paths are compared. */
            grz_touch touch;
            const grz_move_options options = {.touches = i % 2 ? &touch : NULL};
            grz_moved moved;
            assert_ok(steps
                          ? grz_step(&body, dx / 256.0, dy / 256.0, &level.map, &moved)
                          : grz_move(&body, dx / 256.0, dy / 256.0, &level.map, &options, &moved));
            (steps ? model_step : model_move)(&m, dx, dy);
            assert_at(body, origin.x + m.x / 256.0, origin.y + m.y / 256.0);
            assert_int_equal(moved.blocked, m.blocked);
            assert_int_equal(moved.stuck, m.stuck);
            seen[m.blocked]++;
        }
    }
    assert_true(seen[0] > 1000 && seen[GRZ_LEFT] > 1000 && seen[GRZ_RIGHT | GRZ_UP] > 300);
}

TEST(move_follows_the_rules) {
    compare_with_model(false);
}

TEST(step_follows_the_rule) {
    compare_with_model(true);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(move_follows_the_rules),
                                       cmocka_unit_test(step_follows_the_rule)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Split polygons, and the cells cut from them, against the even-odd rule on the outline itself. */
#include "loading.h"

#include <math.h>

enum { MOST_CORNERS = 40 };

static bool inside(const grz_vec *corners, int32_t count, grz_vec p, double *distance) {
    bool in = false;
    *distance = INFINITY;
    for (int32_t i = 0; i < count; i++) {
        const grz_vec a = corners[i];
        const grz_vec d = {corners[(i + 1) % count].x - a.x, corners[(i + 1) % count].y - a.y};
        in ^= (a.y > p.y) != (a.y + d.y > p.y) && p.x < a.x + d.x * (p.y - a.y) / d.y;
        const double along =
            ((p.x - a.x) * d.x + (p.y - a.y) * d.y) / fmax(d.x * d.x + d.y * d.y, 1e-9);
        const double t = fmin(fmax(along, 0), 1);
        *distance = fmin(*distance, hypot(a.x + d.x * t - p.x, a.y + d.y * t - p.y));
    }
    return in;
}

static void load_wall(const grz_vec *corners, int32_t count, int32_t degrees) {
    char points[MOST_CORNERS * 32] = "";
    char map[sizeof points + 256];
    for (int32_t i = 0; i < count; i++) {
        const size_t used = strlen(points);
        (void)snprintf(points + used, sizeof points - used, "%.8f,%.8f ", corners[i].x,
                       corners[i].y);
    }
    (void)snprintf(
        map, sizeof map,
        TMX(1, 1, WALLS("<object x='5' y='-3' rotation='%d'><polygon points='%s'/></object>")),
        degrees, points);
    assert_loads(levels_from(map, &(grz_level_options){.open = true}));
}

TEST(pieces_and_cells_cover_what_the_outline_does) {
    rng r = {66};
    int32_t hits = 0;
    for (int32_t round = 0; round < 200; round++) {
        /* Corners on a coarse grid make upright, level and overlapping edges. */
        grz_vec corners[MOST_CORNERS];
        const int32_t count = random_int(&r, 3, round % 20 ? 9 : MOST_CORNERS);
        const int32_t degrees = round % 3 ? 0 : 45 * random_int(&r, -8, 8);
        for (int32_t i = 0; i < count; i++) {
            corners[i].x = round % 2 ? random_pixels(&r, -40, 40) : random_int(&r, -3, 3) * 8 - 5;
            corners[i].y = round % 2 ? random_pixels(&r, -40, 40) : random_int(&r, -3, 3) * 8 + 3;
        }
        load_wall(corners, count, degrees);
        const grz_object *const wall = level->objects;
        const double cosine = cos(degrees * acos(-1) / 180);
        const double sine = sin(degrees * acos(-1) / 180);
        for (int32_t i = 0; i < 150; i++) {
            const double x = random_pixels(&r, -40, 40);
            const double y = random_pixels(&r, -40, 40);
            double distance = 0;
            const bool expected = inside(
                corners, count, (grz_vec){x * cosine + y * sine, y * cosine - x * sine}, &distance);
            if (distance < 0.02) {
                continue;
            }
            grz_shape point;
            assert_ok(grz_point(&point, x + 5, y - 3));
            bool in_piece = false;
            for (int32_t k = 0; k < wall->shape_count; k++) {
                in_piece = in_piece || grz_overlap(&wall->shapes[k], &point);
            }
            assert_int_equal(in_piece, expected);
            assert_int_equal(grz_tilemap_overlap(&level->map, &point), expected);
            hits += expected;
        }
    }
    assert_in_range(hits, 2000, 15000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_and_cells_cover_what_the_outline_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

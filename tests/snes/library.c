/* The portable C, as the desktop builds it, against the desktop library. */
#include <math.h>

#include "questions.h"
#include "support/testing.h"

static bool has_area(Rect r) {
    return r.width != 0 && r.height != 0;
}

/* The desktop's shapes are at most 16,384 px across, so shapes go to it at a quarter of their
 * size, which is exact in 24.8. */
static grz_shape quarter_box(Rect r) {
    grz_shape box;
    assert_ok(grz_box(&box, r.x / 4.0, r.y / 4.0, r.width / 4.0, r.height / 4.0));
    return box;
}

static grz_shape quarter_circle(Circle c) {
    grz_shape circle;
    assert_ok(grz_circle(&circle, c.x / 4.0, c.y / 4.0, c.radius / 4.0));
    return circle;
}

static bool overlap(grz_shape a, grz_shape b) {
    return grz_overlap(&a, &b);
}

static s16 way_out(int32_t start, int32_t size, int32_t other_start, int32_t other_size) {
    const int32_t back = other_start - (start + size);
    const int32_t forward = other_start + other_size - start;
    return (s16)(-back <= forward ? back : forward);
}

static void check_rects(const Question *q, const Answer *got) {
    const Rect a = q->a;
    const Rect b = q->b;
    const bool hit =
        a.x < b.x + b.width && a.x + a.width > b.x && a.y < b.y + b.height && a.y + a.height > b.y;
    assert_int_equal(got->rect, hit);
    assert_int_equal(got->rect_ex, hit);
    assert_int_equal(overlap(quarter_box(a), quarter_box(b)), hit && has_area(a) && has_area(b));
    assert_int_equal(got->way_out.x, hit ? way_out(a.x, a.width, b.x, b.width) : 0);
    assert_int_equal(got->way_out.y, hit ? way_out(a.y, a.height, b.y, b.height) : 0);
    assert_int_equal(got->contains, a.x >= b.x && a.x + a.width <= b.x + b.width && a.y >= b.y &&
                                        a.y + a.height <= b.y + b.height);
    assert_int_equal(got->centre.x, a.x + a.width / 2);
    assert_int_equal(got->centre.y, a.y + a.height / 2);
    const Rect rebuilt = {a.x, a.y, b.width, b.height};
    assert_memory_equal(&got->rebuilt, &rebuilt, sizeof rebuilt);
}

static void check_points_and_circles(const Question *q, const Answer *got) {
    grz_shape point;
    assert_ok(grz_point(&point, q->point.x / 4.0, q->point.y / 4.0));
    assert_int_equal(got->point, overlap(point, quarter_box(q->a)));
    assert_int_equal(got->circle, overlap(quarter_circle(q->c), quarter_circle(q->d)));
    assert_int_equal(got->circle_rect, overlap(quarter_circle(q->c), quarter_box(q->a)));
}

static void check_bullets(const Question *q, const Answer *got) {
    int32_t found = 0;
    for (int32_t i = 0; i < q->count; i++) {
        const s16 *at = &q->bullets[i * q->stride / 2];
        if (overlap(quarter_box(q->a),
                    quarter_box((Rect){at[0], at[1], q->b.width, q->b.height}))) {
            assert_int_equal(got->hits[found], found < q->capacity ? i : UNWRITTEN);
            found++;
        }
    }
    assert_int_equal(got->found, found);
    assert_int_equal(got->hits[found], UNWRITTEN);
}

static grz_tilemap desktop_map(const Question *q, const u8 *tiles, u16 tile_size) {
    const double size = tile_size == 16 || tile_size == 32 ? tile_size : 8;
    return (grz_tilemap){.cells = tiles,
                         .columns = q->columns,
                         .rows = q->rows,
                         .tile_width = size,
                         .tile_height = size};
}

static uint32_t tile_at(const grz_tilemap *map, Point at) {
    grz_cell cell;
    assert_ok(grz_tilemap_at(map, at.x, at.y, &cell));
    return cell.value == 0 ? cell.kind == GRZ_TILE_SOLID : cell.value;
}

static bool on_solid(const grz_tilemap *map, Rect r) {
    grz_shape box;
    assert_ok(grz_box(&box, r.x, r.y, r.width, r.height));
    return grz_tilemap_overlap(map, &box);
}

static void check_tiles(const Question *q, const u8 *tiles, const Answer *got) {
    const grz_tilemap of_8 = desktop_map(q, tiles, 8);
    const grz_tilemap map = desktop_map(q, tiles, q->tile_size);
    assert_int_equal(got->tile, tile_at(&of_8, q->above_bottom));
    assert_int_equal(got->tile_ex, tile_at(&map, q->above_bottom));
    assert_int_equal(got->map, tile_at(&map, q->on_map));
    assert_int_equal(got->rect_tile, on_solid(&of_8, q->rect_above_bottom));
    assert_int_equal(got->rect_map, on_solid(&map, q->walker));
    if (!has_area(q->walker)) {
        assert_int_equal(got->blocked, 0);
        return;
    }
    grz_rect body = {q->walker.x, q->walker.y, q->walker.width, q->walker.height};
    grz_moved moved;
    assert_ok(grz_step(&body, q->step.x, q->step.y, &map, &moved));
    assert_exactly(got->stepped.x, body.x);
    assert_exactly(got->stepped.y, body.y);
    assert_int_equal(got->blocked, (moved.blocked & (GRZ_LEFT | GRZ_RIGHT) ? STEP_BLOCKED_X : 0) |
                                       (moved.blocked & (GRZ_UP | GRZ_DOWN) ? STEP_BLOCKED_Y : 0));
}

TEST(every_call_agrees_with_the_desktop) {
    enum { QUESTIONS = 100000 };
    rng r = {4};
    u8 tiles[EXAM_TILES];
    int32_t rect_hits = 0;
    int32_t slides = 0;
    for (int32_t i = 0; i < QUESTIONS; i++) {
        if (i % 1000 == 0) {
            random_tiles(&r, tiles);
        }
        const Question q = random_question(&r);
        Answer got;
        answer(&q, tiles, &got);
        check_rects(&q, &got);
        check_points_and_circles(&q, &got);
        check_bullets(&q, &got);
        check_tiles(&q, tiles, &got);
        rect_hits += got.rect;
        slides += got.blocked == STEP_BLOCKED_X && got.stepped.y != q.walker.y;
    }
    assert_in_range(rect_hits, QUESTIONS / 5, QUESTIONS * 4 / 5);
    assert_true(slides > QUESTIONS / 200);
}

TEST(a_rect_with_no_area_hits_only_in_the_opensnes_calls) {
    const Rect line = {4, 4, 0, 2};
    const Rect around = {0, 0, 8, 8};
    const Point corner = {0, 0};
    const Bullets bullets = {&corner, sizeof corner, 1, 8, 8};
    assert_int_equal(collideRect(&line, &around), 1);
    assert_int_equal(collideRectBullets(&line, &bullets, NULL, 0), 0);
    assert_int_equal(collideRectBullets(&around, &bullets, NULL, 0), 1);
}

/* Squares are taken in 16-bit halves, so a lost carry would show only at the very rim. */
TEST(circles_of_every_reach_touch_exactly) {
    rng r = {16};
    for (int64_t reach = 0; reach <= 2 * INT16_MAX; reach++) {
        const int64_t dy = random_int(&r, 0, (int32_t)reach);
        const int64_t dx = (int64_t)sqrt((double)(reach * reach - dy * dy));
        const Circle a = {INT16_MIN, INT16_MAX, (u16)(reach / 2)};
        Circle b = {(s16)(INT16_MIN + dx), (s16)(INT16_MAX - dy), (u16)(reach - a.radius)};
        assert_int_equal(collideCircle(&a, &b), 1);
        b.x++;
        assert_int_equal(collideCircle(&a, &b), 0);
    }
}

TEST(a_tile_between_the_corners_counts) {
    const u8 tiles[] = {0, 0, 0, 0, 9, 0, 0, 0, 0};
    const Rect all = {0, 0, 24, 24};
    assert_int_equal(collideRectTile(&all, tiles, 3), 1);
}

TEST(a_tie_leaves_up_and_to_the_left) {
    const Rect r = {-3, 5, 8, 6};
    s16 dx = 0;
    s16 dy = 0;
    assert_int_equal(collideRectEx(&r, &r, &dx, &dy), 1);
    assert_int_equal(dx, -8);
    assert_int_equal(dy, -6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_call_agrees_with_the_desktop),
        cmocka_unit_test(a_rect_with_no_area_hits_only_in_the_opensnes_calls),
        cmocka_unit_test(circles_of_every_reach_touch_exactly),
        cmocka_unit_test(a_tile_between_the_corners_counts),
        cmocka_unit_test(a_tie_leaves_up_and_to_the_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

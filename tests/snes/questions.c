#include "questions.h"

static int32_t clamp(int32_t value, int32_t low, int32_t high) {
    if (value < low) {
        return low;
    }
    return value > high ? high : value;
}

/* Where the shapes of one question gather on one axis, and how large they are. */
typedef struct neighbourhood {
    int32_t middle, reach;
} neighbourhood;

static neighbourhood random_neighbourhood(rng *r) {
    static const int32_t middles[] = {0, 0, 256, -256, INT16_MIN, INT16_MAX};
    static const int32_t reaches[] = {3, 3, 6, 6, 40, 300, 32767};
    const int32_t middle = middles[random_int(r, 0, 5)];
    const int32_t reach = reaches[random_int(r, 0, 6)];
    return (neighbourhood){reach == 32767 ? 0 : middle, reach};
}

static u16 random_size(rng *r, neighbourhood n) {
    return (u16)random_int(r, 0, 2 * n.reach);
}

/* A start that keeps the far edge in range. */
static s16 random_start(rng *r, neighbourhood n, int32_t size) {
    return (s16)clamp(n.middle + random_int(r, -n.reach, n.reach), INT16_MIN, INT16_MAX - size);
}

static Point random_corner(rng *r, const neighbourhood n[2], int32_t width, int32_t height) {
    const s16 x = random_start(r, n[0], width);
    return (Point){x, random_start(r, n[1], height)};
}

static Rect random_rect(rng *r, const neighbourhood n[2]) {
    const u16 width = random_size(r, n[0]);
    const u16 height = random_size(r, n[1]);
    const Point corner = random_corner(r, n, width, height);
    return (Rect){corner.x, corner.y, width, height};
}

static Circle random_circle(rng *r, const neighbourhood n[2]) {
    const Point centre = random_corner(r, n, 0, 0);
    return (Circle){centre.x, centre.y, random_size(r, n[0]) / 2};
}

static void ask_about_shapes(rng *r, Question *q) {
    neighbourhood n[2];
    n[0] = random_neighbourhood(r);
    n[1] = random_chance(r, 70) ? n[0] : random_neighbourhood(r);
    q->a = random_rect(r, n);
    q->b = random_rect(r, n);
    q->point = random_corner(r, n, 0, 0);
    q->c = random_circle(r, n);
    q->d = random_circle(r, n);

    const int32_t words = random_int(r, 2, 3);
    q->stride = (u16)(2 * words);
    q->count = (u16)random_int(r, 0, 6);
    q->capacity = (u16)random_int(r, 0, EXAM_HITS - 1);
    for (int32_t i = 0; i < q->count; i++) {
        const Point corner = random_corner(r, n, q->b.width, q->b.height);
        q->bullets[i * words] = corner.x;
        q->bullets[i * words + 1] = corner.y;
    }
}

/* Often on the edge of a tile or beside it, and now and then outside. */
static s16 random_place(rng *r, int32_t tiles, int32_t size) {
    const int32_t within = random_chance(r, 50) ? random_int(r, -1, 0) : random_int(r, 0, size);
    return (s16)clamp(random_int(r, 0, tiles) * size + within, INT16_MIN, INT16_MAX - 200);
}

static Rect random_body(rng *r, const Question *q, int32_t size) {
    Rect body;
    body.x = random_place(r, q->columns, size);
    body.y = random_place(r, q->rows, size);
    body.width = (u16)random_int(r, 0, 3 * size);
    body.height = (u16)random_int(r, 0, 3 * size);
    return body;
}

static void ask_about_tiles(rng *r, Question *q) {
    /* A side of 256 or more is too long for the console's multiplier. */
    static const u16 shapes[][2] = {{16, 14}, {45, 45}, {255, 8}, {256, 8},
                                    {300, 6}, {7, 290}, {1, 2048}};
    static const u16 sizes[] = {8, 8, 16, 32, 0, 24};
    const u16 *shape = shapes[random_int(r, 0, 6)];
    q->columns = shape[0];
    q->rows = shape[1];
    q->tile_size = sizes[random_int(r, 0, 5)];
    const int32_t size = q->tile_size == 16 || q->tile_size == 32 ? q->tile_size : 8;

    const Rect anywhere = random_body(r, q, size);
    q->on_map = (Point){anywhere.x, anywhere.y};
    q->walker = random_body(r, q, size);
    q->step.x = (s16)random_int(r, -8, 8);
    q->step.y = (s16)random_int(r, -8, 8);

    Rect high = random_body(r, q, 8);
    high.y = (s16)clamp(high.y, INT16_MIN, q->rows * 8 - 1);
    high.height = (u16)clamp(high.height, 0, q->rows * 8 - high.y);
    q->rect_above_bottom = high;
    q->above_bottom = (Point){high.x, high.y};
}

void random_tiles(rng *r, u8 tiles[EXAM_TILES]) {
    const int32_t percent_solid = random_chance(r, 50) ? 15 : 70;
    for (int32_t i = 0; i < EXAM_TILES; i++) {
        tiles[i] = random_chance(r, percent_solid) ? (u8)random_int(r, 1, 255) : 0;
    }
}

Question random_question(rng *r) {
    Question q = {0};
    ask_about_shapes(r, &q);
    ask_about_tiles(r, &q);
    return q;
}

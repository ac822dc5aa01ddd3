/* One question puts every collision call to the test. The same file answers it on the desktop and
 * in a ROM. Each field is 16 bits wide, so both lay it out alike. */
#ifndef TESTS_SNES_EXAM_H
#define TESTS_SNES_EXAM_H

#include <snes/graze.h>

enum { EXAM_TILES = 2048, EXAM_BULLET_WORDS = 18, EXAM_HITS = 7, EXAM_BATCH = 20 };
enum { UNWRITTEN = 0xEE };

typedef struct Question {
    Rect a, b;
    Point point;
    Circle c, d;

    u16 columns, rows, tile_size;
    Point on_map; /* anywhere */
    Rect walker;
    Point step;
    /* For the calls that do not know the map's height: above its bottom, at any tile size. */
    Point above_bottom;
    Rect rect_above_bottom;

    s16 bullets[EXAM_BULLET_WORDS]; /* as large as b */
    u16 stride, count, capacity;
} Question;

typedef struct Answer {
    u16 rect, point, rect_ex, contains;
    Point way_out, centre;
    Rect rebuilt;
    u16 circle, circle_rect;
    u16 tile, tile_unexpanded, tile_nested, tile_ex, rect_tile, map, rect_map, blocked;
    Rect stepped;
    u16 found, hits[EXAM_HITS];
} Answer;

void answer(const Question *q, const u8 *tiles, Answer *out);

#endif

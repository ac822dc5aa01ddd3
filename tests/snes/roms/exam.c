#include "exam.h"

static void answer_shapes(const Question *q, Answer *out) {
    out->rect = collideRect(&q->a, &q->b);
    out->point = collidePoint(q->point.x, q->point.y, &q->a);
    out->rect_ex = collideRectEx(&q->a, &q->b, &out->way_out.x, &out->way_out.y);
    out->contains = rectContains(&q->a, &q->b);
    rectGetCenter(&q->a, &out->centre.x, &out->centre.y);
    rectInit(&out->rebuilt, q->a.x, q->a.y, q->b.width, q->b.height);
    out->circle = collideCircle(&q->c, &q->d);
    out->circle_rect = collideCircleRect(&q->c, &q->a);
}

/* In a ROM collideTile is a macro, which must take any argument that a function would. */
static u16 nested_tile(const Question *q, const u8 *tiles) {
    const Point *at = &q->above_bottom;
    u8 x = 3;
    s8 minus = -1;
    u16 sum = collideTile(x++, 0, tiles + 0, 1);
    sum = (u16)(sum + x + collideTile(minus, 0, tiles, q->columns));
    if (collideTile(at->x, at->y, tiles, q->columns) && !collideTile(0, 8, tiles, 1)) {
        sum = (u16)(sum + 1000);
    }
    return (u16)(sum + collideTile(collideTile(at->x, at->y, tiles, q->columns) & 127,
                                   collideRect(&q->a, &q->b) ? 0 : 8, tiles, 16L));
}

static void answer_tiles(const Question *q, const u8 *tiles, Answer *out) {
    const Point *at = &q->above_bottom;
    TileMap map;
    map.tiles = tiles;
    map.columns = q->columns;
    map.rows = q->rows;
    map.tile_size = (u8)q->tile_size;
    out->tile = collideTile(at->x, at->y, tiles, q->columns);
    out->tile_unexpanded = (collideTile)(at->x, at->y, tiles, q->columns);
    out->tile_nested = nested_tile(q, tiles);
    out->tile_ex = collideTileEx(at->x, at->y, tiles, q->columns, map.tile_size);
    out->rect_tile = collideRectTile(&q->rect_above_bottom, tiles, q->columns);
    out->map = collideMap(q->on_map.x, q->on_map.y, &map);
    out->rect_map = collideRectMap(&q->walker, &map);
    out->stepped = q->walker;
    out->blocked = rectStep(&out->stepped, q->step.x, q->step.y, &map);
}

static void answer_bullets(const Question *q, Answer *out) {
    Bullets bullets;
    u8 hits[EXAM_HITS];
    u8 i;
    bullets.first = (const Point *)q->bullets;
    bullets.stride = (u8)q->stride;
    bullets.count = (u8)q->count;
    bullets.width = q->b.width;
    bullets.height = q->b.height;
    for (i = 0; i != EXAM_HITS; ++i) {
        hits[i] = UNWRITTEN;
    }
    out->found = collideRectBullets(&q->a, &bullets, hits, (u8)q->capacity);
    for (i = 0; i != EXAM_HITS; ++i) {
        out->hits[i] = hits[i];
    }
}

void answer(const Question *q, const u8 *tiles, Answer *out) {
    answer_shapes(q, out);
    answer_tiles(q, tiles, out);
    answer_bullets(q, out);
}

/* All pairs among boxes: by a grid where they are small and on the field, and otherwise by sweep
 * and prune. Both sort the boxes, and then test each against a run of its neighbours. */
#include <string.h>

#include "plain_grids.h"

enum { MAX_BOXES = 100000, MAX_CELLS = 1 << 17, CELL_SHIFT = 4, WIDE = 8 };

/* The padding keeps arrays that are walked together from sharing the sets of the cache. */
enum { ROOM = MAX_BOXES + 48 };

typedef struct sorted_boxes {
    pair_scene *scene;
    float left[ROOM], top[ROOM], right[ROOM], bottom[ROOM];
    int32_t ids[ROOM], sorted_cells[ROOM], cells[ROOM], starts[MAX_CELLS];
} sorted_boxes;

BENCH_INLINE void put_box(sorted_boxes *s, int32_t place, const actor_set *boxes, int32_t id) {
    s->ids[place] = id;
    s->left[place] = boxes->x[id];
    s->top[place] = boxes->y[id];
    s->right[place] = boxes->x[id] + boxes->width[id];
    s->bottom[place] = boxes->y[id] + boxes->height[id];
}

BENCH_INLINE int32_t overlap(const sorted_boxes *s, int32_t a, int32_t b) {
    return (s->left[a] < s->right[b]) & (s->left[b] < s->right[a]) & (s->top[a] < s->bottom[b]) &
           (s->top[b] < s->bottom[a]);
}

/* Lists the boxes from `b` up to `end` that overlap box `a`, and returns the new count. With `wide`
 * it tests eight at once, and lists the first two with no branch. */
BENCH_INLINE int32_t test_run(const sorted_boxes *s, int32_t a, int32_t b, int32_t end, bool wide,
                              grz_pair *pairs, int32_t found) {
    if (!wide) {
        for (; b < end; b++) {
            pairs[found] = (grz_pair){a, b};
            found += overlap(s, a, b);
        }
        return found;
    }
    do {
        uint32_t bits = 0;
#pragma GCC unroll 1
        for (int32_t k = 0; k < WIDE; k++) {
            bits |= (uint32_t)(overlap(s, a, b + k) & (b + k < end)) << k;
        }
        for (int32_t k = 0; k < 2; k++, bits &= bits - 1) {
            pairs[found] = (grz_pair){a, b + __builtin_ctz(bits | 1U << WIDE)};
            found += bits != 0;
        }
        for (; bits; bits &= bits - 1) {
            pairs[found++] = (grz_pair){a, b + __builtin_ctz(bits)};
        }
        b += WIDE;
    } while (b < end);
    return found;
}

/* From places in the sorted order to the game's indices. */
static void name_pairs(const sorted_boxes *s, int32_t count) {
    for (grz_pair *p = s->scene->pairs; p < s->scene->pairs + count; p++) {
        const int32_t a = s->ids[p->a];
        const int32_t b = s->ids[p->b];
        *p = (grz_pair){LESSER(a, b), GREATER(a, b)};
    }
    s->scene->pair_count = count;
}

/* A counting sort by the cell of the top-left corner. A box meets the rest of its cell and the
 * next, and three cells of the row below. */
BENCH_INLINE void by_grid(sorted_boxes *s, bool wide) {
    const actor_set boxes = s->scene->indexed;
    const int32_t columns = (s->scene->options.width >> CELL_SHIFT) + 2;
    const int32_t cells = columns * ((s->scene->options.height >> CELL_SHIFT) + 3) + 2;
    memset(s->starts, 0, (size_t)cells * sizeof *s->starts);
    for (int32_t i = 0; i < boxes.count; i++) {
        s->cells[i] =
            ((int32_t)boxes.y[i] >> CELL_SHIFT) * columns + ((int32_t)boxes.x[i] >> CELL_SHIFT) + 1;
    }
    for (int32_t i = 0; i < boxes.count; i++) {
        s->starts[s->cells[i]]++;
    }
    for (int32_t cell = 0, sum = 0; cell < cells; cell++) {
        sum += s->starts[cell];
        s->starts[cell] = sum;
    }
    for (int32_t i = 0; i < boxes.count; i++) {
        const int32_t place = --s->starts[s->cells[i]];
        s->sorted_cells[place] = s->cells[i];
        put_box(s, place, &boxes, i);
    }

    grz_pair *pairs = s->scene->pairs;
    int32_t found = 0;
    for (int32_t a = 0; a < boxes.count; a++) {
        const int32_t *own = &s->starts[s->sorted_cells[a]];
        found = test_run(s, a, a + 1, own[2], wide, pairs, found);
        found = test_run(s, a, own[columns - 1], own[columns + 2], wide, pairs, found);
    }
    name_pairs(s, found);
}

static void simple_grid(void *state) {
    by_grid(state, false);
}

static void wide_grid(void *state) {
    by_grid(state, true);
}

/* The last tick's order is nearly right, so an insertion sort mends it. */
static void sweep_and_prune(void *state) {
    sorted_boxes *s = state;
    const actor_set boxes = s->scene->indexed;
    for (int32_t i = 0; i < boxes.count; i++) {
        const int32_t id = s->ids[i];
        int32_t place = i;
        for (; place > 0 && s->left[place - 1] > boxes.x[id]; place--) {
            s->left[place] = s->left[place - 1];
            s->ids[place] = s->ids[place - 1];
        }
        s->left[place] = boxes.x[id];
        s->ids[place] = id;
    }
    for (int32_t i = 0; i < boxes.count; i++) {
        put_box(s, i, &boxes, s->ids[i]);
    }

    grz_pair *pairs = s->scene->pairs;
    int32_t found = 0;
    for (int32_t a = 0; a < boxes.count; a++) {
        int32_t end = a + 1;
        while (end < boxes.count && s->left[end] < s->right[a]) {
            end += WIDE;
        }
        found = test_run(s, a, a + 1, LESSER(end, boxes.count), true, pairs, found);
    }
    name_pairs(s, found);
}

static void every_pair(void *state) {
    pair_scene *scene = ((sorted_boxes *)state)->scene;
    const actor_set boxes = scene->indexed;
    grz_pair *pairs = scene->pairs;
    int32_t found = 0;
    for (int32_t a = 0; a < boxes.count; a++) {
        const actor own = boxes.actors[a];
        for (int32_t b = a + 1; b < boxes.count; b++) {
            if (boxes_overlap(&own, &boxes.actors[b])) {
                pairs[found++] = (grz_pair){a, b};
            }
        }
    }
    scene->pair_count = found;
}

static contender on_sorted(peer_id peer, pair_scene *scene, void (*tick)(void *)) {
    sorted_boxes *s = bench_allocate(1, sizeof *s);
    s->scene = scene;
    for (int32_t i = 0; i < scene->indexed.count; i++) {
        s->ids[i] = i;
    }
    return (contender){peer, s, tick, plain_answer};
}

contender *add_plain_pairs(contender *next, pair_scene *scene) {
    if (scene->options.layout == LAYOUT_MIXED || scene->options.layout == LAYOUT_OFF_FIELD) {
        *next++ = on_sorted(PEER_PLAIN, scene, sweep_and_prune);
    } else {
        *next++ = on_sorted(PEER_PLAIN, scene, simple_grid);
        *next++ = on_sorted(PEER_PLAIN, scene, wide_grid);
    }
    if (scene->indexed.count <= MAX_NAIVE) {
        *next++ = on_sorted(PEER_NAIVE, scene, every_pair);
    }
    return next;
}

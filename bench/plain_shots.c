/* Shots against enemies. An enemy is linked into each cell from which a shot could reach it, so a
 * shot reads one cell. */
#include <string.h>

#include "plain_grids.h"

enum { MAX_SHOTS = 100000, MAX_CELLS = 1 << 17, MAX_LINKS = 1 << 16, SHOT_RADIUS = 6 };

/* Objects far outside the field wrap round onto a grid of this many columns and rows. */
enum { WRAP = 64 };

typedef struct shot_grid {
    pair_scene *scene;
    uint16_t heads[MAX_CELLS], next[MAX_LINKS], enemies[MAX_LINKS]; /* link 0 ends a list */
    int32_t shots[MAX_SHOTS], links[MAX_SHOTS];                     /* of those still walking */
} shot_grid;

typedef struct cell_layout {
    int32_t shift, columns, rows;
    bool wraps;
} cell_layout;

BENCH_INLINE cell_layout layout_of(const pair_options *field, int32_t shift, bool wraps) {
    return (cell_layout){shift, wraps ? WRAP : (field->width >> shift) + 1,
                         wraps ? WRAP : (field->height >> shift) + 1, wraps};
}

BENCH_INLINE int32_t cell_at(cell_layout cells, int32_t column, int32_t row) {
    return cells.wraps ? (row & (WRAP - 1)) * WRAP + (column & (WRAP - 1))
                       : row * cells.columns + column;
}

BENCH_INLINE int32_t cell_of(cell_layout cells, const actor_set *shots, int32_t i) {
    return cell_at(cells, (int32_t)shots->x[i] >> cells.shift, (int32_t)shots->y[i] >> cells.shift);
}

BENCH_INLINE int32_t line_of(cell_layout cells, float position, int32_t lines) {
    const int32_t line = (int32_t)position >> cells.shift;
    return cells.wraps ? line : LESSER(GREATER(line, 0), lines - 1);
}

BENCH_INLINE void link_enemies(shot_grid *g, cell_layout cells, const actor_set *enemies) {
    memset(g->heads, 0, (size_t)(cells.columns * cells.rows) * sizeof *g->heads);
    uint16_t used = 1;
    for (int32_t e = 0; e < enemies->count; e++) {
        const float reach = enemies->width[e] + SHOT_RADIUS;
        const int32_t left = line_of(cells, enemies->x[e] - reach, cells.columns);
        const int32_t right = line_of(cells, enemies->x[e] + reach, cells.columns);
        const int32_t bottom = line_of(cells, enemies->y[e] + reach, cells.rows);
        for (int32_t row = line_of(cells, enemies->y[e] - reach, cells.rows); row <= bottom;
             row++) {
            for (int32_t column = left; column <= right; column++) {
                uint16_t *head = &g->heads[cell_at(cells, column, row)];
                g->next[used] = *head;
                g->enemies[used] = (uint16_t)e;
                *head = used++;
            }
        }
    }
}

BENCH_INLINE bool shot_hits(const actor_set *enemies, int32_t e, const actor_set *shots,
                            int32_t i) {
    const float dx = enemies->x[e] - shots->x[i];
    const float dy = enemies->y[e] - shots->y[i];
    const float reach = enemies->width[e] + shots->width[i];
    return dx * dx + dy * dy <= reach * reach;
}

BENCH_INLINE void walk_each_list(shot_grid *g, int32_t shift) {
    const cell_layout cells = layout_of(&g->scene->options, shift, false);
    const actor_set enemies = g->scene->indexed;
    const actor_set shots = g->scene->shots;
    grz_pair *pairs = g->scene->pairs;
    int32_t found = 0;
    link_enemies(g, cells, &enemies);
    for (int32_t i = 0; i < shots.count; i++) {
        for (int32_t link = g->heads[cell_of(cells, &shots, i)]; link; link = g->next[link]) {
            pairs[found] = (grz_pair){g->enemies[link], i};
            found += shot_hits(&enemies, g->enemies[link], &shots, i);
        }
    }
    g->scene->pair_count = found;
}

/* The shots walk their lists together, a link in each pass, so nothing branches on the data. */
BENCH_INLINE void walk_lists_together(shot_grid *g, bool wraps) {
    const cell_layout cells = layout_of(&g->scene->options, 5, wraps);
    const actor_set enemies = g->scene->indexed;
    const actor_set shots = g->scene->shots;
    grz_pair *pairs = g->scene->pairs;
    int32_t found = 0;
    int32_t walking = 0;
    link_enemies(g, cells, &enemies);
    for (int32_t i = 0; i < shots.count; i++) {
        g->links[i] = cell_of(cells, &shots, i);
    }
    for (int32_t i = 0; i < shots.count; i++) {
        const int32_t link = g->heads[g->links[i]];
        g->shots[walking] = i;
        g->links[walking] = link;
        walking += link != 0;
    }
    while (walking > 0) {
        int32_t kept = 0;
        for (int32_t k = 0; k < walking; k++) {
            const int32_t i = g->shots[k];
            const int32_t link = g->links[k];
            const int32_t e = g->enemies[link];
            pairs[found] = (grz_pair){e, i};
            found += shot_hits(&enemies, e, &shots, i);
            g->shots[kept] = i;
            g->links[kept] = g->next[link];
            kept += g->next[link] != 0;
        }
        walking = kept;
    }
    g->scene->pair_count = found;
}

static void small_cells(void *state) {
    walk_each_list(state, 4);
}

static void large_cells(void *state) {
    walk_each_list(state, 5);
}

static void together(void *state) {
    walk_lists_together(state, false);
}

static void together_wrapped(void *state) {
    walk_lists_together(state, true);
}

static void every_pair(void *state) {
    pair_scene *scene = ((shot_grid *)state)->scene;
    const actor_set enemies = scene->indexed;
    const actor_set shots = scene->shots;
    grz_pair *pairs = scene->pairs;
    int32_t found = 0;
    for (int32_t e = 0; e < enemies.count; e++) {
        for (int32_t i = 0; i < shots.count; i++) {
            if (shot_hits(&enemies, e, &shots, i)) {
                pairs[found++] = (grz_pair){e, i};
            }
        }
    }
    scene->pair_count = found;
}

static contender on_grid(peer_id peer, pair_scene *scene, void (*tick)(void *)) {
    shot_grid *g = bench_allocate(1, sizeof *g);
    g->scene = scene;
    return (contender){peer, g, tick, plain_answer};
}

contender *add_plain_shots(contender *next, pair_scene *scene) {
    if (scene->options.layout == LAYOUT_OFF_FIELD) {
        *next++ = on_grid(PEER_PLAIN, scene, together_wrapped);
    } else {
        *next++ = on_grid(PEER_PLAIN, scene, small_cells);
        *next++ = on_grid(PEER_PLAIN, scene, large_cells);
        *next++ = on_grid(PEER_PLAIN, scene, together);
    }
    if (scene->shots.count <= MAX_NAIVE) {
        *next++ = on_grid(PEER_NAIVE, scene, every_pair);
    }
    return next;
}

#include "world_scene.h"

#include <stdlib.h>
#include <string.h>

grz_world *new_bench_world(int32_t count) {
    grz_world *world = NULL;
    if (grz_world_create(&world, &(grz_world_options){.bodies = count, .pairs = 1}, grz_heap()) !=
        GRZ_OK) {
        abort();
    }
    return world;
}

grz_body add_actor(grz_world *world, const actor *box, const grz_body_options *options) {
    grz_shape hitbox;
    grz_body body = GRZ_NO_BODY;
    grz_box(&hitbox, 0, 0, box->width, box->height);
    grz_world_add(world, &hitbox, box->x, box->y, options, &body);
    return body;
}

/* The first pass of a counting sort has no `boxes`, and counts. */
static void file_boxes(const still_grid *grid, const actor_set *set) {
    for (int32_t id = 0; id < set->count; id++) {
        const actor *a = &set->actors[id];
        const filed_box box = {a->x, a->y, a->x + a->width, a->y + a->height, id};
        for (int32_t row = (int32_t)box.top / STILL_CELL; row <= (int32_t)box.bottom / STILL_CELL;
             row++) {
            for (int32_t column = (int32_t)box.left / STILL_CELL;
                 column <= (int32_t)box.right / STILL_CELL; column++) {
                int32_t *start = &grid->starts[row * grid->columns + column];
                if (grid->boxes) {
                    grid->boxes[--*start] = box;
                } else {
                    ++*start;
                }
            }
        }
    }
}

still_grid file_still_boxes(const pair_scene *scene) {
    still_grid grid = {.columns = scene->options.width / STILL_CELL + 2};
    const int32_t cells = grid.columns * (scene->options.height / STILL_CELL + 2);
    grid.starts = bench_allocate((size_t)cells + 1, sizeof *grid.starts);
    file_boxes(&grid, &scene->indexed);
    for (int32_t cell = 0; cell < cells; cell++) {
        grid.starts[cell + 1] += grid.starts[cell];
    }
    grid.boxes = bench_allocate((size_t)grid.starts[cells], sizeof *grid.boxes);
    file_boxes(&grid, &scene->indexed);
    return grid;
}

void still_grid_free(const still_grid *grid) {
    free(grid->starts);
    free(grid->boxes);
}

enum { HISTORY_ROOM = 1 << 15, MATCHED = -1 };

/* A link is a place in the last tick's pairs plus 1, or 0 at a chain's end. */
struct pair_history {
    int32_t chains, count, side;
    grz_pair pairs[2][HISTORY_ROOM];
    int32_t next[HISTORY_ROOM], heads[HISTORY_ROOM];
};

pair_history *new_pair_history(int32_t chains) {
    pair_history *history = bench_allocate(1, sizeof *history);
    history->chains = chains;
    return history;
}

int32_t pairs_to_events(pair_history *history, grz_pair *pairs, int32_t count) {
    const int32_t mask = history->chains - 1;
    const int32_t old_count = history->count;
    grz_pair *old = history->pairs[history->side];
    grz_pair *now = history->pairs[history->side ^= 1];
    memcpy(now, pairs, (size_t)count * sizeof *pairs);
    for (int32_t i = 0; i < count; i++) {
        const grz_pair pair = pairs[i];
        int32_t link = history->heads[pair.a & mask];
        while (link && (old[link - 1].a != pair.a || old[link - 1].b != pair.b)) {
            link = history->next[link - 1];
        }
        if (link) {
            old[link - 1].a = MATCHED;
        }
        pairs[i] = event_as_pair(pair.a, pair.b, link ? GRZ_STAY : GRZ_ENTER);
    }
    int32_t total = count;
    for (int32_t i = 0; i < old_count; i++) {
        pairs[total] = event_as_pair(old[i].a, old[i].b, GRZ_EXIT);
        total += old[i].a != MATCHED;
    }
    memset(history->heads, 0, (size_t)history->chains * sizeof *history->heads);
    for (int32_t i = 0; i < count; i++) {
        history->next[i] = history->heads[now[i].a & mask];
        history->heads[now[i].a & mask] = i + 1;
    }
    history->count = count;
    return total;
}

uint64_t digest_of_pairs(const grz_pair *pairs, int32_t count) {
    uint64_t digest = 0;
    for (int32_t i = 0; i < count; i++) {
        digest += bench_digest(pairs[i].a, pairs[i].b);
    }
    return digest;
}

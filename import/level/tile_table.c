#include "level/tile_table.h"

#include <stdlib.h>
#include <string.h>

#include "shapes/shape_list.h"

palette grzi_start_palette(job *j) {
    palette p = {.job = j};
    APPEND(j, SCRATCH, p.swatches, p.count)->legend = (grz_legend){.name = "", .tileset = ""};
    return p;
}

static uint64_t stir_text(job *j, uint64_t hash, const char *text) {
    grzi_spend(j, BUDGET_STEPS, (int64_t)strlen(text));
    for (; *text; text++) {
        hash = stir(hash, (uint8_t)*text);
    }
    return hash;
}

static uint32_t flips_of(const grz_legend *l) {
    return (uint32_t)(l->flip_x | l->flip_y << 1 | l->flip_diagonal << 2);
}

static uint64_t hash_of(job *j, const swatch *s) {
    uint64_t hash = stir(s->tile.kind, pair_key(s->legend.id, flips_of(&s->legend) << 8));
    hash = stir(hash, pair_key((uint32_t)grz_to_fixed(s->tile.left),
                               (uint32_t)grz_to_fixed(s->tile.right)));
    for (int32_t i = 0; i < s->tile.shape_count; i++) {
        const grz_shape *const shape = &s->tile.shapes[i];
        hash = stir(hash, pair_key(shape->kind, (uint32_t)shape->radius));
        for (int32_t k = 0; k < shape->count; k++) {
            hash = stir(hash, pair_key((uint32_t)shape->points[k].x, (uint32_t)shape->points[k].y));
        }
    }
    return stir_text(j, hash, s->legend.name);
}

static bool same_tile(const grz_tile *a, const grz_tile *b) {
    bool same = a->kind == b->kind && a->left == b->left && a->right == b->right &&
                a->shape_count == b->shape_count;
    for (int32_t i = 0; same && i < a->shape_count; i++) {
        same = grzi_same_shape(&a->shapes[i], &b->shapes[i]);
    }
    return same;
}

static bool same_swatch(const swatch *a, const swatch *b) {
    return same_tile(&a->tile, &b->tile) && a->legend.id == b->legend.id &&
           flips_of(&a->legend) == flips_of(&b->legend) &&
           strcmp(a->legend.name, b->legend.name) == 0;
}

uint32_t grzi_value_of(palette *p, swatch s) {
    job *const j = p->job;
    uint64_t key = hash_of(j, &s);
    for (uint32_t value = 0; (value = grzi_look_up(&p->by_content, key)) != 0; key++) {
        if (same_swatch(&p->swatches[value], &s)) {
            return value;
        }
    }
    if (p->count >= MAX_TILES) {
        grzi_fail(j, GRZ_ERROR_LIMIT, "this is past the limit of %lld different tiles",
                  (long long)MAX_TILES);
    }
    shape_list copy = {0};
    for (int32_t i = 0; i < s.tile.shape_count; i++) {
        grzi_add_shape(j, &copy, &s.tile.shapes[i]);
    }
    s.tile.shapes = copy.shapes;
    grzi_enter(j, &p->by_content, key, (uint32_t)p->count);
    *APPEND(j, SCRATCH, p->swatches, p->count) = s;
    return (uint32_t)p->count - 1;
}

static int by_key(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

void grzi_export_palette(const palette *p, uint32_t *used, grz_level *level) {
    job *const j = p->job;
    uint64_t *const order = grzi_allocate(j, SCRATCH, p->count, sizeof *order);
    int32_t count = 1;
    for (int32_t i = 1; i < p->count; i++) {
        if (used[i]) {
            order[count++] = pair_key(p->swatches[i].legend.id, (uint32_t)i);
        }
    }
    qsort(order, (size_t)count, sizeof *order, by_key);
    grz_tile *const tiles = grzi_allocate(j, KEPT, count, sizeof *tiles);
    grz_legend *const legend = grzi_allocate(j, KEPT, count, sizeof *legend);
    for (int32_t i = 0; i < count; i++) {
        const swatch *const s = &p->swatches[(uint32_t)order[i]];
        used[(uint32_t)order[i]] = (uint32_t)i;
        tiles[i] = s->tile;
        tiles[i].shapes = grzi_keep(j, s->tile.shapes);
        legend[i] = s->legend;
    }
    level->legend = legend;
    level->map.tiles = tiles;
    level->map.tile_count = count;
    level->map.cell_bytes = count <= 0x100 ? 1 : count <= 0x10000 ? 2 : 4;
}

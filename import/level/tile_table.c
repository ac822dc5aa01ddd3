#include "level/tile_table.h"

#include <stdlib.h>
#include <string.h>

#include "shapes/shape_list.h"

tile_table grzi_new_tile_table(import_context *ctx) {
    tile_table table = {.ctx = ctx};
    APPEND(ctx, SCRATCH, table.entries, table.count)->legend =
        (grz_legend){.name = "", .tileset = ""};
    return table;
}

static uint64_t hash_text(import_context *ctx, uint64_t hash, const char *text) {
    grzi_spend(ctx, BUDGET_STEPS, (int64_t)strlen(text));
    for (; *text; text++) {
        hash = hash_mix(hash, (uint8_t)*text);
    }
    return hash;
}

static uint32_t flips_of(const grz_legend *l) {
    return (uint32_t)(l->flip_x | l->flip_y << 1 | l->flip_diagonal << 2);
}

static uint64_t hash_of(import_context *ctx, const tile_entry *entry) {
    uint64_t hash =
        hash_mix(entry->tile.kind, pair_key(entry->legend.id, flips_of(&entry->legend) << 8));
    hash = hash_mix(hash, pair_key((uint32_t)grz_to_fixed(entry->tile.left),
                                   (uint32_t)grz_to_fixed(entry->tile.right)));
    for (int32_t i = 0; i < entry->tile.shape_count; i++) {
        const grz_shape *const shape = &entry->tile.shapes[i];
        hash = hash_mix(hash, pair_key(shape->kind, (uint32_t)shape->radius));
        for (int32_t k = 0; k < shape->count; k++) {
            hash = hash_mix(hash,
                            pair_key((uint32_t)shape->points[k].x, (uint32_t)shape->points[k].y));
        }
    }
    return hash_text(ctx, hash_mix(hash, (uintptr_t)entry->legend.properties), entry->legend.name);
}

static bool same_tile(const grz_tile *a, const grz_tile *b) {
    bool same = a->kind == b->kind && a->left == b->left && a->right == b->right &&
                a->shape_count == b->shape_count;
    for (int32_t i = 0; same && i < a->shape_count; i++) {
        same = grzi_same_shape(&a->shapes[i], &b->shapes[i]);
    }
    return same;
}

static bool same_entry(const tile_entry *a, const tile_entry *b) {
    return same_tile(&a->tile, &b->tile) && a->legend.id == b->legend.id &&
           flips_of(&a->legend) == flips_of(&b->legend) &&
           a->legend.properties == b->legend.properties &&
           strcmp(a->legend.name, b->legend.name) == 0 &&
           strcmp(a->legend.tileset, b->legend.tileset) == 0;
}

uint32_t grzi_intern_tile(tile_table *table, tile_entry entry) {
    import_context *const ctx = table->ctx;
    uint64_t key = hash_of(ctx, &entry);
    /* Different entries with the same hash take the keys that follow it. */
    for (uint32_t value = grzi_hash_get(&table->by_content, key); value != 0;
         value = grzi_hash_get(&table->by_content, ++key)) {
        if (same_entry(&table->entries[value], &entry)) {
            return value;
        }
    }
    if (table->count >= MAX_TILES) {
        grzi_fail(ctx, GRZ_ERROR_LIMIT, "this is past the limit of %lld different tiles",
                  (long long)MAX_TILES);
    }
    shape_list copy = {0};
    for (int32_t i = 0; i < entry.tile.shape_count; i++) {
        grzi_add_shape(ctx, &copy, &entry.tile.shapes[i]);
    }
    entry.tile.shapes = copy.shapes;
    grzi_hash_put(ctx, &table->by_content, key, (uint32_t)table->count);
    *APPEND(ctx, SCRATCH, table->entries, table->count) = entry;
    return (uint32_t)table->count - 1;
}

static int by_key(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

void grzi_export_tiles(const tile_table *table, uint32_t *used, grz_level *level) {
    import_context *const ctx = table->ctx;
    /* Each key has the id in its high half, to sort by, and the old value in its low half. */
    uint64_t *const order = grzi_allocate(ctx, SCRATCH, table->count, sizeof *order);
    int32_t count = 1;
    for (int32_t i = 1; i < table->count; i++) {
        if (used[i]) {
            order[count++] = pair_key(table->entries[i].legend.id, (uint32_t)i);
        }
    }
    qsort(order, (size_t)count, sizeof *order, by_key);
    grz_tile *const tiles = grzi_allocate(ctx, KEPT, count, sizeof *tiles);
    grz_legend *const legend = grzi_allocate(ctx, KEPT, count, sizeof *legend);
    for (int32_t i = 0; i < count; i++) {
        const tile_entry *const entry = &table->entries[(uint32_t)order[i]];
        used[(uint32_t)order[i]] = (uint32_t)i;
        tiles[i] = entry->tile;
        tiles[i].shapes = grzi_keep(ctx, entry->tile.shapes);
        legend[i] = entry->legend;
    }
    level->legend = legend;
    level->map.tiles = tiles;
    level->map.tile_count = count;
    level->map.cell_bytes = count <= 0x100 ? 1 : count <= 0x10000 ? 2 : 4;
}

/* An item is listed in every cell within the lists' pad of it. So whatever touches a path's bounds
 * is listed in a cell of those bounds less the pad: for most shots, one to four cells. Cursors walk
 * their lists as in cell_lists_kernel.h, and floats reject the circles that a path passes by. */
#include "grid/shot_lists.h"

enum {
    MAX_PATH_CELLS = 4, /* on an axis; a wider path is quicker to search for on the levels */
    COLUMN_BITS = 2,    /* enough to count those */
    COARSE_BITS = 7,    /* without these, a radius and a margin fit 16 bits */
    /* Floats are out by less than 16 units for a shot that hits: its numbers are below 2^24, and
     * each of a few steps loses at most 2^-23 of those. */
    FLOAT_SLACK = 32
};

/* Shots, each with a word. A shot's key is its place in the low half, and in the high half its
 * radius and the margin, rounded up to be coarse. */
typedef struct keyed_words {
    int32_t *words, *keys;
    ptrdiff_t count;
} keyed_words;

typedef struct list_walk {
    four_ints paths[BLOCK_ITEMS]; /* x, y, dx and dy, by place */
    /* Each shot's key and window of cells. A row of a window is a word: the bucket of its next
     * cell, and in the low COLUMN_BITS how many cells follow that. */
    int32_t keys[BLOCK_ITEMS], top_rows[BLOCK_ITEMS], row_counts[BLOCK_ITEMS];
    int32_t found[MOST_FINDS]; /* each a slot + 1, tagged with a place */
    int32_t last_found[BLOCK_ITEMS];
    int32_t found_count;
    cell_lists lists;
    find_visitor *visit;
    void *context;
} list_walk;

/* A shot finds an item in each cell that they share. This drops most of those repeats. */
static NEVER_INLINE void flush_shots(list_walk *walk) {
    int32_t *slots = walk->found;
    int32_t shots[MOST_FINDS];
    int32_t count = 0;
    for (int32_t i = 0, found_count = walk->found_count; i < found_count; i++) {
        const int32_t find = walk->found[i];
        const int32_t shot = find & (BLOCK_ITEMS - 1);
        slots[count] = (find >> PLACE_BITS) - 1;
        shots[count] = shot;
        count += walk->last_found[shot] != find;
        walk->last_found[shot] = find;
    }
    fill_bytes(slots + count, 0, MAX_LANES * sizeof *slots);
    fill_bytes(shots + count, 0, MAX_LANES * sizeof *shots);
    walk->found_count = 0;
    walk->visit(walk->context, slots, shots, count);
}

#define WIDE_KERNEL
#define KERNEL_FILE "grid/shot_lists_kernel.h"
#include "simd/each_cpu.h"

grz_fixed grzi_visit_listed(const cell_lists *lists, const shot_block *block,
                            const grid_block *paths, grz_fixed margin, find_visitor *visit,
                            void *context) {
    const grz_fixed max_extent = ((MAX_PATH_CELLS - 1) << lists->cells.shift) + 2 * lists->pad;
    VECTOR_ALIGNED list_walk walk;
    walk.lists = *lists;
    walk.visit = visit;
    walk.context = context;
    walk.found_count = 0;
    fill_bytes(walk.last_found, 0, sizeof walk.last_found);
    const int32_t rows = WIDEST_KERNEL(frame_paths)(&walk, block, paths, margin, max_extent);
    WIDEST_KERNEL(walk_windows)(&walk, paths->count, rows);
    flush_shots(&walk);
    return max_extent;
}

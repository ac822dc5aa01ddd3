#include "grid/plan.h"

enum {
    SPREAD_SAMPLES = 32,
    SPARSE_CELL_SHIFT = FIXED_BITS + 4, /* small items get cells of up to 16 px, if far apart */
    FEW_ITEMS = 16                      /* two vectors' worth is not worth a level */
};

/* The position of the first living item from `i` up to `end`. */
static bool sample_item(const grid_builder *builder, int32_t i, int32_t end, vec *at) {
    while (i < end && builder->keys[i] == 0) {
        i++;
    }
    if (i < end) {
        *at = (vec){builder->x[i], builder->y[i]};
    }
    return i < end;
}

/* Among items scattered over a square, a quarter of the distances are under 0.3 of its side.
 * Outliers and distant clusters only add long distances, and hardly move that figure. */
int64_t grzi_grid_area(const grid_builder *builder) {
    int32_t distances[32] = {0}; /* counted by their shift */
    int32_t samples = 0;
    vec last = {0, 0};
    for (int64_t part = 0; part < SPREAD_SAMPLES; part++) {
        vec at;
        if (sample_item(builder, (int32_t)(builder->count * part / SPREAD_SAMPLES),
                        (int32_t)(builder->count * (part + 1) / SPREAD_SAMPLES), &at)) {
            const int64_t distance = max64(abs64(at.x - last.x), abs64(at.y - last.y));
            distances[shift_to_hold(distance)] += samples++ > 0;
            last = at;
        }
    }
    int32_t shift = 0;
    for (int32_t shorter = distances[0]; shorter < samples / 4;) {
        shorter += distances[++shift];
    }
    const int64_t side = INT64_C(4) << min32(shift, 28);
    const vec size = vec_sub(builder->bounds.max, builder->bounds.min);
    return min64(side, size.x) * min64(side, size.y);
}

/* Whether the items that fit `shift` should have a level apart from those that need up to `top`:
 * they are many, or they are far smaller. */
static bool deserves_level(const int32_t *fitting, int32_t shift, int32_t top) {
    const int32_t smaller = fitting[shift];
    return smaller > FEW_ITEMS && (smaller / 2 > fitting[top] - smaller || top - shift > 2);
}

static void add_level(grz_grid *grid, const grid_builder *builder, int32_t top,
                      int32_t cell_shift) {
    const int32_t first = grid->level_count ? grid->levels[grid->level_count - 1].end : 0;
    const int32_t end = builder->fitting[top];
    /* An entry for each item, or as few as a quarter of that if the cells are about as few. */
    const int32_t most = min32(shift_to_hold(end - first), 26);
    const int32_t enough = shift_to_hold(cells_over(builder->bounds, cell_shift) * 7 / 8);
    grid->levels[grid->level_count++] = (grid_level){
        .cells = hash_over(builder->bounds, cell_shift, max32(clamp32(enough, most - 2, most), 0)),
        .first = first,
        .end = end,
        .max_extent = 1 << top};
}

void grzi_grid_plan(grz_grid *grid, const grid_builder *builder, grz_fixed cell_size,
                    int64_t area) {
    const int32_t *fitting = builder->fitting;
    int32_t lowest =
        clamp32(shift_to_hold(area / grid->living) / 2, MIN_CELL_SHIFT, SPARSE_CELL_SHIFT);
    int32_t placed = 0;
    if (cell_size > 0) {
        /* The caller's cells also take items that overhang them, up to twice their width. */
        const int32_t shift = max32(shift_to_hold(cell_size), MIN_CELL_SHIFT);
        placed = fitting[shift + 1];
        if (placed > 0) {
            add_level(grid, builder, shift + 1, shift);
        }
        lowest = shift + 2;
    }

    /* From the largest items down, mark the shifts at which a level begins. */
    uint32_t tops = 0;
    int32_t top = 0;
    for (int32_t shift = MAX_CELL_SHIFT; shift >= lowest; shift--) {
        const bool occupied = fitting[shift] > (shift > lowest ? fitting[shift - 1] : placed);
        if (occupied && (top == 0 || deserves_level(fitting, shift, top))) {
            top = shift;
            tops |= 1U << shift;
        }
    }
    for (; tops; tops &= tops - 1) {
        add_level(grid, builder, lowest_bit(tops), lowest_bit(tops));
    }
}

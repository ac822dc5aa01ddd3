#include "obstacles.h"

#include <math.h>

#include "items.h"

void obstacles_make(obstacles *out, rng *r, int32_t round) {
    static const double cell_sizes[] = {0, 0, 0, 1, 8, 64};
    const grz_batch_kind kind = (grz_batch_kind)(round % 3);
    const int32_t most = random_chance(r, 15) ? 12 : kind == GRZ_SHAPES ? 100 : MOST_OBSTACLES;
    out->count = random_int(r, 0, most);
    out->set = scene_make(r, (layout)(round % LAYOUT_COUNT), kind, out->count);
    if (random_chance(r, 40)) {
        scene_roughen(out->set, r);
    }
    scene_build(out->set, cell_sizes[random_int(r, 0, COUNT_OF(cell_sizes) - 1)]);
    for (int32_t i = 0; i < out->count; i++) {
        out->shapes[i] = (grz_shape){0};
        out->layers[i] = item_read(&out->set->batch, i).layers;
        /* A rotated item whose corners pass the limits is in the grid, but is no valid shape. */
        if (grz_batch_item(&out->shapes[i], &out->set->batch, i) != GRZ_OK && out->layers[i]) {
            scene_free(out->set);
            obstacles_make(out, r, round);
            return;
        }
    }
}

grz_grid_query random_grid_query(rng *r, const obstacles *all, int32_t ignored[MOST_IGNORED]) {
    grz_grid_query query = {.ignore = ignored};
    query.layers = random_chance(r, 70) ? 0 : (uint32_t)random_int(r, 1, 3);
    query.ignore_count = random_chance(r, 70) ? 0 : random_int(r, 1, MOST_IGNORED);
    for (int32_t i = 0; i < query.ignore_count; i++) {
        ignored[i] = random_int(r, -1, all->count);
    }
    return query;
}

void obstacles_asked(grz_shape *out, const obstacles *all, const grz_grid_query *query) {
    for (int32_t i = 0; i < all->count; i++) {
        bool asked = all->layers[i] & (query->layers ? query->layers : UINT32_MAX);
        for (int32_t k = 0; k < query->ignore_count; k++) {
            asked = asked && query->ignore[k] != i;
        }
        out[i] = asked ? all->shapes[i] : (grz_shape){0};
    }
}

static double near(rng *r, double at) {
    const double offset =
        random_chance(r, 50) ? 4 * random_int(r, -8, 8) : random_pixels(r, -60, 60);
    return fmax(-GRZ_MAX_POSITION, fmin(GRZ_MAX_POSITION, at + offset));
}

grz_vec random_place(rng *r, const obstacles *all) {
    const int32_t index = random_int(r, 0, all->count);
    grz_vec at = index < all->count ? grz_position(&all->shapes[index]) : (grz_vec){0, 0};
    if (random_chance(r, 90)) {
        at.x = near(r, at.x);
        at.y = near(r, at.y);
    }
    return at;
}

grz_vec random_move(rng *r) {
    const int32_t most = random_chance(r, 70) ? 50 : random_chance(r, 70) ? 600 : GRZ_MAX_EXTENT;
    if (random_chance(r, 30)) {
        const int32_t length = random_int(r, 0, most / 4) * 4;
        const int32_t across = random_int(r, -1, 1);
        return (grz_vec){length * across, length * random_int(r, -1, 1)};
    }
    const double x = random_pixels(r, -most, most) * 50 / 60;
    return (grz_vec){x, random_pixels(r, -most, most)};
}

grz_shape random_probe(rng *r, grz_vec at) {
    const double size = random_chance(r, 50) ? 4 * random_int(r, 0, 3) : random_pixels(r, 0, 20);
    const grz_vec span = random_move(r);
    const double angle = random_pixels(r, 0, 360);
    grz_shape shape = {0}; /* which it stays if it would pass the limits */
    switch (random_int(r, 0, 5)) {
    case 0:
        grz_box(&shape, at.x, at.y, size, 8);
        break;
    case 1:
        grz_circle(&shape, at.x, at.y, size);
        break;
    case 2:
        grz_capsule(&shape, at.x, at.y, at.x + span.x, at.y + span.y, size / 4);
        break;
    case 3:
        grz_turned_box(&shape, at.x, at.y, fabs(span.x) / 2 + 1, size + 1, angle);
        break;
    default:
        grz_point(&shape, at.x, at.y);
    }
    return shape;
}

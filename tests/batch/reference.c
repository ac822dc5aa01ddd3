/* A scene's answers by the pair tests, item by item. */
#include <stdlib.h>

#include "scene.h"

/* Moves both shapes to near (0, 0), which changes no answer and brings them inside the limits. */
static grz_shape centred_on_shape(const scene *s, grz_shape *item) {
    const grz_vec at = grz_position(&s->shape);
    grz_shape shape = s->shape;
    scene_shift(&shape, -at.x, -at.y);
    scene_shift(item, -at.x, -at.y);
    return shape;
}

int32_t slow_hits(const scene *s, grz_hit *hits) {
    int32_t total = 0;
    for (int32_t i = 0; i < s->batch.count; i++) {
        grz_shape item;
        if (!scene_item(s, i, &item)) {
            continue;
        }
        const grz_shape shape = centred_on_shape(s, &item);
        if (grz_overlap(&item, &shape)) {
            hits[total++] = (grz_hit){i, GRZ_HIT};
        } else if (rounded(s->query.graze) > 0 && grz_within(&item, &shape, s->query.graze)) {
            hits[total++] = (grz_hit){i, GRZ_GRAZE};
        }
    }
    return total;
}

static int by_time(const void *a, const void *b) {
    const grz_timed_hit *first = a;
    const grz_timed_hit *second = b;
    const int later = (first->time > second->time) - (first->time < second->time);
    return later ? later : first->index - second->index;
}

int32_t slow_sweep(const scene *s, grz_timed_hit *hits) {
    int32_t total = 0;
    for (int32_t i = 0; i < s->batch.count; i++) {
        grz_shape item;
        grz_vec by;
        if (!scene_item(s, i, &item) || !scene_move(s, i, &by)) {
            continue;
        }
        grz_shape shape = centred_on_shape(s, &item);
        by = (grz_vec){by.x - rounded(s->by.x), by.y - rounded(s->by.y)};
        scene_shift(&item, -by.x, -by.y);
        if (grz_shape_check(&item) == GRZ_ERROR_POSITION) {
            continue; /* half the world away */
        }
        for (grz_hit_kind kind = GRZ_HIT; kind <= GRZ_GRAZE; kind++) {
            grz_impact impact;
            if (grz_sweep(&item, by.x, by.y, &shape, NULL, &impact) != GRZ_OK) {
                return -1;
            }
            if (impact.hit) {
                hits[total++] = (grz_timed_hit){i, kind, impact.time};
                break;
            }
            shape.kind = shape.kind == GRZ_POINT ? GRZ_CIRCLE : shape.kind;
            shape.radius += grz_to_fixed(s->query.graze);
        }
    }
    qsort(hits, (size_t)total, sizeof hits[0], by_time);
    return total;
}

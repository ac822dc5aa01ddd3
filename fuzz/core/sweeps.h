/* Batches in motion, against grz_sweep on one item at a time. */
#ifndef GRAZE_FUZZ_CORE_SWEEPS_H
#define GRAZE_FUZZ_CORE_SWEEPS_H

#include "crowd.h"
#include "map.h"

/* A mover that hits whatever a shape grazes. Returns false if there is none: only a round shape can
 * take the graze into its radius. */
static bool widen(grz_shape *shape, double graze) {
    shape->radius += grz_to_fixed(capped(graze));
    return graze == 0 || ((shape->kind == GRZ_CIRCLE || shape->kind == GRZ_CAPSULE) &&
                          grz_shape_check(shape) == GRZ_OK);
}

/* In the shape's frame, the item comes to where it is by the difference of their moves. `hit` is
 * NULL if the item was not listed. */
static void expect_timed_hit(grz_shape item, grz_vec by, const grz_shape *shape, double graze,
                             const grz_timed_hit *hit) {
    grz_impact impact;
    if (grz_shift(&item, -by.x, -by.y) != GRZ_OK ||
        grz_sweep(&item, by.x, by.y, shape, NULL, &impact) != GRZ_OK) {
        return;
    }
    EXPECT(impact.hit == (hit && hit->kind == GRZ_HIT));
    if (impact.hit ||
        (widen(&item, graze) && grz_sweep(&item, by.x, by.y, shape, NULL, &impact) == GRZ_OK)) {
        EXPECT(hit ? impact.hit && hit->time == impact.time : !impact.hit);
    }
}

static void check_batch_sweep(void) {
    static crowd c;
    mask_store store;
    const grz_shape shape = take_shape(&store, input.far);
    const grz_query query = take_query();
    const double dx = take_offset() / 2;
    if (!take_crowd(&c)) {
        return;
    }
    grz_timed_hit hits[MAX_ITEMS];
    const grz_timed_hit *listed[MAX_ITEMS] = {NULL};
    const int32_t total = grz_batch_sweep(&c.batch, &shape, dx, 0, &query, hits, MAX_ITEMS);
    EXPECT(total >= 0);
    for (const grz_timed_hit *hit = hits; hit < hits + total; hit++) {
        EXPECT(!listed[hit->index]);
        EXPECT(hit == hits || hit[-1].time < hit->time ||
               (hit[-1].time == hit->time && hit[-1].index < hit->index));
        listed[hit->index] = hit;
    }
    int32_t bad;
    const bool all_valid = grz_batch_check(&c.batch, &bad) == GRZ_OK;
    EXPECT(all_valid ? bad == -1 : bad >= 0 && c.layers[bad] && !listed[bad]);
    for (int32_t i = 0; i < c.batch.count; i++) {
        const grz_shape *item = item_on(&c, i, query.layers);
        grz_vec by;
        if (item->kind != GRZ_NOTHING && move_of(&by, &c, i)) {
            by.x -= grz_to_pixels(grz_to_fixed(dx));
            expect_timed_hit(*item, by, &shape, query.graze + graze_of(&query, &c, i), listed[i]);
        } else {
            EXPECT(!listed[i]);
        }
    }
}

static bool starts_past_the_limits(const crowd *shots, int32_t i) {
    const grz_vec origin = shots->batch.origin;
    grz_shape start;
    return shots->batch.previous_x.size &&
           grz_point(&start, origin.x + length_of(shots, MOVE_X, i),
                     origin.y + length_of(shots, MOVE_Y, i)) != GRZ_OK;
}

/* A time past 1 is a miss. Returns false if the single calls cannot tell. */
static bool first_hit_of(grz_shot_hit *out, const crowd *shots, int32_t shot, const crowd *targets,
                         const grz_tilemap *map, const grz_query *query) {
    grz_shape start = shots->items[shot];
    grz_vec by;
    *out = (grz_shot_hit){.time = 2};
    if (start.kind == GRZ_NOTHING || !move_of(&by, shots, shot) ||
        starts_past_the_limits(shots, shot)) {
        return true;
    }
    if (shots->batch.previous_x.size && grz_shift(&start, -by.x, -by.y) != GRZ_OK) {
        return false;
    }
    const double graze = query->graze + graze_of(query, shots, shot);
    grz_shape mover = start;
    grz_impact impact = {.hit = false};
    if (map && (!widen(&mover, graze) ||
                grz_tilemap_sweep(map, &mover, by.x, by.y, NULL, &impact, NULL) != GRZ_OK)) {
        return false;
    }
    *out = (grz_shot_hit){.item = -1, .time = impact.hit ? impact.time : 2};
    for (int32_t i = 0; i < targets->batch.count; i++) {
        const grz_shape *item = item_on(targets, i, query->layers);
        if (item->kind == GRZ_NOTHING) {
            continue;
        }
        mover = start;
        if (!widen(&mover, graze + graze_of(query, targets, i)) ||
            grz_sweep(&mover, by.x, by.y, item, NULL, &impact) != GRZ_OK) {
            return false;
        }
        if (impact.hit && impact.time < out->time) {
            *out = (grz_shot_hit){.item = i, .time = impact.time};
        }
    }
    return true;
}

static void check_shots(void) {
    static crowd shots;
    static crowd targets;
    static grz_shot_hit hits[MAX_ITEMS];
    level walls;
    const grz_tilemap *map = one_in(4) && take_level(&walls, true) ? &walls.map : NULL;
    const grz_query query = take_query();
    if (!take_crowd(&shots) || !take_crowd(&targets)) {
        return;
    }
    const int32_t total =
        grz_sweep_shots(&shots.batch, take_grid(&targets), map, &query, hits, MAX_ITEMS);
    int32_t found = 0;
    for (int32_t i = 0; i < shots.batch.count; i++) {
        const grz_shot_hit *hit = found < total && hits[found].shot == i ? &hits[found++] : NULL;
        grz_shot_hit expected;
        if (first_hit_of(&expected, &shots, i, &targets, map, &query)) {
            EXPECT(hit ? hit->item == expected.item && hit->time == expected.time
                       : expected.time > 1);
        }
    }
    EXPECT(found == total);
}

#endif

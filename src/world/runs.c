#include "world/runs.h"

#include "geometry/cast.h"
#include "mask/bits.h"
#include "tiles/query.h"

enum { SETTLING_PASSES = 8 };

/* Walks the convex parts of a mover. It starts with `whole` alone set. */
typedef struct mover_parts {
    const motion *whole;
    motion move; /* of the part that next_mover_part came to */
    grz_shape box;
    pixel_span run;
    int32_t row;
} mover_parts;

static bool next_mover_part(mover_parts *parts) {
    const grz_shape *mover = parts->whole->mover;
    parts->move = *parts->whole;
    if (mover->kind != GRZ_MASK) {
        return parts->row++ == 0 && !shape_is_empty(mover);
    }
    for (; parts->row < mover->mask->height; parts->row++, parts->run.right = 0) {
        if (next_span(&parts->run, mover, mover->mask->width, parts->row)) {
            const pixel_area area = {parts->run.left, parts->row, parts->run.right, parts->row + 1};
            parts->move.mover = pixel_box(&parts->box, mover, area);
            return true;
        }
    }
    return false;
}

/* Sweeps each part against a map or, if `view` is NULL, a shape. Parts that arrive together on one
 * face share a point, in the middle of theirs. */
static bool sweep_parts(const motion *move, const grz_shape *obstacle, tile_view *view, impact *out,
                        grz_cell *cell) {
    bool found = false;
    aabb points = {{0, 0}, {0, 0}};
    for (mover_parts parts = {.whole = move}; next_mover_part(&parts);) {
        impact hit;
        grz_cell hits = {0};
        if (view ? !grzi_map_sweep(view, &parts.move, &hit, &hits)
                 : !grzi_sweep(&parts.move, obstacle, &hit)) {
            continue;
        }
        const aabb point = {hit.point, hit.point};
        if (!found || hit.time < out->time) {
            found = true;
            points = point;
            *out = hit;
            *cell = hits;
        } else if (hit.time == out->time && vec_equal(hit.normal, out->normal)) {
            points = aabb_union(points, point);
            out->point =
                (vec){(points.min.x + points.max.x) / 2, (points.min.y + points.max.y) / 2};
        }
    }
    return found;
}

/* A convex obstacle can be the mover instead, which takes one sweep. */
static bool sweep_reversed(const motion *move, const grz_shape *obstacle, impact *out) {
    const motion reverse = {obstacle, vec_negate(move->by), move->margin, move->ignore_leaving};
    impact hit;
    if (!grzi_sweep(&reverse, move->mover, &hit)) {
        return false;
    }
    *out = (impact){hit.time, vec_negate(hit.normal),
                    vec_add(hit.point, travel_until(move->by, hit.time)), vec_negate(hit.travel)};
    return true;
}

bool grzi_sweep_any(const motion *move, const grz_shape *obstacle, impact *out) {
    if (move->mover->kind != GRZ_MASK) {
        return grzi_sweep(move, obstacle, out);
    }
    grz_cell unused;
    return obstacle->kind == GRZ_MASK ? sweep_parts(move, obstacle, NULL, out, &unused)
                                      : sweep_reversed(move, obstacle, out);
}

bool grzi_sweep_any_map(const motion *move, tile_view *view, impact *out, grz_cell *cell) {
    return sweep_parts(move, NULL, view, out, cell);
}

/* To free one run can put another inside, so a mask goes round until none objects. */
void grzi_stop_any_before(const motion *move, const piece_source *source, impact *hit) {
    for (int32_t pass = 0; pass < SETTLING_PASSES; pass++) {
        const vec before = hit->travel;
        bool changed = false;
        for (mover_parts parts = {.whole = move}; next_mover_part(&parts);) {
            grzi_stop_before_pieces(&parts.move, source, hit);
            changed |= !vec_equal(hit->travel, before);
        }
        if (!changed || move->mover->kind != GRZ_MASK) {
            return;
        }
    }
    hit->travel = (vec){0, 0};
}

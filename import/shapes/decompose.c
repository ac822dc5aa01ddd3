/* A polygon that the core takes stays one shape. Any other goes through a trapezoidal (vertical)
 * decomposition:
 *
 * 1. A vertical line through each corner, and each place where two edges cross, cuts the plane
 *    into slabs.
 * 2. Inside a slab no edges cross, so they sort from top to bottom. By the even-odd rule, the
 *    inside lies between the first and the second, the third and the fourth, and so on.
 * 3. A trapezoid grows into the next slab for as long as the same two edges bound it.
 *
 * Ear clipping with Hertel-Mehlhorn merging would make fewer pieces, but cuts an L along a
 * diagonal. Vertical cuts leave boxes and slopes, which Move can walk on, and they cope with an
 * outline that crosses itself.
 *
 * A piece that is too large for one shape is halved, and each half starts again from the top. */
#include "shapes/decompose.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "shapes/convex.h"

static bool is_axis_aligned_box(const grz_shape *polygon) {
    bool aligned = polygon->count == 4;
    for (int32_t i = 0; aligned && i < 4; i++) {
        const grz_fixed_vec a = polygon->points[i];
        const grz_fixed_vec b = polygon->points[(i + 1) % 4];
        aligned = a.x == b.x || a.y == b.y;
    }
    return aligned;
}

/* Rounding may dent a half, so each is added as any polygon is. */
static void add_halves(import_context *ctx, shape_list *list, const grz_vec *corners, int32_t count,
                       grz_rect bounds) {
    convex_polygon whole = {.count = count};
    memcpy(whole.corners, corners, (size_t)count * sizeof *corners);
    const bool along_y = bounds.height > bounds.width;
    const double middle =
        floor(along_y ? bounds.y + bounds.height / 2 : bounds.x + bounds.width / 2);
    const clip_side sides[] = {KEEP_LESSER, KEEP_GREATER};
    for (int32_t i = 0; i < LENGTH_OF(sides); i++) {
        const convex_polygon half = grzi_clip_to_line(&whole, along_y, middle, sides[i]);
        grzi_add_polygon(ctx, list, half.corners, half.count, translation(0, 0));
    }
}

/* Adds a polygon as one shape, or as a few if it is too large. False if it must be decomposed. */
static bool try_add_convex(import_context *ctx, shape_list *list, const grz_vec *corners,
                           int32_t count) {
    const grz_rect b = grzi_bounds_of(corners, count);
    if (b.width > GRZ_MAX_EXTENT || b.height > GRZ_MAX_EXTENT) {
        /* Clipping keeps the even-odd inside of any outline, but has room only for a small one. */
        if (count > 4) {
            return false;
        }
        add_halves(ctx, list, corners, count, b);
        return true;
    }
    grz_shape shape;
    const grz_status status = grz_polygon(&shape, corners, count);
    if (status == GRZ_OK) {
        if (is_axis_aligned_box(&shape)) {
            const grz_rect r = grz_bounds(&shape);
            require_ok(ctx, grz_box(&shape, r.x, r.y, r.width, r.height));
        }
        grzi_add_shape(ctx, list, &shape);
    }
    return status == GRZ_OK || status == GRZ_ERROR_DEGENERATE;
}

typedef struct edge {
    grz_vec left, right;
    /* The unfinished trapezoid that has this edge as its top: its bottom, and its range of x. */
    const struct edge *bottom;
    double from, to;
} edge;

/* Where an edge passes the middle of a slab. */
typedef struct crossing {
    double y;
    edge *edge;
} crossing;

typedef struct decomposition {
    import_context *ctx;
    shape_list *list;
    edge *edges;
    int32_t edge_count;
    double *cuts;
    int32_t cut_count;
} decomposition;

static double height_at(const edge *e, double x) {
    return e->left.y + (e->right.y - e->left.y) * (x - e->left.x) / (e->right.x - e->left.x);
}

static void add_cut(decomposition *d, double x) {
    *APPEND(d->ctx, SCRATCH, d->cuts, d->cut_count) = x;
}

static void cut_at_crossing(decomposition *d, const edge *a, const edge *b) {
    const double from = a->left.x > b->left.x ? a->left.x : b->left.x;
    const double to = a->right.x < b->right.x ? a->right.x : b->right.x;
    if (from < to) {
        const double before = height_at(a, from) - height_at(b, from);
        const double after = height_at(a, to) - height_at(b, to);
        if (before * after < 0) {
            grzi_spend(d->ctx, BUDGET_STEPS, d->edge_count);
            add_cut(d, snapped(from + (to - from) * before / (before - after)));
        }
    }
}

static void close_trapezoid(const decomposition *d, edge *top) {
    if (top->bottom) {
        const double left = snapped(height_at(top, top->from));
        const double right = snapped(height_at(top, top->to));
        const grz_vec corners[] = {
            {top->from, left},
            {top->to, right},
            {top->to, fmax(right, snapped(height_at(top->bottom, top->to)))},
            {top->from, fmax(left, snapped(height_at(top->bottom, top->from)))}};
        try_add_convex(d->ctx, d->list, corners, 4);
    }
}

static int by_number(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static int by_height(const void *first, const void *second) {
    const crossing *const a = first;
    const crossing *const b = second;
    return a->y != b->y ? by_number(&a->y, &b->y) : (a->edge > b->edge) - (a->edge < b->edge);
}

/* Extends or starts a trapezoid for each pair of edges in a slab. `found` is room to sort them. */
static void fill_slab(const decomposition *d, crossing *found, double from, double to) {
    int32_t count = 0;
    for (int32_t i = 0; i < d->edge_count; i++) {
        edge *const e = &d->edges[i];
        if (e->left.x <= from && e->right.x >= to) {
            found[count++] = (crossing){height_at(e, (from + to) / 2), e};
        }
    }
    grzi_spend(d->ctx, BUDGET_STEPS, d->edge_count + 32 * count);
    qsort(found, (size_t)count, sizeof *found, by_height);
    for (int32_t i = 0; i + 1 < count; i += 2) {
        edge *const top = found[i].edge;
        if (top->bottom != found[i + 1].edge || top->to != from) {
            close_trapezoid(d, top);
            top->bottom = found[i + 1].edge;
            top->from = from;
        }
        top->to = to;
    }
}

static void add_trapezoids(import_context *ctx, shape_list *list, const grz_vec *corners,
                           int32_t count) {
    decomposition d = {
        .ctx = ctx, .list = list, .edges = grzi_allocate(ctx, SCRATCH, count, sizeof(edge))};
    grzi_spend(ctx, BUDGET_STEPS, (int64_t)count * count / 2);
    for (int32_t i = 0; i < count; i++) {
        const grz_vec a = corners[i];
        const grz_vec b = corners[(i + 1) % count];
        add_cut(&d, a.x);
        if (a.x != b.x) {
            d.edges[d.edge_count++] = (edge){.left = a.x < b.x ? a : b, .right = a.x < b.x ? b : a};
        }
    }
    for (int32_t i = 0; i < d.edge_count; i++) {
        for (int32_t k = 0; k < i; k++) {
            cut_at_crossing(&d, &d.edges[i], &d.edges[k]);
        }
    }
    if (d.cuts) {
        qsort(d.cuts, (size_t)d.cut_count, sizeof *d.cuts, by_number);
    }
    crossing *const found = grzi_allocate(ctx, SCRATCH, count, sizeof *found);
    for (int32_t i = 1; i < d.cut_count; i++) {
        if (d.cuts[i - 1] < d.cuts[i]) {
            fill_slab(&d, found, d.cuts[i - 1], d.cuts[i]);
        }
    }
    for (int32_t i = 0; i < d.edge_count; i++) {
        close_trapezoid(&d, &d.edges[i]);
    }
    grzi_release(ctx, found);
    grzi_release(ctx, d.cuts);
    grzi_release(ctx, d.edges);
}

void grzi_add_polygon(import_context *ctx, shape_list *list, const grz_vec *corners, int32_t count,
                      affine transform) {
    grz_vec *const points = grzi_allocate(ctx, SCRATCH, count, sizeof *points);
    for (int32_t i = 0; i < count; i++) {
        points[i] = grzi_transform_point(ctx, transform, corners[i]);
    }
    if (!try_add_convex(ctx, list, points, count)) {
        add_trapezoids(ctx, list, points, count);
    }
    grzi_release(ctx, points);
}

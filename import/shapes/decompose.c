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

/* Each half is rounded on its own, which may dent it, so it may not be convex. */
static void add_halves(job *j, shape_list *list, const grz_vec *corners, int32_t count,
                       grz_rect bounds) {
    convex_polygon whole = {.count = count};
    memcpy(whole.corners, corners, (size_t)count * sizeof *corners);
    const bool along_y = bounds.height > bounds.width;
    const double middle =
        floor(along_y ? bounds.y + bounds.height / 2 : bounds.x + bounds.width / 2);
    const clip_side sides[] = {KEEP_LESSER, KEEP_GREATER};
    for (int32_t i = 0; i < LENGTH_OF(sides); i++) {
        const convex_polygon half = grzi_clip_to_line(&whole, along_y, middle, sides[i]);
        grzi_add_polygon(j, list, half.corners, half.count, translation(0, 0));
    }
}

/* Adds a polygon as one shape, or as a few if it is too large. False if it must be decomposed. */
static bool try_add_convex(job *j, shape_list *list, const grz_vec *corners, int32_t count) {
    const grz_rect b = grzi_bounds_of(corners, count);
    if (b.width > GRZ_MAX_EXTENT || b.height > GRZ_MAX_EXTENT) {
        /* Clipping keeps the even-odd inside of any outline, but has room only for a small one. */
        if (count > 4) {
            return false;
        }
        add_halves(j, list, corners, count, b);
        return true;
    }
    grz_shape shape;
    const grz_status status = grz_polygon(&shape, corners, count);
    if (status == GRZ_OK) {
        if (is_axis_aligned_box(&shape)) {
            const grz_rect r = grz_bounds(&shape);
            require_ok(j, grz_box(&shape, r.x, r.y, r.width, r.height));
        }
        grzi_add_shape(j, list, &shape);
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
    job *job;
    shape_list *list;
    edge *edges;
    int32_t edge_count;
    double *cuts;
    int32_t cut_count;
} decomposition;

static double height_at(const edge *e, double x) {
    return e->left.y + (e->right.y - e->left.y) * (x - e->left.x) / (e->right.x - e->left.x);
}

static void add_cut(decomposition *s, double x) {
    *APPEND(s->job, SCRATCH, s->cuts, s->cut_count) = x;
}

static void cut_at_crossing(decomposition *s, const edge *a, const edge *b) {
    const double from = a->left.x > b->left.x ? a->left.x : b->left.x;
    const double to = a->right.x < b->right.x ? a->right.x : b->right.x;
    if (from < to) {
        const double before = height_at(a, from) - height_at(b, from);
        const double after = height_at(a, to) - height_at(b, to);
        if (before * after < 0) {
            grzi_spend(s->job, BUDGET_STEPS, s->edge_count);
            add_cut(s, snapped(from + (to - from) * before / (before - after)));
        }
    }
}

static void close_trapezoid(const decomposition *s, edge *top) {
    if (top->bottom) {
        const double left = snapped(height_at(top, top->from));
        const double right = snapped(height_at(top, top->to));
        const grz_vec corners[] = {
            {top->from, left},
            {top->to, right},
            {top->to, fmax(right, snapped(height_at(top->bottom, top->to)))},
            {top->from, fmax(left, snapped(height_at(top->bottom, top->from)))}};
        try_add_convex(s->job, s->list, corners, 4);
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
static void fill_slab(const decomposition *s, crossing *found, double from, double to) {
    int32_t count = 0;
    for (int32_t i = 0; i < s->edge_count; i++) {
        edge *const e = &s->edges[i];
        if (e->left.x <= from && e->right.x >= to) {
            found[count++] = (crossing){height_at(e, (from + to) / 2), e};
        }
    }
    grzi_spend(s->job, BUDGET_STEPS, s->edge_count + 32 * count);
    qsort(found, (size_t)count, sizeof *found, by_height);
    for (int32_t i = 0; i + 1 < count; i += 2) {
        edge *const top = found[i].edge;
        if (top->bottom != found[i + 1].edge || top->to != from) {
            close_trapezoid(s, top);
            top->bottom = found[i + 1].edge;
            top->from = from;
        }
        top->to = to;
    }
}

static void add_trapezoids(job *j, shape_list *list, const grz_vec *corners, int32_t count) {
    decomposition s = {
        .job = j, .list = list, .edges = grzi_allocate(j, SCRATCH, count, sizeof(edge))};
    grzi_spend(j, BUDGET_STEPS, (int64_t)count * count / 2);
    for (int32_t i = 0; i < count; i++) {
        const grz_vec a = corners[i];
        const grz_vec b = corners[(i + 1) % count];
        add_cut(&s, a.x);
        if (a.x != b.x) {
            s.edges[s.edge_count++] = (edge){.left = a.x < b.x ? a : b, .right = a.x < b.x ? b : a};
        }
    }
    for (int32_t i = 0; i < s.edge_count; i++) {
        for (int32_t k = 0; k < i; k++) {
            cut_at_crossing(&s, &s.edges[i], &s.edges[k]);
        }
    }
    if (s.cuts) {
        qsort(s.cuts, (size_t)s.cut_count, sizeof *s.cuts, by_number);
    }
    crossing *const found = grzi_allocate(j, SCRATCH, count, sizeof *found);
    for (int32_t i = 1; i < s.cut_count; i++) {
        if (s.cuts[i - 1] < s.cuts[i]) {
            fill_slab(&s, found, s.cuts[i - 1], s.cuts[i]);
        }
    }
    for (int32_t i = 0; i < s.edge_count; i++) {
        close_trapezoid(&s, &s.edges[i]);
    }
    grzi_release(j, found);
    grzi_release(j, s.cuts);
    grzi_release(j, s.edges);
}

void grzi_add_polygon(job *j, shape_list *list, const grz_vec *corners, int32_t count,
                      affine transform) {
    grz_vec *const points = grzi_allocate(j, SCRATCH, count, sizeof *points);
    for (int32_t i = 0; i < count; i++) {
        points[i] = grzi_transform_point(j, transform, corners[i]);
    }
    if (!try_add_convex(j, list, points, count)) {
        add_trapezoids(j, list, points, count);
    }
    grzi_release(j, points);
}

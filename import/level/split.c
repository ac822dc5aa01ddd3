/* Splitting a polygon by upright cuts through its corners.
 *
 * Ear clipping would make fewer pieces, but cuts an L along a diagonal. Upright cuts leave boxes
 * and slopes, which Move can walk on, and they cope with an outline that crosses itself. */
#include "level/figure.h"

#include <math.h>
#include <stdlib.h>

typedef struct edge {
    grz_vec left, right;
    /* The trapezoid that is open below this edge: its bottom, and how far it reaches. */
    const struct edge *bottom;
    double from, to;
} edge;

typedef struct crossing {
    double y;
    edge *edge;
} crossing;

typedef struct splitter {
    job *job;
    shape_list *list;
    edge *edges;
    int32_t edge_count;
    double *cuts;
    int32_t cut_count;
} splitter;

static double height_at(const edge *e, double x) {
    return e->left.y + (e->right.y - e->left.y) * (x - e->left.x) / (e->right.x - e->left.x);
}

static void add_cut(splitter *s, double x) {
    *APPEND(s->job, SCRATCH, s->cuts, s->cut_count) = x;
}

static void cut_at_crossing(splitter *s, const edge *a, const edge *b) {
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

static void close_trapezoid(const splitter *s, edge *top) {
    if (top->bottom) {
        const double left = snapped(height_at(top, top->from));
        const double right = snapped(height_at(top, top->to));
        const grz_vec corners[] = {
            {top->from, left},
            {top->to, right},
            {top->to, fmax(right, snapped(height_at(top->bottom, top->to)))},
            {top->from, fmax(left, snapped(height_at(top->bottom, top->from)))}};
        grzi_add_convex(s->job, s->list, corners, 4);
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

/* Between two cuts no edges cross, so the inside lies between the first and second from the top,
 * the third and fourth, and so on. */
static void fill_strip(const splitter *s, crossing *found, double from, double to) {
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

void grzi_split_polygon(job *j, shape_list *list, const grz_vec *corners, int32_t count) {
    splitter s = {.job = j, .list = list, .edges = grzi_allocate(j, SCRATCH, count, sizeof(edge))};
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
            fill_strip(&s, found, s.cuts[i - 1], s.cuts[i]);
        }
    }
    for (int32_t i = 0; i < s.edge_count; i++) {
        close_trapezoid(&s, &s.edges[i]);
    }
    grzi_release(j, found);
    grzi_release(j, s.cuts);
    grzi_release(j, s.edges);
}

#include "world/closest.h"

#include "pair/sweep.h"

typedef struct closest_search {
    closest_contact *best;
    const grz_shape *a, *b; /* `a` is the child that the search has come to */
    grz_fixed margin;
    bool improved;
} closest_search;

static void visit_children_near(const grz_shape *shape, const grz_shape *other,
                                closest_search *search,
                                void (*visit)(void *, const convex_child *)) {
    const motion still = {.mover = other, .margin = search->margin + GRZ_ONE};
    grzi_shape_children(shape, 0,
                        &(child_query){&still, motion_bounds(&still), false, visit, search});
}

static bool could_be_closer(const closest_search *search, const grz_shape *a, const grz_shape *b) {
    return !search->best->found ||
           !boxes_are_beyond(shape_bounds(a), shape_bounds(b), search->best->contact.distance);
}

static void measure_child_of_b(void *context, const convex_child *child) {
    closest_search *search = context;
    closest_contact *best = search->best;
    grz_contact contact;
    if (could_be_closer(search, search->a, child->shape) &&
        grz_measure(search->a, child->shape, &contact) == GRZ_OK &&
        (!best->found || contact.distance < best->contact.distance)) {
        *best = (closest_contact){true, contact};
        search->improved = true;
    }
}

static void measure_child_of_a(void *context, const convex_child *child) {
    closest_search *search = context;
    search->a = child->shape;
    if (could_be_closer(search, search->a, search->b)) {
        visit_children_near(search->b, search->a, search, measure_child_of_b);
    }
}

bool grzi_keep_closer(closest_contact *best, const grz_shape *a, const grz_shape *b,
                      grz_fixed margin) {
    closest_search search = {best, a, b, margin, false};
    if (!shape_is_empty(a) && !shape_is_empty(b)) {
        visit_children_near(a, b, &search, measure_child_of_a);
    }
    return search.improved;
}

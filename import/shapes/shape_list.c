#include "shapes/shape_list.h"

#include <string.h>

void grzi_add_shape(import_context *ctx, shape_list *list, const grz_shape *shape) {
    grzi_spend(ctx, BUDGET_SHAPES, 1);
    grz_shape *const copy = APPEND(ctx, SCRATCH, list->shapes, list->count);
    copy->kind = shape->kind;
    copy->count = shape->count;
    copy->radius = shape->radius;
    memcpy(copy->points, shape->points, (size_t)shape->count * sizeof *shape->points);
}

void grzi_drop_shapes(import_context *ctx, shape_list *list) {
    grzi_spend(ctx, BUDGET_SHAPES, -list->count);
    grzi_release(ctx, list->shapes);
    *list = (shape_list){0};
}

bool grzi_same_shape(const grz_shape *a, const grz_shape *b) {
    return a->kind == b->kind && a->count == b->count && a->radius == b->radius &&
           memcmp(a->points, b->points, (size_t)a->count * sizeof *a->points) == 0;
}

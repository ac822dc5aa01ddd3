#include "geometry.h"

#include "verb.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

double orient2d(grz_vec a, grz_vec b, grz_vec c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

double distance_between(grz_vec a, grz_vec b) {
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

grz_vec lerp(grz_vec a, grz_vec b, double share) {
    return (grz_vec){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

grz_rect rect_union(grz_rect a, grz_rect b) {
    double x = fmin(a.x, b.x);
    double y = fmin(a.y, b.y);
    return (grz_rect){x, y, fmax(a.x + a.width, b.x + b.width) - x,
                      fmax(a.y + a.height, b.y + b.height) - y};
}

double segment_distance(grz_vec a, grz_vec b, grz_vec point) {
    double along = (point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y);
    double whole = (b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y);
    double share = along <= 0 ? 0 : along >= whole ? 1 : along / whole;
    return distance_between(point, lerp(a, b, share));
}

static int by_x_then_y(const void *first, const void *second) {
    const grz_vec *a = first;
    const grz_vec *b = second;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

/* Andrew's monotone chain. It goes through the sorted points from left to right for the top of the
 * hull, and then back for the bottom. Each new point removes those before it that would no longer
 * be convex corners. */
int32_t convex_hull(grz_vec *points, int32_t count) {
    if (count < 3) {
        return count;
    }
    qsort(points, (size_t)count, sizeof *points, by_x_then_y);
    grz_vec *hull = reallocate(NULL, 2 * (size_t)count, sizeof *hull);
    int32_t size = 0;
    for (int32_t side = 0; side < 2; side++) {
        int32_t start = size;
        for (int32_t i = 0; i < count; i++) {
            grz_vec next = points[side ? count - 1 - i : i];
            while (size >= start + 2 && orient2d(hull[size - 2], hull[size - 1], next) <= 0) {
                size--;
            }
            hull[size++] = next;
        }
        size--; /* the other side starts with this point */
    }
    size = size < count ? size : count;
    memcpy(points, hull, (size_t)size * sizeof *hull);
    free(hull);
    return size;
}

#include "figure.h"

static figure figure_of(const grz_shape *shape) {
    figure f = {.count = shape->count, .radius = shape->radius * UNIT_PX};
    for (int32_t i = 0; i < shape->count; i++) {
        f.points[i] = (grz_vec){shape->points[i].x * UNIT_PX, shape->points[i].y * UNIT_PX};
    }
    if (shape->kind == GRZ_BOX) {
        const grz_vec a = f.points[0];
        const grz_vec b = f.points[1];
        f = (figure){4, 0, {a, {b.x, a.y}, b, {a.x, b.y}}};
        f.count = a.x < b.x && a.y < b.y ? 4 : 0;
    }
    return f;
}

int32_t figures_of(figure out[MAX_FIGURES], const grz_shape *shape) {
    if (shape->kind != GRZ_MASK) {
        out[0] = figure_of(shape);
        return out[0].count > 0;
    }
    int32_t count = 0;
    for (int32_t i = 0; i < shape->mask->width * shape->mask->height; i++) {
        grz_shape box;
        if (solid_pixel_box(&box, shape, i % shape->mask->width, i / shape->mask->width)) {
            assert_true(count < MAX_FIGURES);
            out[count++] = figure_of(&box);
        }
    }
    return count;
}

static double side_of(grz_vec a, grz_vec b, grz_vec p) {
    return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

static double square_to_segment(grz_vec a, grz_vec b, grz_vec p) {
    const grz_vec edge = {b.x - a.x, b.y - a.y};
    const double length = edge.x * edge.x + edge.y * edge.y;
    const double along = (p.x - a.x) * edge.x + (p.y - a.y) * edge.y;
    const double t = along <= 0 ? 0 : along >= length ? 1 : along / length;
    const grz_vec off = {a.x + t * edge.x - p.x, a.y + t * edge.y - p.y};
    return off.x * off.x + off.y * off.y;
}

/* From the corners of `b` to `a`, squared; 0 if one is inside, or if their edges cross. */
static double square_one_way(const figure *a, const figure *b) {
    double least = INFINITY;
    for (int32_t k = 0; k < b->count; k++) {
        const grz_vec p = b->points[k];
        const grz_vec q = b->points[(k + 1) % b->count];
        bool inside = a->count > 2;
        for (int32_t i = 0; i < a->count; i++) {
            const grz_vec from = a->points[i];
            const grz_vec to = a->points[(i + 1) % a->count];
            const bool cross = side_of(from, to, p) * side_of(from, to, q) < 0 &&
                               side_of(p, q, from) * side_of(p, q, to) < 0;
            const double square = cross ? 0 : square_to_segment(from, to, p);
            least = square < least ? square : least;
            inside = inside && side_of(from, to, p) > 0;
        }
        least = inside ? 0 : least;
    }
    return least;
}

double figure_gap(const figure *a, const figure *b) {
    return sqrt(fmin(square_one_way(a, b), square_one_way(b, a))) - a->radius - b->radius;
}

double gap_to_shape(const figure *from, const grz_shape *shape) {
    figure parts[MAX_FIGURES];
    double least = INFINITY;
    for (int32_t i = figures_of(parts, shape) - 1; i >= 0; i--) {
        least = fmin(least, figure_gap(from, &parts[i]));
    }
    return least;
}

figure dot_at(grz_vec at) {
    return (figure){1, 0, {at}};
}

grz_vec rotated_about(grz_vec point, grz_vec pivot, double degrees) {
    const double radians = degrees * acos(-1) / 180;
    const grz_vec arm = {point.x - pivot.x, point.y - pivot.y};
    return (grz_vec){pivot.x + arm.x * cos(radians) - arm.y * sin(radians),
                     pivot.y + arm.x * sin(radians) + arm.y * cos(radians)};
}

grz_shape random_target(rng *r, test_mask *store, int32_t range) {
    grz_shape shape =
        random_chance(r, 12) ? random_mask(r, store, 4, 4, 50) : random_convex(r, 24, 50.0 / 60);
    const double x = random_pixels(r, -range, range);
    assert_ok(grz_shift(&shape, x, random_pixels(r, -range, range)));
    return shape;
}

double random_real(rng *r, double low, double high) {
    return low + (high - low) * random_int(r, 0, 1000003) / 1000003;
}

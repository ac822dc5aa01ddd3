#include "fairness.h"

#include "outline.h"

#include <math.h>
#include <stdlib.h>

/* Each row of pixels is measured in this many slices, which is exact for a box. */
enum { SLICES = 16 };

typedef struct span {
    double left, right;
} span;

static void include(span *across, double x) {
    across->left = fmin(across->left, x);
    across->right = fmax(across->right, x);
}

/* Where a horizontal line crosses an outline. The outline is a circle round each point, and each
 * edge moved out by the radius, so the span reaches to the outermost crossing of any of those. */
static span span_at(const outline *shape, double y) {
    span across = {INFINITY, -INFINITY};
    double radius = shape->radius;
    for (int32_t i = 0; i < shape->count; i++) {
        grz_vec a = shape->points[i];
        grz_vec b = shape->points[(i + 1) % shape->count];
        if (fabs(y - a.y) <= radius) {
            double reach = sqrt(radius * radius - (y - a.y) * (y - a.y));
            include(&across, a.x - reach);
            include(&across, a.x + reach);
        }
        if (a.y != b.y) {
            double out = radius / distance_between(a, b);
            double share = (y - a.y + (b.x - a.x) * out) / (b.y - a.y);
            if (share >= 0 && share <= 1) {
                include(&across, a.x + (b.x - a.x) * share + (b.y - a.y) * out);
            }
        }
    }
    return across.left <= across.right ? across : (span){0, 0};
}

/* The length of the solid pixels in a row, left of x. `before` is their prefix sum. */
static double solid_before(const int32_t *before, int32_t width, double x) {
    if (x <= 0 || x >= width) {
        return x <= 0 ? 0 : before[width];
    }
    int32_t pixel = (int32_t)x;
    return before[pixel] + (before[pixel + 1] - before[pixel]) * (x - pixel);
}

static double to_four_places(double share) {
    return fmax(0, round(share * 10000) / 10000);
}

static fairness fairness_from(double area, double solid, const grz_mask *mask) {
    int32_t pixels = grz_mask_count(mask);
    return (fairness){area > 0 ? to_four_places(1 - solid / area) : 0,
                      pixels ? to_four_places(solid / pixels) : 0};
}

/* Scanline integration, by the midpoint rule: each thin slice adds its span to the area, and the
 * solid part of that span to the solid area. */
static fairness fairness_of_area(const outline *shape, const grz_mask *mask) {
    grz_rect bounds = outline_bounds(shape);
    int32_t left = (int32_t)fmax(0, floor(bounds.x));
    int32_t width = (int32_t)fmax(0, fmin(mask->width, ceil(bounds.x + bounds.width)) - left);
    int32_t *before = reallocate(NULL, (size_t)width + 1, sizeof *before);
    double area = 0;
    double solid = 0;
    before[0] = 0;
    for (int32_t y = (int32_t)floor(bounds.y); y < bounds.y + bounds.height; y++) {
        for (int32_t x = 0; x < width; x++) {
            before[x + 1] = before[x] + grz_mask_get(mask, left + x, y);
        }
        double top = fmax(y, bounds.y);
        double thickness = (fmin(y + 1, bounds.y + bounds.height) - top) / SLICES;
        for (int32_t slice = 0; slice < SLICES; slice++) {
            span across = span_at(shape, top + (slice + 0.5) * thickness);
            area += (across.right - across.left) * thickness;
            solid += (solid_before(before, width, across.right - left) -
                      solid_before(before, width, across.left - left)) *
                     thickness;
        }
    }
    free(before);
    return fairness_from(area, solid, mask);
}

static fairness fairness_of_pixels(const grz_mask *hitbox, grz_vec at, const grz_mask *mask) {
    grz_vec whole = {floor(at.x), floor(at.y)};
    double solid = 0;
    /* Between whole positions, each pixel lies on parts of four, with bilinear weights. */
    for (int32_t part = 0; part < 4; part++) {
        int32_t dx = (int32_t)whole.x + part % 2;
        int32_t dy = (int32_t)whole.y + part / 2;
        double share = (1 - fabs(at.x - dx)) * (1 - fabs(at.y - dy));
        for (int32_t y = 0; y < hitbox->height && share > 0; y++) {
            for (int32_t x = 0; x < hitbox->width; x++) {
                solid += share * (grz_mask_get(hitbox, x, y) && grz_mask_get(mask, x + dx, y + dy));
            }
        }
    }
    return fairness_from(grz_mask_count(hitbox), solid, mask);
}

static fairness fairness_of_segment(grz_vec a, grz_vec b, const grz_mask *mask) {
    int32_t samples = (int32_t)fmax(1, ceil(distance_between(a, b) * SLICES));
    int32_t clear = 0;
    for (int32_t i = 0; i < samples; i++) {
        grz_vec at = lerp(a, b, (i + 0.5) / samples);
        clear += !grz_mask_get(mask, (int32_t)floor(at.x), (int32_t)floor(at.y));
    }
    return (fairness){to_four_places((double)clear / samples), 0};
}

fairness fairness_of(const grz_shape *hitbox, const grz_mask *mask) {
    outline shape = outline_with_corners(outline_of(hitbox));
    if (shape.count == 0) {
        return (fairness){0, 0};
    }
    if (hitbox->kind == GRZ_MASK) {
        return fairness_of_pixels(hitbox->mask, shape.points[0], mask);
    }
    if (shape.count <= 2 && shape.radius == 0) {
        return fairness_of_segment(shape.points[0], shape.points[shape.count - 1], mask);
    }
    return fairness_of_area(&shape, mask);
}

int32_t percent(double share) {
    const bool partial = share > 0 && share < 1;
    return (int32_t)(partial ? fmin(99, fmax(1, round(share * 100))) : share * 100);
}

phrase fairness_phrase(fairness measured) {
    return phrase_of("%d%% on transparent pixels, covers %d%% of the art",
                     percent(measured.transparent), percent(measured.covered));
}

json_t *to_json_fair_shape(const grz_shape *shape, fairness measured) {
    json_t *object = grzi_shape_to_json(shape);
    json_object_set_new(object, "fairness",
                        json_pack("{soso}", "transparent",
                                  grzi_number_to_json(measured.transparent), "covered",
                                  grzi_number_to_json(measured.covered)));
    return object;
}

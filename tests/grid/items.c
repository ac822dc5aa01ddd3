#include "items.h"

#include <string.h>

#include "support/units.h"

enum { ANGLE_STEPS = 65536 };

static const double pi = 3.14159265358979323846;

typedef union cell {
    double wide;
    float real;
    int32_t whole;
    uint32_t word;
    uint16_t half;
    uint8_t byte;
} cell;

static cell cell_at(const grz_column *column, int32_t index) {
    cell value = {0};
    memcpy(&value, (const char *)column->first + (size_t)index * column->stride, column->size);
    return value;
}

static double number_at(const grz_batch *batch, const grz_column *column, int32_t index) {
    static const double ones[] = {
        [GRZ_FIXED_24_8] = 256, [GRZ_FIXED_16_16] = 65536, [GRZ_INTEGER] = 1};
    if (!column->first) {
        return column->same;
    }
    const cell value = cell_at(column, index);
    if (batch->format == GRZ_FLOAT) {
        return column->size == sizeof(double) ? value.wide : value.real;
    }
    return value.whole / ones[batch->format];
}

static uint32_t layers_at(const grz_column *column, int32_t index) {
    if (!column->first) {
        return UINT32_MAX;
    }
    const cell value = cell_at(column, index);
    return column->size == 1 ? value.byte : column->size == 2 ? value.half : value.word;
}

/* The position must be inside the limit both before and after the origin is added. */
static bool read_coordinate(grz_fixed *out, double pixels, double origin) {
    const double own = nearest_units(pixels);
    const double sum = own + nearest_units(origin);
    const bool valid =
        fabs(own) <= GRZ_MAX_POSITION * 256.0 && fabs(sum) <= GRZ_MAX_POSITION * 256.0;
    *out = valid ? (grz_fixed)sum : 0;
    return valid;
}

static bool read_size(grz_fixed *out, double pixels, double limit) {
    const double size = nearest_units(pixels);
    const bool valid = size >= 0 && size <= limit * 256;
    *out = valid ? (grz_fixed)size : 0;
    return valid;
}

static grz_fixed least(grz_fixed a, grz_fixed b) {
    return a < b ? a : b;
}

static grz_fixed most(grz_fixed a, grz_fixed b) {
    return a > b ? a : b;
}

item item_of(grz_shape shape, uint32_t layers) {
    item it = {shape.points[0], shape.points[0], layers, shape};
    for (int32_t i = 0; i < shape.count; i++) {
        const grz_fixed_vec p = shape.points[i];
        it.min.x = least(it.min.x, p.x - shape.radius);
        it.min.y = least(it.min.y, p.y - shape.radius);
        it.max.x = most(it.max.x, p.x + shape.radius);
        it.max.y = most(it.max.y, p.y + shape.radius);
    }
    return it;
}

/* A box becomes a polygon, unless it still lies along the axes. */
static grz_shape rotated(grz_shape shape, double turns) {
    const double steps = fmod(round(turns * ANGLE_STEPS), ANGLE_STEPS);
    const double sine = sin(2 * pi * steps / ANGLE_STEPS);
    const double cosine = cos(2 * pi * steps / ANGLE_STEPS);
    if (shape.kind == GRZ_BOX) {
        const grz_fixed_vec a = shape.points[0];
        const grz_fixed_vec b = shape.points[1];
        shape =
            (grz_shape){.kind = GRZ_POLYGON, .count = 4, .points = {a, {b.x, a.y}, b, {a.x, b.y}}};
    }
    for (int32_t i = 0; i < shape.count; i++) {
        const grz_fixed_vec p = shape.points[i];
        shape.points[i] = (grz_fixed_vec){(grz_fixed)round(p.x * cosine - p.y * sine),
                                          (grz_fixed)round(p.x * sine + p.y * cosine)};
    }
    if (shape.kind == GRZ_POLYGON && fmod(steps, ANGLE_STEPS / 4.0) == 0) {
        const item bounds = item_of(shape, 0);
        shape = (grz_shape){.kind = GRZ_BOX, .count = 2, .points = {bounds.min, bounds.max}};
    }
    return shape;
}

/* An item's shape with its position at (0, 0). Returns false if a number is bad. */
static bool read_shape(grz_shape *out, const grz_batch *batch, int32_t index) {
    if (batch->kind == GRZ_CIRCLES) {
        *out = (grz_shape){.kind = GRZ_CIRCLE, .count = 1};
        return read_size(&out->radius, number_at(batch, &batch->radius, index), GRZ_MAX_RADIUS);
    }
    if (batch->kind == GRZ_BOXES) {
        *out = (grz_shape){.kind = GRZ_BOX, .count = 2};
        grz_fixed_vec *size = &out->points[1];
        return read_size(&size->x, number_at(batch, &batch->width, index), GRZ_MAX_EXTENT) &&
               read_size(&size->y, number_at(batch, &batch->height, index), GRZ_MAX_EXTENT);
    }
    const double full_turn[] = {[GRZ_DEGREES] = 360, [GRZ_RADIANS] = 2 * pi, [GRZ_TURNS] = 1};
    const double angle = number_at(batch, &batch->angle, index);
    if (!isfinite(angle)) {
        return false;
    }
    *out = rotated(*batch->shape, angle / full_turn[batch->angle_unit]);
    return true;
}

item item_read(const grz_batch *batch, int32_t index) {
    const uint32_t layers = layers_at(&batch->layers, index);
    grz_fixed_vec at;
    grz_shape shape;
    if (layers == 0 || !read_shape(&shape, batch, index) ||
        !read_coordinate(&at.x, number_at(batch, &batch->x, index), batch->origin.x) ||
        !read_coordinate(&at.y, number_at(batch, &batch->y, index), batch->origin.y)) {
        return (item){.layers = 0};
    }
    for (int32_t i = 0; i < shape.count; i++) {
        shape.points[i].x += at.x;
        shape.points[i].y += at.y;
    }
    return item_of(shape, layers);
}

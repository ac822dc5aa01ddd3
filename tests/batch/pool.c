#include "pool.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static double any_number(rng *r, double low, double high) {
    return low + (high - low) * random_int(r, 0, 999983) / 999983;
}

grz_shape pool_any_shape(const pool *p, rng *r, grz_vec at, int32_t size) {
    const double x = at.x + (random_chance(r, 50) ? 0 : any_number(r, -size, size));
    const double y = at.y + (random_chance(r, 50) ? 0 : any_number(r, -size, size));
    const double a = any_number(r, 0.1, size);
    const double b = random_chance(r, 10) ? random_int(r, 0, 6) / 256.0 : any_number(r, 0.1, size);
    grz_shape shape = {0};
    switch (random_int(r, 0, 8)) {
    case 0:
        assert_ok(grz_point(&shape, x, y));
        break;
    case 1:
        assert_ok(grz_box(&shape, x - a, y - b / 2, 2 * a, b));
        break;
    case 2:
        assert_ok(grz_capsule(&shape, x - a, y, x + a, y + any_number(r, -a, a), b / 2));
        break;
    case 3:
        assert_ok(grz_ellipse(&shape, x, y, a, b, any_number(r, 0, 360)));
        break;
    case 4:
        grz_polygon(&shape, (grz_vec[]){{x - a, y}, {x + a, y - b}, {x + b, y + b}}, 3);
        break;
    case 5:
        assert_ok(grz_mask_shape(&shape, &p->mask, x - 4, y - 4));
        shape.flip_x = random_chance(r, 50);
        break;
    default:
        assert_ok(grz_circle(&shape, x, y, b));
    }
    return shape;
}

/* Packed, or with a gap between the values that leaves them unaligned. */
static grz_column any_column(pool *p, rng *r, grz_number_type type) {
    static const size_t sizes[] = {4, 8, 1, 2, 4};
    const size_t stride = sizes[type] + (random_chance(r, 60) ? 0 : (size_t)random_int(r, 1, 20));
    void *block = calloc(1, (size_t)(p->batch.count - 1) * stride + sizes[type]);
    p->blocks[p->block_count++] = block;
    grz_column column;
    assert_ok(grz_column_at(&column, block, stride, type));
    return column;
}

/* Writes what a column can hold of a number, and returns that. */
static double put_number(const grz_column *column, int32_t index, double step, double number) {
    void *to = (uint8_t *)column->first + (size_t)index * column->stride;
    if (column->is_float) {
        const float narrow = (float)number;
        memcpy(to, column->size == 4 ? (const void *)&narrow : &number, column->size);
        return column->size == 4 ? narrow : number;
    }
    const double most = ldexp(1, 8 * column->size - 1) - 1;
    const int32_t whole = (int32_t)fmin(fmax(round(number / step), -most - 1), most);
    const int16_t half = (int16_t)whole;
    const int8_t byte = (int8_t)whole;
    memcpy(to,
           column->size == 4   ? (const void *)&whole
           : column->size == 2 ? (const void *)&half
                               : &byte,
           column->size);
    return whole * step;
}

typedef struct number_range {
    double low, high;
    int32_t zeros, faults; /* percentages */
} number_range;

/* A column in the batch's format, whose numbers also go to `values`. */
static grz_column any_numbers(pool *p, rng *r, number_range range, double *values) {
    static const double steps[] = {0, 1.0 / 256, 1.0 / 65536, 1};
    static const double faults[] = {-1, NAN, 9000, 40000, 1e30};
    const grz_format format = p->batch.format;
    const bool other_size = random_chance(r, 40);
    const bool is_same = range.zeros > 0 && random_chance(r, 15);
    const grz_column column =
        is_same ? GRZ_SAME(any_number(r, range.low, range.high))
        : format == GRZ_FLOAT
            ? any_column(p, r, other_size ? GRZ_TYPE_DOUBLE : GRZ_TYPE_FLOAT)
            : any_column(p, r,
                         other_size && format != GRZ_FIXED_16_16 ? GRZ_TYPE_INT16 : GRZ_TYPE_INT32);
    for (int32_t i = 0; i < p->batch.count; i++) {
        const double number = random_chance(r, range.faults) ? faults[random_int(r, 0, 4)]
                              : random_chance(r, range.zeros)
                                  ? 0
                                  : any_number(r, range.low, range.high);
        values[i] = is_same ? column.same : put_number(&column, i, steps[format], number);
    }
    return column;
}

static grz_column any_integers(pool *p, rng *r, int32_t low, int32_t high, double *values) {
    const grz_column column = any_column(p, r, (grz_number_type)random_int(r, 2, 4));
    for (int32_t i = 0; i < p->batch.count; i++) {
        values[i] = put_number(&column, i, 1, random_int(r, low, high));
    }
    return column;
}

static void make_shapes(pool *p, rng *r) {
    assert_ok(grz_mask_blank(&p->mask, POOL_MASK_SIDE, POOL_MASK_SIDE, p->mask_memory,
                             sizeof p->mask_memory));
    for (int32_t i = 0; i < 6; i++) {
        assert_ok(grz_mask_set(&p->mask, random_int(r, 0, POOL_MASK_SIDE - 1),
                               random_int(r, 0, POOL_MASK_SIDE - 1), true));
    }
    for (int32_t i = 0; i < POOL_SHAPES; i++) {
        p->shapes[i] = pool_any_shape(p, r, (grz_vec){0, 0}, random_chance(r, 2) ? 300 : 8);
    }
}

typedef struct item_values {
    double x[POOL_ITEMS], y[POOL_ITEMS], width[POOL_ITEMS], height[POOL_ITEMS];
    double angle[POOL_ITEMS], scale_x[POOL_ITEMS], scale_y[POOL_ITEMS];
    double dx[POOL_ITEMS], dy[POOL_ITEMS], index[POOL_ITEMS], layers[POOL_ITEMS];
} item_values;

static void make_kind(pool *p, rng *r, bool is_plain, item_values *v) {
    const number_range sizes = {0, 10, 5, 0};
    grz_batch *batch = &p->batch;
    if (random_chance(r, is_plain ? 75 : 25)) {
        batch->kind = random_chance(r, 50) ? GRZ_CIRCLES : GRZ_BOXES;
        batch->radius = batch->width = any_numbers(p, r, sizes, v->width);
        batch->height = any_numbers(p, r, sizes, v->height);
        return;
    }
    batch->kind = GRZ_SHAPES;
    batch->angle = any_numbers(p, r, (number_range){-120, 400, 40, 0}, v->angle);
    if (p->shapes[0].kind != GRZ_MASK && (is_plain || random_chance(r, 20))) {
        batch->shape = &p->shapes[0];
        return;
    }
    const size_t bytes = grz_shape_table_bytes(POOL_SHAPES);
    uint8_t *memory = p->blocks[p->block_count++] = malloc(bytes + 1);
    assert_ok(grz_shape_table_make(&p->extras.shapes, p->shapes, POOL_SHAPES, memory + 1, bytes));
    p->extras.shape_index = any_integers(p, r, -1, POOL_SHAPES, v->index);
}

static double rounded(double pixels) {
    return grz_to_pixels(grz_to_fixed(pixels));
}

static bool place_item(pool *p, const item_values *v, int32_t i) {
    grz_shape local = {0};
    const grz_batch *batch = &p->batch;
    if (batch->kind == GRZ_CIRCLES) {
        assert_ok(grz_circle(&local, 0, 0, v->width[i]));
    } else if (batch->kind == GRZ_BOXES) {
        assert_ok(grz_box(&local, 0, 0, v->width[i], v->height[i]));
    } else if (v->index[i] >= 0 && v->index[i] < POOL_SHAPES) {
        local = p->shapes[(int32_t)v->index[i]];
    } else {
        return false;
    }
    const grz_pose pose = {.x = rounded(v->x[i]) + batch->origin.x,
                           .y = rounded(v->y[i]) + batch->origin.y,
                           .angle = v->angle[i],
                           .scale = {v->scale_x[i], v->scale_y[i]}};
    return p->grazes[i] >= 0 && p->grazes[i] <= GRZ_MAX_RADIUS &&
           grz_place(&p->items[i], &local, &pose) == GRZ_OK;
}

/* A scale that is huge, yet may be valid, has a test of its own. Here it is made negative. */
static grz_column any_scales(pool *p, rng *r, double *values) {
    const double most = random_chance(r, 10) ? 0.02 : 3;
    const grz_column column = any_numbers(p, r, (number_range){0, most, 50, 2}, values);
    for (int32_t i = 0; i < p->batch.count; i++) {
        if (values[i] > 3 && values[i] < 32768) {
            values[i] = put_number(&column, i, 1, -1);
        }
    }
    return column;
}

void pool_make(pool *p, rng *r, int32_t most, grz_vec centre, int32_t spread) {
    static item_values v;
    const number_range across = {-spread, spread, 0, 0};
    const number_range speeds = {-50 / 6.0, random_chance(r, 80) ? 50 / 6.0 : 100, 10, 0};
    memset(&v, 0, sizeof v);
    memset(p, 0, sizeof *p);
    grz_batch *batch = &p->batch;
    *batch = (grz_batch){.count = random_int(r, 1, random_chance(r, 30) ? 20 : most),
                         .format = (grz_format)(random_int(r, 0, 4) % 4),
                         .origin = centre,
                         .extras = &p->extras};
    make_shapes(p, r);
    const bool is_plain = random_chance(r, 20); /* for the paths that take no extras */
    make_kind(p, r, is_plain, &v);
    batch->x = any_numbers(p, r, across, v.x);
    batch->y = any_numbers(p, r, across, v.y);
    batch->velocity_x = any_numbers(p, r, speeds, v.dx);
    batch->velocity_y = any_numbers(p, r, speeds, v.dy);
    if (random_chance(r, 30)) {
        batch->layers = any_integers(p, r, 0, 3, v.layers);
    }
    if (!is_plain && random_chance(r, 80)) {
        p->extras.scale_y = p->extras.scale_x = any_scales(p, r, v.scale_x);
        memcpy(v.scale_y, v.scale_x, sizeof v.scale_y);
    }
    if (!is_plain && random_chance(r, 40)) {
        p->extras.scale_y = any_scales(p, r, v.scale_y);
    }
    if (!is_plain && random_chance(r, 70)) {
        p->extras.graze = any_numbers(p, r, (number_range){0, 9, 30, 2}, p->grazes);
    }
    for (int32_t i = 0; i < batch->count; i++) {
        const bool alive = !batch->layers.first || v.layers[i] > 0;
        p->is_bad[i] = alive && !place_item(p, &v, i);
        p->grazes[i] = p->items[i].kind == GRZ_NOTHING ? 0 : rounded(p->grazes[i]);
        p->moves[i] = (grz_vec){rounded(v.dx[i]), rounded(v.dy[i])};
    }
}

void pool_free(pool *p) {
    while (p->block_count > 0) {
        free(p->blocks[--p->block_count]);
    }
}

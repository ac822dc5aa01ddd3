#include "scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Where a scene lies and how large its things are. */
typedef struct setting {
    grz_vec centre;
    int32_t size;
    double grain; /* coarse values make exact contact common, and fine ones make rounding ties */
    bool doubles, in_structs;
} setting;

static double random_length(rng *r, const setting *set, int32_t low, int32_t high) {
    const double value = low + (high - low) * (random_int(r, 0, 1 << 30) / (double)(1 << 30));
    return round(value / set->grain) * set->grain;
}

static double within_limits(double at) {
    return fmin(fmax(at, -GRZ_MAX_POSITION), GRZ_MAX_POSITION);
}

static void make_convex(grz_shape *out, rng *r, const setting *set, grz_vec at, int32_t kind) {
    const double a = random_length(r, set, 0, set->size);
    const double b =
        random_chance(r, 10) ? random_int(r, 0, 3) / 256.0 : random_length(r, set, 0, set->size);
    const grz_status status =
        kind == 0   ? grz_point(out, at.x, at.y)
        : kind == 1 ? grz_box(out, at.x - a / 2, at.y - b / 2, a, b)
        : kind == 2 ? grz_capsule(out, at.x - a, at.y, at.x, at.y + a / 2, b / 2)
        : kind == 3 ? grz_ellipse(out, at.x, at.y, a, b, random_int(r, 0, 359))
                    : GRZ_ERROR_SHAPE;
    if (status != GRZ_OK) {
        assert_ok(grz_circle(out, at.x, at.y, a));
    }
}

static void make_query(scene *s, rng *r, const setting *set) {
    make_convex(&s->shape, r, set, set->centre, random_int(r, 0, 7));
    if (set->size < 100 && random_chance(r, 8)) {
        assert_ok(grz_mask_blank(&s->mask, 40, 24, s->mask_memory, sizeof s->mask_memory));
        for (int32_t i = 0; i < 30; i++) {
            assert_ok(grz_mask_set(&s->mask, random_int(r, 0, 39), random_int(r, 0, 23), true));
        }
        assert_ok(grz_mask_shape(&s->shape, &s->mask, set->centre.x, set->centre.y));
    }
    s->query.graze = random_chance(r, 70) ? random_length(r, set, 0, set->size) : 0;
    s->query.layers = random_chance(r, 30) ? (uint32_t)random_int(r, 1, 7) : 0;
    s->by.x = random_length(r, set, -set->size, set->size);
    s->by.y = random_length(r, set, -set->size, set->size);
}

static double random_value(const scene *s, rng *r, const setting *set, field f,
                           const double *item) {
    static const double odd[] = {NAN,      INFINITY, -INFINITY, 1e30, -3e9,   8388607.5, 1048576.25,
                                 -1048577, 16385,    8192.5,    -1,   -0.001, -0.0,      1e-42};
    const int32_t spread = set->size * (random_chance(r, s->batch.count > 500 ? 10 : 70) ? 3 : 100);
    if (f == LAYERS) {
        return random_int(r, 0, 7);
    }
    if (random_int(r, 0, 149) == 0) {
        return odd[random_int(r, 0, COUNT_OF(odd) - 1)];
    }
    if (f == X || f == Y) {
        const double centre =
            f == X ? set->centre.x - s->batch.origin.x : set->centre.y - s->batch.origin.y;
        return centre + random_length(r, set, -spread, spread);
    }
    if (f == MOVE_X || f == MOVE_Y) {
        const double from = s->batch.previous_x.size ? item[f == MOVE_X ? X : Y] : 0;
        return from + random_length(r, set, -2 * set->size, 2 * set->size);
    }
    return f == ANGLE ? random_length(r, set, -400, 400) : random_length(r, set, 0, set->size);
}

double scene_store(uint8_t *to, double value, grz_format format, size_t size) {
    static const double scales[] = {
        [GRZ_FIXED_24_8] = 256, [GRZ_FIXED_16_16] = 65536, [GRZ_INTEGER] = 1};
    if (format != GRZ_FLOAT) {
        const int32_t whole = (int32_t)fmin(fmax(value * scales[format], INT32_MIN), INT32_MAX);
        const uint16_t half = (uint16_t)whole;
        const uint8_t byte = (uint8_t)whole;
        memcpy(to,
               size == 1   ? (const void *)&byte
               : size == 2 ? (const void *)&half
                           : &whole,
               size);
        return whole / scales[format];
    }
    const float single = (float)value;
    memcpy(to, size == sizeof single ? (const void *)&single : &value, size);
    return size == sizeof single ? single : value;
}

static void fill_column(scene *s, rng *r, const setting *set, field f, grz_column *column) {
    const int32_t count = s->batch.count;
    if (f > Y && random_chance(r, 15)) {
        *column = GRZ_SAME(random_value(s, r, set, f, s->values[0]));
        for (int32_t i = 0; i < count; i++) {
            s->values[i][f] = column->same;
        }
        return;
    }
    const size_t usual_size = set->doubles ? sizeof(double) : sizeof(float);
    const size_t size = f == LAYERS ? (size_t)1 << random_int(r, 0, 2) : usual_size;
    const bool in_struct = set->in_structs && random_chance(r, 95);
    const size_t stride = in_struct ? FIELDS * usual_size + (size_t)(count % 3 == 0) : size;
    void **block = &s->blocks[in_struct ? FIELDS : f];
    if (!*block) {
        *block = malloc((size_t)count * stride + (count == 0));
        assert_non_null(*block);
    }
    uint8_t *first = (uint8_t *)*block + (in_struct && count ? f * usual_size : 0);
    for (int32_t i = 0; i < count; i++) {
        s->values[i][f] =
            scene_store(first + (size_t)i * stride, random_value(s, r, set, f, s->values[i]),
                        f == LAYERS ? GRZ_INTEGER : s->batch.format, size);
    }
    *column = (grz_column){.first = first, .stride = (uint32_t)stride, .size = (uint16_t)size};
}

static setting random_setting(rng *r, grz_format format) {
    static const int32_t sizes[] = {2, 5, 5, 5, 16, 40, 70, 300, GRZ_MAX_RADIUS};
    static const double grains[] = {1, 1, 0.25, 1.0 / 256, 1.0 / 512, 1.0 / 65536};
    setting set = {.size = sizes[random_int(r, 0, COUNT_OF(sizes) - 1)]};
    set.grain = grains[random_int(r, 0, COUNT_OF(grains) - 1)];
    set.doubles = format == GRZ_FLOAT && random_chance(r, 25);
    set.in_structs = random_chance(r, 40);
    const int32_t range = random_chance(r, 70) ? 300 : 3 * GRZ_MAX_POSITION / 2;
    set.centre.x = within_limits(random_length(r, &set, -range, range));
    set.centre.y = within_limits(random_length(r, &set, -range, range));
    return set;
}

void scene_make(scene *s, rng *r) {
    static const grz_format formats[] = {GRZ_FLOAT,      GRZ_FLOAT,      GRZ_FLOAT,
                                         GRZ_FIXED_24_8, GRZ_FIXED_24_8, GRZ_FIXED_16_16,
                                         GRZ_INTEGER};
    static const grz_batch_kind kinds[] = {GRZ_CIRCLES, GRZ_CIRCLES, GRZ_BOXES, GRZ_SHAPES};
    grz_batch *batch = &s->batch;
    memset(s, 0, offsetof(scene, values));
    batch->count =
        random_int(r, 0, 199) == 0 ? random_int(r, 4000, MAX_ITEMS) : random_int(r, 0, 140);
    batch->kind = kinds[random_int(r, 0, COUNT_OF(kinds) - 1)];
    batch->format = formats[random_int(r, 0, COUNT_OF(formats) - 1)];
    const setting set = random_setting(r, batch->format);
    if (random_chance(r, 40)) {
        batch->origin.x = within_limits(set.centre.x + random_length(r, &set, -99, 99));
        batch->origin.y = random_chance(r, 80) ? set.centre.y : random_length(r, &set, -99, 99);
    }
    make_query(s, r, &set);

    fill_column(s, r, &set, X, &batch->x);
    fill_column(s, r, &set, Y, &batch->y);
    if (batch->kind == GRZ_SHAPES) {
        const grz_vec off_centre = {random_length(r, &set, 0, set.size / 2), 0};
        make_convex(&s->rotated, r, &set, off_centre, random_int(r, 0, 4));
        batch->shape = &s->rotated;
        fill_column(s, r, &set, ANGLE, &batch->angle);
    } else if (batch->kind == GRZ_BOXES) {
        fill_column(s, r, &set, WIDTH, &batch->width);
        fill_column(s, r, &set, HEIGHT, &batch->height);
    } else {
        fill_column(s, r, &set, WIDTH, &batch->radius);
    }
    if (random_chance(r, 40)) {
        fill_column(s, r, &set, LAYERS, &batch->layers);
    }
    if (random_chance(r, 85)) {
        const bool previous = random_chance(r, 50);
        batch->previous_x.size = previous;
        fill_column(s, r, &set, MOVE_X, previous ? &batch->previous_x : &batch->velocity_x);
        fill_column(s, r, &set, MOVE_Y, previous ? &batch->previous_y : &batch->velocity_y);
    }
}

void scene_free(scene *s) {
    for (int32_t i = 0; i < COUNT_OF(s->blocks); i++) {
        free(s->blocks[i]);
    }
}

bool scene_item(const scene *s, int32_t index, grz_shape *out) {
    const grz_batch *batch = &s->batch;
    const double *item = s->values[index];
    const uint32_t wanted = s->query.layers ? s->query.layers : UINT32_MAX;
    grz_shape place;
    if ((batch->layers.size && !((uint32_t)item[LAYERS] & wanted)) ||
        grz_point(&place, item[X], item[Y]) != GRZ_OK ||
        grz_shift(&place, batch->origin.x, batch->origin.y) != GRZ_OK) {
        return false;
    }
    const grz_vec at = grz_position(&place);
    if (batch->kind != GRZ_SHAPES) {
        return (batch->kind == GRZ_BOXES ? grz_box(out, at.x, at.y, item[WIDTH], item[HEIGHT])
                                         : grz_circle(out, at.x, at.y, item[WIDTH])) == GRZ_OK;
    }
    /* An item's outline may reach past the limit, where no constructor would put it. */
    if (grz_place(out, batch->shape, &(grz_pose){.angle = item[ANGLE]}) != GRZ_OK) {
        return false;
    }
    scene_shift(out, at.x, at.y);
    return true;
}

bool scene_move(const scene *s, int32_t index, grz_vec *out) {
    const double *item = s->values[index];
    *out = (grz_vec){0, 0};
    if (s->batch.previous_x.size) {
        *out = (grz_vec){rounded(item[X]) - rounded(item[MOVE_X]),
                         rounded(item[Y]) - rounded(item[MOVE_Y])};
    } else if (s->batch.velocity_x.size) {
        *out = (grz_vec){rounded(item[MOVE_X]), rounded(item[MOVE_Y])};
    }
    return fabs(out->x) <= GRZ_MAX_EXTENT && fabs(out->y) <= GRZ_MAX_EXTENT;
}

void scene_shift(grz_shape *shape, double dx, double dy) {
    for (int32_t i = 0; i < shape->count; i++) {
        shape->points[i].x += grz_to_fixed(dx);
        shape->points[i].y += grz_to_fixed(dy);
    }
}

#include "scene.h"

#include <stdlib.h>
#include <string.h>

static int32_t random_units(rng *r, int32_t low, int32_t high) {
    return random_int(r, low * GRZ_ONE, high * GRZ_ONE);
}

static int32_t on_ruler(rng *r, int32_t low, int32_t high) {
    const int32_t mark = random_int(r, low, high) * 4 * GRZ_ONE;
    return random_chance(r, 20) ? mark + random_int(r, -1, 1) : mark;
}

static int32_t coordinate(rng *r, layout where, grz_batch_kind kind, bool across) {
    switch (where) {
    case SPARSE:
        return random_units(r, -1500, 1500);
    case ON_A_RULER:
        return on_ruler(r, -30, 30);
    case IN_ONE_SPOT:
        return random_units(r, 1, 7);
    case WITH_OUTLIERS:
        return random_chance(r, 30) ? random_units(r, -GRZ_MAX_POSITION, GRZ_MAX_POSITION)
                                    : random_units(r, -150, 150);
    case AT_THE_LIMITS: {
        /* Queries are made at the items' corners, which must stay inside the limit. */
        const int32_t inset = on_ruler(r, kind == GRZ_SHAPES ? 7 : 0, 20);
        const int32_t distance = GRZ_MAX_POSITION * GRZ_ONE - inset;
        return random_chance(r, 50) ? distance : -distance;
    }
    case IN_A_COLUMN:
        return across ? random_units(r, 0, 20) : random_units(r, -4000, 4000);
    case SPECKS: {
        const int32_t corner = 16 * GRZ_ONE * random_int(r, -1, 1);
        return corner + random_int(r, -30, 30);
    }
    default:
        return random_units(r, -250, 250);
    }
}

static int32_t extent(rng *r, layout where, int32_t largest) {
    if (where == ON_A_RULER || where == AT_THE_LIMITS) {
        return on_ruler(r, 0, 4);
    }
    if (where == SPECKS) {
        return random_int(r, 0, 5);
    }
    if (where == WITH_GIANTS && random_chance(r, 2)) {
        return random_chance(r, 50) ? largest * GRZ_ONE : random_units(r, 100, largest);
    }
    return random_units(r, 0,
                        where == MIXED_SIZES ? 1 << random_int(r, 0, 8)
                        : where == SPARSE    ? 8
                                             : 12);
}

static scene_number in_format(int32_t units, grz_format format) {
    if (format == GRZ_FLOAT) {
        return (scene_number){.real = (float)units / GRZ_ONE};
    }
    return (scene_number){.fixed = format == GRZ_FIXED_16_16 ? (int32_t)((uint32_t)units << 8)
                                   : format == GRZ_INTEGER   ? units / GRZ_ONE
                                                             : units};
}

static scene_item random_item(rng *r, layout where, const grz_batch *batch, bool flawed) {
    const int32_t largest = batch->kind == GRZ_BOXES ? GRZ_MAX_EXTENT : GRZ_MAX_RADIUS;
    scene_item item;
    item.x = in_format(coordinate(r, where, batch->kind, true), batch->format);
    item.y = in_format(coordinate(r, where, batch->kind, false), batch->format);
    item.width = in_format(extent(r, where, largest), batch->format);
    item.height = in_format(extent(r, where, largest), batch->format);
    item.angle = in_format(random_units(r, -360, 360), batch->format);
    item.layers = (uint8_t)random_int(r, 0, 7);
    if (flawed && random_chance(r, 30)) {
        item.y.fixed = INT32_MAX; /* NaN, as a float */
    } else if (flawed) {
        item.width = in_format(-GRZ_ONE, batch->format);
    }
    return item;
}

static grz_column as_array(const grz_column *column, int32_t *array, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        memcpy(&array[i], (const char *)column->first + (size_t)i * column->stride, sizeof *array);
    }
    return (grz_column){.first = array, .stride = sizeof *array, .size = sizeof *array};
}

/* The grid reads plain arrays in place, unless one of their items is bad. */
static void use_arrays(scene *set) {
    grz_batch *batch = &set->batch;
    const int32_t count = batch->count;
    set->arrays = calloc(4 * (size_t)count, sizeof *set->arrays);
    batch->x = as_array(&batch->x, set->arrays, count);
    batch->y = as_array(&batch->y, set->arrays + count, count);
    batch->width = batch->radius = as_array(&batch->width, set->arrays + 2 * count, count);
    batch->height = as_array(&batch->height, set->arrays + 3 * count, count);
}

/* A column with no type of its own, so that it suits any format. */
static grz_column numbers_from(const scene_number *first) {
    return (grz_column){.first = first, .stride = sizeof(scene_item), .size = sizeof *first};
}

scene *scene_make(rng *r, layout where, grz_batch_kind kind, int32_t count) {
    scene *set = calloc(1, sizeof *set);
    scene_item *items = calloc((size_t)count + 1, sizeof *items);
    set->items = items;
    const double length = where == WITH_GIANTS ? GRZ_MAX_EXTENT / 2 : 14;
    assert_ok(random_chance(r, 50) ? grz_box(&set->shape, -2, -2, length, 4)
                                   : grz_capsule(&set->shape, -6, 0, length, 0, 2));
    set->batch = (grz_batch){.count = count,
                             .kind = kind,
                             .format = GRZ_FIXED_24_8,
                             .x = numbers_from(&items->x),
                             .y = numbers_from(&items->y),
                             .radius = numbers_from(&items->width),
                             .width = numbers_from(&items->width),
                             .height = numbers_from(&items->height),
                             .shape = &set->shape,
                             .angle = numbers_from(&items->angle)};
    if (random_chance(r, 50)) {
        set->batch.format = (grz_format)random_int(r, GRZ_FLOAT, GRZ_INTEGER);
    }
    if (random_chance(r, 50)) {
        set->batch.layers = GRZ_FIELD(items, layers);
    }
    if (random_chance(r, 20)) {
        set->batch.origin = (grz_vec){4, -8};
    }
    const int32_t rarity = random_chance(r, 50) ? 25 : 500;
    for (int32_t i = 0; i < count; i++) {
        items[i] = random_item(r, where, &set->batch, random_int(r, 0, rarity) == 0);
    }
    if (count > 0 && random_chance(r, 60)) {
        use_arrays(set);
    }
    return set;
}

/* Up to half a unit either way, in 1/65,536 px. Ties are common. */
static int32_t random_fraction(rng *r) {
    return random_chance(r, 20) ? 128 * random_int(r, -1, 1) : random_int(r, -128, 128);
}

/* Copies a column into `*block`, perhaps as doubles, with the fractions that its format holds. */
static void roughen_column(grz_column *column, void **block, rng *r, const grz_batch *batch) {
    const bool doubles = batch->format == GRZ_FLOAT && random_chance(r, 25);
    const uint16_t size = doubles ? sizeof(double) : sizeof(scene_number);
    char *copy = *block = calloc((size_t)batch->count + 1, size);
    for (int32_t i = 0; i < batch->count; i++) {
        scene_number number;
        memcpy(&number, (const char *)column->first + (size_t)i * column->stride, sizeof number);
        const int32_t fraction = random_fraction(r);
        const double wide = number.real + fraction / 65536.0;
        if (batch->format == GRZ_FLOAT) {
            number.real = (float)wide;
        } else if (batch->format == GRZ_FIXED_16_16) {
            number.fixed = (int32_t)((uint32_t)number.fixed + (uint32_t)fraction);
        }
        memcpy(copy + (size_t)i * size, doubles ? (const void *)&wide : &number, size);
    }
    *column = (grz_column){.first = copy, .stride = size, .size = size};
}

/* The last of the items' three layers becomes the top bit of a wider word. */
static void widen_layers(scene *set, void **block, uint16_t size) {
    char *copy = *block = calloc((size_t)set->batch.count + 1, size);
    for (int32_t i = 0; i < set->batch.count; i++) {
        const uint32_t bits = set->items[i].layers;
        const uint32_t word = (bits & 3) | (bits & 4) << (8 * size - 3);
        const uint16_t half = (uint16_t)word;
        memcpy(copy + (size_t)i * size, size == sizeof half ? (const void *)&half : &word, size);
    }
    set->batch.layers = (grz_column){.first = copy, .stride = size, .size = size};
}

void scene_roughen(scene *set, rng *r) {
    grz_batch *batch = &set->batch;
    grz_column *const columns[] = {&batch->x, &batch->y, &batch->width, &batch->height,
                                   &batch->angle};
    for (int32_t i = 0; i < COUNT_OF(columns); i++) {
        if (i >= 2 && random_chance(r, 15)) {
            *columns[i] = GRZ_SAME(random_int(r, 0, 600) / 60.0);
        } else {
            roughen_column(columns[i], &set->rough[i], r, batch);
        }
    }
    batch->radius = batch->width;
    batch->angle_unit = (grz_angle_unit)random_int(r, GRZ_DEGREES, GRZ_TURNS);
    if (random_chance(r, 70)) {
        batch->origin.x = random_int(r, -600, 600) / 60.0;
        batch->origin.y = random_int(r, -600, 600) / 60.0;
    }
    if (batch->layers.first && random_chance(r, 60)) {
        widen_layers(set, &set->rough[COUNT_OF(columns)], random_chance(r, 50) ? 2 : 4);
    }
}

void scene_build(scene *set, double cell_size) {
    const grz_grid_options options = {.cell_size = cell_size};
    const size_t bytes = grz_grid_bytes(set->batch.count, &options);
    const size_t offset = (size_t)set->batch.count % 32 | 1;
    free(set->memory);
    set->memory = malloc(offset + bytes);
    assert_ok(
        grz_grid_build(&set->grid, &set->batch, &options, (char *)set->memory + offset, bytes));
}

void scene_free(scene *set) {
    free(set->items);
    free(set->arrays);
    for (int32_t i = 0; i < COUNT_OF(set->rough); i++) {
        free(set->rough[i]);
    }
    free(set->memory);
    free(set);
}

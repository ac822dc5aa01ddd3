/* A column is an array, or one number for all. Arrays are stored in the type that the query names,
 * so that it takes the same path through the library as the game did. */
#include "batch_json.h"

#include <math.h>
#include <string.h>

#include "lists.h"

typedef struct storage {
    const char *name;
    grz_format format;
    grz_number_type type;
    size_t size;
    double steps; /* of an integer in one pixel */
} storage;

static const storage storages[] = {{"double", GRZ_FLOAT, GRZ_TYPE_DOUBLE, 8, 0},
                                   {"float", GRZ_FLOAT, GRZ_TYPE_FLOAT, 4, 0},
                                   {"24.8", GRZ_FIXED_24_8, GRZ_TYPE_INT32, 4, 256},
                                   {"8.8", GRZ_FIXED_24_8, GRZ_TYPE_INT16, 2, 256},
                                   {"16.16", GRZ_FIXED_16_16, GRZ_TYPE_INT32, 4, 65536},
                                   {"int32", GRZ_INTEGER, GRZ_TYPE_INT32, 4, 1},
                                   {"int16", GRZ_INTEGER, GRZ_TYPE_INT16, 2, 1}};

typedef struct named_column {
    const char *key;
    grz_column *column;
    bool holds_bits;
} named_column;

bool is_bits(const json_t *value) {
    const double number = json_number_value(value);
    return json_is_number(value) && number >= 0 && number <= UINT32_MAX && number == floor(number);
}

/* Returns false if the type cannot hold it. JSON has no NaN, so null stands for one. */
static bool store_number(void *array, size_t index, const storage *as, const json_t *value) {
    const double number = json_is_number(value) ? json_number_value(value) : NAN;
    if (as->type == GRZ_TYPE_DOUBLE) {
        ((double *)array)[index] = number;
    } else if (as->type == GRZ_TYPE_FLOAT) {
        ((float *)array)[index] = (float)number;
    } else {
        const double steps = rint(number * as->steps);
        const double limit = as->type == GRZ_TYPE_INT16 ? 0x1p15 : 0x1p31;
        if (!(steps >= -limit && steps < limit)) {
            return false;
        }
        if (as->type == GRZ_TYPE_INT16) {
            ((int16_t *)array)[index] = (int16_t)steps;
        } else {
            ((int32_t *)array)[index] = (int32_t)steps;
        }
    }
    return json_is_number(value) || json_is_null(value);
}

static bool store_bits(uint32_t *array, size_t index, const json_t *value) {
    array[index] = is_bits(value) ? (uint32_t)json_number_value(value) : 0;
    return is_bits(value);
}

static bool read_column(query *q, const json_t *values, named_column to, const storage *as,
                        size_t count) {
    static const storage bits = {"32 bits with no sign", GRZ_INTEGER, GRZ_TYPE_INT32, 4, 1};
    if (to.holds_bits ? is_bits(values) : json_is_number(values)) {
        *to.column = GRZ_SAME(json_number_value(values));
        return true;
    }
    if (!json_is_array(values) || json_array_size(values) != count) {
        return query_fail(q, "\"%s\" needs a%s number, or an array as long as \"x\"", to.key,
                          to.holds_bits ? " whole" : "");
    }
    as = to.holds_bits ? &bits : as;
    void *array = query_allocate(q, count, as->size);
    for (size_t i = 0; array && i < count; i++) {
        const json_t *value = json_array_get(values, i);
        if (!(to.holds_bits ? store_bits(array, i, value) : store_number(array, i, as, value))) {
            return query_fail(q, "item %zu of \"%s\" is no number that fits %s", i, to.key,
                              as->name);
        }
    }
    return array && query_check(q, to.key, grz_column_at(to.column, array, as->size, as->type));
}

static bool is_text(const json_t *value, const char *text) {
    return json_is_string(value) && strcmp(json_string_value(value), text) == 0;
}

static const storage *read_storage(query *q, const json_t *name) {
    for (size_t i = 0; i < sizeof storages / sizeof *storages; i++) {
        if (!name || is_text(name, storages[i].name)) {
            return &storages[i];
        }
    }
    query_fail(q, "\"format\" is \"double\", \"float\", \"24.8\", \"8.8\", \"16.16\", \"int32\" or "
                  "\"int16\"");
    return NULL;
}

static bool read_angle_unit(query *q, const json_t *name, grz_angle_unit *out) {
    *out = is_text(name, "radians") ? GRZ_RADIANS
           : is_text(name, "turns") ? GRZ_TURNS
                                    : GRZ_DEGREES;
    return *out != GRZ_DEGREES || is_text(name, "degrees") ||
           query_fail(q, "\"angle_unit\" is \"degrees\", \"radians\" or \"turns\"");
}

static bool read_table(query *q, const grz_shape_table **out) {
    shape_list list;
    if (!query_shape_list(q, "shapes", 1, &list)) {
        return false;
    }
    const size_t bytes = grz_shape_table_bytes(list.count);
    void *memory = query_allocate(q, 1, bytes);
    return memory && query_check(q, "shapes",
                                 grz_shape_table_make(out, list.shapes, list.count, memory, bytes));
}

/* Reads a member of q->object that is not a column. */
static bool read_setting(query *q, const char *key, grz_batch *batch, grz_batch_extras *extras) {
    const json_t *value = json_object_get(q->object, key);
    if (strcmp(key, "shape") == 0) {
        grz_shape *shape = query_allocate(q, 1, sizeof *shape);
        batch->shape = shape;
        return shape && query_shape(q, value, 0, shape);
    }
    return strcmp(key, "shapes") == 0   ? read_table(q, &extras->shapes)
           : strcmp(key, "origin") == 0 ? query_vec(q, key, &batch->origin)
           : strcmp(key, "angle_unit") == 0
               ? read_angle_unit(q, value, &batch->angle_unit)
               : strcmp(key, "format") == 0 || query_fail(q, "a batch takes no key \"%.80s\"", key);
}

static bool has_key(const query *q, const char *key) {
    return json_object_get(q->object, key) != NULL;
}

/* The keys decide the kind. One that the kind would ignore is an error. */
static bool read_kind(query *q, grz_batch_kind *out) {
    const bool boxes = has_key(q, "width") || has_key(q, "height");
    const bool shapes = has_key(q, "shape") || has_key(q, "shapes");
    *out = shapes ? GRZ_SHAPES : boxes ? GRZ_BOXES : GRZ_CIRCLES;
    if (has_key(q, "radius") + boxes + shapes != 1) {
        return query_fail(q, "a batch needs one of \"radius\", \"width\" with \"height\", "
                             "\"shape\", or \"shapes\" with \"shape_index\"");
    }
    return shapes || !has_key(q, "angle") ||
           query_fail(q, "\"angle\" needs \"shape\" or \"shapes\"");
}

static bool read_members(query *q, grz_batch *out, grz_batch_extras *extras) {
    const named_column columns[] = {{"x", &out->x, false},
                                    {"y", &out->y, false},
                                    {"radius", &out->radius, false},
                                    {"width", &out->width, false},
                                    {"height", &out->height, false},
                                    {"layers", &out->layers, true},
                                    {"angle", &out->angle, false},
                                    {"previous_x", &out->previous_x, false},
                                    {"previous_y", &out->previous_y, false},
                                    {"velocity_x", &out->velocity_x, false},
                                    {"velocity_y", &out->velocity_y, false},
                                    {"shape_index", &extras->shape_index, true},
                                    {"scale_x", &extras->scale_x, false},
                                    {"scale_y", &extras->scale_y, false},
                                    {"graze", &extras->graze, false},
                                    {NULL, NULL, false}};
    const json_t *x = json_object_get(q->object, "x");
    if (!json_is_array(x) || json_array_size(x) > INT32_MAX / 4) {
        return query_fail(q, "\"batch\" needs an object of columns, with an array \"x\"");
    }
    const storage *as = read_storage(q, json_object_get(q->object, "format"));
    if (!as || !read_kind(q, &out->kind)) {
        return false;
    }
    out->count = (int32_t)json_array_size(x);
    out->format = as->format;
    const char *key;
    const json_t *value;
    json_object_foreach((json_t *)q->object, key, value) {
        const named_column *column = columns;
        while (column->key && strcmp(column->key, key) != 0) {
            column++;
        }
        if (!(column->key ? read_column(q, value, *column, as, (size_t)out->count)
                          : read_setting(q, key, out, extras))) {
            return false;
        }
    }
    return true;
}

bool query_batch(query *q, const json_t *object, grz_batch *out, grz_batch_extras *extras) {
    *extras = (grz_batch_extras){0};
    *out = (grz_batch){.extras = extras};
    /* The readers of keys look in the query's object. */
    const json_t *whole = q->object;
    q->object = object;
    const bool good = read_members(q, out, extras);
    q->object = whole;
    return good;
}

bool batch_is_moving(const grz_batch *batch) {
    return batch->previous_x.size || batch->previous_y.size || batch->velocity_x.size ||
           batch->velocity_y.size;
}

/* Two columns, read as the library reads them. */
static grz_vec point_in(const grz_batch *batch, grz_column x, grz_column y, int32_t index) {
    const grz_batch points = {
        .count = batch->count, .format = batch->format, .x = x, .y = y, .radius = GRZ_SAME(0)};
    grz_shape point = {0};
    grz_batch_item(&point, &points, index);
    return grz_position(&point);
}

grz_vec batch_item_move(const grz_batch *batch, int32_t index) {
    if (!batch->previous_x.size) {
        return point_in(batch, batch->velocity_x, batch->velocity_y, index);
    }
    const grz_vec from = point_in(batch, batch->previous_x, batch->previous_y, index);
    const grz_vec to = point_in(batch, batch->x, batch->y, index);
    return (grz_vec){to.x - from.x, to.y - from.y};
}

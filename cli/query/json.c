/* The values in a query, and those in its answer. */
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "query.h"

enum { NUMBER_TEXT_SIZE = 48 };

bool query_fail(query *q, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(q->error, sizeof q->error, format, values);
    va_end(values);
    return false;
}

bool query_check(query *q, const char *what, grz_status status) {
    return status == GRZ_OK || query_fail(q, "%s: %s", what, grz_message(status));
}

bool query_numbers(query *q, const json_t *array, const char *what, const char *form, double *out,
                   size_t count) {
    bool good = json_array_size(array) == count;
    for (size_t i = 0; i < count; i++) {
        good = good && json_is_number(json_array_get(array, i));
        out[i] = json_number_value(json_array_get(array, i));
    }
    return good || query_fail(q, "\"%s\" needs the numbers %s", what, form);
}

bool query_flag(query *q, const char *key, bool *out) {
    const json_t *value = json_object_get(q->object, key);
    *out = json_is_true(value);
    return !value || json_is_boolean(value) || query_fail(q, "\"%s\" is true or false", key);
}

bool query_rows(query *q, const json_t *rows, const char *what, int32_t *width, int32_t *height) {
    const size_t count = json_array_size(rows);
    const size_t length = json_string_length(json_array_get(rows, 0));
    if (!json_is_array(rows)) {
        return query_fail(q, "\"%s\" needs an array of strings, one for each row", what);
    }
    for (size_t i = 0; i < count; i++) {
        const json_t *row = json_array_get(rows, i);
        if (!json_is_string(row) || json_string_length(row) != length) {
            return query_fail(q, "row %zu of \"%s\" is not %s", i + 1, what,
                              json_is_string(row) ? "as long as the first" : "a string");
        }
    }
    *width = length < INT32_MAX ? (int32_t)length : INT32_MAX;
    *height = count < INT32_MAX ? (int32_t)count : INT32_MAX;
    return true;
}

static bool read_mask(query *q, const json_t *object, grz_shape *out, void **memory) {
    const json_t *rows = json_object_get(object, "mask");
    const json_t *place = json_object_get(object, "at");
    double at[2] = {0, 0};
    int32_t width = 0;
    int32_t height = 0;
    if (!query_rows(q, rows, "mask", &width, &height) ||
        (place && !query_numbers(q, place, "at", "[x, y]", at, 2))) {
        return false;
    }
    if (width > GRZ_MAX_EXTENT || height > GRZ_MAX_EXTENT) {
        return query_check(q, "mask", GRZ_ERROR_EXTENT);
    }
    grz_mask *mask = *memory = malloc(sizeof *mask + GRZ_MASK_BYTES(width, height));
    if (!mask) {
        return query_check(q, "mask", GRZ_ERROR_MEMORY);
    }
    grz_mask_blank(mask, width, height, mask + 1, GRZ_MASK_BYTES(width, height));
    for (int32_t y = 0; y < height; y++) {
        const char *row = json_string_value(json_array_get(rows, (size_t)y));
        for (int32_t x = 0; x < width; x++) {
            if (row[x] != '#' && row[x] != '.') {
                return query_fail(q, "row %d of \"mask\" has more than '#' and '.' in it", y + 1);
            }
            grz_mask_set(mask, x, y, row[x] == '#');
        }
    }
    return query_check(q, "mask", grz_mask_shape(out, mask, at[0], at[1]));
}

static bool read_polygon(query *q, const json_t *list, grz_shape *out) {
    grz_vec corners[GRZ_MAX_CORNERS + 1];
    int32_t count = 0;
    if (!json_is_array(list)) {
        return query_fail(q, "\"polygon\" needs the corners [[x, y], ...]");
    }
    for (; (size_t)count < json_array_size(list) && count <= GRZ_MAX_CORNERS; count++) {
        double xy[2];
        if (!query_numbers(q, json_array_get(list, (size_t)count), "polygon", "[[x, y], ...]", xy,
                           2)) {
            return false;
        }
        corners[count] = (grz_vec){xy[0], xy[1]};
    }
    return query_check(q, "polygon", grz_polygon(out, corners, count));
}

static bool read_shape(query *q, const json_t *object, grz_shape *out, void **memory) {
    const size_t keys = json_object_size(object);
    if (json_object_get(object, "mask") && keys == (json_object_get(object, "at") ? 2U : 1U)) {
        return read_mask(q, object, out, memory);
    }
    const json_t *only = keys == 1 ? object : NULL;
    const json_t *point = json_object_get(only, "point");
    const json_t *box = json_object_get(only, "box");
    const json_t *circle = json_object_get(only, "circle");
    const json_t *capsule = json_object_get(only, "capsule");
    const json_t *polygon = json_object_get(only, "polygon");
    double n[5];
    if (point) {
        return query_numbers(q, point, "point", "[x, y]", n, 2) &&
               query_check(q, "point", grz_point(out, n[0], n[1]));
    }
    if (box) {
        return query_numbers(q, box, "box", "[x, y, w, h]", n, 4) &&
               query_check(q, "box", grz_box(out, n[0], n[1], n[2], n[3]));
    }
    if (circle) {
        return query_numbers(q, circle, "circle", "[x, y, r]", n, 3) &&
               query_check(q, "circle", grz_circle(out, n[0], n[1], n[2]));
    }
    if (capsule) {
        return query_numbers(q, capsule, "capsule", "[x1, y1, x2, y2, r]", n, 5) &&
               query_check(q, "capsule", grz_capsule(out, n[0], n[1], n[2], n[3], n[4]));
    }
    return polygon
               ? read_polygon(q, polygon, out)
               : query_fail(q, "a shape is an object with one key: \"point\", \"box\", \"circle\", "
                               "\"capsule\", \"polygon\", or \"mask\", which also takes \"at\"");
}

bool query_shapes(query *q, const char *key, grz_shape shapes[2]) {
    const json_t *pair = json_object_get(q->object, key);
    if (json_array_size(pair) != 2) {
        return query_fail(q, "\"%s\" needs two shapes, [A, B]", key);
    }
    return read_shape(q, json_array_get(pair, 0), &shapes[0], &q->masks[0]) &&
           read_shape(q, json_array_get(pair, 1), &shapes[1], &q->masks[1]);
}

void query_put(query *q, const char *key, const char *json) {
    const size_t used = strlen(q->answer);
    snprintf(q->answer + used, sizeof q->answer - used, "%s\"%s\": %s", used ? ", " : "", key,
             json);
}

void query_put_flag(query *q, const char *key, bool value) {
    query_put(q, key, value ? "true" : "false");
}

/* Eight places hold any number of 1/256 px exactly. */
static const char *number_text(char text[NUMBER_TEXT_SIZE], double value) {
    int32_t end = snprintf(text, NUMBER_TEXT_SIZE, "%.8f", fabs(value) < 5e-9 ? 0 : value);
    while (text[end - 1] == '0') {
        end--;
    }
    text[end - (text[end - 1] == '.')] = '\0';
    return text;
}

void query_put_number(query *q, const char *key, double value) {
    char text[NUMBER_TEXT_SIZE];
    query_put(q, key, number_text(text, value));
}

void query_put_vec(query *q, const char *key, grz_vec value) {
    char x[NUMBER_TEXT_SIZE];
    char y[NUMBER_TEXT_SIZE];
    char pair[2 * NUMBER_TEXT_SIZE + 4];
    snprintf(pair, sizeof pair, "[%s, %s]", number_text(x, value.x), number_text(y, value.y));
    query_put(q, key, pair);
}

#include "shape_json.h"

#include <graze/mask.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A list of numbers: its name in messages, what it holds and how many. */
typedef struct notation {
    const char *name, *form;
    int32_t count;
} notation;

enum { MAX_NUMBERS = 5 };

static const notation notations[] = {
    [GRZ_NOTHING] = {.name = "nothing"},
    [GRZ_POINT] = {"point", "[x, y]", 2},
    [GRZ_BOX] = {"box", "[x, y, w, h]", 4},
    [GRZ_CIRCLE] = {"circle", "[x, y, r]", 3},
    [GRZ_CAPSULE] = {"capsule", "[x1, y1, x2, y2, r]", 5},
    [GRZ_POLYGON] = {.name = "polygon"},
    [GRZ_MASK] = {.name = "mask"},
};
static const notation polygon_corner = {"polygon corner", "[x, y]", 2};
static const notation mask_position = {"at", "[x, y]", 2};

const char *grzi_shape_name(grz_shape_kind kind) {
    return notations[kind].name;
}

static const json_t *member(const json_t *object, const char *key) {
    const json_t *const value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

grz_shape_kind grzi_shape_kind_in(const json_t *object) {
    grz_shape_kind found = GRZ_NOTHING;
    for (grz_shape_kind kind = GRZ_POINT; kind <= GRZ_MASK; kind++) {
        if (member(object, grzi_shape_name(kind))) {
            if (found != GRZ_NOTHING) {
                return GRZ_NOTHING;
            }
            found = kind;
        }
    }
    return found;
}

/* Sets the reader's error as printf would, and gives GRZ_ERROR_FORMAT. */
#define FORMAT_ERROR(reader, ...)                                                                  \
    ((void)snprintf((reader)->error, sizeof(reader)->error, __VA_ARGS__), GRZ_ERROR_FORMAT)

static grz_status read_numbers(shape_reader *reader, const json_t *list, notation wanted,
                               double *out) {
    if (read_number_list(list, reader->to_number, out, (size_t)wanted.count)) {
        return GRZ_OK;
    }
    char found[64] = "";
    const size_t size = json_dumpb(list, found, sizeof found - 1,
                                   JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
    return FORMAT_ERROR(reader, "\"%s\" must be a list of %d numbers, not %s%s: write %s",
                        wanted.name, wanted.count, found, size < sizeof found ? "" : "...",
                        wanted.form);
}

static grz_status read_polygon(shape_reader *reader, const json_t *list, grz_shape *out) {
    if (!json_is_array(list)) {
        return FORMAT_ERROR(reader, "\"polygon\" must be a list of corners: write [[x, y], ...]");
    }
    if (json_array_size(list) > GRZ_MAX_CORNERS) {
        return GRZ_ERROR_CORNERS;
    }
    const int32_t count = (int32_t)json_array_size(list);
    grz_vec corners[GRZ_MAX_CORNERS] = {{0}};
    for (int32_t i = 0; i < count; i++) {
        double xy[2] = {0};
        if (read_numbers(reader, json_array_get(list, (size_t)i), polygon_corner, xy) != GRZ_OK) {
            return GRZ_ERROR_FORMAT;
        }
        corners[i] = (grz_vec){xy[0], xy[1]};
    }
    return grz_polygon(out, corners, count);
}

grz_status grzi_measure_rows(shape_reader *reader, const json_t *rows, const char *key,
                             int32_t *width, int32_t *height) {
    if (!json_is_array(rows)) {
        return FORMAT_ERROR(reader, "\"%s\" needs an array of strings, one for each row", key);
    }
    const size_t count = json_array_size(rows);
    const size_t length = json_string_length(json_array_get(rows, 0));
    for (size_t i = 0; i < count; i++) {
        const json_t *const row = json_array_get(rows, i);
        if (!json_is_string(row) || json_string_length(row) != length) {
            return FORMAT_ERROR(reader, "row %lld of \"%s\" is not %s", (long long)i + 1, key,
                                json_is_string(row) ? "as long as the first" : "a string");
        }
    }
    *width = length < INT32_MAX ? (int32_t)length : INT32_MAX;
    *height = count < INT32_MAX ? (int32_t)count : INT32_MAX;
    return GRZ_OK;
}

static grz_status read_pixels(shape_reader *reader, const json_t *rows, grz_mask *mask) {
    for (int32_t y = 0; y < mask->height; y++) {
        const char *const row = json_string_value(json_array_get(rows, (size_t)y));
        if (strspn(row, "#.") != (size_t)mask->width) {
            return FORMAT_ERROR(reader, "row %d of \"mask\" has more than '#' and '.' in it",
                                y + 1);
        }
        for (int32_t x = 0; x < mask->width; x++) {
            grz_mask_set(mask, x, y, row[x] == '#');
        }
    }
    return GRZ_OK;
}

static grz_status read_mask(shape_reader *reader, const json_t *rows, const json_t *position,
                            grz_shape *out) {
    int32_t width = 0;
    int32_t height = 0;
    double at[2] = {0};
    if (grzi_measure_rows(reader, rows, "mask", &width, &height) != GRZ_OK ||
        (position && read_numbers(reader, position, mask_position, at) != GRZ_OK)) {
        return GRZ_ERROR_FORMAT;
    }
    if (width > GRZ_MAX_EXTENT || height > GRZ_MAX_EXTENT) {
        return GRZ_ERROR_EXTENT;
    }
    /* One allocation holds the struct, and then its pixels. */
    const size_t size = GRZ_MASK_BYTES(width, height);
    grz_mask *const mask = reader->allocate(reader->user, sizeof *mask + size);
    if (!mask) {
        return GRZ_ERROR_MEMORY;
    }
    grz_mask_blank(mask, width, height, mask + 1, size);
    const grz_status status = read_pixels(reader, rows, mask);
    return status == GRZ_OK ? grz_mask_shape(out, mask, at[0], at[1]) : status;
}

grz_status grzi_shape_from_json(shape_reader *reader, const json_t *object, grz_shape_kind kind,
                                grz_shape *out) {
    const json_t *const value = member(object, grzi_shape_name(kind));
    if (kind == GRZ_MASK) {
        return read_mask(reader, value, member(object, mask_position.name), out);
    }
    if (kind == GRZ_POLYGON) {
        return read_polygon(reader, value, out);
    }
    double n[MAX_NUMBERS] = {0};
    if (read_numbers(reader, value, notations[kind], n) != GRZ_OK) {
        return GRZ_ERROR_FORMAT;
    }
    switch (kind) {
    case GRZ_POINT:
        return grz_point(out, n[0], n[1]);
    case GRZ_BOX:
        return grz_box(out, n[0], n[1], n[2], n[3]);
    case GRZ_CIRCLE:
        return grz_circle(out, n[0], n[1], n[2]);
    case GRZ_CAPSULE:
        return grz_capsule(out, n[0], n[1], n[2], n[3], n[4]);
    default:
        return GRZ_ERROR_SHAPE;
    }
}

json_t *grzi_number_to_json(double number) {
    const bool whole = number == floor(number) && fabs(number) < 1e15;
    return whole ? json_integer((json_int_t)number) : json_real(number);
}

/* Takes over both. If either is NULL for want of memory, it frees the other and gives NULL, so a
 * writer need check only its final result. json_pack's "o" does the same. */
static json_t *append(json_t *list, json_t *item) {
    if (json_array_append_new(list, item) != 0) {
        json_decref(list);
        return NULL;
    }
    return list;
}

static json_t *write_lengths(const grz_fixed *lengths, int32_t count) {
    json_t *list = json_array();
    for (int32_t i = 0; i < count; i++) {
        list = append(list, grzi_number_to_json(grz_to_pixels(lengths[i])));
    }
    return list;
}

static json_t *write_point(grz_fixed_vec point) {
    return write_lengths((const grz_fixed[]){point.x, point.y}, 2);
}

static json_t *write_corners(const grz_shape *polygon) {
    json_t *list = json_array();
    for (int32_t i = 0; i < polygon->count; i++) {
        list = append(list, write_point(polygon->points[i]));
    }
    return list;
}

static json_t *write_rows(const grz_shape *shape) {
    const grz_mask *const mask = shape->mask;
    char *const row = malloc((size_t)mask->width + 1);
    json_t *rows = row ? json_array() : NULL;
    for (int32_t y = 0; rows && y < mask->height; y++) {
        const int32_t source_y = shape->flip_y ? mask->height - 1 - y : y;
        for (int32_t x = 0; x < mask->width; x++) {
            const int32_t source_x = shape->flip_x ? mask->width - 1 - x : x;
            row[x] = grz_mask_get(mask, source_x, source_y) ? '#' : '.';
        }
        row[mask->width] = '\0';
        rows = append(rows, json_string(row));
    }
    free(row);
    return rows;
}

static json_t *write_value(const grz_shape *shape) {
    const grz_fixed_vec *const p = shape->points;
    switch (shape->kind) {
    case GRZ_POINT:
        return write_point(p[0]);
    case GRZ_BOX:
        return write_lengths((const grz_fixed[]){p[0].x, p[0].y, p[1].x - p[0].x, p[1].y - p[0].y},
                             4);
    case GRZ_CIRCLE:
        return write_lengths((const grz_fixed[]){p[0].x, p[0].y, shape->radius}, 3);
    case GRZ_CAPSULE:
        return write_lengths((const grz_fixed[]){p[0].x, p[0].y, p[1].x, p[1].y, shape->radius}, 5);
    case GRZ_POLYGON:
        return write_corners(shape);
    case GRZ_MASK:
        return write_rows(shape);
    default:
        return json_array();
    }
}

json_t *grzi_shape_to_json(const grz_shape *shape) {
    const char *const key = grzi_shape_name(shape->kind);
    if (shape->kind == GRZ_MASK) {
        return json_pack("{so so}", key, write_value(shape), mask_position.name,
                         write_point(shape->points[0]));
    }
    return json_pack("{so}", key, write_value(shape));
}

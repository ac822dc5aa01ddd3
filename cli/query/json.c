/* The values in a query, and those in its answer. */
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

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
    return read_number_list(array, NULL, out, count) ||
           query_fail(q, "\"%s\" needs the numbers %s", what, form);
}

bool query_flag(query *q, const char *key, bool *out) {
    const json_t *value = json_object_get(q->object, key);
    *out = json_is_true(value);
    return !value || json_is_boolean(value) || query_fail(q, "\"%s\" is true or false", key);
}

bool query_rows(query *q, const json_t *rows, const char *what, int32_t *width, int32_t *height) {
    shape_reader reader = {0};
    return grzi_measure_rows(&reader, rows, what, width, height) == GRZ_OK ||
           query_fail(q, "%s", reader.error);
}

struct query_block {
    query_block *next;
    long double memory[]; /* aligned for anything */
};

void *query_allocate(query *q, size_t count, size_t size) {
    const bool countable = size == 0 || count <= (SIZE_MAX - sizeof(query_block)) / size;
    query_block *block = countable ? calloc(1, sizeof(query_block) + count * size) : NULL;
    if (!block) {
        query_fail(q, "%s", grz_message(GRZ_ERROR_MEMORY));
        return NULL;
    }
    block->next = q->blocks;
    q->blocks = block;
    return block->memory;
}

void query_release(query *q) {
    while (q->blocks) {
        query_block *next = q->blocks->next;
        free(q->blocks);
        q->blocks = next;
    }
}

static void *allocate_mask(void *q, size_t size) {
    return query_allocate(q, 1, size);
}

/* Unlike a hitbox, a query's shape has no keys but its own, so that a misspelt one is an error. */
bool query_shape(query *q, const json_t *object, size_t other_keys, grz_shape *out) {
    const grz_shape_kind kind = grzi_shape_kind_in(object);
    const json_t *at = json_object_get(object, "at");
    const size_t own_keys = kind == GRZ_MASK && at && !json_is_null(at) ? 2 : 1;
    if (kind == GRZ_NOTHING || json_object_size(object) != own_keys + other_keys) {
        return query_fail(q, "a shape is an object with one key: \"point\", \"box\", \"circle\", "
                             "\"capsule\", \"polygon\", or \"mask\", which also takes \"at\"");
    }
    shape_reader reader = {.allocate = allocate_mask, .user = q};
    const grz_status status = grzi_shape_from_json(&reader, object, kind, out);
    return status == GRZ_ERROR_FORMAT ? query_fail(q, "%s", reader.error)
                                      : query_check(q, grzi_shape_name(kind), status);
}

bool query_shapes(query *q, const char *key, grz_shape shapes[2]) {
    const json_t *pair = json_object_get(q->object, key);
    if (json_array_size(pair) != 2) {
        return query_fail(q, "\"%s\" needs two shapes, [A, B]", key);
    }
    return query_shape(q, json_array_get(pair, 0), 0, &shapes[0]) &&
           query_shape(q, json_array_get(pair, 1), 0, &shapes[1]);
}

void query_put(query *q, const char *key, const char *json) {
    fprintf(q->answer, "%s\"%s\": %s", ftell(q->answer) > 0 ? ", " : "", key, json);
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
    if (text[end - 1] == '.') {
        end--;
    }
    text[end] = '\0';
    return text;
}

void query_put_number(query *q, const char *key, double value) {
    char text[NUMBER_TEXT_SIZE];
    query_put(q, key, number_text(text, value));
}

static void write_vec(query *q, const char *before, grz_vec value) {
    char x[NUMBER_TEXT_SIZE];
    char y[NUMBER_TEXT_SIZE];
    fprintf(q->answer, "%s[%s, %s]", before, number_text(x, value.x), number_text(y, value.y));
}

void query_put_vec(query *q, const char *key, grz_vec value) {
    query_put(q, key, "");
    write_vec(q, "", value);
}

void query_put_vecs(query *q, const char *key, const grz_vec *values, int32_t count) {
    query_put(q, key, "[");
    for (int32_t i = 0; i < count; i++) {
        write_vec(q, i ? ", " : "", values[i]);
    }
    fputc(']', q->answer);
}

void query_put_flags(query *q, const char *key, const bool *values, int32_t count) {
    query_put(q, key, "[");
    for (int32_t i = 0; i < count; i++) {
        fprintf(q->answer, "%s%s", i ? ", " : "", values[i] ? "true" : "false");
    }
    fputc(']', q->answer);
}

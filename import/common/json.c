#include "common/json.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "shape_json/number_list.h"

static void release(void *value) {
    json_decref(value);
}

json_t *grzi_own(import_context *ctx, json_t *value) {
    grzi_defer(ctx, release, value);
    return value;
}

/* About what jansson will allocate, counted first so that too much is refused at once. */
static int64_t tree_bytes(span text) {
    static const uint8_t costs[256] = {
        [','] = 48, [':'] = 128, ['"'] = 24, ['['] = 176, ['{'] = 255};
    int64_t total = (int64_t)span_size(text);
    for (const char *c = text.start; c < text.end; c++) {
        total += costs[(uint8_t)*c];
    }
    return total;
}

json_t *grzi_try_json(import_context *ctx, span text, size_t flags, json_error_t *error) {
    const int64_t cost = tree_bytes(text);
    grzi_spend(ctx, BUDGET_MEMORY, cost);
    json_t *const root = json_loadb(text.start, span_size(text), flags, error);
    if (!root) {
        grzi_spend(ctx, BUDGET_MEMORY, -cost);
        return NULL;
    }
    return grzi_own(ctx, root);
}

json_t *grzi_parse_json(import_context *ctx, span text) {
    json_error_t error;
    json_t *const root = grzi_try_json(ctx, text, JSON_REJECT_DUPLICATES, &error);
    if (!root) {
        const bool deep = json_error_code(&error) == json_error_stack_overflow;
        grzi_at(ctx, "line %d, column %d", error.line, error.column);
        grzi_fail(ctx, deep ? GRZ_ERROR_LIMIT : GRZ_ERROR_FORMAT, "the JSON cannot be read: %s",
                  error.text);
    }
    return root;
}

json_t *grzi_set(import_context *ctx, json_t *object, const char *key, json_t *value) {
    require(ctx, json_object_set_new_nocheck(object, key, value) == 0, GRZ_ERROR_MEMORY);
    return value;
}

json_t *grzi_push(import_context *ctx, json_t *list, json_t *value) {
    require(ctx, json_array_append_new(list, value) == 0, GRZ_ERROR_MEMORY);
    return value;
}

json_t *grzi_get(const json_t *object, const char *key) {
    json_t *const value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

json_t *grzi_need(import_context *ctx, const json_t *object, const char *key) {
    json_t *const value = grzi_get(object, key);
    if (!value) {
        grzi_fail(ctx, GRZ_ERROR_FORMAT, "\"%s\" is missing", key);
    }
    return value;
}

NO_RETURN static void refuse(import_context *ctx, const json_t *value, const char *what,
                             const char *wanted) {
    char found[64] = "";
    const size_t size =
        json_dumpb(value, found, sizeof found - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    grzi_fail(ctx, GRZ_ERROR_FORMAT, "\"%s\" must be %s, not %s%s", what, wanted,
              value ? found : "missing", size < sizeof found ? "" : "...");
}

static json_t *get_typed(import_context *ctx, const json_t *object, const char *key, json_type type,
                         const char *wanted) {
    json_t *const value = grzi_get(object, key);
    if (value && json_typeof(value) != type) {
        refuse(ctx, value, key, wanted);
    }
    return value;
}

json_t *grzi_get_list(import_context *ctx, const json_t *object, const char *key) {
    return get_typed(ctx, object, key, JSON_ARRAY, "a list");
}

json_t *grzi_get_object(import_context *ctx, const json_t *object, const char *key) {
    return get_typed(ctx, object, key, JSON_OBJECT, "an object");
}

const char *grzi_get_text(import_context *ctx, const json_t *object, const char *key,
                          const char *fallback) {
    const char *const text =
        json_string_value(get_typed(ctx, object, key, JSON_STRING, "a string"));
    return text ? text : fallback;
}

static bool to_number(const json_t *value, double *out) {
    *out = json_number_value(value);
    return json_is_string(value) ? grzi_parse_number(grzi_span(json_string_value(value)), out)
                                 : json_is_number(value);
}

/* No length comes near the limit, and sums and products of such numbers stay finite. */
bool grzi_to_bounded_number(const json_t *value, double *out) {
    return to_number(value, out) && fabs(*out) <= 1e12;
}

double grzi_get_number(import_context *ctx, const json_t *object, const char *key,
                       double fallback) {
    const json_t *const value = grzi_get(object, key);
    double number = fallback;
    if (value && !grzi_to_bounded_number(value, &number)) {
        refuse(ctx, value, key, "a number such as 12.5");
    }
    return number;
}

grz_vec grzi_get_point(import_context *ctx, const json_t *object, const char *x_key,
                       const char *y_key) {
    const double x = grzi_get_number(ctx, object, x_key, 0);
    return (grz_vec){x, grzi_get_number(ctx, object, y_key, 0)};
}

bool grzi_get_flag(import_context *ctx, const json_t *object, const char *key, bool fallback) {
    const json_t *const value = grzi_get(object, key);
    const char *const text = json_is_string(value) ? json_string_value(value) : "";
    double number = 0;
    if (!value) {
        return fallback;
    }
    if (json_is_boolean(value) || strcmp(text, "true") == 0 || strcmp(text, "false") == 0) {
        return json_is_true(value) || *text == 't';
    }
    if (!to_number(value, &number)) {
        refuse(ctx, value, key, "true or false");
    }
    return number != 0;
}

int64_t grzi_as_integer(import_context *ctx, const json_t *value, const char *what, int64_t low,
                        int64_t high) {
    double number = 0;
    if (!to_number(value, &number) || number < (double)low || number > (double)high ||
        number != floor(number)) {
        char wanted[80];
        (void)snprintf(wanted, sizeof wanted, "a whole number from %lld to %lld", (long long)low,
                       (long long)high);
        refuse(ctx, value, what, wanted);
    }
    return (int64_t)number;
}

int32_t grzi_get_int(import_context *ctx, const json_t *object, const char *key, int32_t low,
                     int32_t high, int32_t fallback) {
    return grzi_get(object, key) ? grzi_need_int(ctx, object, key, low, high) : fallback;
}

int32_t grzi_need_int(import_context *ctx, const json_t *object, const char *key, int32_t low,
                      int32_t high) {
    return (int32_t)grzi_as_integer(ctx, grzi_need(ctx, object, key), key, low, high);
}

void grzi_as_numbers(import_context *ctx, const json_t *value, const char *what, double *out,
                     int32_t count) {
    if (!read_number_list(value, grzi_to_bounded_number, out, (size_t)count)) {
        char wanted[40];
        (void)snprintf(wanted, sizeof wanted, "a list of %d numbers", count);
        refuse(ctx, value, what, wanted);
    }
}

json_t *grzi_object_at(import_context *ctx, const json_t *list, int32_t index) {
    json_t *const item = json_array_get(list, (size_t)index);
    if (!json_is_object(item)) {
        grzi_fail(ctx, GRZ_ERROR_FORMAT, "item %d of a list must be an object, in { }", index);
    }
    return item;
}

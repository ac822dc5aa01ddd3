/* JSON through jansson, and getters that fail with the key's name.
 *
 * A key that is absent or null gives the fallback. A number or a flag may be written as a string,
 * as some exporters do, and as every XML attribute is. */
#ifndef GRAZE_IMPORT_JSON_H
#define GRAZE_IMPORT_JSON_H

#include <jansson.h>

#include "common/text.h"

/* The context owns the result. */
json_t *grzi_parse_json(import_context *ctx, span text);

/* The same with jansson's flags, but it gives NULL for bad JSON. `error` may be NULL. */
json_t *grzi_try_json(import_context *ctx, span text, size_t flags, json_error_t *error);

/* Hands a new value to the context, which frees it at its end. */
json_t *grzi_own(import_context *ctx, json_t *value);

/* These take over the reference to `value`, and return it. */
json_t *grzi_set(import_context *ctx, json_t *object, const char *key, json_t *value);
json_t *grzi_push(import_context *ctx, json_t *list, json_t *value);

/* The value at a key, or NULL. */
json_t *grzi_get(const json_t *object, const char *key);

/* The value at a key that must be there. */
json_t *grzi_need(import_context *ctx, const json_t *object, const char *key);

json_t *grzi_get_list(import_context *ctx, const json_t *object, const char *key);
json_t *grzi_get_object(import_context *ctx, const json_t *object, const char *key);
const char *grzi_get_text(import_context *ctx, const json_t *object, const char *key,
                          const char *fallback);
double grzi_get_number(import_context *ctx, const json_t *object, const char *key, double fallback);
grz_vec grzi_get_point(import_context *ctx, const json_t *object, const char *x_key,
                       const char *y_key);
bool grzi_get_flag(import_context *ctx, const json_t *object, const char *key, bool fallback);
int32_t grzi_get_int(import_context *ctx, const json_t *object, const char *key, int32_t low,
                     int32_t high, int32_t fallback);
int32_t grzi_need_int(import_context *ctx, const json_t *object, const char *key, int32_t low,
                      int32_t high);

/* A number, or a string that holds one, within 10^12 of zero. False for anything else. */
bool grzi_to_bounded_number(const json_t *value, double *out);

/* A whole number within a range. `what` names it in a message. */
int64_t grzi_as_integer(import_context *ctx, const json_t *value, const char *what, int64_t low,
                        int64_t high);

/* A list of exactly `count` numbers. */
void grzi_as_numbers(import_context *ctx, const json_t *value, const char *what, double *out,
                     int32_t count);

/* An item of a list that must be an object. */
json_t *grzi_object_at(import_context *ctx, const json_t *list, int32_t index);

/* The length of a list; 0 for NULL. */
static inline int32_t length_of(const json_t *list) {
    return (int32_t)json_array_size(list);
}

#endif

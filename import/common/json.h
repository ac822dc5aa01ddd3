/* JSON through jansson, and getters that fail with the key's name.
 *
 * A key that is absent or null gives the fallback. A number or a flag may be spelled as a string,
 * as some exporters do, and as every XML attribute is. */
#ifndef GRAZE_IMPORT_JSON_H
#define GRAZE_IMPORT_JSON_H

#include <jansson.h>

#include "common/text.h"

/* The job owns the result. */
json_t *grzi_parse_json(job *j, span text);

/* Hands a new value to the job, which frees it at its end. */
json_t *grzi_own(job *j, json_t *value);

/* These take over the reference to `value`, and return it. */
json_t *grzi_set(job *j, json_t *object, const char *key, json_t *value);
json_t *grzi_push(job *j, json_t *list, json_t *value);

/* The value at a key, or NULL. */
json_t *grzi_get(const json_t *object, const char *key);

/* The value at a key that must be there. */
json_t *grzi_need(job *j, const json_t *object, const char *key);

json_t *grzi_get_list(job *j, const json_t *object, const char *key);
json_t *grzi_get_object(job *j, const json_t *object, const char *key);
const char *grzi_get_text(job *j, const json_t *object, const char *key, const char *fallback);
double grzi_get_number(job *j, const json_t *object, const char *key, double fallback);
grz_vec grzi_get_point(job *j, const json_t *object, const char *x_key, const char *y_key);
bool grzi_get_flag(job *j, const json_t *object, const char *key, bool fallback);
int32_t grzi_get_int(job *j, const json_t *object, const char *key, int32_t low, int32_t high,
                     int32_t fallback);
int32_t grzi_need_int(job *j, const json_t *object, const char *key, int32_t low, int32_t high);

/* A number, or a string that holds one, within 10^12 of zero. False for anything else. */
bool grzi_to_bounded_number(const json_t *value, double *out);

/* A whole number within a range. `what` names it in a message. */
int64_t grzi_as_whole(job *j, const json_t *value, const char *what, int64_t low, int64_t high);

/* A list of exactly `count` numbers. */
void grzi_as_numbers(job *j, const json_t *value, const char *what, double *out, int32_t count);

/* An item of a list that must be an object. */
json_t *grzi_object_at(job *j, const json_t *list, int32_t index);

/* The length of a list; 0 for NULL. */
static inline int32_t length_of(const json_t *list) {
    return (int32_t)json_array_size(list);
}

#endif

/* The one reader of a list of numbers in JSON, such as [x, y]. Its callers word the error. */
#ifndef GRAZE_IMPORT_NUMBER_LIST_H
#define GRAZE_IMPORT_NUMBER_LIST_H

#include <jansson.h>
#include <stdbool.h>

/* Whether a list has exactly `count` numbers. It always writes all of `out`. `to_number` may take
 * more than JSON's own numbers, or is NULL. */
static inline bool read_number_list(const json_t *list, bool (*to_number)(const json_t *, double *),
                                    double *out, size_t count) {
    bool valid = json_array_size(list) == count;
    for (size_t i = 0; i < count; i++) {
        const json_t *const item = json_array_get(list, i);
        out[i] = json_number_value(item);
        valid = (to_number ? to_number(item, &out[i]) : json_is_number(item)) && valid;
    }
    return valid;
}

#endif

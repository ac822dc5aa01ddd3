/* Lists of shapes in a query, and the parts of an answer that several kinds share. */
#ifndef CLI_QUERY_LISTS_H
#define CLI_QUERY_LISTS_H

#include "query.h"

typedef struct shape_list {
    grz_shape *shapes; /* they last as long as the query */
    int32_t count;
} shape_list;

/* Reads the array of at least `least` shapes under a key. */
bool query_shape_list(query *q, const char *key, int32_t least, shape_list *out);

/* Reads an optional [x, y], which is (0, 0) if absent. */
bool query_vec(query *q, const char *key, grz_vec *out);

/* Reads an optional number, and leaves `out` as it is if that is absent. */
bool query_number(query *q, const char *key, double *out);

/* How many of some keys the query has. NULL ends them. */
size_t query_keys_present(const query *q, const char *const *keys);

/* True for a count; for a negative one, fails as query_check does. */
bool query_count(query *q, const char *what, int32_t count);

/* Adds a member to the answer, and frees the value. Fails if that is NULL. */
bool query_put_json(query *q, const char *key, json_t *value);

/* Adds an impact to the answer and to the panel. An index of -1 is left out. */
void query_put_impact(query *q, const grz_canvas *panel, const grz_impact *impact);

/* The rectangle that holds `view` and the shapes. */
grz_rect view_with_shapes(grz_rect view, shape_list list);

void draw_shape_list(const grz_canvas *panel, shape_list list, grz_color color);

void draw_rect(const grz_canvas *panel, grz_rect rect, grz_color color);

#endif

#include "lists.h"

#include <inttypes.h>
#include <math.h>

bool query_shape_list(query *q, const char *key, int32_t least, shape_list *out) {
    const json_t *array = json_object_get(q->object, key);
    const size_t size = json_array_size(array);
    *out = (shape_list){NULL, 0};
    if (size < (size_t)least || size > INT32_MAX) {
        return query_fail(q, "\"%s\" needs an array of %" PRId32 " or more shapes", key, least);
    }
    *out = (shape_list){query_allocate(q, size, sizeof *out->shapes), (int32_t)size};
    bool good = out->shapes;
    for (size_t i = 0; good && i < size; i++) {
        good = query_shape(q, json_array_get(array, i), 0, &out->shapes[i]);
    }
    return good;
}

bool query_vec(query *q, const char *key, grz_vec *out) {
    const json_t *value = json_object_get(q->object, key);
    double pair[2] = {0, 0};
    const bool good = !value || query_numbers(q, value, key, "[x, y]", pair, 2);
    *out = (grz_vec){pair[0], pair[1]};
    return good;
}

bool query_number(query *q, const char *key, double *out) {
    const json_t *value = json_object_get(q->object, key);
    *out = value ? json_number_value(value) : *out;
    return !value || json_is_number(value) || query_fail(q, "\"%s\" needs a number", key);
}

size_t query_keys_present(const query *q, const char *const *keys) {
    size_t count = 0;
    for (; *keys; keys++) {
        count += json_object_get(q->object, *keys) != NULL;
    }
    return count;
}

bool query_count(query *q, const char *what, int32_t count) {
    return count >= 0 || query_check(q, what, (grz_status)count);
}

bool query_put_json(query *q, const char *key, json_t *value) {
    query_put(q, key, "");
    const bool written = value && json_dumpf(value, q->answer, JSON_ENCODE_ANY) == 0;
    json_decref(value);
    return written || query_check(q, key, GRZ_ERROR_MEMORY);
}

void query_put_impact(query *q, const grz_canvas *panel, const grz_impact *impact) {
    query_put_flag(q, "hit", impact->hit);
    if (impact->hit) {
        query_put_number(q, "t", floor(impact->time * 1e8) / 1e8); /* still never late */
        query_put_vec(q, "normal", impact->normal);
        query_put_vec(q, "point", impact->point);
        query_put_vec(q, "stop", impact->stop);
        if (impact->index >= 0) {
            query_put_number(q, "index", impact->index);
        }
        grz_draw_contact(panel, impact->point, impact->normal, QUERY_CONTACT);
    }
}

grz_rect view_with_shapes(grz_rect view, shape_list list) {
    for (int32_t i = 0; i < list.count; i++) {
        view = rect_union(view, grz_bounds(&list.shapes[i]));
    }
    return view;
}

void draw_shape_list(const grz_canvas *panel, shape_list list, grz_color color) {
    for (int32_t i = 0; i < list.count; i++) {
        grz_draw_shape(panel, &list.shapes[i], color);
    }
}

void draw_rect(const grz_canvas *panel, grz_rect rect, grz_color color) {
    grz_shape box;
    if (grz_box(&box, rect.x, rect.y, rect.width, rect.height) == GRZ_OK) {
        grz_draw_shape(panel, &box, color);
    }
}

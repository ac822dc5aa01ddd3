/* Columns: where a batch finds one number for each of its items.
 *
 * The macros take an array or a pointer. In C++ they also take a std::vector, a std::array or a
 * std::span, which may be empty; make the column again after the container has grown. */
#ifndef GRAZE_COLUMN_H
#define GRAZE_COLUMN_H

#include "base.h"

/* One value for each item. Make it with the macros or the functions below. */
typedef struct grz_column {
    const void *first;         /* NULL if every item has the value `same` */
    uint32_t stride;           /* bytes from one item's value to the next */
    uint16_t size;             /* bytes in one value */
    bool is_float, is_integer; /* with neither, the batch's format is taken on trust */
    double same;
} grz_column;

/* A field of each struct in an array: GRZ_FIELD(bullets, x), or GRZ_FIELD(bullets, position.x). */
#define GRZ_FIELD(items, field) GRZI_COLUMN(items, (items)[0].field)

/* An array of plain values. */
#define GRZ_ARRAY(values) GRZI_COLUMN(values, (values)[0])

/* One value for all items, in pixels whatever the batch's format. */
#define GRZ_SAME(value) grzi_same_column(value)

typedef enum grz_number_type {
    GRZ_TYPE_FLOAT,
    GRZ_TYPE_DOUBLE,
    GRZ_TYPE_INT8, /* for layers, flags and indices, which are read without a sign */
    GRZ_TYPE_INT16,
    GRZ_TYPE_INT32
} grz_number_type;

/* A column of the numbers that lie `stride` bytes apart, from `first` on, with any alignment. It
 * reaches what no field names, such as the halves of a `double complex`. `first` may be NULL for
 * an empty batch. */
GRZ_API grz_status grz_column_at(grz_column *out, const void *first, size_t stride,
                                 grz_number_type type);

/* GRZ_SAME as a function. */
GRZ_API grz_status grz_column_same(grz_column *out, double value);

/* Private from here on. */

static inline grz_column grzi_same_column(double value) {
    const grz_column column = {NULL, 0, sizeof value, false, false, value};
    return column;
}

static inline grz_column grzi_array_column(const void *first, uint32_t stride, uint16_t size,
                                           bool is_float) {
    const grz_column column = {first, stride, size, is_float, !is_float, 0};
    return column;
}

#ifdef __cplusplus
extern "C++" {

inline bool grzi_has_items(const void *items) {
    return items != nullptr;
}

/* Asking for data() turns away the containers whose items are not in a row. */
template <typename T> auto grzi_has_items(const T &items) -> decltype(items.data() != nullptr) {
    return !items.empty();
}

template <typename T> grz_column grzi_typed_column(const T *first, uint32_t stride) {
    return grzi_array_column(first, stride, sizeof(T), false);
}

inline grz_column grzi_typed_column(const float *first, uint32_t stride) {
    return grzi_array_column(first, stride, sizeof(float), true);
}

inline grz_column grzi_typed_column(const double *first, uint32_t stride) {
    return grzi_array_column(first, stride, sizeof(double), true);
}
}

#define GRZI_COLUMN(items, value)                                                                  \
    grzi_typed_column(grzi_has_items(items) ? &(value) : nullptr, sizeof((items)[0]))
#else
/* The conditional is a 1 of the value's type, and never reads the value. Only a float keeps half.
 */
#define GRZI_COLUMN(items, value)                                                                  \
    grzi_array_column(&(value), sizeof((items)[0]), sizeof(value), (0 ? (value) : 1) / 2 > 0)
#endif

#endif

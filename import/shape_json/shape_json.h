/* The one reader and the one writer of shapes in JSON, such as {"circle": [x, y, r]}.
 *
 * The hitbox file and the graze command both use this notation. */
#ifndef GRAZE_IMPORT_SHAPE_JSON_H
#define GRAZE_IMPORT_SHAPE_JSON_H

#include <graze/shape.h>

#include <jansson.h>

#include "number_list.h"

/* "box", "circle" and so on: the key of a kind of shape. */
const char *grzi_shape_name(grz_shape_kind kind);

/* The kind of shape that an object holds, or GRZ_NOTHING unless it has exactly one shape's key.
 * A key whose value is null counts as absent. What other keys mean is up to the caller. */
grz_shape_kind grzi_shape_kind_in(const json_t *object);

typedef struct shape_reader {
    /* Optional, for a format whose numbers are not just JSON's. False for what is no number. */
    bool (*to_number)(const json_t *value, double *out);
    /* Memory for a mask, aligned as malloc's is, or NULL. It is called at most once for a shape,
     * and the caller frees the memory whatever the outcome. It may leave by longjmp. */
    void *(*allocate)(void *user, size_t size);
    void *user;
    char error[256]; /* the cause, after GRZ_ERROR_FORMAT */
} shape_reader;

/* Reads the shape of the kind that grzi_shape_kind_in found. Bad notation is GRZ_ERROR_FORMAT, and
 * any other error is the core's verdict on the shape. */
grz_status grzi_shape_from_json(shape_reader *reader, const json_t *object, grz_shape_kind kind,
                                grz_shape *out);

/* Checks the list of equally long strings that draws a mask or a map, and gives its size. `key`
 * names it in the reader's error. */
grz_status grzi_measure_rows(shape_reader *reader, const json_t *rows, const char *key,
                             int32_t *width, int32_t *height);

/* A new object that reads back as the same shape, or NULL if memory runs out. The notation has no
 * flips, so a flipped mask is written with its pixels mirrored. */
json_t *grzi_shape_to_json(const grz_shape *shape);

/* A new number, which is written without a point if it is whole. */
json_t *grzi_number_to_json(double number);

#endif

/* `graze query`: what the kinds of query share. */
#ifndef CLI_QUERY_H
#define CLI_QUERY_H

#include <jansson.h>
#include <stdio.h>

#include "outline.h"
#include "verb.h"

enum { QUERY_TEXT_SIZE = 1024, QUERY_MAX_KEYS = 20 };

#define QUERY_FIRST 0x58c8ffffU   /* the first shape, or the mover */
#define QUERY_SECOND 0xffb454ffU  /* the second, or the tiles */
#define QUERY_GHOST 0x58c8ff60U   /* where the mover was, and was heading */
#define QUERY_CONTACT 0xff5c8affU /* points and normals */

typedef struct query_drawing query_drawing;
typedef struct query_block query_block;

/* One line of input while it is being answered. */
typedef struct query {
    const json_t *object;
    int64_t line;
    FILE *answer; /* in memory: the members of the answer, without the braces */
    char error[QUERY_TEXT_SIZE];
    query_block *blocks;    /* freed after the answer */
    query_drawing *drawing; /* NULL without --draw */
} query;

typedef struct query_kind {
    const char *keys[QUERY_MAX_KEYS]; /* the one that names it, then the others that it takes */
    bool (*answer)(query *q);         /* false after query_fail */
} query_kind;

/* Notes why there is no answer, and returns false. */
bool query_fail(query *q, const char *format, ...) PRINTF_LIKE(2, 3);

/* True for GRZ_OK; otherwise fails with the status's message, after `what`. */
bool query_check(query *q, const char *what, grz_status status);

/* Zeroed memory that lasts as long as the query. Fails, and gives NULL, if there is none. */
void *query_allocate(query *q, size_t count, size_t size);

/* Frees all of that memory. */
void query_release(query *q);

/* Reads an array of exactly `count` numbers. `form` shows it in the error: "[dx, dy]". */
bool query_numbers(query *q, const json_t *array, const char *what, const char *form, double *out,
                   size_t count);

/* Reads an optional true or false. */
bool query_flag(query *q, const char *key, bool *out);

/* Checks an array of strings of one length, and gives its size. */
bool query_rows(query *q, const json_t *rows, const char *what, int32_t *width, int32_t *height);

/* Reads a shape from an object that has just so many other keys. */
bool query_shape(query *q, const json_t *object, size_t other_keys, grz_shape *out);

/* Reads the two shapes under a key. */
bool query_shapes(query *q, const char *key, grz_shape shapes[2]);

/* Each adds one member to the answer. Lengths print exactly. */
void query_put(query *q, const char *key, const char *json);
void query_put_flag(query *q, const char *key, bool value);
void query_put_number(query *q, const char *key, double value);
void query_put_vec(query *q, const char *key, grz_vec value);
void query_put_vecs(query *q, const char *key, const grz_vec *values, int32_t count);
void query_put_flags(query *q, const char *key, const bool *values, int32_t count);

/* A panel of the --draw picture that shows `view`, under a caption; NULL if there is none. */
const grz_canvas *query_panel(query *q, grz_rect view, const char *caption);

query_drawing *query_drawing_new(void);

/* Writes the picture, and frees it. */
exit_status query_drawing_finish(query_drawing *drawing, const char *path);

#endif

/* Names from users' files, which may hold any bytes, made fit for people and for JSON. */
#ifndef CLI_TEXT_H
#define CLI_TEXT_H

#include "verb.h"

#include <jansson.h>
#include <shape_json.h>

/* A line of text as a value, so that it can be made inside a call to printf. */
typedef struct phrase {
    char text[512];
} phrase;

/* Formats a phrase, and cuts it short if it does not fit. */
phrase phrase_of(const char *format, ...) PRINTF_LIKE(1, 2);

/* "1 frame", "2 frames". */
phrase counted(int64_t count, const char *noun);

/* A name in quotes, with control characters and stray bytes escaped. */
phrase quoted(const char *name);

/* A path's last part, and that part without its extension. */
const char *base_name(const char *path);
phrase stem_of(const char *path);

/* A JSON string of `size` bytes, with U+FFFD for each that is not UTF-8. */
json_t *to_json_span(const char *text, size_t size);
json_t *to_json_text(const char *text);

/* Whole numbers are written without a point. */
json_t *to_json_pair(double x, double y);
json_t *to_json_rect(grz_rect rect);

/* Prints a value on one line of standard output, and frees it. */
void print_json(json_t *value);

#endif

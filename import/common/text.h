/* Text as people save it, and numbers read without regard to the locale. */
#ifndef GRAZE_IMPORT_TEXT_H
#define GRAZE_IMPORT_TEXT_H

#include "common/context.h"

/* A stretch of text, which need not end in a zero. */
typedef struct span {
    const char *start, *end;
} span;

/* A file as UTF-8 with no byte-order mark, from UTF-8, UTF-16 or Windows-1252. Fails on binary,
 * and on a file with nothing in it. */
span grzi_decode_text(import_context *ctx, bytes content);

span grzi_span(const char *text);
span grzi_trim(span text);

static inline size_t span_size(span text) {
    return (size_t)(text.end - text.start);
}

/* How much of a span a message quotes, for "%.*s". */
static inline int span_quoted(span text) {
    return span_size(text) < 60 ? (int)span_size(text) : 60;
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline char lower_case(char c) {
    return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}

static inline bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

/* Takes what comes before the next separator off the front of `rest`, and the separator too. */
span grzi_take_until(span *rest, char separator);

/* Takes one UTF-8 character off the front, as its code. A byte that starts none gives -1. */
int32_t grzi_take_character(span *rest);

bool grzi_is_utf8(span text);

/* Writes a character as up to four bytes of UTF-8, and gives their end. */
char *grzi_put_character(char *to, uint32_t code);

/* Reads a decimal number that fills the text, but for blanks around it. */
bool grzi_parse_number(span text, double *out);

/* The same, for a whole number of at most 2^53. */
bool grzi_parse_integer(span text, int64_t *out);

/* Text that grows. It always ends in a zero. */
typedef struct buffer {
    char *text;
    size_t size, capacity;
} buffer;

void grzi_add_bytes(import_context *ctx, buffer *to, const void *data, size_t size);
void grzi_add_text(import_context *ctx, buffer *to, const char *text);

/* The names that a message offers in place of a wrong one. */
typedef struct name_list {
    char text[1024];
    bool full;
} name_list;

/* Adds a name in quotes, unless it is empty or there already. */
void grzi_list_name(name_list *list, const char *name);
const char *grzi_listed(const name_list *list);

#endif

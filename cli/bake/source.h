/* Building C source from users' data, whatever bytes its names hold. */
#ifndef CLI_SOURCE_H
#define CLI_SOURCE_H

#include "text.h"

/* Growing text. Start it from zero. */
typedef struct text_buffer {
    char *text;
    size_t length, room;
} text_buffer;

void put(text_buffer *to, const char *format, ...) PRINTF_LIKE(2, 3);

/* An expression of type `const char *` with exactly these bytes. */
void put_string(text_buffer *to, const char *text);

/* The item at `index` of a list of numbers, with a new line after every `per_line` of them. */
void put_number(text_buffer *to, uint32_t number, size_t index, size_t per_line);

/* The shortest constant that is exactly this double. */
phrase double_literal(double number);

/* Lower-case letters, digits and single underscores from any text; `otherwise` if it has none. */
phrase word_from(const char *text, const char *otherwise);

/* Why a name cannot be that of a constant, or NULL if it can. */
const char *identifier_problem(const char *name);

typedef struct source {
    text_buffer declarations, definitions;
    phrase prefix;       /* of the identifiers for the file that is being baked */
    json_t *identifiers; /* each one in use, with how often it has been asked for */
    json_t *arrays;      /* the text of each private array, with its identifier */
} source;

source source_new(void);
void source_free(source *baked);

/* The identifier that is wanted, or the same with a number after it if that one is in use. */
phrase unique_identifier(source *baked, phrase wanted);

/* Defines a private array with these items, unless an equal one exists, and frees them. Returns
 * its identifier, or "0" if there are no items. */
phrase define_array(source *baked, const char *type, const char *role, text_buffer *items);

/* Declares a public constant and defines it with this initialiser, which it frees. */
void define_public(source *baked, phrase declarator, text_buffer *value);

#endif

/* Taking the numbers and strings of an Aseprite file off the front of its bytes. */
#ifndef GRAZE_IMPORT_ASEPRITE_CURSOR_H
#define GRAZE_IMPORT_ASEPRITE_CURSOR_H

#include <string.h>

#include "common/unpack.h"

typedef struct cursor {
    import_context *ctx;
    bytes rest;
} cursor;

static inline const uint8_t *take(cursor *c, uint64_t size) {
    if (size > c->rest.size) {
        grzi_fail(c->ctx, GRZ_ERROR_FORMAT, "the Aseprite data ends too soon");
    }
    const uint8_t *const data = c->rest.data;
    c->rest = (bytes){data + size, c->rest.size - (size_t)size};
    return data;
}

static inline uint8_t take_byte(cursor *c) {
    return *take(c, 1);
}

static inline uint16_t take_word(cursor *c) {
    const uint8_t *const b = take(c, 2);
    return (uint16_t)(b[0] | b[1] << 8);
}

static inline uint32_t take_dword(cursor *c) {
    return little_endian_32(take(c, 4));
}

/* A frame or a chunk: its first four bytes give its size, themselves included. */
static inline cursor take_block(cursor *c) {
    const uint32_t size = take_dword(c) - 4;
    return (cursor){c->ctx, {take(c, size), size}};
}

static inline const char *take_string(cursor *c, lifetime life) {
    const uint16_t size = take_word(c);
    const uint8_t *const data = take(c, size);
    char *const text = memcpy(grzi_allocate(c->ctx, life, size + 1, 1), data, size);
    for (span rest = {text, text + size}; rest.start < rest.end;) {
        const ptrdiff_t at = rest.start - text;
        if (grzi_take_character(&rest) <= 0) {
            text[at] = '?';
        }
    }
    return text;
}

#endif

#include "text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

phrase phrase_of(const char *format, ...) {
    phrase made;
    va_list values;
    va_start(values, format);
    vsnprintf(made.text, sizeof made.text, format, values); /* NOLINT(clang-analyzer-valist.*) */
    va_end(values);
    return made;
}

phrase counted(int64_t count, const char *noun) {
    const char *ending = noun[strlen(noun) - 1] == 'x' ? "es" : "s";
    return phrase_of("%lld %s%s", (long long)count, noun, count == 1 ? "" : ending);
}

/* The bytes in the UTF-8 character that starts a string; 0 if it is not well formed. */
static size_t character_size(const char *text) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t lead = (uint8_t)text[0];
    if (lead < 0xc0 || lead >= 0xf8) {
        return lead < 0x80;
    }
    size_t size = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    uint32_t code = lead & (0x7fU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((text[i] & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | (uint32_t)(text[i] & 0x3f);
    }
    bool surrogate = code >= 0xd800 && code < 0xe000;
    return code >= smallest[size] && code <= 0x10ffff && !surrogate ? size : 0;
}

phrase quoted(const char *name) {
    enum { LONGEST = 120 };
    phrase made = {"\""};
    char *end = made.text + 1;
    while (*name && end < made.text + LONGEST) {
        size_t size = character_size(name);
        uint8_t lead = (uint8_t)*name;
        if (size == 0 || lead < ' ' || lead == 0x7f || (lead == 0xc2 && (uint8_t)name[1] < 0xa0)) {
            end += snprintf(end, sizeof "\\xff", "\\x%02x", lead);
            size = 1;
        } else {
            memcpy(end, name, size);
            end += size;
        }
        name += size;
    }
    snprintf(end, sizeof "...\"", "%s\"", *name ? "..." : "");
    return made;
}

const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
#ifdef _WIN32
    const char *backslash = strrchr(slash ? slash : path, '\\');
    slash = backslash ? backslash : slash;
#endif
    return slash ? slash + 1 : path;
}

phrase stem_of(const char *path) {
    const char *name = base_name(path);
    const char *dot = strrchr(name, '.');
    return phrase_of("%.*s", (int)(dot && dot != name ? (size_t)(dot - name) : strlen(name)), name);
}

json_t *to_json_span(const char *text, size_t size) {
    static const char replacement[3] = {'\xef', '\xbf', '\xbd'};
    char *valid = reallocate(NULL, size, sizeof replacement);
    size_t length = 0;
    for (const char *end = text + size; text < end;) {
        size_t good = character_size(text);
        size_t written = good ? good : sizeof replacement;
        memcpy(valid + length, good ? text : replacement, written);
        length += written;
        text += good ? good : 1;
    }
    json_t *string = json_stringn(valid, length);
    free(valid);
    return string;
}

json_t *to_json_text(const char *text) {
    return to_json_span(text, strlen(text));
}

json_t *to_json_pair(double x, double y) {
    return json_pack("[oo]", grzi_number_to_json(x), grzi_number_to_json(y));
}

json_t *to_json_rect(grz_rect rect) {
    return json_pack("[oooo]", grzi_number_to_json(rect.x), grzi_number_to_json(rect.y),
                     grzi_number_to_json(rect.width), grzi_number_to_json(rect.height));
}

void print_json(json_t *value) {
    /* Fifteen digits hold any position exactly, and print 0.1 as 0.1. */
    json_dumpf(value, stdout, JSON_REAL_PRECISION(15));
    putchar('\n');
    json_decref(value);
}

#include "common/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

span grzi_span(const char *text) {
    return (span){text, text + strlen(text)};
}

span grzi_trim(span text) {
    while (text.start < text.end && is_blank(*text.start)) {
        text.start++;
    }
    while (text.start < text.end && is_blank(text.end[-1])) {
        text.end--;
    }
    return text;
}

span grzi_take_until(span *rest, char separator) {
    span taken = {rest->start, rest->start};
    while (taken.end < rest->end && *taken.end != separator) {
        taken.end++;
    }
    rest->start = taken.end < rest->end ? taken.end + 1 : taken.end;
    return taken;
}

int32_t grzi_take_character(span *rest) {
    static const int32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t first = (uint8_t)*rest->start++;
    if (first < 0x80) {
        return first;
    }
    const int32_t tail = first >= 0xf0 ? 3 : first >= 0xe0 ? 2 : 1;
    if (first < 0xc0 || first > 0xf4 || span_size(*rest) < (size_t)tail) {
        return -1;
    }
    int32_t code = first & (0x3f >> tail);
    for (int32_t i = 0; i < tail; i++) {
        if ((rest->start[i] & 0xc0) != 0x80) {
            return -1;
        }
        code = (code << 6) | (rest->start[i] & 0x3f);
    }
    if (code < smallest[tail] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) {
        return -1;
    }
    rest->start += tail;
    return code;
}

char *grzi_put_character(char *to, uint32_t code) {
    static const uint32_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    const int32_t tail = code >= 0x10000 ? 3 : code >= 0x800 ? 2 : code >= 0x80 ? 1 : 0;
    *to++ = (char)(leads[tail] | (code >> (6 * tail)));
    for (int32_t i = tail - 1; i >= 0; i--) {
        *to++ = (char)(0x80 | ((code >> (6 * i)) & 0x3f));
    }
    return to;
}

/* A character past U+FFFF is a surrogate pair: a high unit and a low one, with ten bits in each. */
static span from_utf16(import_context *ctx, bytes content, bool big_endian) {
    char *const start = grzi_allocate(ctx, SCRATCH, (int64_t)content.size / 2, 3);
    char *end = start;
    uint32_t high = 0; /* the unit before, if that started a pair */
    for (size_t i = 0; i + 1 < content.size; i += 2) {
        const uint32_t first = content.data[i];
        const uint32_t second = content.data[i + 1];
        const uint32_t unit = big_endian ? (first << 8) | second : (second << 8) | first;
        const bool is_high = unit >= 0xd800 && unit < 0xdc00;
        const bool is_low = unit >= 0xdc00 && unit < 0xe000;
        if (is_low != (high != 0)) {
            grzi_at(ctx, "byte %lld", (long long)i);
            grzi_fail(ctx, GRZ_ERROR_FORMAT, "the UTF-16 text has half a character");
        }
        if (is_low) {
            end = grzi_put_character(end, 0x10000 + ((high - 0xd800) << 10) + (unit - 0xdc00));
        } else if (!is_high) {
            end = grzi_put_character(end, unit);
        }
        high = is_high ? unit : 0;
    }
    return (span){start, end};
}

/* Only the bytes from 0x80 to 0x9f differ from the Unicode characters of the same numbers. */
static span from_windows_1252(import_context *ctx, span text) {
    static const uint16_t specials[32] = {
        0x20ac, 0x81,   0x201a, 0x192,  0x201e, 0x2026, 0x2020, 0x2021, 0x2c6,  0x2030, 0x160,
        0x2039, 0x152,  0x8d,   0x17d,  0x8f,   0x90,   0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x2dc,  0x2122, 0x161,  0x203a, 0x153,  0x9d,   0x17e,  0x178};
    char *const start = grzi_allocate(ctx, SCRATCH, (int64_t)span_size(text), 3);
    char *end = start;
    for (const char *c = text.start; c < text.end; c++) {
        const uint8_t code = (uint8_t)*c;
        end = grzi_put_character(end, code >= 0x80 && code < 0xa0 ? specials[code - 0x80] : code);
    }
    return (span){start, end};
}

span grzi_decode_text(import_context *ctx, bytes content) {
    const uint8_t *const b = content.data;
    span text = {(const char *)b, (const char *)b + content.size};
    if (content.size >= 2 && content.size % 2 == 0) {
        /* UTF-16 starts with a byte-order mark, or with an ASCII character and so a zero byte. */
        const bool little = (b[0] == 0xff && b[1] == 0xfe) || (b[0] && !b[1]);
        const bool big = (b[0] == 0xfe && b[1] == 0xff) || (!b[0] && b[1]);
        text = little || big ? from_utf16(ctx, content, big) : text;
    }
    while (span_size(text) >= 3 && memcmp(text.start, "\xef\xbb\xbf", 3) == 0) {
        text.start += 3;
    }
    /* DOS ended its text files with Ctrl-Z. */
    if (text.start < text.end && text.end[-1] == 0x1a) {
        text.end--;
    }

    if (span_size(grzi_trim(text)) == 0) {
        grzi_fail(ctx, GRZ_ERROR_FORMAT, "the file is empty");
    }

    bool is_utf8 = true;
    for (span rest = text; rest.start < rest.end;) {
        const int32_t code = grzi_take_character(&rest);
        if (code >= 0 && code < ' ' && !is_blank((char)code)) {
            grzi_at(ctx, "byte %lld", (long long)(rest.start - text.start - 1));
            grzi_fail(ctx, GRZ_ERROR_FORMAT,
                      "this is not text, nor a PNG or Aseprite file: it holds the byte 0x%02x",
                      (unsigned)code);
        }
        is_utf8 = is_utf8 && code >= 0;
    }
    if (is_utf8) {
        return text;
    }
    grzi_warn(ctx, "the text is not UTF-8, so it was read as Windows-1252");
    return from_windows_1252(ctx, text);
}

/* Takes a sign off the front, if there is one, and tells whether it was a minus. */
static bool take_minus(span *text) {
    const bool has_sign = text->start < text->end && (*text->start == '-' || *text->start == '+');
    const bool minus = has_sign && *text->start == '-';
    if (has_sign) {
        text->start++;
    }
    return minus;
}

static bool take_exponent(span *text, int64_t *exponent) {
    text->start++;
    const bool minus = take_minus(text);
    const char *const first = text->start;
    int64_t value = 0;
    for (; text->start < text->end && is_digit(*text->start); text->start++) {
        value = value < 10000 ? value * 10 + (*text->start - '0') : value;
    }
    *exponent += minus ? -value : value;
    return text->start > first;
}

/* The number is read as digits * 10^exponent. With up to 15 digits, as editors write them, both
 * are exact as doubles, so one division gives the nearest double (Clinger's fast path). */
bool grzi_parse_number(span text, double *out) {
    text = grzi_trim(text);
    const bool minus = take_minus(&text);
    int64_t digits = 0;
    int64_t exponent = 0;
    bool any = false;
    for (bool fraction = false; text.start < text.end; text.start++) {
        if (is_digit(*text.start)) {
            if (digits < INT64_MAX / 10 - 1) {
                digits = digits * 10 + (*text.start - '0');
            } else {
                exponent++; /* the digit is dropped, but keeps its place */
            }
            if (fraction) {
                exponent--;
            }
            any = true;
        } else if (*text.start == '.' && !fraction) {
            fraction = true;
        } else {
            break;
        }
    }
    if (text.start < text.end && (*text.start == 'e' || *text.start == 'E')) {
        any = take_exponent(&text, &exponent) && any;
    }
    if (!any || text.start < text.end || exponent > 280) {
        return false;
    }
    double power = 1;
    for (int64_t i = 0; i < (exponent < 0 ? -exponent : exponent) && i < 300; i++) {
        power *= 10;
    }
    const double size = exponent < 0 ? (double)digits / power : (double)digits * power;
    *out = minus ? -size : size;
    return true;
}

bool grzi_parse_integer(span text, int64_t *out) {
    double value = 0;
    if (!grzi_parse_number(text, &value) || fabs(value) > 0x1p53) {
        return false;
    }
    *out = (int64_t)value;
    return (double)*out == value;
}

void grzi_add_bytes(import_context *ctx, buffer *to, const void *data, size_t size) {
    if (to->capacity - to->size <= size) {
        const int64_t capacity = ((int64_t)to->size + (int64_t)size) * 3 / 2 + 64;
        to->text = grzi_resize(ctx, SCRATCH, to->text, capacity, 1);
        to->capacity = (size_t)capacity;
    }
    memcpy(to->text + to->size, data, size);
    to->size += size;
    to->text[to->size] = '\0';
}

void grzi_add_text(import_context *ctx, buffer *to, const char *text) {
    grzi_add_bytes(ctx, to, text, strlen(text));
}

void grzi_list_name(name_list *list, const char *name) {
    char quoted[128];
    if (!*name || list->full) {
        return;
    }
    (void)snprintf(quoted, sizeof quoted, "\"%.120s\"", name);
    if (!strstr(list->text, quoted)) {
        const size_t used = strlen(list->text);
        list->full = used + 2 * sizeof quoted > sizeof list->text;
        (void)snprintf(list->text + used, sizeof list->text - used, "%s%s", used ? ", " : "",
                       list->full ? "and more" : quoted);
    }
}

const char *grzi_listed(const name_list *list) {
    return list->text[0] ? list->text : "none";
}

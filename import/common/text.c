#include "common/text.h"

#include <errno.h>
#include <iconv.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* The most bytes of UTF-8 that one byte of another encoding becomes. */
enum { UTF8_GROWTH = 3 };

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

bool grzi_is_utf8(span text) {
    while (text.start < text.end) {
        if (grzi_take_character(&text) < 0) {
            return false;
        }
    }
    return true;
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

static void close_converter(void *converter) {
    (void)iconv_close(*(iconv_t *)converter);
}

/* Converts as much of `rest` as is valid to UTF-8 at `to`, and gives its end there. */
static char *convert(iconv_t converter, span *rest, char *to) {
    size_t left = span_size(*rest);
    size_t room = left * UTF8_GROWTH;
    (void)iconv(converter, (void *)&rest->start, &left, &to, &room);
    return to;
}

static iconv_t open_converter(import_context *ctx, const char *encoding) {
    iconv_t *const converter = grzi_allocate(ctx, SCRATCH, 1, sizeof(iconv_t));
    *converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)*converter == -1) {
        grzi_fail(ctx, GRZ_ERROR_UNSUPPORTED,
                  "this system's iconv cannot read %s: save the file as UTF-8", encoding);
    }
    grzi_defer(ctx, close_converter, converter);
    return *converter;
}

/* A file that is cut short inside its last character loses only that. */
static span from_utf16(import_context *ctx, span text, bool big_endian) {
    char *const start = grzi_allocate(ctx, SCRATCH, (int64_t)span_size(text), UTF8_GROWTH);
    span rest = text;
    const char *const end =
        convert(open_converter(ctx, big_endian ? "UTF-16BE" : "UTF-16LE"), &rest, start);
    if (rest.start < rest.end && errno != EINVAL) {
        grzi_at(ctx, "byte %lld", (long long)(rest.start - text.start));
        grzi_fail(ctx, GRZ_ERROR_FORMAT, "the UTF-16 text has half a character");
    }
    return (span){start, end};
}

/* Five bytes have no character, and iconv stops at them. Windows keeps their numbers. */
static span from_windows_1252(import_context *ctx, span text) {
    iconv_t converter = open_converter(ctx, "CP1252");
    char *const start = grzi_allocate(ctx, SCRATCH, (int64_t)span_size(text), UTF8_GROWTH);
    char *end = convert(converter, &text, start);
    while (text.start < text.end) {
        end = grzi_put_character(end, (uint8_t)*text.start++);
        end = convert(converter, &text, end);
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
        text = little || big ? from_utf16(ctx, text, big) : text;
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

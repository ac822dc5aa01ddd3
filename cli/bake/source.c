#include "source.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* With a number after it, this is within the 63 characters that C99 and cc65 tell apart. */
enum { LONGEST_NAME = 54 };

/* Lengthens the text, and returns where the new part starts. */
static char *extend(text_buffer *to, size_t length) {
    if (to->length + length >= to->room) {
        to->room = 2 * (to->length + length) + 64;
        to->text = reallocate(to->text, to->room, 1);
    }
    to->length += length;
    to->text[to->length] = 0;
    return to->text + to->length - length;
}

void put(text_buffer *to, const char *format, ...) {
    va_list values;
    va_start(values, format);
    size_t length =
        (size_t)vsnprintf(NULL, 0, format, values); /* NOLINT(clang-analyzer-valist.*) */
    va_end(values);
    va_start(values, format);
    vsnprintf(extend(to, length), length + 1, format, values); /* NOLINT(clang-analyzer-valist.*) */
    va_end(values);
}

void put_string(text_buffer *to, const char *text) {
    enum { LONGEST_LITERAL = 4095 }; /* that a C99 compiler must accept */
    if (strlen(text) > LONGEST_LITERAL) {
        put(to, "(const char[]){");
        for (size_t i = 0; text[i]; i++) {
            put(to, "%s'\\%03o', ", i % 11 ? "" : "\n        ", (unsigned char)text[i]);
        }
        put(to, "0}");
        return;
    }
    put(to, "\"");
    for (; *text; text++) {
        /* Three octal digits cannot run on into the next character, nor can ? start a trigraph. */
        unsigned char letter = (unsigned char)*text;
        if (letter < ' ' || letter > '~') {
            put(to, "\\%03o", letter);
        } else {
            put(to, "%s%c", strchr("\"\\?", letter) ? "\\" : "", letter);
        }
    }
    put(to, "\"");
}

/* A large map has millions of these, so they do not go through printf. The text is built
 * from its end backward. */
void put_number(text_buffer *to, uint32_t number, size_t index, size_t per_line) {
    char text[24];
    char *const end = text + sizeof text;
    char *start = end;
    *--start = ',';
    if (number > INT32_MAX) {
        *--start = 'u';
    }
    do {
        *--start = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    const char *separator = index % per_line ? " " : "\n    ";
    for (size_t i = strlen(separator); i > 0; i--) {
        *--start = separator[i - 1];
    }
    memcpy(extend(to, (size_t)(end - start)), start, (size_t)(end - start));
}

phrase double_literal(double number) {
    phrase brief = phrase_of("%.15g", number);
    return strtod(brief.text, NULL) == number ? brief : phrase_of("%.17g", number);
}

static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

phrase word_from(const char *text, const char *otherwise) {
    enum { LONGEST = 32 };
    phrase word = {""};
    size_t length = 0;
    for (bool gap = false; *text && length + gap < LONGEST; text++) {
        if (*text == '_' || !strchr(letters, *text)) {
            gap = length > 0;
            continue;
        }
        if (gap) {
            word.text[length++] = '_';
        }
        word.text[length++] = (char)(*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text);
        gap = false;
    }
    return length ? word : phrase_of("%s", otherwise);
}

const char *identifier_problem(const char *name) {
    static const char taken[] =
        " alignas alignof asm auto bool break case char const constexpr continue default do double"
        " else enum extern false float for goto if inline int linux long main NULL nullptr offsetof"
        " register restrict return short signed sizeof static static_assert struct switch"
        " thread_local true typedef typeof typeof_unqual union unix unsigned void volatile while ";
    static const char taken_by_cpp[] =
        " and and_eq bitand bitor catch class co_await co_return co_yield compl concept const_cast"
        " consteval constinit decltype delete dynamic_cast explicit export friend mutable namespace"
        " new noexcept not not_eq operator or or_eq private protected public reinterpret_cast"
        " requires static_cast std template this throw try typeid typename using virtual xor "
        "xor_eq ";
    size_t length = strlen(name);
    if (strcspn(name, "0123456789_") == 0 || strspn(name, letters) < length ||
        length > LONGEST_NAME) {
        return "it must start with a letter, and have up to 54 letters, digits and underscores";
    }
    if (strstr(taken, phrase_of(" %s ", name).text) ||
        (length > 2 && !strcmp(name + length - 2, "_t"))) {
        return "C keeps that name for itself";
    }
    if (strstr(taken_by_cpp, phrase_of(" %s ", name).text)) {
        return "C++ keeps that name for itself, and the header serves both";
    }
    return strncmp(name, "grz_", 4) == 0 || strncmp(name, "GRZ_", 4) == 0
               ? "Graze keeps that prefix for itself"
               : NULL;
}

source source_new(void) {
    return (source){.identifiers = json_object(), .arrays = json_object()};
}

void source_free(source *baked) {
    free(baked->declarations.text);
    free(baked->definitions.text);
    json_decref(baked->identifiers);
    json_decref(baked->arrays);
}

phrase unique_identifier(source *baked, phrase wanted) {
    wanted.text[LONGEST_NAME] = 0;
    json_t *asked = json_object_get(baked->identifiers, wanted.text);
    phrase found = wanted;
    while (json_object_get(baked->identifiers, found.text)) {
        json_integer_set(asked, json_integer_value(asked) + 1);
        found = phrase_of("%s_%lld", wanted.text, (long long)json_integer_value(asked));
    }
    json_object_set_new(baked->identifiers, found.text, json_integer(1));
    return found;
}

phrase define_array(source *baked, const char *type, const char *role, text_buffer *items) {
    if (items->length == 0) {
        return phrase_of("0");
    }
    size_t length = items->length;
    put(items, "%s", type); /* the same numbers in another type are another array */
    json_t *known = json_object_get(baked->arrays, items->text);
    if (!known) {
        known = json_string(
            unique_identifier(baked, phrase_of("%s_%s", baked->prefix.text, role)).text);
        json_object_set_new_nocheck(baked->arrays, items->text, known);
        put(&baked->definitions, "\nstatic const %s %s[] = {", type, json_string_value(known));
        memcpy(extend(&baked->definitions, length), items->text, length);
        put(&baked->definitions, "\n};\n");
    }
    free(items->text);
    *items = (text_buffer){0};
    return phrase_of("%s", json_string_value(known));
}

void define_public(source *baked, phrase declarator, text_buffer *value) {
    put(&baked->declarations, "extern const %s;\n", declarator.text);
    put(&baked->definitions, "\nconst %s = {%s\n};\n", declarator.text, value->text);
    free(value->text);
    *value = (text_buffer){0};
}

#include "sprite/user_data.h"

#include <string.h>

static bool is_word(span text, const char *word) {
    return span_size(text) == strlen(word) && memcmp(text.start, word, strlen(word)) == 0;
}

static json_t *typed_value(span text) {
    int64_t whole = 0;
    double number = 0;
    if (is_word(text, "true") || is_word(text, "false")) {
        return json_boolean(*text.start == 't');
    }
    if (!memchr(text.start, '.', span_size(text)) && grzi_parse_integer(text, &whole)) {
        return json_integer(whole);
    }
    return grzi_parse_number(text, &number) ? json_real(number)
                                            : json_stringn(text.start, span_size(text));
}

/* Aseprite's dialog has only a line of text, so artists type "damage=8, kind=fire" into it. Text
 * that is anything but such pairs gives none. */
static json_t *pairs_in(import_context *ctx, const char *text) {
    json_t *const pairs = grzi_own(ctx, json_object());
    while (*text) {
        span rest = {text, text + strcspn(text, ",;\n")};
        text = rest.end + (*rest.end != '\0');
        if (span_size(grzi_trim(rest)) == 0) {
            continue;
        }
        const bool is_pair = memchr(rest.start, '=', span_size(rest)) != NULL;
        const span name = grzi_trim(grzi_take_until(&rest, '='));
        if (!is_pair || span_size(name) == 0 || memchr(rest.start, '=', span_size(rest))) {
            json_object_clear(pairs);
            break;
        }
        buffer key = {0};
        grzi_add_bytes(ctx, &key, name.start, span_size(name));
        grzi_spend(ctx, BUDGET_MEMORY, 160);
        grzi_set(ctx, pairs, key.text, typed_value(grzi_trim(rest)));
        grzi_release(ctx, key.text);
    }
    return pairs;
}

json_t *grzi_join_user_data(import_context *ctx, json_t *typed, const char *text,
                            const char *color) {
    json_t *const all = grzi_own(ctx, typed ? json_copy(typed) : json_object());
    json_t *const rest = pairs_in(ctx, text ? text : "");
    if (text && *text && !json_object_get(rest, "data")) {
        grzi_set(ctx, rest, "data", json_string(text));
    }
    if (color && !json_object_get(rest, "color")) {
        grzi_set(ctx, rest, "color", json_pack("{ss}", "$color", color));
    }
    require(ctx, json_object_update_missing(all, rest) == 0, GRZ_ERROR_MEMORY);
    return all;
}
